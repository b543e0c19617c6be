//! The title screen, with all the menus that it leads to.

use anyhow::{Error, Result};

use super::config_follower::LeadAdvice;
use super::{App, Game, MenuScene, Opening};
use crate::game::audio::Tune;
use crate::game::modes::{ClientMode, JoinAttempt, Start, Transition};
use crate::game::net::{Address, DisconnectReason};
use crate::game::ui::Request;
use crate::game::ui::menu::{MenuContext, Menus};
use crate::game::view::overlays::hud::MessageSpot;
use crate::game::view::overlays::timing_overlay::{self, Detail};
use crate::game::world::level::Source;
use crate::game::world::replay;

/// A page has slid into place this long after the input that opened it.
const SETTLING_SECONDS: f64 = 0.3;

/// `Title` is the scene of the title screen and of all the menus that open from it.
pub struct Title {
    pub(super) menus: Menus,
    /// The connection to a network game's host that is still being made, or `None` if the player is not joining one.
    joining: Option<JoinAttempt>,
    /// This is true if the program was started with the `join` command, so that failing to connect ends it with an
    /// error.
    must_join: bool,
    /// This is true while a replay that the command line has named is being opened, so that a failure ends the program
    /// with an error.
    pub(super) must_open: bool,
    /// The network game that this machine has just joined, which waits here until the game loop takes it over.
    pub(super) connected: Option<ClientMode>,
    /// The name of the level of a game that was left unfinished, which the title screen offers to resume.
    suspended_level: Option<String>,
    /// The time for which the title screen has been drawn, in seconds, which drives its animation.
    seconds: f64,
    /// Until `seconds` reaches this, each pass draws everything. After that the menu is idle, and only what moves is
    /// drawn.
    busy_until: f64,
}

impl Title {
    pub fn new(menus: Menus) -> Box<Self> {
        Box::new(Self {
            menus,
            joining: None,
            must_join: false,
            must_open: false,
            connected: None,
            suspended_level: None,
            seconds: 0.0,
            busy_until: SETTLING_SECONDS,
        })
    }

    /// Returns a title screen that is already connecting to `address`, for a `join` on the command line.
    pub fn joining(app: &mut App, address: Address) -> Box<Self> {
        let mut title = Self::new(Menus::title());
        title.must_join = true;
        title.begin_joining(app, address);
        title
    }

    /// Returns a title screen that shows the progress of `opening`, for a replay on the command line.
    pub fn opening(app: &mut App, opening: Opening) -> Box<Self> {
        let mut title = Self::new(Menus::title());
        title.must_open = true;
        app.begin_opening(&mut title.menus, opening);
        title
    }

    /// Gets the title screen ready to run. `suspended` is the unfinished game that it must offer to resume, if any.
    pub fn enter(&mut self, app: &mut App, suspended: Option<&Game>) {
        self.busy_until = self.seconds + SETTLING_SECONDS;
        app.config.lead_advice = LeadAdvice::OfferTheKey;
        self.suspended_level = suspended.map(|game| game.mode.world().level().name.clone());
        if app.has_window() {
            app.store.load_built_in_records();
        }
    }

    fn begin_joining(&mut self, app: &mut App, mut address: Address) {
        let port = *address.port.get_or_insert(app.settings().port);
        self.joining = Some(JoinAttempt::new(address.clone(), app.platform.resolve_host(&address.host, port)));
        self.menus.show_joining(address);
    }

    #[cfg(test)]
    pub fn is_joining(&self) -> bool {
        self.joining.is_some()
    }

    fn poll_joining(&mut self, app: &mut App) -> Result<Option<Transition>> {
        let Some(joining) = &mut self.joining else { return Ok(None) };
        let Some(player_secret) = app.player_secret.get(&app.config.settings().player_name) else { return Ok(None) };
        match joining.poll(app.now(), app.settings(), player_secret) {
            Ok(connected) => self.connected = connected,
            Err(error) if self.must_join => return Err(error),
            Err(error) => self.menus.show_error("Could not join", &error),
        }
        Ok(if self.connected.is_some() { Some(Transition::Connected) } else { None })
    }
}

impl MenuScene for Title {
    fn update(&mut self, app: &mut App) -> Result<Option<Transition>> {
        if app.should_quit() {
            return match &self.joining {
                // A `join` on the command line has failed if its `--seconds` run out before the host answers.
                Some(joining) if self.must_join && app.now() >= app.session.quit_at => {
                    Err(Error::from(DisconnectReason::NoAnswer).context(joining.failure_message()))
                }
                _ => Ok(Some(Transition::Quit)),
            };
        }

        if !self.menus.takes_any_key()
            && let Some(transition) = app.asked_for_lesson()
        {
            return Ok(Some(transition));
        }
        let request = app.update_menus(&mut self.menus, self.suspended_level.as_deref(), None);
        if !self.menus.shows_joining() {
            self.joining = None;
            self.must_join = false;
        }
        match request {
            Some(Request::Transition(transition)) => return Ok(Some(transition)),
            Some(Request::Join(address)) => self.begin_joining(app, address),
            _ => {}
        }
        self.must_open &= self.menus.shows_opening();
        match app.session.dropped_file.take() {
            Some(path) if path.is_dir() => {
                (self.joining, self.must_open) = (None, false);
                self.menus.show_set(path);
            }
            Some(path) if replay::is_replay_file(&path) => {
                (self.joining, self.must_open) = (None, false);
                app.begin_opening(&mut self.menus, Opening::to_watch(&*app.platform, path));
            }
            Some(path) => return Ok(Some(Transition::Start(Start::Play(Source::File(path))))),
            None => {}
        }
        self.poll_joining(app)
    }

    fn draw(&mut self, app: &mut App) {
        let tune = if self.menus.shows_ending() { Tune::Ending } else { Tune::Title };
        app.set_window_and_music(tune.into(), self.menus.is_typing());
        // A short replay that the command line has named opens with no glimpse of the title screen.
        if !app.can_draw() || (self.must_open && self.menus.has_just_begun_opening(app.now())) {
            return;
        }
        let last_seconds = self.seconds;
        self.seconds += app.display.time_factor.factor(60.0) / 60.0;
        if !app.controls.events.is_empty()
            || app.messages.shown().next().is_some()
            || app.display.overlay != Detail::Off
        {
            self.busy_until = self.seconds + SETTLING_SECONDS;
        }
        if last_seconds > self.busy_until
            && let Some(changed) = self.menus.animate(&mut app.display.canvas, last_seconds, self.seconds)
        {
            return app.present_parts(&changed);
        }
        let (now, settings, labels) = (app.now(), app.config.settings(), &app.controls.labels);
        let suspended_level = self.suspended_level.as_deref();
        let context = MenuContext { now, settings, labels, store: &app.store, suspended_level, game: None };
        self.menus.draw_alone(&mut app.display.canvas, context, self.seconds);
        if app.display.overlay != Detail::Off {
            timing_overlay::draw_menu_rate(&mut app.display.canvas, app.session.menu_hz);
        }
        app.present(MessageSpot::BESIDE_MENU);
    }
}
