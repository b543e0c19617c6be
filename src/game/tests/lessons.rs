//! Tests that what each lesson says is true at every choice of its knob, and of the design card's three uses.

use super::*;
use crate::game::app::MenuLesson;
use crate::game::modes::{Bookmark, Start};
use crate::game::ui::learn::{Lesson, PAGES, Reader, page_named};
use crate::game::view::lesson::{Figure, Findings};
use crate::game::view::{self, WIDTH};

/// Settings that would make the pages untrue, if they kept them.
const ODD_SETTINGS: &str = "frame_speed = 60\nload_update_ms = 20\nload_draw_ms = 60\nwait = spin\nsmooth = on";

fn open(name: &str, fake: Fake) -> (Rig, Box<Game>) {
    let (mut rig, bookmark) = (Rig::new(fake, ODD_SETTINGS), Bookmark::at(page_named(name).unwrap()));
    let Ok(Scene::Game(game)) = start::from_menu(&mut rig.app, Start::Lesson(bookmark)) else {
        panic!("it is no game")
    };
    let game = rig.enter(game);
    (rig, game)
}

/// What a page shows once it has settled.
struct Seen {
    verdict: String,
    /// The number at the start of each reading.
    readings: Vec<f64>,
    notes: Vec<String>,
    /// The pixels a second of the hopper in each lane.
    speeds: Vec<f64>,
    /// The mean of each series of the graph, over its newest 20 points.
    means: Vec<f64>,
}

fn look(findings: &Findings, places_4_s_ago: &[f64]) -> Seen {
    assert!(view::text_width(&findings.verdict) <= WIDTH - 16, "{}", findings.verdict);
    let series = if let Figure::Room(graph) = &findings.figure { &graph.series[..] } else { &[] };
    Seen {
        verdict: findings.verdict.clone(),
        readings: findings
            .readings
            .iter()
            .filter_map(|(_, value)| value.split([' ', '%']).next()?.parse().ok())
            .collect(),
        notes: findings.notes.iter().map(|note| note.text.clone()).collect(),
        speeds: places(findings).iter().zip(places_4_s_ago).map(|(now, then)| ((now - then) / 4.0).round()).collect(),
        means: series
            .iter()
            .map(|series| series.points.iter().take(20).map(|point| point.1).sum::<f64>() / 20.0)
            .collect(),
    }
}

fn places(findings: &Findings) -> Vec<f64> {
    if let Figure::Lanes(lanes) = &findings.figure { lanes.iter().map(|lane| lane.x).collect() } else { Vec::new() }
}

/// Runs a page for eight seconds at each choice of its knob. The array's length makes sure that none is left out.
fn at_each_choice<const N: usize>(name: &str) -> [Seen; N] {
    assert_eq!(PAGES[page_named(name).unwrap()].words.choices.len(), N);
    std::array::from_fn(|index| {
        let mut fake = Fake::alone();
        fake.tap(100, &(index + 1).to_string());
        let (mut rig, mut game) = open(name, fake);
        rig.until(&mut game, 4000);
        let before = places(&mode_of::<Lesson>(&mut game).findings);
        rig.until(&mut game, 8000);
        look(&mode_of::<Lesson>(&mut game).findings, &before)
    })
}

#[test]
fn every_page_has_two_lines_of_text_at_most_and_names_a_file_that_exists() {
    for page in PAGES {
        assert!(view::wrap_text(page.words.text, WIDTH - 16).len() <= 2, "{}", page.name);
        assert!(
            2 * view::text_width(page.words.question) < WIDTH - 120 && Path::new(page.words.file).exists(),
            "{}",
            page.name
        );
        assert!(include_str!("../../../docs/timing.md").contains(&format!("`{}`", page.name)));
    }
}

#[test]
fn first_pages_are_true_at_every_choice() {
    let [one_line, slowly, running] = at_each_choice("loop");
    assert!(one_line.verdict.contains("read the keys") && one_line.speeds == [0.0; 2]);
    assert_eq!((slowly.readings[0], running.speeds), (3.0, vec![40.0 * 12.0; 2]));

    for (seen, times) in at_each_choice::<3>("tick").iter().zip([1.0, 2.0, 5.0]) {
        assert_eq!(seen.speeds, [120.0 * times, 120.0]);
        assert!(seen.verdict.contains(&if times == 1.0 { "agree".into() } else { format!("{times} times") }));
    }
    for (seen, words) in at_each_choice::<4>("step").iter().zip(["misses", "misses", "the same", "higher"]) {
        let (fixed, elapsed) = (seen.readings[0], seen.readings[1]);
        assert!(seen.verdict.contains(words) && fixed == 52.9, "{words}");
        assert_eq!(
            (elapsed < 50.0, elapsed == fixed, elapsed > fixed),
            (words == "misses", words == "the same", words == "higher")
        );
    }
}

#[test]
fn pages_on_the_real_loop_are_true_at_every_choice() {
    let late = [
        ("early", 40.0, 40.0),
        ("early", 40.0, 40.0),
        ("keeps its speed", 40.0, 20.0),
        ("keeps its speed", 40.0, 13.3),
    ];
    let slow = [("early", 40.0, 40.0), ("early", 40.0, 40.0), ("runs slow", 33.3, 3.3), ("runs slow", 20.0, 2.0)];
    for (name, expected) in [("late", late), ("slow", slow)] {
        for (seen, (words, updates, pictures)) in at_each_choice::<4>(name).iter().zip(expected) {
            let is_near = (seen.readings[0] - updates).abs() <= 2.0 && (seen.readings[1] - pictures).abs() < 1.5;
            assert!(seen.verdict.contains(words) && is_near, "{name}: {} {:?}", seen.verdict, seen.readings);
        }
    }
    let [sleep, spin, precise] = at_each_choice("wait");
    assert_eq!(
        [&sleep, &spin, &precise].map(|seen| (seen.readings[0], seen.means[0] > 0.0)),
        [(0.0, true), (100.0, false), (0.0, false)]
    );
}

#[test]
fn ston_typed_or_from_a_pad_turns_the_wait_off_and_on_another_page_leads_to_its_own() {
    let mut fake = with_window();
    fake.tap(1000, "s t o n").tap(2000, "1").tap_pad(3000, 0, Pad::X);
    let (mut rig, mut game) = open("ston", fake);
    rig.app.set_for_this_run("load_draw_ms", 5);
    for (millis, rate, note) in [(990, 40.0, "on"), (1990, 200.0, "off"), (2990, 40.0, "on"), (3990, 200.0, "off")] {
        rig.until(&mut game, millis);
        let seen = look(&mode_of::<Lesson>(&mut game).findings, &[]);
        assert!(seen.readings == [rate] && seen.notes.iter().all(|text| text.starts_with(note)));
    }

    let mut fake = with_window();
    fake.tap(100, "s t o n");
    let (mut rig, mut game) = open("tick", fake);
    let ended = (0..40).find_map(|_| rig.frame(&mut game));
    assert!(matches!(ended, Some(Transition::Start(Start::Lesson(Bookmark { page: 5, choice: Some(1), .. })))));
}

#[test]
fn menu_looks_100_times_a_second_asleep_and_takes_a_whole_core_otherwise() {
    let mut fake = Fake::alone();
    fake.tap(1100, "2");
    let (mut rig, mut lesson) = (Rig::new(fake, ""), MenuLesson::new(Bookmark::at(page_named("menu").unwrap())));
    let mut readings_at = |millis| {
        rig.app.session.quit_at = ms(millis);
        menu_loop(&mut rig.app, &mut lesson).unwrap();
        (look(&lesson.menu.findings(lesson.reader.choice()), &[]).readings, rig.app.session.menu_hz)
    };
    assert_eq!(readings_at(1050), (vec![0.0, 100.0], 100));
    let (polling, menu_hz) = readings_at(2100);
    assert!(polling[0] == 100.0 && polling[1] > 100_000.0 && menu_hz == 100);
}

#[test]
fn pages_on_smoothness_are_true_at_every_choice() {
    for (seen, words) in
        at_each_choice::<4>("judder").iter().zip(["25 ms, so", "33 and 17 ms", "25 ms, so", "30 and 20 ms"])
    {
        assert!(seen.verdict.contains(words), "{}", seen.verdict);
    }
    for (seen, words) in at_each_choice::<3>("blend").iter().zip(["500 ms", "250 ms", "100 ms"]) {
        assert!(seen.speeds == [120.0; 2] && seen.verdict.contains(words), "{:?}", seen.speeds);
    }
    let pause = at_each_choice::<4>("pause");
    assert_eq!(pause.each_ref().map(|seen| seen.speeds[1]), [120.0, 30.0, 0.0, 0.0]);
    assert_eq!(pause[3].readings[0], pause[2].readings[0] + 1.0);
}

#[test]
fn pages_on_kinds_of_time_are_true_at_every_choice() {
    for (seen, (speed, note)) in
        at_each_choice::<3>("factor").iter().zip([(75.0, "= 1.6"), (120.0, "= 1.0"), (240.0, "= 0.5")])
    {
        assert!((seen.speeds[0] - speed).abs() <= 1.0 && (seen.speeds[1] - 120.0).abs() <= 1.0, "{:?}", seen.speeds);
        assert!(seen.verdict.contains(&format!("moves {speed} ")) && seen.notes[0].ends_with(note));
    }
    for (seen, tower) in at_each_choice::<4>("clocks").iter().zip([1.0, 0.5, 0.25, 0.0]) {
        assert_eq!(seen.speeds, [120.0, 120.0 * tower, 60.0 * tower]);
        assert!(seen.verdict.contains(&format!("at {tower} and its room at {},", tower / 2.0)));
    }
    let [well, frozen] = at_each_choice("timer");
    assert!(well.verdict.contains("agree") && (well.readings[0] - well.readings[1]).abs() < 0.011);
    assert!(
        frozen.verdict.contains("1.0 s")
            && frozen.notes[0] == format!("{} / 40 = {:.2}", (frozen.readings[1] * 40.0).round(), frozen.readings[1])
    );
}

#[test]
fn longer_lead_has_fewer_late_keys_and_more_guessing() {
    let seen = at_each_choice::<4>("chase");
    for (seen, words) in seen.iter().zip(["raise the lead", "raise the lead", "no further", "guess more"]) {
        assert!(
            seen.verdict.contains(words) && (seen.readings[0] > 2.0) == (words == "raise the lead"),
            "{:?}",
            seen.readings
        );
    }
    assert!(seen[1..].is_sorted_by(|one, next| one.readings[1] < next.readings[1]));
}

#[test]
fn keys_within_one_frame_all_count_and_the_mouse_works_the_knob_and_the_footer() {
    let key = |key| DeviceEvent::KeyDown { key, letter: None, repeat: false, ctrl: false, shift: false };
    let (mut reader, click) = (Reader::new(Bookmark::at(0)), DeviceEvent::Mouse(MouseButton::Left, true));
    assert!(
        reader.handle(&[key(Key::DIGIT_1), key(Key::DIGIT_1), DeviceEvent::Pointer(120, 220), click.clone()]).is_none()
    );
    assert_eq!(reader.presses, [0, 0, 1]);
    let turned =
        reader.handle(&[key(Key::ENTER), DeviceEvent::Pointer(600, 350), click.clone(), click, key(Key::DIGIT_3)]);
    assert!(matches!(turned, Some(Transition::Start(Start::Lesson(Bookmark { page: 3, choice: Some(2), .. })))));
}

#[test]
fn ston_starts_a_waiting_level_and_moves_no_cursor_in_the_pause_menu() {
    let mut fake = with_window();
    fake.tap(100, "s t o n").tap(1000, "Escape s t o f f Enter");
    let mut rig = Rig::new(fake, "load_draw_ms = 5");
    let mut game = rig.solo(rig.stroll());
    rig.until(&mut game, 990);
    assert!(game.mode.world().timer_frames > 100);
    rig.until(&mut game, 1500);
    assert!(!game.mode.world().is_paused() && game.mode.world().timer_frames > 100, "Enter chose Resume");
}

#[test]
fn edit_of_the_lead_in_a_solo_game_offers_its_lesson_and_the_game_can_be_resumed() {
    let mut fake = with_window();
    fake.tap(2000, "F2");
    let mut rig = Rig::new(fake, "");
    let mut game = rig.solo(rig.stroll());
    rig.write("game.ini", "server_lead_frames = 8");
    rig.until(&mut game, 1900);
    assert!(rig.says("It is for netgames") && rig.says("F2"));
    let (transition, mut waiting) = ((0..10).find_map(|_| rig.frame(&mut game)).unwrap(), WaitingScenes::default());
    let Ok(Some(Scene::Game(lesson))) = waiting.scene_after(&mut rig.app, Scene::Game(game), transition) else {
        panic!("no lesson")
    };
    assert!(lesson.mode.info().link().is_some() && waiting.suspended.is_some());
}

#[test]
fn pad_goes_through_every_page_and_nothing_that_is_turned_outlasts_it() {
    let mut fake = with_window();
    fake.tap(0, "Down Down Down Enter");
    for page in 0..16 {
        let at = 500 + 1500 * page;
        // On virtual time, a speed test whose frames cost nothing would never end.
        fake.tap_pad(
            at,
            0,
            if PAGES.get(page as usize).is_some_and(|page| page.name == "ston") { Pad::Y } else { Pad::X },
        );
        fake.tap_pad(at + 1400, 0, Pad::RightShoulder);
    }
    let mut rig =
        Rig::with(fake, "load_draw_ms = 2", |setup, dir| Setup { seconds: Some(ms(25_000)), ..recording(setup, dir) });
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
    assert_eq!((scenes.as_str(), rig.app.settings()), ("TGGGGGGMGGGGGGGGMT", &before));
    assert!(waiting.suspended.is_none());
    rig.app.finish_saving().unwrap();
    assert_eq!(fs::read_to_string(rig.dir.path().join("game.ini")).unwrap(), "load_draw_ms = 2");
    assert!(!rig.dir.path().join("data").exists());
    Replay::open(&rig.dir.path().join("run.replay")).unwrap().verify().unwrap();
}
