//! The ways in which one scene (the title screen, the editor or a game) gives way to the next.

use std::path::PathBuf;
use std::sync::Arc;

use crate::game::input::Device;
use crate::game::net::DisconnectReason;
use crate::game::world::level::Source;
use crate::game::world::sim::Level;

/// A `Transition` says why a scene (the title screen, the editor or a game) has ended, and so which one runs next.
#[derive(Clone, Debug)]
pub enum Transition {
    /// The player has chosen a new game, the editor or a page of the lessons.
    Start(Start),
    /// The title screen has finished connecting to a host, and the netgame can begin.
    Connected,
    /// The player goes back to the game that they left unfinished for the title screen.
    Resume,
    /// The editor is set aside while its user tries this level out.
    TestPlay(Arc<Level>),
    /// The background work on a replay to watch or race has ended. A game that asked for it is set aside meanwhile.
    ReplayOpened,
    /// The player leaves the present scene, for the editor or game from which it was opened, or else for the title
    /// screen.
    Leave,
    /// The player has finished the last of the main levels, and the game's closing screen is shown next.
    TowerClimbed,
    /// The player has finished the last level of the set in this folder, and its total is shown next.
    SetFinished(PathBuf),
    /// This machine has lost its place in a netgame, for the given reason.
    Disconnected(DisconnectReason),
    /// The program ends.
    Quit,
}

/// A `Start` describes a game, an editor or a lesson that can be opened.
#[derive(Clone, Debug)]
pub enum Start {
    /// One player plays a built-in level or a level file.
    Play(Source),
    /// One player plays the set in this folder, from the first level that they have not finished.
    PlaySet(PathBuf),
    /// One player practises the built-in level with this index, from the checkpoint with this number.
    Practice(usize, u16),
    /// One player plays all twelve main levels in a row, on one timer.
    TowerRun,
    /// The editor opens on a level file, on a copy of a built-in level, or with `None` on a new level.
    Edit(Option<Source>),
    /// The editor opens on a new level at the end of the set in this folder.
    AddToSet(PathBuf),
    Lesson(Bookmark),
    /// Several players on this machine play the level from this source, each with one of these devices.
    Couch(Source, Vec<Device>),
    /// This machine hosts a netgame, which begins in the waiting room.
    Host,
    /// The built-in replays of all the levels play one after another.
    Demo,
    /// The replay viewer shows how the automatic level solver finished the built-in level with this index.
    WatchTheSearch(usize),
    /// One player races against a recording of the automatic level solver, on the built-in level with this index.
    RaceTheSearch(usize),
}

/// A `Bookmark` says where the lessons open.
#[derive(Clone, Copy, Debug)]
pub struct Bookmark {
    /// The page's index, from 0.
    pub page: usize,
    /// The index of the knob's choice, if the reader has made one.
    pub choice: Option<usize>,
    /// Where the mouse is, so that a second click on a button works with no move in between.
    pub pointer: Option<(i32, i32)>,
}

impl Bookmark {
    pub fn at(page: usize) -> Self {
        Self { page, choice: None, pointer: None }
    }
}
