//! The socket trait that the netcode uses, and a simulation of a bad network link for the `sim_` settings and the
//! tests.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

/// The size in bytes of the largest packet that the game sends or accepts. It is small enough to cross any network path
/// without being fragmented.
pub const MAX_PACKET_BYTES: usize = 1200;
/// The largest number of packets that a simulated network link can hold at once. The link drops any more.
const MAX_IN_FLIGHT: usize = 8192;

/// A socket that sends and receives datagrams without blocking. As with UDP, packets may be lost, duplicated or
/// reordered.
pub trait Socket: Send {
    fn send(&mut self, to: SocketAddr, packet: Vec<u8>);
    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)>;
    /// Makes the socket simulate a bad network, by adding the given latency, jitter and loss in each direction.
    fn set_conditions(&mut self, conditions: LinkConditions);
    /// Returns whether an address is in a subnet that this machine is on.
    fn is_on_own_subnet(&mut self, _: IpAddr) -> bool {
        false
    }
}

/// What a client needs to reach a server: a newly opened socket, and the addresses that the host's name resolved to.
pub type ResolvedHost = (Box<dyn Socket>, Vec<SocketAddr>);

/// The latency, jitter and packet loss that a simulated network link adds in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LinkConditions {
    pub latency: Duration,
    /// The largest random amount by which a packet's delay differs from the latency. Jitter lets packets overtake each
    /// other.
    pub jitter: Duration,
    pub loss_percent: u32,
}

/// One direction of a simulated network link: a queue that delays packets and drops some at random.
pub struct Delay<T> {
    pub conditions: LinkConditions,
    rng: Xoshiro128PlusPlus,
    /// The packets that are still on their way, keyed by their time of arrival and then by the order in which they were
    /// sent.
    in_flight: BTreeMap<(Duration, u64), T>,
    sent: u64,
}

impl<T> Delay<T> {
    pub fn new(seed: u64) -> Self {
        let rng = Xoshiro128PlusPlus::seed_from_u64(seed);
        Self { conditions: LinkConditions::default(), rng, in_flight: BTreeMap::new(), sent: 0 }
    }

    /// Puts a packet on the simulated link at time `now`, unless it is randomly lost or the link is full.
    pub fn push(&mut self, now: Duration, packet: T) {
        let LinkConditions { latency, jitter, loss_percent } = self.conditions;
        if self.rng.random_range(0..100) >= loss_percent && self.in_flight.len() < MAX_IN_FLIGHT {
            let delay = (latency + self.rng.random_range(Duration::ZERO..=2 * jitter)).saturating_sub(jitter);
            self.sent += 1;
            self.in_flight.insert((now + delay, self.sent), packet);
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.in_flight.is_empty()
    }

    /// Removes and returns the next packet whose simulated delay has passed by `now`.
    pub fn pop(&mut self, now: Duration) -> Option<T> {
        self.in_flight.first_entry().filter(|first| first.key().0 <= now).map(|first| first.remove())
    }
}
