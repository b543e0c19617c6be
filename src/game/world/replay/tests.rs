use std::sync::Arc;

use super::format::{Block, Writer};
use super::slack::{MAX_SHIFT, has_slack};
use super::*;
use crate::game::world::level;
use crate::game::world::sim::{EventKind, Input, World};

const SAMPLE: &[u8] = include_bytes!("../../../../tests/samples/replay-v1.replay");

fn error_message(bytes: Vec<u8>) -> String {
    format!("{:#}", Replay::from_bytes(bytes).and_then(|replay| replay.verify()).unwrap_err())
}

/// Plays a replay, and returns every world from the first to the last, the first player's input in each step, and the
/// indexes of the steps in which a jump began.
pub fn steps(replay: &Replay) -> (Vec<World>, Vec<Input>, Vec<usize>) {
    let (mut worlds, mut all_inputs, mut jumps) = (Vec::new(), Vec::new(), Vec::new());
    let keep = |ReplayStep { world, inputs, events, .. }: ReplayStep| {
        if events.iter().any(|event| event.kind == EventKind::Jump) {
            jumps.push(all_inputs.len());
        }
        all_inputs.extend(inputs.map(|inputs| inputs[0]));
        worlds.push(world.clone());
        Ok(())
    };
    replay.play(keep).unwrap();
    (worlds, all_inputs, jumps)
}

#[test]
fn stored_version_1_replay_still_reproduces() {
    let outcome = Replay::from_bytes(SAMPLE.into()).unwrap().verify().unwrap();
    assert_eq!((outcome.frames, outcome.hundredths, outcome.levels_finished), (248, 617, 1));
}

#[test]
fn jump_at_the_limit_of_its_range_can_be_made_but_has_no_slack() {
    let possible_and_fair = |gap: usize| {
        let far_side = format!("{}{}", ".".repeat(gap), "#".repeat(35 - gap));
        let map = format!("[map]\n{}E.P..{far_side}\n#####{far_side}", format!("{:.<40}\n", "").repeat(6));
        let mut world = World::new(Arc::new(level::parse(&map).unwrap()), 0);
        let leap = [vec![Input::RIGHT; MAX_SHIFT], vec![Input::RIGHT | Input::JUMP; 40]].concat();
        let (mut possible, mut fair) = (false, false);
        for _ in 0..30 {
            let mut end = world.clone();
            for input in &leap {
                end.step(&input.alone(), &mut Vec::new());
            }
            if end.players[0].is_some_and(|player| player.on_ground() && player.pos.tile().0 > 8) {
                possible = true;
                fair = fair || has_slack(&world, &leap);
            }
            world.step(&Input::RIGHT.alone(), &mut Vec::new());
        }
        (possible, fair)
    };
    assert_eq!([5, 7].map(possible_and_fair), [(true, true), (true, false)]);
}

#[test]
fn replay_cut_anywhere_is_called_cut_short() {
    assert!((0..SAMPLE.len()).all(|length| error_message(SAMPLE[..length].into()).contains("cut short")));
}

#[test]
fn replay_cut_anywhere_gives_its_whole_blocks_if_it_has_any_frames() {
    let frames = |length| Some(Replay::read(SAMPLE[..length].into()).ok()?.verify().unwrap().frames);
    let mut counts: Vec<_> = (0..SAMPLE.len()).map(frames).collect();
    counts.dedup();
    assert_eq!(counts, [None, Some(200), Some(248)]);
    assert!(Replay::read(SAMPLE[..SAMPLE.len() - 1].into()).unwrap().cut_short.is_some());
}

#[test]
fn replay_of_a_later_format_or_later_rules_is_called_newer() {
    for offset in [8, 12] {
        let mut bytes = SAMPLE.to_vec();
        bytes[offset] = 99;
        assert!(error_message(bytes).contains("version is 99, from a newer Tickhopper"));
    }
}

#[test]
fn replay_changed_anywhere_is_called_altered() {
    for index in 8..SAMPLE.len() {
        let mut bytes = SAMPLE.to_vec();
        bytes[index] ^= 0x10;
        assert!(error_message(bytes).contains("altered"), "byte {index}");
    }
    assert!(error_message([SAMPLE, b"more"].concat()).contains("altered"));
    assert!(error_message(b"time_ns,frame_num".into()).contains("not a Tickhopper replay"));
}

#[test]
fn replay_whose_inputs_do_not_give_its_checksums_does_not_reproduce() {
    let mut world = World::new(level::Source::BuiltIn(0).load().unwrap(), 0);
    let mut recorder = Recorder::new(Vec::new(), "").unwrap();
    recorder.start(&world).unwrap();
    world.step(&Input::LEFT.alone(), &mut Vec::new());
    recorder.step(&Input::RIGHT.alone(), &world).unwrap();
    assert!(error_message(recorder.finish().unwrap()).contains("checksum differs at frame 1"));
}

#[test]
fn ghost_of_another_level_or_version_is_refused_by_saying_which() {
    let replay = Replay::from_bytes(SAMPLE.into()).unwrap();
    let own = Run::best_in(&replay, None).unwrap().level;
    let edited = Arc::new(level::parse(&own.source.replace("for=4", "for=5")).unwrap());
    let why = |level| Run::best_in(&replay, Some(&level)).map(drop).unwrap_err().to_string();
    assert!(why(edited).contains("another version of the level \"Sample Room\""));
    assert!(why(level::Source::BuiltIn(0).load().unwrap()).contains("is of the level \"Sample Room\", not"));
}

#[test]
fn absurdly_long_replay_is_refused_before_it_is_played() {
    let mut writer = Writer::new(Vec::new()).unwrap();
    for _ in 0..10_000 {
        writer.write(&Block::Frames { runs: vec![(200, Default::default())], checksum: [0; 8] }).unwrap();
    }
    let replay = Replay::from_bytes(writer.finish().unwrap()).unwrap();
    assert!(Timeline::new(&replay).map(drop).unwrap_err().to_string().contains("too large"));
}

#[test]
fn seek_in_any_order_gives_the_world_that_playing_gives() {
    let replay = Replay::built_in(0).unwrap();
    let (worlds, mut timeline) = (steps(&replay).0, Timeline::new(&replay).unwrap());
    for position in [799, 800, 801, 0, 800, 3, worlds.len() - 1, 799].map(|position| position.min(worlds.len() - 1)) {
        timeline.seek(position, &mut Vec::new());
        assert_eq!(timeline.world().checksum(), worlds[position].checksum());
    }
}

#[test]
fn label_has_the_level_the_best_time_and_the_player_and_makes_a_safe_file_name() {
    let level = Arc::new(level::parse("name = ../Con: one\n[map]\nP..E\n####").unwrap());
    let take = |wait, walk| {
        Take::new(World::new(level.clone(), 0), [vec![Input::NONE; wait], vec![Input::RIGHT; walk]].concat())
    };
    let label = |takes: &[Take], player| Label::of(&Replay::of_takes(takes, player).unwrap()).unwrap();
    let best = label(&[take(80, 20), take(27, 20), take(0, 1)], "Zoë/x");
    assert_eq!([best.to_string(), best.file_stem()], ["../Con: one, 0:01.00, Zoë/x", "con-one-0m01.00-zoë-x"]);
    assert_eq!(label(&[take(0, 1)], "").to_string(), "../Con: one, unfinished");
}

#[test]
fn assists_reproduce_and_make_a_run_unfair() {
    let level = Arc::new(level::parse("[map]\nP<.E\n####").unwrap());
    let take =
        Take::new(World::new(level, 0), [vec![Input::NONE; 5], vec![Input::RIGHT | Input::UNHARMED; 20]].concat());
    let replay = Replay::of_takes(&[take], "").unwrap();
    let run = Run::best_in(&replay, None).unwrap();
    assert!(run.finished && !run.fair && Label::of(&replay).unwrap().to_string().ends_with("(unranked)"));
}
