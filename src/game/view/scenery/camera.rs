//! The camera. It works in whole pixels and, once it has caught up, moves by exactly what the
//! player moves, so that nothing on screen jitters.

use crate::game::view::paint::canvas::{HEIGHT, Point};

/// How far past the player it looks.
const LOOK_AHEAD: i32 = 44;
/// The player can go back this far before it turns round.
const TURN_AFTER: i32 = 36;
/// Where on screen the ground that the player last stood on comes to rest. This line and the
/// next two are for a view of the whole height, and a lower view has them in proportion.
const GROUND_LINE: i32 = 216;
/// The player's feet stay between these lines.
const HIGHEST: i32 = 110;
const LOWEST: i32 = 250;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The size of what it sees.
    view: Point,
    /// The top left corner, as if the level had no edges.
    free: Point,
    target: Point,
    /// 1 or -1.
    side: i32,
    /// The height that it is settling on.
    ground: i32,
    was_grounded: bool,
}

impl Camera {
    pub fn on(target: Point, view: Point) -> Self {
        let free = (target.0 + LOOK_AHEAD - view.0 / 2, target.1 - GROUND_LINE * view.1 / HEIGHT);
        Self { view, free, target, side: 1, ground: target.1, was_grounded: false }
    }

    /// Call once a frame with the player's feet.
    pub fn follow(&mut self, target: Point, grounded: bool) {
        let moved = (target.0 - self.target.0, target.1 - self.target.1);
        self.target = target;

        let behind =
            |camera: &Self| (target.0 + camera.side * LOOK_AHEAD - camera.view.0 / 2 - camera.free.0) * camera.side;
        if behind(self) < -TURN_AFTER {
            self.side = -self.side;
        }
        if moved.0 * self.side > 0 {
            self.free.0 += self.side * behind(self).clamp(0, moved.0.abs() + 2);
        }

        if grounded && self.was_grounded {
            self.free.1 += moved.1;
        }
        self.was_grounded = grounded;
        if grounded || target.1 > self.ground {
            self.ground = target.1;
        }
        let [ground_line, highest, lowest] = [GROUND_LINE, HIGHEST, LOWEST].map(|line| line * self.view.1 / HEIGHT);
        self.ground = self.ground.min(target.1 + ground_line - highest);
        let gap = self.ground - ground_line - self.free.1;
        self.free.1 = (self.free.1 + gap.signum() * (gap.abs() + 7) / 8).clamp(target.1 - lowest, target.1 - highest);
    }

    /// Call once a frame to bring a point slowly to the middle of the view.
    pub fn drift_to(&mut self, (x, y): Point) {
        let toward = |from: i32, to: i32| from + (to - from).clamp(-3, 3);
        self.free = (toward(self.free.0, x - self.view.0 / 2), toward(self.free.1, y - self.view.1 / 2));
    }

    /// The top left corner within a level of this size. A small level is centred.
    pub fn corner(&self, level: Point) -> Point {
        let within = |free: i32, room: i32| if room < 0 { room / 2 } else { free.clamp(0, room) };
        (within(self.free.0, level.0 - self.view.0), within(self.free.1, level.1 - self.view.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::view::WIDTH;

    /// Where on screen a player is in each frame of a steady move.
    fn on_screen(per_frame: (f64, f64)) -> Vec<Point> {
        let mut camera = Camera::on((5000, 5000), (WIDTH, HEIGHT));
        let step = |frame: i32| {
            let along = |speed: f64| 5000 + (speed * f64::from(frame)) as i32;
            let target = (along(per_frame.0), along(per_frame.1));
            camera.follow(target, true);
            let corner = camera.corner((10_000, 10_000));
            (target.0 - corner.0, target.1 - corner.1)
        };
        (0..200).map(step).collect()
    }

    #[test]
    fn it_looks_ahead_and_then_the_player_stands_still_on_screen() {
        for (speed, side) in [((3.5, 0.0), 1), ((-3.5, 0.0), -1), ((0.7, -1.3), 1)] {
            let places = on_screen(speed);
            assert!(
                places[100..].iter().all(|&place| place == (WIDTH / 2 - side * LOOK_AHEAD, GROUND_LINE)),
                "{speed:?}"
            );
        }
    }

    #[test]
    fn jump_on_level_ground_does_not_move_it() {
        let mut camera = Camera::on((5000, 5000), (WIDTH, HEIGHT));
        let before = camera.corner((10_000, 10_000));
        (0..=56).chain((0..56).rev()).for_each(|height| camera.follow((5000, 5000 - height), height == 0));
        assert_eq!(camera.corner((10_000, 10_000)), before);
    }
}
