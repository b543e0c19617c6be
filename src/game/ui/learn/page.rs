//! What every lesson that runs on the game loop has in common.

use std::time::Duration;

use crate::game::modes::{ModeContext, Outcome};
use crate::game::net::Client;
use crate::game::storage::config::Settings;
use crate::game::view::lesson::{Knob, Sheet};
use crate::game::world::sim::{Event, Input, World};

/// A `Page` is one lesson: what its knobs do, what it measures and what it shows.
pub trait Page {
    /// Returns the settings that this page needs, with their values. They last only while the page is open.
    fn settings(&self) -> Vec<(&'static str, &'static str)> {
        vec![("smooth", "false"), ("vsync", "false")]
    }

    /// Turns the knob with this index, if the page has one, and returns what the game loop must do about that.
    fn turn(&mut self, knob: usize, context: &ModeContext) -> Option<Outcome>;

    /// Runs one frame. `stage` is the world with the hopper's room, and `input` holds the reader's buttons.
    fn step(&mut self, stage: &mut World, input: Input, _: &ModeContext, events: &mut Vec<Event>) -> Vec<Outcome> {
        step_stage(stage, input, events)
    }

    /// Takes this page's measurements of the frame that has just been run.
    fn measure(&mut self, _: &ModeContext) {}

    /// Returns what the page shows after this frame.
    fn sheet(&self, context: &ModeContext) -> Sheet;

    /// Returns the netplay client whose world is shown in place of the stage's, if the page has one.
    fn client(&self) -> Option<&Client> {
        None
    }
}

/// Steps the world with the hopper's room, and returns the notice of that for the game loop.
pub fn step_stage(stage: &mut World, input: Input, events: &mut Vec<Event>) -> Vec<Outcome> {
    stage.step(&input.alone(), events);
    vec![Outcome::Stepped(input.alone(), stage.clone())]
}

/// A `SettingKnob` is a knob that changes one of the game's settings for as long as its page is open.
pub struct SettingKnob {
    pub key: &'static str,
    pub label: &'static str,
    pub choices: &'static [&'static str],
    pub unit: &'static str,
}

impl SettingKnob {
    pub fn turn(&self, settings: &Settings) -> Outcome {
        Outcome::TrySetting(self.key, next_choice(self.choices, &settings.menu_text_of(self.key)))
    }

    pub fn shown(&self, settings: &Settings) -> Knob {
        Knob { label: self.label, choices: self.choices, unit: self.unit, value: settings.menu_text_of(self.key) }
    }
}

/// Returns the choice after `value`, or the first if `value` is the last one or is not among them.
pub fn next_choice(choices: &[&'static str], value: &str) -> &'static str {
    choices.iter().skip_while(|&&choice| choice != value).nth(1).unwrap_or(&choices[0])
}

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// Formats a share of one processor core, which is unknown for the first moment of a page.
pub fn cpu_text(percent: Option<f64>) -> String {
    percent.map_or("-".into(), |percent| format!("{percent:.0}%"))
}
