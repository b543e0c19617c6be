//! A property of `timing`. It stands here so that `src/timing` needs no crate, even for its tests.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tickhopper::timing::{Rate, Timing};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(40), failure_persistence: None, ..Default::default() })]

    /// A wait may end at once, or up to five frames late.
    #[test]
    fn rate_holds_however_early_or_late_a_wait_ends(
        ticks in 5_u32..=60_000,
        seconds in prop_oneof![Just(1_u32), Just(1001)],
        misses in prop::collection::vec(-1.0..=5.0_f64, 1..20),
        is_always_early in any::<bool>(),
    ) {
        let rate = Rate::new(ticks, seconds).unwrap();
        let (mut timing, mut now) = (Timing::new(Duration::ZERO, rate), Duration::ZERO);
        for (frame_num, &miss) in (1..=400).zip(misses.iter().cycle()) {
            let tick = rate.time_for(frame_num);
            match timing.proc_frame_delay(now).wait_until {
                Some(deadline) => prop_assert_eq!(deadline, tick),
                None => {
                    prop_assert!((tick..=rate.time_for(frame_num + 6)).contains(&now));
                    continue;
                }
            }
            now = if is_always_early || miss < 0.0 {
                tick - (tick - now).mul_f64(miss.abs().min(1.0)).min(tick - now)
            } else {
                tick + rate.period().mul_f64(miss)
            };
        }
    }
}
