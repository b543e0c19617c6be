//! The screens that list files. There may be thousands, so only the rows that are on screen are ever made.

use std::ops::Range;
use std::path::PathBuf;

use super::item::{Action, Destination, Item, ItemName, back, choice, item, link_to, panel};
use super::level_files::FileAction;
use super::replays::{self, ReplayAction};
use super::{level_choice, level_files};
use crate::game::input::Field;
use crate::game::modes::{Command, Start};
use crate::game::platform::DeviceEvent;
use crate::game::platform::key::Key;
use crate::game::storage::saves::{Chore, FileList, ListKind, Store};
use crate::game::ui::Request;
use crate::game::view::menu::page::{FindBar, MAX_ROWS, Page};
use crate::game::world::level::set;

const MAX_TYPED_CHARS: usize = 32;

/// A `Purpose` says what a list of files is for, and so what choosing a file does.
pub enum Purpose {
    Replays(ReplayAction),
    PlayLevel,
    EditLevel(FileAction),
    /// The list chooses the set that the level in this file moves to.
    MoveLevel(PathBuf),
    /// The list brings deleted levels back.
    Restore,
    ChangeLevel,
    /// The list chooses the level with which a couch game begins.
    CouchLevel,
}

/// A `List` is a menu screen with a row for each file that matches what the player has typed, between a few fixed rows.
pub struct List {
    pub purpose: Purpose,
    /// The folder of the set whose levels are listed, or `None` for a list of the data folder.
    set: Option<PathBuf>,
    find: Field,
}

impl List {
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, set: None, find: Field::new("Find", MAX_TYPED_CHARS, "") }
    }

    pub fn of_set(purpose: Purpose, folder: PathBuf) -> Self {
        Self { set: Some(folder), ..Self::new(purpose) }
    }

    pub fn kind(&self) -> ListKind {
        match self.purpose {
            Purpose::Replays(_) => ListKind::Replays,
            Purpose::PlayLevel | Purpose::EditLevel(_) => self.set.clone().map_or(ListKind::LevelFiles, ListKind::Set),
            Purpose::MoveLevel(_) => ListKind::Sets,
            Purpose::Restore => ListKind::DeletedLevels,
            Purpose::ChangeLevel | Purpose::CouchLevel => ListKind::PlayableLevels,
        }
    }

    pub fn typed(&self) -> &str {
        self.find.text()
    }

    /// Gives typed text and Backspace to the Find field, and returns whether its text has changed. The arrow keys are
    /// left for the rows.
    pub fn edit(&mut self, event: &DeviceEvent) -> bool {
        let before = self.typed().to_owned();
        match event {
            // Until a name has been begun, Space chooses a row as it does in other menus.
            DeviceEvent::Text(text) if before.is_empty() && text.trim().is_empty() => {}
            DeviceEvent::Text(_) | DeviceEvent::KeyDown { key: Key::BACKSPACE, .. } => drop(self.find.edit(event)),
            _ => {}
        }
        self.typed() != before
    }

    /// Changes what Enter does with a file, if `row` has one.
    pub fn step_action(&mut self, row: usize, direction: i32, files: &FileList) {
        match (self.indexes_in(row..row + 1, files).pop(), &mut self.purpose) {
            (Some(index), Purpose::EditLevel(action)) => *action = action.stepped(direction, &files.entries()[index]),
            (Some(_), Purpose::Replays(action)) => action.step(direction),
            _ => {}
        }
    }

    /// Returns the rows above the files. A search hides them, so that its first match is the first row.
    fn rows_above(&self, files: &FileList) -> Vec<Item> {
        match (&self.purpose, &self.set) {
            _ if !self.typed().is_empty() => Vec::new(),
            (Purpose::EditLevel(_), None) => level_files::ways_to_begin(files),
            (Purpose::EditLevel(_), Some(folder)) => {
                vec![item("New level", "at the end of this set", Action::send(Start::AddToSet(folder.clone())))]
            }
            (Purpose::MoveLevel(file), _) if files.entries().iter().any(|set| set.path() == file.parent()) => {
                vec![choice("Out of its set", Request::Chore(Chore::Move(file.clone(), None)))]
            }
            (Purpose::PlayLevel, Some(folder)) => {
                vec![item("Play", "from the first level not finished", Action::send(Start::PlaySet(folder.clone())))]
            }
            _ => Vec::new(),
        }
    }

    /// Returns the rows below the files. While there are no files to show yet, a row stands in for them, so that an
    /// early Enter chooses nothing.
    fn rows_below(&self, files: &FileList) -> Vec<Item> {
        let mut rows = Vec::new();
        if files.row_count() == 0 && files.is_looking() {
            rows.push(item("Looking...", "", Action::None));
        } else if files.row_count() == 0 && !self.typed().is_empty() {
            rows.push(item("No name has that in it", "", Action::None));
        }
        match self.purpose {
            Purpose::PlayLevel if self.set.is_none() => rows.push(link_to("Editor", Destination::Editor)),
            Purpose::MoveLevel(_) => rows.push(link_to("New set", Destination::NameSet(None))),
            Purpose::EditLevel(_) => rows.push(link_to("Deleted levels", Destination::DeletedLevels)),
            _ => {}
        }
        rows.push(back());
        rows
    }

    pub fn row_count(&self, files: &FileList) -> usize {
        self.rows_above(files).len() + files.row_count() + self.rows_below(files).len()
    }

    /// Returns the indexes in `files` of the entries that these rows of the screen show.
    pub fn indexes_in(&self, rows: Range<usize>, files: &FileList) -> Vec<usize> {
        let above = self.rows_above(files).len();
        rows.filter_map(|row| files.index_at(row.checked_sub(above)?)).collect()
    }

    pub fn item_name(&self, row: usize, files: &FileList) -> Option<ItemName> {
        match self.indexes_in(row..row + 1, files).pop().and_then(|index| files.entries()[index].path()) {
            Some(path) => Some(ItemName::File(path.into())),
            None => Some(ItemName::Label(self.items(row..row + 1, files).pop()?.0.label)),
        }
    }

    /// Returns those of the screen's rows that are in the range `rows`.
    pub fn items(&self, rows: Range<usize>, files: &FileList) -> Vec<Item> {
        let file_item = |index| match self.purpose {
            Purpose::Replays(action) => replays::row(files, index, action),
            Purpose::PlayLevel => level_files::row_to_play(files, index),
            Purpose::EditLevel(action) => level_files::row_to_edit(files, index, action),
            Purpose::MoveLevel(ref file) => level_files::row_to_move_to(files, index, file),
            Purpose::Restore => level_files::row_to_restore(files, index),
            Purpose::ChangeLevel => level_choice::row(files, index, Action::send(Command::ChangeLevel(index))),
            Purpose::CouchLevel => level_choice::row(files, index, Action::PickForCouch(index)),
        };
        let in_range = |first_row: usize, items: Vec<Item>| {
            let rows = rows.clone();
            (first_row..).zip(items).filter(move |(row, _)| rows.contains(row)).map(|(_, item)| item)
        };
        let above = self.rows_above(files);
        let below = in_range(above.len() + files.row_count(), self.rows_below(files));
        in_range(0, above).chain(self.indexes_in(rows.clone(), files).into_iter().map(file_item)).chain(below).collect()
    }

    /// Returns all of the screen but its rows, of which those in the range `rows` are showing.
    pub fn page(&self, rows: Range<usize>, store: &Store) -> Page {
        let files = &store.file_list;
        let set_name = self.set.as_deref().map(set::name).unwrap_or_default();
        let (title, width, if_empty) = match self.purpose {
            _ if self.set.is_some() => (set_name.as_str(), 400, "This set has no level yet."),
            Purpose::Replays(_) => ("Replays", 410, "Finish a level, and your best run of it appears here."),
            Purpose::PlayLevel => ("Your levels", 400, "There are none yet. Make one, or drop one on this window."),
            Purpose::EditLevel(_) => ("Editor", 400, ""),
            Purpose::MoveLevel(_) => ("Move it to", 400, "There is no set yet."),
            Purpose::Restore => ("Deleted levels", 400, "There are none."),
            Purpose::CouchLevel => ("Level", 380, ""),
            Purpose::ChangeLevel => ("Change level", 380, ""),
        };
        let hint = match self.purpose {
            Purpose::Replays(_) => replays::folder_hint(store),
            Purpose::EditLevel(_) if !files.entries().is_empty() => {
                Some("Left and Right choose what Enter does: edit, move, delete and more.".into())
            }
            Purpose::MoveLevel(_) => Some("It becomes the last level of that set.".into()),
            Purpose::Restore => Some("A level goes back to where it was, and replaces no other.".into()),
            _ if self.set.is_some() => None,
            _ => level_files::folder_hint(store),
        };
        if files.is_listed() && files.entries().is_empty() && self.typed().is_empty() {
            return Page { hint, ..panel(title, width, if_empty) };
        }
        let (above, count) = (self.rows_above(files).len(), files.row_count());
        let status = if files.is_looking() {
            format!("looking, {}%", files.percent_searched())
        } else if count > MAX_ROWS {
            format!(
                "{} to {} of {count}",
                rows.start.saturating_sub(above) + 1,
                rows.end.saturating_sub(above).min(count)
            )
        } else {
            format!("{count} of {}", files.entries().len())
        };
        // The panel keeps its height while a search narrows the list, so that the field stays where it is.
        let min_rows = (files.entries().len() + 1).min(MAX_ROWS);
        Page { hint, min_rows, find_bar: Some(FindBar { field: self.find.row(), status }), ..panel(title, width, "") }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::Rc;

    use super::*;
    use crate::game::platform::Job;
    use crate::game::storage::saves::DataFolder;

    #[test]
    fn list_says_that_it_is_empty_only_once_the_folder_has_been_read() {
        for purpose in [Purpose::Replays(ReplayAction::Watch), Purpose::PlayLevel] {
            let (dir, jobs) = (tempfile::tempdir().unwrap(), Rc::<RefCell<Vec<Job>>>::default());
            let mut store = Store::open(DataFolder::new(Some(dir.path().into())), || {
                let jobs = jobs.clone();
                Box::new(move |job| jobs.borrow_mut().push(job))
            });
            let list = List::new(purpose);
            let mut look = || {
                store.file_list.update(list.kind(), "");
                let says_looking = list.items(0..1, &store.file_list)[0].0.label == "Looking...";
                (says_looking, !list.page(0..1, &store).text.is_empty())
            };
            assert_eq!(look(), (true, false));
            for job in jobs.take() {
                job();
            }
            assert_eq!(look(), (false, true));
        }
    }
}
