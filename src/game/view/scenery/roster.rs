//! Who is in the picture.

use std::ops::Range;

use crate::game::world::sim::{MAX_PLAYERS, Pose, Vec2};

#[derive(Clone, Copy)]
pub struct Cast<'a> {
    /// The slot that the camera follows.
    pub local: usize,
    /// How many play on this machine. They have the slots from `local` on, and a camera each.
    pub players_here: usize,
    /// By slot. Empty in a solo game.
    pub names: &'a [String],
    pub ghost: Option<Pose>,
    /// How far each player's predicted place has just turned out to be off.
    pub corrections: [Vec2; MAX_PLAYERS],
}

impl Cast<'_> {
    pub const SOLO: Self =
        Self { local: 0, players_here: 1, names: &[], ghost: None, corrections: [Vec2::ZERO; MAX_PLAYERS] };

    pub fn slots_here(&self) -> Range<usize> {
        self.local..self.local + self.players_here
    }
}
