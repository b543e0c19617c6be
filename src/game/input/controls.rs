//! Keys and pads: what is held, and what has happened in this pass of the loop.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::{Labels, first_buttons};
use super::nav::Nav;
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;
use crate::game::platform::{DeviceEvent, PadId, PadModel};
use crate::game::storage::config::Settings;
use crate::game::view::KeyNames;
use crate::game::world::sim::Input;

/// The order that a player's keys and buttons come in.
const ACTIONS: [Input; 4] = [Input::LEFT, Input::RIGHT, Input::JUMP, Input::BULLET_TIME];

#[derive(Default)]
pub struct Controls {
    pub events: Vec<DeviceEvent>,
    /// The pads that are plugged in, and the model of each.
    pub pads: BTreeMap<PadId, PadModel>,
    pub labels: Labels,
    keys: BTreeSet<Key>,
    pad_buttons: BTreeSet<(PadId, Pad)>,
    /// Without the focus, pads are followed but count for nothing. So a stick that is held all the
    /// while works again at once.
    has_lost_focus: bool,
}

impl Controls {
    pub fn add(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::KeyDown { key, repeat: false, .. } | DeviceEvent::AltEnter(key) => drop(self.keys.insert(key)),
            DeviceEvent::KeyUp(key) => drop(self.keys.remove(&key)),
            DeviceEvent::Pad(id, pad, true) => drop(self.pad_buttons.insert((id, pad))),
            DeviceEvent::Pad(id, pad, false) => drop(self.pad_buttons.remove(&(id, pad))),
            DeviceEvent::PadPlugged(id, ref model) => drop(self.pads.insert(id, model.clone())),
            DeviceEvent::PadUnplugged(id) => {
                self.pads.remove(&id);
                self.pad_buttons.retain(|held| held.0 != id);
            }
            DeviceEvent::FocusLost => {
                self.keys.clear();
                self.has_lost_focus = true;
            }
            DeviceEvent::Blocked => self.keys.clear(),
            DeviceEvent::FocusGained => self.has_lost_focus = false,
            _ => {}
        }
        if !(self.has_lost_focus && matches!(event, DeviceEvent::Pad(..))) {
            self.update_labels(&event);
            self.events.push(event);
        }
    }

    fn update_labels(&mut self, event: &DeviceEvent) {
        match event {
            DeviceEvent::Layout(layout) => self.labels.layout.clone_from(layout),
            DeviceEvent::PadPlugged(_, model) if !self.labels.is_on_pad => self.labels.make = model.make,
            DeviceEvent::Pad(id, _, true) => {
                self.labels.make = self.pads.get(id).map(|model| model.make).unwrap_or_default();
                self.labels.is_on_pad = true;
            }
            DeviceEvent::KeyDown { .. } | DeviceEvent::Mouse(..) | DeviceEvent::PadUnplugged(_) => {
                self.labels.is_on_pad = false
            }
            _ => {}
        }
    }

    /// For a player who has the keyboard and every pad to themselves.
    pub fn solo_key_names(&self, settings: &Settings) -> KeyNames {
        if self.labels.is_on_pad {
            first_buttons(settings.pad_buttons(), self.labels.make)
        } else {
            self.labels.first_keys(settings.solo_keys())
        }
    }

    /// Whether the key went down in this pass.
    pub fn pressed(&self, key: Key) -> bool {
        self.events
            .iter()
            .any(|event| matches!(*event, DeviceEvent::KeyDown { key: down, repeat: false, .. } if down == key))
    }

    /// The pads on which the button went down in this pass.
    pub fn pads_that_pressed(&self, button: Pad) -> impl Iterator<Item = PadId> {
        self.events.iter().filter_map(move |event| match *event {
            DeviceEvent::Pad(id, pad, true) if pad == button => Some(id),
            _ => None,
        })
    }

    /// Whether the button went down in this pass, on any pad.
    pub fn pad_pressed(&self, button: Pad) -> bool {
        self.pads_that_pressed(button).next().is_some()
    }

    /// The input of a player with these keys and buttons for each action, on the pads for which
    /// `is_theirs` holds. One that went down and up again within the pass counts.
    pub fn input(&self, keys: [&[Key]; 4], buttons: [&[Pad]; 4], is_theirs: impl Fn(PadId) -> bool) -> Input {
        let by_key = |&key: &Key| {
            self.keys.contains(&key) || self.pressed(key) || self.events.contains(&DeviceEvent::AltEnter(key))
        };
        let by_button = |&button: &Pad| {
            let is_held = self.pad_buttons.iter().any(|&(id, pad)| pad == button && is_theirs(id));
            (is_held && !self.has_lost_focus) || self.pads_that_pressed(button).any(&is_theirs)
        };
        let is_down = |nth: usize| keys[nth].iter().any(by_key) || buttons[nth].iter().any(by_button);
        (0..).zip(ACTIONS).fold(Input::NONE, |input, (nth, action)| input | action.when(is_down(nth)))
    }

    /// The press that chose something in a menu is not a jump as well, and nor is a Back that has closed one.
    pub fn spend_accept(&mut self) {
        for event in self.events.iter().filter(|event| matches!(Nav::of(event, false), Some(Nav::Accept | Nav::Back))) {
            match *event {
                DeviceEvent::KeyDown { key, .. } => drop(self.keys.remove(&key)),
                DeviceEvent::Pad(id, pad, _) => drop(self.pad_buttons.remove(&(id, pad))),
                _ => {}
            }
        }
        self.events.clear();
    }
}
