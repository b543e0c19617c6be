//! The interpolated game: how many updates to run before a picture, and how to blend it.

use std::time::Duration;

use super::game_time::Moment;
use super::scheme::{Reset, frames_in_a_quarter_second};
use super::{Picture, Timing};

/// An update may run this much early or late, if that gives its picture the same number of updates as every other.
const LEEWAY: Duration = Duration::from_micros(400);
/// A game that runs fast gets only as many updates before a picture as it can run in this time.
const MAX_PICTURE_TIME: Duration = Duration::from_millis(250);

/// What the next picture depends on, besides the scheme's timers.
pub(super) struct Conditions {
    pub now: Moment,
    pub stands_still: bool,
    /// The single steps that are to be run.
    pub steps: u32,
    pub max_updates: u32,
    /// The time from one refresh of the display to the next, if that is known.
    pub refresh_period: Option<Duration>,
    /// The time that the last picture and its updates took.
    pub last_took: Duration,
}

/// Returns the picture that follows `last`, and moves `timing` on by its updates.
pub(super) fn next(timing: &mut Timing, last: Option<Picture>, conditions: Conditions) -> Picture {
    let Conditions { now, steps, .. } = conditions;
    let is_new_game = timing.pending_reset() == Reset::Timers;
    timing.apply_reset(now);
    if is_new_game {
        // The ticks start halfway between two pictures, which is as far from their jitter as can be.
        timing.set_phase(now.game, timing.fps_timer().speed(), 0.5);
    }
    let (last_updates, last_blend) = last.filter(|_| !is_new_game).map_or((0, 0.0), |it| (it.updates, it.blend));

    let mut picture = Picture { updates: 0, blend: last_blend, tally: timing.tally(now.real), dropped_frames: 0 };
    timing.run_extra_frames(steps);
    if conditions.stands_still {
        // The picture stays as it was.
    } else if timing.speed_testing() {
        (picture.updates, picture.blend) = (u32::from(steps == 0), 1.0);
        timing.set_frame_num(timing.frame_num().wrapping_add(picture.updates.into()));
    } else {
        picture.dropped_frames = timing.frames_due(now.game).max(0).cast_unsigned();
        picture.dropped_frames = picture.dropped_frames.saturating_sub(timing.max_backlog(now.scale));
        timing.drop_frames(picture.dropped_frames);

        // The whole part of this is to run, and the rest is the blend.
        let behind = timing.frames_due(now.game) as f64 + timing.fps_timer().phase(now.game);
        let affordable = f64::from(last_updates) * MAX_PICTURE_TIME.div_duration_f64(conditions.last_took);
        let always_allowed = timing.max_catch_up_frames.max(frames_in_a_quarter_second(timing.frame_speed()));
        let most = (affordable as u32).max(always_allowed).min(conditions.max_updates - steps);
        picture.updates = even_updates(behind, timing.fps_timer().speed().as_f64() * now.scale, &conditions).min(most);
        timing.run_frames(picture.updates);
        let least_blend = if picture.updates == 0 { last_blend } else { 0.0 };
        picture.blend = (behind - f64::from(picture.updates)).clamp(least_blend, 1.0);
    }
    picture.updates += steps;
    timing.count_for_tally(picture.updates, true);
    picture
}

/// Rounds down the updates that a game is `behind`, except where ticks and refreshes coincide. There the least jitter
/// would give one picture no update and the next one two.
fn even_updates(behind: f64, updates_a_second: f64, conditions: &Conditions) -> u32 {
    let per_refresh = conditions.refresh_period.unwrap_or_default().as_secs_f64() * updates_a_second;
    let (usual, leeway) = (per_refresh.round(), LEEWAY.as_secs_f64() * updates_a_second);
    let rates_match = usual >= 1.0 && (per_refresh - usual).abs() < 0.05;
    if rates_match && (-leeway..1.0 + leeway).contains(&(behind - usual)) { usual as u32 } else { behind as u32 }
}
