//! Percentiles of any number of values, in bounded memory.

use std::collections::BTreeMap;

/// Whole numbers below this are counted exactly, and larger ones to four digits.
const EXACT_BELOW: f64 = 100_000.0;

#[derive(Default)]
pub struct Histogram {
    counts: BTreeMap<i64, u64>,
    pub total: u64,
}

impl Histogram {
    pub fn add(&mut self, value: f64) {
        let step = if value.abs() < EXACT_BELOW { 1.0 } else { 10_f64.powf(value.abs().log10().floor() - 3.0) };
        *self.counts.entry(((value / step).round() * step) as i64).or_default() += 1;
        self.total += 1;
    }

    /// Returns the smallest value that at least `percent` per cent of the values are at or below, or 0 if there are none.
    pub fn percentile(&self, percent: u64) -> i64 {
        let (rank, mut seen) = ((self.total * percent).div_ceil(100), 0);
        for (&value, count) in &self.counts {
            seen += count;
            if seen >= rank {
                return value;
            }
        }
        0
    }
}
