//! The sprite sheets, built into the program and decoded on first use. `assets/art/README.md`
//! gives their layouts.

use std::io::Cursor;
use std::sync::LazyLock;

use super::canvas::{Point, Sprite, mix};
use super::palette::{Color, INK};

/// A `Sheet` is a decoded sprite sheet: one image that is divided into a grid of equal cells.
pub struct Sheet {
    pixels: Vec<Color>,
    width: usize,
    cell: Point,
}

macro_rules! sheet {
    ($name:literal, $cell:expr) => {
        LazyLock::new(|| Sheet::decode(include_bytes!(concat!("../../../../assets/art/", $name, ".png")), $cell))
    };
}

pub static FONT: LazyLock<Sheet> = sheet!("font", (8, 12));
pub static HOPPER: LazyLock<Sheet> = sheet!("hopper", (24, 24));
pub static TILES: LazyLock<Sheet> = sheet!("tiles", (16, 16));
pub static THINGS: LazyLock<Sheet> = sheet!("things", (16, 16));
pub static PROPS: LazyLock<Sheet> = sheet!("props", (32, 32));
pub static INLAYS: LazyLock<Sheet> = sheet!("inlays", (48, 48));
pub static BELL: LazyLock<Sheet> = sheet!("bell", (160, 128));
pub static BIG_GEAR: LazyLock<Sheet> = sheet!("gear_big", (144, 144));
pub static SMALL_GEAR: LazyLock<Sheet> = sheet!("gear_small", (80, 80));
pub static LOGO: LazyLock<Sheet> = sheet!("logo", (40, 56));
pub static TITLE: LazyLock<Sheet> = sheet!("title", (640, 360));
pub static ENDING: LazyLock<Sheet> = sheet!("ending", (640, 360));
pub static TURRETS: LazyLock<Sheet> = sheet!("turrets", (40, 46));
static ICON: LazyLock<Sheet> = sheet!("icon", (32, 32));
/// `FAR` holds the image of a wall that is the farthest layer of a level's scrolling background, in each of the three
/// visual themes.
pub static FAR: [LazyLock<Sheet>; 3] =
    [sheet!("far0", (320, 360)), sheet!("far1", (320, 360)), sheet!("far2", (320, 360))];
/// `NEAR` holds the image of beams that is the nearest layer of a level's scrolling background, in each of the three
/// visual themes.
pub static NEAR: [LazyLock<Sheet>; 3] =
    [sheet!("near0", (480, 360)), sheet!("near1", (480, 360)), sheet!("near2", (480, 360))];

/// Returns the pixels of the window's icon, which is 32 pixels square.
pub fn icon() -> &'static [Color] {
    &ICON.pixels
}

impl Sheet {
    /// Decodes a built-in PNG file whose cells have the size `cell`.
    pub fn decode(png: &[u8], cell: Point) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().expect("a built-in sheet is a PNG");
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let width = reader.next_frame(&mut bytes).expect("a built-in sheet is whole").width as usize;
        let color = |&[r, g, b, a]: &[u8; 4]| if a < 128 { 0 } else { u32::from_be_bytes([255, r, g, b]) };
        Self { pixels: bytes.as_chunks().0.iter().map(color).collect(), width, cell }
    }

    /// Returns this opaque sheet darkened. `brightness` runs from 0, which is all ink, to 256, which is unchanged.
    pub fn dimmed(mut self, brightness: u32) -> Self {
        for pixel in &mut self.pixels {
            *pixel = mix(INK, *pixel, brightness);
        }
        self
    }

    #[inline]
    pub fn cell(&self, column: i32, row: i32) -> Sprite<'_> {
        let start = (row * self.cell.1) as usize * self.width + (column * self.cell.0) as usize;
        Sprite { pixels: &self.pixels[start..], stride: self.width, size: self.cell }
    }

    /// Returns the sprite in one cell of the sheet, without the fully transparent columns on its right.
    pub fn trimmed(&self, column: i32, row: i32) -> Sprite<'_> {
        let cell = self.cell(column, row);
        let last = (0..cell.size.1).filter_map(|y| cell.row(y).iter().rposition(|&pixel| pixel != 0)).max();
        Sprite { size: (last.map_or(0, |x| x as i32 + 1), cell.size.1), ..cell }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::view::paint::palette::*;

    #[test]
    fn every_sheet_and_named_colour_is_in_the_one_palette() {
        let palette: LazyLock<Sheet> = sheet!("palette", (48, 1));
        let sheets =
            [&FONT, &HOPPER, &TILES, &THINGS, &PROPS, &BELL, &BIG_GEAR, &SMALL_GEAR, &LOGO, &TITLE, &ENDING, &ICON];
        let pixels =
            sheets.into_iter().chain([&TURRETS, &INLAYS]).chain(&FAR).chain(&NEAR).flat_map(|sheet| &sheet.pixels);
        let named = [INK, NIGHT, SLATE, MIST, PAPER, BRASS];
        assert!(pixels.chain(&named).chain(&PLAYERS).all(|pixel| *pixel == 0 || palette.pixels.contains(pixel)));
    }
}
