//! What a key and a gamepad's button have in common: either can be bound to an action.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::Error;

/// A key or a gamepad button, which the player can bind to an action such as jumping. It is parsed from, and displayed
/// as, its name in the settings file.
pub trait Bindable: Copy + PartialEq + Display + FromStr<Err = Error> {
    /// The word that messages use for this kind of input: "key" or "button".
    const NOUN: &str;
    /// The largest number of keys, or of gamepad buttons, that can be bound to one action.
    const MAX_PER_ACTION: usize;

    /// Returns whether this key or button has a fixed function, such as pausing, so that the player cannot bind it.
    fn is_reserved(self) -> bool;

    /// Returns the names of the given keys or buttons, separated by commas.
    fn list(bound: &[Self]) -> String {
        bound.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
    }
}

/// Returns whether two names are equal when case, spaces, tabs and underscores are ignored.
pub fn is_same_name(one: &str, other: &str) -> bool {
    let squeeze = |name: &str| name.replace([' ', '\t', '_'], "").to_ascii_lowercase();
    squeeze(one) == squeeze(other)
}
