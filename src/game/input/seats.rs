//! Which keys and which pad are whose, on a couch.

use std::slice;

use super::controls::Controls;
use super::labels::first_buttons;
use crate::game::platform::pad::Pad;
use crate::game::platform::{PadId, PadModel};
use crate::game::storage::config::Settings;
use crate::game::view::KeyNames;
use crate::game::world::sim::{Input, Inputs};

/// What a player has joined with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    /// One of the `couch_keys` settings, counted from 0.
    Keys(usize),
    Pad(PadId),
}

/// What has happened to the pad of the player in this slot.
#[derive(Debug, PartialEq)]
pub enum SeatNews {
    Lost(usize),
    Taken(usize),
}

#[derive(Default)]
struct Seat {
    key_set: Option<usize>,
    pad: Option<PadId>,
    /// The model of the pad that the player has, or has lost.
    model: Option<PadModel>,
}

impl Seat {
    fn has_lost_its_pad(&self) -> bool {
        self.pad.is_none() && self.model.is_some()
    }
}

pub struct Seats {
    /// By slot.
    seats: Vec<Seat>,
    /// The newest pad that has been seen, to tell one that has just been plugged in from a spare.
    newest_pad: Option<PadId>,
}

impl Seats {
    pub fn new(devices: impl IntoIterator<Item = Device>, controls: &Controls) -> Self {
        let seat = |device| match device {
            Device::Keys(set) => Seat { key_set: Some(set), ..Seat::default() },
            Device::Pad(id) => {
                Seat { key_set: None, pad: Some(id), model: Some(controls.pads.get(&id).cloned().unwrap_or_default()) }
            }
        };
        Self { seats: devices.into_iter().map(seat).collect(), newest_pad: controls.pads.keys().max().copied() }
    }

    /// The first players get the pads that are plugged in, and the others the sets of keys in their order.
    pub fn dealt(players: usize, controls: &Controls) -> Self {
        let devices = controls.pads.keys().copied().map(Device::Pad).chain((0..).map(Device::Keys));
        Self::new(devices.take(players), controls)
    }

    /// Call once a frame. A pad that is plugged in goes to a player who has lost theirs, by its model if
    /// it can. A spare pad does the same when its A is pressed, or else goes to the last player without one.
    pub fn update(&mut self, controls: &Controls) -> Vec<SeatNews> {
        let mut news = Vec::new();
        for (slot, seat) in self.seats.iter_mut().enumerate() {
            if seat.pad.take_if(|id| !controls.pads.contains_key(id)).is_some() {
                news.push(SeatNews::Lost(slot));
            }
        }
        for (&id, model) in &controls.pads {
            let is_new = Some(id) > self.newest_pad;
            let has_pressed_a = controls.pads_that_pressed(Pad::A).any(|pressed| pressed == id);
            if !(is_new || has_pressed_a) || self.seats.iter().any(|seat| seat.pad == Some(id)) {
                continue;
            }
            let free = self.seats.iter_mut().enumerate();
            let free = free.filter(|(_, seat)| seat.has_lost_its_pad() || (has_pressed_a && seat.pad.is_none()));
            // Of equals, the first who lost a pad gets it, or else the last who never had one.
            let rank = |&(slot, ref seat): &(usize, &mut Seat)| match &seat.model {
                Some(lost) => (usize::from(lost != model), slot),
                None => (2, usize::MAX - slot),
            };
            if let Some((slot, seat)) = free.min_by_key(rank) {
                seat.pad = Some(id);
                seat.model = Some(model.clone());
                news.push(SeatNews::Taken(slot));
            }
        }
        self.newest_pad = self.newest_pad.max(controls.pads.keys().max().copied());
        news
    }

    /// The first slot whose player is waiting for a pad.
    pub fn without_pad(&self) -> Option<usize> {
        self.seats.iter().position(Seat::has_lost_its_pad)
    }

    /// A pad's Back sends its own player to their checkpoint.
    pub fn inputs(&self, controls: &Controls, settings: &Settings) -> Inputs {
        let (mut inputs, key_sets) = (Inputs::default(), settings.couch_keys());
        for (input, seat) in inputs.iter_mut().zip(&self.seats) {
            let keys = seat.key_set.map_or([&[][..]; 4], |set| key_sets[set].each_ref().map(slice::from_ref));
            let is_theirs = |id| seat.pad == Some(id);
            let respawns = controls.pads_that_pressed(Pad::Back).any(is_theirs);
            *input = controls.input(keys, settings.pad_buttons(), is_theirs) | Input::RESPAWN.when(respawns);
        }
        inputs
    }

    pub fn key_names(&self, controls: &Controls, settings: &Settings) -> Vec<KeyNames> {
        let names = |seat: &Seat| match (seat.pad, seat.key_set) {
            (None, Some(set)) => settings.couch_keys()[set].map(|key| controls.labels.key(key)),
            _ => first_buttons(settings.pad_buttons(), seat.model.as_ref().map(|model| model.make).unwrap_or_default()),
        };
        self.seats.iter().map(names).collect()
    }
}
