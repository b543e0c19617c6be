//! The options and the assists. Each change is saved to the config file at once.

use super::contract::Request;
use super::item::{Action, Destination, Item, Layout, back, between_arrows, item, panel, way_to};
use crate::game::storage::config::Settings;
use crate::game::view::menu::page::Page;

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

/// The assists are those whose key says so.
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
    row("Show inputs", "show_inputs", Control::OnOff, "Shows which buttons are held."),
    row(
        "Server lead frames",
        "server_lead_frames",
        Control::Steps(1),
        "In a netgame, more rides out more jitter, and shows the other players later.",
    ),
    row(
        "Game speed, in percent",
        "assist_speed",
        Control::Steps(10),
        "Smooth drawing, in Options, keeps a slow game fluid.",
    ),
    row("Endless bullet time", "assist_endless_bullet_time", Control::OnOff, "The meter never runs down."),
    row("No mishaps", "assist_no_mishaps", Control::OnOff, "Nothing hurts, and spikes and pits are springs."),
    row("Skip a level", "assist_skip_level", Control::OnOff, "Adds Skip level to the pause menu."),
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
    let onward = [way_to("Assists", Destination::Assists), way_to("Keys and buttons", Destination::Keys), back()];
    with_hint(panel("Options", 320, ""), items(settings, false).chain(onward).collect(), cursor)
}

pub fn assists_layout(settings: &Settings, cursor: usize) -> Layout {
    let text = "Make the tower suit you. Your runs open levels and keep their cogs as ever. They only set no records.";
    with_hint(panel("Assists", 320, text), items(settings, true).chain([back()]).collect(), cursor)
}

fn items(settings: &Settings, assists: bool) -> impl Iterator<Item = Item> {
    let to_item = |(index, row): (usize, &OptionRow)| {
        let text = settings.text_of(row.key);
        let value = match row.control {
            Control::OnOff => if text == "true" { "on" } else { "off" }.into(),
            Control::Steps(_) => between_arrows(&text),
        };
        item(row.label, value, Action::Option(index))
    };
    ROWS.iter().enumerate().filter(move |(_, row)| row.key.starts_with("assist_") == assists).map(to_item)
}

fn with_hint(page: Page, rows: Vec<Item>, cursor: usize) -> Layout {
    let hint = match rows[cursor].1 {
        Action::Option(index) => ROWS[index].hint,
        Action::Open(Destination::Assists) => "A slower game, endless bullet time, no mishaps, or a way past a level.",
        _ => "",
    };
    (Page { hint: Some(hint.into()), ..page }, rows)
}
