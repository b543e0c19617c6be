//! Tickhopper: a small platformer, and a worked example of a fixed-rate game loop.

pub mod timing;
