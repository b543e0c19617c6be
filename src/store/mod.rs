//! What the game keeps between runs: progress, and each level's best run as a replay.
//!
//! The loops use [`Store`], which never waits for the disk. [`DataFolder`] is all that does.

mod folder;
mod memory;
mod progress;

pub use folder::{DataFolder, ReplayFile, Verdict};
pub use memory::{Finish, Store};

#[cfg(test)]
mod tests;
