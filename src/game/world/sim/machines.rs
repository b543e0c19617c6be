//! Bullets: how they leave a cannon, fly, and on a backward clock go home.

use rand::Rng;

use super::thing::MIDDLE;
use super::world::State;
use super::{Cannon, ClockId, Dir, Event, EventKind, FRAME, Level, PIXEL, Rect, Span, TILE, Thing, Tile, Vec2};

/// A cannon holds its fire while this many bullets are in the air.
pub const MAX_BULLETS: usize = 1024;
pub const BULLET_BODY: Rect = Rect::pixels(-5, -5, 5, 5);
const BULLET_LIFE: Span = 30 * 40 * FRAME;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bullet {
    /// The bullet's middle.
    pub pos: Vec2,
    pub moved: Vec2,
    pub velocity: Vec2,
    pub age: Span,
    pub clock: ClockId,
    /// The bullet's parent, whose clock it lives on.
    pub cannon: u16,
    /// The bullet has been stomped, has hit a wall or is back in its cannon, and goes at the next step.
    pub spent: bool,
}

impl State {
    /// Fires the cannon that is the thing at `index`. Gives its muzzle, unless it holds its fire.
    pub(super) fn fire(&mut self, index: usize, cannon: Cannon) -> Option<Vec2> {
        if self.bullets.len() >= MAX_BULLETS {
            return None;
        }
        let Thing { pos, clock, .. } = self.things[index];
        let stray = (self.rng.next_u32() % (2 * cannon.spread as u32 + 1)) as i32 - cannon.spread;
        let sideways = if matches!(cannon.aim, Dir::Up | Dir::Down) { Dir::Right } else { Dir::Down };
        let velocity = cannon.aim.times(cannon.speed) + sideways.times(stray);
        let pos = pos + MIDDLE + cannon.aim.times(6 * PIXEL);
        self.bullets.push(Bullet {
            pos,
            moved: Vec2::ZERO,
            velocity,
            age: 0,
            clock,
            cannon: index as u16,
            spent: false,
        });
        Some(pos)
    }

    pub(super) fn step_bullets(&mut self, level: &Level, events: &mut Vec<Event>) {
        self.bullets.retain(|bullet| !bullet.spent);
        for bullet in &mut self.bullets {
            // One that is going back keeps its clock, so a backward zone sends it all the way home.
            if !self.clocks.runs_backward(&level.clocks, bullet.clock) {
                bullet.clock = level.zone_at(bullet.pos).unwrap_or(self.things[usize::from(bullet.cannon)].clock);
            }
            let delta_time = self.clocks.get(bullet.clock).delta_time;
            let start = bullet.pos;
            let hit = bullet.velocity.scaled(delta_time, FRAME).in_steps(TILE / 2).any(|step| {
                bullet.pos = bullet.pos + step;
                let (column, row) = bullet.pos.tile();
                step != Vec2::ZERO && (level.tile(column, row) == Tile::Wall || row > level.height)
            });
            bullet.moved = bullet.pos - start;
            bullet.age += delta_time;
            if bullet.age < 0 {
                bullet.spent = true;
            } else if hit || bullet.age > BULLET_LIFE {
                bullet.spent = true;
                events.push(Event { kind: EventKind::Burst, pos: bullet.pos, clock: bullet.clock, player: None });
            }
        }
    }
}
