//! A UDP socket that answers each sender from the address that the sender asked on.
//!
//! Left to itself, a machine with several addresses answers from the one that its routes prefer. A
//! firewall on the way then sees an answer from someone who was never asked, and drops it.

use std::collections::HashMap;
use std::io::{self, IoSliceMut};
use std::mem;
use std::net::{IpAddr, SocketAddr, UdpSocket};

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};

/// The largest datagram. The system may also join several into one of up to this size.
const BUFFER_BYTES: usize = 1 << 16;
/// Twice this many senders are remembered at most, so that a flood cannot use up the memory.
const MAX_SENDERS: usize = 4096;

pub struct Port {
    socket: UdpSocket,
    is_ipv6: bool,
    /// `None` on a system that does not tell where a packet came in.
    state: Option<UdpSocketState>,
    /// The address that each sender last asked on. When the first map is full, it replaces the second.
    asked_on: [HashMap<SocketAddr, IpAddr>; 2],
    buffer: Vec<u8>,
}

impl Port {
    pub fn new(socket: UdpSocket) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        Ok(Self {
            is_ipv6: socket.local_addr()?.is_ipv6(),
            state: UdpSocketState::new((&socket).into()).ok(),
            socket,
            asked_on: Default::default(),
            buffer: vec![0; BUFFER_BYTES],
        })
    }

    pub fn send(&self, to: SocketAddr, packet: &[u8]) -> io::Result<()> {
        let destination = match to.ip() {
            IpAddr::V4(ip) if self.is_ipv6 => SocketAddr::from((ip.to_ipv6_mapped(), to.port())),
            _ => to,
        };
        let Some(state) = &self.state else { return self.socket.send_to(packet, destination).map(drop) };
        let src_ip = self.asked_on.iter().find_map(|senders| senders.get(&to)).copied();
        let transmit = Transmit { destination, ecn: None, contents: packet, segment_size: None, src_ip };
        state.try_send((&self.socket).into(), &transmit)
    }

    /// A sender, and one or more of their packets.
    pub fn receive(&mut self) -> io::Result<(SocketAddr, impl Iterator<Item = &[u8]>)> {
        let mut received = [RecvMeta::default()];
        match &self.state {
            Some(state) => {
                state.recv((&self.socket).into(), &mut [IoSliceMut::new(&mut self.buffer)], &mut received)?;
            }
            None => {
                (received[0].len, received[0].addr) = self.socket.recv_from(&mut self.buffer)?;
                received[0].stride = received[0].len;
            }
        }
        let [RecvMeta { addr: mut from, len, stride, dst_ip, .. }] = received;
        from.set_ip(from.ip().to_canonical());
        if let Some(asked_on) = dst_ip {
            if self.asked_on[0].len() == MAX_SENDERS {
                self.asked_on[1] = mem::take(&mut self.asked_on[0]);
            }
            self.asked_on[0].insert(from, asked_on);
        }
        Ok((from, self.buffer[..len].chunks(stride.max(1))))
    }
}
