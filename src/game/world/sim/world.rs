//! The world, and the order in which things happen in one step.

use std::ops::Deref;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro128PlusPlus;

use super::state::State;
use super::touch::PlayerStep;
use super::{ClockId, Clocks, DESIGN_FPS, Event, FRAME, Input, Inputs, Level, MAX_PLAYERS, Player, Rules, Span};

/// A world is one level being played: the level's fixed data, and all the state that changes. Anyone can read the state
/// through it, but only [`step`](Self::step) can change it.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) level: Arc<Level>,
    pub(super) state: State,
}

impl World {
    /// Creates a world at the start of `level`, with its step counter set to `frame`. It has no players yet: each
    /// appears in the first step whose input marks them as present.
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

    /// Creates a world at the start of `level`, in which players appear at a checkpoint. `spawn` is an index into the
    /// level's `spawns`; if it is out of range, players appear at the start.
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

    /// Returns the time scale that a clock has when neither a pause nor bullet time slows it.
    pub fn own_scale(&self, clock: ClockId) -> Span {
        self.clocks.scale_without(&self.level.clocks, clock, ClockId::is_reserved)
    }

    pub fn rules(&self) -> Rules {
        self.level.rules
    }

    /// Advances the world by one step with each player's input, and appends what happened to `events`.
    pub fn step(&mut self, inputs: &Inputs, events: &mut Vec<Event>) {
        self.step_with(inputs, events, State::step_machines);
    }

    /// Advances the world by one step, calling `step_machines` to move the level's objects and bullets. The level
    /// solver passes a cached version of that function.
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
        state.add_and_remove_players(level, inputs);

        // Every change of scale comes before the clocks advance, so everything on a clock follows it in the same step.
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
                    state.players[slot] =
                        Some(PlayerStep { level, state, events, slot, player, input }.run(&mut nearby));
                }
            }
            state.update_timers();
        }
    }

    /// Returns the indexes of the spawn points where a player who stood still would be hit by a hazard. It simulates
    /// one minute of the level as it starts, and one more with every object as fast as the level's levers can make it.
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
                        if spot.is_some_and(|spot| body.before().hits(body.moved, spot)) {
                            *spot = None;
                        }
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
