//! From the bytes of a file to settings and warnings.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail, ensure};

use super::settings::{Setting, Settings};
use crate::ini;
use crate::key::Key;
use crate::text;

/// The newest form of the file that this program reads.
const VERSION: u32 = 1;
const MAX_WARNINGS: usize = 10;

/// Reads a settings file. Each warning or error begins with `name` and the line.
pub fn parse(name: &str, bytes: &[u8]) -> Result<(Settings, Vec<String>)> {
    let text = text::decode(bytes);
    let lines = || (1_usize..).zip(text.lines());
    let error_at = |number| move |error| anyhow!("{name}:{number}: {error}");

    // First, because a newer version explains whatever else is wrong.
    for (number, line) in lines() {
        check_version(line).map_err(error_at(number))?;
    }
    let mut reader = Reader::default();
    for (number, line) in lines() {
        reader.read_line(number, line).map_err(error_at(number))?;
    }
    reader.warn_of_keys_with_two_jobs();

    let shown = reader.warnings.iter().take(MAX_WARNINGS);
    let mut warnings: Vec<_> = shown.map(|(number, warning)| format!("{name}:{number}: {warning}")).collect();
    if reader.warnings.len() > MAX_WARNINGS {
        warnings.push(format!("{name}: and {} more", reader.warnings.len() - MAX_WARNINGS));
    }
    Ok((reader.settings, warnings))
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
    /// The last line that gave each key.
    given_on: BTreeMap<&'static str, usize>,
    /// Each with its line.
    warnings: Vec<(usize, String)>,
}

impl Reader {
    fn warn_of_keys_with_two_jobs(&mut self) {
        let names = ["key_left", "key_right", "key_jump", "key_bullet_time"];
        let solo = names.into_iter().zip(self.settings.solo_keys().map(<[Key]>::to_vec));
        let names = ["couch_keys_1", "couch_keys_2", "couch_keys_3", "couch_keys_4"];
        let couch = names.into_iter().zip(self.settings.couch_keys().map(Vec::from));
        for group in [Vec::from_iter(solo), Vec::from_iter(couch)] {
            for (nth, (name, keys)) in group.iter().enumerate() {
                for (other, others) in &group[..nth] {
                    let line = self.given_on.get(name).max(self.given_on.get(other)).copied().unwrap_or(1);
                    let shared = keys.iter().filter(|key| others.contains(key));
                    self.warnings.extend(
                        shared.map(|key| (line, format!("{key} has two jobs: it is in {other} and in {name}"))),
                    );
                }
            }
        }
    }

    fn read_line(&mut self, number: usize, line: &str) -> Result<()> {
        let Some(entry) = ini::entry(line)?.filter(|entry| !entry.is_for("version")) else { return Ok(()) };
        let mut warn = |warning| self.warnings.push((number, warning));
        let setting = match Setting::named(entry.key) {
            Ok(setting) => setting,
            Err(unknown) => {
                // In `password top:secret`, what looks like the key holds part of the value.
                ensure!(entry.key.split_whitespace().count() == 1, "expected a setting's key before the = or :");
                warn(unknown.to_string());
                return Ok(());
            }
        };
        let key = setting.key;
        if let Some(earlier) = self.given_on.insert(key, number) {
            warn(format!("{key} is on line {earlier} and on line {number}; the last wins"));
        }
        if entry.touches_comment && matches!(key, "player_name" | "password") {
            warn(format!("{key} ends at the # or ; that begins a comment; put it in quotes to keep the rest"));
        }
        setting.set(&mut self.settings, &entry.value)
    }
}
