//! The trait behind which the real machine and the tests' fake one look the same.

use std::net::IpAddr;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::Result;

use super::{DeviceEvent, ResolvedHost, Runner, Socket, Window, clock, udp, worker};
use crate::timing::{RealClock, TimeSource, Timer};

/// A callback that fills a buffer with the next audio samples, for the left and the right speaker by turns. It is
/// called on the audio thread.
pub type SampleSource = Box<dyn FnMut(&mut [f32]) + Send>;

/// Everything that the game needs from the machine it runs on: a clock, input events, a window, sound, threads and
/// sockets. The default methods use the real clock, threads and network, and have no window or sound.
pub trait Platform {
    /// Returns the source of time that the menus and the game loop read and sleep on to pace their frames.
    fn clock(&self) -> Box<dyn TimeSource> {
        Box::new(RealClock::new())
    }

    /// Returns the CPU time that this process has used, or `None` if the system does not report it.
    fn cpu_time(&self) -> Option<Duration> {
        clock::cpu_time()
    }

    /// Returns the next input event without waiting, or `None` if there is none.
    fn poll_event(&mut self) -> Option<DeviceEvent>;

    /// Sleeps until an input event arrives, and returns it. Returns `None` if `at_most` passes first, or if the timer
    /// that paces the menus' frames ticks.
    fn wait_event(&mut self, at_most: Duration) -> Option<DeviceEvent>;

    /// Makes each tick of `mnu_timer`, the timer that paces the menus' frames, wake a caller that is sleeping in
    /// `wait_event`. Passing `None` stops those wake-ups.
    fn send_menu_ticks(&mut self, mnu_timer: Option<Timer>);

    /// Returns the game's window, or `None` if the program is running without one.
    fn window(&mut self) -> Option<&mut dyn Window> {
        None
    }

    /// Starts playing the audio samples that the source callback produces. On a platform with no sound this method does
    /// nothing.
    fn start_sound(&mut self, _samples_a_second: u32, _source: SampleSource) {}

    /// Puts text onto the system's clipboard. On a platform with no clipboard this method does nothing.
    fn set_clipboard(&mut self, _text: String) {}

    /// Starts a background thread, and returns a function that queues jobs to run on it in order.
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
    fn resolve_host(&mut self, host: &str, port: u16) -> Receiver<Result<ResolvedHost>> {
        udp::resolve_host(host, port)
    }
}
