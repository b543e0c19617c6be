//! The real clock and network, with no window, sound or display.

use std::thread;
use std::time::Duration;

use super::{DeviceEvent, Platform, QuitFlag, clock};
use crate::timing::Timer;

/// The game's access to the machine when it runs with `--headless`: real time and a real network, but no window, sound
/// or input devices.
pub struct Headless {
    quit: QuitFlag,
    mnu_timer: Option<Timer>,
}

impl Headless {
    pub fn new(quit: QuitFlag) -> Self {
        Self { quit, mnu_timer: None }
    }
}

impl Platform for Headless {
    fn poll_event(&mut self) -> Option<DeviceEvent> {
        self.quit.take()
    }

    fn wait_event(&mut self, at_most: Duration) -> Option<DeviceEvent> {
        let now = clock::now();
        thread::sleep(self.mnu_timer.map_or(at_most, |timer| at_most.min(timer.next_tick(now) - now)));
        None
    }

    fn send_menu_ticks(&mut self, mnu_timer: Option<Timer>) {
        self.mnu_timer = mnu_timer;
    }
}
