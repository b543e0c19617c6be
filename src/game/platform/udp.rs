//! Real UDP sockets, for IPv4 and IPv6 at once where the system has both.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use if_addrs::{IfAddr, Interface};
use socket2::{Domain, Type};

use super::port::Port;
use super::socket::{Delay, LinkConditions, MAX_PACKET_BYTES, Socket};
use super::{ResolvedHost, clock};

type Packet = (SocketAddr, Vec<u8>);

/// How often a background thread moves packets along a simulated network link. The simulated delays are accurate to
/// about this time.
const RELAY_PERIOD: Duration = Duration::from_millis(1);
/// The largest number of reads from a UDP socket in one batch, so that a flood of packets cannot stall the game.
const MAX_READS: usize = 64;
/// The machine's interfaces are listed again after this long, since one may come up during a game.
const INTERFACES_LAST: Duration = Duration::from_secs(2);

/// Opens a server's UDP socket on one address, or on all if `address` is `None`. Returns the socket and its port.
pub fn listen(address: Option<IpAddr>, port: u16) -> Result<(Box<dyn Socket>, u16)> {
    let place = address.map_or(format!("UDP port {port}"), |address| format!("UDP {}", SocketAddr::new(address, port)));
    let socket = bind(address, port).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("{place} is already in use: stop the other host, or set another `port`")
        }
        _ => anyhow!("cannot listen on {place}: {error}"),
    })?;
    let port = socket.local_addr()?.port();
    Ok((Box::new(Udp::new(socket)?), port))
}

/// Resolves a host's name and opens a client's socket on a new thread. The result arrives on the returned channel.
pub fn resolve_host(host: &str, port: u16) -> Receiver<Result<ResolvedHost>> {
    let (host, (sender, receiver)) = (host.to_owned(), mpsc::channel());
    let look_up = move || -> Result<ResolvedHost> {
        let addresses =
            (host.as_str(), port).to_socket_addrs().with_context(|| format!("cannot find the host {host:?}"))?;
        let socket = bind(None, 0).and_then(Udp::new).context("cannot open a UDP socket")?;
        Ok((Box::new(socket), addresses.collect()))
    };
    // If the player has cancelled meanwhile, the receiver is gone and the result is dropped.
    thread::spawn(move || sender.send(look_up()).is_ok());
    receiver
}

/// Returns the IP addresses at which other machines may be able to reach this one, with the IPv4 addresses first.
pub fn own_addresses() -> Vec<IpAddr> {
    let is_local_only = |address: &IpAddr| match address {
        IpAddr::V4(address) => address.is_loopback(),
        IpAddr::V6(address) => address.is_loopback() || address.is_unicast_link_local(),
    };
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(Interface::is_oper_up);
    let mut addresses: Vec<_> = interfaces.map(|it| it.ip()).filter(|address| !is_local_only(address)).collect();
    addresses.sort_by_key(IpAddr::is_ipv6);
    addresses
}

fn bind(address: Option<IpAddr>, port: u16) -> io::Result<UdpSocket> {
    let both_families = || {
        let socket = socket2::Socket::new(Domain::IPV6, Type::DGRAM, None)?;
        socket.set_only_v6(false)?;
        socket.bind(&SocketAddr::from((Ipv6Addr::UNSPECIFIED, port)).into())?;
        Ok(socket.into())
    };
    match address {
        Some(address) => UdpSocket::bind((address, port)),
        None => both_families().or_else(|error: io::Error| match error.kind() {
            ErrorKind::AddrInUse => Err(error),
            _ => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, port)),
        }),
    }
}

/// A real UDP socket with a simulated network link in each direction. The links pass packets straight through unless
/// the settings ask for simulated latency, jitter or loss.
struct Link {
    port: Port,
    outbound: Delay<Packet>,
    inbound: Delay<Packet>,
}

impl Link {
    fn send_due(&mut self, now: Duration) {
        while let Some((to, packet)) = self.outbound.pop(now) {
            // A packet that cannot be sent is a lost packet.
            self.port.send(to, &packet).ok();
        }
    }

    /// Sends the delayed packets that are due, and starts the simulated delay of the packets that have arrived.
    fn relay(&mut self, now: Duration) {
        self.send_due(now);
        for _ in 0..MAX_READS {
            if !self.read_socket(now) {
                break;
            }
        }
    }

    /// Moves waiting packets from the real socket into the simulated inbound link. Returns whether the socket may have
    /// more.
    fn read_socket(&mut self, now: Duration) -> bool {
        match self.port.receive() {
            Ok((from, packets)) => {
                for packet in packets.filter(|packet| packet.len() <= MAX_PACKET_BYTES) {
                    self.inbound.push(now, (from, packet.to_vec()));
                }
                true
            }
            // Windows reports the failure of an earlier send here, so only `WouldBlock` means that nothing is waiting.
            Err(error) => error.kind() != ErrorKind::WouldBlock,
        }
    }
}

struct Udp {
    link: Arc<Mutex<Link>>,
    has_relay: bool,
    interfaces: Vec<Interface>,
    lists_again_at: Duration,
}

impl Udp {
    fn new(socket: UdpSocket) -> io::Result<Self> {
        let [outbound, inbound] = rand::random::<[u64; 2]>().map(Delay::new);
        let link = Link { port: Port::new(socket)?, outbound, inbound };
        Ok(Self {
            link: Arc::new(Mutex::new(link)),
            has_relay: false,
            interfaces: Vec::new(),
            lists_again_at: Duration::ZERO,
        })
    }
}

fn lock(link: &Mutex<Link>) -> MutexGuard<'_, Link> {
    link.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Socket for Udp {
    fn send(&mut self, to: SocketAddr, packet: Vec<u8>) {
        let (mut link, now) = (lock(&self.link), clock::now());
        link.outbound.push(now, (to, packet));
        link.send_due(now);
    }

    fn receive(&mut self) -> Option<Packet> {
        let (mut link, now) = (lock(&self.link), clock::now());
        for _ in 0..MAX_READS {
            match link.inbound.pop(now) {
                None if link.read_socket(now) => {}
                packet => return packet,
            }
        }
        None
    }

    fn is_on_own_subnet(&mut self, ip: IpAddr) -> bool {
        if clock::now() >= self.lists_again_at {
            self.interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            self.lists_again_at = clock::now() + INTERFACES_LAST;
        }
        // A mask of 0 would take in the whole internet. Windows gives one where it does not know the prefix.
        self.interfaces.iter().any(|interface| match (&interface.addr, ip) {
            (IfAddr::V4(own), IpAddr::V4(ip)) => own.prefixlen > 0 && own.ip & own.netmask == ip & own.netmask,
            (IfAddr::V6(own), IpAddr::V6(ip)) => own.prefixlen > 0 && own.ip & own.netmask == ip & own.netmask,
            _ => false,
        })
    }

    /// Sets the simulated latency, jitter and loss, and starts a thread to move the delayed packets when one is first
    /// needed. The game polls its socket only once a frame, which is too seldom to time the delays.
    fn set_conditions(&mut self, conditions: LinkConditions) {
        let mut link = lock(&self.link);
        link.outbound.conditions = conditions;
        link.inbound.conditions = conditions;
        if !self.has_relay && conditions != LinkConditions::default() {
            self.has_relay = true;
            let link = Arc::downgrade(&self.link);
            thread::spawn(move || {
                while let Some(link) = link.upgrade() {
                    let now = clock::now();
                    lock(&link).relay(now);
                    // The socket must be free to close while this thread sleeps.
                    drop(link);
                    thread::sleep(RELAY_PERIOD);
                }
            });
        }
    }
}

impl Drop for Udp {
    /// Sends at once any packets that the simulated link is still delaying, so that a final goodbye message is not
    /// lost.
    fn drop(&mut self) {
        lock(&self.link).send_due(Duration::MAX);
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// Checks that a server replies from the address that it was contacted at. The test relies on Linux treating all of
    /// 127.0.0.0/8 as local, while preferring to reply from 127.0.0.1.
    #[test]
    fn host_answers_from_the_address_that_it_was_asked_on() {
        for listen_on in [None, Some(Ipv4Addr::UNSPECIFIED.into())] {
            let (mut host, port) = listen(listen_on, 0).unwrap();
            for asked_on in [[127, 0, 0, 2], [127, 0, 0, 3]].map(|ip| SocketAddr::from((ip, port))) {
                let client = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
                client.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
                client.send_to(b"hello", asked_on).unwrap();
                let mut tries = (0..30_000).inspect(|_| thread::sleep(Duration::from_millis(1)));
                let (from, packet) = tries.find_map(|_| host.receive()).unwrap();
                host.send(from, packet);
                assert_eq!(client.recv_from(&mut [0; 8]).unwrap(), (5, asked_on));
            }
        }
    }
}
