//! One attempt at one level, lifted out of a replay: what a ghost follows and a record is judged by.

use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::{Moment, Replay};
use crate::sim::{DESIGN_FPS, EventKind, Input, Level, Player, Pose};
use crate::timing::Rate;

/// Only runs at this speed are ranked.
pub const RANKED_SPEED: Rate = Rate::hz(DESIGN_FPS);

pub struct Run {
    pub level: Arc<Level>,
    /// Where the player was at each frame of the perfect timer, from the first.
    pub poses: Vec<Option<Pose>>,
    /// By checkpoint, the timer's frame when it was first reached.
    pub splits: Vec<Option<u64>>,
    pub finished: bool,
    /// Whether one player made it, at the speed that the game is tuned for.
    pub fair: bool,
}

impl Run {
    pub fn frames(&self) -> u64 {
        self.poses.len() as u64
    }

    /// The quickest attempt at `level` that finishes, or else the longest. With no level given,
    /// the replay's first counts.
    pub fn best_in(replay: &Replay, level: Option<&Arc<Level>>) -> Result<Self> {
        let mut wanted = level.cloned();
        let mut best: Option<Self> = None;
        let mut current: Option<Self> = None;
        // A level of the replay that is not the wanted one. One of the same name comes first.
        let mut other_name = None;
        let rank = |run: &Self| if run.finished { (1, u64::MAX - run.frames()) } else { (0, run.frames()) };
        let mut end = |run: Option<Self>| best = [best.take(), run].into_iter().flatten().max_by_key(rank);

        replay.play_for_viewing(|Moment { world, frame_speed, inputs, events }| {
            let level = world.level();
            if wanted.get_or_insert_with(|| level.clone()).id != level.id {
                if other_name.is_none() || wanted.as_ref().is_some_and(|wanted| wanted.name == level.name) {
                    other_name = Some(level.name.clone());
                }
                return Ok(());
            }
            let restarted = inputs.is_some_and(|inputs| inputs.iter().any(|input| input.has(Input::RESTART)));
            if inputs.is_none() || restarted {
                end(current.take());
                // One that starts from a snapshot in the middle is no whole attempt.
                let splits = vec![None; level.spawns.len()];
                current = (restarted || world.is_at_start()).then(|| Self {
                    level: level.clone(),
                    poses: Vec::new(),
                    splits,
                    finished: false,
                    fair: true,
                });
            }
            if let Some(run) = current.as_mut().filter(|run| world.timer_frames > run.frames()) {
                let mut players = world.players.iter().flatten();
                run.poses.push(players.next().and_then(Player::pose));
                run.fair &= players.next().is_none() && frame_speed == RANKED_SPEED;
                run.finished = world.is_finished();
                for event in events {
                    if let EventKind::Checkpoint(spawn) = event.kind {
                        run.splits[usize::from(spawn)].get_or_insert(world.timer_frames);
                    }
                }
            }
            Ok(())
        })?;
        end(current);

        match (best, wanted, other_name) {
            (None, Some(wanted), Some(name)) if wanted.name == name => {
                bail!("the replay was made for another version of the level {name:?}")
            }
            (None, Some(wanted), Some(name)) => bail!("the replay is of the level {name:?}, not {:?}", wanted.name),
            (best, ..) => best.context("the replay has no run from the start of its level"),
        }
    }
}
