//! Tickhopper: a small platformer, and a worked example of a fixed-rate game loop.

mod config;
mod files;
mod key;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
mod level;
mod replay;
mod report;
mod sim;
#[cfg(test)]
mod testing;
mod text;
pub mod timing;
mod view;
