//! A frame's update: letting the mode step the world, and acting on what came of that.

use anyhow::Result;

use super::input::FrameInput;
use super::set_reader::SetReader;
use super::{Game, LevelWatch, trouble};
use crate::game::app::App;
use crate::game::app::messages::Topic;
use crate::game::audio::{Listener, Tune};
use crate::game::modes::{ModeContext, ModeInfo};
use crate::game::view::Forecast;
use crate::game::world::party::Phase;
use crate::game::world::sim::{Event, Input};

impl Game {
    /// Advances the game by one frame, which steps the world and in a network game exchanges packets, and then acts on
    /// what happened.
    pub fn update(&mut self, app: &mut App, input: FrameInput) -> Result<()> {
        let (woke, frame_before) = (app.now(), self.mode.world().frame);
        let mut events = Vec::new();
        self.follow_set(app);
        let next_in_set = self.set_reader.as_mut().and_then(|reader| reader.take_next(&mut app.messages));
        let edited_level = self.level_watch.as_mut().and_then(|watch| watch.edited_level(woke, &mut app.messages));
        let context = ModeContext {
            has_window: app.has_window(),
            now: app.now(),
            frame_num: app.pacer.frame_num(),
            settings: app.config.settings(),
            inputs: input.inputs,
            device_events: &app.controls.events,
            speed_testing: app.pacer.speed_testing(),
            is_bot: app.bots.is_some(),
            command: input.command,
            edited_level,
            next_in_set,
            store: &app.store,
            measured: self.instruments.measured(app),
        };
        let trouble_before = self.mode.info().trouble();
        let outcomes = self.mode.step(context, &mut events)?;
        self.act_on(app, outcomes);

        let info = self.mode.info();
        trouble::log_if_new(trouble_before, info.trouble());
        self.shown_input = if let ModeInfo::Replay { input, .. } = info { input } else { input.inputs[0] };
        // A netgame's client runs a little faster or slower than the game's speed, to keep up with its server.
        let frame_speed = info.frame_speed(app.settings());
        let fps_chase = info.link().map_or(frame_speed, |link| link.fps_chase);
        app.pacer.chase(frame_speed, fps_chase);

        // A level whose file is saved starts again even while its results show, and then they must close.
        if self.shows_results() && !self.mode.world().is_finished() {
            self.menus = None;
        }
        self.instruments.stopwatch.read(woke, frame_speed, self.run_timer(app).frames());
        self.follow_party(app);
        let has_moved = self.mode.world().frame != frame_before && !input.inputs[0].has(Input::PAUSE);
        if has_moved {
            self.forecast = Forecast::default();
        }
        self.world_is_running = match self.mode.info() {
            ModeInfo::Replay { is_playing, .. } => is_playing,
            _ => has_moved,
        };
        choose_smoothing(app);
        self.play_effects(app, &events);
        app.simulate_load(woke, app.settings().load_update_ms);
        Ok(())
    }

    /// Watches the new file and reads the level after it, when the game has gone on to another level of a set. Both
    /// stop when the game leaves the set.
    fn follow_set(&mut self, app: &mut App) {
        let file = self.mode.info().file_in_set();
        if file != self.set_reader.as_ref().map(SetReader::file) {
            app.messages.clear(Topic::LevelFile);
            self.level_watch = file.map(|file| LevelWatch::from_now_on(file, &*app.platform));
            self.set_reader = file.map(|file| SetReader::after(file, &*app.platform));
        }
    }

    /// Moves the cameras, and starts the particles and the sounds for the events of this frame's step.
    fn play_effects(&mut self, app: &mut App, events: &[Event]) {
        if !app.has_window() {
            return;
        }
        let (world, roster) = (self.mode.world(), self.mode.roster());
        self.world_view.update(world, &roster, events);
        let is_ending = self.mode.info().multiplayer().is_some_and(|info| info.party.phase == Phase::Ending);
        let music = if is_ending { Tune::Ending.into() } else { Listener::music(world, &roster) };
        app.set_window_and_music(music, self.is_typing());
        for (cue, playback) in self.listener.hear(world, &roster, &self.world_view, events) {
            app.sounds.play_as(cue, playback);
        }
    }
}

/// Chooses how many pictures are drawn from this frame to the next. A speed test has just one.
fn choose_smoothing(app: &mut App) {
    let (was_smooth, may_be_smooth) = (app.is_smooth(), app.display.is_visible && !app.pacer.speed_testing());
    app.pacer.max_picture_rate = match app.platform.window() {
        Some(window) if may_be_smooth => app.display.smoother.picture_rate(app.config.settings(), window, was_smooth),
        _ => None,
    };
}
