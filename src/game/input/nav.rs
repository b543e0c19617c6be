//! Menu navigation with keys and gamepad buttons.

use crate::game::platform::DeviceEvent;
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;

/// A `Nav` is the menu action that a key or a gamepad button stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
}

impl Nav {
    /// Returns the menu action that an input event stands for, if any. While the user is `typing` in a text field, keys
    /// that type a character do not navigate.
    pub fn of(event: &DeviceEvent, typing: bool) -> Option<Self> {
        let (key, repeat) = match *event {
            DeviceEvent::KeyDown { key: Key::W | Key::A | Key::S | Key::D | Key::SPACE, .. } if typing => return None,
            DeviceEvent::KeyDown { key, repeat, .. } => (key, repeat),
            DeviceEvent::Pad(_, Pad::Up, true) => (Key::UP, false),
            DeviceEvent::Pad(_, Pad::Down, true) => (Key::DOWN, false),
            DeviceEvent::Pad(_, Pad::Left, true) => (Key::LEFT, false),
            DeviceEvent::Pad(_, Pad::Right, true) => (Key::RIGHT, false),
            DeviceEvent::Pad(_, Pad::A, true) => (Key::ENTER, false),
            DeviceEvent::Pad(_, Pad::B | Pad::Start, true) => (Key::ESCAPE, false),
            _ => return None,
        };
        match key {
            Key::UP | Key::W => Some(Self::Up),
            Key::DOWN | Key::S => Some(Self::Down),
            Key::LEFT | Key::A => Some(Self::Left),
            Key::RIGHT | Key::D => Some(Self::Right),
            Key::ENTER | Key::KEYPAD_ENTER | Key::SPACE if !repeat => Some(Self::Accept),
            Key::ESCAPE if !repeat => Some(Self::Back),
            _ => None,
        }
    }
}
