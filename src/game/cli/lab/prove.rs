//! Searches that check a level: that it can be finished, that every cog can be collected, and that it cannot be
//! finished without the tricks that it says it needs.

use std::sync::Arc;

use anyhow::{Context, Result, bail};

use crate::game::world::replay::Take;
use crate::game::world::search::{
    Care, REACTION_HOLDS, Route, Search, SearchProgress, polish, proved_part, quickest, setting_off_at_once,
    without_a_wait,
};
use crate::game::world::sim::{ClockId, Clocks, Input, Level, Tile, Trick, World};

/// A way that is kept is polished with this many edits for each of its frames.
const POLISH_EFFORT: usize = 100;

/// Returns the quickest way from `start` to the level's exit, with slack in every jump, no dithering and no needless
/// wait. It is one of the `stored` ways that still work, or one that searches of these widths find, a stretch at a time
/// or all at once.
pub fn solve(start: &World, beam_widths: &[usize], stored: &[Vec<Input>]) -> Result<Vec<Input>> {
    let route = &Route::to_the_exit(start.level());
    let known = stored.iter().filter_map(|way| proved_part(start, route, way));
    let by_stretches = quickest::way_to_the_exit(start, route, beam_widths);
    let at_once = beam_widths.iter().filter_map(|&width| first_solution(start, route, &[width]).ok());
    let ways = known.chain(by_stretches).chain(at_once).filter_map(|way| setting_off_at_once(start, route, &way));
    let mut way = polish(start, route, ways.min_by_key(Vec::len).context("no way found")?, POLISH_EFFORT);
    while let Some(quicker) = without_a_wait(start, route, &way) {
        way = quicker;
    }
    Ok(way)
}

/// Returns a way with slack from each checkpoint of `level` to the next one or the exit, with the machines as they start.
pub fn ways_on(level: &Arc<Level>, beam_widths: &[usize]) -> Result<Vec<Take>> {
    let route = Route::to_the_exit(level);
    let way_from = |spawn: u16| {
        let (start, stretch) = (World::from_checkpoint(level.clone(), 0, spawn), route.onward_from(level, spawn));
        let way = beam_widths.iter().find_map(|&width| quickest::ways(&start, &stretch, &[width]).into_iter().next());
        Ok(Take::new(start, way.with_context(|| format!("no way found from checkpoint {spawn}"))?))
    };
    (1..level.spawns.len() as u16).map(way_from).collect()
}

/// Returns the world that `inputs` lead to from `start`.
fn after(start: &World, inputs: &[Input]) -> World {
    let mut world = start.clone();
    inputs.iter().for_each(|input| world.step(&input.alone(), &mut Vec::new()));
    world
}

/// Returns a way with slack that collects every cog in the level and then reaches the exit. It is one of the `stored`
/// ways if that still works, and otherwise the first that searches of these widths find.
pub fn solve_with_every_cog(start: &World, beam_widths: &[usize], stored: &[Vec<Input>]) -> Result<Vec<Input>> {
    let to_the_exit = &Route::to_the_exit(start.level());
    let mut known = stored.iter().filter_map(|way| proved_part(start, to_the_exit, way));
    if let Some(way) = known.find(|way| after(start, way).cogs_taken() == start.level().cogs) {
        return Ok(way);
    }
    let way = first_solution(start, to_the_exit, beam_widths)?;
    let route = &Route::by_every_cog(start.level(), &Take::new(start.clone(), way).trail());
    Ok(polish(start, route, first_solution(start, route, beam_widths)?, POLISH_EFFORT / 5))
}

/// Looks for inputs that take the player from `start` along `route`, with a beam search of each width in turn. Returns
/// the first inputs found, or else how far the first search got.
fn first_solution(start: &World, route: &Route, beam_widths: &[usize]) -> Result<Vec<Input>, SearchProgress> {
    let search = |beam_width| Search { route, beam_width, may_use_bullet_time: true, care: Care::Slack, idle_holds: 0 };
    let mut results = beam_widths.iter().map(|&beam_width| search(beam_width).run(start, |_| true));
    let first = results.next().expect("there is a beam");
    first.or_else(|stuck| results.find(Result::is_ok).unwrap_or(Err(stuck)))
}

/// Checks that a level really needs the game mechanic `trick`, such as slow motion, by having the automatic solver try
/// the level without it. Returns where the solver gets stuck, or an error if it reaches the exit.
pub fn fail_without(trick: Trick, level: &Level, spawn: u16, beam_widths: &[usize]) -> Result<SearchProgress> {
    let route = &Route::to_the_exit(level);
    let beam_width = beam_widths.iter().copied().max().unwrap_or(1);
    let may_use_bullet_time = trick != Trick::BulletTime;
    let search = Search { route, beam_width, may_use_bullet_time, care: Care::Reckless, idle_holds: REACTION_HOLDS };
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
