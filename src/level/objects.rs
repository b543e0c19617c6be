//! The `[objects]` section: what the map's markers stand for.

use std::collections::BTreeMap;

use super::clocks::{clock, scale, settable_clock};
use super::fields::{Fields, Word};
use super::heading::require_version_2;
use super::limits::{MAX_NESTING, MAX_OBJECTS, MAX_WIDTH, MAX_ZONES};
use super::map::Marker;
use super::mistakes::{Mistakes, Parsed};
use super::things::{self, LONGEST_MOVE, seconds};
use crate::sim::{Kind, Level, Span, Switch, ThingDef, Tile, Vec2};
use crate::text;

const TIMED: &[&str] = &["on", "clock", "phase", "stagger"];
const MOVING: &[&str] = &["period", "move", "rest", "orbit"];
/// Each kind of object, and the settings that it takes besides `at`.
const KINDS: [(&str, [&[&str]; 3]); 14] = [
    ("platform", [TIMED, MOVING, &["width"]]),
    ("cannon", [TIMED, MOVING, &["aim", "every", "speed", "spread"]]),
    ("saw", [TIMED, MOVING, &[]]),
    ("moth", [TIMED, MOVING, &[]]),
    ("hub", [TIMED, MOVING, &[]]),
    ("piston", [TIMED, &["period"], &["aim", "reach"]]),
    ("beetle", [&["on", "clock"], &[], &["speed"]]),
    ("gate", [&["clock"], &[], &["height", "falls"]]),
    ("crumble", [&["on", "clock"], &[], &["width", "holds", "mends", "starts"]]),
    ("bell", [&["clock"], &[], &["starts"]]),
    ("dial", [&["on", "clock"], &[], &["radius"]]),
    ("zone", [&[], &[], &["clock", "size"]]),
    ("switch", [&[], &[], &["set", "to", "for"]]),
    ("sign", [&[], &[], &["text"]]),
];

const KINDS_OF_VERSION_2: [&str; 4] = ["gate", "crumble", "bell", "dial"];

type Cell = (i32, i32);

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
    count: usize,
    zones: usize,
}

impl<'a> Objects<'a> {
    pub fn new(level: &'a mut Level, markers: Vec<Marker<'a>>) -> Self {
        Self { level, markers, named: BTreeMap::new(), count: 0, zones: 0 }
    }

    pub fn read(mut self, lines: &[Word<'a>], mistakes: &mut Mistakes) -> Parsed<()> {
        for &line in lines {
            mistakes.collect(self.read_line(line))?;
        }
        while let Some(&Marker { word, .. }) = self.markers.first() {
            mistakes.collect(Err(word.mistake(format!("[objects] does not say what {} is", word.quoted()))))?;
            self.markers.retain(|marker| marker.word.text != word.text);
        }
        Ok(())
    }

    fn read_line(&mut self, line: Word<'a>) -> Parsed<()> {
        let (name, rest) =
            line.name_and_rest().ok_or_else(|| line.mistake("expected an object such as `a: saw move=3,0`"))?;
        let claimed = self.markers.extract_if(.., |marker| marker.word.text == name.text);
        let mut cells: Vec<Cell> = claimed.map(|marker| marker.cell).collect();
        if self.named.insert(name.text, Vec::new()).is_some() {
            return Err(name.mistake(format!("there is an object {} already", name.quoted())));
        }
        let (kind_word, rest) = rest.first_word()?;
        let (kind, settings) = KINDS[kind_word.one_of("object", KINDS.iter().map(|kind| kind.0))?];
        if KINDS_OF_VERSION_2.contains(&kind) {
            require_version_2(kind_word, &format!("`{kind}`"), self.level)?;
        }
        let fields = Fields::read(kind_word, rest, &[&settings.concat()[..], &["at"]].concat())?;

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
                "switch" | "sign" => self.add_fixture(kind, &fields, cell)?,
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

    /// A switch or a sign, which is a tile.
    fn add_fixture(&mut self, kind: &str, fields: &Fields, (column, row): Cell) -> Parsed<()> {
        let level = &mut *self.level;
        if level.tile(column, row) != Tile::Air {
            return Err(fields.or("at", "").mistake("something else is on this tile"));
        }
        level.tiles[(row * level.width + column) as usize] = if kind == "sign" {
            level.signs.push(text::plain(fields.need("text")?.text, 200));
            Tile::Sign(level.signs.len() as u16 - 1)
        } else {
            level.switches.push(Switch {
                clock: settable_clock(fields.need("set")?, level)?,
                scale: scale(fields.need("to")?, level)?,
                lasts: seconds(fields.or("for", "0"))?,
            });
            Tile::Switch(level.switches.len() as u16 - 1)
        };
        Ok(())
    }

    /// `nth` counts the markers of one name, in reading order.
    fn add_thing(&mut self, kind: &str, fields: &Fields, cell: Cell, nth: usize) -> Parsed<Placed> {
        let parent = fields.get("on").map(|name| self.parent(name, cell)).transpose()?;
        let head_start = seconds(fields.or("phase", "0"))? + seconds(fields.or("stagger", "0"))? * nth as Span;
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
        match self.named.get(name.text).and_then(|placed| placed.iter().min_by_key(distance)) {
            None => Err(name.mistake(format!("no line above this one has a thing {} to ride on", name.quoted()))),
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
