//! The rows that a menu screen is made of, and what each does when it is chosen.

use std::path::PathBuf;

use crate::game::ui::Request;
use crate::game::view::glyph;
use crate::game::view::menu::page::{self, Page, Row};
use crate::game::world::replay::RANKED_SPEED;
use crate::timing::PerfectTimer;

/// A `Destination` names a menu screen that opens when the player chooses a row of another menu.
#[derive(Clone)]
pub enum Destination {
    Levels,
    /// This destination is the menu screen for playing, practising or watching the built-in level with this index.
    Level(usize),
    /// This screen lists the checkpoints to practise from: those of the built-in level with this index, or with `None`
    /// those of the level that is being played.
    Practice(Option<usize>),
    LevelFiles,
    /// This screen lists the levels of the set in this folder, to play them.
    PlaySet(PathBuf),
    Editor,
    /// This screen lists the levels of the set in this folder, to work on them.
    EditSet(PathBuf),
    /// This screen renames the level in this file, which now has this name.
    Rename(PathBuf, String),
    /// This screen renames the set in this folder, or with `None` makes a new set.
    NameSet(Option<PathBuf>),
    /// This screen lists the sets that the level in this file can move to.
    MoveLevel(PathBuf),
    DeletedLevels,
    CopyLevel,
    /// This screen leads to the three ways to play with others.
    Together,
    /// This screen leads to what the title screen has no row for.
    More,
    Host,
    Join,
    Couch,
    CouchLevel,
    CouchKeys,
    Replays,
    Options,
    Assists,
    AdvancedOptions,
    Keys,
    ResetKeys,
    Help,
    ChangeLevel,
    RemovePlayer,
    EndGame,
}

/// A `Binding` identifies one key or gamepad button in the settings. `action` is 0 for left, 1 for right, 2 for jump,
/// 3 for slow motion and 4 for going back to the checkpoint. `nth` is an index into that action's list of keys or
/// buttons, where the index just past the end stands for a new entry.
#[derive(Clone, Copy)]
pub enum Binding {
    Key { action: usize, nth: usize },
    Button { action: usize, nth: usize },
    Couch { set: usize, action: usize },
}

/// An `Action` is what a menu row does when the player chooses it, or presses Left or Right on it.
#[derive(Clone)]
pub enum Action {
    /// This menu row is greyed out, and cannot be chosen.
    None,
    Back,
    Open(Destination),
    /// Choosing this menu row sends this request to the rest of the program.
    Send(Request),
    /// This menu row changes a setting. The number is an index into `ROWS`, the table of settings that the menus offer.
    Option(usize),
    /// This menu row steps through the levels that a host can choose, from the one with this index. Choosing it opens
    /// the list of them.
    HostLevel(usize),
    /// This menu row is a text field in the form for hosting or joining a network game. Enter in it submits that form.
    Field,
    Submit,
    /// Choosing this menu row joins the network game at this address, which the player has used before.
    JoinRecent(String),
    /// The menu row steps through the levels on which a local multiplayer game can begin. Choosing it opens the list
    /// of them.
    CouchLevel,
    /// Choosing this menu row makes the couch begin with the entry that has this index in the list of playable levels.
    PickForCouch(usize),
    /// The menu row steps through the sets of keys for players who share one keyboard.
    KeySet,
    Rebind(Binding),
    Unbind(Binding),
    ResetKeys,
}

impl Action {
    pub fn send(request: impl Into<Request>) -> Self {
        Self::Send(request.into())
    }
}

/// An `Item` is one row of a menu: how it looks, and what it does.
pub type Item = (Row, Action);

/// What tells one row from the others, wherever it moves.
#[derive(PartialEq)]
pub enum ItemName {
    Label(String),
    File(PathBuf),
}

/// A `Layout` describes a whole menu screen. The `Page` holds its title and text, and the list holds its rows, of which
/// there is at least one.
pub type Layout = (Page, Vec<Item>);

pub fn item(label: &str, value: impl ToString, action: Action) -> Item {
    let disabled = matches!(action, Action::None);
    (Row { label: label.into(), value: value.to_string(), disabled, ..Row::default() }, action)
}

/// Returns a menu row that sends `request` to the rest of the program when the player chooses it.
pub fn choice(label: &str, request: impl Into<Request>) -> Item {
    item(label, "", Action::send(request))
}

/// Returns a menu row that opens the screen `destination` when the player chooses it.
pub fn link_to(label: &str, destination: Destination) -> Item {
    item(label, "", Action::Open(destination))
}

pub fn back() -> Item {
    item("Back", "", Action::Back)
}

/// Returns a menu page with a title and a text. The page is `width` pixels wide, or wider if its title needs that.
pub fn panel(title: &str, width: i32, text: impl Into<String>) -> Page {
    let width = width.max(page::width_for(title));
    Page { title: title.into(), width, text: text.into(), ..Page::default() }
}

/// Returns a menu row's value with an arrow on each side, which shows that the Left and Right keys change it.
pub fn between_arrows(value: &str) -> String {
    format!("{} {value} {}", glyph::LEFT, glyph::RIGHT)
}

/// Returns the index that is `step` places after `index` in a list of `count` items, wrapping round at its ends.
pub fn stepped(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}

/// Returns a built-in level's number and name as a list shows them. `index` counts from 0, and the number from 1.
pub fn level_label(index: usize, name: &str) -> String {
    format!("{:02}  {name}", index + 1)
}

/// Converts a number of frames into a time for display, at the 40 frames a second at which best times are set.
pub fn ranked_time(frames: u64) -> PerfectTimer {
    PerfectTimer::new(RANKED_SPEED, frames)
}
