//! The loops and the disk.

use super::*;

/// Returns the simulated computer `fake` with its disk stalled, so that background jobs wait in a list, and a function
/// that runs those jobs.
fn with_stalled_disk(mut fake: Fake) -> (Fake, impl Fn()) {
    let jobs = Arc::<Mutex<Vec<Job>>>::default();
    fake.held_jobs = Some(jobs.clone());
    (fake, move || jobs.lock().unwrap().drain(..).for_each(|job| job()))
}

#[test]
fn stalled_disk_costs_no_frame_and_all_is_saved_when_it_comes_back() {
    let mut fake = with_window();
    fake.tap(0, "Escape Down Down Down Enter Left Left Escape Escape").hold(Key::RIGHT, 500, 99_000);
    let (fake, let_the_disk_work) = with_stalled_disk(fake);
    let mut rig = Rig::new(fake, "volume = 50");
    let mut game = rig.solo(rig.stroll());
    rig.write("game.ini", "volume = 50\nframe_speed = 60");
    rig.write("level.txt", "not a level");
    rig.until(&mut game, 7000);

    let (config, level) = (rig.dir.path().join("game.ini"), game.mode.world().level().clone());
    assert!(game.mode.world().is_finished() && rig.app.store.last_comparison().is_record);
    assert_eq!((rig.seen().pictures.len(), rig.app.settings().volume), (280, 40));
    // No frame has read or written a file.
    assert!(!rig.dir.path().join("data").exists() && !rig.says("level.txt"));
    assert!(fs::read_to_string(&config).unwrap().starts_with("volume = 50"));

    let_the_disk_work();
    assert_eq!(fs::read_to_string(&config).unwrap(), "volume = 40\nframe_speed = 60");
    assert!(rig.data_folder().record(&Course::Level(level)).is_some());
}

#[test]
fn option_that_is_changed_after_the_config_was_emptied_keeps_the_other_values() {
    let mut fake = Fake::alone();
    fake.tap(1000, "Escape Down Down Down Enter Left");
    let mut rig = Rig::new(fake, "volume = 50\nserver_lead_frames = 7");
    let mut game = rig.solo(rig.stroll());
    rig.write("game.ini", "");
    rig.until(&mut game, 900);
    assert!(rig.says("is empty"));
    rig.until(&mut game, 2500);
    let saved = fs::read_to_string(rig.dir.path().join("game.ini")).unwrap();
    assert!(saved.contains("\nvolume = 45") && saved.contains("\nserver_lead_frames = 7"), "{saved}");
    assert!(rig.app.settings().server_lead_frames == 7 && !rig.says("is empty"));
}

#[test]
fn level_files_mistake_goes_with_its_game_and_comes_back_with_it() {
    let mut rig = Rig::new(Fake::alone(), "");
    let mut game = rig.solo(rig.stroll());
    rig.write("level.txt", "not a level");
    rig.until(&mut game, 1000);
    assert!(rig.says("level.txt:1:1"));
    rig.solo(Source::BuiltIn(0));
    assert!(!rig.says("level.txt"));
    game.enter(&mut rig.app);
    assert!(rig.says("level.txt:1:1"));
}

#[test]
fn recording_that_was_cut_off_plays_its_whole_blocks_and_says_so() {
    let sample = include_bytes!("../../../tests/samples/replay-v1.replay");
    let mut rig = Rig::new(Fake::alone(), "");
    let path = rig.dir.path().join("cut.replay");
    fs::write(&path, &sample[..sample.len() - 30]).unwrap();
    let mut game = rig.begin(Viewer::open(&path).unwrap());
    assert!(rig.says("cut short, so it ends early"));
    rig.until(&mut game, 5000);
    assert!(matches!((rig.frame(&mut game), game.mode.world().frame), (Some(Transition::Quit), 200)));
}

#[test]
fn run_that_keeps_no_records_saves_nothing() {
    let mut fake = Fake::alone();
    fake.hold(Key::RIGHT, 0, 99_000);
    let mut rig = Rig::new(fake, "");
    rig.app.session.keeps_records = false;
    let mut game = rig.solo(rig.stroll());
    rig.until(&mut game, 6000);
    assert!(game.mode.world().is_finished() && !rig.dir.path().join("data").exists());
}

#[test]
fn edit_of_the_config_says_what_changed_and_when_it_takes_effect() {
    let mut rig = Rig::new(Fake::alone(), "volume = 5");
    let mut game = rig.solo(rig.stroll());
    rig.write("game.ini", "volume = 5\nserver_lead_frames = 3\nrenderer = gpu\npassword = secret");
    rig.until(&mut game, 1000);
    let said = "renderer auto → gpu, from the next start\nserver_lead_frames 1 → 3\n\
        password changed, from the next time you host or join\n\
        It is for netgames that you join. Press F2 for the lesson that shows it";
    assert_eq!(rig.app.messages.shown().map(|(text, _)| text).collect::<Vec<_>>(), [said]);
}
