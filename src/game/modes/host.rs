//! Hosting: a server, and the rounds that its players go through together.

use anyhow::Result;

use super::contract::{Gathering, Given, Mode, Order, Outcome, Part, Role};
use super::rounds::{Change, Rounds};
use crate::game::net::{Address, Farewell, Server, Trouble};
use crate::game::platform::Socket;
use crate::game::storage::config::Settings;
use crate::game::view::Cast;
use crate::game::world::level::Source;
use crate::game::world::party::{Ballot, Phase};
use crate::game::world::sim::{Event, Input, World};

/// Who hosts, and how their game begins.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    /// From the menu. The host starts each level.
    WaitingRoom,
    /// From the command line. This kind and the next two go from level to level by themselves.
    AtOnce,
    /// A bot plays. It works no menu, so the guests vote.
    ByBot,
    /// The host does not play, and the guests vote.
    Dedicated,
}

pub struct Host {
    server: Server,
    port: u16,
    /// Where others can join.
    addresses: Vec<Address>,
    rounds: Rounds,
    /// Someone was there before the last frame.
    had_players: bool,
}

impl Host {
    /// `socket` listens on `port` of each of the `addresses`.
    pub fn new(
        source: &Source,
        (socket, port): (Box<dyn Socket>, u16),
        addresses: Vec<Address>,
        settings: &Settings,
        opening: Opening,
    ) -> Result<Self> {
        let name = (opening != Opening::Dedicated).then_some(settings.player_name.as_str());
        let mut server = Server::new(socket, source.load()?, &settings.password, name);
        if opening == Opening::WaitingRoom {
            server.party.phase = Phase::WaitingRoom;
        }
        if matches!(opening, Opening::ByBot | Opening::Dedicated) {
            server.party.ballot = Some(Ballot::default());
        }
        log::info!("hosting on UDP port {port}");
        let rounds = Rounds::new(source, server.party.phase, opening != Opening::WaitingRoom);
        Ok(Self { server, port, addresses, rounds, had_players: false })
    }

    /// What the host, the vote, the clock or the last player's leaving does to the world.
    fn change(&mut self, mut given: Given) -> Option<Change> {
        if let Some(Order::Remove(slot)) = given.order {
            self.server.dismiss(slot, Farewell::Removed);
        }
        let (world, party) = self.server.world_and_party();
        let has_players = party.slots().next().is_some();
        if std::mem::replace(&mut self.had_players, has_players) && !has_players && given.edited_level.is_none() {
            log::info!("the last player has left, so the level starts again");
            return Some(self.rounds.reset(party));
        }
        if party.ballot.is_some_and(|ballot| ballot.cast() >= ballot.needed()) && !world.is_finished() {
            log::info!("the players have voted to restart the level");
            given.order = Some(Order::Restart);
        }
        self.rounds.steer(party, world, &given)
    }
}

impl Mode for Host {
    fn role(&self) -> Role {
        Role { plays: true, shares_world: true }
    }

    fn opening(&self) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::Began(self.confirmed().clone())];
        if self.server.party.phase != Phase::WaitingRoom {
            outcomes.push(Outcome::Message(format!("Hosting on UDP port {}", self.port)));
        }
        outcomes
    }

    fn update(&mut self, given: Given, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let Given { now, settings, inputs: [mut input, ..], .. } = given;
        let mut outcomes = Vec::new();
        match self.change(given) {
            Some(Change::Restart) => input |= Input::RESTART,
            Some(Change::Level(level)) => {
                self.server.change_level(level);
                outcomes.push(Outcome::Began(self.server.world().clone()));
            }
            None => {}
        }

        self.server.socket().set_conditions(settings.simulated_link());
        let inputs = self.server.frame(now, settings.frame_speed, input, events);
        outcomes.push(Outcome::Stepped(inputs, self.server.world().clone()));
        if let Some(address) = self.server.take_other_version() {
            outcomes
                .push(Outcome::Warning(format!("{} cannot join: it runs another version of Tickhopper", address.ip())));
        }
        Ok(outcomes)
    }

    fn confirmed(&self) -> &World {
        self.server.world()
    }

    fn cast(&self) -> Cast<'_> {
        Cast { names: &self.server.party.names, ..Cast::SOLO }
    }

    fn gathering(&self, settings: &Settings) -> Option<Gathering<'_>> {
        Some(Gathering {
            party: &self.server.party,
            level: self.server.world().level(),
            frame_speed: settings.frame_speed,
            part: Part::Host { built_in: self.rounds.tour.built_in, addresses: &self.addresses },
        })
    }

    fn first_frame_num(&self, _: &Settings) -> u64 {
        self.server.world().frame
    }

    fn stats(&self, _: &Settings) -> String {
        format!(" players={}", self.server.party.slots().count())
    }

    fn trouble(&self) -> Option<Trouble> {
        self.server.slow_speed().map(Trouble::SlowHere)
    }
}
