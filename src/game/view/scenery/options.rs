//! The settings and key names that affect how the world is drawn.

use crate::game::view::Point;

/// `KeyNames` holds the names of a player's keys or buttons for left, right, jump and slow motion, for a level's
/// tutorial signs to show.
pub type KeyNames = [String; 4];

/// `DrawOptions` holds the player's preferences for drawing a level, such as screen shake, and the names of their keys,
/// which the level's signs show.
#[derive(Clone, Copy)]
pub struct DrawOptions<'a> {
    pub screen_shake: bool,
    pub bullet_time_tint: bool,
    /// This is true if things, levers and zones say in words what their clocks do.
    pub has_words: bool,
    /// A sign keeps below and to the right of this point on screen, since the F3 overlay covers the rest.
    pub free_corner: Point,
    /// These are the names of the keys or buttons of each player on this machine, for a level's tutorial signs to show.
    pub key_names: &'a [KeyNames],
}
