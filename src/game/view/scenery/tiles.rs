//! Drawing of the level's tiles: walls, and everything else that stands still. Only tiles on screen are visited.

use super::clock_mark::ClockMark;
use super::effects::Effects;
use super::looks;
use super::screenful::{Screenful, noise};
use crate::game::view::paint::art::{PROPS, THINGS, TILES};
use crate::game::view::paint::canvas::{Canvas, Point};
use crate::game::view::paint::palette::{BRASS, WHITE};
use crate::game::view::paint::widgets::animation_index;
use crate::game::world::sim::{ClockId, Level, Switch, Tile, World};

/// The chain of a lever that hangs in the air reaches up to the ceiling, but for at most this many tiles.
const MAX_CHAIN_TILES: i32 = 24;
pub const SIDES: [Point; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
const CORNERS: [Point; 4] = [(-1, -1), (1, -1), (1, 1), (-1, 1)];

/// Draws the walls, and the chains, cobwebs and lamps that hang from their ceilings.
pub fn draw_walls(canvas: &mut Canvas, level: &Level, screen: &Screenful) {
    let sheet_row = 2 * level.theme as i32;
    let (columns, rows) = screen.in_view();
    for y in rows {
        for cell in columns.clone().map(|x| (x, y)) {
            let open = |(dx, dy): Point| screen.is_open((cell.0 + dx, cell.1 + dy));
            if open((0, 0)) {
                if !open((0, -1)) && open((0, 1)) && noise(cell) % 9 == 0 && level.tile(cell.0, cell.1) == Tile::Air {
                    canvas.blit(TILES.cell(13 + noise(cell) / 9 % 3, sheet_row + 1), screen.place_of(cell));
                }
                continue;
            }
            let around = |[a, b, c, d]: [Point; 4]| [open(a), open(b), open(c), open(d)];
            let (sides, corners, at) = (around(SIDES), around(CORNERS), screen.place_of(cell));
            let exposed =
                i32::from(sides[0]) + 2 * i32::from(sides[1]) + 4 * i32::from(sides[2]) + 8 * i32::from(sides[3]);
            let (column, row) = match exposed {
                0 if corners == [false; 4] && around([(0, -2), (2, 0), (0, 2), (-2, 0)]) == [false; 4] => {
                    (8, sheet_row + 1)
                }
                0 if noise(cell) % 5 == 0 => (4 + noise(cell) / 5 % 4, sheet_row + 1),
                _ => (exposed, sheet_row),
            };
            if exposed == 0 {
                canvas.copy_tile(TILES.cell(column, row), at);
            } else {
                canvas.blit(TILES.cell(column, row), at);
            }
            for corner in 0..4 {
                if corners[corner] && !sides[corner] && !sides[(corner + 3) % 4] {
                    canvas.blit(TILES.cell(corner as i32, sheet_row + 1), at);
                }
            }
        }
    }
}

/// Draws the visible tiles that go behind the walls, such as ledges, springs and pickups. `checkpoint` is
/// the one to light up, and `effects` says which springs are bouncing.
pub fn draw_fixtures(canvas: &mut Canvas, world: &World, screen: &Screenful, checkpoint: u16, effects: &Effects) {
    let level = world.level();
    let sheet_row = 2 * level.theme as i32 + 1;
    for &(cell @ (column, row), at @ (x, y)) in &screen.others {
        let time = world.clocks.get(level.zone(column, row).unwrap_or(ClockId::TOWER)).time;
        let phase = |per_second, count| (animation_index(time, per_second, count) + column).rem_euclid(count);
        match level.tile(column, row) {
            Tile::Ledge => {
                let joins = |side: i32| level.tile(column + side, row) == Tile::Ledge;
                canvas.blit(TILES.cell(9 + strip_piece(joins(-1), joins(1)), sheet_row), at);
            }
            Tile::Spring => canvas.blit(THINGS.cell(effects.spring_sprite(cell), 2), at),
            Tile::Winder => canvas.blit(THINGS.cell(4 + phase(7.0, 4), 2), at),
            Tile::Cog(cog) if !world.has_taken(cog) => canvas.blit(THINGS.cell(phase(10.0, 8), 0), at),
            Tile::Sign(_) => canvas.blit(THINGS.cell(4, 1), at),
            Tile::Switch(switch) => draw_switch(canvas, world, level.switches[usize::from(switch)], cell, at),
            Tile::Checkpoint(spawn) => {
                canvas.blit(PROPS.cell(if spawn == checkpoint { 1 + phase(4.0, 4) } else { 0 }, 0), (x - 8, y - 16))
            }
            _ => {}
        }
    }
}

/// Draws the tiles that go in front of the walls. An exit is larger than its tile, and so shows whole anywhere.
pub fn draw_exits_and_spikes(canvas: &mut Canvas, world: &World, screen: &Screenful) {
    let glow = animation_index(world.clocks.get(ClockId::TOWER).time, 6.0, 4);
    for &((column, row), at @ (x, y)) in &screen.others {
        match world.level().tile(column, row) {
            Tile::Spikes(dir) => canvas.blit(THINGS.cell(dir as i32, 1), at),
            Tile::Exit => canvas.blit(PROPS.cell(glow, 1), (x - 8, y - 16)),
            _ => {}
        }
    }
}

/// Returns which sprite of a horizontal strip, such as a ledge, to draw: 0 for its left end, 1 for its middle, 2 for
/// its right end or 3 for a single tile.
pub fn strip_piece(joins_left: bool, joins_right: bool) -> i32 {
    match (joins_left, joins_right) {
        (false, true) => 0,
        (true, true) => 1,
        (true, false) => 2,
        (false, false) => 3,
    }
}

/// Draws the lever on the tile `cell`. The white parts of its sprite take its clock's colour. With no floor under it, it
/// stands on a perch that hangs from two chains.
fn draw_switch(canvas: &mut Canvas, world: &World, switch: Switch, (column, row): Point, at @ (x, y): Point) {
    let level = world.level();
    if !matches!(level.tile(column, row + 1), Tile::Wall | Tile::Ledge) {
        let tiles_up = (1..MAX_CHAIN_TILES).take_while(|up| level.tile(column, row - up) != Tile::Wall).count() as i32;
        for link in (y - 16 * tiles_up..y + 16).step_by(4) {
            canvas.tint((x - 1, link), (1, 3), BRASS, 150);
            canvas.tint((x + 16, link), (1, 3), BRASS, 150);
        }
        canvas.fill((x - 2, y + 16), (20, 2), BRASS);
    }
    let color = ClockMark::of_or_grey(world, switch.clock).color;
    let lever = looks::lever(switch, world.clocks.get(switch.clock).scale == switch.scale);
    canvas.blit_with(lever, at, false, |_, pixel| if pixel == WHITE { color } else { pixel });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::view::WIDTH;
    use crate::game::view::scenery::pane::Pane;

    #[test]
    fn exit_is_drawn_whole_in_a_slot_of_the_wall() {
        let level = crate::game::world::level::parse("[map]\n#####\n#####\nP..E#\n#####").unwrap();
        let mut canvas = Canvas::new();
        Pane::draw_level(&mut canvas, &World::new(level.into(), 0), (40, 16));
        for (y, row) in (0..32).zip(canvas.pixels().chunks(WIDTH as usize)) {
            assert!(PROPS.cell(0, 1).row(y).iter().zip(row).all(|(&exit, &shown)| exit == 0 || exit == shown));
        }
    }

    #[test]
    fn walls_have_no_clear_pixel_outside_the_open_span() {
        let mut covered_rows = 0;
        for level in crate::game::world::level::built_in() {
            for camera in (0..12).map(|nth| (nth * 97, nth * 53 - 100)) {
                let mut canvas = Canvas::new();
                let screen = Screenful::new(level, camera);
                draw_walls(&mut canvas, level, &screen);
                for (y, row) in (0..).zip(canvas.pixels().chunks(WIDTH as usize)) {
                    let open = screen.open_span(y..y + 1);
                    assert!(
                        (0..).zip(row).all(|(x, &pixel)| pixel != 0 || open.contains(&x)),
                        "{} at {camera:?}",
                        level.name
                    );
                    covered_rows += usize::from(open.is_empty());
                }
            }
        }
        assert!(covered_rows > 0);
    }
}
