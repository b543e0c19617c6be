//! Carrying out the editor's actions, each by the part of the editor whose job it is.

use std::sync::Arc;

use super::buffer::Selection;
use super::gesture::Gesture;
use super::preview::Compiled;
use super::property::Property;
use super::question::{Answer, Question};
use super::state::Editor;
use super::toolbox::Tool;
use super::widget::{Action, Page};
use crate::game::input::Field;
use crate::game::modes::Transition;
use crate::game::ui::Request;
use crate::game::world::level::kinds::Form;
use crate::game::world::level::{Area, Clip, Document, Section};
use crate::game::world::sim::{Cell, Level};

/// An arrow key scrolls the editor's map by this many pixels.
const PAN_STEP: i32 = 48;

impl Editor {
    /// Carries out one of the user's editor commands as one undo step, and tells the user if it cannot be done.
    pub(super) fn act(&mut self, action: Action) {
        // Scrolling is the one action that does not end a drag, so that a drag can reach beyond the screen.
        if let Action::Pan((dx, dy)) = action {
            self.viewport.pan((dx * PAN_STEP, dy * PAN_STEP), self.buffer.document.size());
            return self.update_gesture();
        }
        self.end_input();
        if !action.leaves_floating() {
            self.buffer.commit();
        }
        if !matches!(action, Action::Nothing | Action::ToggleWholeMap) {
            self.linking = None;
        }
        if let Err(message) = self.try_act(action) {
            self.say(message);
        }
        self.settle();
    }

    /// Passes a user's command to the part of the editor that carries it out. The error is a message for the user.
    fn try_act(&mut self, action: Action) -> Result<(), String> {
        let (buffer, cell) = (&mut self.buffer, self.viewport.pointed_cell());
        match action {
            Action::Nothing | Action::Pan(_) => {}
            Action::Tool(tool) => self.toolbox.tool = tool,
            Action::Brush(brush) => {
                self.toolbox.brush = brush;
                self.toolbox.tool = if self.toolbox.tool == Tool::Fill { Tool::Fill } else { Tool::Paint };
                buffer.selection = Selection::Nothing;
            }
            Action::Pick => self.toolbox.pick(cell, &buffer.document, &self.preview)?,
            Action::Undo | Action::Redo => buffer.undo_or_redo(action == Action::Undo)?,
            Action::Save => _ = self.save(),
            Action::Copy | Action::Cut => {
                self.clipboard = buffer.copy()?.text();
                self.copied_text = Some(self.clipboard.clone());
                if action == Action::Cut {
                    buffer.delete();
                }
                self.say("Ctrl+V puts it at the pointer, here or in another editor");
            }
            Action::Paste => {
                buffer.paste(Clip::from_text(&self.clipboard)?, cell)?;
                self.toolbox.tool = Tool::Select;
            }
            Action::Delete => buffer.delete(),
            Action::PutDown => buffer.selection = Selection::Nothing,
            Action::Splice { axis, inserts } => buffer.splice(axis, inserts, cell)?,
            Action::Part => buffer.edit_selected(|document, index| {
                document.part_lines(&[document.objects()[index].entry.name.as_str()].into());
                Ok(())
            })?,
            Action::PointAtLink(setting) => self.linking = Some(setting),
            Action::GoTo(index) => {
                if let Some(object) = self.preview.compiled.objects.get(index) {
                    self.viewport.centre_on(object.cell);
                    (buffer.selection, self.toolbox.tool) = (Selection::Object(object.clone()), Tool::Select);
                    buffer.refresh_selection();
                }
            }
            Action::ScrollList(rows) => self.panel.scroll_list(rows, &self.preview),
            Action::ProposeMedals => {
                let medals = self.finishes.proposal(&self.preview.compiled.level);
                let medals = medals.ok_or("First prove the level with P, or play it from the start to an exit")?;
                self.write(&Property::Heading("medals"), &medals);
            }
            Action::Ask(question) => self.ask(question),
            Action::TestPlay => self.test_play()?,
            Action::ToggleSearch if self.search.percent().is_some() => self.search.stop(),
            Action::ToggleSearch => self.search.start(buffer.document.clone(), playable(buffer.document.clone())?),
            Action::ToggleWholeMap => {
                let is_pointer_on_map = self.pointed_action().is_none();
                self.viewport.toggle_whole_map(self.buffer.document.size(), is_pointer_on_map);
            }
            Action::ShowProblem(cell) => self.viewport.centre_on(cell),
            Action::ToggleTime => self.timeline.is_running = !self.timeline.is_running,
            Action::NudgeTime(tenths) => self.timeline.nudge(tenths),
            Action::DragTime => {
                buffer.begin_drag();
                self.gesture = Some(Gesture::Slider);
                self.timeline.drag_to(self.viewport.pointer.0);
            }
            Action::TogglePage(page) => {
                let is_open = self.panel.page == Some(page) && buffer.selected_object().is_none();
                self.panel.page = if is_open { None } else { Some(page) };
                buffer.selection = Selection::Nothing;
            }
            Action::Change(property) if property.choices(buffer, &self.preview).is_empty() => {
                let field = Field::new("", property.max_chars(), &property.read(&buffer.document));
                self.panel.typing = Some((property, field));
            }
            Action::Change(property) => self.cycle(&property, 1),
            Action::ToggleResizeCorner => self.panel.resizes_at_top_left = !self.panel.resizes_at_top_left,
            Action::AddClock => {
                buffer.ensure_can_add_lines()?;
                self.panel.page = Some(Page::Clocks(buffer.document.names(Section::Clocks).count()));
                buffer.document.add_clock();
            }
            Action::RemoveClock(name) => buffer.losses = buffer.document.remove_clock(&name),
            Action::Back if buffer.has_floating_selection() => buffer.take_back(),
            Action::Back if !matches!(buffer.selection, Selection::Nothing) => buffer.selection = Selection::Nothing,
            Action::Back if self.panel.page.is_some() => self.panel.page = None,
            Action::Back if self.search.percent().is_some() => self.search.stop(),
            Action::Back | Action::Leave => self.ask_to_leave(),
            Action::Answer(answer) => self.answer(answer),
        }
        Ok(())
    }

    /// Asks the program to let the user play the level that is being edited. Play begins at the mouse pointer if the
    /// player fits there, and otherwise at the level's start. The error is a message for the user.
    fn test_play(&mut self) -> Result<(), String> {
        let mut document = self.buffer.document.clone();
        let ((x, y), objects) = (self.viewport.pointed_cell(), self.preview.objects(&document));
        let is_free = |&cell: &Cell| {
            matches!(document.symbol(cell), Some('.' | 'P'))
                && !objects.iter().any(|object| object.cell == cell && object.has_form(Form::Tile))
        };
        // A pointer that is in the floor counts as being on it.
        if let (None, Some(cell)) = (self.pointed_action(), (0..4).map(|up| (x, y - up)).find(is_free)) {
            document.fill(Area::of(cell), 'P');
        }
        self.requests.push(Transition::TestPlay(playable(document)?).into());
        Ok(())
    }

    /// Closes the open dialog, and acts on the user's answer to it.
    fn answer(&mut self, answer: Answer) {
        let question = self.question.take();
        match answer {
            Answer::Save if question == Some(Question::SaveAs) => match self.file_name.text().trim() {
                "" => self.question = question,
                name => self.buffer.file.save(self.buffer.document.clone(), Some(name.into())),
            },
            Answer::Save => self.leaves_after_save = self.save(),
            Answer::Discard => {
                self.revert_to_file();
                if question == Some(Question::Unsaved) {
                    self.requests.push(Transition::Leave.into());
                }
            }
            Answer::Next | Answer::KeepEditing => match question {
                Some(Question::Recovered { shown, count }) if answer == Answer::Next => {
                    self.show_backup((shown + 1) % count)
                }
                Some(Question::Recovered { .. }) => self.keep_backup(),
                Some(Question::Conflict) => self.buffer.file.settle_conflict(&self.buffer.document),
                _ => self.requests.push(Request::CancelClosing),
            },
        }
    }
}

/// Compiles a level's text into a level that can be played. The error tells the user of its first mistake.
fn playable(document: Document) -> Result<Arc<Level>, String> {
    let Compiled { level, mistakes, .. } = Compiled::of(document);
    match mistakes.first() {
        Some(mistake) => Err(format!("Mend this first. {}", mistake.text)),
        None => Ok(level),
    }
}
