//! The values that the editor's side panel shows: how each is read from the level's text, and written back.

use super::buffer::Buffer;
use super::preview::Preview;
use crate::game::files::text;
use crate::game::world::level::kinds::{Form, PLAIN_HINT, Setting, TILES_HINT, ValueType};
use crate::game::world::level::{Document, MAX_CLOCK_NAME_CHARS, MAX_HEADING_CHARS, Object, Section, THEMES};
use crate::game::world::sim::{ClockDef, Rules};

/// When the user chooses what an object rides on, the editor offers at most this many of the nearest objects.
const MAX_PARENTS: usize = 12;

/// A `Property` identifies one value of a level that the editor's side panel shows and lets the user change.
#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    /// This editable value is the one under this key at the top of the level's file, such as `name` or `theme`.
    Heading(&'static str),
    /// This editable value is one setting of an object, or of a clock (a time source that drives moving objects). Its
    /// owner has this name in this section of the level's file.
    Setting(Section, String, Setting),
    /// This editable value is the name of one of the level's clocks, which are time sources that drive its moving
    /// objects. The string is its present name.
    ClockName(String),
    /// This editable value is the width of the level's map, in tiles.
    Width,
    /// This editable value is the height of the level's map, in tiles.
    Height,
}

impl Property {
    /// Returns what the level's text holds for this value of the editor's side panel, or an empty string if it is not
    /// set.
    pub fn read(&self, document: &Document) -> String {
        match self {
            Self::Heading(key) => document.heading(key),
            Self::Setting(section, name, setting) => {
                document.entry(*section, name).unwrap_or_default().get(*setting).unwrap_or_default().into()
            }
            Self::ClockName(name) => name.clone(),
            Self::Width => document.size().0.to_string(),
            Self::Height => document.size().1.to_string(),
        }
    }

    /// Sets this value of the editor's side panel to `value` in the level's text. A new width or height changes the map
    /// at its top and left edges if `at_top_left` is true. The error is a message for the user.
    pub fn write(&self, buffer: &mut Buffer, value: &str, at_top_left: bool) -> Result<(), String> {
        let (value, (width, height)) = (value.trim(), buffer.document.size());
        let tiles = || value.parse().map_err(|_| format!("\"{}\" is not a number of tiles", text::plain(value, 20)));
        let mut document = buffer.document.clone();
        match self {
            _ if value == self.read(&document) => return Ok(()),
            Self::Width => return tiles().map(|width| buffer.resize((width, height), at_top_left)),
            Self::Height => return tiles().map(|height| buffer.resize((width, height), at_top_left)),
            Self::Heading(key) => document.set_heading(key, value),
            Self::Setting(section, name, setting) => document.set(*section, name, *setting, value),
            Self::ClockName(old) if can_rename_clock(&document, old, value) => document.rename_clock(old, value),
            Self::ClockName(_) => return Err("A clock needs a name of its own, of letters, digits and spaces".into()),
        }
        if !matches!(self, Self::ClockName(_)) && self.read(&document) != text::normalize(value) {
            return Err("A level file cannot hold this mix of quotation marks, so nothing was changed".into());
        }
        buffer.commit();
        buffer.document = document;
        Ok(())
    }

    /// Returns the help text that the editor shows while the mouse pointer is on this value in its side panel.
    pub fn hint(&self) -> &'static str {
        match self {
            Self::Heading("medals") => "The seconds for gold, silver and bronze: 30, 45, 60",
            Self::Heading("needs") => "What it cannot be finished without: bullet time, levers, zones, rewinding",
            Self::Heading("version") => {
                "The rules that it plays under. Version 2 has gates, crumbling ledges and backward clocks"
            }
            Self::Heading(_) | Self::ClockName(_) => PLAIN_HINT,
            Self::Setting(.., setting) => setting.hint,
            Self::Width | Self::Height => TILES_HINT,
        }
    }

    /// Returns how many characters the user may type for this value in the editor's side panel.
    pub fn max_chars(&self) -> usize {
        match *self {
            Self::Setting(.., Setting { value_type: ValueType::Text(max_chars), .. }) => max_chars,
            Self::ClockName(_) => MAX_CLOCK_NAME_CHARS,
            Self::Heading("name" | "author") => MAX_HEADING_CHARS,
            _ => 48,
        }
    }

    /// Returns the choices that clicks on this value in the editor's side panel cycle through. The list is empty for a
    /// value that must be typed.
    pub fn choices(&self, buffer: &Buffer, preview: &Preview) -> Vec<String> {
        let (name, setting) = match self {
            Self::Heading("theme") => return THEMES.map(String::from).into(),
            Self::Heading("version") => return (1..=Rules::NEWEST.number()).map(|number| number.to_string()).collect(),
            Self::Setting(_, name, setting) => (name, setting),
            _ => return Vec::new(),
        };
        let clocks = clock_names(&buffer.document).into_iter();
        let names = match setting.value_type {
            ValueType::Whole(..) | ValueType::Pair(..) | ValueType::Decimal { .. } | ValueType::Text(_) => {
                return vec![];
            }
            ValueType::Choice { words, .. } => return words.iter().map(|&word| word.into()).collect(),
            ValueType::ParentClock => return clocks.take_while(|earlier| earlier != name).collect(),
            // A level's own clocks come first, as they are the likeliest. `Pauseable` and `Tower` cannot be set.
            ValueType::Clock => clocks.rev().collect(),
            ValueType::SettableClock => clocks.skip(2).rev().collect(),
            ValueType::Object => possible_parents(buffer, preview),
        };
        // The empty choice takes the setting off the line.
        if setting.is_required { names } else { [vec![String::new()], names].concat() }
    }

    /// Returns what this value in the editor's side panel becomes when the user steps it: the next choice or number, or
    /// with a `direction` of -1 the one before. It returns `None` for free text, which cannot be stepped.
    pub fn next_value(&self, direction: i32, buffer: &Buffer, preview: &Preview) -> Option<String> {
        let (mut value, choices) = (self.read(&buffer.document), self.choices(buffer, preview));
        if let (Self::Setting(.., setting), "") = (self, value.as_str()) {
            value = setting.default.into();
        }
        if choices.is_empty() {
            return match *self {
                Self::Setting(.., Setting { value_type: ValueType::Whole(min, max), .. }) => {
                    Some(value.parse::<i32>().ok()?.saturating_add(direction).clamp(min, max).to_string())
                }
                Self::Setting(.., Setting { value_type: ValueType::Decimal { min, max, .. }, .. }) => {
                    Some(stepped_decimal(&value, direction.into())?.clamp(min, max).to_string())
                }
                _ => Some(value.parse::<i32>().ok()?.saturating_add(direction).to_string()),
            };
        }
        let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(&value)).unwrap_or(0) as i32;
        Some(choices[(index + direction).rem_euclid(choices.len() as i32) as usize].clone())
    }
}

/// Returns the next round number above `text` (a `direction` of 1) or below it (-1). Small numbers get fine steps.
fn stepped_decimal(text: &str, direction: f64) -> Option<f64> {
    let text = text.replace(',', ".");
    let (top, bottom) = text.split_once('/').unwrap_or((&text, "1"));
    let just_past = top.parse::<f64>().ok()? / bottom.parse::<f64>().ok()? + direction * 1e-6;
    let steps_in_one = match just_past.abs() {
        ..2.0 => 10.0,
        ..5.0 => 4.0,
        _ => 1.0,
    };
    // Adding 0 turns -0 into 0.
    just_past.is_finite().then(|| direction * (direction * just_past * steps_in_one).ceil() / steps_in_one + 0.0)
}

/// Returns the names of the clocks (time sources, each with its own speed) that the editor offers for a level's
/// objects: the built-in ones except `Default`, and then those that the level declares.
fn clock_names(document: &Document) -> Vec<String> {
    let built_in = ClockDef::built_in().into_iter().skip(1).map(|clock| clock.name);
    built_in.chain(document.names(Section::Clocks).map(String::from)).collect()
}

/// Returns whether the level's clock (a time source for moving objects) called `old` may be renamed to `new`, which
/// must be a valid name that no other clock has.
fn can_rename_clock(document: &Document, old: &str, new: &str) -> bool {
    let is_taken = clock_names(document).iter().any(|name| name.eq_ignore_ascii_case(new) && name != old);
    !new.is_empty() && new.chars().all(|c| c.is_alphanumeric() || " -_".contains(c)) && !is_taken
}

/// Returns the names of the objects that the editor's selected object could be attached to, so as to move with them.
/// The nearest comes first.
fn possible_parents(buffer: &Buffer, preview: &Preview) -> Vec<String> {
    let Some(Object { entry, cell, .. }) = buffer.selected_object() else { return Vec::new() };
    let mut others = preview.objects(&buffer.document);
    others.retain(|other| other.entry.name != entry.name && !other.has_form(Form::Tile) && !other.has_form(Form::Zone));
    others.sort_by_key(|other| (other.cell.0 - cell.0).pow(2) + (other.cell.1 - cell.1).pow(2));
    let mut names = Vec::new();
    for other in others {
        if names.len() < MAX_PARENTS && !names.contains(&other.entry.name) {
            names.push(other.entry.name);
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wheel_takes_fine_steps_on_small_numbers_and_steps_off_a_fraction() {
        let stepped = |text| [-1.0, 1.0].map(|direction| stepped_decimal(text, direction).unwrap().to_string());
        assert_eq!(stepped("10/3"), ["3.25", "3.5"]);
        assert_eq!(stepped("0,1"), ["0", "0.2"]);
        assert_eq!(stepped("-0.1"), ["-0.2", "0"]);
        assert_eq!(stepped("2"), ["1.9", "2.25"]);
        assert_eq!(stepped("8"), ["7", "9"]);
        assert_eq!(stepped_decimal("1/0", 1.0), None);
    }
}
