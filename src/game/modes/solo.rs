//! One player, a level at a time: their attempts, their practice, and the ghost that they race.

use std::sync::Arc;

use anyhow::Result;

use super::attempt::Attempt;
use super::contract::{Alone, End, Given, Mode, Order, Outcome, Role};
use super::results::Results;
use super::tour::Tour;
use crate::game::input::Labels;
use crate::game::storage::saves::Feat;
use crate::game::view::{Canvas, Cast};
use crate::game::world::level;
use crate::game::world::level::{Source, tower};
use crate::game::world::replay::{Replay, Run, Take};
use crate::game::world::sim::{Event, Input, Level, World};
use crate::timing::PerfectTimer;

pub struct Solo {
    pub attempt: Attempt,
    tour: Tour,
    /// A replay that is raced in the record's place.
    rival: Option<Arc<Run>>,
    /// Those of this level that any attempt has reached, in that order.
    checkpoints: Vec<u16>,
    /// From the exit until they are shown.
    results: Option<Results>,
}

impl Solo {
    /// The world's count of frames goes on from `frame`. `rival` is a run of `level`.
    pub fn new(source: &Source, level: Arc<Level>, rival: Option<Run>, frame: u64) -> Self {
        Self::on_tour(Tour::from(source), level, rival, None, frame)
    }

    /// Races a replay's best run, on the level that it was made on.
    pub fn race(replay: &Replay, frame: u64) -> Result<Self> {
        let rival = Run::best_in(replay, None)?;
        Ok(Self::on_tour(
            Tour { built_in: level::place_of(&rival.level) },
            rival.level.clone(),
            Some(rival),
            None,
            frame,
        ))
    }

    /// From a checkpoint of a built-in level.
    pub fn practice(index: usize, checkpoint: u16, frame: u64) -> Self {
        Self::on_tour(Tour { built_in: Some(index) }, level::built_in()[index].clone(), None, Some(checkpoint), frame)
    }

    fn on_tour(tour: Tour, level: Arc<Level>, rival: Option<Run>, practice: Option<u16>, frame: u64) -> Self {
        let attempt = Attempt::new(level, tour.built_in, practice, frame);
        Self { attempt, tour, rival: rival.map(Arc::new), checkpoints: Vec::new(), results: None }
    }

    /// Carries out this frame's order. Gives the level to begin, if any, and the checkpoint to practise from.
    fn obey(&mut self, given: &Given, outcomes: &mut Vec<Outcome>) -> Result<Option<(Arc<Level>, Option<u16>)>> {
        let level = self.attempt.level().clone();
        let bot_goes_on = given.is_bot && self.attempt.is_over_in(1);
        Ok(match (given.order.or(bot_goes_on.then_some(Order::Onward)), self.tour.built_in) {
            _ if given.edited_level.is_some() => given.edited_level.clone().map(|edited| {
                let checkpoint = self.same_checkpoint_in(&edited);
                (edited, checkpoint)
            }),
            (Some(Order::Onward), _) => Some((self.tour.next(&level), None)),
            (Some(Order::Skip), Some(built_in)) if tower::leads_up(built_in) => {
                outcomes.push(Outcome::Did(Feat::Skipped { built_in }));
                Some((self.tour.next(&level), None))
            }
            (Some(Order::RaceTheSearch), Some(index)) => {
                self.rival = Some(Arc::new(Run::best_in(&Replay::built_in(index)?, Some(&level))?));
                Some((level, None))
            }
            (Some(Order::Practice(checkpoint)), _) => Some((level, Some(checkpoint))),
            (Some(Order::Restart), _) => Some((level, None)),
            // The input would take the world to the level's start.
            _ if given.inputs[0].has(Input::RESTART) && self.attempt.practice.is_some() => {
                Some((level, self.attempt.practice))
            }
            _ => None,
        })
    }

    /// The checkpoint of an edited level that is nearest to the player's, if they have one and are not through.
    fn same_checkpoint_in(&self, edited: &Level) -> Option<u16> {
        let world = &self.attempt.world;
        let spawn = world.players[0].filter(|player| player.spawn > 0 && !world.is_finished())?.spawn;
        let place = world.level().spawns[usize::from(spawn)];
        let nearest = (0..edited.spawns.len()).min_by_key(|&index| (edited.spawns[index] - place).reach())?;
        (nearest > 0).then_some(nearest as u16)
    }

    fn begin(&mut self, level: Arc<Level>, practice: Option<u16>) {
        if level.id != self.attempt.level().id {
            self.rival = None;
            self.checkpoints.clear();
        }
        self.attempt = Attempt::new(level, self.tour.built_in, practice, self.attempt.world.frame);
        self.results = None;
    }

    fn results(&self, record: Option<&Run>) -> Results {
        let Attempt { world, take, unranked, .. } = &self.attempt;
        log::info!("finished {:?} in {}", world.level().name, PerfectTimer::new(take.frame_speed, world.timer_frames));
        let against_rival = self.attempt.splits(self.rival.as_deref()).pop();
        Results {
            level: Some(world.level().clone()),
            built_in: self.tour.built_in,
            frame_speed: take.frame_speed,
            splits: self.attempt.splits(record),
            behind_rival: against_rival.and_then(|at_exit| at_exit.behind(take.frame_speed)),
            unranked: *unranked,
            cogs_taken: world.cogs_taken(),
            cogs: world.level().cogs,
            mishaps: self.attempt.mishaps(),
        }
    }
}

impl Mode for Solo {
    fn role(&self) -> Role {
        Role { plays: true, shares_world: false }
    }

    fn opening(&self) -> Vec<Outcome> {
        self.attempt.opening()
    }

    fn update(&mut self, given: Given, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        if given.order == Some(Order::Onward) && self.tour.is_at_the_top() {
            return Ok(vec![Outcome::Ended(End::TowerClimbed)]);
        }
        let mut outcomes = Vec::new();
        let mut input = given.inputs[0];
        if let Some((level, practice)) = self.obey(&given, &mut outcomes)? {
            self.begin(level, practice);
            outcomes.extend(self.opening());
            input = input.without(Input::RESTART);
        } else if input.has(Input::RESTART) {
            self.begin(self.attempt.level().clone(), None);
        }

        let record = given.store.record(self.attempt.level());
        self.attempt.opponent = self.rival.as_ref().or(record.filter(|_| given.settings.ghost)).cloned();
        if self.attempt.step(input, &given, events, &mut outcomes) {
            self.results = Some(self.results(record.map(Arc::as_ref)));
        }
        if let Some(&(checkpoint, _)) = self.attempt.checkpoints.last()
            && !self.checkpoints.contains(&checkpoint)
        {
            self.checkpoints.push(checkpoint);
        }
        if self.attempt.is_over_in(0) {
            outcomes.extend(self.results.take().map(Outcome::ShowResults));
        }
        Ok(outcomes)
    }

    fn confirmed(&self) -> &World {
        &self.attempt.world
    }

    fn cast(&self) -> Cast<'_> {
        Cast { ghost: self.attempt.ghost(), ..Cast::SOLO }
    }

    fn alone(&self) -> Option<Alone<'_>> {
        let is_practice = self.attempt.practice.is_some();
        Some(Alone::Level { built_in: self.tour.built_in, is_practice, checkpoints: &self.checkpoints })
    }

    fn takes(&self) -> Vec<Take> {
        vec![self.attempt.take.clone()]
    }

    fn draw(&self, canvas: &mut Canvas, _: &Labels) {
        self.attempt.draw(canvas, self.attempt.unranked);
    }
}
