//! Drawing of the objects that animate with their age: gates, crumbling ledges and clock faces.

use std::f64::consts::TAU;

use super::looks;
use super::time_look::TimeLook;
use crate::game::view::paint::art::THINGS;
use crate::game::view::paint::canvas::{Canvas, Point, mix};
use crate::game::view::paint::font::pen;
use crate::game::view::paint::palette::{BRASS, COPPER, GOLD, INK, MIST, NIGHT, PAPER, SLATE};
use crate::game::view::paint::widgets::{draw_clock_hands, seconds};
use crate::game::world::sim::{Crumble, Gate, PIXEL, Span};

/// These are the numerals of a clock face, from the top.
const NUMERALS: [&str; 12] = ["XII", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI"];
/// A clock face with a radius of at least this many pixels has room for numerals and a mark for each minute.
const LARGE_DIAL: i32 = 64;

/// Draws a gate that slides up into the ceiling, with dots that show how far down it will come. `age` is the game time
/// that has passed for the gate, which decides how far open it is.
pub fn draw_gate(canvas: &mut Canvas, gate: Gate, age: Span, (x, y): Point, look: TimeLook) {
    let length = gate.length(age) / PIXEL;
    for dot in (length..16 * gate.height).filter(|dot| dot % 4 == 0) {
        canvas.tint((x + 7, y + dot), (2, 2), MIST, 110);
    }
    let piece = |nth: i32| {
        let (sprite, top) =
            (if nth == 0 { looks::gate_foot(gate) } else { THINGS.cell(0, 10) }, length - 16 * (nth + 1));
        let hidden = (-top).max(0);
        (sprite.part((0, hidden), (16, 16 - hidden)), (x, y + top + hidden))
    };
    look.draw(canvas, (0..(length + 15) / 16).map(piece), false);
}

/// Draws a crumbling ledge, which shakes while it still holds and then falls in pieces. A faint shadow stays where it
/// was.
pub fn draw_crumble(canvas: &mut Canvas, ledge: Crumble, age: Span, (x, y): Point, look: TimeLook) {
    let fallen = (age - ledge.holds) as f64 / Crumble::FALL as f64;
    if fallen >= 0.0 {
        canvas.tint((x, y), (16 * ledge.width, 6), PAPER, 36);
        for dash in (0..16 * ledge.width).step_by(8) {
            canvas.tint((x + dash + 2, y), (4, 2), PAPER, 200);
        }
    }
    let piece = |nth: i32| {
        let sprite = looks::crumble(ledge, age > ledge.holds / 3);
        let drop = match fallen {
            ..0.0 if age > 0 => ((age * 16 / ledge.holds) as i32 + nth).rem_euclid(2),
            ..0.0 => 0,
            _ => (fallen * fallen * f64::from(70 + nth * 37 % 50)) as i32,
        };
        (sprite, (x + 16 * nth, y + drop))
    };
    if fallen < 0.0 {
        look.draw(canvas, (0..ledge.width).map(piece), false);
    } else if fallen < 1.0 {
        let opacity = (200.0 * (1.0 - fallen)) as u32;
        for (sprite, at) in (0..ledge.width).map(piece) {
            canvas.blit_with(sprite, at, false, |under, pixel| mix(under, pixel, opacity));
        }
    }
}

/// Draws a decorative clock face with a radius of `radius` tiles. The face is lit while the clock is running.
pub fn draw_dial(canvas: &mut Canvas, radius: i32, age: Span, is_running: bool, middle: Point) {
    let radius = 16 * radius;
    let [shine, rim, shadow, face, centre, figures] = match is_running {
        true => [PAPER, BRASS, COPPER, GOLD, PAPER, INK],
        false => [MIST, SLATE, INK, NIGHT, SLATE, MIST],
    };
    let face_radius = radius - 2 - radius / 10;
    // The light falls from the top left, so the rim has a bright edge there and a dark one opposite.
    let discs = [
        (0, radius, INK),
        (0, radius - 1, shadow),
        (-1, radius - 2, shine),
        (0, radius - 3, rim),
        (0, face_radius + 1, INK),
        (0, face_radius, shadow),
        (1, face_radius - 2, face),
        (0, radius / 2 + 1, rim),
        (0, radius / 2, centre),
    ];
    for (offset, radius, color) in discs {
        canvas.disc((middle.0 + offset, middle.1 + offset), radius, color);
    }
    let place = |minute: usize, distance: i32| {
        let (across, up) = (minute as f64 / 60.0 * TAU).sin_cos();
        let along = |part: f64| (part * f64::from(distance)).round() as i32;
        (middle.0 + along(across), middle.1 - along(up))
    };
    for minute in (0..60).step_by(if radius >= LARGE_DIAL { 1 } else { 5 }) {
        canvas.disc(
            place(minute, face_radius - 3 - radius / 24),
            if minute % 5 == 0 { radius / 40 } else { 0 },
            figures,
        );
        if minute % 5 == 0 && radius >= LARGE_DIAL {
            let (x, y) = place(minute, radius * 2 / 3);
            canvas.text((x + 1, y - 5), pen(figures).centred(), NUMERALS[minute / 5]);
        }
    }
    draw_clock_hands(canvas, middle, radius, seconds(age), figures);
}
