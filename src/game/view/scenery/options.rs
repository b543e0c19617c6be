//! The settings and key names that affect how the world is drawn.

/// `KeyNames` holds the names of a player's keys or buttons for left, right, jump and bullet time, for signs in a level
/// to show.
pub type KeyNames = [String; 4];

/// A `DrawOptions` holds the settings and key names that affect how the world is drawn.
#[derive(Clone, Copy)]
pub struct DrawOptions<'a> {
    pub screen_shake: bool,
    /// This slice has the key names of each player on this machine, for signs in a level to show.
    pub key_names: &'a [KeyNames],
}
