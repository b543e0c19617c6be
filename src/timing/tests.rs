//! The single decisions. `app::tests::pacing` checks the rates through the loops that ship.

use super::*;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// A game whose first frame is due at 25 ms.
fn started() -> Timing {
    let mut timing = Timing::new(ms(0), Rate::hz(40));
    timing.start_game(0);
    assert_eq!(timing.proc_frame_delay(ms(0)).wait_until, Some(ms(25)));
    timing
}

#[test]
fn early_frame_waits_for_its_tick_and_is_drawn() {
    let frame = started().proc_frame_delay(ms(49));
    assert_eq!((frame.wait_until, frame.draw_frame), (Some(ms(50)), true));
}

#[test]
fn late_frame_neither_waits_nor_is_drawn() {
    let frame = started().proc_frame_delay(ms(50));
    assert_eq!((frame.wait_until, frame.draw_frame), (None, false));
}

#[test]
fn backlog_of_ten_is_caught_up_and_one_of_eleven_is_dropped() {
    assert!(!started().proc_frame_delay(ms(25 * 12)).draw_frame);
    let mut timing = started();
    assert!(timing.proc_frame_delay(ms(25 * 13)).draw_frame);
    assert_eq!(timing.fps_timer().count(ms(25 * 13)), 2);
}

#[test]
fn moving_frame_num_back_leaves_the_tally_true() {
    let mut timing = started();
    for tick in 1..40 {
        assert_eq!(timing.proc_frame_delay(ms(25 * tick)).tally, None);
        timing.set_frame_num(0);
    }
    assert_eq!(timing.proc_frame_delay(ms(1000)).tally.unwrap().actual_fps, 40);
}

#[test]
fn first_frame_after_a_long_load_is_on_time() {
    let mut timing = started();
    timing.set_frame_num(500);
    let frame = timing.proc_frame_delay(ms(210));
    assert_eq!((timing.frame_num(), frame.wait_until, frame.draw_frame), (501, Some(ms(225)), true));
}

#[test]
fn missed_menu_ticks_count_as_one() {
    let mut timing = Timing::new(ms(0), Rate::hz(40));
    assert_eq!([9, 55, 59, 60].map(|at| timing.take_menu_tick(ms(at))), [false, true, false, true]);
}
