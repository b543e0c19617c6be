//! What a list shows of a set of levels: who made it, and how far the player has come.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::folder::DataFolder;
use super::progress::Progress;
use super::record::Course;
use crate::game::platform::Reporter;
use crate::game::world::level::{Medal, set};
use crate::game::world::sim::Level;

/// A `SetSummary` describes a set. It holds only the first of the levels, so it is small however many there are.
#[derive(Default)]
pub struct SetSummary {
    /// The first three different authors of the set's levels, which is enough to say who made it.
    authors: Vec<String>,
    /// The number of levels that can be played.
    pub levels: usize,
    pub finished: usize,
    /// The number of levels that have a record, and the frames of those records together.
    pub records: usize,
    pub record_frames: u64,
    /// The medals that those records win.
    pub medals: Vec<Medal>,
    pub has_unsaved_work: bool,
    /// The number of files that are unreadable or have a mistake.
    pub bad_files: usize,
    /// The first level that can be played, with its file.
    pub first: Option<(PathBuf, Arc<Level>)>,
}

impl SetSummary {
    /// Returns the name of the set in `folder`, followed by its authors.
    pub fn credit(&self, folder: &Path) -> String {
        let name = set::name(folder);
        match &self.authors[..] {
            [] => name,
            [only] => format!("{name}, by {only}"),
            [first, second] => format!("{name}, by {first} and {second}"),
            [first, ..] => format!("{name}, by {first} and others"),
        }
    }
}

impl DataFolder {
    /// Parses each level of the set in `folder`. It stops if `reporter` says so.
    pub(super) fn summarize_set(&self, folder: &Path, reporter: &Reporter) -> Result<SetSummary> {
        let progress = self.peek_at_progress().unwrap_or_default();
        let (mut summary, unsaved) = (SetSummary::default(), self.unsaved_levels());
        for file in set::files(folder)? {
            ensure!(reporter.report(0.0), "the list has been closed");
            summary.has_unsaved_work |= unsaved.has_work_on(&file);
            let Some(level) = set::read(&file) else {
                summary.bad_files += 1;
                continue;
            };
            summary.levels += 1;
            summary.finished += usize::from(self.is_finished(&level, &progress));
            if let Some(frames) = self.record_frames(&level, reporter) {
                summary.records += 1;
                summary.record_frames += frames;
                summary.medals.extend(Medal::won(&level, frames));
            }
            if !level.author.is_empty() && summary.authors.len() < 3 && !summary.authors.contains(&level.author) {
                summary.authors.push(level.author.clone());
            }
            summary.first.get_or_insert((file, level));
        }
        Ok(summary)
    }

    /// Returns whether the player has finished a level from a file: as part of a set, or with a record.
    pub(super) fn is_finished(&self, level: &Level, progress: &Progress) -> bool {
        progress.cogs.contains_key(&Progress::name_of(level.id))
            || self.record_named(&Course::name_of_level(level)).is_ok_and(|path| path.exists())
    }
}
