//! Whole loops: the game's, a client's, a menu's, and one that is called back.

use super::*;

/// Runs a game loop until the time `end`, with each update taking `update` and each draw taking `draw`, and returns
/// when each frame began and whether it was drawn.
fn run(pacer: &mut Pacer<Virtual>, update: Duration, draw: Duration, end: Duration) -> Vec<(Duration, bool)> {
    let mut frames = Vec::new();
    while pacer.clock.now < end {
        let frame = pacer.next_frame();
        frames.push((pacer.clock.now, frame.draw_frame));
        pacer.clock.now += if frame.draw_frame { update + draw } else { update };
    }
    frames
}

fn tally(pacer: &Pacer<Virtual>) -> [u64; 3] {
    let stats = pacer.stats();
    [stats.actual_fps, stats.drawn_fps, stats.frames_skipped_last_second]
}

#[test]
fn sleep_of_whole_milliseconds_gives_400_frames_in_ten_seconds() {
    let (mut timing, mut now) = (Timing::new(ms(0), Rate::hz(40)), ms(0));
    while now < ms(9990) {
        if let Some(deadline) = timing.proc_frame_delay(now).wait_until {
            now += ms((deadline - now).as_millis() as u64);
        }
        now += us(130);
    }
    assert_eq!(timing.frame_num(), 400);
}

#[test]
fn one_frame_is_drawn_in_every_floor_of_d_over_25_minus_u_plus_1() {
    for (update, draw, one_in) in [(1, 2, 1), (1, 30, 2), (1, 49, 3), (1, 60, 3), (5, 100, 6), (24, 5, 6)] {
        let frames = run(&mut pacer(40), ms(update), ms(draw), ms(3200));
        assert!(frames.iter().enumerate().all(|(nth, frame)| frame.1 == (nth % one_in == 0)), "{update}, {draw}");
        assert_eq!(frames[120].0 - frames[0].0, ms(3000));
    }
}

#[test]
fn every_tenth_frame_is_drawn_unless_the_limit_is_0() {
    let longest_skip = |limit| {
        let mut pacer = pacer(40);
        pacer.max_catch_up_frames = limit;
        run(&mut pacer, ms(26), ms(0), ms(2600)).split(|frame| frame.1).map(<[_]>::len).max()
    };
    assert_eq!([longest_skip(10), longest_skip(0)], [Some(9), Some(99)]);
}

#[test]
fn tally_comes_once_a_second_and_a_new_game_starts_it_afresh() {
    let mut pacer = pacer(40);
    let tallies: Vec<u64> = (1..=121).filter(|_| pacer.next_frame().tally.is_some()).collect();
    assert_eq!((tallies, tally(&pacer)), (vec![41, 81, 121], [40, 40, 0]));
    run(&mut pacer, ms(1), ms(30), ms(5500));
    assert_eq!(tally(&pacer), [40, 20, 20]);

    pacer.start_game(0);
    assert_eq!(tally(&pacer), [0, 0, 0]);
    run(&mut pacer, ms(1), ms(1), ms(6600));
    assert_eq!(tally(&pacer), [40, 40, 0]);
}

#[test]
fn speed_test_draws_every_frame_with_no_wait_and_ends_with_no_burst_or_freeze() {
    let mut pacer = pacer(40);
    pacer.set_speed_testing(true);
    assert!(pacer.speed_testing() && pacer.time_to_next_frame().is_zero());
    run(&mut pacer, ms(1), ms(1), ms(2010));
    assert_eq!((tally(&pacer), pacer.clock.waits.len()), ([500, 500, 0], 0));
    assert!(run(&mut pacer, ms(1), ms(99), ms(2510)).iter().all(|frame| frame.1));

    pacer.set_speed_testing(false);
    assert!(!pacer.speed_testing());
    assert_eq!(run(&mut pacer, ms(1), ms(1), ms(2575)), [(ms(2525), true), (ms(2550), true), (ms(2575), true)]);
}

#[test]
fn setting_speed_testing_to_what_it_is_forgives_nothing() {
    let mut pacer = pacer(40);
    run(&mut pacer, ms(1), ms(30), ms(50));
    pacer.set_speed_testing(false);
    assert!(!pacer.next_frame().draw_frame);
}

#[test]
fn speed_and_wait_can_change_between_frames() {
    let mut pacer = pacer(40);
    run(&mut pacer, ms(1), ms(1), ms(25));
    pacer.set_speed(Rate::hz(10));
    pacer.wait = Wait::Spin;
    assert_eq!(run(&mut pacer, ms(1), ms(24), ms(150)), [(ms(125), true)]);
    assert_eq!(pacer.clock.waits, [Wait::Precise, Wait::Spin]);
}

#[test]
fn chasing_client_settles_at_its_lead_from_ahead_or_behind() {
    let frame_speed = Rate::hz(40);
    for (first_frame, lead) in [(1060, 1), (800, 1), (1000, 8)] {
        let mut client = pacer(40);
        client.start_game(first_frame);
        while client.clock.now < ms(10_000) {
            let _frame = client.next_frame();
            let server_frame = 1000 + frame_speed.ticks_in(client.clock.now);
            let server_sync = server_frame as i64 - client.frame_num() as i64;
            client.chase(frame_speed, fps_chase(frame_speed, server_sync, lead));
            if client.clock.now > ms(7000) {
                assert_eq!((server_sync, client.fps_timer().speed()), (lead.into(), frame_speed));
            }
        }
    }
}

#[test]
fn called_back_loop_keeps_the_rate_and_draws_the_last_frame_that_is_due() {
    for (calls_a_second, drawn) in [(144, 40), (60, 40), (40, 40), (20, 20)] {
        let mut pacer = pacer(40);
        for call in 0..=3 * u64::from(calls_a_second) {
            pacer.clock.now = ms(7) + Rate::hz(calls_a_second).time_for(call);
            while pacer.try_next_frame().is_some_and(|frame| !frame.draw_frame) {}
            assert!(pacer.time_to_next_frame() > ms(0));
        }
        assert_eq!((pacer.frame_num(), tally(&pacer)), (120, [40, drawn, 40 - drawn]), "{calls_a_second}");
        assert!(pacer.clock.waits.is_empty());
    }
}

#[test]
fn called_back_loop_that_cannot_catch_up_runs_as_many_updates_a_call_as_its_limit_allows() {
    for (limit, updates) in [(10, 591), (20, 1000)] {
        let mut pacer = pacer(1000);
        pacer.max_catch_up_frames = limit;
        for call in 0..=60 {
            pacer.clock.now = Rate::hz(60).time_for(call);
            while pacer.try_next_frame().is_some_and(|frame| !frame.draw_frame) {}
        }
        assert_eq!(pacer.frame_num(), updates);
    }
}

#[test]
fn menu_tally_is_100_every_second_though_the_ticks_are_seen_with_jitter() {
    let mut pacer = pacer(40);
    run(&mut pacer, ms(1), ms(30), ms(400));
    pacer.start_menu();
    let pass = |tick: u64| {
        pacer.clock.now = ms(10 * tick) + us(tick * 7919 % 4000);
        pacer.tally_menu()
    };
    assert_eq!((50..560).filter_map(pass).collect::<Vec<_>>(), [100; 5]);
}

#[test]
fn menu_waits_for_its_tick_through_other_events_and_a_lost_event_costs_3_ms() {
    use std::cell::Cell;

    struct Shared<'a>(&'a Cell<Duration>);
    impl TimeSource for Shared<'_> {
        fn now(&self) -> Duration {
            self.0.get()
        }

        fn wait_until(&mut self, _: Duration, _: Wait) {
            unreachable!("a menu waits only for events");
        }
    }

    let now = Cell::new(ms(0));
    let mut pacer = Pacer::with_clock(Shared(&now), Rate::hz(40));
    pacer.wait_for_menu_tick(|_| now.set(now.get() + ms(2)));
    assert_eq!(now.get(), ms(10));
    pacer.wait_for_menu_tick(|at_most| now.set(now.get() + at_most));
    assert_eq!(now.get(), ms(23));
}
