//! The level editor. The loop gives it input events and the time, and it answers with [`Request`](super::Request)s.
//!
//! [`Editor`] is made of parts that each do one job, and that know nothing of the editor as a whole:
//!
//! | file | its part |
//! |---|---|
//! | `buffer`, `file` | the level's text with its undo history and selection, and its file on disk |
//! | `preview` | that text compiled and checked on other threads, which is what the map shows |
//! | `viewport`, `timeline` | the part of the map and the moment in time that are shown |
//! | `toolbox`, `gesture`, `handles` | the chosen tool, and the mouse drag that is in progress |
//! | `panel`, `property` | the side panel, and the values that it edits |
//! | `search` | the background search for a way through the level |
//!
//! `state` puts the parts together, `actions` routes input to them, `bars` lays out the widgets, and `draw` draws.

mod actions;
mod bars;
mod buffer;
mod draw;
mod file;
mod gesture;
mod handles;
mod panel;
mod preview;
mod property;
mod search;
mod state;
mod timeline;
mod toolbox;
mod viewport;
mod widget;

pub use file::Folders;
pub use state::Editor;

#[cfg(test)]
mod tests;
