//! A graph with labelled axes.

use crate::game::view::paint::canvas::{Canvas, Point};
use crate::game::view::paint::font::{self, LINE, pen};
use crate::game::view::paint::palette::{Color, INK, MIST, SILVER, SLATE};

/// An `Axis` is one direction of a graph. It runs from its first tick to its last.
#[derive(Clone)]
pub struct Axis {
    pub label: &'static str,
    /// Each tick is a value and its text, in rising order. A tick with no text only makes the axis longer.
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Returns an axis whose ticks are labelled with their own values.
    pub fn new(label: &'static str, values: &[f64]) -> Self {
        Self { label, ticks: values.iter().map(|&value| (value, value.to_string())).collect() }
    }

    /// Returns an axis for values that are logarithms to base 10. Its ticks have these texts, and the first is at 0.
    pub fn powers_of_ten(label: &'static str, texts: &[&str]) -> Self {
        Self { label, ticks: (0..).zip(texts).map(|(power, &text)| (f64::from(power), text.into())).collect() }
    }

    /// Returns how many pixels along an axis of `length` pixels a value lies. A value beyond an end is put at that end.
    fn pixels(&self, value: f64, length: i32) -> i32 {
        let (first, last) = (self.ticks[0].0, self.ticks[self.ticks.len() - 1].0);
        (((value - first) / (last - first)).clamp(0.0, 1.0) * f64::from(length)).round() as i32
    }
}

/// A `Style` says how the points of a series are drawn.
#[derive(Clone, Copy)]
pub enum Style {
    /// The points are joined by a line that is this many pixels thick.
    Line(i32),
    Dots,
    /// Each point is the top of a bar that is this many pixels wide.
    Bars(i32),
}

/// A `Series` is one set of points in a graph. The legend lists it unless its name is empty.
pub struct Series {
    pub name: &'static str,
    pub color: Color,
    pub style: Style,
    pub points: Vec<(f64, f64)>,
}

impl Series {
    pub fn new(name: &'static str, color: Color, style: Style, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { name, color, style, points: points.into_iter().collect() }
    }
}

/// A `Graph` plots its series in order, so that a later one covers an earlier one.
pub struct Graph {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

impl Graph {
    /// Draws the graph, with its labels and its legend, into the rectangle of this size at (left, top).
    pub fn draw(&self, canvas: &mut Canvas, (left, top): Point, (width, height): Point) {
        canvas.text((left, top), pen(SILVER), self.y.label);
        let mut legend_end = left + width;
        for series in self.series.iter().rev().filter(|series| !series.name.is_empty()) {
            canvas.text((legend_end, top), pen(series.color).right(), series.name);
            legend_end -= font::width(series.name) + 8;
        }

        let gutter = self.y.ticks.iter().map(|(_, text)| font::width(text)).max().unwrap_or(0).max(14) + 4;
        let (origin, size) =
            ((left + gutter, top + height - 2 * LINE - 1), (width - gutter - 5, height - 3 * LINE - 7));
        let place = |(x, y)| (origin.0 + self.x.pixels(x, size.0), origin.1 - self.y.pixels(y, size.1));
        canvas.fill((origin.0, origin.1 - size.1), (size.0 + 1, size.1), INK);
        for (value, text) in self.y.ticks.iter().filter(|(_, text)| !text.is_empty()) {
            let y = origin.1 - self.y.pixels(*value, size.1);
            canvas.fill((origin.0, y), (size.0 + 1, 1), SLATE);
            canvas.text((origin.0 - 2, y - 6), pen(MIST).right(), text);
        }
        for (value, text) in &self.x.ticks {
            canvas.text((origin.0 + self.x.pixels(*value, size.0), origin.1 + 2), pen(MIST).centred(), text);
        }
        canvas.text((origin.0 + size.0 / 2, origin.1 + LINE + 1), pen(SILVER).centred(), self.x.label);

        for &Series { color, style, ref points, .. } in &self.series {
            let mut previous = None;
            for &point in points {
                let (x, y) = place(point);
                match style {
                    Style::Line(thickness) => draw_line(canvas, previous.unwrap_or((x, y)), (x, y), thickness, color),
                    Style::Dots => canvas.fill((x - 1, y - 1), (3, 3), color),
                    Style::Bars(width) => canvas.fill((x - width / 2, y), (width, origin.1 - y + 1), color),
                }
                previous = Some((x, y));
            }
        }
    }
}

fn draw_line(canvas: &mut Canvas, from: Point, to: Point, thickness: i32, color: Color) {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
    for step in 1..=steps {
        let along = |from: i32, to: i32| from + (to - from) * step / steps - thickness / 2;
        canvas.fill((along(from.0, to.0), along(from.1, to.1)), (thickness, thickness), color);
    }
}
