//! The server: the master clock. It never waits for anyone.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use super::pace::PaceMeter;
use super::peer::{ALLOWED, Peer};
use super::transfer::{self, Upload};
use super::wire::{Handshake, Refusal, Sdat, SessionKey, ToClient, ToServer, Token, VERSION};
use super::{GOODBYES, MAX_BACKLOG, MAX_PACKETS_PER_FRAME, Socket};
use crate::limits::MAX_NAME_CHARS;
use crate::sim::{Event, Input, InputByte, Inputs, Level, MAX_PLAYERS, World};
use crate::text;
use crate::timing::Rate;

/// A cookie is good in the period in which it was made, and in the next.
const COOKIE_PERIOD: Duration = Duration::from_secs(10);
/// The most joins in two such periods.
const MAX_RECENT_JOINS: usize = 64;

pub struct Server {
    socket: Box<dyn Socket>,
    password: String,
    secret: [u8; 32],
    /// Cookies that have been used, and when, so that a replayed `Join` lets no one in.
    recent_joins: VecDeque<(Duration, Token)>,
    pace: PaceMeter,
    world: World,
    deflated_level: Vec<u8>,
    /// The inputs of the last frames, up to the world's.
    history: VecDeque<Inputs>,
    peers: [Option<Peer>; MAX_PLAYERS],
    /// Whether slot 0 is the host's own player.
    host_plays: bool,
    names: [String; MAX_PLAYERS],
    roster: u32,
    /// Who last had each slot, so that a player who comes back has the same colour.
    last_names: [String; MAX_PLAYERS],
}

impl Server {
    pub fn new(socket: Box<dyn Socket>, level: Arc<Level>, password: &str, host_name: Option<&str>) -> Self {
        let mut names: [String; MAX_PLAYERS] = Default::default();
        names[0] = host_name.map(shown_name).unwrap_or_default();
        Self {
            socket,
            password: password.into(),
            secret: rand::random(),
            recent_joins: VecDeque::new(),
            pace: PaceMeter::default(),
            deflated_level: transfer::deflate(&level),
            world: World::new(level, 0),
            history: VecDeque::new(),
            peers: Default::default(),
            host_plays: host_name.is_some(),
            names,
            roster: 1,
            last_names: Default::default(),
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// By slot; empty where there is no one.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The real speed, while it does not reach `frame_speed`.
    pub fn slow_speed(&self) -> Option<Rate> {
        self.pace.slow_speed()
    }

    pub fn socket(&mut self) -> &mut dyn Socket {
        &mut *self.socket
    }

    /// Everyone moves on together, and `frame_num` goes on counting.
    pub fn change_level(&mut self, level: Arc<Level>) {
        self.deflated_level = transfer::deflate(&level);
        self.world = World::new(level, self.world.frame);
        self.peers.iter_mut().flatten().for_each(|peer| peer.has_other_level = true);
    }

    /// One frame: reads packets, steps the world, and sends each client an `sdat`. Gives the inputs.
    pub fn frame(&mut self, now: Duration, frame_speed: Rate, host_input: Input, events: &mut Vec<Event>) -> Inputs {
        self.pace.count_frame(now, frame_speed);
        for _ in 0..MAX_PACKETS_PER_FRAME {
            let Some((from, packet)) = self.socket.receive() else { break };
            self.read(now, from, &packet);
        }
        for slot in 0..MAX_PLAYERS {
            if let Some(peer) = self.peers[slot].as_ref().filter(|peer| peer.has_timed_out(now)) {
                self.socket.send(peer.address, peer.key.seal(&ToClient::Bye { timed_out: true }));
                self.remove(slot, "timed out");
            }
        }

        let frame = self.world.frame + 1;
        let mut inputs =
            self.peers.each_mut().map(|peer| peer.as_mut().map_or(Input::NONE, |peer| peer.input_for(frame)));
        if self.host_plays {
            inputs[0] = host_input & ALLOWED | Input::PRESENT;
        }
        self.world.step(&inputs, events);
        if self.history.len() as u64 == MAX_BACKLOG {
            self.history.pop_front();
        }
        self.history.push_back(inputs);

        // After the step, so that a frame's number names one world only, even where the level changes.
        for (slot, peer) in self.peers.iter_mut().enumerate() {
            if let Some(peer) = peer.as_mut().filter(|peer| peer.needs_snapshot(now, frame)) {
                peer.begin_upload(now, frame, Upload::new(slot, inputs, &self.deflated_level, &self.world));
            }
        }
        self.send_all(frame_speed);
        inputs
    }

    fn send_all(&mut self, frame_speed: Rate) {
        let (frame, checksum) = (self.world.frame, self.world.checksum() as u32);
        for peer in self.peers.iter_mut().flatten() {
            let (address, key) = (peer.address, peer.key);
            let mut send = |message| self.socket.send(address, key.seal::<ToClient>(&message));
            if let Some(upload) = &mut peer.upload {
                upload.chunks(peer.epoch).into_iter().map(ToClient::Chunk).for_each(&mut send);
            }
            if peer.roster != self.roster && frame.is_multiple_of(4) {
                send(ToClient::Roster { serial: self.roster, names: self.names.clone().into() });
            }
            let frames = peer.frames_to_send(frame);
            let inputs_of = |earlier: u64| self.history[self.history.len() - 1 - (frame - earlier) as usize];
            send(ToClient::Sdat(Sdat {
                frame,
                checksum,
                frame_speed: frame_speed.fraction(),
                slow_speed: self.pace.slow_speed().map(Rate::fraction),
                echo: peer.echo,
                late_inputs: peer.late_inputs,
                epoch: peer.epoch,
                first: *frames.start(),
                inputs: frames.map(|frame| inputs_of(frame).map(InputByte::from)).collect(),
            }));
        }
    }

    /// Whatever is not understood is dropped without a word, so that junk cannot fill the log.
    fn read(&mut self, now: Duration, from: SocketAddr, packet: &[u8]) {
        if let Some(slot) = self.slot_of(from)
            && let Some(peer) = &mut self.peers[slot]
            && let Some(message) = peer.key.open(packet)
        {
            match message {
                ToServer::Report(report) => peer.read(now, self.world.frame, report),
                ToServer::Bye => self.remove(slot, "left"),
            }
        } else if let Some(answer) = Handshake::decode(packet).and_then(|handshake| self.greet(now, from, handshake)) {
            self.socket.send(from, answer.encode());
        }
    }

    fn greet(&mut self, now: Duration, from: SocketAddr, handshake: Handshake) -> Option<Handshake> {
        match handshake {
            Handshake::Hello { version: VERSION, nonce, probe, .. } => {
                Some(Handshake::Challenge { nonce, probe, cookie: self.cookie(now, from, &nonce) })
            }
            Handshake::Hello { nonce, .. } => Some(Handshake::Refused { nonce, reason: Refusal::OtherVersion }),
            Handshake::Join { nonce, cookie, name, proof } => {
                self.recent_joins.retain(|&(at, _)| now < at + 2 * COOKIE_PERIOD);
                let ours =
                    [now, now.saturating_sub(COOKIE_PERIOD)].iter().any(|&at| self.cookie(at, from, &nonce) == cookie);
                if !ours || self.recent_joins.iter().any(|used| used.1 == cookie) {
                    return None;
                }
                if self.recent_joins.len() == MAX_RECENT_JOINS {
                    return Some(Handshake::Refused { nonce, reason: Refusal::Busy });
                }
                let key = SessionKey::new(&self.password, &nonce, &cookie);
                if key.proof(&name) != proof {
                    return Some(Handshake::Refused { nonce, reason: Refusal::WrongPassword });
                }
                if !self.admit(Peer::new(now, from, key), &name) {
                    return Some(Handshake::Refused { nonce, reason: Refusal::Full });
                }
                self.recent_joins.push_back((now, cookie));
                None
            }
            Handshake::Refused { .. } | Handshake::Challenge { .. } => None,
        }
    }

    /// Only the time since this server started goes in, so nobody's wall clock matters.
    fn cookie(&self, at: Duration, address: SocketAddr, nonce: &Token) -> Token {
        let mut cookie = Token::default();
        let period = format!("{} {address}", at.as_secs() / COOKIE_PERIOD.as_secs());
        blake3::Hasher::new_keyed(&self.secret)
            .update(nonce)
            .update(period.as_bytes())
            .finalize_xof()
            .fill(&mut cookie);
        cookie
    }

    /// Says whether there was room.
    fn admit(&mut self, peer: Peer, name: &str) -> bool {
        if let Some(slot) = self.slot_of(peer.address) {
            self.remove(slot, "is joining again");
        }
        let wanted = shown_name(name);
        let numbered = (2..).map(|number| format!("{} {number}", text::plain(&wanted, MAX_NAME_CHARS - 2)));
        let name =
            [wanted.clone()].into_iter().chain(numbered).find(|name| !self.names.contains(name)).unwrap_or_default();
        let free = (0..MAX_PLAYERS).filter(|&slot| self.names[slot].is_empty());
        let Some(slot) = free.min_by_key(|&slot| (self.last_names[slot] != name, !self.last_names[slot].is_empty()))
        else {
            return false;
        };
        log::info!("{name:?} joined from {}", peer.address);
        self.peers[slot] = Some(peer);
        self.names[slot] = name;
        self.roster += 1;
        true
    }

    fn remove(&mut self, slot: usize, why: &str) {
        log::info!("{:?} {why}", self.names[slot]);
        self.last_names[slot] = std::mem::take(&mut self.names[slot]);
        self.peers[slot] = None;
        self.roster += 1;
    }

    fn slot_of(&self, address: SocketAddr) -> Option<usize> {
        self.peers.iter().position(|peer| peer.as_ref().is_some_and(|peer| peer.address == address))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        for peer in self.peers.iter().flatten() {
            (0..GOODBYES)
                .for_each(|_| self.socket.send(peer.address, peer.key.seal(&ToClient::Bye { timed_out: false })));
        }
    }
}

/// Plain, short and never empty.
fn shown_name(name: &str) -> String {
    Some(text::plain(name, MAX_NAME_CHARS)).filter(|name| !name.is_empty()).unwrap_or_else(|| "Hopper".into())
}
