//! `progress.txt`: the levels finished, and the last addresses joined.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};

use crate::files::NewerVersion;
use crate::limits::MAX_ADDRESS_CHARS;
use crate::{ini, text};

const VERSION: u32 = 1;
const MAX_ADDRESSES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The most cogs taken in each built-in level that has been finished, by its file's name.
    pub cogs: BTreeMap<String, usize>,
    /// The newest is last. Each has a `last_address` line.
    pub addresses: Vec<String>,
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
            self.remember(&entry.value);
        } else if !entry.is_for("version") {
            let cogs = entry.value.parse().ok().context("expected a number of cogs")?;
            self.cogs.insert(entry.key.to_lowercase(), cogs);
        }
        Ok(())
    }

    /// Makes it the newest address.
    pub fn remember(&mut self, address: &str) {
        let address = text::plain(address, MAX_ADDRESS_CHARS);
        if !address.is_empty() {
            self.addresses.retain(|known| *known != address);
            self.addresses.push(address);
            self.addresses.drain(..self.addresses.len().saturating_sub(MAX_ADDRESSES));
        }
    }

    /// Keeps the better of each level's two counts. The other's addresses become the newest.
    pub fn absorb(&mut self, other: &Self) {
        for (level, &cogs) in &other.cogs {
            self.cogs.entry(level.clone()).and_modify(|best| *best = cogs.max(*best)).or_insert(cogs);
        }
        other.addresses.iter().for_each(|address| self.remember(address));
    }
}

/// Writes the file.
impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version = {VERSION}")?;
        self.addresses.iter().try_for_each(|address| writeln!(f, "last_address = {address}"))?;
        self.cogs.iter().try_for_each(|(level, cogs)| writeln!(f, "{level} = {cogs}"))
    }
}
