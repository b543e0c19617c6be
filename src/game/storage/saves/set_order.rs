//! Putting the levels of a set in order. The order is that of the files' names, so each name begins with its place, as
//! `02-cellar.txt` does. It then holds wherever the folder is copied.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::folder::{DataFolder, LEVELS};
use super::library::read_heading;
use super::moves::shown;
use crate::game::files;
use crate::game::world::level::set;

/// A new level's file has this after its place, since the level has no name yet.
pub const NEW_STEM: &str = "level";

impl DataFolder {
    /// Moves a level to the end of the set in `folder`, or with `None` out of its set.
    pub(super) fn move_to_set(&self, file: &Path, folder: Option<&Path>) -> Result<String> {
        let Some(folder) = folder else {
            let place = self.relocate(file, &self.path(LEVELS)?.join(unnumbered(file) + ".txt"))?;
            return Ok(format!("{} is in no set now", shown(&place)));
        };
        let place = self.relocate(file, &self.place_at_end(folder, &unnumbered(file))?)?;
        Ok(format!("{} is the last level of {}", shown(&place), set::name(folder)))
    }

    pub(super) fn shift_in_set(&self, file: &Path, step: isize) -> Result<String> {
        let mut files = set::files(file.parent().unwrap_or(file))?;
        let from = files.iter().position(|other| other == file).context("it is no longer there")?;
        let to = from.saturating_add_signed(step).min(files.len() - 1);
        files.swap(from, to);
        self.number(&files)?;
        Ok(format!("It is level {} of {}", to + 1, files.len()))
    }

    /// Returns a path for a file called `stem` that comes after all of the set in `folder`. If the set's files would not all
    /// sort before it, they are numbered first.
    pub(super) fn place_at_end(&self, folder: &Path, stem: &str) -> Result<PathBuf> {
        let files = set::files(folder)?;
        let place = folder.join(format!("{:02}-{stem}.txt", files.len() + 1));
        if files.last().is_some_and(|last| set::natural_order(last) >= set::natural_order(&place)) {
            self.number(&files)?;
        }
        Ok(place)
    }

    fn number(&self, files: &[PathBuf]) -> Result<()> {
        for (place, file) in (1..).zip(files).filter(|&(place, file)| split_number(file).0 != Some(place)) {
            self.relocate(file, &file.with_file_name(format!("{place:02}-{}.txt", unnumbered(file))))?;
        }
        Ok(())
    }
}

/// Returns the place that a file's name begins with, if it has one, and the rest without the extension. A number of
/// more than three digits, such as a year, is part of the name.
fn split_number(file: &Path) -> (Option<usize>, String) {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let (first, rest) = stem.split_once(['-', '_', ' ', '.']).unwrap_or((&stem, ""));
    match first.parse() {
        Ok(place) if first.len() <= 3 && !first.starts_with('+') => (Some(place), rest.trim_start_matches('.').into()),
        _ => (None, stem.into()),
    }
}

/// Returns a file's name without its place and its extension. If that says nothing, the level's name stands in.
fn unnumbered(file: &Path) -> String {
    match split_number(file).1 {
        rest if rest.is_empty() || rest == NEW_STEM => {
            files::safe_stem(&read_heading(file).map(|level| level.name).unwrap_or_default())
        }
        rest => rest,
    }
}
