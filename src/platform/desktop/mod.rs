//! The real machine with a window: SDL's video, events, timers, gamepads and sound.

mod events;
mod menu_timer;
mod pads;
mod speaker;
mod window;

use std::time::Duration;

use anyhow::{Error, Result};

use super::{Event, Platform, QuitFlag, Screen, WindowMode};
use crate::audio::Sound;
use crate::config::Renderer;
use crate::timing::{Rate, Timer};
use events::Events;
use speaker::Speaker;
use window::Window;

pub struct Desktop {
    quit: QuitFlag,
    events: Events,
    speaker: Option<Speaker>,
    window: Window,
}

impl Desktop {
    pub fn open(renderer: Renderer, quit: QuitFlag) -> Result<Self> {
        // Signals come through `quit`, with or without a window.
        sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
        let sdl = sdl2::init().map_err(Error::msg)?;
        let window = Window::open(&sdl, renderer)?;
        let speaker = Speaker::open(&sdl).inspect_err(|error| log::warn!("playing without sound: {error}")).ok();
        Ok(Self { quit, events: Events::new(&sdl)?, speaker, window })
    }

    fn next_event(&mut self, wait: Option<Duration>) -> Option<Event> {
        match self.quit.take().or_else(|| self.events.next(wait))? {
            Event::Pointer(x, y) => Some(self.window.pointer_at(x, y)),
            event => Some(event),
        }
    }
}

impl Platform for Desktop {
    fn poll_event(&mut self) -> Option<Event> {
        self.next_event(None)
    }

    fn wait_event(&mut self, deadline: Duration) -> Option<Event> {
        self.next_event(Some(deadline.saturating_sub(self.now())))
    }

    fn send_menu_ticks(&mut self, mnu_timer: Option<Timer>) {
        self.events.menu_timer.follow(mnu_timer);
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        Some(self)
    }
}

impl Screen for Desktop {
    fn present(&mut self, pixels: &[u32]) {
        self.window.present(pixels);
    }

    fn set_mode(&mut self, mode: WindowMode) {
        self.window.set_mode(mode);
    }

    fn refresh_rate(&self) -> Rate {
        self.window.refresh_rate()
    }

    fn play(&mut self, sound: Sound) {
        if let Some(speaker) = &self.speaker {
            speaker.play(sound);
        }
    }
}

#[cfg(test)]
mod tests;
