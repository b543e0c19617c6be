use tempfile::TempDir;

use super::*;
use crate::level;

fn level(map: &str) -> Arc<Level> {
    Arc::new(level::parse(&format!("[map]\n{map}\n######")).unwrap())
}

/// A run that waits and then walks to the exit.
fn run(level: &Arc<Level>, wait: usize) -> Vec<Input> {
    let mut world = crate::sim::World::new(level.clone(), 0);
    let inputs = (0..).map(|frame| Input::RIGHT.when(frame >= wait));
    let unfinished = |input: &Input| {
        let before = world.is_finished();
        world.step(&input.alone(), &mut Vec::new());
        !before
    };
    inputs.take_while(unfinished).collect()
}

fn open(dir: &TempDir) -> Store {
    Store::open(Some(dir.path().into()))
}

#[test]
fn stored_version_1_progress_opens_whole() {
    let progress = Progress::parse(include_bytes!("../../tests/samples/progress-v1.txt").into()).unwrap();
    let cogs = [("01-winding-up".into(), 30), ("02-spring-cleaning".into(), 7)].into();
    assert_eq!(progress, Progress { cogs, last_address: "[::1]:24040".into() });
}

#[test]
fn copies_of_the_game_that_save_at_once_lose_nothing() {
    let (dir, level) = (TempDir::new().unwrap(), level("P....E"));
    std::thread::scope(|scope| {
        for copy in 0..4 {
            let (mut store, level) = (open(&dir), &level);
            scope.spawn(move || {
                for wait in (0..5).rev() {
                    store.offer_record(level, &run(level, 4 * wait + copy));
                    store.save_progress(&Progress {
                        cogs: [(format!("{copy}-{wait}"), 1)].into(),
                        ..Progress::default()
                    });
                }
                assert_eq!(store.troubles, [""; 0]);
            });
        }
    });
    let mut store = open(&dir);
    assert_eq!((store.record(&level).unwrap().frames(), store.progress.cogs.len()), (run(&level, 0).len() as u64, 20));
}

#[test]
fn edited_level_neither_inherits_a_record_nor_destroys_it() {
    let (dir, [first, edited]) = (TempDir::new().unwrap(), ["P....E", "P...E."].map(level));
    let mut store = open(&dir);
    assert!(store.offer_record(&first, &run(&first, 0)) && store.record(&edited).is_none());
    assert!(store.offer_record(&edited, &run(&edited, 50)) && !store.offer_record(&first, &run(&first, 0)));
    assert_eq!(store.record(&first).unwrap().frames(), run(&first, 0).len() as u64);
}

#[test]
fn damaged_file_is_set_aside_with_a_message_and_the_others_load() {
    let (dir, [damaged, whole]) = (TempDir::new().unwrap(), ["P....E", "P...E."].map(level));
    let mut store = open(&dir);
    store.offer_record(&whole, &run(&whole, 0));
    let path = store.record_path(&damaged).unwrap();
    for (nth, junk) in [(1, "first"), (2, "second")] {
        fs::write(&path, junk).unwrap();
        assert!(store.offer_record(&damaged, &run(&damaged, 0)));
        assert_eq!(fs::read_to_string(path.with_extension(format!("replay.damaged-{nth}"))).unwrap(), junk);
    }
    fs::write(dir.path().join(PROGRESS_FILE), "junk").unwrap();
    let mut later = open(&dir);
    assert!(later.record(&whole).is_some() && later.record(&damaged).is_some());
    assert!(store.troubles.len() == 2 && later.troubles[0].contains("set aside as progress.txt.damaged-1"));
}

#[test]
fn folder_that_cannot_be_written_is_named_and_progress_holds_for_the_run() {
    let dir = TempDir::new().unwrap();
    fs::write(dir.path().join("file"), "").unwrap();
    let mut store = Store::open(Some(dir.path().join("file/data")));
    store.save_progress(&Progress { cogs: [("one".into(), 1)].into(), ..Progress::default() });
    assert!(store.progress.cogs.len() == 1 && store.troubles[0].starts_with("progress was not saved: cannot write in"));
}
