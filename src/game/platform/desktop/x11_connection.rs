//! Keeps the program alive when it loses its connection to the X server, so that it can save before it ends.
//!
//! Xlib ends the process at the first error, on whichever thread meets it, unless it is told otherwise for that
//! connection. SDL wakes its own wait for events through a second connection, which no one else can reach. So the
//! game does that wait here, and the second connection is never used.

use std::ffi::{c_int, c_void};
use std::io::{Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{mem, ptr};

use sdl2::sys::{self, SDL_Event, SDL_EventType};
use sdl2::video::Window;
use x11_dl::xlib::{Display, XErrorEvent, Xlib};

use super::x11::display_and_id;
use crate::game::platform::QuitFlag;

/// The longest time for which the window's thread waits for the game's thread to save, once the connection has failed.
const SAVE_TIMEOUT: Duration = Duration::from_secs(5);

/// This holds what the callbacks need, because Xlib passes them nothing of ours.
static SHARED: OnceLock<Shared> = OnceLock::new();

struct Shared {
    quit: QuitFlag,
    is_lost: AtomicBool,
    /// A byte that is written here wakes [`Connection::wait_for_event`].
    wake_sender: UnixStream,
    /// If the game has a thread of its own, this channel closes when the game has ended.
    game_end: OnceLock<Mutex<Receiver<()>>>,
}

/// A `Connection` is SDL's connection to the X server, which is being watched for errors.
pub struct Connection {
    xlib: Box<Xlib>,
    display: *mut Display,
    wake_receiver: UnixStream,
}

impl Connection {
    /// Makes an error on the connection of `window` raise `quit`. Returns `None` if the window is not on X11, or if
    /// Xlib is older than 1.7. Call it before showing the window, because it empties SDL's event queue.
    pub fn watch(window: &Window, quit: QuitFlag) -> Option<Self> {
        let (display, _) = display_and_id(window)?;
        let (xlib, set_exit_handler) = (Box::new(Xlib::open().ok()?), find_set_exit_handler()?);
        let (wake_sender, wake_receiver) = UnixStream::pair().ok()?;
        wake_sender.set_nonblocking(true).and(wake_receiver.set_nonblocking(true)).ok()?;
        SHARED.set(Shared { quit, is_lost: AtomicBool::new(false), wake_sender, game_end: OnceLock::new() }).ok()?;
        // SDL closes a window by waiting for the server's answer, which may never come. The server closes this one
        // when the process ends.
        mem::forget(window.clone());
        // SAFETY: the display stays open, as the window does, and each callback has the signature that its caller uses.
        unsafe {
            (xlib.XSetErrorHandler)(Some(on_refused_request));
            (xlib.XSetIOErrorHandler)(Some(on_broken_connection));
            set_exit_handler(display, do_not_exit, ptr::null_mut());
            sys::SDL_SetEventFilter(Some(queue_and_wake), ptr::null_mut());
        }
        Some(Self { xlib, display, wake_receiver })
    }

    /// Makes a failure stop the window's thread until the returned guard is dropped, which the game's thread does once
    /// it has saved. A graphics driver may crash if it goes on with a broken connection.
    pub fn stop_on_failure(&self) -> Sender<()> {
        let (guard, game_end) = mpsc::channel();
        SHARED.wait().game_end.get_or_init(|| Mutex::new(game_end));
        guard
    }

    /// Returns whether the connection has failed. From then on, nothing may use the window or ask SDL for events.
    pub fn is_lost(&self) -> bool {
        SHARED.wait().is_lost.load(Ordering::Relaxed)
    }

    /// Sleeps until the X server or another thread has an event for SDL's queue, or until `at_most` has passed.
    pub fn wait_for_event(&mut self, at_most: Duration) {
        let (first, last) = (SDL_EventType::SDL_FIRSTEVENT as u32, SDL_EventType::SDL_LASTEVENT as u32);
        // SAFETY: the display is open, this is its thread, and the count is that of the files.
        unsafe {
            if sys::SDL_HasEvents(first, last) == sys::SDL_bool::SDL_FALSE && (self.xlib.XPending)(self.display) == 0 {
                let files = [(self.xlib.XConnectionNumber)(self.display), self.wake_receiver.as_raw_fd()];
                let mut files = files.map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
                libc::poll(files.as_mut_ptr(), 2, at_most.as_micros().div_ceil(1000).try_into().unwrap_or(c_int::MAX));
            }
        }
        // The socket never blocks. Any more bytes that are in it only cut the next wait short.
        self.wake_receiver.read_exact(&mut [0]).ok();
    }
}

type ExitHandler = extern "C" fn(*mut Display, *mut c_void);
type SetExitHandler = unsafe extern "C" fn(*mut Display, ExitHandler, *mut c_void);

/// Looks up `XSetIOErrorExitHandler`, which Xlib has had since 1.7 and the `x11-dl` crate lacks.
fn find_set_exit_handler() -> Option<SetExitHandler> {
    // SAFETY: the library is never unloaded, and the symbol is null or a function with this signature.
    unsafe {
        let library = ptr::NonNull::new(libc::dlopen(c"libX11.so.6".as_ptr(), libc::RTLD_LAZY))?;
        let function = libc::dlsym(library.as_ptr(), c"XSetIOErrorExitHandler".as_ptr());
        mem::transmute::<*mut c_void, Option<SetExitHandler>>(function)
    }
}

fn give_up(reason: &str) {
    let shared = SHARED.wait();
    if !shared.is_lost.swap(true, Ordering::Relaxed) {
        log::warn!("quitting, because {reason}");
        shared.quit.raise();
        if let Some(Ok(game_end)) = shared.game_end.get().map(Mutex::lock) {
            game_end.recv_timeout(SAVE_TIMEOUT).ok();
        }
    }
}

/// Xlib calls this when the server has refused a request, as it does once another program has destroyed the window.
unsafe extern "C" fn on_refused_request(_: *mut Display, error: *mut XErrorEvent) -> c_int {
    // SAFETY: Xlib passes a valid error.
    let XErrorEvent { request_code, error_code, .. } = unsafe { *error };
    give_up(&format!("the display answered request {request_code} with error {error_code}"));
    0
}

extern "C" fn on_broken_connection(_: *mut Display) -> c_int {
    give_up("the connection to the display was lost");
    0
}

extern "C" fn do_not_exit(_: *mut Display, _: *mut c_void) {}

/// SDL calls this before it queues any event. A user event, such as a tick of `mnu_timer`, comes from another thread.
/// It is queued here instead, so that it is already in the queue when the window's thread wakes.
unsafe extern "C" fn queue_and_wake(_: *mut c_void, event: *mut SDL_Event) -> c_int {
    // SAFETY: SDL passes a valid event, and any thread may add to the queue.
    unsafe {
        if (*event).type_ < SDL_EventType::SDL_USEREVENT as u32 {
            return 1;
        }
        sys::SDL_PeepEvents(event, 1, sys::SDL_eventaction::SDL_ADDEVENT, 0, 0);
    }
    // If the socket is full, the bytes that fill it will do the waking.
    (&SHARED.wait().wake_sender).write_all(&[0]).ok();
    0
}
