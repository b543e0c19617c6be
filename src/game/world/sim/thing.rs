//! The types of the things (platforms, pistons, saws, enemies, cannons, gates and the bell) and of bullets. Each thing
//! runs on a clock. `machines.rs` steps them.

use super::{ClockId, Crumble, Dir, Gate, Motion, Rect, Span, TILE, Vec2};

/// This is the offset from the top left corner of a tile-sized object to its middle.
pub const MIDDLE: Vec2 = Vec2::new(TILE / 2, TILE / 2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cannon {
    pub aim: Dir,
    pub every: Span,
    /// A cannon's bullets fly at this speed, in 1024ths of a pixel per frame.
    pub speed: i32,
    /// Each bullet that the cannon fires gets a random sideways speed of up to this much, in 1024ths of a pixel per
    /// frame.
    pub spread: i32,
}

/// This enum lists the kinds of moving object in a level, each with the settings that only that kind has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A platform is solid from above only, so that it can never crush or trap a player. The number is its width in
    /// tiles.
    Platform(i32),
    /// A cannon fires bullets at a steady rate, and a player can stand on it.
    Cannon(Cannon),
    /// A piston strikes in the given direction, and kills a player who touches it.
    Piston(Dir),
    /// A saw kills a player who touches it from any side.
    Saw,
    /// A beetle is a walking enemy, which a player can stomp.
    Beetle,
    /// A moth is a flying enemy, which comes back a while after a player has stomped it.
    Moth,
    /// A hub is a pivot that only carries other objects, such as saws that circle it. Players pass through it.
    Hub,
    /// A gate is a wall that falls shut over time.
    Gate(Gate),
    /// A crumbling ledge gives way a while after a player has stood on it.
    Crumble(Crumble),
    /// A bell is a level's exit that a player rings by touching it. If `starts` names a time source, ringing also sets
    /// the objects that it drives moving at normal speed.
    Bell { starts: Option<ClockId> },
    /// A dial is a decorative clock face whose hands show how fast, and which way, time is passing for it. The number
    /// is its radius in tiles.
    Dial(i32),
}

/// This enum says what an object does to a player who touches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    Nothing,
    /// A player can stand on the object, and passes through it from the other sides.
    Carries,
    /// A player can stand on the object, and it is a wall from the other sides.
    Blocks,
    Kills,
    KillsUnlessStomped,
    /// The object is a bell: a player who touches it rings it and finishes the level.
    Rings,
}

impl Contact {
    pub fn is_deadly(self) -> bool {
        matches!(self, Self::Kills | Self::KillsUnlessStomped)
    }
}

impl Kind {
    /// Returns what an object of this kind does to a player, and its collision box relative to its top left corner.
    /// `age` is the time that has passed for the object, on which gates and crumbling ledges depend.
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

    /// Returns the point of an object, relative to its top left corner, that decides whether it is inside a zone (an
    /// area where time runs at another speed).
    pub fn middle(self) -> Vec2 {
        match self {
            Self::Platform(width) | Self::Crumble(Crumble { width, .. }) => Vec2::new(width * TILE / 2, 0),
            _ => MIDDLE,
        }
    }

    /// Returns an object's `age` (the time that has passed for it) advanced by `delta_time`. Most kinds simply add the
    /// two, but a gate's age stops when it is fully open or shut, a bell or a crumbling ledge stays at 0 until it is
    /// touched, and a ledge's age stops or resets after it has broken.
    #[inline]
    pub(super) fn aged(self, age: Span, delta_time: Span) -> Span {
        match self {
            Self::Gate(gate) => gate.aged(age, delta_time),
            Self::Crumble(ledge) => ledge.aged(age, delta_time),
            Self::Bell { .. } if age == 0 => 0,
            _ => age + delta_time,
        }
    }
}

/// This is the fixed definition of one thing, that is, one platform, enemy or other moving object of a level.
#[derive(Clone, Copy, Debug)]
pub struct ThingDef {
    pub kind: Kind,
    /// This is the index of the object that carries this one, if any does.
    pub parent: Option<u16>,
    /// The object's path starts at this offset from its parent's top left corner, or from the level's if it has no
    /// parent.
    pub anchor: Vec2,
    /// This time source sets how fast time passes for the object. With `None` it uses that of the object that carries
    /// it, or else the level's main one, `Tower`.
    pub clock: Option<ClockId>,
    pub motion: Motion,
    /// The object starts the level as if this much time had already passed for it, and so part of the way along its
    /// path.
    pub phase: Span,
}

/// A thing is one platform, enemy or other moving object of a level. This struct is the part of it that changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    /// This is the position of the object's top left corner, in 1024ths of a pixel.
    pub pos: Vec2,
    /// This is how far the object moved in the last step.
    pub moved: Vec2,
    /// This much game time has passed for the object, whose time can run slow, fast or backward. It decides where the
    /// object is on its path.
    pub age: Span,
    pub clock: ClockId,
    /// This is above 0 while an enemy is out of play after being stomped. For a moth (a flying enemy), it is the time
    /// left until it comes back.
    pub gone_for: Span,
    /// This is set when the object has entered an area of the map that reverses time. It then keeps moving in reverse
    /// until it is at the start of its path, because otherwise it would only tremble at the area's edge.
    pub is_caught: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bullet {
    /// This is the position of the bullet's middle, in 1024ths of a pixel.
    pub pos: Vec2,
    pub moved: Vec2,
    pub velocity: Vec2,
    pub age: Span,
    pub clock: ClockId,
    /// This is the index, among the level's objects, of the cannon that fired the bullet. The bullet's time passes at
    /// that cannon's speed, except in an area that sets its own.
    pub cannon: u16,
    /// This is set when the bullet has been stomped, has hit a wall, has expired or has been rewound into its cannon.
    /// The next step removes it.
    pub spent: bool,
}

/// A body is the collision box of a moving object or a bullet in the current step, and what it does to a player.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub contact: Contact,
    pub rect: Rect,
    pub moved: Vec2,
    /// This says which object or bullet the collision box belongs to. The level's moving objects are numbered first,
    /// and the bullets after them.
    pub index: usize,
}

impl Body {
    /// Returns the body's collision box as it was at the start of the step.
    pub fn before(&self) -> Rect {
        self.rect.at(Vec2::ZERO - self.moved)
    }
}
