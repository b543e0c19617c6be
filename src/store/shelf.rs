//! The replays in the data folder: listing them, and adding one under a name that a person can read.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::folder::{DataFolder, RECORDS, REPLAYS};
use super::record::Course;
use crate::replay::{Label, Replay};
use crate::{files, level, text};

/// A replay that the menu offers.
pub struct ReplayFile {
    pub path: PathBuf,
    /// Its level, time and player. For a file that cannot be read, the file's name.
    pub title: String,
    pub is_record: bool,
}

impl DataFolder {
    /// The records of the tower and its levels, then the replays that were saved or put there, then the other records.
    pub fn replay_files(&self) -> Vec<ReplayFile> {
        let courses = [Course::Tower].into_iter().chain(level::built_in().iter().cloned().map(Course::Level));
        let current: Vec<_> =
            courses.filter_map(|course| self.record_path(&course).ok()).filter(|path| path.exists()).collect();
        let mut others: Vec<_> = self
            .replays_in(RECORDS)
            .into_iter()
            .filter(|path| !current.contains(path))
            .map(|path| listed(path, true))
            .collect();
        others.sort_by(|one, other| one.title.cmp(&other.title));
        let saved = self.replays_in(REPLAYS).into_iter().map(|path| listed(path, false));
        current.into_iter().map(|path| listed(path, true)).chain(saved).chain(others).collect()
    }

    /// Writes a replay into `replays`, and gives its path. No other file is replaced.
    pub fn export(&mut self, replay: &Replay) -> Result<PathBuf> {
        let stem = Label::of(replay)?.file_stem();
        let _lock = self.lock()?;
        let dir = self.path(REPLAYS)?;
        let is_free_or_the_same =
            |path: &Path| path.symlink_metadata().is_err() || fs::read(path).is_ok_and(|bytes| bytes == replay.bytes());
        let mut path = dir.join(format!("{stem}.replay"));
        for nth in 2.. {
            if is_free_or_the_same(&path) {
                break;
            }
            path = dir.join(format!("{stem}-{nth}.replay"));
        }
        files::write_atomically(&path, replay.bytes())?;
        Ok(path)
    }
}

fn listed(path: PathBuf, is_record: bool) -> ReplayFile {
    let title = match Replay::open_even_if_cut(&path).and_then(|replay| Label::of(&replay)) {
        Ok(label) => label.to_string(),
        Err(_) => text::plain(&path.file_name().unwrap_or_default().to_string_lossy(), 48),
    };
    ReplayFile { path, title, is_record }
}
