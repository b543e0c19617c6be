//! The one seam between the loops and the machine. Apart from `timing`, only this module names SDL,
//! opens a socket, reads a clock or sleeps. It knows nothing of the game.
//! The tests put a pretend machine behind the same trait.

pub mod binding;
mod clock;
mod console;
mod desktop;
#[cfg(test)]
pub mod fake;
mod headless;
pub mod key;
mod lock;
pub mod pad;
mod port;
mod quit;
mod socket;
mod udp;
mod window_thread;
mod worker;

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::Result;

use crate::game::platform::key::Key;
use crate::game::platform::pad::{Make, Pad};
use crate::timing::{Rate, RealClock, TimeSource, Timer};

pub use console::find_console;
pub use desktop::{open_desktop, show_error};
pub use headless::Headless;
pub use lock::lock_file;
pub use quit::QuitFlag;
pub use socket::{Conditions, MAX_PACKET_BYTES, Socket};
#[cfg(any(test, feature = "lab"))]
pub use worker::run_on_a_thread;
#[cfg(test)]
pub use worker::{Job, run_at_once};
pub use worker::{Runner, Worker};

/// What the keyboard, a gamepad, the mouse or the window system has done.
#[derive(Clone, Debug, PartialEq)]
pub enum DeviceEvent {
    /// A signal came.
    Quit,
    /// The window's close button was pressed.
    Close,
    /// `letter` is what the key counts as in a cheat.
    KeyDown {
        key: Key,
        letter: Option<char>,
        repeat: bool,
        /// Ctrl is held.
        ctrl: bool,
    },
    /// This Enter key went down with Alt held. It comes instead of a `KeyDown`.
    AltEnter(Key),
    KeyUp(Key),
    /// What each key types. It comes at the start, and when the layout changes.
    Layout(BTreeMap<Key, char>),
    /// Pressed or let go, whether or not the window has the focus.
    Pad(PadId, Pad, bool),
    PadPlugged(PadId, PadModel),
    PadUnplugged(PadId),
    /// Typed or pasted, only while a text field is open.
    Text(String),
    /// Where the mouse is, in the picture's pixels. One comes before each `Mouse`.
    Pointer(i32, i32),
    /// Pressed or let go.
    Mouse(MouseButton, bool),
    /// Notches away from the user.
    Wheel(i32),
    /// A file that was dropped on the window.
    Dropped(PathBuf),
    FocusLost,
    FocusGained,
    Visible(bool),
    /// The window has come to rest in a new place.
    Placed(Placement),
    /// The system is holding the window's events back, as Windows does during a drag.
    Blocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}

/// One gamepad, for as long as it stays plugged in. A later one has a higher number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub i32);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadModel {
    /// The same for two pads of one model.
    pub guid: String,
    pub make: Make,
}

/// Where a window is on the desktop, without its frame. For a maximised one, where it goes back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub corner: (i16, i16),
    pub size: (u16, u16),
    pub is_maximised: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowMode {
    pub vsync: bool,
    pub fullscreen: bool,
    pub integer_scaling: bool,
    pub text_input: bool,
    pub hides_pointer: bool,
}

/// What scales the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    Auto,
    Gpu,
    Software,
}

/// What a window is opened for.
pub struct WindowSpec {
    pub title: &'static str,
    /// 32 pixels square.
    pub icon: &'static [u32],
    /// Of the pictures that it will show. The width is a multiple of 16.
    pub picture_size: (u32, u32),
    pub renderer: Renderer,
    /// Where it was the last time.
    pub placement: Option<Placement>,
}

/// Fills a buffer with the next mono samples. It is called on the sound thread.
pub type SampleSource = Box<dyn FnMut(&mut [f32]) + Send>;

pub trait Window {
    /// `pixels` is a whole picture, row by row.
    fn present(&mut self, pixels: &[u32]);
    /// Cheap when nothing has changed.
    fn set_mode(&mut self, mode: WindowMode);
    fn refresh_rate(&self) -> Rate;
}

/// A client's socket, and the addresses that the host's name stands for.
pub type Dialled = (Box<dyn Socket>, Vec<SocketAddr>);

/// A machine. The provided methods are those of a real one with no window.
pub trait Platform {
    /// The clock that the loops run on.
    fn clock(&self) -> Box<dyn TimeSource> {
        Box::new(RealClock::new())
    }

    /// What the clock that all the machine's processes share read when [`clock`](Self::clock) was zero.
    fn system_time_at_zero(&self) -> Duration {
        clock::system_time_at_zero()
    }

    /// What the process has used, if the system says.
    fn cpu_time(&self) -> Option<Duration> {
        clock::cpu_time()
    }

    fn poll_event(&mut self) -> Option<DeviceEvent>;

    /// Sleeps until there is an event or a menu tick, or for `at_most`.
    fn wait_event(&mut self, at_most: Duration) -> Option<DeviceEvent>;

    /// With a timer, wakes [`wait_event`](Self::wait_event) at each of its ticks. With `None`, stops.
    fn send_menu_ticks(&mut self, mnu_timer: Option<Timer>);

    /// `None` when headless.
    fn window(&mut self) -> Option<&mut dyn Window>;

    /// Starts the sound, on a machine that has any.
    fn start_sound(&mut self, _samples_a_second: u32, _source: SampleSource) {}

    /// A thread of its own, for a [`Worker`].
    fn new_runner(&self) -> Runner {
        worker::run_on_a_thread()
    }

    /// A server's socket and its port. With no address it listens on all.
    fn listen(&mut self, address: Option<IpAddr>, port: u16) -> Result<(Box<dyn Socket>, u16)> {
        udp::listen(address, port)
    }

    /// The addresses that other machines may reach this one on. It asks the system, and sends nothing.
    fn own_addresses(&self) -> Vec<IpAddr> {
        udp::own_addresses()
    }

    /// Looks a host up without blocking.
    fn dial(&mut self, host: &str, port: u16) -> Receiver<Result<Dialled>> {
        udp::dial(host, port)
    }
}
