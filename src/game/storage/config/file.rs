//! The settings file: finding it, noticing edits, and saving to it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use directories::ProjectDirs;

use super::edit;
use super::read::parse;
use super::settings::{Setting, Settings, TABLE};
use crate::game::files::{self, Watch, text};

/// The text that a new settings file starts with: every setting at its default, with comments. It is a separate copy of
/// `config/game.ini`, so that editing that file neither rebuilds the game nor fails a test.
pub const DEFAULT_FILE: &str = include_str!("../../../../assets/default.ini");
const LOCAL_PATH: &str = "config/game.ini";
pub const MAX_FILE_BYTES: u64 = 256 * 1024;

/// The changes that were found in the settings file since it was last read, with any warnings about its contents.
#[derive(Default)]
pub struct Edit {
    pub(super) values: Vec<(&'static Setting, String)>,
    pub warnings: Vec<String>,
}

/// The settings file on disk. This type reads it, notices when someone edits it, and saves single values to it.
pub struct ConfigFile {
    /// Watches the settings file for changes, or the path where it would be saved if it does not exist yet. It is
    /// `None` if there is no such path, because the user has no home folder.
    watch: Option<Watch>,
    /// Set when the settings come from a file, and clear while the game runs on its built-in defaults.
    is_in_use: bool,
    /// The settings as the file had them when it was last read or saved, without any command-line overrides.
    values: Settings,
    /// The contents of the settings file when it was last read or saved, used to tell the user's edits from the game's
    /// own saves.
    known_bytes: Option<Vec<u8>>,
}

impl ConfigFile {
    /// Chooses the settings file to use: the `explicit` path if one is given, otherwise `config/game.ini` if it exists,
    /// and otherwise `game.ini` in the user's configuration folder.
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

    /// Returns the paths at which the game may look for its settings file, now or the next time it starts.
    pub fn places(&self) -> impl Iterator<Item = &Path> {
        self.watch.iter().map(Watch::path).chain([Path::new(LOCAL_PATH)])
    }

    /// Returns the path of the settings file in use, or `None` if the game is running on its built-in defaults.
    pub fn path(&self) -> Option<&Path> {
        if self.is_in_use { self.watch.as_ref().map(Watch::path) } else { None }
    }

    /// Reads the settings file for the first time, and returns how its values differ from the defaults.
    pub(super) fn read_first(&mut self) -> Result<Edit> {
        let Some(path) = self.path().map(Path::to_owned) else { return Ok(Edit::default()) };
        self.load(&path, text::read_limited(&path, MAX_FILE_BYTES)?)
    }

    /// Reads the settings file again if someone else has changed it, and returns the changes. Returns `None` if nobody
    /// has. Call this method a few times a second.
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
            bytes => Some(bytes.and_then(|bytes| self.load(&path, bytes))),
        }
    }

    fn load(&mut self, path: &Path, bytes: Vec<u8>) -> Result<Edit> {
        let (values, warnings) = parse(&path.display().to_string(), &bytes)?;
        let edit = Edit { values: differences(&self.values, &values), warnings };
        self.values = values;
        self.known_bytes = Some(bytes);
        self.is_in_use = true;
        Ok(edit)
    }

    /// Saves one setting's value in the settings file, and leaves the rest of the file as it is. A missing file is
    /// created.
    pub fn save(&mut self, key: &str, value: &str) -> Result<()> {
        let setting = Setting::named(key)?;
        let mut values = self.values.clone();
        setting.set(&mut values, value)?;

        let path = self.watch.as_ref().context("cannot save the settings: there is no home folder")?.path();
        let old = path.is_file().then(|| text::read_limited(path, MAX_FILE_BYTES)).transpose()?;
        let base = match &old {
            Some(bytes) if !is_blank(bytes) => {
                text::ensure_rewritable(path.display(), bytes).map(|()| bytes.clone())?
            }
            _ => self.new_file(),
        };
        let new = edit::with_value(&base, setting.key, &setting.get(&values));
        files::write_private(path, &new)?;

        // An edit that has not been read yet must still count as a change, and so must a missing file that is back.
        let was_as_known = old == self.known_bytes && old.is_some() == self.is_in_use;
        self.known_bytes = was_as_known.then_some(new);
        self.is_in_use = true;
        self.values = values;
        Ok(())
    }

    /// Returns the contents for a new settings file: the commented default file, with the last known values filled in.
    fn new_file(&self) -> Vec<u8> {
        let mut file = DEFAULT_FILE.as_bytes().to_vec();
        for (setting, value) in differences(&Settings::default(), &self.values) {
            file = edit::with_value(&file, setting.key, &value);
        }
        file
    }
}

/// Returns each setting whose value differs between `old` and `new`, together with its new value as text.
fn differences(old: &Settings, new: &Settings) -> Vec<(&'static Setting, String)> {
    let values = TABLE.iter().map(|setting| (setting, setting.get(new)));
    values.filter(|(setting, value)| *value != setting.get(old)).collect()
}

/// Reads the settings file's bytes while the game is running, and fails if the file is missing or blank. That is more
/// likely to be an editor's failed save than a request for the defaults.
fn read_again(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "{} is gone", path.display());
    let bytes = text::read_limited(path, MAX_FILE_BYTES)?;
    ensure!(!is_blank(&bytes), "{} is empty", path.display());
    Ok(bytes)
}

fn is_blank(bytes: &[u8]) -> bool {
    text::decode(bytes).trim().is_empty()
}
