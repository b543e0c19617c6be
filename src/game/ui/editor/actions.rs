//! What a key or a button does.

use std::sync::Arc;

use super::bars::{Action, Answer};
use super::preview::Compiled;
use super::state::{
    Drag, Editor, LONGEST_TIME, MAP_BOTTOM, MAP_MIDDLE, MAP_TOP, Question, Selection, Sheet, Tool, Wish,
};
use crate::game::platform::key::Key;
use crate::game::platform::{DeviceEvent, MouseButton};
use crate::game::view::WIDTH;
use crate::game::view::editor::map::Chart;
use crate::game::world::level::{Area, Document, Section};
use crate::game::world::sim::{Cell, Level};

/// An arrow key moves the map by this many pixels.
const PAN_STEP: i32 = 48;

impl Editor {
    pub fn handle(&mut self, event: &DeviceEvent) {
        match *event {
            DeviceEvent::Pointer(x, y) => self.point_at(x, y),
            DeviceEvent::Mouse(button, true) => self.press(button),
            DeviceEvent::Mouse(_, false) | DeviceEvent::FocusLost if self.drag.is_some() => self.finish_gesture(),
            DeviceEvent::Wheel(notches) => match self.pointed_action() {
                Some(Action::Change(slot)) => self.step(&slot, notches.signum()),
                None if self.drag.is_none() => self.chart = self.chart.zoomed(notches, self.pointer),
                _ => {}
            },
            DeviceEvent::KeyDown { key: Key::ESCAPE, .. } if self.is_typing() => self.typing = None,
            DeviceEvent::KeyDown { key: Key::ENTER | Key::KEYPAD_ENTER | Key::TAB, .. } if self.is_typing() => {
                self.finish_gesture()
            }
            DeviceEvent::KeyDown { letter: Some('s'), ctrl: true, .. } if self.is_typing() => self.act(Action::Save),
            DeviceEvent::KeyDown { key, letter, ctrl, repeat } if !self.is_typing() => {
                let action = self.action_of(key, letter, ctrl);
                let may_repeat =
                    matches!(action, Some(Action::Undo | Action::Redo | Action::Pan(_) | Action::StepTime(_)));
                action.filter(|_| may_repeat || !repeat).into_iter().for_each(|action| self.act(action));
            }
            _ => self.typing.iter_mut().for_each(|(_, field)| field.edit(event)),
        }
    }

    fn point_at(&mut self, x: i32, y: i32) {
        let (before, cell_before) = (self.pointer, self.pointed_cell());
        self.pointer = (x, y);
        match self.drag {
            Some(Drag::Pan) => self.chart = self.chart.panned((x - before.0, y - before.1), self.document().size()),
            Some(Drag::Slider) => self.slide(),
            Some(_) if self.pointed_cell() != cell_before => self.drag_on_the_map(),
            _ => {}
        }
    }

    fn press(&mut self, button: MouseButton) {
        let was_typing = self.is_typing();
        self.finish_gesture();
        match (self.pointed_action(), button) {
            (None, _) if was_typing => {}
            (None, _) => self.press_on_the_map(button),
            (Some(action), MouseButton::Left) => self.act(action),
            (Some(Action::Change(slot)), MouseButton::Right) => self.step(&slot, -1),
            _ => {}
        }
    }

    fn action_of(&self, key: Key, letter: Option<char>, ctrl: bool) -> Option<Action> {
        if let Some(question) = self.question {
            let is_it = |&&(answer, shortcut, _): &&(Answer, char, &str)| {
                letter == Some(shortcut)
                    || (key == Key::ESCAPE && answer == question.answers()[question.answers().len() - 1].0)
            };
            return question.answers().iter().find(is_it).map(|&(answer, ..)| Action::Answer(answer));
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
            (Some('i'), false) => Action::PickAtOnce,
            (Some('p'), false) => Action::Prove,
            (Some('l'), false) => Action::Sheet(Sheet::Level),
            (Some('k'), false) => Action::Sheet(Sheet::Clocks(0)),
            (Some('m'), false) => Action::WholeMap,
            _ => match key {
                Key::TAB => Action::Play,
                Key::SPACE => Action::RunTime,
                Key::COMMA => Action::StepTime(-1),
                Key::PERIOD => Action::StepTime(1),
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

    pub(super) fn act(&mut self, action: Action) {
        if let Action::Pan((dx, dy)) = action {
            self.chart = self.chart.panned((dx * PAN_STEP, dy * PAN_STEP), self.document().size());
            return self.drag_on_the_map();
        }
        self.finish_gesture();
        if matches!(action, Action::Paste | Action::AddClock) && !self.can_add_lines() {
            return;
        }
        match action {
            Action::Nothing | Action::Pan(_) => {}
            Action::Tool(tool) => self.tool = tool,
            Action::Brush(brush) => {
                self.brush = brush;
                self.tool = if self.tool == Tool::Fill { Tool::Fill } else { Tool::Paint };
                self.selection = Selection::Nothing;
            }
            Action::PickAtOnce => self.pick(),
            Action::Undo | Action::Redo => self.undo_or_redo(action == Action::Undo),
            Action::Save => self.file.save(self.document().clone()),
            Action::Copy => self.copy(),
            Action::Cut => {
                self.copy();
                self.delete();
            }
            Action::Paste => self.paste(),
            Action::Delete => self.delete(),
            Action::Play => self.play(),
            Action::Prove if self.proof.percent().is_some() => self.proof.cancel(),
            Action::Prove => self
                .compile(self.document().clone())
                .into_iter()
                .for_each(|level| self.proof.start(self.document().clone(), level)),
            Action::WholeMap => self.show_whole_map_or_come_back(),
            Action::ShowProblem(cell) => self.chart = Chart::on(cell, MAP_MIDDLE),
            Action::RunTime => self.time_runs = !self.time_runs,
            Action::StepTime(tenths) => self.time = (self.time + f64::from(tenths) / 10.0).clamp(0.0, LONGEST_TIME),
            Action::Slide => {
                self.drag = Some(Drag::Slider);
                self.slide();
            }
            Action::Sheet(sheet) => {
                let is_open = self.sheet == Some(sheet) && !matches!(self.selection, Selection::Object(_));
                self.sheet = (!is_open).then_some(sheet);
                self.selection = Selection::Nothing;
            }
            Action::Change(slot) => self.change(slot),
            Action::ResizeCorner => self.resizes_at_top_left = !self.resizes_at_top_left,
            Action::AddClock => {
                let (name, place) = (
                    self.document().free_name(Section::Clocks, "Clock"),
                    self.document().names(Section::Clocks).count(),
                );
                self.history.document.add(Section::Clocks, format!("{name}: scale=1"));
                self.sheet = Some(Sheet::Clocks(place));
            }
            Action::RemoveClock(name) => self.history.document.remove(Section::Clocks, &name),
            Action::Back => self.back(),
            Action::Leave => self.ask_to_leave(),
            Action::Answer(answer) => self.answer(answer),
        }
        self.history.settle();
    }

    fn undo_or_redo(&mut self, is_undo: bool) {
        if !(if is_undo { self.history.undo() } else { self.history.redo() }) {
            self.say(if is_undo { "There is nothing to undo" } else { "There is nothing to redo" });
        }
        // A marker or an area may be somewhere else now.
        if !matches!(&self.selection, Selection::Object(object) if !object.is_marker) {
            self.selection = Selection::Nothing;
        }
        self.refresh_selection();
    }

    fn copy(&mut self) {
        self.clip = match &self.selection {
            Selection::Nothing => return self.say("Select something first: V, and then drag"),
            Selection::Object(object) => self.document().copy(Area::of(object.cell)),
            &Selection::Area(area) => self.document().copy(area),
        };
        self.say("Ctrl+V puts it at the pointer");
    }

    fn paste(&mut self) {
        let cell = self.pointed_cell();
        match &self.clip {
            Some(clip) => {
                self.selection = Selection::Area(self.history.document.paste(clip, cell));
                self.tool = Tool::Select;
            }
            None => self.say("Nothing has been copied yet"),
        }
    }

    fn delete(&mut self) {
        match std::mem::take(&mut self.selection) {
            Selection::Nothing => {}
            Selection::Object(object) => self.history.document.remove_object(&object),
            Selection::Area(area) => self.history.document.erase(area),
        }
    }

    /// `None`, and a message, for a document with a mistake.
    fn compile(&mut self, document: Document) -> Option<Arc<Level>> {
        let Compiled { level, mistakes, .. } = Compiled::of(document);
        if let Some(mistake) = mistakes.first() {
            self.say(format!("Mend this first. {}", mistake.text));
        }
        mistakes.is_empty().then_some(level)
    }

    /// From the pointer if that is on the map, and else from the start.
    fn play(&mut self) {
        let mut document = self.document().clone();
        if let Some(cell) = self.air_at_the_pointer() {
            document.fill(Area::of(cell), 'P');
        }
        let level = self.compile(document);
        self.wishes.extend(level.map(Wish::Play));
    }

    /// At the pointer or just above it, and clear of levers and signs.
    fn air_at_the_pointer(&self) -> Option<Cell> {
        let ((x, y), objects) = (self.pointed_cell(), self.objects());
        let is_free = |&cell: &Cell| {
            matches!(self.document().symbol(cell), Some('.' | 'P'))
                && !objects.iter().any(|object| object.cell == cell && object.is_a_tile())
        };
        (0..4).map(|up| (x, y - up)).find(is_free).filter(|_| self.pointed_action().is_none())
    }

    fn show_whole_map_or_come_back(&mut self) {
        self.chart = if self.chart.is_full_size() {
            Chart::fitting(self.document().size(), (WIDTH - 8, MAP_BOTTOM - MAP_TOP), MAP_MIDDLE)
        } else {
            let at = if self.pointed_action().is_none() { self.pointer } else { MAP_MIDDLE };
            self.chart.zoomed(i32::MAX, at).panned((0, 0), self.document().size())
        };
    }

    /// Esc closes what is open, and with nothing open it leaves.
    fn back(&mut self) {
        if !matches!(self.selection, Selection::Nothing) {
            self.selection = Selection::Nothing;
        } else if self.sheet.is_some() {
            self.sheet = None;
        } else if self.proof.percent().is_some() {
            self.proof.cancel();
        } else {
            self.ask_to_leave();
        }
    }

    fn answer(&mut self, answer: Answer) {
        let question = self.question.take();
        match answer {
            Answer::Save => {
                self.is_leaving = true;
                self.file.save(self.document().clone());
            }
            Answer::Discard => {
                self.take_the_files_version();
                self.wishes.extend((question == Some(Question::Unsaved)).then_some(Wish::Leave));
            }
            Answer::GoOn => self.wishes.push(Wish::Stay),
        }
    }
}
