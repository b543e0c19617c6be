//! Reads and writes the data folder. Every call here may wait for the disk, so the game makes them on a worker thread.
//!
//! Files are replaced atomically, and read again under a lock before each change, so two copies of the game never lose
//! each other's saves. A damaged file is renamed, never overwritten, and a file from a newer Tickhopper is left as it
//! is.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, mem};

use anyhow::{Context, Result, bail, ensure};
use directories::ProjectDirs;

use super::progress::Progress;
use super::record::{Comparison, Course, Record};
use super::window::{parse_placement, placement_text};
use crate::game::files::{NewerVersion, output, text};
use crate::game::platform::Placement;
use crate::game::world::level::set;
use crate::game::world::replay::{self, Replay};
use crate::game::{files, platform};

pub const PROGRESS_FILE: &str = "progress.txt";
const WINDOW_FILE: &str = "window.txt";
const MAX_TEXT_BYTES: u64 = 1 << 20;
const LOCK_FILE: &str = "lock";
/// How long to wait for the lock on the folder of saved data. Another copy of the game normally holds it for only
/// milliseconds.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);
pub const RECORDS: &str = "records";
pub const REPLAYS: &str = "replays";
pub const LEVELS: &str = "levels";
pub const DELETED: &str = "deleted";
/// The name of the subfolder of the data folder in which the level editor keeps backups of unsaved work.
pub const UNSAVED: &str = "unsaved";

/// A function that parses the bytes of one kind of saved file.
type Parser<'a, T> = &'a dyn Fn(Vec<u8>) -> Result<T>;

/// The error for when the game cannot lock its folder of saved data, because another program has held the lock for too
/// long.
#[derive(Debug)]
pub struct LockHeld(PathBuf);

impl fmt::Display for LockHeld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "another program holds the lock {}", self.0.display())
    }
}

impl std::error::Error for LockHeld {}

/// The folder in which the game saves the player's progress, best times, replays and levels. Its methods may block on
/// the disk.
#[derive(Clone)]
pub struct DataFolder {
    /// The path of the folder that holds the player's saved data, or `None` if none was given and the user has no home
    /// folder.
    dir: Option<PathBuf>,
    /// Set when the last attempt to lock the data folder timed out. The next attempt then does not wait for the lock.
    lock_timed_out: bool,
    /// The messages about problems with saved files that have yet to be shown to the player.
    warnings: Vec<String>,
}

impl DataFolder {
    /// Uses `dir` as the data folder, or the user's standard data folder if `dir` is `None`. Nothing is created on the
    /// disk until there is something to save.
    pub fn new(dir: Option<PathBuf>) -> Self {
        let dir = dir.or_else(|| Some(ProjectDirs::from("", "", "tickhopper")?.data_dir().into()));
        Self { dir, lock_timed_out: false, warnings: Vec::new() }
    }

    /// Makes the next attempt to lock the folder of saved data wait for another program to release it. After a timeout,
    /// attempts otherwise give up at once.
    pub fn wait_for_lock_again(&mut self) {
        self.lock_timed_out = false;
    }

    /// Removes the temporary files that killed games have left in the data folder and its subfolders.
    pub fn remove_abandoned_files(&self) {
        for folder in ["", RECORDS, REPLAYS, LEVELS, UNSAVED].into_iter().flat_map(|name| self.path(name)) {
            files::remove_abandoned_files(&folder);
        }
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    /// Returns an error if writing a file at `path` would overwrite one of the data folder's own files, such as the
    /// saved progress.
    pub fn ensure_not_own_file(&self, path: &Path) -> Result<()> {
        let Some(dir) = &self.dir else { return Ok(()) };
        let record_to_come = dir.join(RECORDS).join(path.file_name().unwrap_or_default());
        let named = [dir.join(PROGRESS_FILE), dir.join(WINDOW_FILE), dir.join(LOCK_FILE), record_to_come];
        named
            .iter()
            .chain(&self.files_in(RECORDS, "replay"))
            .try_for_each(|own| output::ensure_different_file(path, own))
    }

    /// Reads the player's saved progress through the levels, without locking the folder that it is in. Returns `None`,
    /// with no warning, if it cannot be read.
    pub fn peek_at_progress(&self) -> Option<Progress> {
        Progress::parse(text::read_limited(&self.path(PROGRESS_FILE).ok()?, MAX_TEXT_BYTES).ok()?).ok()
    }

    /// Reads the window's saved position and size without locking the data folder. Returns `None`, with no warning, if
    /// they cannot be read.
    pub fn peek_at_placement(&self) -> Option<Placement> {
        parse_placement(text::read_limited(&self.path(WINDOW_FILE).ok()?, MAX_TEXT_BYTES).ok()?).ok()
    }

    pub fn save_placement(&mut self, placement: Placement) -> Result<()> {
        let lock = self.lock()?;
        let path = self.path(WINDOW_FILE)?;
        // Loading the old file renames it if it is damaged, and fails if a newer Tickhopper wrote it.
        self.load(&path, MAX_TEXT_BYTES, Some(&lock), &parse_placement)?;
        files::write_atomically(&path, placement_text(placement).as_bytes())
    }

    pub fn progress(&mut self) -> Option<Progress> {
        self.read(PROGRESS_FILE, MAX_TEXT_BYTES, &Progress::parse)
    }

    /// Merges `update` into the file that records the player's progress through the levels, and returns the combined
    /// progress.
    pub fn save_progress(&mut self, update: &Progress) -> Result<Progress> {
        let lock = self.lock()?;
        let path = self.path(PROGRESS_FILE)?;
        let mut progress = self.load(&path, MAX_TEXT_BYTES, Some(&lock), &Progress::parse)?.unwrap_or_default();
        progress.merge(update);
        files::write_atomically(&path, progress.to_string().as_bytes())?;
        Ok(progress)
    }

    pub fn record(&mut self, course: &Course) -> Option<Record> {
        self.read(&record_name(&course.name()), replay::MAX_FILE_BYTES, &|bytes| {
            course.read(&Replay::from_bytes(bytes)?)
        })
    }

    /// Returns the records that the player set on a built-in course before it changed, newest first. Their files are
    /// only ever read, so that an earlier release still finds them.
    pub fn earlier_records(&self, course: &Course) -> Vec<Record> {
        let read = |name: &String| Record::of_any_course(&Replay::open(&self.record_named(name)?)?);
        course.earlier_names().iter().flat_map(read).collect()
    }

    /// Saves the replay of a finished attempt as the best time for a level or for the whole game, if it beats the saved
    /// one. Returns how the two compared, and the record that now stands.
    pub fn offer_record(&mut self, course: &Course, replay: &Replay) -> Result<(Comparison, Record)> {
        let offered = course.read(replay)?;
        let lock = self.lock()?;
        let path = self.record_path(course)?;
        let record =
            self.load(&path, replay::MAX_FILE_BYTES, Some(&lock), &|bytes| course.read(&Replay::from_bytes(bytes)?))?;
        let comparison = Comparison::new(Some(offered.frames()), record.as_ref());
        match record {
            Some(record) if !comparison.is_record => Ok((comparison, record)),
            _ => {
                files::write_atomically(&path, replay.bytes())?;
                Ok((comparison, offered))
            }
        }
    }

    pub fn record_path(&self, course: &Course) -> Result<PathBuf> {
        self.record_named(&course.name())
    }

    pub(super) fn record_named(&self, course_name: &str) -> Result<PathBuf> {
        self.path(&record_name(course_name))
    }

    /// Returns the sorted paths of the files in a subfolder of the data folder that have the given extension, in any
    /// case.
    pub(super) fn files_in(&self, folder: &str, extension: &str) -> Vec<PathBuf> {
        let entries = self.path(folder).ok().and_then(|dir| fs::read_dir(dir).ok()).into_iter().flatten().flatten();
        // The listing already says what is a plain file, so only a link costs a call to the system.
        let is_file = |entry: &fs::DirEntry| entry.file_type().is_ok_and(|it| it.is_file()) || entry.path().is_file();
        let is_wanted = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        let mut paths: Vec<_> = entries.filter(is_file).map(|entry| entry.path()).filter(is_wanted).collect();
        paths.sort_by_cached_key(|path| path.file_name().map(|name| (name.to_ascii_lowercase(), name.to_owned())));
        paths
    }

    /// Reads and parses the named file of saved data, of at most `limit` bytes. Returns `None` if it is missing, or
    /// with a warning if it cannot be loaded. Files are replaced atomically, so the file is read even if its folder
    /// cannot be locked.
    fn read<T>(&mut self, name: &str, limit: u64, parse: Parser<T>) -> Option<T> {
        let path = self.path(name).ok().filter(|path| path.exists())?;
        let lock = self.lock().ok();
        self.load(&path, limit, lock.as_ref(), parse).unwrap_or_else(|error| {
            self.warnings.push(format!("a saved file was not loaded: {error:#}"));
            None
        })
    }

    /// Reads and parses a saved file. Returns `None` if the file is missing, or if it was damaged and has been renamed
    /// out of the way, which needs the `lock`. An error means that the file must not be overwritten.
    fn load<T>(&mut self, path: &Path, limit: u64, lock: Option<&File>, parse: Parser<T>) -> Result<Option<T>> {
        if !path.exists() {
            return Ok(None);
        }
        let error = match parse(text::read_limited(path, limit)?) {
            Ok(value) => return Ok(Some(value)),
            Err(error) => error,
        };
        if let Some(newer) = error.downcast_ref::<NewerVersion>() {
            bail!("{} is left as it is: {newer}", path.display());
        }
        let damage = format!("{} is damaged ({error:#})", path.display());
        ensure!(lock.is_some(), "{damage}, and cannot be set aside");
        let name = path.file_name().unwrap_or_default().display();
        let mut candidates = (1..).map(|nth| format!("{name}.damaged-{nth}"));
        let aside = candidates.find(|name| !path.with_file_name(name).exists()).unwrap_or_default();
        files::retry_if_locked(|| fs::rename(path, path.with_file_name(&aside)))
            .with_context(|| format!("{damage}, and cannot be set aside"))?;
        self.warnings.push(format!("{damage}, and was set aside as {aside}"));
        Ok(None)
    }

    /// Locks the data folder against other copies of the game, until the returned file is dropped. The error is a
    /// [`LockHeld`] if another program does not release the lock in time.
    pub(super) fn lock(&mut self) -> Result<File> {
        let path = self.path(LOCK_FILE)?;
        let dir = path.parent().unwrap_or(&path);
        let timeout = if self.lock_timed_out { Duration::ZERO } else { LOCK_TIMEOUT };
        let lock = fs::create_dir_all(dir)
            .and_then(|()| platform::lock_file(&path, timeout))
            .with_context(|| format!("cannot write in {}", dir.display()))?;

        let is_first_timeout = lock.is_none() && !self.lock_timed_out;
        self.lock_timed_out = lock.is_none();
        let held = LockHeld(path);
        if is_first_timeout {
            self.warnings.push(format!("{held}; nothing can be saved until it lets go"));
        }
        Ok(lock.ok_or(held)?)
    }

    pub fn path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.dir.as_ref().context("there is no home folder; give --data-dir")?.join(name))
    }
}

fn record_name(course_name: &str) -> String {
    format!("{RECORDS}/{course_name}.replay")
}

/// Returns the folders in `folder` that are not hidden, in the natural order of their names.
pub(super) fn subfolders(folder: &Path) -> Vec<PathBuf> {
    // The listing already says what is a plain file, so those cost no call to the system.
    let is_folder = |entry: &fs::DirEntry| !entry.file_type().is_ok_and(|it| it.is_file()) && entry.path().is_dir();
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().filter(is_folder);
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(|path| !set::is_hidden(path)).collect();
    paths.sort_by_cached_key(|path| set::natural_order(path));
    paths
}
