//! A frame's update: from keys to an input, through the mode, to sound and effects.

use std::mem;
use std::time::Duration;

use anyhow::Result;

use super::{Exit, Game};
use crate::app::menu::Choice;
use crate::app::smooth::Smoother;
use crate::app::{App, Menus, Mode, Topic};
use crate::audio::Cue;
use crate::cheat::Cheat;
use crate::key::Key;
use crate::platform::{Event, Pad};
use crate::sim::Input;

/// A sound fades to nothing over this many pixels off screen.
const EARSHOT: f32 = 96.0;

impl Game {
    pub(super) fn update(&mut self, app: &mut App, woke: Duration) -> Result<Option<Exit>> {
        self.follow_cheats(app);
        let (command, mut exit) = self.follow_menus(app)?;
        self.input = command | self.buttons(app);

        let before = self.mode.shown().frame;
        self.events.clear();
        exit = self.mode.update(app, self.input, &mut self.events)?.or(exit);
        let frame_speed = self.mode.frame_speed(app.settings());
        app.timing.chase(app.now(), frame_speed, self.mode.link().map_or(frame_speed, |link| link.fps_chase));

        let world = self.mode.shown();
        self.stopwatch.read(woke, frame_speed, world.timer_frames);
        match &mut self.mode {
            Mode::Solo(solo) => {
                // A level that is saved again starts again, from under its results too.
                self.menus.take_if(|menus| menus.shows_results() && !solo.world().is_finished());
                self.menus = solo.take_results().map(Menus::results).or(self.menus.take());
            }
            Mode::Viewer(viewer) => self.input = viewer.input(),
            Mode::Host(_) | Mode::Client(_) => self.announce_players(app),
        }
        self.show_and_sound(app, woke, before);
        Ok(exit)
    }

    fn follow_cheats(&mut self, app: &mut App) {
        let typed = app.controls.events.iter().filter_map(|event| match *event {
            Event::KeyDown { letter: Some(letter), repeat: false, .. } => self.typed.push(letter),
            _ => None,
        });
        for cheat in app.cheats.drain(..).chain(typed) {
            let text = match cheat {
                Cheat::SpeedTesting(true) if self.mode.is_netgame() => {
                    app.messages.warn(Topic::Keys, "ston is refused in a netgame: the server sets the pace".into());
                    continue;
                }
                Cheat::SpeedTesting(on) => {
                    self.speed_testing = on;
                    if on { "Speed test on. Type stoff to end it" } else { "Speed test off" }
                }
                Cheat::TimerPanel(on) => {
                    self.show_timers = on;
                    if on { "Timer panel on. Type ptoff to close it" } else { "Timer panel off" }
                }
            };
            app.messages.say(Topic::Keys, text);
        }
        // A hidden window has nothing to test, and must not spin.
        app.timing.set_speed_testing(self.speed_testing && app.visible);
    }

    /// Gives what the keys and menus add to the player's input, and whether they end the game.
    fn follow_menus(&mut self, app: &mut App) -> Result<(Input, Option<Exit>)> {
        let (solo, controls) = (matches!(self.mode, Mode::Solo(_)), &app.controls);
        let restart_key = controls.pressed(Key::BACKSPACE) || controls.pad_pressed(Pad::Restart);
        let choice = match &mut self.menus {
            Some(menus) if !(restart_key && menus.shows_results()) => menus.update(app)?,
            _ if restart_key => Some(Choice::Restart),
            _ => {
                self.menus = self.wants_pause(app).then(|| Menus::pause(solo));
                None
            }
        };
        if choice.is_some() && self.menus.take().is_some() {
            app.controls.spend_accept();
        }
        // In a netgame no one player may stop or restart the world.
        let (pause, restart) = if solo { (Input::PAUSE, Input::RESTART) } else { (Input::NONE, Input::RESPAWN) };
        Ok(match choice {
            None => (pause.when(self.menus.as_ref().is_some_and(Menus::pauses)), None),
            Some(Choice::Close) => (Input::NONE, None),
            Some(Choice::Restart) => (restart, None),
            Some(Choice::NextLevel) => (Input::NONE, self.mode.next_level(app)?),
            Some(Choice::Exit(exit)) => (pause, Some(exit)),
        })
    }

    fn wants_pause(&self, app: &App) -> bool {
        let asked = app.controls.pressed(Key::ESCAPE) || app.controls.pad_pressed(Pad::Start);
        let unattended = app.bot.is_none() && app.controls.events.contains(&Event::FocusLost);
        match &self.mode {
            Mode::Solo(solo) => (asked || unattended) && !solo.world().is_finished(),
            Mode::Host(_) | Mode::Client(_) => asked,
            Mode::Viewer(_) => false,
        }
    }

    fn buttons(&mut self, app: &mut App) -> Input {
        match &mut app.bot {
            _ if self.menus.is_some() => Input::NONE,
            Some(bot) => bot.input(self.mode.shown(), self.mode.cast().local),
            None => app.controls.buttons(app.config.settings()),
        }
    }

    fn announce_players(&mut self, app: &mut App) {
        let cast = self.mode.cast();
        if self.names != cast.names {
            let before = mem::replace(&mut self.names, cast.names.into());
            // The first list that a client gets is no news.
            let known = before.get(cast.local).is_some_and(|own| !own.is_empty());
            for (was, is) in before.iter().zip(&self.names).filter(|(was, is)| known && was != is) {
                app.messages
                    .say(Topic::Other, if is.is_empty() { format!("{was} left") } else { format!("{is} joined") });
            }
        }
    }

    /// `before` is the shown world's frame before the update.
    fn show_and_sound(&mut self, app: &mut App, woke: Duration, before: u64) {
        let Some(screen) = app.platform.screen() else { return };
        let (world, settings) = (self.mode.shown(), app.config.settings());
        let smooth = settings.smooth && !app.timing.speed_testing() && world.frame == before + 1;
        self.smoother =
            smooth.then(|| Smoother::new(woke, app.timing.fps_timer().speed(), screen.refresh_rate(), settings.vsync));

        self.stage.follow(world, &self.mode.cast(), &self.events);
        app.set_scene(world.level().theme, world.in_bullet_time() && !world.is_paused(), false);
        for event in &self.events {
            let loudness = 1.0 - self.stage.distance_off_screen(event.pos) as f32 / EARSHOT;
            if loudness > 0.0 {
                app.play(
                    Cue::World(event.kind),
                    loudness * if event.player == Some(self.mode.cast().local) { 1.0 } else { 0.6 },
                );
            }
        }
    }
}
