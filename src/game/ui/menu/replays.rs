//! The Replays screen.

use super::contract::{Choice, Request, Start};
use super::item::{Action, Layout, back, between_arrows, item, panel, stepped};
use crate::game::storage::saves::{REPLAYS, ReplayFile, Store};
use crate::game::view::menu::page::Page;

/// What Enter does with a replay.
#[derive(Clone, Copy, Default)]
pub enum Verb {
    #[default]
    Watch,
    Race,
    Export,
}

impl Verb {
    pub fn step(&mut self, direction: i32) {
        *self = [Self::Watch, Self::Race, Self::Export][stepped(*self as usize, direction, 3)];
    }

    pub fn request(self, file: &ReplayFile) -> Request {
        let path = file.path.clone();
        match self {
            Self::Watch => Request::Choose(Choice::Start(Start::Watch(path))),
            Self::Race => Request::Choose(Choice::Start(Start::Race(path))),
            Self::Export if file.is_record => Request::Export(path),
            Self::Export => Request::Say(format!("It is in {}", path.display())),
        }
    }
}

pub fn layout(store: &Store, verb: Verb) -> Layout {
    let value = between_arrows(["watch", "race", "export"][verb as usize]);
    let text = match store.replay_files() {
        None => "Looking...",
        Some([]) => "Finish a level, and your best run of it appears here.",
        Some(_) => "",
    };
    let hint = store.path(REPLAYS).ok().map(|dir| format!("Saved runs, and any from others, go in {}", dir.display()));
    let files = store.replay_files().unwrap_or_default().iter().enumerate();
    let rows = files.map(|(index, file)| item(&file.title, &value, Action::Replay(index)));
    (Page { hint, ..panel("Replays", 410, text) }, rows.chain([back()]).collect())
}
