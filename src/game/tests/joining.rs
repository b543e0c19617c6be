//! Several players: coming, going, being refused, and playing together.

use super::*;
use crate::game::net::DisconnectReason;
use crate::game::net::wire::{Handshake, Refusal};

fn names(game: &Game) -> Vec<String> {
    game.mode.roster().names.iter().filter(|name| !name.is_empty()).cloned().collect()
}

fn refusal(rig: &mut Rig) -> DisconnectReason {
    rig.join().map(drop).unwrap_err().downcast().unwrap()
}

#[test]
fn eight_players_have_no_mismatch_in_12_kb_a_second_and_the_recording_verifies() {
    eight_players_play(5);
}

#[test]
#[ignore = "takes minutes: scripts/soak runs it"]
fn soak_of_eight_players_for_an_hour() {
    eight_players_play(60);
}

fn eight_players_play(minutes: u64) {
    let seconds = minutes * 60;
    let end_ms = seconds * 1000;
    let server = program(move |fake| {
        let mut rig = Rig::with(fake, "", recording);
        let mut game = rig.host(Source::BuiltIn(0));
        rig.until(&mut game, end_ms);
        assert_eq!(names(&game).len(), 8);
        let traffic = rig.universe.max_client_traffic(rig.app.settings().port).map(|bytes| bytes / seconds);
        println!("bytes a second for the busiest client, up and down: {traffic:?}");
        assert!(traffic.iter().all(|&bytes| bytes <= 12_000));
        rig.until(&mut game, end_ms + 1000);
        assert_recording_verifies(rig, &game);
    });
    let client = |nth: u64| {
        program(move |mut fake| {
            fake.fast_ppm = nth as i64 * 2000 / 7 - 1000;
            let mut rig = Rig::with_bot(
                fake,
                &format!("{}sim_latency_ms = {}", bad_link(20), if nth < 2 { 100 } else { 20 }),
                nth,
            );
            let mut game = rig.join().unwrap();
            rig.until(&mut game, end_ms + 100);
            assert!(link(&game).mismatches == 0 && game.mode.confirmed_world().frame > seconds * 40 - 10);
        })
    };
    Universe::run([server].into_iter().chain((0..8).map(client)).collect());
}

#[test]
fn players_leave_time_out_and_come_back_without_a_hitch_for_the_others() {
    let stayer = program(|fake| {
        let mut rig = Rig::new(fake, "player_name = Ada\nsim_latency_ms = 40");
        let mut game = rig.join().unwrap();
        rig.until(&mut game, 900);
        let (mut frame, mut rosters) = (game.mode.confirmed_world().frame, Vec::new());
        rig.watch(&mut game, 25_000, |_, game| {
            frame += 1;
            assert_eq!(game.mode.confirmed_world().frame, frame);
            rosters.push(names(game).join("+"));
        });
        rosters.dedup();
        assert_eq!(rosters, ["Ada", "Ada+Ada 2", "Ada", "Ada+Ada 2", "Ada", "Ada+Ada 2"]);
    });
    let wanderer = program(|mut fake| {
        fake.sleep_until(ms(1000));
        fake.stalls = vec![(ms(6000), ms(14_000))];
        let mut rig = Rig::new(fake, "player_name = Ada");
        for (leave_at, rest_until) in [(3000, 4000), (5900, 0), (26_000, 0)] {
            let mut game = rig.join().unwrap();
            rig.until(&mut game, leave_at);
            assert!(game.mode.roster().local == 1 && game.mode.confirmed_world().players[1].is_some());
            if leave_at == 5900 {
                assert_eq!(rig.disconnection_within(10, &mut game), Some(DisconnectReason::TimedOut));
            }
            drop(game);
            rig.app.pacer.clock.wait_until(ms(rest_until), Wait::Precise);
        }
    });
    Universe::run(vec![idle_host("", 27_000), stayer, wanderer]);
}

#[test]
fn group_moves_on_together_to_a_level_that_only_the_host_has() {
    let big_level = || {
        let noise =
            |row: u32| {
                (0..1000_u32)
                    .map(|column| {
                        if (row * 1000 + column).wrapping_mul(0x9e37_79b1).wrapping_pow(3) >> 31 == 0 {
                            '#'
                        } else {
                            '.'
                        }
                    })
                    .collect::<String>()
            };
        format!(
            "name = Vast\n[map]\n{:.<1000}\n{}\n{}",
            "P#E",
            "#".repeat(1000),
            (0..500).map(noise).collect::<Vec<_>>().join("\n")
        )
    };
    let checksums = Mutex::new(Vec::new());
    let server = program(|fake| {
        let mut rig = Rig::new(fake, "");
        let mut game = rig.host(rig.stroll());
        let keep = |_: &Rig, game: &Game| checksums.lock().unwrap().push(game.mode.confirmed_world().checksum());
        rig.watch(&mut game, 18_000, keep);
        rig.write("level.txt", &big_level());
        rig.watch(&mut game, 30_000, keep);
    });
    let client = || {
        program(|mut fake| {
            fake.hold(Key::RIGHT, 2000, 8000);
            let mut rig = Rig::new(fake, &bad_link(20));
            let mut game = rig.join().unwrap();
            let mut story = Vec::new();
            rig.watch(&mut game, 29_000, |_, game| {
                assert_eq!(
                    game.mode.confirmed_world().checksum(),
                    checksums.lock().unwrap()[game.mode.confirmed_world().frame as usize - 1]
                );
                story
                    .push((game.mode.confirmed_world().level().name.clone(), game.mode.confirmed_world().is_finished()))
            });
            story.dedup();
            assert_eq!(
                story,
                [
                    ("Stroll".into(), false),
                    ("Stroll".into(), true),
                    ("Stroll".into(), false),
                    ("Vast".to_string(), false)
                ]
            );
            assert_eq!((game.mode.confirmed_world().players.iter().flatten().count(), link(&game).mismatches), (2, 0));
        })
    };
    Universe::run(vec![server, client(), client()]);
}

#[test]
fn in_a_netgame_the_menu_stops_nothing_backspace_is_ones_own_and_ston_is_refused() {
    let client = program(|mut fake| {
        fake.tap(1000, "Backspace s t o n Escape");
        let mut rig = Rig::new(fake, "");
        let mut game = rig.join().unwrap();
        rig.until(&mut game, 3000);
        let world = game.mode.confirmed_world();
        assert!(rig.says("cannot be sped up") && !rig.app.pacer.speed_testing() && !world.is_paused());
        assert!(world.timer_frames > 110 && me(&game).deaths == 1);
    });
    Universe::run(vec![idle_host("", 4000), client]);
}

#[test]
fn each_refusal_has_its_own_cause() {
    assert_eq!(refusal(&mut Rig::new(Fake::alone(), "")), DisconnectReason::NoAnswer);

    let client = |ini: &'static str, at: u64, expected: Option<DisconnectReason>| {
        program(move |mut fake| {
            fake.sleep_until(ms(at));
            let mut rig = Rig::new(fake, ini);
            if let Some(expected) = expected {
                return assert_eq!(refusal(&mut rig), expected);
            }
            let mut game = rig.join().unwrap();
            while rig.frame(&mut game).is_none() {}
            assert!(rig.now() < ms(2100), "a host that leaves says so at once");
        })
    };
    let mut programs =
        vec![idle_host("password = \"a #1\"", 2000), client("password = a", 0, Some(DisconnectReason::WrongPassword))];
    programs.extend((0..8).map(|_| client("password = \"a #1\"", 100, None)));
    programs.push(client("password = \"a #1\"", 1000, Some(DisconnectReason::Full)));
    Universe::run(programs);
}

#[test]
fn join_after_64_in_20_s_is_told_that_the_host_is_busy_and_gets_in_later() {
    let client = program(|fake| {
        let mut rig = Rig::new(fake, "");
        (0..64).for_each(|_| drop(rig.join().unwrap()));
        assert!(rig.now() < ms(20_000));
        assert_eq!(refusal(&mut rig), DisconnectReason::Busy);
        rig.app.pacer.clock.wait_until(ms(21_000), Wait::Precise);
        rig.join().unwrap();
    });
    Universe::run(vec![idle_host("", 22_000), client]);
}

#[test]
fn lost_host_fails_an_unattended_client_and_leads_one_with_a_window_to_the_menu() {
    for (has_window, host_stops, outcome) in
        [(false, true, Err(DisconnectReason::TimedOut)), (false, false, Ok(None)), (true, true, Ok(Some(ms(14_990))))]
    {
        let host = program(move |mut fake| {
            fake.stalls.extend(host_stops.then_some((ms(1900), ms(20_000))));
            idle_host("", 2000)(fake);
        });
        let client = program(move |mut fake| {
            fake.has_window = has_window;
            let mut rig = Rig::with(fake, "", |setup, _| Setup { seconds: Some(ms(15_000)), ..setup });
            let game = rig.join().unwrap();
            let last_picture = |()| rig.seen.lock().unwrap().pictures.last().copied();
            let ended = loops::run(rig.app, Scene::Game(game)).map(last_picture);
            assert_eq!(ended.map_err(|error| error.downcast::<DisconnectReason>().unwrap()), outcome);
        });
        Universe::run(vec![host, client]);
    }
}

#[test]
fn versions_tell_each_other_that_they_differ() {
    let other_client = program(|mut fake| {
        let (mut socket, addresses) = fake.resolve_host("tower", Settings::default().port).recv().unwrap().unwrap();
        // These are the protocol versions of the first two releases, and of one that is yet to come.
        for (at, version) in [(100, (1, 1)), (130, (2, 2)), (160, (5, 2))] {
            socket
                .send(addresses[0], Handshake::Hello { version, nonce: [7; 16], probe: 0, padding: [0; 32] }.encode());
            fake.sleep_until(ms(at));
            // These bytes are fixed for every version.
            let answers: Vec<_> = std::iter::from_fn(|| socket.receive()).collect();
            assert_eq!(answers[0].1, [&b"TkHp\x01"[..], &[7; 16], &[0]].concat());
        }
    });
    let host = program(|fake| {
        let mut rig = Rig::new(fake, "");
        let mut game = rig.host(rig.stroll());
        rig.until(&mut game, 200);
        assert_eq!(rig.app.messages.shown().filter(|(text, _)| text.contains("older version")).count(), 1);
    });
    Universe::run(vec![host, other_client]);

    let future_host = program(|mut fake| {
        let (mut socket, _) = fake.listen(None, Settings::default().port).unwrap();
        fake.sleep_until(ms(100));
        let (from, packet) = socket.receive().unwrap();
        let Some(Handshake::Hello { nonce, .. }) = Handshake::decode(&packet) else { panic!("no hello") };
        socket.send(from, Handshake::Refused { nonce, reason: Refusal::OtherVersion }.encode());
    });
    Universe::run(vec![
        future_host,
        program(|fake| assert_eq!(refusal(&mut Rig::new(fake, "")), DisconnectReason::HostIsOlder)),
    ]);
}
