//! The simulation. The world is a value that only [`World::step`] changes. It uses integers only, so that the same
//! inputs give the same world on every machine. Nothing here knows of real time, a screen or a network. Start reading
//! in `world.rs`.

mod bot;
mod clock;
mod collide;
mod decay;
mod encoding_v1;
mod encoding_v2;
mod event;
mod fixed;
mod input;
mod level;
mod machines;
mod memo;
mod motion;
mod player;
mod rules;
mod snapshot;
mod state;
mod thing;
mod touch;
mod world;

pub use bot::Bot;
pub use clock::{ClockDef, ClockId, Clocks, DESIGN_FPS, FRAME, MAX_SCALE, Span};
pub use decay::{Crumble, Gate};
pub use event::{Event, EventKind};
pub use fixed::{Cell, Dir, PIXEL, Rect, TILE, Vec2};
pub use input::{Input, InputByte, InputBytes, Inputs, MAX_PLAYERS};
pub use level::{Level, Switch, Theme, Tile, Trick};
pub use memo::Memo;
pub use motion::{Motion, Path};
pub use player::{Life, Player, Pose};
pub use rules::Rules;
pub use thing::{Bullet, Cannon, Contact, Kind, Thing, ThingDef};
pub use world::World;

#[cfg(test)]
mod tests;
