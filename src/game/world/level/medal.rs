//! What a time is worth.

use crate::game::world::sim::Level;

/// In the order of [`Level::medals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medal {
    Gold,
    Silver,
    Bronze,
}

impl Medal {
    /// Each of a level's medals with the most frames that win it, from the best down.
    pub fn times(level: &Level) -> impl DoubleEndedIterator<Item = (Self, u64)> {
        level.medals.into_iter().flat_map(|times| [Self::Gold, Self::Silver, Self::Bronze].into_iter().zip(times))
    }

    /// The best that a run of `frames` wins.
    pub fn won(level: &Level, frames: u64) -> Option<Self> {
        Self::times(level).find(|&(_, most)| frames <= most).map(|(medal, _)| medal)
    }

    /// The least that a run of `frames` has missed, and its time.
    pub fn next(level: &Level, frames: u64) -> Option<(Self, u64)> {
        Self::times(level).rfind(|&(_, most)| frames > most)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gold => "Gold",
            Self::Silver => "Silver",
            Self::Bronze => "Bronze",
        }
    }
}
