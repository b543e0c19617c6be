use std::fs::{self, File};
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use super::folder::PROGRESS_FILE;
use super::progress::Progress;
use super::*;
use crate::level;
use crate::platform::{run_at_once, run_on_a_thread};
use crate::sim::{Input, Level, World};

fn level(map: &str) -> Arc<Level> {
    Arc::new(level::parse(&format!("[map]\n{map}\n######")).unwrap())
}

/// A run that waits and then walks to the exit.
fn run(level: &Arc<Level>, wait: usize) -> Vec<Input> {
    let mut world = World::new(level.clone(), 0);
    let inputs = (0..).map(|frame| Input::RIGHT.when(frame >= wait));
    let unfinished = |input: &Input| {
        let before = world.is_finished();
        world.step(&input.alone(), &mut Vec::new());
        !before
    };
    inputs.take_while(unfinished).collect()
}

/// As the first built-in level, with one cog.
fn finish(level: &Arc<Level>, wait: usize) -> Finish {
    Finish { level: level.clone(), built_in: Some(0), cogs: 1, inputs: Some(run(level, wait)) }
}

fn folder(dir: &TempDir) -> DataFolder {
    DataFolder::new(Some(dir.path().into()))
}

fn offer(folder: &mut DataFolder, level: &Arc<Level>, wait: usize) -> bool {
    folder.offer_record(level, &run(level, wait)).unwrap().0.is_record
}

#[test]
fn progress_keeps_the_last_five_addresses_once_each() {
    let sample = include_str!("../../tests/samples/progress-v1-addresses.txt");
    let mut progress = Progress::parse(sample.into()).unwrap();
    assert_eq!(progress.to_string(), sample);
    ["a", "[::1]:24040", "b", "", "c"].into_iter().for_each(|address| progress.remember(address));
    assert_eq!(progress.addresses, ["tower.local", "a", "[::1]:24040", "b", "c"]);
}

#[test]
fn stored_version_1_progress_opens_whole_however_it_is_typed() {
    let sample = include_str!("../../tests/samples/progress-v1.txt");
    let cogs = [("01-winding-up".into(), 30), ("02-spring-cleaning".into(), 7)].into();
    let expected = Progress { cogs, addresses: vec!["[::1]:24040".into()] };
    assert_eq!(expected.to_string(), sample);
    for text in [
        sample.into(),
        sample.replace(" = ", "="),
        sample.replace(" = ", ":\t"),
        sample.replace('\n', " ; mine\r\n"),
        format!("\u{feff}# mine\n\n{}", sample.to_uppercase()),
    ] {
        assert_eq!(Progress::parse(text.clone().into()).unwrap(), expected, "{text}");
    }
}

#[test]
fn copies_of_the_game_that_save_at_once_lose_nothing() {
    let (dir, level) = (TempDir::new().unwrap(), level("P....E"));
    std::thread::scope(|scope| {
        for copy in 0..4 {
            let (mut folder, level) = (folder(&dir), &level);
            scope.spawn(move || {
                for wait in (0..5).rev() {
                    // A slow disk can make one give up on the lock, and the game then tries again.
                    let news = Progress { cogs: [(format!("{copy}-{wait}"), 1)].into(), ..Progress::default() };
                    assert!((0..100_000).any(|_| folder.offer_record(level, &run(level, 4 * wait + copy)).is_ok()));
                    assert!((0..100_000).any(|_| folder.save_progress(&news).is_ok()));
                }
            });
        }
    });
    let mut folder = folder(&dir);
    assert_eq!(folder.record(&level).unwrap().frames(), run(&level, 0).len() as u64);
    assert_eq!(folder.progress().unwrap().cogs.len(), 20);
}

#[test]
fn edited_level_neither_inherits_a_record_nor_destroys_it() {
    let (dir, [first, edited]) = (TempDir::new().unwrap(), ["P....E", "P...E."].map(level));
    let mut folder = folder(&dir);
    assert!(offer(&mut folder, &first, 0) && folder.record(&edited).is_none());
    assert!(offer(&mut folder, &edited, 50) && !offer(&mut folder, &first, 0));
    assert_eq!(folder.record(&first).unwrap().frames(), run(&first, 0).len() as u64);
}

#[test]
fn damaged_file_is_set_aside_with_a_message_and_the_others_load() {
    let (dir, [damaged, whole]) = (TempDir::new().unwrap(), ["P....E", "P...E."].map(level));
    let mut folder = folder(&dir);
    offer(&mut folder, &whole, 0);
    let path = folder.record_path(&damaged).unwrap();
    for (nth, junk) in [(1, "first"), (2, "second")] {
        fs::write(&path, junk).unwrap();
        assert!(offer(&mut folder, &damaged, 0));
        assert_eq!(fs::read_to_string(path.with_extension(format!("replay.damaged-{nth}"))).unwrap(), junk);
    }
    assert_eq!(folder.take_troubles().len(), 2);
    fs::write(dir.path().join(PROGRESS_FILE), "junk").unwrap();
    assert!(folder.record(&whole).is_some() && folder.record(&damaged).is_some());
    assert!(Store::open(folder, run_at_once()).close()[0].contains("set aside as progress.txt.damaged-1"));
}

#[test]
fn files_from_a_newer_version_are_left_as_they_are_and_called_newer() {
    for version_at in [8, 12] {
        let (dir, level) = (TempDir::new().unwrap(), level("P....E"));
        offer(&mut folder(&dir), &level, 9);
        let record_path = folder(&dir).record_path(&level).unwrap();
        let mut record = fs::read(&record_path).unwrap();
        record[version_at] = 99;
        let files = [(record_path, record), (dir.path().join(PROGRESS_FILE), b"version = 99\n{ medals }".into())];
        files.iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());

        let mut store = Store::open(folder(&dir), run_at_once());
        store.load_record(level.clone());
        store.save_finish(finish(&level, 0));
        let troubles = store.update(Duration::ZERO);
        assert!(troubles.len() == 4 && troubles.iter().all(|it| it.contains("newer")), "{troubles:?}");
        assert!(!store.last_verdict().is_record && store.progress().cogs.len() == 1);
        assert!(files.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
    }
}

#[test]
fn folder_that_cannot_be_written_is_named_and_progress_holds_for_the_run() {
    let dir = TempDir::new().unwrap();
    fs::write(dir.path().join("file"), "").unwrap();
    let mut store = Store::open(DataFolder::new(Some(dir.path().join("file/data"))), run_at_once());
    store.save_finish(Finish { inputs: None, ..finish(&level("P....E"), 0) });
    assert!(store.update(Duration::ZERO)[0].starts_with("progress was not saved: cannot write in"));
    assert_eq!(store.progress().cogs.len(), 1);
}

#[test]
fn held_lock_is_named_and_what_waits_is_saved_once_it_is_free_or_else_named_too() {
    for is_freed in [true, false] {
        let (dir, level) = (TempDir::new().unwrap(), level("P....E"));
        fs::write(dir.path().join(PROGRESS_FILE), "version = 1\nother = 5").unwrap();
        let lock = File::create(dir.path().join("lock")).unwrap();
        lock.lock().unwrap();

        let mut store = Store::open(folder(&dir), run_at_once());
        store.save_finish(finish(&level, 0));
        let troubles = store.update(Duration::ZERO);
        assert!(troubles.len() == 1 && troubles[0].starts_with("another program holds the lock"), "{troubles:?}");
        assert_eq!(store.progress().cogs.len(), 2);
        if is_freed {
            lock.unlock().unwrap();
            assert_eq!(store.close(), [""; 0]);
            assert!(folder(&dir).record(&level).is_some() && folder(&dir).progress().unwrap().cogs.len() == 2);
        } else {
            let locked =
                ["the record", "progress"].map(|what| format!("{what} was not saved: the data folder is locked"));
            assert_eq!(store.close(), locked);
        }
    }
}

#[test]
fn verdict_is_put_right_by_a_record_that_another_copy_has_set() {
    let (dir, level) = (TempDir::new().unwrap(), level("P....E"));
    let mut store = Store::open(folder(&dir), run_at_once());
    offer(&mut folder(&dir), &level, 0);
    store.save_finish(finish(&level, 9));
    assert_eq!(store.last_verdict(), Verdict { best_before: None, is_record: true });
    store.update(Duration::ZERO);
    assert_eq!(store.last_verdict(), Verdict { best_before: Some(run(&level, 0).len() as u64), is_record: false });
}

#[test]
fn closing_waits_for_the_saves_on_their_thread() {
    let (dir, level) = (TempDir::new().unwrap(), level("P....E"));
    let mut store = Store::open(folder(&dir), run_on_a_thread());
    store.save_finish(finish(&level, 0));
    store.save_address("tower");
    assert_eq!(store.close(), [""; 0]);
    assert!(folder(&dir).record(&level).is_some() && folder(&dir).progress().unwrap().addresses == ["tower"]);
}
