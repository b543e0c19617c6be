//! Putting tiles and objects into a document, and taking them out, so that the map and the `[objects]` lines agree. An
//! object is placed either by a *marker*, which is its letter or digit on the map, or by the `at=` on its line.

use std::collections::{BTreeMap, BTreeSet};

use super::document::{Area, Document};
use super::entry::Entry;
use super::kinds::{self, Form, ObjectKind};
use super::map::{is_among_ledges, is_marker};
use super::mistakes::Mistake;
use super::sections::Section;
use crate::game::world::sim::Cell;

/// An `Object` is one object on the editor's map: its line in the level file, and the cell where it stands. Several
/// objects can share one line.
#[derive(Clone)]
pub struct Object {
    pub entry: Entry,
    pub cell: Cell,
    /// This is true if the object is placed by its letter or digit on the map, and false if by an `at=` setting.
    pub is_marker: bool,
}

impl Object {
    /// Returns the name of the object's kind, such as `saw`, or an empty string if its line names no known kind.
    pub fn kind_name(&self) -> &'static str {
        self.entry.kind.map_or("", |kind| kind.info().name)
    }

    /// Returns whether this level object's kind is known and belongs to the category `form`: a body such as a platform,
    /// an area that changes the speed of time, or a tile.
    pub fn has_form(&self, form: Form) -> bool {
        self.entry.kind.is_some_and(|kind| kind.info().form == form)
    }

    /// Returns the rectangle of tiles that the object covers when the level begins.
    pub fn area(&self) -> Area {
        let whole = |setting| self.entry.whole(setting).unwrap_or(1).max(1);
        let (width, height) = self.entry.pair(kinds::SIZE).unwrap_or((whole(kinds::WIDTH), whole(kinds::HEIGHT)));
        Area::between(self.cell, (self.cell.0 + width - 1, self.cell.1 + height - 1))
    }
}

impl Document {
    /// Returns each parsed line of the `[objects]` section, with its index among the file's lines.
    fn object_lines(&self) -> impl Iterator<Item = (Entry, usize)> {
        let lines = self.outline.named[Section::Objects as usize].iter();
        lines.map(|&(_, line)| (Entry::read(&self.line(line), Section::Objects), line))
    }

    /// Returns each marker (a letter or digit that stands for an object) on the map, with the cells where it appears.
    fn markers(&self) -> BTreeMap<String, Vec<Cell>> {
        let mut markers: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for y in 0..self.size().1 {
            for (x, symbol) in (0..).zip(self.row(y)).filter(|&(_, symbol)| is_marker(symbol)) {
                markers.entry(symbol.to_string()).or_default().push((x, y));
            }
        }
        markers
    }

    /// Returns every object that the level file places on the map, in the order of their lines.
    pub fn objects(&self) -> Vec<Object> {
        let mut markers = self.markers();
        let mut objects = Vec::new();
        for (entry, _) in self.object_lines() {
            let marked = markers.remove(&entry.name.to_lowercase()).unwrap_or_default();
            objects.extend(marked.into_iter().map(|cell| Object { entry: entry.clone(), cell, is_marker: true }));
            objects.extend(entry.at().map(|cell| Object { entry, cell, is_marker: false }));
        }
        objects
    }

    /// Returns the map cell that an error in the level file is about: the faulty tile, or the place of the object whose
    /// line is faulty. `objects` must be the result of [`Self::objects`].
    pub fn cell_of(&self, mistake: &Mistake, objects: &[Object]) -> Option<Cell> {
        self.cell_in_map(mistake).or_else(|| {
            let named = &self.outline.named[Section::Objects as usize];
            let (name, _) = named.iter().find(|&&(_, line)| line + 1 == mistake.line)?;
            Some(objects.iter().find(|object| object.entry.name == *name)?.cell)
        })
    }

    /// Fills an area of the map with the tile `symbol`, and removes the line of any object that this leaves with no
    /// place on the map. The start, `P`, is unique, so it moves to the area's last cell instead.
    pub fn fill(&mut self, mut area: Area, symbol: char) {
        if symbol == 'P' && self.whole_map().contains(area.last) {
            area = Area::of(area.last);
            self.change_tiles(self.whole_map(), |_, old| if old == 'P' { '.' } else { old });
        }
        self.overwrite(area, |_, _| symbol);
    }

    /// Replaces each tile of an area with what `change` returns for its cell and old symbol. If that overwrites the
    /// last place of an object, the object's line is removed too.
    pub(super) fn overwrite(&mut self, area: Area, mut change: impl FnMut(Cell, char) -> char) {
        let mut lost = BTreeSet::new();
        self.change_tiles(area, |cell, old| {
            let new = change(cell, old);
            if is_marker(old) && new != old {
                lost.insert(old.to_string());
            }
            new
        });
        if !lost.is_empty() {
            self.drop_unplaced(|name| lost.contains(&name.to_lowercase()));
        }
    }

    /// Removes from the level file each object that has no position (no letter on the map and no `at=` setting),
    /// provided that `is_affected` returns true for its name.
    pub(super) fn drop_unplaced(&mut self, is_affected: impl Fn(&str) -> bool) {
        let markers = self.markers();
        let is_unplaced =
            |entry: &Entry| entry.get(kinds::AT).is_none() && !markers.contains_key(&entry.name.to_lowercase());
        let unplaced = self.object_lines().filter(|(entry, _)| is_affected(&entry.name) && is_unplaced(entry));
        let lines: Vec<_> = unplaced.map(|(_, line)| line).collect();
        if !lines.is_empty() {
            self.remove_lines(lines);
            self.reindex();
        }
    }

    /// Removes each object that is placed by an `at=` setting and for which `should_remove` returns true.
    pub fn remove_placed(&mut self, should_remove: impl Fn(&Object) -> bool) {
        let placed =
            self.object_lines().filter_map(|(entry, _)| Some(Object { cell: entry.at()?, entry, is_marker: false }));
        let removed: BTreeSet<_> = placed.filter(should_remove).map(|object| object.entry.name).collect();
        for name in &removed {
            self.set(Section::Objects, name, kinds::AT, "");
        }
        if !removed.is_empty() {
            self.drop_unplaced(|name| removed.contains(name));
        }
    }

    /// Fills an area of the map with air, and removes the objects in it.
    pub fn erase(&mut self, area: Area) {
        self.fill(area, '.');
        self.remove_placed(|object| area.contains(object.cell));
    }

    /// Adds a line for a new object at `cell`, under an unused name, and returns the object. `settings` is the text
    /// that follows the kind on that line, such as `size=3x3`.
    pub fn place(&mut self, kind: ObjectKind, settings: &str, cell: Cell) -> Object {
        let kind = kind.info().name;
        let line = format!("{}: {kind} {settings}", self.free_name(Section::Objects, kind));
        let line = Entry::read(&line, Section::Objects).line_with(line.trim_end(), kinds::AT, &at_text(cell));
        let object = Object { entry: Entry::read(&line, Section::Objects), cell, is_marker: false };
        if object.has_form(Form::Tile) {
            self.erase(Area::of(cell));
        }
        self.add(Section::Objects, vec![line]);
        object
    }

    /// Returns the symbol of the tile that is left when an object's letter is taken off this cell of the map: a ledge
    /// if the level treats the cell as one, and otherwise air.
    fn tile_under_marker(&self, (x, y): Cell) -> char {
        if self.symbol((x, y)).is_none() {
            return '.';
        }
        let row = String::from_iter(self.row(y));
        let is_version_1 = ["", "1"].contains(&self.heading("version").as_str());
        if !is_version_1 && row.is_ascii() && is_among_ledges(&row, x as usize) { '=' } else { '.' }
    }

    pub fn remove_object(&mut self, object: &Object) {
        if object.is_marker {
            self.fill(Area::of(object.cell), self.tile_under_marker(object.cell));
        } else {
            self.set(Section::Objects, &object.entry.name, kinds::AT, "");
            self.drop_unplaced(|name| name == object.entry.name);
        }
    }

    /// Moves an object to the cell `to`, and returns whether it could. The cell must be on the map, and must be air for
    /// a lever, a sign, or an object that is placed by its letter.
    pub fn move_object(&mut self, object: &Object, to: Cell) -> bool {
        let needs_air = (object.is_marker || object.has_form(Form::Tile)) && to != object.cell;
        if self.symbol(to).is_none_or(|symbol| needs_air && symbol != '.') {
            return false;
        }
        match self.symbol(object.cell) {
            Some(marker) if object.is_marker => {
                let under = self.tile_under_marker(object.cell);
                self.change_tiles(Area::of(object.cell), |_, _| under);
                self.change_tiles(Area::of(to), |_, _| marker);
            }
            _ => self.set(Section::Objects, &object.entry.name, kinds::AT, &at_text(to)),
        }
        true
    }

    /// Moves by `(dx, dy)` each object that is placed by an `at=` setting whose cell satisfies `is_moved`.
    pub(super) fn shift_placed(&mut self, is_moved: impl Fn(Cell) -> bool, (dx, dy): Cell) {
        for (entry, _) in self.object_lines().collect::<Vec<_>>() {
            if let Some((x, y)) = entry.at().filter(|&cell| is_moved(cell) && (dx, dy) != (0, 0)) {
                self.set(Section::Objects, &entry.name, kinds::AT, &at_text((x + dx, y + dy)));
            }
        }
    }

    /// Resizes the map to `size` tiles, by adding air or cutting tiles off: at the top and left edges if `at_top_left`
    /// is true, and otherwise at the bottom and right. Objects stay on their tiles, or are removed with them.
    pub fn resize(&mut self, size: Cell, at_top_left: bool) {
        let markers = self.markers();
        let (dx, dy) = self.resize_tiles(size, at_top_left);
        let map = self.whole_map();
        self.remove_placed(|&Object { cell: (x, y), .. }| !map.contains((x + dx, y + dy)));
        self.shift_placed(|_| true, (dx, dy));
        self.drop_unplaced(|name| markers.contains_key(&name.to_lowercase()));
    }
}

/// Formats a map cell as the value of an `at=` setting, which counts columns and rows from 1.
pub fn at_text((x, y): Cell) -> String {
    format!("{},{}", x + 1, y + 1)
}
