//! The replays and levels that people pass around: listing them, and adding one under a name that they can read.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::folder::{DataFolder, LEVELS, RECORDS, REPLAYS};
use super::record::Course;
use crate::game::files::{self, text};
use crate::game::world::level::{self, Source};
use crate::game::world::replay::{Label, Replay};
use crate::game::world::sim::Level;

/// A replay that the menu offers.
pub struct ReplayFile {
    pub path: PathBuf,
    /// Its level, time and player. For a file that cannot be read, the file's name.
    pub title: String,
    pub is_record: bool,
}

/// A level in the data folder.
pub struct LevelFile {
    pub path: PathBuf,
    /// `None` if it has a mistake.
    pub level: Option<Arc<Level>>,
}

impl DataFolder {
    /// The records of the tower and its levels, then the replays that were saved or put there, then the other records.
    pub fn replay_files(&self) -> Vec<ReplayFile> {
        let courses = [Course::Tower].into_iter().chain(level::built_in().iter().cloned().map(Course::Level));
        let current: Vec<_> =
            courses.filter_map(|course| self.record_path(&course).ok()).filter(|path| path.exists()).collect();
        let mut others: Vec<_> = self
            .files_in(RECORDS, "replay")
            .into_iter()
            .filter(|path| !current.contains(path))
            .map(|path| listed(path, true))
            .collect();
        others.sort_by(|one, other| one.title.cmp(&other.title));
        let saved = self.files_in(REPLAYS, "replay").into_iter().map(|path| listed(path, false));
        current.into_iter().map(|path| listed(path, true)).chain(saved).chain(others).collect()
    }

    /// Writes a replay into `replays`, and gives its path. No other file is replaced.
    pub fn export(&self, replay: &Replay) -> Result<PathBuf> {
        files::write_beside_others(&self.path(REPLAYS)?, &Label::of(replay)?.file_stem(), "replay", replay.bytes())
    }

    /// Those in `levels`, by their names. Those with a mistake come last.
    pub fn level_files(&self) -> Vec<LevelFile> {
        let read = |path: PathBuf| LevelFile { level: Source::File(path.clone()).load().ok(), path };
        let mut files: Vec<_> = self.files_in(LEVELS, "txt").into_iter().map(read).collect();
        files.sort_by_cached_key(|file| file.level.as_ref().map(|level| level.name.to_lowercase()).ok_or(()));
        files
    }

    /// Writes a level into `levels`, and gives its path. No other file is replaced.
    pub fn keep_level(&self, level: &Level) -> Result<PathBuf> {
        files::write_beside_others(&self.path(LEVELS)?, &files::safe_stem(&level.name), "txt", level.source.as_bytes())
    }
}

fn listed(path: PathBuf, is_record: bool) -> ReplayFile {
    let title = match Replay::open_even_if_cut(&path).and_then(|replay| Label::of(&replay)) {
        Ok(label) => label.to_string(),
        Err(_) => text::plain(&path.file_name().unwrap_or_default().to_string_lossy(), 48),
    };
    ReplayFile { path, title, is_record }
}
