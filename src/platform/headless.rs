//! The real clock and network, with no window, sound or display.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Event, Platform, Screen, clock};
use crate::timing::Timer;

/// Asks a loop to end, from a signal or another thread.
#[derive(Clone, Default)]
pub struct QuitFlag(Arc<AtomicBool>);

impl QuitFlag {
    /// Raised by Ctrl-C and SIGTERM. A process can have one.
    pub fn on_signal() -> Result<Self> {
        let flag = Self::default();
        let raiser = flag.clone();
        ctrlc::set_handler(move || raiser.raise()).context("cannot listen for Ctrl-C")?;
        Ok(flag)
    }

    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(super) fn take(&self) -> Option<Event> {
        self.0.swap(false, Ordering::Relaxed).then_some(Event::Quit)
    }
}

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
    fn poll_event(&mut self) -> Option<Event> {
        self.quit.take()
    }

    fn wait_event(&mut self, deadline: Duration) -> Option<Event> {
        let tick = self.mnu_timer.map(|timer| timer.next_tick(self.now())).filter(|&tick| tick <= deadline);
        clock::doze_until(tick.unwrap_or(deadline));
        tick.map(|_| Event::MenuTick)
    }

    fn send_menu_ticks(&mut self, mnu_timer: Option<Timer>) {
        self.mnu_timer = mnu_timer;
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        None
    }
}
