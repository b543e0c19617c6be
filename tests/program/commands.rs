//! The real program, with no window: its commands, messages and exit statuses, and a netgame on
//! loopback.

use std::collections::BTreeMap;
use std::fs;
use std::net::UdpSocket;

use tempfile::TempDir;

use crate::common::{Running, home_with, run, tickhopper};

/// The checksum at each `world_frame` of a trace.
fn checksums(home: &TempDir, trace: &str) -> BTreeMap<u64, String> {
    let text = fs::read_to_string(home.path().join(trace)).unwrap();
    let cells = |row: &str| row.split(',').map(String::from).collect::<Vec<_>>();
    text.lines().skip(1).map(cells).map(|row| (row[7].parse().unwrap(), row[8].clone())).collect()
}

#[test]
fn config_prints_the_file_in_use_and_options_count_before_and_after_the_command() {
    let home = home_with(&[("config/game.ini", b"Server_Lead_Frames: 3\nvolumee = 1")]);
    let (status, out, log) = run(&home, "--set port=1 --set volume=2 config --set volume=3");
    assert!(
        status == 0 && out.starts_with("# config/game.ini\n") && log.contains("the nearest is volume"),
        "{out}{log}"
    );
    assert!(
        ["server_lead_frames = 3", "port = 1", "volume = 3"]
            .iter()
            .all(|line| out.lines().any(|printed| printed == *line)),
        "{out}"
    );
}

#[test]
fn failure_names_its_cause_and_exits_with_1_and_a_wrong_call_with_2() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let replay = include_bytes!("../samples/replay-v1.replay");
    let home = home_with(&[
        ("bad.ini", b"\nframe_speed = 0"),
        ("bad.txt", b"[map]\nP?E"),
        ("cut.replay", &replay[..500]),
        ("ok.replay", replay),
    ]);
    for (arguments, expected, cause) in [
        ("--config bad.ini play --headless", 1, "bad.ini:2: frame_speed = 0"),
        ("--config none.ini config", 1, "none.ini"),
        (&format!("host --headless --set bind=127.0.0.1 --set port={port}"), 1, "already in use"),
        (&format!("join 127.0.0.1:{port} --headless"), 1, "no answer"),
        ("play nowhere", 1, "no file, level or set is called nowhere"),
        ("check 1 bad.txt", 1, "bad.txt:2:2: unknown tile"),
        ("verify ok.replay cut.replay", 1, "cut.replay: the replay is cut short"),
        ("replay bad.txt", 1, "not a Tickhopper replay"),
        ("play 1 --headless --ghost ok.replay", 1, "is of the level \"Sample Room\""),
        ("report bad.ini", 1, "time_ns"),
        ("play --headless --record none/run.replay", 1, "cannot write none/run.replay"),
        ("play bad.txt --record ./bad.txt", 1, "uses that file for something else"),
        (&format!("join 127.0.0.1:{port} --headless --seconds 0.2 --trace new.csv"), 1, "no answer"),
        ("config --config bad.ini", 1, "bad.ini:2: frame_speed = 0"),
        ("--set server_lead_frames=41", 2, "0 to 40"),
        ("play --cheat iddqd", 2, "the cheats are ston"),
        ("play --seconds=-1", 2, "a number of seconds"),
        ("join 127.0.0.1:0", 2, "a port is a number"),
        ("play --players 5", 2, "1..=4"),
        ("dance", 2, "dance"),
    ] {
        let (status, _, log) = run(&home, arguments);
        assert!(status == expected && log.contains(cause), "{arguments}: {status} {log}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_names_headless_and_a_full_disk_fails_the_run() {
    let home = home_with(&[]);
    let output = tickhopper(&home, "play").env("SDL_VIDEODRIVER", "x11").output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("--headless"));
    let (status, _, log) = run(&home, "play --headless --seconds 0.2 --trace /dev/full");
    assert!(status == 1 && log.contains("cannot write /dev/full"), "{log}");
}

#[test]
fn sigterm_finishes_the_files_and_they_verify_and_report() {
    let home = home_with(&[]);
    let mut game =
        Running::start(&mut tickhopper(&home, "play 2 --headless --bot 7 --record run.replay --trace run.csv"));
    game.wait_for(&[
        "stats loop=game actual_fps=",
        " drawn_fps=",
        " frames_skipped_last_second=",
        " frame_num=",
        " speed_testing=false",
    ]);
    assert!(game.terminate());

    let (frames, checksum) = checksums(&home, "run.csv").pop_last().unwrap();
    let (status, out, _) = run(&home, "verify run.replay");
    assert!(
        status == 0
            && out.contains(&format!("frames={frames} "))
            && out.contains(&format!("finished=false checksum={checksum}")),
        "{out}"
    );
    assert_eq!(run(&home, "report run.csv --plot run.svg").0, 0);
    assert!(fs::read_to_string(home.path().join("run.svg")).unwrap().contains("</svg>"));
}

#[test]
fn client_on_loopback_follows_its_edited_lead_and_agrees_with_the_host() {
    let home = home_with(&[("config/game.ini", b"server_lead_frames = 1")]);
    let mut host = Running::start(&mut tickhopper(
        &home,
        "host --headless --bot 1 --set bind=127.0.0.1 --set port=0 --trace host.csv",
    ));
    let hosting = host.wait_for(&["hosting on UDP port "]);
    let join = format!(
        "join localhost:{} --headless --bot 2 --trace client.csv --record client.replay",
        hosting.rsplit(' ').next().unwrap()
    );
    let mut client = Running::start(&mut tickhopper(&home, &join));
    host.wait_for(&["stats", "players=2"]);
    client.wait_for(&["server_sync=1 fps_chase=40 server_lead_frames=1"]);
    fs::write(home.path().join("config/game.ini"), "server_lead_frames = 5 ; edited").unwrap();
    client.wait_for(&["server_sync=5 fps_chase=40 server_lead_frames=5"]);

    assert!(host.terminate());
    client.wait_for(&["the host left"]);
    assert!(client.exits_with_0());
    let (hosts, clients) = (checksums(&home, "host.csv"), checksums(&home, "client.csv"));
    assert!(
        clients.len() > 10
            && clients.iter().all(|(frame, checksum)| hosts.get(frame).is_none_or(|hosts| hosts == checksum))
    );
    assert!(hosts.contains_key(clients.last_key_value().unwrap().0));
    assert_eq!(run(&home, "verify client.replay").0, 0);
}

#[test]
fn netlab_runs_a_server_with_a_bot_and_a_client_on_a_bad_link() {
    let home = home_with(&[]);
    let mut lab =
        Running::start(&mut tickhopper(&home, "netlab --headless --set sim_latency_ms=50 --set sim_loss_percent=10"));
    lab.wait_for(&["stats", "players=2"]);
    let line = lab.wait_for(&["stats", "server_sync="]);
    let ping: u32 = line.split_once("ping_ms=").unwrap().1.split(' ').next().unwrap().parse().unwrap();
    assert!(ping >= 100 && lab.terminate(), "{line}");
}

#[test]
fn example_in_the_level_manual_passes_check() {
    let example = include_str!("../../docs/levels.md").split("```").nth(1).unwrap().trim_start_matches("ini");
    let (status, out, log) = run(&home_with(&[("example.txt", example.as_bytes())]), "check example.txt");
    assert!(status == 0 && out.contains("Cold Press") && log.is_empty(), "{out}{log}");
}

#[test]
fn couch_game_records_and_verifies() {
    let home = home_with(&[]);
    let mut game = Running::start(&mut tickhopper(&home, "play --players 4 --headless --bot 1 --record couch.replay"));
    game.wait_for(&["stats loop=game"]);
    assert!(game.terminate());
    let (status, out, log) = run(&home, "verify couch.replay");
    assert!(status == 0 && out.contains("frames="), "{out}{log}");
}

#[test]
fn check_solve_records_a_way_or_fails_and_says_how_far_it_got() {
    let home = home_with(&[
        ("open.txt", b"[map]\nP.o...E\n#######"),
        ("spiked.txt", b"[map]\nP....<E\n#######"),
        ("walled.txt", b"[map]\nP....#E\n#######"),
    ]);
    let (status, out, log) = run(&home, "check --solve open.txt --record way.replay");
    assert!(
        status == 0 && out.contains(" 1 cog, ") && out.contains("solved") && log.contains("searching"),
        "{out}{log}"
    );
    assert!(run(&home, "verify way.replay").1.contains("finished=true"));

    for (arguments, words) in [
        ("spiked.txt --record none.replay", "no way found beyond column 6, row 1"),
        ("walled.txt", "walled off"),
        ("open.txt --seconds 0", "the time ran out"),
        ("open.txt --record open.txt", "uses that file for something else"),
    ] {
        let (status, _, log) = run(&home, &format!("check --solve {arguments}"));
        assert!(status == 1 && log.contains(words), "{log}");
    }
    let (status, _, log) = run(&home, "check walled.txt");
    assert!(status == 0 && log.contains("walled off") && !home.path().join("none.replay").exists(), "{log}");
}

#[test]
fn check_with_fairness_prints_each_stretch_and_fails_on_a_checkpoint_with_no_way_on() {
    let home = home_with(&[
        ("fair.txt", b"[map]\nP...C...E\n#########"),
        ("trap.txt", b"[map]\n.............\nP...........E\n#####...#####\n#####...#####\n#####...#####\n#####...#####\n#####...#####\n#####...#####\n#####.C.#####\n#############"),
    ]);
    let (status, out, log) = run(&home, "check --solve --fairness fair.txt");
    let stretches = Vec::from_iter(out.lines().filter_map(|line| line.strip_prefix("fair.txt: model player: ")));
    let expected = ["from 1,1: 20 of 20 attempts get through", "from 5,1: 20 of 20 attempts get through"];
    assert_eq!((status, &stretches[..]), (0, &expected[..]), "{log}");

    let (status, out, log) = run(&home, "check --solve --fairness trap.txt");
    assert!(status == 1 && out.contains("from 7,9: no way on") && log.contains("from 1 checkpoint"), "{out}{log}");
    assert_eq!(run(&home, "check --fairness fair.txt").0, 2);
}

#[test]
fn check_of_a_folder_goes_through_every_level_in_order_and_names_the_bad_one() {
    let good: &[u8] = b"[map]\nP.E\n###";
    let home = home_with(&[("set/10.txt", good), ("set/2.txt", good), ("set/1.txt", b"no"), ("empty/notes.md", b"")]);
    let (status, out, log) = run(&home, "check set");
    let passed: Vec<_> = out.lines().map(|line| &line["set/".len()..line.find(':').unwrap()]).collect();
    assert_eq!((status, passed), (1, vec!["2.txt", "10.txt"]));
    assert!(log.contains("1.txt:1:") && log.contains("1 of 3 levels did not pass"), "{log}");

    for (arguments, expected_status, words) in [
        ("check empty", 1, "has no level in it"),
        ("play empty --headless", 1, "has no level in it"),
        ("play set --headless --seconds 0", 0, "leaves out 1.txt"),
        ("play set --headless --record set/10.txt", 1, "uses that file for something else"),
    ] {
        let (status, _, log) = run(&home, arguments);
        assert!(status == expected_status && log.contains(words), "{arguments}: {log}");
    }
}

#[test]
fn config_never_prints_the_password_and_names_a_line_that_is_not_utf_8() {
    let home = home_with(&[("game.ini", b"password = hunter2\n# caf\xe9\n")]);
    let (status, out, log) = run(&home, "--config game.ini config");
    assert!(status == 0 && out.contains("# password is set") && !out.contains("hunter2"), "{out}");
    assert!(log.contains("game.ini:2: this line is not UTF-8"), "{log}");
}
