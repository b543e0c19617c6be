//! The tower, cut open: a room for each level, with what has been won there.

use super::target::{Target, Targets};
use super::trophy::Trophy;
use crate::game::view::paint::art::{FAR, TILES};
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, Sprite, WIDTH};
use crate::game::view::paint::font::{glyph, pen};
use crate::game::view::paint::palette::{BRASS, GOLD, INK, MIST, NIGHT, PAPER, SLATE};
use crate::game::view::paint::widgets::dial_hands;
use crate::game::view::scenery::actors::draw_hopper;
use crate::game::world::level::tower::FLOORS;
use crate::game::world::sim::Theme;

const STOREY: i32 = 23;
const LEFT: i32 = 22;
const ROOM_WIDTH: i32 = 190;
const WALL: i32 = 7;
/// The top of the doorway, under the first floor.
const DOOR_TOP: i32 = HEIGHT - 8 - STOREY;

pub struct Room {
    pub name: String,
    pub theme: Theme,
    /// What shows by a padlock. `None` for a room that is open.
    pub lock: Option<String>,
    pub trophies: Vec<Trophy>,
}

/// `rooms` are the floors from the foot up, then the turrets, the doorway, and the shed beside it.
pub fn draw(canvas: &mut Canvas, rooms: &[Room], chosen: usize, seconds: f64, targets: &mut Targets) {
    canvas.tint((0, 0), (WIDTH, HEIGHT), INK, 90);
    let corner = |index: usize| match index.checked_sub(FLOORS) {
        _ if index + 2 == rooms.len() => (LEFT, DOOR_TOP),
        _ if index + 1 == rooms.len() => (LEFT + ROOM_WIDTH + WALL, DOOR_TOP),
        None => (LEFT, DOOR_TOP - STOREY * (index as i32 + 1)),
        Some(turret) => (LEFT + ROOM_WIDTH + WALL, DOOR_TOP - STOREY * (2 * turret as i32 + 2)),
    };
    canvas.fill((0, HEIGHT - 8), (WIDTH, 8), INK);
    draw_roof(canvas, corner(FLOORS - 1).1 - 4, seconds);
    for (index, room) in rooms.iter().enumerate().rev() {
        draw_masonry(canvas, room.theme, corner(index), (FLOORS..rooms.len() - 2).contains(&index));
    }
    for (index, room) in rooms.iter().enumerate() {
        draw_room(canvas, room, corner(index), index == chosen);
        targets.add(corner(index), (ROOM_WIDTH, STOREY), Target::Row(index));
    }
    let (x, y) = corner(chosen);
    draw_hopper(canvas, (x + 12, y + STOREY - 4), 0, 4 + (seconds * 12.0 % 6.0) as i32, false, None);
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
    dial_hands(canvas, (middle, eaves - 20), 15, if seconds.fract() < 0.12 { 0.15 } else { 0.0 }, INK);
}

fn draw_masonry(canvas: &mut Canvas, theme: Theme, (x, y): Point, is_turret: bool) {
    let brick = TILES.cell(0, 2 * theme as i32);
    let mut lay = |(x, y): Point, (width, height): Point| {
        canvas.fill((x - 1, y), (width + 2, height + 1), INK);
        for (dx, dy) in (0..width).step_by(16).flat_map(|dx| (0..height).step_by(16).map(move |dy| (dx, dy))) {
            canvas.copy(Sprite { size: ((width - dx).min(16), (height - dy).min(16)), ..brick }, (x + dx, y + dy));
        }
    };
    lay((x - WALL, y - 4), (ROOM_WIDTH + 2 * WALL, STOREY + 4));
    if is_turret {
        // The corbels that it stands on, and its battlements.
        (0..3).for_each(|step| lay((x, y + STOREY + 4 * step), (ROOM_WIDTH / (3 * step + 3), 4)));
        (0..ROOM_WIDTH / 16).for_each(|nth| lay((x + 16 * nth + 13, y - 8), (8, 4)));
    }
}

fn draw_room(canvas: &mut Canvas, room: &Room, (x, y): Point, is_chosen: bool) {
    let size = (ROOM_WIDTH, STOREY - 4);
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
