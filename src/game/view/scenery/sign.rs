//! A sign's text, and a place for it that is clear of the way and of all that is deadly.

use super::actors::{Lens, pixels};
use super::options::KeyNames;
use crate::game::view::paint::canvas::{Canvas, Point};
use crate::game::view::paint::font::{LINE, pen};
use crate::game::view::paint::{font, palette};
use crate::game::world::sim::{Kind, Level, PIXEL, Player, Rect, TILE, Tile, Vec2, World};

const TEXT_WIDTH: i32 = 220;
/// The HUD and the level's name take the top of the picture: one part in this many.
const HUD_SHARE: i32 = 4;
/// In tiles. A cannon that is farther off than this is not reckoned with.
const LONGEST_SHOT: i32 = 64;
/// What it costs to cover a tile, where being a tile farther from the sign costs 1.
const DEADLY: i32 = 1000;
const ON_THE_WAY: i32 = 12;
const OPEN: i32 = 1;

/// The text of the sign that a player is by.
pub struct Placard {
    sign: Point,
    lines: Vec<String>,
    size: Point,
    /// In the level's pixels. It is chosen once, so that the text stands still.
    corner: Point,
}

impl Placard {
    /// `last` is what showed in the last picture. `camera` and `view` are the corner and the size of this one.
    pub fn next(
        last: Option<Self>,
        world: &World,
        player: &Player,
        keys: &KeyNames,
        camera: Point,
        view: Point,
    ) -> Option<Self> {
        let (sign, text) = nearest_sign(world.level(), player)?;
        let marks = ["{left}", "{right}", "{jump}", "{bullet}"].into_iter().zip(keys);
        let text = marks.fold(text.to_owned(), |text, (mark, key)| text.replace(mark, &format!("[{key}]")));
        let lines: Vec<String> = font::wrap(&text, TEXT_WIDTH).into_iter().map(String::from).collect();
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

    /// Draw it before the hazards and the players, so that it can never cover one.
    pub fn draw(&self, canvas: &mut Canvas, lens: Lens) {
        let (left, top) = (self.corner.0 - lens.camera.0, self.corner.1 - lens.camera.1);
        canvas.panel((left, top), self.size, palette::BRASS);
        for (nth, line) in (0..).zip(&self.lines) {
            canvas.text((left + self.size.0 / 2, top + 4 + nth * LINE), pen(palette::PAPER).centred(), line);
        }
    }
}

fn nearest_sign<'a>(level: &'a Level, player: &Player) -> Option<(Point, &'a str)> {
    let (column, row) = player.middle().tile();
    let mut cells = [0, 1, -1, 2, -2, 3, -3].into_iter().flat_map(|dx| (0..4).map(move |dy| (column + dx, row + dy)));
    cells.find_map(|(x, y)| match level.tile(x, y) {
        Tile::Sign(sign) => Some(((x, y), level.signs[usize::from(sign)].as_str())),
        _ => None,
    })
}

/// Of the places in view that are in line with the tiles, the one that costs least.
fn best_corner(world: &World, sign: Point, size: Point, camera: Point, view: Point) -> Point {
    let seen = Rect::pixels(camera.0, camera.1 + view.1 / HUD_SHARE, camera.0 + view.0, camera.1 + view.1);
    let (first, last) = (seen.min.tile(), seen.max.tile());
    let index = |(column, row): Point| ((row - first.1) * (last.0 - first.0 + 1) + column - first.0) as usize;
    let mut costs = vec![0; index(last) + 1];
    for (column, row) in seen.tiles() {
        costs[index((column, row))] = match world.level().tile(column, row) {
            Tile::Wall => 0,
            Tile::Spikes(_) => DEADLY,
            Tile::Air if !(sign.1 - 4..=sign.1).contains(&row) => OPEN,
            _ => ON_THE_WAY,
        };
    }
    for haunt in haunts(world).filter(|haunt| haunt.overlaps(seen)) {
        let within = |at: Vec2| Vec2::new(at.x.clamp(seen.min.x, seen.max.x), at.y.clamp(seen.min.y, seen.max.y));
        Rect { min: within(haunt.min), max: within(haunt.max) }.tiles().for_each(|cell| costs[index(cell)] = DEADLY);
    }

    let boxes = seen
        .tiles()
        .map(|(column, row)| Rect::pixels(0, 0, size.0, size.1).at(Vec2::tiles(column, row) + Vec2::new(PIXEL, PIXEL)));
    // The margin at the sides leaves the camera room to move.
    let fits = |rect: &Rect| {
        let margin = (view.0 - size.0) / 6 * PIXEL;
        rect.min.x >= seen.min.x + margin
            && rect.max.x <= seen.max.x - margin
            && rect.min.y >= seen.min.y
            && rect.max.y <= seen.max.y
    };
    let cost = |rect: &Rect| {
        let away = (rect.min + rect.max).scaled(1, 2) - Vec2::tiles(sign.0, sign.1);
        rect.tiles().map(|cell| costs[index(cell)]).sum::<i32>() + 4 * (away.x.abs() + away.y.abs()) / TILE
    };
    boxes.filter(fits).min_by_key(cost).map_or((camera.0 + 4, camera.1 + 4), |rect| pixels(rect.min))
}

/// For each thing, a box around everywhere that it and its bullets go.
fn haunts(world: &World) -> impl Iterator<Item = Rect> {
    world.level().things.iter().zip(&world.things).flat_map(|(def, thing)| {
        let body = match def.kind {
            Kind::Gate(gate) => def.kind.shape(gate.falls_in).1,
            Kind::Cannon(cannon) => {
                let is_open = |&tiles: &i32| {
                    let (column, row) = (thing.pos + cannon.aim.times(tiles * TILE)).tile();
                    world.level().tile(column, row) != Tile::Wall
                };
                let range = (1..LONGEST_SHOT).find(|tiles| !is_open(tiles)).unwrap_or(LONGEST_SHOT);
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
    use crate::game::world::replay::{Moment, Replay};

    #[test]
    fn text_is_clear_of_hazards_and_the_player_all_along_each_built_in_run() {
        let keys = ["Left", "Right", "Space", "Left Shift"].map(String::from);
        let mut frames_with_text = 0;
        for index in 0..crate::game::world::level::built_in_stems().len() {
            let (mut placard, mut camera) = (None, None);
            let look = |Moment { world, .. }: Moment| {
                let (level, Some(player)) = (world.level(), world.players[0]) else { return Ok(()) };
                let camera = camera.get_or_insert_with(|| Camera::on(pixels(player.pos), (WIDTH, HEIGHT)));
                camera.follow(pixels(player.pos), player.on_ground());
                placard = Placard::next(
                    placard.take(),
                    world,
                    &player,
                    &keys,
                    camera.corner(pixels(level.size())),
                    (WIDTH, HEIGHT),
                );
                if let Some(Placard { corner: (x, y), size, lines, .. }) = &placard {
                    let covered = Rect::pixels(*x, *y, x + size.0, y + size.1);
                    let hides = covered.overlaps(player.body())
                        || covered.tiles().any(|(column, row)| matches!(level.tile(column, row), Tile::Spikes(_)))
                        || world.bodies(level).any(|body| body.contact.is_deadly() && body.rect.overlaps(covered));
                    assert!(
                        !hides,
                        "{}: {lines:?} at {x}, {y}, with the player at {:?}",
                        level.name,
                        pixels(player.pos)
                    );
                    frames_with_text += 1;
                }
                Ok(())
            };
            Replay::built_in(index).unwrap().play(look).unwrap();
        }
        assert!(frames_with_text > 1000);
    }
}
