use super::*;
use crate::timing::Rate;

/// Runs a game until the time `millis`, and returns when each frame ended and whether it was drawn.
fn frames(rig: &mut Rig, game: &mut Game, millis: u64) -> Vec<(Duration, bool)> {
    let (mut frames, mut pictures) = (Vec::new(), rig.seen().pictures.len());
    rig.watch(game, millis, |rig, _| {
        let now_shown = rig.seen().pictures.len();
        frames.push((rig.now(), std::mem::replace(&mut pictures, now_shown) != now_shown));
    });
    frames
}

fn start(fake: Fake, ini: &str) -> (Rig, Box<Game>) {
    let mut rig = Rig::new(fake, ini);
    let game = rig.solo(rig.stroll());
    (rig, game)
}

fn intervals(frames: &[(Duration, bool)]) -> Vec<Duration> {
    frames.windows(2).map(|pair| pair[1].0 - pair[0].0).collect()
}

#[test]
fn idle_game_draws_a_frame_every_25_ms_and_every_tally_says_so() {
    let (mut rig, mut game) = start(with_window(), "");
    assert_eq!(frames(&mut rig, &mut game, 1025), (1..=41).map(|frame| (ms(25 * frame), true)).collect::<Vec<_>>());
    rig.watch(&mut game, 5000, |rig, _| {
        let stats = rig.app.pacer.stats();
        assert_eq!((stats.actual_fps, stats.drawn_fps, stats.frames_skipped_last_second), (40, 40, 0));
    });
}

#[test]
fn ntsc_speed_does_not_drift_in_an_hour() {
    let (mut rig, mut game) = start(Fake::alone(), "frame_speed = 30000/1001");
    rig.until(&mut game, 3_603_600);
    assert_eq!((rig.app.pacer.frame_num(), rig.now()), (108_000, ms(3_603_600)));
}

#[test]
fn late_frame_is_updated_but_not_drawn_at_the_rates_of_the_table() {
    // One frame in floor(D / (25 - U)) + 1 is drawn.
    for (update, draw, one_in) in [(1, 2, 1), (1, 30, 2), (1, 49, 3), (1, 60, 3), (5, 100, 6), (24, 5, 6)] {
        let (mut rig, mut game) = start(with_window(), &format!("load_update_ms = {update}\nload_draw_ms = {draw}"));
        let frames = frames(&mut rig, &mut game, 3200);
        assert!(frames.iter().enumerate().all(|(nth, frame)| frame.1 == (nth % one_in == 0)), "{update}, {draw}");
        assert_eq!(frames[120].0 - frames[0].0, ms(3000));
        assert_eq!(game.mode.world().frame, frames.len() as u64);
    }
}

#[test]
fn hopeless_update_still_draws_every_tenth_frame_unless_the_limit_is_0() {
    let longest_skip = |ini: &str| {
        let (mut rig, mut game) = start(with_window(), ini);
        frames(&mut rig, &mut game, 4000).split(|frame| frame.1).map(<[_]>::len).max().unwrap()
    };
    assert_eq!(longest_skip("load_update_ms = 30"), 9);
    assert!(longest_skip("load_update_ms = 30\nmax_catch_up_frames = 0") > 120);
}

#[test]
fn stop_of_three_seconds_is_followed_by_no_fast_forward() {
    let after_a_stop = |ini| {
        let mut fake = with_window();
        fake.stalls = vec![(ms(1010), ms(3000))];
        let (mut rig, mut game) = start(fake, ini);
        rig.until(&mut game, 5000);
        rig.app.pacer.frame_num()
    };
    // Forty frames before and forty after, the one that was waiting, and the one that drops the backlog.
    assert_eq!(after_a_stop(""), 82);
    assert_eq!(after_a_stop("max_catch_up_frames = 0"), 200);
}

#[test]
fn ston_is_uncapped_without_vsync_and_stoff_is_40_again_at_once() {
    let mut fake = with_window();
    fake.hold(Key::RIGHT, 0, 300).tap(100, "s t o n").tap(1500, "s t o f f");
    let (mut rig, mut game) = start(fake, "load_draw_ms = 4\nvsync = true");
    rig.until(&mut game, 400);
    assert!(rig.says("Speed test on") && !rig.seen().mode.vsync);
    assert!(intervals(&frames(&mut rig, &mut game, 1690)).iter().all(|&interval| interval == ms(4)));

    rig.app.set_for_this_run("vsync", false);
    rig.until(&mut game, 1705);
    let after = frames(&mut rig, &mut game, 3000);
    assert!(after[0].0 <= ms(1705 + 25 + 4), "no freeze");
    assert!(
        after.iter().all(|frame| frame.1) && intervals(&after).iter().all(|&interval| interval == ms(25)),
        "no burst"
    );
}

#[test]
fn key_repeats_spell_no_cheat_and_do_not_break_one() {
    let mut fake = Fake::alone();
    let repeat = |letter: char| DeviceEvent::KeyDown {
        key: Key::D,
        letter: Some(letter),
        repeat: true,
        ctrl: false,
        shift: false,
    };
    fake.tap(0, "p t o").at(200, repeat('n')).tap(300, "s t").at(375, repeat('d')).tap(400, "o n");
    let (mut rig, mut game) = start(fake, "load_draw_ms = 5");
    rig.until(&mut game, 300);
    assert!(!rig.says("Timer panel"));
    rig.until(&mut game, 500);
    assert!(rig.app.pacer.speed_testing());
}

#[test]
fn hidden_window_neither_draws_nor_spins_even_under_ston() {
    let mut fake = with_window();
    fake.tap(0, "s t o n").at(300, DeviceEvent::Visible(false));
    let (mut rig, mut game) = start(fake, "load_draw_ms = 2");
    rig.until(&mut game, 350);
    let hidden = frames(&mut rig, &mut game, 1000);
    assert!(hidden.iter().all(|frame| !frame.1) && intervals(&hidden).iter().all(|&interval| interval == ms(25)));
}

#[test]
fn f6_and_f5_raise_and_lower_the_draw_load() {
    let mut fake = Fake::alone();
    fake.tap(0, "F6 F6 F6 F6 F5");
    let (mut rig, mut game) = start(fake, "");
    rig.until(&mut game, 2100);
    assert_eq!((rig.app.settings().load_draw_ms, rig.app.pacer.stats().drawn_fps), (30, 20));
}

#[test]
fn edit_of_the_config_takes_effect_within_a_second_and_a_bad_one_leaves_the_old_values() {
    let (mut rig, mut game) = start(Fake::alone(), "");
    rig.write("game.ini", "frame_speed = 60");
    rig.until(&mut game, 1000);
    assert_eq!(rig.app.pacer.fps_timer().speed(), Rate::hz(60));
    rig.write("game.ini", "frame_speed = fast");
    rig.until(&mut game, 30_000);
    assert!(rig.says("game.ini:1: frame_speed = fast") && rig.app.pacer.stats().actual_fps == 60);
    rig.write("game.ini", "frame_speed = 50");
    rig.until(&mut game, 31_000);
    assert!(!rig.says("fast"));
}

#[test]
fn smooth_and_vsync_change_no_frame_count_and_no_checksum() {
    let run = |ini: &str, refresh_rate| {
        let mut fake = with_window();
        fake.screens[0].1.refresh_rate = Rate::hz(refresh_rate);
        let mut rig = Rig::with_bot(fake, ini, 3);
        let mut game = rig.solo(Source::BuiltIn(0));
        (0..120).for_each(|_| assert!(rig.frame(&mut game).is_none()));
        assert!((ms(3000)..=ms(3025)).contains(&rig.now()), "{ini}");
        let pictures = rig.seen().pictures.iter().filter(|&time| (ms(1001)..ms(2001)).contains(time)).count();
        (game.mode.world().checksum(), pictures, rig.app.pacer.stats().frames_skipped_last_second)
    };
    let (checksum, ..) = run("", 60);
    for (ini, refresh_rate, pictures) in [
        ("vsync = on", 60, 40),
        ("smooth = on", 60, 60),
        ("smooth = on", 144, 144),
        ("smooth = on\nvsync = on", 60, 60),
        ("smooth = on\nvsync = on", 144, 144),
        // The extra pictures are dropped before any frame's own draw is skipped.
        ("smooth = on\nload_draw_ms = 15", 144, 40),
    ] {
        let ran = run(ini, refresh_rate);
        assert!(
            (ran.0, ran.2) == (checksum, 0) && ran.1.abs_diff(pictures) <= 1,
            "{ini} at {refresh_rate} Hz: {ran:?}"
        );
    }
}

#[test]
fn with_vsync_60_fps_on_a_59_94_hz_display_loses_one_picture_in_1001() {
    // Smooth motion leaves out one refresh in 250 on purpose.
    for (ini, most_missed) in [("", 0), ("smooth = on", 5)] {
        let mut fake = with_window();
        fake.screens[0].1.refresh_rate = Rate::new(60_000, 1001).unwrap();
        let (mut rig, mut game) = start(fake, &format!("frame_speed = 60\nvsync = on\nload_update_ms = 4\n{ini}"));
        rig.until(&mut game, 1500);
        rig.watch(&mut game, 20_000, |rig, _| assert!(rig.app.pacer.stats().frames_skipped_last_second <= 1));
        assert!((1198..=1200).contains(&rig.app.pacer.frame_num()), "{ini}");
        let missed = rig.seen().pictures[30..].windows(2).filter(|pair| pair[1] - pair[0] > ms(17)).count();
        assert!(missed <= most_missed, "{ini}: {missed}");
    }
}

#[test]
fn extra_picture_that_runs_past_the_tick_costs_the_frame_no_skip() {
    let mut fake = with_window();
    fake.stalls = vec![(ms(510), ms(20))];
    let (mut rig, mut game) = start(fake, "smooth = on");
    rig.until(&mut game, 1100);
    assert_eq!(rig.app.pacer.stats().drawn_fps, 40);
}

#[test]
fn wait_follows_the_config_and_f3_steps_through_the_overlays() {
    let mut fake = with_window();
    fake.tap(10, "F3").tap(1010, "F3").tap(2010, "F3");
    let (mut rig, mut game) = start(fake, "wait = spin");
    let mut state_at = |millis, next_ini| {
        rig.until(&mut game, millis);
        rig.write("game.ini", next_ini);
        (rig.seen().last_wait, rig.app.display.overlay)
    };
    assert_eq!(state_at(25, "wait = Sleep"), (Wait::Spin, Detail::Compact));
    assert_eq!(state_at(1500, "wait ="), (Wait::Sleep, Detail::Full));
    assert_eq!(state_at(2500, ""), (Wait::Precise, Detail::Off));
}

#[test]
fn bots_play_every_level_for_an_hour() {
    for (index, level) in crate::game::world::level::built_in().iter().enumerate() {
        let mut rig = Rig::with_bot(Fake::alone(), "", index as u64);
        let mut game = rig.solo(Source::File(rig.write("level.txt", &level.source)));
        rig.until(&mut game, 3_600_000);
        let world = game.mode.world();
        assert_eq!(world.frame, 144_000);
        assert!(World::restore(level.clone(), &world.snapshot()).is_some());
    }
}
