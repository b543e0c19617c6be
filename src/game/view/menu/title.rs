//! The title screen's art: the tower from outside, and the animated logo.

use std::array;
use std::ops::Range;
use std::sync::LazyLock;

use super::page::title_cursor;
use crate::game::view::paint::art::{ENDING, LOGO, TITLE};
use crate::game::view::paint::canvas::{Canvas, Point, Region, Sprite, WIDTH};
use crate::game::view::paint::palette::{INK, RED};
use crate::game::view::paint::widgets::{draw_clock_hands, stuck_clock_time};
use crate::game::view::scenery::actors::{draw_cursor, draw_hopper};
use crate::game::view::scenery::time_look::TimeLook;

const DIAL: Point = (510, 150);
/// The hands of the stuck clock twitch within this region.
const STUCK_HANDS: Region = ((DIAL.0 - 22, DIAL.1 - 38), (32, 68));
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
    draw_logo_within(canvas, seconds, 0..WIDTH);
}

/// Moves the logo and the tower's clock on from `last_seconds`, in the picture that they had earlier in the same
/// second, and returns the regions that it has drawn again.
pub fn redraw_art(canvas: &mut Canvas, last_seconds: f64, seconds: f64) -> Vec<Region> {
    let (last, now) = (Hop::at(last_seconds), Hop::at(seconds));
    let mut moved = covering(around_feet(last.feet), around_feet(now.feet));
    if (last.letter, last.dip) != (now.letter, now.dip) {
        moved = covering(moved, covering(around_letter(last.letter), around_letter(now.letter)));
    }
    let span = moved.0.0..moved.0.0 + moved.1.0;
    let mut regions = vec![redraw(canvas, moved, |canvas| draw_logo_within(canvas, seconds, span))];
    let clock_time = stuck_clock_time(seconds);
    if clock_time != stuck_clock_time(last_seconds) {
        regions.push(redraw(canvas, STUCK_HANDS, |canvas| draw_clock_hands(canvas, DIAL, 50, clock_time, INK)));
    }
    regions
}

/// Draws the title screen's cursor again, beside the row with this index, and returns its region.
pub fn redraw_cursor(canvas: &mut Canvas, row: usize, seconds: f64) -> Region {
    redraw(canvas, around_feet(title_cursor(row)), |canvas| draw_cursor(canvas, title_cursor(row), seconds))
}

/// Puts the background back in a region, calls `draw` for what is in front, and returns the region.
fn redraw(canvas: &mut Canvas, (corner, size): Region, draw: impl FnOnce(&mut Canvas)) -> Region {
    canvas.copy(TITLE.cell(0, 0).part(corner, size), corner);
    canvas.in_rows(corner.1..corner.1 + size.1, draw);
    (corner, size)
}

/// A `Hop` is how the character on the logo looks at one moment.
struct Hop {
    feet: Point,
    sprite: i32,
    faces_left: bool,
    /// The index of the letter that the character last landed on, which has dipped by `dip` pixels.
    letter: usize,
    dip: i32,
}

impl Hop {
    fn at(seconds: f64) -> Self {
        let letter_at = |hop: i64| (9 - (hop.rem_euclid(18) - 9).abs()) as usize;
        let hops = seconds / HOP_SECONDS;
        let (from, to, part) = (letter_at(hops as i64), letter_at(hops as i64 + 1), hops.fract());
        let dip = ((part * 9.0).sin() * 7.0 * (1.0 - part).powi(2)).round() as i32;
        let [start, end] = [from, to].map(|nth| left_of(nth) + LETTERS[nth].size.0 / 2);
        let flight = ((part - 0.2) / 0.8).max(0.0);
        let x = start + (f64::from(end - start) * flight).round() as i32;
        let y = LOGO_AT.1 + 13 + if flight == 0.0 { dip } else { -(flight * (1.0 - flight) * 100.0) as i32 };
        let sprite = if flight == 0.0 { 13 } else { 10 + (flight * 3.0) as i32 };
        Self { feet: (x, y), sprite, faces_left: to < from, letter: from, dip }
    }
}

fn left_of(letter: usize) -> i32 {
    LOGO_AT.0 + LETTERS[..letter].iter().map(|letter| letter.size.0 + 1).sum::<i32>()
}

fn around_feet((x, y): Point) -> Region {
    ((x - 12, y - 24), (24, 24))
}

/// Returns the region that a letter keeps to as it dips and springs back.
fn around_letter(letter: usize) -> Region {
    let (width, height) = LETTERS[letter].size;
    ((left_of(letter), LOGO_AT.1 - 2), (width, height + 8))
}

fn covering((one, one_size): Region, (other, other_size): Region) -> Region {
    let (left, top) = (one.0.min(other.0), one.1.min(other.1));
    let right = (one.0 + one_size.0).max(other.0 + other_size.0);
    let bottom = (one.1 + one_size.1).max(other.1 + other_size.1);
    ((left, top), (right - left, bottom - top))
}

/// Draws the hopper, and the letters that reach into this span of x.
fn draw_logo_within(canvas: &mut Canvas, seconds: f64, span: Range<i32>) {
    let hop = Hop::at(seconds);
    for (nth, &letter) in LETTERS.iter().enumerate() {
        let (x, y) = (left_of(nth), LOGO_AT.1 + if nth == hop.letter { hop.dip } else { 0 });
        if x >= span.end || x + letter.size.0 <= span.start {
            continue;
        }
        canvas.blit(letter, (x, y));
        if nth == LOGO_DIAL.0 {
            let face = (x + LOGO_DIAL.1.0, y + LOGO_DIAL.1.1);
            canvas.clock_hand(face, seconds.floor() / 144.0, 6, 2, INK);
            canvas.clock_hand(face, seconds.floor() / 12.0, 10, 1, RED);
        }
    }
    draw_hopper(canvas, hop.feet, 0, hop.sprite, hop.faces_left, TimeLook::default());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn redrawing_gives_the_whole_picture_and_changes_only_the_regions_that_it_names() {
        let whole = |seconds| {
            let mut canvas = Canvas::new();
            draw_tower(&mut canvas, seconds, false);
            draw_logo(&mut canvas, seconds);
            canvas
        };
        for step in [0.01, 0.2] {
            for last in (0..280).map(|nth| f64::from(nth) * 0.027).filter(|last| last.fract() + step < 1.0) {
                let (mut canvas, mut shown) = (whole(last), whole(last));
                for (corner, size) in redraw_art(&mut canvas, last, last + step) {
                    let picture = Sprite { pixels: canvas.pixels(), stride: WIDTH as usize, size };
                    shown.copy(picture.part(corner, size), corner);
                }
                let expected = whole(last + step);
                assert!(canvas.pixels() == expected.pixels() && shown.pixels() == expected.pixels(), "{last}");
            }
        }
    }
}
