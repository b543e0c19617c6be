//! The 640x360 picture, and the functions that draw into it. All drawing is clipped to the picture.

use std::ops::Range;

use super::palette::Color;

pub const WIDTH: i32 = 640;
pub const HEIGHT: i32 = 360;

/// For speed, [`Canvas::in_bands`] draws the screen one horizontal band at a time. A band is this many pixels high.
const BAND_HEIGHT: i32 = 24;
const OPAQUE: Color = 0xff00_0000;

/// A `Point` is a position (x, y) or a size (width, height), in whole pixels.
pub type Point = (i32, i32);
/// A `Region` is a rectangle's top left corner and its size.
pub type Region = (Point, Point);

/// A `Sprite` is a rectangular image borrowed from a sprite sheet. Pixels with the value 0 are transparent.
#[derive(Clone, Copy)]
pub struct Sprite<'a> {
    /// This slice holds the pixels of the sprite sheet that contains the sprite, row by row, starting at the sprite's
    /// top left pixel.
    pub pixels: &'a [Color],
    /// The stride is the number of pixels from the start of one row in `pixels` to the start of the next.
    pub stride: usize,
    pub size: Point,
}

impl<'a> Sprite<'a> {
    /// Returns the part of the sprite that has this top left corner and this size.
    pub fn part(self, (x, y): Point, size: Point) -> Self {
        Self { pixels: &self.pixels[y as usize * self.stride + x as usize..], size, ..self }
    }

    #[inline]
    pub fn row(&self, y: i32) -> &'a [Color] {
        &self.pixels[y as usize * self.stride..][..self.size.0 as usize]
    }
}

/// A mostly transparent image (a [`SparseSprite`]) stores the visible parts of its rows in blocks of this many pixels.
const BLOCK_WIDTH: usize = 8;

/// A `SparseSprite` is a large, mostly transparent image that stores only the short blocks of pixels that have
/// something visible in them, so that it is quick to draw. Its width must be a multiple of the block width.
pub struct SparseSprite {
    pub size: Point,
    blocks: Vec<(Point, [Color; BLOCK_WIDTH])>,
    /// For each pixel row of the image, this gives the index in `blocks` of the row's first run of visible pixels. One
    /// extra entry marks the end.
    row_starts: Vec<usize>,
}

impl SparseSprite {
    pub fn new(sprite: Sprite) -> Self {
        let row =
            |y| (0..).step_by(BLOCK_WIDTH).zip(sprite.row(y).as_chunks().0).map(move |(x, &block)| ((x, y), block));
        let blocks: Vec<_> = (0..sprite.size.1).flat_map(row).filter(|block| block.1 != [0; BLOCK_WIDTH]).collect();
        let row_starts = (0..=sprite.size.1).map(|y| blocks.partition_point(|block| block.0.1 < y)).collect();
        Self { size: sprite.size, blocks, row_starts }
    }
}

/// A `Canvas` is the 640x360 picture in memory that the whole game is drawn into.
pub struct Canvas {
    pixels: Vec<Color>,
    /// Drawing on the canvas is clipped to this range of pixel rows, and leaves the other rows unchanged.
    clip_rows: Range<i32>,
}

impl Canvas {
    pub fn new() -> Self {
        Self { pixels: vec![0; (WIDTH * HEIGHT) as usize], clip_rows: 0..HEIGHT }
    }

    /// Returns all of the picture's pixels, row by row from the top left.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// Calls `draw` once for each horizontal band of the picture, with drawing clipped to that band's rows. Several
    /// full-screen layers are drawn faster this way, because a band fits in the processor's cache.
    pub fn in_bands(&mut self, mut draw: impl FnMut(&mut Self, Range<i32>)) {
        for top in (0..HEIGHT).step_by(BAND_HEIGHT as usize) {
            let rows = top..(top + BAND_HEIGHT).min(HEIGHT);
            self.in_rows(rows.clone(), |canvas| draw(canvas, rows));
        }
    }

    /// Calls `draw` with drawing clipped to these rows of the picture.
    pub fn in_rows(&mut self, rows: Range<i32>, draw: impl FnOnce(&mut Self)) {
        self.clip_rows = rows;
        draw(self);
        self.clip_rows = 0..HEIGHT;
    }

    /// Calls `visit` for each visible row of a rectangle. `visit` receives the row's pixels, and the x and y of the
    /// first of them relative to the rectangle's top left corner.
    #[inline]
    fn for_each_row(&mut self, (x, y): Point, (width, height): Point, mut visit: impl FnMut(&mut [Color], usize, i32)) {
        let (left, right) = (x.max(0), (x + width).min(WIDTH));
        if left < right {
            for row in y.max(self.clip_rows.start)..(y + height).min(self.clip_rows.end) {
                let pixels = &mut self.pixels[(row * WIDTH + left) as usize..(row * WIDTH + right) as usize];
                visit(pixels, (left - x) as usize, row - y);
            }
        }
    }

    /// Sets individual pixels to `color`. Each pixel is given by its offset from the point (x, y).
    #[inline]
    pub fn dots(&mut self, (x, y): Point, offsets: &[Point], color: Color) {
        for &(dx, dy) in offsets {
            if (0..WIDTH).contains(&(x + dx)) && self.clip_rows.contains(&(y + dy)) {
                self.pixels[((y + dy) * WIDTH + x + dx) as usize] = color;
            }
        }
    }

    #[inline]
    pub fn fill(&mut self, at: Point, size: Point, color: Color) {
        self.for_each_row(at, size, |row, _, _| row.fill(color));
    }

    /// Blends `color` over a rectangle. `opacity` runs from 0, which changes nothing, to 256, which is solid.
    pub fn tint(&mut self, at: Point, size: Point, color: Color, opacity: u32) {
        if size.0 < 4 {
            return self.for_each_row(at, size, |row, _, _| {
                for pixel in row {
                    *pixel = mix(*pixel, color, opacity);
                }
            });
        }
        // This is `mix` on each half of a pixel, a form in which the compiler does eight at a time.
        let keep = 256 - opacity as u16;
        let halves = |pixel: u32| bytemuck::cast::<_, [u16; 8]>([pixel; 4]);
        let (low_over, high_over) = (halves((color & 0xff_00ff) * opacity), halves((color >> 8 & 0xff_00ff) * opacity));
        let opaque = halves(OPAQUE);
        self.for_each_row(at, size, |row, _, _| {
            let (fours, rest) = row.as_chunks_mut::<4>();
            for four in fours {
                let under: [u16; 8] = bytemuck::cast(*four);
                let mut mixed = under;
                for nth in 0..8 {
                    let low = (under[nth] & 0xff) * keep + low_over[nth];
                    let high = (under[nth] >> 8) * keep + high_over[nth];
                    mixed[nth] = (low >> 8) | (high & 0xff00) | opaque[nth];
                }
                *four = bytemuck::cast(mixed);
            }
            for pixel in rest {
                *pixel = mix(*pixel, color, opacity);
            }
        });
    }

    /// Adds `color` to a rectangle, as a lamp would, in a fraction of the time of a tint. What is there must be dark
    /// enough to take it.
    pub fn light(&mut self, at: Point, size: Point, color: Color) {
        self.for_each_row(at, size, |row, _, _| {
            for pixel in row {
                *pixel = pixel.wrapping_add(color & !OPAQUE);
            }
        });
    }

    /// Draws the one-pixel outline of a rectangle, leaving out the four corner pixels so that it looks rounded.
    pub fn frame(&mut self, (x, y): Point, (width, height): Point, color: Color) {
        self.fill((x + 1, y), (width - 2, 1), color);
        self.fill((x + 1, y + height - 1), (width - 2, 1), color);
        self.fill((x, y + 1), (1, height - 2), color);
        self.fill((x + width - 1, y + 1), (1, height - 2), color);
    }

    pub fn disc(&mut self, (x, y): Point, radius: i32, color: Color) {
        for row in -radius..=radius {
            let half = (radius * radius + radius - row * row).isqrt();
            self.fill((x - half, y + row), (2 * half + 1, 1), color);
        }
    }

    /// Draws the hand of a clock as a line from (x, y). `turns` is its angle, in whole turns clockwise from twelve
    /// o'clock.
    pub fn clock_hand(&mut self, (x, y): Point, turns: f64, length: i32, width: i32, color: Color) {
        let (across, up) = (turns * std::f64::consts::TAU).sin_cos();
        for step in 0..=length {
            let along = |part: f64| (part * f64::from(step)).round() as i32;
            self.fill((x + along(across) - width / 2, y - along(up) - width / 2), (width, width), color);
        }
    }

    /// Copies a sprite onto the canvas without checking for transparency, so the sprite must have no transparent
    /// pixels.
    pub fn copy(&mut self, sprite: Sprite, at: Point) {
        self.copy_within(sprite, at, 0..WIDTH);
    }

    /// Does [`copy`](Self::copy), but only in this span of x.
    pub fn copy_within(&mut self, sprite: Sprite, (x, y): Point, span: Range<i32>) {
        let (left, right) = (x.max(span.start), (x + sprite.size.0).min(span.end));
        self.for_each_row((left, y), (right - left, sprite.size.1), |row, dx, dy| {
            row.copy_from_slice(&sprite.row(dy)[(left - x) as usize + dx..][..row.len()]);
        });
    }

    /// Does [`copy`](Self::copy) for a sprite of 16 by 16 pixels, with no call of `memcpy` for each row.
    #[inline]
    pub fn copy_tile(&mut self, tile: Sprite, (x, y): Point) {
        if x < 0 || x + 16 > WIDTH || y < self.clip_rows.start || y + 16 > self.clip_rows.end {
            return self.copy(tile, (x, y));
        }
        for row in 0..16 {
            self.pixels[((y + row) * WIDTH + x) as usize..][..16].as_chunks_mut::<16>().0[0] =
                tile.row(row).as_chunks().0[0];
        }
    }

    pub fn blit_sparse(&mut self, sparse: &SparseSprite, (x, y): Point) {
        let first_in_row = |row: i32| sparse.row_starts[(row - y).clamp(0, sparse.size.1) as usize];
        if x < WIDTH && x + sparse.size.0 > 0 {
            for (at, block) in &sparse.blocks[first_in_row(self.clip_rows.start)..first_in_row(self.clip_rows.end)] {
                self.put_block(block, (x + at.0, y + at.1));
            }
        }
    }

    /// Draws a sprite that is exactly 16 pixels wide. Most sprites have that width, so they get this faster path.
    fn blit_tile(&mut self, sprite: Sprite, (x, y): Point) {
        for row in (self.clip_rows.start - y).max(0)..(self.clip_rows.end - y).min(sprite.size.1) {
            if let Some(block) = sprite.row(row).first_chunk::<16>() {
                self.put_block(block, (x, y + row));
            }
        }
    }

    /// Draws a short run of pixels in row `y`, which must be on screen, skipping the transparent ones. The run's length
    /// is a constant so that the compiler needs no loop.
    #[inline]
    fn put_block<const N: usize>(&mut self, block: &[Color; N], (x, y): Point) {
        if (0..=WIDTH - N as i32).contains(&x) {
            let Some(row) = self.pixels[(y * WIDTH + x) as usize..].first_chunk_mut::<N>() else { return };
            // Working on copies tells the compiler that the two cannot overlap, so it can do several pixels at once.
            let (old, mut new) = (*row, *block);
            for nth in 0..N {
                new[nth] = unless_clear(new[nth], old[nth], new[nth]);
            }
            *row = new;
        } else if (-(N as i32)..WIDTH).contains(&x) {
            self.blit_with(Sprite { pixels: block, stride: 0, size: (N as i32, 1) }, (x, y), false, |_, pixel| pixel);
        }
    }

    /// Draws a sprite with its top left corner at `at`, skipping its transparent pixels.
    pub fn blit(&mut self, sprite: Sprite, at: Point) {
        if sprite.size.0 == 16 {
            self.blit_tile(sprite, at);
        } else {
            self.blit_with(sprite, at, false, |_, pixel| pixel);
        }
    }

    /// Draws a sprite, flipped left to right if `mirrored` is set. For each pixel that is not transparent, `shade`
    /// receives the canvas's colour and the sprite's, and returns the colour to draw.
    pub fn blit_with(&mut self, sprite: Sprite, at: Point, mirrored: bool, shade: impl Fn(Color, Color) -> Color) {
        let put = |old: &mut Color, new: Color| *old = unless_clear(new, *old, shade(*old, new));
        self.for_each_row(at, sprite.size, |row, x, y| {
            let (width, source) = (row.len(), sprite.row(y));
            if mirrored {
                let source = &source[source.len() - x - width..][..width];
                for nth in 0..width {
                    put(&mut row[nth], source[width - 1 - nth]);
                }
            } else {
                let source = &source[x..][..width];
                for nth in 0..width {
                    put(&mut row[nth], source[nth]);
                }
            }
        });
    }
}

/// Returns `old` if the sprite's `pixel` is transparent, and `new` otherwise. The code has no branch, so that the
/// compiler can process several pixels at a time.
#[inline]
fn unless_clear(pixel: Color, old: Color, new: Color) -> Color {
    old ^ (old ^ new) & (pixel as i32 >> 31) as u32
}

/// Returns the colour `over` blended onto the colour `under`. `opacity` runs from 0 (all `under`) to 256 (all `over`).
#[inline]
pub fn mix(under: Color, over: Color, opacity: u32) -> Color {
    let lanes = |mask: u32| (((under & mask) * (256 - opacity) + (over & mask) * opacity) >> 8) & mask;
    OPAQUE | lanes(0x00ff_00ff) | lanes(0x0000_ff00)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tint_is_mix_on_each_pixel() {
        let under = |nth: usize| (nth as u32).wrapping_mul(0x9e37_79b1);
        for opacity in [0, 1, 56, 224, 256] {
            let mut canvas = Canvas::new();
            canvas.pixels = (0..canvas.pixels.len()).map(under).collect();
            canvas.tint((0, 0), (WIDTH - 1, 1), 0xff5a_8cf0, opacity);
            let mixed = (0..WIDTH as usize - 1).map(|nth| mix(under(nth), 0xff5a_8cf0, opacity));
            assert!(mixed.chain([under(WIDTH as usize - 1)]).eq(canvas.pixels[..WIDTH as usize].iter().copied()));
        }
    }

    #[test]
    fn sparse_sprite_gives_the_pixels_of_its_sprite_at_every_edge() {
        // The sprite has transparent blocks, solid blocks and partly transparent blocks.
        let pixels: Vec<_> = (0..144 * 144).map(|nth| if nth % 37 < 20 { 0 } else { OPAQUE | nth }).collect();
        let sprite = Sprite { pixels: &pixels, stride: 144, size: (144, 144) };
        for at in [(-75, -40), (301, 100), (WIDTH - 67, HEIGHT - 50), (-500, 0), (0, HEIGHT)] {
            let (mut sparse, mut blitted) = (Canvas::new(), Canvas::new());
            sparse.in_bands(|band, _| band.blit_sparse(&SparseSprite::new(sprite), at));
            blitted.blit(sprite, at);
            assert!(sparse.pixels == blitted.pixels, "{at:?}");
        }
    }
}
