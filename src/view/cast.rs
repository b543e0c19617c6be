//! Who is in the picture.

use crate::sim::{MAX_PLAYERS, Pose, Vec2};

#[derive(Clone, Copy)]
pub struct Cast<'a> {
    /// The slot that the camera follows.
    pub local: usize,
    /// By slot. Empty in a solo game.
    pub names: &'a [String],
    pub ghost: Option<Pose>,
    /// How far each player's predicted place has just turned out to be off.
    pub corrections: [Vec2; MAX_PLAYERS],
}

impl Cast<'_> {
    pub const SOLO: Self = Self { local: 0, names: &[], ghost: None, corrections: [Vec2::ZERO; MAX_PLAYERS] };
}
