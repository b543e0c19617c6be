//! A computer player for demonstrations and tests.

use rand::rngs::Xoshiro128PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Input, PIXEL, TILE, Tile, Vec2, World};

/// A bot is a computer player that runs and jumps mostly at random. Its input depends only on its seed and on the
/// worlds that it has been shown.
#[derive(Clone, Debug)]
pub struct Bot {
    rng: Xoshiro128PlusPlus,
    heading: Input,
    /// The computer-controlled player keeps its current direction for this many more frames.
    heading_for: u32,
    jump_for: u32,
    bullet_time_for: u32,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        let rng = Xoshiro128PlusPlus::seed_from_u64(seed);
        Self { rng, heading: Input::RIGHT, heading_for: 0, jump_for: 0, bullet_time_for: 0 }
    }

    pub fn input(&mut self, world: &World, slot: usize) -> Input {
        let Some(player) = &world.players[slot] else { return Input::NONE };
        for timer in [&mut self.heading_for, &mut self.jump_for, &mut self.bullet_time_for] {
            *timer = timer.saturating_sub(1);
        }
        if self.heading_for == 0 {
            let (heading, frames) = match self.roll(8) {
                0 => (Input::NONE, 5 + self.roll(15)),
                1..=3 => (Input::LEFT, 10 + self.roll(50)),
                _ => (Input::RIGHT, 20 + self.roll(90)),
            };
            self.heading = heading;
            self.heading_for = frames;
        }

        let ahead = if player.faces_left { -TILE } else { TILE };
        let tile_ahead = |down: i32| {
            let (column, row) = (player.pos + Vec2::new(ahead, down)).tile();
            world.level().tile(column, row)
        };
        let blocked = matches!(tile_ahead(-PIXEL), Tile::Wall | Tile::Spikes(_));
        let gap = !matches!(tile_ahead(PIXEL), Tile::Wall | Tile::Ledge);
        if player.on_ground() && self.jump_for == 0 && (blocked || gap || self.roll(25) == 0) {
            self.jump_for = 8 + self.roll(12);
        }
        if self.roll(400) == 0 {
            self.bullet_time_for = 20 + self.roll(40);
        }
        self.heading | Input::JUMP.when(self.jump_for > 1) | Input::BULLET_TIME.when(self.bullet_time_for > 0)
    }

    /// Returns a random number below `sides`.
    fn roll(&mut self, sides: u32) -> u32 {
        self.rng.next_u32() % sides
    }
}
