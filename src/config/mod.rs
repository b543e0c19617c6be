//! The settings in force: a file's, then `--set`, then what changes while the game runs.
//!
//! To add a setting, give it a line in `settings.rs`, `config/game.ini`, `assets/default.ini` and
//! `docs/settings.md`.

mod edit;
mod format;
mod read;
mod settings;
mod syntax;

use std::collections::BTreeSet;
use std::mem;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use directories::ProjectDirs;

pub use read::parse;
pub use settings::{Renderer, Settings, allowed_frame_speed};
use settings::{Setting, TABLE};

use crate::files::{self, Watch};
use crate::text;

/// What a new file starts as: every setting at its default, with comments. It is a copy of
/// `config/game.ini` as shipped, so that tuning that file neither rebuilds the game nor fails a test.
const DEFAULT_FILE: &str = include_str!("../../assets/default.ini");
pub const LOCAL_PATH: &str = "config/game.ini";
const LIMIT_BYTES: u64 = 256 * 1024;

/// Checks the `KEY=VALUE` of a `--set`. The value is taken as it is, with no quotes or comment.
pub fn parse_override(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').context("expected KEY=VALUE, such as frame_speed=60")?;
    let setting = Setting::named(key)?;
    setting.set(&mut Settings::default(), value)?;
    Ok((setting.key.to_owned(), value.to_owned()))
}

/// The settings in force, and the file that they follow.
#[derive(Default)]
pub struct Config {
    settings: Settings,
    /// The file's own values. Only those that an edit changes are put in force.
    in_file: Settings,
    /// Keys given with `--set`, which no edit of the file changes.
    overridden: BTreeSet<&'static str>,
    /// On the file in use, or on where one would be saved. `None` if the user has no home folder.
    watch: Option<Watch>,
    uses_file: bool,
    /// The file as last read or saved, to tell other people's changes from our own.
    known_bytes: Option<Vec<u8>>,
    warnings: Vec<String>,
}

impl Config {
    /// Reads `explicit`, else `config/game.ini`, else the user's own file, else nothing.
    pub fn load(explicit: Option<&Path>, overrides: &[(String, String)]) -> Result<Self> {
        let users_own = ProjectDirs::from("", "", "tickhopper").map(|dirs| dirs.config_dir().join("game.ini"));
        Self::load_first(explicit, Path::new(LOCAL_PATH), users_own, overrides)
    }

    fn load_first(
        explicit: Option<&Path>,
        local: &Path,
        users_own: Option<PathBuf>,
        overrides: &[(String, String)],
    ) -> Result<Self> {
        let path = explicit.or(local.exists().then_some(local)).map(Path::to_owned).or(users_own);
        let mut config = Self { watch: path.clone().map(Watch::new), ..Self::default() };
        if let Some(path) = path.filter(|path| explicit.is_some() || path.exists()) {
            config.adopt(&path, &text::read_limited(&path, LIMIT_BYTES)?)?;
        }
        for (key, value) in overrides {
            config.set(key, value)?;
            config.overridden.insert(Setting::named(key)?.key);
        }
        Ok(config)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The file in use, or `None` while on the built-in defaults.
    pub fn path(&self) -> Option<&Path> {
        self.watch.as_ref().filter(|_| self.uses_file).map(Watch::path)
    }

    /// The warnings from the last reading of the file, once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    /// Call a few times a second. `None` if nobody has changed the file; on an error the old values stay.
    pub fn reload_if_changed(&mut self) -> Option<Result<()>> {
        let watch = self.watch.as_mut()?;
        let path = watch.changed().then(|| watch.path().to_owned())?;
        let known_bytes = self.known_bytes.take();
        match read_again(&path) {
            Ok(bytes) if known_bytes.as_ref() == Some(&bytes) => {
                self.known_bytes = known_bytes;
                None
            }
            bytes => Some(bytes.and_then(|bytes| self.adopt(&path, &bytes))),
        }
    }

    /// Puts in force each value that differs from the last reading of the file.
    fn adopt(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let (in_file, warnings) = parse(&path.display().to_string(), bytes)?;
        for setting in TABLE.iter().filter(|setting| !self.overridden.contains(setting.key)) {
            let value = setting.get(&in_file);
            if value != setting.get(&self.in_file) {
                setting.set(&mut self.settings, &value)?;
            }
        }
        (self.in_file, self.warnings) = (in_file, warnings);
        (self.known_bytes, self.uses_file) = (Some(bytes.to_owned()), true);
        Ok(())
    }

    /// Changes a setting for this run, or until that key is edited in the file.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let setting = Setting::named(key)?;
        setting.set(&mut self.settings, value)?;
        self.overridden.remove(setting.key);
        Ok(())
    }

    /// Changes a setting and writes it to the file. It is in force even if the writing fails.
    pub fn save(&mut self, key: &str, value: &str) -> Result<()> {
        self.set(key, value)?;
        let setting = Setting::named(key)?;
        let value = setting.get(&self.settings);

        let path = self.watch.as_ref().context("cannot save the settings: there is no home folder")?.path();
        let old = path.is_file().then(|| text::read_limited(path, LIMIT_BYTES)).transpose()?;
        let new = edit::with_value(&old.clone().unwrap_or_else(|| self.new_file()), setting.key, &value);
        files::write_atomically(path, &new)?;

        // An edit that has not been read yet must still count as a change, and so must a return.
        self.known_bytes = (old == self.known_bytes && old.is_some() == self.uses_file).then_some(new);
        self.uses_file = true;
        setting.set(&mut self.in_file, &value)
    }

    /// The commented default, with the values of a file that has gone missing.
    fn new_file(&self) -> Vec<u8> {
        let changed = TABLE.iter().filter(|setting| setting.get(&self.in_file) != setting.get(&Settings::default()));
        changed.fold(DEFAULT_FILE.into(), |file, setting| {
            edit::with_value(&file, setting.key, &setting.get(&self.in_file))
        })
    }
}

/// In a running game, a file that is gone or empty is more likely a save gone wrong than a wish
/// for the defaults.
fn read_again(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "{} is gone", path.display());
    let bytes = text::read_limited(path, LIMIT_BYTES)?;
    ensure!(!text::decode(&bytes).trim().is_empty(), "{} is empty", path.display());
    Ok(bytes)
}

#[cfg(test)]
mod tests;
