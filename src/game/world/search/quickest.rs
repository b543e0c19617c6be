//! Finds a quick way through a level one stretch at a time. A single search that misses a machine by a moment wanders
//! until it finds the next chance, so each stretch is searched several times, after different waits.

use super::beam::{HOLD_FRAMES, Search};
use super::care::Care;
use super::route::Route;
use crate::game::world::sim::{DESIGN_FPS, Input, World};

/// A stretch is searched after a wait of each of these numbers of moves.
const WAITS: [usize; 5] = [0, 5, 11, 18, 27];
/// A search of one stretch gives up after this many frames of play.
const MAX_FRAMES: usize = 24 * DESIGN_FPS as usize;

/// Returns ways with slack from `start` to the end of `route`, the quickest first, of searches with each of these widths.
pub fn ways(start: &World, route: &Route, beam_widths: &[usize]) -> Vec<Vec<Input>> {
    let mut ways: Vec<Vec<Input>> = Vec::new();
    for (nth, &beam_width) in beam_widths.iter().enumerate() {
        // The wider searches are slow, and a run should set off at once, so both try the waits only while no way is known.
        for wait in WAITS {
            if (nth > 0 || start.timer_frames == 0) && wait > 0 && !ways.is_empty() {
                break;
            }
            let search = Search { route, beam_width, may_use_bullet_time: true, care: Care::Slack, idle_holds: wait };
            let mut holds = wait..ways.last().map_or(MAX_FRAMES, Vec::len) / HOLD_FRAMES + 1;
            ways.extend(search.run(start, |_| holds.next().is_some()));
        }
    }
    ways.sort_by_key(Vec::len);
    ways.dedup();
    ways
}

/// Returns a quick way with slack from `start` to the exit, which `route` leads to. It takes the quickest way through
/// each stretch from whose end there is a way on.
pub fn way_to_the_exit(start: &World, route: &Route, beam_widths: &[usize]) -> Option<Vec<Input>> {
    if start.is_finished() {
        return Some(Vec::new());
    }
    ways(start, &route.next_stretch(start), beam_widths).into_iter().find_map(|way| {
        let mut end = start.clone();
        way.iter().for_each(|input| end.step(&input.alone(), &mut Vec::new()));
        Some([way, way_to_the_exit(&end, route, beam_widths)?].concat())
    })
}
