//! Pause, slow motion and interpolation, with the tallies and the recorder that go with them.

use super::*;

/// Draws a picture of an interpolated game after `gap`.
fn picture_after(pacer: &mut Pacer<Virtual>, gap: Duration) -> Picture {
    pacer.clock.now += gap;
    pacer.next_picture()
}

#[test]
fn loop_whose_time_stands_still_reads_keys_at_its_usual_rate() {
    for (scale, pauses) in [(0.05, true), (8.0, true), (0.0, false)] {
        let mut pacer = pacer(40);
        let _first = pacer.next_frame();
        pacer.set_time_scale(scale);
        if pauses {
            pacer.pause();
        }
        assert!((0..40).all(|_| pacer.next_frame().is_paused));
        assert_eq!((pacer.clock.now, pacer.frame_num(), pacer.time_scale()), (ms(1025), 1, scale));
    }
}

#[test]
fn pause_and_resume_at_one_instant_lose_no_time() {
    let mut pacer = pacer(60);
    for nth in 0..=600 {
        pacer.clock.now = Rate::hz(60).time_for(nth);
        let _picture = picture_after(&mut pacer, ms(0));
        pacer.clock.now += ms(5);
        pacer.pause();
        pacer.resume();
    }
    assert_eq!((pacer.frame_num(), pacer.elapsed(), pacer.step_length()), (600, ms(10_000), Rate::hz(60).period()));
}

#[test]
fn pause_leaves_the_pictures_a_second_as_they_are() {
    let mut pacer = pacer(60);
    let mut drawn = Vec::new();
    for nth in 0..310 {
        drawn.extend(pacer.next_frame().tally.map(|stats| stats.drawn_fps));
        match nth {
            70 => pacer.pause(),
            170 => pacer.resume(),
            _ => {}
        }
    }
    assert!(drawn.len() == 5 && drawn.iter().all(|drawn| drawn.abs_diff(60) <= 1), "{drawn:?}");
}

#[test]
fn cap_holds_an_interpolated_game_whose_tally_has_updates_and_pictures() {
    let mut pacer = pacer(60);
    pacer.max_picture_rate = Rate::from_period(ms(10));
    let tallies: Vec<_> = (0..310).filter_map(|_| picture_after(&mut pacer, ms(1)).tally).collect();
    assert_eq!(tallies[1..].iter().map(|it| (it.actual_fps, it.drawn_fps)).collect::<Vec<_>>(), [(60, 100); 2]);
    assert_eq!(pacer.stats(), tallies[2]);
}

#[test]
fn server_of_1000_hz_catches_up_on_hitches_of_12_ms() {
    let mut pacer = pacer(1000);
    for tick in 1..=5000 {
        assert_eq!(pacer.next_frame().dropped_frames, 0);
        pacer.clock.now += if tick % 200 == 100 { ms(12) } else { us(10) };
    }
    assert_eq!(pacer.clock.now, ms(5000) + us(10));
}

#[test]
fn picture_catches_up_on_a_quarter_of_a_second_within_its_limit_of_updates() {
    for (stall, limit, updates, dropped) in [(240, None, 14, 0), (300, None, 15, 3), (240, Some(4), 4, 0)] {
        let mut pacer = pacer(60);
        pacer.max_updates_per_picture = limit;
        let _first = pacer.next_picture();
        let picture = picture_after(&mut pacer, ms(stall));
        assert_eq!((picture.updates, picture.dropped_frames), (updates, dropped));
    }
}

#[test]
fn pictures_keep_coming_at_a_scale_that_the_machine_cannot_reach() {
    let mut pacer = pacer(60);
    pacer.set_time_scale(200.0);
    let mut took = ms(0);
    for _ in 0..50 {
        took = ms(1) * (1 + picture_after(&mut pacer, took).updates);
        assert!(took <= ms(260), "{took:?}");
    }
    assert!(took > ms(200));
}

#[test]
fn percentiles_are_of_the_recent_frames_that_have_that_measure() {
    let mut pacer = pacer(40);
    assert_eq!(pacer.recorder.percentile(50, |frame| frame.draw), None);
    for draw in [9999; 50].into_iter().chain((1..=110).rev()) {
        let _frame = pacer.next_frame();
        pacer.clock.now += ms(1);
        pacer.end_update();
        pacer.clock.now += us(draw);
        assert_eq!(pacer.end_frame().update, ms(1));
    }
    let draws = [50, 90, 100].map(|percent| pacer.recorder.percentile(percent, |frame| frame.draw));
    assert_eq!(draws, [55, 99, 110].map(|micros| Some(us(micros))));
    assert_eq!(pacer.recorder.percentile(100, |frame| frame.start_error), Some(ms(0)));
}
