//! What both loops use, and the work that each of their passes begins with.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::config_follower::ConfigFollower;
use super::display::Display;
use super::messages::{Messages, Topic};
use crate::game::audio::{Mood, SAMPLE_RATE, Sounds};
use crate::game::input::Controls;
use crate::game::input::cheat::Cheat;
use crate::game::modes::Mode;
use crate::game::platform::{Platform, WindowMode};
use crate::game::storage::config::{Config, ConfigFile, Settings};
use crate::game::storage::outputs::Outputs;
use crate::game::storage::saves::{DataFolder, Store};
use crate::game::ui::menu::{Choice, Facts, Menus, Request};
use crate::game::view::overlays::hud;
use crate::game::view::overlays::hud::MessageSpot;
use crate::game::world::limits::MAX_COUCH_PLAYERS;
use crate::game::world::replay::Replay;
use crate::game::world::sim::{Bot, Theme};
use crate::timing::{Pacer, TimeSource};

/// What a run is started with.
pub struct Setup {
    pub config: Config,
    pub config_file: ConfigFile,
    pub config_warnings: Vec<String>,
    pub data_dir: Option<PathBuf>,
    pub outputs: Outputs,
    pub cheats: Vec<Cheat>,
    pub seconds: Option<Duration>,
    pub bot: Option<u64>,
}

impl Setup {
    /// Reads the settings. It has no output, cheat, bot or time limit.
    pub fn new(mut config_file: ConfigFile, overrides: &[(String, String)], data_dir: Option<PathBuf>) -> Result<Self> {
        let (config, config_warnings) = Config::load(&mut config_file, overrides)?;
        let outputs = Outputs::default();
        Ok(Self {
            config,
            config_file,
            config_warnings,
            data_dir,
            outputs,
            cheats: Vec::new(),
            seconds: None,
            bot: None,
        })
    }
}

/// Only the two loops hold it. Modes and menus are given what they need of it.
pub struct App {
    pub(super) platform: Box<dyn Platform>,
    pub(super) pacer: Pacer<Box<dyn TimeSource>>,
    pub(super) controls: Controls,
    pub display: Display,
    pub(super) sounds: Sounds,
    pub(super) messages: Messages,

    pub(super) config: ConfigFollower,
    pub(super) store: Store,
    pub(super) outputs: Outputs,

    /// With `--bot`: one for each player that this machine can have.
    pub(super) bots: Option<[Bot; MAX_COUCH_PLAYERS]>,
    pub(super) session: Session,
}

/// The little that lasts from scene to scene.
pub(super) struct Session {
    /// A bot's runs stay out of the player's own records.
    pub keeps_records: bool,
    /// From `--cheat`, until the first frame takes them.
    pub cheats: Vec<Cheat>,
    /// How far games on this machine have counted, so that the count goes on from one to the next.
    pub solo_frames: u64,
    /// From `--seconds`.
    pub quit_at: Duration,
    /// By a signal.
    pub asked_to_quit: bool,
    /// By the window's close button. Only the editor may refuse.
    pub asked_to_close: bool,
    /// A file that was dropped on the window, until the title screen opens it.
    pub dropped: Option<PathBuf>,
    /// The menu loop's passes in the last second.
    pub menu_hz: u64,
}

impl App {
    pub fn new(mut platform: Box<dyn Platform>, setup: Setup) -> Self {
        let pacer = Pacer::with_clock(platform.clock(), setup.config.settings().frame_speed);
        let now = pacer.clock.now();
        let (sounds, mixer) = Sounds::with_mixer();
        platform.start_sound(SAMPLE_RATE, Box::new(mixer));
        let session = Session {
            keeps_records: setup.bot.is_none() || setup.data_dir.is_some(),
            cheats: setup.cheats,
            solo_frames: 0,
            quit_at: setup.seconds.map_or(Duration::MAX, |seconds| now.saturating_add(seconds)),
            asked_to_quit: false,
            asked_to_close: false,
            dropped: None,
            menu_hz: 0,
        };
        let mut app = Self {
            pacer,
            controls: Controls::default(),
            display: Display::new(),
            sounds,
            messages: Messages::default(),
            config: ConfigFollower::new(setup.config, setup.config_file, platform.new_runner()),
            store: Store::open(DataFolder::new(setup.data_dir), || platform.new_runner()),
            outputs: setup.outputs.timed_from(platform.system_time_at_zero()),
            bots: setup.bot.map(|seed| std::array::from_fn(|nth| Bot::new(seed.wrapping_add(nth as u64)))),
            session,
            platform,
        };
        app.messages.expire(now);
        app.messages.warn_of_each(setup.config_warnings);
        app.pace_as_set();
        app
    }

    /// Handles all waiting events. In a menu it then blocks until `mnu_timer` has ticked; in a
    /// game it never blocks.
    pub(super) fn proc_controllers(&mut self, in_menu: bool) {
        self.controls.events.clear();
        while let Some(event) = self.platform.poll_event() {
            self.controls.add(event);
        }
        if in_menu {
            self.pacer.wait_for_menu_tick(|at_most| {
                if let Some(event) = self.platform.wait_event(at_most) {
                    self.controls.add(event);
                }
            });
        }
    }

    pub(super) fn enter_menu_loop(&mut self) {
        self.pacer.timing.start_menu();
        self.platform.send_menu_ticks(Some(*self.pacer.timing.mnu_timer()));
    }

    pub(super) fn leave_menu_loop(&mut self) {
        self.platform.send_menu_ticks(None);
    }

    /// What the title screen and the editor both begin a pass with: the wait for `mnu_timer`'s event, and input.
    pub(super) fn begin_menu_pass(&mut self) {
        self.proc_controllers(true);
        if let Some(passes) = self.pacer.tally_menu() {
            log::info!("stats loop=menu menu_hz={passes}");
            self.session.menu_hz = passes;
        }
        self.handle_window_events();
        self.take_news_of_files();
    }

    pub(super) fn set_for_this_run(&mut self, key: &str, value: impl ToString) {
        self.config.set(key, &value.to_string()).expect("the game gives a setting only values that it allows");
    }

    /// Takes in what the workers have read or failed to write. It waits for none of them.
    pub(super) fn take_news_of_files(&mut self) {
        let now = self.now();
        self.messages.expire(now);
        self.config.update(now, &mut self.messages);
        self.messages.warn_of_each(self.store.update(now));
        for path in self.store.take_exported() {
            self.messages.say(Topic::Other, format!("Saved as {}", path.display()));
        }
        self.messages.warn_of_each(self.outputs.take_troubles());
        self.pace_as_set();
    }

    fn pace_as_set(&mut self) {
        self.pacer.wait = self.settings().wait;
        self.pacer.timing.max_catch_up_frames = self.settings().max_catch_up_frames;
        self.pacer.timing.vsync = self.settings().vsync && self.can_draw();
    }

    /// Gives this pass's events to the hotkeys and the menus, and does what they ask, up to a choice for the loop.
    pub(super) fn work_menus(
        &mut self,
        menus: &mut Menus,
        suspended_level: Option<&str>,
        mode: Option<&dyn Mode>,
    ) -> Option<Choice> {
        for event in self.controls.events.clone() {
            if !menus.takes_any_key() {
                self.handle_hotkey(&event);
            }
            let facts = Facts {
                now: self.now(),
                settings: self.settings(),
                labels: &self.controls.labels,
                store: &self.store,
                suspended_level,
                gathering: mode.and_then(|mode| mode.gathering(self.settings())),
                alone: mode.and_then(Mode::alone),
            };
            for request in menus.handle(&event, facts) {
                match request {
                    Request::Play(cue) => self.sounds.play(cue, 1.0),
                    Request::Say(text) => self.messages.say(Topic::Keys, text),
                    Request::SaveSetting(key, value) => self.config.save(key, value, &mut self.messages),
                    Request::SetSetting(key, value) => {
                        if let Err(error) = self.config.set(key, &value) {
                            menus.show_error("That did not work", &error);
                            break;
                        }
                    }
                    Request::SaveAddress(address) => self.store.save_address(&address),
                    Request::ListReplays => self.store.list_replay_files(),
                    Request::ListLevels => self.store.list_level_files(),
                    Request::KeepLevel => {
                        mode.into_iter().for_each(|mode| self.store.keep_level(mode.shown().level().clone()))
                    }
                    Request::Export(path) => self.store.export(move || Replay::open(&path)),
                    Request::Choose(choice) => return Some(choice),
                }
            }
        }
        None
    }

    pub(super) fn now(&self) -> Duration {
        self.pacer.clock.now()
    }

    pub(super) fn settings(&self) -> &Settings {
        self.config.settings()
    }

    pub(super) fn should_quit(&self) -> bool {
        self.must_quit() || self.session.asked_to_close
    }

    /// For a signal, or `--seconds`.
    pub(super) fn must_quit(&self) -> bool {
        self.session.asked_to_quit || self.now() >= self.session.quit_at
    }

    pub(super) fn has_window(&mut self) -> bool {
        self.platform.window().is_some()
    }

    /// Whether there is a window, and it can be seen.
    pub(super) fn can_draw(&mut self) -> bool {
        self.display.is_visible && self.has_window()
    }

    /// Brings the window and the music into line with the settings and the game.
    pub(super) fn set_window_and_music(&mut self, theme: Theme, bullet_time: bool, text_input: bool) {
        let Settings { vsync, fullscreen, integer_scaling, volume, music_volume, .. } = *self.settings();
        let Some(window) = self.platform.window() else { return };
        let vsync = vsync && !self.pacer.timing.speed_testing();
        let hides_pointer = self.pacer.clock.now() >= self.display.hides_pointer_at;
        window.set_mode(WindowMode { vsync, fullscreen, integer_scaling, text_input, hides_pointer });
        self.sounds.set_mood(Mood { volume, music_volume, theme, bullet_time });
    }

    /// Shows the canvas, with the messages on top.
    pub(super) fn present(&mut self, spot: MessageSpot) {
        let Display { canvas, time_factor, .. } = &mut self.display;
        hud::messages(canvas, spot, self.messages.shown());
        time_factor.present(|| {
            if let Some(window) = self.platform.window() {
                window.present(canvas.pixels());
            }
            self.pacer.clock.now()
        });
    }

    /// Waits until all that was waiting to be saved has been.
    pub(super) fn finish(mut self) -> Result<()> {
        self.config.close(&mut self.messages);
        self.messages.warn_of_each(self.store.close());
        self.outputs.finish()
    }
}
