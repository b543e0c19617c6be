//! Tickhopper: a small platformer, and a worked example of a fixed-rate game loop.

mod config;
mod files;
mod key;
mod text;
pub mod timing;
