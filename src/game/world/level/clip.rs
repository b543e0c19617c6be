//! Copying and pasting an area of a document, with its objects and the clocks that they need.

use std::collections::{BTreeMap, BTreeSet};

use super::document::{Area, Document};
use super::entry::{Entry, with_setting};
use super::kinds::{AT, ON, PARENT, SCALE};
use super::limits::{MAX_CLOCK_NAME_CHARS, MAX_FILE_BYTES, MAX_HEIGHT, MAX_WIDTH};
use super::links::parents;
use super::losses::Losses;
use super::placing::{Object, at_text};
use super::rearrange::shifted;
use super::sections::Section;
use crate::game::world::sim::Cell;

/// A `Clip` is a copy of a rectangle of a level. It is written as a small level file, which is what goes onto the
/// system's clipboard. Each of its objects has a line of its own. A link that leads out of it is a comment, such as
/// `; c rides on platform a`.
#[derive(Clone)]
pub struct Clip(Document);

const RIDES_ON: &str = " rides on ";

impl Clip {
    /// Reads a clip, or a whole level, from the clipboard's text. The error is a message for the user.
    pub fn from_text(text: &str) -> Result<Self, &'static str> {
        let too_large = "What is on the clipboard is larger than any level";
        let document = Document::from_bytes(if text.len() <= MAX_FILE_BYTES { text.into() } else { Err(too_large)? });
        if document.size().0 as usize > MAX_WIDTH || document.size().1 as usize > MAX_HEIGHT {
            return Err(too_large);
        }
        document.copy(document.whole_map()).ok_or("The clipboard holds no part of a level")
    }

    pub fn text(&self) -> String {
        self.0.text()
    }

    /// Returns the name of each rider whose parent is not in the clip, with that parent's label.
    fn outside_parents(&self) -> BTreeMap<String, String> {
        let link = |line: &str| {
            line.strip_prefix("; ")?.split_once(RIDES_ON).map(|(rider, parent)| (rider.into(), parent.into()))
        };
        self.text().lines().take_while(|line| line.starts_with(';')).filter_map(link).collect()
    }

    /// Returns whether the clip has the same settings for this clock as `other`, the clock of that name in a level.
    fn agrees_on(clock: &Entry, other: &Entry) -> bool {
        [SCALE, PARENT].into_iter().all(|setting| {
            let [one, other] = [clock, other].map(|entry| entry.get(setting).unwrap_or(setting.default));
            one.eq_ignore_ascii_case(other)
        })
    }
}

impl Document {
    /// Returns a copy of the part of an area that is on the map, or `None` if no part is.
    pub fn copy(&self, area: Area) -> Option<Clip> {
        let (area, mut source) = (area.overlap(self.whole_map())?, self.clone());
        let (originals, mut outside_parents) = (self.objects(), Clip(self.clone()).outside_parents());
        source.part_lines(
            &originals.iter().filter(|it| area.contains(it.cell)).map(|it| it.entry.name.as_str()).collect(),
        );

        let objects = source.objects();
        let (mut object_lines, mut needed_clocks) = (Vec::new(), Vec::new());
        for (object, parent) in objects.iter().zip(parents(&objects)).filter(|(it, _)| area.contains(it.cell)) {
            let Some(index) = source.line_of(Section::Objects, &object.entry.name) else { continue };
            if let Some(parent) = parent.map(|parent| &objects[parent]).filter(|parent| !area.contains(parent.cell)) {
                // Parting the lines may have renamed the parent.
                let original =
                    originals.iter().find(|it| it.cell == parent.cell && it.kind_name() == parent.kind_name());
                outside_parents.insert(object.entry.name.clone(), original.unwrap_or(parent).label());
            }
            let parent = parent.map(|parent| &objects[parent]).filter(|parent| area.contains(parent.cell));
            let line = with_setting(&source.line(index), ON, parent.map_or("", |parent| &parent.entry.name));
            object_lines.push(with_setting(&line, AT, &at_text(shifted(object.cell, (-area.first.0, -area.first.1)))));
            needed_clocks.extend(object.entry.clock_links().map(|(_, clock)| clock.to_owned()));
        }
        // A clock is declared after its parent, so going backward finds the parents that are needed too.
        let mut clock_lines = Vec::new();
        for clock in source.entries(Section::Clocks).iter().rev() {
            if needed_clocks.iter().any(|name| clock.is_called(name)) {
                needed_clocks.extend(clock.get(PARENT).map(String::from));
                clock_lines.extend(source.line_of(Section::Clocks, &clock.name).map(|index| source.line(index)));
            }
        }
        clock_lines.reverse();
        let row = |y| String::from_iter(&source.row(y)[area.first.0 as usize..=area.last.0 as usize]);
        let rows: Vec<_> = (area.first.1..=area.last.1).map(row).collect();
        let [rows, clocks, objects] = [rows, clock_lines, object_lines].map(|lines| lines.join("\n"));
        let links: String =
            outside_parents.iter().map(|(rider, parent)| format!("; {rider}{RIDES_ON}{parent}\n")).collect();
        let text =
            format!("; A part of a Tickhopper level\n{links}[map]\n{rows}\n[clocks]\n{clocks}\n[objects]\n{objects}\n");
        Some(Clip(Self::from_bytes(text.into())))
    }

    /// Pastes a clip with its top left corner at `to`, replacing all that is there. It returns the area that the whole
    /// clip covers, which may reach off the map, and what the paste has replaced or left out.
    pub fn paste(&mut self, clip: &Clip, to: Cell) -> (Area, Losses) {
        let covered = clip.0.whole_map().shifted(to);
        let (mut losses, on_map) = (Losses::default(), self.whole_map().shifted((-to.0, -to.1)));
        losses
            .removed
            .extend(clip.0.objects().iter().filter(|object| !on_map.contains(object.cell)).map(Object::label));
        for y in 0..clip.0.size().1 {
            losses.tiles +=
                (0..).zip(clip.0.row(y)).filter(|&(x, tile)| tile != '.' && !on_map.contains((x, y))).count();
        }
        let (Some(area), Some(piece)) = (covered.overlap(self.whole_map()), clip.0.copy(on_map)) else {
            return (covered, losses);
        };
        let (lost_parents, Clip(mut piece)) = (piece.outside_parents(), piece);

        losses.add(self.erase(area));
        let has_a_start = (0..self.size().1).any(|y| self.row(y).contains(&'P'));
        let rows: Vec<_> = (0..piece.size().1).map(|y| piece.row(y)).collect();
        self.change_tiles(area, |(x, y), _| {
            let tile = rows.get((y - area.first.1) as usize).and_then(|row| row.get((x - area.first.0) as usize));
            tile.copied().filter(|&tile| !(tile == 'P' && has_a_start)).unwrap_or('.')
        });
        self.adopt_clocks(&mut piece);

        let objects = piece.objects();
        let mut taken: BTreeSet<_> = self.names(Section::Objects).map(str::to_lowercase).collect();
        let mut new_names = BTreeMap::new();
        for object in &objects {
            // A name of one character would also claim the map's markers.
            let is_free = object.entry.name.chars().count() > 1 && taken.insert(object.entry.name.to_lowercase());
            let name = if is_free { object.entry.name.clone() } else { object.claim_numbered_name(&mut taken) };
            new_names.insert(object.entry.name.as_str(), name);
        }
        let new_line = |Object { entry, cell, .. }: &Object| {
            let line = piece.line(piece.line_of(Section::Objects, &entry.name)?);
            let line = line.replacen(&entry.name, &new_names[entry.name.as_str()], 1);
            let parent = entry.get(ON).and_then(|parent| new_names.get(parent));
            let line = with_setting(&line, ON, parent.map_or("", String::as_str));
            Some(with_setting(&line, AT, &at_text(shifted(*cell, area.first))))
        };
        self.add(Section::Objects, objects.iter().filter_map(new_line).collect());
        let outside_parents = clip.outside_parents();
        for rider in objects.iter().filter(|object| lost_parents.contains_key(&object.entry.name)) {
            let (name, parent) = (&new_names[rider.entry.name.as_str()], outside_parents.get(&rider.entry.name));
            if parent.and_then(|parent| self.ride_on_nearest(name, parent, &new_names)).is_none() {
                losses.unlinked.push(rider.label());
            }
        }
        self.clip_zones(&mut losses);
        (covered, losses)
    }

    /// Makes the object called `rider` ride on the nearest one with this label that has not just been `pasted`.
    fn ride_on_nearest(&mut self, rider: &str, label: &str, pasted: &BTreeMap<&str, String>) -> Option<()> {
        let objects = self.objects();
        let from = objects.iter().position(|object| object.entry.name == rider)?;
        let is_parent =
            |object: &Object| object.label() == label && !pasted.values().any(|name| *name == object.entry.name);
        let distance = |cell: Cell| (cell.0 - objects[from].cell.0).pow(2) + (cell.1 - objects[from].cell.1).pow(2);
        let to =
            (0..objects.len()).filter(|&to| is_parent(&objects[to])).min_by_key(|&to| distance(objects[to].cell))?;
        self.link(from, ON, to).ok()
    }

    /// Gives this level the clocks of a piece that is about to be pasted. The piece shares a clock that has the same
    /// name and settings here, unless that would let the levers of two whole machines work each other. In that case, or
    /// if the settings differ, the clock is renamed in the piece.
    fn adopt_clocks(&mut self, piece: &mut Self) {
        for old_name in piece.names(Section::Clocks).map(String::from).collect::<Vec<_>>() {
            let Some(clock) = piece.entry(Section::Clocks, &old_name) else { continue };
            let has = |document: &Self, link: fn(&Entry) -> Option<&str>| {
                document.entries(Section::Objects).iter().filter_map(link).any(|name| clock.is_called(name))
            };
            let mut name = old_name.clone();
            if let Some(known) = self.entries(Section::Clocks).iter().find(|known| known.is_called(&name)) {
                let is_a_second_machine =
                    has(piece, Entry::set_clock) && has(piece, Entry::own_clock) && has(self, Entry::set_clock);
                if Clip::agrees_on(&clock, known) && !is_a_second_machine {
                    continue;
                }
                let stem: String =
                    name.trim_end_matches(char::is_numeric).chars().take(MAX_CLOCK_NAME_CHARS - 3).collect();
                let clocks = [self.entries(Section::Clocks), piece.entries(Section::Clocks)].concat();
                let mut numbered = (2..).map(|nth| format!("{stem}{nth}"));
                name = numbered.find(|name| !clocks.iter().any(|clock| clock.is_called(name))).unwrap_or_default();
                piece.rename_clock(&old_name, &name);
            }
            self.add(Section::Clocks, Vec::from_iter(piece.line_of(Section::Clocks, &name).map(|it| piece.line(it))));
        }
    }
}
