//! The level solver: it proves that a level can be finished by searching for inputs that finish it. `docs/levels.md`
//! says what that shows.

mod beam;
mod care;
mod polish;
#[cfg(feature = "lab")]
pub mod quickest;
mod route;

pub use beam::{HOLD_FRAMES, REACTION_HOLDS, Search, SearchProgress};
pub use care::Care;
pub use polish::polish;
#[cfg(feature = "lab")]
pub use polish::{proved_part, setting_off_at_once, without_a_wait};
pub use route::{Route, position};

use super::level;
use super::sim::{Input, World};

/// The level solver tries these settings in turn until one finds a solution. Each gives how many partial solutions to
/// keep at a time, and how much room for error each move must leave.
const PASSES: [(usize, Care); 3] = [(48, Care::Slack), (200, Care::Slack), (200, Care::Reckless)];

/// A way is a solution to a level: the input for each step from the start to the exit.
pub struct Way {
    pub inputs: Vec<Input>,
    /// This is true if every jump in this solution to a level works when pressed on any of several frames in a row.
    /// Otherwise the level may be too hard for a human.
    pub has_slack: bool,
}

/// Searches for inputs that lead from `start` to the level's exit. If it finds none, the error says how far it got. It
/// calls `should_continue` with its progress many times a second, and stops when that returns false.
pub fn find_a_way(
    start: &World,
    mut should_continue: impl FnMut(&SearchProgress) -> bool,
) -> Result<Way, SearchProgress> {
    let level = start.level();
    let mut farthest = SearchProgress { cell: level.spawn_cell(0), percent: 0, inputs: Vec::new() };
    if !level::reaches_an_exit(level) {
        return Err(farthest);
    }
    let route = &Route::to_the_exit(level);
    for (beam_width, care) in PASSES {
        let search = Search { route, beam_width, may_use_bullet_time: true, care, idle_holds: REACTION_HOLDS };
        match search.run(start, |now| should_continue(if now.percent >= farthest.percent { now } else { &farthest })) {
            Ok(inputs) => return Ok(Way { inputs, has_slack: care == Care::Slack }),
            Err(progress) if progress.percent >= farthest.percent => farthest = progress,
            Err(_) => {}
        }
    }
    Err(farthest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::world::replay::{Replay, Take};

    fn over_a_gap(tiles: usize) -> World {
        let row = |floor: &str| [floor.repeat(6), ".".repeat(tiles), floor.repeat(6)].concat();
        let air = format!("{}\n", row(".")).repeat(3);
        let text = format!("[map]\n{air}P{}E\n{}", &row(".")[2..], row("#"));
        World::new(level::parse(&text).unwrap().into(), 0)
    }

    #[test]
    fn way_is_the_same_on_any_number_of_cores_and_finishes_the_level() {
        let start = World::new(level::parse(include_str!("../../../../tests/samples/level-v2.txt")).unwrap().into(), 0);
        let on_cores = |cores| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap();
            pool.install(|| find_a_way(&start, |_| true).unwrap().inputs)
        };
        let inputs = on_cores(1);
        assert_eq!(inputs, on_cores(3));
        assert_eq!(Replay::of_takes(&[Take::new(start, inputs)], "").unwrap().verify().unwrap().levels_finished, 1);
    }

    #[test]
    fn fair_gap_has_slack_a_tight_one_has_none_and_at_a_wide_one_it_sticks_on_the_edge() {
        let results = [4, 6, 12]
            .map(|tiles| find_a_way(&over_a_gap(tiles), |_| true).map(|way| way.has_slack).map_err(|at| at.cell));
        assert!(matches!(results, [Ok(true), Ok(false), Err((5 | 6, 3))]), "{results:?}");
    }

    #[test]
    fn search_stops_when_it_is_told_to() {
        assert!(find_a_way(&over_a_gap(4), |progress| progress.percent < 10).is_err());
    }
}
