//! A pretend display, with the different ways in which real drivers behave when vsync is on.

use std::time::Duration;

use crate::timing::{Rate, Timer};

/// A `Driver` says what a present does when vsync is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driver {
    /// A present blocks until its own picture is on screen.
    Blocks,
    /// A present returns at once unless this many pictures are already waiting for their refreshes.
    Queues(usize),
    /// A present blocks, on a beat of 18 to 24 ms that is not the reported rate, as under Weston inside Xvfb.
    Uneven,
    /// A present never blocks, because vsync has been forced off.
    NeverBlocks,
    /// A present takes a second, even without vsync, as a covered window's can.
    TakesASecond,
}

/// A `Screen` is a pretend display with its driver.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub driver: Driver,
    pub refresh_rate: Rate,
    /// The time of the display's first refresh, which sets the phase of all the others.
    pub first_refresh: Duration,
    pub has_gpu: bool,
}

impl Default for Screen {
    fn default() -> Self {
        Self { driver: Driver::Blocks, refresh_rate: Rate::hz(60), first_refresh: Duration::ZERO, has_gpu: false }
    }
}

impl Screen {
    /// Returns the refresh rate as SDL reports it, which is rounded down to a whole number.
    pub fn reported_rate(&self) -> Rate {
        Rate::hz(self.refresh_rate.as_f64() as u32)
    }

    pub fn refresh_after(&self, time: Duration) -> Duration {
        Timer::new(self.first_refresh, self.refresh_rate).next_tick(time)
    }

    /// Works out a present that begins at `began`, and returns when it ends and when its picture reaches the screen.
    /// `shown` holds the times at which the earlier pictures reach the screen.
    pub fn present(&self, began: Duration, vsync: bool, shown: &[Duration]) -> (Duration, Duration) {
        let free_refresh = self.refresh_after(began.max(shown.last().copied().unwrap_or_default()));
        match self.driver {
            Driver::TakesASecond => (began + Duration::from_secs(1), began + Duration::from_secs(1)),
            Driver::Uneven if vsync => {
                let beat = |nth: u64| Duration::from_micros(21_000 * nth + nth * 7919 % 3000);
                let next = (began.as_micros() as u64 / 21_000..).map(beat).find(|&beat| beat > began).unwrap();
                (next, next)
            }
            Driver::Blocks if vsync => (free_refresh, free_refresh),
            Driver::Queues(length) if vsync => {
                (shown.iter().rev().nth(length - 1).map_or(began, |&oldest| began.max(oldest)), free_refresh)
            }
            _ => (began, self.refresh_after(began)),
        }
    }
}
