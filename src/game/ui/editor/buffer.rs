//! The level that is being edited: its document, its undo history, its selection and its file.

use std::mem;

use super::file::LevelFile;
use crate::game::world::level::{Area, Clip, Document, Object, Section};
use crate::game::world::sim::Cell;

/// A `Selection` is what the user has selected on the editor's map: nothing, one object, or a rectangle of tiles.
#[derive(Clone, Default)]
pub enum Selection {
    #[default]
    Nothing,
    Object(Object),
    Area(Area),
}

/// A `Buffer` is the level that is open in the editor, with its undo history, its selection and its file.
///
/// Edits are made directly to `document`. [`Self::commit`] then turns all of them since the last commit into one undo
/// step, which is how a whole drag is undone at once.
pub struct Buffer {
    pub document: Document,
    pub selection: Selection,
    pub file: LevelFile,
    /// This is the level's text as it was at the end of the last undo step, without the edits that are in progress.
    committed: Document,
    undo_stack: Vec<Document>,
    redo_stack: Vec<Document>,
    clipboard: Option<Clip>,
}

impl Buffer {
    /// Returns an editing buffer that holds the level in `file`, with nothing to undo.
    pub fn new(file: LevelFile) -> Self {
        Self {
            document: file.saved.clone(),
            selection: Selection::Nothing,
            committed: file.saved.clone(),
            file,
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
            clipboard: None,
        }
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.document != self.file.saved
    }

    /// Checks that lines can be added to the level's text. If a misspelt section header prevents that, the error is a
    /// message for the user.
    pub fn ensure_can_add_lines(&self) -> Result<(), String> {
        match self.document.unknown_section() {
            Some(mistake) => Err(format!("Mend line {} in a text editor first: {}", mistake.line, mistake.message)),
            None => Ok(()),
        }
    }

    /// Turns all edits since the last commit into one undo step. It does nothing if there are none.
    pub fn commit(&mut self) {
        if self.document != self.committed {
            self.undo_stack.push(mem::replace(&mut self.committed, self.document.clone()));
            self.redo_stack.clear();
        }
    }

    /// Returns the level's text as it was at the end of the last undo step, without the edits that are in progress.
    pub fn committed(&self) -> &Document {
        &self.committed
    }

    /// Replaces the whole text of the level that is being edited, as one step that can be undone, and clears the
    /// selection.
    pub fn replace(&mut self, document: Document) {
        self.document = document;
        self.selection = Selection::Nothing;
        self.commit();
    }

    /// Undoes the last edit, or with `is_undo` false redoes the last edit that was undone. If there is none, the error
    /// is a message for the user.
    pub fn undo_or_redo(&mut self, is_undo: bool) -> Result<(), &'static str> {
        self.commit();
        // An area, or an object that is placed by its letter on the map, could not be found again if it moves.
        if self.selected_object().is_none_or(|object| object.is_marker) {
            self.selection = Selection::Nothing;
        }
        let (from, to, message) = match is_undo {
            true => (&mut self.undo_stack, &mut self.redo_stack, "There is nothing to undo"),
            false => (&mut self.redo_stack, &mut self.undo_stack, "There is nothing to redo"),
        };
        self.document = from.pop().ok_or(message)?;
        to.push(mem::replace(&mut self.committed, self.document.clone()));
        self.refresh_selection();
        Ok(())
    }

    /// Returns the selected object, or `None` if an area or nothing is selected.
    pub fn selected_object(&self) -> Option<&Object> {
        if let Selection::Object(object) = &self.selection { Some(object) } else { None }
    }

    /// Reads the selected object from the level's text again after an edit, and deselects it if its line is gone.
    pub fn refresh_selection(&mut self) {
        let Selection::Object(object) = &mut self.selection else { return };
        match self.document.entry(Section::Objects, &object.entry.name) {
            Some(entry) if object.is_marker => object.entry = entry,
            Some(entry) => *object = Object { cell: entry.at().unwrap_or(object.cell), entry, is_marker: false },
            None => self.selection = Selection::Nothing,
        }
    }

    /// Copies the selection to the editor's clipboard, and returns the message to show to the user.
    pub fn copy(&mut self) -> &'static str {
        self.clipboard = match &self.selection {
            Selection::Nothing => return "Select something first: V, and then drag",
            Selection::Object(object) => self.document.copy(Area::of(object.cell)),
            &Selection::Area(area) => self.document.copy(area),
        };
        "Ctrl+V puts it at the pointer"
    }

    /// Pastes the editor's clipboard with its top left corner at `cell`, and selects what was pasted. The error is a
    /// message for the user.
    pub fn paste(&mut self, cell: Cell) -> Result<(), String> {
        self.ensure_can_add_lines()?;
        let clip = self.clipboard.as_ref().ok_or("Nothing has been copied yet")?;
        self.selection = Selection::Area(self.document.paste(clip, cell));
        Ok(())
    }

    /// Removes the selected object from the level, or erases the selected area.
    pub fn delete(&mut self) {
        match mem::take(&mut self.selection) {
            Selection::Nothing => {}
            Selection::Object(object) => self.document.remove_object(&object),
            Selection::Area(area) => self.document.erase(area),
        }
    }
}
