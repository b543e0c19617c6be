//! Tests that turning each lesson's knobs has the effect that its page claims.

use super::*;
use crate::game::app::MenuLesson;
use crate::game::modes::Start;
use crate::game::ui::learn::Lesson;
use crate::game::view::lesson::{Mark, Sheet};

/// Opens a page that runs on the game loop, on a machine whose keys are pressed as `taps` says.
fn open(page: usize, mut fake: Fake, taps: &[(u64, &str)]) -> (Rig, Box<Game>) {
    for &(at, keys) in taps {
        fake.tap(at, keys);
    }
    let mut rig = Rig::new(fake, "");
    let Ok(Scene::Game(game)) = start::from_menu(&mut rig.app, Start::Lesson(page)) else { panic!("it is no game") };
    let game = rig.enter(game);
    (rig, game)
}

/// Runs a page until the time `millis`, and returns what it then shows.
fn sheet_at<'a>(rig: &mut Rig, game: &'a mut Game, millis: u64) -> &'a Sheet {
    rig.until(game, millis);
    let sheet = &mode_of::<Lesson>(game).sheet;
    assert!(sheet.fits(), "{} {}", sheet.question, sheet.verdict);
    sheet
}

/// Returns the number at the start of each of a page's readings.
fn readings(sheet: &Sheet) -> Vec<f64> {
    sheet.readings.iter().map(|(_, value)| value.split([' ', '%']).next().unwrap().parse().unwrap()).collect()
}

fn mark(sheet: &Sheet, code: &str) -> Mark {
    sheet.code.iter().find(|line| line.source.text.contains(code)).unwrap().mark
}

#[test]
fn menu_wakes_100_times_a_second_and_takes_a_whole_core_once_blocking_is_off() {
    let mut fake = Fake::alone();
    fake.tap(1100, "1").tap(1500, "Down");
    let (mut rig, mut lesson) = (Rig::new(fake, ""), MenuLesson::first_page());
    let mut sheet_at = |millis| {
        rig.app.session.quit_at = ms(millis);
        menu_loop(&mut rig.app, &mut lesson).unwrap();
        let MenuLesson::SleepingMenu(menu, _) = &lesson else { panic!("the page has changed") };
        (menu.sheet(rig.now()), rig.app.session.menu_hz)
    };
    let (blocking, _) = sheet_at(1050);
    assert_eq!((readings(&blocking), mark(&blocking, "wait_event")), (vec![0.0, 100.0], Mark::Running));
    let (polling, menu_hz) = sheet_at(2100);
    assert!(readings(&polling)[0] == 100.0 && readings(&polling)[1] > 100_000.0 && menu_hz == 100);
    assert!(mark(&polling, "wait_event") == Mark::Idle && blocking.fits() && polling.fits());
}

#[test]
fn fixed_step_jumps_as_high_at_every_frame_rate_and_the_elapsed_time_does_not() {
    let (mut rig, mut game) = open(2, Fake::alone(), &[(2000, "1"), (4000, "1"), (9000, "1")]);
    let graph = &sheet_at(&mut rig, &mut game, 14_000).graphs[0];
    let [fixed, elapsed] = [0, 1].map(|who| graph.series[who].points.iter().map(|point| point.1).collect::<Vec<_>>());
    // A jump at 8 pixels a frame against a gravity of 9/16 rises by 8² / (2 × 9/16) pixels.
    assert!(fixed == [fixed[0]; 4] && (fixed[0] - 56.9).abs() < 0.1, "{fixed:?}");
    // Each step of the wrong way loses half a step's worth of the starting speed, 320 pixels a second.
    for (height, rate) in elapsed.iter().zip([10.0, 20.0, 40.0, 120.0]) {
        assert!((height - (56.9 - 160.0 / rate)).abs() < 1.5, "{elapsed:?}");
    }
}

#[test]
fn slow_draws_are_skipped_while_the_world_keeps_time_until_the_update_is_too_slow() {
    let (mut rig, mut game) = open(3, with_window(), &[(1100, "1"), (1100, "1"), (3100, "2 2 2")]);
    let sheet = sheet_at(&mut rig, &mut game, 1090);
    assert_eq!((readings(sheet), mark(sheet, "if frame.draw_frame")), (vec![40.0, 40.0, 0.0], Mark::Plain));
    let sheet = sheet_at(&mut rig, &mut game, 3090);
    assert_eq!((readings(sheet), mark(sheet, "if frame.draw_frame")), (vec![40.0, 20.0, 20.0], Mark::Alert));
    assert!(sheet.verdict.contains("keeps its full speed"));
    let sheet = sheet_at(&mut rig, &mut game, 6100);
    assert!(readings(sheet)[0] <= 25.0 && mark(sheet, "next_frame(") == Mark::Idle && sheet.verdict.contains("slows"));
}

#[test]
fn ston_typed_or_from_a_pad_turns_the_regulator_off() {
    let mut fake = with_window();
    fake.tap_pad(2000, 0, Pad::X).tap_pad(3000, 0, Pad::X);
    let (mut rig, mut game) = open(4, fake, &[(1000, "s t o n")]);
    rig.app.set_for_this_run("load_draw_ms", 5);
    for (millis, rate, waits) in
        [(990, 40.0, Mark::Running), (1990, 200.0, Mark::Idle), (2990, 40.0, Mark::Running), (3990, 200.0, Mark::Idle)]
    {
        rig.until(&mut game, millis.max(1050));
        let sheet = sheet_at(&mut rig, &mut game, millis);
        assert_eq!((readings(sheet)[1], mark(sheet, "frame.wait_until")), (rate, waits));
    }
}

#[test]
fn sleep_is_late_spin_takes_a_core_and_smoothing_draws_at_the_displays_rate() {
    let (mut rig, mut game) = open(5, with_window(), &[(1200, "1"), (2200, "1 2")]);
    assert_eq!(readings(sheet_at(&mut rig, &mut game, 1100)), [0.0, 60.0, 0.0]);
    assert_eq!(readings(sheet_at(&mut rig, &mut game, 2100)), [0.0, 60.0, 80.0]);
    let sheet = sheet_at(&mut rig, &mut game, 4100);
    assert_eq!((readings(sheet), mark(sheet, "frames_ahead")), (vec![100.0, 40.0, 0.0], Mark::Idle));
}

#[test]
fn child_follows_its_parent_the_factor_its_rate_and_the_perfect_timer_ignores_a_stall() {
    let (mut rig, mut game) = open(6, Fake::alone(), &[(9000, "1 2"), (18_000, "3")]);
    let gains = |sheet: &Sheet| -> Vec<_> {
        sheet.graphs[0].series.iter().map(|series| (series.points.last().unwrap().1 * 10.0).round() / 10.0).collect()
    };
    assert_eq!(gains(sheet_at(&mut rig, &mut game, 8900)), [8.0, 8.0, 8.0, 4.0, 2.0]);
    assert_eq!(gains(sheet_at(&mut rig, &mut game, 17_900)), [8.0, 8.0, 6.0, 2.0, 1.0]);
    let sheet = sheet_at(&mut rig, &mut game, 20_000);
    assert!((readings(sheet)[0] - readings(sheet)[1] - 1.0).abs() < 0.06 && sheet.verdict.contains("Stalls"));
}

#[test]
fn longer_lead_starves_less_and_guesses_more_and_the_client_changes_speed_to_reach_it() {
    let (mut rig, mut game) = open(7, Fake::alone(), &[(6000, "3 3"), (12_000, "3"), (24_000, "1 1 2 2 3")]);
    let range_of_speeds = |sheet: &Sheet| {
        let speeds = || sheet.graphs[1].series[0].points.iter().map(|point| point.1);
        (speeds().fold(f64::MAX, f64::min), speeds().fold(0.0, f64::max))
    };
    let lead_1 = readings(sheet_at(&mut rig, &mut game, 5900));
    let sheet = sheet_at(&mut rig, &mut game, 11_900);
    let lead_8 = readings(sheet);
    assert!(range_of_speeds(sheet).0 < 36.0, "it slows down to fall back");
    assert!(lead_1[1] > 10.0 && lead_8[1] == 0.0 && lead_8[0] > lead_1[0] + 100.0, "{lead_1:?} {lead_8:?}");
    assert!(range_of_speeds(sheet_at(&mut rig, &mut game, 14_000)).1 > 44.0, "it speeds up to close in");
    assert_eq!(readings(sheet_at(&mut rig, &mut game, 32_000))[1], 0.0, "a perfect link starves no frame");
    assert_eq!(rig.universe.max_client_traffic(0), [0, 0], "no socket is opened");
}

#[test]
fn pad_goes_through_every_page_and_nothing_that_is_turned_outlasts_it() {
    let mut fake = with_window();
    fake.tap(0, "Down Down Down Enter");
    for page in 0..8 {
        let at = 500 + 1500 * page;
        fake.tap_pad(at, 0, Pad::X).tap_pad(at + 100, 0, Pad::Y).tap_pad(at + 200, 0, Pad::B);
        fake.tap_pad(at + 1400, 0, Pad::RightShoulder);
    }
    let mut rig =
        Rig::with(fake, "load_draw_ms = 2", |setup, dir| Setup { seconds: Some(ms(13_000)), ..recording(setup, dir) });
    let (before, mut waiting, mut scene) =
        (rig.app.settings().clone(), WaitingScenes::default(), Scene::title(Menus::title()));
    let mut scenes = String::new();
    loop {
        waiting.enter(&mut rig.app, &mut scene);
        let (kind, transition) = match &mut scene {
            Scene::Title(title) => ('T', menu_loop(&mut rig.app, &mut **title)),
            Scene::MenuLesson(lesson) => ('M', menu_loop(&mut rig.app, &mut **lesson)),
            Scene::Game(game) => ('G', game_loop(&mut rig.app, game)),
            Scene::Editor(_) => panic!("the editor has opened"),
        };
        scenes.push(kind);
        let next = waiting.scene_after(&mut rig.app, scene, transition.unwrap()).unwrap();
        assert!(!rig.app.pacer.speed_testing());
        let Some(next) = next else { break };
        scene = next;
    }
    assert_eq!((scenes.as_str(), rig.app.settings()), ("TMGGGGGGMT", &before));
    assert!(waiting.suspended.is_none());
    rig.app.finish_saving().unwrap();
    assert_eq!(fs::read_to_string(rig.dir.path().join("game.ini")).unwrap(), "load_draw_ms = 2");
    assert!(!rig.dir.path().join("data").exists());
    Replay::open(&rig.dir.path().join("run.replay")).unwrap().verify().unwrap();
}
