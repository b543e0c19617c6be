//! The pages of the lessons, in order.

use super::page::Page;
use super::{basics, chasing, kinds_of_time, lateness, menu, smoothness};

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

/// Returns the index of the page with this name, or with this number counted from 1.
pub fn page_named(name: &str) -> Result<usize, String> {
    let is_named = |(number, page): (usize, &Page)| page.name.eq_ignore_ascii_case(name) || name.parse() == Ok(number);
    let names = || PAGES.map(|page| page.name).join(", ");
    (1..).zip(&PAGES).position(is_named).ok_or_else(|| format!("the pages are 1 to {}: {}", PAGES.len(), names()))
}
