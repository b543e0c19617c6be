//! The title screen's art: the tower from outside, and the animated logo.

use std::array;
use std::sync::LazyLock;

use crate::game::view::paint::art::{ENDING, LOGO, TITLE};
use crate::game::view::paint::canvas::{Canvas, Point, Sprite};
use crate::game::view::paint::palette::{INK, RED};
use crate::game::view::paint::widgets::{draw_clock_hands, stuck_clock_time};
use crate::game::view::scenery::actors::draw_hopper;
use crate::game::view::scenery::time_look::TimeLook;

const DIAL: Point = (510, 150);
const LOGO_AT: Point = (38, 52);
/// One letter of the game's logo is drawn as a clock face. `LOGO_DIAL` gives that letter's index, and the centre of the
/// face in pixels within the letter.
const LOGO_DIAL: (i32, Point) = (5, (19, 30));
/// The character on the title screen takes this many seconds to hop from one letter of the logo to the next.
const HOP_SECONDS: f64 = 0.42;

static LETTERS: LazyLock<[Sprite; 10]> = LazyLock::new(|| array::from_fn(|nth| LOGO.trimmed(nth as i32, 0)));

/// Draws the clock tower from outside, as a full-screen background, `seconds` into its animation. It is night and the
/// tower's clock is stuck, unless `dawn` asks for the scene after the game is won, in which the clock runs.
pub fn draw_tower(canvas: &mut Canvas, seconds: f64, dawn: bool) {
    canvas.copy(if dawn { &ENDING } else { &TITLE }.cell(0, 0), (0, 0));
    draw_clock_hands(canvas, DIAL, 50, if dawn { 1.0 + seconds } else { stuck_clock_time(seconds) }, INK);
}

/// Draws the game's logo at `seconds` into its animation: the player's character hops to and fro over the letters, and
/// each letter dips when it is landed on.
pub fn draw_logo(canvas: &mut Canvas, seconds: f64) {
    let letter_at = |hop: i64| (9 - (hop.rem_euclid(18) - 9).abs()) as usize;
    let (hop, part) = ((seconds / HOP_SECONDS) as i64, (seconds / HOP_SECONDS).fract());
    let (from, to) = (letter_at(hop), letter_at(hop + 1));
    let dip = ((part * 9.0).sin() * 7.0 * (1.0 - part).powi(2)).round() as i32;

    let mut middles = [0; 10];
    let mut x = LOGO_AT.0;
    for (nth, middle) in (0..).zip(&mut middles) {
        let (letter, y) = (LETTERS[nth as usize], LOGO_AT.1 + if nth as usize == from { dip } else { 0 });
        canvas.blit(letter, (x, y));
        if nth == LOGO_DIAL.0 {
            let face = (x + LOGO_DIAL.1.0, y + LOGO_DIAL.1.1);
            canvas.clock_hand(face, seconds / 12.0, 6, 2, INK);
            canvas.clock_hand(face, seconds, 10, 1, RED);
        }
        *middle = x + letter.size.0 / 2;
        x += letter.size.0 + 1;
    }

    let flight = ((part - 0.2) / 0.8).max(0.0);
    let x = middles[from] + (f64::from(middles[to] - middles[from]) * flight).round() as i32;
    let y = LOGO_AT.1 + 13 + if flight == 0.0 { dip } else { -(flight * (1.0 - flight) * 100.0) as i32 };
    let sprite_index = if flight == 0.0 { 13 } else { 10 + (flight * 3.0) as i32 };
    draw_hopper(canvas, (x, y), 0, sprite_index, to < from, TimeLook::default());
}
