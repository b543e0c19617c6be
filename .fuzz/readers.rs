//! Runs the target of `src/game/cli/fuzz` that `FUZZ_TARGET` names under libFuzzer. See `scripts/fuzz`.

#![no_main]

use std::sync::LazyLock;

static FEED: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    tickhopper::fuzz::TARGETS.iter().find(|target| target.name == name).expect("FUZZ_TARGET names a target").feed
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| FEED(bytes));
