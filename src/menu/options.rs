//! The options screen. Each change is saved to the config file at once.

use super::contract::Request;
use super::item::{Action, Layout, back, between_arrows, item, panel};
use crate::config::Settings;
use crate::key::Key;
use crate::view::page::Page;

/// How a setting is shown and changed. What values it takes is the setting's own business.
#[derive(Clone, Copy)]
enum Control {
    OnOff,
    /// Left and Right move it by this much.
    Steps(i32),
    Keys(fn(&Settings) -> &Vec<Key>),
}

pub struct OptionRow {
    pub label: &'static str,
    key: &'static str,
    control: Control,
    hint: &'static str,
}

const fn row(label: &'static str, key: &'static str, control: Control, hint: &'static str) -> OptionRow {
    OptionRow { label, key, control, hint }
}

const REBIND: &str = "Enter, then a key. It takes the first one's place.";
pub const ROWS: &[OptionRow] = &[
    row("Volume", "volume", Control::Steps(5), ""),
    row("Music", "music_volume", Control::Steps(5), ""),
    row("Full screen", "fullscreen", Control::OnOff, ""),
    row("Whole-number scaling", "integer_scaling", Control::OnOff, "Even pixels, with wider borders."),
    row(
        "Smooth drawing",
        "smooth",
        Control::OnOff,
        "Draws between frames, for a 60 or 144 Hz display. Best with vsync.",
    ),
    row("Vsync", "vsync", Control::OnOff, "Waits for the display. The game's speed stays exact."),
    row(
        "Wait for a frame",
        "wait",
        Control::Steps(1),
        "Sleep is the least exact, and spin takes a whole core. F3 in a game shows the difference.",
    ),
    row("Screen shake", "screen_shake", Control::OnOff, ""),
    row("Ghost", "ghost", Control::OnOff, "Race your best run."),
    row(
        "Server lead frames",
        "server_lead_frames",
        Control::Steps(1),
        "In a netgame, more rides out more jitter, and shows the other players later.",
    ),
    row("Left", "key_left", Control::Keys(|it| &it.key_left), REBIND),
    row("Right", "key_right", Control::Keys(|it| &it.key_right), REBIND),
    row("Jump", "key_jump", Control::Keys(|it| &it.key_jump), REBIND),
    row("Bullet time", "key_bullet_time", Control::Keys(|it| &it.key_bullet_time), REBIND),
];

impl OptionRow {
    /// `direction` is 1 or -1. `None` for keys, which are changed by pressing one.
    pub fn adjust(&self, settings: &Settings, direction: i32) -> Option<Request> {
        let steps = match self.control {
            Control::OnOff => direction,
            Control::Steps(size) => direction * size,
            Control::Keys(_) => return None,
        };
        Some(Request::SaveSetting(self.key, settings.stepped_text_of(self.key, steps)))
    }

    fn keys<'a>(&self, settings: &'a Settings) -> &'a [Key] {
        if let Control::Keys(get) = self.control { get(settings) } else { &[] }
    }

    /// Puts `new` in the place of the first key. A key that had another job swaps with the old one,
    /// so no key has two jobs and no job is left without a key.
    pub fn rebind(&self, settings: &Settings, new: Key) -> Vec<Request> {
        let old = self.keys(settings)[0];
        let swap = |&key: &Key| match key {
            _ if key == old => new,
            _ if key == new => old,
            _ => key,
        };
        let mut requests = Vec::new();
        for row in ROWS {
            let swapped: Vec<_> = row.keys(settings).iter().map(swap).collect();
            if swapped != row.keys(settings) {
                requests.push(Request::SaveSetting(row.key, Key::list(&swapped)));
            }
        }
        requests
    }
}

pub fn layout(settings: &Settings, cursor: usize) -> Layout {
    let to_item = |(index, row): (usize, &OptionRow)| {
        let text = settings.text_of(row.key);
        let value = match row.control {
            Control::OnOff => if text == "true" { "on" } else { "off" }.into(),
            Control::Steps(_) => between_arrows(&text),
            Control::Keys(_) => text,
        };
        item(row.label, value, Action::Option(index))
    };
    let hint = Some(ROWS.get(cursor).map_or("", |row| row.hint).into());
    (Page { hint, ..panel("Options", 320, "") }, ROWS.iter().enumerate().map(to_item).chain([back()]).collect())
}
