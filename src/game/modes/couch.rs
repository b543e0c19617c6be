//! Two to four players on one machine.

use anyhow::Result;

use super::contract::{Gathering, Given, Mode, Order, Outcome, Part, Role};
use super::rounds::{Change, Rounds};
use crate::game::storage::config::Settings;
use crate::game::view::{Cast, palette};
use crate::game::world::level::Source;
use crate::game::world::party::{Party, Phase};
use crate::game::world::sim::{Event, Input, World};

pub struct Couch {
    world: World,
    party: Party,
    rounds: Rounds,
}

impl Couch {
    /// The world's count of frames goes on from `frame`. Bots work no menu, so they move on by themselves.
    pub fn new(source: &Source, players: usize, are_bots: bool, frame: u64) -> Result<Self> {
        let mut party = Party::default();
        for (name, color) in party.names.iter_mut().zip(palette::COUCH_NAMES).take(players) {
            *name = color.into();
        }
        let rounds = Rounds::new(source, Phase::Playing, are_bots);
        Ok(Self { world: World::new(source.load()?, frame), party, rounds })
    }

    pub fn with_countdown(mut self, settings: &Settings) -> Self {
        self.party.starts_after = Rounds::countdown_end(&self.world, settings);
        self
    }
}

impl Mode for Couch {
    fn role(&self) -> Role {
        Role { plays: true, shares_world: false }
    }

    fn opening(&self) -> Vec<Outcome> {
        vec![Outcome::Began(self.world.clone()), Outcome::Loaded]
    }

    fn update(&mut self, mut given: Given, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let mut inputs = given.inputs;
        self.party.slots().for_each(|slot| inputs[slot] |= Input::PRESENT);
        if inputs[0].has(Input::RESTART) {
            given.order = Some(Order::Restart);
        }
        let mut outcomes = Vec::new();
        match self.rounds.steer(&mut self.party, &self.world, &given) {
            Some(Change::Restart) => inputs[0] |= Input::RESTART,
            Some(Change::Level(level)) => {
                self.world = World::new(level, self.world.frame);
                outcomes = self.opening();
            }
            None => {}
        }

        if self.party.holds_still(self.world.frame + 1) {
            // The pause menu stops a countdown too.
            self.party.starts_after += u64::from(inputs[0].has(Input::PAUSE));
            inputs[0] |= Input::PAUSE;
        }
        self.world.step(&inputs, events);
        self.party.keep_score(events, self.world.timer_frames);
        outcomes.push(Outcome::Stepped(inputs, self.world.clone()));
        Ok(outcomes)
    }

    fn confirmed(&self) -> &World {
        &self.world
    }

    fn cast(&self) -> Cast<'_> {
        Cast { names: &self.party.names, players_here: self.party.slots().count(), ..Cast::SOLO }
    }

    fn gathering(&self, settings: &Settings) -> Option<Gathering<'_>> {
        let part = Part::Couch { built_in: self.rounds.tour.built_in };
        Some(Gathering { party: &self.party, level: self.world.level(), frame_speed: self.frame_speed(settings), part })
    }
}
