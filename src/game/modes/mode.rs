//! The trait that every way to play implements, with what the game loop tells a mode and what the mode answers.

use std::any::Any;
use std::iter;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{Command, ModeInfo, Results, Transition};
use crate::game::input::Labels;
use crate::game::input::cheat::Cheat;
use crate::game::platform::DeviceEvent;
use crate::game::storage::config::Settings;
use crate::game::storage::saves::{Achievement, Course, Store};
use crate::game::view::{Canvas, Forecast, Roster};
use crate::game::world::level::set::NextLevel;
use crate::game::world::sim::{Event, Inputs, Level, World};
use crate::timing::{Recorder, Stats};

/// A `Mode` is one way to play, such as alone or as a network game's host. It owns the game world and decides which
/// inputs step it. The game loop is the same for every mode.
pub trait Mode: Any {
    /// Returns what the game loop must act on before this game's first frame, such as the fact that a level has been
    /// loaded.
    fn opening(&self) -> Vec<Outcome>;

    /// Runs one frame of this game, which steps the world and in a network game exchanges packets, and returns what the
    /// game loop must act on. The jumps, shots and other events inside the world are added to `events`.
    fn step(&mut self, context: ModeContext, events: &mut Vec<Event>) -> Result<Vec<Outcome>>;

    /// Returns the world that is on screen. On a netgame's client that world is a prediction.
    fn world(&self) -> &World;

    /// Returns the newest state of the game world that is not a prediction. Only on a network game's client does it
    /// differ from the one on screen.
    fn confirmed_world(&self) -> &World {
        self.world()
    }

    /// Predicts the world on screen for a picture that will be seen `frames_ahead` after this frame's tick. `inputs` are
    /// those that the players are expected to hold until then.
    fn forecast(&self, frames_ahead: f64, inputs: Inputs) -> Forecast {
        Forecast::new(self.world(), frames_ahead, iter::repeat(inputs))
    }

    /// Returns what the drawing code must know about the players: whom the camera follows, their names, and the pose of
    /// any recorded opponent that is being raced.
    fn roster(&self) -> Roster<'_>;

    /// Returns which kind of game this is, with the facts that menus and statistics show for that kind.
    fn info(&self) -> ModeInfo<'_>;

    /// Draws whatever this kind of game adds on top of the HUD, such as a replay's seek bar. By default it draws
    /// nothing.
    fn draw(&self, _canvas: &mut Canvas, _labels: &Labels) {}
}

/// A `ModeContext` holds all that the game loop tells the running game mode (solo, host, replay and so on) in one
/// frame.
pub struct ModeContext<'a> {
    /// The time on the loop's clock when the frame's update began.
    pub now: Duration,
    pub frame_num: u64,
    pub settings: &'a Settings,
    /// The buttons that each player on this machine holds in this frame. A request to pause or restart is carried in
    /// the first player's input.
    pub inputs: Inputs,
    /// This frame's raw key and mouse events, for a mode that has keys of its own, such as the replay viewer.
    pub device_events: &'a [DeviceEvent],
    pub speed_testing: bool,
    pub has_window: bool,
    /// This is true when a bot plays in place of a person, so that no one is there to use a menu.
    pub is_bot: bool,
    /// The command that the player has chosen from a menu in this frame, if any.
    pub command: Option<Command>,
    /// The level's new contents, if someone has just saved the file that it was loaded from.
    pub edited_level: Option<Arc<Level>>,
    /// The level that follows the present one in its set, if it has just been read.
    pub next_in_set: Option<NextLevel>,
    /// The player's saved records and levels, which a mode may read but not change.
    pub store: &'a Store,
    pub measured: Measured<'a>,
}

/// `Measured` holds what the game loop has measured about itself, which the lessons show.
#[derive(Clone, Copy)]
pub struct Measured<'a> {
    pub recorder: &'a Recorder,
    pub stats: Stats,
    /// The program's use of the processor over the last second, as a percentage of one core, if that is known.
    pub cpu_percent: Option<f64>,
    /// The number of pictures that this game has drawn, including the extra ones of smooth motion.
    pub pictures: u64,
}

/// An `Outcome` is something that has happened in the running game mode (solo, host, replay and so on), and that the
/// game loop must act on.
pub enum Outcome {
    /// The game goes on from this new world state, because a level has begun or a network game's server has sent its
    /// whole world. The game loop is told so that it can record that in a replay.
    Began(World),
    /// The running game has advanced its world by one step with these inputs, and this world is the result.
    Stepped(Inputs, World),
    /// The running game has spent time on loading, and the game loop must not run extra frames to make up for that
    /// time.
    Loaded,
    /// The game loop must set its frame counter to this number, because a network game counts frames as its server
    /// does.
    Jumped(u64),
    /// The player's fastest recorded playthrough of this course (one level, or all the main levels in a row) must be
    /// loaded from the disk.
    WantsRecord(Course),
    /// The player has done something that belongs in their saved progress, such as finishing a level.
    Achieved(Achievement),
    /// The player has finished a single-player level or series of levels, and the game loop must show these results.
    ShowResults(Results),
    /// The running game asks the game loop to show this text at the foot of the screen.
    Message(String),
    /// The running game asks the game loop to show this warning at the foot of the screen, and to log it.
    Warning(String),
    /// A lesson gives the setting with this key this value, until the reader leaves its page.
    TrySetting(&'static str, &'static str),
    /// A lesson applies this cheat, as if the reader had typed it.
    Cheat(Cheat),
    /// A lesson makes this frame last this much longer, as if the machine had stalled.
    Stall(Duration),
    /// The game is over, and the program must go on to another scene.
    Ended(Transition),
}

impl Outcome {
    /// Returns the notice that a netplay client has reached `world`: by a step with these `inputs`, or with `None` by
    /// getting the whole world from its server.
    pub fn of_step(inputs: Option<&Inputs>, world: &World) -> Self {
        match inputs {
            Some(inputs) => Self::Stepped(*inputs, world.clone()),
            None => Self::Began(world.clone()),
        }
    }
}
