//! What every page of the lessons has.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::game::modes::{ModeContext, Outcome};
use crate::game::net::Client;
use crate::game::storage::config::Settings;
use crate::game::view::lesson::{Findings, Words};
use crate::game::world::level;
use crate::game::world::sim::{Event, Input, Level};

/// A function that begins an experiment at the given time.
type Begin = fn(Duration, &Settings) -> Result<Box<dyn Experiment>>;

pub struct Page {
    /// The name by which `tickhopper learn` opens the page.
    pub name: &'static str,
    pub words: Words,
    /// The setting that the knob changes while the page is open, if it does.
    pub setting: Option<&'static str>,
    /// This is `None` for the page that runs on the menu loop.
    pub begin: Option<Begin>,
}

/// An `Experiment` is the moving part of a page. Its `choice` is the knob's present value.
pub trait Experiment {
    /// Acts on a press of one of the knob's choices, even of the present one.
    fn press(&mut self, _choice: &str) -> Option<Outcome> {
        None
    }

    /// Runs one frame, and returns what the page then shows.
    fn show(&mut self, choice: &str, context: &ModeContext) -> Findings;

    /// Returns the knob's value, if something other than the knob can change it.
    fn choice(&self, _: &ModeContext) -> Option<&'static str> {
        None
    }

    /// Steps a netgame of the experiment's own, if it has one. Otherwise the lesson steps the hopper's room. An error
    /// means that its connection has timed out.
    fn play(&mut self, _: Input, _: &ModeContext, _: &mut Vec<Event>) -> Option<Result<Vec<Outcome>>> {
        None
    }

    fn client(&self) -> Option<&Client> {
        None
    }
}

/// Returns the `begin` of a page whose experiment starts from its default.
pub const fn begin<E: Experiment + Default + 'static>() -> Option<Begin> {
    Some(|_, _| Ok(Box::new(E::default())))
}

/// Returns the level with the hopper's room.
pub fn room() -> Arc<Level> {
    let text = include_str!("../../../../assets/lessons/stage.txt");
    Arc::new(level::parse(text).expect("the lessons' own level has no mistake"))
}

/// Returns a choice that is a number.
pub fn number(choice: &str) -> f64 {
    choice.parse().unwrap_or(0.0)
}

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// Formats a share of one processor core, which is unknown for the first moment of a page.
pub fn cpu_text(percent: Option<f64>) -> String {
    percent.map_or("-".into(), |percent| format!("{percent:.0}%"))
}
