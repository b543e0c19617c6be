//! What the menus and the editor ask the rest of the program to do. They change nothing outside themselves.

use std::path::PathBuf;
use std::sync::Arc;

use crate::game::audio::Cue;
use crate::game::modes::{Command, Start, Transition};
use crate::game::net::Address;
use crate::game::world::sim::Level;

/// A `Request` is something that a menu or the editor asks the rest of the program to do.
#[derive(Clone)]
pub enum Request {
    /// This sound effect must be played.
    PlaySound(Cue),
    /// This text must be shown at the foot of the screen, in answer to a key press.
    Say(String),
    /// This text must be shown at the foot of the screen as a warning, and logged.
    Warn(String),
    /// The setting with this key must take this value, and be written to the config file.
    SaveSetting(&'static str, String),
    /// The setting with this key must take this value until the program ends, and the file must stay as it is.
    SetSetting(&'static str, String),
    /// This host's address must be remembered, so that the Join screen can offer it again.
    SaveAddress(String),
    /// The list of replay files must be read again from the player's data folder.
    ListReplays,
    /// The list of level files must be read again from the player's data folder.
    ListLevels,
    /// This level, which a host has sent, must be saved in the player's data folder.
    KeepLevel(Arc<Level>),
    /// The replay of a best time, which is in this file, must be copied to a file named for its level, time and player.
    ExportRecord(PathBuf),
    /// The editor must stay open after all, although the window's close button or a dropped file asked it to close.
    CancelClosing,
    /// The title screen must begin to connect to the host at this address.
    Join(Address),
    /// The running game must carry out this command.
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
