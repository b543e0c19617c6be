//! The menu loop: the title screen and all that it leads to.

use anyhow::{Error, Result};

use super::frame::Game;
use super::shared::App;
use super::start;
use crate::game::modes::Call;
use crate::game::net::{Address, Parting};
use crate::game::ui::editor::Editor;
use crate::game::ui::menu::{Choice, Facts, Menus, Start};
use crate::game::view::overlays::hud::MessageSpot;
use crate::game::view::overlays::overlay;
use crate::game::view::overlays::overlay::Detail;
use crate::game::world::replay;
use crate::game::world::sim::Theme;

/// How the menu loop ends.
pub enum Departure {
    Begin(Box<Game>),
    Edit(Box<Editor>),
    /// Back to the suspended game.
    Resume,
    Quit,
}

pub struct Title {
    menus: Menus,
    /// While the Joining screen shows.
    call: Option<Call>,
    /// A `join` on the command line has no menu to go back to if it fails.
    call_must_succeed: bool,
    suspended_level: Option<String>,
    /// Drives the animation.
    seconds: f64,
}

impl Title {
    pub fn new(menus: Menus) -> Self {
        Self { menus, call: None, call_must_succeed: false, suspended_level: None, seconds: 0.0 }
    }

    /// For a `join` on the command line.
    pub fn joining(app: &mut App, address: Address) -> Self {
        let mut title = Self { call_must_succeed: true, ..Self::new(Menus::title()) };
        title.dial(app, address);
        title
    }

    pub(super) fn enter(&mut self, app: &mut App, suspended: Option<&Game>) {
        self.suspended_level = suspended.map(|game| game.mode.shown().level().name.clone());
        if app.has_window() {
            app.store.load_built_in_records();
        }
        app.enter_menu_loop();
    }

    /// One pass: the wait for `mnu_timer`'s event, input, update, and a draw.
    pub(super) fn pass(&mut self, app: &mut App) -> Result<Option<Departure>> {
        app.begin_menu_pass();
        if app.should_quit() {
            return self.quit(app).map(Some);
        }

        let departure = self.update(app)?;
        if departure.is_none() {
            self.draw(app);
        }
        Ok(departure)
    }

    /// A `join` whose `--seconds` ran out before an answer has failed.
    fn quit(&self, app: &App) -> Result<Departure> {
        match &self.call {
            Some(call) if self.call_must_succeed && app.now() >= app.session.quit_at => {
                Err(Error::from(Parting::NoAnswer).context(call.failure()))
            }
            _ => Ok(Departure::Quit),
        }
    }

    fn update(&mut self, app: &mut App) -> Result<Option<Departure>> {
        let choice = app.work_menus(&mut self.menus, self.suspended_level.as_deref(), None);
        if !self.menus.shows_joining() {
            self.call = None;
            self.call_must_succeed = false;
        }
        let dropped =
            app.session.dropped.take().map(|path| {
                Choice::Start(if replay::is_one(&path) { Start::Watch(path) } else { Start::PlayFile(path) })
            });
        match choice.or(dropped) {
            Some(Choice::Start(start)) => match start::from_menu(app, start) {
                Ok(departure) => return Ok(Some(departure)),
                Err(error) => self.menus.show_error("That did not work", &error),
            },
            Some(Choice::Join(address)) => self.dial(app, address),
            Some(Choice::Resume) => return Ok(Some(Departure::Resume)),
            Some(Choice::Quit) => return Ok(Some(Departure::Quit)),
            // The others are made over a game.
            _ => {}
        }
        self.poll_call(app)
    }

    fn dial(&mut self, app: &mut App, mut address: Address) {
        let port = *address.port.get_or_insert(app.settings().port);
        self.call = Some(Call::new(address.clone(), app.platform.dial(&address.host, port)));
        self.menus.show_joining(address);
    }

    fn poll_call(&mut self, app: &mut App) -> Result<Option<Departure>> {
        let Some(call) = &mut self.call else { return Ok(None) };
        match call.poll(app.now(), app.settings()) {
            Ok(guest) => Ok(guest.map(|guest| Departure::Begin(Game::new(app, guest, None)))),
            Err(error) if self.call_must_succeed => Err(error),
            Err(error) => {
                self.menus.show_error("Could not join", &error);
                Ok(None)
            }
        }
    }

    fn draw(&mut self, app: &mut App) {
        app.set_window_and_music(Theme::Cellar, false, self.menus.is_typing());
        if !app.can_draw() {
            return;
        }
        self.seconds += app.display.time_factor.factor(60.0) / 60.0;
        let suspended_level = self.suspended_level.as_deref();
        let facts = Facts {
            now: app.now(),
            settings: app.config.settings(),
            labels: &app.controls.labels,
            store: &app.store,
            suspended_level,
            gathering: None,
            alone: None,
        };
        self.menus.draw_alone(&mut app.display.canvas, facts, self.seconds);
        if app.display.overlay != Detail::Off {
            overlay::draw_menu_rate(&mut app.display.canvas, app.session.menu_hz);
        }
        app.present(MessageSpot::BESIDE_MENU);
    }
}
