//! Tests of the replays that the level solver has found: one through each built-in level, and one that collects all of
//! its cogs.

use std::path::Path;

use super::slack::{MAX_SHIFT, MIN_SLACK, has_slack};
use super::tests::steps;
use super::{Replay, Run};
use crate::game::world::level::{self, Medal, tower};
use crate::game::world::sim::{DESIGN_FPS, Level, Life, World};

/// Asserts that a replay finishes `level` with no death, and that every jump would still work if pressed slightly early
/// or late. Returns the final state of the game.
fn assert_a_human_could_follow(replay: &Replay, level: &Level) -> World {
    let (mut worlds, inputs, jumps) = steps(replay);
    for jump in jumps {
        let has_landed =
            |world: &World| world.players[0].is_some_and(|player| player.on_ground() || player.life == Life::Finished);
        let landing = (jump + 1..).find(|&frame| has_landed(&worlds[frame])).unwrap();
        let fair = has_slack(&worlds[jump - MAX_SHIFT], &inputs[jump - MAX_SHIFT..landing]);
        assert!(fair, "{}: the jump at frame {jump} works on fewer than {MIN_SLACK} frames", level.name);
    }
    let end = worlds.pop().unwrap();
    assert!(end.level().id == level.id && end.is_finished() && end.players[0].unwrap().deaths == 0, "{}", level.name);
    end
}

#[test]
fn every_level_has_a_run_that_wins_gold_with_slack_in_every_jump() {
    assert_eq!(level::built_in().len(), tower::FLOORS + tower::TURRET_COGS.len());
    for (index, level) in level::built_in().iter().enumerate() {
        let end = assert_a_human_could_follow(&Replay::built_in(index).unwrap(), level);
        assert_eq!(Medal::won(level, end.timer_frames), Some(Medal::Gold), "{}", level.name);
        assert!(!level.needs.is_empty(), "{}", level.name);
    }
}

#[test]
fn every_level_has_a_run_that_takes_every_cog_with_slack_in_every_jump_and_does_not_beat_the_built_in_run() {
    for (index, (level, stem)) in level::built_in().iter().zip(level::built_in_stems()).enumerate() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/every-cog/{stem}.replay"));
        let end = assert_a_human_could_follow(&Replay::open(&path).unwrap(), level);
        assert_eq!(end.cogs_taken(), level.cogs);
        let built_in = Run::best_in(&Replay::built_in(index).unwrap(), None).unwrap();
        assert!(built_in.frames() <= end.timer_frames, "{}", level.name);
    }
}

#[test]
fn runs_of_ten_levels_hold_bullet_time_for_a_second_on_end_and_the_first_does_so_within_its_first_minute() {
    let first_long_hold = |index| {
        let worlds = steps(&Replay::built_in(index).unwrap()).0;
        worlds.windows(DESIGN_FPS as usize).position(|second| second.iter().all(|world| world.in_bullet_time()))
    };
    assert!((0..level::built_in().len()).filter_map(first_long_hold).count() >= 10);
    assert!(first_long_hold(0).unwrap() < 30 * DESIGN_FPS as usize);
}

#[test]
fn floors_hold_enough_cogs_to_open_every_turret() {
    let cogs: usize = level::built_in()[..tower::FLOORS].iter().map(|floor| floor.cogs).sum();
    assert!(tower::TURRET_COGS.is_sorted() && tower::TURRET_COGS.iter().all(|&needed| needed < cogs));
}

/// This test guards saved progress, which holds only a count of the cogs collected in each level. A level that lost a
/// cog would show too many collected, and one that gained a cog would no longer count as fully collected.
#[test]
fn floors_have_the_names_and_the_cogs_that_they_had_in_the_first_release() {
    for (floor, stem) in level::built_in()[..tower::FLOORS].iter().zip(level::built_in_stems()) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/samples/replays-v1/{stem}.replay"));
        let then = Run::best_in(&Replay::open(&path).unwrap(), None).unwrap().level;
        assert_eq!((&then.name, then.cogs), (&floor.name, floor.cogs));
    }
}
