//! The interpolated game, which draws at the display's rate and runs the updates that have fallen due before each
//! picture.

use std::mem;
use std::time::Duration;

use super::Timing;

/// Before one picture, an interpolated game catches up on at least this much of the time that it has fallen behind.
const MIN_CATCH_UP: Duration = Duration::from_millis(250);
/// An update may run this much early or late, if that gives its picture the same number of updates as every other.
const LEEWAY: Duration = Duration::from_micros(400);

/// A `Picture` tells an interpolated game what to do for one refresh of the display: how many fixed-size updates to
/// run, and then where to draw each thing between its last two positions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Picture {
    /// The number of updates to run before drawing this picture. It may be 0.
    pub updates: u32,
    /// How far to draw each thing from where it was before the last update (0) to where it is now (1).
    pub blend: f64,
    /// The number of updates that fell due but will never be run, because the game had fallen too far behind, as it
    /// does when the process is stopped. It is 0 in an ordinary picture.
    pub dropped_frames: u64,
}

impl Timing {
    /// Returns how many updates to run before drawing the next picture, and how to blend that picture. See
    /// [`Pacer::next_picture`](super::Pacer::next_picture).
    pub fn next_picture(&mut self, now: Duration) -> Picture {
        self.last_picture_at = Some(now);
        let now = self.refresh_clock.refresh_time(now);
        let is_first = self.starting;
        self.prepare_timers(now);
        if is_first {
            // The ticks start halfway between two pictures, which is as far from their jitter as can be.
            self.fps_timer.set_speed_and_phase(self.game_time(now), self.fps_timer.speed(), 0.5);
        }

        let follows_the_timer = !self.is_paused() && !self.speed_testing();
        let picture = if follows_the_timer {
            self.picture_at(now)
        } else if self.is_paused() {
            Picture { updates: mem::take(&mut self.steps_due), blend: self.last_blend, dropped_frames: 0 }
        } else {
            Picture { updates: 1, blend: 1.0, dropped_frames: 0 }
        };
        self.frame_num = self.frame_num.wrapping_add(picture.updates.into());
        self.last_blend = picture.blend;
        if !follows_the_timer {
            let now = self.game_time(now);
            self.fps_timer.set_count(now, self.fps_timer.count(now).wrapping_add(picture.updates.into()));
        }
        picture
    }

    /// Works out the picture of a game that is running, for a refresh of the display at the time `now`.
    fn picture_at(&mut self, now: Duration) -> Picture {
        let speed = self.fps_timer.speed();
        let mut due = self.fps_timer.count(now).wrapping_sub(self.frame_num).cast_signed();
        let max_backlog = self.max_backlog().max(speed.ticks_in(MIN_CATCH_UP));
        let dropped_frames = self.drop_frames(now, due.saturating_sub(1).max(0).cast_unsigned(), max_backlog);
        if dropped_frames == 0 {
            self.worst_backlog = 0;
        }
        due -= dropped_frames.cast_signed();

        // This is how many updates the game is behind the clock. Its whole part is to run, and the rest is the blend.
        let behind = due as f64 + self.fps_timer.phase(now);
        let mut updates = behind.floor().max(0.0);
        // Where ticks and refreshes coincide, the least jitter would give one picture no update and the next one two.
        let per_refresh = self.refresh_clock.period().as_secs_f64() * speed.as_f64();
        let (usual, leeway) = (per_refresh.round(), LEEWAY.as_secs_f64() * speed.as_f64());
        if usual >= 1.0 && (per_refresh - usual).abs() < 0.05 && (-leeway..1.0 + leeway).contains(&(behind - usual)) {
            updates = usual;
        }
        Picture { updates: updates as u32, blend: (behind - updates).clamp(0.0, 1.0), dropped_frames }
    }
}
