//! Gamepads: their ids and models, their buttons, and the buttons' names in the settings and on the pad itself.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use super::binding::{Bindable, is_same_name};
use crate::game::files::text;

/// A gamepad button, named as on an Xbox pad. The four directions stand for both the D-pad and the left stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pad {
    Left,
    Right,
    Up,
    Down,
    A,
    B,
    X,
    Y,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    /// The button that is pressed by clicking the left stick in.
    LeftStick,
    RightStick,
    Start,
    Back,
}

/// The brand of a gamepad, which decides the names that are shown for its buttons. An unknown brand counts as Xbox.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Make {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

/// Identifies one gamepad for as long as it stays plugged in. A gamepad that is plugged in later has a higher id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub i32);

/// Describes which model of gamepad has been plugged in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadModel {
    /// SDL's identifier for the model of gamepad. Two gamepads of the same model have the same identifier.
    pub guid: String,
    pub make: Make,
}

/// The name of each gamepad button on Xbox, PlayStation and Nintendo pads. The rows must be in the order of the [`Pad`]
/// enum, because it is used as an index.
const NAMES: [(Pad, [&str; 3]); 16] = [
    (Pad::Left, ["Left"; 3]),
    (Pad::Right, ["Right"; 3]),
    (Pad::Up, ["Up"; 3]),
    (Pad::Down, ["Down"; 3]),
    (Pad::A, ["A", "Cross", "A"]),
    (Pad::B, ["B", "Circle", "B"]),
    (Pad::X, ["X", "Square", "X"]),
    (Pad::Y, ["Y", "Triangle", "Y"]),
    (Pad::LeftShoulder, ["LB", "L1", "L"]),
    (Pad::RightShoulder, ["RB", "R1", "R"]),
    (Pad::LeftTrigger, ["LT", "L2", "ZL"]),
    (Pad::RightTrigger, ["RT", "R2", "ZR"]),
    (Pad::LeftStick, ["LS", "L3", "L stick"]),
    (Pad::RightStick, ["RS", "R3", "R stick"]),
    (Pad::Start, ["Start", "Options", "Plus"]),
    (Pad::Back, ["Back", "Share", "Minus"]),
];

impl Pad {
    /// Returns the name that this button has on the given brand of gamepad, such as "Cross" for A on a PlayStation pad.
    pub fn name_on(self, make: Make) -> &'static str {
        NAMES[self as usize].1[make as usize]
    }
}

impl Bindable for Pad {
    const NOUN: &str = "button";
    const MAX_PER_ACTION: usize = 5;

    fn is_reserved(self) -> bool {
        matches!(self, Self::Start | Self::Back)
    }
}

impl fmt::Display for Pad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name_on(Make::Xbox))
    }
}

/// Parses a gamepad button from the name that it has on any brand of gamepad.
impl FromStr for Pad {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = NAMES.iter().find(|(_, names)| names.iter().any(|known| is_same_name(known, name)));
        found.map(|&(button, _)| button).with_context(|| {
            let free: Vec<_> = NAMES.iter().map(|&(button, _)| button).filter(|it| !it.is_reserved()).collect();
            format!("no button is called \"{}\"; they are {}", text::plain(name, 24), Self::list(&free))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_button_reads_back_from_its_name_on_every_make() {
        for (button, _) in NAMES {
            for make in [Make::Xbox, Make::PlayStation, Make::Nintendo] {
                assert_eq!(button.name_on(make).to_lowercase().parse::<Pad>().unwrap(), button);
            }
        }
    }
}
