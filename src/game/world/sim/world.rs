//! The world and its step.

use std::ops::Deref;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro128PlusPlus;

use super::bullet::Bullet;
use super::clock::BULLET_TIME_SCALE;
use super::collide::Footing;
use super::thing::Thing;
use super::touch::Turn;
use super::{
    ClockId, Clocks, DESIGN_FPS, Event, EventKind, FRAME, Input, Inputs, Level, Life, MAX_PLAYERS, Player, Rules, Vec2,
};

/// Once one player is through the exit, the others have this many frames to follow.
pub const CLOSING_FRAMES: u32 = 15 * DESIGN_FPS;

/// All that changes. What a checksum covers and a snapshot holds is written out for each version of
/// the rules, in a file such as `encoding_v1.rs`.
#[derive(Clone, Debug)]
pub struct State {
    /// Steps taken. It goes on across restarts and levels, and no rule depends on it.
    pub frame: u64,
    /// The perfect timer: frames played since the level began, without the paused ones.
    pub timer_frames: u64,
    /// Frames until the level ends, once a player is home. At 0 it has ended.
    pub closing_in: Option<u32>,
    pub clocks: Clocks,
    pub players: [Option<Player>; MAX_PLAYERS],
    pub things: Vec<Thing>,
    pub bullets: Vec<Bullet>,
    /// The last checkpoint that someone was first to reach, where a newcomer appears.
    pub(super) spawn: u16,
    /// A bit for each cog taken.
    pub(super) cogs: Vec<u64>,
    pub(super) rng: Xoshiro128PlusPlus,
}

/// Anyone can read the [`State`] through it; only [`step`](Self::step) can change it.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) level: Arc<Level>,
    pub(super) state: State,
}

impl World {
    /// The start of a level, with `frame` steps already counted. Players appear with their input.
    pub fn new(level: Arc<Level>, frame: u64) -> Self {
        let mut state = State {
            frame,
            timer_frames: 0,
            closing_in: None,
            clocks: Clocks::new(&level.clocks),
            players: [None; MAX_PLAYERS],
            things: Vec::with_capacity(level.things.len()),
            bullets: Vec::new(),
            spawn: 0,
            cogs: vec![0; level.cogs.div_ceil(64)],
            rng: Xoshiro128PlusPlus::from_seed(*b"wind me up again"),
        };
        state.place_things(&level);
        Self { level, state }
    }

    /// As [`new`](Self::new), but players appear at a checkpoint: an index into the level's `spawns`.
    pub fn from_checkpoint(level: Arc<Level>, frame: u64, spawn: u16) -> Self {
        let mut world = Self::new(level, frame);
        if usize::from(spawn) < world.level.spawns.len() {
            world.state.spawn = spawn;
        }
        world
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn rules(&self) -> Rules {
        self.level.rules
    }

    /// Moves on by one frame, and adds what happened to `events`.
    pub fn step(&mut self, inputs: &Inputs, events: &mut Vec<Event>) {
        self.step_with(inputs, events, State::step_machines);
    }

    pub(super) fn step_with(
        &mut self,
        inputs: &Inputs,
        events: &mut Vec<Event>,
        step_machines: impl FnOnce(&mut State, &Level, &mut Vec<Event>),
    ) {
        let anyone = |what| inputs.iter().any(|input| input.has(what));
        if anyone(Input::RESTART) {
            *self = Self::new(self.level.clone(), self.frame);
        }
        let (level, state) = (&*self.level, &mut self.state);
        state.frame += 1;
        state.seat_players(level, inputs);

        // Every Set Clock comes before the clocks advance, so all that is on one follows at once.
        let playing = !anyone(Input::PAUSE) && !state.is_finished();
        state.clocks.set(ClockId::PAUSEABLE, if anyone(Input::PAUSE) { 0 } else { FRAME }, 0);
        if playing {
            state.read_controls(level, inputs, events);
        }
        state.clocks.advance(&level.clocks);

        step_machines(state, level, events);
        if playing {
            let mut nearby = Vec::new();
            for (slot, &input) in inputs.iter().enumerate() {
                if let Some(player) = state.players[slot] {
                    state.players[slot] = Some(Turn { level, state, events, slot, player, input }.play(&mut nearby));
                }
            }
            state.keep_time();
        }
    }

    /// The indexes of the spawns where a player who stood still would be hit: in a minute of the
    /// level as it starts, or in another with every clock as fast as a switch makes it.
    pub fn spawns_under_fire(level: &Arc<Level>) -> Vec<usize> {
        let mut world = Self::new(level.clone(), 0);
        let mut safe: Vec<_> = level.spawns.iter().map(|&pos| Some(Player::new(pos, 0).body())).collect();
        for switches in [&[], &level.switches[..]] {
            for switch in switches {
                world.state.clocks.set(switch.clock, switch.scale.max(world.clocks.get(switch.clock).scale), 0);
            }
            for _ in 0..60 * DESIGN_FPS {
                world.step(&Inputs::default(), &mut Vec::new());
                for body in world.bodies(level).filter(|body| body.contact.is_deadly()) {
                    for spot in &mut safe {
                        spot.take_if(|spot| body.before().hits(body.moved, *spot));
                    }
                }
            }
        }
        (0..safe.len()).filter(|&spawn| safe[spawn].is_none()).collect()
    }
}

impl Deref for World {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl State {
    pub fn is_finished(&self) -> bool {
        self.closing_in == Some(0)
    }

    pub fn is_paused(&self) -> bool {
        self.clocks.get(ClockId::PAUSEABLE).scale == 0
    }

    pub fn in_bullet_time(&self) -> bool {
        self.clocks.get(ClockId::TOWER).scale != FRAME
    }

    pub fn has_taken(&self, cog: u16) -> bool {
        self.cogs[usize::from(cog / 64)] >> (cog % 64) & 1 == 1
    }

    pub fn cogs_taken(&self) -> usize {
        self.cogs.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// Takes a cog, and says whether it was still there.
    pub(super) fn take_cog(&mut self, cog: u16) -> bool {
        let was_there = !self.has_taken(cog);
        self.cogs[usize::from(cog / 64)] |= 1 << (cog % 64);
        was_there
    }

    /// How far the thing under a player's feet went in this frame.
    pub(super) fn ride_of(&self, player: &Player) -> Vec2 {
        match player.footing {
            Some(Footing::Thing(thing)) => self.things[usize::from(thing)].moved,
            _ => Vec2::ZERO,
        }
    }

    /// Moves all but the players.
    pub(super) fn step_machines(&mut self, level: &Level, events: &mut Vec<Event>) {
        self.step_things(level, events);
        self.step_bullets(level, events);
    }

    fn seat_players(&mut self, level: &Level, inputs: &Inputs) {
        for (seat, input) in self.players.iter_mut().zip(inputs) {
            if !input.has(Input::PRESENT) {
                *seat = None;
            } else if seat.is_none() {
                *seat = Some(Player::new(level.spawns[usize::from(self.spawn)], self.spawn));
            }
        }
    }

    /// Buttons, switches and bullet time. One player's bullet time slows the tower for all.
    fn read_controls(&mut self, level: &Level, inputs: &Inputs, events: &mut Vec<Event>) {
        let mut bullet_time = false;
        for (slot, (player, &input)) in self.players.iter_mut().zip(inputs).enumerate() {
            let Some(player) = player else { continue };
            player.read(input);
            bullet_time |= player.in_bullet_time;
            if let Some(switch) = player.switch.take().map(|switch| level.switches[usize::from(switch)]) {
                if self.clocks.get(switch.clock).scale != switch.scale {
                    events.push(Event {
                        kind: EventKind::Switch,
                        pos: player.middle(),
                        clock: switch.clock,
                        player: Some(slot),
                    });
                }
                self.clocks.set(switch.clock, switch.scale, switch.lasts);
            }
        }
        self.clocks.set(ClockId::TOWER, if bullet_time { BULLET_TIME_SCALE } else { FRAME }, 0);
    }

    /// The perfect timer, and the end of the level.
    fn keep_time(&mut self) {
        let present = self.players.iter().flatten().count();
        let home = self.players.iter().flatten().filter(|player| player.life == Life::Home).count();
        self.timer_frames += u64::from(present > 0);
        self.closing_in = match self.closing_in {
            _ if home > 0 && home == present => Some(0),
            Some(frames) => Some(frames - 1),
            None => (home > 0).then_some(CLOSING_FRAMES),
        };
        if self.is_finished() {
            self.clocks.set(ClockId::TOWER, FRAME, 0);
        }
    }
}
