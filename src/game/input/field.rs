//! A text field: one line of text that the user edits.

use std::mem;

use tui_input::{Input, InputRequest};

use crate::game::files::text;
use crate::game::platform::DeviceEvent;
use crate::game::platform::key::Key;
use crate::game::view::menu::page::Row;

/// A `Field` is a one-line text field, with a label, a caret and a limit on its length.
pub struct Field {
    label: &'static str,
    max_chars: usize,
    is_secret: bool,
    input: Input,
    /// This is true while all of the field's text is selected, as it is at first and after Ctrl-A.
    is_selected: bool,
}

impl Field {
    pub fn new(label: &'static str, max_chars: usize, text: &str) -> Self {
        Self { label, max_chars, is_secret: false, input: Input::new(text.into()), is_selected: true }
    }

    /// Returns this text field changed to show a star for each character, as for a password.
    pub fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn set_text(&mut self, text: &str) {
        self.input = Input::new(text.into());
        self.is_selected = true;
    }

    /// Acts on a key or on typed text. Returns a message for the user if some of the text did not fit.
    pub fn edit(&mut self, event: &DeviceEvent) -> Option<String> {
        match *event {
            DeviceEvent::Text(ref typed) => {
                if mem::take(&mut self.is_selected) {
                    self.input.reset();
                }
                let is_plain = |&c: &char| c == ' ' || !text::plain(&c.to_string(), 1).is_empty();
                if !typed.chars().filter(is_plain).all(|c| self.insert(c)) {
                    return Some(format!("This takes at most {} characters", self.max_chars));
                }
            }
            DeviceEvent::KeyDown { letter: Some('a'), ctrl: true, .. } => {
                self.input.handle(InputRequest::GoToEnd);
                self.is_selected = true;
            }
            DeviceEvent::KeyDown { key, letter, ctrl, .. } => {
                if let Some(request) = edit_for_key(key, letter, ctrl) {
                    let clears = mem::take(&mut self.is_selected) && matches!(key, Key::BACKSPACE | Key::DELETE);
                    self.input.handle(if clears { InputRequest::DeleteLine } else { request });
                }
            }
            _ => {}
        }
        None
    }

    /// Inserts a character at the caret if the field has room for it. A combining accent joins the letter before the
    /// caret, and so needs no room.
    fn insert(&mut self, c: char) -> bool {
        let mut before: String = self.text().chars().take(self.input.cursor()).collect();
        let after = &self.text()[before.len()..];
        before.push(c);
        let before = text::composed(&before);
        let caret = before.chars().count();
        let fits = caret + after.chars().count() <= self.max_chars;
        if fits {
            self.input = Input::new(format!("{before}{after}")).with_cursor(caret);
        }
        fits
    }

    /// Returns the menu row that shows this text field.
    pub fn row(&self) -> Row {
        let value = if self.is_secret { "*".repeat(self.text().chars().count()) } else { self.text().into() };
        let caret = Some(self.input.cursor());
        Row { label: self.label.into(), value, caret, is_selected: self.is_selected, ..Row::default() }
    }
}

fn edit_for_key(key: Key, letter: Option<char>, ctrl: bool) -> Option<InputRequest> {
    Some(match (key, ctrl) {
        (Key::LEFT, false) => InputRequest::GoToPrevChar,
        (Key::LEFT, true) => InputRequest::GoToPrevWord,
        (Key::RIGHT, false) => InputRequest::GoToNextChar,
        (Key::RIGHT, true) => InputRequest::GoToNextWord,
        (Key::HOME, _) => InputRequest::GoToStart,
        (Key::END, _) => InputRequest::GoToEnd,
        (Key::BACKSPACE, false) => InputRequest::DeletePrevChar,
        (Key::BACKSPACE, true) => InputRequest::DeletePrevWord,
        (Key::DELETE, false) => InputRequest::DeleteNextChar,
        (Key::DELETE, true) => InputRequest::DeleteNextWord,
        (_, true) if letter == Some('u') => InputRequest::DeleteLine,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns what a field that holds `text` holds after `keys` are pressed. Each word of `keys` is a key's name, a
    /// `^` and a key's name for Ctrl with that key, or a `+` and text to type.
    fn edited(text: &str, keys: &str) -> String {
        let mut field = Field::new("", 12, text);
        for word in keys.split(' ') {
            field.edit(&match word.strip_prefix('+') {
                Some(typed) => DeviceEvent::Text(typed.into()),
                None => {
                    let name = word.trim_start_matches('^');
                    let letter = name.parse().ok();
                    DeviceEvent::KeyDown {
                        key: name.parse().unwrap(),
                        letter,
                        repeat: false,
                        ctrl: name != word,
                        shift: false,
                    }
                }
            });
        }
        field.text().into()
    }

    #[test]
    fn ordinary_keys_edit_at_the_caret() {
        assert_eq!(edited("töwer", "Left Left Left Backspace +o"), "tower");
        assert_eq!(edited("tower", "Home Delete +p Right +- End +s"), "po-wers");
        assert_eq!(edited("tower:99", "End ^Backspace +7"), "tower:7");
        assert_eq!(edited("tower", "u Left ^u +a"), "a");
    }

    #[test]
    fn text_is_selected_at_first_and_after_ctrl_a_so_that_typing_replaces_it() {
        assert_eq!(edited("tower", "+a +b"), "ab");
        assert_eq!(edited("tower", "Home +a ^a Backspace +b"), "b");
    }

    #[test]
    fn accent_joins_its_letter_even_in_a_full_field() {
        assert_eq!(edited("", "+abcdefghijke +\u{301} +x"), "abcdefghijké");
        assert_eq!(edited("", "+Zoe\u{308} Backspace"), "Zo");
    }

    #[test]
    fn paste_loses_its_control_characters_and_what_does_not_fit() {
        assert_eq!(edited("[]", "Left +\x1ba\u{202e}bcdefghijklmnop"), "[abcdefghij]");
    }
}
