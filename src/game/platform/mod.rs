//! The boundary between the game and the machine. Apart from `timing`, only this module uses SDL, opens a socket, reads
//! a clock or sleeps, and it knows nothing of the game.
//!
//! Start with the [`Platform`] trait. The tests implement it with a fake machine that runs on virtual time.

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

/// An input event from the keyboard, a gamepad, the mouse or the window system.
#[derive(Clone, Debug, PartialEq)]
pub enum DeviceEvent {
    /// The program has been asked to quit from outside, for example by Ctrl-C or SIGTERM.
    Quit,
    /// The window's close button was pressed.
    Close,
    /// A key was pressed, or is auto-repeating if `repeat` is set. `letter` is the Latin letter that the key counts as
    /// in cheat codes and shortcuts, and `ctrl` is set if Ctrl is held.
    KeyDown { key: Key, letter: Option<char>, repeat: bool, ctrl: bool },
    /// The given Enter key (main or keypad) was pressed with Alt held. No `KeyDown` event is sent for that press.
    AltEnter(Key),
    /// A key was released.
    KeyUp(Key),
    /// The keyboard layout, as a map from each key to the character that it types. This event is sent at the start, and
    /// whenever the layout changes.
    Layout(BTreeMap<Key, char>),
    /// A gamepad's button was pressed (`true`) or released (`false`). This event is sent even when the window does not
    /// have the focus.
    Pad(PadId, Pad, bool),
    /// A gamepad was plugged in, or was already connected when the program started.
    PadPlugged(PadId, PadModel),
    /// A gamepad was unplugged.
    PadUnplugged(PadId),
    /// The user typed or pasted this text. This event is sent only while a text field is open.
    Text(String),
    /// The mouse pointer is at this x and y, in pixels of the game's picture before it is scaled to the window. This
    /// event is sent when the pointer moves, and before each mouse button event.
    Pointer(i32, i32),
    /// A mouse button was pressed (`true`) or released (`false`).
    Mouse(MouseButton, bool),
    /// The mouse wheel was turned by this many notches. A positive number is away from the user.
    Wheel(i32),
    /// The user dragged this file onto the window and dropped it there.
    Dropped(PathBuf),
    /// The window has lost the keyboard focus.
    FocusLost,
    /// The window has gained the keyboard focus.
    FocusGained,
    /// The window was shown or restored (`true`), or was hidden or minimised (`false`).
    Visible(bool),
    /// The window was moved or resized, and has stopped at this position and size.
    Placed(Placement),
    /// The operating system has stopped delivering the window's events for the moment, as Windows does while the user
    /// drags the window.
    Blocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}

/// Identifies one gamepad for as long as it stays plugged in. A gamepad that is plugged in later has a higher id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub i32);

/// Describes which model of gamepad has been plugged in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadModel {
    /// SDL's identifier for the model of gamepad. Two gamepads of the same model have the same identifier.
    pub guid: String,
    pub make: Make,
}

/// A window's position and size on the desktop, not counting its border and title bar. For a maximised window, they are
/// the position and size that it will be restored to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub corner: (i16, i16),
    pub size: (u16, u16),
    pub is_maximised: bool,
}

/// The options of the window that can be changed while it is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowMode {
    pub vsync: bool,
    pub fullscreen: bool,
    pub integer_scaling: bool,
    pub text_input: bool,
    pub hides_pointer: bool,
}

/// The `renderer` setting, which chooses whether the GPU or the CPU scales the game's picture to the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    /// The GPU scales the picture if the machine has a real one, and otherwise the CPU does.
    Auto,
    Gpu,
    Software,
}

/// The parameters with which the game's window is opened.
pub struct WindowSpec {
    pub title: &'static str,
    /// The window's icon, as 32 rows of 32 ARGB pixels.
    pub icon: &'static [u32],
    /// The width and height, in pixels, of the pictures that the window will show. The width must be a multiple of 16.
    pub picture_size: (u32, u32),
    pub renderer: Renderer,
    /// The position and size that the window had when the game last ran, if they were saved.
    pub placement: Option<Placement>,
}

/// A callback that fills a buffer with the next mono audio samples. It is called on the audio thread.
pub type SampleSource = Box<dyn FnMut(&mut [f32]) + Send>;

/// The game's window, as the loops see it: somewhere to show finished pictures.
pub trait Window {
    /// Scales a picture to the window and shows it. `pixels` holds the whole picture, row by row.
    fn present(&mut self, pixels: &[u32]);
    /// Applies window options such as vsync and full screen. The call is cheap when no option has changed.
    fn set_mode(&mut self, mode: WindowMode);
    /// Returns the refresh rate of the display that the window is on.
    fn refresh_rate(&self) -> Rate;
}

/// What a client needs to reach a server: a newly opened socket, and the addresses that the host's name resolved to.
pub type Dialled = (Box<dyn Socket>, Vec<SocketAddr>);

/// Everything that the game needs from the machine it runs on: a clock, input events, a window, sound, threads and
/// sockets. The default methods use the real clock, threads and network, and play no sound.
pub trait Platform {
    /// Returns the clock that the menu loop and the game loop read and wait on.
    fn clock(&self) -> Box<dyn TimeSource> {
        Box::new(RealClock::new())
    }

    /// Returns what the system-wide clock, which all processes share, read when this platform's own
    /// [`clock`](Self::clock) was zero.
    fn system_time_at_zero(&self) -> Duration {
        clock::system_time_at_zero()
    }

    /// Returns the CPU time that this process has used, or `None` if the system does not report it.
    fn cpu_time(&self) -> Option<Duration> {
        clock::cpu_time()
    }

    /// Returns the next input event without waiting, or `None` if there is none.
    fn poll_event(&mut self) -> Option<DeviceEvent>;

    /// Sleeps until an input event arrives, and returns it. Returns `None` if the menu's timer ticks first, or if
    /// `at_most` has passed.
    fn wait_event(&mut self, at_most: Duration) -> Option<DeviceEvent>;

    /// Makes each tick of the given menu timer wake up [`wait_event`](Self::wait_event). Passing `None` stops those
    /// wake-ups.
    fn send_menu_ticks(&mut self, mnu_timer: Option<Timer>);

    /// Returns the game's window, or `None` if the program is running without one.
    fn window(&mut self) -> Option<&mut dyn Window>;

    /// Starts playing the audio samples that the source callback produces. On a platform with no sound this method does
    /// nothing.
    fn start_sound(&mut self, _samples_a_second: u32, _source: SampleSource) {}

    /// Returns a runner with a new background thread, on which a [`Worker`](super::Worker) can run its jobs.
    fn new_runner(&self) -> Runner {
        worker::run_on_a_thread()
    }

    /// Opens a server's UDP socket, and returns it with the port that it is bound to. If `address` is `None`, the
    /// socket listens on all of the machine's addresses.
    fn listen(&mut self, address: Option<IpAddr>, port: u16) -> Result<(Box<dyn Socket>, u16)> {
        udp::listen(address, port)
    }

    /// Returns the IP addresses at which other machines may be able to reach this one. No packets are sent to find
    /// them.
    fn own_addresses(&self) -> Vec<IpAddr> {
        udp::own_addresses()
    }

    /// Starts resolving a host's name and opening a client's socket, without blocking. The result arrives on the
    /// returned channel.
    fn dial(&mut self, host: &str, port: u16) -> Receiver<Result<Dialled>> {
        udp::dial(host, port)
    }
}
