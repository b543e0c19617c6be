//! What happened in a step, for sound and particles. Events never feed back into the world.

use super::{ClockId, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Jump,
    Land,
    Spring,
    Stomp,
    Cog,
    Rewind,
    Checkpoint(u16),
    Switch,
    Death,
    Spawn,
    Exit,
    Shot,
    Burst,
    Slam,
    /// A ledge has given way.
    Crumble,
    Bell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub kind: EventKind,
    pub pos: Vec2,
    /// The clock of what caused it.
    pub clock: ClockId,
    /// The slot of the player who caused it.
    pub player: Option<usize>,
}
