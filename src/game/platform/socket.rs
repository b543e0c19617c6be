//! A socket as the netcode sees it, and a link that is bad on purpose: for the `sim_` settings, and
//! for the tests.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

/// Fits any path's MTU.
pub const MAX_PACKET_BYTES: usize = 1200;
/// A link drops what it has no room for.
const MAX_IN_FLIGHT: usize = 8192;

/// Datagrams, which may be lost, repeated or reordered. Neither call blocks.
pub trait Socket: Send {
    fn send(&mut self, to: SocketAddr, packet: Vec<u8>);
    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)>;
    /// Makes the link worse on purpose, each way.
    fn set_conditions(&mut self, conditions: Conditions);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    pub latency: Duration,
    /// Each packet is early or late by up to this, so packets overtake each other.
    pub jitter: Duration,
    pub loss_percent: u32,
}

/// One direction of a link.
pub struct Delay<T> {
    pub conditions: Conditions,
    rng: Xoshiro128PlusPlus,
    /// By time of arrival, then order of sending.
    in_flight: BTreeMap<(Duration, u64), T>,
    sent: u64,
}

impl<T> Delay<T> {
    pub fn new(seed: u64) -> Self {
        Self {
            conditions: Conditions::default(),
            rng: Xoshiro128PlusPlus::seed_from_u64(seed),
            in_flight: BTreeMap::new(),
            sent: 0,
        }
    }

    pub fn push(&mut self, now: Duration, packet: T) {
        let Conditions { latency, jitter, loss_percent } = self.conditions;
        if self.rng.random_range(0..100) >= loss_percent && self.in_flight.len() < MAX_IN_FLIGHT {
            let delay = (latency + self.rng.random_range(Duration::ZERO..=2 * jitter)).saturating_sub(jitter);
            self.sent += 1;
            self.in_flight.insert((now + delay, self.sent), packet);
        }
    }

    /// The next packet that has arrived by `now`.
    pub fn pop(&mut self, now: Duration) -> Option<T> {
        self.in_flight.first_entry().filter(|first| first.key().0 <= now).map(|first| first.remove())
    }
}
