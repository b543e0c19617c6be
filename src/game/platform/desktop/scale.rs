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
    /// The unscaled pixels of the last frame that was drawn in the window, for finding what has changed in the next. It
    /// is empty before the first frame.
    shown: Vec<u32>,
}

impl Scaler {
    pub fn new(picture: Size, place: Rect) -> Self {
        let columns = AxisScale::new(picture.0, place.width());
        let rows = AxisScale::new(picture.1, place.height());
        Self { place, picture_width: picture.0 as usize, columns, rows, shown: Vec::new() }
    }

    /// Scales what has changed in this `part` of `picture` into the pixel buffer `window`, whose rows are `stride`
    /// pixels apart. Returns the rectangles of the window that were redrawn.
    pub fn draw(&mut self, picture: &[u32], mut part: Part, window: &mut [u32], stride: usize) -> Vec<Rect> {
        let width = self.picture_width;
        if self.shown.is_empty() {
            self.shown = picture.iter().map(|pixel| !pixel).collect();
            part = Part::whole((width as u32, (picture.len() / width) as u32));
        }
        let place = &mut window[self.place.y as usize * stride + self.place.x as usize..];
        let Part { columns, mut rows } = part;
        let (columns, mut changes) = (columns.start / BLOCK * BLOCK..columns.end.next_multiple_of(BLOCK), Vec::new());
        while !rows.is_empty() {
            let band = rows.by_ref().take(BAND);
            let band =
                band.filter_map(|y| self.draw_row(y, &picture[y * width..][..width], columns.clone(), place, stride));
            changes.extend(band.reduce(|changed, row| changed.union(row)));
        }
        changes
    }

    fn draw_row(
        &mut self,
        y: usize,
        row: &[u32],
        span: Range<usize>,
        place: &mut [u32],
        stride: usize,
    ) -> Option<Rect> {
        let (shown, rows) = (&mut self.shown[y * row.len()..][..row.len()], self.rows.scaled(y..y + 1));
        let scaled_rows = place.get_mut(rows.start * stride..)?;
        let changed = match (self.columns.sources.len(), rows.len()) {
            (width, 2) if width == 2 * row.len() => repeat_changes::<2>(shown, row, span, scaled_rows, stride)?,
            (width, 3) if width == 3 * row.len() => repeat_changes::<3>(shown, row, span, scaled_rows, stride)?,
            (_, 0) => return None,
            _ => {
                let changed = take_changes(shown, row, span, |_, _| {})?;
                let columns = self.columns.scaled(changed.clone());
                for (pixel, &source) in
                    scaled_rows[columns.clone()].iter_mut().zip(&self.columns.sources[columns.clone()])
                {
                    *pixel = row[usize::from(source)];
                }
                for nth in 1..rows.len() {
                    scaled_rows.copy_within(columns.clone(), nth * stride + columns.start);
                }
                changed
            }
        };
        let columns = self.columns.scaled(changed);
        let (x, y) = (self.place.x + columns.start as i32, self.place.y + rows.start as i32);
        (!columns.is_empty()).then(|| Rect::new(x, y, columns.len() as u32, rows.len() as u32))
    }
}

/// Copies a `span` of the row `new` over `old`, and calls `on_change` with the x and the pixels of each block that
/// differed. Returns the range of pixels that covers those blocks, or `None` if the rows were equal.
#[inline(always)]
fn take_changes(
    old: &mut [u32],
    new: &[u32],
    span: Range<usize>,
    mut on_change: impl FnMut(usize, [u32; BLOCK]),
) -> Option<Range<usize>> {
    let (mut start, mut end) = (usize::MAX, 0);
    let blocks = old[span.clone()].as_chunks_mut::<BLOCK>().0.iter_mut().zip(new[span.clone()].as_chunks::<BLOCK>().0);
    for (nth, (old, &new)) in (span.start / BLOCK..).zip(blocks) {
        // This is `old != new` and a copy of the row, without the calls of `memcmp` and `memcpy`.
        // On AMD's processors those are several times slower for two buffers that are aligned alike.
        let mut differing_bits = 0;
        for nth in 0..BLOCK {
            differing_bits |= old[nth] ^ new[nth];
        }
        if differing_bits != 0 {
            *old = new;
            on_change(nth * BLOCK, new);
            (start, end) = (start.min(nth * BLOCK), (nth + 1) * BLOCK);
        }
    }
    (start < end).then_some(start..end)
}

/// Does [`take_changes`], and writes each changed pixel as a square of `TIMES` by `TIMES`. The common scales use this
/// function because it reads each pixel once, and the compiler can turn it into vector instructions.
fn repeat_changes<const TIMES: usize>(
    old: &mut [u32],
    new: &[u32],
    span: Range<usize>,
    scaled: &mut [u32],
    stride: usize,
) -> Option<Range<usize>> {
    take_changes(old, new, span, |x, block| {
        for row in 0..TIMES {
            let (squares, _) = scaled[row * stride + x * TIMES..][..BLOCK * TIMES].as_chunks_mut::<TIMES>();
            for nth in 0..BLOCK {
                squares[nth] = [block[nth]; TIMES];
            }
        }
    })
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
                for change in scaler.draw(&picture, Part::whole(SIZE), &mut window, stride) {
                    for y in change.top()..change.bottom() {
                        let start = y as usize * stride + change.x as usize;
                        screen[start..][..change.w as usize].copy_from_slice(&window[start..][..change.w as usize]);
                    }
                }
                assert!(screen == scaled_by_sdl(&picture, size), "{size:?}, {pixels_to_change} changed");
            }
            picture[100 * 640 + 37] ^= 1;
            scaler.draw(&picture, Part { columns: 37..38, rows: 100..101 }, &mut window, stride);
            assert!(window == scaled_by_sdl(&picture, size), "{size:?}");
            assert_eq!(scaler.draw(&picture, Part::whole(SIZE), &mut window, stride), []);
        }
    }
}
