//! The real machine with a window: SDL's video, events, timers, gamepads and sound.

mod events;
mod gpu;
mod pads;
mod scale;
mod software;
mod speaker;
mod window;

use std::time::Duration;

use anyhow::{Error, Result};
use sdl2::Sdl;

use super::{DeviceEvent, Platform, QuitFlag, SampleSource, Window, WindowSpec};
use crate::timing::Timer;
use events::Events;
use speaker::Speaker;
use window::SdlWindow;

pub struct Desktop {
    quit: QuitFlag,
    events: Events,
    speaker: Option<Speaker>,
    window: SdlWindow,
    sdl: Sdl,
}

impl Desktop {
    pub fn open(spec: &WindowSpec, quit: QuitFlag) -> Result<Self> {
        // Signals come through `quit`, with or without a window.
        sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
        let sdl = sdl2::init().map_err(Error::msg)?;
        let window = SdlWindow::open(&sdl, spec)?;
        Ok(Self { quit, events: Events::new(&sdl)?, speaker: None, window, sdl })
    }

    fn next_event(&mut self, wait: Option<Duration>) -> Option<DeviceEvent> {
        let event = self.quit.take().or_else(|| self.events.next(wait));
        if std::mem::take(&mut self.events.window_changed) {
            self.window.forget_picture();
        }
        match event? {
            DeviceEvent::Pointer(x, y) => Some(self.window.pointer_at(x, y)),
            event => Some(event),
        }
    }
}

impl Platform for Desktop {
    fn poll_event(&mut self) -> Option<DeviceEvent> {
        self.next_event(None)
    }

    fn wait_event(&mut self, at_most: Duration) -> Option<DeviceEvent> {
        self.next_event(Some(at_most))
    }

    fn send_menu_ticks(&mut self, mnu_timer: Option<Timer>) {
        match mnu_timer {
            Some(mnu_timer) => self.events.menu_timer.start(&mnu_timer),
            None => self.events.menu_timer.stop(),
        }
    }

    fn window(&mut self) -> Option<&mut dyn Window> {
        Some(&mut self.window)
    }

    fn start_sound(&mut self, samples_a_second: u32, source: SampleSource) {
        match speaker::open(&self.sdl, samples_a_second, source) {
            Ok(speaker) => self.speaker = Some(speaker),
            Err(error) => log::warn!("playing without sound: {error}"),
        }
    }
}

#[cfg(test)]
mod tests;
