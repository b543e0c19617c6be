//! Parses the bytes of a settings file into settings and warnings.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail, ensure};

use super::bindings::{COUCH_KEY_SETTINGS, PAD_SETTINGS, SOLO_KEY_SETTINGS};
use super::format::AUTO;
use super::settings::{Setting, Settings};
use crate::game::files::text;
use crate::game::storage::ini;

/// The newest version of the settings file's format that this program can read.
const VERSION: u32 = 1;
const MAX_WARNINGS: usize = 10;

/// Parses a settings file, and returns its settings and any warnings. Each warning or error begins with the file's
/// `name` and the line number.
pub fn parse(name: &str, bytes: &[u8]) -> Result<(Settings, Vec<String>)> {
    let legacy = text::encoding_warning(name, bytes)?;
    let text = text::decode(bytes);
    let lines = || (1_usize..).zip(text.lines());
    let error_at = |number| move |error| anyhow!("{name}:{number}: {error}");

    // The version is checked first, because a newer version explains whatever else is wrong.
    for (number, line) in lines() {
        check_version(line).map_err(error_at(number))?;
    }
    let mut reader = Reader::default();
    for (number, line) in lines() {
        reader.read_line(number, line).map_err(error_at(number))?;
    }
    for (warning, keys) in binding_conflicts(&reader.settings) {
        let line = keys.iter().filter_map(|key| reader.line_of_key.get(key)).max();
        reader.warnings.push((line.copied().unwrap_or(1), warning));
    }

    let shown = reader.warnings.iter().take(MAX_WARNINGS);
    let mut warnings: Vec<_> =
        legacy.into_iter().chain(shown.map(|(number, warning)| format!("{name}:{number}: {warning}"))).collect();
    if reader.warnings.len() > MAX_WARNINGS {
        warnings.push(format!("{name}: and {} more", reader.warnings.len() - MAX_WARNINGS));
    }
    Ok((reader.settings, warnings))
}

/// Finds each key or gamepad button that is bound by two settings at once. Returns a warning for each, together with
/// the names of the two settings.
pub fn binding_conflicts(settings: &Settings) -> Vec<(String, [&'static str; 2])> {
    let mut found = Vec::new();
    for group in [&SOLO_KEY_SETTINGS[..], &PAD_SETTINGS, &COUCH_KEY_SETTINGS] {
        let group: Vec<_> = group.iter().copied().filter(|key| settings.text_of(key) != AUTO).collect();
        let lists: Vec<_> = group.iter().map(|key| settings.text_of(key)).collect();
        for (earlier, later) in (0..group.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later))) {
            let keys @ [first, second] = [group[earlier], group[later]];
            let shared = lists[later].split(", ").filter(|name| lists[earlier].split(", ").any(|it| it == *name));
            found.extend(shared.map(|name| (format!("{name} has two jobs: it is in {first} and in {second}"), keys)));
        }
    }
    found
}

fn check_version(line: &str) -> Result<()> {
    let entry = ini::entry(line).ok().flatten().filter(|entry| entry.is_for("version") && !entry.value.is_empty());
    match entry.map(|entry| entry.value.parse::<u32>()) {
        None | Some(Ok(1..=VERSION)) => Ok(()),
        Some(Ok(0) | Err(_)) => bail!("version: expected {VERSION}"),
        Some(Ok(newer)) => bail!("version = {newer}: the file is for a newer Tickhopper; this one reads {VERSION}"),
    }
}

#[derive(Default)]
struct Reader {
    settings: Settings,
    /// The number of the last line of the settings file that set each setting, by the setting's name.
    line_of_key: BTreeMap<&'static str, usize>,
    /// The warnings about the settings file so far, each with the number of the line that it is about.
    warnings: Vec<(usize, String)>,
}

impl Reader {
    fn read_line(&mut self, number: usize, line: &str) -> Result<()> {
        let Some(entry) = ini::entry(line)?.filter(|entry| !entry.is_for("version")) else { return Ok(()) };
        let Some(setting) = Setting::find(entry.key) else {
            // In `password top:secret`, what looks like the key holds part of the value.
            ensure!(entry.key.split_whitespace().count() == 1, "expected a setting's key before the = or :");
            // Finding the nearest key is slow, so it is done only for a warning that will be shown.
            let unknown = if self.warnings.len() < MAX_WARNINGS { Setting::named(entry.key).err() } else { None };
            self.warnings.push((number, unknown.map(|error| error.to_string()).unwrap_or_default()));
            return Ok(());
        };
        let mut warn = |warning| self.warnings.push((number, warning));
        let key = setting.key;
        if let Some(earlier) = self.line_of_key.insert(key, number) {
            warn(format!("{key} is on line {earlier} and on line {number}; the last wins"));
        }
        if entry.touches_comment && matches!(key, "player_name" | "password") {
            warn(format!("{key} ends at the # or ; that begins a comment; put it in quotes to keep the rest"));
        }
        setting.set(&mut self.settings, &entry.value)
    }
}
