//! What passes between a loop and its menus.

use std::path::PathBuf;
use std::time::Duration;

use crate::audio::Cue;
use crate::config::Settings;
use crate::net::Address;
use crate::store::Store;

/// All that a menu can see.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub now: Duration,
    pub settings: &'a Settings,
    pub store: &'a Store,
    /// The level of a solo game that was left for the title screen.
    pub suspended_level: Option<&'a str>,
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
    Choose(Choice),
}

/// What only the loop that the menu runs in can do.
#[derive(Clone)]
pub enum Choice {
    // Over a game.
    Close,
    Restart,
    NextLevel,
    Leave,
    // From the title screen.
    Start(Start),
    Join(Address),
    Resume,
    Quit,
}

/// A game to begin. A level is given by its place in the tower.
#[derive(Clone)]
pub enum Start {
    Play(usize),
    Host(usize),
    Demo,
    Watch(PathBuf),
    Race(PathBuf),
}
