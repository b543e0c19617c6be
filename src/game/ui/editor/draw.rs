//! The editor's picture, layer by layer.

use super::state::{Drag, Editor, Handle, Selection, Tool};
use crate::game::view::Canvas;
use crate::game::view::editor::widgets::Picture;
use crate::game::view::palette::{CYAN, GOLD, GREEN, MIST, ORANGE, PAPER, RED};
use crate::game::world::level::{Area, Object};
use crate::game::world::sim::{Motion, Path, Span, TILE, Vec2};

/// The dots of an object's path.
const PATH_DOTS: Span = 96;

impl Editor {
    pub fn draw(&self, canvas: &mut Canvas) {
        let is_on_the_map = self.pointed_action().is_none();
        self.chart.draw_world(canvas, &self.jobs.preview.world);
        self.draw_wet_paint(canvas);
        self.draw_objects(canvas);
        self.draw_ways(canvas);
        self.draw_pointer(canvas, is_on_the_map);
        self.draw_problems(canvas, is_on_the_map);

        let widgets = self.widgets();
        let pointed_at = widgets.iter().rposition(|widget| widget.holds(self.pointer));
        for (index, widget) in widgets.iter().enumerate() {
            widget.face.draw(canvas, widget.at, widget.size, pointed_at == Some(index), self.theme());
        }
    }

    fn draw_wet_paint(&self, canvas: &mut Canvas) {
        for &(cell, symbol) in &self.wet_paint {
            if self.chart.is_full_size() {
                Picture::Tile(symbol).draw(canvas, self.chart.corner_of(cell), self.theme());
            } else {
                self.chart.wash(canvas, Area::of(cell), MIST, 200);
            }
        }
    }

    /// Each object's own place, which is where it is grabbed, and the selected one's path and handles.
    fn draw_objects(&self, canvas: &mut Canvas) {
        if self.chart.is_full_size() {
            for object in &self.jobs.preview.compiled.objects {
                self.chart.outline(
                    canvas,
                    if object.kind() == "zone" { Area::of(object.cell) } else { object.area() },
                    MIST,
                );
            }
        }
        match &self.selection {
            Selection::Nothing => {}
            &Selection::Area(area) => {
                self.chart.wash(canvas, area, CYAN, 30);
                self.chart.outline(canvas, area, CYAN);
            }
            Selection::Object(object) => {
                self.chart.outline(canvas, object.area(), GOLD);
                self.chart.dots(canvas, path_of(object), CYAN);
                Handle::all_of(object)
                    .into_iter()
                    .for_each(|(handle, cell)| self.chart.handle(canvas, cell, handle.name()));
            }
        }
    }

    /// The trail of the last test play, and what the search has found.
    fn draw_ways(&self, canvas: &mut Canvas) {
        self.chart.dots(canvas, self.trail.iter().copied(), PAPER);
        let Some(finding) = &self.proof.finding else { return };
        // What was found stays as a guide while the level is mended, but in grey.
        let is_stale = self.proof.is_stale(self.document());
        let color = if is_stale {
            MIST
        } else if finding.stuck_at.is_some() {
            ORANGE
        } else {
            GREEN
        };
        self.chart.dots(canvas, finding.route.iter().copied(), color);
        if let Some(cell) = finding.stuck_at.filter(|_| !is_stale) {
            self.chart.flag(canvas, cell, ORANGE);
            self.chart.note(canvas, cell, "The search got no farther than this", ORANGE);
        }
    }

    fn draw_pointer(&self, canvas: &mut Canvas, is_on_the_map: bool) {
        let cell = self.pointed_cell();
        match self.drag {
            Some(Drag::Fill(first, symbol)) => {
                self.chart.wash(canvas, Area::between(first, cell), if symbol == '.' { RED } else { PAPER }, 70);
                self.chart.outline(canvas, Area::between(first, cell), PAPER);
            }
            None if is_on_the_map && self.document().whole_map().holds(cell) => {
                let shows_brush =
                    matches!(self.tool, Tool::Paint | Tool::Fill) && !matches!(self.selection, Selection::Object(_));
                if shows_brush && self.chart.is_full_size() {
                    self.brush.draw(canvas, self.chart.corner_of(cell), self.theme());
                }
                self.chart.outline(canvas, Area::of(cell), PAPER);
            }
            _ => {}
        }
    }

    /// Each is flagged, and the one at the pointer says what it is.
    fn draw_problems(&self, canvas: &mut Canvas, is_on_the_map: bool) {
        let placed = || self.problems().filter_map(|(problem, color)| Some((problem.cell?, &problem.text, color)));
        placed().for_each(|(cell, _, color)| self.chart.flag(canvas, cell, color));
        if let Some((cell, text, color)) = placed().find(|&(cell, ..)| is_on_the_map && cell == self.pointed_cell()) {
            self.chart.note(canvas, cell, text, color);
        }
    }
}

/// The way that an object's first tile goes, as its handles have it.
fn path_of(object: &Object) -> impl Iterator<Item = Vec2> {
    let (x, y) = object.cell;
    let path = match Handle::all_of(object).first() {
        Some(&(Handle::Orbit, (_, top))) => Path::Orbit { radius: (y - top) * TILE },
        Some(&(Handle::Path | Handle::Reach, to))
            if object.entry.get("move").is_some() || object.kind() == "piston" =>
        {
            Path::Patrol { from: Vec2::ZERO, to: Vec2::tiles(to.0 - x, to.1 - y) }
        }
        _ => Path::Still,
    };
    let motion = Motion { path, period: PATH_DOTS };
    (0..PATH_DOTS).map(move |age| Vec2::tiles(x, y) + Vec2::new(TILE / 2, TILE / 2) + motion.offset(age))
}
