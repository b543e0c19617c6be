//! Writes whole files so that a crash or a full disk never leaves half of one.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fmt, mem, thread};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{PathPersistError, TempPath};

/// The error for a stored file that cannot be read because a newer version of Tickhopper wrote it.
#[derive(Debug)]
pub struct NewerVersion {
    /// The name that the error message gives to the version number, such as "format version".
    pub what: &'static str,
    pub found: u32,
    pub newest: u32,
}

impl fmt::Display for NewerVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, found, newest } = self;
        write!(f, "its {what} is {found}, from a newer Tickhopper; this one reads up to {newest}")
    }
}

impl std::error::Error for NewerVersion {}

/// Creates or replaces a file atomically: after a crash or a full disk, the file holds either its old bytes or the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| cannot_write(path))
}

/// Returns the letters and digits of a name in lower case, with a `-` between words, for use in a file name.
pub fn plain_words(name: &str) -> String {
    let name = name.to_lowercase();
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// Turns any name, even an untrusted one, into a file name without an extension that is safe on every system.
pub fn safe_stem(name: &str) -> String {
    let stem = plain_words(&name.chars().take(40).collect::<String>());
    let is_a_device = ["", "con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    if is_a_device { format!("level-{stem}").trim_end_matches('-').into() } else { stem }
}

/// Writes `bytes` to `stem.extension` in a folder, and returns the path. No file is ever replaced: if that name holds
/// different contents, the function tries `stem-2.extension`, and so on.
pub fn write_beside_others(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let write = || {
        fs::create_dir_all(folder)?;
        let mut new = Some(temporary_file(folder, bytes, None)?);
        let mut path = folder.join(format!("{stem}.{extension}"));
        for nth in 2.. {
            match persist(&mut new, |new| new.persist_noclobber(&path)) {
                Ok(()) => break,
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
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

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        // A rename needs permission only for the folder, so it would replace even a device or a read-only file.
        ensure!(old.is_file(), "it is not an ordinary file");
        ensure!(!old.permissions().readonly(), "it is read-only");
    }
    let path = link_target(path)?;
    let folder = path.parent().context("it has no file name")?;
    fs::create_dir_all(folder)?;

    let mut new = Some(temporary_file(folder, bytes, old.map(|old| old.permissions()))?);
    Ok(persist(&mut new, |new| new.persist(&path))?)
}

/// Writes `bytes` to a new temporary file in `folder`, flushes it to the disk and closes it. Returns the file's path.
fn temporary_file(folder: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<TempPath> {
    // `tempfile`'s own way of opening would leave a new file readable by its owner alone.
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    permissions.map_or(Ok(()), |permissions| new.as_file().set_permissions(permissions))?;
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    Ok(new.into_temp_path())
}

/// Gives the temporary file in `new` its final name by calling `rename`, and retries while another program has the
/// target locked. If renaming fails, the temporary file stays in `new`.
fn persist(new: &mut Option<TempPath>, rename: impl Fn(TempPath) -> Result<(), PathPersistError>) -> io::Result<()> {
    patiently(|| {
        new.take().map_or(Ok(()), &rename).map_err(|PathPersistError { error, path }| {
            *new = Some(path);
            error
        })
    })
}

/// Runs a file operation, and on Windows retries it for up to two seconds while another program has the file locked. A
/// virus scanner or an indexer briefly opens each file that has changed, and meanwhile it cannot be renamed or
/// replaced.
pub fn patiently<T>(work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    // These are Windows' codes for denied access, a sharing violation and a lock violation.
    let is_held = |error: &io::Error| cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33));
    retrying(work, is_held, || thread::sleep(Duration::from_millis(40)))
}

/// Calls `work`, and calls it again after a `pause`, up to 50 times, for as long as it fails with a temporary error.
fn retrying<T>(
    mut work: impl FnMut() -> io::Result<T>,
    may_pass: impl Fn(&io::Error) -> bool,
    pause: impl Fn(),
) -> io::Result<T> {
    for _ in 0..50 {
        match work() {
            Err(error) if may_pass(&error) => pause(),
            result => return result,
        }
    }
    work()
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

/// Detects when a file is saved, created or removed. It reads only the file's metadata, so polling it is cheap.
pub struct Watch {
    path: PathBuf,
    stamp: Stamp,
    /// Set when the file has changed and that change has not been reported yet.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stem_is_never_a_path_a_device_or_empty() {
        let names = ["../../.bashrc", "C:\\Windows\\x", "NUL", "com1", "", "...", "Zoë's Level #1"];
        assert_eq!(
            names.map(safe_stem),
            ["bashrc", "c-windows-x", "level-nul", "level-com1", "level", "level", "zoë-s-level-1"]
        );
    }

    #[test]
    fn file_that_is_held_is_tried_again_but_not_for_ever() {
        let tries_and_success = |failures: u32, kind: io::ErrorKind| {
            let mut tries = 0;
            let work = || {
                tries += 1;
                if tries > failures { Ok(()) } else { Err(kind.into()) }
            };
            let result = retrying(work, |error| error.kind() == io::ErrorKind::ResourceBusy, || {});
            (tries, result.is_ok())
        };
        assert_eq!(tries_and_success(3, io::ErrorKind::ResourceBusy), (4, true));
        assert_eq!(tries_and_success(999, io::ErrorKind::ResourceBusy), (51, false));
        assert_eq!(tries_and_success(3, io::ErrorKind::StorageFull), (1, false));
    }

    #[test]
    fn write_makes_its_folders_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a/b/file");
        write_atomically(&path, b"old").unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path().join("a/b")).unwrap().count(), 1);
    }

    #[test]
    fn folder_or_read_only_file_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        let error = |path| format!("{:#}", write_atomically(path, b"new").unwrap_err());
        assert!(error(&path).ends_with("file: it is read-only"));
        assert!(error(folder.path()).ends_with("it is not an ordinary file"));
    }

    #[cfg(unix)]
    #[test]
    fn write_follows_a_link_and_keeps_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [link, file, ordinary] = ["link", "file", "ordinary"].map(|name| folder.path().join(name));
        let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        symlink("file", &link).unwrap();
        fs::write(&ordinary, "").unwrap();
        write_atomically(&link, b"old").unwrap();
        assert_eq!(mode(&file), mode(&ordinary));

        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!((fs::read(&file).unwrap(), mode(&file)), (b"new".to_vec(), 0o640));
    }

    #[test]
    fn change_is_reported_once_after_the_file_has_settled() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let mut watch = Watch::new(path.clone());
        assert!(!watch.changed());
        fs::write(&path, "").unwrap();
        assert!(!watch.changed());
        fs::write(&path, "whole").unwrap();
        assert_eq!([watch.changed(), watch.changed(), watch.changed()], [false, true, false]);
        fs::remove_file(&path).unwrap();
        assert_eq!([watch.changed(), watch.changed(), watch.changed()], [false, true, false]);
    }
}
