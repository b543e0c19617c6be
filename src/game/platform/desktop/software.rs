//! Showing the picture with no GPU: it is scaled straight into the window's own pixels.

use anyhow::{Error, Result};
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::surface::{Surface, SurfaceRef};
use sdl2::sys;
use sdl2::video::Window;

use super::error::last_error;
use super::scale::{Scaler, Size, fit};
use crate::game::platform::Part;

const FORMAT: PixelFormatEnum = PixelFormatEnum::RGB888;

/// Shows the game's rendered frames without a GPU, by scaling each one straight into the window's pixel buffer.
pub struct Software {
    pub window: Window,
    picture_size: Size,
    /// Scales each rendered frame to the window, and remembers the last so as to redraw only what has changed. It is
    /// `None` when the whole window must be redrawn.
    scaler: Option<Scaler>,
    /// The rectangles of the window that have been drawn on and not yet shown.
    changes: Vec<Rect>,
}

impl Software {
    pub fn new(mut window: Window, picture_size: Size) -> Result<Self> {
        surface_of(&mut window).map_err(Error::msg)?;
        Ok(Self { window, picture_size, scaler: None, changes: Vec::new() })
    }

    /// Returns the window's size in physical pixels, or `None` if SDL cannot tell. On a high-DPI display that is larger
    /// than its size in window coordinates.
    pub fn size(&mut self) -> Option<Size> {
        surface_of(&mut self.window).ok().map(|surface| surface.size())
    }

    /// Forgets the last frame that was shown, so that the next is drawn in full rather than only where it differs. Call
    /// this method when the window's contents may have been lost.
    pub fn forget_picture(&mut self) {
        self.scaler = None;
    }

    /// Shows the parts of the window that [`draw`](Self::draw) has changed.
    pub fn show(&mut self) -> Result<(), String> {
        let changes = std::mem::take(&mut self.changes);
        // SAFETY: the window is alive, and the count is that of the rectangles.
        let status = unsafe {
            sys::SDL_UpdateWindowSurfaceRects(self.window.raw(), Rect::raw_slice(&changes), changes.len() as i32)
        };
        if status != 0 {
            self.forget_picture();
            return Err(last_error());
        }
        Ok(())
    }

    /// Scales a picture into the window's pixel buffer. It is seen once [`show`](Self::show) has been called.
    pub fn draw(&mut self, pixels: &[u32], changed: &[Part], integer_scaling: bool) -> Result<(), String> {
        let surface = surface_of(&mut self.window)?;
        let place = fit(self.picture_size, surface.size(), integer_scaling);
        let is_new = self.scaler.as_ref().is_none_or(|scaler| scaler.place != place);
        if is_new {
            self.scaler = None;
            surface.fill_rect(None, Color::BLACK)?;
        }
        let widened: Vec<u32>;
        let mut pixels = pixels;
        if has_ten_bit_colours(surface) {
            widened = pixels.iter().map(|&pixel| with_ten_bit_colours(pixel)).collect();
            pixels = &widened;
        } else if !has_our_format(surface) {
            let mut bytes = bytemuck::cast_slice(pixels).to_vec();
            let (width, height) = self.picture_size;
            Surface::from_data(&mut bytes, width, height, 4 * width, FORMAT)?.blit_scaled(None, surface, place)?;
            self.changes = vec![surface.rect()];
            return Ok(());
        }
        let scaler = self.scaler.get_or_insert_with(|| Scaler::new(self.picture_size, place));
        let stride = surface.pitch() as usize / 4;
        let changes =
            surface.with_lock_mut(|bytes| scaler.draw(pixels, changed, bytemuck::cast_slice_mut(bytes), stride));
        self.changes = if is_new { vec![surface.rect()] } else { changes };
        Ok(())
    }
}

fn surface_of(window: &mut Window) -> Result<&mut SurfaceRef, String> {
    // SAFETY: the surface lives until events are pumped or the window changes. It borrows the
    // window, and no caller pumps events while it holds it.
    unsafe {
        let surface = sys::SDL_GetWindowSurface(window.raw());
        if surface.is_null() { Err(last_error()) } else { Ok(SurfaceRef::from_ll_mut(surface)) }
    }
}

/// Returns whether a surface stores its pixels as the game's pictures do, in 32 bits with 8 for each colour. The format
/// is read as a number, because the `sdl2` crate panics on a format that it does not know.
fn has_our_format(surface: &SurfaceRef) -> bool {
    // SAFETY: every surface has a format.
    let format = unsafe { (*(*surface.raw()).format).format };
    format == FORMAT as u32 || format == PixelFormatEnum::ARGB8888 as u32
}

/// Returns whether a surface has 10 bits for each colour, as on a 30-bit display. The game converts to that format
/// itself, because SDL's conversion manages only four pictures a second.
fn has_ten_bit_colours(surface: &SurfaceRef) -> bool {
    // SAFETY: every surface has a format.
    let format = unsafe { &*(*surface.raw()).format };
    [format.Rmask, format.Gmask, format.Bmask] == [0x3ff << 20, 0x3ff << 10, 0x3ff]
}

fn with_ten_bit_colours(pixel: u32) -> u32 {
    let widen = |shift: u32| ((pixel >> shift & 0xff) * 0x101) >> 6;
    3 << 30 | widen(16) << 20 | widen(8) << 10 | widen(0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn ten_bit_colours_span_the_whole_range() {
        assert_eq!(super::with_ten_bit_colours(0x00ff_8000), 3 << 30 | 1023 << 20 | 514 << 10);
    }
}
