//! Sets of levels. A set is a folder, and its levels are the `.txt` files in it, in the natural order of their names.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{MAX_FILE_BYTES, parse};
use crate::game::files::text;
use crate::game::world::sim::Level;

/// A set's name is shown and typed up to this length.
pub const MAX_NAME_CHARS: usize = 40;

/// A `SetLevel` is a level of a set, with the file that it was read from.
#[derive(Clone, Debug)]
pub struct SetLevel {
    pub file: PathBuf,
    pub level: Arc<Level>,
    /// The files that were passed over on the way to this level, because they are unreadable or have a mistake.
    pub bad_files: Vec<PathBuf>,
}

/// A `NextLevel` is what follows one level of a set.
#[derive(Clone, Debug)]
pub struct NextLevel {
    pub found: SetLevel,
    /// This is true if no later level can be played, so that the set begins again.
    pub starts_over: bool,
}

/// Returns a set's name, which is that of its folder.
pub fn name(folder: &Path) -> String {
    let folder = path::absolute(folder).unwrap_or_else(|_| folder.into());
    let name = text::plain(&folder.file_name().unwrap_or_default().to_string_lossy(), MAX_NAME_CHARS);
    if name.is_empty() { "Set".into() } else { name }
}

/// Returns whether a file or folder is hidden, as are those that macOS adds to an archive.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX")
}

/// Returns a key that sorts files by name, ignoring case, with numbers in the order of their values: 2 before 10.
pub fn natural_order(path: &Path) -> (String, OsString) {
    let stem: Vec<char> = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().chars().collect();
    let mut key = String::new();
    for run in stem.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            // A number with more digits is greater, so the count of its digits is compared first.
            let digits: String = run.iter().skip_while(|&&digit| digit == '0').collect();
            key += &format!("{:03}{digits}", digits.len());
        } else {
            key.extend(run);
        }
    }
    (key, path.file_name().unwrap_or_default().into())
}

/// Returns the level files of the set in `folder`, in order. A link that leads nowhere is among them, so that it is
/// reported as a bad file.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let is_level = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
            && !is_hidden(path)
            && (path.is_file() || !path.exists())
    };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(is_level).collect();
    paths.sort_by_cached_key(|path| natural_order(path));
    Ok(paths)
}

/// Returns the level files of the set in `folder`, in order, and fails if there are none.
pub fn some_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = files(folder)?;
    ensure!(!files.is_empty(), "{} has no level in it. A level's file name ends in .txt", folder.display());
    Ok(files)
}

/// Reads one file of a set, or returns `None` if it is unreadable or has a mistake.
pub fn read(file: &Path) -> Option<Arc<Level>> {
    parse(&text::decode(&text::read_limited(file, MAX_FILE_BYTES as u64).ok()?)).ok().map(Arc::new)
}

/// Returns the level with which to begin the set in `folder`: the first that `is_finished` says is not, or else the
/// very first. It fails if no level there can be played.
pub fn first_level(folder: &Path, is_finished: impl Fn(&Level) -> bool) -> Result<SetLevel> {
    let files = some_files(folder)?;
    let found = first_among(&files, |level| !is_finished(level)).or_else(|| first_among(&files, |_| true));
    found.with_context(|| format!("every level in {} has a mistake", folder.display()))
}

/// Returns the level that follows `file` in its set, even if that file has gone. The first level follows the last.
pub fn level_after(file: &Path) -> Result<NextLevel> {
    let folder = file.parent().unwrap_or(file);
    let mut files = some_files(folder)?;
    let place = natural_order(file);
    let up_to_here = files.partition_point(|other| natural_order(other) <= place);
    files.rotate_left(up_to_here);
    let found = first_among(&files, |_| true);
    let found = found.with_context(|| format!("every level in {} has a mistake", folder.display()))?;
    Ok(NextLevel { starts_over: natural_order(&found.file) <= place, found })
}

fn first_among(files: &[PathBuf], is_wanted: impl Fn(&Level) -> bool) -> Option<SetLevel> {
    let mut bad_files = Vec::new();
    for file in files {
        match read(file) {
            Some(level) if is_wanted(&level) => return Some(SetLevel { file: file.clone(), level, bad_files }),
            Some(_) => {}
            None => bad_files.push(file.clone()),
        }
    }
    None
}

impl SetLevel {
    /// Returns a warning that names the bad files before this level, or `None` if there are none.
    pub fn warning(&self) -> Option<String> {
        const MAX_NAMED: usize = 3;
        let name = |file: &PathBuf| text::plain(&file.file_name().unwrap_or_default().to_string_lossy(), 60);
        let names = self.bad_files.iter().take(MAX_NAMED).map(name).collect::<Vec<_>>().join(", ");
        match self.bad_files.len() {
            0 => None,
            1 => Some(format!("the set leaves out {names}, which has a mistake")),
            2..=MAX_NAMED => Some(format!("the set leaves out {names}, which have mistakes")),
            count => Some(format!("the set leaves out {names} and {} more, which have mistakes", count - MAX_NAMED)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_and_letters_ignore_case() {
        let huge = "9".repeat(50);
        let sorted = ["0", "1", "02", "2", "2-copy", "2b", "10", &huge, "a", "B", "room 9", "Room 10", "é"];
        let mut names = sorted;
        names.reverse();
        names.sort_by_key(|name| natural_order(format!("{name}.txt").as_ref()));
        assert_eq!(names, sorted);
    }
}
