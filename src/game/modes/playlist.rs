//! Which level comes next.

use std::sync::Arc;

use crate::game::storage::saves::Store;
use crate::game::world::level;
use crate::game::world::level::{Source, tower};
use crate::game::world::sim::Level;

/// Frames from the exit to the results: long enough that a last jump does not dismiss them, or that a
/// bell can strike six.
pub fn results_delay(level: &Level) -> u32 {
    if level.has_bell() { 220 } else { 24 }
}

pub struct Tour {
    /// The level's place in the tower. `None` for one from a file or a replay.
    pub built_in: Option<usize>,
}

impl Tour {
    pub fn from(source: &Source) -> Self {
        match *source {
            Source::BuiltIn(index) => Self { built_in: Some(index) },
            Source::File(_) => Self { built_in: None },
        }
    }

    pub fn is_at_the_top(&self) -> bool {
        self.built_in == Some(tower::FLOORS - 1)
    }

    /// The level after `current`. The first follows the top floor and the last turret. One from a file comes again.
    pub fn next(&mut self, current: &Arc<Level>) -> Arc<Level> {
        match self.built_in {
            Some(_) if self.is_at_the_top() => self.go_to(0),
            Some(index) => self.go_to((index + 1) % level::built_in().len()),
            None => current.clone(),
        }
    }

    /// By its place among the store's playable levels.
    pub fn pick(&mut self, index: usize, store: &Store) -> Option<Arc<Level>> {
        let level = store.playable_levels().nth(index)?;
        self.built_in = (index < level::built_in().len()).then_some(index);
        Some(level.clone())
    }

    fn go_to(&mut self, index: usize) -> Arc<Level> {
        self.built_in = Some(index);
        level::built_in()[index].clone()
    }
}
