//! An exact frequency.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::game_time::from_nanos;

const NANOS_PER_SEC: u128 = 1_000_000_000;

/// A `Rate` is a number of ticks per second. It is kept as a fraction, so that 30000/1001 Hz is as exact as 40 Hz.
///
/// ```
/// use tickhopper::timing::Rate;
///
/// assert_eq!("59.94".parse(), Ok(Rate::new(2997, 50).unwrap()));
/// assert_eq!(Rate::hz(40).period().as_millis(), 25);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    ticks: u32,
    seconds: u32,
}

impl Rate {
    /// Returns the rate of `ticks` ticks every `seconds` seconds, or `None` if either is 0.
    pub const fn new(ticks: u32, seconds: u32) -> Option<Self> {
        if ticks == 0 || seconds == 0 {
            return None;
        }
        let divisor = greatest_common_divisor(ticks as u64, seconds as u64) as u32;
        Some(Self { ticks: ticks / divisor, seconds: seconds / divisor })
    }

    /// Returns the rate of a whole number of ticks a second.
    ///
    /// # Panics
    ///
    /// This function panics if `ticks` is 0.
    pub const fn hz(ticks: u32) -> Self {
        Self::new(ticks, 1).expect("a rate is above 0")
    }

    /// Returns the rate of one tick in each `period`, or `None` if that is zero. Every period up to four seconds is
    /// exact, and so is every whole number of milliseconds up to a month.
    ///
    /// ```
    /// # use tickhopper::timing::Rate;
    /// assert_eq!(Rate::from_period(std::time::Duration::from_millis(50)), Some(Rate::hz(20)));
    /// ```
    pub fn from_period(period: Duration) -> Option<Self> {
        let exact = u64::try_from(period.as_nanos()).ok().and_then(|nanos| Self::exactly(NANOS_PER_SEC as u64, nanos));
        (!period.is_zero()).then(|| exact.unwrap_or(Self::nearest(NANOS_PER_SEC, period.as_nanos())))
    }

    /// Returns the rate as a fraction in lowest terms: a number of ticks, and the seconds that they take.
    pub const fn fraction(self) -> (u32, u32) {
        (self.ticks, self.seconds)
    }

    /// Returns the number of ticks per second, rounded to an `f64`.
    pub fn as_f64(self) -> f64 {
        f64::from(self.ticks) / f64::from(self.seconds)
    }

    /// Returns this rate times `numerator / denominator`, exactly. It returns `None` if either number is 0, or if the
    /// result in lowest terms does not fit in two `u32`s.
    ///
    /// ```
    /// # use tickhopper::timing::Rate;
    /// assert_eq!(Rate::hz(60).scaled(1000, 1001), Rate::new(60_000, 1001));
    /// ```
    pub fn scaled(self, numerator: u32, denominator: u32) -> Option<Self> {
        Self::exactly(u64::from(self.ticks) * u64::from(numerator), u64::from(self.seconds) * u64::from(denominator))
    }

    fn exactly(ticks: u64, seconds: u64) -> Option<Self> {
        let divisor = greatest_common_divisor(ticks, seconds).max(1);
        Self::new((ticks / divisor).try_into().ok()?, (seconds / divisor).try_into().ok()?)
    }

    /// Returns the rate of `ticks` every `seconds` seconds. A fraction of ten digits or more loses its last bits.
    pub(super) fn nearest(mut ticks: u128, mut seconds: u128) -> Self {
        while ticks.max(seconds) > u32::MAX.into() {
            ticks /= 2;
            seconds /= 2;
        }
        Self::new(ticks.max(1) as u32, seconds.max(1) as u32).expect("neither number is 0")
    }

    /// Returns the length of one tick, rounded up to a nanosecond.
    pub fn period(self) -> Duration {
        self.time_for(1)
    }

    /// Returns how many whole ticks fit in `time`, or `u64::MAX` if that is fewer.
    pub fn ticks_in(self, time: Duration) -> u64 {
        let ticks = time.as_nanos() * u128::from(self.ticks) / (u128::from(self.seconds) * NANOS_PER_SEC);
        ticks.try_into().unwrap_or(u64::MAX)
    }

    /// Returns the shortest time in which this many ticks fit, or `Duration::MAX` if that is shorter.
    pub fn time_for(self, ticks: u64) -> Duration {
        from_nanos((u128::from(ticks) * u128::from(self.seconds) * NANOS_PER_SEC).div_ceil(self.ticks.into()))
    }
}

const fn greatest_common_divisor(mut one: u64, mut other: u64) -> u64 {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}

/// A rate is displayed as `40`, `59.94` or `30000/1001`, in a form that parses to the same rate.
impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if 1000 % self.seconds == 0 && self.ticks <= u32::MAX / 1000 {
            write!(f, "{}", self.as_f64())
        } else {
            write!(f, "{}/{}", self.ticks, self.seconds)
        }
    }
}

/// A `ParseRateError` says that a text is not a number or fraction above 0 that a [`Rate`] can hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseRateError;

impl fmt::Display for ParseRateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a rate above 0, such as 60, 59.94 or 30000/1001")
    }
}

impl std::error::Error for ParseRateError {}

/// A rate can be parsed from `60`, `59.94`, `59,94` or `30000/1001`. Decimals past the sixth are dropped.
impl FromStr for Rate {
    type Err = ParseRateError;

    fn from_str(text: &str) -> Result<Self, ParseRateError> {
        let parse = || {
            if let Some((ticks, seconds)) = text.split_once('/') {
                return Self::new(ticks.trim().parse().ok()?, seconds.trim().parse().ok()?);
            }
            let (whole, decimals) = text.trim().split_once(['.', ',']).unwrap_or((text.trim(), ""));
            if !decimals.bytes().all(|byte| byte.is_ascii_digit()) {
                return None;
            }
            let decimals = &decimals[..decimals.len().min(6)];
            Self::new(format!("{whole}{decimals}").parse().ok()?, 10_u32.pow(decimals.len() as u32))
        };
        parse().ok_or(ParseRateError)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_reads_and_is_written_back() {
        for (text, shown) in [("60", "60"), ("59,94", "59.94"), ("30000 / 1001", "30000/1001"), ("40.000000000", "40")]
        {
            let rate: Rate = text.parse().unwrap();
            assert_eq!(rate.to_string(), shown);
            assert_eq!(shown.parse(), Ok(rate));
        }
    }

    #[test]
    fn scaling_is_exact_and_refuses_what_it_cannot_hold() {
        let ntsc = Rate::new(30_000, 1001).unwrap();
        assert_eq!(ntsc.scaled(1001, 1000), Some(Rate::hz(30)));
        assert_eq!(ntsc.scaled(u32::MAX, u32::MAX), Some(ntsc));
        assert_eq!([ntsc.scaled(0, 1), ntsc.scaled(1, 0), ntsc.scaled(0, 0), ntsc.scaled(u32::MAX, 1)], [None; 4]);
    }

    #[test]
    fn what_is_no_positive_number_is_refused() {
        for text in ["", "0", "1/0", "nan", "-1", "1.-5", "4e1", "1.é", "99999999999"] {
            assert_eq!(text.parse::<Rate>(), Err(ParseRateError), "{text}");
        }
        assert!(ParseRateError.to_string().starts_with("expected a rate above 0"));
    }
}
