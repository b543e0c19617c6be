//! Naming and moving files and folders without ever replacing one.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::game::files::{self, text};
use crate::game::world::level::set;

/// Fails unless every system allows `name` for a file or a folder, and a list shows it.
pub fn ensure_good_name(name: &str) -> Result<()> {
    ensure!(!name.is_empty(), "it needs a name");
    if let Some(mark) = name.chars().find(|&c| r#"/\:*?"<>|"#.contains(c) || c.is_control()) {
        bail!("its name cannot have {mark:?} in it");
    }
    ensure!(!set::is_hidden(name.as_ref()) && !name.ends_with('.'), "its name cannot begin or end with a dot");
    let word = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_port = word.len() == 4 && ["com", "lpt"].contains(&word.trim_end_matches(|c: char| c.is_ascii_digit()));
    ensure!(!is_port && !["con", "prn", "aux", "nul"].contains(&&*word), "Windows keeps the name {word} for itself");
    Ok(())
}

pub fn move_without_replacing(file: &Path, place: &Path) -> Result<()> {
    match File::create_new(place).map(drop) {
        Ok(()) => move_onto(file, place),
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error).context(files::cannot_write(place)),
        // On a disk that ignores case, the name that is taken may be the file's own.
        Err(_) if differs_only_in_case(file, place) => Ok(files::retry_if_locked(|| fs::rename(file, place))?),
        Err(_) => bail!("there is already a {}", shown(place)),
    }
}

/// Moves a folder to `place`, or with no `folder` makes a new one there.
pub fn put_folder(folder: Option<&Path>, place: &Path) -> Result<()> {
    let is_free = place.symlink_metadata().is_err() || folder.is_some_and(|it| differs_only_in_case(it, place));
    ensure!(is_free, "there is already a {}", shown(place));
    let put = fs::create_dir_all(place.parent().unwrap_or(place)).and_then(|()| match folder {
        Some(folder) => files::retry_if_locked(|| fs::rename(folder, place)),
        None => fs::create_dir(place),
    });
    put.with_context(|| files::cannot_write(place))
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
pub fn reserve_free_name(wanted: &Path) -> Result<(PathBuf, usize)> {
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
pub fn move_onto(file: &Path, reserved: &Path) -> Result<()> {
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

pub fn shown(file: &Path) -> String {
    text::plain(&file.file_name().unwrap_or_default().to_string_lossy(), 255)
}
