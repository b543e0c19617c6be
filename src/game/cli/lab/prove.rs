//! What the search shows of a level: a way through, a way by every cog, and no way without the
//! tricks that the level says it needs.

use std::sync::Arc;

use anyhow::{Result, bail};

use crate::game::world::replay::Take;
use crate::game::world::search::{Headway, Route, Search};
use crate::game::world::sim::{ClockId, Clocks, Input, Level, Tile, Trick, World};

/// A way from `start` to the exit that a human could follow: the quickest that one of the beams finds.
pub fn way_through(start: &World, beam_widths: &[usize]) -> Result<Vec<Input>, Headway> {
    let route = &Route::to_the_exit(start.level());
    let results = beam_widths.iter().map(|&beam_width| as_a_human(route, beam_width).run(start, |_| true));
    results.min_by_key(|result| result.as_ref().map_or(usize::MAX, Vec::len)).expect("there is a beam")
}

fn as_a_human(route: &Route, beam_width: usize) -> Search<'_> {
    Search { route, beam_width, may_use_bullet_time: true, needs_slack: true }
}

/// Such a way by every cog: the first that is found.
pub fn way_by_every_cog(start: &World, beam_widths: &[usize]) -> Result<Vec<Input>, Headway> {
    let way = first_way(start, &Route::to_the_exit(start.level()), beam_widths)?;
    let route = &Route::by_every_cog(start.level(), &Take::new(start.clone(), way).trail());
    first_way(start, route, beam_widths)
}

fn first_way(start: &World, route: &Route, beam_widths: &[usize]) -> Result<Vec<Input>, Headway> {
    let mut results = beam_widths.iter().map(|&beam_width| as_a_human(route, beam_width).run(start, |_| true));
    let first = results.next().expect("there is a beam");
    first.or_else(|headway| results.find(Result::is_ok).unwrap_or(Err(headway)))
}

/// Where the widest beam sticks with `trick` taken away, though it may now make jumps with no slack.
pub fn end_without(trick: Trick, level: &Level, spawn: u16, beam_widths: &[usize]) -> Result<Headway> {
    let route = &Route::to_the_exit(level);
    let beam_width = beam_widths.iter().copied().max().unwrap_or(1);
    let search = Search { route, beam_width, may_use_bullet_time: trick != Trick::BulletTime, needs_slack: false };
    match search.run(&World::from_checkpoint(Arc::new(without(trick, level)), 0, spawn), |_| true) {
        Ok(way) => bail!("there is a way of {} frames without {}", way.len(), trick.name()),
        Err(stuck) => Ok(stuck),
    }
}

fn without(trick: Trick, level: &Level) -> Level {
    let mut rest = level.clone();
    let is_taken = |kind, runs_backward| trick == kind || (trick == Trick::Rewinding && runs_backward);
    for tile in &mut rest.tiles {
        if matches!(*tile, Tile::Switch(nth) if is_taken(Trick::Levers, level.switches[usize::from(nth)].scale < 0)) {
            *tile = Tile::Air;
        }
    }
    let clocks = Clocks::new(&level.clocks);
    for zone in &mut rest.zones {
        if is_taken(Trick::Zones, clocks.runs_backward(&level.clocks, *zone)) {
            *zone = ClockId::DEFAULT;
        }
    }
    rest
}
