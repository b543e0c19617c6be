//! Fixed-point geometry. Lengths are in 1024ths of a pixel, and y grows downward.

use std::ops::{Add, Sub};

/// One pixel is this many units of the simulation's fixed-point lengths.
pub const PIXEL: i32 = 1024;
pub const TILE: i32 = 16 * PIXEL;

/// A cell is the column and row of one tile of the map, both counted from 0.
pub type Cell = (i32, i32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vec2 {
    pub x: i32,
    pub y: i32,
}

impl Vec2 {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Returns the position of the top left corner of the tile at a column and row.
    #[inline]
    pub const fn tiles(column: i32, row: i32) -> Self {
        Self::new(column * TILE, row * TILE)
    }

    /// Returns the column and row of the tile that contains this point.
    #[inline]
    pub const fn tile(self) -> (i32, i32) {
        (self.x.div_euclid(TILE), self.y.div_euclid(TILE))
    }

    /// Returns this vector multiplied by `part / whole`, rounded towards zero.
    #[inline]
    pub const fn scaled(self, part: i64, whole: i64) -> Self {
        Self::new((self.x as i64 * part / whole) as i32, (self.y as i64 * part / whole) as i32)
    }

    /// Returns the larger of the absolute values of the vector's two components.
    pub fn max_abs(self) -> i32 {
        self.x.saturating_abs().max(self.y.saturating_abs())
    }

    /// Splits this move into steps of at most `max_step`, which add up to it exactly. A move that would need more than
    /// 1024 steps gets longer ones, so that the cost is bounded.
    #[inline]
    pub fn in_steps(self, max_step: i32) -> impl Iterator<Item = Self> {
        let steps = i64::from((self.max_abs() / max_step + 1).min(1024));
        (0..steps).map(move |step| self.scaled(step + 1, steps) - self.scaled(step, steps))
    }
}

impl Add for Vec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A rect is an axis-aligned box. It includes `min` but not `max`, so two boxes that only touch do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub const fn pixels(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { min: Vec2::new(left * PIXEL, top * PIXEL), max: Vec2::new(right * PIXEL, bottom * PIXEL) }
    }

    #[inline]
    pub fn at(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub fn overlaps_x(self, other: Self) -> bool {
        self.min.x < other.max.x && other.min.x < self.max.x
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.overlaps_x(other) && self.min.y < other.max.y && other.min.y < self.max.y
    }

    /// Returns the smallest box that contains this box all the way through the move `by`.
    #[inline]
    pub fn swept(self, by: Vec2) -> Self {
        Self {
            min: self.min + Vec2::new(by.x.min(0), by.y.min(0)),
            max: self.max + Vec2::new(by.x.max(0), by.y.max(0)),
        }
    }

    /// Returns whether this box overlaps `other` at any point of the move `by`, however long the move is.
    pub fn hits(self, by: Vec2, other: Self) -> bool {
        let mut moved = self;
        self.swept(by).overlaps(other)
            && by.in_steps(2 * PIXEL).any(|step| {
                moved = moved.at(step);
                moved.overlaps(other)
            })
    }

    /// Returns the column and row of each tile that this box overlaps.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = (i32, i32)> {
        let ((left, top), (right, bottom)) = (self.min.tile(), (self.max - Vec2::new(1, 1)).tile());
        (top..bottom + 1).flat_map(move |row| (left..right + 1).map(move |column| (column, row)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dir {
    Up,
    Right,
    Down,
    Left,
}

impl Dir {
    pub const fn times(self, length: i32) -> Vec2 {
        match self {
            Self::Up => Vec2::new(0, -length),
            Self::Right => Vec2::new(length, 0),
            Self::Down => Vec2::new(0, length),
            Self::Left => Vec2::new(-length, 0),
        }
    }
}
