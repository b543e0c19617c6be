//! The picture of a world: its tiles, its moving things and its effects, as a camera sees them.

pub mod actors;
pub mod backdrop;
pub mod camera;
pub mod cast;
pub mod clockwork;
pub mod effects;
pub mod look;
pub mod mark;
pub mod pane;
pub mod sign;
pub mod stage;
pub mod tiles;
