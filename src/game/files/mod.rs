//! Reading and writing files safely, and making the text in them ordinary. Nothing here knows of the game.

mod disk;
pub mod output;
pub mod spool;
pub mod text;

pub use disk::*;
