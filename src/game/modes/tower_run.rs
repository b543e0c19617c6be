//! A tower run: all twelve main levels, which are called floors, on one timer. Each floor is a whole attempt, and may
//! set that level's record too.

use anyhow::Result;

use super::attempt::Attempt;
use super::playlist::Onward;
use super::results::{Results, Split};
use super::{Command, Mode, ModeContext, ModeInfo, Outcome};
use crate::game::input::Labels;
use crate::game::storage::saves::{Achievement, Course, Store};
use crate::game::view::menu::card::{Card, Entry};
use crate::game::view::{Canvas, Roster};
use crate::game::world::level::{self, tower};
use crate::game::world::replay::{RANKED_SPEED, TOWER_RUN, Take};
use crate::game::world::sim::{Event, Input, World};
use crate::timing::PerfectTimer;

/// While all the main levels are played in a row, the HUD shows the times of this many of the latest finished levels.
const LIVE_SPLITS: usize = 2;

/// `TowerRun` is the mode in which one player plays all twelve main levels in a row, on one timer.
pub struct TowerRun {
    attempt: Attempt,
    floor: usize,
    /// The recorded inputs of each level that has been finished so far in this playthrough of all the main levels.
    takes: Vec<Take>,
    /// The times, cogs and deaths so far in this playthrough of all the main levels, for the results screen.
    results: Results,
    /// The time to beat, in frames: how long the player's fastest playthrough of all the main levels had taken by the
    /// end of the present level. It is `None` if they have never finished one.
    best_split: Option<u64>,
    /// The sum of the player's best times on each of the twelve main levels, in frames, or `None` if any level has no
    /// best time.
    sum_of_best: Option<u64>,
}

impl TowerRun {
    /// Begins a timed playthrough of all the main levels, on the first one. The world's frame counter goes on from
    /// `frame`.
    pub fn new(frame: u64) -> Self {
        let results = Results {
            level: None,
            built_in: None,
            onward: Onward::Nowhere,
            frame_speed: RANKED_SPEED,
            splits: Vec::new(),
            behind_rival: None,
            beaten_run: None,
            unranked: None,
            cogs_taken: 0,
            cogs: 0,
            mishaps: 0,
        };
        let attempt = attempt_at(0, frame);
        Self { attempt, floor: 0, takes: Vec::new(), results, best_split: None, sum_of_best: None }
    }

    fn is_done(&self) -> bool {
        self.takes.len() == tower::FLOORS
    }

    fn look_up_goals(&mut self, store: &Store) {
        self.best_split = store.tower_record().map(|runs| runs[..=self.floor].iter().map(|run| run.frames()).sum());
        self.sum_of_best = store.sum_of_best();
    }

    fn finish_floor(&mut self) {
        let (world, results) = (&self.attempt.world, &mut self.results);
        let frames = results.frames() + world.timer_frames;
        results.splits.push(Split { name: world.level().name.clone(), frames, other_frames: self.best_split });
        results.frame_speed = self.attempt.take.frame_speed;
        results.cogs_taken += world.cogs_taken();
        results.cogs += world.level().cogs;
        results.mishaps = results.mishaps.saturating_add(self.attempt.mishaps());
        self.takes.push(self.attempt.take.clone());
    }
}

fn attempt_at(floor: usize, frame: u64) -> Attempt {
    Attempt::new(level::built_in()[floor].clone(), Some(floor), None, frame)
}

impl Mode for TowerRun {
    fn opening(&self) -> Vec<Outcome> {
        let floors = level::built_in()[..tower::FLOORS].iter().cloned().map(Course::Level);
        self.attempt.opening().into_iter().chain(floors.chain([Course::Tower]).map(Outcome::WantsRecord)).collect()
    }

    fn step(&mut self, context: ModeContext, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        let restart_key = context.inputs[0].has(Input::RESTART);
        if context.command == Some(Command::StartOver) || (restart_key && self.is_done() && self.attempt.is_over()) {
            *self = Self::new(self.attempt.world.frame);
            outcomes = self.opening();
        } else if self.attempt.is_over_in(0) && !self.is_done() {
            self.floor += 1;
            self.attempt = attempt_at(self.floor, self.attempt.world.frame);
            outcomes = self.attempt.opening();
        }
        // The restart key only goes back to the checkpoint, so that one press cannot throw away ten minutes of play.
        let input = context.inputs[0].without(Input::RESTART) | Input::RESPAWN.when(restart_key && outcomes.is_empty());

        self.look_up_goals(context.store);
        let record = context.store.record(self.attempt.level());
        self.attempt.opponent = if context.settings.ghost { record.cloned() } else { None };
        let has_finished = self.attempt.step(input, &context, events, &mut outcomes);
        self.results.unranked = self.results.unranked.or(self.attempt.unranked);
        if has_finished {
            self.finish_floor();
        }
        if has_finished && self.is_done() {
            let time = PerfectTimer::new(self.results.frame_speed, self.results.frames());
            log::info!("finished {TOWER_RUN:?} in {time}");
            let takes = self.results.unranked.is_none().then(|| self.takes.clone());
            outcomes.push(Outcome::Achieved(Achievement::Ran { course: Course::Tower, takes }));
        }
        if self.is_done() && self.attempt.is_over_in(0) {
            outcomes.push(Outcome::ShowResults(self.results.clone()));
        }
        Ok(outcomes)
    }

    fn world(&self) -> &World {
        &self.attempt.world
    }

    fn roster(&self) -> Roster<'_> {
        Roster { ghost: self.attempt.ghost(), ..Roster::SOLO }
    }

    fn info(&self) -> ModeInfo<'_> {
        let on_this_floor = if self.world().is_finished() { 0 } else { self.world().timer_frames };
        ModeInfo::TowerRun { timer_frames: self.results.frames() + on_this_floor, takes: &self.takes }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Labels) {
        self.attempt.draw(canvas, self.results.unranked);
        if self.is_done() {
            return;
        }
        let Results { splits, frame_speed, .. } = &self.results;
        let goal = |name: &str, frames: Option<u64>| match frames {
            Some(frames) => Entry::new(name, PerfectTimer::new(RANKED_SPEED, frames)).dimmed(),
            None => Entry::new(name, "-").dimmed(),
        };
        let mut entries: Vec<_> =
            splits.iter().rev().take(LIVE_SPLITS).rev().map(|it| it.entry(*frame_speed)).collect();
        if splits.len() == self.floor {
            entries.push(goal(&self.attempt.level().name, self.best_split));
        }
        entries.push(goal("Sum of best", self.sum_of_best));
        Card { title: String::new(), entries }.draw_top_right(canvas);
    }
}
