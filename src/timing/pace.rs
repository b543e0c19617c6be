//! Measures whether a loop reaches the frame rate that it is set to. The server and each client measure their own.

use std::time::Duration;

use super::Rate;

const WINDOW: Duration = Duration::from_secs(1);
/// In detecting a machine that cannot keep up with its frame rate, a second counts as slow if fewer than this fraction
/// of its frames were run.
const SLOW_SHARE: f64 = 0.97;

/// A `PaceMeter` detects a machine that cannot keep up with its frame rate. One slow second is only a hitch, so it
/// takes two in a row. A server sends the result to its clients, for their
/// [`ServerClock::slow_speed`](super::ServerClock::slow_speed).
#[derive(Clone, Debug, Default)]
pub struct PaceMeter {
    window: Option<Window>,
    /// This holds the game loop's measured frame rate in each of the last two seconds, or `None` for a second in which
    /// it kept up.
    slow_speeds: [Option<f64>; 2],
}

#[derive(Clone, Debug)]
struct Window {
    began_at: Duration,
    frames: u32,
    lowest_asked: f64,
}

impl PaceMeter {
    /// Records that the game loop has run one frame, in order to measure its real frame rate. `asked` is the rate that
    /// the loop is set to.
    pub fn count_frame(&mut self, now: Duration, asked: Rate) {
        if let Some(window) = &mut self.window {
            window.frames = window.frames.saturating_add(1);
            window.lowest_asked = window.lowest_asked.min(asked.as_f64());
            let length = now.saturating_sub(window.began_at);
            if length < WINDOW {
                return;
            }
            let speed = f64::from(window.frames) / length.as_secs_f64();
            self.slow_speeds = [self.slow_speeds[1], (speed < window.lowest_asked * SLOW_SHARE).then_some(speed)];
        }
        self.window = Some(Window { began_at: now, frames: 0, lowest_asked: asked.as_f64() });
    }

    /// Returns the frame rate that the game loop really reaches if it cannot keep up with its set rate, or `None` if it
    /// can.
    pub fn slow_speed(&self) -> Option<Rate> {
        let [Some(earlier), Some(later)] = self.slow_speeds else { return None };
        Rate::new((earlier.max(later) * 100.0).ceil() as u32, 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the slow frame rate, if any, that a loop set to 40 fps reports after frames that are `gaps` milliseconds
    /// apart.
    fn slow_speed_after(gaps: impl IntoIterator<Item = u64>) -> Option<Rate> {
        let (mut meter, mut now) = (PaceMeter::default(), Duration::ZERO);
        for gap in gaps {
            now += Duration::from_millis(gap);
            meter.count_frame(now, Rate::hz(40));
        }
        meter.slow_speed()
    }

    #[test]
    fn two_slow_seconds_give_the_real_speed_and_a_good_one_ends_it() {
        assert_eq!(slow_speed_after([50; 41]), Some(Rate::hz(20)));
        assert_eq!(slow_speed_after([50; 40]), None);
        assert_eq!(slow_speed_after([50; 41].into_iter().chain([25; 40])), None);
    }

    #[test]
    fn one_long_stall_is_not_slowness() {
        for after in 0..90 {
            assert_eq!(slow_speed_after([25; 60].into_iter().chain([8000]).chain(vec![25; after])), None);
        }
    }
}
