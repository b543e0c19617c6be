mod reading;
mod running;

use proptest::test_runner::{Config as Cases, RngSeed};

fn seeded() -> Cases {
    Cases { cases: 256, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Cases::default() }
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
