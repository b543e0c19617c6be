//! Putting tiles and objects into a document, and taking them out, so that map and lines stay in step.

use std::collections::{BTreeMap, BTreeSet};

use super::document::{Area, Document};
use super::entry::Entry;
use super::map::{is_among_ledges, is_marker};
use super::mistakes::Mistake;
use super::sections::Section;
use crate::game::world::sim::Cell;

/// One place where an object's line puts it.
#[derive(Clone)]
pub struct Object {
    pub entry: Entry,
    pub cell: Cell,
    /// It is there by a marker, and not by `at=`.
    pub is_marker: bool,
}

impl Object {
    pub fn kind(&self) -> &'static str {
        self.entry.kind.map_or("", |kind| kind.name)
    }

    /// A lever or a sign takes its tile's place.
    pub fn is_a_tile(&self) -> bool {
        matches!(self.kind(), "lever" | "sign")
    }

    /// The tiles that it covers where it starts.
    pub fn area(&self) -> Area {
        let whole = |key| self.entry.whole(key).unwrap_or(1).max(1);
        let (width, height) = self.entry.pair("size").unwrap_or((whole("width"), whole("height")));
        Area::between(self.cell, (self.cell.0 + width - 1, self.cell.1 + height - 1))
    }
}

impl Document {
    /// Each line of `[objects]`, with its place in the file.
    fn object_lines(&self) -> impl Iterator<Item = (Entry, usize)> {
        let lines = self.outline.named[Section::Objects as usize].iter();
        lines.map(|&(_, line)| (Entry::read(&self.line(line), Section::Objects), line))
    }

    /// The cells of each marker.
    fn markers(&self) -> BTreeMap<String, Vec<Cell>> {
        let mut markers: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for y in 0..self.size().1 {
            for (x, symbol) in (0..).zip(self.row(y)).filter(|&(_, symbol)| is_marker(symbol)) {
                markers.entry(symbol.to_string()).or_default().push((x, y));
            }
        }
        markers
    }

    /// In the order of the file.
    pub fn objects(&self) -> Vec<Object> {
        let mut markers = self.markers();
        let places = |(entry, _): (Entry, usize)| {
            let marked =
                markers.remove(&entry.name.to_lowercase()).unwrap_or_default().into_iter().map(|cell| (cell, true));
            marked.chain(entry.at().map(|cell| (cell, false))).map(move |(cell, is_marker)| Object {
                entry: entry.clone(),
                cell,
                is_marker,
            })
        };
        self.object_lines().flat_map(places).collect()
    }

    /// The tile that a mistake is about: in the map, or where its object is. `objects` are the document's.
    pub fn cell_of(&self, mistake: &Mistake, objects: &[Object]) -> Option<Cell> {
        let named = self.outline.named[Section::Objects as usize].iter().find(|&&(_, line)| line + 1 == mistake.line);
        let of_object =
            || Some(objects.iter().find(|object| Some(&object.entry.name) == named.map(|(name, _)| name))?.cell);
        self.cell_in_map(mistake).or_else(of_object)
    }

    /// Fills an area with a tile. A marker there goes, and so does the line of one that was its last.
    pub fn fill(&mut self, mut area: Area, symbol: char) {
        if symbol == 'P' && self.whole_map().holds(area.last) {
            area = Area::of(area.last);
            self.change_tiles(self.whole_map(), |_, old| if old == 'P' { '.' } else { old });
        }
        self.overwrite(area, |_, _| symbol);
    }

    /// As `change_tiles`, and then drops the lines that it has left with no marker.
    pub(super) fn overwrite(&mut self, area: Area, mut change: impl FnMut(Cell, char) -> char) {
        let mut lost = BTreeSet::new();
        self.change_tiles(area, |cell, old| {
            let new = change(cell, old);
            lost.extend((is_marker(old) && new != old).then(|| old.to_string()));
            new
        });
        if !lost.is_empty() {
            self.drop_unplaced(|name| lost.contains(&name.to_lowercase()));
        }
    }

    /// Removes those of the lines that `is_suspect` picks that put their object nowhere.
    pub(super) fn drop_unplaced(&mut self, is_suspect: impl Fn(&str) -> bool) {
        let markers = self.markers();
        let is_unplaced =
            |entry: &Entry| entry.get("at").is_none() && !markers.contains_key(&entry.name.to_lowercase());
        let lines: Vec<_> = self
            .object_lines()
            .filter(|(entry, _)| is_suspect(&entry.name) && is_unplaced(entry))
            .map(|(_, line)| line)
            .collect();
        if !lines.is_empty() {
            self.remove_lines(lines);
            self.survey();
        }
    }

    /// Of the objects that `at=` places, removes those for which `is_gone` holds.
    pub fn remove_placed(&mut self, is_gone: impl Fn(&Object) -> bool) {
        let placed =
            self.object_lines().filter_map(|(entry, _)| Some(Object { cell: entry.at()?, entry, is_marker: false }));
        let gone: BTreeSet<_> = placed.filter(is_gone).map(|object| object.entry.name).collect();
        gone.iter().for_each(|name| self.set(Section::Objects, name, "at", ""));
        if !gone.is_empty() {
            self.drop_unplaced(|name| gone.contains(name));
        }
    }

    /// Leaves air, and no object.
    pub fn erase(&mut self, area: Area) {
        self.fill(area, '.');
        self.remove_placed(|object| area.holds(object.cell));
    }

    /// `settings` is what follows the kind on its line.
    pub fn place(&mut self, kind: &str, settings: &str, cell: Cell) -> Object {
        let line = format!("{}: {kind} {settings}", self.free_name(Section::Objects, kind));
        let line = Entry::read(&line, Section::Objects).line_with(line.trim_end(), "at", &at_text(cell));
        let object = Object { entry: Entry::read(&line, Section::Objects), cell, is_marker: false };
        if object.is_a_tile() {
            self.erase(Area::of(cell));
        }
        self.add(Section::Objects, line);
        object
    }

    fn tile_under_marker(&self, (x, y): Cell) -> char {
        if self.symbol((x, y)).is_none() {
            return '.';
        }
        let row = String::from_iter(self.row(y));
        let is_a_ledge = row.is_ascii()
            && is_among_ledges(&row, x as usize)
            && !["", "1"].contains(&self.heading("version").as_str());
        if is_a_ledge { '=' } else { '.' }
    }

    pub fn remove_object(&mut self, object: &Object) {
        if object.is_marker {
            self.fill(Area::of(object.cell), self.tile_under_marker(object.cell));
        } else {
            self.set(Section::Objects, &object.entry.name, "at", "");
            self.drop_unplaced(|name| name == object.entry.name);
        }
    }

    /// Says whether it could: a marker, a lever or a sign needs a tile of air.
    pub fn move_object(&mut self, object: &Object, to: Cell) -> bool {
        let needs_air = (object.is_marker || object.is_a_tile()) && to != object.cell;
        if self.symbol(to).is_none_or(|symbol| needs_air && symbol != '.') {
            return false;
        }
        match self.symbol(object.cell) {
            Some(marker) if object.is_marker => {
                let under = self.tile_under_marker(object.cell);
                self.change_tiles(Area::of(object.cell), |_, _| under);
                self.change_tiles(Area::of(to), |_, _| marker);
            }
            _ => self.set(Section::Objects, &object.entry.name, "at", &at_text(to)),
        }
        true
    }

    /// Moves the objects that `at=` puts into an area.
    pub(super) fn shift_placed(&mut self, is_moved: impl Fn(Cell) -> bool, (dx, dy): Cell) {
        for (entry, _) in self.object_lines().collect::<Vec<_>>() {
            if let Some((x, y)) = entry.at().filter(|&cell| is_moved(cell) && (dx, dy) != (0, 0)) {
                self.set(Section::Objects, &entry.name, "at", &at_text((x + dx, y + dy)));
            }
        }
    }

    /// Cuts tiles off or adds air, at the top and the left or else at the bottom and the right. What is cut off goes.
    pub fn resize(&mut self, size: Cell, at_top_left: bool) {
        let markers = self.markers();
        let (dx, dy) = self.resize_tiles(size, at_top_left);
        let map = self.whole_map();
        self.remove_placed(|&Object { cell: (x, y), .. }| !map.holds((x + dx, y + dy)));
        self.shift_placed(|_| true, (dx, dy));
        self.drop_unplaced(|name| markers.contains_key(&name.to_lowercase()));
    }
}

pub fn at_text((x, y): Cell) -> String {
    format!("{},{}", x + 1, y + 1)
}
