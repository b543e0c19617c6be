//! The temporary files that a save is written to first, and the removal of those that a killed game has left.

use std::fs::{self, File, Permissions, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

const PREFIX: &str = ".tmp-tickhopper-";
/// A temporary file whose lock says nothing is taken to be abandoned once it has not changed for this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Writes `bytes` to a new temporary file in `folder`, and flushes it to the disk. The file is locked until it is
/// dropped, which tells other games that it is still being written.
pub fn temporary_file(folder: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<NamedTempFile> {
    remove_abandoned_files(folder);
    // `tempfile`'s own way of opening would leave every new file readable by its owner alone.
    let mut options = File::options();
    #[cfg(unix)]
    if let Some(permissions) = &permissions {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        options.mode(permissions.mode());
    }
    let mut new = tempfile::Builder::new()
        .prefix(PREFIX)
        .make_in(folder, |path| options.write(true).create_new(true).open(path))?;
    new.as_file().lock().ok();
    if let Some(permissions) = permissions {
        // Some shares keep no permissions.
        new.as_file().set_permissions(permissions).ok();
    }
    new.as_file_mut().write_all(bytes)?;
    flush_to_disk(new.as_file())?;
    Ok(new)
}

/// Waits until a file's bytes are on the disk.
pub fn flush_to_disk(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // That is `F_FULLFSYNC` there, which a network share refuses.
        #[cfg(target_vendor = "apple")]
        Err(error)
            if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::EOPNOTSUPP | libc::EINVAL | libc::ENOTTY)) =>
        {
            // SAFETY: the file is open.
            let status = unsafe { libc::fsync(std::os::fd::AsRawFd::as_raw_fd(file)) };
            if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
        }
        result => result,
    }
}

/// Removes those of the game's temporary files in `folder` that no running game is writing.
pub fn remove_abandoned_files(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        let Some(metadata) = entry.metadata().ok().filter(|metadata| metadata.is_file()) else { continue };
        let is_old = metadata.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER));
        // NFS locks only a file that is open for writing.
        let is_abandoned = match File::options().write(true).open(entry.path()).map(|file| file.try_lock()) {
            // A game locks its file before it writes to it, so an empty one may be about to be locked.
            Ok(Ok(())) => metadata.len() > 0 || is_old,
            Ok(Err(TryLockError::Error(_))) => is_old,
            Ok(Err(TryLockError::WouldBlock)) | Err(_) => false,
        };
        if is_abandoned {
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn only_files_that_no_game_is_writing_are_removed() {
        let dir = tempfile::tempdir().unwrap();
        let long_ago = SystemTime::now() - 2 * ABANDONED_AFTER;
        let being_written = temporary_file(dir.path(), b"new", None).unwrap();
        being_written.as_file().set_modified(long_ago).unwrap();
        let cases = [
            (".tmp-tickhopper-killed", "half", false, false),
            (".tmp-tickhopper-opened", "", false, true),
            (".tmp-tickhopper-forgot", "", true, false),
            (".tmpAb12Cd", "half", true, true),
            (".tmp notes", "mine", true, true),
        ];
        for (name, text, is_old, _) in cases {
            let mut file = File::create(dir.path().join(name)).unwrap();
            file.write_all(text.as_bytes()).unwrap();
            file.set_modified(if is_old { long_ago } else { SystemTime::now() }).unwrap();
        }
        remove_abandoned_files(dir.path());
        for (name, .., stays) in cases {
            assert_eq!(dir.path().join(name).exists(), stays, "{name}");
        }
        assert!(being_written.path().exists());
    }
}
