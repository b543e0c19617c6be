//! The things that live on a clock: platforms, pistons, saws, enemies, cannons, gates and the bell.

use super::bullet::BULLET_BODY;
use super::world::State;
use super::{ClockId, Crumble, Dir, Event, EventKind, FRAME, Gate, Level, Motion, Rect, Span, TILE, Vec2};

/// A stomped moth comes back, since the way on may lead over it.
const MOTH_RETURNS_AFTER: Span = 100 * FRAME;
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

    fn aged(self, age: Span, delta_time: Span) -> Span {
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

impl State {
    pub(super) fn place_things(&mut self, level: &Level) {
        for def in &level.things {
            let (origin, clock) = self.inheritance(def);
            let pos = origin + def.motion.offset(def.phase);
            self.things.push(Thing { pos, moved: Vec2::ZERO, age: def.phase, clock, gone_for: 0, is_caught: false });
        }
    }

    /// Where a thing's path starts now, and its clock outside any zone.
    fn inheritance(&self, def: &ThingDef) -> (Vec2, ClockId) {
        let parent = def.parent.map(|parent| &self.things[usize::from(parent)]);
        let (origin, inherited) = parent.map_or((Vec2::ZERO, ClockId::TOWER), |parent| (parent.pos, parent.clock));
        (origin + def.anchor, def.clock.unwrap_or(inherited))
    }

    pub(super) fn step_things(&mut self, level: &Level, events: &mut Vec<Event>) {
        for (index, def) in level.things.iter().enumerate() {
            let (origin, own_clock) = self.inheritance(def);
            let before = self.things[index];
            let zone = level.zone_at(before.pos + def.kind.middle());
            let runs_backward = |clock| self.clocks.runs_backward(&level.clocks, clock);
            let going_home = before.is_caught && zone != Some(before.clock) && runs_backward(before.clock);
            let clock = if going_home { before.clock } else { zone.unwrap_or(own_clock) };
            let delta_time = self.clocks.get(clock).delta_time;

            let age = def.kind.aged(before.age, delta_time);
            let is_caught = if going_home {
                age != 0 && age.div_euclid(def.motion.period) == before.age.div_euclid(def.motion.period)
            } else {
                zone.is_some_and(runs_backward)
            };
            let pos = origin + def.motion.offset(age);
            let gone_for = match def.kind {
                Kind::Moth => (before.gone_for - delta_time.abs()).max(0),
                _ => before.gone_for,
            };
            self.things[index] = Thing { pos, moved: pos - before.pos, age, clock, gone_for, is_caught };

            let happened = match def.kind {
                Kind::Piston(aim) if def.motion.slams(before.age, age) => {
                    Some((EventKind::Slam, pos + MIDDLE + aim.times(TILE / 2)))
                }
                Kind::Gate(gate) if before.age < age && age == gate.falls_in => {
                    Some((EventKind::Slam, pos + Vec2::new(TILE / 2, gate.length(age))))
                }
                Kind::Crumble(ledge) if before.age < ledge.holds && age >= ledge.holds => {
                    Some((EventKind::Crumble, pos + def.kind.middle()))
                }
                Kind::Cannon(cannon) if before.age.div_euclid(cannon.every) < age.div_euclid(cannon.every) => {
                    self.fire(index, cannon).map(|muzzle| (EventKind::Shot, muzzle))
                }
                _ => None,
            };
            events.extend(happened.map(|(kind, pos)| Event { kind, pos, clock, player: None }));
        }
    }

    /// Every thing and bullet that a player can meet.
    pub fn bodies<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = Body> + 'a {
        let things = level.things.iter().zip(&self.things).map(|(def, thing)| {
            let (contact, rect) = def.kind.shape(thing.age);
            (if thing.gone_for > 0 { Contact::Nothing } else { contact }, rect.at(thing.pos), thing.moved)
        });
        let bullets =
            self.bullets.iter().map(|bullet| (Contact::KillsUnlessStomped, BULLET_BODY.at(bullet.pos), bullet.moved));
        let bodies = things.chain(bullets).enumerate();
        bodies
            .map(|(index, (contact, rect, moved))| Body { contact, rect, moved, index })
            .filter(|body| body.contact != Contact::Nothing)
    }

    /// Starts the age of a ledge that is stood on, or of a bell that is rung.
    pub(super) fn set_off(&mut self, level: &Level, index: usize) {
        let kind = level.things[index].kind;
        if matches!(kind, Kind::Crumble(_) | Kind::Bell { .. }) && self.things[index].age == 0 {
            self.things[index].age = 1;
        }
        if let Kind::Bell { starts: Some(clock) } = kind {
            self.clocks.set(clock, FRAME, 0);
        }
    }

    pub(super) fn stomp(&mut self, body: &Body) {
        match body.index.checked_sub(self.things.len()) {
            Some(bullet) => self.bullets[bullet].spent = true,
            None => self.things[body.index].gone_for = MOTH_RETURNS_AFTER,
        }
    }
}
