//! Drawing of a whole level into a PNG file.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::game::files::output::{self, FileKind};
use crate::game::view::{Canvas, HEIGHT, Pane, WIDTH, palette};
use crate::game::world::replay::{Replay, ReplayStep};
use crate::game::world::sim::{DESIGN_FPS, Inputs, Level, PIXEL, World};

/// Writes a picture of a whole level to a PNG file at `path`. The level is shown five seconds in, so that its cannons
/// have fired. If a replay is given as `run`, the player's path is drawn as dots, which are cyan during slow motion.
pub fn write_map(level: Arc<Level>, run: Option<Replay>, path: &Path) -> Result<()> {
    let (width, height) = (level.width * 16, level.height * 16);
    let mut world = World::new(level, 0);
    for _ in 0..5 * DESIGN_FPS {
        world.step(&Inputs::default(), &mut Vec::new());
    }

    let mut canvas = Canvas::new();
    let mut rgb = vec![[0; 3]; (width * height) as usize];
    for top in (0..height).step_by(HEIGHT as usize) {
        for left in (0..width).step_by(WIDTH as usize) {
            Pane::draw_level(&mut canvas, &world, (left, top));
            for (index, pixel) in (0..).zip(canvas.pixels()) {
                let (x, y, [_, color @ ..]) = (left + index % WIDTH, top + index / WIDTH, pixel.to_be_bytes());
                if x < width && y < height {
                    rgb[(y * width + x) as usize] = color;
                }
            }
        }
    }
    if let Some(run) = run {
        run.play(|ReplayStep { world, .. }| {
            let Some(player) = world.players[0] else { return Ok(()) };
            let [_, color @ ..] = if player.in_bullet_time { palette::CYAN } else { palette::PAPER }.to_be_bytes();
            let (x, y) = (player.middle().x / PIXEL, player.middle().y / PIXEL);
            for index in (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| y * width + x)) {
                if let Some(pixel) = rgb.get_mut(index as usize) {
                    *pixel = color;
                }
            }
            Ok(())
        })?;
    }
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(rgb.as_flattened())?;
    output::write_whole(path, FileKind { name: "a PNG picture", begins_with: b"\x89PNG" }, &png)
}
