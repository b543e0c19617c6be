//! The versions of the rules. There is one simulation, and it asks its world's [`Rules`] wherever
//! two versions differ.

use super::PIXEL;

/// A new version is due whenever the same level text and inputs would give another world or
/// checksum. A replay carries its version and plays under it for good; two players must agree on it.
///
/// Each place where versions may differ is a `match` on this, so after adding a variant the compiler
/// lists them: the methods below, the world's encoding, and the reading of level text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rules {
    V1,
}

impl Rules {
    /// What every new game runs under.
    pub const NEWEST: Self = Self::V1;

    /// As replays and the handshake have it.
    pub const fn number(self) -> u32 {
        match self {
            Self::V1 => 1,
        }
    }

    pub fn from_number(number: u32) -> Option<Self> {
        [Self::V1].into_iter().find(|rules| rules.number() == number)
    }

    /// The most that a player moves in a frame, along either axis. A snapshot with a faster player
    /// is refused. Collisions hold up to two tiles a frame, so a version may raise it that far.
    pub const fn top_speed(self) -> i32 {
        match self {
            // A jump off a lift that is rising fast.
            Self::V1 => 13 * PIXEL,
        }
    }
}
