//! Each kind of object, with its settings and their defaults: for the reader and for the editor.

use crate::game::world::sim::Rules;

pub const AIMS: [&str; 4] = ["up", "right", "down", "left"];
pub const STATES: [&str; 2] = ["whole", "broken"];
pub const THEMES: [&str; 3] = ["cellar", "works", "belfry"];

#[derive(Clone, Copy)]
pub struct Setting {
    pub key: &'static str,
    /// Empty for one that has none.
    pub default: &'static str,
}

const fn key(key: &'static str, default: &'static str) -> Setting {
    Setting { key, default }
}

pub struct ObjectKind {
    pub name: &'static str,
    /// The first version that has it.
    pub since: Rules,
    groups: &'static [&'static [Setting]],
}

impl ObjectKind {
    /// Its own first, and `at` last.
    pub fn settings(&self) -> Vec<Setting> {
        self.groups.iter().copied().flatten().copied().chain([key("at", "")]).collect()
    }
}

const RIDING: &[Setting] = &[key("on", ""), key("clock", "")];
const TIMED: &[Setting] = &[key("phase", "0"), key("stagger", "0")];
const MOVING: &[Setting] = &[key("move", ""), key("orbit", ""), key("period", "4"), key("rest", "0")];
const CANNON: &[Setting] = &[key("aim", "left"), key("every", "2"), key("speed", "8"), key("spread", "0")];
const CRUMBLE: &[Setting] = &[key("width", "3"), key("holds", "0.5"), key("mends", "2"), key("starts", "whole")];
pub const CLOCK_SETTINGS: &[Setting] = &[key("scale", "1"), key("parent", "Tower")];

const fn kind(name: &'static str, since: Rules, groups: &'static [&'static [Setting]]) -> ObjectKind {
    ObjectKind { name, since, groups }
}

pub static KINDS: [ObjectKind; 14] = [
    kind("platform", Rules::V1, &[&[key("width", "3")], MOVING, RIDING, TIMED]),
    kind("cannon", Rules::V1, &[CANNON, MOVING, RIDING, TIMED]),
    kind("saw", Rules::V1, &[MOVING, RIDING, TIMED]),
    kind("moth", Rules::V1, &[MOVING, RIDING, TIMED]),
    kind("hub", Rules::V1, &[MOVING, RIDING, TIMED]),
    kind("piston", Rules::V1, &[&[key("aim", "down"), key("reach", "3"), key("period", "2")], RIDING, TIMED]),
    kind("beetle", Rules::V1, &[&[key("speed", "2")], RIDING]),
    kind("gate", Rules::V2, &[&[key("height", "4"), key("falls", "3"), key("clock", "")]]),
    kind("crumble", Rules::V2, &[CRUMBLE, RIDING]),
    kind("bell", Rules::V2, &[&[key("starts", ""), key("clock", "")]]),
    kind("dial", Rules::V2, &[&[key("radius", "2")], RIDING]),
    kind("zone", Rules::V1, &[&[key("clock", ""), key("size", "")]]),
    kind("lever", Rules::V1, &[&[key("set", ""), key("to", ""), key("for", "0")]]),
    kind("sign", Rules::V1, &[&[key("text", "")]]),
];

/// Another word for `lever`.
pub const SWITCH: &str = "switch";
