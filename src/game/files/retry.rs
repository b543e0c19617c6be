//! Retries a file operation while another program has the file locked.

use std::time::Duration;
use std::{io, thread};

/// Runs a file operation, and on Windows retries it for up to two seconds while another program has the file locked. A
/// virus scanner or an indexer briefly opens each file that has changed, and meanwhile it cannot be renamed or
/// replaced.
pub fn retry_if_locked<T>(work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    // These are Windows' codes for denied access, a sharing violation and a lock violation.
    let is_locked = |error: &io::Error| cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33));
    retry_while(work, is_locked, || thread::sleep(Duration::from_millis(40)))
}

/// Calls `work`, and calls it again after a `pause`, up to 50 times, for as long as it fails with a temporary error.
pub(super) fn retry_while<T>(
    mut work: impl FnMut() -> io::Result<T>,
    is_temporary: impl Fn(&io::Error) -> bool,
    pause: impl Fn(),
) -> io::Result<T> {
    for _ in 0..50 {
        match work() {
            Err(error) if is_temporary(&error) => pause(),
            result => return result,
        }
    }
    work()
}
