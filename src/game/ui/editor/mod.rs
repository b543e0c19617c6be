//! The level editor. It is given one event at a time and the time, and answers with [`Wish`]es. It changes a
//! [`Document`](crate::game::world::level::Document), and what it shows is that document compiled, on a thread of its own.

mod actions;
mod bars;
mod buffer;
mod draw;
mod file;
mod gesture;
mod handles;
mod panel;
mod preview;
mod search;
mod state;

pub use file::Folders;
pub use state::{Editor, Wish};

#[cfg(test)]
mod tests;
