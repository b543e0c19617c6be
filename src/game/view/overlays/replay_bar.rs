//! The replay viewer's seek bar and list of keys.

use crate::game::view::paint::canvas::{Canvas, HEIGHT, WIDTH};
use crate::game::view::paint::font::{glyph, pen};
use crate::game::view::paint::palette::{BRASS, GOLD, MIST, PAPER, SLATE};
use crate::timing::{PerfectTimer, Rate};

/// `SEEK_BAR` gives the left edge, the top and the width of the replay viewer's seek bar, in pixels.
const SEEK_BAR: (i32, i32, i32) = (12, HEIGHT - 32, WIDTH - 24);

/// A `ReplayBar` holds what the replay viewer's control bar shows: the playback state, the speed and the position.
pub struct ReplayBar {
    pub playing: bool,
    pub speed: f64,
    pub position: usize,
    pub length: usize,
    pub frame_speed: Rate,
    /// These are the names of the gamepad buttons that pause and leave the replay viewer, for its control bar to show.
    /// It is `None` unless a gamepad is in use.
    pub buttons: Option<[&'static str; 2]>,
}

impl ReplayBar {
    /// `TOP` is the y coordinate of the top of the panel that holds the replay viewer's controls.
    pub const TOP: i32 = SEEK_BAR.1 - 20;

    /// Returns how far along the replay viewer's seek bar a click at (x, y) is, from 0 to 1, or `None` if the click is
    /// above the viewer's controls.
    pub fn hit(x: i32, y: i32) -> Option<f64> {
        (y >= Self::TOP).then(|| (f64::from(x - SEEK_BAR.0) / f64::from(SEEK_BAR.2)).clamp(0.0, 1.0))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (left, top, width) = SEEK_BAR;
        canvas.panel((4, Self::TOP), (WIDTH - 8, 48), SLATE);
        let state = if self.playing { glyph::PLAY } else { glyph::PAUSE };
        let [now, end] = [self.position, self.length].map(|frames| PerfectTimer::new(self.frame_speed, frames as u64));
        let step = if self.playing { String::new() } else { format!("   step {}", self.position) };
        let status = format!("{state}  ×{}   {now} of {end}{step}", self.speed);
        canvas.text((left, top - 16), pen(PAPER), &status);

        let done = (width as usize * self.position / self.length.max(1)) as i32;
        canvas.bar((left, top + 1), (width, 4), 0, BRASS);
        canvas.fill((left, top + 1), (done, 4), BRASS);
        canvas.disc((left + done, top + 3), 4, GOLD);
        let [left, right, up, down] = [glyph::LEFT, glyph::RIGHT, glyph::UP, glyph::DOWN];
        let [pause, leave] = self.buttons.unwrap_or(["Space", "Home, End or click the bar    Esc"]);
        let (toggle, moves) = if self.playing { ("pause", "seek") } else { ("play", "step") };
        let keys = format!("{pause} {toggle}    {left} {right} {moves}    {up} {down} speed    {leave} leave");
        canvas.text((WIDTH / 2, top + 12), pen(MIST).centred(), &keys);
    }
}
