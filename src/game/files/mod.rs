//! Helpers for reading and writing files safely, and for decoding and cleaning up text. Nothing here knows of the game.

mod atomic;
pub mod output;
pub mod spool;
pub mod text;

pub use atomic::*;
