//! The one seam between the loops and the machine. Only this module names SDL, opens a socket,
//! reads a clock or sleeps. The tests put a pretend machine behind the same trait.

mod clock;
mod desktop;
#[cfg(test)]
pub mod fake;
mod headless;
mod udp;

use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::Result;

use crate::audio::Sound;
use crate::key::Key;
use crate::net::Socket;
use crate::timing::{Rate, Timer};

pub use desktop::Desktop;
pub use headless::{Headless, QuitFlag};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The window was closed, or a signal came.
    Quit,
    /// From `mnu_timer`.
    MenuTick,
    /// `letter` is what the key counts as in a cheat.
    KeyDown {
        key: Key,
        letter: Option<char>,
        repeat: bool,
    },
    KeyUp(Key),
    /// Pressed or let go, on any gamepad.
    Pad(Pad, bool),
    /// Only while a text field is open.
    Text(String),
    /// A click or a drag, in the picture's pixels.
    Pointer(i32, i32),
    FocusLost,
    Visible(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pad {
    Left,
    Right,
    Up,
    Down,
    /// A: jump, or choose.
    Accept,
    /// B.
    Cancel,
    /// X, the shoulders and the triggers.
    BulletTime,
    Start,
    /// Back or Select.
    Restart,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowMode {
    pub vsync: bool,
    pub fullscreen: bool,
    pub integer_scaling: bool,
    pub text_input: bool,
}

/// A window and its sound.
pub trait Screen {
    /// `pixels` is a whole canvas.
    fn present(&mut self, pixels: &[u32]);
    /// Cheap when nothing has changed.
    fn set_mode(&mut self, mode: WindowMode);
    fn refresh_rate(&self) -> Rate;
    fn play(&mut self, sound: Sound);
}

/// A client's socket, and the addresses that the host's name stands for.
pub type Dialled = (Box<dyn Socket>, Vec<SocketAddr>);

/// The provided methods are the real machine's.
pub trait Platform {
    /// Monotonic, from any origin.
    fn now(&self) -> Duration {
        clock::now()
    }

    fn sleep_until(&mut self, deadline: Duration) {
        clock::sleep_until(deadline);
    }

    fn poll_event(&mut self) -> Option<Event>;

    /// Sleeps until there is an event, or until `deadline`.
    fn wait_event(&mut self, deadline: Duration) -> Option<Event>;

    /// With a timer, sends an [`Event::MenuTick`] at each of its ticks. With `None`, stops.
    fn send_menu_ticks(&mut self, mnu_timer: Option<Timer>);

    /// `None` when headless.
    fn screen(&mut self) -> Option<&mut dyn Screen>;

    /// A server's socket and its port. With no address it listens on all.
    fn listen(&mut self, address: Option<IpAddr>, port: u16) -> Result<(Box<dyn Socket>, u16)> {
        udp::listen(address, port)
    }

    /// Looks a host up without blocking.
    fn dial(&mut self, host: &str, port: u16) -> Receiver<Result<Dialled>> {
        udp::dial(host, port)
    }
}
