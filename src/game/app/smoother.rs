//! Choosing whether a game gets smooth motion, which is a picture for each refresh of the display.

use std::time::Duration;

use crate::game::platform::Window;
use crate::game::storage::config::Settings;
use crate::timing::Rate;

/// With `smooth = auto`, extra pictures begin when one costs less than this share of the time between two refreshes.
const CHEAP_SHARE: f64 = 0.4;
/// With `smooth = auto`, extra pictures stop when one costs more than this share of the time between two refreshes.
const COSTLY_SHARE: f64 = 0.6;
/// Pictures come a little more slowly than refreshes. That keeps the driver's queue empty, so that a key
/// shows at once, and costs one repeated picture in 250.
const PICTURES_PER_1000_REFRESHES: u32 = 996;
/// The cost of a picture is judged from this many recent ones, less the `IGNORED` slowest.
const REMEMBERED: usize = 16;
const IGNORED: usize = 3;

/// A `Smoother` measures what a picture costs, and chooses from that how many to draw.
#[derive(Default)]
pub struct Smoother {
    /// The times that the most recent pictures took to draw, without presenting them, with the oldest first.
    costs: [Duration; REMEMBERED],
}

impl Smoother {
    /// Returns the pictures to draw each second, or `None` for one in each frame, as in Purple Martians.
    pub fn picture_rate(&self, settings: &Settings, window: &dyn Window, is_smooth: bool) -> Option<Rate> {
        let mut costs = self.costs;
        costs.sort_unstable();
        let (cost, refresh_rate) = (costs[REMEMBERED - 1 - IGNORED], nominal(window.refresh_rate()));
        let is_wanted = match settings.smooth {
            // Pictures that take longer must be left to the rule for skipping a draw.
            Some(smooth) => smooth && cost < settings.frame_speed.period() / 2,
            None => {
                let share = if is_smooth { COSTLY_SHARE } else { CHEAP_SHARE };
                window.has_gpu() && cost < refresh_rate.period().mul_f64(share)
            }
        };
        if is_wanted { refresh_rate.scaled(PICTURES_PER_1000_REFRESHES, 1000) } else { None }
    }

    pub fn note_cost(&mut self, cost: Duration) {
        self.costs.rotate_left(1);
        self.costs[REMEMBERED - 1] = cost;
    }
}

/// Undoes SDL's rounding down, by which a display of 59.94 or 143.9 Hz reports 59 or 143.
fn nominal(reported: Rate) -> Rate {
    let hz = reported.as_f64() as u32;
    let is_usual = |hz: u32| hz.is_multiple_of(5) || hz.is_multiple_of(12);
    if !is_usual(hz) && is_usual(hz + 1) { Rate::hz(hz + 1) } else { reported }
}
