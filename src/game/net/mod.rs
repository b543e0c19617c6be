//! Network play. The world is deterministic, so only inputs are sent, apart from a snapshot when a client joins.
//! Nothing here reads a clock or opens a socket: the caller passes in the time and a
//! [`Socket`](crate::game::platform::Socket). `docs/netplay.md` explains the design.

mod address;
mod admission;
mod client;
mod connection;
mod disconnect;
mod guesses;
mod input_offset;
mod join;
mod peer;
mod seats;
mod server;
mod transfer;
mod trouble;
pub mod wire;

pub use address::Address;
pub use client::{Client, LinkStats};
pub use disconnect::DisconnectReason;
pub use join::{JoinState, Joining};
pub use seats::RemovedPlayer;
pub use server::Server;
pub use trouble::Trouble;
pub use wire::ByeReason;

#[cfg(test)]
mod admission_tests;
#[cfg(test)]
mod tests;
