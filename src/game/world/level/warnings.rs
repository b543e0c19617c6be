//! Warnings about what is legal in a level, but almost surely not meant.

use std::fmt;
use std::sync::Arc;

use super::map::{is_among_ledges, is_marker};
use super::sections::Sections;
use crate::game::world::sim::{Cell, ClockId, DESIGN_FPS, Input, Kind, Level, Life, ThingDef, Tile, World};

/// To check that a level's start or checkpoint is safe, a player who presses nothing is left to fall from it for at
/// most this many simulation steps.
const MAX_FALL_STEPS: u32 = 10 * DESIGN_FPS;

/// A `Warning` describes something in a level that is legal but almost surely not meant, and the map cell where it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub cell: Cell,
    /// These are the two halves of a warning about a level. The map column and row that it concerns are printed between
    /// them.
    words: [&'static str; 2],
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((column, row), [before, after]) = (self.cell, self.words);
        write!(f, "{before} in column {}, row {} of the map {after}", column + 1, row + 1)
    }
}

/// Returns warnings about a level: a walled-off exit, an unsafe start or checkpoint, a gate that its lever cannot
/// open, or a hole that an object leaves in a ledge. On a large level this takes seconds.
pub fn warnings(level: &Arc<Level>) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if !reaches_an_exit(level) {
        warnings.push(Warning { cell: level.exits()[0], words: ["the exit", "is walled off from the start"] });
    }
    let under_fire = World::spawns_under_fire(level);
    for spawn in 0..level.spawns.len() {
        let fate = if under_fire.contains(&spawn) { Some("is hit") } else { fate_of_an_idle_player(level, spawn) };
        if let Some(fate) = fate {
            let words = ["a player who waits at the start or checkpoint", fate];
            warnings.push(Warning { cell: level.spawn_cell(spawn), words });
        }
    }
    [warnings, gates_that_stay_shut(level), holes(level)].concat()
}

/// Returns whether a player who could fly, and pass through everything but walls, could get from the level's start to
/// an exit.
pub fn reaches_an_exit(level: &Level) -> bool {
    let mut seen = vec![false; level.tiles.len()];
    let mut next = vec![level.spawn_cell(0)];
    while let Some((x, y)) = next.pop() {
        if let Some(index) = level.index(x, y)
            && level.tiles[index] != Tile::Wall
            && !std::mem::replace(&mut seen[index], true)
        {
            next.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        }
    }
    level.exits().into_iter().any(|(x, y)| level.index(x, y).is_some_and(|index| seen[index]))
}

/// Checks that the level's start or checkpoint number `spawn` is safe, by simulating a player who presses nothing
/// there. It returns the words for a warning, such as "falls to their death", or `None` if nothing goes wrong.
fn fate_of_an_idle_player(level: &Arc<Level>, spawn: usize) -> Option<&'static str> {
    let mut world = World::from_checkpoint(level.clone(), 0, spawn as u16);
    for _ in 0..MAX_FALL_STEPS {
        world.step(&Input::NONE.alone(), &mut Vec::new());
        let player = world.players[0]?;
        if matches!(player.life, Life::Dead(_)) {
            return Some("falls to their death");
        } else if world.own_scale(player.clock) == 0 {
            return Some("is frozen, in a zone whose clock stands still");
        } else if player.on_ground() {
            break;
        }
    }
    None
}

/// Returns a warning for each gate that a lever works, and whose time never runs backward.
fn gates_that_stay_shut(level: &Level) -> Vec<Warning> {
    let stays_shut = |thing: &&ThingDef| {
        let parent = |&clock: &ClockId| (clock != ClockId::DEFAULT).then(|| level.clocks[clock.index()].parent);
        let clocks: Vec<_> = std::iter::successors(thing.clock, parent).collect();
        let mut levers = level.switches.iter().filter(|lever| clocks.contains(&lever.clock)).peekable();
        levers.peek().is_some()
            && levers.all(|lever| lever.scale >= 0)
            && clocks.iter().all(|clock| level.clocks[clock.index()].scale >= 0)
    };
    let words = ["the gate", "never opens; give its lever a `to=` below 0"];
    let gates = level.things.iter().filter(|thing| matches!(thing.kind, Kind::Gate(_)));
    gates.filter(stays_shut).map(|gate| Warning { cell: gate.anchor.tile(), words }).collect()
}

/// Returns a warning for each place where a letter that puts an object on the level's map leaves an unintended gap in a
/// ledge.
fn holes(level: &Level) -> Vec<Warning> {
    let mut holes = Vec::new();
    for (y, row) in (0..).zip(Sections::of(&level.source, level.reading).rows) {
        for (x, (offset, symbol)) in (0..).zip(row.word.text.char_indices()) {
            if is_marker(symbol) && level.tile(x, y) != Tile::Ledge && is_among_ledges(row.word.text, offset) {
                let words = ["the marker", "leaves a hole in its ledge; place the object with `at=`, or a row higher"];
                holes.push(Warning { cell: (x, y), words });
            }
        }
    }
    holes
}
