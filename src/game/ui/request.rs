//! What the menus and the editor ask the rest of the program to do. They change nothing outside themselves.

use std::path::PathBuf;
use std::sync::Arc;

use crate::game::audio::Cue;
use crate::game::modes::{Command, Start, Transition};
use crate::game::net::Address;
use crate::game::storage::saves::Chore;
use crate::game::world::sim::Level;

/// A `Request` is something that a menu or the editor asks the rest of the program to do.
#[derive(Clone)]
pub enum Request {
    /// A menu or the editor asks the program to play this sound effect.
    PlaySound(Cue),
    /// A menu or the editor asks the program to show this text at the foot of the screen, in answer to a key press.
    Say(String),
    /// This text must be shown at the foot of the screen as a warning, and logged.
    Warn(String),
    /// A menu asks the program to give the setting with this key this value, and to write it to the config file.
    SaveSetting(&'static str, String),
    /// A menu asks the program to give the setting with this key this value until the program ends, without saving it.
    SetSetting(&'static str, String),
    /// A menu asks the program to remember this host's address, so that the form for joining a network game can offer
    /// it again.
    SaveAddress(String),
    /// A menu asks the program to open the replay viewer on this file.
    WatchReplay(PathBuf),
    /// A menu asks the program to begin a race against the best run in this replay file.
    RaceReplay(PathBuf),
    /// A menu asks the program to open the replay viewer on the run that the player has just finished.
    WatchOwnRun,
    /// A menu asks the program to save this level, which a network game's host has sent, in the player's data folder.
    KeepLevel(Arc<Level>),
    /// A menu asks the program to change a level file or a set.
    Chore(Chore),
    /// A menu asks the program to copy this file, the replay of a best time, to one named for its level, time and
    /// player.
    ExportRecord(PathBuf),
    /// The editor tells the program that it will stay open after all, although the window's close button or a dropped
    /// file asked it to close.
    CancelClosing,
    /// A menu asks the program to begin connecting to the network game at this address.
    Join(Address),
    /// A menu asks the running game to carry out this command, such as restarting the level.
    Command(Command),
    /// The program must leave the present scene (the title screen, the editor or a game) as this `Transition` says.
    Transition(Transition),
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Transition> for Request {
    fn from(transition: Transition) -> Self {
        Self::Transition(transition)
    }
}

impl From<Start> for Request {
    fn from(start: Start) -> Self {
        Self::Transition(Transition::Start(start))
    }
}
