//! Scales the picture without a GPU. The result is the same as that of SDL's own scaler, but only the pixels that have
//! changed since the last picture are redrawn.

use std::ops::Range;

use sdl2::rect::Rect;

use crate::game::platform::Part;

/// A width and a height, in pixels.
pub type Size = (u32, u32);

/// The number of pixels that are compared at once when finding which parts of a rendered frame differ from the last.
const BLOCK: usize = 16;
/// When only the changed parts of the window are redrawn, the changes in each band of this many rows of the game's
/// image are merged into one rectangle.
const BAND: usize = 24;

/// Returns the largest centred rectangle, in a window of the given width and height, that has the picture's aspect
/// ratio. If `whole` is set and the picture fits in the window, the scale is rounded down to a whole number.
pub fn fit(picture: Size, (width, height): Size, whole: bool) -> Rect {
    let scale = (f64::from(width) / f64::from(picture.0)).min(f64::from(height) / f64::from(picture.1));
    let scale = if whole && scale >= 1.0 { scale.floor() } else { scale };
    let scaled = |length: u32| (f64::from(length) * scale).round() as u32;
    Rect::from_center((width as i32 / 2, height as i32 / 2), scaled(picture.0), scaled(picture.1))
}

/// A mapping along one axis, horizontal or vertical, between the pixels of the game's image and those of its scaled
/// copy in the window.
struct AxisScale {
    /// A lookup table for scaling an image along one axis: for each scaled pixel, the index of the source pixel that it
    /// shows.
    sources: Vec<u16>,
    /// A lookup table for scaling an image along one axis: for each source pixel, the index of the first scaled pixel
    /// that shows it or a later one. An extra entry marks the end.
    starts: Vec<usize>,
}

impl AxisScale {
    /// Builds the lookup tables for scaling a row or column of `length` pixels to `scaled_length` pixels. To match
    /// SDL's scaler, it moves through the source in 16.16 fixed point, starting half an increment in.
    fn new(length: u32, scaled_length: u32) -> Self {
        let step = (length << 16) / scaled_length;
        let sources: Vec<u16> = (0..scaled_length).map(|nth| ((step / 2 + nth * step) >> 16) as u16).collect();
        let starts = (0..=length as u16).map(|pixel| sources.partition_point(|&source| source < pixel)).collect();
        Self { sources, starts }
    }

    fn scaled(&self, pixels: Range<usize>) -> Range<usize> {
        self.starts[pixels.start]..self.starts[pixels.end]
    }
}

/// Scales the game's rendered frames into a rectangle of the window on the CPU, redrawing only the pixels that have
/// changed.
pub struct Scaler {
    pub place: Rect,
    picture_width: usize,
    columns: AxisScale,
    rows: AxisScale,
    /// The unscaled pixels of the last frame that was drawn in the window, for finding what has changed at an odd
    /// scale. It is empty before the first frame.
    shown: Vec<u32>,
}

impl Scaler {
    pub fn new(picture: Size, place: Rect) -> Self {
        let columns = AxisScale::new(picture.0, place.width());
        let rows = AxisScale::new(picture.1, place.height());
        Self { place, picture_width: picture.0 as usize, columns, rows, shown: Vec::new() }
    }

    /// Scales what has changed in these `parts` of `picture` into the pixel buffer `window`, whose rows are `stride`
    /// pixels apart. Returns the rectangles of the window that were redrawn.
    pub fn draw(&mut self, picture: &[u32], parts: &[Part], window: &mut [u32], stride: usize) -> Vec<Rect> {
        let place = &mut window[self.place.y as usize * stride + self.place.x as usize..];
        if self.shown.is_empty() {
            self.shown = picture.iter().map(|pixel| !pixel).collect();
            let whole = Part { columns: 0..self.picture_width, rows: 0..picture.len() / self.picture_width };
            return self.draw_part(picture, &whole, place, stride);
        }
        parts.iter().flat_map(|part| self.draw_part(picture, part, place, stride)).collect()
    }

    fn draw_part(&mut self, picture: &[u32], part: &Part, place: &mut [u32], stride: usize) -> Vec<Rect> {
        let width = self.picture_width;
        let blocks = part.columns.start / BLOCK..part.columns.end.div_ceil(BLOCK);
        let mut changes = Vec::new();
        for top in part.rows.clone().step_by(BAND) {
            let mut changed = Changed::NONE;
            let mut rows = Changed::NONE;
            for y in top..part.rows.end.min(top + BAND) {
                if let Some(blocks) = self.draw_row(y, &picture[y * width..][..width], blocks.clone(), place, stride) {
                    changed.add(blocks);
                    rows.add(y..y + 1);
                }
            }
            if let Some((blocks, rows)) = changed.range().zip(rows.range()) {
                let (columns, rows) =
                    (self.columns.scaled(blocks.start * BLOCK..blocks.end * BLOCK), self.rows.scaled(rows));
                let (x, y) = (self.place.x + columns.start as i32, self.place.y + rows.start as i32);
                changes.extend((!columns.is_empty()).then(|| Rect::new(x, y, columns.len() as u32, rows.len() as u32)));
            }
        }
        changes
    }

    /// Scales those of these `blocks` of a row that have changed, and returns the range of blocks that covers them.
    fn draw_row(
        &mut self,
        y: usize,
        row: &[u32],
        blocks: Range<usize>,
        place: &mut [u32],
        stride: usize,
    ) -> Option<Range<usize>> {
        let rows = self.rows.scaled(y..y + 1);
        let scaled = place.get_mut(rows.start * stride..).filter(|_| !rows.is_empty())?;
        match (self.columns.sources.len(), rows.len()) {
            (width, 2) if width == 2 * row.len() => {
                return repeat_changes::<{ 2 * BLOCK }>(row, blocks, scaled, stride);
            }
            (width, 3) if width == 3 * row.len() => {
                return repeat_changes::<{ 3 * BLOCK }>(row, blocks, scaled, stride);
            }
            _ => {}
        }
        let (mut changed, shown) = (Changed::NONE, self.shown[y * row.len()..].as_chunks_mut::<BLOCK>().0);
        for nth in blocks {
            let block = row.as_chunks::<BLOCK>().0[nth];
            if differ(&shown[nth], &block) {
                shown[nth] = block;
                changed.add(nth..nth + 1);
            }
        }
        let changed = changed.range()?;
        let columns = self.columns.scaled(changed.start * BLOCK..changed.end * BLOCK);
        for (pixel, &source) in scaled[columns.clone()].iter_mut().zip(&self.columns.sources[columns.clone()]) {
            *pixel = row[usize::from(source)];
        }
        for nth in 1..rows.len() {
            scaled.copy_within(columns.clone(), nth * stride + columns.start);
        }
        Some(changed)
    }
}

/// The smallest range that covers all that has been added to it.
struct Changed(usize, usize);

impl Changed {
    const NONE: Self = Self(usize::MAX, 0);

    fn add(&mut self, range: Range<usize>) {
        *self = Self(self.0.min(range.start), self.1.max(range.end));
    }

    fn range(self) -> Option<Range<usize>> {
        (self.0 < self.1).then_some(self.0..self.1)
    }
}

/// This is `!=` without a call of `memcmp`, which on AMD's processors is several times slower for two buffers that are
/// aligned alike.
#[inline(always)]
fn differ(one: &[u32], other: &[u32]) -> bool {
    let mut differing_bits = 0;
    for nth in 0..one.len() {
        differing_bits |= one[nth] ^ other[nth];
    }
    differing_bits != 0
}

/// Scales a row by a whole number, in a form that the compiler turns into vector instructions. It finds what has changed
/// by looking at the window itself, whose pixels must be fetched anyway, and returns the range of blocks that covers it.
/// `WIDE` is the width of a scaled block.
#[inline(never)]
fn repeat_changes<const WIDE: usize>(
    row: &[u32],
    blocks: Range<usize>,
    scaled: &mut [u32],
    stride: usize,
) -> Option<Range<usize>> {
    let (mut changed, times) = (Changed::NONE, WIDE / BLOCK);
    for nth in blocks {
        let (block, mut wide) = (row.as_chunks::<BLOCK>().0[nth], [0; WIDE]);
        for x in 0..BLOCK {
            for copy in 0..times {
                wide[x * times + copy] = block[x];
            }
        }
        if differ(&wide, &scaled[nth * WIDE..][..WIDE]) {
            for y in 0..times {
                scaled[y * stride + nth * WIDE..].as_chunks_mut().0[0] = wide;
            }
            changed.add(nth..nth + 1);
        }
    }
    changed.range()
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};
    use sdl2::pixels::PixelFormatEnum::RGB888;
    use sdl2::surface::Surface;

    use super::*;

    const SIZE: Size = (640, 360);
    const PIXELS: usize = 640 * 360;

    #[test]
    fn picture_keeps_its_shape_in_any_window() {
        let place = |size, whole| <(i32, i32, u32, u32)>::from(fit(SIZE, size, whole));
        assert_eq!(place((1600, 1000), false), (0, 50, 1600, 900));
        assert_eq!(place((1600, 1000), true), (160, 140, 1280, 720));
        assert_eq!(place((320, 200), true), (0, 10, 320, 180));
    }

    #[test]
    fn picture_lies_inside_any_window() {
        for (width, height) in (1..700).flat_map(|width| (1..400).map(move |height| (width, height))) {
            let place = fit(SIZE, (width, height), false);
            assert!(Rect::new(0, 0, width, height).contains_rect(place), "{width}x{height}");
        }
    }

    fn scaled_by_sdl(picture: &[u32], (width, height): (u32, u32)) -> Vec<u32> {
        let (mut picture, mut window) = (picture.to_vec(), vec![0; (width * height) as usize]);
        let from = Surface::from_data(bytemuck::cast_slice_mut(&mut picture), SIZE.0, SIZE.1, 4 * SIZE.0, RGB888);
        let to = Surface::from_data(bytemuck::cast_slice_mut(&mut window), width, height, 4 * width, RGB888);
        from.unwrap().blit_scaled(None, &mut to.unwrap(), fit(SIZE, (width, height), false)).unwrap();
        window
    }

    #[test]
    fn reported_changes_keep_a_screen_equal_to_what_sdl_would_draw() {
        let mut rng = SmallRng::seed_from_u64(1);
        let sizes = [(1280, 720), (1920, 1080), (1366, 768), (2560, 1440), SIZE, (901, 1000), (333, 170), (1, 1)];
        for size in sizes {
            let (mut scaler, stride) = (Scaler::new(SIZE, fit(SIZE, size, false)), size.0 as usize);
            let mut window = vec![0; stride * size.1 as usize];
            let mut screen = window.clone();
            let mut picture: Vec<u32> = (0..PIXELS).map(|_| rng.random::<u32>() >> 8).collect();
            for pixels_to_change in [0, 1, 40, 100_000] {
                for _ in 0..pixels_to_change {
                    picture[rng.random_range(0..PIXELS)] = rng.random::<u32>() >> 8;
                }
                for change in scaler.draw(&picture, &[Part::whole(SIZE)], &mut window, stride) {
                    for y in change.top()..change.bottom() {
                        let start = y as usize * stride + change.x as usize;
                        screen[start..][..change.w as usize].copy_from_slice(&window[start..][..change.w as usize]);
                    }
                }
                assert!(screen == scaled_by_sdl(&picture, size), "{size:?}, {pixels_to_change} changed");
            }
            picture[100 * 640 + 37] ^= 1;
            scaler.draw(&picture, &[Part { columns: 37..38, rows: 100..101 }], &mut window, stride);
            assert!(window == scaled_by_sdl(&picture, size), "{size:?}");
            assert_eq!(scaler.draw(&picture, &[Part::whole(SIZE)], &mut window, stride), []);
        }
    }
}
