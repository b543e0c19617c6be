//! The settings: a file's, then `--set`, then what changes while the game runs.
//!
//! [`Config`] holds those in force, and never touches a disk. [`ConfigFile`] is all that does.

mod edit;
mod file;
mod format;
mod in_force;
mod read;
mod settings;

pub use file::{ConfigFile, Edit};
pub use in_force::{Config, parse_override};
#[cfg(any(test, feature = "lab"))]
pub use read::parse;
pub use settings::{COUCH_KEY_SETTINGS, PAD_SETTINGS, SOLO_KEY_SETTINGS, Settings};

#[cfg(test)]
mod tests;
