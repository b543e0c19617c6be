//! The menus: a stack of screens. They run alone in the menu loop, or over a game in its loop.
//!
//! They are shown [`Facts`] and one event at a time, and answer with [`Request`]s. They change
//! nothing themselves.

mod contract;
mod couch;
mod form;
mod gathering;
mod item;
mod keys;
mod layer;
mod mouse;
mod options;
mod rebind;
mod replays;
mod screens;
mod solo;
mod stack;
mod tower;
mod workshop;

pub use contract::{Choice, Facts, Request, Start};
pub use stack::Menus;
