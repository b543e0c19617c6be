//! The level-select screen: a cross-section of the tower, with a room for each level that shows the trophies won there.

use super::target::{Target, Targets};
use super::trophy::Trophy;
use crate::game::view::paint::art::{FAR, TILES};
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, Sprite, WIDTH};
use crate::game::view::paint::font::{glyph, pen};
use crate::game::view::paint::palette::{BRASS, GOLD, INK, MIST, NIGHT, PAPER, SLATE};
use crate::game::view::paint::widgets::{draw_clock_hands, stuck_clock_time};
use crate::game::view::scenery::actors::draw_cursor;
use crate::game::world::level::tower::FLOORS;
use crate::game::world::sim::Theme;

const FLOOR_HEIGHT: i32 = 23;
const LEFT: i32 = 22;
const ROOM_WIDTH: i32 = 190;
const WALL: i32 = 7;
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
/// floors from the bottom up, then the side turrets, the doorway, and the shed beside the doorway.
pub fn draw(canvas: &mut Canvas, rooms: &[Room], chosen: usize, seconds: f64, targets: &mut Targets) {
    canvas.tint((0, 0), (WIDTH, HEIGHT), INK, 90);
    let corner = |index: usize| match index.checked_sub(FLOORS) {
        _ if index + 2 == rooms.len() => (LEFT, DOOR_TOP),
        _ if index + 1 == rooms.len() => (LEFT + ROOM_WIDTH + WALL, DOOR_TOP),
        None => (LEFT, DOOR_TOP - FLOOR_HEIGHT * (index as i32 + 1)),
        Some(turret) => (LEFT + ROOM_WIDTH + WALL, DOOR_TOP - FLOOR_HEIGHT * (2 * turret as i32 + 2)),
    };
    canvas.fill((0, HEIGHT - 8), (WIDTH, 8), INK);
    draw_roof(canvas, corner(FLOORS - 1).1 - 4, seconds);
    for (index, room) in rooms.iter().enumerate().rev() {
        draw_brickwork(canvas, room.theme, corner(index), (FLOORS..rooms.len() - 2).contains(&index));
    }
    for (index, room) in rooms.iter().enumerate() {
        draw_room(canvas, room, corner(index), index == chosen);
        targets.add(corner(index), (ROOM_WIDTH, FLOOR_HEIGHT), Target::Row(index));
    }
    let (x, y) = corner(chosen);
    draw_cursor(canvas, (x + 12, y + FLOOR_HEIGHT - 4), seconds);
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

fn draw_brickwork(canvas: &mut Canvas, theme: Theme, (x, y): Point, is_turret: bool) {
    let brick = TILES.cell(0, 2 * theme as i32);
    let mut lay = |(x, y): Point, (width, height): Point| {
        canvas.fill((x - 1, y), (width + 2, height + 1), INK);
        for (dx, dy) in (0..width).step_by(16).flat_map(|dx| (0..height).step_by(16).map(move |dy| (dx, dy))) {
            canvas.copy(Sprite { size: ((width - dx).min(16), (height - dy).min(16)), ..brick }, (x + dx, y + dy));
        }
    };
    lay((x - WALL, y - 4), (ROOM_WIDTH + 2 * WALL, FLOOR_HEIGHT + 4));
    if is_turret {
        // A turret has stepped supports below it and battlements on top.
        for step in 0..3 {
            lay((x, y + FLOOR_HEIGHT + 4 * step), (ROOM_WIDTH / (3 * step + 3), 4));
        }
        for nth in 0..ROOM_WIDTH / 16 {
            lay((x + 16 * nth + 13, y - 8), (8, 4));
        }
    }
}

fn draw_room(canvas: &mut Canvas, room: &Room, (x, y): Point, is_chosen: bool) {
    let size = (ROOM_WIDTH, FLOOR_HEIGHT - 4);
    let wall = FAR[room.theme as usize].cell(0, 0);
    canvas.copy(Sprite { pixels: &wall.pixels[y as usize * wall.stride..], size, ..wall }, (x, y));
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
    canvas.text((x + 25, y + 4), pen(color).outlined(), &room.name);
    if let Some(lock) = &room.lock {
        canvas.text((x + ROOM_WIDTH - 4, y + 4), pen(MIST).right(), &format!("{lock} {}", glyph::LOCK));
    }
    for (nth, trophy) in (1..).zip(&room.trophies) {
        trophy.draw(canvas, (x + ROOM_WIDTH - 3 - 13 * nth - 2, y + 4));
    }
}
