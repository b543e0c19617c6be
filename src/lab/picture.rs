//! A picture of a whole level.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::output::{self, FileKind};
use crate::sim::{DESIGN_FPS, Inputs, Level, World};
use crate::view::{Canvas, HEIGHT, Pane, WIDTH};

/// The level is shown five seconds in, so that the cannons have fired.
pub fn write_map(level: Arc<Level>, path: &Path) -> Result<()> {
    let (width, height) = (level.width * 16, level.height * 16);
    let mut world = World::new(level, 0);
    (0..5 * DESIGN_FPS).for_each(|_| world.step(&Inputs::default(), &mut Vec::new()));

    let mut canvas = Canvas::new();
    let mut rgb = vec![[0; 3]; (width * height) as usize];
    for top in (0..height).step_by(HEIGHT as usize) {
        for left in (0..width).step_by(WIDTH as usize) {
            Pane::draw_from(&mut canvas, &world, (left, top));
            for (index, pixel) in (0..).zip(canvas.pixels()) {
                let (x, y, [_, color @ ..]) = (left + index % WIDTH, top + index / WIDTH, pixel.to_be_bytes());
                if x < width && y < height {
                    rgb[(y * width + x) as usize] = color;
                }
            }
        }
    }
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(rgb.as_flattened())?;
    output::write_whole(path, FileKind { name: "a PNG picture", begins_with: b"\x89PNG" }, &png)
}
