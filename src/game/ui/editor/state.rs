//! The editor as a whole: the parts that it is made of, and how it opens, updates in each frame, and closes.

use std::mem;
use std::time::Duration;

use anyhow::Result;

use super::buffer::Buffer;
use super::file::{Backup, FileEvent, Folders, LevelFile};
use super::gesture::Gesture;
use super::medals::{Finish, Finishes};
use super::panel::Panel;
use super::preview::Preview;
use super::property::Property;
use super::question::Question;
use super::search::Search;
use super::timeline::Timeline;
use super::toolbox::{Tool, Toolbox};
use super::viewport::Viewport;
use crate::game::files;
use crate::game::input::Field;
use crate::game::modes::Transition;
use crate::game::platform::Runner;
use crate::game::ui::Request;
use crate::game::view::editor::widgets::Icon;
use crate::game::world::level::Source;
use crate::game::world::level::kinds::Setting;
use crate::game::world::replay::Take;
use crate::game::world::sim::{DESIGN_FPS, Theme, Vec2};

/// The name in the dialog Save as, which may be a whole path, has at most this many characters.
const MAX_FILE_NAME_CHARS: usize = 240;

/// An `Editor` is the level editor, with one level open. In each frame, give it the input events with [`Self::handle`],
/// and then call [`Self::update`] and [`Self::draw`].
pub struct Editor {
    pub(super) buffer: Buffer,
    pub(super) preview: Preview,
    pub(super) search: Search,
    pub(super) viewport: Viewport,
    pub(super) timeline: Timeline,
    pub(super) toolbox: Toolbox,
    /// This is the mouse drag that is in progress in the editor, if any.
    pub(super) gesture: Option<Gesture>,
    pub(super) panel: Panel,
    /// This is the dialog that is open in the editor, if any.
    pub(super) question: Option<Question>,
    /// The user types a name into this field in the dialog Save as.
    pub(super) file_name: Field,
    /// These are the recovery copies that earlier editors have left, until the user has chosen one.
    backups: Vec<Backup>,
    /// While the user is pointing at the other end of a new link, this is the selected object's setting for that link.
    pub(super) linking: Option<Setting>,
    /// This is the text on the system's clipboard, as far as the editor knows.
    pub(super) clipboard: String,
    /// This text has just been copied, and the program must take it and put it onto the system's clipboard.
    pub copied_text: Option<String>,
    pub(super) finishes: Finishes,
    /// If this is true, the editor closes as soon as the save that is in progress has succeeded.
    pub(super) leaves_after_save: bool,
    /// This text names, for the editor's help, the two keys that step its preview of the level through time.
    pub(super) time_key_names: String,
    /// This is the time of the editor's latest update, on the program's monotonic clock.
    pub(super) now: Duration,
    /// These are the positions that the player passed through in the last test play, which the editor draws as dots.
    pub(super) trail: Vec<Vec2>,
    /// These are the things that the editor wants the rest of the program to do, which its next `update` will return.
    pub(super) requests: Vec<Request>,
}

impl Editor {
    /// Opens the editor on a file (which need not exist yet), on a copy of a built-in level, or, with no `source`, on a
    /// new level by `author`. Unsaved work on that level from an earlier time is restored. It blocks on the disk.
    pub fn open(
        source: Option<&Source>,
        folders: Folders,
        author: &str,
        new_runner: impl Fn() -> Runner,
    ) -> Result<Self> {
        let (file, backups) = LevelFile::open(source, folders, author, new_runner())?;
        let shown = backups.first().map_or(&file.saved, |backup| &backup.document);
        let preview = Preview::new(shown.clone(), &new_runner);
        let mut editor = Self {
            viewport: Viewport::new(shown.size(), &preview.compiled.level),
            buffer: Buffer::new(file),
            preview,
            search: Search::new(new_runner()),
            timeline: Timeline::default(),
            toolbox: Toolbox { tool: Tool::Paint, brush: Icon::Tile('#') },
            gesture: None,
            panel: Panel::default(),
            question: None,
            file_name: Field::new("", MAX_FILE_NAME_CHARS, ""),
            backups,
            linking: None,
            clipboard: String::new(),
            copied_text: None,
            finishes: Finishes::default(),
            leaves_after_save: false,
            time_key_names: String::new(),
            now: Duration::ZERO,
            trail: Vec::new(),
            requests: Vec::new(),
        };
        if !editor.backups.is_empty() {
            editor.show_backup(0);
        }
        if editor.backups.len() == 1 {
            editor.keep_backup();
        }
        Ok(editor)
    }

    /// Puts the recovery copy with this index into the editor, in the place of any other, and asks whether to keep it.
    pub(super) fn show_backup(&mut self, index: usize) {
        self.buffer.undo_or_redo(true).ok();
        self.buffer.replace(self.backups[index].document.clone());
        self.buffer.file.adopt(&self.backups[index]);
        self.question = Some(Question::Recovered { shown: index, count: self.backups.len() });
    }

    /// Goes on with the recovery copy that is shown, and leaves the others for a later editor.
    pub(super) fn keep_backup(&mut self) {
        self.backups.clear();
        self.question = self.buffer.file.has_conflict().then_some(Question::Conflict);
        self.requests.push(Request::Warn("Unsaved work from last time is back. Ctrl+Z takes it away".into()));
    }

    /// Opens a dialog, unless the user has yet to choose a recovery copy.
    pub(super) fn ask(&mut self, question: Question) {
        if question == Question::SaveAs {
            self.file_name.set_text(&files::safe_stem(&self.buffer.document.heading("name")));
        }
        if self.backups.is_empty() {
            self.question = Some(question);
        }
    }

    /// Returns the theme of the level that is being edited, which decides the look of its walls and its music.
    pub fn theme(&self) -> Theme {
        self.preview.compiled.level.theme
    }

    /// Returns whether the user is typing in one of the editor's text fields.
    pub fn is_typing(&self) -> bool {
        self.panel.typing.is_some() || self.question == Some(Question::SaveAs)
    }

    /// Asks the program to show a message to the editor's user.
    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.requests.push(Request::Say(text.into()));
    }

    /// Writes a new value for one of the side panel's properties into the level, or tells the user why it cannot.
    pub(super) fn write(&mut self, property: &Property, value: &str) {
        if let Err(message) = property.write(&mut self.buffer, value, self.panel.resizes_at_top_left) {
            self.say(message);
        }
    }

    /// Completes any mouse drag or typing that is in progress, puts down whatever is floating, and commits it all as one
    /// undo step.
    pub(super) fn finish_edit(&mut self) {
        self.end_input();
        self.buffer.commit();
        self.settle();
    }

    /// Completes any mouse drag or typing that is in progress. What it changed is committed, unless it is floating.
    pub(super) fn end_input(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            gesture.finish(self.viewport.pointed_cell(), &mut self.buffer, &self.preview);
        }
        if let Some((property, field)) = self.panel.typing.take() {
            self.write(&property, field.text());
        }
        self.settle();
    }

    /// Commits the latest edit, and tells the user what it has taken from the level. An edit that is floating is left
    /// as it is: the status line shows what that one takes.
    pub(super) fn settle(&mut self) {
        if self.buffer.floating.is_none() {
            if let Some(message) = mem::take(&mut self.buffer.losses).message() {
                self.say(format!("{message}. Ctrl+Z undoes it"));
            }
            self.buffer.commit();
        }
        self.buffer.refresh_selection();
    }

    /// Asks the editor to close. If there is unsaved work, it first asks the user what to do with that.
    pub fn ask_to_leave(&mut self) {
        self.finish_edit();
        // An open question about a recovery copy or a conflict stays in that copy, and is asked again the next time.
        let is_kept = !self.backups.is_empty() || (self.buffer.file.has_conflict() && !self.buffer.file.has_warned);
        if !self.buffer.has_unsaved_work() || is_kept {
            self.requests.push(Transition::Leave.into());
        } else if !self.leaves_after_save {
            self.question = Some(Question::Unsaved);
        }
    }

    /// Starts saving the level to its file, unless that would destroy another program's edit. Returns whether it did.
    pub(super) fn save(&mut self) -> bool {
        if self.buffer.file.has_conflict() {
            self.requests.push(Request::CancelClosing);
            self.ask(Question::Conflict);
            return false;
        }
        self.buffer.file.save(self.buffer.document.clone(), None);
        true
    }

    /// Takes in the results of the editor's background work, and returns what the editor wants the rest of the program
    /// to do. Call it once in each frame, after that frame's input events.
    pub fn update(&mut self, now: Duration) -> Vec<Request> {
        self.timeline.advance(now.saturating_sub(self.now).as_secs_f64());
        self.now = now;
        let had_unsaved_work = self.buffer.has_unsaved_work();
        for event in self.buffer.file.update(now, &self.buffer.document) {
            self.handle_file_event(event, had_unsaved_work);
        }
        self.preview.update(&self.buffer.document, (self.timeline.seconds * f64::from(DESIGN_FPS)) as u64);
        self.search.update(&self.buffer.document);
        self.finishes.by_search =
            self.search.result.as_ref().and_then(|result| result.finish).or(self.finishes.by_search);
        self.preview.set_medal_warning(self.finishes.warning(&self.preview.compiled.level));
        mem::take(&mut self.requests)
    }

    fn handle_file_event(&mut self, event: FileEvent, had_unsaved_work: bool) {
        let is_saved = matches!(event, FileEvent::Saved(..));
        match event {
            FileEvent::Saved(path, _) => {
                log::info!("saved the level as {}", path.display());
                self.say(format!("Saved as {}", path.display()));
            }
            FileEvent::Changed(_) if had_unsaved_work && self.buffer.has_unsaved_work() => {
                self.finish_edit();
                self.ask(Question::Conflict);
            }
            FileEvent::Changed(_) => {
                self.revert_to_file();
                self.say("The file has changed, and was read again");
            }
            FileEvent::NotSaved(text) => {
                self.requests.push(Request::Warn(text));
                self.ask(Question::SaveAs);
            }
            FileEvent::Failed(text) | FileEvent::Legacy(text) => self.requests.push(Request::Warn(text)),
        }
        if mem::take(&mut self.leaves_after_save) {
            self.requests.push(if is_saved { Transition::Leave.into() } else { Request::CancelClosing });
        }
    }

    /// Replaces the level in the editor with what its file holds, as a step that can be undone.
    pub(super) fn revert_to_file(&mut self) {
        self.finish_edit();
        self.buffer.replace(self.buffer.file.saved.clone());
        self.buffer.file.settle_conflict(&self.buffer.document);
    }

    /// Starts a backup of any unsaved work. Call it before a time in which the editor is not updated, such as a test
    /// play.
    pub fn back_up_unsaved_work(&mut self) {
        self.buffer.file.back_up(&self.buffer.document);
    }

    /// Makes the editor's map show the path that the player followed in `take`, the recorded inputs of a trial play of
    /// the level, and notes the time if it reached an exit. `None` clears the path.
    pub fn show_trail(&mut self, take: Option<Take>) {
        if let Some(finish) = take.as_ref().and_then(Finish::of) {
            self.finishes.add_own(finish);
        }
        self.trail = take.map(|take| take.trail()).unwrap_or_default();
    }

    /// Closes the editor, and backs up any unsaved work for the next time. It blocks until the disk is done, and
    /// returns a message for each write that failed.
    pub fn close(self) -> Vec<String> {
        self.buffer.file.close(&self.buffer.document)
    }
}
