//! What the fake machines of a test share: virtual time, the turns in which they run, and sockets to each other.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use super::network::{Network, Port, address};
use crate::game::platform::socket::{Delay, LinkConditions, Socket};

#[derive(Default)]
pub(super) struct Shared {
    now: Duration,
    /// The fake machines that are asleep, each as the virtual time at which it wakes and its id.
    pub sleepers: BTreeSet<(Duration, usize)>,
    running: usize,
    pub threads: Vec<Thread>,
    network: Network,
}

/// The virtual clock and the simulated network that all the fake machines of a test share.
#[derive(Clone, Default)]
pub struct Universe(Arc<Mutex<Shared>>);

impl Universe {
    pub fn now(&self) -> Duration {
        self.lock().now
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts fake machine `id` to sleep until `wake_at`, and lets the machine that wakes first run. If `wake_at` is
    /// `None`, machine `id` has ended, and this method returns without waiting.
    pub(super) fn hand_over(&self, id: usize, wake_at: Option<Duration>) {
        let mut shared = self.lock();
        let now = shared.now;
        shared.sleepers.extend(wake_at.map(|time| (time.max(now), id)));
        let Some((time, next)) = shared.sleepers.pop_first() else { return };
        shared.now = time;
        shared.running = next;
        if next != id {
            let thread = shared.threads[next].clone();
            drop(shared);
            thread.unpark();
            if wake_at.is_some() {
                self.wait_for_turn(id);
            }
        }
    }

    pub(super) fn wait_for_turn(&self, id: usize) {
        while self.lock().running != id {
            thread::park();
        }
    }

    /// Opens a socket on the simulated network. If `port` is 0, the socket gets the lowest free port.
    pub fn open_socket(&self, port: u16) -> Box<dyn Socket> {
        let ports = &mut self.lock().network.ports;
        let port = if port == 0 { (1..).find(|port| !ports.contains_key(port)).unwrap() } else { port };
        let [outbound, inbound] = [0, 1].map(|way| Delay::new(2 * u64::from(port) + way));
        ports.insert(port, Port { outbound, inbound, bytes: [0; 2] });
        Box::new(FakeSocket { universe: self.clone(), port })
    }

    /// Measures a test's network traffic. Returns the most bytes that any one client has sent, and the most sent to any
    /// one client, both including packet headers.
    pub fn max_client_traffic(&self, server_port: u16) -> [u64; 2] {
        let ports = &self.lock().network.ports;
        [0, 1].map(|way| {
            ports.iter().filter(|(port, _)| **port != server_port).map(|(_, port)| port.bytes[way]).max().unwrap_or(0)
        })
    }
}

struct FakeSocket {
    universe: Universe,
    port: u16,
}

impl Socket for FakeSocket {
    fn send(&mut self, to: SocketAddr, packet: Vec<u8>) {
        let shared = &mut *self.universe.lock();
        shared.network.send(shared.now, self.port, to.port(), packet);
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let shared = &mut *self.universe.lock();
        shared.network.deliver(shared.now);
        shared.network.ports.get_mut(&self.port)?.inbound.pop(shared.now).map(|(from, packet)| (address(from), packet))
    }

    fn set_conditions(&mut self, conditions: LinkConditions) {
        let mut shared = self.universe.lock();
        let port = shared.network.ports.get_mut(&self.port).unwrap();
        port.outbound.conditions = conditions;
        port.inbound.conditions = conditions;
    }
}
