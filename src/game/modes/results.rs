//! What a solo run came to.

use std::sync::Arc;

use crate::game::view::menu::card::Entry;
use crate::game::world::replay::RANKED_SPEED;
use crate::game::world::sim::Level;
use crate::timing::{PerfectTimer, Rate};

#[derive(Clone, Debug)]
pub struct Results {
    /// `None` after a tower run.
    pub level: Option<Arc<Level>>,
    /// The level's place in the tower, if it has one.
    pub built_in: Option<usize>,
    pub frame_speed: Rate,
    /// Against the best run before this one. The last is the end of the run.
    pub splits: Vec<Split>,
    /// Hundredths behind the replay that was raced.
    pub behind_rival: Option<i64>,
    /// Why it cannot be a record.
    pub unranked: Option<&'static str>,
    pub cogs_taken: usize,
    pub cogs: usize,
    pub mishaps: u32,
}

impl Results {
    pub fn frames(&self) -> u64 {
        self.splits.last().map_or(0, |split| split.frames)
    }
}

/// The timer at one point of a run.
#[derive(Clone, Debug)]
pub struct Split {
    pub name: String,
    pub frames: u64,
    /// The same in the run that it is set against, which is at the ranked speed.
    pub others: Option<u64>,
}

impl Split {
    /// In hundredths. Below 0 is ahead.
    pub fn behind(&self, frame_speed: Rate) -> Option<i64> {
        let hundredths = |speed, frames| PerfectTimer::new(speed, frames).hundredths() as i64;
        Some(hundredths(frame_speed, self.frames) - hundredths(RANKED_SPEED, self.others?))
    }

    pub fn entry(&self, frame_speed: Rate) -> Entry {
        Entry {
            behind: self.behind(frame_speed),
            ..Entry::new(&self.name, PerfectTimer::new(frame_speed, self.frames))
        }
    }
}
