//! Events report what happened in a step, for sound, particles and scores. They never feed back into the world.

use super::{ClockId, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Jump,
    Land,
    Spring,
    Stomp,
    Cog,
    /// A player has touched the pickup that refills their meter of slow-motion time.
    MeterRefill,
    Checkpoint(u16),
    Switch,
    Death,
    Spawn,
    Exit,
    Shot,
    /// A bullet has hit a wall or expired.
    Burst,
    /// A piston has reached the end of its strike, or a gate (a sliding wall) has fallen shut.
    Slam,
    /// A crumbling ledge has given way.
    Crumble,
    Bell,
}

/// An event reports something that happened in a step of the world, such as a jump or a shot, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub kind: EventKind,
    pub pos: Vec2,
    /// This is the time source that sets how fast time passes for the player or object that caused the event.
    pub clock: ClockId,
    /// This is the index of the player who caused the event, or `None` if no player did.
    pub player: Option<usize>,
}
