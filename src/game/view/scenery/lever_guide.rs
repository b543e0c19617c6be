//! The lines that join the lever near a player to what it changes, and the arrows that point to what is out of view.

use super::clock_mark::ClockMark;
use super::lever_targets::{self, Subject, Target};
use super::looks;
use super::projection::Projection;
use super::units::pixels;
use crate::game::view::paint::art::THINGS;
use crate::game::view::paint::canvas::{Canvas, Point, mix};
use crate::game::view::paint::font::{glyph, pen};
use crate::game::view::paint::palette::{Color, INK, NIGHT};
use crate::game::view::paint::widgets::animation_index;
use crate::game::world::sim::{Cell, ClockId, DESIGN_FPS, Kind, Switch, Tile, Vec2, World};

/// A lever's guide shows while the player is within this many columns and rows of the lever.
const REACH: Cell = (9, 6);
/// The guide of a lever that has been pulled stays for this many frames after the player has left it.
const LINGER_FRAMES: u32 = 3 * DESIGN_FPS / 2;
/// The HUD covers this many pixels at the top of a view.
const HUD_HEIGHT: i32 = 24;
/// The HUD's countdowns reach down to this point from the top left corner of a view.
const COUNTDOWN_CORNER: Point = (230, 42);
/// The middle of an arrow is this many pixels from the edge of the view.
const ARROW_INSET: i32 = 22;
/// Arrows that would be closer than this many pixels are drawn as one.
const ARROW_GAP: i32 = 28;

/// A `LeverGuide` shows a player what one lever is tied to.
pub struct LeverGuide {
    cell: Cell,
    switch: Switch,
    targets: Vec<Target>,
    /// This counts the frames since the player was last near the lever.
    frames_away: u32,
}

/// An `Arrow` stands at the edge of a view, and points to a target beyond it. Both points are on screen.
struct Arrow {
    at: Point,
    toward: Point,
    target: Target,
}

impl LeverGuide {
    /// Returns the guide to show to a player whose middle is at `player`, given the `last` frame's guide. Call it once
    /// a frame.
    pub fn next(last: Option<Self>, world: &World, player: Vec2) -> Option<Self> {
        match (nearest_lever(world, player.tile()), last) {
            (Some((cell, _)), Some(last)) if last.cell == cell => Some(Self { frames_away: 0, ..last }),
            (Some((cell, switch)), _) => {
                Some(Self { cell, switch, targets: lever_targets::find(world, cell, switch), frames_away: 0 })
            }
            (None, Some(last)) if last.is_pulled(world) && last.frames_away < LINGER_FRAMES => {
                Some(Self { frames_away: last.frames_away + 1, ..last })
            }
            (None, _) => None,
        }
    }

    fn is_pulled(&self, world: &World) -> bool {
        world.clocks.get(self.switch.clock).scale == self.switch.scale
    }

    fn on_screen(&self, target: Target, world: &World, projection: Projection) -> Point {
        let place = |world: &World| pixels(target.subject.place(world, self.cell));
        projection.on_screen(projection.forecast.follow(place(world), |next| Some(place(next))))
    }

    /// Draws the lines from the lever. A line to something out of view ends at its arrow.
    pub fn draw_lines(&self, canvas: &mut Canvas, world: &World, projection: Projection) {
        let color = ClockMark::of_or_grey(world, self.switch.clock).color;
        let from = projection.on_screen((16 * self.cell.0 + 8, 16 * self.cell.1 + 4));
        let strength = if self.is_pulled(world) { 230 } else { 170 };
        let opacity = strength * (LINGER_FRAMES - self.frames_away) / LINGER_FRAMES;
        let march = animation_index(world.clocks.get(ClockId::PAUSEABLE).time, 20.0, 8);
        let with_lines = self.targets.iter().filter(|target| target.has_line);
        let places = with_lines.map(|&target| self.on_screen(target, world, projection));
        let in_view = places.filter(|&place| arrow_place(place, projection.size).is_none());
        let arrows = self.arrows(world, projection).into_iter().filter(|arrow| arrow.target.has_line);
        for to in in_view.chain(arrows.map(|arrow| arrow.at)) {
            draw_arc(canvas, from, to, march, color, opacity);
        }
    }

    /// Returns the arrows that point to the things which a lever changes and which are off the screen.
    fn arrows(&self, world: &World, projection: Projection) -> Vec<Arrow> {
        let mut arrows: Vec<Arrow> = Vec::new();
        // The targets with lines go first, so that their large arrows are the ones that stay.
        for has_line in [true, false] {
            for &target in self.targets.iter().filter(|target| target.has_line == has_line) {
                let toward = self.on_screen(target, world, projection);
                if let Some(at) = arrow_place(toward, projection.size)
                    && arrows.iter().all(|other| (other.at.0 - at.0).abs().max((other.at.1 - at.1).abs()) >= ARROW_GAP)
                {
                    arrows.push(Arrow { at, toward, target });
                }
            }
        }
        arrows
    }

    /// Draws the arrows at the edges of the view. That of a target with a line is large, and carries the target's
    /// picture. The others mostly point to other rooms, and could be taken for the way on. So they show only while the
    /// lever is pulled, one on each side, with the clock's mark.
    pub fn draw_arrows(&self, canvas: &mut Canvas, world: &World, projection: Projection) {
        let mark = ClockMark::of_or_grey(world, self.switch.clock);
        let mut sides_shown = Vec::new();
        for Arrow { at, toward, target } in self.arrows(world, projection) {
            let side = match (toward.0 - at.0, toward.1 - at.1) {
                (dx, dy) if dx.abs() > dy.abs() && dx < 0 => glyph::LEFT,
                (dx, dy) if dx.abs() > dy.abs() => glyph::RIGHT,
                (_, ..0) => glyph::UP,
                _ => glyph::DOWN,
            };
            if target.has_line {
                draw_arrowhead(canvas, at, toward, mark.color);
                for (radius, color) in [(13, INK), (12, mark.color), (10, NIGHT)] {
                    canvas.disc(at, radius, color);
                }
                draw_picture(canvas, world, target.subject, (at.0 - 8, at.1 - 8), mark.color);
            } else if self.is_pulled(world) && !sides_shown.contains(&side) {
                let pen = pen(mix(NIGHT, mark.color, 170)).centred().outlined();
                canvas.text((at.0 + 6, at.1 - 5), pen, &side.to_string());
                mark.draw(canvas, (at.0 - 8, at.1));
            }
            sides_shown.push(side);
        }
    }
}

/// Returns the tile and the settings of the lever that is nearest to the tile `player`, if one is within `REACH`.
fn nearest_lever(world: &World, player: Cell) -> Option<(Cell, Switch)> {
    let level = world.level();
    let offsets = (-REACH.1..=REACH.1).flat_map(|dy| (-REACH.0..=REACH.0).map(move |dx| (dx, dy)));
    let levers = offsets.filter_map(|(dx, dy)| match level.tile(player.0 + dx, player.1 + dy) {
        Tile::Switch(switch) => Some((dx, dy, level.switches[usize::from(switch)])),
        _ => None,
    });
    let (dx, dy, switch) = levers.min_by_key(|&(dx, dy, _)| dx * dx + dy * dy)?;
    Some(((player.0 + dx, player.1 + dy), switch))
}

/// Returns where the arrow to a point on screen goes in a view of `size` pixels, or `None` if the point is in view.
fn arrow_place((x, y): Point, size: Point) -> Option<Point> {
    if (4..size.0 - 4).contains(&x) && (HUD_HEIGHT..size.1 - 4).contains(&y) {
        return None;
    }
    let x = x.clamp(ARROW_INSET, size.0 - ARROW_INSET);
    let top = if x < COUNTDOWN_CORNER.0 { COUNTDOWN_CORNER.1 } else { HUD_HEIGHT };
    Some((x, y.clamp(top + ARROW_INSET, size.1 - ARROW_INSET)))
}

/// Draws a thin dashed line, whose dashes have moved on by `march` pixels. It arches, so that it cannot be taken for a
/// floor or a track.
fn draw_arc(canvas: &mut Canvas, from: Point, to: Point, march: i32, color: Color, opacity: u32) {
    let (dx, dy) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
    let rise = (dx.abs() / 5.0).min(44.0);
    let length = (dx.hypot(dy) + rise) as i32;
    for step in (0..length).filter(|step| (step - march).rem_euclid(8) < 5) {
        let part = f64::from(step) / f64::from(length);
        let (x, y) = (dx * part, dy * part - 4.0 * rise * part * (1.0 - part));
        canvas.tint((from.0 + x.round() as i32, from.1 + y.round() as i32), (1, 1), color, opacity);
    }
}

/// Draws the triangle that sticks out from the disc of a large arrow at `at`, and points to `toward`.
fn draw_arrowhead(canvas: &mut Canvas, at: Point, toward: Point, color: Color) {
    let (reach, length) = (ARROW_INSET - 1, 13);
    let (down, across) = f64::from(toward.1 - at.1).atan2(f64::from(toward.0 - at.0)).sin_cos();
    for y in -reach..=reach {
        for x in -reach..=reach {
            let behind_tip = f64::from(reach) - (f64::from(x) * across + f64::from(y) * down);
            let aside = (f64::from(x) * down - f64::from(y) * across).abs();
            if behind_tip <= f64::from(length) && aside <= 0.8 * behind_tip {
                canvas.fill((at.0 + x, at.1 + y), (1, 1), color);
            }
        }
    }
}

/// Draws a picture of an object or a zone, 16 pixels square, with its top left corner at (x, y).
fn draw_picture(canvas: &mut Canvas, world: &World, subject: Subject, (x, y): Point, zone_color: Color) {
    let Subject::Thing(index) = subject else {
        canvas.tint((x + 2, y + 2), (13, 13), zone_color, 90);
        return canvas.frame((x + 2, y + 2), (13, 13), zone_color);
    };
    let def = &world.level().things[index];
    let (sprite, down) = match def.kind {
        Kind::Platform(_) => (looks::platform(def.motion, 3), 4),
        Kind::Cannon(cannon) => (looks::cannon(cannon, false), 0),
        Kind::Piston(aim) => (looks::piston(aim, def.motion), 0),
        Kind::Saw => (looks::saw(def.motion, 0), 0),
        Kind::Beetle => (looks::beetle(def.motion, 0), -2),
        Kind::Moth => (THINGS.cell(4, 3), 0),
        Kind::Hub => (THINGS.cell(6, 5), 0),
        Kind::Gate(gate) => (looks::gate_foot(gate), 0),
        Kind::Crumble(ledge) => (looks::crumble(ledge, false), 4),
        Kind::Bell { .. } => (THINGS.cell(4, 10), 0),
        Kind::Dial(_) => (THINGS.cell(5, 10), 0),
    };
    canvas.blit(sprite, (x, y + down));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::view::scenery::camera::Camera;
    use crate::game::view::{Forecast, HEIGHT, WIDTH};
    use crate::game::world::level;

    #[test]
    fn all_that_each_built_in_lever_changes_is_in_view_or_pointed_to_and_a_line_shows_before_the_pull() {
        let (forecast, mut pointed_to) = (Forecast::default(), 0);
        for level in level::built_in() {
            let world = World::new(level.clone(), 0);
            for cell in level.cells().filter(|&(x, y)| matches!(level.tile(x, y), Tile::Switch(_))) {
                let (name, player) = (format!("{} at {cell:?}", level.name), Vec2::tiles(cell.0, cell.1));
                // On one side, another lever may be the nearer.
                let from_the_side = |side| LeverGuide::next(None, &world, player + Vec2::tiles(side, 0));
                let guide = [-2, 2].into_iter().filter_map(from_the_side).find(|it| it.cell == cell).expect(&name);
                for size in [(WIDTH, HEIGHT), (WIDTH / 2, HEIGHT / 2)] {
                    let camera = Camera::new(pixels(player), size).corner(pixels(level.size()));
                    let projection = Projection { camera, size, forecast: &forecast };
                    let mut canvas = Canvas::new();
                    guide.draw_lines(&mut canvas, &world, projection);
                    assert!(canvas.pixels() != Canvas::new().pixels(), "{name}");

                    let arrows = guide.arrows(&world, projection);
                    let on_clock = |&index: &usize| world.things[index].clock == guide.switch.clock;
                    for index in (0..world.things.len()).filter(on_clock) {
                        let (x, y) = projection.on_screen(pixels(Subject::Thing(index).place(&world, cell)));
                        if !(0..size.0).contains(&x) || !(0..size.1).contains(&y) {
                            // An arrow is within four tiles of the point of the view that is nearest to the object.
                            let edge = (x.clamp(0, size.0), y.clamp(COUNTDOWN_CORNER.1, size.1));
                            let is_near =
                                |arrow: &Arrow| (arrow.at.0 - edge.0).abs().max((arrow.at.1 - edge.1).abs()) <= 64;
                            assert!(arrows.iter().any(is_near), "{name}: object {index}");
                            pointed_to += 1;
                        }
                    }
                }
            }
        }
        assert!(pointed_to > 0);
    }
}
