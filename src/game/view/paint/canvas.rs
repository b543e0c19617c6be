//! The 640x360 picture, and the few ways to put pixels in it. Everything is clipped.

use std::ops::Range;

use super::palette::Color;

pub const WIDTH: i32 = 640;
pub const HEIGHT: i32 = 360;

/// Rows in a band of [`Canvas::in_bands`].
const BAND: i32 = 24;
const OPAQUE: Color = 0xff00_0000;

/// A position or size in whole pixels.
pub type Point = (i32, i32);

/// A rectangle of a sheet. A pixel is drawn unless it is 0.
#[derive(Clone, Copy)]
pub struct Sprite<'a> {
    /// From its top left pixel on.
    pub pixels: &'a [Color],
    pub stride: usize,
    pub size: Point,
}

impl<'a> Sprite<'a> {
    pub fn row(&self, y: i32) -> &'a [Color] {
        &self.pixels[y as usize * self.stride..][..self.size.0 as usize]
    }
}

/// Pixels in a block of a [`Cutout`].
const BLOCK: usize = 8;

/// A large sprite that is mostly clear, as the short blocks of it that are not, row by row. Its
/// width is a multiple of a block's.
pub struct Cutout {
    pub size: Point,
    blocks: Vec<(Point, [Color; BLOCK])>,
    /// For each row, and for the end, the index of its first block.
    row_starts: Vec<usize>,
}

impl Cutout {
    pub fn of(sprite: Sprite) -> Self {
        let row = |y| (0..).step_by(BLOCK).zip(sprite.row(y).as_chunks().0).map(move |(x, &block)| ((x, y), block));
        let blocks: Vec<_> = (0..sprite.size.1).flat_map(row).filter(|block| block.1 != [0; BLOCK]).collect();
        let row_starts = (0..=sprite.size.1).map(|y| blocks.partition_point(|block| block.0.1 < y)).collect();
        Self { size: sprite.size, blocks, row_starts }
    }
}

pub struct Canvas {
    pixels: Vec<Color>,
    /// The rows that drawing reaches.
    open_rows: Range<i32>,
}

impl Canvas {
    pub fn new() -> Self {
        Self { pixels: vec![0; (WIDTH * HEIGHT) as usize], open_rows: 0..HEIGHT }
    }

    /// Row by row.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// Calls `draw` once with each band of rows, and lets it reach only those. Several layers that
    /// cover the picture are drawn faster so, as a band fits in the processor's cache.
    pub fn in_bands(&mut self, mut draw: impl FnMut(&mut Self, Range<i32>)) {
        for top in (0..HEIGHT).step_by(BAND as usize) {
            self.open_rows = top..(top + BAND).min(HEIGHT);
            draw(self, self.open_rows.clone());
        }
        self.open_rows = 0..HEIGHT;
    }

    /// Calls `visit` with each visible row of a rectangle, and where in the rectangle it begins.
    fn rows(&mut self, (x, y): Point, (width, height): Point, mut visit: impl FnMut(&mut [Color], usize, i32)) {
        let (left, right) = (x.max(0), (x + width).min(WIDTH));
        if left < right {
            for row in y.max(self.open_rows.start)..(y + height).min(self.open_rows.end) {
                visit(
                    &mut self.pixels[(row * WIDTH + left) as usize..(row * WIDTH + right) as usize],
                    (left - x) as usize,
                    row - y,
                );
            }
        }
    }

    /// Colours a few scattered pixels, each given by its offset from a point.
    pub fn dots(&mut self, (x, y): Point, offsets: &[Point], color: Color) {
        for &(dx, dy) in offsets {
            if (0..WIDTH).contains(&(x + dx)) && self.open_rows.contains(&(y + dy)) {
                self.pixels[((y + dy) * WIDTH + x + dx) as usize] = color;
            }
        }
    }

    pub fn fill(&mut self, at: Point, size: Point, color: Color) {
        self.rows(at, size, |row, _, _| row.fill(color));
    }

    /// Lays `color` over a rectangle. `cover` runs from 0, which is clear, to 256.
    pub fn tint(&mut self, at: Point, size: Point, color: Color, cover: u32) {
        // This is `mix` on each half of a pixel, a form in which the compiler does eight at a time.
        let keep = 256 - cover as u16;
        let halves = bytemuck::cast::<_, [u16; 8]>([color; 4]);
        let opaque = bytemuck::cast::<_, [u16; 8]>([OPAQUE; 4]);
        let low_over = halves.map(|half| (half & 0xff) * cover as u16);
        let high_over = halves.map(|half| (half >> 8) * cover as u16);
        self.rows(at, size, |row, _, _| {
            let (fours, rest) = row.as_chunks_mut::<4>();
            for four in fours {
                let under: [u16; 8] = bytemuck::cast(*four);
                let mixed: [u16; 8] = std::array::from_fn(|nth| {
                    let low = (under[nth] & 0xff) * keep + low_over[nth];
                    let high = (under[nth] >> 8) * keep + high_over[nth];
                    (low >> 8) | (high & 0xff00) | opaque[nth]
                });
                *four = bytemuck::cast(mixed);
            }
            rest.iter_mut().for_each(|pixel| *pixel = mix(*pixel, color, cover));
        });
    }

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

    /// A clock's hand. `turns` is clockwise from twelve.
    pub fn hand(&mut self, (x, y): Point, turns: f64, length: i32, width: i32, color: Color) {
        let (across, up) = (turns * std::f64::consts::TAU).sin_cos();
        for step in 0..=length {
            let along = |part: f64| (part * f64::from(step)).round() as i32;
            self.fill((x + along(across) - width / 2, y - along(up) - width / 2), (width, width), color);
        }
    }

    /// For a sprite with no clear pixels.
    pub fn copy(&mut self, sprite: Sprite, at: Point) {
        self.rows(at, sprite.size, |row, x, y| row.copy_from_slice(&sprite.row(y)[x..][..row.len()]));
    }

    pub fn paste(&mut self, cutout: &Cutout, (x, y): Point) {
        let first_in_row = |row: i32| cutout.row_starts[(row - y).clamp(0, cutout.size.1) as usize];
        if x < WIDTH && x + cutout.size.0 > 0 {
            for (at, block) in &cutout.blocks[first_in_row(self.open_rows.start)..first_in_row(self.open_rows.end)] {
                self.put_block(block, (x + at.0, y + at.1));
            }
        }
    }

    /// The quick way, for the many sprites that are 16 pixels wide.
    fn blit_tile(&mut self, sprite: Sprite, (x, y): Point) {
        for row in (self.open_rows.start - y).max(0)..(self.open_rows.end - y).min(sprite.size.1) {
            sprite.row(row).first_chunk::<16>().inspect(|block| self.put_block(block, (x, y + row)));
        }
    }

    /// A fixed length needs no loop. `y` is on screen.
    fn put_block<const N: usize>(&mut self, block: &[Color; N], (x, y): Point) {
        if (0..=WIDTH - N as i32).contains(&x) {
            let row = &mut self.pixels[(y * WIDTH + x) as usize..][..N];
            row.copy_from_slice(&std::array::from_fn::<_, N, _>(|nth| unless_clear(block[nth], row[nth], block[nth])));
        } else if (-(N as i32)..WIDTH).contains(&x) {
            self.blit_with(Sprite { pixels: block, stride: 0, size: (N as i32, 1) }, (x, y), false, |_, pixel| pixel);
        }
    }

    pub fn blit(&mut self, sprite: Sprite, at: Point) {
        if sprite.size.0 == 16 {
            self.blit_tile(sprite, at);
        } else {
            self.blit_with(sprite, at, false, |_, pixel| pixel);
        }
    }

    /// `shade` makes each new pixel from the old one and the sprite's.
    pub fn blit_with(&mut self, sprite: Sprite, at: Point, mirrored: bool, shade: impl Fn(Color, Color) -> Color) {
        let put = |(old, &new): (&mut Color, &Color)| *old = unless_clear(new, *old, shade(*old, new));
        self.rows(at, sprite.size, |row, x, y| match mirrored {
            false => row.iter_mut().zip(&sprite.row(y)[x..]).for_each(put),
            true => row.iter_mut().zip(sprite.row(y).iter().rev().skip(x)).for_each(put),
        });
    }

    /// The sprite's shape, two pixels larger all round.
    pub fn halo(&mut self, sprite: Sprite, (x, y): Point, mirrored: bool, color: Color) {
        for at in
            [(-2, 0), (2, 0), (0, -2), (0, 2), (-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(dx, dy)| (x + dx, y + dy))
        {
            self.blit_with(sprite, at, mirrored, |_, _| color);
        }
    }
}

/// `new`, or `old` where the sprite's `pixel` is clear. It has no branch, so that the compiler does
/// several pixels at a time.
fn unless_clear(pixel: Color, old: Color, new: Color) -> Color {
    old ^ (old ^ new) & (pixel as i32 >> 31) as u32
}

/// `cover` 256ths of `over`, and the rest `under`.
pub fn mix(under: Color, over: Color, cover: u32) -> Color {
    let lanes = |mask: u32| (((under & mask) * (256 - cover) + (over & mask) * cover) >> 8) & mask;
    OPAQUE | lanes(0x00ff_00ff) | lanes(0x0000_ff00)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tint_is_mix_on_each_pixel() {
        let under = |nth: usize| (nth as u32).wrapping_mul(0x9e37_79b1);
        for cover in [0, 1, 56, 224, 256] {
            let mut canvas = Canvas::new();
            canvas.pixels = (0..canvas.pixels.len()).map(under).collect();
            canvas.tint((0, 0), (WIDTH - 1, 1), 0xff5a_8cf0, cover);
            let mixed = (0..WIDTH as usize - 1).map(|nth| mix(under(nth), 0xff5a_8cf0, cover));
            assert!(mixed.chain([under(WIDTH as usize - 1)]).eq(canvas.pixels[..WIDTH as usize].iter().copied()));
        }
    }

    #[test]
    fn cutout_gives_the_pixels_of_its_sprite_at_every_edge() {
        // Clear blocks, whole ones and partly clear ones.
        let pixels: Vec<_> = (0..144 * 144).map(|nth| if nth % 37 < 20 { 0 } else { OPAQUE | nth }).collect();
        let sprite = Sprite { pixels: &pixels, stride: 144, size: (144, 144) };
        for at in [(-75, -40), (301, 100), (WIDTH - 67, HEIGHT - 50), (-500, 0), (0, HEIGHT)] {
            let (mut pasted, mut blitted) = (Canvas::new(), Canvas::new());
            pasted.in_bands(|band, _| band.paste(&Cutout::of(sprite), at));
            blitted.blit(sprite, at);
            assert!(pasted.pixels == blitted.pixels, "{at:?}");
        }
    }
}
