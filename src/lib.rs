//! A fixed-rate game loop, and Tickhopper, the small platformer that runs on it.
//!
//! The part to take for a game of your own is [`timing`]. To see it in a whole game, read `src/game/loops.rs`, which
//! holds the menu loop and the game loop.
//!
//! | features | what you get | dependencies |
//! |---|---|---|
//! | `default-features = false` | [`timing`] | none |
//! | `sdl` | `timing::MenuTimer` as well | `sdl2` |
//! | `game`, the default | the game as well, and `run` | many |

pub mod timing;

/// The programs in the README and the guide are compiled and run with the tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/timing.md")]
struct Manual;

#[cfg(feature = "game")]
mod game;

#[cfg(feature = "game")]
pub use game::cli::run;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub use game::cli::{fuzz, lab};
