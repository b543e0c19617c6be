//! Lists the replay and level files in the data folder, and adds new ones under readable names so that people can share
//! them.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::folder::{DataFolder, LEVELS, RECORDS, REPLAYS};
use super::record::Course;
use crate::game::files::{self, text};
use crate::game::world::level::{self, Source};
use crate::game::world::replay::{Label, Replay};
use crate::game::world::sim::Level;

/// An entry in the menu's list of saved replay files.
pub struct ReplayFile {
    pub path: PathBuf,
    /// The text that the menu shows for the replay: its level, time and player, or the file's name if it cannot be
    /// read.
    pub title: String,
    pub is_record: bool,
}

/// An entry in the menu's list of the player's own level files.
pub struct LevelFile {
    pub path: PathBuf,
    /// The level that the file holds, or `None` if the file cannot be read or has an error.
    pub level: Option<Arc<Level>>,
}

impl DataFolder {
    /// Lists the replay files in the data folder. The best times for the built-in levels come first, then the replays
    /// that the user has saved or copied there, and then the best times for other levels.
    pub fn replay_files(&self) -> Vec<ReplayFile> {
        let courses = [Course::Tower].into_iter().chain(level::built_in().iter().cloned().map(Course::Level));
        let current: Vec<_> =
            courses.filter_map(|course| self.record_path(&course).ok()).filter(|path| path.exists()).collect();
        let other_paths = self.files_in(RECORDS, "replay").into_iter().filter(|path| !current.contains(path));
        let mut others: Vec<_> = other_paths.map(|path| listed(path, true)).collect();
        others.sort_by(|one, other| one.title.cmp(&other.title));
        let saved = self.files_in(REPLAYS, "replay").into_iter().map(|path| listed(path, false));
        current.into_iter().map(|path| listed(path, true)).chain(saved).chain(others).collect()
    }

    /// Writes a replay to a new file in the data folder's `replays` subfolder, and returns its path. No file is
    /// replaced.
    pub fn export(&self, replay: &Replay) -> Result<PathBuf> {
        files::write_new_file(&self.path(REPLAYS)?, &Label::of(replay)?.file_stem(), "replay", replay.bytes())
    }

    /// Loads the level files in the data folder's `levels` subfolder, sorted by level name. Files with errors come
    /// last.
    pub fn level_files(&self) -> Vec<LevelFile> {
        let read = |path: PathBuf| LevelFile { level: Source::File(path.clone()).load().ok(), path };
        let mut files: Vec<_> = self.files_in(LEVELS, "txt").into_iter().map(read).collect();
        files.sort_by_key(|file| file.level.as_ref().map(|level| level.name.to_lowercase()).ok_or(()));
        files
    }

    /// Writes a level to a new file in the data folder's `levels` subfolder, and returns its path. No file is replaced.
    pub fn keep_level(&self, level: &Level) -> Result<PathBuf> {
        files::write_new_file(&self.path(LEVELS)?, &files::safe_stem(&level.name), "txt", level.source.as_bytes())
    }
}

fn listed(path: PathBuf, is_record: bool) -> ReplayFile {
    let title = match Replay::open_even_if_cut(&path).and_then(|replay| Label::of(&replay)) {
        Ok(label) => label.to_string(),
        Err(_) => text::plain(&path.file_name().unwrap_or_default().to_string_lossy(), 48),
    };
    ReplayFile { path, title, is_record }
}
