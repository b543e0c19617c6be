//! The niches, windows and turning gears that are set into thick walls, so that no screen is blank masonry.

use super::screenful::{Screenful, noise};
use crate::game::view::paint::art::INLAYS;
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, WIDTH};
use crate::game::view::paint::widgets::animation_index;
use crate::game::world::sim::{ClockId, World};

/// The level is divided into bays of this many columns and rows, each with at most one inlay.
const BAY: Point = (7, 5);
/// An inlay covers this many tiles each way. It needs one more tile of wall all round.
const SIZE: i32 = 3;
/// The sheet's first columns are the images of the gears, and each of the others is an inlay of its own.
const GEAR_IMAGES: i32 = 4;
const STILL_INLAYS: i32 = 6;

pub fn draw(canvas: &mut Canvas, world: &World, screen: &Screenful) {
    let camera = screen.camera;
    let bays = |start: i32, length: i32, bay: i32| start.div_euclid(16 * bay)..=(start + length).div_euclid(16 * bay);
    for (column, row) in bays(camera.1, HEIGHT, BAY.1).flat_map(|y| bays(camera.0, WIDTH, BAY.0).map(move |x| (x, y))) {
        let luck = noise((column, row));
        let fits = |&(x, y): &Point| screen.is_wall((x - 1, y - 1), (SIZE + 2, SIZE + 2));
        let place = |nth: usize| (column * BAY.0 + [luck % 4, 0, 3][nth % 3], row * BAY.1 + [1, 0, 2][nth / 3]);
        let Some((x, y)) = (0..9).map(place).find(fits) else { continue };
        // Neighbours never match, and one inlay in four is the gears.
        let image = match (column + 3 * row).rem_euclid(STILL_INLAYS + 2) {
            0 | 4 => animation_index(world.clocks.get(ClockId::TOWER).time, 8.0, GEAR_IMAGES),
            nth => GEAR_IMAGES + nth - 1 - nth / 4,
        };
        canvas.blit(INLAYS.cell(image, world.level().theme as i32), screen.place_of((x, y)));
    }
}
