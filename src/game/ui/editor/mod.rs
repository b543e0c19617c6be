//! The level editor. The loop gives it input events and the time, and it answers with [`Request`](super::Request)s.
//!
//! [`Editor`] is made of parts that each do one job, and that know nothing of the editor as a whole:
//!
//! | file | its part |
//! |---|---|
//! | `buffer` | the level's text, with its undo history, its selection and whatever is floating |
//! | `file` | its file on disk, and its recovery copy, which keeps unsaved work through a crash |
//! | `preview` | that text compiled and checked on other threads, which is what the map shows |
//! | `viewport`, `timeline` | the part of the map and the moment in time that are shown |
//! | `toolbox`, `gesture`, `handles` | the chosen tool, and the mouse drag that is in progress |
//! | `panel`, `property` | the side panel, and the values that it edits |
//! | `search`, `medals` | the background search for a way through the level, and the medal times that runs suggest |
//! | `dialog` | the questions that the user must answer |
//!
//! `state` puts the parts together. `input` and `keys` turn events into actions, and `actions` carries those out. `bars`
//! lays out the widgets, `links` shows and makes the links between objects, and `draw` draws.

mod actions;
mod bars;
mod buffer;
mod dialog;
mod draw;
mod file;
mod gesture;
mod handles;
mod input;
mod keys;
mod links;
mod medals;
mod panel;
mod preview;
mod property;
mod question;
mod search;
mod state;
mod timeline;
mod toolbox;
mod viewport;
mod widget;

pub use file::Folders;
pub use state::Editor;

#[cfg(test)]
mod rework_tests;
#[cfg(test)]
mod safety_tests;
#[cfg(test)]
mod tests;
