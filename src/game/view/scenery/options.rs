//! What the picture of a world takes from the settings and the controls.

/// What a player presses for left, right, jump and bullet time, as a sign shows it.
pub type KeyNames = [String; 4];

#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub screen_shake: bool,
    /// For each player on this machine.
    pub key_names: &'a [KeyNames],
}
