//! What is heard of a world: which sounds, from which side, and at the speed of which clock.

use std::sync::Arc;

use super::cues::{Cue, Playback};
use super::music::{Music, Tune};
use crate::game::view::{Roster, WIDTH, WorldView};
use crate::game::world::sim::{ClockId, Event, EventKind, FRAME, Kind, Life, Span, Thing, ThingDef, Vec2, World};

/// A sound from off screen gets quieter with distance, and is silent at this many pixels from the screen's edge.
const EARSHOT: f32 = 96.0;
/// A sound that no player on this machine caused plays at this fraction of its full loudness.
const OTHERS_LOUDNESS: f32 = 0.6;
/// A clock's change of speed is at least this loud, however far away its machines are.
const FAINTEST_CHANGE: f32 = 0.35;
/// A sound at the edge of the screen is panned this far. Only one from off screen is in a single speaker.
const PAN_AT_EDGE: f32 = 0.8;
/// A clock that is not at normal speed ticks once in this much of its own time, which is half a second.
const TICK_PERIOD: Span = 20 * FRAME;
/// The music stays within these speeds, whatever the clocks do.
const MUSIC_SPEEDS: (f32, f32) = (0.5, 1.25);
/// Worlds that are further apart than this are not compared, because a replay has skipped between them.
const MAX_TIME_BETWEEN: Span = 8 * FRAME;

/// A `Listener` decides which sounds a world makes. The simulation reports no event when a clock changes its speed or
/// a machine runs backward, so the listener finds those by comparing each world with the one before.
#[derive(Default)]
pub struct Listener {
    before: Option<World>,
}

/// A `Hearing` collects the sounds of one frame.
struct Hearing<'a> {
    world: &'a World,
    view: &'a WorldView,
    sounds: Vec<(Cue, Playback)>,
}

impl Listener {
    /// Returns the sounds of a frame that had these `events` and has led to `world`. Call it once a frame, after
    /// `view` has been updated.
    pub fn hear(&mut self, world: &World, roster: &Roster, view: &WorldView, events: &[Event]) -> Vec<(Cue, Playback)> {
        let mut hearing = Hearing { world, view, sounds: Vec::new() };
        for event in events {
            hearing.event(event, roster);
        }
        if let Some(before) = self.before.replace(world.clone())
            && Arc::ptr_eq(before.level(), world.level())
            && (1..=MAX_TIME_BETWEEN).contains(&(world.clocks.real_time() - before.clocks.real_time()))
        {
            hearing.machines_running_backward(&before);
            hearing.clocks(&before);
        }
        merge_alike(hearing.sounds)
    }

    /// Returns the music for `world`. It slows in bullet time, and follows a lone player into a slow or a fast zone.
    pub fn music(world: &World, roster: &Roster) -> Music {
        let player = world.players[roster.local].filter(|it| it.life == Life::Alive && roster.local_players == 1);
        let own_scale = world.own_scale(player.map_or(ClockId::TOWER, |player| player.clock));
        let scale = own_scale * world.clocks.get(ClockId::TOWER).scale / FRAME;
        let speed = if world.is_paused() || world.is_finished() { 1.0 } else { tape_speed(scale.abs()) };
        Music { tune: Tune::of(world.level().theme), speed: speed.clamp(MUSIC_SPEEDS.0, MUSIC_SPEEDS.1) }
    }
}

impl Hearing<'_> {
    fn event(&mut self, event: &Event, roster: &Roster) {
        let Some(slot) = event.player else {
            return self.machine(Cue::World(event.kind), event.pos, event.clock);
        };
        // Bullet time does not slow a player, and a player's own time never runs backward.
        let clock = self.world.players[slot].map_or(ClockId::TOWER, |player| player.clock);
        let speed = tape_speed(self.world.own_scale(clock).abs());
        let pane = roster.local_slots().position(|local| local == slot);
        let loudness = self.nearness(event.pos) * if pane.is_some() { 1.0 } else { OTHERS_LOUDNESS };
        self.add(Cue::World(event.kind), Playback { loudness, pan: self.pan(event.pos, pane), speed });
    }

    /// Adds the sound of a machine that is at `pos` and runs on `clock`.
    fn machine(&mut self, cue: Cue, pos: Vec2, clock: ClockId) {
        let scale = self.world.clocks.scale_without(&self.world.level().clocks, clock, |id| id == ClockId::PAUSEABLE);
        let loudness = self.nearness(pos) * OTHERS_LOUDNESS;
        self.add(cue, Playback { loudness, pan: self.pan(pos, None), speed: tape_speed(scale) });
    }

    /// Adds the sound of each slam, collapse and shot that a backward clock has undone since the world `before`.
    fn machines_running_backward(&mut self, before: &World) {
        let world = self.world;
        for ((def, thing), was) in world.level().things.iter().zip(&world.things).zip(&before.things) {
            if thing.age < was.age
                && world.clocks.get(thing.clock).delta_time < 0
                && let Some(kind) = undone(def, was.age, thing.age)
            {
                self.machine(Cue::World(kind), middle(def, thing), thing.clock);
            }
        }
        for bullet in world.bullets.iter().filter(|bullet| bullet.age < 0) {
            self.machine(Cue::World(EventKind::Shot), bullet.pos, bullet.clock);
        }
    }

    /// Adds the sound of each clock that has changed its speed since the world `before`, and the tick of each one that
    /// is not at normal speed. They come from the clock's nearest machine.
    fn clocks(&mut self, before: &World) {
        let world = self.world;
        for id in (0..=u8::MAX).take(world.level().clocks.len()).map(ClockId).filter(|id| !id.is_reserved()) {
            let (was, is) = (before.clocks.get(id), world.clocks.get(id));
            if let Some(cue) = change_of_speed(was.scale, is.scale) {
                let pos = self.nearest_machine_on(id);
                let loudness = pos.map_or(OTHERS_LOUDNESS, |pos| self.nearness(pos).max(FAINTEST_CHANGE));
                self.add(cue, Playback { loudness, pan: pos.map_or(0.0, |pos| self.pan(pos, None)), speed: 1.0 });
            } else if was.time.div_euclid(TICK_PERIOD) != is.time.div_euclid(TICK_PERIOD)
                && world.own_scale(id) != FRAME
                && let Some(pos) = self.nearest_machine_on(id)
            {
                self.machine(Cue::Tick, pos, id);
            }
        }
    }

    /// Returns the position of the thing or the bullet on `clock` that is nearest to being in the middle of the screen.
    fn nearest_machine_on(&self, clock: ClockId) -> Option<Vec2> {
        let things = self.world.level().things.iter().zip(&self.world.things);
        let things = things.filter(|(_, thing)| thing.clock == clock).map(|(def, thing)| middle(def, thing));
        let bullets = self.world.bullets.iter().filter(|bullet| bullet.clock == clock).map(|bullet| bullet.pos);
        let remoteness =
            |&pos: &Vec2| (self.view.distance_off_screen(pos), self.view.screen_x(pos, None).abs_diff(WIDTH / 2));
        things.chain(bullets).min_by_key(remoteness)
    }

    /// Returns 1 for a position on screen, and less for one off screen, down to 0 where it is out of earshot.
    fn nearness(&self, pos: Vec2) -> f32 {
        (1.0 - self.view.distance_off_screen(pos) as f32 / EARSHOT).max(0.0)
    }

    fn pan(&self, pos: Vec2, pane: Option<usize>) -> f32 {
        (PAN_AT_EDGE * (2.0 * self.view.screen_x(pos, pane) as f32 / WIDTH as f32 - 1.0)).clamp(-1.0, 1.0)
    }

    fn add(&mut self, cue: Cue, playback: Playback) {
        if playback.loudness > 0.0 {
            self.sounds.push((cue, playback));
        }
    }
}

/// Makes one sound of all that are alike, which comes from between them and is as loud as the loudest. A row of twenty
/// cannons would otherwise be twenty times as loud as a single one.
fn merge_alike(mut sounds: Vec<(Cue, Playback)>) -> Vec<(Cue, Playback)> {
    let mut merged = Vec::new();
    while let Some(&(cue, Playback { speed, .. })) = sounds.first() {
        let (mut loudest, mut total, mut pan) = (0.0_f32, 0.0, 0.0);
        for (_, alike) in sounds.extract_if(.., |(other, playback)| *other == cue && playback.speed == speed) {
            loudest = loudest.max(alike.loudness);
            total += alike.loudness;
            pan += alike.pan * alike.loudness;
        }
        merged.push((cue, Playback { loudness: loudest, pan: pan / total, speed }));
    }
    merged
}

/// Returns the speed at which to play the sounds of a clock with this time `scale`. At the clock's true speed most
/// would be too low or too short to hear, so bullet time's twelfth plays at a half, and the rest on the same curve.
fn tape_speed(scale: Span) -> f32 {
    let speed = (scale.abs() as f32 / FRAME as f32).powf(1.0 / 12_f32.log2()).max(0.35);
    if scale < 0 { -speed } else { speed }
}

fn change_of_speed(from: Span, to: Span) -> Option<Cue> {
    if from == to {
        None
    } else if to < 0 {
        Some(Cue::Rewind)
    } else if to == 0 || to < from {
        Some(Cue::WindDown)
    } else {
        Some(Cue::WindUp)
    }
}

/// Returns the event that a thing has undone, if any, by going back `from` one age `to` an earlier one.
fn undone(def: &ThingDef, from: Span, to: Span) -> Option<EventKind> {
    match def.kind {
        Kind::Piston(_) if def.motion.slams(to, from) => Some(EventKind::Slam),
        Kind::Gate(gate) if from == gate.falls_in => Some(EventKind::Slam),
        Kind::Crumble(ledge) if from >= ledge.holds && to < ledge.holds => Some(EventKind::Crumble),
        _ => None,
    }
}

fn middle(def: &ThingDef, thing: &Thing) -> Vec2 {
    thing.pos + def.kind.middle()
}
