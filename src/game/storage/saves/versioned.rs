//! The `version` line of the data folder's text files.

use anyhow::{Result, bail, ensure};

use crate::game::files::{NewerVersion, text};
use crate::game::storage::ini;

/// Decodes a saved text file, and returns its text if its `version` line is from 1 to `newest`. Call this function
/// before parsing the rest, because a newer version explains whatever else is wrong.
pub fn text_of(bytes: &[u8], newest: u32) -> Result<String> {
    text::encoding_warning("the file", bytes)?;
    let text = text::decode(bytes);
    let mut entries = text.lines().filter_map(|line| ini::entry(line).ok()?);
    match entries.find(|entry| entry.is_for("version")).and_then(|entry| entry.value.parse().ok()) {
        None | Some(0) => bail!("it has no line `version = {newest}`"),
        Some(found) => ensure!(found <= newest, NewerVersion { what: "version", found, newest }),
    }
    Ok(text)
}
