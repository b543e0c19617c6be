//! The things that time undoes: a gate falls shut, and a ledge crumbles. Each is a function of an
//! age that has two ends, so a clock that runs backward opens the gate and mends the ledge.

use super::{FRAME, PIXEL, Span, TILE};

/// Solid on all sides. Its age runs from 0, where it is open, to `falls_in`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    /// In tiles.
    pub height: i32,
    pub falls_in: Span,
}

impl Gate {
    /// What still shows of an open gate.
    const TIPS: i32 = 5 * PIXEL;

    pub fn aged(self, age: Span, delta_time: Span) -> Span {
        (age + delta_time).clamp(0, self.falls_in)
    }

    /// How far down it reaches.
    pub fn length(self, age: Span) -> i32 {
        let travel = Span::from(self.height * TILE - Self::TIPS);
        Self::TIPS + (travel * age.clamp(0, self.falls_in) / self.falls_in) as i32
    }
}

/// Solid from above while it holds. Its age stays 0 until someone stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crumble {
    /// In tiles.
    pub width: i32,
    pub holds: Span,
    /// From its fall until it is whole again. With 0, only a backward clock mends it.
    pub mends_in: Span,
}

impl Crumble {
    /// How long the pieces take to fall out of sight.
    pub const FALL: Span = 30 * FRAME;

    /// The age of one that lies in pieces.
    pub fn broken(self) -> Span {
        self.holds + Self::FALL
    }

    pub fn aged(self, age: Span, delta_time: Span) -> Span {
        let later = (age + delta_time).max(0);
        if age == 0 {
            0
        } else if self.mends_in == 0 {
            later.min(self.broken())
        } else if later >= self.holds + self.mends_in {
            0
        } else {
            later
        }
    }
}
