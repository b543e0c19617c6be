//! The versions of the rules. There is one simulation, and it asks its world's [`Rules`] wherever two versions differ.

use super::PIXEL;

/// This enum names each version of the simulation's rules. A new version is needed whenever the same level text and
/// inputs would give a different world or checksum. A level's `version` line picks its rules permanently.
///
/// After adding a variant, update `NEWEST` and `from_number`. The compiler then lists the other methods here, and the
/// world's encoding. Code elsewhere compares versions with `==` or `<`, and a new one needs no change there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rules {
    V1,
    /// Version 2 of the simulation adds objects whose time runs in reverse, falling gates, crumbling ledges and a bell
    /// that finishes a level. It also lets a jump keep the speed of a moving platform.
    V2,
}

impl Rules {
    /// This is the latest version of the simulation's physics and features, which the built-in levels use. A host and
    /// its clients must agree on it.
    pub const NEWEST: Self = Self::V2;

    /// Returns the number that stands for this version of the game's rules in level files, replays and the network
    /// handshake.
    pub const fn number(self) -> u32 {
        match self {
            Self::V1 => 1,
            Self::V2 => 2,
        }
    }

    pub fn from_number(number: u32) -> Option<Self> {
        [Self::V1, Self::V2].into_iter().find(|rules| rules.number() == number)
    }

    /// Returns how much of a platform's sideways speed a player can keep on leaving it, in 1024ths of a pixel per
    /// frame.
    pub const fn max_drift(self) -> i32 {
        match self {
            Self::V1 => 0,
            Self::V2 => 12 * PIXEL,
        }
    }

    /// Returns the highest speed that a player can have along either axis, in 1024ths of a pixel per frame. A loaded
    /// game state with a faster player is refused. Collisions work up to two tiles a frame, so a later version may go
    /// that far.
    pub const fn max_speed(self) -> i32 {
        match self {
            // The fastest move is a jump off a lift that is rising fast.
            Self::V1 => 13 * PIXEL,
            // The fastest move is a running jump off the fastest platform.
            Self::V2 => 16 * PIXEL,
        }
    }
}
