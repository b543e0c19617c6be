//! Routing the editor's input: from an event to a mouse drag, to the field that is being typed in, or to an action.

use super::buffer::Selection;
use super::gesture::Gesture;
use super::keys;
use super::property::Property;
use super::question::Question;
use super::state::Editor;
use super::toolbox::Tool;
use super::widget::{Action, Page};
use crate::game::platform::key::Key;
use crate::game::platform::{DeviceEvent, MouseButton};
use crate::game::ui::Request;

/// One notch of the mouse wheel scrolls the side panel's list by this many rows.
const ROWS_PER_NOTCH: i32 = 3;

impl Editor {
    /// Acts on one input event, such as a key press or a move of the mouse.
    pub fn handle(&mut self, event: &DeviceEvent) {
        let is_typing = self.panel.typing.is_some();
        match (event, self.question) {
            (&DeviceEvent::Pointer(x, y), _) => self.move_pointer(x, y),
            (&DeviceEvent::Mouse(button, true), _) => self.press(button),
            (DeviceEvent::Mouse(_, false) | DeviceEvent::FocusLost, _) if self.gesture.is_some() => self.end_input(),
            (&DeviceEvent::Wheel(notches), None) => self.turn_wheel(notches),
            (DeviceEvent::Clipboard(text), _) => self.clipboard.clone_from(text),
            (_, Some(question)) => match keys::answer_of(question, event) {
                Some(answer) => self.act(Action::Answer(answer)),
                None if question == Question::SaveAs => {
                    self.requests.extend(self.file_name.edit(event).map(Request::Say))
                }
                None => {}
            },
            (DeviceEvent::KeyDown { key: Key::ESCAPE, .. }, _) if is_typing => self.panel.typing = None,
            (DeviceEvent::KeyDown { key: Key::ESCAPE, .. }, _) if self.linking.is_some() => self.linking = None,
            (DeviceEvent::KeyDown { key: Key::ESCAPE, .. }, _) if self.gesture.is_some() => self.cancel_drag(),
            (DeviceEvent::KeyDown { key: Key::ENTER | Key::KEYPAD_ENTER | Key::TAB, .. }, _) if is_typing => {
                self.finish_edit();
            }
            (&DeviceEvent::KeyDown { key, letter, ctrl, shift, repeat }, _)
                if !is_typing || (ctrl && letter == Some('s')) =>
            {
                let Some(action) = keys::action_of(key, letter, ctrl, shift) else { return };
                if !repeat || matches!(action, Action::Undo | Action::Redo | Action::Pan(_) | Action::NudgeTime(_)) {
                    self.act(action);
                }
            }
            _ => {
                if let Some((_, field)) = &mut self.panel.typing {
                    self.requests.extend(field.edit(event).map(Request::Say));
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

    fn turn_wheel(&mut self, notches: i32) {
        match self.pointed_action() {
            Some(Action::Change(property)) => self.cycle(&property, notches.signum()),
            Some(_) if self.panel.page == Some(Page::List) => self.act(Action::ScrollList(-ROWS_PER_NOTCH * notches)),
            None if self.gesture.is_none() => self.viewport.zoom(notches),
            _ => {}
        }
    }

    /// Applies the mouse drag that is in progress, if any, at the map cell that is under the pointer.
    pub(super) fn update_gesture(&mut self) {
        if let Some(gesture) = &mut self.gesture {
            gesture.update(self.viewport.pointed_cell(), &mut self.buffer, &mut self.preview);
        }
        self.buffer.refresh_selection();
    }

    fn cancel_drag(&mut self) {
        self.gesture = None;
        self.buffer.cancel_drag();
        self.preview.pending_tiles.clear();
    }

    /// Acts on a press of a mouse button. A press on the map that ends typing does nothing else.
    fn press(&mut self, button: MouseButton) {
        let was_typing = self.is_typing();
        self.end_input();
        match (self.pointed_action(), button) {
            (None, _) if !was_typing => {
                if let Err(message) = self.press_on_map(button) {
                    self.say(message);
                }
            }
            (Some(action), MouseButton::Left) => self.act(action),
            (Some(Action::Change(property)), MouseButton::Right) => self.cycle(&property, -1),
            _ => {}
        }
    }

    /// Completes a link, or begins a mouse drag with the current tool. The error is a message for the user.
    fn press_on_map(&mut self, button: MouseButton) -> Result<(), String> {
        let cell = self.viewport.pointed_cell();
        if let Some(setting) = self.linking
            && button != MouseButton::Middle
        {
            if button == MouseButton::Left {
                self.link_with(setting, cell)?;
            }
            self.linking = None;
            self.finish_edit();
            return Ok(());
        }
        let is_on_the_selection = matches!(self.buffer.selection, Selection::Area(area) if area.contains(cell));
        let holds_it = is_on_the_selection && (button, self.toolbox.tool) == (MouseButton::Left, Tool::Select);
        if !holds_it && button != MouseButton::Middle {
            self.finish_edit();
        }
        self.buffer.begin_drag();
        self.gesture = self.toolbox.press(button, cell, &mut self.buffer, &self.preview)?;
        self.update_gesture();
        if self.gesture.is_none() {
            self.end_input();
        }
        Ok(())
    }

    /// Changes a value in the side panel to its next choice or number, or with a `direction` of -1 to the one before.
    pub(super) fn cycle(&mut self, property: &Property, direction: i32) {
        self.end_input();
        if let Some(value) = property.next_value(direction, &self.buffer, &self.preview) {
            self.write(property, &value);
        }
        self.end_input();
    }
}
