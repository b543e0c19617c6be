//! The game's window as the loops see it, and the options with which it is opened and shown.

use std::ops::Range;
use std::time::Duration;

use crate::timing::{Rate, Wait};

/// A window's position and size on the desktop, not counting its border and title bar. For a maximised window, they are
/// the position and size that it will be restored to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub corner: (i16, i16),
    pub size: (u16, u16),
    pub is_maximised: bool,
}

/// The options of the window that can be changed while it is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowMode {
    pub vsync: bool,
    /// The way to wait where a timer imitates vsync.
    pub wait: Wait,
    pub fullscreen: bool,
    pub integer_scaling: bool,
    pub text_input: bool,
    pub hides_pointer: bool,
}

/// The `renderer` setting, which chooses whether the GPU or the CPU scales the game's rendered frames to the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    /// The GPU scales the game's frames to the window if the machine has a real one, and otherwise the CPU does.
    Auto,
    Gpu,
    Software,
}

/// The parameters with which the game's window is opened.
pub struct WindowSpec {
    pub title: &'static str,
    /// The window's icon, as 32 rows of 32 ARGB pixels.
    pub icon: &'static [u32],
    /// The width and height, in pixels, of the pictures that the window will show. The width must be a multiple of 16.
    pub picture_size: (u32, u32),
    pub renderer: Renderer,
    /// The position and size that the window had when the game last ran, if they were saved.
    pub placement: Option<Placement>,
}

/// A rectangle of a picture.
pub struct Part {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Part {
    pub fn whole((width, height): (u32, u32)) -> Self {
        Self { columns: 0..width as usize, rows: 0..height as usize }
    }
}

/// The interface through which the menus and the game loop show their rendered frames in the game's window.
pub trait Window {
    /// Scales a picture to the window, and hands it to the display. `pixels` holds the whole picture, row by row. A window
    /// with a thread of its own returns at once, and drops the picture if it is still busy with the previous one.
    fn present(&mut self, pixels: &[u32]);
    /// Presents a picture that differs from the last one only in these parts.
    fn present_parts(&mut self, pixels: &[u32], _changed: &[Part]) {
        self.present(pixels);
    }
    /// Waits until the last picture has been presented, and returns how long that present took. It returns `None` if
    /// `deadline` comes first.
    fn wait_for_present(&mut self, deadline: Duration) -> Option<Duration>;
    /// Applies window options such as vsync and full screen. The call is cheap when no option has changed.
    fn set_mode(&mut self, mode: WindowMode);
    /// Returns the refresh rate that the window's display reports, which may have been rounded to a whole number.
    fn refresh_rate(&self) -> Rate;
    /// Returns whether a real GPU scales the pictures, so that presenting one costs the processor little.
    fn has_gpu(&self) -> bool;
}
