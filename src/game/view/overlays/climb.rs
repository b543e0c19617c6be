//! The climb between two floors: the hopper takes the tower's stairs.

use crate::game::view::menu::level_select::{draw_bricks, draw_sky};
use crate::game::view::paint::art::{FAR, TILES};
use crate::game::view::paint::canvas::{Canvas, HEIGHT, WIDTH};
use crate::game::view::paint::font::pen;
use crate::game::view::paint::palette::{GOLD, INK, MIST};
use crate::game::view::scenery::actors::draw_hopper;
use crate::game::view::scenery::time_look::TimeLook;
use crate::game::world::level::{self, tower};

const STOREY: i32 = 128;
const HALF_WIDTH: i32 = 160;
/// The hopper takes this many hops, of which the last lands on the next floor.
const HOPS: i32 = 4;

/// Draws the climb from the floor with this index to the one above. `part` runs from 0 to 1.
pub fn draw(canvas: &mut Canvas, floor: usize, part: f64) {
    let progress = (part * 1.2).min(1.0);
    let ground = HEIGHT / 2 + 48 + (progress * f64::from(STOREY) * 0.75) as i32;
    let (left, step_x) = (WIDTH / 2 - HALF_WIDTH, |step: i32| WIDTH / 2 - 96 + 48 * step);
    draw_sky(canvas);
    for nth in -2..=2 {
        let (index, y) = (floor as i32 + nth, ground - nth * STOREY);
        let level = &level::built_in()[index.clamp(0, tower::FLOORS as i32 - 1) as usize];
        draw_bricks(canvas, level.theme, (left - 16, y - STOREY), (2 * HALF_WIDTH + 32, STOREY + 16));
        if (0..tower::FLOORS as i32).contains(&index) {
            let wall = FAR[level.theme as usize].cell(0, 0);
            canvas.copy(wall.part((0, 72), (2 * HALF_WIDTH, STOREY - 16)), (left, y - STOREY + 16));
            let pen = pen(if nth == i32::from(progress > 0.7) { GOLD } else { MIST }).outlined();
            canvas.text((left + 10, y - STOREY + 24), pen.big(), &format!("{}  {}", index + 1, level.name));
        }
    }
    let theme = level::built_in()[floor].theme;
    canvas.fill((step_x(HOPS) - 56, ground - STOREY), (40, 16), INK);
    for (step, piece) in (1..HOPS).flat_map(|step| [(step, 0), (step, 1)]) {
        let at = (step_x(step) - 16 + 16 * piece, ground - step * STOREY / HOPS);
        canvas.blit(TILES.cell(9 + 2 * piece, 2 * theme as i32 + 1), at);
    }
    let (hops, flight) = (progress * f64::from(HOPS), (progress * f64::from(HOPS)).fract());
    let rise = progress * f64::from(STOREY) + flight * (1.0 - flight) * 90.0;
    let feet = (step_x(0) + (48.0 * hops) as i32, ground - rise as i32);
    draw_hopper(
        canvas,
        feet,
        0,
        if progress < 1.0 { 10 + (flight * 3.0) as i32 } else { 0 },
        false,
        TimeLook::default(),
    );
}
