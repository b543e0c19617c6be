//! Notices when someone saves a file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, mem};

/// Detects when a file is saved, created or removed. It reads only the file's metadata, so polling it is cheap.
pub struct Watch {
    path: PathBuf,
    stamp: Stamp,
    /// Set when the watched file has changed on the disk and the caller has not been told of that change yet.
    pending: bool,
}

/// A file's modification time and size, which are compared to detect changes. It is `None` if the path is not an
/// ordinary file.
type Stamp = Option<(Option<SystemTime>, u64)>;

impl Watch {
    /// Starts watching a file for changes. Create the watch before reading the file, so that no change is missed in
    /// between.
    pub fn new(path: PathBuf) -> Self {
        Self { stamp: stamp(&path), path, pending: false }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns `true` once for each change to the watched file. A change is reported only when the file has then stayed
    /// the same for one more call, because many editors empty a file before they write it.
    pub fn changed(&mut self) -> bool {
        let before = mem::replace(&mut self.stamp, stamp(&self.path));
        let moving = before != self.stamp;
        mem::replace(&mut self.pending, moving) && !moving
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    metadata.is_file().then(|| (metadata.modified().ok(), metadata.len()))
}
