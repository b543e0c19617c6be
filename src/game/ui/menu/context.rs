//! What passes between a loop and its menus.

use std::path::PathBuf;
use std::time::Duration;

use crate::game::audio::Cue;
use crate::game::input::{Device, Labels};
use crate::game::modes::{Alone, Gathering, Order};
use crate::game::net::Address;
use crate::game::storage::config::Settings;
use crate::game::storage::saves::Store;
use crate::game::world::level::Source;

/// All that a menu can see.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub now: Duration,
    pub settings: &'a Settings,
    pub labels: &'a Labels,
    pub store: &'a Store,
    /// The level of a game that was left for the title screen.
    pub suspended_level: Option<&'a str>,
    /// The game of several players that the menu is over.
    pub gathering: Option<Gathering<'a>>,
    /// The game of one player that the menu is over.
    pub alone: Option<Alone<'a>>,
}

/// What a menu asks for.
pub enum Request {
    Play(Cue),
    /// An answer to a key.
    Say(String),
    /// A setting's key and value, to put in force and write to the file.
    SaveSetting(&'static str, String),
    /// A setting's key and value, for this run only.
    SetSetting(&'static str, String),
    SaveAddress(String),
    ListReplays,
    ListLevels,
    /// Save the level that is being played into the data folder.
    KeepLevel,
    /// Copy this record to a file that is named for its level, time and player.
    Export(PathBuf),
    Choose(Choice),
}

/// What only the loop that the menu runs in can do.
#[derive(Clone)]
pub enum Choice {
    // Over a game.
    Close,
    /// The level in a game on this machine, and one's own player in a netgame.
    Restart,
    ToCheckpoint,
    Order(Order),
    /// Watch the run that has just been played.
    Watch,
    /// Save it as a replay.
    Save,
    Leave,
    // From the title screen.
    Start(Start),
    Join(Address),
    Resume,
    Quit,
}

/// A game to begin, or the editor. A level is given by its place in the tower.
#[derive(Clone)]
pub enum Start {
    Play(usize),
    /// Holds a checkpoint too.
    Practice(usize, u16),
    TowerRun,
    PlayFile(PathBuf),
    /// A file, a copy of a built-in level, or with none a new level.
    Edit(Option<Source>),
    /// Holds what each player has joined with.
    Couch(usize, Vec<Device>),
    /// It begins in the waiting room.
    Host,
    Demo,
    Watch(PathBuf),
    Race(PathBuf),
    WatchTheSearch(usize),
    RaceTheSearch(usize),
}
