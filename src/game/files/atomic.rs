//! Writes whole files so that a crash or a full disk never leaves half of one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{NamedTempFile, PersistError};

use super::retry_if_locked;
use super::temporary::temporary_file;

/// Creates or replaces a file atomically: after a crash or a full disk, the file holds either its old bytes or the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes, None).with_context(|| cannot_write(path))
}

/// Does what [`write_atomically`] does, but a file that it creates is readable by its owner alone.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<()> {
    #[cfg(unix)]
    let permissions = Some(std::os::unix::fs::PermissionsExt::from_mode(0o600));
    // A user's own folders on Windows are private already.
    #[cfg(not(unix))]
    let permissions = None;
    replace(path, bytes, permissions).with_context(|| cannot_write(path))
}

/// Writes `bytes` to `stem.extension` in a folder, and returns the path. No file is ever replaced: if that name holds
/// different contents, the function tries `stem-2.extension`, and so on.
pub fn write_new_file(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let write = || {
        fs::create_dir_all(folder)?;
        let new = temporary_file(folder, bytes, None)?;
        let mut path = folder.join(format!("{stem}.{extension}"));
        for nth in 2.. {
            // An empty file reserves the name. A network share has no rename that refuses to replace.
            match File::create_new(&path).map(drop) {
                Ok(()) => return persist(new, &path).inspect_err(|_| drop(fs::remove_file(&path))).map(|()| path),
                Err(_) if path.symlink_metadata().is_ok() => {}
                Err(error) => return Err(error),
            }
            let is_as_long = fs::metadata(&path).is_ok_and(|old| old.is_file() && old.len() == bytes.len() as u64);
            if is_as_long && fs::read(&path).is_ok_and(|old| old == bytes) {
                break;
            }
            path = folder.join(format!("{stem}-{nth}.{extension}"));
        }
        Ok(path)
    };
    write().with_context(|| format!("cannot write in {}", folder.display()))
}

/// Returns "cannot write PATH", the text that begins the error message for a file that could not be written.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn replace(path: &Path, bytes: &[u8], if_new: Option<fs::Permissions>) -> Result<()> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        // A rename needs permission only for the folder, so it would replace even a device or a read-only file.
        ensure!(old.is_file(), "it is not an ordinary file");
        ensure!(!old.permissions().readonly(), "it is read-only");
    }
    let path = link_target(path)?;
    let folder = path.parent().context("it has no file name")?;
    fs::create_dir_all(folder)?;

    Ok(persist(temporary_file(folder, bytes, old.map(|old| old.permissions()).or(if_new))?, &path)?)
}

/// Renames a temporary file to `path`, and retries while another program has that locked.
fn persist(new: NamedTempFile, path: &Path) -> io::Result<()> {
    let mut new = Some(new);
    retry_if_locked(|| {
        let Some(file) = new.take() else { return Ok(()) };
        file.persist(path).map(drop).map_err(|PersistError { error, file }| {
            new = Some(file);
            error
        })
    })
}

/// Follows a chain of symbolic links, and returns the absolute path at its end. Unlike `canonicalize`, this function
/// works even if no file exists there yet.
pub fn link_target(path: &Path) -> Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    bail!("its symbolic links form a loop")
}
