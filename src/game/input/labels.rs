//! What the screen calls a key or a button: what is printed on the player's own keyboard or pad.

use std::collections::BTreeMap;

use crate::game::platform::key::Key;
use crate::game::platform::pad::{Make, Pad};
use crate::game::view::{KeyNames, font_has};

#[derive(Default)]
pub struct Labels {
    /// What each key types.
    pub(super) layout: BTreeMap<Key, char>,
    /// Of the pad that was last pressed or plugged in.
    pub(super) make: Make,
    /// The last press was on a pad.
    pub is_on_pad: bool,
}

impl Labels {
    /// A key that types nothing that the font has goes by its name in the settings.
    pub fn key(&self, key: Key) -> String {
        let Some(&typed) = self.layout.get(&key).filter(|&&typed| font_has(typed)) else { return key.to_string() };
        // A lone comma or bracket would be lost in a sentence.
        if let Some(named_for_it) = Key::of_punctuation(typed) {
            return named_for_it.to_string();
        }
        // The capital of ß is two letters.
        let mut capital = typed.to_uppercase();
        capital.next().filter(|_| capital.len() == 0).unwrap_or(typed).into()
    }

    /// With commas between them.
    pub fn keys(&self, keys: &[Key]) -> String {
        keys.iter().map(|&key| self.key(key)).collect::<Vec<_>>().join(", ")
    }

    pub fn button(&self, button: Pad) -> &'static str {
        button.name_on(self.make)
    }

    /// With commas between them.
    pub fn buttons(&self, buttons: &[Pad]) -> String {
        buttons.iter().map(|&button| self.button(button)).collect::<Vec<_>>().join(", ")
    }

    /// The button while a pad is in use, and otherwise `key`, which is the same on every layout.
    pub fn either(&self, key: &'static str, button: Pad) -> &'static str {
        if self.is_on_pad { self.button(button) } else { key }
    }

    /// Of the first key of each action.
    pub fn first_keys(&self, keys: [&[Key]; 4]) -> KeyNames {
        keys.map(|keys| self.key(keys[0]))
    }
}

/// Of the first button of each action.
pub fn first_buttons(buttons: [&[Pad]; 4], make: Make) -> KeyNames {
    buttons.map(|buttons| buttons[0].name_on(make).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn key_is_called_by_what_it_types_if_that_can_be_drawn() {
        let typed =
            [("Q", 'a'), ("M", ','), ("Semicolon", 'm'), ("Minus", 'ß'), ("S", 'ы'), ("D", 'ก'), ("Slash", '/')];
        let layout = typed.iter().map(|&(name, typed)| (name.parse().unwrap(), typed)).collect();
        let keys: Vec<Key> = typed.iter().map(|(name, _)| name.parse().unwrap()).chain([Key::LEFT_SHIFT]).collect();
        assert_eq!(Labels { layout, ..Labels::default() }.keys(&keys), "A, Comma, M, ß, Ы, D, Slash, Left Shift");
    }
}
