//! The things that move: platforms, pistons, saws, enemies, cannons and their bullets.

use rand::Rng;

use super::world::State;
use super::{ClockId, Dir, Event, EventKind, FRAME, Level, Motion, PIXEL, Rect, Span, TILE, Tile, Vec2};

/// A cannon holds its fire while this many bullets are in the air.
pub const MAX_BULLETS: usize = 1024;
const BULLET_LIFE: Span = 30 * 40 * FRAME;
const BULLET_BODY: Rect = Rect::pixels(-5, -5, 5, 5);
/// A stomped moth comes back, since the way on may lead over it.
const MOTH_RETURNS_AFTER: Span = 100 * FRAME;
/// From a thing's corner to its middle.
const MIDDLE: Vec2 = Vec2::new(TILE / 2, TILE / 2);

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
}

/// What a thing does to a player who touches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    Nothing,
    Carries,
    Kills,
    KillsUnlessStomped,
}

impl Kind {
    fn shape(self) -> (Contact, Rect) {
        match self {
            Self::Platform(width) => (Contact::Carries, Rect::pixels(0, 0, 16 * width, 8)),
            Self::Cannon(_) => (Contact::Carries, Rect::pixels(0, 0, 16, 16)),
            Self::Piston(_) => (Contact::Kills, Rect::pixels(1, 1, 15, 15)),
            Self::Saw => (Contact::Kills, Rect::pixels(3, 3, 13, 13)),
            Self::Beetle => (Contact::KillsUnlessStomped, Rect::pixels(2, 6, 14, 16)),
            Self::Moth => (Contact::KillsUnlessStomped, Rect::pixels(2, 3, 14, 13)),
            Self::Hub => (Contact::Nothing, Rect::pixels(0, 0, 0, 0)),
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

#[derive(Clone, Copy, Debug)]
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
}

#[derive(Clone, Copy, Debug)]
pub struct Bullet {
    /// The bullet's middle.
    pub pos: Vec2,
    pub moved: Vec2,
    pub velocity: Vec2,
    pub age: Span,
    pub clock: ClockId,
    /// The bullet's parent, whose clock it lives on.
    pub cannon: u16,
    /// The bullet has been stomped or has hit a wall, and goes at the next step.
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

impl State {
    pub(super) fn place_things(&mut self, level: &Level) {
        for def in &level.things {
            let (origin, clock) = self.inheritance(def);
            let pos = origin + def.motion.offset(def.phase);
            self.things.push(Thing { pos, moved: Vec2::ZERO, age: def.phase, clock, gone_for: 0 });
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
            let middle = if let Kind::Platform(width) = def.kind { Vec2::new(width * TILE / 2, 0) } else { MIDDLE };
            let clock = level.clock_at(before.pos + middle, own_clock);
            let delta_time = self.clocks.get(clock).delta_time;
            let age = before.age + delta_time;
            let pos = origin + def.motion.offset(age);
            let gone_for = if def.kind == Kind::Moth { (before.gone_for - delta_time).max(0) } else { before.gone_for };
            self.things[index] = Thing { pos, moved: pos - before.pos, age, clock, gone_for };

            let mut add_event = |kind, pos| events.push(Event { kind, pos, clock, player: None });
            match def.kind {
                Kind::Piston(aim) if def.motion.slams(before.age, age) => {
                    add_event(EventKind::Slam, pos + MIDDLE + aim.times(TILE / 2));
                }
                Kind::Cannon(cannon)
                    if before.age / cannon.every < age / cannon.every && self.bullets.len() < MAX_BULLETS =>
                {
                    let muzzle = pos + MIDDLE + cannon.aim.times(6 * PIXEL);
                    let velocity = self.aim(cannon);
                    let (moved, cannon) = (Vec2::ZERO, index as u16);
                    self.bullets.push(Bullet { pos: muzzle, moved, velocity, age: 0, clock, cannon, spent: false });
                    add_event(EventKind::Shot, muzzle);
                }
                _ => {}
            }
        }
    }

    fn aim(&mut self, cannon: Cannon) -> Vec2 {
        let stray = (self.rng.next_u32() % (2 * cannon.spread as u32 + 1)) as i32 - cannon.spread;
        let sideways = if matches!(cannon.aim, Dir::Up | Dir::Down) { Dir::Right } else { Dir::Down };
        cannon.aim.times(cannon.speed) + sideways.times(stray)
    }

    pub(super) fn step_bullets(&mut self, level: &Level, events: &mut Vec<Event>) {
        self.bullets.retain(|bullet| !bullet.spent);
        for bullet in &mut self.bullets {
            bullet.clock = level.clock_at(bullet.pos, self.things[usize::from(bullet.cannon)].clock);
            let delta_time = self.clocks.get(bullet.clock).delta_time;
            let start = bullet.pos;
            let hit = bullet.velocity.scaled(delta_time, FRAME).in_steps(TILE / 2).any(|step| {
                bullet.pos = bullet.pos + step;
                let (column, row) = bullet.pos.tile();
                step != Vec2::ZERO && (level.tile(column, row) == Tile::Wall || row > level.height)
            });
            bullet.moved = bullet.pos - start;
            bullet.age += delta_time;
            if hit || bullet.age > BULLET_LIFE {
                bullet.spent = true;
                events.push(Event { kind: EventKind::Burst, pos: bullet.pos, clock: bullet.clock, player: None });
            }
        }
    }

    /// Every thing and bullet that a player can meet.
    pub fn bodies<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = Body> + 'a {
        let things = level.things.iter().zip(&self.things).map(|(def, thing)| {
            let (contact, rect) = def.kind.shape();
            (if thing.gone_for > 0 { Contact::Nothing } else { contact }, rect.at(thing.pos), thing.moved)
        });
        let bullets =
            self.bullets.iter().map(|bullet| (Contact::KillsUnlessStomped, BULLET_BODY.at(bullet.pos), bullet.moved));
        let bodies = things.chain(bullets).enumerate();
        bodies
            .map(|(index, (contact, rect, moved))| Body { contact, rect, moved, index })
            .filter(|body| body.contact != Contact::Nothing)
    }

    pub(super) fn stomp(&mut self, body: &Body) {
        match body.index.checked_sub(self.things.len()) {
            Some(bullet) => self.bullets[bullet].spent = true,
            None => self.things[body.index].gone_for = MOTH_RETURNS_AFTER,
        }
    }
}
