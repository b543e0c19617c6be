//! The client. It chases the server's clock, keeps a confirmed world that is stepped with the server's inputs only, and
//! shows a predicted copy of that world.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::DisconnectReason;
use super::connection::Connection;
use super::input_offset::InputOffset;
use super::transfer::Snapshot;
use super::trouble::{Trouble, TroubleDetector};
use super::wire::{CLIENT_INPUTS, MAX_BACKLOG, MAX_FRAMES_PER_PACKET};
use crate::game::platform::Socket;
use crate::game::world::party::Party;
use crate::game::world::sim::{Event, Input, Inputs, MAX_PLAYERS, Vec2, World};
use crate::timing::{Chaser, Jump, Rate};

/// To hide network delay, a client simulates the game ahead on guessed inputs, by at most this many steps beyond the
/// real inputs that it has from the server.
const MAX_PREDICTED: u64 = 40;
/// A client that is catching up with the server simulates at most this many steps in one frame, plus one for each frame
/// number that it has just skipped, so that catching up cannot stall it.
const MAX_CONFIRMED_PER_FRAME: u64 = 128;

/// These are the measurements of a client's connection to the server, for display and for logging.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkStats {
    /// This is how many frames the client was behind the server when it read the server's newest packet, after any
    /// correction of its own frame number.
    pub server_sync: i64,
    /// The client runs its frame timer at this rate to keep its place behind the server: faster to catch up, and slower
    /// to fall back.
    pub fps_chase: Rate,
    /// This counts the times that the client's frame number was set outright, because it was too far from the server's
    /// to fix by changing speed.
    pub jumps: u64,
    pub trouble: Option<Trouble>,
    /// This is the average round-trip time from a client to the server and back, including each side's wait for its
    /// next frame.
    pub ping: Duration,
    pub loss_percent: u32,
    pub frames_predicted: u64,
    pub late_inputs: u64,
    pub mismatches: u64,
}

/// This is a client's copy of the game's state that was simulated only from inputs sent by the server, with no
/// prediction, together with the inputs of its last step.
#[derive(Clone)]
struct KnownWorld {
    world: World,
    held: Inputs,
}

/// This is a joining player's side of a network game. It keeps in step with the server's frame number, sends the
/// player's inputs, and simulates ahead of the server so that the player's keys act at once.
pub struct Client {
    connection: Connection,
    slot: usize,
    confirmed: KnownWorld,
    /// This is a spare copy of the game state, simulated as far as needed with inputs that have arrived from the
    /// server, from which the client predicts what to draw. It is `None` when the client's main copy is recent enough
    /// to predict from.
    prediction_base: Option<KnownWorld>,
    shown: World,
    corrections: [Vec2; MAX_PLAYERS],
    /// These are the player's inputs that the server has not confirmed yet, by the frame that each is meant for.
    pending: BTreeMap<u64, Input>,
    chaser: Chaser,
    trouble_detector: TroubleDetector,
    input_offset: InputOffset,
    /// This is the round-trip time to the server that was measured during the handshake.
    round_trip: Duration,
    /// The client has already emitted the game events (which trigger sounds) of its own player and of the level's
    /// objects up to this frame, so it does not emit them again when it simulates a frame again.
    events_up_to: u64,
    /// This lists the client's recent frame numbers and when each was sent to the server, for measuring the ping.
    sent: VecDeque<(u64, Duration)>,
    /// This is the frame number at which the client last resynchronised with the server. The events of earlier frames
    /// are not reported.
    started_at: u64,
    /// The server's replies to frames before this one are not measured, because the client was out of step then.
    measured_from: u64,
    stats: LinkStats,
}

impl Client {
    pub(super) fn new(connection: Connection, snapshot: Snapshot, round_trip: Duration, lead: u32) -> Self {
        let Snapshot { slot, held, world } = snapshot;
        let clock = connection.clock;
        let chaser = Chaser::new(clock, lead);
        let stats = LinkStats {
            server_sync: chaser.server_sync(),
            fps_chase: chaser.fps_chase(),
            jumps: 0,
            trouble: None,
            ping: round_trip,
            loss_percent: 0,
            frames_predicted: 0,
            late_inputs: 0,
            mismatches: 0,
        };
        Self {
            chaser,
            trouble_detector: TroubleDetector::new(clock),
            input_offset: InputOffset::new(clock.heard_at, clock.speed().ticks_in(round_trip), lead),
            round_trip,
            connection,
            slot,
            events_up_to: world.frame,
            shown: world.clone(),
            confirmed: KnownWorld { world, held },
            prediction_base: None,
            corrections: Default::default(),
            pending: BTreeMap::new(),
            sent: VecDeque::new(),
            started_at: 0,
            measured_from: 0,
            stats,
        }
    }

    /// Returns the frame number at which a new client should start: its lead behind the server's newest packet.
    pub fn first_frame_num(&self) -> u64 {
        self.connection.clock.newest.saturating_sub(self.chaser.server_lead_frames.into())
    }

    /// Runs one frame of a network client: reads packets, simulates the inputs that the server sent, sends `input`, and
    /// predicts the game state to draw. If the client had to jump to get back in step with the server, it returns the
    /// frame number from which the game loop must count afresh.
    ///
    /// `lead` is how many frames the client aims to stay behind the server. `record` is for recording a replay: it is
    /// given the inputs and the resulting state of each server-confirmed step, or no inputs when the server replaces
    /// the whole state.
    pub fn frame(
        &mut self,
        now: Duration,
        frame_num: u64,
        lead: u32,
        input: Input,
        events: &mut Vec<Event>,
        record: &mut dyn FnMut(Option<&Inputs>, &World),
    ) -> Result<Option<u64>, DisconnectReason> {
        self.connection.receive(now, |_| Ok(()))?;
        self.chaser.server_lead_frames = lead;
        let jump = self.chaser.update(now, self.connection.clock, frame_num);
        self.stats.jumps += u64::from(jump.is_some());
        if let Some(Jump { frame_num, is_fresh_start, .. }) = jump {
            // A client's own slowness looks like a long round trip, and would make it predict further for no gain.
            self.measured_from = frame_num;
            self.input_offset.forget_samples();
            if is_fresh_start {
                self.reset_after_jump(now, frame_num, lead);
            }
        }
        let jumped_over = jump.map_or(0, |jump| jump.frame_num.saturating_sub(frame_num));
        let frame_num = jump.map_or(frame_num, |jump| jump.frame_num);
        let frames_lost = self.connection.clock.speed().as_f64() / self.stats.fps_chase.as_f64() - 1.0;
        self.input_offset.follow_lead(frame_num, lead, frames_lost);
        self.measure(now, frame_num);

        if let Some(Snapshot { held, world, .. }) = self.connection.take_snapshot(now)? {
            record(None, &world);
            self.confirmed = KnownWorld { world, held };
            self.prediction_base = None;
        }
        let farthest = self.confirmed.world.frame + jumped_over + MAX_CONFIRMED_PER_FRAME;
        self.confirm(frame_num.min(farthest), events, record);

        let goal = self.send(now, frame_num, input & CLIENT_INPUTS | Input::PRESENT);
        self.predict(goal, events);
        Ok(jump.map(|jump| jump.frame_num))
    }

    /// Discards the client's measurements of the connection, after its frame number has been set abruptly to
    /// `frame_num` to get back in step with the server. `lead` is how many frames it stays behind the server.
    fn reset_after_jump(&mut self, now: Duration, frame_num: u64, lead: u32) {
        // A slow or stopped side makes a round trip seem longer than it is, never shorter.
        let round_trip = self.round_trip.min(self.stats.ping);
        self.input_offset = InputOffset::new(now, self.connection.clock.speed().ticks_in(round_trip), lead);
        self.sent.clear();
        self.started_at = frame_num;
        self.events_up_to = frame_num;
    }

    /// Updates the ping and the other statistics of the connection from the packets that were read in this frame.
    fn measure(&mut self, now: Duration, frame_num: u64) {
        let is_current = |&&(_, echo): &&(u64, u64)| (self.measured_from..frame_num).contains(&echo);
        for &(sdat_frame, echo) in self.connection.echoes.iter().filter(is_current) {
            self.input_offset.sample(sdat_frame, echo);
            while let Some(&(sent_frame, sent_at)) = self.sent.front()
                && sent_frame <= echo
            {
                self.sent.pop_front();
                if sent_frame == echo {
                    self.stats.ping = (self.stats.ping * 7 + (now - sent_at)) / 8;
                }
            }
        }
        if self.sent.len() as u64 == MAX_BACKLOG {
            self.sent.pop_front();
        }
        self.sent.push_back((frame_num, now));
        self.stats.server_sync = self.chaser.server_sync();
        self.stats.fps_chase = self.chaser.fps_chase();
        let slow_speed = self.chaser.slow_speed();
        self.stats.trouble = self.trouble_detector.update(now, self.connection.clock, slow_speed, self.stats.ping);
        self.connection.ping = self.stats.ping;
        self.stats.loss_percent = self.connection.loss_percent();
        self.stats.late_inputs = self.connection.late_inputs;
    }

    /// Advances the client's copy of the game state with the server's inputs, up to the frame `last` or as far as they
    /// have arrived. If its checksum then differs from the server's, the client asks the server for a fresh copy of the
    /// state.
    fn confirm(&mut self, last: u64, events: &mut Vec<Event>, record: &mut dyn FnMut(Option<&Inputs>, &World)) {
        let KnownWorld { world, held } = &mut self.confirmed;
        let mut step_events = Vec::new();
        for frame in world.frame + 1..=last {
            let Some(inputs) = self.connection.inputs.remove(&frame) else { break };
            world.step(&inputs, &mut step_events);
            *held = inputs;
            record(Some(&inputs), world);
            // Other players' events are reported from here, where they are certain, and the rest when they are first
            // predicted. Events in frames that the client has jumped over are not reported at all.
            let is_new = |event: &Event| is_by_another(event, self.slot) || frame > self.events_up_to;
            events.extend(step_events.drain(..).filter(|event| frame >= self.started_at && is_new(event)));

            let expected = self.connection.checksums.remove(&frame);
            if !self.connection.wants_snapshot && expected.is_some_and(|checksum| checksum != world.checksum() as u32) {
                log::warn!("checksum mismatch at frame {frame}: asking the host for a snapshot");
                self.connection.wants_snapshot = true;
                self.stats.mismatches += 1;
            }
        }
        self.events_up_to = self.events_up_to.max(world.frame);
    }

    /// Assigns this frame's input to a future frame of the server's that it will arrive in time for, and sends every
    /// input that is not yet confirmed. Returns the number of that future frame.
    fn send(&mut self, now: Duration, frame_num: u64, input: Input) -> u64 {
        let last = self.pending.last_key_value().map(|(&frame, &input)| (frame, input));
        let goal = frame_num + self.input_offset.update(now, last.is_some_and(|last| last.1 == input));
        // After a jump back, the inputs beyond the goal are withdrawn. After a jump forward, the last buttons fill the
        // gap, as they have on the server.
        self.pending.split_off(&goal);
        let held = last.map_or(input, |(_, held)| held);
        let gap = last.map_or(goal, |last| last.0 + 1).max(goal.saturating_sub(MAX_BACKLOG))..goal;
        self.pending.extend(gap.map(|frame| (frame, held & (Input::BUTTONS | Input::PRESENT))));
        self.pending.insert(goal, input);

        let stale = self.confirmed.world.frame.max(goal.saturating_sub(MAX_BACKLOG));
        while self.pending.len() > 1 && self.pending.first_key_value().is_some_and(|(&frame, _)| frame <= stale) {
            self.pending.pop_first();
        }
        let oldest_that_fits = (goal + 1).saturating_sub(MAX_FRAMES_PER_PACKET as u64);
        let from = (self.connection.clock.newest + 1).clamp(oldest_that_fits, goal);
        let first = self.pending.range(from..).next().map_or(goal, |(&frame, _)| frame);
        let inputs = self.pending.range(from..=goal).map(|(_, &input)| input).collect();
        self.connection.report(Some(frame_num), first, inputs);
        goal
    }

    /// Predicts the game state to draw, by simulating a copy of the last certain state up to the frame `goal`. It uses
    /// the player's own unconfirmed inputs, and assumes that everyone else keeps holding their last buttons.
    fn predict(&mut self, goal: u64, events: &mut Vec<Event>) {
        self.advance_prediction_base(goal.saturating_sub(MAX_PREDICTED));
        let KnownWorld { mut world, held } = self.prediction_base.as_ref().unwrap_or(&self.confirmed).clone();
        let mut inputs = held.map(|input| input & (Input::BUTTONS | Input::PRESENT));
        let mut step_events = Vec::new();
        self.corrections = Default::default();
        self.stats.frames_predicted = goal.saturating_sub(world.frame).min(MAX_PREDICTED);
        for frame in world.frame + 1..=world.frame + self.stats.frames_predicted {
            if world.frame == self.shown.frame {
                self.measure_corrections(&world);
            }
            inputs[self.slot] = self.pending.get(&frame).copied().unwrap_or(inputs[self.slot]);
            let mut with_pause = inputs;
            with_pause[0] |= Input::PAUSE.when(self.connection.party.is_paused_at(frame));
            world.step(&with_pause, &mut step_events);
            let is_new = |event: &Event| !is_by_another(event, self.slot) && frame > self.events_up_to;
            events.extend(step_events.drain(..).filter(is_new));
        }
        self.events_up_to = self.events_up_to.max(world.frame);
        self.shown = world;
    }

    fn advance_prediction_base(&mut self, to: u64) {
        if to <= self.confirmed.world.frame {
            self.prediction_base = None;
            return;
        }
        if self.prediction_base.as_ref().is_some_and(|base| base.world.frame < self.confirmed.world.frame) {
            self.prediction_base = None;
        }
        let KnownWorld { world, held } = self.prediction_base.get_or_insert_with(|| self.confirmed.clone());
        while world.frame < to
            && let Some(inputs) = self.connection.inputs.get(&(world.frame + 1))
        {
            world.step(inputs, &mut Vec::new());
            *held = *inputs;
        }
    }

    /// Records how wrong the client's last prediction of each other player's position was, by comparing the game state
    /// that was last drawn with `corrected`, a newer prediction of the same frame.
    fn measure_corrections(&mut self, corrected: &World) {
        for slot in (0..MAX_PLAYERS).filter(|&slot| slot != self.slot) {
            if let Some((was, is)) = self.shown.players[slot].zip(corrected.players[slot]) {
                self.corrections[slot] = was.pos - is.pos;
            }
        }
    }

    /// Returns the client's copy of the game state that was simulated only from inputs sent by the server, with no
    /// prediction, and so should match the server's.
    pub fn confirmed(&self) -> &World {
        &self.confirmed.world
    }

    /// Returns the game state that the client should draw, which is predicted ahead of the server to hide network
    /// delay. It is never checked against the server's or recorded.
    pub fn shown(&self) -> &World {
        &self.shown
    }

    /// Returns, by player number, how far off the client's last prediction of each other player's position has turned
    /// out to be.
    pub fn corrections(&self) -> [Vec2; MAX_PLAYERS] {
        self.corrections
    }

    pub fn slot(&self) -> usize {
        self.slot
    }

    pub fn party(&self) -> &Party {
        &self.connection.party
    }

    /// Casts the player's vote to restart the current level of a network game, or withdraws it if it has been cast.
    pub fn toggle_vote(&mut self) {
        let round = Some(self.connection.party.round);
        self.connection.vote = if self.connection.vote == round { None } else { round };
    }

    /// Returns the frame rate that the server is set to.
    pub fn frame_speed(&self) -> Rate {
        self.connection.clock.frame_speed
    }

    pub fn stats(&self) -> LinkStats {
        self.stats
    }

    pub fn socket(&mut self) -> &mut dyn Socket {
        &mut *self.connection.socket
    }

    /// Deliberately puts the client's copy of the game out of sync with the server's, as a bug in the simulation would,
    /// so that tests can check that it recovers.
    #[cfg(test)]
    pub fn corrupt(&mut self) {
        self.confirmed.world = World::new(self.shown.level().clone(), self.confirmed.world.frame);
    }
}

fn is_by_another(event: &Event, own_slot: usize) -> bool {
    event.player.is_some_and(|slot| slot != own_slot)
}
