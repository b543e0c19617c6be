//! Routing the editor's input: from an event to an action, and from an action to the part that carries it out.

use std::sync::Arc;

use super::buffer::Selection;
use super::gesture::Gesture;
use super::preview::Compiled;
use super::property::Property;
use super::state::Editor;
use super::toolbox::Tool;
use super::widget::{Action, Answer, Page, Question};
use crate::game::input::Field;
use crate::game::modes::Transition;
use crate::game::platform::key::Key;
use crate::game::platform::{DeviceEvent, MouseButton};
use crate::game::ui::Request;
use crate::game::world::level::kinds::Form;
use crate::game::world::level::{Area, Document, Section};
use crate::game::world::sim::{Cell, Level};

/// An arrow key scrolls the editor's map by this many pixels.
const PAN_STEP: i32 = 48;

impl Editor {
    /// Acts on one input event, such as a key press or a move of the mouse.
    pub fn handle(&mut self, event: &DeviceEvent) {
        let is_typing = self.is_typing();
        match *event {
            DeviceEvent::Pointer(x, y) => self.move_pointer(x, y),
            DeviceEvent::Mouse(button, true) => self.press(button),
            DeviceEvent::Mouse(_, false) | DeviceEvent::FocusLost if self.gesture.is_some() => self.finish_edit(),
            DeviceEvent::Wheel(notches) => match self.pointed_action() {
                Some(Action::Change(property)) => self.cycle(&property, notches.signum()),
                None if self.gesture.is_none() => self.viewport.zoom(notches),
                _ => {}
            },
            DeviceEvent::KeyDown { key: Key::ESCAPE, .. } if is_typing => self.panel.typing = None,
            DeviceEvent::KeyDown { key: Key::ENTER | Key::KEYPAD_ENTER | Key::TAB, .. } if is_typing => {
                self.finish_edit()
            }
            DeviceEvent::KeyDown { letter: Some('s'), ctrl: true, .. } if is_typing => self.act(Action::Save),
            DeviceEvent::KeyDown { key, letter, ctrl, repeat } if !is_typing => {
                let Some(action) = self.action_of(key, letter, ctrl) else { return };
                if !repeat || matches!(action, Action::Undo | Action::Redo | Action::Pan(_) | Action::NudgeTime(_)) {
                    self.act(action);
                }
            }
            _ => {
                if let Some((_, field)) = &mut self.panel.typing {
                    field.edit(event);
                }
            }
        }
    }

    fn move_pointer(&mut self, x: i32, y: i32) {
        let (before, cell_before) = (self.viewport.pointer, self.viewport.pointed_cell());
        self.viewport.pointer = (x, y);
        match self.gesture {
            Some(Gesture::Pan) => self.viewport.pan((x - before.0, y - before.1), self.buffer.document.size()),
            Some(Gesture::Slider) => self.timeline.drag_to(x),
            Some(_) if self.viewport.pointed_cell() != cell_before => self.update_gesture(),
            _ => {}
        }
    }

    /// Applies the mouse drag that is in progress, if any, at the map cell that is under the pointer.
    fn update_gesture(&mut self) {
        if let Some(gesture) = &mut self.gesture {
            gesture.update(self.viewport.pointed_cell(), &mut self.buffer, &mut self.preview);
        }
        self.buffer.refresh_selection();
    }

    /// Acts on a press of a mouse button. A press on the map that ends typing does nothing else.
    fn press(&mut self, button: MouseButton) {
        let (was_typing, cell) = (self.is_typing(), self.viewport.pointed_cell());
        self.finish_edit();
        match (self.pointed_action(), button) {
            (None, _) if !was_typing => {
                match self.toolbox.press(button, cell, &mut self.buffer, &self.preview) {
                    Ok(gesture) => self.gesture = gesture,
                    Err(message) => self.say(message),
                }
                self.update_gesture();
            }
            (Some(action), MouseButton::Left) => self.act(action),
            (Some(Action::Change(property)), MouseButton::Right) => self.cycle(&property, -1),
            _ => {}
        }
    }

    /// Returns the editor command that a key press stands for, if any. While a dialog is open, only the keys that
    /// answer it count.
    fn action_of(&self, key: Key, letter: Option<char>, ctrl: bool) -> Option<Action> {
        if let Some(question) = self.question {
            let &(answer, ..) = question.answers().iter().find(|&&(answer, shortcut, _)| {
                letter == Some(shortcut) || (key == Key::ESCAPE && answer == Answer::KeepEditing)
            })?;
            return Some(Action::Answer(answer));
        }
        Some(match (letter, ctrl) {
            (Some('z'), true) => Action::Undo,
            (Some('y'), true) => Action::Redo,
            (Some('s'), true) => Action::Save,
            (Some('c'), true) => Action::Copy,
            (Some('x'), true) => Action::Cut,
            (Some('v'), true) => Action::Paste,
            (Some('b'), false) => Action::Tool(Tool::Paint),
            (Some('f'), false) => Action::Tool(Tool::Fill),
            (Some('v'), false) => Action::Tool(Tool::Select),
            (Some('i'), false) => Action::Pick,
            (Some('p'), false) => Action::ToggleSearch,
            (Some('l'), false) => Action::TogglePage(Page::Level),
            (Some('k'), false) => Action::TogglePage(Page::Clocks(0)),
            (Some('m'), false) => Action::ToggleWholeMap,
            _ => match key {
                Key::TAB => Action::TestPlay,
                Key::SPACE => Action::ToggleTime,
                Key::COMMA => Action::NudgeTime(-1),
                Key::PERIOD => Action::NudgeTime(1),
                Key::DELETE | Key::BACKSPACE => Action::Delete,
                Key::LEFT => Action::Pan((1, 0)),
                Key::RIGHT => Action::Pan((-1, 0)),
                Key::UP => Action::Pan((0, 1)),
                Key::DOWN => Action::Pan((0, -1)),
                Key::ESCAPE => Action::Back,
                _ => return None,
            },
        })
    }

    /// Carries out one of the user's editor commands as one undo step, and tells the user if it cannot be done.
    pub(super) fn act(&mut self, action: Action) {
        // Scrolling is the one action that does not end a drag, so that a drag can reach beyond the screen.
        if let Action::Pan((dx, dy)) = action {
            self.viewport.pan((dx * PAN_STEP, dy * PAN_STEP), self.buffer.document.size());
            return self.update_gesture();
        }
        self.finish_edit();
        if let Err(message) = self.try_act(action) {
            self.say(message);
        }
        self.buffer.commit();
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
            Action::Save => buffer.file.save(buffer.document.clone()),
            Action::Copy => self.requests.push(Request::Say(buffer.copy().into())),
            Action::Cut => {
                self.requests.push(Request::Say(buffer.copy().into()));
                buffer.delete();
            }
            Action::Paste => {
                buffer.paste(cell)?;
                self.toolbox.tool = Tool::Select;
            }
            Action::Delete => buffer.delete(),
            Action::TestPlay => self.test_play()?,
            Action::ToggleSearch if self.search.percent().is_some() => self.search.cancel(),
            Action::ToggleSearch => self.search.start(buffer.document.clone(), playable(buffer.document.clone())?),
            Action::ToggleWholeMap => {
                let is_pointer_on_map = self.pointed_action().is_none();
                self.viewport.toggle_whole_map(self.buffer.document.size(), is_pointer_on_map);
            }
            Action::ShowProblem(cell) => self.viewport.centre_on(cell),
            Action::ToggleTime => self.timeline.is_running = !self.timeline.is_running,
            Action::NudgeTime(tenths) => self.timeline.nudge(tenths),
            Action::DragTime => {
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
                let name = buffer.document.free_name(Section::Clocks, "Clock");
                buffer.document.add(Section::Clocks, vec![format!("{name}: scale=1")]);
            }
            Action::RemoveClock(name) => buffer.document.remove(Section::Clocks, &name),
            Action::Back if !matches!(buffer.selection, Selection::Nothing) => buffer.selection = Selection::Nothing,
            Action::Back if self.panel.page.is_some() => self.panel.page = None,
            Action::Back if self.search.percent().is_some() => self.search.cancel(),
            Action::Back | Action::Leave => self.ask_to_leave(),
            Action::Answer(answer) => self.answer(answer),
        }
        Ok(())
    }

    /// Changes a value in the side panel to its next choice or number, or with a `direction` of -1 to the one before.
    fn cycle(&mut self, property: &Property, direction: i32) {
        self.finish_edit();
        if let Some(value) = property.next_value(direction, &self.buffer, &self.preview) {
            self.write(property, &value);
        }
        self.finish_edit();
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
            Answer::Save => {
                self.leaves_after_save = true;
                self.buffer.file.save(self.buffer.document.clone());
            }
            Answer::Discard => {
                self.revert_to_file();
                if question == Some(Question::Unsaved) {
                    self.requests.push(Transition::Leave.into());
                }
            }
            Answer::KeepEditing => self.requests.push(Request::CancelClosing),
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
