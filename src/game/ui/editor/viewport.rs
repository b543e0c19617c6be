//! The part of the map that the editor shows, and where the mouse pointer is on it.

use crate::game::view::editor::map::MapCamera;
use crate::game::view::{HEIGHT, Point, WIDTH};
use crate::game::world::sim::{Cell, Level};

/// The editor's map begins at this row of pixels, below the top bar.
pub const MAP_TOP: i32 = 19;
/// The editor's map ends at this row of pixels, above the bottom bar.
pub const MAP_BOTTOM: i32 = HEIGHT - 64;
const MAP_HEIGHT: i32 = MAP_BOTTOM - MAP_TOP;
const MAP_MIDDLE: Point = (WIDTH / 2, (MAP_TOP + MAP_BOTTOM) / 2);

/// A `Viewport` is the editor's window on the map: the camera, and the mouse pointer's position in screen pixels.
pub struct Viewport {
    pub camera: MapCamera,
    pub pointer: Point,
}

impl Viewport {
    /// Returns the view that the editor opens with, for a map of `size` tiles: the whole map if that fits at full size,
    /// and otherwise the part around the level's start.
    pub fn new(size: Cell, level: &Level) -> Self {
        let mut camera = MapCamera::fitting(size, (WIDTH, MAP_HEIGHT), MAP_MIDDLE);
        if !camera.is_full_size() && !level.spawns.is_empty() {
            let middle = |start: i32, length: i32, half_view: i32| {
                if length <= 2 * half_view { length / 2 } else { start.clamp(half_view, length - half_view) }
            };
            let (x, y) = level.spawn_cell(0);
            let cell = (middle(x, size.0, WIDTH / 32), middle(y, size.1, MAP_HEIGHT / 32));
            camera = MapCamera::centred_on(cell, MAP_MIDDLE);
        }
        Self { camera, pointer: MAP_MIDDLE }
    }

    /// Returns the map cell under the mouse pointer, which may be beyond the map's edges.
    pub fn pointed_cell(&self) -> Cell {
        self.camera.cell_at(self.pointer)
    }

    /// Scrolls the editor's map so that `cell` is in the middle of the view, and zooms in to full size.
    pub fn centre_on(&mut self, cell: Cell) {
        self.camera = MapCamera::centred_on(cell, MAP_MIDDLE);
    }

    /// Scrolls the editor's view by shifting the map `by` some pixels, but never out of sight. `size` is the map's size
    /// in tiles.
    pub fn pan(&mut self, by: Point, size: Cell) {
        self.camera = self.camera.panned(by, size);
    }

    /// Zooms the editor's map in by `steps_in` steps, or out if that is negative, around the mouse pointer.
    pub fn zoom(&mut self, steps_in: i32) {
        self.camera = self.camera.zoomed(steps_in, self.pointer);
    }

    /// Zooms out to show the whole of a map of `size` tiles. If the view is zoomed out already, it zooms back in to
    /// full size: around the pointer if that is on the map, and otherwise around the middle.
    pub fn toggle_whole_map(&mut self, size: Cell, is_pointer_on_map: bool) {
        self.camera = if self.camera.is_full_size() {
            MapCamera::fitting(size, (WIDTH - 8, MAP_HEIGHT), MAP_MIDDLE)
        } else {
            let around = if is_pointer_on_map { self.pointer } else { MAP_MIDDLE };
            self.camera.zoomed(i32::MAX, around).panned((0, 0), size)
        };
    }
}
