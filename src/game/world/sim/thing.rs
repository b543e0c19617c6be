//! The things that live on a clock: platforms, pistons, saws, enemies, cannons, gates and the bell.

use super::{ClockId, Crumble, Dir, Gate, Motion, Rect, Span, TILE, Vec2};

/// From a thing's corner to its middle.
pub const MIDDLE: Vec2 = Vec2::new(TILE / 2, TILE / 2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cannon {
    pub aim: Dir,
    pub every: Span,
    /// Per frame.
    pub speed: i32,
    /// The most that a bullet strays sideways, per frame.
    pub spread: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Solid from above only, so that it can never crush or trap. Its width is in tiles.
    Platform(i32),
    Cannon(Cannon),
    Piston(Dir),
    Saw,
    Beetle,
    Moth,
    /// Touches nothing; it is there to carry others.
    Hub,
    Gate(Gate),
    Crumble(Crumble),
    /// An exit. Its age stays 0 until it is rung, which sets the clock that it `starts` to 1.
    Bell {
        starts: Option<ClockId>,
    },
    /// A clock face that shows its age, and touches nothing. Its radius is in tiles.
    Dial(i32),
}

/// What a thing does to a player who touches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    Nothing,
    Carries,
    /// Carries, and is a wall from the other sides.
    Blocks,
    Kills,
    KillsUnlessStomped,
    Rings,
}

impl Contact {
    pub fn is_deadly(self) -> bool {
        matches!(self, Self::Kills | Self::KillsUnlessStomped)
    }
}

impl Kind {
    /// From the thing's corner.
    #[inline]
    pub fn shape(self, age: Span) -> (Contact, Rect) {
        match self {
            Self::Platform(width) => (Contact::Carries, Rect::pixels(0, 0, 16 * width, 8)),
            Self::Cannon(_) => (Contact::Carries, Rect::pixels(0, 0, 16, 16)),
            Self::Piston(_) => (Contact::Kills, Rect::pixels(1, 1, 15, 15)),
            Self::Saw => (Contact::Kills, Rect::pixels(3, 3, 13, 13)),
            Self::Beetle => (Contact::KillsUnlessStomped, Rect::pixels(2, 6, 14, 16)),
            Self::Moth => (Contact::KillsUnlessStomped, Rect::pixels(2, 3, 14, 13)),
            Self::Gate(gate) => (Contact::Blocks, Rect { min: Vec2::ZERO, max: Vec2::new(TILE, gate.length(age)) }),
            Self::Crumble(ledge) if age < ledge.holds => (Contact::Carries, Rect::pixels(0, 0, 16 * ledge.width, 8)),
            Self::Bell { .. } => (Contact::Rings, Rect::pixels(-32, 16, 48, 104)),
            Self::Hub | Self::Dial(_) | Self::Crumble(_) => (Contact::Nothing, Rect::pixels(0, 0, 0, 0)),
        }
    }

    /// The point, from its corner, that decides which zone it is in.
    pub fn middle(self) -> Vec2 {
        match self {
            Self::Platform(width) | Self::Crumble(Crumble { width, .. }) => Vec2::new(width * TILE / 2, 0),
            _ => MIDDLE,
        }
    }

    pub(super) fn aged(self, age: Span, delta_time: Span) -> Span {
        match self {
            Self::Gate(gate) => gate.aged(age, delta_time),
            Self::Crumble(ledge) => ledge.aged(age, delta_time),
            Self::Bell { .. } if age == 0 => 0,
            _ => age + delta_time,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ThingDef {
    pub kind: Kind,
    pub parent: Option<u16>,
    /// Where its path starts, from its parent's corner or else the level's.
    pub anchor: Vec2,
    /// With none, it lives on its parent's clock, or else on `Tower`.
    pub clock: Option<ClockId>,
    pub motion: Motion,
    /// The thing's age when the level begins.
    pub phase: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    /// The thing's top left corner.
    pub pos: Vec2,
    /// How far it went in the last step.
    pub moved: Vec2,
    /// The sum of its steps, on whichever clocks it has been.
    pub age: Span,
    pub clock: ClockId,
    /// Above 0 once it has been stomped.
    pub gone_for: Span,
    /// A backward zone has caught it, and it stays on that clock until it is back where its path starts.
    /// Otherwise it would only tremble at the zone's edge.
    pub is_caught: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bullet {
    /// The bullet's middle.
    pub pos: Vec2,
    pub moved: Vec2,
    pub velocity: Vec2,
    pub age: Span,
    pub clock: ClockId,
    /// The bullet's parent, whose clock it lives on.
    pub cannon: u16,
    /// The bullet has been stomped, has hit a wall or is back in its cannon, and goes at the next step.
    pub spent: bool,
}

/// A thing or a bullet, as a player meets it in this frame.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub contact: Contact,
    pub rect: Rect,
    pub moved: Vec2,
    /// Things are numbered first, then bullets.
    pub index: usize,
}

impl Body {
    /// Where it was when the frame began.
    pub fn before(&self) -> Rect {
        self.rect.at(Vec2::ZERO - self.moved)
    }
}
