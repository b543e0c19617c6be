//! The level-select screen: a cross-section of the tower, with a room for each level that shows the trophies won there.

use super::target::{Target, Targets};
use super::trophy::Trophy;
use crate::game::view::paint::art::{FAR, TILES, TITLE, TURRETS};
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, WIDTH, mix};
use crate::game::view::paint::font::{self, glyph, pen};
use crate::game::view::paint::palette::{BRASS, COPPER, GOLD, INK, MIST, NIGHT, PAPER, SLATE};
use crate::game::view::paint::widgets::{draw_clock_hands, stuck_clock_time};
use crate::game::view::scenery::actors::draw_cursor;
use crate::game::world::level::tower::FLOORS;
use crate::game::world::sim::Theme;

const FLOOR_HEIGHT: i32 = 23;
const LEFT: i32 = 22;
const ROOM_WIDTH: i32 = 190;
const WALL: i32 = 7;
/// A room's name starts this many pixels from its left end, which leaves space for the cursor.
const NAME_LEFT: i32 = 25;
/// A turret's gallery keeps this many pixels after the name, for the trophies or the price in cogs.
const TROPHY_SPACE: i32 = 54;
/// The arch that carries a turret's gallery springs from the tower this many pixels below it.
const ARCH_HEIGHT: i32 = 16;
/// The level-select screen is drawn as a tower. `DOOR_TOP` is the y coordinate, in pixels, of the top of its doorway.
const DOOR_TOP: i32 = HEIGHT - 8 - FLOOR_HEIGHT;

/// A `Room` is one choice, such as a level, on the level-select screen, which is drawn as a cross-section of a tower.
pub struct Room {
    pub name: String,
    pub theme: Theme,
    /// This is the text shown beside the padlock of a locked choice on the level-select screen, or `None` if the choice
    /// is not locked.
    pub lock: Option<String>,
    pub trophies: Vec<Trophy>,
}

/// Draws the level-select screen as a tower of rooms, and adds each room to the mouse's `targets`. `rooms` lists the
/// floors from the bottom up, then the side turrets, the doorway, and the shed beside the doorway. A turret's room is
/// the gallery that joins it to the tower.
pub fn draw(canvas: &mut Canvas, rooms: &[Room], chosen: usize, seconds: f64, targets: &mut Targets) {
    draw_sky(canvas);
    let corner = |index: usize| match index.checked_sub(FLOORS) {
        _ if index + 2 == rooms.len() => (LEFT, DOOR_TOP),
        _ if index + 1 == rooms.len() => (LEFT + ROOM_WIDTH + WALL, DOOR_TOP),
        None => (LEFT, DOOR_TOP - FLOOR_HEIGHT * (index as i32 + 1)),
        Some(turret) => (LEFT + ROOM_WIDTH + WALL, DOOR_TOP - FLOOR_HEIGHT * (2 * turret as i32 + 2)),
    };
    let turrets = FLOORS..rooms.len() - 2;
    let width = |index: usize| {
        if turrets.contains(&index) { NAME_LEFT + font::width(&rooms[index].name) + TROPHY_SPACE } else { ROOM_WIDTH }
    };
    canvas.fill((0, HEIGHT - 8), (WIDTH, 8), INK);
    draw_roof(canvas, corner(FLOORS - 1).1 - 4, seconds);
    for (index, room) in rooms.iter().enumerate().rev() {
        let (x, y) = corner(index);
        if turrets.contains(&index) {
            draw_arch(canvas, room.theme, (x, y + FLOOR_HEIGHT));
        }
        draw_bricks(canvas, room.theme, (x - WALL, y - 4), (width(index) + 2 * WALL, FLOOR_HEIGHT + 4));
    }
    for (index, room) in rooms.iter().enumerate() {
        draw_room(canvas, room, corner(index), width(index), index == chosen);
        targets.add(corner(index), (width(index), FLOOR_HEIGHT), Target::Row(index));
    }
    for (nth, index) in (0..).zip(turrets.clone()) {
        let ((x, y), is_open) = (corner(index), rooms[index].lock.is_none());
        draw_door(canvas, (x - WALL, y + 3), is_open);
        let (turret, at) = (TURRETS.cell(nth, 0), (x + width(index) - 3, y - 18));
        canvas.blit_with(turret, at, false, |_, pixel| if is_open { pixel } else { mix(INK, pixel, 170) });
        targets.add(at, turret.size, Target::Row(index));
    }
    let (x, y) = corner(chosen);
    draw_cursor(canvas, (x + 12, y + FLOOR_HEIGHT - 4), seconds);
}

/// Draws the backdrop for a tower in section: the half of the title picture without the tower, twice.
pub fn draw_sky(canvas: &mut Canvas) {
    let sky = TITLE.cell(0, 0).part((0, 0), (WIDTH / 2, HEIGHT));
    canvas.copy(sky, (0, 0));
    canvas.blit_with(sky, (WIDTH / 2, 0), true, |_, pixel| pixel);
}

fn draw_roof(canvas: &mut Canvas, eaves: i32, seconds: f64) {
    let middle = LEFT + ROOM_WIDTH / 2;
    for row in 0..eaves - 2 {
        let half = (ROOM_WIDTH / 2 + 14) * (row + 4) * (row + 4) / ((eaves + 2) * (eaves + 2)) + 14;
        canvas.fill((middle - half - 1, 2 + row), (2 * half + 2, 1), INK);
        canvas.fill((middle - half, 2 + row), (2 * half, 1), if row % 5 == 4 { NIGHT } else { SLATE });
    }
    for (radius, color) in [(17, INK), (16, BRASS), (14, PAPER)] {
        canvas.disc((middle, eaves - 20), radius, color);
    }
    draw_clock_hands(canvas, (middle, eaves - 20), 15, stuck_clock_time(seconds), INK);
}

pub fn draw_bricks(canvas: &mut Canvas, theme: Theme, (x, y): Point, (width, height): Point) {
    let brick = TILES.cell(0, 2 * theme as i32);
    canvas.fill((x - 1, y), (width + 2, height + 1), INK);
    for (dx, dy) in (0..width).step_by(16).flat_map(|dx| (0..height).step_by(16).map(move |dy| (dx, dy))) {
        canvas.copy(brick.part((0, 0), ((width - dx).min(16), (height - dy).min(16))), (x + dx, y + dy));
    }
}

/// Draws the half arch that carries a gallery, from the corner between the tower's wall and the gallery's underside.
fn draw_arch(canvas: &mut Canvas, theme: Theme, (x, y): Point) {
    let brick = TILES.cell(0, 2 * theme as i32);
    for row in 0..ARCH_HEIGHT {
        let width = 4 + (ARCH_HEIGHT - row).pow(3) / 40;
        for dx in (0..width).step_by(16) {
            canvas.copy(brick.part((0, row), ((width - dx).min(16), 1)), (x + dx, y + row));
        }
        canvas.tint((x, y + row), (width, 1), MIST, 56);
    }
}

/// Draws the door through the tower's wall into a turret's gallery. Light shines through an open one.
fn draw_door(canvas: &mut Canvas, (x, y): Point, is_open: bool) {
    let color = if is_open { GOLD } else { mix(INK, COPPER, 170) };
    canvas.fill((x, y), (WALL, 16), INK);
    canvas.fill((x + 2, y + 1), (WALL - 4, 1), color);
    canvas.fill((x + 1, y + 2), (WALL - 2, 14), color);
}

fn draw_room(canvas: &mut Canvas, room: &Room, (x, y): Point, width: i32, is_chosen: bool) {
    let size = (width, FLOOR_HEIGHT - 4);
    let wall = FAR[room.theme as usize].cell(0, 0);
    canvas.copy(wall.part((0, y), size), (x, y));
    match room.lock {
        Some(_) => canvas.tint((x, y), size, INK, 200),
        None => canvas.tint((x, y), size, BRASS, if is_chosen { 70 } else { 22 }),
    }
    canvas.frame((x, y), size, if is_chosen { GOLD } else { INK });

    let color = match (is_chosen, &room.lock) {
        (true, _) => GOLD,
        (false, Some(_)) => MIST,
        (false, None) => PAPER,
    };
    canvas.text((x + NAME_LEFT, y + 4), pen(color).outlined(), &room.name);
    if let Some(lock) = &room.lock {
        canvas.text((x + width - 4, y + 4), pen(MIST).right(), &format!("{lock} {}", glyph::LOCK));
    }
    for (nth, trophy) in (1..).zip(&room.trophies) {
        trophy.draw(canvas, (x + width - 3 - 13 * nth - 2, y + 4));
    }
}
