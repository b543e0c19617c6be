//! The world's bytes under version 1 of the rules: these structs, serialised with postcard. Every stored checksum
//! depends on them, so they never change. A field that a later version adds to the world is left out here, and is given
//! its starting value on reading.

use rand::rngs::Xoshiro128PlusPlus;
use serde::{Deserialize, Serialize};

use super::clock::Countdown;
use super::collide::Footing;
use super::state::State;
use super::thing::Bullet;
use super::{ClockDef, ClockId, Clocks, InputByte, Life, Player, Thing, Vec2};
use crate::timing::clocks::Clock;

pub fn encode(state: &State) -> Vec<u8> {
    postcard::to_extend(&StateV1::of(state), Vec::with_capacity(4096)).expect("a state is plain integers")
}

/// Reads a game state from its bytes. They do not say which clock is under which, so `clock_defs` must be the level's.
pub fn decode(bytes: &[u8], clock_defs: &[ClockDef]) -> Option<State> {
    postcard::from_bytes::<StateV1>(bytes).ok()?.into_state(clock_defs)
}

type Pair = (i32, i32);

fn pair(vector: Vec2) -> Pair {
    (vector.x, vector.y)
}

fn vector((x, y): Pair) -> Vec2 {
    Vec2::new(x, y)
}

#[derive(Serialize, Deserialize)]
struct StateV1 {
    frame: u64,
    timer_frames: u64,
    closing_in: Option<u32>,
    clocks: Vec<ClockV1>,
    real_time: i64,
    players: [Option<PlayerV1>; 8],
    things: Vec<ThingV1>,
    bullets: Vec<BulletV1>,
    spawn: u16,
    cogs: Vec<u64>,
    /// This is the saved state of the game's random generator: four `u32`, which `rand` exposes only through serde.
    rng: Xoshiro128PlusPlus,
}

impl StateV1 {
    fn of(state: &State) -> Self {
        Self {
            frame: state.frame,
            timer_frames: state.timer_frames,
            closing_in: state.closing_in,
            clocks: state.clocks.tree.clocks().iter().map(ClockV1::of).collect(),
            real_time: state.clocks.real_time(),
            players: state.players.each_ref().map(|slot| slot.as_ref().map(PlayerV1::of)),
            things: state.things.iter().map(ThingV1::of).collect(),
            bullets: state.bullets.iter().map(BulletV1::of).collect(),
            spawn: state.spawn,
            cogs: state.cogs.clone(),
            rng: state.rng.clone(),
        }
    }

    fn into_state(self, clock_defs: &[ClockDef]) -> Option<State> {
        if self.clocks.len() != clock_defs.len() {
            return None;
        }
        let mut clocks = Clocks::new(clock_defs);
        clocks.tree.real_time = self.real_time;
        for (saved, clock) in self.clocks.iter().zip(clocks.tree.clocks_mut()) {
            saved.copy_to(clock);
        }
        Some(State {
            frame: self.frame,
            timer_frames: self.timer_frames,
            closing_in: self.closing_in,
            clocks,
            players: self.players.map(|slot| slot.map(PlayerV1::into_player)),
            things: self.things.into_iter().map(ThingV1::into_thing).collect(),
            bullets: self.bullets.into_iter().map(BulletV1::into_bullet).collect(),
            spawn: self.spawn,
            cogs: self.cogs,
            rng: self.rng,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct ClockV1 {
    scale: i64,
    time: i64,
    delta_time: i64,
    revert_in: i64,
}

impl ClockV1 {
    fn of(clock: &Clock<Countdown>) -> Self {
        Self { scale: clock.scale, time: clock.time, delta_time: clock.delta_time, revert_in: clock.data.revert_in }
    }

    fn copy_to(&self, clock: &mut Clock<Countdown>) {
        clock.scale = self.scale;
        clock.time = self.time;
        clock.delta_time = self.delta_time;
        clock.data.revert_in = self.revert_in;
    }
}

#[derive(Serialize, Deserialize)]
enum LifeV1 {
    Alive,
    Dead(i64),
    Finished,
}

#[derive(Serialize, Deserialize)]
enum FootingV1 {
    Tile,
    Thing(u16),
}

#[derive(Serialize, Deserialize)]
struct PlayerV1 {
    pos: Pair,
    velocity: Pair,
    faces_left: bool,
    life: LifeV1,
    clock: u8,
    spawn: u16,
    passed: u128,
    deaths: u32,
    in_bullet_time: bool,
    footing: Option<FootingV1>,
    switch: Option<u16>,
    held: InputByte,
    thrown: bool,
    coyote_time: i64,
    jump_buffer: i64,
    meter: i64,
    refill_in: i64,
}

impl PlayerV1 {
    fn of(player: &Player) -> Self {
        Self {
            pos: pair(player.pos),
            velocity: pair(player.velocity),
            faces_left: player.faces_left,
            life: match player.life {
                Life::Alive => LifeV1::Alive,
                Life::Dead(span) => LifeV1::Dead(span),
                Life::Finished => LifeV1::Finished,
            },
            clock: player.clock.0,
            spawn: player.spawn,
            passed: player.passed,
            deaths: player.deaths,
            in_bullet_time: player.in_bullet_time,
            footing: player.footing.map(|footing| match footing {
                Footing::Tile => FootingV1::Tile,
                Footing::Thing(thing) => FootingV1::Thing(thing),
            }),
            switch: player.switch,
            held: player.held.into(),
            thrown: player.thrown,
            coyote_time: player.coyote_time,
            jump_buffer: player.jump_buffer,
            meter: player.meter,
            refill_in: player.refill_in,
        }
    }

    fn into_player(self) -> Player {
        Player {
            pos: vector(self.pos),
            velocity: vector(self.velocity),
            faces_left: self.faces_left,
            life: match self.life {
                LifeV1::Alive => Life::Alive,
                LifeV1::Dead(span) => Life::Dead(span),
                LifeV1::Finished => Life::Finished,
            },
            clock: ClockId(self.clock),
            spawn: self.spawn,
            passed: self.passed,
            deaths: self.deaths,
            in_bullet_time: self.in_bullet_time,
            footing: self.footing.map(|footing| match footing {
                FootingV1::Tile => Footing::Tile,
                FootingV1::Thing(thing) => Footing::Thing(thing),
            }),
            switch: self.switch,
            held: self.held.into(),
            thrown: self.thrown,
            coyote_time: self.coyote_time,
            jump_buffer: self.jump_buffer,
            meter: self.meter,
            refill_in: self.refill_in,
            drift: 0,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct ThingV1 {
    pos: Pair,
    moved: Pair,
    age: i64,
    clock: u8,
    gone_for: i64,
}

impl ThingV1 {
    fn of(thing: &Thing) -> Self {
        Self {
            pos: pair(thing.pos),
            moved: pair(thing.moved),
            age: thing.age,
            clock: thing.clock.0,
            gone_for: thing.gone_for,
        }
    }

    fn into_thing(self) -> Thing {
        Thing {
            pos: vector(self.pos),
            moved: vector(self.moved),
            age: self.age,
            clock: ClockId(self.clock),
            gone_for: self.gone_for,
            is_caught: false,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct BulletV1 {
    pos: Pair,
    moved: Pair,
    velocity: Pair,
    age: i64,
    clock: u8,
    cannon: u16,
    spent: bool,
}

impl BulletV1 {
    fn of(bullet: &Bullet) -> Self {
        Self {
            pos: pair(bullet.pos),
            moved: pair(bullet.moved),
            velocity: pair(bullet.velocity),
            age: bullet.age,
            clock: bullet.clock.0,
            cannon: bullet.cannon,
            spent: bullet.spent,
        }
    }

    fn into_bullet(self) -> Bullet {
        Bullet {
            pos: vector(self.pos),
            moved: vector(self.moved),
            velocity: vector(self.velocity),
            age: self.age,
            clock: ClockId(self.clock),
            cannon: self.cannon,
            spent: self.spent,
        }
    }
}
