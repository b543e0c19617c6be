//! The points by which an object's path, orbit, reach or size is dragged.

use super::state::Handle;
use crate::game::world::level::{Document, Object, Section, kinds};
use crate::game::world::sim::Cell;

/// By aim.
const DIRECTIONS: [Cell; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

impl Handle {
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

    /// An object's handles, each with its cell. The first is the one that placing it drags. One for a path or an orbit
    /// that it does not have yet waits beside it.
    pub fn all_of(object: &Object) -> Vec<(Self, Cell)> {
        let (entry, (x, y), last) = (&object.entry, object.cell, object.area().last);
        let has = |key| entry.kind.is_some_and(|kind| kind.settings().iter().any(|setting| setting.key == key));
        let whole = |key| entry.whole(key).unwrap_or(1);
        let mut handles = Vec::new();
        match (entry.pair("move"), entry.get("orbit")) {
            _ if !has("move") => {}
            (Some((dx, dy)), _) => handles.push((Self::Path, (x + dx, y + dy))),
            (None, Some(_)) => handles.push((Self::Orbit, (x, y - whole("orbit").abs()))),
            (None, None) => handles.extend([(Self::Path, (x - 1, y)), (Self::Orbit, (x, y - 1))]),
        }
        if has("reach") {
            let aim = kinds::AIMS
                .iter()
                .position(|aim| entry.get("aim").is_some_and(|given| given.eq_ignore_ascii_case(aim)));
            let (dx, dy) = DIRECTIONS[aim.unwrap_or(2)];
            handles.push((Self::Reach, (x + dx * whole("reach"), y + dy * whole("reach"))));
        }
        let others = [
            ("size", Self::Size, last),
            ("width", Self::Width, (last.0 + 1, y)),
            ("height", Self::Height, last),
            ("radius", Self::Radius, (x, y - whole("radius"))),
        ];
        handles.extend(others.into_iter().filter(|&(key, ..)| has(key)).map(|(_, handle, cell)| (handle, cell)));
        handles
    }

    /// Writes what it means for the handle to be at `to`.
    pub fn drag(self, document: &mut Document, object: &Object, to: Cell) {
        let (dx, dy) = (to.0 - object.cell.0, to.1 - object.cell.1);
        let (room, distance) = (document.size(), f64::from(dx).hypot(dy.into()).round() as i32);
        let mut set = |key, value: &str| document.set(Section::Objects, &object.entry.name, key, value);
        match self {
            Self::Path | Self::Orbit if distance == 0 => {
                ["move", "orbit", "period", "rest"].into_iter().for_each(|key| set(key, ""))
            }
            Self::Path => set("move", &format!("{},{}", dx.clamp(-200, 200), dy.clamp(-200, 200))),
            Self::Orbit => {
                let sign =
                    if object.entry.get("orbit").is_some_and(|radius| radius.starts_with('-')) { "-" } else { "" };
                set("orbit", &format!("{sign}{}", distance.min(64)));
            }
            Self::Reach => {
                let along = |aim: &usize| DIRECTIONS[*aim].0 * dx + DIRECTIONS[*aim].1 * dy;
                let aim = (0..4).max_by_key(along).unwrap_or(2);
                set("aim", kinds::AIMS[aim]);
                set("reach", &along(&aim).clamp(1, 32).to_string());
            }
            Self::Size => {
                let length = |delta: i32, start: i32, room: i32| (delta + 1).min(room - start).max(1);
                set("size", &format!("{}x{}", length(dx, object.cell.0, room.0), length(dy, object.cell.1, room.1)));
            }
            Self::Width => set("width", &dx.clamp(1, 32).to_string()),
            Self::Height => set("height", &(dy + 1).clamp(2, 32).to_string()),
            Self::Radius => set("radius", &distance.clamp(1, 8).to_string()),
        }
    }
}
