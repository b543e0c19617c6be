//! Steps the machines, which are all that moves apart from the players: the things, and the bullets that cannons fire.

use rand::Rng;

use super::state::State;
use super::thing::{Body, Bullet, Cannon, Contact, Kind, MIDDLE, Thing, ThingDef};
use super::{ClockId, Dir, Event, EventKind, FRAME, Level, PIXEL, Rect, Span, TILE, Tile, Vec2};

/// No cannon fires while this many bullets are in the air.
pub const MAX_BULLETS: usize = 1024;
const BULLET_BODY: Rect = Rect::pixels(-5, -5, 5, 5);
const BULLET_LIFE: Span = 30 * 40 * FRAME;
/// A stomped moth (a flying enemy) comes back after this much game time, because a player may need to bounce off it
/// again to go on.
const MOTH_RETURNS_AFTER: Span = 100 * FRAME;

impl State {
    /// Advances everything but the players by one step: the platforms, enemies and other objects, and then the bullets.
    pub(super) fn step_machines(&mut self, level: &Level, events: &mut Vec<Event>) {
        self.step_things(level, events);
        self.step_bullets(level, events);
    }

    pub(super) fn place_things(&mut self, level: &Level) {
        for def in &level.things {
            let (origin, clock) = self.origin_and_clock(def);
            let pos = origin + def.motion.offset(def.phase);
            self.things.push(Thing { pos, moved: Vec2::ZERO, age: def.phase, clock, gone_for: 0, is_caught: false });
        }
    }

    /// Returns the point in the level from which an object's path is measured, and the time source that sets its speed
    /// unless it is inside a slow or fast zone. An object that rides on another, such as a cannon on a moving platform,
    /// takes both from that other object.
    fn origin_and_clock(&self, def: &ThingDef) -> (Vec2, ClockId) {
        let parent = def.parent.map(|parent| &self.things[usize::from(parent)]);
        let (origin, inherited) = parent.map_or((Vec2::ZERO, ClockId::TOWER), |parent| (parent.pos, parent.clock));
        (origin + def.anchor, def.clock.unwrap_or(inherited))
    }

    fn step_things(&mut self, level: &Level, events: &mut Vec<Event>) {
        for (index, def) in level.things.iter().enumerate() {
            let (origin, own_clock) = self.origin_and_clock(def);
            let before = self.things[index];
            let zone = level.zone_at(before.pos + def.kind.middle());
            let runs_backward = |clock| self.clocks.runs_backward(&level.clocks, clock);
            let is_returning = before.is_caught && zone != Some(before.clock) && runs_backward(before.clock);
            let clock = if is_returning { before.clock } else { zone.unwrap_or(own_clock) };
            let delta_time = self.clocks.get(clock).delta_time;

            let age = def.kind.aged(before.age, delta_time);
            let is_caught = if is_returning {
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

            let event = match def.kind {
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
            if let Some((kind, pos)) = event {
                events.push(Event { kind, pos, clock, player: None });
            }
        }
    }

    /// Returns the collision box of every moving object and bullet that a player can touch.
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

    /// Sets off the object at `index`, which a player has stood on or touched: a crumbling ledge starts to give way,
    /// and a bell starts to ring. Other objects are not affected.
    pub(super) fn trigger(&mut self, level: &Level, index: usize) {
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

    /// Fires a bullet from the cannon that has this `index` among the level's objects, and returns the position of its
    /// muzzle. Returns `None`, without firing, if there are too many bullets already.
    fn fire(&mut self, index: usize, cannon: Cannon) -> Option<Vec2> {
        if self.bullets.len() >= MAX_BULLETS {
            return None;
        }
        let Thing { pos, clock, .. } = self.things[index];
        let stray = (self.rng.next_u32() % (2 * cannon.spread as u32 + 1)) as i32 - cannon.spread;
        let sideways = if matches!(cannon.aim, Dir::Up | Dir::Down) { Dir::Right } else { Dir::Down };
        let velocity = cannon.aim.times(cannon.speed) + sideways.times(stray);
        let pos = pos + MIDDLE + cannon.aim.times(6 * PIXEL);
        self.bullets.push(Bullet {
            pos,
            moved: Vec2::ZERO,
            velocity,
            age: 0,
            clock,
            cannon: index as u16,
            spent: false,
        });
        Some(pos)
    }

    fn step_bullets(&mut self, level: &Level, events: &mut Vec<Event>) {
        self.bullets.retain(|bullet| !bullet.spent);
        for bullet in &mut self.bullets {
            // A bullet that is flying backward keeps its clock, so a backward zone sends it all the way to its cannon.
            if !self.clocks.runs_backward(&level.clocks, bullet.clock) {
                bullet.clock = level.zone_at(bullet.pos).unwrap_or(self.things[usize::from(bullet.cannon)].clock);
            }
            let delta_time = self.clocks.get(bullet.clock).delta_time;
            let start = bullet.pos;
            let hit = bullet.velocity.scaled(delta_time, FRAME).in_steps(TILE / 2).any(|step| {
                bullet.pos = bullet.pos + step;
                let (column, row) = bullet.pos.tile();
                step != Vec2::ZERO && (level.tile(column, row) == Tile::Wall || row > level.height)
            });
            bullet.moved = bullet.pos - start;
            bullet.age += delta_time;
            if bullet.age < 0 {
                bullet.spent = true;
            } else if hit || bullet.age > BULLET_LIFE {
                bullet.spent = true;
                events.push(Event { kind: EventKind::Burst, pos: bullet.pos, clock: bullet.clock, player: None });
            }
        }
    }
}
