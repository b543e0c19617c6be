//! The client: it chases the server's clock, keeps a confirmed world, and shows a predicted copy.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::ahead::Ahead;
use super::connection::Connection;
use super::peer::ALLOWED;
use super::transfer::Snapshot;
use super::{MAX_BACKLOG, MAX_FRAMES_PER_PACKET, Parting, Socket};
use crate::sim::{Event, Input, Inputs, MAX_PLAYERS, Vec2, World};
use crate::timing::{Rate, fps_chase};

/// After this long with no `sdat` the chase lets go.
const SILENCE: Duration = Duration::from_secs(1);
const MAX_PREDICTED: u64 = 40;
/// Bounds what catching up can cost one frame.
const MAX_CONFIRMED_PER_FRAME: u64 = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkStats {
    /// The newest `sdat`'s frame minus `frame_num`, when it was read.
    pub server_sync: i64,
    /// The speed for `fps_timer`.
    pub fps_chase: Rate,
    pub silent: bool,
    /// From an input to its echo, so it includes each side's wait for its next frame.
    pub ping: Duration,
    pub loss_percent: u32,
    pub frames_predicted: u64,
    pub late_inputs: u64,
    pub mismatches: u64,
}

/// A world that is known to be the server's, and the inputs of its last step.
#[derive(Clone)]
struct Known {
    world: World,
    held: Inputs,
}

pub struct Client {
    connection: Connection,
    slot: usize,
    confirmed: Known,
    /// With a long lead the confirmed world is more than `MAX_PREDICTED` frames back. This one
    /// then runs ahead of it on inputs that have come, and prediction starts here.
    scout: Option<Known>,
    shown: World,
    corrections: [Vec2; MAX_PLAYERS],
    /// The player's inputs that are not confirmed yet, by the server's frame.
    pending: BTreeMap<u64, Input>,
    ahead: Ahead,
    /// Own and neutral events up to this frame have been given out.
    told_up_to: u64,
    /// When each recent `frame_num` was reported.
    sent: VecDeque<(u64, Duration)>,
    stats: LinkStats,
}

impl Client {
    pub(super) fn new(connection: Connection, snapshot: Snapshot, round_trip: Duration, lead: u32) -> Self {
        let Snapshot { slot, held, world } = snapshot;
        let stats = LinkStats {
            server_sync: lead.into(),
            fps_chase: connection.frame_speed,
            silent: false,
            ping: round_trip,
            loss_percent: 0,
            frames_predicted: 0,
            late_inputs: 0,
            mismatches: 0,
        };
        Self {
            ahead: Ahead::new(connection.heard_at, connection.frame_speed.ticks_in(round_trip), lead),
            connection,
            slot,
            told_up_to: world.frame,
            shown: world.clone(),
            confirmed: Known { world, held },
            scout: None,
            corrections: Default::default(),
            pending: BTreeMap::new(),
            sent: VecDeque::new(),
            stats,
        }
    }

    /// The `frame_num` at which the chase starts out settled.
    pub fn first_frame_num(&self, lead: u32) -> u64 {
        self.connection.newest.saturating_sub(lead.into())
    }

    /// One frame. `record` is shown the confirmed world after each step with its inputs, and after
    /// each snapshot without.
    pub fn frame(
        &mut self,
        now: Duration,
        frame_num: u64,
        lead: u32,
        input: Input,
        events: &mut Vec<Event>,
        record: &mut dyn FnMut(Option<&Inputs>, &World),
    ) -> Result<(), Parting> {
        let newest = self.connection.newest;
        self.connection.receive(now, |_| Ok(()))?;
        self.chase(now, frame_num, lead, self.connection.newest > newest);
        self.measure(now, frame_num);

        if let Some(Snapshot { held, world, .. }) = self.connection.take_snapshot(now)? {
            record(None, &world);
            self.confirmed = Known { world, held };
            self.scout = None;
        }
        self.confirm(frame_num, events, record);

        let goal = self.send(now, frame_num, lead, input & ALLOWED | Input::PRESENT);
        self.predict(goal, events);
        Ok(())
    }

    fn chase(&mut self, now: Duration, frame_num: u64, lead: u32, new_sdat: bool) {
        let Connection { newest, heard_at, frame_speed, .. } = self.connection;
        self.stats.silent = now > heard_at + SILENCE;
        if new_sdat {
            self.stats.server_sync = newest as i64 - frame_num as i64;
            self.stats.fps_chase = fps_chase(frame_speed, self.stats.server_sync, lead);
        } else if self.stats.silent {
            self.stats.fps_chase = frame_speed;
        }
    }

    fn measure(&mut self, now: Duration, frame_num: u64) {
        for &(sdat_frame, echo) in &self.connection.echoes {
            self.ahead.sample(sdat_frame, echo);
            while let Some((sent_frame, sent_at)) = self.sent.front().copied().filter(|sent| sent.0 <= echo) {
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
        self.stats.loss_percent = self.connection.loss_percent();
        self.stats.late_inputs = self.connection.late_inputs;
    }

    /// Steps the confirmed world to `frame_num` or the newest `sdat`, whichever is less.
    fn confirm(&mut self, frame_num: u64, events: &mut Vec<Event>, record: &mut dyn FnMut(Option<&Inputs>, &World)) {
        let Known { world, held } = &mut self.confirmed;
        let mut happened = Vec::new();
        for frame in world.frame + 1..=frame_num.min(world.frame + MAX_CONFIRMED_PER_FRAME) {
            let Some(inputs) = self.connection.inputs.remove(&frame) else { break };
            world.step(&inputs, &mut happened);
            *held = inputs;
            record(Some(&inputs), world);
            // What others do is told from here, where it is certain; the rest when first predicted.
            events
                .extend(happened.drain(..).filter(|event| is_by_another(event, self.slot) || frame > self.told_up_to));

            let expected = self.connection.checksums.remove(&frame);
            if !self.connection.wants_snapshot && expected.is_some_and(|checksum| checksum != world.checksum() as u32) {
                log::warn!("checksum mismatch at frame {frame}: asking the host for a snapshot");
                self.connection.wants_snapshot = true;
                self.stats.mismatches += 1;
            }
        }
        self.told_up_to = self.told_up_to.max(world.frame);
    }

    /// Files this frame's input under the server's frame that it will be in time for, and sends
    /// all that is unconfirmed. Gives that frame.
    fn send(&mut self, now: Duration, frame_num: u64, lead: u32, input: Input) -> u64 {
        let last = self.pending.last_key_value().map(|(&frame, &input)| (frame, input));
        let goal = frame_num + self.ahead.update(now, lead, last.is_some_and(|last| last.1 == input));
        self.pending.extend((last.map_or(goal, |last| last.0 + 1)..=goal).map(|frame| (frame, input)));

        let stale = self.confirmed.world.frame.max(goal.saturating_sub(MAX_BACKLOG));
        while self.pending.len() > 1 && self.pending.first_key_value().is_some_and(|(&frame, _)| frame <= stale) {
            self.pending.pop_first();
        }
        let from = (self.connection.newest + 1).clamp((goal + 1).saturating_sub(MAX_FRAMES_PER_PACKET as u64), goal);
        let first = self.pending.range(from..).next().map_or(goal, |(&frame, _)| frame);
        self.connection.report(
            Some(frame_num),
            first,
            self.pending.range(from..=goal).map(|(_, &input)| input).collect(),
        );
        goal
    }

    /// Runs a copy on to `goal`, with the player's own inputs and everyone else's last.
    fn predict(&mut self, goal: u64, events: &mut Vec<Event>) {
        self.advance_scout(goal.saturating_sub(MAX_PREDICTED));
        let Known { mut world, held } = self.scout.as_ref().unwrap_or(&self.confirmed).clone();
        let mut inputs = held.map(|input| input & (Input::BUTTONS | Input::PRESENT));
        let mut happened = Vec::new();
        self.corrections = Default::default();
        self.stats.frames_predicted = goal.saturating_sub(world.frame).min(MAX_PREDICTED);
        for frame in world.frame + 1..=world.frame + self.stats.frames_predicted {
            if world.frame == self.shown.frame {
                self.measure_corrections(&world);
            }
            inputs[self.slot] = self.pending.get(&frame).copied().unwrap_or(inputs[self.slot]);
            world.step(&inputs, &mut happened);
            events
                .extend(happened.drain(..).filter(|event| !is_by_another(event, self.slot) && frame > self.told_up_to));
        }
        self.told_up_to = self.told_up_to.max(world.frame);
        self.shown = world;
    }

    fn advance_scout(&mut self, to: u64) {
        if to <= self.confirmed.world.frame {
            self.scout = None;
            return;
        }
        self.scout.take_if(|scout| scout.world.frame < self.confirmed.world.frame);
        let Known { world, held } = self.scout.get_or_insert_with(|| self.confirmed.clone());
        while world.frame < to
            && let Some(inputs) = self.connection.inputs.get(&(world.frame + 1))
        {
            world.step(inputs, &mut Vec::new());
            *held = *inputs;
        }
    }

    /// Compares the last picture with what is now thought of that same frame.
    fn measure_corrections(&mut self, now_thought: &World) {
        for slot in (0..MAX_PLAYERS).filter(|&slot| slot != self.slot) {
            if let Some((was, is)) = self.shown.players[slot].zip(now_thought.players[slot]) {
                self.corrections[slot] = was.pos - is.pos;
            }
        }
    }

    pub fn confirmed(&self) -> &World {
        &self.confirmed.world
    }

    /// Only ever shown: nothing is compared with it or recorded from it.
    pub fn shown(&self) -> &World {
        &self.shown
    }

    /// How far off the last picture of each other player has turned out to be.
    pub fn corrections(&self) -> [Vec2; MAX_PLAYERS] {
        self.corrections
    }

    pub fn slot(&self) -> usize {
        self.slot
    }

    /// By slot; empty where there is no one.
    pub fn names(&self) -> &[String] {
        &self.connection.names
    }

    /// The server's.
    pub fn frame_speed(&self) -> Rate {
        self.connection.frame_speed
    }

    pub fn stats(&self) -> LinkStats {
        self.stats
    }

    pub fn socket(&mut self) -> &mut dyn Socket {
        &mut *self.connection.socket
    }

    /// Puts the confirmed world out of step, as a bug in the rules would.
    #[cfg(test)]
    pub fn corrupt(&mut self) {
        self.confirmed.world = World::new(self.shown.level().clone(), self.confirmed.world.frame);
    }
}

fn is_by_another(event: &Event, own_slot: usize) -> bool {
    event.player.is_some_and(|slot| slot != own_slot)
}
