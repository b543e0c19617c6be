//! The rows of the Replays screen.

use super::item::{Action, Item, between_arrows, item, stepped};
use crate::game::storage::saves::{Details, FileList, REPLAYS, Store};
use crate::game::ui::Request;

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
}

/// Returns a sentence that tells the player which folder their replays go in, or `None` if there is no data folder.
pub fn folder_hint(store: &Store) -> Option<String> {
    store.path(REPLAYS).ok().map(|dir| format!("Saved runs, and any from others, go in {}", dir.display()))
}

/// Returns the row for the replay with this index in `files`. It has only a name until the replay has been played
/// through for its time.
pub fn row(files: &FileList, index: usize, action: ReplayAction) -> Item {
    let entry = &files.entries()[index];
    let title = match files.details(index) {
        Some(Details::Replay(label)) => label.to_string(),
        _ if files.is_broken(index) => entry.file_name(),
        _ => format!("{} ...", files.name(index)),
    };
    let path = entry.path().map(Into::into).unwrap_or_default();
    let (verb, request) = match action {
        ReplayAction::Watch => ("watch", Request::WatchReplay(path)),
        ReplayAction::Race => ("race", Request::RaceReplay(path)),
        ReplayAction::Export if entry.is_record() => ("export", Request::ExportRecord(path)),
        ReplayAction::Export => ("export", Request::Say(format!("It is in {}", path.display()))),
    };
    item(&title, between_arrows(verb), Action::Send(request))
}
