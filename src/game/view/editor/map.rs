//! Drawing the editor's map: a level at any zoom, and the outlines, handles and flags on top of it.

use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, Sprite, WIDTH, mix};
use crate::game::view::paint::font::{self, LINE, pen};
use crate::game::view::paint::palette::{
    BLUE, BRASS, COPPER, CYAN, Color, GOLD, GREEN, INK, MIST, NIGHT, PAPER, RED, SLATE,
};
use crate::game::view::scenery::actors::draw_hopper;
use crate::game::view::scenery::clock_mark::ClockMark;
use crate::game::view::scenery::pane::Pane;
use crate::game::view::scenery::time_look::TimeLook;
use crate::game::world::level::Area;
use crate::game::world::sim::{Cell, Contact, Level, TILE, Tile, Vec2, World};

/// These are the editor's zoom levels, in pixels per tile. The first shows the game's own art, and the last fits the
/// largest map on the screen.
const ZOOMS: [f64; 7] = [16.0, 8.0, 4.0, 3.0, 2.0, 1.0, 0.5];

/// A `MapCamera` says which part of a level the editor shows, and at what zoom. It converts between map cells and
/// screen pixels, and draws on the map.
#[derive(Clone, Copy)]
pub struct MapCamera {
    /// This is the position on the level's map, in tiles, that the editor shows at the top left corner of the screen.
    origin: (f64, f64),
    /// This is how far the level editor is zoomed out, as an index into the list of scales `ZOOMS`. 0 is the closest.
    zoom: usize,
}

impl MapCamera {
    /// Returns a level-editor camera, not zoomed out, that shows the middle of the map cell `cell` at the screen point
    /// `at`.
    pub fn centred_on(cell: Cell, at: Point) -> Self {
        Self { origin: (0.0, 0.0), zoom: 0 }.aligned((f64::from(cell.0) + 0.5, f64::from(cell.1) + 0.5), at)
    }

    /// Returns the most zoomed-in editor camera that fits a map of `size` tiles into `room` pixels, with the map's
    /// middle at the screen point `at`.
    pub fn fitting(size: Cell, room: Point, at: Point) -> Self {
        let fits = |scale: &f64| {
            f64::from(size.0) * scale <= f64::from(room.0) && f64::from(size.1) * scale <= f64::from(room.1)
        };
        let zoom = ZOOMS.iter().position(fits).unwrap_or(ZOOMS.len() - 1);
        Self { origin: (0.0, 0.0), zoom }.aligned((f64::from(size.0) / 2.0, f64::from(size.1) / 2.0), at)
    }

    /// Returns this camera moved so that `place`, a map position in tiles, is at the screen point `at`. Tiles stay on
    /// whole pixels.
    fn aligned(self, place: (f64, f64), at: Point) -> Self {
        let origin = |place: f64, at: i32| (place * self.scale() - f64::from(at)).round() / self.scale();
        Self { origin: (origin(place.0, at.0), origin(place.1, at.1)), ..self }
    }

    fn scale(self) -> f64 {
        ZOOMS[self.zoom]
    }

    /// Returns whether the level editor shows the map at the game's own scale, and not zoomed out.
    pub fn is_full_size(self) -> bool {
        self.zoom == 0
    }

    fn place_at(self, (x, y): Point) -> (f64, f64) {
        (self.origin.0 + f64::from(x) / self.scale(), self.origin.1 + f64::from(y) / self.scale())
    }

    pub fn cell_at(self, at: Point) -> Cell {
        let (x, y) = self.place_at(at);
        ((x + 1e-6).floor() as i32, (y + 1e-6).floor() as i32)
    }

    /// Returns this camera zoomed in by `steps_in` levels, or out if that is negative. What is at the screen point
    /// `around` stays there.
    pub fn zoomed(self, steps_in: i32, around: Point) -> Self {
        let zoom = (self.zoom as i32).saturating_sub(steps_in).clamp(0, ZOOMS.len() as i32 - 1) as usize;
        Self { zoom, ..self }.aligned(self.place_at(around), around)
    }

    /// Returns this editor camera with the level's map dragged `by` some pixels, but never so far that a map of `size`
    /// tiles leaves the middle of the screen.
    pub fn panned(self, by: Point, size: Cell) -> Self {
        let middle = (WIDTH / 2, HEIGHT / 2);
        let (x, y) = self.place_at((middle.0 - by.0, middle.1 - by.1));
        self.aligned((x.clamp(0.0, size.0.into()), y.clamp(0.0, size.1.into())), middle)
    }

    fn point_of(self, pos: Vec2) -> Point {
        let along =
            |length: i32, origin: f64| ((f64::from(length) / f64::from(TILE) - origin) * self.scale()).round() as i32;
        (along(pos.x, self.origin.0), along(pos.y, self.origin.1))
    }

    /// Returns the top left corner and the size, in screen pixels, of a rectangle of tiles.
    fn screen_rect(self, area: Area) -> (Point, Point) {
        let first = self.point_of(Vec2::tiles(area.first.0, area.first.1));
        let end = self.point_of(Vec2::tiles(area.last.0 + 1, area.last.1 + 1));
        (first, ((end.0 - first.0).max(1), (end.1 - first.1).max(1)))
    }

    /// Returns the screen point where a map cell has its top left corner.
    pub fn corner_of(self, cell: Cell) -> Point {
        self.screen_rect(Area::of(cell)).0
    }

    /// Draws the level in the editor, with its objects and with the player's character at the start, and darkens the
    /// screen beyond the map's edges.
    pub fn draw_world(self, canvas: &mut Canvas, world: &World) {
        let level = world.level();
        let ((left, top), (width, height)) =
            self.screen_rect(Area { first: (0, 0), last: (level.width - 1, level.height - 1) });
        if self.is_full_size() {
            Pane::draw_level(canvas, world, (-left, -top));
            if let Some(&start) = level.spawns.first() {
                draw_hopper(canvas, self.point_of(start), 0, 0, false, TimeLook::default());
            }
        } else {
            self.draw_zoomed_out(canvas, world);
        }
        let (right, bottom) = (left + width, top + height);
        canvas.fill((0, 0), (WIDTH, top), INK);
        canvas.fill((0, bottom), (WIDTH, HEIGHT - bottom), INK);
        canvas.fill((0, top), (left, height), INK);
        canvas.fill((right, top), (WIDTH - right, height), INK);
        canvas.frame((left - 1, top - 1), (width + 2, height + 2), MIST);
    }

    /// Draws the level for the zoomed-out editor, with a flat colour for each tile and a box for each object.
    fn draw_zoomed_out(self, canvas: &mut Canvas, world: &World) {
        let level = world.level();
        let columns: Vec<i32> = (0..WIDTH).map(|x| self.cell_at((x, 0)).0).collect();
        let mut row_of_pixels = Vec::new();
        for y in 0..HEIGHT {
            let row = self.cell_at((0, y)).1;
            if y == 0 || row != self.cell_at((0, y - 1)).1 {
                row_of_pixels = columns.iter().map(|&column| tile_color(level, (column, row))).collect();
            }
            canvas.copy(Sprite { pixels: &row_of_pixels, stride: 0, size: (WIDTH, 1) }, (0, y));
        }
        for body in world.bodies(level) {
            let (min, max) = (self.point_of(body.rect.min), self.point_of(body.rect.max));
            let color = match body.contact {
                contact if contact.is_deadly() => RED,
                Contact::Rings => GOLD,
                _ => BRASS,
            };
            canvas.fill(min, ((max.0 - min.0).max(2), (max.1 - min.1).max(2)), color);
        }
        if !level.spawns.is_empty() {
            self.dot(canvas, level.spawn_cell(0), GREEN);
        }
    }

    /// Returns the screen point at the middle of a map cell.
    pub fn middle_of(self, (x, y): Cell) -> Point {
        self.point_of(Vec2::tiles(x, y) + Vec2::new(TILE / 2, TILE / 2))
    }

    pub fn outline(self, canvas: &mut Canvas, area: Area, color: Color) {
        let ((x, y), (width, height)) = self.screen_rect(area);
        canvas.frame((x - 1, y - 1), (width + 2, height + 2), color);
    }

    /// Blends a colour over a rectangle of tiles. `cover` is the opacity, from 0 (invisible) to 256 (solid).
    pub fn tint(self, canvas: &mut Canvas, area: Area, color: Color, cover: u32) {
        let (at, size) = self.screen_rect(area);
        canvas.tint(at, size, color, cover);
    }

    fn dot(self, canvas: &mut Canvas, cell: Cell, color: Color) {
        canvas.disc(self.middle_of(cell), 4, INK);
        canvas.disc(self.middle_of(cell), 3, color);
    }

    /// Draws a handle that the user can drag in the level editor, as a dot on a map cell with `name` beside it.
    pub fn handle(self, canvas: &mut Canvas, cell: Cell, name: &str) {
        let (x, y) = self.middle_of(cell);
        self.dot(canvas, cell, CYAN);
        canvas.text((x + 7, y - 14), pen(CYAN).outlined(), name);
    }

    /// Draws text in a box with a border of `color`, above or below a map cell, whichever has more room.
    pub fn note(self, canvas: &mut Canvas, cell: Cell, text: &str, color: Color) {
        let ((x, y), lines) = (self.middle_of(cell), font::wrap(text, 240));
        let size = (lines.iter().map(|line| font::width(line)).max().unwrap_or(0) + 10, lines.len() as i32 * LINE + 5);
        let (left, top) =
            ((x - size.0 / 2).clamp(2, WIDTH - 2 - size.0), if y > HEIGHT / 2 { y - 12 - size.1 } else { y + 12 });
        canvas.panel((left, top), size, color);
        for (nth, line) in (0..).zip(lines) {
            canvas.text((left + 5, top + 3 + nth * LINE), pen(PAPER), line);
        }
    }

    /// Draws a word or two in a small box above a cell of the level editor's map. It has the same size at any zoom.
    pub fn tag(self, canvas: &mut Canvas, cell: Cell, text: &str, color: Color) {
        let ((x, y), width) = (self.middle_of(cell), font::width(text) + 6);
        canvas.fill((x - width / 2, y - 25), (width, LINE + 1), INK);
        canvas.text((x, y - 24), pen(color).centred(), text);
    }

    /// Draws an exclamation mark on a cell of the level editor's map, to show that something is wrong there. It has the
    /// same size at any zoom.
    pub fn flag(self, canvas: &mut Canvas, cell: Cell, color: Color) {
        let (x, y) = self.middle_of(cell);
        self.outline(canvas, Area::of(cell), color);
        canvas.disc((x + 7, y - 8), 6, INK);
        canvas.disc((x + 7, y - 8), 5, color);
        canvas.text((x + 8, y - 13), pen(INK).centred(), "!");
    }

    /// Draws a dashed line between the middles of two map cells, to show that the objects there are linked.
    pub fn link(self, canvas: &mut Canvas, from: Cell, to: Cell, color: Color) {
        let ((x, y), end) = (self.middle_of(from), self.middle_of(to));
        let (dx, dy) = (end.0 - x, end.1 - y);
        let length = dx.abs().max(dy.abs());
        for step in (0..length.min(2 * WIDTH)).filter(|step| step % 6 < 4) {
            canvas.fill((x + dx * step / length, y + dy * step / length), (1, 1), color);
        }
    }

    /// Draws a path on the level editor's map, as a small dot at each of these positions in the level.
    pub fn trail(self, canvas: &mut Canvas, places: impl Iterator<Item = Vec2>, color: Color) {
        let size = if self.scale() >= 8.0 { 2 } else { 1 };
        for (x, y) in places.map(|pos| self.point_of(pos)) {
            canvas.fill((x - size / 2, y - size / 2), (size, size), color);
        }
    }
}

fn tile_color(level: &Level, (column, row): Cell) -> Color {
    let color = match level.tile(column, row) {
        Tile::Air => NIGHT,
        Tile::Wall => mix(SLATE, MIST, 110),
        Tile::Ledge | Tile::Sign(_) => COPPER,
        Tile::Spikes(_) => RED,
        Tile::Spring => BLUE,
        Tile::Cog(_) => GOLD,
        Tile::Winder | Tile::Checkpoint(_) | Tile::Switch(_) => CYAN,
        Tile::Exit => PAPER,
    };
    level.zone(column, row).map_or(color, |clock| mix(color, ClockMark::color_of(clock).unwrap_or(MIST), 70))
}
