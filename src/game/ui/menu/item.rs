//! The pieces that a screen is made of.

use super::contract::Choice;
use crate::game::view::glyph;
use crate::game::view::menu::page;
use crate::game::view::menu::page::{Page, Row};
use crate::game::world::replay::RANKED_SPEED;
use crate::timing::PerfectTimer;

/// A screen that a row leads to.
#[derive(Clone, Copy)]
pub enum Destination {
    Levels,
    /// By its place in the tower.
    Level(usize),
    /// Of that level, or else of the one that is being played.
    Practice(Option<usize>),
    LevelFiles,
    Editor,
    CopyLevel,
    Host,
    Join,
    Couch,
    CouchKeys,
    Replays,
    Options,
    Assists,
    Keys,
    ResetKeys,
    Help,
    ChangeLevel,
    RemovePlayer,
    EndGame,
}

/// A place for a key or a button. The actions are left, right, jump and bullet time, counted from 0.
/// `nth` counts an action's keys or buttons, and one past the last adds another.
#[derive(Clone, Copy)]
pub enum Binding {
    Key { action: usize, nth: usize },
    Button { action: usize, nth: usize },
    Couch { set: usize, action: usize },
}

/// What a row does.
#[derive(Clone)]
pub enum Action {
    None,
    Back,
    Open(Destination),
    Choose(Choice),
    KeepLevel,
    /// By its place in the list.
    Replay(usize),
    /// By its place among all the options.
    Option(usize),
    /// Left chooses the first, and Right or Accept the second.
    Either(Choice, Choice),
    /// These belong to the screen that they are on.
    Field,
    Submit,
    JoinRecent(String),
    CouchLevel,
    KeySet,
    Rebind(Binding),
    Unbind(Binding),
    ResetKeys,
}

pub type Item = (Row, Action);

/// A page without its rows, and the rows with what they do. There is always a row.
pub type Layout = (Page, Vec<Item>);

pub fn item(label: &str, value: impl ToString, action: Action) -> Item {
    let disabled = matches!(action, Action::None);
    (Row { label: label.into(), value: value.to_string(), disabled, ..Row::default() }, action)
}

pub fn choice(label: &str, choice: Choice) -> Item {
    item(label, "", Action::Choose(choice))
}

pub fn way_to(label: &str, destination: Destination) -> Item {
    item(label, "", Action::Open(destination))
}

pub fn back() -> Item {
    item("Back", "", Action::Back)
}

/// It is wider than `width` where its title needs that.
pub fn panel(title: &str, width: i32, text: impl Into<String>) -> Page {
    let width = width.max(page::width_for(title));
    Page { title: title.into(), width, text: text.into(), ..Page::default() }
}

/// A value that Left and Right change.
pub fn between_arrows(value: &str) -> String {
    format!("{} {value} {}", glyph::LEFT, glyph::RIGHT)
}

/// The one that is `step` on from `index`, of `count` in a ring.
pub fn stepped(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}

/// How a built-in level is named in a list. `index` is its place in the tower.
pub fn level_label(index: usize, name: &str) -> String {
    format!("{:02}  {name}", index + 1)
}

pub fn ranked_time(frames: u64) -> PerfectTimer {
    PerfectTimer::new(RANKED_SPEED, frames)
}
