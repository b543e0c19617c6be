//! Level files: finding, reading and checking them. `docs/levels.md` describes the format.
//!
//! A level has two forms: the [`Document`] that a person wrote, which the editor changes, and the `Level` that
//! [`parse()`] makes of its text for the world to run. [`kinds`] has the table of objects that both use.
//!
//! How a text is parsed is part of the game's rules, because a replay carries its level as text. A change that makes
//! another level of a text, or refuses a text that was accepted, needs a new version of the rules.

mod clip;
mod clock_edits;
mod clocks;
mod document;
mod entry;
mod fields;
mod heading;
pub mod kinds;
mod limits;
mod links;
mod losses;
mod map;
mod medal;
mod mistakes;
mod objects;
mod parse;
mod parting;
mod placing;
mod rearrange;
mod reshape;
mod sections;
pub mod set;
mod things;
pub mod tower;
mod warnings;
mod word;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, anyhow, bail};
use include_dir::{Dir, include_dir};

use super::sim::Level;
use crate::game::files::text;

pub use clip::Clip;
pub use document::{Area, Document};
pub use heading::{HEADING_KEYS, THEMES};
pub use limits::{MAX_CLOCK_NAME_CHARS, MAX_FILE_BYTES, MAX_HEADING_CHARS, MAX_HEIGHT, MAX_WIDTH};
pub use links::Links;
pub use losses::Losses;
pub use medal::Medal;
pub use parse::{parse, parse_heading, parse_lenient, parse_under};
pub use placing::Object;
pub use reshape::Axis;
pub use sections::Section;
pub use warnings::{reaches_an_exit, warnings};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/levels");

/// A `Source` says where a level is loaded from: the game's built-in levels, or a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The level is built into the game, and has this index among the built-in levels, from 0.
    BuiltIn(usize),
    File(PathBuf),
    /// The level is in this file, and the other levels of its folder, which is a [`set`], follow it.
    InSet(PathBuf),
}

impl Source {
    /// Returns the level that a command-line argument names: a file, or else a built-in level by its number (from 1) or
    /// its name.
    pub fn find(argument: &str) -> Result<Self> {
        let path = Path::new(argument);
        if path.is_file() {
            return Ok(Self::File(path.into()));
        }
        let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let stems = built_in_stems();
        let count = stems.len();
        let is_named = |(number, stem): (usize, &&str)| {
            argument.parse() == Ok(number)
                || [stem, stem.trim_start_matches(char::is_numeric)].map(letters).contains(&letters(argument))
        };
        match (1..).zip(&stems).position(is_named) {
            Some(index) => Ok(Self::BuiltIn(index)),
            // Loading it will produce the error that says what is wrong with the path.
            None if path.exists() || path.extension().is_some() => Ok(Self::File(path.into())),
            None => {
                bail!("no file, level or set is called {argument}. Built in are 1 to {count}: {}", stems.join(", "))
            }
        }
    }

    /// Returns the level's file, or `None` for a built-in level.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::InSet(path) => Some(path),
            Self::BuiltIn(_) => None,
        }
    }

    /// Returns a warning if the level's file is not UTF-8.
    pub fn encoding_warning(&self) -> Option<String> {
        let path = self.path()?;
        text::encoding_warning(path.display(), &text::read_limited(path, MAX_FILE_BYTES as u64).ok()?).ok()?
    }

    pub fn load(&self) -> Result<Arc<Level>> {
        match self {
            Self::File(path) | Self::InSet(path) => read(path, &text::read_limited(path, MAX_FILE_BYTES as u64)?),
            &Self::BuiltIn(index) => Ok(built_in()[index].clone()),
        }
    }
}

/// Returns every level that is built into the game: the main levels in order, and then the bonus levels. They are
/// parsed on the first call.
pub fn built_in() -> &'static [Arc<Level>] {
    static LEVELS: LazyLock<Vec<Arc<Level>>> = LazyLock::new(|| {
        let level = |file: &include_dir::File| read(file.path(), file.contents()).expect("a built-in level is valid");
        built_in_files().into_iter().map(level).collect()
    });
    &LEVELS
}

/// Returns the index of the built-in level that has the same content as `level`, if there is one.
pub fn built_in_index(level: &Level) -> Option<usize> {
    built_in().iter().position(|built_in| built_in.id == level.id)
}

fn read(path: &Path, bytes: &[u8]) -> Result<Arc<Level>> {
    text::encoding_warning(path.display(), bytes)?;
    parse(&text::decode(bytes)).map(Arc::new).map_err(|mistakes| {
        let lines: Vec<_> = mistakes.iter().map(|mistake| format!("{}:{mistake}", path.display())).collect();
        anyhow!(lines.join("\n"))
    })
}

/// Returns the built-in levels' file names without `.txt`, such as `01-winding-up`, in the order of the levels.
pub fn built_in_stems() -> Vec<&'static str> {
    static STEMS: LazyLock<Vec<&str>> =
        LazyLock::new(|| built_in_files().iter().filter_map(|file| file.path().file_stem()?.to_str()).collect());
    STEMS.clone()
}

fn built_in_files() -> Vec<&'static include_dir::File<'static>> {
    let mut files: Vec<_> = BUILT_IN.files().filter(|file| file.path().extension() == Some("txt".as_ref())).collect();
    files.sort_unstable_by_key(|file| file.path());
    files
}

#[cfg(test)]
mod edit_tests;
#[cfg(test)]
mod tests;
