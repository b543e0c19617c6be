//! The real machine with a window: SDL's video, events, timers, gamepads and sound.

mod error;
mod events;
mod gpu;
mod pads;
mod placement;
mod sandbox;
mod scale;
mod software;
mod speaker;
mod window;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(target_os = "linux")]
mod x11_connection;

use std::thread;
use std::time::Duration;

use anyhow::{Error, Result};
use sdl2::Sdl;
use sdl2::event::Event;
use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};

use super::window_thread::{PadReader, Waker, run_beside_window};
use super::{DeviceEvent, Platform, QuitFlag, SampleSource, Window, WindowSpec};
use crate::timing::Timer;
use events::Events;
use speaker::Speaker;
use window::SdlWindow;

/// Opens the game's window, and runs `game` with the interface to that window, the input devices and the sound. Call it
/// from the main thread. Where the window can block, which is on Windows and with a GPU, `game` gets another thread.
pub fn run_on_desktop(
    spec: &WindowSpec,
    quit: QuitFlag,
    game: impl FnOnce(Box<dyn Platform>) -> Result<()> + Send,
) -> Result<()> {
    let mut desktop = Desktop::open(spec, quit.clone())?;
    if !cfg!(windows) && !desktop.window.presents_through_a_driver() {
        return game(Box::new(desktop));
    }
    // The game's thread watches the flag itself, so that it can quit while the window is blocked.
    desktop.quit = QuitFlag::default();
    let waker = desktop.waker()?;
    let read_pads =
        desktop.events.pads.take().map(|mut pads| Box::new(move |events: &mut _| pads.read(events)) as PadReader);
    #[cfg(target_os = "linux")]
    let guard = desktop.x11.as_ref().map(x11_connection::Connection::stop_on_failure);
    run_beside_window(&mut desktop, waker, read_pads, quit, |window_thread| {
        #[cfg(target_os = "linux")]
        let _guard = guard;
        game(Box::new(window_thread))
    })
}

/// Shows an error in a message box, and waits until the user closes the box. With no desktop, this function does
/// nothing.
pub fn show_error(title: &str, text: &str) {
    show_simple_message_box(MessageBoxFlag::ERROR, title, text, None).ok();
}

/// The game's access to a real desktop computer in normal play. It uses SDL for the window, the input devices and the
/// sound.
struct Desktop {
    quit: QuitFlag,
    events: Events,
    speaker: Option<Speaker>,
    window: SdlWindow,
    #[cfg(target_os = "linux")]
    x11: Option<x11_connection::Connection>,
    sdl: Sdl,
}

impl Desktop {
    fn open(spec: &WindowSpec, quit: QuitFlag) -> Result<Self> {
        // Signals come through `quit`, with or without a window.
        sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
        // Otherwise Windows stretches the window on a dense display, and the art blurs.
        sdl2::hint::set("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
        // Otherwise the close button sends the same event as the loss of a Wayland display.
        sdl2::hint::set("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0");
        // SDL's first choice, Direct3D 9, resets its device for each change of vsync. It still falls back on that one.
        if cfg!(windows) {
            sdl2::hint::set("SDL_RENDER_DRIVER", "direct3d11");
        }
        let sdl = sdl2::init().map_err(Error::msg)?;
        let mut window = SdlWindow::open(&sdl, spec)?;
        #[cfg(target_os = "linux")]
        let x11 = x11_connection::Connection::watch(window.sdl_window(), quit.clone());
        window.show();
        let mut events = Events::new(&sdl)?;
        events.announce_layout();
        Ok(Self {
            quit,
            events,
            speaker: None,
            window,
            #[cfg(target_os = "linux")]
            x11,
            sdl,
        })
    }

    fn waker(&self) -> Result<Waker> {
        let events = self.sdl.event().map_err(Error::msg)?;
        // SAFETY: events of this type carry no pointers.
        let (type_, sender) = (unsafe { events.register_event() }.map_err(Error::msg)?, events.event_sender());
        Ok(Box::new(move || {
            let no_data = std::ptr::null_mut();
            let wake = Event::User { timestamp: 0, window_id: 0, type_, code: 0, data1: no_data, data2: no_data };
            sender.push_event(wake).ok();
        }))
    }

    fn has_lost_display(&self) -> bool {
        #[cfg(target_os = "linux")]
        return self.x11.as_ref().is_some_and(x11_connection::Connection::is_lost);
        #[cfg(not(target_os = "linux"))]
        return false;
    }

    /// Returns SDL's next event, after sleeping for up to `wait` if there is none yet.
    fn next_sdl_event(&mut self, wait: Option<Duration>) -> Option<DeviceEvent> {
        #[cfg(target_os = "linux")]
        if let (Some(x11), Some(wait)) = (&mut self.x11, wait) {
            if !self.events.has_ready() {
                x11.wait_for_event(wait);
            }
            return self.events.next(None);
        }
        self.events.next(wait)
    }

    fn next_event(&mut self, wait: Option<Duration>) -> Option<DeviceEvent> {
        if self.has_lost_display() {
            thread::sleep(wait.unwrap_or_default());
            return self.quit.take();
        }
        let event = self.quit.take().or_else(|| self.next_sdl_event(wait));
        if self.has_lost_display() {
            return event.filter(|event| *event == DeviceEvent::Quit);
        }
        for window_event in self.events.window_events.drain(..) {
            self.window.handle(window_event);
        }
        match event {
            Some(DeviceEvent::Pointer(x, y)) => Some(self.window.pointer_at(x, y)),
            None => self.window.new_placement().map(DeviceEvent::Placed),
            event => event,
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
        self.window.set_in_menu(mnu_timer.is_some());
        self.events.reads_clipboard = mnu_timer.is_some();
        match mnu_timer {
            Some(mnu_timer) => self.events.menu_timer.start(&mnu_timer),
            None => self.events.menu_timer.stop(),
        }
    }

    fn window(&mut self) -> Option<&mut dyn Window> {
        if self.has_lost_display() { None } else { Some(&mut self.window) }
    }

    fn set_clipboard(&mut self, text: String) {
        // The `sdl2` crate panics on a NUL, which a level file may have.
        if let Err(error) =
            self.sdl.video().and_then(|video| video.clipboard().set_clipboard_text(&text.replace('\0', ".")))
        {
            log::warn!("cannot copy to the clipboard: {error}");
        }
    }

    fn start_sound(&mut self, sample_rate: u32, source: SampleSource) {
        match Speaker::open(&self.sdl, sample_rate, source) {
            Ok(speaker) => self.speaker = Some(speaker),
            Err(error) => log::warn!("playing without sound: {error}"),
        }
    }
}

#[cfg(test)]
mod tests;
