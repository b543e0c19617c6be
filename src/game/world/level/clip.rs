//! Copying, pasting and moving an area of a document, with its objects.

use std::collections::{BTreeMap, BTreeSet};

use super::document::{Area, Document};
use super::entry::Entry;
use super::kinds::{AT, ON};
use super::placing::{Object, at_text};
use super::sections::Section;
use crate::game::world::sim::Cell;

/// A `Clip` is a copy of a rectangle of a level's map, with its tiles and objects, as held by the editor's clipboard.
pub struct Clip {
    area: Area,
    rows: Vec<Vec<char>>,
    /// These are the copied objects, each with the text of its line in the level file.
    objects: Vec<(String, Object)>,
}

impl Clip {
    /// Returns the copied tile that lands on the map cell `(x, y)` when the copy's top left corner is put at `to`.
    fn symbol(&self, to: Cell, (x, y): Cell) -> char {
        self.rows[(y - to.1) as usize][(x - to.0) as usize]
    }
}

impl Document {
    /// Returns a copy of the tiles and objects in an area, or `None` if any of the area is off the map.
    pub fn copy(&self, area: Area) -> Option<Clip> {
        if !(self.whole_map().contains(area.first) && self.whole_map().contains(area.last)) {
            return None;
        }
        let columns = area.first.0 as usize..=area.last.0 as usize;
        let rows = (area.first.1..=area.last.1).map(|y| self.row(y)[columns.clone()].to_vec());
        let with_line = |object: Object| Some((self.line(self.line_of(Section::Objects, &object.entry.name)?), object));
        let objects = self.objects().into_iter().filter(|object| area.contains(object.cell)).filter_map(with_line);
        Some(Clip { area, rows: rows.collect(), objects: objects.collect() })
    }

    /// Pastes a copied area with its top left corner at `to`, replacing all that is there. It returns the part of the
    /// map that the paste covers.
    pub fn paste(&mut self, clip: &Clip, to: Cell) -> Area {
        let (dx, dy) = (to.0 - clip.area.first.0, to.1 - clip.area.first.1);
        let area = clip.area.shifted((dx, dy));
        self.remove_placed(|object| area.contains(object.cell));
        let has_another_start = (0..self.size().1)
            .any(|y| (0..).zip(self.row(y)).any(|(x, symbol)| symbol == 'P' && !area.contains((x, y))));
        self.overwrite(area, |cell, _| match clip.symbol(to, cell) {
            'P' if has_another_start => '.',
            symbol => symbol,
        });

        let map = self.whole_map();
        let objects =
            || clip.objects.iter().filter(|(_, object)| map.contains((object.cell.0 + dx, object.cell.1 + dy)));
        let mut taken: BTreeSet<_> = self.names(Section::Objects).map(str::to_lowercase).collect();
        let mut new_names = BTreeMap::new();
        for (_, object) in objects().filter(|(_, object)| !object.is_marker) {
            // An object that was cut gets its old name back, so that what rode on it still does.
            let numbered = (1..).map(|nth| format!("{}{nth}", object.kind_name()));
            let mut candidates = std::iter::once(object.entry.name.clone()).chain(numbered);
            let name = candidates.find(|name| name.len() > 1 && taken.insert(name.to_lowercase()));
            new_names.insert(object.entry.name.as_str(), name.unwrap_or_default());
        }
        let mut lines = Vec::new();
        for (line, Object { entry, cell, is_marker }) in objects() {
            let with = |line: &str, key, value: &str| Entry::read(line, Section::Objects).line_with(line, key, value);
            if !is_marker {
                let renamed = line.replacen(&entry.name, &new_names[entry.name.as_str()], 1);
                let mut line = with(&renamed, AT, &at_text((cell.0 + dx, cell.1 + dy)));
                if let Some(parent) = entry.get(ON).and_then(|parent| new_names.get(parent)) {
                    line = with(&line, ON, parent);
                }
                lines.push(line);
            } else if taken.insert(entry.name.to_lowercase()) {
                lines.push(with(line, AT, ""));
            }
        }
        self.add(Section::Objects, lines);
        area.within(map)
    }

    /// Moves the tiles and objects of an area by `(dx, dy)`, but no farther than the map's edges, and leaves air
    /// behind. It returns the area's new position.
    pub fn shift(&mut self, area: Area, (dx, dy): Cell) -> Area {
        let (Some(clip), map) = (self.copy(area), self.whole_map()) else { return area };
        let by = (dx.clamp(-area.first.0, map.last.0 - area.last.0), dy.clamp(-area.first.1, map.last.1 - area.last.1));
        let to = area.shifted(by);
        self.remove_placed(|object| to.contains(object.cell) && !area.contains(object.cell));
        self.shift_placed(|cell| area.contains(cell), by);
        self.change_tiles(area, |cell, old| if to.contains(cell) { old } else { '.' });
        self.overwrite(to, |cell, _| clip.symbol(to.first, cell));
        to
    }
}
