//! Where a frame's inputs come from: the player, a replay, clients, or a server.
//!
//! A [`Mode`] is given what it needs, steps the world, and answers with [`Outcome`]s. It records
//! nothing, saves nothing and changes no scene: the game loop does that.

mod contract;
mod guest;
mod host;
mod solo;
mod tour;
mod trouble;
mod viewer;

pub use contract::{End, Given, Mode, Outcome, Results};
pub use guest::Call;
#[cfg(test)]
pub use guest::Guest;
pub use host::Host;
pub use solo::Solo;
pub use viewer::Viewer;
