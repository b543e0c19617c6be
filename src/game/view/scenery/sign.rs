//! The text box of a sign in a level, and the search for a place for it that hides neither the player's path nor a
//! hazard.

use super::options::KeyNames;
use super::units::pixels;
use crate::game::view::paint::canvas::{Canvas, Point};
use crate::game::view::paint::font::{LINE, pen};
use crate::game::view::paint::{font, palette};
use crate::game::world::sim::{Kind, Level, PIXEL, Player, Rect, TILE, Tile, Vec2, World};

const TEXT_WIDTH: i32 = 220;
/// A sign's text is kept out of the top `1 / HUD_SHARE` of the view, which is left to the heads-up display (HUD).
const HUD_SHARE: i32 = 4;
/// A sign's text box is placed where it hides no bullets. To work out where bullets can go, a cannon is assumed to
/// shoot at most this many tiles far.
const MAX_SHOT_TILES: i32 = 64;
/// A sign's text box goes in the position with the lowest penalty. This is the penalty for each dangerous tile that it
/// would cover.
const DEADLY_COST: i32 = 1000;
/// A sign's text box goes in the position with the lowest penalty. This is the penalty for each tile that it would
/// cover and that the player may need to see, such as the air just above the sign's floor.
const PATH_COST: i32 = 12;
/// A sign's text box goes in the position with the lowest penalty. This is the penalty for each tile of empty air, away
/// from the player's path, that it would cover.
const AIR_COST: i32 = 1;

/// A `SignText` is the box of text that appears while a player stands near a sign in a level.
pub struct SignText {
    sign: Point,
    lines: Vec<String>,
    size: Point,
    /// This is the text box's top left corner, in the level's pixels. It is kept from frame to frame, so that the text
    /// stands still.
    corner: Point,
}

impl SignText {
    /// Returns the text box to show for the sign that `player` stands near, or `None` if they are near no sign. It
    /// keeps the position of `last`, the box drawn in the previous frame, if it can. `camera` and `view` are the top
    /// left corner and the size of the visible part of the level, in pixels.
    pub fn next(
        last: Option<Self>,
        world: &World,
        player: &Player,
        keys: &KeyNames,
        camera: Point,
        view: Point,
    ) -> Option<Self> {
        let (sign, text) = nearest_sign(world.level(), player)?;
        let placeholders = ["{left}", "{right}", "{jump}", "{bullet}"].into_iter().zip(keys);
        let mut text = text.to_owned();
        for (placeholder, key) in placeholders {
            text = text.replace(placeholder, &format!("[{key}]"));
        }
        let lines: Vec<String> = wrap_evenly(&text).into_iter().map(String::from).collect();
        let size = (lines.iter().map(|line| font::width(line)).max().unwrap_or(0) + 14, lines.len() as i32 * LINE + 8);
        let is_in_view = |(x, y): Point| {
            (0..=view.0 - size.0).contains(&(x - camera.0)) && (0..=view.1 - size.1).contains(&(y - camera.1))
        };
        let corner = match last {
            Some(last) if last.sign == sign && last.size == size && is_in_view(last.corner) => last.corner,
            _ => best_corner(world, sign, size, camera, view),
        };
        Some(Self { sign, lines, size, corner })
    }

    /// Draws the sign's text box. Call it before drawing the hazards and the players, so that it can never cover one.
    pub fn draw(&self, canvas: &mut Canvas, camera: Point) {
        let (left, top) = (self.corner.0 - camera.0, self.corner.1 - camera.1);
        canvas.panel((left, top), self.size, palette::BRASS);
        for (nth, line) in (0..).zip(&self.lines) {
            canvas.text((left + self.size.0 / 2, top + 4 + nth * LINE), pen(palette::PAPER).centred(), line);
        }
    }
}

/// Breaks a sign's text into lines of about equal length, so that no word is left alone on the last.
fn wrap_evenly(text: &str) -> Vec<&str> {
    let lines = font::wrap(text, TEXT_WIDTH);
    let even_width = font::width(text) / lines.len().max(1) as i32;
    let mut narrower = (even_width..TEXT_WIDTH).step_by(12).map(|width| font::wrap(text, width));
    narrower.find(|even| even.len() == lines.len()).unwrap_or(lines)
}

fn nearest_sign<'a>(level: &'a Level, player: &Player) -> Option<(Point, &'a str)> {
    let (column, row) = player.middle().tile();
    let mut cells = [0, 1, -1, 2, -2, 3, -3].into_iter().flat_map(|dx| (0..4).map(move |dy| (column + dx, row + dy)));
    cells.find_map(|(x, y)| match level.tile(x, y) {
        Tile::Sign(sign) => Some(((x, y), level.signs[usize::from(sign)].as_str())),
        _ => None,
    })
}

/// Returns where to put the top left corner of a sign's text box of `size` pixels: a tile-aligned position in view that
/// is near the sign and hides as little as possible of the hazards and the player's path.
fn best_corner(world: &World, sign: Point, size: Point, camera: Point, view: Point) -> Point {
    let seen = Rect::pixels(camera.0, camera.1 + view.1 / HUD_SHARE, camera.0 + view.0, camera.1 + view.1);
    let (first, last) = (seen.min.tile(), seen.max.tile());
    let index = |(column, row): Point| ((row - first.1) * (last.0 - first.0 + 1) + column - first.0) as usize;
    let mut costs = vec![0; index(last) + 1];
    for (column, row) in seen.tiles() {
        costs[index((column, row))] = match world.level().tile(column, row) {
            Tile::Wall => 0,
            Tile::Spikes(_) => DEADLY_COST,
            Tile::Air if !(sign.1 - 4..=sign.1).contains(&row) => AIR_COST,
            _ => PATH_COST,
        };
    }
    for area in danger_areas(world).filter(|area| area.overlaps(seen)) {
        let within = |at: Vec2| Vec2::new(at.x.clamp(seen.min.x, seen.max.x), at.y.clamp(seen.min.y, seen.max.y));
        let visible = Rect { min: within(area.min), max: within(area.max) };
        for cell in visible.tiles() {
            costs[index(cell)] = DEADLY_COST;
        }
    }

    let text_box = Rect::pixels(0, 0, size.0, size.1);
    let boxes = seen.tiles().map(|(column, row)| text_box.at(Vec2::tiles(column, row) + Vec2::new(PIXEL, PIXEL)));
    // The margin at the sides leaves the camera room to move.
    let margin = Vec2::new((view.0 - size.0) / 6 * PIXEL, 0);
    let (min, max) = (seen.min + margin, seen.max - margin);
    let fits = |rect: &Rect| rect.min.x >= min.x && rect.max.x <= max.x && rect.min.y >= min.y && rect.max.y <= max.y;
    let cost = |rect: &Rect| {
        let away = (rect.min + rect.max).scaled(1, 2) - Vec2::tiles(sign.0, sign.1);
        rect.tiles().map(|cell| costs[index(cell)]).sum::<i32>() + 4 * (away.x.abs() + away.y.abs()) / TILE
    };
    boxes.filter(fits).min_by_key(cost).map_or((camera.0 + 4, camera.1 + 4), |rect| pixels(rect.min))
}

/// Returns rectangles that together cover everywhere that the level's moving objects and their bullets can go.
fn danger_areas(world: &World) -> impl Iterator<Item = Rect> {
    world.level().things.iter().zip(&world.things).flat_map(|(def, thing)| {
        let body = match def.kind {
            Kind::Gate(gate) => def.kind.shape(gate.falls_in).1,
            Kind::Cannon(cannon) => {
                let hits_wall = |&tiles: &i32| {
                    let (column, row) = (thing.pos + cannon.aim.times(tiles * TILE)).tile();
                    world.level().tile(column, row) == Tile::Wall
                };
                let range = (1..MAX_SHOT_TILES).find(hits_wall).unwrap_or(MAX_SHOT_TILES);
                def.kind.shape(0).1.swept(cannon.aim.times(range * TILE))
            }
            _ => def.kind.shape(0).1,
        };
        let start = thing.pos - def.motion.offset(thing.age);
        (0..24).map(move |step| body.at(start + def.motion.offset(def.motion.period * step / 24)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::view::scenery::camera::Camera;
    use crate::game::view::{HEIGHT, WIDTH};
    use crate::game::world::replay::{Replay, ReplayStep};

    #[test]
    fn text_is_clear_of_hazards_and_the_player_all_along_each_built_in_run() {
        let keys = ["Left", "Right", "Space", "Left Shift"].map(String::from);
        let mut frames_with_text = 0;
        let runs_of = |(index, stem)| {
            let every_cog = format!("{}/tests/every-cog/{stem}.replay", env!("CARGO_MANIFEST_DIR"));
            [Replay::built_in(index), Replay::open(every_cog.as_ref())]
        };
        for run in crate::game::world::level::built_in_stems().into_iter().enumerate().flat_map(runs_of) {
            let (mut sign_text, mut camera) = (None, None);
            let check = |ReplayStep { world, .. }: ReplayStep| {
                let (level, Some(player)) = (world.level(), world.players[0]) else { return Ok(()) };
                let camera = camera.get_or_insert_with(|| Camera::new(pixels(player.pos), (WIDTH, HEIGHT)));
                camera.follow(pixels(player.pos), player.on_ground());
                let corner = camera.corner(pixels(level.size()));
                sign_text = SignText::next(sign_text.take(), world, &player, &keys, corner, (WIDTH, HEIGHT));
                if let Some(SignText { corner: (x, y), size, lines, .. }) = &sign_text {
                    let covered = Rect::pixels(*x, *y, x + size.0, y + size.1);
                    let hides = covered.overlaps(player.body())
                        || covered.tiles().any(|(column, row)| matches!(level.tile(column, row), Tile::Spikes(_)))
                        || world.bodies(level).any(|body| body.contact.is_deadly() && body.rect.overlaps(covered));
                    let feet = pixels(player.pos);
                    assert!(!hides, "{}: {lines:?} at {x}, {y}, with the player at {feet:?}", level.name);
                    frames_with_text += 1;
                }
                Ok(())
            };
            run.unwrap().play(check).unwrap();
        }
        assert!(frames_with_text > 1000);
    }
}
