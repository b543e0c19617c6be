//! How much of a core the program uses, for the overlay.

use std::time::Duration;

/// A `CpuMeter` measures what share of one processor core the program is using.
#[derive(Default)]
pub struct CpuMeter {
    /// The time of the last reading, and the processor time that the program had used by then.
    last: Option<(Duration, Duration)>,
    /// The percentage of one processor core that the program used between the last two readings, or `None` if that is
    /// not known.
    pub percent: Option<f64>,
}

impl CpuMeter {
    /// Takes a reading of `cpu_time`, the processor time that the program has used so far. Call it once a second.
    pub fn read(&mut self, now: Duration, cpu_time: Option<Duration>) {
        if let (Some((then, used_then)), Some(used)) = (self.last, cpu_time)
            && now > then
        {
            self.percent = Some(100.0 * used.saturating_sub(used_then).div_duration_f64(now - then));
        }
        self.last = cpu_time.map(|used| (now, used));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percent_is_of_the_time_between_the_last_two_readings() {
        let mut meter = CpuMeter::default();
        let mut read = |now, used| {
            meter.read(Duration::from_millis(now), Some(Duration::from_millis(used)));
            meter.percent
        };
        assert_eq!([read(500, 400), read(1500, 650), read(3500, 1650)], [None, Some(25.0), Some(50.0)]);
    }
}
