//! One player's view of the world: the state that it keeps from frame to frame, and the order in which it draws.

use super::camera::Camera;
use super::effects::Effects;
use super::forecast::{Forecast, TELEPORT_DISTANCE};
use super::labels::{self, Wording};
use super::lever_guide::LeverGuide;
use super::options::DrawOptions;
use super::projection::Projection;
use super::roster::Roster;
use super::screenful::Screenful;
use super::sign::SignText;
use super::time_look::{Pace, TimeLook};
use super::units::pixels;
use super::{actors, backdrop, bell, inlays, tiles, zones};
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, WIDTH, mix};
use crate::game::view::paint::font::{LINE, pen};
use crate::game::view::paint::widgets::seconds;
use crate::game::view::paint::{font, palette};
use crate::game::world::sim::{ClockId, Event, EventKind, FRAME, Life, MAX_PLAYERS, Vec2, World};
use crate::timing::TimeFactor;

/// A player's character is drawn squashed for this many frames after landing.
const LANDING_FRAMES: u8 = 3;

/// A `Smoothed` is the position at which a character is drawn. When the server corrects the true position, this one
/// follows over several frames instead of jumping.
#[derive(Clone, Copy)]
struct Smoothed {
    pos: Vec2,
    /// This is how far the character is drawn from its true position, to hide the jump when the server corrects that
    /// position. It shrinks every frame.
    error: Vec2,
    /// This counts the frames for which the character is still to be drawn squashed after landing.
    landing: u8,
}

impl Smoothed {
    fn next(last: Option<Self>, pos: Vec2, correction: Vec2) -> Self {
        match last {
            Some(last) if (pos - last.pos).max_abs() < TELEPORT_DISTANCE => {
                let error = (last.error + correction).scaled(3, 4);
                Self { pos: pos + error, error, landing: last.landing.saturating_sub(1) }
            }
            _ => Self { pos, error: Vec2::ZERO, landing: 0 },
        }
    }

    /// Returns where on screen to draw this character, who is the player in `slot`.
    fn on_screen(self, slot: usize, projection: Projection) -> Point {
        projection.on_screen(projection.forecast.player(slot, self.pos - self.error, self.error))
    }
}

/// A `Pane` is one player's view of the game, which fills the screen or a part of a split screen, with its own camera
/// and effects. It draws at the top left of a canvas, and the caller must discard whatever lands outside its size.
pub struct Pane {
    size: Point,
    camera: Camera,
    /// This is the position in the level, in pixels, of the view's top left corner.
    corner: Point,
    players: [Option<Smoothed>; MAX_PLAYERS],
    effects: Effects,
    sign: Option<SignText>,
    lever_guide: Option<LeverGuide>,
    /// This pair is the level's id and the level timer's frame count when this view was last updated. A jump in either
    /// shows that the level has changed or restarted, or that a replay has skipped to another time.
    last_seen: Option<(u64, u64)>,
    /// The screen is tinted blue while the game is in slow motion. This is how far that tint has faded in, from 0 to 1.
    tint: f64,
}

impl Pane {
    pub fn new(size: Point) -> Self {
        Self {
            size,
            camera: Camera::new((0, 0), size),
            corner: (0, 0),
            players: [None; MAX_PLAYERS],
            effects: Effects::new(),
            sign: None,
            lever_guide: None,
            last_seen: None,
            tint: 0.0,
        }
    }

    /// Moves the camera and starts the visual effects for this frame's `events`. Call it once a frame, whether or not
    /// the frame is drawn.
    pub fn update(&mut self, world: &World, roster: &Roster, events: &[Event]) {
        let (level, timer) = (world.level(), world.timer_frames);
        if !self.last_seen.is_some_and(|(id, last)| id == level.id && last.abs_diff(timer) <= 8) {
            *self = Self::new(self.size);
            let start = world.players[roster.local].map_or(level.spawns[0], |player| player.pos);
            self.camera = Camera::new(pixels(start), self.size);
        }
        self.last_seen = Some((level.id, timer));

        let local = self.players[roster.local].zip(world.players[roster.local]);
        let was_shown = local.is_some_and(|(shown, player)| (player.pos - shown.pos).max_abs() < TELEPORT_DISTANCE);
        for (slot, shown) in self.players.iter_mut().enumerate() {
            let player = world.players[slot].filter(|player| player.life == Life::Alive);
            *shown = player.map(|player| Smoothed::next(*shown, player.pos, roster.corrections[slot]));
        }

        if let Some((shown, player)) = self.players[roster.local].zip(world.players[roster.local]) {
            if was_shown {
                self.camera.follow(pixels(shown.pos), player.on_ground());
            } else {
                self.camera = Camera::new(pixels(shown.pos), self.size);
            }
        }
        if self.players[roster.local].is_none()
            && let Some(bell) = bell::focus(world)
        {
            self.camera.drift_to(bell);
        }
        self.corner = self.camera.corner(pixels(level.size()));
        let (last, player) = (self.lever_guide.take(), world.players[roster.local]);
        self.lever_guide = player.and_then(|player| LeverGuide::next(last, world, player.middle()));

        for event in events {
            if self.distance_off_screen(event.pos) < 32 {
                self.effects.add(event, event.player == Some(roster.local));
            }
            if event.kind == EventKind::Land
                && let Some(slot) = event.player
                && let Some(shown) = &mut self.players[slot]
            {
                shown.landing = LANDING_FRAMES;
            }
        }
    }

    /// Returns how many pixels a position in the world lies outside this player's view, or 0 if it is in view.
    pub fn distance_off_screen(&self, pos: Vec2) -> i32 {
        let ((x, y), (left, top)) = (pixels(pos), self.corner);
        [left - x, x - left - self.size.0, top - y, y - top - self.size.1].into_iter().fold(0, i32::max)
    }

    /// Returns how many pixels a position in the world lies to the right of this view's left edge.
    pub fn x_in_view(&self, pos: Vec2) -> i32 {
        pixels(pos).0 - self.corner.0
    }

    /// Advances the particles, the screen shake and the slow-motion tint. Call it once before each picture is drawn.
    pub fn animate(&mut self, world: &World, time: &TimeFactor) {
        let real_step = time.factor(60.0);
        let step = if world.in_bullet_time() { time.factor(5.0) } else { real_step };
        self.effects.advance(if world.is_paused() { 0.0 } else { step }, real_step);
        self.tint = (self.tint + real_step * if world.in_bullet_time() { 0.2 } else { -0.12 }).clamp(0.0, 1.0);
    }

    /// Returns the view's top left corner, in the level's pixels, once the camera has followed the player in `slot`
    /// through `forecast`.
    fn corner_in(&self, forecast: &Forecast, slot: usize) -> Point {
        let mut camera = self.camera;
        forecast.follow(self.corner, |next| {
            match self.players[slot] {
                Some(shown) => {
                    let pose = next.players[slot]?.pose()?;
                    camera.follow(pixels(pose.pos + shown.error), pose.on_ground);
                }
                None => camera.drift_to(bell::focus(next)?),
            }
            Some(camera.corner(pixels(next.level().size())))
        })
    }

    /// Draws one player's view of the world, with moving things where `forecast` puts them.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        world: &World,
        roster: &Roster,
        forecast: &Forecast,
        options: DrawOptions,
    ) {
        let shake = if options.screen_shake { self.effects.shake() } else { (0, 0) };
        let corner = self.corner_in(forecast, roster.local);
        let projection = Projection { camera: (corner.0 + shake.0, corner.1 + shake.1), size: self.size, forecast };
        let local = world.players[roster.local];

        let checkpoint = local.map_or(0, |player| player.spawn);
        let tint = if options.bullet_time_tint { self.tint } else { 0.0 };
        let screen = &Screenful::new(world.level(), projection.camera);
        draw_scenery(canvas, world, projection, screen, tint, checkpoint, &self.effects);
        if let Some(guide) = &self.lever_guide {
            guide.draw_lines(canvas, world, projection);
        }
        let (last, keys) = (self.sign.take(), &options.key_names[0]);
        let (left, top) = if self.size == (WIDTH, HEIGHT) { options.free_corner } else { (0, 0) };
        let (free_corner, free_size) = ((corner.0 + left, corner.1 + top), (self.size.0 - left, self.size.1 - top));
        self.sign = local.and_then(|player| SignText::next(last, world, &player, keys, free_corner, free_size));
        if let Some(sign) = &self.sign {
            sign.draw(canvas, projection.camera);
        }
        if let Some(guide) = &self.lever_guide {
            guide.draw_arrows(canvas, world, projection);
        }
        draw_hazards(canvas, world, projection, screen);
        if !bell::is_finale(world) {
            labels::draw(
                canvas,
                world,
                projection,
                screen,
                if options.has_words { Wording::Words } else { Wording::Marks },
            );
        }
        if let Some(&Some(pose)) = roster.ghost.first() {
            let at = forecast.follow(pixels(pose.pos), |next| {
                Some(pixels((*roster.ghost.get((next.timer_frames - world.timer_frames) as usize)?)?.pos))
            });
            let sprite = actors::hopper_sprite(pose, seconds(world.timer_frames as i64 * FRAME), false);
            actors::draw_ghost(canvas, projection.on_screen(at), sprite, pose.faces_left);
        }
        // The local player is drawn last, and so in front.
        for slot in (1..=MAX_PLAYERS).map(|nth| (roster.local + nth) % MAX_PLAYERS) {
            self.draw_player(canvas, world, slot, projection);
        }
        self.draw_names(canvas, roster, projection);
        self.effects.draw(canvas, projection.camera);
    }

    fn draw_player(&self, canvas: &mut Canvas, world: &World, slot: usize, projection: Projection) {
        let Some((shown, player)) = self.players[slot].zip(world.players[slot]) else { return };
        let Some(mut pose) = player.pose() else { return };
        // Before the first step no player has touched the floor yet, but none should look as if they were falling.
        pose.on_ground |= world.timer_frames == 0;
        let (x, y) = shown.on_screen(slot, projection);
        let clock = if player.clock == ClockId::TOWER { ClockId::PAUSEABLE } else { player.clock };
        let sprite = actors::hopper_sprite(pose, seconds(world.clocks.get(clock).time), shown.landing > 0);
        let past = || pixels(pose.velocity.scaled(-TimeLook::MOMENT, FRAME));
        let look = TimeLook::new(Pace::of(world, player.clock), past);
        actors::draw_hopper(canvas, (x, y), slot, sprite, player.faces_left, look);
        if player.meter_percent() < 100 {
            let color = if player.meter_percent() < 25 { palette::RED } else { palette::CYAN };
            canvas.bar((x - 9, y - 27), (18, 2), player.meter_percent(), color);
        }
    }

    /// Draws each other player's name over their head, or at the nearest edge of this view if they are outside it.
    /// Names that would overlap are stacked towards the middle of the view.
    fn draw_names(&self, canvas: &mut Canvas, roster: &Roster, projection: Projection) {
        let mut taken: Vec<(Point, i32)> = Vec::new();
        for (slot, (name, shown)) in roster.names.iter().zip(self.players).enumerate() {
            let Some(shown) = shown else { continue };
            // In split screen a player's name is only their colour, so it is not needed while they are in sight.
            if slot == roster.local || (roster.local_players > 1 && self.distance_off_screen(shown.pos) == 0) {
                continue;
            }
            let (x, y) = shown.on_screen(slot, projection);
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

    /// Draws a level without players, for the editor or for a picture of a whole map. `camera` is the position in the
    /// level, in pixels, of the screen's top left corner.
    pub fn draw_level(canvas: &mut Canvas, world: &World, camera: Point) {
        let projection = Projection { camera, size: (WIDTH, HEIGHT), forecast: &Forecast::default() };
        let screen = &Screenful::new(world.level(), camera);
        draw_scenery(canvas, world, projection, screen, 0.0, 0, &Effects::new());
        draw_hazards(canvas, world, projection, screen);
        labels::draw(canvas, world, projection, screen, Wording::Numbers);
    }
}

/// Draws everything that lies behind the hazards and the players: the background, the clock faces and the tiles. `tint`
/// is the strength of the slow-motion tint, from 0 to 1, and `spawn` is the checkpoint to light up.
fn draw_scenery(
    canvas: &mut Canvas,
    world: &World,
    projection: Projection,
    screen: &Screenful,
    tint: f64,
    spawn: u16,
    effects: &Effects,
) {
    let daylight = bell::daylight(world);
    canvas.in_bands(|canvas, rows| {
        let open = screen.open_span(rows.clone());
        if open.is_empty() {
            return;
        }
        backdrop::draw(canvas, world, projection, open.clone());
        if tint > 0.0 {
            canvas.light((open.start, 0), (open.len() as i32, HEIGHT), mix(0, palette::BLUE, (tint * 44.0) as u32));
        }
        if daylight > 0.0 {
            bell::draw_daylight(canvas, daylight, rows);
        }
    });
    actors::draw_dials(canvas, world, projection);
    if !bell::is_finale(world) {
        zones::draw(canvas, world, screen);
    }
    tiles::draw_fixtures(canvas, world, screen, spawn, effects);
    tiles::draw_walls(canvas, world.level(), screen);
    inlays::draw(canvas, world, screen);
}

/// Draws the level's exits, spikes, bullets and moving objects.
fn draw_hazards(canvas: &mut Canvas, world: &World, projection: Projection, screen: &Screenful) {
    tiles::draw_exits_and_spikes(canvas, world, screen);
    actors::draw_things(canvas, world, projection);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::world::sim::PIXEL;

    #[test]
    fn correction_that_is_a_teleport_is_shown_at_once() {
        let (start, truth) = (Smoothed::next(None, Vec2::ZERO, Vec2::ZERO), Vec2::new(TELEPORT_DISTANCE, 0));
        assert_eq!(Smoothed::next(Some(start), truth, Vec2::ZERO - truth).pos, truth);
    }

    #[test]
    fn correction_is_spread_over_half_a_second() {
        let (start, truth) = (Smoothed::next(None, Vec2::ZERO, Vec2::ZERO), Vec2::new(32 * PIXEL, 0));
        let first = Smoothed::next(Some(start), truth, Vec2::ZERO - truth);
        let later = (0..20).fold(first, |shown, _| Smoothed::next(Some(shown), truth, Vec2::ZERO));
        assert_eq!(first.pos.x, 8 * PIXEL);
        assert!((later.pos - truth).max_abs() < PIXEL);
    }
}
