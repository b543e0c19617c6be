//! The links between a level's objects: what rides on what, and which lever works what. This file finds them, and makes
//! new ones. An object is identified by its index in [`Document::objects`].

use std::collections::BTreeMap;

use super::document::Document;
use super::entry::as_word;
use super::kinds::{Form, ON, ObjectKind, PARENT, SET, STARTS_CLOCK, Setting, TO};
use super::limits::{MAX_CLOCKS, MAX_NESTING};
use super::objects::resolve;
use super::placing::Object;
use super::sections::Section;
use crate::game::world::sim::Cell;

/// Returns, for each object, the index of the object that it rides on. As in the level reader, that is the nearest
/// object of the name that its `on=` gives.
pub fn parents(objects: &[Object]) -> Vec<Option<usize>> {
    parents_at(objects, &objects.iter().map(|object| Some(object.cell)).collect::<Vec<_>>())
}

/// Returns what [`parents`] would, if each object stood at its entry in `places`. An object with no place is left out.
pub(super) fn parents_at(objects: &[Object], places: &[Option<Cell>]) -> Vec<Option<usize>> {
    let lines = lines_at(objects, places);
    let parent = |(object, place): (&Object, &Option<Cell>)| {
        let (x, y) = (*place)?;
        let candidates = resolve(object.entry.get(ON)?, |name| lines.get(name))?;
        let distance = |&index: &usize| places[index].map(|cell| (cell.0 - x).pow(2) + (cell.1 - y).pow(2));
        candidates.iter().copied().min_by_key(distance)
    };
    objects.iter().zip(places).map(parent).collect()
}

/// Returns the name of each line, with the indexes of its objects in the order in which the level reader would add them
/// if each object stood at its entry in `places`.
pub(super) fn lines_at<'a>(objects: &'a [Object], places: &[Option<Cell>]) -> BTreeMap<&'a str, Vec<usize>> {
    let mut lines: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, object) in objects.iter().enumerate().filter(|&(index, _)| places[index].is_some()) {
        lines.entry(object.entry.name.as_str()).or_default().push(index);
    }
    for indexes in lines.values_mut() {
        indexes.sort_by_key(|&index| (!objects[index].is_marker, places[index].map(|(x, y)| (y, x))));
    }
    lines
}

/// Returns the object at `index`, then the object that it rides on, and so on. `parents` is the result of [`parents`].
pub(super) fn chain(parents: &[Option<usize>], index: usize) -> impl Iterator<Item = usize> {
    // The limit ends the chain in a faulty level whose objects ride on each other.
    std::iter::successors(Some(index), |&index| parents[index]).take(MAX_NESTING)
}

/// A `Links` holds all the links between the objects of one version of a level.
pub struct Links {
    parents: Vec<Option<usize>>,
    /// For each object, these are the level's own clocks that drive it: its clock, that clock's parent, and so on. A
    /// clock is given as its position in the `[clocks]` section.
    driven_by: Vec<Vec<usize>>,
    /// For each lever or bell, this is the position in the `[clocks]` section of the clock that it sets.
    sets: Vec<Option<usize>>,
}

impl Links {
    /// Finds the links between `objects`, which must be the objects of `document`.
    pub fn of(document: &Document, objects: &[Object]) -> Self {
        let (parents, clocks) = (parents(objects), document.entries(Section::Clocks));
        let position =
            |name: Option<&str>| clocks.iter().position(|clock| name.is_some_and(|name| clock.is_called(name)));
        let driven_by = |index| {
            let own = position(clock_of(objects, &parents, index));
            std::iter::successors(own, |&clock| position(clocks[clock].get(PARENT))).take(MAX_CLOCKS).collect()
        };
        let driven_by = (0..objects.len()).map(driven_by).collect();
        Self { driven_by, sets: objects.iter().map(|object| position(object.entry.set_clock())).collect(), parents }
    }

    /// Returns each object that is linked with the object at `index`, with the words that say how, such as "rides on".
    pub fn ends(&self, index: usize) -> impl Iterator<Item = (&'static str, usize)> {
        let works =
            |lever: usize, other: usize| self.sets[lever].is_some_and(|set| self.driven_by[other].contains(&set));
        (0..self.parents.len()).filter(move |&other| other != index).filter_map(move |other| {
            let relations = [
                ("rides on", self.parents[index] == Some(other)),
                ("carries", self.parents[other] == Some(index)),
                ("works", works(index, other)),
                ("worked by", works(other, index)),
            ];
            relations.into_iter().find(|&(_, holds)| holds).map(|(words, _)| (words, other))
        })
    }
}

/// Returns the name of the clock that the object at `index` lives on: its own, or else that of what it rides on.
fn clock_of<'a>(objects: &'a [Object], parents: &[Option<usize>], index: usize) -> Option<&'a str> {
    chain(parents, index).find_map(|index| objects[index].entry.own_clock())
}

impl Document {
    /// Links the object at index `from` with the one at `to`, through `setting`: it comes to ride on that object, to
    /// work it, or to share its clock. The error is a message for the user.
    pub fn link(&mut self, from: usize, setting: Setting, to: usize) -> Result<(), String> {
        let objects = self.objects();
        let (parents, target) = (parents(&objects), &objects[to]);
        let (name, kind) = (&objects[from].entry.name, target.kind_name());
        match setting {
            _ if from == to => return Err("An object cannot be linked with itself".into()),
            ON if !target.has_form(Form::Thing) => return Err(format!("Nothing can ride on a {kind}")),
            ON if chain(&parents, to).any(|index| index == from) => {
                return Err(format!("That {kind} rides on this object already"));
            }
            ON => self.set_parent(&objects, from, to),
            SET | STARTS_CLOCK if target.has_form(Form::Tile) => return Err(format!("A {kind} lives on no clock")),
            SET | STARTS_CLOCK => {
                let clock = self.own_clock_for(target, clock_of(&objects, &parents, to))?;
                self.set(Section::Objects, name, setting, &clock);
                self.open_if_a_gate(&objects[from], target);
            }
            _ => {
                self.open_if_a_gate(target, &objects[from]);
                let clock = target.entry.set_clock().or(clock_of(&objects, &parents, to));
                self.set(Section::Objects, name, setting, clock.ok_or(format!("That {kind} has no clock of its own"))?);
            }
        }
        Ok(())
    }

    /// Makes a lever that has been linked with a gate run time backward, as nothing else opens a gate.
    fn open_if_a_gate(&mut self, lever: &Object, gate: &Object) {
        let is_the_pair = (lever.entry.kind, gate.entry.kind) == (Some(ObjectKind::Lever), Some(ObjectKind::Gate));
        if is_the_pair && !lever.entry.get(TO).is_some_and(|scale| scale.starts_with('-')) {
            self.set(Section::Objects, &lever.entry.name, TO, "-8");
        }
    }

    fn set_parent(&mut self, objects: &[Object], rider: usize, parent: usize) {
        // A name that several objects share would mean the nearest of them, which may be another.
        let name = objects[parent].entry.name.as_str();
        if objects.iter().filter(|object| object.entry.name == name).count() > 1 {
            self.part_lines(&[name].into());
        }
        let name = self.objects()[parent].entry.name.clone();
        self.set_each(ON, &[(rider, name)].into());
    }

    /// Returns the clock that a lever must set to work `target`, which now lives on `clock`. A built-in clock drives
    /// much else, so in that case the target is put on a new clock, which runs at the same speed.
    fn own_clock_for(&mut self, target: &Object, clock: Option<&str>) -> Result<String, String> {
        if let Some(clock) = clock.filter(|clock| self.names(Section::Clocks).any(|name| as_word(name).is(clock))) {
            return Ok(clock.into());
        }
        if self.names(Section::Clocks).count() >= MAX_CLOCKS {
            return Err(format!("A level has at most {MAX_CLOCKS} clocks"));
        }
        let name = self.add_clock();
        self.set(Section::Clocks, &name, PARENT, clock.unwrap_or_default());
        self.set(Section::Objects, &target.entry.name, super::kinds::CLOCK, &name);
        Ok(name)
    }
}
