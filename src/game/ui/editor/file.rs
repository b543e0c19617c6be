//! The file that is being edited: saving it, following outside edits, and keeping unsaved work safe from a kill.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use xxhash_rust::xxh3::xxh3_64;

use crate::game::files::{self, Watch, text};
use crate::game::platform::{Runner, Worker};
use crate::game::world::level::{self, Document, MAX_FILE_BYTES, MAX_HEIGHT, MAX_WIDTH, Source};

const NEW_LEVEL: &str = include_str!("../../../../assets/new-level.txt");
/// Unsaved work is written aside this often.
const KEEP_EVERY: Duration = Duration::from_secs(2);
const NOT_KEPT: &str = "unsaved work is not safe from a crash";

/// In the data folder, if there is one.
pub struct Folders {
    /// Where a level goes that has no file yet.
    pub levels: Option<PathBuf>,
    pub unsaved: Option<PathBuf>,
}

/// What the disk has to say.
pub enum News {
    Saved(PathBuf, Document),
    /// Something else has written the file, and it now holds this.
    Changed(Document),
    Trouble(String),
}

/// Work that an earlier time has left unsaved.
pub struct Unsaved {
    pub document: Document,
    /// The file has been written since.
    pub file_is_newer: bool,
}

/// The worker's own.
struct Disk {
    /// `None` until a new level is first saved.
    watch: Option<Watch>,
    /// What the file held when it was last read or written.
    known: Option<Vec<u8>>,
    levels: Option<PathBuf>,
    unsaved: Option<PathBuf>,
    /// Where unsaved work goes.
    aside: Option<PathBuf>,
}

pub struct LevelFile {
    worker: Worker<Disk, Option<News>>,
    pub path: Option<PathBuf>,
    /// What the file holds, or what a new level began as.
    pub saved: Document,
    /// What is safe from a kill.
    kept: Document,
    keep_at: Duration,
    /// A failure to keep unsaved work is told once.
    has_complained: bool,
}

impl LevelFile {
    /// Gives the unsaved work of an earlier time too, if there is any. It waits for the disk.
    pub fn open(
        source: Option<&Source>,
        folders: Folders,
        author: &str,
        runner: Runner,
    ) -> Result<(Self, Option<Unsaved>)> {
        let path = if let Some(Source::File(path)) = source { Some(path.clone()) } else { None };
        let watch = path.clone().map(Watch::new);
        let known = path.as_deref().filter(|path| path.exists()).map(read).transpose()?;
        let (saved, name) = match (source, &known) {
            (Some(&Source::BuiltIn(index)), _) => (copy_of(index), level::built_in_stems()[index]),
            (_, Some(bytes)) if !bytes.is_empty() => (Document::from_bytes(bytes.clone()), ""),
            _ => (new_level(author), "new"),
        };
        ensure_editable(&saved).with_context(|| path.clone().unwrap_or_default().display().to_string())?;

        let name = path.as_deref().map_or(format!("{name}.txt"), aside_name);
        let aside = folders.unsaved.as_ref().map(|folder| folder.join(name));
        let unsaved = aside.as_deref().and_then(|aside| read(aside).ok()).map(Document::from_bytes);
        let unsaved = unsaved.filter(|unsaved| *unsaved != saved && ensure_editable(unsaved).is_ok());
        let written_at = |path: &Option<PathBuf>| fs::metadata(path.as_ref()?).ok()?.modified().ok();
        let file_is_newer = written_at(&path) > written_at(&aside);
        let disk = Disk { watch, known, levels: folders.levels, unsaved: folders.unsaved, aside };
        let kept = unsaved.clone().unwrap_or_else(|| saved.clone());
        Ok((
            Self {
                worker: Worker::new(runner, disk),
                path,
                saved,
                kept,
                keep_at: Duration::ZERO,
                has_complained: false,
            },
            unsaved.map(|document| Unsaved { document, file_is_newer }),
        ))
    }

    pub fn save(&mut self, document: Document) {
        self.worker.start(|disk| {
            Some(
                disk.save(document)
                    .unwrap_or_else(|error| News::Trouble(format!("the level was not saved: {error:#}"))),
            )
        });
    }

    /// Call in each pass of the loop.
    pub fn update(&mut self, now: Duration, document: &Document) -> Vec<News> {
        if now >= self.keep_at && *document != self.kept {
            self.keep_at = now + KEEP_EVERY;
            self.keep(document);
        }
        self.worker.poll(now, |disk| disk.watch.as_mut()?.changed().then(|| disk.outside_change())?);
        let mut news: Vec<_> = self.worker.answers().into_iter().flatten().collect();
        news.retain(|news| !matches!(news, News::Trouble(text) if text.starts_with(NOT_KEPT) && std::mem::replace(&mut self.has_complained, true)));
        for news in &news {
            match news {
                News::Saved(path, saved) => {
                    self.path = Some(path.clone());
                    self.saved = saved.clone();
                    self.kept = saved.clone();
                }
                News::Changed(saved) => self.saved = saved.clone(),
                News::Trouble(_) => {}
            }
        }
        news
    }

    /// Writes a document aside, or takes away what is there if the document is the saved one.
    pub fn keep(&mut self, document: &Document) {
        self.kept = document.clone();
        let unsaved = (*document != self.saved).then(|| document.clone());
        self.worker
            .start(move |disk| disk.keep(unsaved).err().map(|error| News::Trouble(format!("{NOT_KEPT}: {error:#}"))));
    }

    /// Waits for the disk. Gives what has gone wrong.
    pub fn close(mut self, document: &Document) -> Vec<String> {
        let mut news = self.worker.finish();
        if let Some(News::Saved(_, saved)) = news.iter().flatten().rfind(|news| matches!(news, News::Saved(..))) {
            self.saved = saved.clone();
        }
        self.keep(document);
        news.extend(self.worker.finish());
        news.into_iter()
            .filter_map(|news| if let Some(News::Trouble(text)) = news { Some(text) } else { None })
            .collect()
    }
}

impl Disk {
    /// It never writes over what someone else has saved and the editor has not seen.
    fn save(&mut self, document: Document) -> Result<News> {
        if let Some(change) = self.outside_change() {
            return Ok(change);
        }
        let bytes = document.bytes();
        ensure!(bytes.len() <= MAX_FILE_BYTES, "a level has at most {MAX_FILE_BYTES} bytes");
        let path = match &self.watch {
            Some(watch) => files::write_atomically(watch.path(), &bytes).map(|()| watch.path().to_owned())?,
            None => {
                let levels = self.levels.as_ref().context("there is no home folder; give --data-dir")?;
                files::write_beside_others(levels, &files::safe_stem(&document.heading("name")), "txt", &bytes)?
            }
        };
        self.keep(None).ok();
        self.aside = self.unsaved.as_ref().map(|folder| folder.join(aside_name(&path)));
        self.watch = Some(Watch::new(path.clone()));
        self.known = Some(bytes);
        Ok(News::Saved(path, document))
    }

    /// A file that has gone or is empty is no change: saving makes it again.
    fn outside_change(&mut self) -> Option<News> {
        let path = self.watch.as_ref()?.path();
        let bytes = match read(path) {
            Ok(bytes) if bytes.is_empty() || Some(&bytes) == self.known.as_ref() => return None,
            Ok(bytes) => bytes,
            Err(error) => return path.exists().then(|| News::Trouble(format!("{error:#}"))),
        };
        Some(News::Changed(Document::from_bytes(self.known.insert(bytes).clone())))
    }

    fn keep(&self, unsaved: Option<Document>) -> Result<()> {
        let aside = self.aside.as_ref().context("there is no home folder; give --data-dir");
        match unsaved {
            Some(document) => files::write_atomically(aside?, &document.bytes()),
            None => {
                // There may be nothing to take away.
                aside.map(fs::remove_file).ok();
                Ok(())
            }
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "{} is not an ordinary file", path.display());
    text::read_limited(path, MAX_FILE_BYTES as u64)
}

fn ensure_editable(document: &Document) -> Result<()> {
    let (width, height) = document.size();
    if let Some(mistake) = document.unknown_section().filter(|_| height == 0) {
        bail!("{mistake}");
    }
    ensure!(height > 0, "it is not a level: there is no [map] section with rows in it");
    ensure!(
        width as usize <= MAX_WIDTH && height as usize <= MAX_HEIGHT,
        "a map has at most {MAX_WIDTH} by {MAX_HEIGHT} tiles"
    );
    Ok(())
}

/// By the file's whole path, so that two of one name keep theirs apart.
fn aside_name(path: &Path) -> String {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let stem = files::safe_stem(&path.file_stem().unwrap_or_default().to_string_lossy());
    format!("{stem}-{:08x}.txt", xxh3_64(whole.as_os_str().as_encoded_bytes()) as u32)
}

fn new_level(author: &str) -> Document {
    let mut document = Document::from_bytes(NEW_LEVEL.into());
    document.set_heading("author", author);
    document
}

/// Its medals and its name would be untrue of what is made of it.
fn copy_of(index: usize) -> Document {
    let level = &level::built_in()[index];
    let mut document = Document::from_bytes(level.source.clone().into());
    document.set_heading("name", &format!("{} copy", level.name));
    document.set_heading("medals", "");
    document
}
