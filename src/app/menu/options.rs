//! The options screen. Each change is saved to the config file at once.

use super::screens::{back, panel};
use super::{Action, Item, item};
use crate::app::controls::Nav;
use crate::app::{App, Topic};
use crate::config::Settings;
use crate::key::Key;
use crate::platform::Event;
use crate::view::glyph;
use crate::view::page::Page;

#[derive(Clone, Copy)]
enum Value {
    Switch(fn(&Settings) -> bool),
    /// With its step and its most.
    Number(fn(&Settings) -> u32, u32, u32),
    Keys(fn(&Settings) -> &Vec<Key>),
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub label: &'static str,
    key: &'static str,
    value: Value,
    hint: &'static str,
}

const fn setting(label: &'static str, key: &'static str, value: Value, hint: &'static str) -> Setting {
    Setting { label, key, value, hint }
}

const REBIND: &str = "Enter, then a key. It takes the first one's place.";
const SETTINGS: [Setting; 13] = [
    setting("Volume", "volume", Value::Number(|it| it.volume, 5, 100), ""),
    setting("Music", "music_volume", Value::Number(|it| it.music_volume, 5, 100), ""),
    setting("Full screen", "fullscreen", Value::Switch(|it| it.fullscreen), ""),
    setting(
        "Whole-number scaling",
        "integer_scaling",
        Value::Switch(|it| it.integer_scaling),
        "Even pixels, with wider borders.",
    ),
    setting(
        "Smooth drawing",
        "smooth",
        Value::Switch(|it| it.smooth),
        "Draws between frames, for a 60 or 144 Hz display. Best with vsync.",
    ),
    setting("Vsync", "vsync", Value::Switch(|it| it.vsync), "Waits for the display. The game's speed stays exact."),
    setting("Screen shake", "screen_shake", Value::Switch(|it| it.screen_shake), ""),
    setting("Ghost", "ghost", Value::Switch(|it| it.ghost), "Race your best run."),
    setting(
        "Server lead frames",
        "server_lead_frames",
        Value::Number(|it| it.server_lead_frames, 1, 40),
        "In a netgame, more rides out more jitter, and shows the other players later.",
    ),
    setting("Left", "key_left", Value::Keys(|it| &it.key_left), REBIND),
    setting("Right", "key_right", Value::Keys(|it| &it.key_right), REBIND),
    setting("Jump", "key_jump", Value::Keys(|it| &it.key_jump), REBIND),
    setting("Bullet time", "key_bullet_time", Value::Keys(|it| &it.key_bullet_time), REBIND),
];

impl Setting {
    pub fn is_keys(self) -> bool {
        matches!(self.value, Value::Keys(_))
    }

    /// `step` is 1 or -1.
    pub fn adjust(self, app: &mut App, step: i32) {
        let value = match self.value {
            Value::Switch(get) => (!get(app.settings())).to_string(),
            Value::Number(get, size, most) => {
                get(app.settings()).saturating_add_signed(step * size as i32).min(most).to_string()
            }
            Value::Keys(_) => return,
        };
        save(app, self.key, &value);
    }

    fn keys(self, settings: &Settings) -> Vec<Key> {
        if let Value::Keys(get) = self.value { get(settings).clone() } else { Vec::new() }
    }
}

pub fn save(app: &mut App, key: &str, value: &str) {
    if let Err(error) = app.config.save(key, value) {
        app.messages.warn(Topic::Keys, format!("{key} was not saved: {error:#}"));
    }
}

pub fn key_names(keys: &[Key]) -> String {
    keys.iter().map(Key::to_string).collect::<Vec<_>>().join(", ")
}

pub(super) fn page(app: &App, cursor: usize) -> (Page, Vec<Item>) {
    let row = |setting: &Setting| {
        let value = match setting.value {
            Value::Switch(get) => if get(app.settings()) { "on" } else { "off" }.into(),
            Value::Number(get, ..) => format!("{} {} {}", glyph::LEFT, get(app.settings()), glyph::RIGHT),
            Value::Keys(get) => key_names(get(app.settings())),
        };
        item(setting.label, value, Action::Setting(*setting))
    };
    let hint = Some(SETTINGS.get(cursor).map_or("", |setting| setting.hint).into());
    (Page { hint, ..panel("Options", 320, "") }, SETTINGS.iter().map(row).chain([back()]).collect())
}

/// Says whether the wait for a key is over. A key that had another job swaps with the old one, so
/// no key has two jobs and no job is left without a key.
pub fn rebind(app: &mut App, setting: Setting, event: &Event) -> bool {
    if Nav::of(event, true) == Some(Nav::Back) {
        return true;
    }
    let Event::KeyDown { key: new, repeat: false, .. } = *event else { return false };
    if new.is_reserved() {
        app.messages.say(Topic::Keys, format!("{new} has a job of its own. Choose another key"));
        return false;
    }
    let old = setting.keys(app.settings())[0];
    for other in SETTINGS {
        let before = other.keys(app.settings());
        let swapped: Vec<_> = before
            .iter()
            .map(|&key| {
                if key == old {
                    new
                } else if key == new {
                    old
                } else {
                    key
                }
            })
            .collect();
        if swapped != before {
            save(app, other.key, &key_names(&swapped));
        }
    }
    true
}
