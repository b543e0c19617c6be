//! The versions of the rules. There is one simulation, and it asks its world's [`Rules`] wherever
//! two versions differ.

use super::PIXEL;

/// A new version is due whenever the same level text and inputs would give another world or
/// checksum. A level's `version` line names the rules that it runs under, for good.
///
/// Each place where versions may differ is a `match` on this, so after adding a variant the compiler
/// lists them: the methods below, and the world's encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rules {
    V1,
    /// Adds clocks that run backward, gates, crumbling ledges, the bell, and a ferry's speed in a jump.
    V2,
}

impl Rules {
    /// What the built-in levels run under. Two players must agree on it.
    pub const NEWEST: Self = Self::V2;

    /// As levels, replays and the handshake have it.
    pub const fn number(self) -> u32 {
        match self {
            Self::V1 => 1,
            Self::V2 => 2,
        }
    }

    pub fn from_number(number: u32) -> Option<Self> {
        [Self::V1, Self::V2].into_iter().find(|rules| rules.number() == number)
    }

    /// The most of a platform's sideways speed that a player keeps on leaving it.
    pub const fn max_drift(self) -> i32 {
        match self {
            Self::V1 => 0,
            Self::V2 => 12 * PIXEL,
        }
    }

    /// The most that a player moves in a frame, along either axis. A snapshot with a faster player
    /// is refused. Collisions hold up to two tiles a frame, so a version may raise it that far.
    pub const fn max_speed(self) -> i32 {
        match self {
            // A jump off a lift that is rising fast.
            Self::V1 => 13 * PIXEL,
            // A running jump off the fastest ferry.
            Self::V2 => 16 * PIXEL,
        }
    }
}
