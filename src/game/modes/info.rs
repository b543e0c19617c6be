//! What a mode says about itself, for the menus, the HUD and the statistics.

use std::path::Path;
use std::sync::Arc;

use super::playlist::Playlist;
use crate::game::net::{Address, LinkStats, RemovedPlayer, Trouble};
use crate::game::storage::config::Settings;
use crate::game::world::party::Party;
use crate::game::world::replay::Take;
use crate::game::world::sim::{Input, Level};
use crate::timing::Rate;

/// A `ModeInfo` says which kind of game is running, with the facts that menus and statistics show for that kind.
#[derive(Clone, Copy)]
pub enum ModeInfo<'a> {
    /// One person is playing a single level. `checkpoints` are those reached since it was opened, and `take` holds
    /// the inputs of the present attempt.
    Solo { playlist: &'a Playlist, is_practice: bool, checkpoints: &'a [u16], take: &'a Take },
    /// One person is playing all the main levels on one timer. `takes` holds the inputs of the finished levels.
    TowerRun { timer_frames: u64, takes: &'a [Take] },
    /// The editor's user is trying their level out. The `Take` holds the inputs of the present attempt.
    TestPlay(&'a Take),
    /// Several people are playing, on this machine or in a netgame.
    Multiplayer(MultiplayerInfo<'a>),
    /// A replay is showing, at the speed at which it was recorded. `input` is that of the player on screen.
    Replay { frame_speed: Rate, input: Input, is_playing: bool },
    /// A page of the lessons is open. If it runs a netplay client, these are the measurements of that one's connection.
    Lesson(Option<LinkStats>),
}

/// A `MultiplayerInfo` describes a game of several players to the menus, the HUD and the statistics.
#[derive(Clone, Copy)]
pub struct MultiplayerInfo<'a> {
    pub party: &'a Party,
    pub level: &'a Arc<Level>,
    pub role: Role<'a>,
    /// The reason why a netgame is not playing as it should, such as a slow host, if there is one.
    pub trouble: Option<Trouble>,
}

/// A `Role` is the part that this machine has in a game of several players.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// This machine runs a netgame's server, which others can join at `addresses`.
    Host { playlist: &'a Playlist, addresses: &'a [Address], removed: &'a [RemovedPlayer] },
    /// All the players of this game share this machine.
    Couch { playlist: &'a Playlist },
    /// This machine has joined a network game as the player with the index `slot`. `frame_speed` is the server's frames
    /// a second, and `link` holds measurements of the connection.
    Client { slot: usize, frame_speed: Rate, link: LinkStats },
}

impl<'a> ModeInfo<'a> {
    pub fn multiplayer(self) -> Option<MultiplayerInfo<'a>> {
        if let Self::Multiplayer(info) = self { Some(info) } else { None }
    }

    /// Returns the file of the present level, if this machine plays it as part of a set.
    pub fn file_in_set(self) -> Option<&'a Path> {
        let playlist = match (self, self.multiplayer().map(|info| info.role)) {
            (Self::Solo { playlist, .. }, _) | (_, Some(Role::Host { playlist, .. } | Role::Couch { playlist })) => {
                playlist
            }
            _ => return None,
        };
        playlist.file_in_set.as_deref()
    }

    pub fn is_replay(self) -> bool {
        matches!(self, Self::Replay { .. })
    }

    pub fn is_lesson(self) -> bool {
        matches!(self, Self::Lesson(_))
    }

    pub fn is_netgame(self) -> bool {
        self.link().is_some() || self.multiplayer().is_some_and(|info| matches!(info.role, Role::Host { .. }))
    }

    /// Returns whether the players on this machine may pause and restart the world. They may not in a netgame,
    /// where others depend on that world, in a replay or in a lesson.
    pub fn owns_world(self) -> bool {
        !self.is_replay() && !self.is_netgame() && !self.is_lesson()
    }

    /// Returns the measurements of the connection to the server, if this machine is a netgame's client.
    pub fn link(self) -> Option<LinkStats> {
        match self {
            Self::Multiplayer(MultiplayerInfo { role: Role::Client { link, .. }, .. }) => Some(link),
            Self::Lesson(link) => link,
            _ => None,
        }
    }

    /// Returns the reason why a netgame is not playing as it should, such as a slow host, if there is one.
    pub fn trouble(self) -> Option<Trouble> {
        self.multiplayer()?.trouble
    }

    /// Returns the number of frames a second at which this game is meant to run.
    pub fn frame_speed(self, settings: &Settings) -> Rate {
        match self {
            Self::Replay { frame_speed, .. }
            | Self::Multiplayer(MultiplayerInfo { role: Role::Client { frame_speed, .. }, .. }) => frame_speed,
            _ if self.is_netgame() || self.is_lesson() => settings.frame_speed,
            _ => settings.assisted_frame_speed(),
        }
    }

    /// Returns the inputs recorded in a single-player game, level by level, from which a replay can be made. The list
    /// is empty for a multiplayer game, a replay or a lesson.
    pub fn takes(self) -> &'a [Take] {
        match self {
            Self::Solo { take, .. } | Self::TestPlay(take) => std::slice::from_ref(take),
            Self::TowerRun { takes, .. } => takes,
            Self::Multiplayer(_) | Self::Replay { .. } | Self::Lesson(_) => &[],
        }
    }
}
