//! The replays in `tests/samples/replays-v2`, which release 7c72202 recorded, still open in the real program.
//! They are never recorded again: if one stops reproducing, the code has changed version 2 of the rules.

use std::fs;
use std::path::Path;

use crate::common::{home_with, run};

#[test]
fn every_version_2_replay_verifies_as_it_did_in_the_release_and_plays_to_its_end() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/replays-v2");
    // The files whose names end in `.txt` hold what the release's `verify` printed, a line for each replay.
    let (lists, replays): (Vec<_>, Vec<_>) = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .partition(|path| path.extension().unwrap() == "txt");
    let printed: String = lists.iter().map(|list| fs::read_to_string(list).unwrap()).collect();
    assert_eq!(printed.lines().count(), replays.len());
    for kind in ["couch", "tower", "host", "client"] {
        assert!(printed.lines().any(|line| line.starts_with(kind)), "there is no {kind} replay");
    }

    for replay in replays {
        let name = replay.file_name().unwrap().to_str().unwrap();
        let home = home_with(&[(name, &fs::read(&replay).unwrap())]);
        let (status, out, log) = run(&home, &format!("verify {name}"));
        assert!(status == 0 && printed.lines().any(|line| line == out.trim_end()), "{name}: {out}{log}");

        let (status, _, log) = run(&home, &format!("replay {name} --headless --cheat ston --trace trace.csv"));
        let trace = fs::read_to_string(home.path().join("trace.csv")).unwrap();
        let last_checksum = trace.lines().last().unwrap().split(',').nth(8).unwrap();
        assert!(status == 0 && out.contains(&format!("checksum={last_checksum}")), "{name}: {last_checksum} {log}");
    }
}
