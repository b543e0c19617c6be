//! The program that runs: two loops that share one [`Timing`]. The menu loop is [`menu_loop`], and
//! a whole frame of the game loop is [`Game::frame`].

mod controls;
mod game;
mod menu;
mod messages;
mod mode;
mod outputs;
mod smooth;
mod stopwatch;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::audio::{Cue, Mood, Sound};
use crate::cheat::Cheat;
use crate::config::{Config, Settings};
use crate::key::Key;
use crate::platform::{Event, Platform, WindowMode};
use crate::sim::{Bot, Theme};
use crate::store::Store;
use crate::timing::{TimeFactor, Timing};
use crate::view::Canvas;
use crate::view::hud::{self, MessageSpot};
use controls::Controls;
use messages::{Messages, Topic};
use outputs::Outputs;

pub use game::Game;
pub use menu::{Address, Menus};
pub use mode::{Host, Mode, Solo, Viewer};

/// How often files are looked at. A change counts at the second look.
const WATCH_PERIOD: Duration = Duration::from_millis(200);
/// How long past its time a menu waits for `mnu_timer`'s event before it looks at the count.
const MENU_GRACE: Duration = Duration::from_millis(3);
/// What F5 and F6 step through: the draw costs of the table in `docs/timing.md`, and some between.
const DRAW_LOADS_MS: [u32; 9] = [0, 10, 20, 30, 40, 49, 60, 100, 300];

/// What the command line can add to any run.
#[derive(Clone, Default)]
pub struct Extras {
    pub data_dir: Option<PathBuf>,
    pub cheats: Vec<Cheat>,
    pub seconds: Option<Duration>,
    pub bot: Option<u64>,
    pub record: Option<PathBuf>,
    pub trace: Option<PathBuf>,
}

/// Which loop runs next.
pub enum Scene {
    Menu(Menus),
    Game(Box<Game>),
    Quit,
}

/// What both loops use.
pub struct App {
    platform: Box<dyn Platform>,
    timing: Timing,
    time_factor: TimeFactor,
    config: Config,
    controls: Controls,
    canvas: Canvas,
    messages: Messages,
    store: Store,
    outputs: Outputs,
    bot: Option<Bot>,
    /// A bot's runs stay out of the player's own records.
    keeps_records: bool,
    /// From `--cheat`, until the first frame takes them.
    cheats: Vec<Cheat>,
    /// A solo game that was left for the title screen.
    suspended: Option<Box<Game>>,
    /// How far solo games have counted, so that the count goes on from level to level.
    world_frame: u64,
    pub show_overlay: bool,
    visible: bool,
    mood: Mood,
    /// Whether this pass is one that looks at files.
    watching: bool,
    next_watch_at: Duration,
    /// From `--seconds`.
    quit_at: Duration,
    asked_to_quit: bool,
}

impl App {
    pub fn new(platform: Box<dyn Platform>, config: Config, extras: Extras) -> Result<Self> {
        let now = platform.now();
        let mut app = Self {
            platform,
            timing: Timing::new(now, config.settings().frame_speed),
            time_factor: TimeFactor::new(),
            config,
            controls: Controls::default(),
            canvas: Canvas::new(),
            messages: Messages::default(),
            keeps_records: extras.bot.is_none() || extras.data_dir.is_some(),
            store: Store::open(extras.data_dir),
            outputs: Outputs::new(extras.trace, extras.record)?,
            bot: extras.bot.map(Bot::new),
            cheats: extras.cheats,
            suspended: None,
            world_frame: 0,
            show_overlay: false,
            visible: true,
            mood: Mood::default(),
            watching: false,
            next_watch_at: now,
            asked_to_quit: false,
            quit_at: extras.seconds.map_or(Duration::MAX, |seconds| now.saturating_add(seconds)),
        };
        app.messages.expire(now);
        Ok(app)
    }

    /// Runs loop after loop until one quits, and then finishes the files.
    pub fn run(mut self, first: Scene) -> Result<()> {
        let mut scene = Ok(first);
        loop {
            scene = match scene {
                Ok(Scene::Menu(menus)) => menu_loop(&mut self, menus),
                Ok(Scene::Game(game)) => game.run(&mut self),
                end => return end.map(drop).and(self.outputs.finish()),
            }
        }
    }

    /// Handles all waiting events. In a menu it then blocks until `mnu_timer` has ticked; in a
    /// game it never blocks.
    fn proc_controllers(&mut self, in_menu: bool) {
        self.controls.events.clear();
        while let Some(event) = self.platform.poll_event() {
            self.controls.add(event);
        }
        while in_menu && !self.timing.take_menu_tick(self.now()) {
            // The count decides, and the event only wakes us. So a lost event costs 3 ms, no hang.
            let give_up_at = self.timing.mnu_timer().next_tick(self.now().saturating_sub(MENU_GRACE)) + MENU_GRACE;
            if let Some(event) = self.platform.wait_event(give_up_at) {
                self.controls.add(event);
            }
        }
        self.follow_hotkeys();
        self.follow_files();
    }

    fn follow_hotkeys(&mut self) {
        for event in &self.controls.events {
            match *event {
                Event::Quit => self.asked_to_quit = true,
                Event::Visible(visible) => self.visible = visible,
                _ => {}
            }
        }
        self.show_overlay ^= self.controls.pressed(Key::F3);
        if self.controls.pressed(Key::F11) {
            self.set_for_this_run("fullscreen", !self.settings().fullscreen);
        }
        let load = self.settings().load_draw_ms;
        let lower = DRAW_LOADS_MS.into_iter().rfind(|&step| step < load && self.controls.pressed(Key::F5));
        let higher = DRAW_LOADS_MS.into_iter().find(|&step| step > load && self.controls.pressed(Key::F6));
        if let Some(load) = lower.or(higher) {
            self.set_for_this_run("load_draw_ms", load);
            self.messages.say(Topic::Keys, format!("load_draw_ms = {load}"));
        }
    }

    fn set_for_this_run(&mut self, key: &str, value: impl ToString) {
        self.config.set(key, &value.to_string()).expect("the game gives a setting only values that it allows");
    }

    fn follow_files(&mut self) {
        let now = self.now();
        self.messages.expire(now);
        self.watching = now >= self.next_watch_at;
        if self.watching {
            self.next_watch_at = now + WATCH_PERIOD;
            match self.config.reload_if_changed() {
                Some(Ok(())) => self.messages.say(Topic::Config, "Settings read again"),
                Some(Err(error)) => self.messages.warn(Topic::Config, format!("{error:#} (the old settings stay)")),
                None => {}
            }
        }
        let troubles = self.store.troubles.drain(..).chain(self.outputs.troubles.drain(..));
        troubles.chain(self.config.take_warnings()).for_each(|trouble| self.messages.warn(Topic::Other, trouble));
        self.timing.max_catch_up_frames = self.settings().max_catch_up_frames;
    }

    fn now(&self) -> Duration {
        self.platform.now()
    }

    fn settings(&self) -> &Settings {
        self.config.settings()
    }

    fn should_quit(&self) -> bool {
        self.asked_to_quit || self.now() >= self.quit_at
    }

    /// Whether there is a window, and it can be seen.
    fn can_draw(&mut self) -> bool {
        self.visible && self.platform.screen().is_some()
    }

    /// Brings the window and the music into line with the settings and the game.
    fn set_scene(&mut self, theme: Theme, bullet_time: bool, text_input: bool) {
        let Settings { vsync, fullscreen, integer_scaling, volume, music_volume, .. } = *self.settings();
        let Some(screen) = self.platform.screen() else { return };
        screen.set_mode(WindowMode {
            vsync: vsync && !self.timing.speed_testing(),
            fullscreen,
            integer_scaling,
            text_input,
        });
        let mood = Mood { volume, music_volume, theme, bullet_time };
        if std::mem::replace(&mut self.mood, mood) != mood {
            screen.play(Sound::Mood(mood));
        }
    }

    fn play(&mut self, cue: Cue, loudness: f32) {
        if let Some(screen) = self.platform.screen() {
            screen.play(Sound::Cue(cue, loudness));
        }
    }

    /// Shows the canvas, with the messages on top.
    fn present(&mut self, spot: MessageSpot) {
        hud::messages(&mut self.canvas, spot, self.messages.shown());
        self.time_factor.present(|| {
            if let Some(screen) = self.platform.screen() {
                screen.present(self.canvas.pixels());
            }
            self.platform.now()
        });
    }
}

/// The menu loop: 100 passes a second, each begun by an event from `mnu_timer`.
fn menu_loop(app: &mut App, mut menus: Menus) -> Result<Scene> {
    app.timing.start_menu();
    app.platform.send_menu_ticks(Some(*app.timing.mnu_timer()));
    let (mut seconds, mut menu_hz) = (0.0, 0);
    let next = loop {
        app.proc_controllers(true);
        if let Some(passes) = app.timing.tally_menu(app.now()) {
            log::info!("stats loop=menu menu_hz={passes}");
            menu_hz = passes;
        }
        if app.should_quit() {
            menus.give_up(app)?;
            break Scene::Quit;
        }
        if let Some(next) = menus.update_alone(app)? {
            break next;
        }
        app.set_scene(Theme::Cellar, false, menus.is_typing());
        if app.can_draw() {
            seconds += app.time_factor.factor(60.0) / 60.0;
            menus.draw_alone(app, seconds, app.show_overlay.then_some(menu_hz));
            app.present(MessageSpot::BESIDE_MENU);
        }
    };
    app.platform.send_menu_ticks(None);
    Ok(next)
}

#[cfg(test)]
mod tests;
