//! Motion that follows real time, after the `TimeFactor` functions of DarkBASIC Pro's users.

use std::time::Duration;

/// A `TimeFactor` scales motion by the length of the last drawn frame, so that the motion follows real time at any
/// frame rate. The factor depends on the machine, so use it for what is only shown, and never for the world.
///
/// ```
/// use std::time::Duration;
/// use tickhopper::timing::TimeFactor;
///
/// let mut time = TimeFactor::new();
/// time.update(Duration::ZERO);
/// time.update(Duration::from_millis(25));
/// assert_eq!(time.factor(60.0), 1.5); // 60 units a second: 1.5 in this frame
/// assert_eq!(time.factor(5.0), 0.125);
/// ```
#[derive(Clone, Debug)]
pub struct TimeFactor {
    /// The largest value that [`factor`](Self::factor) returns, so that one slow frame causes no jump. The cap starts
    /// at 2, and `None` removes it.
    pub cap: Option<f64>,
    last_update: Option<Duration>,
    frame_seconds: f64,
}

impl TimeFactor {
    /// Creates a time factor that takes the first frame to have lasted 1/60 s.
    pub fn new() -> Self {
        Self { cap: Some(2.0), last_update: None, frame_seconds: 1.0 / 60.0 }
    }

    /// Measures the length of the frame that has ended at `now`. Call it once per drawn frame, straight after the
    /// picture has been presented.
    pub fn update(&mut self, now: Duration) {
        if let Some(last) = self.last_update.replace(now) {
            self.frame_seconds = now.saturating_sub(last).as_secs_f64();
        }
    }

    /// Presents a picture and measures the frame's length in one call. The closure `present` must show the picture and
    /// then return the time, which this method returns too.
    pub fn present(&mut self, present: impl FnOnce() -> Duration) -> Duration {
        let now = present();
        self.update(now);
        now
    }

    /// Returns the last frame's length in units of 1 / `rate` seconds. Multiply a movement by this to make it `rate`
    /// times a second. A `rate` of 0 means 60.
    pub fn factor(&self, rate: f64) -> f64 {
        let factor = self.frame_seconds * if rate == 0.0 { 60.0 } else { rate };
        self.cap.map_or(factor, |cap| factor.min(cap))
    }
}

impl Default for TimeFactor {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_frame_is_a_sixtieth_and_rate_0_is_60() {
        let mut time = TimeFactor::new();
        assert_eq!(time.present(|| Duration::from_secs(9)), Duration::from_secs(9));
        assert_eq!([time.factor(60.0), time.factor(0.0), time.factor(30.0)], [1.0, 1.0, 0.5]);
    }

    #[test]
    fn cap_is_2_and_can_be_changed_or_removed() {
        let mut time = TimeFactor::new();
        time.update(Duration::ZERO);
        time.update(Duration::from_secs(1));
        assert_eq!(time.factor(60.0), 2.0);
        time.cap = Some(5.0);
        assert_eq!(time.factor(60.0), 5.0);
        time.cap = None;
        assert_eq!(time.factor(60.0), 60.0);
    }
}
