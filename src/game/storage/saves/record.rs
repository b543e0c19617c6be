//! The two kinds of record. Each is a replay, and its time comes from playing it, so it cannot be edited in.

use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::game::world::level;
use crate::game::world::level::tower::FLOORS;
use crate::game::world::replay::{Replay, Run};
use crate::game::world::sim::Level;

/// What a record is a record of.
#[derive(Clone)]
pub enum Course {
    Level(Arc<Level>),
    /// Every floor, from the foot up.
    Tower,
}

/// A run of each level of a course.
#[derive(Clone)]
pub struct Record(pub Vec<Arc<Run>>);

impl Record {
    pub fn frames(&self) -> u64 {
        self.0.iter().map(|run| run.frames()).sum()
    }
}

impl Course {
    /// Of its file. It goes by the levels' content, so an edited level neither inherits a record nor destroys one.
    pub fn name(&self) -> String {
        match self {
            Self::Level(level) => format!("{:016x}", level.id),
            Self::Tower => {
                let ids: Vec<u8> = floors().iter().flat_map(|floor| floor.id.to_le_bytes()).collect();
                format!("tower-{:016x}", xxhash_rust::xxh3::xxh3_64(&ids))
            }
        }
    }

    pub fn read(&self, replay: &Replay) -> Result<Record> {
        let mut runs = Vec::new();
        match self {
            Self::Level(level) => runs.push(Arc::new(Run::best_in(replay, Some(level))?)),
            Self::Tower => {
                Run::each_in(replay, |run| runs.extend((runs.len() <= FLOORS).then(|| Arc::new(run))))?;
                let is_the_tower = runs.iter().map(|run| run.level.id).eq(floors().iter().map(|floor| floor.id));
                ensure!(is_the_tower, "it is not a run of the whole tower");
            }
        }
        ensure!(runs.iter().all(|run| run.finished && run.fair), "it is not a finished solo run at 40 fps");
        Ok(Record(runs))
    }
}

fn floors() -> &'static [Arc<Level>] {
    &level::built_in()[..FLOORS]
}

/// How a finished run compares with the record.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Verdict {
    /// In frames.
    pub best_before: Option<u64>,
    pub is_record: bool,
}

impl Verdict {
    /// `frames` is `None` for a run that is unranked.
    pub fn on(frames: Option<u64>, record: Option<&Record>) -> Self {
        let best_before = record.map(Record::frames);
        Self { best_before, is_record: frames.is_some_and(|frames| best_before.is_none_or(|best| frames < best)) }
    }
}
