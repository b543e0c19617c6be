//! What every page of the lessons has, and the list of them.

use std::time::Duration;

use anyhow::Result;

use super::{basics, chasing, kinds_of_time, lateness, menu, smoothness};
use crate::game::modes::{ModeContext, Outcome};
use crate::game::net::Client;
use crate::game::storage::config::Settings;
use crate::game::view::lesson::{Findings, Words};
use crate::game::world::sim::{Event, Input};

pub const PAGES: [Page; 15] = [
    basics::LOOP,
    basics::TICK,
    basics::STEP,
    lateness::LATE,
    lateness::SLOW,
    lateness::STON,
    menu::MENU,
    lateness::WAIT,
    smoothness::JUDDER,
    smoothness::BLEND,
    smoothness::PAUSE,
    kinds_of_time::FACTOR,
    kinds_of_time::CLOCKS,
    kinds_of_time::TIMER,
    chasing::CHASE,
];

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

    /// Steps a netgame of the experiment's own, if it has one. Otherwise the lesson steps the hopper's room.
    fn play(&mut self, _: Input, _: &ModeContext, _: &mut Vec<Event>) -> Option<Vec<Outcome>> {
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

/// Returns the index of the page with this name, or with this number counted from 1.
pub fn page_named(name: &str) -> Result<usize, String> {
    let is_named = |(number, page): (usize, &Page)| page.name.eq_ignore_ascii_case(name) || name.parse() == Ok(number);
    let names = || PAGES.map(|page| page.name).join(", ");
    (1..).zip(&PAGES).position(is_named).ok_or_else(|| format!("the pages are 1 to {}: {}", PAGES.len(), names()))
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
