//! The tower behind the level: a far wall, turning gears and near beams, each at its own depth.

use std::array;
use std::sync::{LazyLock, OnceLock};

use crate::game::view::paint::art::{BIG_GEAR, FAR, NEAR, SMALL_GEAR};
use crate::game::view::paint::canvas::{Canvas, Cutout, HEIGHT, Point, WIDTH};
use crate::game::world::sim::Theme;

/// The gears' pattern repeats at this size.
const GEAR_FIELD: Point = (760, 520);
/// Top left corners of a big gear and of the small one that it drives.
const GEAR_PAIRS: [(Point, Point); 3] = [((30, 40), (151, 123)), ((440, 150), (382, 99)), ((200, 340), (334, 348))];
/// Pictures a second, of the sixteen in a big gear's loop.
const GEAR_SPEED: f64 = 12.0;

/// By theme.
static BEAMS: [OnceLock<Cutout>; 3] = [const { OnceLock::new() }; 3];
/// Each picture of the big gear, and of the small.
static GEARS: LazyLock<[[Cutout; 16]; 2]> = LazyLock::new(|| {
    [&BIG_GEAR, &SMALL_GEAR].map(|sheet| array::from_fn(|picture| Cutout::of(sheet.cell(picture as i32, 0))))
});

/// Decoding takes most of a frame, so it is done before the first one and not in it.
pub fn preload() {
    let mut canvas = Canvas::new();
    [Theme::Cellar, Theme::Works, Theme::Belfry].into_iter().for_each(|theme| draw(&mut canvas, theme, (0, 0), 0.0));
}

/// The gears turn with `seconds`.
pub fn draw(canvas: &mut Canvas, theme: Theme, camera: Point, seconds: f64) {
    let far = FAR[theme as usize].cell(0, 0);
    let near = BEAMS[theme as usize].get_or_init(|| Cutout::of(NEAR[theme as usize].cell(0, 0)));
    repeat(far.size, camera, 8, (0, 0)).for_each(|at| canvas.copy(far, at));

    let picture = |speed: f64| (seconds * speed).rem_euclid(16.0) as usize % 16;
    let (big, small) = (&GEARS[0][picture(GEAR_SPEED)], &GEARS[1][picture(-1.5 * GEAR_SPEED)]);
    for (big_at, small_at) in GEAR_PAIRS {
        repeat(GEAR_FIELD, camera, 4, small_at).for_each(|at| canvas.paste(small, at));
        repeat(GEAR_FIELD, camera, 4, big_at).for_each(|at| canvas.paste(big, at));
    }
    repeat(near.size, camera, 2, (0, 0)).for_each(|at| canvas.paste(near, at));
}

/// The screen positions of a pattern that repeats every `size` and moves `depth` times slower
/// than the camera.
fn repeat(size: Point, camera: Point, depth: i32, offset: Point) -> impl Iterator<Item = Point> {
    let starts = move |size: i32, camera: i32, offset: i32, end: i32| {
        ((offset - camera.div_euclid(depth)).rem_euclid(size) - size..end).step_by(size as usize)
    };
    starts(size.1, camera.1, offset.1, HEIGHT)
        .flat_map(move |y| starts(size.0, camera.0, offset.0, WIDTH).map(move |x| (x, y)))
}
