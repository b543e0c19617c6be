//! The players' inputs, which are the only way for the outside to affect the world.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use serde::{Deserialize, Serialize};

pub const MAX_PLAYERS: usize = 8;

/// This array holds every player's input for one simulation step, indexed by player number.
pub type Inputs = [Input; MAX_PLAYERS];

/// An input is a set of bit flags for one player in one step. Joining, leaving, pausing and restarting are inputs too,
/// so replays and network games need nothing else to reproduce them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input(pub u16);

impl Input {
    pub const NONE: Self = Self(0);
    pub const LEFT: Self = Self(1);
    pub const RIGHT: Self = Self(2);
    pub const JUMP: Self = Self(4);
    pub const BULLET_TIME: Self = Self(8);
    /// This mask covers the four buttons that a player holds down: left, right, jump and slow motion (bullet time).
    pub const BUTTONS: Self = Self(15);
    /// This input sends its player back to their last checkpoint.
    pub const RESPAWN: Self = Self(16);
    /// This input restarts the level for every player.
    pub const RESTART: Self = Self(32);
    /// This input pauses the game for every player, in each step in which it is set.
    pub const PAUSE: Self = Self(64);
    /// This flag says that the player whom the input is for is in the game. Setting it joins the game, and clearing it
    /// leaves.
    pub const PRESENT: Self = Self(128);
    /// This flag turns on an option that makes the game easier: the player's slow motion (bullet time) never runs out.
    pub const ENDLESS: Self = Self(256);
    /// This flag turns on an option that makes the game easier: hazards do not kill, and floor spikes and pits bounce
    /// the player up.
    pub const UNHARMED: Self = Self(512);
    pub const ASSISTS: Self = Self(Self::ENDLESS.0 | Self::UNHARMED.0);

    /// Returns whether this input has at least one of the flags in `any_of`.
    pub const fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }

    pub const fn without(self, these: Self) -> Self {
        Self(self.0 & !these.0)
    }

    /// Returns this input if `condition` is true, and the empty input otherwise.
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// Returns all players' inputs for a single-player game: the first player is present with this input, and the
    /// others are absent.
    pub fn alone(self) -> Inputs {
        let mut inputs = Inputs::default();
        inputs[0] = self | Self::PRESENT;
        inputs
    }
}

/// This is one player's input packed into one byte, as network packets and replays store it. It leaves out the flags
/// for options that make the game easier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputByte(u8);

/// This array holds every player's one-byte input for one simulation step, indexed by player number.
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
