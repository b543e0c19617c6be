//! All that the outside can tell the world.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use serde::{Deserialize, Serialize};

pub const MAX_PLAYERS: usize = 8;

/// One frame's input, by player slot.
pub type Inputs = [Input; MAX_PLAYERS];

/// One player's input for one frame. Joining, leaving, pausing and restarting are inputs too, so
/// replays and netgames need nothing else to reproduce them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input(pub u16);

impl Input {
    pub const NONE: Self = Self(0);
    pub const LEFT: Self = Self(1);
    pub const RIGHT: Self = Self(2);
    pub const JUMP: Self = Self(4);
    pub const BULLET_TIME: Self = Self(8);
    /// The four that are held.
    pub const BUTTONS: Self = Self(15);
    /// Sends this player back to their checkpoint.
    pub const RESPAWN: Self = Self(16);
    /// Starts the level again, for everyone.
    pub const RESTART: Self = Self(32);
    /// Holds `Pauseable` at 0, for everyone.
    pub const PAUSE: Self = Self(64);
    /// The slot has a player.
    pub const PRESENT: Self = Self(128);
    /// An assist: bullet time does not spend the meter.
    pub const ENDLESS: Self = Self(256);
    /// An assist: nothing kills, and spikes and pits throw the player up as a spring does.
    pub const UNHARMED: Self = Self(512);
    pub const ASSISTS: Self = Self(Self::ENDLESS.0 | Self::UNHARMED.0);

    pub const fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }

    pub const fn without(self, these: Self) -> Self {
        Self(self.0 & !these.0)
    }

    /// This if `condition` holds, else nothing.
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// The inputs of a game with only this player.
    pub fn alone(self) -> Inputs {
        let mut inputs = Inputs::default();
        inputs[0] = self | Self::PRESENT;
        inputs
    }
}

/// An input as the protocol, a snapshot and a replay's frames hold it: all but the assists, in one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputByte(u8);

/// One frame's [`InputByte`], by player slot.
pub type InputBytes = [InputByte; MAX_PLAYERS];

impl From<Input> for InputByte {
    fn from(input: Input) -> Self {
        Self(input.0 as u8)
    }
}

impl From<InputByte> for Input {
    fn from(byte: InputByte) -> Self {
        Self(byte.0.into())
    }
}

impl BitOr for Input {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Input {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Input {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
