//! Joining a game: from a server's address to a [`Client`], without blocking, so that a menu can keep running.

use std::net::SocketAddr;
use std::time::Duration;

use super::connection::Connection;
use super::wire::{Handshake, MAX_PACKETS_PER_FRAME, Refusal, SessionKey, Token, VERSION, seat_ticket};
use super::{Client, DisconnectReason};
use crate::game::platform::Socket;

const RESEND_AFTER: Duration = Duration::from_millis(100);
/// A client stops trying to join after this long with no answer. It is longer than the worst round trip that the
/// settings for simulating a bad network allow.
const GIVE_UP_AFTER: Duration = Duration::from_millis(6500);
const DOWNLOAD_TIME_OUT: Duration = Duration::from_secs(60);
/// If a host's name resolves to many addresses, a client tries only this many of them.
const MAX_ADDRESSES: usize = 8;

/// This struct is an attempt to join a network game that is still in progress. Poll it once a frame.
pub struct Joining {
    stage: Stage,
    name: String,
    password: String,
    player_secret: Token,
    nonce: Token,
    began_at: Duration,
    next_send_at: Duration,
}

enum Stage {
    /// In this first stage of joining a network game, the client is sending greetings to every address that the host's
    /// name resolves to, and will use the first to answer.
    Probing { socket: Box<dyn Socket>, addresses: Vec<SocketAddr>, probes: Vec<(SocketAddr, Duration)> },
    /// In this stage of joining a network game, a server has answered, and the client is asking to join and then
    /// downloading the level and its current state.
    Loading { connection: Box<Connection>, join: Handshake, round_trip: Duration },
}

pub enum JoinState {
    Waiting(Box<Joining>),
    Joined(Box<Client>),
}

impl Joining {
    /// Begins to join the first of `addresses` that answers. The server knows a player who has been in its game before
    /// by `player_secret`.
    pub fn new(
        now: Duration,
        socket: Box<dyn Socket>,
        addresses: Vec<SocketAddr>,
        name: &str,
        password: &str,
        player_secret: Token,
    ) -> Self {
        let addresses = addresses.into_iter().take(MAX_ADDRESSES).collect();
        let stage = Stage::Probing { socket, addresses, probes: Vec::new() };
        let nonce = rand::random();
        Self {
            stage,
            name: name.into(),
            password: password.into(),
            player_secret,
            nonce,
            began_at: now,
            next_send_at: now,
        }
    }

    /// Advances the attempt to join a network game, and returns either the connected client or the attempt to poll
    /// again. `server_lead_frames` is how many frames the client will stay behind the server.
    pub fn poll(mut self, now: Duration, server_lead_frames: u32) -> Result<JoinState, DisconnectReason> {
        let (our_nonce, send) = (self.nonce, now >= self.next_send_at);
        if send {
            self.next_send_at = now + RESEND_AFTER;
        }
        let overdue = |limit| now > self.began_at + limit;
        self.stage = match self.stage {
            Stage::Probing { .. } if overdue(GIVE_UP_AFTER) => return Err(DisconnectReason::NoAnswer),
            Stage::Probing { mut socket, addresses, mut probes } => {
                if send {
                    for &address in &addresses {
                        let probe = probes.len() as u16;
                        let hello = Handshake::Hello { version: VERSION, nonce: our_nonce, probe, padding: [0; 32] };
                        socket.send(address, hello.encode());
                        probes.push((address, now));
                    }
                }
                if let Some(Challenge { probe, cookie, server_id }) = receive_challenge(&mut *socket, our_nonce)?
                    && let Some(&(address, sent_at)) = probes.get(probe)
                {
                    let key = SessionKey::new(&self.password, &our_nonce, &cookie);
                    let masked_ticket = key.mask(&seat_ticket(&self.player_secret, &server_id));
                    let proof = key.proof(&self.name, &masked_ticket);
                    let join =
                        Handshake::Join { nonce: our_nonce, cookie, name: self.name.clone(), masked_ticket, proof };
                    let connection = Connection::new(now, socket, address, key).into();
                    self.next_send_at = now;
                    Stage::Loading { connection, join, round_trip: now - sent_at }
                } else {
                    Stage::Probing { socket, addresses, probes }
                }
            }
            Stage::Loading { .. } if overdue(DOWNLOAD_TIME_OUT) => return Err(DisconnectReason::TimedOut),
            Stage::Loading { mut connection, join, round_trip } => {
                connection.receive(now, |packet| read_answer(packet, our_nonce).map(drop))?;
                if connection.party_serial > 0
                    && let Some(snapshot) = connection.take_snapshot(now)?
                {
                    let client = Client::new(*connection, snapshot, round_trip, server_lead_frames);
                    return Ok(JoinState::Joined(client.into()));
                } else if connection.clock.newest > 0 {
                    connection.report(None, 0, Vec::new());
                } else if send {
                    connection.socket.send(connection.server, join.encode());
                }
                Stage::Loading { connection, join, round_trip }
            }
        };
        Ok(JoinState::Waiting(self.into()))
    }
}

/// A `Challenge` is a server's answer to the client's greeting with the number `probe`.
struct Challenge {
    probe: usize,
    /// The client must send this token back in order to join.
    cookie: Token,
    server_id: Token,
}

fn receive_challenge(socket: &mut dyn Socket, our_nonce: Token) -> Result<Option<Challenge>, DisconnectReason> {
    for (_, packet) in std::iter::from_fn(|| socket.receive()).take(MAX_PACKETS_PER_FRAME) {
        if let Some(challenge) = read_answer(&packet, our_nonce)? {
            return Ok(Some(challenge));
        }
    }
    Ok(None)
}

/// Decodes a server's answer to a client's greeting. It fails if the server refuses. A packet without `our_nonce`,
/// the greeting's random value, is ignored.
fn read_answer(packet: &[u8], our_nonce: Token) -> Result<Option<Challenge>, DisconnectReason> {
    match Handshake::decode(packet) {
        Some(Handshake::Challenge { nonce, probe, cookie, server_id }) if nonce == our_nonce => {
            Ok(Some(Challenge { probe: probe.into(), cookie, server_id }))
        }
        Some(Handshake::Refused { nonce, reason }) if nonce == our_nonce => Err(match reason {
            Refusal::OtherVersion => DisconnectReason::HostIsOlder,
            Refusal::HostIsNewer => DisconnectReason::HostIsNewer,
            Refusal::NotNearby => DisconnectReason::NotNearby,
            Refusal::TooManyTries => DisconnectReason::TooManyTries,
            Refusal::Removed => DisconnectReason::Removed,
            Refusal::Full => DisconnectReason::Full,
            Refusal::WrongPassword => DisconnectReason::WrongPassword,
            Refusal::Busy => DisconnectReason::Busy,
        }),
        _ => Ok(None),
    }
}
