//! The editor as a whole: the parts that it is made of, and how it opens, updates in each frame, and closes.

use std::mem;
use std::time::Duration;

use anyhow::Result;

use super::buffer::Buffer;
use super::file::{FileEvent, Folders, LevelFile};
use super::gesture::Gesture;
use super::panel::Panel;
use super::preview::Preview;
use super::property::Property;
use super::search::Search;
use super::timeline::Timeline;
use super::toolbox::{Tool, Toolbox};
use super::viewport::Viewport;
use super::widget::Question;
use crate::game::modes::Transition;
use crate::game::platform::Runner;
use crate::game::ui::Request;
use crate::game::view::editor::widgets::Icon;
use crate::game::world::level::Source;
use crate::game::world::replay::Take;
use crate::game::world::sim::{DESIGN_FPS, Theme, Vec2};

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
        let (file, backup) = LevelFile::open(source, folders, author, new_runner())?;
        let (mut buffer, mut question, mut requests) = (Buffer::new(file), None, Vec::new());
        if let Some(backup) = backup {
            buffer.replace(backup.document);
            question = backup.file_is_newer.then_some(Question::Conflict);
            requests.push(Request::Warn("Unsaved work from last time is back. Ctrl+Z takes it away".into()));
        }
        let preview = Preview::new(buffer.document.clone(), &new_runner);
        Ok(Self {
            viewport: Viewport::new(buffer.document.size(), &preview.compiled.level),
            buffer,
            preview,
            search: Search::new(new_runner()),
            timeline: Timeline::default(),
            toolbox: Toolbox { tool: Tool::Paint, brush: Icon::Tile('#') },
            gesture: None,
            panel: Panel::default(),
            question,
            leaves_after_save: false,
            time_key_names: String::new(),
            now: Duration::ZERO,
            trail: Vec::new(),
            requests,
        })
    }

    /// Returns the theme of the level that is being edited, which decides the look of its walls and its music.
    pub fn theme(&self) -> Theme {
        self.preview.compiled.level.theme
    }

    /// Returns whether the user is typing in one of the editor's text fields.
    pub fn is_typing(&self) -> bool {
        self.panel.typing.is_some()
    }

    /// Asks the program to show a message to the editor's user.
    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.requests.push(Request::Say(text.into()));
    }

    /// Writes a new value for one of the side panel's properties into the level, or tells the user why it cannot.
    pub(super) fn write(&mut self, property: &Property, value: &str) {
        if let Err(message) = property.write(&mut self.buffer.document, value, self.panel.resizes_at_top_left) {
            self.say(message);
        }
    }

    /// Completes any mouse drag or typing that is in progress, and commits what it changed as one undo step.
    pub(super) fn finish_edit(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            gesture.finish(self.viewport.pointed_cell(), &mut self.buffer, &self.preview);
        }
        if let Some((property, field)) = self.panel.typing.take() {
            self.write(&property, field.text());
        }
        self.buffer.commit();
        self.buffer.refresh_selection();
    }

    /// Asks the editor to close. If there is unsaved work, it first asks the user what to do with that.
    pub fn ask_to_leave(&mut self) {
        self.finish_edit();
        if !self.buffer.has_unsaved_work() {
            self.requests.push(Transition::Leave.into());
        } else if self.question.is_none() && !self.leaves_after_save {
            self.question = Some(Question::Unsaved);
        }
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
        self.search.update();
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
                self.question = Some(Question::Conflict);
            }
            FileEvent::Changed(_) => {
                self.revert_to_file();
                self.say("The file has changed, and was read again");
            }
            FileEvent::Failed(text) => self.requests.push(Request::Warn(text)),
        }
        if mem::take(&mut self.leaves_after_save) {
            self.requests.push(if is_saved { Transition::Leave.into() } else { Request::CancelClosing });
        }
    }

    /// Replaces the level in the editor with what its file holds, as a step that can be undone.
    pub(super) fn revert_to_file(&mut self) {
        self.finish_edit();
        self.buffer.replace(self.buffer.file.saved.clone());
    }

    /// Starts a backup of any unsaved work. Call it before a time in which the editor is not updated, such as a test
    /// play.
    pub fn back_up_unsaved_work(&mut self) {
        self.buffer.file.back_up(&self.buffer.document);
    }

    /// Makes the editor's map show the path that the player followed in `take`, the recorded inputs of a trial play of
    /// the level. `None` clears the path.
    pub fn show_trail(&mut self, take: Option<Take>) {
        self.trail = take.map(|take| take.trail()).unwrap_or_default();
    }

    /// Closes the editor, and backs up any unsaved work for the next time. It blocks until the disk is done, and
    /// returns a message for each write that failed.
    pub fn close(self) -> Vec<String> {
        self.buffer.file.close(&self.buffer.document)
    }
}
