//! The scheme on virtual time.

mod decisions;
mod game_time;
mod loops;
mod vsync;
mod waits;

use std::time::Duration;

use super::*;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

const fn us(micros: u64) -> Duration {
    Duration::from_micros(micros)
}

/// This clock moves only when it is waited on, or when a test moves it.
#[derive(Default)]
struct Virtual {
    now: Duration,
    waits: Vec<Wait>,
}

impl TimeSource for Virtual {
    fn now(&self) -> Duration {
        self.now
    }

    fn wait_until(&mut self, deadline: Duration, wait: Wait) {
        self.now = self.now.max(deadline);
        self.waits.push(wait);
    }
}

fn pacer(frame_speed: u32) -> Pacer<Virtual> {
    Pacer::with_clock(Virtual::default(), Rate::hz(frame_speed))
}
