//! How a party goes from level to level: the waiting room, the countdown, the results and the ending.
//! A host and a couch both run their games by it.

use std::sync::Arc;
use std::time::Duration;

use super::contract::{Given, Order};
use super::tour;
use super::tour::Tour;
use crate::game::storage::config::Settings;
use crate::game::world::level::Source;
use crate::game::world::party::{Party, Phase};
use crate::game::world::sim::{Level, World};

const COUNTDOWN: Duration = Duration::from_secs(3);
/// How long the results and the ending show in a game that moves on by itself.
const RESULTS_TIME: Duration = Duration::from_secs(8);
const ENDING_TIME: Duration = Duration::from_secs(15);

/// What is to happen to the world before its next step.
pub enum Change {
    Restart,
    Level(Arc<Level>),
}

pub struct Rounds {
    pub tour: Tour,
    /// No one need choose to go on from the results.
    moves_on_by_itself: bool,
    /// The phase that the first level begins in, and begins in again after the ending.
    first_phase: Phase,
    finished_for: u32,
    /// When the results or the ending give way by themselves.
    moves_on_at: Option<Duration>,
}

impl Rounds {
    pub fn new(source: &Source, first_phase: Phase, moves_on_by_itself: bool) -> Self {
        Self { tour: Tour::from(source), moves_on_by_itself, first_phase, finished_for: 0, moves_on_at: None }
    }

    /// The last frame of a countdown that begins now.
    pub fn countdown_end(world: &World, settings: &Settings) -> u64 {
        world.frame + settings.frame_speed.ticks_in(COUNTDOWN)
    }

    /// Call once a frame, before the step. It moves the party to its next phase when that is due or ordered.
    pub fn steer(&mut self, party: &mut Party, world: &World, given: &Given) -> Option<Change> {
        if let Some(level) = &given.edited_level {
            self.tour.built_in = None;
            self.begin(party, Phase::Playing, 0);
            return Some(Change::Level(level.clone()));
        }
        self.finished_for = if world.is_finished() { self.finished_for.saturating_add(1) } else { 0 };
        if self.finished_for == tour::results_delay(world.level()) {
            self.show(party, Phase::Results, given.now + RESULTS_TIME);
        }
        let time_left = self.moves_on_at.map(|at| at.saturating_sub(given.now));
        party.moves_on_in = time_left.map(|left| left.as_secs_f64().ceil() as u8);
        match given.order.or((time_left == Some(Duration::ZERO)).then_some(Order::Onward)) {
            Some(order) => self.obey(order, party, world, given),
            None => None,
        }
    }

    fn obey(&mut self, order: Order, party: &mut Party, world: &World, given: &Given) -> Option<Change> {
        let (phase, change) = match (order, party.phase) {
            (Order::Onward, Phase::Results) if self.tour.is_at_the_top() => {
                self.show(party, Phase::Ending, given.now + ENDING_TIME);
                return None;
            }
            (Order::Onward, Phase::Results) => (Phase::Playing, Change::Level(self.tour.next(world.level()))),
            (Order::Onward, Phase::Ending) => (self.first_phase, Change::Level(self.tour.next(world.level()))),
            (Order::Onward, Phase::WaitingRoom) | (Order::Restart, _) => (Phase::Playing, Change::Restart),
            (Order::Level(index), Phase::WaitingRoom) => {
                (Phase::WaitingRoom, Change::Level(self.tour.pick(index, given.store)?))
            }
            (Order::Level(index), _) => (Phase::Playing, Change::Level(self.tour.pick(index, given.store)?)),
            _ => return None,
        };
        self.begin(party, phase, Self::countdown_end(world, given.settings));
        Some(change)
    }

    /// For a server that everyone has left: the next to come find the level and the scores as new.
    pub fn reset(&mut self, party: &mut Party) -> Change {
        self.begin(party, Phase::Playing, 0);
        party.scores = Default::default();
        Change::Restart
    }

    fn begin(&mut self, party: &mut Party, phase: Phase, starts_after: u64) {
        self.finished_for = 0;
        self.moves_on_at = None;
        party.begin_round(phase, starts_after);
    }

    fn show(&mut self, party: &mut Party, phase: Phase, until: Duration) {
        party.phase = phase;
        self.moves_on_at = self.moves_on_by_itself.then_some(until);
    }
}
