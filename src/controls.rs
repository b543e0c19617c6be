//! Keys and pads: what is held, and what has happened in this pass of the loop.

use std::collections::BTreeSet;

use crate::config::Settings;
use crate::key::Key;
use crate::platform::{DeviceEvent, Pad};
use crate::sim::Input;

/// What a key or a pad's button means in a menu.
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
    /// While `typing`, keys that write something mean nothing else.
    pub fn of(event: &DeviceEvent, typing: bool) -> Option<Self> {
        let (key, repeat) = match *event {
            DeviceEvent::KeyDown { key: Key::W | Key::A | Key::S | Key::D | Key::SPACE, .. } if typing => return None,
            DeviceEvent::KeyDown { key, repeat, .. } => (key, repeat),
            DeviceEvent::Pad(Pad::Up, true) => (Key::UP, false),
            DeviceEvent::Pad(Pad::Down, true) => (Key::DOWN, false),
            DeviceEvent::Pad(Pad::Left, true) => (Key::LEFT, false),
            DeviceEvent::Pad(Pad::Right, true) => (Key::RIGHT, false),
            DeviceEvent::Pad(Pad::Accept, true) => (Key::ENTER, false),
            DeviceEvent::Pad(Pad::Cancel | Pad::Start, true) => (Key::ESCAPE, false),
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

#[derive(Default)]
pub struct Controls {
    pub events: Vec<DeviceEvent>,
    keys: BTreeSet<Key>,
    pads: BTreeSet<Pad>,
}

impl Controls {
    pub fn add(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::KeyDown { key, repeat: false, .. } => drop(self.keys.insert(key)),
            DeviceEvent::KeyUp(key) => drop(self.keys.remove(&key)),
            DeviceEvent::Pad(pad, true) => drop(self.pads.insert(pad)),
            DeviceEvent::Pad(pad, false) => drop(self.pads.remove(&pad)),
            DeviceEvent::FocusLost => {
                self.keys.clear();
                self.pads.clear();
            }
            _ => {}
        }
        self.events.push(event);
    }

    /// Whether the key went down in this pass.
    pub fn pressed(&self, key: Key) -> bool {
        self.events
            .iter()
            .any(|event| matches!(*event, DeviceEvent::KeyDown { key: down, repeat: false, .. } if down == key))
    }

    pub fn pad_pressed(&self, pad: Pad) -> bool {
        self.events.contains(&DeviceEvent::Pad(pad, true))
    }

    /// A button that went down and up again within the pass counts.
    pub fn buttons(&self, settings: &Settings) -> Input {
        let bindings = [
            (Input::LEFT, &settings.key_left, Pad::Left),
            (Input::RIGHT, &settings.key_right, Pad::Right),
            (Input::JUMP, &settings.key_jump, Pad::Accept),
            (Input::BULLET_TIME, &settings.key_bullet_time, Pad::BulletTime),
        ];
        bindings.into_iter().fold(Input::NONE, |input, (button, keys, pad)| {
            let by_key = keys.iter().any(|key| self.keys.contains(key) || self.pressed(*key));
            input | button.when(by_key || self.pads.contains(&pad) || self.pad_pressed(pad))
        })
    }

    /// The press that chose something in a menu is not a jump as well.
    pub fn spend_accept(&mut self) {
        for event in self.events.iter().filter(|event| Nav::of(event, false) == Some(Nav::Accept)) {
            match event {
                DeviceEvent::KeyDown { key, .. } => self.keys.remove(key),
                _ => self.pads.remove(&Pad::Accept),
            };
        }
        self.events.clear();
    }
}
