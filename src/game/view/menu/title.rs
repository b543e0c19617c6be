//! The title screen's art: the tower from outside, and the animated logo.

use std::array;
use std::ops::Range;
use std::sync::LazyLock;

use super::page::title_cursor;
use crate::game::view::paint::art::{ENDING, LOGO, TITLE};
use crate::game::view::paint::canvas::{Canvas, Point, Sprite};
use crate::game::view::paint::palette::{INK, RED};
use crate::game::view::paint::widgets::{draw_clock_hands, stuck_clock_time};
use crate::game::view::scenery::actors::{draw_cursor, draw_hopper};
use crate::game::view::scenery::time_look::TimeLook;

const DIAL: Point = (510, 150);
const LOGO_AT: Point = (38, 52);
/// One letter of the game's logo is drawn as a clock face. `LOGO_DIAL` gives that letter's index, and the centre of the
/// face in pixels within the letter.
const LOGO_DIAL: (usize, Point) = (5, (19, 30));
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
    draw_letters(canvas, seconds, 0..LETTERS.len());
}

/// Draws the two letters under the hopper again, and returns their corner and size. The rest of the logo changes only
/// with the [`beat`].
pub fn redraw_logo(canvas: &mut Canvas, last_seconds: f64, seconds: f64) -> (Point, Point) {
    let [(from, to, _), (last_from, last_to, _)] = [seconds, last_seconds].map(hop_at);
    let (first, last) = (from.min(to).min(last_from).min(last_to), from.max(to).max(last_from).max(last_to));
    // The hopper is wider than the letter I.
    let letters = first - usize::from(first == 1)..last + 1 + usize::from(last == 1);
    let (corner, size) =
        ((left_of(letters.start), LOGO_AT.1 - 36), (left_of(letters.end) - left_of(letters.start), 98));
    canvas.copy(TITLE.cell(0, 0).part(corner, size), corner);
    draw_letters(canvas, seconds, letters);
    (corner, size)
}

/// Draws the title screen's cursor again, beside the row with this index, and returns its corner and size.
pub fn redraw_cursor(canvas: &mut Canvas, row: usize, seconds: f64) -> (Point, Point) {
    let (x, y) = title_cursor(row);
    let (corner, size) = ((x - 12, y - 24), (24, 24));
    canvas.copy(TITLE.cell(0, 0).part(corner, size), corner);
    draw_cursor(canvas, (x, y), seconds);
    (corner, size)
}

/// Returns a number that changes whenever the hands of the logo's clock or of the stuck tower's have moved.
pub fn beat(seconds: f64) -> u64 {
    2 * seconds as u64 + u64::from(stuck_clock_time(seconds) == 0.0)
}

/// Returns the letters that the hopper is going from and to, and how much of that hop is done.
fn hop_at(seconds: f64) -> (usize, usize, f64) {
    let letter_at = |hop: i64| (9 - (hop.rem_euclid(18) - 9).abs()) as usize;
    let hops = seconds / HOP_SECONDS;
    (letter_at(hops as i64), letter_at(hops as i64 + 1), hops.fract())
}

fn left_of(letter: usize) -> i32 {
    LOGO_AT.0 + LETTERS[..letter].iter().map(|letter| letter.size.0 + 1).sum::<i32>()
}

fn draw_letters(canvas: &mut Canvas, seconds: f64, letters: Range<usize>) {
    let (from, to, part) = hop_at(seconds);
    let dip = ((part * 9.0).sin() * 7.0 * (1.0 - part).powi(2)).round() as i32;
    for nth in letters {
        let (x, y) = (left_of(nth), LOGO_AT.1 + if nth == from { dip } else { 0 });
        canvas.blit(LETTERS[nth], (x, y));
        if nth == LOGO_DIAL.0 {
            let face = (x + LOGO_DIAL.1.0, y + LOGO_DIAL.1.1);
            canvas.clock_hand(face, seconds.floor() / 144.0, 6, 2, INK);
            canvas.clock_hand(face, seconds.floor() / 12.0, 10, 1, RED);
        }
    }

    let [start, end] = [from, to].map(|nth| left_of(nth) + LETTERS[nth].size.0 / 2);
    let flight = ((part - 0.2) / 0.8).max(0.0);
    let x = start + (f64::from(end - start) * flight).round() as i32;
    let y = LOGO_AT.1 + 13 + if flight == 0.0 { dip } else { -(flight * (1.0 - flight) * 100.0) as i32 };
    let sprite_index = if flight == 0.0 { 13 } else { 10 + (flight * 3.0) as i32 };
    draw_hopper(canvas, (x, y), 0, sprite_index, to < from, TimeLook::default());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logo_that_is_redrawn_leaves_no_trace_within_a_beat() {
        let whole = |seconds| {
            let mut canvas = Canvas::new();
            draw_tower(&mut canvas, 0.0, false);
            draw_logo(&mut canvas, seconds);
            canvas
        };
        for first in (0..300).map(|pass| f64::from(pass) * 0.027).filter(|first| beat(*first) == beat(first + 0.1)) {
            let mut canvas = whole(first);
            redraw_logo(&mut canvas, first, first + 0.1);
            assert!(canvas.pixels() == whole(first + 0.1).pixels(), "{first}");
        }
    }
}
