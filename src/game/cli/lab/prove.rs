//! Searches that check a level: that it can be finished, that every cog can be collected, and that it cannot be
//! finished without the tricks that it says it needs.

use std::sync::Arc;

use anyhow::{Result, bail};

use crate::game::world::replay::Take;
use crate::game::world::search::{Route, Search, SearchProgress};
use crate::game::world::sim::{ClockId, Clocks, Input, Level, Tile, Trick, World};

/// Searches for inputs that lead from `start` to the level's exit and that a human could repeat. It runs a beam search
/// of each width, and returns the quickest solution, or else how far a search got.
pub fn solve(start: &World, beam_widths: &[usize]) -> Result<Vec<Input>, SearchProgress> {
    let route = &Route::to_the_exit(start.level());
    let results = beam_widths.iter().map(|&beam_width| human_search(route, beam_width).run(start, |_| true));
    results.min_by_key(|result| result.as_ref().map_or(usize::MAX, Vec::len)).expect("there is a beam")
}

/// Sets up a beam search for inputs that take the player along `route` through a level, using only jumps with enough
/// room for error that a human could repeat them.
fn human_search(route: &Route, beam_width: usize) -> Search<'_> {
    Search { route, beam_width, may_use_bullet_time: true, needs_slack: true }
}

/// Searches for inputs that a human could repeat, which collect every cog (the game's coins) in the level and then
/// reach the exit. It returns the first solution found, or else how far a search got.
pub fn solve_with_every_cog(start: &World, beam_widths: &[usize]) -> Result<Vec<Input>, SearchProgress> {
    let way = first_solution(start, &Route::to_the_exit(start.level()), beam_widths)?;
    let route = &Route::by_every_cog(start.level(), &Take::new(start.clone(), way).trail());
    first_solution(start, route, beam_widths)
}

/// Looks for inputs that take the player from `start` along `route`, with a beam search of each width in turn. Returns
/// the first inputs found, or else how far the first search got.
fn first_solution(start: &World, route: &Route, beam_widths: &[usize]) -> Result<Vec<Input>, SearchProgress> {
    let mut results = beam_widths.iter().map(|&beam_width| human_search(route, beam_width).run(start, |_| true));
    let first = results.next().expect("there is a beam");
    first.or_else(|stuck| results.find(Result::is_ok).unwrap_or(Err(stuck)))
}

/// Checks that a level really needs the game mechanic `trick`, such as slow motion, by having the automatic solver try
/// the level without it. Returns where the solver gets stuck, or an error if it reaches the exit.
pub fn fail_without(trick: Trick, level: &Level, spawn: u16, beam_widths: &[usize]) -> Result<SearchProgress> {
    let route = &Route::to_the_exit(level);
    let beam_width = beam_widths.iter().copied().max().unwrap_or(1);
    let search = Search { route, beam_width, may_use_bullet_time: trick != Trick::BulletTime, needs_slack: false };
    match search.run(&World::from_checkpoint(Arc::new(remove_trick(trick, level)), 0, spawn), |_| true) {
        Ok(way) => bail!("there is a way of {} frames without {}", way.len(), trick.name()),
        Err(stuck) => Ok(stuck),
    }
}

/// Returns a copy of a level without the levers, or the areas where time passes at another speed, that the game
/// mechanic `trick` relies on. It serves to test whether the level can be finished without that mechanic.
fn remove_trick(trick: Trick, level: &Level) -> Level {
    let mut stripped = level.clone();
    let is_removed = |kind, runs_backward| trick == kind || (trick == Trick::Rewinding && runs_backward);
    for tile in &mut stripped.tiles {
        if matches!(*tile, Tile::Switch(nth) if is_removed(Trick::Levers, level.switches[usize::from(nth)].scale < 0)) {
            *tile = Tile::Air;
        }
    }
    let clocks = Clocks::new(&level.clocks);
    for zone in &mut stripped.zones {
        if is_removed(Trick::Zones, clocks.runs_backward(&level.clocks, *zone)) {
            *zone = ClockId::DEFAULT;
        }
    }
    stripped
}
