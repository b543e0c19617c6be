//! A cache for the level solver, which steps many worlds that differ only in their player.

use rand::rngs::Xoshiro128PlusPlus;

use super::state::State;
use super::thing::Bullet;
use super::{Clocks, Event, Inputs, Level, Thing, World};

/// This is a copy of the part of a world that moves without the players: objects, bullets and the random generator.
#[derive(Default)]
struct Machines {
    things: Vec<Thing>,
    bullets: Vec<Bullet>,
    rng: Option<Xoshiro128PlusPlus>,
}

impl Machines {
    fn copy_from(&mut self, state: &State) {
        self.things.clone_from(&state.things);
        self.bullets.clone_from(&state.bullets);
        self.rng = Some(state.rng.clone());
    }

    fn matches(&self, state: &State) -> bool {
        self.things == state.things && self.bullets == state.bullets && self.rng.as_ref() == Some(&state.rng)
    }
}

/// A memo caches the result of one simulation step for a level's moving objects and bullets. The level solver reuses it
/// between game states that differ only in their players.
#[derive(Default)]
pub struct Memo {
    clocks: Option<Clocks>,
    before: Machines,
    after: Machines,
}

impl Memo {
    fn step_machines(&mut self, state: &mut State, level: &Level) {
        if self.clocks.as_ref() == Some(&state.clocks)
            && self.before.matches(state)
            && let Some(rng) = &self.after.rng
        {
            state.things.clone_from(&self.after.things);
            state.bullets.clone_from(&self.after.bullets);
            state.rng = rng.clone();
        } else {
            self.clocks = Some(state.clocks.clone());
            self.before.copy_from(state);
            state.step_machines(level, &mut Vec::new());
            self.after.copy_from(state);
        }
    }
}

impl World {
    /// Advances the world exactly as [`step`](Self::step) does, but copies the movement of objects and bullets from
    /// `memo` where it can. Only the events that players cause are appended to `events`.
    pub fn step_with_memo(&mut self, inputs: &Inputs, events: &mut Vec<Event>, memo: &mut Memo) {
        self.step_with(inputs, events, |state, level, _| memo.step_machines(state, level));
    }
}
