//! Sets of levels, and the chores on the player's own levels and sets.

use super::runs::finish;
use super::*;
use crate::game::modes::Start;
use crate::game::storage::saves::recovery::{self, RecoveryCopy};
use crate::game::storage::saves::{Chore, Details, ListKind};
use crate::game::world::level;

const YOUR_LEVELS: &str = "Down Enter Down Right Enter";
/// These keys lead to the first file or set of the editor's list.
const TO_THE_FIRST_FILE: &str = "Up Up Enter Enter Down Down Down";

/// Returns a level whose exit is a few steps to the right. Each `length` makes a level with another ID.
fn tiny(name: &str, length: usize) -> String {
    format!("name = {name}\nauthor = Ada\n[map]\nP{}E#\n###{}\n", ".".repeat(length), "#".repeat(length))
}

fn put(rig: &Rig, name: &str, text: &str) -> PathBuf {
    let path = rig.dir.path().join("data/levels").join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

/// Starts the program with a set of three levels and a bad file. Neither their names nor their files' letters are in
/// the order of play.
fn with_a_set(fake: Fake, ini: &str) -> Rig {
    let rig = Rig::new(fake, ini);
    put(&rig, "Trio/1.txt", &tiny("One", 1));
    put(&rig, "Trio/2.txt", &tiny("Two", 2));
    put(&rig, "Trio/3-bad.txt", "no level");
    put(&rig, "Trio/10.txt", &tiny("Ten", 3));
    put(&rig, "Trio/._1.txt", "what macOS adds");
    rig
}

fn first_of_the_set(rig: &Rig) -> Source {
    Source::InSet(rig.dir.path().join("data/levels/Trio/1.txt"))
}

fn run_title(rig: &mut Rig, millis: u64) {
    rig.app.session.quit_at = ms(millis);
    assert!(matches!(menu_loop(&mut rig.app, &mut *Title::new(Menus::title())).unwrap(), Transition::Quit));
    rig.app.session.quit_at = Duration::MAX;
}

/// Runs a game until the time `millis`, and returns the names of its levels in turn, with "end" for a closing screen.
fn levels_played(rig: &mut Rig, game: &mut Game, millis: u64) -> Vec<String> {
    let mut names = Vec::new();
    rig.watch(game, millis, |_, game| {
        let is_ending = game.mode.info().multiplayer().is_some_and(|info| info.party.phase == Phase::Ending);
        names.push(if is_ending { "end".into() } else { game.mode.world().level().name.clone() });
    });
    names.dedup();
    names
}

/// Returns the path and the level's name of every file in `levels` and in its sets.
fn levels_on_disk(rig: &Rig) -> Vec<String> {
    let levels = rig.dir.path().join("data/levels");
    let within = |path: PathBuf| fs::read_dir(&path).map_or(vec![path], |it| it.map(|it| it.unwrap().path()).collect());
    let describe = |file: PathBuf| {
        let name = level::parse(&fs::read_to_string(&file).unwrap()).unwrap().name;
        format!("{}: {name}", file.strip_prefix(&levels).unwrap().display()).replace('\\', "/")
    };
    let mut found: Vec<_> = within(levels.clone()).into_iter().flat_map(within).map(describe).collect();
    found.sort();
    found
}

fn do_chore(rig: &mut Rig, chore: Chore) {
    rig.app.store.start_chore(chore);
    rig.app.poll_workers();
}

#[test]
fn player_goes_through_a_set_in_natural_order_and_its_bad_file_is_named() {
    let mut fake = Fake::alone();
    fake.tap(0, YOUR_LEVELS).tap(400, "Enter").tap(600, "Enter").hold(Key::RIGHT, 1000, 99_000);
    fake.tap(3000, "Enter").tap(6000, "Enter").tap(9000, "Enter").tap(9500, "Enter");
    let mut rig = with_a_set(fake, "");
    let mut game = rig.through_the_menu();
    assert_eq!(levels_played(&mut rig, &mut game, 4000), ["One", "Two"]);
    assert!(rig.says("3-bad.txt"));
    assert_eq!(levels_played(&mut rig, &mut game, 8900), ["Two", "Ten"]);

    let ended = (0..40).find_map(|_| rig.frame(&mut game)).unwrap();
    let next = WaitingScenes::default().scene_after(&mut rig.app, Scene::Game(game), ended);
    let Ok(Some(Scene::Title(mut title))) = next else { panic!("the set goes on") };
    let mut run_until = |rig: &mut Rig, millis| {
        rig.app.session.quit_at = ms(millis);
        menu_loop(&mut rig.app, &mut *title).unwrap();
    };
    run_until(&mut rig, 9400);
    let Some(Details::Set(total)) = rig.app.store.file_list.details(0) else { panic!("there is no total") };
    assert!((total.finished, total.records) == (3, 3) && total.record_frames > 3);
    run_until(&mut rig, 9900);
    assert_eq!(rig.app.store.file_list.row_count(), 4);
}

#[test]
fn set_is_one_entry_with_its_author_and_progress_which_an_unranked_run_makes_too() {
    let mut fake = Fake::alone();
    fake.hold(Key::RIGHT, 0, 1500).tap(2000, YOUR_LEVELS);
    let mut rig = with_a_set(fake, "frame_speed = 30");
    put(&rig, "a.txt", STROLL);
    let mut game = rig.solo(first_of_the_set(&rig));
    finish(&mut rig, &mut game);
    run_title(&mut rig, 2500);
    let (files, folder) = (&rig.app.store.file_list, rig.dir.path().join("data/levels/Trio"));
    let Some(Details::Set(set)) = files.details(0) else { panic!("the set is not first") };
    assert_eq!((files.row_count(), set.credit(&folder)), (2, "Trio, by Ada".into()));
    assert_eq!((set.finished, set.levels, set.bad_files), (1, 3, 1));
    assert_eq!(rig.app.store.progress().total_cogs(), 0);
    let Ok(Scene::Game(game)) = start::from_menu(&mut rig.app, Start::PlaySet(folder)) else { panic!("no game") };
    assert_eq!(game.mode.world().level().name, "Two");
}

#[test]
fn couch_lobby_starts_a_set_by_stepping_or_from_the_list_and_plays_it_to_its_end() {
    for choice in ["Down Left Up", "Down Enter Up Up Enter Up"] {
        let mut fake = Fake::alone();
        fake.tap(0, "Down Down Enter Down Down Enter").tap(400, "Up W").tap(600, choice).tap(1000, "Enter");
        fake.hold(Key::RIGHT, 1200, 99_000).hold(Key::D, 1200, 99_000);
        for millis in [8000, 16_000, 24_000, 26_000] {
            fake.tap(millis, "Enter");
        }
        let mut rig = with_a_set(fake, "");
        let mut game = rig.through_the_menu();
        assert_eq!(levels_played(&mut rig, &mut game, 27_000), ["One", "Two", "Ten", "end", "One"], "{choice}");
    }
}

#[test]
fn netgame_goes_through_a_set_and_its_client_follows() {
    let host = program(|mut fake| {
        fake.hold(Key::RIGHT, 2000, 99_000);
        let mut rig = with_a_set(fake, "");
        let mut game = rig.host(first_of_the_set(&rig));
        rig.until(&mut game, 61_000);
    });
    let client = program(|mut fake| {
        fake.hold(Key::RIGHT, 2000, 99_000);
        let mut rig = Rig::new(fake, "");
        let mut game = rig.join().unwrap();
        assert_eq!(levels_played(&mut rig, &mut game, 60_000)[..5], ["One", "Two", "Ten", "end", "One"]);
    });
    Universe::run(vec![host, client]);
}

#[test]
fn saving_a_file_of_a_set_reloads_it_only_while_it_is_the_one_being_played() {
    let mut fake = Fake::alone();
    fake.hold(Key::RIGHT, 0, 1500).tap(2000, "Enter");
    let mut rig = with_a_set(fake, "");
    let mut game = rig.solo(first_of_the_set(&rig));
    rig.until(&mut game, 3000);
    put(&rig, "Trio/1.txt", &tiny("One again", 1));
    assert_eq!(levels_played(&mut rig, &mut game, 4000), ["Two"]);
    put(&rig, "Trio/2.txt", &tiny("Two again", 2));
    assert_eq!(levels_played(&mut rig, &mut game, 5000), ["Two", "Two again"]);
}

#[test]
fn dropped_folder_opens_as_a_set() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("1.txt"), "no level").unwrap();
    fs::write(folder.path().join("2.txt"), STROLL).unwrap();
    let mut fake = with_window();
    fake.at(100, DeviceEvent::Dropped(folder.path().into())).tap(300, "Enter");
    let mut rig = Rig::new(fake, "");
    assert_eq!(rig.through_the_menu().mode.world().level().name, "Stroll");
    assert!(rig.says("1.txt"));
}

#[test]
fn level_is_renamed_from_the_menu_and_keeps_its_record() {
    let mut fake = Fake::alone();
    fake.hold(Key::RIGHT, 0, 1500).tap(2000, TO_THE_FIRST_FILE).tap(2500, "Right Right Enter");
    fake.at(2800, DeviceEvent::Text("New; #1".into())).tap(2900, "Down");
    fake.at(3000, DeviceEvent::Text("new".into())).tap(3100, "Enter");
    let mut rig = Rig::new(fake, "");
    let mut game = rig.solo(Source::File(put(&rig, "old.txt", &tiny("Old", 1))));
    let frames = finish(&mut rig, &mut game);
    run_title(&mut rig, 3500);
    assert_eq!(levels_on_disk(&rig), ["new.txt: New; #1"]);
    let Some(Details::Level { level, record_frames, .. }) = rig.app.store.file_list.details(0) else { panic!() };
    assert_eq!((level.name.as_str(), *record_frames), ("New; #1", Some(frames)));
}

#[test]
fn pad_duplicates_and_deletes_a_level_of_a_set_and_brings_it_back() {
    let duplicate = [Pad::Right, Pad::A];
    let delete = [Pad::Left, Pad::A];
    let bring_back = [Pad::Down, Pad::A, Pad::A];
    for (buttons, expected) in [
        (duplicate.to_vec(), &["Set/1-copy.txt: One copy", "Set/1.txt: One"][..]),
        ([duplicate, delete].concat(), &["Set/1-copy.txt: One copy"]),
        ([&duplicate[..], &delete, &bring_back].concat(), &["Set/1-copy.txt: One copy", "Set/1.txt: One"]),
    ] {
        let mut fake = with_window();
        fake.tap(0, TO_THE_FIRST_FILE).tap(400, "Enter").tap(450, "Down");
        for (millis, button) in (500..).step_by(50).zip(buttons) {
            fake.tap_pad(millis, 0, button);
        }
        let mut rig = Rig::new(fake, "");
        put(&rig, "Set/1.txt", &tiny("One", 1));
        run_title(&mut rig, 1000);
        assert_eq!(levels_on_disk(&rig), expected);
    }
}

#[test]
fn set_is_made_from_the_menu_and_a_refused_name_stays_in_its_field() {
    let mut fake = with_window();
    fake.tap(0, "Up Up Enter Enter Down Down Enter").at(500, DeviceEvent::Text("My Set?".into()));
    fake.tap(600, "Enter").tap(800, "Backspace Enter");
    // The cursor is on New set again. It goes to the level, and moves it to the set.
    fake.tap(1000, "Down Down Left Left Enter").tap(1400, "Enter");
    let mut rig = Rig::new(fake, "");
    put(&rig, "a.txt", &tiny("First", 1));
    run_title(&mut rig, 1500);
    assert_eq!(levels_on_disk(&rig), ["My Set/01-a.txt: First"]);
}

#[test]
fn cursor_goes_with_a_level_that_moves_down_its_set() {
    let mut fake = with_window();
    fake.tap(0, TO_THE_FIRST_FILE)
        .tap(400, "Enter")
        .tap(500, "Down Left Left Enter")
        .tap(900, "Enter")
        .tap(1000, "Enter");
    let mut rig = Rig::new(fake, "");
    for (file, name) in [("1", "One"), ("2048 tower", "Two"), ("roof", "Three")] {
        put(&rig, &format!("Set/{file}.txt"), &tiny(name, 1));
    }
    run_title(&mut rig, 1200);
    assert_eq!(levels_on_disk(&rig), ["Set/01-2048 tower.txt: Two", "Set/02-roof.txt: Three", "Set/03-one.txt: One"]);
}

#[test]
fn levels_join_a_set_at_its_end_and_a_set_is_renamed_deleted_and_brought_back_with_its_unsaved_work() {
    let mut rig = Rig::new(Fake::alone(), "");
    let (last, loose) = (put(&rig, "Set/z.txt", &tiny("Z", 1)), put(&rig, "a.txt", &tiny("A", 2)));
    let (data, unsaved) = (rig.dir.path().join("data"), rig.dir.path().join("data/unsaved"));
    let (set, renamed) = (data.join("levels/Set"), data.join("levels/Tower"));
    fs::write(&RecoveryCopy::claim_new(&unsaved, &recovery::stem_for(&last)).unwrap().path, "work").unwrap();
    do_chore(&mut rig, Chore::Move(loose, Some(set.clone())));
    assert_eq!(rig.app.store.new_level_in(&set).unwrap(), set.join("03-level.txt"));
    do_chore(&mut rig, Chore::NameSet(None, "SET".into()));
    assert!(rig.says("already a set"));
    do_chore(&mut rig, Chore::NameSet(Some(set), "Tower".into()));
    do_chore(&mut rig, Chore::Delete(renamed.clone()));
    assert!(levels_on_disk(&rig).is_empty());
    do_chore(&mut rig, Chore::Restore(data.join("deleted/1/Tower")));
    do_chore(&mut rig, Chore::Move(renamed.join("02-a.txt"), None));
    assert_eq!(levels_on_disk(&rig), ["Tower/01-z.txt: Z", "a.txt: A"]);

    rig.app.store.file_list.update(ListKind::Set(renamed.clone()), "");
    let marked = rig.app.store.file_list.unsaved();
    assert!(marked.has_work_on(&renamed.join("01-z.txt")) && !marked.has_work_on(&data.join("levels/a.txt")));
}

#[test]
fn set_or_level_is_found_by_its_name_in_any_case() {
    let rig = with_a_set(Fake::alone(), "");
    let (loose, _) = (put(&rig, "башня.txt", &tiny("Mine v1.2", 4)), put(&rig, "b.txt", &tiny("Two", 5)));
    let find = |name| rig.data_folder().find_level(name);
    assert_eq!(find("tRIO").unwrap(), Source::File(loose.with_file_name("Trio")));
    assert_eq!(find("ten").unwrap(), Source::File(loose.with_file_name("Trio").join("10.txt")));
    assert!(["БАШНЯ", "mine V1.2"].into_iter().all(|name| find(name).unwrap() == Source::File(loose.clone())));
    assert_eq!(find("2").unwrap(), Source::BuiltIn(1));
    assert!(find("two").unwrap_err().to_string().contains("could be"));
}

#[test]
fn no_chore_replaces_a_file() {
    let mut rig = Rig::new(Fake::alone(), "");
    let file = put(&rig, "a.txt", &tiny("First", 1));
    do_chore(&mut rig, Chore::Delete(file.clone()));
    put(&rig, "a.txt", &tiny("Second", 1));
    do_chore(&mut rig, Chore::Delete(file.clone()));
    put(&rig, "a.txt", &tiny("Third", 1));
    for number in [1, 2] {
        let deleted = rig.dir.path().join(format!("data/deleted/{number}/a.txt"));
        do_chore(&mut rig, Chore::Restore(deleted));
        do_chore(&mut rig, Chore::Duplicate(file.clone()));
    }
    let expected =
        ["a-2.txt: First", "a-3.txt: Second", "a-copy-2.txt: Third copy 2", "a-copy.txt: Third copy", "a.txt: Third"];
    assert_eq!(levels_on_disk(&rig), expected);

    for (stem, why) in
        [("a-2", "already"), ("", "needs a name"), ("../a", "'/'"), (".a", "a dot"), ("COM1", "Windows keeps")]
    {
        do_chore(&mut rig, Chore::Rename { file: file.clone(), name: Some("Other".into()), stem: stem.into() });
        assert!(rig.says(why), "{stem}");
        assert_eq!(levels_on_disk(&rig), expected);
    }
    do_chore(&mut rig, Chore::Delete(file.with_file_name("gone.txt")));
    assert!(rig.says("not deleted") && !rig.dir.path().join("data/deleted/1/gone.txt").exists());
}

#[test]
fn unsaved_work_follows_its_level_through_a_rename_a_deletion_and_its_return() {
    let mut rig = Rig::new(Fake::alone(), "");
    let (file, data) = (put(&rig, "a.txt", &tiny("Old", 1)), rig.dir.path().join("data"));
    let unsaved = data.join("unsaved");
    fs::write(&RecoveryCopy::claim_new(&unsaved, &recovery::stem_for(&file)).unwrap().path, "work").unwrap();
    do_chore(&mut rig, Chore::Rename { file: file.clone(), name: None, stem: "b".into() });
    do_chore(&mut rig, Chore::Delete(file.with_file_name("b.txt")));
    put(&rig, "b.txt", &tiny("Another", 2));
    do_chore(&mut rig, Chore::Restore(data.join("deleted/1/b.txt")));
    let copies_of = |name| RecoveryCopy::claim_abandoned(&unsaved, &recovery::stem_for(&file.with_file_name(name)));
    assert_eq!(["a.txt", "b.txt", "b-2.txt"].map(|name| copies_of(name).len()), [0, 0, 1]);
}

#[test]
fn rename_that_cannot_write_the_name_leaves_the_file_where_it_was() {
    let mut rig = Rig::new(Fake::alone(), "");
    let file = put(&rig, "a.txt", &tiny("Old", 1));
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    do_chore(&mut rig, Chore::Rename { file, name: Some("New".into()), stem: "b".into() });
    assert!(rig.says("read-only"));
    assert_eq!(levels_on_disk(&rig), ["a.txt: Old"]);
}
