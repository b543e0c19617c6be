//! `window.txt`: the position and size that the window last had.

use anyhow::{Context, Result};

use super::versioned;
use crate::game::platform::Placement;
use crate::game::storage::ini;

const VERSION: u32 = 1;

/// Parses the file `window.txt`, and returns the window's saved position and size.
pub fn parse_placement(bytes: Vec<u8>) -> Result<Placement> {
    let text = versioned::text_of(&bytes, VERSION)?;
    let value = |key: &str| {
        let entry = text.lines().filter_map(|line| ini::entry(line).ok()?).rfind(|entry| entry.is_for(key));
        entry.map(|entry| entry.value).with_context(|| format!("it has no line for `{key}`"))
    };
    let number = |key: &str| value(key)?.parse::<i16>().ok().with_context(|| format!("{key}: expected a whole number"));
    let length = |key: &str| u16::try_from(number(key)?).with_context(|| format!("{key} is below 0"));
    let is_maximised = value("maximised")?.to_lowercase().parse().ok().context("maximised: expected true or false")?;
    Ok(Placement { corner: (number("x")?, number("y")?), size: (length("width")?, length("height")?), is_maximised })
}

/// Returns the text of the file `window.txt` for a window's position and size.
pub fn placement_text(Placement { corner: (x, y), size: (width, height), is_maximised }: Placement) -> String {
    format!("version = {VERSION}\nx = {x}\ny = {y}\nwidth = {width}\nheight = {height}\nmaximised = {is_maximised}\n")
}
