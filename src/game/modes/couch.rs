//! A couch game, in which two to four players share one machine and a split screen.

use anyhow::Result;

use super::rounds::{LevelChange, Rounds};
use super::{Command, Mode, ModeContext, ModeInfo, MultiplayerInfo, Outcome, Role};
use crate::game::storage::config::Settings;
use crate::game::view::{Roster, palette};
use crate::game::world::level::Source;
use crate::game::world::party::{Party, Phase};
use crate::game::world::sim::{Event, Input, World};

/// `Couch` is the mode in which two to four players share one machine and a split screen.
pub struct Couch {
    world: World,
    party: Party,
    rounds: Rounds,
}

impl Couch {
    /// Begins a local multiplayer game for this many players on the level from `source`. The world's frame counter
    /// starts at `frame`. Bots cannot use a menu, so a game of bots goes on to the next level by itself.
    pub fn new(source: &Source, players: usize, are_bots: bool, frame: u64) -> Result<Self> {
        let mut party = Party::default();
        for (name, color) in party.names.iter_mut().zip(palette::COUCH_NAMES).take(players) {
            *name = color.into();
        }
        let rounds = Rounds::new(source, Phase::Playing, are_bots);
        Ok(Self { world: World::new(source.load()?, frame), party, rounds })
    }

    /// Makes the first level begin with a countdown, instead of at once.
    pub fn with_countdown(mut self, settings: &Settings) -> Self {
        self.party.starts_after = Rounds::countdown_end(&self.world, settings);
        self
    }
}

impl Mode for Couch {
    fn opening(&self) -> Vec<Outcome> {
        vec![Outcome::Began(self.world.clone()), Outcome::Loaded]
    }

    fn step(&mut self, mut context: ModeContext, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        self.rounds.playlist.update(context.next_in_set.as_ref());
        let mut inputs = context.inputs;
        for slot in self.party.slots() {
            inputs[slot] |= Input::PRESENT;
        }
        if inputs[0].has(Input::RESTART) {
            context.command = Some(Command::StartOver);
        }
        let mut outcomes = Vec::new();
        match self.rounds.advance(&mut self.party, &self.world, &context) {
            Some(LevelChange::Restart) => inputs[0] |= Input::RESTART,
            Some(LevelChange::Level(level)) => {
                self.world = World::new(level, self.world.frame);
                outcomes = self.opening();
            }
            None => {}
        }

        if self.party.is_paused_at(self.world.frame + 1) {
            // The pause menu stops a countdown too.
            self.party.starts_after += u64::from(inputs[0].has(Input::PAUSE));
            inputs[0] |= Input::PAUSE;
        }
        self.world.step(&inputs, events);
        self.party.keep_score(events, self.world.timer_frames);
        outcomes.push(Outcome::Stepped(inputs, self.world.clone()));
        Ok(outcomes)
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn roster(&self) -> Roster<'_> {
        Roster { names: &self.party.names, local_players: self.party.slots().count(), ..Roster::SOLO }
    }

    fn info(&self) -> ModeInfo<'_> {
        let role = Role::Couch { playlist: &self.rounds.playlist };
        ModeInfo::Multiplayer(MultiplayerInfo { party: &self.party, level: self.world.level(), role, trouble: None })
    }
}
