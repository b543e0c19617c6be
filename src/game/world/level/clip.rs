//! Copying, pasting and moving an area of a document, with its objects.

use std::collections::{BTreeMap, BTreeSet};

use super::document::{Area, Document};
use super::entry::Entry;
use super::map::is_marker;
use super::placing::{Object, at_text};
use super::sections::Section;
use crate::game::world::sim::Cell;

/// A copy of an area.
pub struct Clip {
    area: Area,
    rows: Vec<Vec<char>>,
    /// Each with its line.
    objects: Vec<(Object, String)>,
}

impl Clip {
    /// The symbol that it has for a cell, if its first corner is at `to`.
    fn symbol(&self, to: Cell, (x, y): Cell) -> char {
        self.rows[(y - to.1) as usize][(x - to.0) as usize]
    }

    fn shift_to(&self, to: Cell) -> Cell {
        (to.0 - self.area.first.0, to.1 - self.area.first.1)
    }
}

impl Document {
    /// `None` if the area is not all on the map.
    pub fn copy(&self, area: Area) -> Option<Clip> {
        if !(self.whole_map().holds(area.first) && self.whole_map().holds(area.last)) {
            return None;
        }
        let rows =
            (area.first.1..=area.last.1).map(|y| self.row(y)[area.first.0 as usize..=area.last.0 as usize].to_vec());
        let with_line = |object: Object| Some((self.line(self.line_of(Section::Objects, &object.entry.name)?), object));
        let objects = self.objects().into_iter().filter(|object| area.holds(object.cell)).filter_map(with_line);
        Some(Clip { area, rows: rows.collect(), objects: objects.map(|(line, object)| (object, line)).collect() })
    }

    /// Puts its first corner at `to`, in the place of all that is there. Gives the part of the map that it takes.
    pub fn paste(&mut self, clip: &Clip, to: Cell) -> Area {
        let (dx, dy) = clip.shift_to(to);
        let area = clip.area.shifted((dx, dy));
        self.remove_placed(|object| area.holds(object.cell));
        let has_another_start =
            (0..self.size().1).any(|y| (0..).zip(self.row(y)).any(|(x, symbol)| symbol == 'P' && !area.holds((x, y))));
        self.overwrite(area, |cell, _| {
            Some(clip.symbol(to, cell)).filter(|&symbol| symbol != 'P' || !has_another_start).unwrap_or('.')
        });

        let map = self.whole_map();
        let objects = || clip.objects.iter().filter(|(object, _)| map.holds((object.cell.0 + dx, object.cell.1 + dy)));
        let mut taken: BTreeSet<_> = self.names(Section::Objects).map(str::to_lowercase).collect();
        let mut new_names = BTreeMap::new();
        for (object, _) in objects().filter(|(object, _)| !object.is_marker) {
            // One that was cut keeps its name, and so its riders.
            let numbered = (1..).map(|nth| format!("{}{nth}", object.kind()));
            let name = [object.entry.name.clone()]
                .into_iter()
                .chain(numbered)
                .find(|name| name.len() > 1 && taken.insert(name.to_lowercase()));
            new_names.insert(object.entry.name.as_str(), name.unwrap_or_default());
        }
        let mut lines = Vec::new();
        for (Object { entry, cell, is_marker }, line) in objects() {
            let with = |line: &str, key, value: &str| Entry::read(line, Section::Objects).line_with(line, key, value);
            if !is_marker {
                let mut line = with(
                    &line.replacen(&entry.name, &new_names[entry.name.as_str()], 1),
                    "at",
                    &at_text((cell.0 + dx, cell.1 + dy)),
                );
                if let Some(parent) = entry.get("on").and_then(|parent| new_names.get(parent)) {
                    line = with(&line, "on", parent);
                }
                lines.push(line);
            } else if taken.insert(entry.name.to_lowercase()) {
                lines.push(with(line, "at", ""));
            }
        }
        self.add_all(Section::Objects, lines);
        area.within(map)
    }

    /// Moves an area and leaves air. Its objects keep their lines. It goes no farther than the map's edges,
    /// and gives where it has come to.
    pub fn shift(&mut self, area: Area, (dx, dy): Cell) -> Area {
        let (Some(clip), map) = (self.copy(area), self.whole_map()) else { return area };
        let by = (dx.clamp(-area.first.0, map.last.0 - area.last.0), dy.clamp(-area.first.1, map.last.1 - area.last.1));
        let to = area.shifted(by);
        self.remove_placed(|object| to.holds(object.cell) && !area.holds(object.cell));
        self.shift_placed(|cell| area.holds(cell), by);
        let mut covered = BTreeSet::new();
        self.change_tiles(area, |cell, old| if to.holds(cell) { old } else { '.' });
        self.change_tiles(to, |cell, old| {
            covered.extend(is_marker(old).then(|| old.to_string()));
            clip.symbol(to.first, cell)
        });
        if !covered.is_empty() {
            self.drop_unplaced(|name| covered.contains(&name.to_lowercase()));
        }
        to
    }
}
