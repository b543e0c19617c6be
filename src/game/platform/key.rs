//! Keys by their position on the keyboard, and their names in the settings.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use super::binding::{Bindable, is_same_name};
use crate::game::files::text;

/// A key, identified by its position on the keyboard: a USB HID usage id, which is also SDL's scancode. A key is named
/// for what a US keyboard has in that position, so `W`, `A`, `S` and `D` are the same physical keys on any layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(pub u16);

impl Key {
    pub const A: Self = Self(4);
    pub const D: Self = Self(7);
    pub const I: Self = Self(12);
    pub const J: Self = Self(13);
    pub const L: Self = Self(15);
    pub const R: Self = Self(21);
    pub const S: Self = Self(22);
    pub const U: Self = Self(24);
    pub const W: Self = Self(26);
    pub const X: Self = Self(27);
    pub const Y: Self = Self(28);
    pub const Z: Self = Self(29);
    pub const DIGIT_1: Self = Self(30);
    pub const DIGIT_2: Self = Self(31);
    pub const DIGIT_4: Self = Self(33);
    pub const DIGIT_3: Self = Self(32);
    pub const ENTER: Self = Self(40);
    pub const ESCAPE: Self = Self(41);
    pub const BACKSPACE: Self = Self(42);
    pub const TAB: Self = Self(43);
    pub const SPACE: Self = Self(44);
    pub const COMMA: Self = Self(54);
    pub const PERIOD: Self = Self(55);
    pub const F1: Self = Self(58);
    pub const F2: Self = Self(59);
    pub const F3: Self = Self(60);
    pub const F5: Self = Self(62);
    pub const F6: Self = Self(63);
    pub const F11: Self = Self(68);
    pub const INSERT: Self = Self(73);
    pub const HOME: Self = Self(74);
    pub const PAGE_UP: Self = Self(75);
    pub const DELETE: Self = Self(76);
    pub const END: Self = Self(77);
    pub const PAGE_DOWN: Self = Self(78);
    pub const RIGHT: Self = Self(79);
    pub const LEFT: Self = Self(80);
    pub const DOWN: Self = Self(81);
    pub const UP: Self = Self(82);
    pub const KEYPAD_MINUS: Self = Self(86);
    pub const KEYPAD_ENTER: Self = Self(88);
    pub const KEYPAD_4: Self = Self(92);
    pub const KEYPAD_6: Self = Self(94);
    pub const KEYPAD_8: Self = Self(96);
    pub const KEYPAD_0: Self = Self(98);
    pub const LEFT_SHIFT: Self = Self(225);
    pub const RIGHT_SHIFT: Self = Self(229);

    /// Returns the letter, digit and punctuation keys, whose characters depend on the keyboard layout.
    pub fn typing_keys() -> impl Iterator<Item = Self> {
        (4..=39).chain(45..=56).chain([100]).map(Self)
    }

    /// Returns the key that types the given punctuation mark, without Shift, on a US keyboard.
    pub fn of_punctuation(mark: char) -> Option<Self> {
        (45..=49).chain(51..).zip("-=[]\\;'`,./".chars()).find(|&(_, typed)| typed == mark).map(|(id, _)| Self(id))
    }
}

impl Bindable for Key {
    const NOUN: &str = "key";
    const MAX_PER_ACTION: usize = 4;

    fn is_reserved(self) -> bool {
        matches!(self, Self::ESCAPE | Self::BACKSPACE | Self::F3 | Self::F5 | Self::F6 | Self::F11)
    }
}

/// The number of scancodes that SDL has. Every key's id is below this number.
const ID_LIMIT: u16 = 512;

/// The names of the keys, in groups with consecutive ids. Each entry has the id of a group's first key, and then the
/// names of all its keys.
const NAMES: [(u16, &str); 11] = [
    (4, "A,B,C,D,E,F,G,H,I,J,K,L,M,N,O,P,Q,R,S,T,U,V,W,X,Y,Z,1,2,3,4,5,6,7,8,9,0"),
    (40, "Enter,Escape,Backspace,Tab,Space,Minus,Equals,Left Bracket,Right Bracket,Backslash"),
    (51, "Semicolon,Apostrophe,Grave,Comma,Period,Slash,Caps Lock"),
    (58, "F1,F2,F3,F4,F5,F6,F7,F8,F9,F10,F11,F12"),
    (70, "Print Screen,Scroll Lock,Pause,Insert,Home,Page Up,Delete,End,Page Down,Right,Left,Down,Up"),
    (83, "Num Lock,Keypad Divide,Keypad Multiply,Keypad Minus,Keypad Plus,Keypad Enter"),
    (89, "Keypad 1,Keypad 2,Keypad 3,Keypad 4,Keypad 5,Keypad 6,Keypad 7,Keypad 8,Keypad 9,Keypad 0"),
    (99, "Keypad Period"),
    (101, "Menu"),
    (224, "Left Ctrl,Left Shift,Left Alt,Left Super"),
    (228, "Right Ctrl,Right Shift,Right Alt,Right Super"),
];

/// Alternative names for some keys, which the game accepts in the settings file but never writes.
const ALIASES: [(Key, &str); 7] = [
    (Key::ESCAPE, "Esc"),
    (Key::ENTER, "Return"),
    (Key::SPACE, "Space Bar"),
    (Key::LEFT, "Left Arrow"),
    (Key::RIGHT, "Right Arrow"),
    (Key::UP, "Up Arrow"),
    (Key::DOWN, "Down Arrow"),
];

fn named_keys() -> impl Iterator<Item = (Key, &'static str)> {
    NAMES.into_iter().flat_map(|(first, names)| (first..).map(Key).zip(names.split(','))).chain(ALIASES)
}

/// Writes the key's name, such as `Left Shift`. A key that has no name is written by its id, as in `Key 135`.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match named_keys().find(|(key, _)| key == self) {
            Some((_, name)) => f.pad(name),
            None => f.pad(&format!("Key {}", self.0)),
        }
    }
}

/// Parses a key's name, such as `Left Shift` or `Key 135`, ignoring case, spaces and underscores.
impl FromStr for Key {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let by_name = named_keys().find(|(_, known)| is_same_name(known, name)).map(|(key, _)| key);
        let squeezed = name.replace([' ', '\t', '_'], "").to_ascii_lowercase();
        let by_id = || squeezed.strip_prefix("key")?.parse().ok().filter(|id| (1..ID_LIMIT).contains(id)).map(Key);
        by_name.or_else(by_id).with_context(|| {
            let hint = match text::nearest(name, named_keys().map(|(_, name)| name)) {
                Some(nearest) => format!("the nearest is {nearest}"),
                None => "names look like A, Space, Comma, Left Shift and Keypad 4".to_owned(),
            };
            format!("no key is called \"{}\"; {hint}", text::plain(name, 24))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_reads_back_from_its_name() {
        for key in (1..ID_LIMIT).map(Key) {
            assert_eq!(key.to_string().parse::<Key>().unwrap(), key);
        }
    }

    #[test]
    fn names_stand_at_their_usb_ids_in_any_spelling() {
        let ids = [("z", 29), ("0", 39), ("BACKSLASH", 49), ("caps_lock", 57), ("f12", 69), ("up arrow", 82)];
        for (name, id) in ids.into_iter().chain([("keypad4", 92), ("RightCtrl", 228), ("key 135", 135)]) {
            assert_eq!(name.parse::<Key>().unwrap(), Key(id), "{name}");
        }
    }

    #[test]
    fn constants_are_the_keys_that_they_name() {
        let keys = [Key::A, Key::D, Key::S, Key::W, Key::X, Key::Z, Key::F3, Key::F5, Key::F6, Key::F11];
        assert_eq!(keys.map(|key| key.to_string()).join(" "), "A D S W X Z F3 F5 F6 F11");
        let keys = [Key::ENTER, Key::ESCAPE, Key::BACKSPACE, Key::SPACE, Key::COMMA, Key::PERIOD, Key::KEYPAD_ENTER];
        assert_eq!(keys.map(|key| key.to_string()).join(" "), "Enter Escape Backspace Space Comma Period Keypad Enter");
        let keys = [Key::HOME, Key::END, Key::LEFT, Key::RIGHT, Key::UP, Key::DOWN, Key::LEFT_SHIFT];
        assert_eq!(keys.map(|key| key.to_string()).join(" "), "Home End Left Right Up Down Left Shift");
        let keys = [Key::INSERT, Key::DELETE];
        assert_eq!(keys.map(|key| key.to_string()).join(" "), "Insert Delete");
    }

    #[test]
    fn unknown_name_is_refused_with_the_nearest() {
        assert!("Spcae".parse::<Key>().unwrap_err().to_string().ends_with("the nearest is Space"));
        for name in ["", "Key 0", "Key 512", "Key -1", "é"] {
            assert!(name.parse::<Key>().is_err(), "{name}");
        }
    }
}
