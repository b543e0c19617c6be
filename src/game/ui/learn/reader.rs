//! The reader's keys, gamepad buttons and clicks.

use super::PAGES;
use crate::game::input::Labels;
use crate::game::modes::{Bookmark, Start, Transition};
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;
use crate::game::platform::{DeviceEvent, MouseButton};
use crate::game::view::lesson::{Button, Buttons};

const CHOICE_KEYS: [Key; 4] = [Key::DIGIT_1, Key::DIGIT_2, Key::DIGIT_3, Key::DIGIT_4];

/// A `Reader` follows which page is open and how its knob is set. One more page follows those of [`PAGES`].
pub struct Reader {
    pub bookmark: Bookmark,
    /// The choices that have been pressed on this page and not yet acted on, by index.
    pub presses: Vec<usize>,
}

impl Reader {
    pub fn new(bookmark: Bookmark) -> Self {
        Self { bookmark, presses: Vec::from_iter(bookmark.choice) }
    }

    /// Returns the knob's value, or `""` on the last page.
    pub fn choice(&self) -> &'static str {
        PAGES.get(self.bookmark.page).map_or("", |page| page.words.choices[self.choice_index()])
    }

    fn choice_index(&self) -> usize {
        self.bookmark.choice.unwrap_or(PAGES.get(self.bookmark.page).map_or(0, |page| page.words.first_choice))
    }

    /// Acts on all of a frame's events in turn, and returns where to go if they have turned the page.
    pub fn handle(&mut self, events: &[DeviceEvent]) -> Option<Transition> {
        let open_page = self.bookmark.page;
        for event in events {
            let page = self.bookmark.page;
            match self.button_of(event) {
                Some(Button::Leave) => return Some(Transition::Leave),
                Some(Button::Next) if page == PAGES.len() => return Some(Transition::Leave),
                Some(Button::Next) => self.turn_to(page + 1),
                Some(Button::Back) if page > 0 => self.turn_to(page - 1),
                Some(Button::Choice(index)) if index < self.choices() => {
                    self.bookmark.choice = Some(index);
                    self.presses.push(index);
                }
                _ => {}
            }
        }
        (self.bookmark.page != open_page).then_some(Transition::Start(Start::Lesson(self.bookmark)))
    }

    fn turn_to(&mut self, page: usize) {
        (self.bookmark.page, self.bookmark.choice) = (page, None);
        self.presses.clear();
    }

    fn choices(&self) -> usize {
        PAGES.get(self.bookmark.page).map_or(0, |page| page.words.choices.len())
    }

    fn button_of(&mut self, event: &DeviceEvent) -> Option<Button> {
        match *event {
            DeviceEvent::Pointer(x, y) => {
                self.bookmark.pointer = Some((x, y));
                None
            }
            DeviceEvent::Mouse(MouseButton::Left, true) => self.buttons(&Labels::default()).pointed_at(),
            DeviceEvent::KeyDown { key, repeat: false, .. } => match key {
                Key::ESCAPE => Some(Button::Leave),
                Key::ENTER | Key::KEYPAD_ENTER => Some(Button::Next),
                Key::BACKSPACE => Some(Button::Back),
                _ => CHOICE_KEYS.iter().position(|&choice| choice == key).map(Button::Choice),
            },
            DeviceEvent::Pad(_, pad, true) => match pad {
                Pad::Start => Some(Button::Leave),
                Pad::RightShoulder => Some(Button::Next),
                Pad::LeftShoulder => Some(Button::Back),
                Pad::X => Some(Button::Choice((self.choice_index() + 1) % self.choices().max(1))),
                Pad::Y => Some(Button::Choice(self.choice_index())),
                _ => None,
            },
            _ => None,
        }
    }

    /// Returns the page's buttons, with the names of their keys, or of a gamepad's buttons if one is in use.
    pub fn buttons(&self, labels: &Labels) -> Buttons {
        let (page, choices) = (self.bookmark.page, self.choices());
        let named = |key, button, action| format!("{}: {action}", labels.either(key, button));
        let keys: Vec<_> = CHOICE_KEYS[..choices].iter().map(|&key| labels.key(key)).collect();
        let hint = match &keys[..] {
            [] => String::new(),
            _ if labels.is_on_pad => {
                format!("{}: next choice   {}: again", labels.button(Pad::X), labels.button(Pad::Y))
            }
            keys => format!("{} or a click: choose", keys.join(", ")),
        };
        Buttons {
            words: PAGES.get(page).map(|page| page.words),
            choice_keys: if labels.is_on_pad { Vec::new() } else { keys },
            back: (page > 0).then(|| named("Backspace", Pad::LeftShoulder, "back")),
            leave: named("Esc", Pad::Start, "leave"),
            next: named("Enter", Pad::RightShoulder, if page < PAGES.len() { "next page" } else { "finish" }),
            hint,
            pointer: self.bookmark.pointer,
        }
    }

    /// Returns the page's number and name, for its corner.
    pub fn place(&self) -> String {
        format!("{}, {} of {}", PAGES[self.bookmark.page].name, self.bookmark.page + 1, PAGES.len())
    }
}
