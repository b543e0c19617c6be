//! Predicting where moving things will be by the time a picture reaches the screen.

use super::units::pixels;
use crate::game::view::paint::canvas::Point;
use crate::game::world::sim::{Bullet, Inputs, Life, TILE, Vec2, World};

/// Whatever moves this far or farther in one step has jumped there, and is never shown on the way.
pub const TELEPORT_DISTANCE: i32 = 6 * TILE;
/// A forecast looks at most this many steps ahead, which bounds its cost.
const MAX_STEPS: f64 = 16.0;

/// A `Forecast` makes motion smooth. It holds copies of the world that have been stepped ahead, and says how far each
/// thing has moved on towards them. Blending with the previous world instead would show everything a frame late.
///
/// Only positions are taken from a forecast, so a wrong one never shows a death or a prize that does not come.
#[derive(Default)]
pub struct Forecast {
    /// The predicted world after each of the next steps, as far as the picture needs them.
    worlds: Vec<World>,
    /// The picture is this many steps ahead of the real world. The number is usually less than 1.
    steps_ahead: f64,
}

impl Forecast {
    /// Predicts `world` for a picture that is `steps_ahead` of it. `inputs` gives the expected inputs of each step.
    pub fn new(world: &World, steps_ahead: f64, inputs: impl IntoIterator<Item = Inputs>) -> Self {
        let steps_ahead = steps_ahead.clamp(0.0, MAX_STEPS);
        let mut worlds: Vec<World> = Vec::new();
        for inputs in inputs.into_iter().take(steps_ahead.ceil() as usize) {
            let mut next = worlds.last().unwrap_or(world).clone();
            next.step(&inputs, &mut Vec::new());
            if next.timer_frames < world.timer_frames {
                // The level has restarted, and nothing moves smoothly into that.
                break;
            }
            worlds.push(next);
        }
        Self { worlds, steps_ahead }
    }

    /// Returns where to draw something that is at the pixel `start` now. `next` is called with each predicted world in
    /// turn, and returns its pixel in that world. It stays where it is from the step in which it jumps or is gone.
    pub fn follow(&self, start: Point, mut next: impl FnMut(&World) -> Option<Point>) -> Point {
        let limit = pixels(Vec2::new(TELEPORT_DISTANCE, 0)).0;
        let mut at = start;
        for (step, world) in self.worlds.iter().enumerate() {
            let Some(to) = next(world) else { break };
            if (to.0 - at.0).abs().max((to.1 - at.1).abs()) >= limit {
                break;
            }
            let part = (self.steps_ahead - step as f64).min(1.0);
            let along = |from: i32, to: i32| from + (f64::from(to - from) * part).round() as i32;
            at = (along(at.0, to.0), along(at.1, to.1));
        }
        at
    }

    /// Returns the pixel of the level at which to draw the point `offset` of the object with this index.
    pub fn thing(&self, world: &World, index: usize, offset: Vec2) -> Point {
        let pixel = |world: &World| pixels(world.things[index].pos + offset);
        self.follow(pixel(world), |next| (next.things.get(index)?.gone_for == 0).then(|| pixel(next)))
    }

    /// Returns the pixel of the level at which to draw a bullet.
    pub fn bullet(&self, bullet: &Bullet) -> Point {
        let mut pos = bullet.pos;
        self.follow(pixels(pos), |next| {
            // A bullet's index changes as others are removed, so it is known by where it has come from.
            pos = next.bullets.iter().find(|next| next.cannon == bullet.cannon && next.pos - next.moved == pos)?.pos;
            Some(pixels(pos))
        })
    }

    /// Returns the pixel of the level at which to draw the player in `slot`, who is at `pos` now, moved by `offset`.
    pub fn player(&self, slot: usize, pos: Vec2, offset: Vec2) -> Point {
        self.follow(pixels(pos + offset), |next| {
            let player = next.players[slot]?;
            (player.life == Life::Alive).then(|| pixels(player.pos + offset))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::iter::repeat;

    use super::*;
    use crate::game::world::level;
    use crate::game::world::replay::{Replay, Timeline};
    use crate::game::world::sim::Input;

    #[test]
    fn whole_steps_ahead_show_each_thing_bullet_and_player_where_those_steps_put_it() {
        let mut run = Timeline::new(&Replay::built_in(3).unwrap()).unwrap();
        let mut bullets = 0;
        for position in (10..run.length() - 10).step_by(7) {
            run.seek(position, &mut Vec::new());
            let (world, forecast) = (run.world().clone(), Forecast::new(run.world(), 2.0, run.inputs_to_come()));
            run.seek(position + 2, &mut Vec::new());
            let later = run.world();
            let (player, later_player) = (world.players[0].unwrap(), later.players[0].unwrap());
            assert_eq!(forecast.player(0, player.pos, Vec2::ZERO), pixels(later_player.pos));
            for (index, thing) in later.things.iter().enumerate().filter(|(_, thing)| thing.gone_for == 0) {
                assert_eq!(forecast.thing(&world, index, Vec2::ZERO), pixels(thing.pos));
            }
            let shown: Vec<_> = world.bullets.iter().map(|bullet| forecast.bullet(bullet)).collect();
            for bullet in later.bullets.iter().filter(|bullet| bullet.age > 3 * crate::game::world::sim::FRAME) {
                assert!(shown.contains(&pixels(bullet.pos)));
                bullets += 1;
            }
        }
        assert!(bullets > 100);
    }

    #[test]
    fn part_of_a_step_is_that_part_of_the_way_and_a_jump_or_an_end_is_not_blended() {
        let forecast = Forecast::new(&World::new(level::built_in()[0].clone(), 0), 1.25, repeat(Input::NONE.alone()));
        let along = |path: [Option<Point>; 2]| {
            let mut path = path.into_iter();
            forecast.follow((0, 0), |_| path.next().unwrap())
        };
        assert_eq!(along([Some((4, 0)), Some((12, -4))]), (6, -1));
        assert_eq!(along([Some((4, 0)), Some((100, 0))]), (4, 0));
        assert_eq!(along([None, Some((8, 0))]), (0, 0));
    }

    #[test]
    fn respawn_and_restart_close_to_the_start_are_not_blended() {
        let mut world = World::new(level::built_in()[0].clone(), 0);
        for _ in 0..12 {
            world.step(&Input::RIGHT.alone(), &mut Vec::new());
        }
        let pos = world.players[0].unwrap().pos;
        for jump in [Input::RESPAWN, Input::RESTART] {
            assert_eq!(Forecast::new(&world, 0.5, [jump.alone()]).player(0, pos, Vec2::ZERO), pixels(pos), "{jump:?}");
        }
    }
}
