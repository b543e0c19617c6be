//! Duplicating, renaming, deleting and bringing back the level files of the data folder. No file is ever replaced or
//! erased. Records are filed under a level's ID, which none of this changes.
//!
//! Each deletion is a numbered folder in `deleted`, in which the file has the path that it had in `levels`.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::folder::{DELETED, DataFolder, LEVELS, UNSAVED, subfolders};
use super::recovery;
use crate::game::files::{self, text};
use crate::game::world::level::{self, Document, MAX_HEADING_CHARS, set};

/// A `Chore` is a change to one of the player's level files.
#[derive(Clone)]
pub enum Chore {
    Duplicate(PathBuf),
    /// The level in `file` gets this `name`, unless that is `None`, and the file gets this name before its extension.
    Rename {
        file: PathBuf,
        name: Option<String>,
        stem: String,
    },
    Delete(PathBuf),
    /// This file, which is in `deleted`, goes back to where it was.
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
            Chore::Delete(file) => self.delete(file).context("the level was not deleted"),
            Chore::Restore(file) => self.restore(file).context("the level was not brought back"),
        }
    }

    /// Lists the deleted level files, with the newest deletion first.
    pub(super) fn deleted_files(&self) -> Vec<PathBuf> {
        let folders = self.deletions().into_iter().flat_map(|(_, folder)| [subfolders(&folder), vec![folder]].concat());
        let entries = folders.flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let is_level = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
        entries.filter(|path| is_level(path) && !path.is_dir()).collect()
    }

    /// Returns the number and the folder of each deletion, with the newest first.
    fn deletions(&self) -> Vec<(u32, PathBuf)> {
        let folders = self.path(DELETED).map(|deleted| subfolders(&deleted)).unwrap_or_default();
        let numbered = |folder: PathBuf| Some((folder.file_name()?.to_str()?.parse().ok()?, folder));
        let mut deletions: Vec<_> = folders.into_iter().filter_map(numbered).collect();
        deletions.sort_by_key(|&(number, _)| Reverse(number));
        deletions
    }

    fn delete(&self, file: &Path) -> Result<String> {
        let number = self.deletions().first().map_or(1, |&(newest, _)| newest.saturating_add(1));
        let place = self.path(DELETED)?.join(number.to_string()).join(file.strip_prefix(self.path(LEVELS)?)?);
        let (place, _) = reserve_free_name(&place)?;
        move_onto(file, &place)?;
        self.move_unsaved_work(file, &place)?;
        Ok(format!("Deleted {}. It is under Deleted levels", shown(file)))
    }

    fn restore(&self, file: &Path) -> Result<String> {
        let deleted = self.path(DELETED)?;
        let within_levels: PathBuf = file.strip_prefix(&deleted)?.iter().skip(1).collect();
        let (place, _) = reserve_free_name(&self.path(LEVELS)?.join(within_levels))?;
        move_onto(file, &place)?;
        for folder in file.ancestors().skip(1).take_while(|&folder| folder != deleted) {
            // This removes a folder only if it is empty.
            fs::remove_dir(folder).ok();
        }
        self.move_unsaved_work(file, &place)?;
        Ok(format!("Brought back as {}", shown(&place)))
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
        ensure_good_stem(stem)?;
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

/// Fails unless `stem` with `.txt` after it is a file name that every system allows, and that a list shows.
fn ensure_good_stem(stem: &str) -> Result<()> {
    ensure!(!stem.is_empty(), "the file needs a name");
    if let Some(mark) = stem.chars().find(|&c| r#"/\:*?"<>|"#.contains(c) || c.is_control()) {
        bail!("a file's name cannot have {mark:?} in it");
    }
    ensure!(!set::is_hidden(format!("{stem}.txt").as_ref()), "a file's name cannot begin with a dot");
    let word = stem.split('.').next().unwrap_or_default().to_lowercase();
    let is_port = word.len() == 4 && ["com", "lpt"].contains(&word.trim_end_matches(|c: char| c.is_ascii_digit()));
    ensure!(!is_port && !["con", "prn", "aux", "nul"].contains(&&*word), "Windows keeps the name {word} for itself");
    Ok(())
}

fn move_without_replacing(file: &Path, place: &Path) -> Result<()> {
    match File::create_new(place).map(drop) {
        Ok(()) => move_onto(file, place),
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error).context(files::cannot_write(place)),
        // On a disk that ignores case, the name that is taken may be the file's own.
        Err(_) if differs_only_in_case(file, place) => Ok(files::retry_if_locked(|| fs::rename(file, place))?),
        Err(_) => bail!("there is already a {}", shown(place)),
    }
}

/// Returns whether `place`, which exists, is only another spelling of the name of `file`.
fn differs_only_in_case(file: &Path, place: &Path) -> bool {
    let is_listed = || {
        let entries = fs::read_dir(place.parent().unwrap_or(place));
        entries.map_or(true, |entries| entries.flatten().any(|entry| entry.path() == place))
    };
    file.to_string_lossy().to_lowercase() == place.to_string_lossy().to_lowercase() && !is_listed()
}

/// Creates an empty file at `wanted`, or if that is taken then with `-2` after its stem, and so on. It returns the
/// file's path, and which try that was, from 1.
fn reserve_free_name(wanted: &Path) -> Result<(PathBuf, usize)> {
    fs::create_dir_all(wanted.parent().unwrap_or(wanted)).with_context(|| files::cannot_write(wanted))?;
    let (mut path, mut nth) = (wanted.to_owned(), 1);
    while let Err(error) = File::create_new(&path) {
        if path.symlink_metadata().is_err() {
            return Err(error).context(files::cannot_write(&path));
        }
        nth += 1;
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{nth}.txt"));
        path.set_file_name(name);
    }
    Ok((path, nth))
}

/// Moves `file` onto `reserved`, an empty file that has just been created for it. On failure, that one is removed.
fn move_onto(file: &Path, reserved: &Path) -> Result<()> {
    let copy_and_remove = || -> io::Result<()> {
        let mut copy = File::create(reserved)?;
        io::copy(&mut File::open(file)?, &mut copy)?;
        files::flush_to_disk(&copy)?;
        fs::remove_file(file)
    };
    let moved = match files::retry_if_locked(|| fs::rename(file, reserved)) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => copy_and_remove(),
        moved => moved,
    };
    moved.inspect_err(|_| drop(fs::remove_file(reserved))).with_context(|| format!("cannot move {}", file.display()))
}

fn read(file: &Path) -> Result<Document> {
    let bytes = text::read_limited(file, level::MAX_FILE_BYTES as u64)?;
    text::ensure_rewritable(shown(file), &bytes)?;
    Ok(Document::from_bytes(bytes))
}

fn shown(file: &Path) -> String {
    text::plain(&file.file_name().unwrap_or_default().to_string_lossy(), 255)
}
