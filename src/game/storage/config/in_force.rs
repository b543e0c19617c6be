//! The settings in force.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::file::{ConfigFile, Edit};
use super::read::two_jobs;
use super::settings::{Setting, Settings};

/// Checks the `KEY=VALUE` of a `--set`. The value is taken as it is, with no quotes or comment.
pub fn parse_override(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').context("expected KEY=VALUE, such as frame_speed=60")?;
    let setting = Setting::named(key)?;
    setting.set(&mut Settings::default(), value)?;
    Ok((setting.key.to_owned(), value.to_owned()))
}

#[derive(Default)]
pub struct Config {
    settings: Settings,
    /// Keys given with `--set`, which no edit of the file changes.
    overridden: BTreeSet<&'static str>,
}

impl Config {
    /// Reads the file for the first time. Gives its warnings too.
    pub fn load(file: &mut ConfigFile, overrides: &[(String, String)]) -> Result<(Self, Vec<String>)> {
        let mut config = Self::default();
        let mut edit = file.read_first()?;
        config.apply(&edit);
        for (key, value) in overrides {
            config.set(key, value)?;
            config.overridden.insert(Setting::named(key)?.key);
        }
        let is_by_override = |(_, keys): &(_, [&str; 2])| keys.iter().any(|key| config.overridden.contains(key));
        edit.warnings.extend(
            two_jobs(&config.settings).into_iter().filter(is_by_override).map(|(it, _)| format!("--set: {it}")),
        );
        Ok((config, edit.warnings))
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Puts in force what has been changed in the file.
    pub fn apply(&mut self, edit: &Edit) {
        for (setting, value) in &edit.values {
            if !self.overridden.contains(setting.key) {
                setting.set(&mut self.settings, value).expect("a value that was read reads back");
            }
        }
    }

    /// Changes a setting for this run, or until that key is edited in the file.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let setting = Setting::named(key)?;
        setting.set(&mut self.settings, value)?;
        self.overridden.remove(setting.key);
        Ok(())
    }
}
