//! The results of a finished solo run.

use std::sync::Arc;

use super::playlist::Onward;
use crate::game::view::menu::card::Entry;
use crate::game::world::level::{self, Medal};
use crate::game::world::replay::{RANKED_SPEED, Replay, Run};
use crate::game::world::sim::Level;
use crate::timing::{PerfectTimer, Rate};

/// `Results` holds the times and counts of a finished single-player playthrough, for the results screen.
#[derive(Clone, Debug)]
pub struct Results {
    /// The level that was finished, or `None` if the player played all the main levels in a row.
    pub level: Option<Arc<Level>>,
    /// The level's index among the built-in levels, or `None` for any other level.
    pub built_in: Option<usize>,
    pub onward: Onward,
    pub frame_speed: Rate,
    /// The player's times at the checkpoints or level ends along the way, each beside their previous best. The last one
    /// is the final time.
    pub splits: Vec<Split>,
    /// The hundredths of a second by which the player lost to a replay that they chose to race. It is negative if they
    /// won, and `None` if they raced no replay.
    pub behind_rival: Option<i64>,
    /// The frames of the built-in run of this level, if the player has beaten it.
    pub beaten_run: Option<u64>,
    /// The reason why this playthrough cannot count as a best time, in words for the player, or `None` if it can.
    pub unranked: Option<&'static str>,
    pub cogs_taken: usize,
    /// The number of cogs (the game's collectables) that were available in the level or levels that were played.
    pub cogs: usize,
    pub mishaps: u32,
}

impl Results {
    /// Returns how many frames the finished playthrough took, from start to end.
    pub fn frames(&self) -> u64 {
        self.splits.last().map_or(0, |split| split.frames)
    }
}

/// Returns the frames of the built-in run of the level with this index, if a time of `frames` beats it.
pub fn beaten_run(index: usize, frames: u64) -> Option<u64> {
    // Every built-in run wins gold, so a slower time need not wait for it to be played through.
    if Medal::won(&level::built_in()[index], frames) != Some(Medal::Gold) {
        return None;
    }
    let run = Run::best_in(&Replay::built_in(index).ok()?, None).ok()?;
    (frames < run.frames()).then(|| run.frames())
}

/// A `Split` is an intermediate time, as in a race: how long the player took to reach one point, such as a checkpoint.
#[derive(Clone, Debug)]
pub struct Split {
    pub name: String,
    pub frames: u64,
    /// The number of frames, at 40 a second, that an earlier playthrough took to reach the same point, or `None` if
    /// there is no such time to compare with.
    pub other_frames: Option<u64>,
}

impl Split {
    /// Returns by how many hundredths of a second this intermediate time is slower than that of an earlier playthrough.
    /// It is negative if this one is faster, and `None` if there is nothing to compare with.
    pub fn behind(&self, frame_speed: Rate) -> Option<i64> {
        let hundredths = |speed, frames| PerfectTimer::new(speed, frames).hundredths() as i64;
        Some(hundredths(frame_speed, self.frames) - hundredths(RANKED_SPEED, self.other_frames?))
    }

    /// Returns this intermediate time as a row for an on-screen table of times. `frame_speed` is the run's number of
    /// frames a second, which turns its frames into a time.
    pub fn entry(&self, frame_speed: Rate) -> Entry {
        Entry {
            behind: self.behind(frame_speed),
            ..Entry::new(&self.name, PerfectTimer::new(frame_speed, self.frames))
        }
    }
}
