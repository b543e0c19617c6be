//! The game loop. Solo and couch games, replays, hosts and clients all run this one; they differ only in
//! their [`Mode`], which says where a frame's inputs come from.

mod cpu_meter;
mod draw;
mod input;
mod instruments;
mod level_watch;
mod party;
mod smooth;
mod stopwatch;
mod trouble;
mod update;

use std::time::Duration;

use anyhow::Result;

use super::Scene;
use super::messages::Topic;
use super::shared::App;
use crate::game::input::Seats;
use crate::game::input::cheat::Typed;
use crate::game::modes::{End, Mode};
use crate::game::ui::menu::Menus;
use crate::game::view::Stage;
use crate::game::view::overlays::overlay::FrameCost;
use crate::game::world::party::Party;
use crate::game::world::sim::Input;
use crate::timing::Wait;
use instruments::Instruments;
use smooth::{Picture, Smoother};

pub use level_watch::LevelWatch;

pub struct Game {
    pub(super) mode: Box<dyn Mode>,
    /// What to go back to: the editor after a test play, or a game's results after its replay.
    pub(super) behind: Option<Scene>,
    /// On the level's file, if it has one.
    level_watch: Option<LevelWatch>,
    /// The pause menu or the results, over a loop that goes on.
    menus: Option<Menus>,
    /// On a couch: whose keys and pads are whose.
    pub(super) seats: Option<Seats>,
    /// A player has lost their pad, and the game has not yet paused for that.
    owes_pause: bool,
    /// The first player's on this machine.
    last_input: Input,
    typed: Typed,
    /// `ston` has been typed.
    wants_speed_test: bool,
    /// As it was in the last frame, to tell what has changed.
    party: Party,
    stage: Stage,
    smoother: Option<Smoother>,
    last_picture: Picture,
    pub(super) instruments: Instruments,
}

impl Game {
    /// One frame: `proc_frame_delay` and its wait, input, network and update, and perhaps a draw.
    pub(super) fn frame(&mut self, app: &mut App) -> Result<Option<End>> {
        let began = app.now();
        self.draw_between_frames(app);
        let frame = app.pacer.next_frame();
        let woke = app.now();
        if let Some(stats) = frame.tally {
            self.instruments.end_second(app, &*self.mode, stats);
        }

        app.proc_controllers(false);
        app.handle_window_events();
        app.take_news_of_files();
        if app.should_quit() {
            return Ok(Some(End::Quit));
        }
        let wish = self.read_input(app);
        let end = self.update(app, wish, woke)?;
        let updated = stretch(app, woke, app.settings().load_update_ms);

        if frame.draw_frame {
            self.draw(app);
        }

        let cost = FrameCost {
            wait: woke - began,
            start_error: frame.wait_until.map(|deadline| woke.abs_diff(deadline)),
            update: updated - woke,
            draw: app.now() - updated,
            drawn: frame.draw_frame,
        };
        self.instruments.end_frame(app, &*self.mode, self.last_input, woke, cost);
        Ok(end)
    }

    pub fn new(app: &mut App, mode: impl Mode, level_watch: Option<LevelWatch>) -> Box<Self> {
        let mut game = Box::new(Self {
            mode: Box::new(mode),
            behind: None,
            level_watch,
            menus: None,
            seats: None,
            owes_pause: false,
            last_input: Input::NONE,
            typed: Typed::default(),
            wants_speed_test: false,
            party: Party::default(),
            stage: Stage::default(),
            smoother: None,
            last_picture: Picture::default(),
            instruments: Instruments::default(),
        });
        game.act_on(app, game.mode.opening());
        game
    }

    /// Starts from a clean count, whatever came before.
    pub(super) fn enter(&mut self, app: &mut App) {
        app.messages.clear(Topic::LevelFile);
        if let Some(watch) = &self.level_watch {
            watch.repeat_mistakes(&mut app.messages);
        }
        app.controls.spend_accept();
        app.pacer.set_speed(self.mode.frame_speed(app.settings()));
        app.pacer.timing.start_game(self.mode.first_frame_num(app.settings()));
        self.smoother = None;
        self.instruments.resume(app);
    }

    pub(super) fn leave(&mut self, app: &mut App) {
        app.pacer.timing.set_speed_testing(false);
        app.messages.clear(Topic::Pads);
        if self.mode.role().owns_world() {
            app.session.solo_frames = self.mode.confirmed().frame;
        }
    }
}

/// The `load_` settings: makes work that started at `began` last `millis`. Gives the time after.
fn stretch(app: &mut App, began: Duration, millis: u32) -> Duration {
    if millis > 0 {
        app.pacer.clock.wait_until(began + Duration::from_millis(millis.into()), Wait::Precise);
    }
    app.now()
}
