//! One player's picture of a world: what is remembered from frame to frame, and the order of drawing.

use super::actors::{Lens, pixels};
use super::camera::Camera;
use super::effects::Effects;
use super::mark::Mark;
use super::options::Look;
use super::roster::Cast;
use super::sign::Placard;
use super::{actors, backdrop, tiles};
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, WIDTH};
use crate::game::view::paint::font::{LINE, pen};
use crate::game::view::paint::widgets::seconds;
use crate::game::view::paint::{font, palette};
use crate::game::world::sim::{ClockId, Event, EventKind, FRAME, Kind, Life, MAX_PLAYERS, TILE, Vec2, World};
use crate::timing::TimeFactor;

/// A longer move in one frame is a teleport, which is never blended or smoothed.
const TELEPORT: i32 = 6 * TILE;
/// Frames for which a hopper is squashed after a fall.
const LANDING_FRAMES: u8 = 3;

/// Where someone is shown, and how they got there.
#[derive(Clone, Copy)]
struct Track {
    pos: Vec2,
    moved: Vec2,
    /// What is left of the corrections, which shrinks each frame.
    error: Vec2,
    landing: u8,
}

impl Track {
    fn next(last: Option<Self>, pos: Vec2, correction: Vec2) -> Self {
        match last.filter(|last| (pos - last.pos).reach() < TELEPORT) {
            Some(last) => {
                let error = (last.error + correction).scaled(3, 4);
                Self { pos: pos + error, moved: pos + error - last.pos, error, landing: last.landing.saturating_sub(1) }
            }
            None => Self { pos, moved: Vec2::ZERO, error: Vec2::ZERO, landing: 0 },
        }
    }
}

/// It draws into the top left of a canvas. What falls outside its size is not to be shown.
pub struct Pane {
    size: Point,
    camera: Camera,
    /// The camera's corner in the last frame and in this one.
    corners: [Point; 2],
    tracks: [Option<Track>; MAX_PLAYERS],
    ghost: Option<Track>,
    effects: Effects,
    placard: Option<Placard>,
    /// The level's id and timer as last seen, to notice a restart or a seek.
    last_seen: Option<(u64, u64)>,
    /// How far bullet time's tint has come in, from 0 to 1.
    slowness: f64,
}

impl Pane {
    pub fn new(size: Point) -> Self {
        Self {
            size,
            camera: Camera::on((0, 0), size),
            corners: [(0, 0); 2],
            tracks: [None; MAX_PLAYERS],
            ghost: None,
            effects: Effects::new(),
            placard: None,
            last_seen: None,
            slowness: 0.0,
        }
    }

    /// Call once a frame, drawn or not, with what happened in it.
    pub fn update(&mut self, world: &World, cast: &Cast, events: &[Event]) {
        let (level, timer) = (world.level(), world.timer_frames);
        if !self.last_seen.is_some_and(|(id, last)| id == level.id && last.abs_diff(timer) <= 8) {
            *self = Self::new(self.size);
            let start = world.players[cast.local].map_or(level.spawns[0], |player| player.pos);
            self.camera = Camera::on(pixels(start), self.size);
            self.corners[1] = self.camera.corner(pixels(level.size()));
        }
        self.last_seen = Some((level.id, timer));

        let was_shown = self.tracks[cast.local].is_some_and(|track| {
            world.players[cast.local].is_some_and(|player| (player.pos - track.pos).reach() < TELEPORT)
        });
        for (slot, track) in self.tracks.iter_mut().enumerate() {
            let player = world.players[slot].filter(|player| player.life == Life::Alive);
            *track = player.map(|player| Track::next(*track, player.pos, cast.corrections[slot]));
        }
        self.ghost = cast.ghost.map(|pose| Track::next(self.ghost, pose.pos, Vec2::ZERO));

        self.corners[0] = self.corners[1];
        if let Some((track, player)) = self.tracks[cast.local].zip(world.players[cast.local]) {
            if was_shown {
                self.camera.follow(pixels(track.pos), player.on_ground());
            } else {
                self.camera = Camera::on(pixels(track.pos), self.size);
                self.corners[0] = self.camera.corner(pixels(level.size()));
            }
        }
        if let Some(bell) = rung_bell(world).filter(|_| self.tracks[cast.local].is_none()) {
            self.camera.drift_to(bell);
        }
        self.corners[1] = self.camera.corner(pixels(level.size()));

        for event in events {
            if self.distance_off_screen(event.pos) < 32 {
                self.effects.add(event, event.player == Some(cast.local));
            }
            if let (EventKind::Land, Some(Some(track))) = (event.kind, event.player.map(|slot| &mut self.tracks[slot]))
            {
                track.landing = LANDING_FRAMES;
            }
        }
    }

    /// In pixels; 0 for a place on screen.
    pub fn distance_off_screen(&self, pos: Vec2) -> i32 {
        let ((x, y), (left, top)) = (pixels(pos), self.corners[1]);
        [left - x, x - left - self.size.0, top - y, y - top - self.size.1].into_iter().fold(0, i32::max)
    }

    /// Draws the world `blend` of the way from the last frame to this one.
    pub fn draw(&mut self, canvas: &mut Canvas, world: &World, cast: &Cast, blend: f64, time: &TimeFactor, look: Look) {
        let real_step = time.factor(60.0);
        let step = if world.in_bullet_time() { time.factor(5.0) } else { real_step };
        self.effects.advance(if world.is_paused() { 0.0 } else { step }, real_step);
        self.slowness = (self.slowness + real_step * if world.in_bullet_time() { 0.2 } else { -0.12 }).clamp(0.0, 1.0);

        let shake = if look.screen_shake { self.effects.shake() } else { (0, 0) };
        let corner = Lens { camera: (0, 0), blend }.between(self.corners[0], self.corners[1]);
        let lens = Lens { camera: (corner.0 + shake.0, corner.1 + shake.1), blend };
        let local = world.players[cast.local];

        let lit = local.map_or(0, |player| player.spawn);
        draw_scenery(canvas, world, lens, self.slowness, lit, |tile| self.effects.bounce(tile));
        let last = self.placard.take();
        self.placard =
            local.and_then(|player| Placard::next(last, world, &player, &look.key_names[0], corner, self.size));
        if let Some(placard) = &self.placard {
            placard.draw(canvas, lens);
        }
        draw_hazards(canvas, world, lens);
        if let Some((pose, track)) = cast.ghost.zip(self.ghost) {
            let picture = actors::picture(pose, seconds(world.timer_frames as i64 * FRAME), false);
            actors::draw_ghost(canvas, lens.place(track.pos, track.moved), picture, pose.faces_left);
        }
        // The local player comes last, and so in front.
        for slot in (1..=MAX_PLAYERS).map(|nth| (cast.local + nth) % MAX_PLAYERS) {
            self.draw_player(canvas, world, slot, lens);
        }
        self.draw_names(canvas, cast, lens);
        self.effects.draw(canvas, lens.camera);
    }

    fn draw_player(&self, canvas: &mut Canvas, world: &World, slot: usize, lens: Lens) {
        let Some((track, player)) = self.tracks[slot].zip(world.players[slot]) else { return };
        let Some(mut pose) = player.pose() else { return };
        // Before the first step no one has touched the floor yet.
        pose.on_ground |= world.timer_frames == 0;
        let (x, y) = lens.place(track.pos, track.moved);
        let clock = if player.clock == ClockId::TOWER { ClockId::PAUSEABLE } else { player.clock };
        let picture = actors::picture(pose, seconds(world.clocks.get(clock).time), track.landing > 0);
        actors::draw_hopper(canvas, (x, y), slot, picture, player.faces_left, Mark::of(world, player.clock));
        if player.meter_percent() < 100 {
            let color = if player.meter_percent() < 25 { palette::RED } else { palette::CYAN };
            canvas.bar((x - 9, y - 27), (18, 2), player.meter_percent(), color);
        }
    }

    /// Each other player's name, over their head, or at the edge nearest to them if they are off
    /// screen. Names that would cover each other are stacked, towards the middle of the pane.
    fn draw_names(&self, canvas: &mut Canvas, cast: &Cast, lens: Lens) {
        let mut taken: Vec<(Point, i32)> = Vec::new();
        for (slot, (name, track)) in cast.names.iter().zip(self.tracks).enumerate() {
            let Some(track) = track else { continue };
            // On a couch a name is only a colour, which a hopper that is in sight shows by itself.
            if slot == cast.local || (cast.players_here > 1 && self.distance_off_screen(track.pos) == 0) {
                continue;
            }
            let (x, y) = lens.place(track.pos, track.moved);
            let half = font::width(name) / 2 + 3;
            let (x, mut y) = (x.clamp(half, self.size.0 - half), (y - 38).clamp(26, self.size.1 - LINE - 2));
            let step = if y < self.size.1 / 3 { LINE } else { -LINE };
            while taken.iter().any(|&(at, other)| (at.0 - x).abs() < half + other && (at.1 - y).abs() < LINE) {
                y += step;
            }
            taken.push(((x, y), half));
            canvas.text((x, y), pen(palette::PLAYERS[slot]).centred().outlined(), name);
        }
    }

    /// The level with no players, from any corner: for the editor, and for a picture of the whole map.
    pub fn draw_from(canvas: &mut Canvas, world: &World, camera: Point) {
        let lens = Lens { camera, blend: 1.0 };
        draw_scenery(canvas, world, lens, 0.0, 0, |_| 0);
        draw_hazards(canvas, world, lens);
    }
}

/// Once the bell has been rung: the point between it and the dial that it has started, if there is one.
fn rung_bell(world: &World) -> Option<Point> {
    let things = || world.level().things.iter().zip(&world.things);
    let (def, bell) = things().find(|(def, thing)| matches!(def.kind, Kind::Bell { .. }) && thing.age != 0)?;
    let dial = things().find(|(dial, thing)| {
        matches!(dial.kind, Kind::Dial(_)) && def.kind == Kind::Bell { starts: Some(thing.clock) }
    });
    let between = (bell.pos + dial.map_or(bell.pos, |(_, dial)| dial.pos)).scaled(1, 2);
    Some(pixels(between + Vec2::new(TILE / 2, 3 * TILE)))
}

fn draw_scenery(
    canvas: &mut Canvas,
    world: &World,
    lens: Lens,
    slowness: f64,
    lit: u16,
    bounce: impl Fn(Point) -> i32,
) {
    canvas.in_bands(|canvas, rows| {
        if tiles::walls_cover(world.level(), lens.camera, rows) {
            return;
        }
        backdrop::draw(canvas, world.level().theme, lens.camera, seconds(world.clocks.get(ClockId::TOWER).time));
        if slowness > 0.0 {
            canvas.tint((0, 0), (WIDTH, HEIGHT), palette::BLUE, (slowness * 56.0) as u32);
        }
    });
    actors::draw_dials(canvas, world, lens);
    tiles::draw_fixtures(canvas, world, lens.camera, lit, bounce);
    tiles::draw_walls(canvas, world.level(), lens.camera);
}

/// Spikes, and all that lives on a clock.
fn draw_hazards(canvas: &mut Canvas, world: &World, lens: Lens) {
    tiles::draw_spikes(canvas, world.level(), lens.camera);
    actors::draw_things(canvas, world, lens);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::world::sim::PIXEL;

    #[test]
    fn teleport_is_not_blended() {
        let start = Track::next(None, Vec2::ZERO, Vec2::ZERO);
        assert_eq!(Track::next(Some(start), Vec2::new(TILE, 0), Vec2::ZERO).moved.x, TILE);
        assert_eq!(Track::next(Some(start), Vec2::new(TELEPORT, 0), Vec2::ZERO).moved.x, 0);
    }

    #[test]
    fn correction_is_spread_over_half_a_second() {
        let (start, truth) = (Track::next(None, Vec2::ZERO, Vec2::ZERO), Vec2::new(32 * PIXEL, 0));
        let first = Track::next(Some(start), truth, Vec2::ZERO - truth);
        let later = (0..20).fold(first, |track, _| Track::next(Some(track), truth, Vec2::ZERO));
        assert_eq!(first.pos.x, 8 * PIXEL);
        assert!((later.pos - truth).reach() < PIXEL);
    }
}
