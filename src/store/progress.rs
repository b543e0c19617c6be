//! `progress.txt`: the levels finished, and the last address joined.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};

use crate::files::NewerVersion;
use crate::limits::MAX_ADDRESS_CHARS;
use crate::{ini, text};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The most cogs taken in each built-in level that has been finished, by its file's name.
    pub cogs: BTreeMap<String, usize>,
    pub last_address: String,
}

impl Progress {
    /// The file may be typed as loosely as the settings file.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        let text = text::decode(&bytes);
        // First, because a newer version explains whatever else is wrong.
        let mut entries = text.lines().filter_map(|line| ini::entry(line).ok()?);
        let version = entries.find(|entry| entry.is_for("version")).and_then(|entry| entry.value.parse().ok());
        match version {
            None | Some(0) => bail!("it has no line `version = {VERSION}`"),
            Some(found) => ensure!(found <= VERSION, NewerVersion { what: "version", found, newest: VERSION }),
        }

        let mut progress = Self::default();
        for (number, line) in (1..).zip(text.lines()) {
            progress.read_line(line).with_context(|| format!("line {number}"))?;
        }
        Ok(progress)
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        let Some(entry) = ini::entry(line)? else { return Ok(()) };
        if entry.is_for("last_address") {
            self.last_address = text::plain(&entry.value, MAX_ADDRESS_CHARS);
        } else if !entry.is_for("version") {
            let cogs = entry.value.parse().ok().context("expected a number of cogs")?;
            self.cogs.insert(entry.key.to_lowercase(), cogs);
        }
        Ok(())
    }

    /// Keeps the better of each level's two counts, and the other's address if it has one.
    pub fn absorb(&mut self, other: &Self) {
        for (level, &cogs) in &other.cogs {
            self.cogs.entry(level.clone()).and_modify(|best| *best = cogs.max(*best)).or_insert(cogs);
        }
        if !other.last_address.is_empty() {
            self.last_address.clone_from(&other.last_address);
        }
    }
}

/// Writes the file.
impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version = {VERSION}\nlast_address = {}", self.last_address)?;
        self.cogs.iter().try_for_each(|(level, cogs)| writeln!(f, "{level} = {cogs}"))
    }
}
