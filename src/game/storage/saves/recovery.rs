//! Recovery copies, which keep unsaved work through a crash. Each running editor has its own, and holds a lock that
//! keeps every other editor from it. The system lets go of the lock when the editor's process ends in any way.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use xxhash_rust::xxh3::xxh3_64;

use super::folder::{DataFolder, UNSAVED};
use crate::game::files::{self, text};
use crate::game::platform::lock_file;
use crate::game::world::level::{Document, MAX_FILE_BYTES};

/// The names of the recovery copies of a new level begin with this.
pub const NEW_LEVEL_STEM: &str = "new";
/// One level has at most this many recovery copies.
const MAX_COPIES: u32 = 64;
/// The locks are empty files in this folder beside the copies. A copy cannot be its own lock, as each write replaces it.
const LOCKS: &str = "locks";

/// A copy's first line is a comment that begins with this, and has its [`Work::base`] and the path of the level's file.
const HEADER: &str = "; Unsaved work on ";
const MAX_HEADER_BYTES: u64 = 8192;

/// The unsaved work in a recovery copy.
pub struct Work {
    pub document: Document,
    /// The [`checksum`] of the text that the work began from. The copies of releases up to 0.3.0 have none.
    pub base: Option<u64>,
    pub level_file: Option<PathBuf>,
}

pub fn checksum(document: &Document) -> u64 {
    xxh3_64(&document.bytes())
}

/// `UnsavedLevels` knows which levels have a recovery copy, by the copies' names up to the first dot.
#[derive(Default)]
pub struct UnsavedLevels(BTreeSet<String>);

impl UnsavedLevels {
    pub fn has_work_on(&self, file: &Path) -> bool {
        !self.0.is_empty() && self.0.contains(&stem_for(file))
    }

    /// Returns whether there is work on a new level, which has never had a file.
    pub fn has_new_level(&self) -> bool {
        self.0.contains(NEW_LEVEL_STEM)
    }
}

impl DataFolder {
    pub(super) fn unsaved_levels(&self) -> UnsavedLevels {
        let stem = |copy: PathBuf| Some(copy.file_name()?.to_str()?.split('.').next()?.to_owned());
        UnsavedLevels(self.files_in(UNSAVED, "txt").into_iter().filter_map(stem).collect())
    }
}

/// A `RecoveryCopy` is the right to write and remove one recovery file, which need not exist.
pub struct RecoveryCopy {
    pub path: PathBuf,
    _lock: File,
}

impl RecoveryCopy {
    /// Claims the first of a level's recovery files that does not exist yet, and that no other editor has claimed.
    pub fn claim_new(folder: &Path, stem: &str) -> Result<Self> {
        for path in paths(folder, stem) {
            if let Some(copy) = Self::claim(path)?.filter(|copy| !copy.path.exists()) {
                return Ok(copy);
            }
        }
        anyhow::bail!("this level has {MAX_COPIES} recovery copies already")
    }

    /// Claims each of a level's recovery files that was left by an editor which is no longer running, the newest first.
    pub fn claim_abandoned(folder: &Path, stem: &str) -> Vec<Self> {
        let existing = paths(folder, stem).filter(|path| path.exists());
        let mut copies: Vec<_> = existing.filter_map(|path| Self::claim(path).ok()?).collect();
        copies.sort_by_key(|copy| std::cmp::Reverse(fs::metadata(&copy.path).and_then(|file| file.modified()).ok()));
        copies
    }

    pub fn write(&self, work: &Work) -> Result<()> {
        let file = work.level_file.as_deref().and_then(|file| std::path::absolute(file).ok()).unwrap_or_default();
        let header = format!("{HEADER}{:016x} {}\n", work.base.unwrap_or(0), file.to_string_lossy().replace('\n', " "));
        files::write_atomically(&self.path, &[header.into_bytes(), work.document.bytes()].concat())
    }

    pub fn read(&self) -> Option<Work> {
        read(&self.path)
    }

    fn claim(path: PathBuf) -> Result<Option<Self>> {
        let locks = path.with_file_name(LOCKS);
        let lock_path = locks.join(path.file_name().unwrap_or_default()).with_extension("lock");
        let lock = fs::create_dir_all(&locks).and_then(|()| lock_file(&lock_path, Duration::ZERO));
        Ok(lock.with_context(|| files::cannot_write(&lock_path))?.map(|_lock| Self { path, _lock }))
    }
}

fn read(copy: &Path) -> Option<Work> {
    let mut bytes = text::read_limited(copy, MAX_FILE_BYTES as u64 + MAX_HEADER_BYTES).ok()?;
    let header_end = bytes.iter().position(|&byte| byte == b'\n').filter(|_| bytes.starts_with(HEADER.as_bytes()));
    let document = Document::from_bytes(bytes.split_off(header_end.map_or(0, |end| end + 1)));
    let header = String::from_utf8_lossy(&bytes);
    let (base, file) = header.trim_start_matches(HEADER).trim_end_matches('\n').split_once(' ').unwrap_or_default();
    Some(Work {
        document,
        base: u64::from_str_radix(base, 16).ok(),
        level_file: (!file.is_empty()).then(|| file.into()),
    })
}

/// Gives the level at `path`, which holds `document`, the work that began from that very text in a file which is gone.
/// Another program has then moved the file here.
pub fn adopt_stranded_work(folder: &Path, path: &Path, document: &Document) {
    for copy in fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| read(&entry.path())) {
        if let Some(old_path) = copy.level_file.filter(|file| copy.base == Some(checksum(document)) && !file.exists()) {
            follow_a_move(folder, &old_path, path).ok();
        }
    }
}

fn paths(folder: &Path, stem: &str) -> impl Iterator<Item = PathBuf> {
    (1..=MAX_COPIES)
        .map(move |nth| folder.join(if nth == 1 { format!("{stem}.txt") } else { format!("{stem}.{nth}.txt") }))
}

/// Gives the unsaved work that was left on the level at `old_path` to `new_path`, to which the level's file has moved.
pub(super) fn follow_a_move(folder: &Path, old_path: &Path, new_path: &Path) -> Result<()> {
    for copy in RecoveryCopy::claim_abandoned(folder, &stem_for(old_path)) {
        let moved = RecoveryCopy::claim_new(folder, &stem_for(new_path))?;
        fs::rename(&copy.path, &moved.path).with_context(|| files::cannot_write(&moved.path))?;
        if let Some(work) = moved.read() {
            moved.write(&Work { level_file: Some(new_path.into()), ..work })?;
        }
    }
    Ok(())
}

/// Returns how the names of the recovery files of the level at `path` begin. That includes a hash of the whole path, so
/// that two levels with the same file name have separate copies.
pub fn stem_for(path: &Path) -> String {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let stem = files::safe_stem(&path.file_stem().unwrap_or_default().to_string_lossy());
    format!("{stem}-{:08x}", xxh3_64(whole.as_os_str().as_encoded_bytes()) as u32)
}
