//! Every floor of the tower, on one timer. Each floor is a whole attempt, and may set that level's record too.

use anyhow::Result;

use super::attempt::Attempt;
use super::contract::{Alone, Given, Mode, Order, Outcome, Role};
use super::results::{Results, Split};
use crate::game::input::Labels;
use crate::game::storage::saves::{Course, Feat, Store};
use crate::game::view::menu::card::{Card, Entry};
use crate::game::view::{Canvas, Cast};
use crate::game::world::level;
use crate::game::world::level::tower;
use crate::game::world::replay::{RANKED_SPEED, TOWER_RUN, Take};
use crate::game::world::sim::{Event, Input, World};
use crate::timing::PerfectTimer;

/// How many of the floors below show beside the game.
const LIVE_SPLITS: usize = 2;

pub struct TowerRun {
    attempt: Attempt,
    floor: usize,
    /// One for each floor that is done.
    takes: Vec<Take>,
    /// Of the floors that are done.
    results: Results,
    /// The best run's time at the end of this floor, and the sum of the best segments.
    goals: [Option<u64>; 2],
}

impl TowerRun {
    /// The world's count of frames goes on from `frame`.
    pub fn new(frame: u64) -> Self {
        let results = Results {
            level: None,
            built_in: None,
            frame_speed: RANKED_SPEED,
            splits: Vec::new(),
            behind_rival: None,
            unranked: None,
            cogs_taken: 0,
            cogs: 0,
            mishaps: 0,
        };
        Self { attempt: attempt_at(0, frame), floor: 0, takes: Vec::new(), results, goals: [None; 2] }
    }

    fn is_done(&self) -> bool {
        self.takes.len() == tower::FLOORS
    }

    fn look_up_goals(&mut self, store: &Store) {
        let best_run = store.tower_record().map(|runs| runs[..=self.floor].iter().map(|run| run.frames()).sum());
        self.goals = [best_run, store.sum_of_best()];
    }

    fn finish_floor(&mut self) {
        let (world, results) = (&self.attempt.world, &mut self.results);
        let frames = results.frames() + world.timer_frames;
        results.splits.push(Split { name: world.level().name.clone(), frames, others: self.goals[0] });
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
    fn role(&self) -> Role {
        Role { plays: true, shares_world: false }
    }

    fn opening(&self) -> Vec<Outcome> {
        let floors = level::built_in()[..tower::FLOORS].iter().cloned().map(Course::Level);
        self.attempt.opening().into_iter().chain(floors.chain([Course::Tower]).map(Outcome::WantsRecord)).collect()
    }

    fn update(&mut self, given: Given, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        let restart_key = given.inputs[0].has(Input::RESTART);
        if given.order == Some(Order::Restart) || (restart_key && self.is_done() && self.attempt.is_over()) {
            *self = Self::new(self.attempt.world.frame);
            outcomes = self.opening();
        } else if self.attempt.is_over_in(0) && !self.is_done() {
            self.floor += 1;
            self.attempt = attempt_at(self.floor, self.attempt.world.frame);
            outcomes = self.attempt.opening();
        }
        // One key is not to throw away ten minutes.
        let input = given.inputs[0].without(Input::RESTART) | Input::RESPAWN.when(restart_key && outcomes.is_empty());

        self.look_up_goals(given.store);
        self.attempt.opponent = given.store.record(self.attempt.level()).filter(|_| given.settings.ghost).cloned();
        let has_finished = self.attempt.step(input, &given, events, &mut outcomes);
        self.results.unranked = self.results.unranked.or(self.attempt.unranked);
        if has_finished {
            self.finish_floor();
        }
        if has_finished && self.is_done() {
            log::info!(
                "finished {TOWER_RUN:?} in {}",
                PerfectTimer::new(self.results.frame_speed, self.results.frames())
            );
            let takes = self.results.unranked.is_none().then(|| self.takes.clone());
            outcomes.push(Outcome::Did(Feat::Ran { course: Course::Tower, takes }));
        }
        if self.is_done() && self.attempt.is_over_in(0) {
            outcomes.push(Outcome::ShowResults(self.results.clone()));
        }
        Ok(outcomes)
    }

    fn confirmed(&self) -> &World {
        &self.attempt.world
    }

    fn timer_frames(&self) -> u64 {
        let world = &self.attempt.world;
        self.results.frames() + if world.is_finished() { 0 } else { world.timer_frames }
    }

    fn cast(&self) -> Cast<'_> {
        Cast { ghost: self.attempt.ghost(), ..Cast::SOLO }
    }

    fn alone(&self) -> Option<Alone<'_>> {
        Some(Alone::TowerRun)
    }

    fn takes(&self) -> Vec<Take> {
        self.takes.clone()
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
        entries.extend((splits.len() == self.floor).then(|| goal(&self.attempt.level().name, self.goals[0])));
        entries.push(goal("Sum of best", self.goals[1]));
        Card { title: String::new(), entries }.draw_in_the_corner(canvas);
    }
}
