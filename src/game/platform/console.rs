//! Windows' console. Other systems give every program its terminal, and send a signal when it closes.

#[cfg(windows)]
use windows_sys::Win32::System::Console as win;

use super::QuitFlag;

/// Has output go to the console that the program was started from, if there is one. Output that
/// has been sent to a file or a pipe stays there.
pub fn find_console() {
    #[cfg(windows)]
    // SAFETY: the calls take no pointers but the process's own handles.
    unsafe {
        let given = [win::STD_OUTPUT_HANDLE, win::STD_ERROR_HANDLE].map(|which| (which, win::GetStdHandle(which)));
        if win::AttachConsole(win::ATTACH_PARENT_PROCESS) != 0 {
            for (which, handle) in given.into_iter().filter(|(_, handle)| handle.addr() as isize > 0) {
                win::SetStdHandle(which, handle);
            }
        }
    }
}

/// Windows ends a process as soon as its handler for a closed console returns, and that of `ctrlc`
/// returns at once. This one raises the flag and never returns, so the program has the five seconds
/// that Windows allows. Call it after `ctrlc`: the newest handler is asked first.
#[cfg(windows)]
pub fn quit_when_closed(flag: QuitFlag) {
    static FLAG: std::sync::OnceLock<QuitFlag> = std::sync::OnceLock::new();

    extern "system" fn handler(event: u32) -> i32 {
        if ![win::CTRL_CLOSE_EVENT, win::CTRL_LOGOFF_EVENT, win::CTRL_SHUTDOWN_EVENT].contains(&event) {
            return 0;
        }
        FLAG.wait().raise();
        loop {
            std::thread::park();
        }
    }

    FLAG.get_or_init(|| flag);
    // SAFETY: the handler has the signature that Windows calls.
    unsafe { win::SetConsoleCtrlHandler(Some(handler), 1) };
}

#[cfg(not(windows))]
pub fn quit_when_closed(_: QuitFlag) {}
