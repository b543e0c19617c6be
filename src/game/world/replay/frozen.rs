//! Tests of the replays in `tests/samples/replays-v1`, which release 756bec4 recorded, and of those of version 2. They
//! are never recorded again: if one stops reproducing, the code has changed that version of the rules.

use std::collections::BTreeSet;
use std::fs;
use std::mem::discriminant;
use std::path::PathBuf;

use super::tests::steps;
use super::{Replay, ReplayStep, Run, Take};
use crate::game::world::sim::{EventKind, Input, Kind, Rules, World};

fn folder() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/samples/replays-v1"].iter().collect()
}

/// Returns each sample replay that was recorded under version 1 of the game's rules, with the line that the `verify`
/// command printed for it at the time.
fn samples() -> Vec<(Replay, String)> {
    let printed = fs::read_to_string(folder().join("verify.txt")).unwrap();
    let sample = |line: &str| (Replay::open(&folder().join(line.split(':').next().unwrap())).unwrap(), line.into());
    printed.lines().map(sample).collect()
}

#[test]
fn each_gives_what_the_release_printed() {
    let samples = samples();
    assert_eq!(samples.len(), 17);
    for (replay, printed) in samples {
        assert_eq!(replay.rules, Rules::V1);
        assert_eq!(printed.split_once(": ").unwrap().1, replay.verify().unwrap().to_string(), "{printed}");
    }
}

#[test]
fn between_them_they_use_every_object_event_and_input_eight_players_and_a_snapshot() {
    let mut objects = Vec::new();
    let mut events_seen = Vec::new();
    let mut inputs_seen = Input::NONE;
    let mut player_counts = BTreeSet::new();
    let mut speeds = BTreeSet::new();
    let mut starts_from_snapshots = 0;
    for (replay, _) in samples() {
        let visit = |ReplayStep { world, frame_speed, inputs, events }: ReplayStep| {
            match inputs {
                Some(inputs) => inputs_seen = inputs.iter().fold(inputs_seen, |seen, &input| seen | input),
                None => {
                    objects.extend(world.level().things.iter().map(|thing| thing.kind));
                    starts_from_snapshots += usize::from(!world.is_at_start());
                }
            }
            events_seen.extend(events.iter().map(|event| event.kind));
            player_counts.insert(world.players.iter().flatten().count());
            speeds.insert(frame_speed.fraction());
            Ok(())
        };
        replay.play(visit).unwrap();
    }
    let has_object = |is: fn(&Kind) -> bool| objects.iter().any(is);
    assert!(has_object(|kind| matches!(kind, Kind::Platform(_))) && has_object(|kind| matches!(kind, Kind::Cannon(_))));
    assert!(has_object(|kind| matches!(kind, Kind::Piston(_))));
    assert!([Kind::Saw, Kind::Beetle, Kind::Moth, Kind::Hub].iter().all(|kind| objects.contains(kind)));
    use EventKind::*;
    for kind in
        [Jump, Land, Spring, Stomp, Cog, MeterRefill, Checkpoint(1), Switch, Death, Spawn, Exit, Shot, Burst, Slam]
    {
        assert!(events_seen.iter().any(|seen| discriminant(seen) == discriminant(&kind)), "{kind:?}");
    }
    assert_eq!(inputs_seen, Input(0xff));
    assert!(player_counts.contains(&8) && starts_from_snapshots > 0 && speeds.contains(&(60_000, 1001)));
}

/// This test checks that sloppy level text in old replays is still parsed in the odd ways of the game's first version,
/// so that those replays keep their results. New games may parse such text differently.
#[test]
fn version_1_reads_loose_text_as_it_did() {
    let (worlds, ..) = steps(&Replay::open(&folder().join("loose-text.replay")).unwrap());
    let level = worlds[0].level();
    assert!(level.source.contains("name = Level #1") && level.source.contains("\n              \n"));
    assert_eq!((level.name.as_str(), level.width, level.height), ("Level", 14, 5));
    assert_eq!((level.signs[0].as_str(), level.id), ("a ; and a # stay", 0x656d_d178_4d07_28b2));

    // A new recording on that level, such as a race against its ghost, must keep the old parsing too.
    let again = Replay::of_takes(&[Take::new(World::new(level.clone(), 0), vec![Input::NONE])], "").unwrap();
    assert_eq!(Run::best_in(&again, None).unwrap().level.id, level.id);
    assert_ne!(crate::game::world::level::parse(&level.source).map(|today| today.id).ok(), Some(level.id));
}

#[test]
fn stored_version_2_replay_reproduces_with_the_new_objects_the_assists_and_its_player() {
    let replay = Replay::open(&folder().with_file_name("replay-v2.replay")).unwrap();
    let (mut events_seen, mut inputs_seen, mut has_been_caught) = (Vec::new(), Input::NONE, false);
    let visit = |ReplayStep { world, inputs, events, .. }: ReplayStep| {
        events_seen.extend(events.iter().map(|event| event.kind));
        inputs_seen |= inputs.map_or(Input::NONE, |inputs| inputs[0]);
        has_been_caught |= world.things.iter().any(|thing| thing.is_caught);
        Ok(())
    };
    replay.play(visit).unwrap();
    assert!(events_seen.contains(&EventKind::Crumble) && has_been_caught);
    assert_eq!((replay.rules, &*replay.player, inputs_seen & Input::ASSISTS), (Rules::V2, "Hopper", Input::ASSISTS));
}

#[test]
fn stored_version_2_runs_reach_their_exits() {
    for name in ["12-the-great-bell", "16-return-to-sender", "18-the-eleventh-hour"] {
        let replay = Replay::open(&folder().with_file_name(format!("replays-v2/{name}.replay"))).unwrap();
        assert_eq!(replay.verify().unwrap().levels_finished, 1);
    }
}
