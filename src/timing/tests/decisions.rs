//! The single decisions.

use super::*;

/// Returns the timers of a game that has just started, and whose first frame is due at 25 ms.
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

#[test]
fn frame_after_a_wait_that_ended_early_waits_for_its_own_tick() {
    assert_eq!(started().proc_frame_delay(ms(24)).wait_until, Some(ms(50)));
}

#[test]
fn with_vsync_a_late_frame_is_drawn_unless_the_next_is_due_too() {
    let is_drawn_at = |millis| {
        let mut timing = started();
        timing.vsync = true;
        timing.proc_frame_delay(ms(millis)).draw_frame
    };
    assert_eq!([50, 74, 75].map(is_drawn_at), [true, true, false]);
}

#[test]
fn forgiving_drops_a_backlog_once_and_leaves_a_game_that_is_on_time_alone() {
    let next_tick_after = |millis| {
        let mut timing = started();
        timing.forgive_lateness();
        timing.proc_frame_delay(ms(millis)).wait_until
    };
    assert_eq!([24, 25, 50, 110].map(next_tick_after), [50, 50, 75, 125].map(|millis| Some(ms(millis))));

    let mut timing = started();
    timing.forgive_lateness();
    assert!(timing.proc_frame_delay(ms(110)).draw_frame);
    assert!(!timing.proc_frame_delay(ms(160)).draw_frame);
}

#[test]
fn time_to_next_frame_is_what_the_frame_would_wait() {
    let changes: [fn(&mut Timing); 5] = [
        |_| {},
        |timing| timing.start_game(7),
        |timing| timing.set_frame_num(90),
        |timing| timing.forgive_lateness(),
        |timing| timing.set_speed_testing(true),
    ];
    for change in changes {
        for now in [10, 30, 110].map(ms) {
            let mut pacer = pacer(40);
            (pacer.timing, pacer.clock.now) = (started(), now);
            change(&mut pacer);
            if pacer.try_next_frame().is_none() {
                let foretold = now + pacer.time_to_next_frame();
                assert_eq!(Some(foretold), pacer.next_frame().wait_until);
            }
        }
    }
}

#[test]
fn chasing_clients_backlog_limit_is_the_time_of_ten_ordinary_frames() {
    let is_dropped = |fps_chase: u32, backlog: u64| {
        let mut timing = Timing::new(ms(0), Rate::hz(40));
        timing.set_speed(ms(0), Rate::hz(40), Rate::hz(fps_chase));
        let _first = timing.proc_frame_delay(ms(0));
        timing.proc_frame_delay(Rate::hz(fps_chase).time_for(2 + backlog)).draw_frame
    };
    assert_eq!([is_dropped(80, 20), is_dropped(80, 21)], [false, true]);
    assert_eq!([is_dropped(20, 10), is_dropped(20, 11)], [false, true], "and never fewer than ten frames");
}
