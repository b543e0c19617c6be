//! What a key and a gamepad's button have in common: either can be bound to an action.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::Error;

/// It reads and writes as its name in the settings.
pub trait Bindable: Copy + PartialEq + Display + FromStr<Err = Error> {
    /// "key" or "button".
    const NOUN: &str;
    /// How many of them one action can have.
    const MOST: usize;

    /// Whether it has a fixed job, and so cannot be bound.
    fn is_reserved(self) -> bool;

    /// Their names, with commas between them.
    fn list(bound: &[Self]) -> String {
        bound.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
    }
}

/// Whether two names are the same, in any case, with or without spaces and underscores.
pub fn is_same_name(one: &str, other: &str) -> bool {
    let squeeze = |name: &str| name.replace([' ', '\t', '_'], "").to_ascii_lowercase();
    squeeze(one) == squeeze(other)
}
