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

#[cfg(feature = "game")]
mod game;

#[cfg(feature = "game")]
pub use game::cli::run;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub use game::cli::{fuzz, lab};
