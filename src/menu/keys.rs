//! Changing keys: those of one player, and the sets that share a keyboard on a couch.

use super::contract::Request;
use super::item::{Action, Binding, Layout, back, between_arrows, item, panel};
use crate::config::Settings;
use crate::key::Key;
use crate::view::page::Page;

const ACTIONS: [&str; 4] = ["Left", "Right", "Jump", "Bullet time"];
const SOLO_SETTINGS: [&str; 4] = ["key_left", "key_right", "key_jump", "key_bullet_time"];
const COUCH_SETTINGS: [&str; 4] = ["couch_keys_1", "couch_keys_2", "couch_keys_3", "couch_keys_4"];

pub fn solo_layout(settings: &Settings) -> Layout {
    let row = |(action, keys)| item(ACTIONS[action], Key::list(keys), Action::Rebind(Binding::Solo { action }));
    let rows = settings.solo_keys().into_iter().enumerate().map(row).chain([back()]).collect();
    let hint = Some("Enter, then a key. It takes the first one's place.".into());
    (Page { hint, ..panel("Keys", 280, "") }, rows)
}

pub fn couch_layout(settings: &Settings, set: usize) -> Layout {
    let row = |(action, key): (usize, Key)| item(ACTIONS[action], key, Action::Rebind(Binding::Couch { set, action }));
    let mut rows = vec![item("Set", between_arrows(&(set + 1).to_string()), Action::KeySet)];
    rows.extend(settings.couch_keys()[set].into_iter().enumerate().map(row));
    rows.push(back());
    let hint = Some("Each player on the keyboard has one set. Enter, then a key, changes it.".into());
    (Page { hint, ..panel("Couch keys", 280, "") }, rows)
}

pub fn waiting_layout(binding: Binding) -> Layout {
    let (Binding::Solo { action } | Binding::Couch { action, .. }) = binding;
    (
        panel(ACTIONS[action], 240, "Press the new key, or Esc to keep the old."),
        vec![item("Waiting...", "", Action::Back)],
    )
}

/// Puts `new` in the place of the binding's first key. A key that had another job swaps with the old
/// one, so no key has two jobs and no job is left without a key.
pub fn rebind(settings: &Settings, binding: Binding, new: Key) -> Vec<Request> {
    let couch_keys = settings.couch_keys();
    let (old, names, lists) = match binding {
        Binding::Solo { action } => (settings.solo_keys()[action][0], SOLO_SETTINGS, settings.solo_keys()),
        Binding::Couch { set, action } => {
            (couch_keys[set][action], COUCH_SETTINGS, couch_keys.each_ref().map(|set| &set[..]))
        }
    };
    let swap = |&key: &Key| match key {
        _ if key == old => new,
        _ if key == new => old,
        _ => key,
    };
    let change = |(name, keys): (&'static str, &[Key])| {
        let swapped: Vec<_> = keys.iter().map(swap).collect();
        (swapped != keys).then(|| Request::SaveSetting(name, Key::list(&swapped)))
    };
    names.into_iter().zip(lists).filter_map(change).collect()
}
