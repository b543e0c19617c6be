//! Hosting a netgame: running its server, and taking its players from level to level.

use anyhow::Result;

use super::rounds::{LevelChange, Rounds};
use super::{Command, Mode, ModeContext, ModeInfo, MultiplayerInfo, Outcome, Role};
use crate::game::net::{Address, ByeReason, Server, Trouble};
use crate::game::platform::Socket;
use crate::game::storage::config::Settings;
use crate::game::view::{self, Roster};
use crate::game::world::level::Source;
use crate::game::world::party::{Ballot, Phase};
use crate::game::world::sim::{Event, Input, World};

/// A `HostKind` says who hosts a netgame, which decides how that game begins and who restarts a level.
#[derive(Clone, Copy, PartialEq)]
pub enum HostKind {
    /// A person hosts from the menu. The game begins in a waiting room, and that person starts each level.
    WaitingRoom,
    /// A person hosts from the command line. The game begins at once, and goes from level to level by itself.
    AtOnce,
    /// A bot plays in the host's place. It cannot use a menu, so the clients vote on restarting a level.
    ByBot,
    /// No one plays on the hosting machine, so the clients vote on restarting a level.
    Dedicated,
}

/// `Host` is the mode of the machine that runs a netgame's server, and so steps the world that all players share.
pub struct Host {
    server: Server,
    port: u16,
    /// The addresses at which other players can reach this host, for the waiting room to show.
    addresses: Vec<Address>,
    rounds: Rounds,
    /// This is true if the hosted game had any player in the previous frame. It lets the host notice when the last one
    /// leaves.
    had_players: bool,
}

impl Host {
    /// Loads the level and starts a server on `socket`, which must be listening on `port` at each of the `addresses`.
    pub fn new(
        source: &Source,
        (socket, port): (Box<dyn Socket>, u16),
        addresses: Vec<Address>,
        settings: &Settings,
        kind: HostKind,
    ) -> Result<Self> {
        let name = (kind != HostKind::Dedicated).then_some(settings.player_name.as_str());
        let mut server = Server::new(socket, source.load()?, &settings.password, name, view::look_of);
        if kind == HostKind::WaitingRoom {
            server.party.phase = Phase::WaitingRoom;
        }
        if matches!(kind, HostKind::ByBot | HostKind::Dedicated) {
            server.party.ballot = Some(Ballot::default());
        }
        log::info!("hosting on UDP port {port}");
        let rounds = Rounds::new(source, server.party.phase, kind != HostKind::WaitingRoom);
        Ok(Self { server, port, addresses, rounds, had_players: false })
    }

    /// Decides whether the level restarts or changes in this frame: by the host's command, by the clients' vote,
    /// because the results have been shown for long enough, or because the last player has left.
    fn decide_level_change(&mut self, mut context: ModeContext) -> Option<LevelChange> {
        self.rounds.playlist.update(context.next_in_set.as_ref());
        match context.command {
            Some(Command::RemovePlayer(slot)) => self.server.disconnect(slot, ByeReason::Removed),
            Some(Command::LetBack(ticket)) => self.server.let_back(ticket),
            _ => {}
        }
        let (world, party) = self.server.world_and_party();
        let has_players = party.slots().next().is_some();
        if std::mem::replace(&mut self.had_players, has_players) && !has_players && context.edited_level.is_none() {
            log::info!("the last player has left, so the level starts again");
            return Some(self.rounds.reset(party));
        }
        if party.ballot.is_some_and(|ballot| ballot.cast() >= ballot.needed()) && !world.is_finished() {
            log::info!("the players have voted to restart the level");
            context.command = Some(Command::StartOver);
        }
        self.rounds.advance(party, world, &context)
    }
}

impl Mode for Host {
    fn opening(&self) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::Began(self.world().clone()), Outcome::Jumped(self.world().frame)];
        if self.server.party.phase != Phase::WaitingRoom {
            outcomes.push(Outcome::Message(format!("Others can join you on port {}", self.port)));
        }
        outcomes
    }

    fn step(&mut self, context: ModeContext, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let ModeContext { now, settings, inputs: [mut input, ..], .. } = context;
        let mut outcomes = Vec::new();
        match self.decide_level_change(context) {
            Some(LevelChange::Restart) => input |= Input::RESTART,
            Some(LevelChange::Level(level)) => {
                self.server.change_level(level);
                outcomes.push(Outcome::Began(self.server.world().clone()));
            }
            None => {}
        }

        self.server.socket().set_conditions(settings.simulated_link());
        let inputs = self.server.frame(now, settings.frame_speed, input, events);
        outcomes.push(Outcome::Stepped(inputs, self.server.world().clone()));
        outcomes.extend(self.server.take_notices().into_iter().map(Outcome::Warning));
        Ok(outcomes)
    }

    fn world(&self) -> &World {
        self.server.world()
    }

    fn roster(&self) -> Roster<'_> {
        Roster { names: &self.server.party.names, ..Roster::SOLO }
    }

    fn info(&self) -> ModeInfo<'_> {
        let role = Role::Host {
            playlist: &self.rounds.playlist,
            addresses: &self.addresses,
            removed: self.server.removed_players(),
        };
        let trouble = self.server.slow_speed().map(Trouble::SlowHere);
        ModeInfo::Multiplayer(MultiplayerInfo { party: &self.server.party, level: self.world().level(), role, trouble })
    }
}
