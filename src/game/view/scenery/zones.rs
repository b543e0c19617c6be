//! Drawing of zones. The fill says how time passes in a zone, in the same colours in every level, and the border says
//! which clock it is on.

use super::clock_mark::ClockMark;
use super::screenful::{Screenful, noise};
use super::tiles::SIDES;
use super::time_look::Pace;
use crate::game::view::paint::canvas::{Canvas, Point, mix};
use crate::game::view::paint::palette::{CYAN, Color, MIST, ORANGE, VIOLET};
use crate::game::view::paint::widgets::animation_index;
use crate::game::world::sim::{ClockId, FRAME, Span, World};

/// Returns the colour that fills a zone in which time passes at `speed`.
pub fn color(speed: Span) -> Color {
    match speed {
        ..0 => VIOLET,
        0..FRAME => CYAN,
        FRAME => MIST,
        _ => ORANGE,
    }
}

/// Returns a player's words for a zone in which time passes at `speed`.
pub fn words(speed: Span) -> &'static str {
    match speed {
        ..0 => "rewind",
        0 => "stopped",
        _ if speed < FRAME / 2 => "very slow",
        _ if speed < FRAME => "slow",
        FRAME => "normal",
        _ if speed <= 2 * FRAME => "fast",
        _ => "very fast",
    }
}

/// Draws the zones that are on screen.
pub fn draw(canvas: &mut Canvas, world: &World, screen: &Screenful) {
    for &(cell, at) in &screen.others {
        if let Some(clock) = world.level().zone(cell.0, cell.1) {
            draw_tile(canvas, world, clock, cell, at);
        }
    }
}

/// Draws one tile of a zone on `clock`. A backward or stopped zone is strewn with its pictogram, a fast one has streaks,
/// and any other has specks that rise at its speed.
fn draw_tile(canvas: &mut Canvas, world: &World, clock: ClockId, cell: Point, (x, y): Point) {
    let speed = world.own_scale(clock);
    let (fill, time) = (color(speed), world.clocks.get(clock).time);
    canvas.tint((x, y), (16, 16), fill, if (0..FRAME / 2).contains(&speed) { 64 } else { 44 });
    let rise = animation_index(time, 24.0, 16);
    if speed <= 0 {
        if (cell.0 + 2 * cell.1) % 4 == 0 {
            canvas.blit_with(Pace::at(speed).pictogram(), (x, y), false, |under, _| mix(under, fill, 100));
        }
    } else if speed > FRAME {
        let along = (noise(cell) + animation_index(time, 30.0, 24)) % 24 - 8;
        let (left, right) = (along.max(0), (along + 8).min(16));
        canvas.tint((x + left, y + noise(cell) / 24 % 16), (right - left, 1), fill, 130);
    } else if noise((cell.0, 0)) % 2 == 0 {
        canvas.tint((x + noise((cell.0, 1)) % 16, y + (noise((cell.0, 2)) - rise).rem_euclid(16)), (1, 2), fill, 130);
    }
    let edges = SIDES.map(|(dx, dy)| world.level().zone(cell.0 + dx, cell.1 + dy) != Some(clock));
    let lines = [((x, y), (16, 1)), ((x + 15, y), (1, 16)), ((x, y + 15), (16, 1)), ((x, y), (1, 16))];
    for (is_edge, (at, size)) in edges.into_iter().zip(lines) {
        if is_edge {
            canvas.tint(at, size, ClockMark::of_or_grey(world, clock).color, 170);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::world::level;

    #[test]
    fn words_say_how_time_passes() {
        let zones = [-4, 0, 1, 2, 4, 8].map(|quarters| words(quarters * FRAME / 4));
        assert_eq!(zones, ["rewind", "stopped", "very slow", "slow", "normal", "fast"]);
    }

    #[test]
    fn fill_follows_the_speed_and_the_border_follows_the_clock() {
        let text = "version = 2\n[map]\nabcdPE\n[clocks]\nA: scale=2\nB: scale=2\nC: scale=0.5\nD: scale=-1\n[objects]\n\
            a: zone size=1x1 clock=A\nb: zone size=1x1 clock=B\nc: zone size=1x1 clock=C\nd: zone size=1x1 clock=D";
        let mut canvas = Canvas::new();
        let world = World::new(level::parse(text).unwrap().into(), 0);
        draw(&mut canvas, &world, &Screenful::new(world.level(), (0, 0)));
        let row = |y: usize| [0, 1, 2, 3].map(|zone| canvas.pixels()[y * 640 + 16 * zone + 14]);
        let (border, [fast, also_fast, slow, backward]) = (row(0), row(14));
        assert!(fast == also_fast && border[0] != border[1]);
        assert!(fast != slow && slow != backward && backward != fast);
    }
}
