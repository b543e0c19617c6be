//! What the mouse does on the map.

use super::state::{Drag, Editor, Handle, Selection, Tool};
use crate::game::platform::MouseButton;
use crate::game::view::editor::widgets::Picture;
use crate::game::world::level::{Area, Object, Section};
use crate::game::world::sim::Cell;

const AIR: char = '.';

impl Editor {
    pub(super) fn pointed_cell(&self) -> Cell {
        self.chart.cell_at(self.pointer)
    }

    /// The objects to look among. Those of the preview serve while it is up to date, which spares a large map a search.
    pub(super) fn objects(&self) -> Vec<Object> {
        if self.jobs.shows(self.document()) {
            self.jobs.preview.compiled.objects.clone()
        } else {
            self.document().objects()
        }
    }

    /// The smallest that covers a cell, so that what is in a zone comes before the zone.
    fn object_at(&self, cell: Cell) -> Option<Object> {
        let tiles = |area: Area| (area.last.0 - area.first.0 + 1) * (area.last.1 - area.first.1 + 1);
        self.objects()
            .into_iter()
            .rev()
            .filter(|object| object.area().holds(cell))
            .min_by_key(|object| tiles(object.area()))
    }

    pub(super) fn press_on_the_map(&mut self, button: MouseButton) {
        let cell = self.pointed_cell();
        let handle = match &self.selection {
            Selection::Object(object) => Handle::all_of(object).into_iter().find(|&(_, at)| at == cell),
            _ => None,
        };
        self.drag = match (button, self.tool, self.brush, handle) {
            (MouseButton::Middle, ..) => Some(Drag::Pan),
            (MouseButton::Right, Tool::Fill, ..) => Some(Drag::Fill(cell, AIR)),
            (MouseButton::Right, ..) => Some(Drag::Stroke(cell, AIR)),
            (_, Tool::Pick, ..) => return self.pick(),
            (.., Some((handle, _))) => Some(Drag::Handle(handle, cell)),
            (_, Tool::Select, ..) => Some(self.grab(cell)),
            (_, Tool::Paint, Picture::Tile(symbol), _) => Some(Drag::Stroke(cell, symbol)),
            (_, Tool::Fill, Picture::Tile(symbol), _) => Some(Drag::Fill(cell, symbol)),
            (_, _, Picture::Object(kind), _) => self.place(kind, cell),
        };
        if matches!(self.drag, Some(Drag::Stroke(..) | Drag::Fill(..))) {
            self.selection = Selection::Nothing;
        }
        self.drag_on_the_map();
    }

    fn grab(&mut self, cell: Cell) -> Drag {
        // A zone is grabbed by its corner, so that tiles inside it can be selected.
        let object = self.object_at(cell).filter(|object| object.kind() != "zone" || object.cell == cell);
        match (&self.selection, object) {
            (&Selection::Area(area), _) if area.holds(cell) => Drag::Area(area, cell),
            (_, Some(object)) => {
                self.selection = Selection::Object(object.clone());
                Drag::Object(object, cell)
            }
            (_, None) => Drag::Marquee(cell),
        }
    }

    /// One of the same kind that is there already is grabbed instead.
    fn place(&mut self, kind: &'static str, cell: Cell) -> Option<Drag> {
        if self.object_at(cell).is_some_and(|object| object.kind() == kind && (kind != "zone" || object.cell == cell)) {
            self.selection = Selection::Nothing;
            return Some(self.grab(cell));
        }
        self.document().symbol(cell)?;
        if !self.can_add_lines() {
            return None;
        }
        let (width, height) = self.document().size();
        let settings = match kind {
            "zone" => format!("size={}x{} clock=Slower", (width - cell.0).min(3), (height - cell.1).min(3)),
            "lever" => match self.document().names(Section::Clocks).last().unwrap_or("Slower") {
                clock if clock.contains(' ') => format!("set=\"{clock}\" to=0 for=3"),
                clock => format!("set={clock} to=0 for=3"),
            },
            "sign" => "text=\"Write something here.\"".into(),
            _ => String::new(),
        };
        let object = self.history.document.place(kind, &settings, cell);
        let handle = Handle::all_of(&object).first().map(|&(handle, _)| Drag::Handle(handle, cell));
        self.selection = Selection::Object(object);
        handle
    }

    /// Takes what is under the pointer for the brush.
    pub(super) fn pick(&mut self) {
        let (cell, tile) = (self.pointed_cell(), self.document().symbol(self.pointed_cell()));
        let is_a_tile = |symbol: &char| super::bars::TILES.iter().any(|tile| tile.0 == *symbol);
        let object = self.object_at(cell).and_then(|object| object.entry.kind).map(|kind| Picture::Object(kind.name));
        match tile.filter(is_a_tile).map(Picture::Tile).or(object) {
            Some(brush) => {
                self.brush = brush;
                self.tool = Tool::Paint;
            }
            None => self.say("There is only air there. The right button erases"),
        }
    }

    /// Call when the pointer has moved.
    pub(super) fn drag_on_the_map(&mut self) {
        let cell = self.pointed_cell();
        let from = |start: Cell| (cell.0 - start.0, cell.1 - start.1);
        match self.drag.clone() {
            Some(Drag::Stroke(last, symbol)) => {
                self.stroke(last, cell, symbol);
                self.drag = Some(Drag::Stroke(cell, symbol));
            }
            Some(Drag::Marquee(first)) => {
                self.selection = Selection::Area(Area::between(first, cell).within(self.document().whole_map()));
            }
            Some(Drag::Area(area, grabbed)) => {
                self.history.rewind();
                self.selection = Selection::Area(self.history.document.shift(area, from(grabbed)));
            }
            Some(Drag::Object(object, grabbed)) => {
                let to = (object.cell.0 + from(grabbed).0, object.cell.1 + from(grabbed).1);
                let mut moved = self.history.settled().clone();
                if to == object.cell || moved.move_object(&object, to) {
                    self.history.document = moved;
                    self.selection = Selection::Object(Object { cell: to, ..object });
                }
            }
            Some(Drag::Handle(handle, last)) if last != cell => {
                if let Selection::Object(object) = &self.selection {
                    handle.drag(&mut self.history.document, object, cell);
                }
                self.drag = Some(Drag::Handle(handle, cell));
            }
            _ => {}
        }
        self.refresh_selection();
    }

    /// With no gap, however fast the pointer is.
    fn stroke(&mut self, from: Cell, to: Cell, symbol: char) {
        let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs());
        let along = |start: i32, end: i32, step: i32| {
            start + (f64::from((end - start) * step) / f64::from(steps.max(1))).round() as i32
        };
        let mut cells: Vec<_> =
            (0..=steps).map(|step| (along(from.0, to.0, step), along(from.1, to.1, step))).collect();
        cells.retain(|&cell| self.document().whole_map().holds(cell));
        for cell in cells {
            self.cover(Area::of(cell), symbol);
            self.wet_paint.push((cell, symbol));
        }
    }

    /// Air erases objects too. Any other tile only takes the place of a lever or a sign.
    fn cover(&mut self, area: Area, symbol: char) {
        // The preview knows where objects are. No stroke adds one, so it serves even when it is a little late.
        let mut objects = self.jobs.preview.compiled.objects.iter().filter(|object| area.holds(object.cell));
        let must_go = objects.any(|object| symbol == AIR || object.is_a_tile());
        if must_go || (symbol == AIR && area.first != area.last) {
            self.history
                .document
                .remove_placed(|object| area.holds(object.cell) && (symbol == AIR || object.is_a_tile()));
        }
        self.history.document.fill(area, symbol);
    }

    /// Ends whatever the mouse or the typing is in the middle of, as one step.
    pub(super) fn finish_gesture(&mut self) {
        match self.drag.take() {
            Some(Drag::Fill(first, symbol)) => self.cover(Area::between(first, self.pointed_cell()), symbol),
            Some(Drag::Marquee(first)) if first == self.pointed_cell() => {
                self.selection = self.object_at(first).map_or(Selection::Nothing, Selection::Object);
            }
            _ => {}
        }
        if let Some((slot, field)) = self.typing.take() {
            self.write(&slot, field.text());
        }
        self.history.settle();
        self.refresh_selection();
    }

    /// Reads the selected object's line again.
    pub(super) fn refresh_selection(&mut self) {
        if let Selection::Object(object) = &mut self.selection {
            match self.history.document.entry(Section::Objects, &object.entry.name) {
                Some(entry) => {
                    object.cell = entry.at().filter(|_| !object.is_marker).unwrap_or(object.cell);
                    object.entry = entry;
                }
                None => self.selection = Selection::Nothing,
            }
        }
    }
}
