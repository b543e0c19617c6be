//! The ways to wait, on pretend systems whose sleeps end late.

use super::*;
use crate::timing::wait::{System, Waiter};

struct Machine {
    now: Duration,
    /// This function says how late a sleep ends, given its length and the number of sleeps before it.
    lateness: fn(Duration, u64) -> Duration,
    sleeps: u64,
    spun: Duration,
    says_it_is_busy: bool,
}

impl Machine {
    fn new(lateness: fn(Duration, u64) -> Duration) -> Self {
        Self { now: ms(0), lateness, sleeps: 0, spun: ms(0), says_it_is_busy: false }
    }
}

impl System for Machine {
    fn now(&self) -> Duration {
        self.now
    }

    fn sleep(&mut self, length: Duration) {
        self.now += length + (self.lateness)(length, self.sleeps);
        self.sleeps += 1;
    }

    fn with_short_slice(&mut self, sleeps: impl FnOnce(&mut Self, bool)) {
        sleeps(self, false);
    }

    fn are_all_cores_busy(&self) -> bool {
        self.says_it_is_busy
    }

    fn spin(&mut self) {
        self.now += us(1);
        self.spun += us(1);
    }
}

/// Waits for 200 frames, and returns how late each wait ended and how long it spun, in microseconds.
fn waits(wait: Wait, lateness: fn(Duration, u64) -> Duration) -> Vec<(u128, u128)> {
    let mut machine = Machine::new(lateness);
    let mut waiter = Waiter::default();
    let one_wait = |_| {
        let deadline = machine.now + ms(25);
        machine.spun = ms(0);
        waiter.wait_until(&mut machine, deadline, wait);
        ((machine.now - deadline).as_micros(), machine.spun.as_micros())
    };
    (0..200).map(one_wait).collect()
}

fn like_linux(length: Duration, _: u64) -> Duration {
    us(if length > ms(1) { 90 } else { 25 })
}

#[test]
fn sleep_ends_late_and_never_spins_and_spin_never_sleeps() {
    assert_eq!(waits(Wait::Sleep, like_linux)[0], (90, 0));
    assert_eq!(waits(Wait::Spin, like_linux)[0], (0, 25_000));
}

#[test]
fn precise_wait_is_on_time_after_a_spin_of_a_quarter_of_a_sleeps_lateness() {
    assert_eq!(waits(Wait::Precise, like_linux)[20..], [(0, 23); 180]);
}

#[test]
fn precise_wait_learns_a_timer_that_is_up_to_a_millisecond_late() {
    let waits = waits(Wait::Precise, |_, nth| us(500 + nth * 7919 % 500));
    assert!(waits[0].0 > 0, "it does not know at first");
    assert!(waits[40..].iter().all(|&(late, spun)| late == 0 && spun <= 1500), "{waits:?}");
}

#[test]
fn precise_wait_learns_a_system_that_stretches_each_sleep_by_a_tenth() {
    let waits = waits(Wait::Precise, |length, _| length / 10);
    assert!(waits[60..].iter().all(|&(late, spun)| late == 0 && spun < 400), "{waits:?}");
}

#[test]
fn sleeps_that_a_busy_machine_ends_milliseconds_late_do_not_lengthen_the_spin() {
    let waits = waits(Wait::Precise, |length, nth| if nth % 7 == 0 { ms(3) } else { like_linux(length, nth) });
    assert!(waits.iter().all(|&(_, spun)| spun <= 25), "{waits:?}");
}

#[test]
fn precise_wait_learns_a_system_that_stretches_each_sleep_by_a_quarter_as_macos_does() {
    let waits = waits(Wait::Precise, |length, _| (length / 4).min(ms(5)));
    assert!(waits[15..].iter().all(|&(late, spun)| late == 0 && spun < 500), "{waits:?}");
}

#[test]
fn busy_machine_that_ends_some_long_sleeps_3_ms_late_makes_no_wait_late_once_it_is_known() {
    let waits = waits(Wait::Precise, |length, nth| if length > ms(2) && nth % 5 == 0 { ms(3) } else { us(25) });
    assert!(waits[5..].iter().all(|&(late, spun)| late == 0 && spun <= 50), "{waits:?}");
}

#[test]
fn wait_sleeps_once_on_an_idle_machine_and_in_steps_for_as_long_as_the_system_says_it_is_busy() {
    let (mut machine, mut waiter) = (Machine::new(like_linux), Waiter::default());
    for (frames, is_busy, sleeps) in [(1..20, false, 1), (20..60, true, 6), (60..500, true, 6), (500..650, false, 1)] {
        machine.says_it_is_busy = is_busy;
        for frame in frames {
            machine.sleeps = 0;
            waiter.wait_until(&mut machine, ms(25 * frame), Wait::Precise);
        }
        assert_eq!(machine.sleeps, sleeps);
    }
}

#[test]
fn odd_sleep_that_ends_on_time_does_not_shorten_the_margin() {
    let waits = waits(Wait::Precise, |_, nth| if nth % 5 == 0 { us(0) } else { us(400) });
    assert!(waits[40..].iter().all(|&(late, _)| late == 0), "{waits:?}");
}

#[test]
fn spin_is_bounded_and_shrinks_again_when_sleeps_improve() {
    let waits = waits(Wait::Precise, |length, nth| if nth < 150 { us(1200) } else { like_linux(length, nth) });
    assert_eq!((waits[40], waits[199]), ((0, 300), (0, 23)));
}

#[test]
fn loop_of_1000_hz_sleeps_again_after_a_bad_spell_has_made_the_margins_longer_than_its_waits() {
    let lateness = |length, nth| if nth < 30 { ms(15) } else { like_linux(length, nth) };
    let mut machine = Machine::new(lateness);
    let mut waiter = Waiter::default();
    for _ in 0..3000 {
        let deadline = machine.now + ms(1);
        machine.spun = ms(0);
        waiter.wait_until(&mut machine, deadline, Wait::Precise);
    }
    assert!(machine.spun <= us(25));
}
