//! What the game keeps between runs: progress, and the best runs as replays.
//!
//! The loops use [`Store`], which never waits for the disk. [`DataFolder`] is all that does.

mod folder;
mod memory;
mod progress;
mod record;
mod shelf;

pub use folder::{DataFolder, LEVELS, REPLAYS, UNSAVED};
pub use memory::{Feat, Store};
pub use record::Course;
pub use shelf::{LevelFile, ReplayFile};

#[cfg(test)]
mod tests;
