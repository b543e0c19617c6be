//! The handles: points on the map that the user drags to change an object's path, orbit, reach or size.

use crate::game::world::level::kinds::{
    AIMS, DIRECTIONS, HEIGHT, MOVE, MOVING, ORBIT, PISTON_AIM, RADIUS, REACH, SIZE, WIDTH,
};
use crate::game::world::level::{Document, Object, Section};
use crate::game::world::sim::Cell;

/// A `Handle` is a point on the editor's map that the user drags to change a setting of the selected object. An object
/// has a handle for each such setting that its kind has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Path,
    Orbit,
    Reach,
    Size,
    Width,
    Height,
    Radius,
}

impl Handle {
    /// Returns the label that the editor's map shows beside this draggable control point of an object.
    pub fn name(self) -> &'static str {
        match self {
            Self::Path => "path",
            Self::Orbit => "orbit",
            Self::Reach => "reach",
            Self::Size => "size",
            Self::Width => "width",
            Self::Height => "height",
            Self::Radius => "radius",
        }
    }

    /// Returns the points that the editor's user can drag to change an object's settings, each with its map cell. The
    /// first is the one that is dragged when the object is placed. An object that could move, but does not yet, has the
    /// handles for a path and an orbit next to it.
    pub fn all_of(object: &Object) -> Vec<(Self, Cell)> {
        let (entry, (x, y), last) = (&object.entry, object.cell, object.area().last);
        let whole = |setting| entry.whole(setting).unwrap_or(1);
        let mut handles = Vec::new();
        match (entry.pair(MOVE), entry.get(ORBIT)) {
            _ if !entry.accepts(MOVE) => {}
            (Some((dx, dy)), _) => handles.push((Self::Path, (x + dx, y + dy))),
            (None, Some(_)) => handles.push((Self::Orbit, (x, y - whole(ORBIT).abs()))),
            (None, None) => handles.extend([(Self::Path, (x - 1, y)), (Self::Orbit, (x, y - 1))]),
        }
        if entry.accepts(REACH) {
            let index_of = |word: &str| AIMS.iter().position(|aim| word.eq_ignore_ascii_case(aim));
            let aim = entry.get(PISTON_AIM).and_then(index_of).or(index_of(PISTON_AIM.default)).unwrap_or(0);
            let reach = DIRECTIONS[aim].times(whole(REACH));
            handles.push((Self::Reach, (x + reach.x, y + reach.y)));
        }
        let others = [
            (SIZE, Self::Size, last),
            (WIDTH, Self::Width, (last.0 + 1, y)),
            (HEIGHT, Self::Height, last),
            (RADIUS, Self::Radius, (x, y - whole(RADIUS))),
        ];
        let others = others.into_iter().filter(|&(setting, ..)| entry.accepts(setting));
        handles.extend(others.map(|(_, handle, cell)| (handle, cell)));
        handles
    }

    /// Moves this control point of `object` to the map cell `to`, or as near as is allowed, by changing the object's
    /// settings in the level's text. Dragging a path or an orbit onto the object itself removes that motion.
    pub fn drag(self, document: &mut Document, object: &Object, to: Cell) {
        let (dx, dy) = (to.0 - object.cell.0, to.1 - object.cell.1);
        let (room, distance) = (document.size(), f64::from(dx).hypot(dy.into()).round() as i32);
        let mut set = |setting, value: &str| document.set(Section::Objects, &object.entry.name, setting, value);
        match self {
            Self::Path | Self::Orbit if distance == 0 => {
                for &setting in MOVING {
                    set(setting, "");
                }
            }
            Self::Path => set(MOVE, &format!("{},{}", MOVE.clamp(dx), MOVE.clamp(dy))),
            Self::Orbit => {
                let is_negative = object.entry.get(ORBIT).is_some_and(|radius| radius.starts_with('-'));
                set(ORBIT, &format!("{}{}", if is_negative { "-" } else { "" }, ORBIT.clamp(distance)));
            }
            Self::Reach => {
                let along = |aim: usize| DIRECTIONS[aim].times(dx).x + DIRECTIONS[aim].times(dy).y;
                let aim = (0..DIRECTIONS.len()).max_by_key(|&aim| along(aim)).unwrap_or(0);
                set(PISTON_AIM, AIMS[aim]);
                set(REACH, &REACH.clamp(along(aim)).to_string());
            }
            Self::Size => {
                let length = |delta: i32, start: i32, room: i32| (delta + 1).min(room - start).max(1);
                set(SIZE, &format!("{}x{}", length(dx, object.cell.0, room.0), length(dy, object.cell.1, room.1)));
            }
            Self::Width => set(WIDTH, &WIDTH.clamp(dx).to_string()),
            Self::Height => set(HEIGHT, &HEIGHT.clamp(dy + 1).to_string()),
            Self::Radius => set(RADIUS, &RADIUS.clamp(distance).to_string()),
        }
    }
}
