//! One attempt at one level, extracted from a replay. A ghost follows one, and a record is judged by one.

use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::{Replay, ReplayStep};
use crate::game::world::sim::{DESIGN_FPS, EventKind, Input, Level, Player, Pose};
use crate::timing::Rate;

/// A player's time counts as a personal best only if the level was played at this frame rate.
pub const RANKED_SPEED: Rate = Rate::hz(DESIGN_FPS);

/// A run is one attempt at one level, extracted from a replay. It is used to draw a ghost of that attempt for the
/// player to race, and to decide whether it sets a best time.
pub struct Run {
    pub level: Arc<Level>,
    /// For each frame of a recorded attempt at a level, this holds the player's position and appearance, or `None` if
    /// they are not visible.
    pub poses: Vec<Option<Pose>>,
    /// For each checkpoint, by its index in the level's `spawns`, this holds how many frames into the attempt it was
    /// first reached, or `None` if it never was.
    pub splits: Vec<Option<u64>>,
    pub finished: bool,
    /// This is true if this attempt at a level can count as a best time: one player made it, at the standard frame
    /// rate, with no option that makes the game easier.
    pub fair: bool,
}

impl Run {
    pub fn frames(&self) -> u64 {
        self.poses.len() as u64
    }

    /// Calls `visit` with each attempt in a replay that begins at the start of its level, in order.
    pub fn each_in(replay: &Replay, mut visit: impl FnMut(Self)) -> Result<()> {
        let mut current: Option<Self> = None;
        replay.play_for_viewing(|moment| {
            let ReplayStep { world, inputs, .. } = moment;
            let restarted = inputs.is_some_and(|inputs| inputs.iter().any(|input| input.has(Input::RESTART)));
            if inputs.is_none() || restarted {
                if let Some(run) = current.take() {
                    visit(run);
                }
                // Play that starts from a snapshot in the middle of a level is not a whole attempt.
                current = (restarted || world.is_at_start()).then(|| Self::new(world.level()));
            }
            if let Some(run) = &mut current
                && world.timer_frames > run.frames()
            {
                run.add(moment);
            }
            Ok(())
        })?;
        if let Some(run) = current {
            visit(run);
        }
        Ok(())
    }

    fn new(level: &Arc<Level>) -> Self {
        let splits = vec![None; level.spawns.len()];
        Self { level: level.clone(), poses: Vec::new(), splits, finished: false, fair: true }
    }

    fn add(&mut self, ReplayStep { world, frame_speed, inputs, events }: ReplayStep) {
        let mut players = world.players.iter().flatten();
        self.poses.push(players.next().and_then(Player::pose));
        let is_assisted = inputs.is_some_and(|inputs| inputs[0].has(Input::ASSISTS));
        self.fair &= players.next().is_none() && frame_speed == RANKED_SPEED && !is_assisted;
        self.finished = world.is_finished();
        for event in events {
            if let EventKind::Checkpoint(spawn) = event.kind {
                self.splits[usize::from(spawn)].get_or_insert(world.timer_frames);
            }
        }
    }

    /// Returns a key for comparing attempts at a level, where higher is better. A finished attempt beats an unfinished
    /// one; the faster of two finished ones wins, and the longer of two unfinished ones.
    pub fn rank(&self) -> (bool, u64) {
        (self.finished, if self.finished { u64::MAX - self.frames() } else { self.frames() })
    }

    /// Returns the best attempt at `level` in a replay. If `level` is `None`, it uses the level of the replay's first
    /// attempt.
    pub fn best_in(replay: &Replay, level: Option<&Arc<Level>>) -> Result<Self> {
        let mut wanted = level.cloned();
        let mut best: Option<Self> = None;
        // For the error message, this names another level of the replay, preferring one with the wanted name.
        let mut other_name = None;
        Self::each_in(replay, |run| {
            let wanted = wanted.get_or_insert_with(|| run.level.clone());
            if wanted.id == run.level.id {
                if best.as_ref().is_none_or(|best| run.rank() >= best.rank()) {
                    best = Some(run);
                }
            } else if other_name.is_none() || wanted.name == run.level.name {
                other_name = Some(run.level.name.clone());
            }
        })?;

        match (best, wanted, other_name) {
            (None, Some(wanted), Some(name)) if wanted.name == name => {
                bail!("the replay was made for another version of the level {name:?}")
            }
            (None, Some(wanted), Some(name)) => bail!("the replay is of the level {name:?}, not {:?}", wanted.name),
            (best, ..) => best.context("the replay has no run from the start of its level"),
        }
    }
}
