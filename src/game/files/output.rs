//! Output files that are named on the command line, such as that of `--record`. A mistyped name must not destroy a
//! file, so an output replaces only an empty file or one of its own kind. Pipes and devices are always accepted.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::atomic::{cannot_write, link_target, write_atomically};

/// A kind of file that the game writes, such as a replay or a CSV log of frame timings, and how to recognise an
/// existing file of that kind, so that nothing else is overwritten.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// The name that error messages use for this kind of file, such as "a replay".
    pub name: &'static str,
    pub begins_with: &'static [u8],
}

/// An output file that has been checked as safe to overwrite, and locked against other writers. Its old contents stay
/// until the first write, so a game that never starts destroys nothing.
pub struct Output {
    file: File,
    is_ordinary: bool,
    has_written: bool,
    /// The output file's path if it did not exist before it was opened, so that it can be removed again if nothing is
    /// ever written. It is `None` otherwise.
    created: Option<PathBuf>,
}

impl Output {
    /// Opens and locks an output file, without changing its contents yet. Fails if the file is already being written,
    /// or holds something other than the given kind of file.
    pub fn claim(path: &Path, kind: FileKind) -> Result<Self> {
        Self::open(path, kind).with_context(|| cannot_write(path))
    }

    fn open(path: &Path, kind: FileKind) -> Result<Self> {
        let is_new = !path.exists();
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        let is_ordinary = file.metadata()?.is_file();
        if is_ordinary {
            // On Windows a locked file can be read only through the handle that holds the lock.
            file = File::options().read(true).write(true).open(path)?;
            // A file system that has no locks is no reason to refuse.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!("it is already being written, by another option of this run or by another game");
            }
            let mut head = Vec::new();
            (&file).take(kind.begins_with.len() as u64).read_to_end(&mut head)?;
            let is_replaceable = head.is_empty() || head == kind.begins_with;
            ensure!(is_replaceable, "it exists and is not {}; choose another name, or remove it first", kind.name);
        }
        let created = if is_new { Some(link_target(path)?) } else { None };
        Ok(Self { file, is_ordinary, has_written: false, created })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.has_written && self.is_ordinary {
            self.file.set_len(0)?;
            self.file.rewind()?;
        }
        self.has_written = true;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(path) = &self.created
            && !self.has_written
        {
            fs::remove_file(path).ok();
        }
    }
}

/// Writes a complete output file in one call. An ordinary file is replaced atomically, and only if it is empty or of
/// the same `kind`. A pipe or a device is simply written to.
pub fn write_whole(path: &Path, kind: FileKind, bytes: &[u8]) -> Result<()> {
    if !path.exists() {
        return write_atomically(path, bytes);
    }
    let mut output = Output::claim(path, kind)?;
    if output.is_ordinary {
        drop(output);
        write_atomically(path, bytes)
    } else {
        output.write_all(bytes).with_context(|| cannot_write(path))
    }
}

/// Returns an error if `path` and `other` are the same file, even under different names, so that writing one would
/// overwrite the other. Neither file needs to exist yet.
pub fn ensure_different_file(path: &Path, other: &Path) -> Result<()> {
    let is_same = if path.exists() {
        path.is_file() && other.is_file() && same_file::is_same_file(path, other).unwrap_or(false)
    } else {
        resolved_path(path).is_some_and(|place| Some(place) == resolved_path(other))
    };
    ensure!(!is_same, "{}: this run uses that file for something else", cannot_write(path));
    Ok(())
}

/// Returns the absolute path at which a file would be created, with all symbolic links resolved. Returns `None` if its
/// folder does not exist.
fn resolved_path(path: &Path) -> Option<PathBuf> {
    let target = link_target(path).ok()?;
    Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?))
}
