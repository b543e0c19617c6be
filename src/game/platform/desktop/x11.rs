//! What X11 needs to be told, and SDL has no call for.

use std::ffi::c_ulong;
use std::mem::MaybeUninit;

use sdl2::sys;
use sdl2::video::Window;
use x11_dl::xlib::{Display, PropModeReplace, XA_CARDINAL, Xlib};

/// Left alone, SDL asks X11 to turn compositing off for the whole desktop while the window is open.
const BYPASS_HINT: &str = "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR";

/// Call before a window is made.
pub fn leave_compositing_on() {
    sdl2::hint::set(BYPASS_HINT, "0");
}

/// Asks the compositor to stand aside, or takes that back. A user who has set SDL's variable has the last word.
pub fn bypass_compositor(window: &Window, bypass: bool) {
    if window.subsystem().current_video_driver() != "x11" || std::env::var_os(BYPASS_HINT).is_some() {
        return;
    }
    let Ok(xlib) = Xlib::open() else { return };
    // SAFETY: zeros are a valid `SDL_SysWMinfo`, and under this driver SDL fills in its X11 part.
    // The display is SDL's, and this is its thread. Xlib reads a 32-bit property from a `c_ulong`.
    unsafe {
        let mut info: sys::SDL_SysWMinfo = MaybeUninit::zeroed().assume_init();
        sys::SDL_GetVersion(&mut info.version);
        if sys::SDL_GetWindowWMInfo(window.raw(), &mut info) == sys::SDL_bool::SDL_FALSE {
            return;
        }
        let (display, id) = (info.info.x11.display.cast::<Display>(), info.info.x11.window);
        let property = (xlib.XInternAtom)(display, c"_NET_WM_BYPASS_COMPOSITOR".as_ptr(), 0);
        if bypass {
            let yes: c_ulong = 1;
            (xlib.XChangeProperty)(display, id, property, XA_CARDINAL, 32, PropModeReplace, (&raw const yes).cast(), 1);
        } else {
            (xlib.XDeleteProperty)(display, id, property);
        }
    }
}
