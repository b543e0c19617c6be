//! Keys and pads: what is held, and what has happened in this pass of the loop.

use std::collections::{BTreeMap, BTreeSet};

use super::nav::Nav;
use crate::key::Key;
use crate::platform::{DeviceEvent, Pad, PadId};
use crate::sim::Input;

/// Left, right, jump and bullet time: the order that a player's keys come in.
const ACTIONS: [(Input, Pad); 4] = [
    (Input::LEFT, Pad::Left),
    (Input::RIGHT, Pad::Right),
    (Input::JUMP, Pad::Accept),
    (Input::BULLET_TIME, Pad::BulletTime),
];

#[derive(Default)]
pub struct Controls {
    pub events: Vec<DeviceEvent>,
    /// The pads that are plugged in, and the model of each.
    pub pads: BTreeMap<PadId, String>,
    keys: BTreeSet<Key>,
    pad_buttons: BTreeSet<(PadId, Pad)>,
    /// Without the focus, pads are followed but count for nothing. So a stick that is held all the
    /// while works again at once.
    has_lost_focus: bool,
}

impl Controls {
    pub fn add(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::KeyDown { key, repeat: false, .. } => drop(self.keys.insert(key)),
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
            DeviceEvent::FocusGained => self.has_lost_focus = false,
            _ => {}
        }
        if !(self.has_lost_focus && matches!(event, DeviceEvent::Pad(..))) {
            self.events.push(event);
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

    /// The input of a player with these keys for each action, and with the pads for which `is_theirs`
    /// holds. A button that went down and up again within the pass counts.
    pub fn buttons(&self, keys: [&[Key]; 4], is_theirs: impl Fn(PadId) -> bool) -> Input {
        ACTIONS.into_iter().zip(keys).fold(Input::NONE, |input, ((action, button), keys)| {
            let by_key = keys.iter().any(|key| self.keys.contains(key) || self.pressed(*key));
            let is_held =
                !self.has_lost_focus && self.pad_buttons.iter().any(|&(id, pad)| pad == button && is_theirs(id));
            input | action.when(by_key || is_held || self.pads_that_pressed(button).any(&is_theirs))
        })
    }

    /// The press that chose something in a menu is not a jump as well.
    pub fn spend_accept(&mut self) {
        for event in self.events.iter().filter(|event| Nav::of(event, false) == Some(Nav::Accept)) {
            match *event {
                DeviceEvent::KeyDown { key, .. } => drop(self.keys.remove(&key)),
                DeviceEvent::Pad(id, pad, _) => drop(self.pad_buttons.remove(&(id, pad))),
                _ => {}
            }
        }
        self.events.clear();
    }
}
