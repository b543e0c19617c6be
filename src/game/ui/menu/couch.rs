//! The Couch screen, where each player joins with a press.

use super::contract::{Choice, Facts, Request, Start};
use super::item::{Action, Destination, Layout, back, between_arrows, item, level_label, panel, stepped, way_to};
use crate::game::audio::Cue;
use crate::game::input::{Device, Nav};
use crate::game::platform::DeviceEvent;
use crate::game::platform::pad::Pad;
use crate::game::storage::config::Settings;
use crate::game::view::menu::page::Page;
use crate::game::view::menu::table::{Line, Table};
use crate::game::view::palette::COUCH_NAMES;
use crate::game::world::level;
use crate::game::world::limits::MAX_COUCH_PLAYERS;

#[derive(Default)]
pub struct Lobby {
    /// By slot.
    players: Vec<Device>,
    level: usize,
}

impl Lobby {
    /// Seats or unseats a player. With `None`, the event is the menu's.
    pub fn handle(&mut self, event: &DeviceEvent, settings: &Settings, cursor: usize) -> Option<Vec<Request>> {
        match *event {
            DeviceEvent::KeyDown { key, .. } => {
                let (sets, nav) = (settings.couch_keys(), Nav::of(event, false));
                if let Some(set) = sets.iter().position(|&[_, _, jump, _]| key == jump) {
                    // A second press of a jump key such as Up must not wrap round from Start to Back.
                    self.join(Device::Keys(set)).or((nav == Some(Nav::Up) && cursor == 0).then(Vec::new))
                } else if nav.is_none() {
                    self.leave(Device::Keys(sets.iter().position(|&[.., bullet_time]| key == bullet_time)?))
                } else {
                    None
                }
            }
            DeviceEvent::PadUnplugged(id) => self.leave(Device::Pad(id)),
            DeviceEvent::Pad(id, button, true) => {
                let handled = match button {
                    Pad::A => self.join(Device::Pad(id)),
                    Pad::B => self.leave(Device::Pad(id)),
                    Pad::Start => Some(Vec::from_iter(self.start().map(Request::Choose))),
                    _ => None,
                };
                // Only the first pad works the menu, so that a second press of jump starts no game too soon.
                let first_pad = self.players.iter().find(|device| matches!(device, Device::Pad(_)));
                handled.or(first_pad.is_some_and(|&first| first != Device::Pad(id)).then(Vec::new))
            }
            _ => None,
        }
    }

    fn join(&mut self, device: Device) -> Option<Vec<Request>> {
        if self.players.contains(&device) || self.players.len() == MAX_COUCH_PLAYERS {
            return None;
        }
        self.players.push(device);
        Some(vec![Request::Play(Cue::Choose)])
    }

    fn leave(&mut self, device: Device) -> Option<Vec<Request>> {
        self.players.remove(self.players.iter().position(|&joined| joined == device)?);
        Some(vec![Request::Play(Cue::Move)])
    }

    pub fn change_level(&mut self, step: i32) {
        self.level = stepped(self.level, step, level::built_in().len());
    }

    fn start(&self) -> Option<Choice> {
        (self.players.len() >= 2).then(|| Choice::Start(Start::Couch(self.level, self.players.clone())))
    }

    pub fn layout(&self, Facts { settings, labels, .. }: Facts) -> Layout {
        let sets = settings.couch_keys();
        let line = |slot: usize| {
            let (name, plays_with) = match self.players.get(slot) {
                Some(&Device::Keys(set)) => (COUCH_NAMES[slot], labels.keys(&sets[set])),
                Some(Device::Pad(_)) => (COUCH_NAMES[slot], "a gamepad".into()),
                None => ("", "free".into()),
            };
            Line { slot, rank: String::new(), name: name.into(), cells: vec![plays_with] }
        };
        let table = Table {
            headings: vec!["Player", "Left, right, jump, bullet time"],
            lines: (0..MAX_COUCH_PLAYERS).map(line).collect(),
        };
        let [first, second, third, fourth] = sets.map(|[_, _, jump, _]| labels.key(jump));
        let [join, leave] = [Pad::A, Pad::B].map(|button| labels.button(button));
        let text =
            format!("To join, press {join} on a gamepad, or a jump key: {first}, {second}, {third} or {fourth}.");
        let rows = vec![
            match self.start() {
                Some(start) => item("Start", "", Action::Choose(start)),
                None => item("Start", "needs two players", Action::None),
            },
            item(
                "Level",
                between_arrows(&level_label(self.level, &level::built_in()[self.level].name)),
                Action::CouchLevel,
            ),
            way_to("Keys", Destination::CouchKeys),
            back(),
        ];
        let hint = Some(format!("To leave again, press {leave} on your pad, or your bullet time key."));
        (Page { table, hint, ..panel("Couch", 380, text) }, rows)
    }
}
