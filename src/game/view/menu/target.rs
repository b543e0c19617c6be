//! What the mouse can point at on a page.

use crate::game::view::paint::canvas::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Row(usize),
    /// The left (-1) or the right (1) of the arrows around that row's value.
    Arrow(usize, i32),
    /// Of that row.
    Cell(usize, usize),
    /// The mark that says that there are more rows above (-1) or below (1).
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

/// Each with its corner and size, as they were drawn. A later one is on top.
#[derive(Default)]
pub struct Targets(Vec<(Point, Point, Target)>);

impl Targets {
    pub fn add(&mut self, corner: Point, size: Point, target: Target) {
        self.0.push((corner, size, target));
    }

    pub fn at(&self, (x, y): Point) -> Option<Target> {
        let holds = |((left, top), (width, height), _): &&(Point, Point, Target)| {
            (*left..left + width).contains(&x) && (*top..top + height).contains(&y)
        };
        self.0.iter().rfind(holds).map(|&(.., target)| target)
    }
}
