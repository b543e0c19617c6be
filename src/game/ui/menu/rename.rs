//! The screen that names a level and its file, or a set.

use std::path::PathBuf;

use super::item::{Action, Layout, back, item, panel};
use crate::game::input::Field;
use crate::game::storage::saves::{Chore, Store};
use crate::game::ui::Request;
use crate::game::view::menu::page::Page;
use crate::game::world::level::{MAX_HEADING_CHARS, set};

const MAX_STEM_CHARS: usize = 60;

enum Subject {
    /// The level in this file, which now has this name.
    Level(PathBuf, String),
    /// The set in this folder, or with `None` a new set.
    Set(Option<PathBuf>),
}

/// A `RenameForm` stays open until its name has been accepted, so that a refused one can be mended.
pub struct RenameForm {
    subject: Subject,
    /// The name, and for a level then the file's. They are the first rows of the screen.
    pub fields: Vec<Field>,
    /// The store's count of chores that had gone well when this form was last submitted.
    chores_before: Option<u64>,
}

impl RenameForm {
    pub fn of_level(file: PathBuf, name: String) -> Self {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let stem = Field::new("File", MAX_STEM_CHARS.max(stem.chars().count()), &stem);
        let fields = vec![Field::new("Name", MAX_HEADING_CHARS, &name), stem];
        Self { subject: Subject::Level(file, name), fields, chores_before: None }
    }

    pub fn of_set(folder: Option<PathBuf>) -> Self {
        let name = Field::new("Name", set::MAX_NAME_CHARS, &folder.as_deref().map(set::name).unwrap_or_default());
        Self { subject: Subject::Set(folder), fields: vec![name], chores_before: None }
    }

    /// Returns the request that applies what has been typed. A level whose name is left empty keeps the old one.
    pub fn submit(&mut self, store: &Store) -> Request {
        self.chores_before = Some(store.chores_done);
        let typed = |nth: usize| self.fields[nth].text().trim().to_owned();
        Request::Chore(match &self.subject {
            Subject::Level(file, old_name) => {
                let name = Some(typed(0)).filter(|name| !name.is_empty() && name != old_name);
                Chore::Rename { file: file.clone(), name, stem: typed(1) }
            }
            Subject::Set(folder) => Chore::NameSet(folder.clone(), typed(0)),
        })
    }

    pub fn is_done(&self, store: &Store) -> bool {
        self.chores_before.is_some_and(|before| store.chores_done > before)
    }

    pub fn layout(&self) -> Layout {
        let (title, verb, hint) = match self.subject {
            Subject::Level(..) => ("Rename", "Rename", "Its record stays with it."),
            Subject::Set(Some(_)) => ("Rename", "Rename", "Its records stay with it."),
            Subject::Set(None) => ("New set", "Make it", "A set is a folder of levels that are played in order."),
        };
        let fields = self.fields.iter().map(|field| (field.row(), Action::Field));
        let rows = fields.chain([item(verb, "", Action::Submit), back()]).collect();
        (Page { hint: Some(hint.into()), ..panel(title, 380, "") }, rows)
    }
}
