//! The screens that list the player's own level files, to play them or to open them in the editor.

use std::sync::Arc;

use super::item::{Action, Destination, Item, Layout, back, choice, item, level_label, link_to, panel, ranked_time};
use crate::game::files::text;
use crate::game::modes::Start;
use crate::game::storage::saves::{LEVELS, LevelFile, Store};
use crate::game::view::menu::page::Page;
use crate::game::world::level::{self, Source};
use crate::game::world::sim::Level;

/// Returns a level's name, followed by its author if it has one.
pub fn credit(level: &Level) -> String {
    if level.author.is_empty() { level.name.clone() } else { format!("{}, by {}", level.name, level.author) }
}

/// Returns a sentence that tells the player which folder their level files go in, or `None` if there is no data folder.
pub fn folder_hint(store: &Store) -> Option<String> {
    store.path(LEVELS).ok().map(|dir| format!("Your levels, and any from others, go in {}", dir.display()))
}

fn edit(source: Option<Source>) -> Action {
    Action::send(Start::Edit(source))
}

/// Returns the menu row that lists a level file, with the text from `value` beside its name. Choosing the row does
/// `action`, or opens the editor if the file has a mistake.
fn file_row(file: &LevelFile, value: impl Fn(&Arc<Level>) -> String, action: Action) -> Item {
    match &file.level {
        Some(level) => item(&credit(level), value(level), action),
        None => {
            let name = text::plain(&file.path.file_name().unwrap_or_default().to_string_lossy(), 40);
            item(&name, "has a mistake", edit(Some(Source::File(file.path.clone()))))
        }
    }
}

pub fn levels_layout(store: &Store) -> Layout {
    let record =
        |level: &_| store.record(level).map_or("no record yet".into(), |run| ranked_time(run.frames()).to_string());
    let row = |file: &LevelFile| file_row(file, record, Action::send(Start::Play(Source::File(file.path.clone()))));
    let text =
        if store.level_files().is_empty() { "There are none yet. Make one, or drop one on this window." } else { "" };
    let rows = store.level_files().iter().map(row).chain([link_to("Editor", Destination::Editor), back()]);
    (Page { hint: folder_hint(store), ..panel("Your levels", 400, text) }, rows.collect())
}

pub fn editor_layout(store: &Store) -> Layout {
    let row = |file: &LevelFile| file_row(file, |_| String::new(), edit(Some(Source::File(file.path.clone()))));
    let first = [item("New level", "", edit(None)), link_to("Copy a built-in level", Destination::CopyLevel)];
    let rows = first.into_iter().chain(store.level_files().iter().map(row)).chain([back()]);
    (Page { hint: folder_hint(store), ..panel("Editor", 400, "") }, rows.collect())
}

pub fn copy_layout() -> Layout {
    let row = |(index, level): (usize, &Arc<Level>)| {
        choice(&level_label(index, &level.name), Start::Edit(Some(Source::BuiltIn(index))))
    };
    (panel("Copy a level", 260, ""), level::built_in().iter().enumerate().map(row).chain([back()]).collect())
}
