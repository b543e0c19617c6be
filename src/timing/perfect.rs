//! A run timer that counts frames, after the "Rag Manifesto" on Super Mario Sunshine's timer.

use std::fmt;
use std::time::Duration;

use super::Rate;

/// A `PerfectTimer` works out the time of a run from its number of frames alone, so that equal runs get equal times on
/// any machine.
///
/// ```
/// use tickhopper::timing::{PerfectTimer, Rate};
///
/// let timer = PerfectTimer::new(Rate::hz(40), 2439);
/// assert_eq!(timer.hundredths(), 6097);
/// assert_eq!(timer.to_string(), "1:00.97");
/// assert_eq!(timer.digit_cycle(), [0, 2, 5, 7]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerfectTimer {
    frame_speed: Rate,
    frames: u64,
}

impl PerfectTimer {
    /// Returns the timer's reading after this many `frames`. Leave paused frames out of the count.
    pub fn new(frame_speed: Rate, frames: u64) -> Self {
        Self { frame_speed, frames }
    }

    /// Returns the number of frames that the timer has counted.
    pub fn frames(self) -> u64 {
        self.frames
    }

    /// Returns the timer's reading in hundredths of a second, which is `frames / frame_speed` rounded down.
    pub fn hundredths(self) -> u64 {
        let (ticks, seconds) = self.frame_speed.fraction();
        let hundredths = u128::from(self.frames) * 100 * u128::from(seconds) / u128::from(ticks);
        hundredths.try_into().unwrap_or(u64::MAX)
    }

    /// Returns the values that the timer's last digit can show at present, in rising order. At 40 frames a second, for
    /// instance, a time can end only in 0, 2, 5 or 7.
    pub fn digit_cycle(self) -> Vec<u8> {
        let (ticks, seconds) = self.frame_speed.fraction();
        let (ticks, seconds) = (i128::from(ticks), i128::from(seconds));
        // The digit comes round in about a tenth of a second: after this many frames.
        let length = ((ticks + 5 * seconds) / (10 * seconds)).max(1);
        if length >= 10 {
            return (0..10).collect();
        }
        // Each time that the cycles have gained a hundredth on true tenths, one digit moves on.
        let steps = (i128::from(self.frames) * (100 * length * seconds - 10 * ticks)).div_euclid(ticks);
        let mut digits: Vec<u8> =
            (0..length).map(|place| (10 * place + steps).div_euclid(length).rem_euclid(10) as u8).collect();
        digits.sort_unstable();
        digits
    }
}

/// A perfect timer is displayed as minutes, seconds and hundredths, as in `1:00.97`.
impl fmt::Display for PerfectTimer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = self.hundredths();
        write!(f, "{}:{:02}.{:02}", time / 6000, time / 100 % 60, time % 100)
    }
}

/// A `Deviation` tracks how many hundredths of a second a timer that reads a real clock is ahead of a [`PerfectTimer`],
/// which counts frames.
///
/// ```
/// use std::time::Duration;
/// use tickhopper::timing::{Deviation, PerfectTimer, Rate};
///
/// let mut deviation = Deviation::default();
/// for (frame, millis) in [(1, 31), (2, 56), (3, 81)] {
///     deviation.record(Duration::from_millis(millis), PerfectTimer::new(Rate::hz(40), frame));
/// }
/// assert_eq!((deviation.last(), deviation.cycle()), (1, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deviation([i64; 3]);

impl Deviation {
    /// Records the difference between the `real` time of a run and its `perfect`, frame-counted time. Call it once a
    /// frame.
    pub fn record(&mut self, real: Duration, perfect: PerfectTimer) {
        let deviation = ((real.as_millis() / 10) as i64).wrapping_sub_unsigned(perfect.hundredths());
        self.0 = [self.0[1], self.0[2], deviation];
    }

    /// Returns how many hundredths of a second the real timer was ahead at the last recorded frame.
    pub fn last(self) -> i64 {
        self.0[2]
    }

    /// Returns the sum, over the last three frames, of how many hundredths of a second the real timer was ahead of the
    /// frame-counted one. At about 30 frames a second, that is how far ahead it is in thirds of a hundredth.
    pub fn cycle(self) -> i64 {
        self.0.into_iter().fold(0, i64::saturating_add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NTSC: Rate = Rate::new(30_000, 1001).unwrap();

    #[test]
    fn frames_round_down_to_hundredths() {
        let at_40 = [(0, 0), (1, 2), (2, 5), (3, 7), (39, 97), (40, 100), (144_000, 360_000)];
        let at_ntsc =
            [(1, 3), (2, 6), (3, 10), (100, 333), (101, 337), (149, 497), (300, 1001), (479, 1598), (108_000, 360_360)];
        for (rate, table) in [(Rate::hz(40), &at_40[..]), (NTSC, &at_ntsc[..])] {
            for &(frame, hundredths) in table {
                assert_eq!(PerfectTimer::new(rate, frame).hundredths(), hundredths, "frame {frame} at {rate}");
            }
        }
    }

    #[test]
    fn ntsc_digit_cycle_changes_every_100_frames_and_comes_round_after_1000() {
        let cycles = [
            [0, 3, 6],
            [0, 3, 7],
            [0, 4, 7],
            [1, 4, 7],
            [1, 4, 8],
            [1, 5, 8],
            [2, 5, 8],
            [2, 5, 9],
            [2, 6, 9],
            [3, 6, 9],
        ];
        for frame in 0..2100 {
            assert_eq!(
                PerfectTimer::new(NTSC, frame).digit_cycle(),
                cycles[frame as usize / 100 % 10],
                "frame {frame}"
            );
        }
    }

    #[test]
    fn cycle_has_a_digit_for_each_frame_in_a_tenth_of_a_second_to_the_nearest() {
        let length = |rate: &str| PerfectTimer::new(rate.parse().unwrap(), 0).digit_cycle().len();
        assert_eq!(["34", "35", "24000/1001", "59.94", "144"].map(length), [3, 4, 2, 6, 10]);
    }

    #[test]
    fn timer_shows_minutes_seconds_and_hundredths() {
        let timer = PerfectTimer::new(Rate::hz(40), 40 * 125 + 3);
        assert_eq!((timer.frames(), timer.to_string()), (5003, "2:05.07".into()));
    }

    #[test]
    fn deviation_is_the_last_difference_and_its_cycle_the_sum_of_the_last_three() {
        let mut deviation = Deviation::default();
        for real_millis in [9000, 1020, 1030, 1070] {
            deviation.record(Duration::from_millis(real_millis), PerfectTimer::new(Rate::hz(40), 40));
        }
        assert_eq!((deviation.last(), deviation.cycle()), (7, 2 + 3 + 7));
    }

    #[test]
    fn last_digit_is_in_the_cycle_at_any_speed() {
        for rate in ["5", "14", "24", "30000/1001", "40", "59.94", "94", "144", "1000"] {
            for frame in 0..3000 {
                let timer = PerfectTimer::new(rate.parse().unwrap(), frame);
                assert!(timer.digit_cycle().contains(&((timer.hundredths() % 10) as u8)), "frame {frame} at {rate}");
            }
        }
    }

    #[test]
    fn real_timer_a_third_of_a_hundredth_ahead_is_one_cycle_step_ahead() {
        let mut deviation = Deviation::default();
        for frame in 1..=50 {
            deviation.record(NTSC.time_for(frame) + Duration::from_micros(3334), PerfectTimer::new(NTSC, frame));
            assert!(frame < 3 || deviation.cycle() == 1, "frame {frame}");
        }
    }
}
