//! The menus: a stack of screens. They run alone in the menu loop, or over a game in its loop.
//!
//! The menus are given a [`MenuContext`] and one event at a time, and answer with [`Request`](super::Request)s. They
//! change nothing outside themselves.

mod context;
mod couch;
mod draw;
mod form;
mod item;
mod keys;
mod layer;
mod level_choice;
mod level_files;
mod list;
mod mouse;
mod multiplayer;
mod options;
mod rebind;
mod rename;
mod replays;
mod screens;
mod solo;
mod stack;
mod tower;

pub use context::MenuContext;
pub use stack::Menus;
