//! The tiles that are on screen.

use std::ops::Range;

use crate::game::view::paint::canvas::{HEIGHT, Point, WIDTH};
use crate::game::world::sim::{Level, Tile};

/// A [`Screenful`] reaches this many tiles past each edge of the screen, which covers any bay of an inlay.
const MARGIN: i32 = 7;
const COLUMNS: i32 = WIDTH / 16 + 1 + 2 * MARGIN;
const ROWS: i32 = HEIGHT / 16 + 2 + 2 * MARGIN;

/// A `Screenful` holds what the tiles on screen are, so that each is looked up once for a picture.
pub struct Screenful {
    pub camera: Point,
    /// The column and row of the first tile in `walls`, which is [`MARGIN`] tiles outside the screen's corner.
    first: Point,
    /// Each row has a bit for each of its tiles that is a wall. Below the map, its last row counts as repeating.
    walls: [u64; ROWS as usize],
    /// The tiles that are neither air nor wall, or are in a zone, each with its position on screen.
    pub others: Vec<(Point, Point)>,
}

impl Screenful {
    pub fn new(level: &Level, camera: Point) -> Self {
        let first = (camera.0.div_euclid(16) - MARGIN, camera.1.div_euclid(16) - MARGIN);
        let mut screen = Self { camera, first, walls: [0; ROWS as usize], others: Vec::new() };
        for (dy, row) in (0..ROWS).zip(first.1..) {
            for (dx, column) in (0..COLUMNS).zip(first.0..) {
                let tile = level.tile(column, row.min(level.height - 1));
                screen.walls[dy as usize] |= u64::from(matches!(tile, Tile::Wall)) << dx;
                if row < level.height && (!matches!(tile, Tile::Air | Tile::Wall) || level.zone(column, row).is_some())
                {
                    screen.others.push(((column, row), screen.place_of((column, row))));
                }
            }
        }
        screen
    }

    /// Returns the columns and the rows that show.
    pub fn in_view(&self) -> (Range<i32>, Range<i32>) {
        let (column, row) = self.first;
        (column + MARGIN..column + COLUMNS - MARGIN, row + MARGIN..row + ROWS - MARGIN)
    }

    /// Returns whether a tile, which must be within the margin, is no wall.
    #[inline]
    pub fn is_open(&self, (column, row): Point) -> bool {
        self.walls[(row - self.first.1) as usize] >> (column - self.first.0) & 1 == 0
    }

    #[inline]
    pub fn place_of(&self, (column, row): Point) -> Point {
        (16 * column - self.camera.0, 16 * row - self.camera.1)
    }

    /// Returns whether a block of tiles is all wall. It is false for a block that reaches past the margin.
    #[inline]
    pub fn is_wall(&self, (column, row): Point, (width, height): Point) -> bool {
        let (dx, dy, mask) = (column - self.first.0, row - self.first.1, (1 << width) - 1);
        let rows = self.walls.get(dy as usize..(dy + height) as usize).filter(|_| (0..COLUMNS).contains(&dx));
        rows.is_some_and(|rows| rows.iter().fold(mask, |all, row| all & row >> dx) == mask)
    }

    /// Returns the span of x in which the background may show in these pixel rows of the screen. A wall tile has
    /// transparent pixels where it borders on something else, so only those that are amid walls hide it.
    pub fn open_span(&self, rows: Range<i32>) -> Range<i32> {
        let index = |y: i32| ((self.camera.1 + y).div_euclid(16) - self.first.1) as usize;
        let walls =
            self.walls[index(rows.start) - 1..=index(rows.end - 1) + 1].iter().fold(u64::MAX, |all, row| all & row);
        let on_screen = (1 << (COLUMNS - MARGIN + 1)) - (1 << (MARGIN - 1));
        let (open, left) = (!walls & on_screen, self.place_of(self.first).0);
        let (first, end) = (open.trailing_zeros() as i32 - 1, 65 - open.leading_zeros() as i32);
        (left + 16 * first).max(0)..(left + 16 * end).min(WIDTH)
    }
}

/// Returns a pseudo-random number that is always the same for a given tile, to vary how tiles look.
#[inline]
pub fn noise((column, row): Point) -> i32 {
    let mixed = (column as u32).wrapping_mul(0x9e37_79b1) ^ (row as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 20) as i32
}
