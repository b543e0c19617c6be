//! The picture on a lesson's page.

use super::Graph;
use super::margins::{INNER_WIDTH, MARGIN};
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, WIDTH};
use crate::game::view::paint::font::pen;
use crate::game::view::paint::palette::{CYAN, GOLD, INK, MIST, NIGHT, PLAYERS, SILVER, SLATE};
use crate::game::view::scenery::actors::draw_hopper;
use crate::game::view::scenery::time_look::TimeLook;

const TOP: i32 = 58;
const FIGURE_HEIGHT: i32 = 148;
/// The top left corner and the size of the hopper's room on screen. They match `assets/lessons/stage.txt`.
const ROOM: (Point, Point) = ((MARGIN, 68), (240, 112));

/// A `Lane` is a hopper that runs across the page, and comes back in at the left.
pub struct Lane {
    pub name: &'static str,
    /// The hopper has the colour of this player.
    pub slot: usize,
    pub x: f64,
    /// Where the hopper has been, newest first.
    pub footprints: Vec<f64>,
}

/// A `Strip` is a row of equal boxes across the page, each with the number of a frame.
pub struct Strip {
    pub name: &'static str,
    pub frames: Vec<u32>,
}

pub enum Figure {
    /// The hopper's room, which the game has drawn already, with a graph beside it.
    Room(Graph),
    Graph(Graph),
    Lanes(Vec<Lane>),
    Strips(Vec<Strip>),
}

impl Default for Figure {
    fn default() -> Self {
        Self::Lanes(Vec::new())
    }
}

impl Figure {
    pub fn has_room(&self) -> bool {
        matches!(self, Self::Room(_))
    }

    /// Clears the page and draws the figure. `moves` names the keys that move the hopper in its room.
    pub(super) fn draw(&self, canvas: &mut Canvas, moves: &str) {
        let ((left, top), (width, height)) = if self.has_room() { ROOM } else { ((0, 0), (0, 0)) };
        canvas.fill((0, 0), (WIDTH, top), NIGHT);
        canvas.fill((0, top), (left, height), NIGHT);
        canvas.fill((left + width, top), (WIDTH, height), NIGHT);
        canvas.fill((0, top + height), (WIDTH, HEIGHT), NIGHT);
        let rows = |count: usize| {
            let height = FIGURE_HEIGHT / count.max(1) as i32;
            (TOP..).step_by(height as usize).map(move |top| (top, height - 4))
        };
        match self {
            Self::Room(graph) => {
                canvas.frame((left - 1, top - 1), (width + 2, height + 2), SLATE);
                canvas.text((left + width / 2, top + height + 5), pen(MIST).centred(), moves);
                graph.draw(canvas, (left + width + 10, TOP), (INNER_WIDTH - width - 10, FIGURE_HEIGHT));
            }
            Self::Graph(graph) => graph.draw(canvas, (MARGIN, TOP), (INNER_WIDTH, FIGURE_HEIGHT)),
            Self::Lanes(lanes) => lanes.iter().zip(rows(lanes.len())).for_each(|(lane, row)| lane.draw(canvas, row)),
            Self::Strips(strips) => {
                strips.iter().zip(rows(strips.len())).for_each(|(strip, row)| strip.draw(canvas, row))
            }
        }
    }
}

impl Lane {
    fn draw(&self, canvas: &mut Canvas, (top, height): (i32, i32)) {
        let (floor, color) = (top + height - 9, PLAYERS[self.slot]);
        let on_screen = |x: f64| MARGIN + 14 + ((x + 30.0).round() as i32).rem_euclid(INNER_WIDTH - 28);
        canvas.fill((MARGIN, top), (INNER_WIDTH, height), INK);
        canvas.fill((MARGIN, floor), (INNER_WIDTH, 9), SLATE);
        for &x in &self.footprints {
            canvas.fill((on_screen(x), floor + 2), (1, 5), color);
        }
        let faces_left = self.footprints.first().is_some_and(|&last| last > self.x);
        let sprite = if self.footprints.is_empty() { 0 } else { 4 + ((self.x / 12.0) as i32).rem_euclid(6) };
        draw_hopper(canvas, (on_screen(self.x), floor), self.slot, sprite, faces_left, TimeLook::default());
        canvas.text((MARGIN + 5, top + 2), pen(color).outlined(), self.name);
    }
}

impl Strip {
    fn draw(&self, canvas: &mut Canvas, (top, height): (i32, i32)) {
        canvas.text((MARGIN, top + 4), pen(SILVER), self.name);
        let edge = |nth: i32| MARGIN + INNER_WIDTH * nth / self.frames.len() as i32;
        for (nth, frame) in (0..).zip(&self.frames) {
            let (left, right) = (edge(nth), edge(nth + 1) - 1);
            canvas.fill((left, top + 20), (right - left, height - 22), if frame % 2 == 0 { CYAN } else { GOLD });
            canvas.text(((left + right) / 2, top + height / 2 - 3), pen(INK).big().centred(), &(frame + 1).to_string());
        }
    }
}
