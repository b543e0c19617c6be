//! The rows that list the player's own level files and sets, to play them or to work on them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::item::{
    Action, Destination, Item, Layout, back, between_arrows, choice, item, level_label, link_to, panel, ranked_time,
    stepped,
};
use crate::game::files::text;
use crate::game::modes::Start;
use crate::game::storage::saves::{Chore, Details, Entry, FileList, LEVELS, Store};
use crate::game::ui::Request;
use crate::game::view::menu::page::Row;
use crate::game::world::level::{self, Medal, Source, set};
use crate::game::world::sim::Level;

const UNSAVED_WORK: &str = "unsaved work";

/// A `FileAction` is what Enter does with the highlighted level or set in the editor's list.
#[derive(Clone, Copy, PartialEq)]
pub enum FileAction {
    Edit,
    Duplicate,
    Rename,
    Move,
    Up,
    Down,
    Delete,
}

impl FileAction {
    fn choices_for(entry: &Entry) -> &'static [Self] {
        use FileAction::*;
        match entry {
            Entry::Set(_) => &[Edit, Rename, Delete],
            Entry::Level(Source::InSet(_)) => &[Edit, Duplicate, Rename, Move, Up, Down, Delete],
            _ => &[Edit, Duplicate, Rename, Move, Delete],
        }
    }

    /// Returns the action `steps` after this one among those of `entry`. One that the entry lacks counts as the first.
    pub fn stepped(self, steps: i32, entry: &Entry) -> Self {
        let choices = Self::choices_for(entry);
        choices[stepped(choices.iter().position(|&choice| choice == self).unwrap_or(0), steps, choices.len())]
    }
}

/// Returns a sentence that tells the player which folder their level files go in, or `None` if there is no data folder.
pub fn folder_hint(store: &Store) -> Option<String> {
    store.path(LEVELS).ok().map(|dir| format!("Your levels, and any from others, go in {}", dir.display()))
}

fn edit(source: Source) -> Start {
    Start::Edit(Some(source))
}

/// Returns what a list calls the level file or the set with this index: its name and author, or the file's name if it
/// has a mistake.
pub fn label(files: &FileList, index: usize) -> String {
    match (&files.entries()[index], files.details(index)) {
        (Entry::Set(folder), Some(Details::Set(summary))) => summary.credit(folder),
        (_, Some(Details::Level { level, .. })) => level.credit(),
        (entry, _) if files.is_broken(index) => entry.file_name(),
        _ => files.name(index),
    }
}

/// Returns what a set's row adds if `count` of its files are unreadable or have a mistake.
pub fn bad_files_note(count: usize) -> String {
    if count == 0 { String::new() } else { format!(", {}", text::counted(count, "bad file")) }
}

/// Returns what a row says of the set with this index: the player's progress if asked to, and otherwise its size.
fn set_note(files: &FileList, index: usize, shows_progress: bool) -> String {
    match files.details(index) {
        Some(Details::Set(summary)) => {
            let levels = match summary.levels {
                0 => "no levels".into(),
                levels if shows_progress => format!("{} of {levels} finished", summary.finished),
                levels => format!("set of {levels}"),
            };
            levels + &bad_files_note(summary.bad_files)
        }
        _ if files.is_broken(index) => "cannot be read".into(),
        _ => "...".into(),
    }
}

/// Returns the row that plays a level file or opens a set. A file with a mistake opens in the editor instead.
pub fn row_to_play(files: &FileList, index: usize) -> Item {
    let entry = &files.entries()[index];
    let file = entry.path().map(PathBuf::from).unwrap_or_default();
    let Entry::Level(source) = entry else {
        return item(&label(files, index), set_note(files, index, true), Action::Open(Destination::PlaySet(file)));
    };
    if files.is_broken(index) {
        return item(&label(files, index), "has a mistake", Action::send(edit(Source::File(file))));
    }
    let (record, medal) = match files.details(index) {
        Some(&Details::Level { ref level, record_frames: Some(frames), .. }) => {
            (ranked_time(frames).to_string(), Medal::won(level, frames))
        }
        Some(Details::Level { is_finished: true, .. }) => ("finished".into(), None),
        Some(_) => ("no record yet".into(), None),
        None => ("...".into(), None),
    };
    let (row, action) = item(&label(files, index), record, Action::send(Start::Play(source.clone())));
    (Row { medal, ..row }, action)
}

/// Returns the row that does `action` with a level file or a set.
pub fn row_to_edit(files: &FileList, index: usize, action: FileAction) -> Item {
    let entry = &files.entries()[index];
    let (path, is_set) = (entry.path().map(PathBuf::from).unwrap_or_default(), matches!(entry, Entry::Set(_)));
    let has_unsaved_work = match files.details(index) {
        Some(Details::Set(summary)) => summary.has_unsaved_work,
        _ => files.unsaved().has_work_on(&path),
    };
    let chore = |chore| Action::Send(Request::Chore(chore));
    let (verb, action) = match action.stepped(0, entry) {
        FileAction::Edit if is_set => ("open", Action::Open(Destination::EditSet(path))),
        FileAction::Edit => ("edit", Action::send(edit(Source::File(path)))),
        FileAction::Duplicate => ("duplicate", chore(Chore::Duplicate(path))),
        FileAction::Rename if is_set => ("rename", Action::Open(Destination::NameSet(Some(path)))),
        FileAction::Rename => {
            let name = files.level(index).map(|level| level.name.clone()).unwrap_or_default();
            ("rename", Action::Open(Destination::Rename(path, name)))
        }
        FileAction::Move => ("to a set", Action::Open(Destination::MoveLevel(path))),
        FileAction::Up if index == 0 => ("move up", Action::Send(Request::Say("It is the first".into()))),
        FileAction::Up => ("move up", chore(Chore::Shift(path, -1))),
        FileAction::Down if index + 1 == files.entries().len() => {
            ("move down", Action::Send(Request::Say("It is the last".into())))
        }
        FileAction::Down => ("move down", chore(Chore::Shift(path, 1))),
        FileAction::Delete => ("delete", chore(Chore::Delete(path))),
    };
    let notes = [
        is_set.then(|| set_note(files, index, false)),
        (!is_set && files.is_broken(index)).then(|| "has a mistake".into()),
        has_unsaved_work.then(|| UNSAVED_WORK.into()),
    ];
    let (row, action) = item(&label(files, index), between_arrows(verb), action);
    (Row { note: notes.into_iter().flatten().collect::<Vec<_>>().join(", "), ..row }, action)
}

/// Returns the row that moves the level in `file` to the set with this index.
pub fn row_to_move_to(files: &FileList, index: usize, file: &Path) -> Item {
    let folder = files.entries()[index].path();
    if folder == file.parent() {
        return item(&label(files, index), "it is here", Action::None);
    }
    let chore = Chore::Move(file.into(), folder.map(Into::into));
    item(&label(files, index), set_note(files, index, false), Action::Send(Request::Chore(chore)))
}

pub fn row_to_restore(files: &FileList, index: usize) -> Item {
    let entry = &files.entries()[index];
    let chore = Chore::Restore(entry.path().map(PathBuf::from).unwrap_or_default());
    let verb = if matches!(entry, Entry::Set(_)) { "bring back the set" } else { "bring back" };
    item(&label(files, index), verb, Action::Send(Request::Chore(chore)))
}

/// Returns the rows with which the editor's list begins, which make a new level or set.
pub fn ways_to_begin(files: &FileList) -> Vec<Item> {
    let note = if files.unsaved().has_new_level() { UNSAVED_WORK } else { "" };
    vec![
        item("New level", note, Action::send(Start::Edit(None))),
        link_to("Copy a built-in level", Destination::CopyLevel),
        link_to("New set", Destination::NameSet(None)),
    ]
}

/// Returns the screen that follows the last level of the set in `folder`. `files` has that set as its one entry.
pub fn set_total(folder: &Path, files: &FileList) -> Layout {
    let mut text = "Adding up...".to_owned();
    if let Some(Details::Set(set)) = files.details(0) {
        let timed = if set.records < set.levels { format!(", of {}", set.records) } else { String::new() };
        text = format!("Levels finished\t{} of {}\n", set.finished, set.levels);
        text += &format!("Your best times together{timed}\t{}", ranked_time(set.record_frames));
        for medal in [Medal::Gold, Medal::Silver, Medal::Bronze].into_iter().filter(|it| set.medals.contains(it)) {
            text += &format!("\n{} medals\t{}", medal.name(), set.medals.iter().filter(|&&it| it == medal).count());
        }
    }
    (panel(&set::name(folder), 300, text), vec![item("Back to its levels", "", Action::Back)])
}

pub fn copy_layout() -> Layout {
    let row =
        |(index, level): (usize, &Arc<Level>)| choice(&level_label(index, &level.name), edit(Source::BuiltIn(index)));
    (panel("Copy a level", 260, ""), level::built_in().iter().enumerate().map(row).chain([back()]).collect())
}
