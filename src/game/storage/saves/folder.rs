//! The data folder. Every call here may wait for the disk, so the game makes them through a worker.
//!
//! Files are replaced in one step, and read again under a lock before each change, so two copies of
//! the game lose nothing of each other's. A damaged file is set aside, never overwritten, and one
//! from a newer Tickhopper is left as it is.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, mem};

use anyhow::{Context, Result, bail, ensure};
use directories::ProjectDirs;

use super::progress::Progress;
use super::record::{Course, Record, Verdict};
use super::window;
use crate::game::files::{NewerVersion, output, text};
use crate::game::platform::Placement;
use crate::game::world::replay::{self, Replay};
use crate::game::{files, platform};

pub const PROGRESS_FILE: &str = "progress.txt";
const WINDOW_FILE: &str = "window.txt";
const MAX_TEXT_BYTES: u64 = 1 << 20;
const LOCK_FILE: &str = "lock";
/// Another copy of the game holds the lock for milliseconds.
const LOCK_PATIENCE: Duration = Duration::from_secs(2);
pub const RECORDS: &str = "records";
pub const REPLAYS: &str = "replays";
pub const LEVELS: &str = "levels";
/// Where the editor keeps work that has not been saved.
pub const UNSAVED: &str = "unsaved";

/// The error for a lock that another program has held for too long.
#[derive(Debug)]
pub struct LockHeld(PathBuf);

impl fmt::Display for LockHeld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "another program holds the lock {}", self.0.display())
    }
}

impl std::error::Error for LockHeld {}

#[derive(Clone)]
pub struct DataFolder {
    /// `None` for a user with no home folder.
    dir: Option<PathBuf>,
    /// The last try for the lock failed, so the next does not wait for it.
    has_given_up: bool,
    /// What the player should be told.
    troubles: Vec<String>,
}

impl DataFolder {
    /// `dir`, or else the user's own. Nothing is written until there is something to save.
    pub fn new(dir: Option<PathBuf>) -> Self {
        let dir = dir.or_else(|| Some(ProjectDirs::from("", "", "tickhopper")?.data_dir().into()));
        Self { dir, has_given_up: false, troubles: Vec::new() }
    }

    /// Has the next try for the lock wait for it, though the last one failed.
    pub fn be_patient_again(&mut self) {
        self.has_given_up = false;
    }

    pub fn take_troubles(&mut self) -> Vec<String> {
        mem::take(&mut self.troubles)
    }

    /// Fails if an output at `path` would take the place of one of the folder's own files.
    pub fn ensure_apart_from(&self, path: &Path) -> Result<()> {
        let Some(dir) = &self.dir else { return Ok(()) };
        let record_to_come = dir.join(RECORDS).join(path.file_name().unwrap_or_default());
        let named = [dir.join(PROGRESS_FILE), dir.join(WINDOW_FILE), dir.join(LOCK_FILE), record_to_come];
        named.iter().chain(&self.files_in(RECORDS, "replay")).try_for_each(|own| output::ensure_apart(path, own))
    }

    /// The progress if it reads, with no lock and no complaint.
    pub fn peek_at_progress(&self) -> Option<Progress> {
        Progress::parse(text::read_limited(&self.path(PROGRESS_FILE).ok()?, MAX_TEXT_BYTES).ok()?).ok()
    }

    /// Where the window was, if that reads.
    pub fn peek_at_placement(&self) -> Option<Placement> {
        window::parse(text::read_limited(&self.path(WINDOW_FILE).ok()?, MAX_TEXT_BYTES).ok()?).ok()
    }

    pub fn save_placement(&mut self, placement: Placement) -> Result<()> {
        let lock = self.lock()?;
        let path = self.path(WINDOW_FILE)?;
        // For what it does with a damaged or a newer file.
        self.load(&path, MAX_TEXT_BYTES, Some(&lock), window::parse)?;
        files::write_atomically(&path, window::to_text(placement).as_bytes())
    }

    pub fn progress(&mut self) -> Option<Progress> {
        self.read(PROGRESS_FILE, MAX_TEXT_BYTES, Progress::parse)
    }

    /// Adds `news` to the saved progress, and gives the sum.
    pub fn save_progress(&mut self, news: &Progress) -> Result<Progress> {
        let lock = self.lock()?;
        let path = self.path(PROGRESS_FILE)?;
        let mut progress = self.load(&path, MAX_TEXT_BYTES, Some(&lock), Progress::parse)?.unwrap_or_default();
        progress.absorb(news);
        files::write_atomically(&path, progress.to_string().as_bytes())?;
        Ok(progress)
    }

    pub fn record(&mut self, course: &Course) -> Option<Record> {
        self.read(&record_name(course), replay::MAX_FILE_BYTES, |bytes| course.read(&Replay::from_bytes(bytes)?))
    }

    /// Saves a finished run, unless the record is as quick. Gives the record as it then is.
    pub fn offer_record(&mut self, course: &Course, replay: &Replay) -> Result<(Verdict, Record)> {
        let offered = course.read(replay)?;
        let lock = self.lock()?;
        let path = self.record_path(course)?;
        let record =
            self.load(&path, replay::MAX_FILE_BYTES, Some(&lock), |bytes| course.read(&Replay::from_bytes(bytes)?))?;
        let verdict = Verdict::on(Some(offered.frames()), record.as_ref());
        match record {
            Some(record) if !verdict.is_record => Ok((verdict, record)),
            _ => {
                files::write_atomically(&path, replay.bytes())?;
                Ok((verdict, offered))
            }
        }
    }

    pub fn record_path(&self, course: &Course) -> Result<PathBuf> {
        self.path(&record_name(course))
    }

    /// The ordinary files of a folder that have this extension, in any case.
    pub(super) fn files_in(&self, folder: &str, extension: &str) -> Vec<PathBuf> {
        let entries = self.path(folder).ok().and_then(|dir| fs::read_dir(dir).ok()).into_iter().flatten().flatten();
        let is_wanted =
            |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)) && path.is_file();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_wanted).collect();
        paths.sort();
        paths
    }

    /// A file is always whole, so it is read even if the lock cannot be had.
    fn read<T>(&mut self, name: &str, limit: u64, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Option<T> {
        let path = self.path(name).ok().filter(|path| path.exists())?;
        let lock = self.lock().ok();
        self.load(&path, limit, lock.as_ref(), parse).unwrap_or_else(|error| {
            self.troubles.push(format!("a saved file was not loaded: {error:#}"));
            None
        })
    }

    /// `None` if there is no such file, or no longer. An error means that it must stay as it is.
    fn load<T>(
        &mut self,
        path: &Path,
        limit: u64,
        lock: Option<&File>,
        parse: impl FnOnce(Vec<u8>) -> Result<T>,
    ) -> Result<Option<T>> {
        if !path.exists() {
            return Ok(None);
        }
        let fault = match parse(text::read_limited(path, limit)?) {
            Ok(value) => return Ok(Some(value)),
            Err(fault) => fault,
        };
        if let Some(newer) = fault.downcast_ref::<NewerVersion>() {
            bail!("{} is left as it is: {newer}", path.display());
        }
        let damage = format!("{} is damaged ({fault:#})", path.display());
        ensure!(lock.is_some(), "{damage}, and cannot be set aside");
        let name = path.file_name().unwrap_or_default().display();
        let aside = (1..)
            .map(|nth| format!("{name}.damaged-{nth}"))
            .find(|name| !path.with_file_name(name).exists())
            .unwrap_or_default();
        files::patiently(|| fs::rename(path, path.with_file_name(&aside)))
            .with_context(|| format!("{damage}, and cannot be set aside"))?;
        self.troubles.push(format!("{damage}, and was set aside as {aside}"));
        Ok(None)
    }

    /// Held until the file is dropped. The error may be [`LockHeld`].
    fn lock(&mut self) -> Result<File> {
        let path = self.path(LOCK_FILE)?;
        let dir = path.parent().unwrap_or(&path);
        let patience = if self.has_given_up { Duration::ZERO } else { LOCK_PATIENCE };
        let lock = fs::create_dir_all(dir)
            .and_then(|()| platform::lock_file(&path, patience))
            .with_context(|| format!("cannot write in {}", dir.display()))?;

        let is_news = lock.is_none() && !self.has_given_up;
        self.has_given_up = lock.is_none();
        let held = LockHeld(path);
        if is_news {
            self.troubles.push(format!("{held}; nothing can be saved until it lets go"));
        }
        Ok(lock.ok_or(held)?)
    }

    pub fn path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.dir.as_ref().context("there is no home folder; give --data-dir")?.join(name))
    }
}

fn record_name(course: &Course) -> String {
    format!("{RECORDS}/{}.replay", course.name())
}
