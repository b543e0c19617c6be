//! The state that both loops share, and the work that both of them do.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::config_follower::ConfigFollower;
use super::display::Display;
use super::messages::{Messages, Topic};
use super::opening::Opening;
use crate::game::audio::{MixerSettings, Music, SAMPLE_RATE, Sounds};
use crate::game::input::Controls;
use crate::game::input::cheat::Cheat;
use crate::game::platform::{Part, Platform, WindowMode};
use crate::game::storage::config::{Config, ConfigFile, Settings};
use crate::game::storage::outputs::Outputs;
use crate::game::storage::saves::{DataFolder, PlayerSecret, Store};
use crate::game::view::overlays::hud::{self, MessageSpot};
use crate::game::view::{HEIGHT, Region, WIDTH};
use crate::game::world::limits::MAX_COUCH_PLAYERS;
use crate::game::world::sim::Bot;
use crate::timing::{Pacer, TimeSource};

/// A loop waits at most this long for a picture to be presented. Only a covered or dragged window takes longer.
const PRESENT_TIMEOUT: Duration = Duration::from_millis(50);

/// A `Setup` holds what the command line and the config file decide before the program opens its window.
pub struct Setup {
    pub config: Config,
    pub config_file: ConfigFile,
    /// The warnings about the config file, which are kept here to be shown on screen once the window has opened.
    pub config_warnings: Vec<String>,
    pub data_dir: Option<PathBuf>,
    pub outputs: Outputs,
    /// The cheats from `--cheat`, which count as typed in the first frame of a game.
    pub cheats: Vec<Cheat>,
    /// How long the program runs before it quits by itself, from `--seconds`, or `None` for no limit.
    pub seconds: Option<Duration>,
    /// The random seed of the bot that plays in place of a person, from `--bot`, or `None` if a person plays.
    pub bot: Option<u64>,
}

impl Setup {
    /// Returns the program's start-up options, with the settings from the config file and `overrides` on top. The
    /// caller adds any frame log, replay recording, cheat, bot or time limit afterwards.
    pub fn new(mut config_file: ConfigFile, overrides: &[(String, String)], data_dir: Option<PathBuf>) -> Result<Self> {
        let (config, config_warnings) = Config::load(&mut config_file, overrides)?;
        let (outputs, cheats) = (Outputs::default(), Vec::new());
        Ok(Self { config, config_file, config_warnings, data_dir, outputs, cheats, seconds: None, bot: None })
    }
}

/// The `App` is the state that the menu loop and the game loop share: the window, the timers, the input devices and
/// the files. Modes and menus never see it, and are given only what they need of it.
pub struct App {
    /// The machine that the program runs on, with its window, input devices, sound and sockets.
    pub platform: Box<dyn Platform>,
    /// The pacer that keeps the game loop and the menu loop at their fixed rates, with the clock that it reads.
    pub pacer: Pacer<Box<dyn TimeSource>>,
    /// The keys and buttons that are held, and the input events of the present frame.
    pub controls: Controls,
    pub display: Display,
    pub sounds: Sounds,
    pub messages: Messages,
    pub config: ConfigFollower,
    /// The player's saved progress, records and levels.
    pub store: Store,
    /// The secret by which a host knows this player when they join its game again.
    pub player_secret: PlayerSecret,
    /// The files that the program writes as it plays: the log of each frame for `--trace`, and the replay for
    /// `--record`.
    pub outputs: Outputs,
    /// With `--bot`, these bots play in place of people. There is one for each player that this machine can have.
    pub bots: Option<[Bot; MAX_COUCH_PLAYERS]>,
    pub session: Session,
}

/// The `Session` holds the few flags and counters that last while the program moves between menus, games and the
/// editor.
#[derive(Default)]
pub struct Session {
    /// This is true if finished levels are saved as the player's progress and best times. It is false when a bot plays
    /// with no `--data-dir`, so that its times stay out of the player's own.
    pub keeps_records: bool,
    /// The cheats from `--cheat` or from a lesson, which wait here until the next frame of a game takes them.
    pub cheats: Vec<Cheat>,
    /// The frame number that the last local game reached. The next game counts on from there, so that frame numbers
    /// never run backward in the `--trace` file.
    pub world_frames: u64,
    /// The time at which `--seconds` runs out and the program quits.
    pub quit_at: Duration,
    /// This is set when Ctrl-C or SIGTERM has asked the program to quit.
    pub asked_to_quit: bool,
    /// This is set when the window's close button has been pressed. Only the editor may refuse to close.
    pub asked_to_close: bool,
    /// A file that was dropped on the window, which waits here until the title screen or the editor opens it.
    pub dropped_file: Option<PathBuf>,
    /// The replay that is being opened in the background, while a menu shows its progress.
    pub opening: Option<Opening>,
    /// The number of times that the menu loop ran in the last second, for the on-screen timing overlay.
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
            quit_at: setup.seconds.map_or(Duration::MAX, |seconds| now.saturating_add(seconds)),
            ..Session::default()
        };
        let folder = DataFolder::new(setup.data_dir);
        let folder_to_clear = folder.clone();
        platform.new_runner()(Box::new(move || folder_to_clear.remove_abandoned_files()));
        let mut app = Self {
            pacer,
            controls: Controls::default(),
            display: Display::new(),
            sounds,
            messages: Messages::default(),
            config: ConfigFollower::new(setup.config, setup.config_file, platform.new_runner()),
            player_secret: PlayerSecret::new(folder.clone(), platform.new_runner()),
            store: Store::open(folder, || platform.new_runner()),
            outputs: setup.outputs,
            bots: setup.bot.map(|seed| std::array::from_fn(|nth| Bot::new(seed.wrapping_add(nth as u64)))),
            session,
            platform,
        };
        app.messages.expire(now);
        app.messages.warn_of_each(setup.config_warnings);
        app.apply_pacing_settings();
        app
    }

    /// Logs `menu_hz`, the number of times that the menu loop ran in the last second, and keeps it for the timing
    /// overlay.
    pub fn report_menu_rate(&mut self, menu_hz: u64) {
        log::info!("stats loop=menu menu_hz={menu_hz}");
        self.session.menu_hz = menu_hz;
    }

    /// Changes a setting until the program ends, and leaves the config file as it is.
    pub fn set_for_this_run(&mut self, key: &str, value: impl ToString) {
        self.config.set(key, &value.to_string()).expect("the game gives a setting only values that it allows");
    }

    /// Takes in what the worker threads have read from the disk or have failed to write, without waiting for any of
    /// them. Settings that have changed take effect.
    pub fn poll_workers(&mut self) {
        let now = self.now();
        self.messages.expire(now);
        self.config.update(now, &mut self.messages);
        self.messages.warn_of_each(self.store.update(now));
        for news in self.store.take_news() {
            match news {
                Ok(text) => self.messages.say(Topic::Keys, text),
                Err(error) => self.messages.warn(Topic::Keys, format!("{error:#}")),
            }
        }
        self.messages.warn_of_each(self.outputs.take_warnings());
        self.apply_pacing_settings();
    }

    fn apply_pacing_settings(&mut self) {
        self.pacer.wait = self.settings().wait;
        self.pacer.max_catch_up_frames = self.settings().max_catch_up_frames;
        self.pacer.vsync = self.settings().vsync == Some(true) && self.can_draw();
    }

    /// Waits until `millis` have passed since `began`, so that work which began then seems to have been that slow.
    /// This is how the settings `load_update_ms` and `load_draw_ms` work.
    pub fn simulate_load(&mut self, began: Duration, millis: u32) {
        if millis > 0 {
            self.pacer.clock.wait_until(began + Duration::from_millis(millis.into()), self.pacer.wait);
        }
    }

    pub fn now(&self) -> Duration {
        self.pacer.clock.now()
    }

    pub fn settings(&self) -> &Settings {
        self.config.settings()
    }

    /// Returns whether the program has been asked to end, by the window's close button, by a signal or by `--seconds`.
    pub fn should_quit(&self) -> bool {
        self.must_quit() || self.session.asked_to_close
    }

    /// Returns whether the program must end without asking about unsaved work, because a signal has come or `--seconds`
    /// has run out.
    pub fn must_quit(&self) -> bool {
        self.session.asked_to_quit || self.now() >= self.session.quit_at
    }

    pub fn has_window(&mut self) -> bool {
        self.platform.window().is_some()
    }

    /// Returns whether there is a window that can be seen, and so any reason to draw.
    pub fn can_draw(&mut self) -> bool {
        self.display.is_visible && self.has_window()
    }

    /// Returns whether the game is drawing a picture for each refresh of the display.
    pub fn is_smooth(&self) -> bool {
        self.pacer.max_picture_rate.is_some()
    }

    /// Waits until the display can take another picture, and returns how many frames ahead of the world to draw it.
    /// Returns `None` once the next frame comes first.
    pub fn next_smooth_picture(&mut self) -> Option<f64> {
        let window = self.platform.window()?;
        self.pacer.next_smooth_picture(|deadline| window.wait_for_present(deadline).is_some())
    }

    /// Updates the window's mode and the volumes to match the settings, and plays `music`. `text_input` says whether a
    /// text field is being typed in.
    pub fn set_window_and_music(&mut self, music: Music, text_input: bool) {
        let is_smooth = self.is_smooth();
        let Settings { wait, vsync, fullscreen, integer_scaling, volume, music_volume, .. } = *self.settings();
        let Some(window) = self.platform.window() else { return };
        let vsync = vsync.unwrap_or(is_smooth && window.has_gpu()) && !self.pacer.speed_testing();
        let hides_pointer = self.pacer.clock.now() >= self.display.hides_pointer_at;
        window.set_mode(WindowMode { vsync, wait, fullscreen, integer_scaling, text_input, hides_pointer });
        self.sounds.set_settings(MixerSettings { volume, music_volume, music });
    }

    /// Draws the current notices and warnings at the screen position `spot`, shows the finished picture in the window,
    /// and waits for that. Smooth motion does not wait here, nor does a window that has stopped taking pictures promptly.
    pub fn present(&mut self, spot: MessageSpot) {
        hud::messages(&mut self.display.canvas, spot, self.messages.shown());
        self.present_parts(&[((0, 0), (WIDTH, HEIGHT))]);
    }

    /// Shows a picture that differs from the last one only in these regions.
    pub fn present_parts(&mut self, changed: &[Region]) {
        let span = |start: i32, length: i32| start as usize..(start + length) as usize;
        let part = |&((x, y), (width, height)): &Region| Part { columns: span(x, width), rows: span(y, height) };
        let changed: Vec<Part> = changed.iter().map(part).collect();
        let is_smooth = self.is_smooth();
        let Display { canvas, time_factor, .. } = &mut self.display;
        time_factor.present(|| {
            if let Some(window) = self.platform.window()
                && let Some(last_took) = window.wait_for_present(Duration::ZERO)
            {
                window.present_parts(canvas.pixels(), &changed);
                if !is_smooth && last_took < PRESENT_TIMEOUT {
                    window.wait_for_present(self.pacer.clock.now() + PRESENT_TIMEOUT);
                }
            }
            self.pacer.clock.now()
        });
    }

    /// Waits, as the program ends, until the settings, the best times, the `--trace` log and the `--record` replay have
    /// all been written. It fails if either of the last two could not be.
    pub fn finish_saving(mut self) -> Result<()> {
        self.config.close(&mut self.messages);
        self.messages.warn_of_each(self.store.close());
        self.outputs.finish()
    }
}
