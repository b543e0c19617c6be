//! The state of a running game, and the one place that acts on what its mode says has happened.

use super::instruments::Instruments;
use super::level_watch::LevelWatch;
use super::set_reader::SetReader;
use crate::game::app::App;
use crate::game::app::config_follower::LeadAdvice;
use crate::game::app::messages::Topic;
use crate::game::audio::Listener;
use crate::game::input::Seats;
use crate::game::input::cheat::CheatBuffer;
use crate::game::modes::{Mode, ModeInfo, Outcome, Transition};
use crate::game::ui::menu::Menus;
use crate::game::view::{self, Canvas, Forecast, WorldView};
use crate::game::world::party::Party;
use crate::game::world::sim::Input;
use crate::timing::{PerfectTimer, Stats};

/// A `Game` is a game in progress, as the game loop runs it. Its [`Mode`] makes it single-player, local multiplayer, a
/// network game or a replay. The rest is what they all need: a pause menu, cheats, a camera and timing measurements.
pub struct Game {
    pub mode: Box<dyn Mode>,
    /// This says where the program goes next, such as to the title screen, once this game has been asked to end. The
    /// game loop then stops after the present frame. It is `None` while the game goes on.
    pub transition: Option<Transition>,
    pub instruments: Instruments,
    /// This notices when the level's file is saved, so that the level can be reloaded. It is `None` if the level is not
    /// from a file.
    pub(super) level_watch: Option<LevelWatch>,
    /// This reads the next level in the background, while a set is being played.
    pub(super) set_reader: Option<SetReader>,
    /// The menu that is open over the game, such as the pause menu or the results. The game loop goes on under it.
    pub(super) menus: Option<Menus>,
    /// The keys or the gamepad of each player, if several players share this machine.
    pub seats: Option<Seats>,
    /// This is true when a player's gamepad has been unplugged, and the game has not yet paused for that.
    pub(super) must_pause: bool,
    /// The buttons that the HUD shows as held, and that the `--trace` file logs: those of this machine's first player,
    /// or of a replay's player.
    pub(super) shown_input: Input,
    /// The letters that were typed most recently, in which cheat codes are looked for.
    pub(super) typed: CheatBuffer,
    /// This is true while the player wants the game to run as fast as it can, which the cheat `ston` starts and `stoff`
    /// ends.
    pub(super) wants_speed_test: bool,
    /// The players and the stage of a multiplayer game as they were in the previous frame, kept so as to notice who has
    /// joined or left.
    pub(super) previous_party: Party,
    /// The cameras and visual effects with which the game world is drawn. They have no effect on the simulation.
    pub(super) world_view: WorldView,
    /// In a speed test, the next picture is painted here while the last one is shown.
    pub(super) spare_canvas: Option<Canvas>,
    pub(super) listener: Listener,
    /// This is false while the world stands still, in a pause or for want of news from a server.
    pub(super) world_is_running: bool,
    /// How far the last picture of smooth motion ran ahead of the world.
    pub forecast: Forecast,
}

impl Game {
    pub fn new(app: &mut App, mode: impl Mode, level_watch: Option<LevelWatch>) -> Box<Self> {
        let mut game = Box::new(Self {
            mode: Box::new(mode),
            transition: None,
            instruments: Instruments::default(),
            level_watch,
            set_reader: None,
            menus: None,
            seats: None,
            must_pause: false,
            shown_input: Input::NONE,
            typed: CheatBuffer::default(),
            wants_speed_test: false,
            previous_party: Party::default(),
            world_view: WorldView::default(),
            spare_canvas: None,
            listener: Listener::default(),
            world_is_running: false,
            forecast: Forecast::default(),
        });
        game.act_on(app, game.mode.opening());
        game
    }

    /// Gets ready for the game loop to begin or resume. The frame count starts clean, so that the time which was spent
    /// in a menu or on loading causes no burst of frames.
    pub fn enter(&mut self, app: &mut App) {
        self.preload(app);
        app.messages.clear(Topic::LevelFile);
        if let Some(watch) = &self.level_watch {
            watch.show_mistakes(&mut app.messages);
        }
        // The set may have been edited while this game was set aside.
        self.set_reader = self.mode.info().file_in_set().map(|file| SetReader::after(file, &*app.platform));
        app.controls.consume_menu_presses();
        let info = self.mode.info();
        app.config.lead_advice = match info {
            _ if info.link().is_some() => LeadAdvice::None,
            ModeInfo::Solo { .. } | ModeInfo::TowerRun { .. } => LeadAdvice::OfferTheKey,
            _ => LeadAdvice::NameTheCommand,
        };
        let frame_speed = info.frame_speed(app.settings());
        if !info.is_replay() {
            app.outputs.resume_recording(app.config.settings(), frame_speed, self.mode.confirmed_world());
        }
        app.pacer.set_speed(frame_speed);
        // A netgame counts frames as its server does, and its mode has already set that count.
        let frame_num = if info.is_netgame() { app.pacer.frame_num() } else { 0 };
        app.pacer.start_game(frame_num);
        self.instruments.resume(app);
    }

    pub fn shows_results(&self) -> bool {
        self.menus.as_ref().is_some_and(Menus::shows_results)
    }

    fn preload(&self, app: &mut App) {
        if app.has_window() {
            view::preload(self.mode.world().level());
        }
    }

    /// Tidies up when the game loop ends: turns off running at unlimited speed and smooth motion, clears any gamepad
    /// warning, and notes the frame number from which the next game will count.
    pub fn leave(&mut self, app: &mut App) {
        app.pacer.set_speed_testing(false);
        self.spare_canvas = None;
        app.pacer.max_picture_rate = None;
        app.messages.clear(Topic::Pads);
        if !self.mode.info().is_replay() && !self.mode.info().is_netgame() {
            app.session.world_frames = self.mode.world().frame;
        }
    }

    /// Carries out what the running game mode (solo, host, replay and so on) has reported to the game loop. This is the
    /// one place where a game is recorded, saved or ended.
    pub(super) fn act_on(&mut self, app: &mut App, outcomes: Vec<Outcome>) {
        let frame_speed = self.mode.info().frame_speed(app.settings());
        for outcome in outcomes {
            let settings = app.config.settings();
            match outcome {
                Outcome::Began(world) => {
                    self.forecast = Forecast::default();
                    app.outputs.record(settings, frame_speed, None, &world)
                }
                Outcome::Stepped(inputs, world) => app.outputs.record(settings, frame_speed, Some(&inputs), &world),
                Outcome::Loaded => {
                    self.preload(app);
                    app.pacer.forgive_lateness();
                }
                Outcome::Jumped(frame_num) => app.pacer.set_frame_num(frame_num),
                Outcome::WantsRecord(course) => app.store.load_record(course),
                Outcome::Achieved(achievement) if app.session.keeps_records => {
                    app.store.save_achievement(achievement, &settings.player_name)
                }
                Outcome::Achieved(_) => {}
                Outcome::ShowResults(results) => self.menus = Some(Menus::results(results)),
                Outcome::Message(text) => app.messages.say(Topic::Other, text),
                Outcome::Warning(text) => app.messages.warn(Topic::Other, text),
                Outcome::TrySetting(key, value) => app.config.try_out(key, value),
                Outcome::Cheat(cheat) => app.session.cheats.push(cheat),
                Outcome::Stall(length) => app.simulate_load(app.now(), length.as_millis() as u32),
                Outcome::Ended(transition) => self.transition = Some(transition),
            }
        }
    }

    /// Returns the elapsed play time that is shown on screen. When all the main levels are played in a row, it counts
    /// on from level to level.
    pub fn run_timer(&self, app: &App) -> PerfectTimer {
        let info = self.mode.info();
        let frames = match info {
            ModeInfo::TowerRun { timer_frames, .. } => timer_frames,
            _ => self.mode.world().timer_frames,
        };
        PerfectTimer::new(info.frame_speed(app.settings()), frames)
    }

    /// Writes the statistics of the last second to the log, and measures the processor's use for the overlay.
    pub fn report_stats(&mut self, app: &App, stats: Stats) {
        self.instruments.end_second(app, self.mode.info(), stats);
    }

    /// Records how long the frame that has just ended took, for the F3 overlay and the trace.
    pub fn end_frame(&mut self, app: &mut App) {
        self.instruments.end_frame(app, &*self.mode, self.shown_input);
    }
}
