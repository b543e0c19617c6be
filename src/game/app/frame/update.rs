//! A frame's update: through the mode, to what its outcomes ask for, to sound and effects.

use std::time::Duration;

use anyhow::Result;

use super::input::Wish;
use super::smooth::Smoother;
use super::{Game, trouble};
use crate::game::app::messages::Topic;
use crate::game::app::shared::App;
use crate::game::audio::Cue;
use crate::game::modes::{End, Given, Outcome};
use crate::game::ui::menu::Menus;
use crate::game::world::sim::Event;

/// A sound fades to nothing over this many pixels off screen.
const EARSHOT: f32 = 96.0;
/// How loud a sound is that no player on this machine caused.
const OTHERS_LOUDNESS: f32 = 0.6;

impl Game {
    pub(super) fn update(&mut self, app: &mut App, wish: Wish, woke: Duration) -> Result<Option<End>> {
        let frame_before = self.mode.shown().frame;
        let mut events = Vec::new();
        let edited_level = self.level_watch.as_mut().and_then(|watch| watch.edited_level(woke, &mut app.messages));
        let given = Given {
            has_window: app.has_window(),
            now: app.now(),
            frame_num: app.pacer.timing.frame_num(),
            settings: app.config.settings(),
            inputs: wish.inputs,
            device_events: &app.controls.events,
            speed_testing: app.pacer.timing.speed_testing(),
            is_bot: app.bots.is_some(),
            order: wish.order,
            edited_level,
            store: &app.store,
        };
        let trouble_before = self.mode.trouble();
        let outcomes = self.mode.update(given, &mut events)?;
        trouble::log_if_new(trouble_before, self.mode.trouble());
        let end = self.act_on(app, outcomes);

        let frame_speed = self.mode.frame_speed(app.settings());
        app.pacer.chase(frame_speed, self.mode.link().map_or(frame_speed, |link| link.fps_chase));

        // A level that is saved again starts again, from under its results too.
        self.menus.take_if(|menus| menus.shows_results() && !self.mode.shown().is_finished());
        self.instruments.stopwatch.read(woke, frame_speed, self.mode.timer_frames());
        self.follow_party(app);
        self.plan_smoothing(app, woke, frame_before);
        self.show_and_sound(app, &events);
        Ok(end.or(wish.end))
    }

    /// The one place where a game is recorded, saved or ended.
    pub(super) fn act_on(&mut self, app: &mut App, outcomes: Vec<Outcome>) -> Option<End> {
        let frame_speed = self.mode.frame_speed(app.settings());
        let mut end = None;
        for outcome in outcomes {
            match outcome {
                Outcome::Began(world) => app.outputs.record(app.config.settings(), frame_speed, None, &world),
                Outcome::Stepped(inputs, world) => {
                    app.outputs.record(app.config.settings(), frame_speed, Some(&inputs), &world)
                }
                Outcome::Loaded => app.pacer.timing.forgive_lateness(),
                Outcome::Jumped(frame_num) => app.pacer.timing.set_frame_num(frame_num),
                Outcome::WantsRecord(course) => app.store.load_record(course),
                Outcome::Did(feat) if app.session.keeps_records => {
                    app.store.save_feat(feat, &app.config.settings().player_name)
                }
                Outcome::Did(_) => {}
                Outcome::ShowResults(results) => self.menus = Some(Menus::results(results)),
                Outcome::Message(text) => app.messages.say(Topic::Other, text),
                Outcome::Warning(text) => app.messages.warn(Topic::Other, text),
                Outcome::Ended(why) => end = Some(why),
            }
        }
        end
    }

    /// Only a step of one frame is blended. `frame_before` is the shown world's before the update.
    fn plan_smoothing(&mut self, app: &mut App, woke: Duration, frame_before: u64) {
        let (settings, timing) = (app.config.settings(), &app.pacer.timing);
        self.smoother = None;
        if settings.smooth
            && !timing.speed_testing()
            && self.mode.shown().frame == frame_before + 1
            && let Some(window) = app.platform.window()
        {
            self.smoother =
                Some(Smoother::new(woke, timing.fps_timer().speed(), window.refresh_rate(), settings.vsync));
        }
    }

    fn show_and_sound(&mut self, app: &mut App, events: &[Event]) {
        if !app.has_window() {
            return;
        }
        let (world, cast) = (self.mode.shown(), self.mode.cast());
        self.stage.update(world, &cast, events);
        app.set_window_and_music(world.level().theme, world.in_bullet_time() && !world.is_paused(), false);
        for event in events {
            let nearness = 1.0 - self.stage.distance_off_screen(event.pos) as f32 / EARSHOT;
            if nearness > 0.0 {
                let is_own = event.player.is_some_and(|slot| cast.slots_here().contains(&slot));
                let loudness = if is_own { 1.0 } else { OTHERS_LOUDNESS };
                app.sounds.play(Cue::World(event.kind), nearness * loudness);
            }
        }
    }
}
