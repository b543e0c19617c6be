//! The settings file: finding it, noticing edits, and saving to it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use directories::ProjectDirs;

use super::edit;
use super::read::parse;
use super::settings::{Setting, Settings, TABLE};
use crate::game::files::{self, Watch, text};

/// What a new file starts as: every setting at its default, with comments. It is a copy of
/// `config/game.ini` as shipped, so that tuning that file neither rebuilds the game nor fails a test.
pub const DEFAULT_FILE: &str = include_str!("../../../../assets/default.ini");
const LOCAL_PATH: &str = "config/game.ini";
pub const LIMIT_BYTES: u64 = 256 * 1024;

/// How the file differs from the last reading of it.
#[derive(Default)]
pub struct Edit {
    pub(super) values: Vec<(&'static Setting, String)>,
    pub warnings: Vec<String>,
}

pub struct ConfigFile {
    /// On the file in use, or on where one would be saved. `None` if the user has no home folder.
    watch: Option<Watch>,
    /// False while on the built-in defaults.
    is_in_use: bool,
    /// The file's own values, as last read or saved.
    values: Settings,
    /// The file as last read or saved, to tell other people's changes from our own.
    known_bytes: Option<Vec<u8>>,
}

impl ConfigFile {
    /// `explicit`, else `config/game.ini`, else the user's own file.
    pub fn find(explicit: Option<&Path>) -> Self {
        let users_own = ProjectDirs::from("", "", "tickhopper").map(|dirs| dirs.config_dir().join("game.ini"));
        Self::first_of(explicit, Path::new(LOCAL_PATH), users_own)
    }

    pub(super) fn first_of(explicit: Option<&Path>, local: &Path, users_own: Option<PathBuf>) -> Self {
        let path = explicit.or(local.exists().then_some(local)).map(Path::to_owned).or(users_own);
        Self {
            is_in_use: explicit.is_some() || path.as_deref().is_some_and(Path::exists),
            watch: path.map(Watch::new),
            values: Settings::default(),
            known_bytes: None,
        }
    }

    /// Every place where this run or the next may look for settings.
    pub fn places(&self) -> impl Iterator<Item = &Path> {
        self.watch.iter().map(Watch::path).chain([Path::new(LOCAL_PATH)])
    }

    /// The file in use, or `None` while on the built-in defaults.
    pub fn path(&self) -> Option<&Path> {
        if self.is_in_use { self.watch.as_ref().map(Watch::path) } else { None }
    }

    /// How the file differs from the defaults.
    pub(super) fn read_first(&mut self) -> Result<Edit> {
        let Some(path) = self.path().map(Path::to_owned) else { return Ok(Edit::default()) };
        self.adopt(&path, text::read_limited(&path, LIMIT_BYTES)?)
    }

    /// Call a few times a second. `None` if nobody else has changed the file.
    pub fn read_if_changed(&mut self) -> Option<Result<Edit>> {
        let watch = self.watch.as_mut()?;
        if !watch.changed() {
            return None;
        }
        let path = watch.path().to_owned();
        let known_bytes = self.known_bytes.take();
        match read_again(&path) {
            Ok(bytes) if known_bytes.as_ref() == Some(&bytes) => {
                self.known_bytes = known_bytes;
                None
            }
            bytes => Some(bytes.and_then(|bytes| self.adopt(&path, bytes))),
        }
    }

    fn adopt(&mut self, path: &Path, bytes: Vec<u8>) -> Result<Edit> {
        let (values, warnings) = parse(&path.display().to_string(), &bytes)?;
        let edit = Edit { values: differences(&self.values, &values), warnings };
        self.values = values;
        self.known_bytes = Some(bytes);
        self.is_in_use = true;
        Ok(edit)
    }

    /// Changes one value in the file, and no other byte.
    pub fn save(&mut self, key: &str, value: &str) -> Result<()> {
        let setting = Setting::named(key)?;
        let mut values = self.values.clone();
        setting.set(&mut values, value)?;

        let path = self.watch.as_ref().context("cannot save the settings: there is no home folder")?.path();
        let old = path.is_file().then(|| text::read_limited(path, LIMIT_BYTES)).transpose()?;
        let base = match &old {
            Some(bytes) if !is_blank(bytes) => bytes.clone(),
            _ => self.new_file(),
        };
        let new = edit::with_value(&base, setting.key, &setting.get(&values));
        files::write_atomically(path, &new)?;

        // An edit that has not been read yet must still count as a change, and so must a return.
        let was_as_known = old == self.known_bytes && old.is_some() == self.is_in_use;
        self.known_bytes = was_as_known.then_some(new);
        self.is_in_use = true;
        self.values = values;
        Ok(())
    }

    /// The commented default, with the values of a file that has gone missing or been emptied.
    fn new_file(&self) -> Vec<u8> {
        let mut file = DEFAULT_FILE.as_bytes().to_vec();
        for (setting, value) in differences(&Settings::default(), &self.values) {
            file = edit::with_value(&file, setting.key, &value);
        }
        file
    }
}

/// Each setting that has another value in `new`, with that value.
fn differences(old: &Settings, new: &Settings) -> Vec<(&'static Setting, String)> {
    let values = TABLE.iter().map(|setting| (setting, setting.get(new)));
    values.filter(|(setting, value)| *value != setting.get(old)).collect()
}

/// In a running game, a file that is gone or empty is more likely a save gone wrong than a wish
/// for the defaults.
fn read_again(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "{} is gone", path.display());
    let bytes = text::read_limited(path, LIMIT_BYTES)?;
    ensure!(!is_blank(&bytes), "{} is empty", path.display());
    Ok(bytes)
}

fn is_blank(bytes: &[u8]) -> bool {
    text::decode(bytes).trim().is_empty()
}
