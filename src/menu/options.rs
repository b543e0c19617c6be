//! The options screen. Each change is saved to the config file at once.

use super::contract::Request;
use super::item::{Action, Layout, back, between_arrows, item, panel};
use super::keys;
use crate::config::Settings;
use crate::view::page::Page;

/// How a setting is shown and changed. What values it takes is the setting's own business.
#[derive(Clone, Copy)]
enum Control {
    OnOff,
    /// Left and Right move it by this much.
    Steps(i32),
}

pub struct OptionRow {
    label: &'static str,
    key: &'static str,
    control: Control,
    hint: &'static str,
}

const fn row(label: &'static str, key: &'static str, control: Control, hint: &'static str) -> OptionRow {
    OptionRow { label, key, control, hint }
}

/// The rows of the keys come after these.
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
];

impl OptionRow {
    /// `direction` is 1 or -1.
    pub fn adjust(&self, settings: &Settings, direction: i32) -> Request {
        let steps = match self.control {
            Control::OnOff => direction,
            Control::Steps(size) => direction * size,
        };
        Request::SaveSetting(self.key, settings.stepped_text_of(self.key, steps))
    }
}

pub fn layout(settings: &Settings, cursor: usize) -> Layout {
    let to_item = |(index, row): (usize, &OptionRow)| {
        let text = settings.text_of(row.key);
        let value = match row.control {
            Control::OnOff => if text == "true" { "on" } else { "off" }.into(),
            Control::Steps(_) => between_arrows(&text),
        };
        item(row.label, value, Action::Option(index))
    };
    let rows: Vec<_> = ROWS.iter().enumerate().map(to_item).chain(keys::solo_rows(settings)).chain([back()]).collect();
    let hint = match rows[cursor].1 {
        Action::Option(index) => ROWS[index].hint,
        Action::Rebind(_) => "Enter, then a key. It takes the first one's place.",
        _ => "",
    };
    (Page { hint: Some(hint.into()), ..panel("Options", 320, "") }, rows)
}
