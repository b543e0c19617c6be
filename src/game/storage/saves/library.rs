//! Finds and reads the replay and level files in the data folder, and adds new ones under readable names so that people
//! can share them.
//!
//! A file is read in three steps, each dearer than the last: its path, its name, and its [`Details`].

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::folder::{DataFolder, LEVELS, RECORDS, REPLAYS, subfolders};
use super::record::Course;
use super::set_summary::SetSummary;
use crate::game::files::{self, text};
use crate::game::platform::Reporter;
use crate::game::world::level::{self, Source, set};
use crate::game::world::replay::{self, Label, Replay, TOWER_RUN};
use crate::game::world::sim::Level;

/// An `Entry` is one thing that a menu can list, of which nothing has been read yet.
#[derive(Clone)]
pub enum Entry {
    Level(Source),
    /// This folder is a set of levels.
    Set(PathBuf),
    /// This replay is the best time for a built-in level as it is today, or for the tower.
    BuiltInRecord(PathBuf),
    /// The player has saved this replay, or copied it into the data folder.
    SavedReplay(PathBuf),
    /// This replay is the best time for a level file, or for a built-in level that has since changed.
    OtherRecord(PathBuf),
}

/// `Details` holds what only parsing a level, or playing a replay through, can tell.
pub enum Details {
    Level { level: Arc<Level>, record_frames: Option<u64>, is_finished: bool },
    Set(SetSummary),
    Replay(Label),
}

impl Entry {
    /// Returns the entry's file or folder, or `None` for a built-in level.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Level(source) => source.path(),
            Self::Set(path) | Self::BuiltInRecord(path) | Self::SavedReplay(path) | Self::OtherRecord(path) => {
                Some(path)
            }
        }
    }

    pub fn is_record(&self) -> bool {
        matches!(self, Self::BuiltInRecord(_) | Self::OtherRecord(_))
    }

    /// Returns the name of the entry's file, made safe to show.
    pub fn file_name(&self) -> String {
        text::plain(&self.path().and_then(Path::file_name).unwrap_or_default().to_string_lossy(), 255)
    }

    /// Reads a level's name and author, or a replay's level and player, without parsing a map or playing a frame. A
    /// file that cannot be read goes by its file name.
    pub(super) fn read_name(&self) -> String {
        let name = match self {
            &Self::Level(Source::BuiltIn(index)) => Some(level::built_in()[index].name.clone()),
            Self::Level(Source::File(path) | Source::InSet(path)) => read_heading(path).map(|level| level.credit()),
            Self::Set(folder) => {
                let first = set::files(folder).unwrap_or_default().iter().find_map(|file| read_heading(file));
                let author = first.map(|level| level.author).filter(|author| !author.is_empty());
                Some(author.map_or(set::name(folder), |author| format!("{}, by {author}", set::name(folder))))
            }
            _ if self.is_record() && self.file_name().starts_with("tower-") => Some(TOWER_RUN.into()),
            Self::BuiltInRecord(path) | Self::SavedReplay(path) | Self::OtherRecord(path) => replay::peek_at_name(path),
        };
        name.unwrap_or_else(|| self.file_name())
    }
}

pub(super) fn read_heading(file: &Path) -> Option<Level> {
    Some(level::parse_heading(&text::decode(&text::read_limited(file, level::MAX_FILE_BYTES as u64).ok()?)))
}

impl DataFolder {
    /// Lists the replay files in the data folder. The best times for the built-in levels come first, then the replays
    /// that the user has saved or copied there, and then the best times for other levels.
    pub fn replay_files(&self) -> Vec<Entry> {
        let courses = [Course::Tower].into_iter().chain(level::built_in().iter().cloned().map(Course::Level));
        let current: Vec<_> =
            courses.filter_map(|course| self.record_path(&course).ok()).filter(|path| path.exists()).collect();
        let saved = self.files_in(REPLAYS, "replay").into_iter().map(Entry::SavedReplay);
        let others = self.files_in(RECORDS, "replay").into_iter().filter(|path| !current.contains(path));
        current.iter().cloned().map(Entry::BuiltInRecord).chain(saved).chain(others.map(Entry::OtherRecord)).collect()
    }

    /// Lists what is in the data folder's `levels` subfolder: the sets, and then the loose files.
    pub fn level_files(&self) -> Vec<Entry> {
        let loose = self.files_in(LEVELS, "txt").into_iter().map(|path| Entry::Level(Source::File(path)));
        self.sets().into_iter().map(Entry::Set).chain(loose).collect()
    }

    pub(super) fn sets(&self) -> Vec<PathBuf> {
        self.path(LEVELS).map(|levels| subfolders(&levels)).unwrap_or_default()
    }

    /// Returns what a command line's argument names: a path, a built-in level, or else one of the player's sets or
    /// levels, by its name or its file's, in any case.
    pub fn find_level(&self, argument: &str) -> Result<Source> {
        let plainly_named = Source::find(argument);
        if plainly_named.as_ref().is_ok_and(|source| source.path().is_none_or(Path::exists)) {
            return plainly_named;
        }
        let folded = |name: &str| text::composed(name.trim()).to_lowercase();
        let is_it = |name: Option<&OsStr>| name.is_some_and(|name| folded(&name.to_string_lossy()) == folded(argument));
        let sets = self.sets();
        let mut found: Vec<_> = sets.iter().filter(|set| is_it(set.file_name())).cloned().collect();
        if found.is_empty() {
            found = self.files_in(LEVELS, "txt");
            found.extend(sets.iter().flat_map(|set| set::files(set)).flatten());
            let has_the_name = |file| read_heading(file).is_some_and(|level| is_it(Some(level.name.as_ref())));
            found = found.iter().filter(|file| is_it(file.file_stem()) || has_the_name(file)).cloned().collect();
        }
        match &found[..] {
            [] => plainly_named,
            [only] => Ok(Source::File(only.clone())),
            [one, other, ..] => bail!("{argument} could be {} or {}; give the path", one.display(), other.display()),
        }
    }

    /// Parses a level and plays its record through, or plays a replay through. It stops if `reporter` says so.
    pub(super) fn read_details(&self, entry: &Entry, reporter: Reporter) -> Result<Details> {
        match entry {
            Entry::Set(folder) => self.summarize_set(folder, &reporter).map(Details::Set),
            Entry::Level(source) => {
                let level = source.load()?;
                let record_frames = self.record_frames(&level, &reporter);
                let is_finished = matches!(source, Source::InSet(_))
                    && self.is_finished(&level, &self.peek_at_progress().unwrap_or_default());
                Ok(Details::Level { level, record_frames, is_finished })
            }
            Entry::BuiltInRecord(path) | Entry::SavedReplay(path) | Entry::OtherRecord(path) => {
                let replay = Replay::open_even_if_cut(path)?.reporting_to(move |fraction| reporter.report(fraction));
                Label::of(&replay).map(Details::Replay)
            }
        }
    }

    /// Plays a level's record through, and returns its length. A damaged record is only left out here. It is set aside,
    /// with a message, when its level is played.
    pub(super) fn record_frames(&self, level: &Arc<Level>, reporter: &Reporter) -> Option<u64> {
        let (course, reporter) = (Course::Level(level.clone()), reporter.clone());
        let replay = Replay::open(&self.record_path(&course).ok()?).ok()?;
        Some(course.read(&replay.reporting_to(move |fraction| reporter.report(fraction))).ok()?.frames())
    }

    /// Writes a replay to a new file in the data folder's `replays` subfolder, and returns its path. No file is
    /// replaced.
    pub fn export(&self, replay: &Replay) -> Result<PathBuf> {
        files::write_new_file(&self.path(REPLAYS)?, &Label::of(replay)?.file_stem(), "replay", replay.bytes())
    }

    /// Writes a level to a new file in the data folder's `levels` subfolder, and returns its path. No file is replaced.
    pub fn keep_level(&self, level: &Level) -> Result<PathBuf> {
        files::write_new_file(&self.path(LEVELS)?, &files::safe_stem(&level.name), "txt", level.source.as_bytes())
    }
}
