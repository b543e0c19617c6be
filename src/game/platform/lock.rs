//! A lock that other processes respect.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

use super::clock;

/// Opens or creates a file and locks it against other processes. The lock lasts until the returned file is dropped.
/// Returns `None` if another process still holds the lock after `timeout`.
pub fn lock_file(path: &Path, timeout: Duration) -> io::Result<Option<File>> {
    let file = File::options().append(true).read(true).create(true).open(path)?;
    let give_up_at = clock::now() + timeout;
    loop {
        match file.try_lock() {
            // A file system that has no locks is no reason not to save.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(Some(file)),
            Err(TryLockError::WouldBlock) if clock::now() >= give_up_at => return Ok(None),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
        }
    }
}
