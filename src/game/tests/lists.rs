//! Long lists of files, and long replays.

use super::*;
use crate::game::app::Opening;
use crate::game::modes::Start;
use crate::game::storage::saves::{Details, FileList};
use crate::game::world::level;
use crate::game::world::replay::Take;
use crate::game::world::sim::Input;

const YOUR_LEVELS: &str = "Down Enter Down Right Enter";
const EDITOR: &str = "Up Up Enter Enter";
const REPLAYS: &str = "Up Up Enter Down Enter";
const WAITING_ROOM: &str = "Down Down Enter Enter Enter";
/// This many files are more than are named before a list shows, and more than one background job names after that.
const MANY: usize = 700;
const PAGE: usize = 15;

fn stroll_named(number: usize) -> String {
    STROLL.replace("Stroll", &format!("Walk {number:04}"))
}

/// Returns a replay in which `player` stands still on the level with this text.
fn standing_still(level: &str, player: &str, frames: usize) -> Replay {
    let level = Arc::new(level::parse(level).unwrap());
    Replay::of_takes(&[Take::new(World::new(level, 0), vec![Input::NONE; frames])], player).unwrap()
}

fn put(rig: &Rig, name: &str, bytes: impl AsRef<[u8]>) {
    let path = rig.dir.path().join("data").join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// Starts the program with `count` levels, whose file names say nothing of the names in them.
fn with_levels(fake: Fake, count: usize) -> Rig {
    let rig = Rig::new(fake, "");
    for number in 0..count {
        put(&rig, &format!("levels/{}.txt", 1000 + number), stroll_named(number));
    }
    rig
}

fn type_text(fake: &mut Fake, millis: u64, text: &str) {
    for (at, c) in (millis..).step_by(10).zip(text.chars()) {
        fake.tap(at, &if c == ' ' { "Space".into() } else { c.to_string() }).at(at, DeviceEvent::Text(c.into()));
    }
}

/// Runs the title screen until the time `millis`, and returns how it ended, which is `Quit` if nothing was chosen.
fn run_title(rig: &mut Rig, title: &mut Title, millis: u64) -> Transition {
    rig.app.session.quit_at = ms(millis);
    let transition = menu_loop(&mut rig.app, title).unwrap();
    rig.app.session.quit_at = Duration::MAX;
    transition
}

/// Returns the indexes of the entries whose parsed level or played replay the list holds.
fn held(files: &FileList) -> Vec<usize> {
    (0..files.entries().len()).filter(|&index| files.details(index).is_some()).collect()
}

fn level_name(game: &Game) -> &str {
    &game.mode.world().level().name
}

#[test]
fn list_holds_only_the_page_that_it_shows_however_it_is_turned_and_nothing_once_it_is_closed() {
    let mut fake = with_window();
    fake.tap(0, YOUR_LEVELS).hold(Key::PAGE_DOWN, 500, 500).at(600, DeviceEvent::Wheel(-2));
    fake.tap_pad(700, 0, Pad::RightShoulder).tap_pad(800, 0, Pad::LeftShoulder).hold(Key::PAGE_UP, 900, 900);
    fake.at(1000, DeviceEvent::Wheel(9)).tap(1100, "Escape");
    let (mut rig, mut title) = (with_levels(fake, MANY), Title::new(Menus::title()));
    for (millis, page) in (450..).step_by(100).zip([0, 1, 3, 4, 3, 2, 0]) {
        run_title(&mut rig, &mut title, millis);
        assert_eq!(held(&rig.app.store.file_list), Vec::from_iter(PAGE * page..PAGE * (page + 1)), "at {millis} ms");
    }
    run_title(&mut rig, &mut title, 1150);
    assert!(rig.app.store.file_list.entries().is_empty());
}

#[test]
fn typing_finds_a_level_by_the_name_in_it_and_backspace_takes_a_letter_back() {
    let mut fake = Fake::alone();
    fake.tap(0, YOUR_LEVELS).tap(300, "Down Down");
    type_text(&mut fake, 400, "wALK 069x");
    fake.tap(600, "Backspace Down Enter");
    // The first match is Walk 0069.
    assert_eq!(level_name(&with_levels(fake, MANY).through_the_menu()), "Walk 0690");
}

#[test]
fn search_in_the_editors_list_opens_its_match_and_one_with_no_match_opens_nothing() {
    for (typed, opens) in [("0002", Some("1002.txt")), ("nowhere", None)] {
        let mut fake = Fake::alone();
        fake.tap(0, EDITOR).tap(600, "Enter");
        type_text(&mut fake, 400, typed);
        let mut rig = with_levels(fake, 3);
        let opened = match run_title(&mut rig, &mut Title::new(Menus::title()), 700) {
            Transition::Start(Start::Edit(Some(Source::File(path)))) => Some(path),
            _ => None,
        };
        assert_eq!(opened, opens.map(|name| rig.dir.path().join("data/levels").join(name)));
        assert!(rig.app.store.file_list.is_listed(), "the list is still open");
    }
}

#[test]
fn every_row_of_a_list_of_any_length_can_be_reached_and_drawn() {
    for count in [0, 1, PAGE - 2, PAGE + 1] {
        let mut fake = with_window();
        // Right asks each row what it does. The editor's list has four rows that are not files.
        let keys = [Key::RIGHT, Key::DOWN].repeat(count + 4).into_iter().chain([Key::PAGE_DOWN, Key::PAGE_UP]);
        fake.tap(0, EDITOR).tap(400, "Enter");
        for (at, key) in (200..).step_by(4).zip(keys.chain([Key::PAGE_UP])) {
            fake.hold(key, at, at);
        }
        let ended = run_title(&mut with_levels(fake, count), &mut Title::new(Menus::title()), 500);
        assert!(matches!(ended, Transition::Start(Start::Edit(None))), "{count} files: {ended:?}");
    }
}

#[test]
fn short_list_is_in_the_order_of_its_names_and_space_chooses_from_it() {
    let mut fake = Fake::alone();
    fake.tap(0, YOUR_LEVELS).tap(400, "Space");
    let mut rig = with_levels(fake, 3);
    put(&rig, "levels/z.txt", STROLL.replace("Stroll", "amble"));
    assert_eq!(level_name(&rig.through_the_menu()), "amble");
}

#[test]
fn record_is_found_by_its_level_and_player_and_not_by_the_hash_that_names_its_file() {
    let mut fake = Fake::alone();
    fake.tap(0, REPLAYS).tap(700, "Enter");
    type_text(&mut fake, 400, "ada walk");
    let (mut rig, mut title) = (Rig::new(fake, ""), Title::new(Menus::title()));
    put(&rig, "records/ada.replay", standing_still(&stroll_named(1), "Bo", 5).bytes());
    put(&rig, "records/0123.replay", standing_still(&stroll_named(2), "Ada", 5).bytes());
    put(&rig, "replays/junk.replay", "junk");
    run_title(&mut rig, &mut title, 650);
    let files = &rig.app.store.file_list;
    let Some(Details::Replay(label)) = files.details(files.index_at(0).unwrap()) else { panic!("no label") };
    assert_eq!((files.row_count(), label.to_string().as_str()), (1, "Walk 0002, unfinished, Ada"));
    let game = rig.until_a_game_begins(title).unwrap();
    assert!(game.mode.info().is_replay() && level_name(&game) == "Walk 0002");
}

#[test]
fn host_steps_past_files_with_mistakes_and_then_finds_a_level_in_the_list_and_steps_on_from_it() {
    let mut fake = Fake::alone();
    fake.tap(0, WAITING_ROOM).tap(1000, "Down Left").tap(1500, "Enter").tap(2500, "Enter Right");
    type_text(&mut fake, 2000, "0300");
    let mut rig = with_levels(fake, MANY);
    for nth in 0..10 {
        put(&rig, &format!("levels/broken-{nth}.txt"), "not a level");
    }
    let mut game = rig.through_the_menu();
    rig.until(&mut game, 1400);
    assert_eq!((level_name(&game), held(&rig.app.store.file_list).len()), ("Walk 0699", 6));
    rig.until(&mut game, 3000);
    assert_eq!((level_name(&game), party(&game).phase), ("Walk 0301", Phase::WaitingRoom));
}

#[test]
fn couch_finds_a_level_whose_name_has_a_cheat_in_it_and_the_cheat_stays_off() {
    let mut fake = with_window();
    fake.tap(4000, "Escape Down Down Enter").tap(4700, "Enter");
    type_text(&mut fake, 4400, "piston");
    let mut rig = with_levels(fake, 2);
    put(&rig, "levels/mine.txt", STROLL.replace("Stroll", "Piston"));
    let game = start::couch(&mut rig.app, &Source::BuiltIn(0), 2).unwrap();
    let mut game = rig.enter(game);
    rig.watch(&mut game, 4600, |rig, _| assert!(!rig.app.pacer.speed_testing()));
    assert!(rig.seen().mode.text_input);
    rig.until(&mut game, 4800);
    assert!(level_name(&game) == "Piston" && !rig.seen().mode.text_input);
}

#[test]
fn menu_keeps_its_rate_while_a_replay_opens_to_watch_or_race_and_esc_calls_it_off() {
    for (keys, is_race) in [("Enter", false), ("Right Enter", true)] {
        let mut fake = with_window();
        fake.tap(0, REPLAYS).tap(500, keys).tap(1000, "Escape").tap(2000, "Enter");
        let jobs = Arc::<Mutex<Vec<Job>>>::default();
        fake.held_jobs = Some(jobs.clone());
        let run_jobs = || jobs.lock().unwrap().drain(..).for_each(|job| job());
        let (mut rig, mut title) = (Rig::new(fake, ""), Title::new(Menus::title()));
        put(&rig, "replays/mine.replay", standing_still(STROLL, "", 500).bytes());
        run_title(&mut rig, &mut title, 300);
        run_jobs();

        run_title(&mut rig, &mut title, 400);
        let pictures_before = rig.seen().pictures.len();
        run_title(&mut rig, &mut title, 910);
        assert!(rig.app.session.opening.is_some());
        assert_eq!(rig.seen().pictures.len() - pictures_before, 50);

        run_title(&mut rig, &mut title, 1100);
        run_jobs();
        assert!(matches!(run_title(&mut rig, &mut title, 1900), Transition::Quit) && rig.app.session.opening.is_none());

        run_title(&mut rig, &mut title, 2100);
        run_jobs();
        assert_eq!(rig.until_a_game_begins(title).unwrap().mode.info().is_replay(), !is_race);
    }
}

#[test]
fn replay_that_does_not_open_ends_the_program_only_if_the_command_line_named_it() {
    for is_from_command_line in [true, false] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, b"TICKHOP\x1a").unwrap();
        let mut fake = Fake::alone();
        fake.at(100, DeviceEvent::Dropped(file.path().into()));
        let mut rig = Rig::with(fake, "", |setup, _| Setup { seconds: Some(ms(500)), ..setup });
        let title = if is_from_command_line {
            let opening = Opening::to_watch(&*rig.app.platform, file.path().into());
            Title::opening(&mut rig.app, opening)
        } else {
            Title::new(Menus::title())
        };
        let error = loops::run(rig.app, Scene::Title(title)).err();
        assert_eq!(error.map(|error| format!("{error:#}").contains("cut short")), is_from_command_line.then_some(true));
    }
}

#[test]
fn playing_a_replay_reports_each_block_of_frames_and_stops_when_told_to() {
    let (sender, reports) = mpsc::channel();
    let replay = standing_still(STROLL, "", 1000).reporting_to(move |done| sender.send(done).is_ok() && done < 0.5);
    assert!(replay.verify().unwrap_err().to_string().contains("cancelled"));
    assert_eq!(reports.try_iter().filter(|&done| done > 0.0).collect::<Vec<_>>(), [0.2, 0.4, 0.6]);
}
