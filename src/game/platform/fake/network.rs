//! The network between the fake machines. Each socket gets the delay, jitter and loss that its `sim_` settings ask for,
//! from a fixed seed. The network also duplicates some packets.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use super::Universe;
use crate::game::platform::socket::{Conditions, Delay, Socket};

/// The size of the IPv6 and UDP headers, which is added to each packet when traffic is counted.
const HEADER_BYTES: u64 = 48;
const REPEAT_EVERY: u64 = 17;

/// A packet's bytes, together with the port that it is going to or has come from.
type Packet = (u16, Vec<u8>);

struct Port {
    outbound: Delay<Packet>,
    inbound: Delay<Packet>,
    /// The number of bytes sent from this port and the number sent to it, including packets that were lost.
    bytes: [u64; 2],
}

#[derive(Default)]
pub struct Network {
    ports: BTreeMap<u16, Port>,
    sent: u64,
}

impl Network {
    fn deliver(&mut self, now: Duration) {
        let mut due = Vec::new();
        for (&from, port) in &mut self.ports {
            due.extend(std::iter::from_fn(|| port.outbound.pop(now)).map(|(to, packet)| (from, to, packet)));
        }
        for (from, to, packet) in due {
            self.ports.entry(to).and_modify(|port| port.inbound.push(now, (from, packet)));
        }
    }
}

pub fn address(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

impl Universe {
    /// Opens a socket on the simulated network. If `port` is 0, the socket gets the lowest free port.
    pub fn open_socket(&self, port: u16) -> Box<dyn Socket> {
        let ports = &mut self.lock().network.ports;
        let port = if port == 0 { (1..).find(|port| !ports.contains_key(port)).unwrap() } else { port };
        let [outbound, inbound] = [0, 1].map(|way| Delay::new(2 * u64::from(port) + way));
        ports.insert(port, Port { outbound, inbound, bytes: [0; 2] });
        Box::new(FakeSocket { universe: self.clone(), port })
    }

    /// Returns the largest number of bytes that any one client has sent, and the largest number sent to any one client.
    /// Both include packet headers.
    pub fn most_client_traffic(&self, server_port: u16) -> [u64; 2] {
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
        let network = &mut shared.network;
        for (way, port) in [self.port, to.port()].into_iter().enumerate() {
            network.ports.entry(port).and_modify(|port| port.bytes[way] += HEADER_BYTES + packet.len() as u64);
        }
        network.sent += 1;
        let outbound = &mut network.ports.get_mut(&self.port).unwrap().outbound;
        if network.sent.is_multiple_of(REPEAT_EVERY) {
            outbound.push(shared.now, (to.port(), packet.clone()));
        }
        outbound.push(shared.now, (to.port(), packet));
        network.deliver(shared.now);
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let shared = &mut *self.universe.lock();
        shared.network.deliver(shared.now);
        shared.network.ports.get_mut(&self.port)?.inbound.pop(shared.now).map(|(from, packet)| (address(from), packet))
    }

    fn set_conditions(&mut self, conditions: Conditions) {
        let mut shared = self.universe.lock();
        let port = shared.network.ports.get_mut(&self.port).unwrap();
        port.outbound.conditions = conditions;
        port.inbound.conditions = conditions;
    }
}
