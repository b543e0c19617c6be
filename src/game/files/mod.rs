//! Helpers for reading and writing files safely, and for decoding and cleaning up text. Nothing here knows of the game.

mod atomic;
mod background;
mod encoding;
mod name;
pub mod output;
mod retry;
pub mod spool;
mod temporary;
pub mod text;
mod version;
mod watch;

pub use atomic::{cannot_write, write_atomically, write_new_file, write_private};
#[cfg(target_os = "linux")]
pub use background::may_have_seccomp_filter;
pub use background::spawn_in_background;
pub use name::{safe_stem, slug};
pub use retry::retry_if_locked;
pub use temporary::{flush_to_disk, remove_abandoned_files};
pub use version::NewerVersion;
pub use watch::Watch;

#[cfg(test)]
mod tests;
