//! The screens that change keys and buttons: those of one player, and the sets that share a keyboard on a couch.

use super::contract::Facts;
use super::item::{Action, Binding, Destination, Item, Layout, back, between_arrows, item, panel, way_to};
use super::rebind;
use super::rebind::{ACTIONS, Change};
use crate::game::input::Nav;
use crate::game::platform::DeviceEvent;
use crate::game::platform::binding::Bindable;
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;
use crate::game::view::menu::page::{Page, Row};

/// What a press in the prompt comes to.
pub enum Answer {
    Cancelled,
    /// The prompt stays, and says this.
    Refused(String),
    Changed(Change),
}

/// `column` is the cell that the cursor is on, as far as its row has one.
pub fn solo_layout(facts: Facts, cursor: usize, column: usize) -> Layout {
    let Facts { settings, labels, .. } = facts;
    let keys = settings.solo_keys().into_iter().enumerate().map(|(action, keys)| {
        row_of(ACTIONS[action], keys, |key| labels.key(key), column, |nth| Binding::Key { action, nth })
    });
    let buttons = settings.pad_buttons().into_iter().enumerate().map(|(action, buttons)| {
        let label = format!("Pad: {}", ACTIONS[action].to_lowercase());
        row_of(&label, buttons, |button| labels.button(button).into(), column, |nth| Binding::Button { action, nth })
    });
    let rows: Vec<_> = keys.chain(buttons).chain([way_to("Reset", Destination::ResetKeys), back()]).collect();
    let column = match rows[cursor].1 {
        Action::Rebind(Binding::Key { nth, .. } | Binding::Button { nth, .. }) => nth,
        _ => column,
    };
    let hint =
        Some(format!("{} changes or removes the one that is marked. + adds another.", labels.either("Enter", Pad::A)));
    (Page { hint, column, ..panel("Keys and buttons", 540, "") }, rows)
}

fn row_of<T: Bindable>(
    label: &str,
    bound: &[T],
    name: impl Fn(T) -> String,
    column: usize,
    binding: impl Fn(usize) -> Binding,
) -> Item {
    let mut cells: Vec<String> = bound.iter().copied().map(name).chain(["+".into()]).collect();
    cells.truncate(T::MOST);
    cells.resize(Key::MOST.max(Pad::MOST), String::new());
    let nth = column.min(bound.len()).min(T::MOST - 1);
    (Row { label: label.into(), cells, ..Row::default() }, Action::Rebind(binding(nth)))
}

pub fn couch_layout(facts: Facts, set: usize) -> Layout {
    let row = |(action, key): (usize, Key)| {
        item(ACTIONS[action], facts.labels.key(key), Action::Rebind(Binding::Couch { set, action }))
    };
    let mut rows = vec![item("Set", between_arrows(&(set + 1).to_string()), Action::KeySet)];
    rows.extend(facts.settings.couch_keys()[set].into_iter().enumerate().map(row));
    rows.extend([way_to("Reset every set", Destination::ResetKeys), back()]);
    let hint = Some("Each player on the keyboard has one set. Choose a key to change it.".into());
    (Page { hint, ..panel("Couch keys", 280, "") }, rows)
}

pub fn reset_layout() -> Layout {
    let rows = vec![item("No, keep mine", "", Action::Back), item("Yes, reset them", "", Action::ResetKeys)];
    (panel("Reset?", 240, "They go back to what the game came with."), rows)
}

/// Every press is the prompt's, so its rows are for the mouse, and each names its own key.
pub fn prompt_layout(facts: Facts, binding: Binding) -> Layout {
    let Facts { settings, labels, .. } = facts;
    let (action, what, old, count) = match binding {
        Binding::Key { action, nth } => {
            let keys = settings.solo_keys()[action];
            (action, "a key", keys.get(nth).map(|&key| labels.key(key)), keys.len())
        }
        Binding::Button { action, nth } => {
            let buttons = settings.pad_buttons()[action];
            (action, "a pad's button", buttons.get(nth).map(|&button| labels.button(button).into()), buttons.len())
        }
        Binding::Couch { set, action } => (action, "a key", Some(labels.key(settings.couch_keys()[set][action])), 1),
    };
    let text = old.as_ref().map_or(format!("Press {what} to add."), |old| format!("Press {what} to replace {old}."));
    let mut rows = vec![item("Cancel", labels.either("Esc", Pad::Start), Action::Back)];
    let remove = |old| item(&format!("Remove {old}"), labels.either("Backspace", Pad::Back), Action::Unbind(binding));
    rows.extend(old.filter(|_| count > 1).map(remove));
    (Page { hint: Some(String::new()), ..panel(ACTIONS[action], 260, text) }, rows)
}

pub fn answer(facts: Facts, binding: Binding, event: &DeviceEvent) -> Option<Answer> {
    let refusal = |name: &str| Answer::Refused(format!("{name} has a job of its own. Choose another."));
    let change = match *event {
        DeviceEvent::KeyDown { repeat: true, .. } => None,
        DeviceEvent::KeyDown { key: Key::BACKSPACE, .. } | DeviceEvent::Pad(_, Pad::Back, true) => {
            return Some(rebind::unbind(facts, binding).map_or_else(|| refusal("That"), Answer::Changed));
        }
        DeviceEvent::KeyDown { key: Key::ESCAPE, .. } | DeviceEvent::Pad(_, Pad::Start, true) => None,
        DeviceEvent::KeyDown { key, .. } if key.is_reserved() => return Some(refusal(&key.to_string())),
        DeviceEvent::KeyDown { key, .. } | DeviceEvent::AltEnter(key) => rebind::set_key(facts, binding, Some(key)),
        DeviceEvent::Pad(_, button, true) => rebind::set_button(facts, binding, Some(button)),
        _ => None,
    };
    change.map(Answer::Changed).or((Nav::of(event, true) == Some(Nav::Back)).then_some(Answer::Cancelled))
}
