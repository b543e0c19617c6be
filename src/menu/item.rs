//! The pieces that a screen is made of.

use std::path::PathBuf;

use super::contract::Choice;
use crate::view::glyph;
use crate::view::page::{Page, Row};

/// A screen that a row leads to.
#[derive(Clone, Copy)]
pub enum Destination {
    Levels,
    Host,
    Join,
    Replays,
    Options,
    Help,
}

/// What a row does.
#[derive(Clone)]
pub enum Action {
    None,
    Back,
    Open(Destination),
    Choose(Choice),
    Replay(PathBuf),
    /// By its place on the options screen.
    Option(usize),
    Field,
    HostLevel,
    Submit,
}

pub type Item = (Row, Action);

/// A page without its rows, and the rows with what they do. There is always a row.
pub type Layout = (Page, Vec<Item>);

pub fn item(label: &str, value: impl ToString, action: Action) -> Item {
    let disabled = matches!(action, Action::None);
    let is_field = matches!(action, Action::Field);
    (Row { label: label.into(), value: value.to_string(), disabled, is_field }, action)
}

pub fn back() -> Item {
    item("Back", "", Action::Back)
}

pub fn panel(title: &str, width: i32, text: impl Into<String>) -> Page {
    Page { title: title.into(), width, text: text.into(), ..Page::default() }
}

/// A value that Left and Right change.
pub fn between_arrows(value: &str) -> String {
    format!("{} {value} {}", glyph::LEFT, glyph::RIGHT)
}
