//! What the game keeps after it quits: the player's progress, the best times as replays, and the window's position.
//!
//! The loops use [`Store`], which never makes a frame wait for the disk. [`DataFolder`] does all the reading and
//! writing.

mod file_list;
mod folder;
mod level_chores;
mod library;
mod moves;
mod name_index;
mod player_secret;
mod progress;
mod record;
pub mod recovery;
mod set_order;
mod set_summary;
mod store;
mod versioned;
mod window;

pub use file_list::{FileList, ListKind};
pub use folder::{DataFolder, LEVELS, REPLAYS, UNSAVED};
pub use level_chores::Chore;
pub use library::{Details, Entry};
pub use player_secret::PlayerSecret;
#[cfg(any(test, feature = "lab"))]
pub use progress::Progress;
pub use record::Course;
pub use store::{Achievement, Store};
#[cfg(any(test, feature = "lab"))]
pub use window::{parse_placement, placement_text};

#[cfg(test)]
mod tests;
