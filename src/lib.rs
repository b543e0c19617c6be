//! A fixed-rate game loop, and Tickhopper, the small platformer that runs on it.
//!
//! The part to take is [`timing`]. To see it in a whole game, read `App::run` in
//! `src/app/mod.rs`, which is both loops, and `Game::frame` in `src/app/game/mod.rs`.
//!
//! | features | what you get | dependencies |
//! |---|---|---|
//! | `default-features = false` | [`timing`] | none |
//! | `sdl` | `timing::MenuTimer` as well | `sdl2` |
//! | `game`, the default | the game as well, and `run` | many |

pub mod timing;

/// The README's code is compiled and run with the tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(test, feature = "game"))]
mod testing;

#[cfg(feature = "game")]
pub use program::run;

#[cfg(feature = "game")]
mod app;
#[cfg(feature = "game")]
mod audio;
#[cfg(feature = "game")]
mod binding;
#[cfg(feature = "game")]
mod cheat;
#[cfg(feature = "game")]
mod cli;
#[cfg(feature = "game")]
mod config;
#[cfg(feature = "game")]
mod controls;
#[cfg(feature = "game")]
mod editor;
#[cfg(feature = "game")]
mod files;
#[cfg(feature = "game")]
mod ini;
#[cfg(feature = "game")]
mod key;
#[cfg(feature = "game")]
mod launch;
#[cfg(feature = "game")]
mod level;
#[cfg(feature = "game")]
mod limits;
#[cfg(feature = "game")]
mod logging;
#[cfg(feature = "game")]
mod menu;
#[cfg(feature = "game")]
mod mode;
#[cfg(feature = "game")]
mod net;
#[cfg(feature = "game")]
mod output;
#[cfg(feature = "game")]
mod pad;
#[cfg(feature = "game")]
mod party;
#[cfg(feature = "game")]
mod platform;
#[cfg(feature = "game")]
mod program;
#[cfg(feature = "game")]
mod replay;
#[cfg(feature = "game")]
mod report;
#[cfg(feature = "game")]
mod search;
#[cfg(feature = "game")]
mod sim;
#[cfg(feature = "game")]
mod spool;
#[cfg(feature = "game")]
mod store;
#[cfg(feature = "game")]
mod text;
#[cfg(feature = "game")]
mod tools;
#[cfg(feature = "game")]
mod trace;
#[cfg(feature = "game")]
mod view;

#[cfg(any(all(test, feature = "game"), feature = "lab"))]
#[doc(hidden)]
pub mod fuzz;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
