//! Which level comes next.

use std::sync::Arc;

use anyhow::Result;

use crate::level::{self, Source};
use crate::sim::Level;

/// Frames from the exit to the results, so that a last jump does not dismiss them.
pub const RESULTS_DELAY: u32 = 24;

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
        self.built_in == Some(level::built_in_stems().len() - 1)
    }

    /// The level above `current`. After the last comes the first; any other level comes again.
    pub fn next(&mut self, current: &Arc<Level>) -> Result<Arc<Level>> {
        match self.built_in {
            Some(index) => self.go_to((index + 1) % level::built_in_stems().len()),
            None => Ok(current.clone()),
        }
    }

    pub fn go_to(&mut self, index: usize) -> Result<Arc<Level>> {
        self.built_in = Some(index);
        Source::BuiltIn(index).load()
    }
}
