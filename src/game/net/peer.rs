//! What the server knows of one client.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::transfer::Upload;
use super::wire::{CLIENT_INPUTS, MAX_BACKLOG, MAX_FRAMES_PER_PACKET, Report, SessionKey, TIME_OUT, Token};
use crate::game::world::sim::Input;

/// The server sends a fresh copy of the game state at most this often to a client that asks for one because it is out
/// of sync.
const SNAPSHOT_INTERVAL: Duration = Duration::from_secs(1);
/// The server disconnects a client that has not finished downloading a copy of the game state after this long.
const UPLOAD_TIME_OUT: Duration = Duration::from_secs(60);
/// In a network game's vote to restart the level, a player who has pressed nothing for this long is left out of the
/// count, unless they have voted.
const IDLE_AFTER: Duration = Duration::from_secs(60);
/// A client that has sent nothing for this long is taken to have crashed, if its player asks to join again.
const GONE_AFTER: Duration = Duration::from_millis(200);
/// A client that is still heard this long after its player asked to join again is taken to be a game of its own.
const ALIVE_AFTER: Duration = Duration::from_millis(600);

/// A `Presence` says whether a client is still there, when another has asked to join with its player's ticket.
#[derive(PartialEq)]
pub enum Presence {
    Gone,
    /// The client was heard a moment ago, but those packets may have been its last.
    Unsure,
    Alive,
}

/// A peer is the server's record of one connected client.
pub struct Peer {
    pub address: SocketAddr,
    pub key: SessionKey,
    /// The ticket that the client joined with, by which the server knows its player.
    pub ticket: Token,
    /// The server numbers the full copies of the game state that it sends to a client. This is the number of the
    /// newest.
    pub epoch: u32,
    /// This is the full copy of the game state that the server is sending to this client. It is `None` once the client
    /// reports that it has loaded it.
    pub upload: Option<Upload>,
    /// This is set when the server must send this client the current level and its state, because the client has just
    /// joined or the level has changed.
    pub has_other_level: bool,
    /// The client has acknowledged receiving all the players' inputs from the server up to and including this frame.
    pub received: u64,
    /// This is the version number of the newest list of players and scores that the client has acknowledged receiving.
    pub party: u32,
    pub ping_ms: u16,
    /// This is the client's vote to restart the level, as the number of the round (one go at a level) that it was cast
    /// in, or `None` if the client is not voting.
    pub vote: Option<u32>,
    /// This is the newest frame number that the client has reported, or `None` while it is joining. The server sends it
    /// back, so that the client can measure the round trip.
    pub echo: Option<u64>,
    pub late_inputs: u64,
    heard_at: Duration,
    /// The time at which another client first asked to join with this one's ticket, if one has lately.
    claimed_at: Option<Duration>,
    pressed_at: Duration,
    snapshot_at: Duration,
    wants_snapshot: bool,
    serial: u64,
    queued: BTreeMap<u64, Input>,
    /// This is the client's input that the server last used, with the number of the frame that it was meant for. The
    /// server repeats that input until a newer one arrives.
    held: (u64, Input),
}

impl Peer {
    pub fn new(now: Duration, address: SocketAddr, key: SessionKey, ticket: Token) -> Self {
        Self {
            address,
            key,
            ticket,
            epoch: 0,
            upload: None,
            has_other_level: true,
            received: 0,
            party: 0,
            ping_ms: 0,
            vote: None,
            echo: None,
            late_inputs: 0,
            heard_at: now,
            claimed_at: None,
            pressed_at: now,
            snapshot_at: now,
            wants_snapshot: false,
            serial: 0,
            queued: BTreeMap::new(),
            held: (0, Input::NONE),
        }
    }

    /// Handles the packet that a client sends in each frame: queues its inputs, and notes what it has received. `frame`
    /// is the last frame that the server has simulated.
    pub fn read(&mut self, now: Duration, frame: u64, report: Report) {
        if report.serial <= self.serial {
            return;
        }
        self.serial = report.serial;
        self.heard_at = now;
        self.party = report.party;
        self.ping_ms = report.ping_ms;
        self.vote = report.vote;
        if report.inputs.iter().any(|&input| Input::from(input).has(CLIENT_INPUTS)) {
            self.pressed_at = now;
        }
        self.echo = report.frame_num;
        if report.epoch == self.epoch {
            self.upload = None;
            self.received = report.received.clamp(self.received, frame);
            self.wants_snapshot = report.wants_snapshot;
        } else if report.download.0 == self.epoch
            && let Some(upload) = &mut self.upload
        {
            upload.first_missing = report.download.1;
        }
        if !report.inputs.is_empty() {
            // A client that has jumped back withdraws the inputs that it sent for the frames after these.
            self.queued.split_off(&report.first.saturating_add(report.inputs.len() as u64));
        }
        // An input that is late is kept too: it becomes the one that the player holds.
        let useful = self.held.0.max(frame.saturating_sub(MAX_BACKLOG)) + 1..=frame + MAX_BACKLOG;
        let frames =
            (report.first..=u64::MAX).zip(report.inputs.into_iter().map(Input::from)).take(MAX_FRAMES_PER_PACKET);
        self.queued.extend(frames.filter(|(frame, _)| useful.contains(frame)));
    }

    /// Returns the client's input for `frame`. The server never waits: if that input has not arrived, the player keeps
    /// holding their last buttons.
    pub fn input_for(&mut self, frame: u64) -> Input {
        let mut respawn = Input::NONE;
        while let Some(first) = self.queued.first_entry().filter(|first| *first.key() <= frame) {
            let (meant_for, input) = first.remove_entry();
            respawn |= input & Input::RESPAWN;
            self.held = (meant_for, input & Input::BUTTONS | Input::PRESENT);
        }
        self.late_inputs += u64::from(self.held.0 != frame && self.held.0 > 0);
        self.held.1 | respawn
    }

    /// Returns the range of frames whose player inputs the server should send this client in its packet for `frame`. If
    /// the client lacks more than fit in one packet, successive packets cycle through them.
    pub fn frames_to_send(&self, frame: u64) -> RangeInclusive<u64> {
        let per_packet = MAX_FRAMES_PER_PACKET as u64;
        let packets = (frame - self.received).div_ceil(per_packet).max(1);
        let first = self.received + 1 + frame % packets * per_packet;
        first..=frame.min(first + per_packet - 1)
    }

    pub fn needs_snapshot(&self, now: Duration, frame: u64) -> bool {
        let asked = self.wants_snapshot && now >= self.snapshot_at + SNAPSHOT_INTERVAL;
        self.has_other_level || asked || frame - self.received >= MAX_BACKLOG
    }

    /// Starts sending this client `upload`, a full copy of the game state as it was at `frame`.
    pub fn begin_upload(&mut self, now: Duration, frame: u64, upload: Upload) {
        if self.upload.replace(upload).is_none() {
            self.snapshot_at = now;
        }
        self.epoch += 1;
        self.received = frame;
        self.has_other_level = false;
        self.wants_snapshot = false;
    }

    /// Returns whether this client is still there. Call it whenever another asks to join with the same ticket.
    pub fn presence(&mut self, now: Duration) -> Presence {
        let claimed_at = self.claimed_at.filter(|&at| now < at + TIME_OUT).unwrap_or(now);
        self.claimed_at = Some(claimed_at);
        if now > self.heard_at + GONE_AFTER {
            Presence::Gone
        } else if self.heard_at > claimed_at + ALIVE_AFTER {
            Presence::Alive
        } else {
            Presence::Unsure
        }
    }

    /// Keeps the hopper of the `old` client, whose place this one takes, where it stands in the world.
    pub fn keep_hopper_of(&mut self, old: &Self) {
        self.held.1 = old.held.1 & Input::PRESENT;
    }

    pub fn is_idle(&self, now: Duration) -> bool {
        now > self.pressed_at + IDLE_AFTER
    }

    pub fn has_timed_out(&self, now: Duration) -> bool {
        now > self.heard_at + TIME_OUT || self.upload.is_some() && now > self.snapshot_at + UPLOAD_TIME_OUT
    }
}
