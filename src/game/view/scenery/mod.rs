//! Drawing of the world: its tiles, its moving objects and its effects, as a camera sees them.

pub mod actors;
pub mod backdrop;
pub mod bell;
pub mod camera;
pub mod clock_mark;
pub mod effects;
pub mod forecast;
pub mod inlays;
pub mod labels;
pub mod landmark;
pub mod lever_guide;
pub mod lever_targets;
pub mod looks;
pub mod mechanisms;
pub mod options;
pub mod pane;
pub mod projection;
pub mod roster;
pub mod screenful;
pub mod sign;
pub mod tiles;
pub mod time_look;
pub mod units;
pub mod world_view;
pub mod zones;
