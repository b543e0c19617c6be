//! The `[objects]` section: what the map's markers stand for.

use std::collections::{BTreeMap, BTreeSet};

use super::clocks::{clock, scale, settable_clock};
use super::fields::{Fields, Pair};
use super::heading::require_version_2;
use super::kinds::{KINDS, ObjectKind, SWITCH};
use super::limits::{MAX_NESTING, MAX_OBJECTS, MAX_WIDTH, MAX_ZONES};
use super::map::Marker;
use super::mistakes::{Mistakes, Parsed};
use super::things::{self, LONGEST_MOVE, seconds};
use super::word::Word;
use crate::game::files::text;
use crate::game::world::sim::{Cell, Kind, Level, Rules, Span, Switch, ThingDef, Tile, Vec2};

/// A thing that has been placed, as a later one's parent.
#[derive(Clone, Copy)]
struct Placed {
    index: u16,
    cell: Cell,
    depth: usize,
}

pub struct Objects<'a> {
    level: &'a mut Level,
    /// The markers that no line has claimed yet.
    markers: Vec<Marker<'a>>,
    named: BTreeMap<&'a str, Vec<Placed>>,
    /// The name of every line, read yet or not.
    declared: BTreeSet<&'a str>,
    count: usize,
    zones: usize,
}

impl<'a> Objects<'a> {
    pub fn new(level: &'a mut Level, markers: Vec<Marker<'a>>) -> Self {
        Self { level, markers, named: BTreeMap::new(), declared: BTreeSet::new(), count: 0, zones: 0 }
    }

    pub fn read(mut self, lines: &[Word<'a>], mistakes: &mut Mistakes) -> Parsed<()> {
        self.declared = lines.iter().filter_map(|line| Some(line.name_and_rest()?.0.text)).collect();
        // A line waits for its parent's. Those that wait for each other are read all the same, for their mistakes.
        let mut waiting: Vec<_> = lines.iter().map(|&line| (line, self.parents_line(line))).collect();
        for round in 0..=MAX_NESTING {
            for (line, parent) in std::mem::take(&mut waiting) {
                if round < MAX_NESTING && parent.is_some_and(|name| !self.named.contains_key(name)) {
                    waiting.push((line, parent));
                } else {
                    mistakes.collect(self.read_line(line))?;
                }
            }
        }
        while let Some(&Marker { word, .. }) = self.markers.first() {
            mistakes.collect(Err(word.mistake(format!("[objects] does not say what {} is", word.quoted()))))?;
            self.markers.retain(|marker| marker.word.text != word.text);
        }
        Ok(())
    }

    /// The name of the line that a name stands for: the very same, or else the same in another case.
    fn resolve(&self, name: &str) -> Option<&'a str> {
        let other_cases = || [name.to_lowercase(), name.to_uppercase(), text::capitalized(&name.to_lowercase())];
        let exact = self.declared.get(name);
        exact.or_else(|| other_cases().iter().find_map(|name| self.declared.get(name.as_str()))).copied()
    }

    /// The name of the line that declares a line's parent.
    fn parents_line(&self, line: Word) -> Option<&'a str> {
        let mut rest = line.name_and_rest()?.1.first_word().ok()?.1;
        loop {
            let (pair, after) = Pair::first(rest).ok()?;
            if pair.key.is("on") {
                return self
                    .resolve(Word { text: pair.value.text.trim_end_matches(','), ..pair.value }.unquoted().text);
            }
            rest = after;
        }
    }

    fn read_line(&mut self, line: Word<'a>) -> Parsed<()> {
        let (name, rest) =
            line.name_and_rest().ok_or_else(|| line.mistake("expected an object such as `a: saw move=3,0`"))?;
        let symbol = name.text.to_lowercase();
        let mut cells: Vec<Cell> = Vec::new();
        if self.resolve(&symbol) == Some(name.text) {
            cells.extend(self.markers.extract_if(.., |marker| marker.word.text == symbol).map(|marker| marker.cell));
        }
        let markers = cells.len();
        if self.named.insert(name.text, Vec::new()).is_some() {
            return Err(name.mistake(format!("there is an object {} already", name.quoted())));
        }
        let (kind_word, rest) = rest.first_word()?;
        let kind = kind_of(kind_word)?;
        if kind.since > Rules::V1 {
            require_version_2(kind_word, &format!("`{}`", kind.name), self.level)?;
        }
        let (kind, settings) = (kind.name, kind.settings());
        let fields = Fields::read(kind_word, rest, &settings)?;

        if let Some(at) = fields.get("at") {
            let (column, row) = at.pair(1..=MAX_WIDTH as i32)?;
            self.level.index(column - 1, row - 1).ok_or_else(|| at.mistake("this is outside the map"))?;
            cells.push((column - 1, row - 1));
        }
        if cells.is_empty() {
            return Err(name.mistake(format!("{} is not on the map, and has no `at=`", name.quoted())));
        }
        self.count += cells.len();
        if self.count > MAX_OBJECTS {
            return Err(name.mistake(format!("a level has at most {MAX_OBJECTS} objects")));
        }
        let mut placed = Vec::new();
        for (nth, cell) in cells.into_iter().enumerate() {
            match kind {
                "zone" => self.add_zone(&fields, cell)?,
                "lever" | "sign" => self.add_fixture(kind, &fields, cell, nth < markers)?,
                _ => placed.push(self.add_thing(kind, &fields, cell, nth)?),
            }
        }
        self.named.insert(name.text, placed);
        Ok(())
    }

    fn add_zone(&mut self, fields: &Fields, (left, top): Cell) -> Parsed<()> {
        let size = fields.need("size")?;
        let (width, height) = size.pair(1..=MAX_WIDTH as i32)?;
        let clock = clock(fields.need("clock")?, self.level)?;
        self.zones += 1;
        if self.zones > MAX_ZONES {
            return Err(size.mistake(format!("a level has at most {MAX_ZONES} zones")));
        }
        self.level
            .index(left + width - 1, top + height - 1)
            .ok_or_else(|| size.mistake("this zone reaches outside the map"))?;
        for row in top..top + height {
            let start = (row * self.level.width + left) as usize;
            self.level.zones[start..start + width as usize].fill(clock);
        }
        Ok(())
    }

    /// A lever or a sign, which is a tile. A marker has its tile to itself.
    fn add_fixture(&mut self, kind: &str, fields: &Fields, (column, row): Cell, is_marker: bool) -> Parsed<()> {
        let level = &mut *self.level;
        let tile = level.tile(column, row);
        if tile != Tile::Air && !(is_marker && tile == Tile::Ledge) {
            return Err(fields.value("at").mistake("something else is on this tile"));
        }
        level.tiles[(row * level.width + column) as usize] = if kind == "sign" {
            level.signs.push(text::plain(fields.need("text")?.text, 200));
            Tile::Sign(level.signs.len() as u16 - 1)
        } else {
            level.switches.push(Switch {
                clock: settable_clock(fields.need("set")?, level)?,
                scale: scale(fields.need("to")?, level)?,
                lasts: seconds(fields.value("for"))?,
            });
            Tile::Switch(level.switches.len() as u16 - 1)
        };
        Ok(())
    }

    /// `nth` counts the markers of one name, in reading order.
    fn add_thing(&mut self, kind: &str, fields: &Fields, cell: Cell, nth: usize) -> Parsed<Placed> {
        let parent = fields.get("on").map(|name| self.parent(name, cell)).transpose()?;
        let time_of = |key| fields.get(key).map_or(Ok(0), seconds);
        let head_start = time_of("phase")? + time_of("stagger")? * nth as Span;
        let (kind, motion, first_age) = match kind {
            "beetle" => things::beetle(fields, self.beat(cell, parent))?,
            _ => things::read(kind, fields, self.level)?,
        };
        let origin = parent.map_or((0, 0), |parent| parent.cell);
        self.level.things.push(ThingDef {
            kind,
            parent: parent.map(|parent| parent.index),
            anchor: Vec2::tiles(cell.0 - origin.0, cell.1 - origin.1),
            clock: fields.get("clock").map(|name| clock(name, self.level)).transpose()?,
            motion,
            phase: first_age + head_start,
        });
        Ok(Placed {
            index: self.level.things.len() as u16 - 1,
            cell,
            depth: parent.map_or(1, |parent| parent.depth + 1),
        })
    }

    /// The nearest thing of that name.
    fn parent(&self, name: Word, cell: Cell) -> Parsed<Placed> {
        let distance = |placed: &&Placed| (placed.cell.0 - cell.0).pow(2) + (placed.cell.1 - cell.1).pow(2);
        match self
            .resolve(name.text)
            .and_then(|name| self.named.get(name))
            .and_then(|placed| placed.iter().min_by_key(distance))
        {
            None => Err(name.mistake(format!("there is no other thing {} to ride on", name.quoted()))),
            Some(parent) if parent.depth == MAX_NESTING => {
                Err(name.mistake(format!("objects nest at most {MAX_NESTING} deep")))
            }
            Some(&parent) => Ok(parent),
        }
    }

    /// How many tiles to the left (negative) and right a beetle can walk.
    fn beat(&self, (column, row): Cell, parent: Option<Placed>) -> (i32, i32) {
        let walkable =
            |step: i32| match parent.map(|parent| (parent.cell.0, self.level.things[usize::from(parent.index)].kind)) {
                Some((left, Kind::Platform(width))) => (left..left + width).contains(&(column + step)),
                Some(_) => false,
                None => {
                    matches!(self.level.tile(column + step, row), Tile::Air | Tile::Cog(_) | Tile::Winder)
                        && matches!(self.level.tile(column + step, row + 1), Tile::Wall | Tile::Ledge)
                }
            };
        let range = |side: i32| (1..=LONGEST_MOVE).take_while(|step| walkable(side * step)).count() as i32;
        (-range(-1), range(1))
    }
}

pub fn kind_of(word: Word) -> Parsed<&'static ObjectKind> {
    let word = Word { text: word.text.trim_end_matches(','), ..word }.unquoted();
    let word = if word.is(SWITCH) { Word { text: "lever", ..word } } else { word };
    Ok(&KINDS[word.one_of("object", KINDS.iter().map(|kind| kind.name))?])
}
