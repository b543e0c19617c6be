//! What passes between the game loop and a mode.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::results::Results;
use crate::game::input::Labels;
use crate::game::net::{Address, LinkStats, Parting, Trouble};
use crate::game::platform::DeviceEvent;
use crate::game::storage::config::Settings;
use crate::game::storage::saves::{Course, Feat, Store};
use crate::game::view::overlays::hud::MessageSpot;
use crate::game::view::{Canvas, Cast};
use crate::game::world::party::Party;
use crate::game::world::replay::Take;
use crate::game::world::sim::{Event, Input, Inputs, Level, World};
use crate::timing::Rate;

/// All that a mode is told in one frame.
pub struct Given<'a> {
    pub now: Duration,
    pub frame_num: u64,
    pub settings: &'a Settings,
    /// Those of the players on this machine, from the first on. The first one's holds a pause or a restart.
    pub inputs: Inputs,
    /// For a mode with keys of its own.
    pub device_events: &'a [DeviceEvent],
    pub speed_testing: bool,
    pub has_window: bool,
    /// A bot holds the controls, and cannot work a menu.
    pub is_bot: bool,
    /// What has just been chosen in a menu.
    pub order: Option<Order>,
    /// The level's file has just been saved, and now holds this.
    pub edited_level: Option<Arc<Level>>,
    /// For the records.
    pub store: &'a Store,
}

/// What a menu asks of a mode. A mode ignores an order that is not its to carry out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// Go on from the waiting room, the results or the ending.
    Onward,
    /// Start again from the very start: a level, for a whole party too, or a tower run.
    Restart,
    /// Change to a level, by its place among the store's playable ones.
    Level(usize),
    /// Put the player of this slot out of the game.
    Remove(usize),
    /// Vote to restart the level, or take that vote back.
    Vote,
    /// Start again from this checkpoint, unranked.
    Practice(u16),
    /// Start again, against the ghost of the level's built-in run.
    RaceTheSearch,
    /// Go on to the next floor without finishing this one.
    Skip,
}

/// A game of one player, as its menus see it.
#[derive(Clone, Copy)]
pub enum Alone<'a> {
    /// `checkpoints` are those reached since the level was opened.
    Level {
        built_in: Option<usize>,
        is_practice: bool,
        checkpoints: &'a [u16],
    },
    TowerRun,
    /// A test play from the editor.
    Trial,
}

/// A game of several players, as its menus see it.
#[derive(Clone, Copy)]
pub struct Gathering<'a> {
    pub party: &'a Party,
    pub level: &'a Level,
    pub frame_speed: Rate,
    pub part: Part<'a>,
}

/// This machine's part in a [`Gathering`]. `built_in` is the level's place in the tower, if it has one.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Host { built_in: Option<usize>, addresses: &'a [Address] },
    Couch { built_in: Option<usize> },
    Guest { slot: usize },
}

/// Something that has happened, for the game loop to act on.
pub enum Outcome {
    /// The steps that follow start from this world: a level has begun, or a snapshot has come.
    Began(World),
    /// A step with these inputs has led to this world.
    Stepped(Inputs, World),
    /// This frame has loaded something, and its lateness is not to be made up for.
    Loaded,
    /// The loop is to go on from this `frame_num`: a client was beyond the reach of the chase.
    Jumped(u64),
    /// This record is wanted in [`Given::store`].
    WantsRecord(Course),
    Did(Feat),
    ShowResults(Results),
    Message(String),
    Warning(String),
    Ended(End),
}

/// Why a game is over.
#[derive(Debug, PartialEq)]
pub enum End {
    Quit,
    /// To the title screen.
    Left,
    /// For a while, to watch the run that has just been played.
    Watching,
    /// The top floor is done.
    TowerClimbed,
    Parted(Parting),
}

/// What the local player may do.
#[derive(Clone, Copy)]
pub struct Role {
    /// Steers a hopper, and has a menu on Esc. Otherwise they only watch.
    pub plays: bool,
    /// Others depend on this world, so it is not to be paused, restarted or sped up.
    pub shares_world: bool,
}

impl Role {
    pub fn owns_world(self) -> bool {
        self.plays && !self.shares_world
    }
}

/// The provided methods are those of a game on one machine.
pub trait Mode: Any {
    fn role(&self) -> Role;

    /// What has happened before the first frame.
    fn opening(&self) -> Vec<Outcome>;

    /// The network and the world's step. `events` gets what happens in the world.
    fn update(&mut self, given: Given, events: &mut Vec<Event>) -> Result<Vec<Outcome>>;

    /// The world as it certainly is.
    fn confirmed(&self) -> &World;

    /// The world on screen, which on a client is a prediction.
    fn shown(&self) -> &World {
        self.confirmed()
    }

    fn cast(&self) -> Cast<'_>;

    /// In a game of several players.
    fn gathering(&self, _settings: &Settings) -> Option<Gathering<'_>> {
        None
    }

    /// In a game of one player.
    fn alone(&self) -> Option<Alone<'_>> {
        None
    }

    /// A solo run so far, to be watched or saved.
    fn takes(&self) -> Vec<Take> {
        Vec::new()
    }

    /// What the timer on screen has counted.
    fn timer_frames(&self) -> u64 {
        self.shown().timer_frames
    }

    fn frame_speed(&self, settings: &Settings) -> Rate {
        if self.role().owns_world() { settings.assisted_frame_speed() } else { settings.frame_speed }
    }

    /// In a netgame `frame_num` is the server's.
    fn first_frame_num(&self, _settings: &Settings) -> u64 {
        0
    }

    /// On a client, whose loop chases a server.
    fn link(&self) -> Option<LinkStats> {
        None
    }

    /// Why a netgame does not play as it should.
    fn trouble(&self) -> Option<Trouble> {
        None
    }

    /// The input of the player on screen, where that is not the local player's own.
    fn watched_input(&self) -> Option<Input> {
        None
    }

    /// What it adds to each second's line in the log: pairs such as ` players=2`.
    fn stats(&self, _settings: &Settings) -> String {
        String::new()
    }

    /// What it adds to the picture, over the HUD.
    fn draw(&self, _canvas: &mut Canvas, _: &Labels) {}

    fn message_spot(&self) -> MessageSpot {
        MessageSpot::UNDER_GAME
    }
}
