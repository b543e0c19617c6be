//! The labels of things, levers and zones, which say which clock each is on, and what it does to that clock.

use super::actors::near_screen;
use super::clock_mark::ClockMark;
use super::projection::Projection;
use super::screenful::Screenful;
use super::zones;
use crate::game::view::paint::canvas::{Canvas, Point};
use crate::game::view::paint::font::{self, pen};
use crate::game::view::paint::palette::{INK, PAPER};
use crate::game::view::paint::widgets::scale_label;
use crate::game::world::sim::{Cannon, ClockId, Kind, PIXEL, Switch, Tile, Vec2, World};

/// A zone that is more than this many tiles wide has a label at each end.
const WIDE_ZONE: i32 = 12;

/// `Wording` says how much a label tells.
#[derive(Clone, Copy, PartialEq)]
pub enum Wording {
    /// A player sees one small mark, and a picture on each lever.
    Marks,
    /// The F3 overlay and the lessons have words, such as "rewind".
    Words,
    /// The editor has numbers, such as "×-8".
    Numbers,
}

/// Draws the labels that are on screen.
pub fn draw(canvas: &mut Canvas, world: &World, projection: Projection, screen: &Screenful, wording: Wording) {
    let level = world.level();
    for (index, thing) in world.things.iter().enumerate().filter(|(_, thing)| thing.gone_for == 0) {
        if let Some(mark) = ClockMark::of(world, thing.clock)
            && let Some((dx, dy)) = place_of_mark(world, index)
            && let (x, y) = projection.thing(world, index)
            && near_screen((x + dx, y + dy), 24)
        {
            match wording {
                Wording::Marks => mark.draw(canvas, (x + dx, y + dy)),
                _ => {
                    _ = canvas.text(
                        (x + dx, y + dy - 5),
                        pen(mark.color).centred().outlined(),
                        &mark.symbols_with_pace(),
                    )
                }
            }
        }
    }
    for &(cell @ (column, row), at) in &screen.others {
        if let Some(clock) = level.zone(column, row) {
            draw_zone_label(canvas, world, clock, cell, at, wording);
        }
        if let Tile::Switch(switch) = level.tile(column, row) {
            draw_lever_label(canvas, world, level.switches[usize::from(switch)], at, wording);
        }
    }
}

/// Returns where the mark of the object with this index goes, from its top left corner, or `None` if it has none. In
/// a tight row of equal objects only every third has one.
fn place_of_mark(world: &World, index: usize) -> Option<Point> {
    let defs = &world.level().things;
    let follows_its_like = |&later: &usize| {
        (defs[later].kind, world.things[later].clock) == (defs[later - 1].kind, world.things[later - 1].clock)
            && defs[later].anchor - defs[later - 1].anchor == Vec2::tiles(1, 0)
    };
    let place = match defs[index].kind {
        // The mark goes behind the object, so that its dangerous end stays in plain view.
        Kind::Piston(aim) | Kind::Cannon(Cannon { aim, .. }) => (8 - aim.times(15).x, 8 - aim.times(15).y),
        Kind::Platform(width) => (8 * width, 14),
        Kind::Crumble(ledge) => (8 * ledge.width, 14),
        Kind::Gate(gate) => (8, (gate.length(world.things[index].age) / PIXEL - 16).max(-6)),
        Kind::Bell { .. } | Kind::Dial(_) => return None,
        Kind::Saw | Kind::Beetle | Kind::Moth | Kind::Hub => (8, -7),
    };
    (1..=index).rev().take_while(follows_its_like).count().is_multiple_of(3).then_some(place)
}

/// Draws a lever's label, high enough to clear the head of a player who stands at it.
fn draw_lever_label(canvas: &mut Canvas, world: &World, switch: Switch, (x, y): Point, wording: Wording) {
    let mark = ClockMark::of_or_grey(world, switch.clock);
    let label = match wording {
        Wording::Words => mark.label(switch.scale),
        Wording::Numbers => mark.number_label(switch.scale),
        Wording::Marks => {
            for (radius, color) in [(9, INK), (8, mark.color), (7, INK)] {
                canvas.disc((x + 8, y - 18), radius, color);
            }
            canvas.blit_with(mark.change_to(switch.scale).0.pictogram(), (x, y - 26), false, |_, _| PAPER);
            return mark.draw(canvas, (x + 19, y - 11));
        }
    };
    let width = font::width(&label) + 5;
    canvas.tint((x + 8 - width / 2, y - 22), (width, 12), INK, 200);
    canvas.text((x + 8, y - 22), pen(mark.color).centred().outlined(), &label);
}

/// Draws a zone's label above this tile of the zone, if the tile is a top corner that has one.
fn draw_zone_label(canvas: &mut Canvas, world: &World, clock: ClockId, cell: Point, (x, y): Point, wording: Wording) {
    let goes_on = |dx: i32, dy: i32| world.level().zone(cell.0 + dx, cell.1 + dy) == Some(clock);
    let is_right_end = !goes_on(1, 0);
    let is_left_end_of_wide = !goes_on(-1, 0) && (1..=WIDE_ZONE).all(|dx| goes_on(dx, 0));
    if goes_on(0, -1) || !(is_right_end || is_left_end_of_wide) {
        return;
    }
    let mark = ClockMark::of_or_grey(world, clock);
    let scale = mark.speed;
    let speed = match wording {
        Wording::Marks => return mark.draw(canvas, (x + 8, y - 1)),
        Wording::Words => zones::words(scale).into(),
        Wording::Numbers => scale_label(scale),
    };
    let symbols = mark.symbols() + " ";
    let left = if is_right_end { x + 16 - font::width(&format!("{symbols}{speed}")) } else { x + 1 };
    let middle = canvas.text((left, y - 11), pen(mark.color).outlined(), &symbols);
    canvas.text((middle, y - 11), pen(zones::color(scale)).outlined(), &speed);
}
