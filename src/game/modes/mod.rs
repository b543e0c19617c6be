//! The ways to play, which differ in where a frame's inputs come from: one player, a couch, a replay, clients, or a
//! server.
//!
//! Each way is a [`Mode`]. A mode steps the world and says what happened, as a list of [`Outcome`]s. It records
//! nothing, saves nothing and changes no scene: the game loop does that.

mod attempt;
mod client;
mod command;
mod couch;
mod host;
mod info;
mod mode;
mod playlist;
mod results;
mod rounds;
mod solo;
mod test_play;
mod tower_run;
mod transition;
mod viewer;

pub use client::{ClientMode, JoinAttempt};
pub use command::Command;
pub use couch::Couch;
pub use host::{Host, HostKind};
pub use info::{ModeInfo, MultiplayerInfo, Role};
pub use mode::{Measured, Mode, ModeContext, Outcome};
pub use playlist::Onward;
pub use results::Results;
#[cfg(test)]
pub use results::beaten_run;
pub use solo::Solo;
pub use test_play::TestPlay;
pub use tower_run::TowerRun;
pub use transition::{Bookmark, Start, Transition};
pub use viewer::Viewer;
