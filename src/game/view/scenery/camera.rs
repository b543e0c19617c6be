//! The camera. It works in whole pixels and, once it has caught up, moves by exactly what the
//! player moves, so that nothing on screen jitters.

use crate::game::view::paint::canvas::{HEIGHT, Point};

/// The camera centres on a point this many pixels ahead of the player.
const LOOK_AHEAD: i32 = 44;
/// The camera looks ahead of the player. They can walk back this many pixels before it turns to look the other way.
const TURN_DISTANCE: i32 = 36;
/// The camera settles with the ground under the player at this y on screen. A shorter, split-screen view scales it in
/// proportion.
const GROUND_LINE: i32 = 216;
/// The camera never lets the player's feet rise above this y on screen. A shorter, split-screen view scales it in
/// proportion.
const TOP_LINE: i32 = 110;
/// The camera never lets the player's feet drop below this y on screen. A shorter, split-screen view scales it in
/// proportion.
const BOTTOM_LINE: i32 = 250;

/// A `Camera` follows one player through a level, and decides which part of the level is in view.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// This is the width and height of the camera's view, in pixels.
    size: Point,
    /// This is where the view's top left corner would be, in the level's pixels, if the camera did not stop at the
    /// level's edges.
    free: Point,
    target: Point,
    /// The camera looks ahead to the right of the player when this is 1, and to the left when it is -1.
    facing: i32,
    /// This is the y coordinate in the level, in pixels, of the ground under the player. The camera moves gradually to
    /// show that ground at a fixed height on screen.
    ground: i32,
    was_grounded: bool,
}

impl Camera {
    /// Creates a camera with a view of `size` pixels, already settled on a player whose feet are at `target`.
    pub fn new(target: Point, size: Point) -> Self {
        let free = (target.0 + LOOK_AHEAD - size.0 / 2, target.1 - GROUND_LINE * size.1 / HEIGHT);
        Self { size, free, target, facing: 1, ground: target.1, was_grounded: false }
    }

    /// Moves the camera after a player whose feet are at `target`, in the level's pixels. Call it once a frame.
    pub fn follow(&mut self, target: Point, grounded: bool) {
        let moved = (target.0 - self.target.0, target.1 - self.target.1);
        self.target = target;

        let behind =
            |camera: &Self| (target.0 + camera.facing * LOOK_AHEAD - camera.size.0 / 2 - camera.free.0) * camera.facing;
        if behind(self) < -TURN_DISTANCE {
            self.facing = -self.facing;
        }
        if moved.0 * self.facing > 0 {
            self.free.0 += self.facing * behind(self).clamp(0, moved.0.abs() + 2);
        }

        if grounded && self.was_grounded {
            self.free.1 += moved.1;
        }
        self.was_grounded = grounded;
        if grounded || target.1 > self.ground {
            self.ground = target.1;
        }
        let scaled = |line: i32| line * self.size.1 / HEIGHT;
        let [ground_line, top_line, bottom_line] = [GROUND_LINE, TOP_LINE, BOTTOM_LINE].map(scaled);
        self.ground = self.ground.min(target.1 + ground_line - top_line);
        let gap = self.ground - ground_line - self.free.1;
        let eased = self.free.1 + gap.signum() * (gap.abs() + 7) / 8;
        self.free.1 = eased.clamp(target.1 - bottom_line, target.1 - top_line);
    }

    /// Moves the camera a few pixels towards having a point in the middle of its view. Call it once a frame.
    pub fn drift_to(&mut self, (x, y): Point) {
        let toward = |from: i32, to: i32| from + (to - from).clamp(-3, 3);
        self.free = (toward(self.free.0, x - self.size.0 / 2), toward(self.free.1, y - self.size.1 / 2));
    }

    /// Returns the view's top left corner, kept inside a level whose size is `level` pixels. A level that is smaller
    /// than the view is centred.
    pub fn corner(&self, level: Point) -> Point {
        let within = |free: i32, room: i32| if room < 0 { room / 2 } else { free.clamp(0, room) };
        (within(self.free.0, level.0 - self.size.0), within(self.free.1, level.1 - self.size.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::view::WIDTH;

    /// Returns, for a test, the player's position on screen in each frame, as they move `per_frame` pixels a frame with
    /// a camera following them.
    fn on_screen(per_frame: (f64, f64)) -> Vec<Point> {
        let mut camera = Camera::new((5000, 5000), (WIDTH, HEIGHT));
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
        for (speed, facing) in [((3.5, 0.0), 1), ((-3.5, 0.0), -1), ((0.7, -1.3), 1)] {
            let expected = (WIDTH / 2 - facing * LOOK_AHEAD, GROUND_LINE);
            assert!(on_screen(speed)[100..].iter().all(|&place| place == expected), "{speed:?}");
        }
    }

    #[test]
    fn jump_on_level_ground_does_not_move_it() {
        let mut camera = Camera::new((5000, 5000), (WIDTH, HEIGHT));
        let before = camera.corner((10_000, 10_000));
        for height in (0..=56).chain((0..56).rev()) {
            camera.follow((5000, 5000 - height), height == 0);
        }
        assert_eq!(camera.corner((10_000, 10_000)), before);
    }
}
