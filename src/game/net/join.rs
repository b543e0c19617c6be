//! From an address to a [`Client`], a step at a time, so that a menu can go on meanwhile.

use std::net::SocketAddr;
use std::time::Duration;

use super::connection::Connection;
use super::wire::{Handshake, MAX_PACKETS_PER_FRAME, Refusal, SessionKey, Token, VERSION};
use super::{Client, Parting};
use crate::game::platform::Socket;

const RESEND_AFTER: Duration = Duration::from_millis(100);
/// Longer than the worst round trip that the `sim_` settings allow.
const GIVE_UP_AFTER: Duration = Duration::from_millis(6500);
const DOWNLOAD_TIME_OUT: Duration = Duration::from_secs(60);

pub struct Joining {
    phase: Phase,
    name: String,
    password: String,
    nonce: Token,
    began_at: Duration,
    next_send_at: Duration,
}

enum Phase {
    /// A name may stand for several addresses. All are tried, and the first to answer wins.
    Hailing {
        socket: Box<dyn Socket>,
        addresses: Vec<SocketAddr>,
        probes: Vec<(SocketAddr, Duration)>,
    },
    Loading {
        connection: Box<Connection>,
        join: Handshake,
        round_trip: Duration,
    },
}

pub enum JoinState {
    Waiting(Box<Joining>),
    Joined(Box<Client>),
}

impl Joining {
    pub fn new(
        now: Duration,
        socket: Box<dyn Socket>,
        mut addresses: Vec<SocketAddr>,
        name: &str,
        password: &str,
    ) -> Self {
        addresses.truncate(8);
        let phase = Phase::Hailing { socket, addresses, probes: Vec::new() };
        Self {
            phase,
            name: name.into(),
            password: password.into(),
            nonce: rand::random(),
            began_at: now,
            next_send_at: now,
        }
    }

    pub fn poll(mut self, now: Duration, server_lead_frames: u32) -> Result<JoinState, Parting> {
        let (our_nonce, send) = (self.nonce, now >= self.next_send_at);
        if send {
            self.next_send_at = now + RESEND_AFTER;
        }
        let overdue = |limit| now > self.began_at + limit;
        self.phase = match self.phase {
            Phase::Hailing { .. } if overdue(GIVE_UP_AFTER) => return Err(Parting::NoAnswer),
            Phase::Hailing { mut socket, addresses, mut probes } => {
                if send {
                    for &address in &addresses {
                        let probe = probes.len() as u16;
                        let hello = Handshake::Hello { version: VERSION, nonce: our_nonce, probe, padding: [0; 32] };
                        socket.send(address, hello.encode());
                        probes.push((address, now));
                    }
                }
                match challenge(&mut *socket, our_nonce)?
                    .and_then(|(probe, cookie)| Some((*probes.get(probe)?, cookie)))
                {
                    None => Phase::Hailing { socket, addresses, probes },
                    Some(((address, sent_at), cookie)) => {
                        let key = SessionKey::new(&self.password, &our_nonce, &cookie);
                        let join = Handshake::Join {
                            nonce: our_nonce,
                            cookie,
                            name: self.name.clone(),
                            proof: key.proof(&self.name),
                        };
                        self.next_send_at = now;
                        Phase::Loading {
                            connection: Connection::new(now, socket, address, key).into(),
                            join,
                            round_trip: now - sent_at,
                        }
                    }
                }
            }
            Phase::Loading { .. } if overdue(DOWNLOAD_TIME_OUT) => return Err(Parting::TimedOut),
            Phase::Loading { mut connection, join, round_trip } => {
                connection.receive(now, |packet| answer(packet, our_nonce).map(drop))?;
                if connection.party_serial > 0
                    && let Some(snapshot) = connection.take_snapshot(now)?
                {
                    return Ok(JoinState::Joined(
                        Client::new(*connection, snapshot, round_trip, server_lead_frames).into(),
                    ));
                } else if connection.clock.newest > 0 {
                    connection.report(None, 0, Vec::new());
                } else if send {
                    connection.socket.send(connection.server, join.encode());
                }
                Phase::Loading { connection, join, round_trip }
            }
        };
        Ok(JoinState::Waiting(self.into()))
    }
}

fn challenge(socket: &mut dyn Socket, our_nonce: Token) -> Result<Option<(usize, Token)>, Parting> {
    let packets = std::iter::from_fn(|| socket.receive()).take(MAX_PACKETS_PER_FRAME);
    packets.map(|(_, packet)| answer(&packet, our_nonce)).find_map(Result::transpose).transpose()
}

/// A challenge's probe and cookie, or a refusal. Only who saw the `Hello` knows the nonce.
fn answer(packet: &[u8], our_nonce: Token) -> Result<Option<(usize, Token)>, Parting> {
    match Handshake::decode(packet) {
        Some(Handshake::Challenge { nonce, probe, cookie }) if nonce == our_nonce => Ok(Some((probe.into(), cookie))),
        Some(Handshake::Refused { nonce, reason }) if nonce == our_nonce => Err(match reason {
            Refusal::OtherVersion => Parting::OtherVersion,
            Refusal::Full => Parting::Full,
            Refusal::WrongPassword => Parting::WrongPassword,
            Refusal::Busy => Parting::Busy,
        }),
        _ => Ok(None),
    }
}
