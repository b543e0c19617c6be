//! Netplay. The world is deterministic, so inputs travel and state does not, but for a snapshot
//! when a client joins. Nothing here reads a clock or opens a socket: it is told the time, and
//! handed a [`Socket`]. `docs/netplay.md` explains the design.

mod address;
mod ahead;
mod chaser;
mod client;
mod connection;
mod door;
mod join;
mod pace;
mod peer;
mod server;
mod transfer;
pub mod wire;

use std::time::Duration;

use crate::game::platform::Socket;

pub use address::Address;
pub use chaser::Trouble;
pub use client::{Client, LinkStats};
pub use join::{JoinState, Joining};
pub use server::Server;
pub use wire::Farewell;

/// After this long with no packet, either side gives the other up.
const TIME_OUT: Duration = Duration::from_secs(10);
/// Bounds what a flood can cost one frame.
const MAX_PACKETS_PER_FRAME: usize = 1024;
/// The most frames of input in one packet.
const MAX_FRAMES_PER_PACKET: usize = 128;
/// The most frames of input that either side keeps waiting.
const MAX_BACKLOG: u64 = 2048;
/// A goodbye gets no answer, so it goes several times.
const GOODBYES: usize = 5;

/// Why a client is not, or no longer, in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    NoAnswer,
    Full,
    Busy,
    OtherVersion,
    WrongPassword,
    HostLeft,
    Removed,
    TimedOut,
    BadSnapshot,
}

impl std::fmt::Display for Parting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::NoAnswer => "no answer: check that a host is running there, and that its UDP port is open",
            Self::Full => "the game is full: it has eight players",
            Self::Busy => "the host is busy: too many have joined just now, so try again in 20 seconds",
            Self::OtherVersion => "the host runs another version of Tickhopper",
            Self::WrongPassword => "wrong password: it must be the host's, or empty if the host has none",
            Self::HostLeft => "the host left the game",
            Self::Removed => "the host removed you from the game",
            Self::TimedOut => "the connection timed out: nothing got through for ten seconds",
            Self::BadSnapshot => "the host sent a level or a world that is not valid",
        })
    }
}

impl std::error::Error for Parting {}

#[cfg(test)]
mod tests;
