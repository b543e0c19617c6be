//! A UDP socket that replies to each sender from the local address that the sender's packets arrived at.
//!
//! By default, a machine with several addresses replies from the one that its routing table prefers. A firewall on the
//! way then sees a reply from an address that was never contacted, and drops it.

use std::collections::HashMap;
use std::io::{self, IoSliceMut};
use std::mem;
use std::net::{IpAddr, SocketAddr, UdpSocket};

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};

/// The size in bytes of a socket's receive buffer, which fits the largest UDP datagram. The system may also deliver
/// several datagrams at once, up to this size in total.
const BUFFER_BYTES: usize = 1 << 16;
/// A socket remembers which local address to reply to each sender from, in two tables of at most this many senders
/// each. The limit keeps a flood of packets from using up the memory.
const MAX_SENDERS: usize = 4096;

/// A non-blocking UDP socket that replies to each sender from the local address that the sender's packets arrived at.
pub struct Port {
    socket: UdpSocket,
    is_ipv6: bool,
    /// The `quinn_udp` state through which the socket learns which local address a packet arrived at. It is `None` on a
    /// system that does not support that.
    state: Option<UdpSocketState>,
    /// The local address that each sender's last packet arrived at. New entries go in the first map. When that map is
    /// full it replaces the second, so the oldest senders are forgotten.
    reply_from: [HashMap<SocketAddr, IpAddr>; 2],
    buffer: Vec<u8>,
}

impl Port {
    pub fn new(socket: UdpSocket) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        let is_ipv6 = socket.local_addr()?.is_ipv6();
        let state = UdpSocketState::new((&socket).into()).ok();
        Ok(Self { socket, is_ipv6, state, reply_from: Default::default(), buffer: vec![0; BUFFER_BYTES] })
    }

    pub fn send(&self, to: SocketAddr, packet: &[u8]) -> io::Result<()> {
        let destination = match to.ip() {
            IpAddr::V4(ip) if self.is_ipv6 => SocketAddr::from((ip.to_ipv6_mapped(), to.port())),
            _ => to,
        };
        let Some(state) = &self.state else { return self.socket.send_to(packet, destination).map(drop) };
        let src_ip = self.reply_from.iter().find_map(|senders| senders.get(&to)).copied();
        let transmit = Transmit { destination, ecn: None, contents: packet, segment_size: None, src_ip };
        state.try_send((&self.socket).into(), &transmit)
    }

    /// Reads from the socket without blocking, and returns a sender's address with one or more packets from that
    /// sender.
    pub fn receive(&mut self) -> io::Result<(SocketAddr, impl Iterator<Item = &[u8]>)> {
        let mut received = [RecvMeta::default()];
        if let Some(state) = &self.state {
            state.recv((&self.socket).into(), &mut [IoSliceMut::new(&mut self.buffer)], &mut received)?;
        } else {
            (received[0].len, received[0].addr) = self.socket.recv_from(&mut self.buffer)?;
            received[0].stride = received[0].len;
        }
        let [RecvMeta { addr: mut from, len, stride, dst_ip, .. }] = received;
        from.set_ip(from.ip().to_canonical());
        if let Some(reply_from) = dst_ip {
            if self.reply_from[0].len() == MAX_SENDERS {
                self.reply_from[1] = mem::take(&mut self.reply_from[0]);
            }
            self.reply_from[0].insert(from, reply_from);
        }
        Ok((from, self.buffer[..len].chunks(stride.max(1))))
    }
}
