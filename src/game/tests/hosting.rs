//! Running a netgame: the waiting room, the host's menu, the results, the ending and the vote.

use super::*;
use crate::game::modes::{MultiplayerInfo, Role};
use crate::game::net::DisconnectReason;
use crate::game::world::replay::{Run, Timeline};
use crate::game::world::sim::Input;

/// These key presses lead from the title screen to a netgame's waiting room.
const HOST_FROM_THE_MENU: &str = "Down Down Enter Enter Enter";

/// This test level is a trap: a player who walks right freezes time in the region around them, and can never move
/// again.
const TRAP: &str = "[map]
############
#..........#
#z.........#
#.P.w...^E.#
############
[clocks]
Ice: scale=1
[objects]
z: zone size=5x2 clock=Ice
w: switch set=Ice to=0";

/// Runs the game until the time `millis`, and returns the values that `what` took in turn, without repeats.
fn story<T: PartialEq>(rig: &mut Rig, game: &mut Game, millis: u64, what: impl Fn(&Game) -> T) -> Vec<T> {
    let mut story = Vec::new();
    rig.watch(game, millis, |_, game| story.push(what(game)));
    story.dedup();
    story
}

fn level_and_phase(game: &Game) -> (String, Phase) {
    (game.mode.confirmed_world().level().name.clone(), party(game).phase)
}

fn level_name(index: usize) -> String {
    Source::BuiltIn(index).load().unwrap().name.clone()
}

#[test]
fn waiting_room_holds_everyone_still_until_the_host_starts_and_the_countdown_ends() {
    let host = program(|mut fake| {
        fake.tap(0, HOST_FROM_THE_MENU).tap(3000, "Down Right Right Left Up").tap(5000, "Enter");
        let mut rig = Rig::with(fake, "player_name = Ada", recording);
        let mut game = rig.through_the_menu();
        rig.until(&mut game, 4900);
        let Some(MultiplayerInfo { role: Role::Host { addresses, .. }, .. }) = game.mode.info().multiplayer() else {
            panic!("no host")
        };
        assert_eq!(addresses[0].to_string(), "192.0.2.7:24040");
        // Three seconds of countdown from the Enter at 5 s, and then one of play.
        rig.until(&mut game, 9000);
        assert!((39..=41).contains(&game.mode.confirmed_world().timer_frames));
        rig.until(&mut game, 10_500);
        assert_recording_verifies(rig, &game);
    });
    let client = program(|mut fake| {
        fake.sleep_until(ms(1000));
        fake.tap(2000, "Enter Escape").hold(Key::RIGHT, 4000, 10_000);
        let mut rig = Rig::new(fake, "player_name = Bo\nsim_latency_ms = 50");
        let mut game = rig.join().unwrap();
        rig.until(&mut game, 4900);
        let Party { names, pings_ms, .. } = party(&game);
        assert_eq!((&names[..3], pings_ms[0]), (&["Ada", "Bo", ""].map(String::from)[..], None));
        assert!((100..=150).contains(&pings_ms[1].unwrap()));
        assert_eq!(level_and_phase(&game), (level_name(1), Phase::WaitingRoom));

        let start = me(&game).pos;
        let story = story(&mut rig, &mut game, 10_000, |game| (party(game).phase, me(game).pos == start));
        assert_eq!(story, [(Phase::WaitingRoom, true), (Phase::Playing, true), (Phase::Playing, false)]);
        assert_eq!(link(&game).mismatches, 0);
    });
    Universe::run(vec![host, client]);
}

#[test]
fn results_give_each_players_place_time_cogs_and_mishaps_and_the_score_runs_on() {
    let runner = |name: &'static str, sets_off: u64, mishaps: &'static str| {
        program(move |mut fake| {
            fake.tap(1000, mishaps).hold(Key::RIGHT, sets_off, 8500).hold(Key::RIGHT, 12_000, 29_000);
            let mut rig = Rig::new(fake, &format!("player_name = {name}\n{}", bad_link(20)));
            let mut game = rig.join().unwrap();
            let table = |game: &Game| {
                let party = party(game);
                assert_eq!(party.phase, Phase::Results);
                ["Ada", "Bo"].map(|name| party.scores[party.names.iter().position(|it| it == name).unwrap()])
            };
            rig.until(&mut game, 10_000);
            let [ada, bo] = table(&game);
            let [first, second] = [ada, bo].map(|score| score.arrival.unwrap());
            assert_eq!((first.place, ada.cogs, ada.mishaps, ada.total()), (1, 1, 0, 21));
            assert_eq!((second.place, bo.cogs, bo.mishaps, bo.total()), (2, 0, 1, 15));
            assert!(
                second.frames == game.mode.confirmed_world().timer_frames
                    && (38..=42).contains(&(second.frames - first.frames))
            );

            // Both hold Right through the countdown, so they arrive together.
            rig.until(&mut game, 27_000);
            let [ada, bo] = table(&game);
            assert_eq!((ada.earlier_points, bo.earlier_points, ada.total() + bo.total()), (21, 15, 21 + 15 + 41));
        })
    };
    Universe::run(vec![idle_host("", 28_000), runner("Ada", 2000, "Q"), runner("Bo", 3000, "Backspace")]);
}

#[test]
fn hosts_menu_restarts_the_level_changes_it_and_removes_a_player() {
    let host = program(|mut fake| {
        fake.has_window = true;
        fake.tap(2000, "Escape Down Down Enter")
            .tap(3000, "Escape Down Down Down Enter Down Down Enter")
            .tap(5000, "Escape Down Down Down Down Enter Down Enter");
        let mut rig = Rig::with(fake, "", recording);
        let mut game = rig.host(rig.stroll());
        rig.until(&mut game, 7000);
        assert_eq!(party(&game).slots().collect::<Vec<_>>(), [0, 2]);
        assert_recording_verifies(rig, &game);
    });
    let client = |joins_at: u64, end: Option<DisconnectReason>| {
        program(move |mut fake| {
            fake.sleep_until(ms(joins_at));
            let mut rig = Rig::new(fake, "");
            let mut game = rig.join().unwrap();
            let is_running = |game: &Game| {
                (game.mode.confirmed_world().level().name.clone(), game.mode.confirmed_world().timer_frames > 0)
            };
            let story = story(&mut rig, &mut game, 5000, is_running);
            assert_eq!(story, [("Stroll".into(), true), ("Stroll".into(), false), (level_name(2), false)]);
            assert_eq!(rig.disconnection_within(40, &mut game), end);
            rig.app.pacer.clock.wait_until(ms(8000), Wait::Precise);
        })
    };
    Universe::run(vec![host, client(100, Some(DisconnectReason::Removed)), client(500, None)]);
}

#[test]
fn last_level_leads_to_the_ending_and_then_to_the_first_with_no_score() {
    let last = crate::game::world::level::tower::FLOORS - 1;
    let client = program(move |fake| {
        let mut rig = Rig::new(fake, "");
        let mut game = rig.join().unwrap();
        let run = Run::best_in(&Replay::built_in(last).unwrap(), None).unwrap();
        let story = story(&mut rig, &mut game, 25 * run.frames() + 50_000, |game| {
            (level_and_phase(game), party(game).scores[0].total() > 0)
        });
        let at = |level, phase, has_points| ((level_name(level), phase), has_points);
        let expected = [at(last, Phase::Playing, true), at(last, Phase::Results, true), at(last, Phase::Ending, true)];
        assert_eq!((&story[1..4], story.last().unwrap()), (&expected[..], &at(0, Phase::Playing, false)));
    });
    let host = program(move |mut fake| {
        fake.has_window = true;
        // The host's keys play the built-in run of the level.
        let mut timeline = Timeline::new(&Replay::built_in(last).unwrap()).unwrap();
        let keys = [
            (Input::LEFT, Key::LEFT),
            (Input::RIGHT, Key::RIGHT),
            (Input::JUMP, Key::SPACE),
            (Input::BULLET_TIME, Key::X),
        ];
        fake.at(0, DeviceEvent::Visible(false));
        for frame in 1..=timeline.length() {
            timeline.seek(frame, &mut Vec::new());
            for (_, key) in keys.into_iter().filter(|(input, _)| timeline.inputs()[0].has(*input)) {
                fake.hold(key, 25 * frame as u64 - 5, 25 * frame as u64 - 5);
            }
        }
        let mut rig = Rig::new(fake, "");
        let mut game = rig.host(Source::BuiltIn(last));
        rig.until(&mut game, 25 * timeline.length() as u64 + 51_000);
    });
    Universe::run(vec![host, client]);
}

fn trap_server(millis: u64) -> Program<'static> {
    program(move |fake| {
        let mut rig = Rig::with(fake, "", recording);
        let mut game = rig.host(Source::File(rig.write("level.txt", TRAP)));
        rig.until(&mut game, millis);
        assert_recording_verifies(rig, &game);
    })
}

fn is_frozen(game: &Game) -> bool {
    let world = game.mode.confirmed_world();
    !world.is_paused() && world.players.iter().flatten().any(|player| world.clocks.get(player.clock).scale == 0)
}

const VOTE: &str = "Escape Down Down Enter";

#[test]
fn dedicated_server_resets_its_level_when_the_last_player_leaves() {
    let client = program(|mut fake| {
        fake.hold(Key::RIGHT, 500, 1500);
        let mut rig = Rig::new(fake, "");
        let mut game = rig.join().unwrap();
        rig.until(&mut game, 2000);
        assert!(is_frozen(&game));
        drop(game);
        let mut game = rig.join().unwrap();
        rig.until(&mut game, 2500);
        assert!(!is_frozen(&game) && (1..=20).contains(&game.mode.confirmed_world().timer_frames));
    });
    Universe::run(vec![trap_server(3000), client]);
}

#[test]
fn more_than_half_of_the_players_restart_the_level_by_vote_and_the_idle_have_no_say() {
    // Each list has the times at which one player votes, or takes the vote back.
    let cases: [(&[&[u64]], u64); 4] = [
        (&[&[3000]], 3000),
        (&[&[3000], &[], &[6000]], 6000),
        (&[&[3000, 4000, 9000], &[6000]], 9000),
        (&[&[3000], &[]], 60_000),
    ];
    for (votes, freed_at) in cases {
        let player = |(nth, &votes): (usize, &&'static [u64])| {
            program(move |mut fake| {
                if nth == 0 {
                    fake.hold(Key::RIGHT, 500, 1500);
                }
                for &at in votes {
                    fake.tap(at, VOTE);
                }
                let mut rig = Rig::new(fake, "");
                let mut game = rig.join().unwrap();
                rig.until(&mut game, 2000);
                assert_eq!(story(&mut rig, &mut game, freed_at, is_frozen), [true]);
                rig.until(&mut game, freed_at + 4000);
                assert!(!is_frozen(&game) && party(&game).round == 1 && party(&game).ballot.unwrap().cast() == 0);
                rig.until(&mut game, freed_at + 4500);
            })
        };
        Universe::run([trap_server(freed_at + 5000)].into_iter().chain(votes.iter().enumerate().map(player)).collect());
    }
}

#[test]
fn player_who_comes_back_after_a_crash_has_their_name_colour_and_score() {
    let client = program(|mut fake| {
        fake.hold(Key::RIGHT, 500, 1500);
        let mut rig = Rig::new(fake, "player_name = Ann");
        let mut game = rig.join().unwrap();
        rig.until(&mut game, 2000);
        // This client vanishes without a goodbye.
        std::mem::forget(game);
        rig.app.pacer.clock.wait_until(ms(4000), Wait::Precise);
        let party = party(&rig.join().unwrap());
        assert_eq!((party.names.concat(), party.scores[0].cogs), ("Ann".into(), 1));
    });
    Universe::run(vec![idle_host("", 5000), client]);
}

#[test]
fn cursor_stays_on_its_player_who_then_stays_out_until_the_host_lets_them_back() {
    let host = program(|mut fake| {
        fake.tap(1000, "Escape Down Down Down Down Enter Down Down").tap(3000, "Enter");
        fake.tap(5000, "Escape Down Down Down Down Enter Up Enter");
        fake.has_window = true;
        let mut rig = Rig::new(fake, "");
        let mut game = rig.host(rig.stroll());
        let names = |game: &Game| party(game).names[1..].concat();
        let story = story(&mut rig, &mut game, 7000, names);
        assert_eq!(story[story.len() - 4..], ["AnnBobCy", "BobCy", "Cy", "BobCy"]);
    });
    let stays = |name: &'static str, from: u64, until: u64| {
        program(move |mut fake| {
            fake.sleep_until(ms(from));
            let mut rig = Rig::new(fake, &format!("player_name = {name}"));
            let mut game = rig.join().unwrap();
            while rig.now() < ms(until) && rig.frame(&mut game).is_none() {}
        })
    };
    let bob = program(|mut fake| {
        fake.sleep_until(ms(300));
        let mut rig = Rig::new(fake, "player_name = Bob");
        let mut game = rig.join().unwrap();
        assert_eq!(rig.disconnection_within(200, &mut game), Some(DisconnectReason::Removed));
        assert_eq!(rig.join().err().unwrap().downcast_ref(), Some(&DisconnectReason::Removed));
        rig.app.pacer.clock.wait_until(ms(6000), Wait::Precise);
        let mut game = rig.join().unwrap();
        assert!(rig.disconnection_within(200, &mut game).is_some());
    });
    Universe::run(vec![host, stays("Ann", 100, 2000), bob, stays("Cy", 500, 8000)]);
}
