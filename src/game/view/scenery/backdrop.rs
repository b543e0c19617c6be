//! The scrolling background of a level: a far wall, turning gears and near beams, each at its own depth.

use std::array;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use super::landmark;
use super::projection::Projection;
use crate::game::view::paint::art::{BIG_GEAR, FAR, NEAR, SMALL_GEAR};
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, SparseSprite, WIDTH};
use crate::game::view::paint::widgets::seconds;
use crate::game::world::sim::{ClockId, Level, Theme, World};

/// The background's pattern of gears repeats at this width and height, in pixels.
const GEAR_PATTERN_SIZE: Point = (760, 520);
/// Each pair gives the top left corners, in pixels within the level background's repeating pattern, of a big gear and
/// of the small gear that it drives.
const GEAR_PAIRS: [(Point, Point); 3] = [((30, 40), (151, 123)), ((440, 150), (382, 99)), ((200, 340), (334, 348))];
/// A big gear in a level's background turns at this many animation frames a second. Its animation has sixteen.
const GEAR_SPEED: f64 = 12.0;
/// Half of the pillar on each side of a landmark, with its plaque, is this many pixels wide.
const HALF_PILLAR: i32 = 21;

/// `BEAMS` caches the nearest layer of the scrolling background for each of the three level themes.
static BEAMS: [OnceLock<SparseSprite>; 3] = [const { OnceLock::new() }; 3];
/// `GEARS` holds the sixteen animation images of the background's big gear, and then those of its small gear.
static GEARS: LazyLock<[[SparseSprite; 16]; 2]> = LazyLock::new(|| {
    [&BIG_GEAR, &SMALL_GEAR].map(|sheet| array::from_fn(|image| SparseSprite::new(sheet.cell(image as i32, 0))))
});

/// Decodes a level's background images ahead of time. Decoding takes most of a frame.
pub fn preload(level: &Level) {
    LazyLock::force(&GEARS);
    LazyLock::force(&FAR[level.theme as usize]);
    beams(level.theme);
    landmark::wall(&level.name);
}

/// Draws a level's scrolling background, at least in the span of x that is `open`. Its gears turn with `Tower`.
pub fn draw(canvas: &mut Canvas, world: &World, projection: Projection, open: Range<i32>) {
    let (level, camera, view) = (world.level(), projection.camera, projection.size);
    let seconds = seconds(world.clocks.get(ClockId::TOWER).time);
    let Some(landmark) = landmark::wall(&level.name) else {
        draw_theme_wall(canvas, level.theme, camera, open);
        return draw_machinery(canvas, level.theme, &GEAR_PAIRS, camera, seconds);
    };
    // The landmark's bay is in the middle of the level. It scrolls only sideways, and has few gears before it.
    let (width, from_middle) = (landmark.size.0, (16 * level.width - view.0) / 2 - camera.0);
    let (x, y) = ((view.0 - width) / 2 + from_middle.div_euclid(8), (view.1 - HEIGHT) / 2);
    let bay = (x - HALF_PILLAR).clamp(open.start, open.end)..(x + width + HALF_PILLAR).clamp(open.start, open.end);
    draw_theme_wall(canvas, level.theme, camera, open.start..bay.start);
    draw_theme_wall(canvas, level.theme, camera, bay.end..open.end);
    // The picture's edges cut its pillars in half, and each edge has the half that the other lacks.
    for left in [x - width, x, x + width] {
        canvas.copy_within(landmark, (left, y), bay.clone());
    }
    draw_machinery(canvas, level.theme, &GEAR_PAIRS[..1], camera, seconds);
}

fn beams(theme: Theme) -> &'static SparseSprite {
    BEAMS[theme as usize].get_or_init(|| SparseSprite::new(NEAR[theme as usize].cell(0, 0)))
}

fn draw_theme_wall(canvas: &mut Canvas, theme: Theme, camera: Point, span: Range<i32>) {
    let far = FAR[theme as usize].cell(0, 0);
    repeat(far.size, camera, 8, (0, 0), |at| canvas.copy_within(far, at, span.clone()));
}

/// Draws the layers in front of the far wall: these pairs of gears, and then the theme's beams.
fn draw_machinery(canvas: &mut Canvas, theme: Theme, gear_pairs: &[(Point, Point)], camera: Point, seconds: f64) {
    let near = beams(theme);
    let image = |speed: f64| (seconds * speed).rem_euclid(16.0) as usize % 16;
    let (big, small) = (&GEARS[0][image(GEAR_SPEED)], &GEARS[1][image(-1.5 * GEAR_SPEED)]);
    for &(big_at, small_at) in gear_pairs {
        repeat(GEAR_PATTERN_SIZE, camera, 4, small_at, |at| canvas.blit_sparse(small, at));
        repeat(GEAR_PATTERN_SIZE, camera, 4, big_at, |at| canvas.blit_sparse(big, at));
    }
    repeat(near.size, camera, 2, (0, 0), |at| canvas.blit_sparse(near, at));
}

/// Tiles one layer of a level's background over the screen, by calling `draw` with the position of each copy. The layer
/// repeats every `size` pixels and scrolls `depth` times slower than the camera.
fn repeat(size: Point, camera: Point, depth: i32, offset: Point, mut draw: impl FnMut(Point)) {
    let starts = |size: i32, camera: i32, offset: i32, end: i32| {
        ((offset - camera.div_euclid(depth)).rem_euclid(size) - size..end).step_by(size as usize)
    };
    for y in starts(size.1, camera.1, offset.1, HEIGHT) {
        for x in starts(size.0, camera.0, offset.0, WIDTH) {
            draw((x, y));
        }
    }
}
