//! What the picture of a world takes from the settings and the controls.

use crate::config::Settings;
use crate::key::Key;

/// What a player presses for left, right, jump and bullet time, as a sign shows it.
pub type KeyNames = [String; 4];

#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub screen_shake: bool,
    /// For each player on this machine.
    pub key_names: &'a [KeyNames],
}

/// The first key of each action, for a player who has the keyboard to themselves.
pub fn solo_key_names(settings: &Settings) -> KeyNames {
    settings.solo_keys().map(|keys| keys.first().map(Key::to_string).unwrap_or_default())
}
