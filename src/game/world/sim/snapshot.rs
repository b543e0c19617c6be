//! A snapshot is a world's state as bytes. It is hashed for checksums, and sent to a player who joins.

use std::sync::Arc;

use super::collide::Footing;
use super::machines::MAX_BULLETS;
use super::state::State;
use super::{ClockId, Level, Rules, Span, TILE, Vec2, World, encoding_v1, encoding_v2};

/// A saved game state is rejected unless its times and frame numbers are below this, which real play never reaches and
/// is far from overflow.
const MAX_SPAN: Span = 1 << 56;
/// A saved game state is rejected unless its coordinates are below this, which is beyond the largest level and far from
/// overflow.
const MAX_COORDINATE: i32 = 1 << 28;

impl World {
    /// Serialises the game's changing state, without its level, so that `restore` can rebuild it, as when a client
    /// joins. The encoding depends on the version that the level declares.
    pub fn snapshot(&self) -> Vec<u8> {
        match self.rules() {
            Rules::V1 => encoding_v1::encode(&self.state),
            Rules::V2 => encoding_v2::encode(&self.state),
        }
    }

    /// Returns the XXH3 hash of the world's serialised state, which is the same on every platform and Rust version.
    pub fn checksum(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.snapshot())
    }

    /// Returns whether the world is still exactly as it was created, so that its level and frame number can rebuild it.
    pub fn is_at_start(&self) -> bool {
        self.snapshot() == Self::new(self.level.clone(), self.frame).snapshot()
    }

    /// Rebuilds a world from a snapshot of its state. The bytes may come from anyone, so it returns `None` unless every
    /// index and number in them is safe to step and to draw.
    pub fn restore(level: Arc<Level>, snapshot: &[u8]) -> Option<Self> {
        let state = match level.rules {
            Rules::V1 => encoding_v1::decode(snapshot, &level.clocks)?,
            Rules::V2 => encoding_v2::decode(snapshot, &level.clocks)?,
        };
        state.is_valid(&level).then_some(Self { level, state })
    }
}

impl State {
    fn is_valid(&self, level: &Level) -> bool {
        let within = |index: u16, count: usize| usize::from(index) < count;
        let span = |span: Span| (-MAX_SPAN..MAX_SPAN).contains(&span);
        let placed = |pos: Vec2, moved: Vec2, clock: ClockId| {
            pos.max_abs() < MAX_COORDINATE && moved.max_abs() < MAX_COORDINATE && clock.index() < level.clocks.len()
        };
        self.frame.max(self.timer_frames) < MAX_SPAN as u64
            && self.clocks.is_valid(MAX_SPAN)
            && within(self.spawn, level.spawns.len())
            && self.cogs.len() == level.cogs.div_ceil(64)
            && self.things.len() == level.things.len()
            && self.things.iter().all(|it| placed(it.pos, it.moved, it.clock) && span(it.age) && span(it.gone_for))
            && self.bullets.len() <= MAX_BULLETS
            && self.bullets.iter().all(|it| {
                placed(it.pos, it.moved, it.clock)
                    && it.velocity.max_abs() <= 2 * TILE
                    && span(it.age)
                    && within(it.cannon, self.things.len())
            })
            && self.players.iter().flatten().all(|it| {
                placed(it.pos, Vec2::ZERO, it.clock)
                    && it.is_valid(level.rules)
                    && within(it.spawn, level.spawns.len())
                    && it.switch.is_none_or(|switch| within(switch, level.switches.len()))
                    && !matches!(it.footing, Some(Footing::Thing(thing)) if !within(thing, self.things.len()))
            })
    }
}
