//! Files that a command line asks for, such as `--record`'s. A mistyped name must not cost anyone a
//! file, so an output replaces only an empty file or one of its own kind. Pipes and devices take anything.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::cannot_write;
use crate::game::files;

/// What an output is, and how to know another like it.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// Such as "a replay".
    pub name: &'static str,
    pub begins_with: &'static [u8],
}

/// A file that may be replaced, and that no other output can claim meanwhile. It is untouched until
/// the first write, so a run that never starts destroys no older one.
pub struct Output {
    file: File,
    is_ordinary: bool,
    is_begun: bool,
    /// Where the claim made a new file, to remove it if nothing is written.
    created: Option<PathBuf>,
}

impl Output {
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
            ensure!(
                head.is_empty() || head == kind.begins_with,
                "it exists and is not {}; choose another name, or remove it first",
                kind.name
            );
        }
        let created = if is_new { Some(files::link_target(path)?) } else { None };
        Ok(Self { file, is_ordinary, is_begun: false, created })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_begun && self.is_ordinary {
            self.file.set_len(0)?;
            self.file.rewind()?;
        }
        self.is_begun = true;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(path) = &self.created
            && !self.is_begun
        {
            fs::remove_file(path).ok();
        }
    }
}

/// Writes an output that is complete already. An ordinary file is replaced in one step.
pub fn write_whole(path: &Path, kind: FileKind, bytes: &[u8]) -> Result<()> {
    if !path.exists() {
        return files::write_atomically(path, bytes);
    }
    let mut output = Output::claim(path, kind)?;
    if output.is_ordinary {
        drop(output);
        files::write_atomically(path, bytes)
    } else {
        output.write_all(bytes).with_context(|| cannot_write(path))
    }
}

/// Fails if writing `path` would change `other`, under any of its names. Neither need exist yet.
pub fn ensure_apart(path: &Path, other: &Path) -> Result<()> {
    let is_same = if path.exists() {
        path.is_file() && other.is_file() && same_file::is_same_file(path, other).unwrap_or(false)
    } else {
        real_place(path).is_some_and(|place| Some(place) == real_place(other))
    };
    ensure!(!is_same, "{}: this run uses that file for something else", cannot_write(path));
    Ok(())
}

/// Where a file would be made, with no link on the way. `None` if its folder is missing.
fn real_place(path: &Path) -> Option<PathBuf> {
    let target = files::link_target(path).ok()?;
    Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?))
}
