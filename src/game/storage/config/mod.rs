//! The settings. They come from the settings file, then from `--set`, and then from changes while the game runs.
//!
//! [`Config`] holds the current values and never touches the disk. [`ConfigFile`] does all the reading and writing. To
//! add a setting, start in `settings.rs`.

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
