//! The list of files that a menu is showing. It has the path and the name of every file, which are cheap, and the
//! [`Details`] of only those that are on screen. All three are read in the background, in that order.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::folder::DataFolder;
use super::library::{Details, Entry};
use super::name_index::{Name, NameIndex};
use super::recovery::UnsavedLevels;
use crate::game::platform::{Runner, Task};
use crate::game::world::level::{self, Source, set};
use crate::game::world::sim::Level;

/// This many names are read before a list is shown. A list that is no longer is sorted by them. A longer one cannot
/// wait for all its names, and is in the order of its file names.
const FIRST_NAMES: usize = 100;
/// Each background job reads this many of the remaining names.
const NAMES_PER_JOB: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub enum ListKind {
    Replays,
    /// This list has the sets and the loose levels of the data folder.
    LevelFiles,
    /// This list has the levels of the set in this folder, in the order in which they are played.
    Set(PathBuf),
    /// This list has the sets of the data folder.
    Sets,
    /// This list has one entry, which is the set in this folder.
    OneSet(PathBuf),
    /// This list has the levels that the player has deleted, with the newest first.
    DeletedLevels,
    /// This list has the levels that a host or a couch can choose from: the built-in ones, the sets and the files.
    PlayableLevels,
}

/// A `FileList` is the one list that is open, if any. An entry's *index* is its place in the whole list, and its *row*
/// is its place among the entries that match what has been typed.
pub struct FileList {
    folder: DataFolder,
    /// The queue on which paths and names are read.
    name_runner: Runner,
    /// The queue on which details are read. A long replay there holds up neither the names nor a search.
    detail_runner: Runner,
    /// The queue on which sets are summed up, so that a large one does not hold up the levels beside it.
    set_runner: Runner,
    contents: Contents,
}

/// A list's entries, and the names of the first ones.
type Listing = (Vec<Entry>, Vec<Name>);

#[derive(Default)]
struct Contents {
    kind: Option<ListKind>,
    entries: Vec<Entry>,
    names: NameIndex,
    unsaved: UnsavedLevels,
    details: BTreeMap<usize, Details>,
    /// The indexes of the entries whose details could not be read.
    broken: BTreeSet<usize>,
    entry_task: Option<Task<(Listing, UnsavedLevels)>>,
    name_task: Option<Task<Vec<Name>>>,
    detail_tasks: BTreeMap<usize, Task<Details>>,
}

impl FileList {
    pub(super) fn new(folder: DataFolder, new_runner: impl Fn() -> Runner) -> Self {
        Self {
            folder,
            name_runner: new_runner(),
            detail_runner: new_runner(),
            set_runner: new_runner(),
            contents: Contents::default(),
        }
    }

    /// Forgets the open list, and stops reading it.
    pub fn close(&mut self) {
        self.contents = Contents::default();
    }

    /// Opens the list of this kind unless it is open, takes in the names that have been read, and keeps the rows to
    /// those that match `typed`. Call it every frame while a menu shows the list.
    pub fn update(&mut self, kind: ListKind, typed: &str) {
        if self.contents.kind.as_ref() != Some(&kind) {
            self.open(kind);
        }
        if let Some(result) = self.contents.entry_task.as_ref().and_then(Task::take_result) {
            let ((entries, first_names), unsaved) = result.unwrap_or_default();
            self.contents = Contents { kind: self.contents.kind.take(), entries, unsaved, ..Contents::default() };
            self.contents.names.extend(first_names);
        }
        let Contents { entries, names, entry_task, name_task, .. } = &mut self.contents;
        if let Some(result) = name_task.as_ref().and_then(Task::take_result) {
            names.extend(result.unwrap_or_default());
            *name_task = None;
        }
        if entry_task.is_none() && name_task.is_none() && names.count() < entries.len() {
            let next: Vec<_> = entries[names.count()..].iter().take(NAMES_PER_JOB).cloned().collect();
            *name_task = Some(Task::start(&mut self.name_runner, move |reporter| {
                Ok(next.iter().take_while(|_| reporter.report(0.0)).map(Name::read).collect())
            }));
        }
        names.find(typed);
    }

    fn open(&mut self, kind: ListKind) {
        self.close();
        if kind == ListKind::PlayableLevels {
            // The built-in levels can be chosen while the disk is still being read.
            self.contents.entries = built_in_entries();
        }
        self.contents.kind = Some(kind);
        self.read_again();
    }

    /// Lists the open list's folder again, if a list is open. The old rows stay until the new ones are ready.
    pub(super) fn read_again(&mut self) {
        let (Some(kind), folder) = (self.contents.kind.clone(), self.folder.clone()) else { return };
        let read = move |_| Ok((read_entries(&folder, &kind), folder.unsaved_levels()));
        self.contents.entry_task = Some(Task::start(&mut self.name_runner, read));
    }

    /// Reads the details of the entries with these indexes, and forgets those of all others. Call it every frame, after
    /// [`update`](Self::update).
    pub fn keep_details_of(&mut self, indexes: &[usize]) {
        let Contents { kind, entries, details, broken, detail_tasks, .. } = &mut self.contents;
        details.retain(|index, _| indexes.contains(index));
        detail_tasks.retain(|index, _| indexes.contains(index));
        for &index in indexes {
            if details.contains_key(&index) || broken.contains(&index) {
                continue;
            }
            let task = detail_tasks.entry(index).or_insert_with(|| {
                let (folder, entry) = (self.folder.clone(), entries[index].clone());
                let runner =
                    if matches!(entry, Entry::Set(_)) { &mut self.set_runner } else { &mut self.detail_runner };
                Task::start(runner, move |reporter| folder.read_details(&entry, reporter))
            });
            match task.take_result() {
                // A host or a couch passes over a set with nothing to play, as it does a file with a mistake.
                Some(Ok(Details::Set(summary))) if summary.levels == 0 && *kind == Some(ListKind::PlayableLevels) => {
                    broken.insert(index);
                }
                Some(Ok(read)) => drop(details.insert(index, read)),
                Some(Err(_)) => drop(broken.insert(index)),
                None => continue,
            }
            detail_tasks.remove(&index);
        }
    }

    /// Returns whether the folder has been listed, so that it is known how many entries there are.
    pub fn is_listed(&self) -> bool {
        self.contents.kind.is_some() && self.contents.entry_task.is_none()
    }

    /// Returns whether more rows may yet come, because the folder or the names to search are still being read.
    pub fn is_looking(&self) -> bool {
        let Contents { entries, names, .. } = &self.contents;
        !self.is_listed() || (names.matches().is_some() && names.count() < entries.len())
    }

    pub fn percent_searched(&self) -> usize {
        100 * self.contents.names.count() / self.entries().len().max(1)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.contents.entries
    }

    pub fn unsaved(&self) -> &UnsavedLevels {
        &self.contents.unsaved
    }

    pub fn row_count(&self) -> usize {
        self.contents.names.matches().map_or(self.entries().len(), <[_]>::len)
    }

    /// Returns the index of the entry in this row, or `None` if there is no such row.
    pub fn index_at(&self, row: usize) -> Option<usize> {
        match self.contents.names.matches() {
            Some(matches) => matches.get(row).copied(),
            None => (row < self.entries().len()).then_some(row),
        }
    }

    /// Returns an entry's name, or its file name until that has been read.
    pub fn name(&self, index: usize) -> String {
        self.contents.names.name(index).map_or_else(|| self.entries()[index].file_name(), Into::into)
    }

    /// Returns an entry's details, or `None` if they are not being kept, are still being read, or cannot be read.
    pub fn details(&self, index: usize) -> Option<&Details> {
        self.contents.details.get(&index)
    }

    /// Returns whether an entry's file has turned out to be unreadable, or to have a mistake.
    pub fn is_broken(&self, index: usize) -> bool {
        self.contents.broken.contains(&index)
    }

    /// Returns the level with this index, if it is built in or its details are being kept. Of a set it
    /// returns the first level.
    pub fn level(&self, index: usize) -> Option<&Arc<Level>> {
        match (self.entries().get(index)?, self.details(index)) {
            (&Entry::Level(Source::BuiltIn(built_in)), _) => Some(&level::built_in()[built_in]),
            (_, Some(Details::Level { level, .. })) => Some(level),
            (_, Some(Details::Set(summary))) => Some(&summary.first.as_ref()?.1),
            _ => None,
        }
    }

    /// Returns where the level with this index comes from. Of a set it returns the first level, once that is known.
    pub fn source(&self, index: usize) -> Option<Source> {
        match (self.entries().get(index)?, self.details(index)) {
            (Entry::Level(source), _) => Some(source.clone()),
            (_, Some(Details::Set(summary))) => Some(Source::InSet(summary.first.as_ref()?.0.clone())),
            _ => None,
        }
    }
}

fn built_in_entries() -> Vec<Entry> {
    (0..level::built_in().len()).map(|index| Entry::Level(Source::BuiltIn(index))).collect()
}

/// Lists the entries of a list, and reads the names of the first ones.
fn read_entries(folder: &DataFolder, kind: &ListKind) -> Listing {
    let entries = match kind {
        ListKind::Replays => folder.replay_files(),
        ListKind::LevelFiles => folder.level_files(),
        ListKind::Set(set) => {
            set::files(set).unwrap_or_default().into_iter().map(Source::InSet).map(Entry::Level).collect()
        }
        ListKind::DeletedLevels => folder.deleted_entries(),
        ListKind::Sets => folder.sets().into_iter().map(Entry::Set).collect(),
        ListKind::OneSet(set) => vec![Entry::Set(set.clone())],
        ListKind::PlayableLevels => [built_in_entries(), folder.level_files()].concat(),
    };
    let names: Vec<_> = entries.iter().take(FIRST_NAMES).map(Name::read).collect();
    if names.len() < entries.len() || matches!(kind, ListKind::Set(_) | ListKind::DeletedLevels) {
        return (entries, names);
    }
    let mut named: Vec<_> = entries.into_iter().zip(names).collect();
    // The sort is stable, so what is built in stays first and in the tower's order.
    named.sort_by_cached_key(|(entry, name)| match entry {
        Entry::Level(Source::BuiltIn(_)) | Entry::BuiltInRecord(_) => None,
        _ => Some((entry.is_record(), !matches!(entry, Entry::Set(_)), name.searched.clone())),
    });
    named.into_iter().unzip()
}
