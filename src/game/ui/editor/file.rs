//! The file that is being edited: saving it, following edits by other programs, and backing up unsaved work so that it
//! survives a crash.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::game::files::{self, Watch, text};
use crate::game::platform::{Runner, Worker};
use crate::game::storage::saves::recovery::{self, RecoveryCopy, Work};
use crate::game::world::level::{self, Document, MAX_FILE_BYTES, MAX_HEIGHT, MAX_WIDTH, Source};

const NEW_LEVEL: &str = include_str!("../../../../assets/new-level.txt");
/// The editor backs up unsaved work at most this often.
const BACKUP_INTERVAL: Duration = Duration::from_secs(2);
const BACKUP_FAILED: &str = "unsaved work is not safe from a crash";
const NO_FOLDER: &str = "there is no home folder; give --data-dir";

/// A `Folders` names the places in the game's data folder that the editor writes to. Each is `None` if there is no data
/// folder.
pub struct Folders {
    /// A new level, which has no file yet, is saved into this folder.
    pub levels: Option<PathBuf>,
    /// The editor's backups of unsaved work go into this folder.
    pub unsaved: Option<PathBuf>,
}

/// A `FileEvent` is something that has happened to the level's file, which the disk's worker thread reports to the
/// editor.
pub enum FileEvent {
    /// The editor has saved this text of the level to the file at this path.
    Saved(PathBuf, Document),
    /// The level's file is not UTF-8, and this is the message for the user.
    Legacy(String),
    /// Another program has written the level's file, which now holds this text.
    Changed(Document),
    /// The editor has failed to save the level, and this is the message for the user.
    NotSaved(String),
    /// The editor has failed to read or write another file, and this is the message for the user.
    Failed(String),
}

/// A `Backup` is unsaved work on a level that was found on disk when the editor opened that level again.
pub struct Backup {
    pub document: Document,
    base: Option<u64>,
    copy: Arc<RecoveryCopy>,
}

/// A `Disk` is the state of the worker thread that reads and writes the editor's files.
struct Disk {
    /// This notices when the level's file changes on disk, and holds its path. It is `None` until a new level is saved.
    watch: Option<Watch>,
    /// These are the bytes that the level's file held when the editor last read or wrote it.
    known: Option<Vec<u8>>,
    folders: Folders,
    /// The names of this level's recovery files begin with this.
    recovery_stem: String,
    /// Unsaved work is backed up to this file. It is `None` while there is no unsaved work.
    copy: Option<Arc<RecoveryCopy>>,
}

/// A `LevelFile` is the editor's link to the level's file. It saves, watches and backs up the level on a worker thread,
/// so that no frame waits for the disk.
pub struct LevelFile {
    worker: Worker<Disk, Option<FileEvent>>,
    /// This is the path of the level's file. It is `None` until a new level is first saved.
    pub path: Option<PathBuf>,
    /// This is the text that the level's file holds, or the text that a new level began with.
    pub saved: Document,
    /// The checksum of the text that the work began from, if it is known. See [`Self::has_conflict`].
    base: Option<u64>,
    /// This is the latest version of the level that has been saved or backed up, and so would survive a crash.
    backed_up: Document,
    next_backup_at: Duration,
    /// This is true once the user has been warned that a backup failed. That warning is given only once.
    pub has_warned: bool,
}

impl LevelFile {
    /// Opens a level file, a copy of a built-in level, or with no `source` a new level by `author`. It also returns the
    /// unsaved work that earlier editors have left on that level, the newest first. It blocks on the disk.
    pub fn open(
        source: Option<&Source>,
        folders: Folders,
        author: &str,
        runner: Runner,
    ) -> Result<(Self, Vec<Backup>)> {
        let path = if let Some(Source::File(path)) = source { Some(path.clone()) } else { None };
        let watch = path.clone().map(Watch::new);
        let known = path.as_deref().filter(|path| path.exists()).map(read).transpose()?;
        let (saved, name) = match (source, &known) {
            (Some(&Source::BuiltIn(index)), _) => (copy_of(index), level::built_in_stems()[index]),
            (_, Some(bytes)) if !bytes.is_empty() => (Document::from_bytes(bytes.clone()), ""),
            _ => (new_level(author), recovery::NEW_LEVEL_STEM),
        };
        ensure_editable(&saved).with_context(|| path.clone().unwrap_or_default().display().to_string())?;

        let recovery_stem = path.as_deref().map_or(name.into(), recovery::stem_for);
        if let (Some(folder), Some(path), Some(_)) = (&folders.unsaved, &path, &known) {
            recovery::adopt_stranded_work(folder, path, &saved);
        }
        let backup_in = |copy: RecoveryCopy| {
            let Work { document, base, .. } = copy.read()?;
            // With no file, nothing can be overwritten.
            let base = if known.is_some() { base } else { Some(recovery::checksum(&saved)) };
            let is_worth_offering = document != saved && ensure_editable(&document).is_ok();
            is_worth_offering.then(|| Backup { document, base, copy: Arc::new(copy) })
        };
        let copies = folders.unsaved.iter().flat_map(|folder| RecoveryCopy::claim_abandoned(folder, &recovery_stem));
        let backups = copies.filter_map(backup_in).collect();
        let mut worker = Worker::new(runner, Disk { watch, known, folders, recovery_stem, copy: None });
        worker
            .start(|disk: &mut Disk| disk.ensure_rewritable().err().map(|error| FileEvent::Legacy(error.to_string())));
        let (backed_up, base) = (saved.clone(), Some(recovery::checksum(&saved)));
        Ok((Self { worker, path, saved, base, backed_up, next_backup_at: Duration::ZERO, has_warned: false }, backups))
    }

    /// Returns whether the file holds something other than what the work began from, which a save would destroy.
    pub fn has_conflict(&self) -> bool {
        self.base != Some(recovery::checksum(&self.saved))
    }

    /// Notes that the user has seen what the file holds, and goes on with `document`.
    pub fn settle_conflict(&mut self, document: &Document) {
        self.base = Some(recovery::checksum(&self.saved));
        self.back_up(document);
    }

    /// Makes the recovery file of `backup` this editor's own, as the editor now shows the work in it.
    pub fn adopt(&mut self, backup: &Backup) {
        (self.backed_up, self.base) = (backup.document.clone(), backup.base);
        let copy = backup.copy.clone();
        self.worker.start(move |disk| {
            disk.copy = Some(copy);
            None
        });
    }

    /// Starts saving `document` to the level's file, or with `new_name` to a new file, which then is the level's file.
    /// A later [`Self::update`] reports the outcome.
    pub fn save(&mut self, document: Document, new_name: Option<PathBuf>) {
        let failed = |error| FileEvent::NotSaved(format!("the level was not saved: {error:#}"));
        self.worker.start(move |disk| Some(disk.save(document, new_name).unwrap_or_else(failed)));
    }

    /// Backs up the edited level text `document` if that is due, checks whether another program has changed the level's
    /// file, and returns what has happened to that file since the last call. Call it once in each frame.
    pub fn update(&mut self, now: Duration, document: &Document) -> Vec<FileEvent> {
        if now >= self.next_backup_at && *document != self.backed_up {
            self.next_backup_at = now + BACKUP_INTERVAL;
            self.back_up(document);
        }
        self.worker.poll(now, |disk| disk.watch.as_mut()?.changed().then(|| disk.outside_change())?);
        let mut events = Vec::new();
        for event in self.worker.answers().into_iter().flatten() {
            match &event {
                FileEvent::Saved(path, saved) => {
                    self.path = Some(path.clone());
                    self.saved = saved.clone();
                    (self.backed_up, self.base) = (saved.clone(), Some(recovery::checksum(saved)));
                }
                FileEvent::Changed(saved) => self.saved = saved.clone(),
                FileEvent::NotSaved(_) | FileEvent::Legacy(_) => {}
                FileEvent::Failed(text) if text.starts_with(BACKUP_FAILED) && self.has_warned => continue,
                FileEvent::Failed(text) => self.has_warned |= text.starts_with(BACKUP_FAILED),
            }
            events.push(event);
        }
        events
    }

    /// Starts writing a backup of `document`, or deleting the backup if `document` is what the level's file holds.
    pub fn back_up(&mut self, document: &Document) {
        self.backed_up = document.clone();
        let unsaved = (*document != self.saved).then(|| Work {
            document: document.clone(),
            base: self.base,
            level_file: self.path.clone(),
        });
        let failed = |error| FileEvent::Failed(format!("{BACKUP_FAILED}: {error:#}"));
        self.worker.start(move |disk| disk.back_up(unsaved).err().map(failed));
    }

    /// Finishes with the level's file when the editor closes: backs up `document` if it is unsaved, and blocks until
    /// all writes are done. It returns an error message for each write that failed.
    pub fn close(mut self, document: &Document) -> Vec<String> {
        let mut events = self.worker.finish();
        let last_save = events.iter().flatten().rfind(|event| matches!(event, FileEvent::Saved(..)));
        if let Some(FileEvent::Saved(path, saved)) = last_save {
            (self.path, self.saved, self.base) = (Some(path.clone()), saved.clone(), Some(recovery::checksum(saved)));
        }
        self.back_up(document);
        events.extend(self.worker.finish());
        let failure = |event| match event {
            Some(FileEvent::Failed(text) | FileEvent::NotSaved(text)) => Some(text),
            _ => None,
        };
        events.into_iter().filter_map(failure).collect()
    }
}

impl Disk {
    /// Writes the level to its file, or to a new file if it has none or `new_name` is given. If another program has
    /// changed its file since the editor last saw it, this writes nothing there and reports that change instead.
    fn save(&mut self, document: Document, new_name: Option<PathBuf>) -> Result<FileEvent> {
        match new_name.is_none().then(|| self.outside_change()).flatten() {
            Some(FileEvent::Failed(text)) => bail!(text),
            Some(change) => return Ok(change),
            None => {}
        }
        let bytes = document.bytes();
        ensure!(bytes.len() <= MAX_FILE_BYTES, "a level has at most {MAX_FILE_BYTES} bytes");
        let path = match (&self.watch, new_name) {
            (Some(watch), None) => {
                self.ensure_rewritable()?;
                files::write_atomically(watch.path(), &bytes).map(|()| watch.path().to_owned())?
            }
            (_, name) => {
                let name = name.unwrap_or_else(|| files::safe_stem(&document.heading("name")).into());
                let path =
                    if name.is_absolute() { name } else { self.folders.levels.as_ref().context(NO_FOLDER)?.join(name) };
                let (folder, name) = path.parent().zip(path.file_name()).context("that is no file's name")?;
                files::write_new_file(folder, name.to_string_lossy().trim_end_matches(".txt"), "txt", &bytes)?
            }
        };
        self.back_up(None).ok();
        self.recovery_stem = recovery::stem_for(&path);
        self.watch = Some(Watch::new(path.clone()));
        self.known = Some(bytes);
        Ok(FileEvent::Saved(path, document))
    }

    fn ensure_rewritable(&self) -> Result<()> {
        let (Some(watch), Some(bytes)) = (&self.watch, &self.known) else { return Ok(()) };
        text::ensure_rewritable(watch.path().file_name().unwrap_or_default().display(), bytes)
    }

    /// Reads the level's file, and returns an event if another program has changed it or it cannot be read. It returns
    /// `None` if the file is unchanged, missing or empty.
    fn outside_change(&mut self) -> Option<FileEvent> {
        let path = self.watch.as_ref()?.path();
        let bytes = match read(path) {
            Ok(bytes) if bytes.is_empty() || Some(&bytes) == self.known.as_ref() => return None,
            Ok(bytes) => bytes,
            Err(error) => return path.exists().then(|| FileEvent::Failed(format!("{error:#}"))),
        };
        Some(FileEvent::Changed(Document::from_bytes(self.known.insert(bytes).clone())))
    }

    /// Writes `unsaved` to this editor's recovery file, or deletes that file if `unsaved` is `None`.
    fn back_up(&mut self, unsaved: Option<Work>) -> Result<()> {
        match (unsaved, self.copy.take()) {
            (Some(work), copy) => {
                let folder = self.folders.unsaved.as_ref().context(NO_FOLDER)?;
                let copy =
                    copy.map_or_else(|| RecoveryCopy::claim_new(folder, &self.recovery_stem).map(Arc::new), Ok)?;
                self.copy.insert(copy).write(&work)?;
            }
            // The file may never have been written.
            (None, Some(copy)) => _ = fs::remove_file(&copy.path),
            (None, None) => {}
        }
        Ok(())
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "{} is not an ordinary file", path.display());
    let bytes = text::read_limited(path, MAX_FILE_BYTES as u64)?;
    text::encoding_warning(path.display(), &bytes)?;
    Ok(bytes)
}

/// Checks that the editor can open a level's text, which needs a map that has rows and is within the size limits.
fn ensure_editable(document: &Document) -> Result<()> {
    let (width, height) = document.size();
    if let (Some(mistake), 0) = (document.unknown_section(), height) {
        bail!("{mistake}");
    }
    ensure!(height > 0, "it is not a level: there is no [map] section with rows in it");
    let fits = width as usize <= MAX_WIDTH && height as usize <= MAX_HEIGHT;
    ensure!(fits, "a map has at most {MAX_WIDTH} by {MAX_HEIGHT} tiles");
    Ok(())
}

fn new_level(author: &str) -> Document {
    let mut document = Document::from_bytes(NEW_LEVEL.into());
    document.set_heading("author", author);
    document
}

/// Returns the text of the built-in level with this index, as a copy to edit. The copy gets a new name, and loses the
/// target times for winning medals, which would not suit the changed level.
fn copy_of(index: usize) -> Document {
    let level = &level::built_in()[index];
    let mut document = Document::from_bytes(level.source.clone().into());
    document.set_heading("name", &format!("{} copy", level.name));
    document.set_heading("medals", "");
    document
}
