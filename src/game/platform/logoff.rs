//! Gives the program time to save when the user logs off from Windows, or shuts it down. Other systems send a signal.
//!
//! Windows tells each top-level window with `WM_ENDSESSION`, and may end the process as soon as all have answered. SDL's
//! window answers at once. So the program has a second, hidden window, which asks it to quit and never answers.

use std::sync::OnceLock;
use std::sync::mpsc::{self, Sender};
use std::{ptr, thread};

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::WindowsAndMessaging as win;
use windows_sys::w;

static REQUEST_QUIT: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Starts a thread that calls `request_quit` when the user's session ends. This works with `--headless` too. It returns
/// once that thread is listening, so that nothing is recorded that a logoff could cut short.
pub fn on_logoff(request_quit: impl Fn() + Send + Sync + 'static) {
    REQUEST_QUIT.get_or_init(|| Box::new(request_quit));
    let (opening, opened) = mpsc::channel();
    thread::spawn(|| run_hidden_window(opening));
    opened.recv().ok();
}

fn run_hidden_window(opening: Sender<()>) {
    let name = w!("TickhopperLogoff");
    let class = win::WNDCLASSW { lpfnWndProc: Some(handle_message), lpszClassName: name, ..Default::default() };
    let (none, mut message) = (ptr::null_mut(), win::MSG::default());
    // SAFETY: the name is a static string, and the window has no parent, menu or data.
    unsafe {
        win::RegisterClassW(&class);
        if win::CreateWindowExW(0, name, name, 0, 0, 0, 0, 0, none, none, none, ptr::null()).is_null() {
            log::warn!("a logoff will not wait for the game to save: {}", std::io::Error::last_os_error());
            return;
        }
        drop(opening);
        while win::GetMessageW(&mut message, none, 0, 0) > 0 {
            win::DispatchMessageW(&message);
        }
    }
}

unsafe extern "system" fn handle_message(window: HWND, message: u32, wparam: WPARAM, lparam: LPARAM) -> LRESULT {
    // A `wparam` of zero says that the logoff has been called off.
    if message == win::WM_ENDSESSION && wparam != 0 {
        REQUEST_QUIT.wait()();
        loop {
            thread::park();
        }
    }
    // SAFETY: the arguments are those that Windows has passed.
    unsafe { win::DefWindowProcW(window, message, wparam, lparam) }
}
