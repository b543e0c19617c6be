//! What the game keeps between runs: progress, and each level's best run as a replay.
//!
//! Files are replaced in one step, and read again under a lock before each change, so two copies of
//! the game lose nothing of each other's. A damaged file is set aside, never overwritten.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use directories::ProjectDirs;

use crate::replay::{self, Replay, Run};
use crate::sim::{Input, Level};
use crate::{files, text};

const PROGRESS_FILE: &str = "progress.txt";
const PROGRESS_HEADER: &str = "version = 1";
const MAX_PROGRESS_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The most cogs taken in each built-in level that has been finished, by its file's name.
    pub cogs: BTreeMap<String, usize>,
    pub last_address: String,
}

impl Progress {
    fn parse(bytes: Vec<u8>) -> Result<Self> {
        let (text, mut progress) = (text::decode(&bytes), Self::default());
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        ensure!(
            lines.next().is_some_and(|(_, line)| line == PROGRESS_HEADER),
            "it does not begin with `{PROGRESS_HEADER}`"
        );
        for (number, line) in lines {
            match line.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
                Some(("last_address", address)) => progress.last_address = text::plain(address, 255),
                Some((level, cogs)) => {
                    progress.cogs.insert(level.into(), cogs.parse().with_context(|| format!("line {number}"))?);
                }
                None => bail!("line {number} is not `key = value`"),
            }
        }
        Ok(progress)
    }

    fn to_text(&self) -> String {
        let mut text = format!("{PROGRESS_HEADER}\nlast_address = {}\n", self.last_address);
        self.cogs.iter().try_for_each(|(level, cogs)| writeln!(text, "{level} = {cogs}")).ok();
        text
    }

    fn absorb(&mut self, other: &Self) {
        for (level, &cogs) in &other.cogs {
            self.cogs.entry(level.clone()).and_modify(|best| *best = cogs.max(*best)).or_insert(cogs);
        }
        if !other.last_address.is_empty() {
            self.last_address.clone_from(&other.last_address);
        }
    }
}

pub struct Store {
    /// `None` for a user with no home folder.
    dir: Option<PathBuf>,
    /// It holds for this run even where it cannot be saved.
    pub progress: Progress,
    /// What the player should be told, for the caller to take.
    pub troubles: Vec<String>,
}

impl Store {
    /// Writes nothing until there is something to save.
    pub fn open(dir: Option<PathBuf>) -> Self {
        let dir = dir.or_else(|| Some(ProjectDirs::from("", "", "tickhopper")?.data_dir().into()));
        let mut store = Self { dir, progress: Progress::default(), troubles: Vec::new() };
        store.progress = store.read(PROGRESS_FILE, MAX_PROGRESS_BYTES, Progress::parse).unwrap_or_default();
        store
    }

    /// Adds `news` to the progress, and saves that.
    pub fn save_progress(&mut self, news: &Progress) {
        self.progress.absorb(news);
        let saved = self.lock().and_then(|_lock| {
            let path = self.path(PROGRESS_FILE)?;
            let mut on_disk = self.load(&path, MAX_PROGRESS_BYTES, Progress::parse)?.unwrap_or_default();
            on_disk.absorb(&self.progress);
            self.progress = on_disk;
            files::write_atomically(&path, self.progress.to_text().as_bytes())
        });
        self.report("progress was not saved", saved);
    }

    /// The best run of a level. Its time comes from playing it, so it cannot be edited in.
    pub fn record(&mut self, level: &Arc<Level>) -> Option<Run> {
        self.read(&record_name(level), replay::MAX_FILE_BYTES, |bytes| parse_record(bytes, level))
    }

    /// Saves a finished run, unless the record is as quick. Says whether it did.
    pub fn offer_record(&mut self, level: &Arc<Level>, run: &[Input]) -> bool {
        let saved = self.lock().and_then(|_lock| {
            let path = self.path(&record_name(level))?;
            let record = self.load(&path, replay::MAX_FILE_BYTES, |bytes| parse_record(bytes, level))?;
            let better = record.is_none_or(|record| (run.len() as u64) < record.frames());
            if better {
                files::write_atomically(&path, &replay::of_run(level, run)?)?;
            }
            Ok(better)
        });
        self.report("the record was not saved", saved) == Some(true)
    }

    pub fn record_path(&self, level: &Level) -> Option<PathBuf> {
        self.path(&record_name(level)).ok()
    }

    /// Where a player puts replays from others.
    pub fn replays_dir(&self) -> Option<PathBuf> {
        self.path("replays").ok()
    }

    /// Those, and then the records.
    pub fn replay_files(&self) -> Vec<PathBuf> {
        let listed = |folder| {
            let entries = self.path(folder).ok().and_then(|dir| fs::read_dir(dir).ok()).into_iter().flatten().flatten();
            let mut paths: Vec<_> =
                entries.map(|entry| entry.path()).filter(|path| path.extension() == Some("replay".as_ref())).collect();
            paths.sort();
            paths
        };
        [listed("replays"), listed("records")].concat()
    }

    fn read<T>(&mut self, name: &str, limit: u64, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Option<T> {
        let path = self.path(name).ok().filter(|path| path.exists())?;
        // A folder that is read-only has no lock, and no one who could change it.
        let _lock = self.lock();
        let loaded = self.load(&path, limit, parse);
        self.report("a saved file was not loaded", loaded)?
    }

    /// `None` if there is no such file, or no longer. An error means that it must stay as it is.
    fn load<T>(&mut self, path: &Path, limit: u64, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<Option<T>> {
        if !path.exists() {
            return Ok(None);
        }
        let damage = match parse(text::read_limited(path, limit)?) {
            Ok(value) => return Ok(Some(value)),
            Err(damage) => format!("{} is damaged ({damage:#})", path.display()),
        };
        let name = path.file_name().unwrap_or_default().display();
        let aside = (1..)
            .map(|nth| format!("{name}.damaged-{nth}"))
            .find(|name| !path.with_file_name(name).exists())
            .unwrap_or_default();
        fs::rename(path, path.with_file_name(&aside)).with_context(|| format!("{damage}, and cannot be set aside"))?;
        self.troubles.push(format!("{damage}, and was set aside as {aside}"));
        Ok(None)
    }

    /// Held until the file is dropped.
    fn lock(&self) -> Result<File> {
        let path = self.path("lock")?;
        let locked = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let file = File::options().append(true).read(true).create(true).open(&path)?;
            file.lock().map(|()| file)
        };
        locked().with_context(|| format!("cannot write in {}", path.parent().unwrap_or(&path).display()))
    }

    fn path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.dir.as_ref().context("there is no home folder; give --data-dir")?.join(name))
    }

    fn report<T>(&mut self, what: &str, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.troubles.push(format!("{what}: {error:#}"))).ok()
    }
}

/// By the level's content, so an edited level neither inherits a record nor destroys one.
fn record_name(level: &Level) -> String {
    format!("records/{:016x}.replay", level.id)
}

fn parse_record(bytes: Vec<u8>, level: &Arc<Level>) -> Result<Run> {
    let run = Run::best_in(&Replay::from_bytes(bytes)?, Some(level))?;
    ensure!(run.finished && run.fair, "it is not a finished solo run at 40 fps");
    Ok(run)
}

#[cfg(test)]
mod tests;
