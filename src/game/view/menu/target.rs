//! The parts of a menu page that the mouse can point at.

use crate::game::view::paint::canvas::Point;

/// A `Target` is a part of a menu page that the mouse can point at or click.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Row(usize),
    /// The mouse is on one of the two arrows that change a menu row's value. The fields are the row's index, and -1 for
    /// the left arrow or 1 for the right.
    Arrow(usize, i32),
    /// The mouse is on one of several values that a menu row shows side by side. The fields are the index of the row
    /// and the index of the value.
    Cell(usize, usize),
    /// The mouse is on a scroll arrow, which shows that a menu has more rows above (-1) or below (1).
    More(i32),
    Back,
}

impl Target {
    pub fn row(self) -> Option<usize> {
        match self {
            Self::Row(row) | Self::Arrow(row, _) | Self::Cell(row, _) => Some(row),
            Self::More(_) | Self::Back => None,
        }
    }
}

/// `Targets` lists the clickable areas of a menu page in the order in which they were drawn, each with its top left
/// corner and its size.
#[derive(Default)]
pub struct Targets(Vec<(Point, Point, Target)>);

impl Targets {
    pub fn add(&mut self, corner: Point, size: Point, target: Target) {
        self.0.push((corner, size, target));
    }

    /// Returns the topmost clickable part of a menu page at a point on screen, or `None` if nothing there is clickable.
    pub fn at(&self, (x, y): Point) -> Option<Target> {
        let contains = |((left, top), (width, height), _): &&(Point, Point, Target)| {
            (*left..left + width).contains(&x) && (*top..top + height).contains(&y)
        };
        self.0.iter().rfind(contains).map(|&(.., target)| target)
    }
}
