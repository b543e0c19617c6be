//! The level editor. It is given one event at a time and the time, and answers with [`Wish`]es. It changes a
//! [`Document`](crate::game::world::level::Document), and what it shows is that document compiled, on a thread of its own.

mod actions;
mod bars;
mod draw;
mod file;
mod gestures;
mod handles;
mod history;
mod jobs;
mod panel;
mod proof;
mod state;

pub use file::Folders;
pub use state::{Editor, Wish};

#[cfg(test)]
mod tests;
