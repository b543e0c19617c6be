//! Changes to the level files and sets of the data folder. No file is ever replaced or erased. Records are filed under
//! a level's ID, which none of this changes.
//!
//! Each deletion is a numbered folder in `deleted`, in which the file or set has the path that it had in `levels`.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::folder::{DELETED, DataFolder, LEVELS, UNSAVED, subfolders};
use super::library::Entry;
use super::moves::{ensure_good_name, move_onto, move_without_replacing, put_folder, reserve_free_name, shown};
use super::recovery;
use crate::game::files::{self, text};
use crate::game::world::level::{self, Document, MAX_HEADING_CHARS, Source, set};

/// A `Chore` is a change to one of the player's level files or sets.
#[derive(Clone)]
pub enum Chore {
    Duplicate(PathBuf),
    /// The level in `file` gets this `name`, unless that is `None`, and the file gets this name before its extension.
    Rename {
        file: PathBuf,
        name: Option<String>,
        stem: String,
    },
    /// The set in this folder gets this name. With `None`, a new set does.
    NameSet(Option<PathBuf>, String),
    /// This file goes to the end of the set in this folder, or with `None` out of its set.
    Move(PathBuf, Option<PathBuf>),
    /// This file goes one place up (-1) or down (1) in its set.
    Shift(PathBuf, isize),
    /// This file or set goes to `deleted`.
    Delete(PathBuf),
    /// This file or set, which is in `deleted`, goes back to where it was.
    Restore(PathBuf),
}

impl DataFolder {
    /// Carries out a chore, and returns a sentence that tells the player what has been done.
    pub(super) fn do_chore(&self, chore: &Chore) -> Result<String> {
        match chore {
            Chore::Duplicate(file) => duplicate(file).context("the level was not duplicated"),
            Chore::Rename { file, name, stem } => {
                let new_file = rename(file, name.as_deref(), stem).context("the level was not renamed")?;
                self.move_unsaved_work(file, &new_file)?;
                let shown = shown(&new_file);
                Ok(name.as_ref().map_or(format!("Renamed to {shown}"), |name| format!("{shown} is now {name}")))
            }
            Chore::NameSet(None, name) => self.name_set(None, name).context("the set was not made"),
            Chore::NameSet(Some(folder), name) => self.name_set(Some(folder), name).context("the set was not renamed"),
            Chore::Move(file, set) => self.move_to_set(file, set.as_deref()).context("the level was not moved"),
            Chore::Shift(file, step) => self.shift_in_set(file, *step).context("the level was not moved"),
            Chore::Delete(path) => self.delete(path).with_context(|| format!("{} was not deleted", shown(path))),
            Chore::Restore(path) => self.restore(path).with_context(|| format!("{} was not brought back", shown(path))),
        }
    }

    /// Lists what has been deleted, with the newest first. A set of one level is listed as that level.
    pub(super) fn deleted_entries(&self) -> Vec<Entry> {
        let levels_in = |folder: &Path| set::files(folder).unwrap_or_default().into_iter();
        let level = |file| Entry::Level(Source::File(file));
        let mut entries = Vec::new();
        for (_, deletion) in self.deletions() {
            for folder in subfolders(&deletion) {
                match levels_in(&folder) {
                    levels if levels.len() == 1 => entries.extend(levels.map(level)),
                    _ => entries.push(Entry::Set(folder)),
                }
            }
            entries.extend(levels_in(&deletion).map(level));
        }
        entries
    }

    /// Returns the number and the folder of each deletion, with the newest first.
    fn deletions(&self) -> Vec<(u32, PathBuf)> {
        let folders = self.path(DELETED).map(|deleted| subfolders(&deleted)).unwrap_or_default();
        let numbered = |folder: PathBuf| Some((folder.file_name()?.to_str()?.parse().ok()?, folder));
        let mut deletions: Vec<_> = folders.into_iter().filter_map(numbered).collect();
        deletions.sort_by_key(|&(number, _)| Reverse(number));
        deletions
    }

    fn name_set(&self, folder: Option<&Path>, name: &str) -> Result<String> {
        ensure_good_name(name)?;
        let (levels, lower_case) = (self.path(LEVELS)?, name.to_lowercase());
        // A set is found by its name in any case, and may be copied to a disk that ignores case.
        let is_namesake = |other: &PathBuf| shown(other).to_lowercase() == lower_case && Some(&**other) != folder;
        ensure!(!subfolders(&levels).iter().any(is_namesake), "there is already a set called {name}");
        match folder {
            None => put_folder(None, &levels.join(name))?,
            Some(folder) if folder != levels.join(name) => _ = self.relocate(folder, &levels.join(name))?,
            Some(_) => {}
        }
        Ok(format!("The set is called {name}"))
    }

    fn delete(&self, path: &Path) -> Result<String> {
        let number = self.deletions().first().map_or(1, |&(newest, _)| newest.saturating_add(1));
        let place = self.path(DELETED)?.join(number.to_string()).join(path.strip_prefix(self.path(LEVELS)?)?);
        self.relocate(path, &place)?;
        Ok(format!("Deleted {}. It is under Deleted levels", shown(path)))
    }

    fn restore(&self, path: &Path) -> Result<String> {
        let deleted = self.path(DELETED)?;
        let within_levels: PathBuf = path.strip_prefix(&deleted)?.iter().skip(1).collect();
        let place = self.relocate(path, &self.path(LEVELS)?.join(within_levels))?;
        for folder in path.ancestors().skip(1).take_while(|&folder| folder != deleted) {
            // This removes a folder only if it is empty.
            fs::remove_dir(folder).ok();
        }
        Ok(format!("Brought back as {}", shown(&place)))
    }

    /// Moves a level file or a set to `wanted`, with its unsaved work, and returns its new path. If that is taken, a
    /// file gets a number after its name, and a set stays where it is.
    pub(super) fn relocate(&self, path: &Path, wanted: &Path) -> Result<PathBuf> {
        if path.is_dir() {
            let files = set::files(path)?;
            put_folder(Some(path), wanted)?;
            for file in files {
                self.move_unsaved_work(&file, &wanted.join(file.strip_prefix(path)?))?;
            }
            return Ok(wanted.into());
        }
        ensure!(path.symlink_metadata().is_ok(), "{} is no longer there", shown(path));
        let (place, _) = reserve_free_name(wanted)?;
        move_onto(path, &place)?;
        self.move_unsaved_work(path, &place)?;
        Ok(place)
    }

    fn move_unsaved_work(&self, old_file: &Path, new_file: &Path) -> Result<()> {
        if old_file == new_file {
            return Ok(());
        }
        recovery::follow_a_move(&self.path(UNSAVED)?, old_file, new_file)
            .context("the level was moved, but its unsaved work is still under its old name")
    }
}

fn duplicate(file: &Path) -> Result<String> {
    let mut document = read(file)?;
    let mut copy_name = file.file_stem().unwrap_or_default().to_owned();
    copy_name.push("-copy.txt");
    let (copy, nth) = reserve_free_name(&file.with_file_name(copy_name))?;
    let suffix = if nth == 1 { " copy".into() } else { format!(" copy {nth}") };
    let name = text::plain(&level::parse_heading(&document.text()).name, MAX_HEADING_CHARS - suffix.len());
    document.set_heading("name", &(name + &suffix));
    files::write_atomically(&copy, &document.bytes()).inspect_err(|_| drop(fs::remove_file(&copy)))?;
    Ok(format!("Duplicated as {}", shown(&copy)))
}

/// Renames a level and its file, and returns the file's new path.
fn rename(file: &Path, name: Option<&str>, stem: &str) -> Result<PathBuf> {
    let mut new_file = file.to_owned();
    if stem != file.file_stem().unwrap_or_default().to_string_lossy() {
        ensure_good_name(stem)?;
        new_file.set_file_name(format!("{stem}.txt"));
        move_without_replacing(file, &new_file)?;
    }
    if let Some(name) = name {
        let written = read(&new_file).and_then(|mut document| {
            document.set_heading("name", name);
            files::write_atomically(&new_file, &document.bytes())
        });
        if written.is_err() && new_file != file {
            move_without_replacing(&new_file, file)?;
        }
        written?;
    }
    Ok(new_file)
}

fn read(file: &Path) -> Result<Document> {
    let bytes = text::read_limited(file, level::MAX_FILE_BYTES as u64)?;
    text::ensure_rewritable(shown(file), &bytes)?;
    Ok(Document::from_bytes(bytes))
}
