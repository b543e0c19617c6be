//! The Replays screen.

use super::item::{Action, Layout, back, between_arrows, item, panel, stepped};
use crate::game::modes::Start;
use crate::game::storage::saves::{REPLAYS, ReplayFile, Store};
use crate::game::ui::Request;
use crate::game::view::menu::page::Page;

/// A `ReplayAction` is what Enter does with the highlighted file in the menu that lists the player's replays.
#[derive(Clone, Copy, Default)]
pub enum ReplayAction {
    #[default]
    Watch,
    Race,
    Export,
}

impl ReplayAction {
    pub fn step(&mut self, direction: i32) {
        *self = [Self::Watch, Self::Race, Self::Export][stepped(*self as usize, direction, 3)];
    }

    pub fn request(self, file: &ReplayFile) -> Request {
        let path = file.path.clone();
        match self {
            Self::Watch => Start::Watch(path).into(),
            Self::Race => Start::Race(path).into(),
            Self::Export if file.is_record => Request::ExportRecord(path),
            Self::Export => Request::Say(format!("It is in {}", path.display())),
        }
    }
}

pub fn layout(store: &Store, action: ReplayAction) -> Layout {
    let value = between_arrows(["watch", "race", "export"][action as usize]);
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
