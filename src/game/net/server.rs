//! The server, whose clock every client follows.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use super::admission::{Admission, Decision, Room};
use super::peer::{Peer, Presence};
use super::seats::{LookOf, RemovedPlayer, Seats};
use super::transfer::{Upload, deflate};
use super::wire::{
    ByeReason, CLIENT_INPUTS, GOODBYES, Handshake, MAX_BACKLOG, MAX_PACKETS_PER_FRAME, Sdat, ToClient, ToServer, Token,
};
use crate::game::platform::Socket;
use crate::game::world::party::{Ballot, Party, Phase};
use crate::game::world::sim::{Event, Input, InputByte, Inputs, Level, MAX_PLAYERS, World};
use crate::timing::{PaceMeter, Rate};

/// The server resends the list of players and scores after this many frames, until the client acknowledges it.
const PARTY_INTERVAL: u64 = 4;
/// The players' round-trip times that are shown while a network game waits to start are updated once in this many
/// frames.
const PING_INTERVAL: u64 = 20;

/// The server steps the authoritative world of a network game, and sends every player's inputs to the clients. It never
/// waits for a client.
pub struct Server {
    socket: Box<dyn Socket>,
    admission: Admission,
    pace: PaceMeter,
    world: World,
    deflated_level: Vec<u8>,
    /// These are the players' inputs in the most recent steps, oldest first, kept for resending to clients.
    history: VecDeque<Inputs>,
    peers: [Option<Peer>; MAX_PLAYERS],
    /// This is true if the person who hosts the game plays too, as the first player, and false on a dedicated server.
    host_plays: bool,
    /// This is the list of a network game's players and their scores. The server updates the names, pings, scores and
    /// votes in it, and the server's caller sets the stage that the game is at, such as waiting to start or showing
    /// results.
    pub party: Party,
    sent: SentParty,
    seats: Seats,
}

/// This is the server's copy of the list of players and scores that it is sending to clients, with a version number
/// that goes up at each change.
struct SentParty {
    party: Party,
    serial: u32,
    /// This is the number of the frame in which the server's list of players and scores last changed.
    new_on: u64,
}

impl Server {
    pub fn new(
        socket: Box<dyn Socket>,
        level: Arc<Level>,
        password: &str,
        host_name: Option<&str>,
        look_of: LookOf,
    ) -> Self {
        let (mut party, seats) = (Party::default(), Seats::new(look_of));
        party.names[0] = host_name.map(|name| seats.display_name(name)).unwrap_or_default();
        Self {
            socket,
            admission: Admission::new(password),
            pace: PaceMeter::default(),
            deflated_level: deflate(&level),
            world: World::new(level, 0),
            history: VecDeque::new(),
            peers: Default::default(),
            host_plays: host_name.is_some(),
            sent: SentParty { party: party.clone(), serial: 1, new_on: 0 },
            party,
            seats,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Borrows the world and the list of players together, so that the host can react to play, for instance by showing
    /// the results when the level is finished.
    pub fn world_and_party(&mut self) -> (&World, &mut Party) {
        (&self.world, &mut self.party)
    }

    /// Returns what the host has yet to be told of those who were refused.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.admission.notices)
    }

    pub fn removed_players(&self) -> &[RemovedPlayer] {
        &self.seats.removed
    }

    /// Lets the removed player with this ticket join again.
    pub fn let_back(&mut self, ticket: Token) {
        self.seats.removed.retain(|removed| removed.ticket != ticket);
    }

    /// Returns the frame rate that the server really reaches if it cannot keep up with its set rate, and `None` if it
    /// can.
    pub fn slow_speed(&self) -> Option<Rate> {
        self.pace.slow_speed()
    }

    pub fn socket(&mut self) -> &mut dyn Socket {
        &mut *self.socket
    }

    /// Switches a network game to another level. The frame number goes on counting, and each client is sent the new
    /// level and its state.
    pub fn change_level(&mut self, level: Arc<Level>) {
        self.deflated_level = deflate(&level);
        self.world = World::new(level, self.world.frame);
        for peer in self.peers.iter_mut().flatten() {
            peer.has_other_level = true;
        }
    }

    /// Disconnects the client whose player number is `slot`, and sends it the reason.
    pub fn disconnect(&mut self, slot: usize, reason: ByeReason) {
        let Some(peer) = &self.peers[slot] else { return };
        for _ in 0..GOODBYES {
            self.socket.send(peer.address, peer.key.seal(&ToClient::Bye(reason)));
        }
        match reason {
            ByeReason::HostLeft => {}
            ByeReason::Replaced => log::info!("{:?} is joining again", self.party.names[slot]),
            ByeReason::TimedOut => {
                self.seats.expect_back(slot);
                self.remove(slot, "timed out");
            }
            ByeReason::Removed => {
                self.seats.removed.push(RemovedPlayer { name: self.party.names[slot].clone(), ticket: peer.ticket });
                self.remove(slot, "was removed by the host");
            }
        }
    }

    /// Runs one frame of the server: reads packets, advances the game by one step, and sends each client that step's
    /// inputs, which it also returns. `host_input` is the input of the person hosting, who can restart the level even
    /// if not playing.
    pub fn frame(&mut self, now: Duration, frame_speed: Rate, host_input: Input, events: &mut Vec<Event>) -> Inputs {
        self.pace.count_frame(now, frame_speed);
        for _ in 0..MAX_PACKETS_PER_FRAME {
            let Some((from, packet)) = self.socket.receive() else { break };
            self.read(now, from, &packet);
        }
        for slot in 0..MAX_PLAYERS {
            if self.peers[slot].as_ref().is_some_and(|peer| peer.has_timed_out(now)) {
                self.disconnect(slot, ByeReason::TimedOut);
            }
        }

        let frame = self.world.frame + 1;
        let mut inputs =
            self.peers.each_mut().map(|peer| peer.as_mut().map_or(Input::NONE, |peer| peer.input_for(frame)));
        if self.host_plays {
            inputs[0] = host_input & CLIENT_INPUTS | Input::PRESENT;
        }
        inputs[0] |= host_input & Input::RESTART | Input::PAUSE.when(self.party.is_paused_at(frame));
        self.world.step(&inputs, events);
        self.party.keep_score(events, self.world.timer_frames);
        self.update_pings_and_votes(now);
        if self.history.len() as u64 == MAX_BACKLOG {
            self.history.pop_front();
        }
        self.history.push_back(inputs);

        // Snapshots are taken after the step, so that a frame number names one world only, even where the level
        // changes.
        for (slot, peer) in self.peers.iter_mut().enumerate() {
            if let Some(peer) = peer
                && peer.needs_snapshot(now, frame)
            {
                peer.begin_upload(now, frame, Upload::new(slot, inputs, &self.deflated_level, &self.world));
            }
        }
        self.send_all(frame_speed);
        inputs
    }

    fn update_pings_and_votes(&mut self, now: Duration) {
        let Self { party, peers, .. } = self;
        if party.phase == Phase::WaitingRoom && self.world.frame.is_multiple_of(PING_INTERVAL) {
            party.pings_ms = peers.each_ref().map(|peer| peer.as_ref().map(|peer| peer.ping_ms));
        }
        if let Some(ballot) = &mut party.ballot {
            let has_voted = |peer: &Peer| peer.vote == Some(party.round);
            *ballot = Ballot {
                votes: peers.each_ref().map(|peer| peer.as_ref().is_some_and(has_voted)),
                voters: peers.iter().flatten().filter(|peer| has_voted(peer) || !peer.is_idle(now)).count() as u8,
            };
        }
    }

    fn send_all(&mut self, frame_speed: Rate) {
        let (frame, checksum) = (self.world.frame, self.world.checksum() as u32);
        if self.party != self.sent.party {
            self.sent = SentParty { party: self.party.clone(), serial: self.sent.serial + 1, new_on: frame };
        }
        let SentParty { serial, new_on, .. } = self.sent;
        for peer in self.peers.iter_mut().flatten() {
            let (address, key) = (peer.address, peer.key);
            let mut send = |message| self.socket.send(address, key.seal::<ToClient>(&message));
            if let Some(upload) = &mut peer.upload {
                for chunk in upload.chunks(peer.epoch) {
                    send(ToClient::Chunk(chunk));
                }
            }
            if peer.party != serial && (frame - new_on).is_multiple_of(PARTY_INTERVAL) {
                send(ToClient::Party { serial, party: self.party.clone().into() });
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

    /// Handles one packet from a client, or from someone who wants to join. A packet that is not understood is dropped
    /// silently, so that junk cannot fill the log.
    fn read(&mut self, now: Duration, from: SocketAddr, packet: &[u8]) {
        if let Some(slot) = self.slot_of(from)
            && let Some(peer) = &mut self.peers[slot]
            && let Some(message) = peer.key.open(packet)
        {
            match message {
                ToServer::Report(report) => peer.read(now, self.world.frame, report),
                ToServer::Bye => self.remove(slot, "left"),
            }
        } else if let Some(handshake) = Handshake::decode(packet) {
            let Self { admission, peers, seats, party, socket, .. } = self;
            let room_for = |ticket: &Token| {
                let presence =
                    seats.of(ticket).map(|slot| peers[slot].as_mut().map_or(Presence::Gone, |old| old.presence(now)));
                let reuses_an_address = peers.iter().flatten().any(|peer| peer.address == from);
                match presence {
                    _ if seats.removed.iter().any(|removed| removed.ticket == *ticket) => Room::Barred,
                    Some(Presence::Gone) => Room::Free,
                    Some(Presence::Unsure) => Room::NotYetKnown,
                    _ if reuses_an_address || seats.for_newcomer(party).is_some() => Room::Free,
                    _ => Room::Full,
                }
            };
            match admission.decide(now, from, handshake, |ip| socket.is_on_own_subnet(ip), room_for) {
                Decision::Ignore => {}
                Decision::Answer(answer) => self.socket.send(from, answer.encode()),
                Decision::Admit { key, name, ticket } => self.admit(now, Peer::new(now, from, key, ticket), &name),
            }
        }
    }

    /// Seats a client: in its player's own seat if they have one, and otherwise in an empty one.
    fn admit(&mut self, now: Duration, mut peer: Peer, name: &str) {
        let mut ticket = peer.ticket;
        let mut own_seat = self.seats.of(&ticket);
        if let Some(old) = own_seat.and_then(|slot| self.peers[slot].as_mut())
            && old.presence(now) != Presence::Gone
        {
            // Two games that are both running have one secret, because a data folder was copied. They are two players.
            (own_seat, ticket) = (None, rand::random());
        }
        // The system has given this client the port of one that is gone, whose packets could not be told from its own.
        if let Some(slot) = self.slot_of(peer.address)
            && Some(slot) != own_seat
        {
            self.disconnect(slot, ByeReason::TimedOut);
        }
        let Some(slot) = own_seat.or_else(|| self.seats.for_newcomer(&self.party)) else { return };
        self.disconnect(slot, ByeReason::Replaced);
        if let Some(old) = &self.peers[slot] {
            peer.keep_hopper_of(old);
        }
        self.seats.give(slot, ticket, name, &mut self.party);
        log::info!("{:?} joined from {}", self.party.names[slot], peer.address);
        self.peers[slot] = Some(peer);
    }

    fn remove(&mut self, slot: usize, why: &str) {
        log::info!("{:?} {why}", self.party.names[slot]);
        self.party.names[slot].clear();
        self.peers[slot] = None;
    }

    fn slot_of(&self, address: SocketAddr) -> Option<usize> {
        self.peers.iter().position(|peer| peer.as_ref().is_some_and(|peer| peer.address == address))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        for slot in 0..MAX_PLAYERS {
            self.disconnect(slot, ByeReason::HostLeft);
        }
    }
}
