//! Going from loop to loop, and what a frame tells the window and the trace.

use super::menus::{column, run_from_title};
use super::*;

#[test]
fn closing_the_window_ends_either_loop_at_its_next_pass() {
    for (keys, ends_at) in [("F3", 520), ("Enter", 535)] {
        let mut fake = Fake::alone();
        fake.tap(0, keys).at(515, DeviceEvent::Close);
        let rig = Rig::with(fake, "", |setup, _| Setup { seconds: Some(ms(2000)), ..setup });
        loops::run(rig.app, Scene::title(Menus::title())).unwrap();
        assert_eq!(rig.universe.now(), ms(ends_at), "{keys}");
    }
}

#[test]
fn next_solo_game_counts_its_world_on_and_is_not_speed_tested() {
    let mut fake = Fake::alone();
    fake.tap(0, "Enter s t o n").tap(500, "Escape Up Enter").tap(1000, "Down Enter Enter");
    let (_, dir) = run_from_title(fake, "load_draw_ms = 5", 1500);
    let second_game = column(&dir, "frame_num").iter().rposition(|&frame| frame == 1).unwrap();
    assert!(second_game > 0 && column(&dir, "world_frame").windows(2).all(|pair| pair[1] == pair[0] + 1));
    assert_eq!(column(&dir, "speed_testing")[second_game - 1..=second_game], [1, 0]);
    assert_eq!(column(&dir, "time_ns")[second_game], 1_125_000_000, "its first frame waits for its tick");
}

#[test]
fn only_an_unfinished_solo_game_is_kept_to_resume() {
    let is_kept = |mut rig: Rig, begin: fn(&mut Rig) -> Box<Game>, millis| {
        let mut game = begin(&mut rig);
        rig.until(&mut game, millis);
        let mut waiting = WaitingScenes::default();
        waiting.scene_after(&mut rig.app, Scene::Game(game), Transition::Leave).unwrap();
        waiting.suspended.is_some()
    };
    let runner = || {
        let mut fake = Fake::alone();
        fake.hold(Key::RIGHT, 0, 99_000);
        Rig::new(fake, "")
    };
    assert!(is_kept(runner(), |rig| rig.solo(rig.stroll()), 1000));
    assert!(!is_kept(runner(), |rig| rig.solo(rig.stroll()), 6000));
    assert!(!is_kept(runner(), |rig| rig.host(rig.stroll()), 1000));
    assert!(!is_kept(runner(), |rig| rig.begin(Viewer::demo(0).unwrap()), 1000));
}

#[test]
fn trace_has_what_each_part_of_a_frame_took() {
    let mut fake = Fake::alone();
    fake.tap(0, "Enter");
    let (_, dir) = run_from_title(fake, "load_update_ms = 3\nload_draw_ms = 7", 200);
    assert_eq!(["update_us", "draw_us", "wait_us"].map(|name| column(&dir, name)[3]), [3000, 7000, 15_000]);
}

#[test]
fn f11_switches_full_screen_and_f5_and_f6_step_from_between_two_loads() {
    for (key, load) in [("F5", 20), ("F6", 30)] {
        let mut fake = with_window();
        fake.tap(0, &format!("F11 {key}"));
        let mut rig = Rig::new(fake, "load_draw_ms = 24");
        let mut game = rig.solo(rig.stroll());
        rig.until(&mut game, 200);
        assert_eq!((rig.seen().mode.fullscreen, rig.app.settings().load_draw_ms), (true, load));
    }
}

#[test]
fn vsync_spares_a_late_frame_only_when_there_is_a_window_to_wait_for() {
    for (fake, drawn_fps) in [(with_window(), 30), (Fake::alone(), 20)] {
        let mut rig = Rig::new(fake, "vsync = on\nload_draw_ms = 33");
        let mut game = rig.solo(rig.stroll());
        rig.until(&mut game, 3100);
        assert!(rig.app.pacer.stats().drawn_fps.abs_diff(drawn_fps) <= 1);
    }
}

#[test]
fn pad_pauses_and_restarts_and_a_bot_plays_on_without_the_focus() {
    let after = |event: DeviceEvent, bot| {
        let mut fake = Fake::alone();
        fake.at(500, event);
        let mut rig = Rig::with(fake, "", |setup, _| Setup { bot, ..setup });
        let mut game = rig.solo(rig.stroll());
        rig.until(&mut game, 1000);
        (game.mode.world().is_paused(), game.mode.world().timer_frames)
    };
    assert_eq!(after(DeviceEvent::Pad(PadId(0), Pad::Start, true), None), (true, 19));
    assert_eq!(after(DeviceEvent::Pad(PadId(0), Pad::Back, true), None), (false, 21));
    assert_eq!(after(DeviceEvent::FocusLost, Some(1)), (false, 40));
}

#[test]
fn backspace_restarts_from_the_results_and_not_from_the_pause_menu() {
    let mut fake = Fake::alone();
    fake.hold(Key::RIGHT, 0, 99_000).tap(1000, "Escape Backspace Escape").tap(7000, "Backspace");
    let mut rig = Rig::new(fake, "");
    let mut game = rig.solo(rig.stroll());
    rig.until(&mut game, 1200);
    assert_eq!(game.mode.world().timer_frames, 44);
    rig.until(&mut game, 7000);
    assert_eq!(game.mode.world().timer_frames, 1);
}

#[test]
fn host_is_told_who_comes_and_goes_and_a_newcomer_is_not_told_of_those_who_were_there() {
    let host = program(|fake| {
        let mut rig = Rig::with_bot(fake, "player_name = Ada", 1);
        let mut game = rig.host(rig.stroll());
        rig.until(&mut game, 900);
        assert!(rig.says("Bob joined") && !rig.says("Ada") && !rig.says("left"));
        rig.until(&mut game, 1500);
        assert!(rig.says("Bob left"));
    });
    let client = program(|fake| {
        let mut rig = Rig::new(fake, "player_name = Bob");
        let mut game = rig.join().unwrap();
        rig.until(&mut game, 1000);
        assert!(!rig.says("joined") && party(&game).names[0] == "Ada");
    });
    Universe::run(vec![host, client]);
}

#[test]
fn join_on_the_command_line_fails_when_its_seconds_run_out_but_not_when_it_is_called_off() {
    for (event, fails) in
        [(DeviceEvent::FocusLost, true), (DeviceEvent::Quit, false), (DeviceEvent::Pad(PadId(0), Pad::B, true), false)]
    {
        let mut fake = Fake::alone();
        fake.at(100, event);
        let mut rig = Rig::with(fake, "", |setup, _| Setup { seconds: Some(ms(1000)), ..setup });
        let title = Title::joining(&mut rig.app, "tower".parse().unwrap());
        let failure = loops::run(rig.app, Scene::Title(title)).err().map(|error| error.downcast().unwrap());
        assert_eq!(failure, fails.then_some(DisconnectReason::NoAnswer));
    }
}

#[test]
fn join_from_the_menu_that_fails_or_is_cut_off_is_no_error() {
    for (millis, gives_up) in [(1000, false), (8000, true)] {
        let mut fake = Fake::alone();
        let (mut deaf_host, _) = fake.listen(None, Settings::default().port).unwrap();
        fake.tap(0, "Down Down Enter Down Enter").at(300, DeviceEvent::Text("tower".into())).tap(350, "Enter");
        let mut rig = Rig::with(fake, "", |setup, _| Setup { seconds: Some(ms(millis)), ..setup });
        let mut title = Title::new(Menus::title());
        assert!(matches!(menu_loop(&mut rig.app, &mut *title), Ok(Transition::Quit)));
        assert!(deaf_host.receive().is_some() && rig.now() == ms(millis));
        assert_eq!(title.is_joining(), !gives_up);
    }
}

#[test]
fn title_is_drawn_as_of_the_time_that_has_passed_and_f3_adds_to_it() {
    use crate::game::ui::menu::MenuContext;
    use crate::game::view::Canvas;

    let shown = |keys, millis| {
        let mut fake = with_window();
        fake.tap(0, keys);
        run_from_title(fake, "", millis).0.lock().unwrap().last_pixels.clone()
    };
    let rig = Rig::new(Fake::alone(), "");
    let (settings, labels, store) = (rig.app.settings(), &rig.app.controls.labels, &rig.app.store);
    let context = MenuContext { now: ms(0), settings, labels, store, suspended_level: None, game: None };
    // An idle title is drawn whole as each second begins, and in parts after that.
    for (millis, later_seconds) in [(1005, 0.98), (1505, 1.48)] {
        let (mut menus, mut canvas) = (Menus::title(), Canvas::new());
        // The first two pictures count a sixtieth each, as no frame's length is known yet.
        for seconds in [1.0 / 60.0, 2.0 / 60.0 + later_seconds] {
            menus.draw_alone(&mut canvas, context, seconds);
        }
        assert!(shown("Q", millis) == canvas.pixels() && shown("F3", millis) != canvas.pixels(), "{millis}");
    }
}
