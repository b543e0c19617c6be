//! Where a frame's inputs come from: the player, a couch, a replay, clients, or a server.
//!
//! A [`Mode`] is given what it needs, steps the world, and answers with [`Outcome`]s. It records
//! nothing, saves nothing and changes no scene: the game loop does that.

mod attempt;
mod contract;
mod couch;
mod guest;
mod host;
mod results;
mod rounds;
mod solo;
mod tour;
mod tower_run;
mod trial;
mod viewer;

pub use contract::{Alone, End, Gathering, Given, Mode, Order, Outcome, Part};
pub use couch::Couch;
pub use guest::Call;
#[cfg(test)]
pub use guest::Guest;
pub use host::{Host, Opening};
pub use results::Results;
pub use solo::Solo;
pub use tower_run::TowerRun;
pub use trial::Trial;
pub use viewer::Viewer;
