//! What the game keeps between runs: progress, the best runs as replays, and the window's place.
//!
//! The loops use [`Store`], which never waits for the disk. [`DataFolder`] is all that does.

mod folder;
mod memory;
mod progress;
mod record;
mod shelf;
mod versioned;
mod window;

pub use folder::{DataFolder, LEVELS, REPLAYS, UNSAVED};
pub use memory::{Feat, Store};
pub use record::Course;
pub use shelf::{LevelFile, ReplayFile};
#[cfg(any(test, feature = "lab"))]
pub use {
    progress::Progress,
    window::{parse as parse_placement, to_text as placement_text},
};

#[cfg(test)]
mod tests;
