//! The menus: a stack of screens. They run alone in the menu loop, or over a game in its loop.

mod connect;
mod options;
mod screens;

use anyhow::{Error, Result};

use super::controls::Nav;
use super::game::Exit;
use super::mode::Results;
use super::{App, Game, Host, Mode, Scene, Solo, Viewer};
use crate::audio::Cue;
use crate::level::Source;
use crate::net::Parting;
use crate::replay::{Replay, Run};
use crate::sim::{ClockId, World};
use crate::view::page::{self, Page, Row};
use crate::view::{self, WIDTH, overlay, title};
use connect::{Connecting, Form};
use screens::Screen;

pub use connect::Address;

/// The middle of the part of the title picture that the tower leaves free.
const BESIDE_TOWER: i32 = 215;

/// What a menu asks of the loop that it runs in.
pub enum Choice {
    Close,
    Restart,
    NextLevel,
    Exit(Exit),
}

/// What a row does.
#[derive(Clone)]
enum Action {
    None,
    Back,
    Open(fn(&mut App) -> Result<Screen>),
    Choose(fn() -> Choice),
    Resume,
    Play(usize),
    Demo,
    Replay(std::path::PathBuf),
    Setting(options::Setting),
    Field,
    HostLevel,
    Host,
    Connect,
}

type Item = (Row, Action);

fn item(label: &str, value: impl ToString, action: Action) -> Item {
    let (disabled, is_field) = (matches!(action, Action::None), matches!(action, Action::Field));
    (Row { label: label.into(), value: value.to_string(), disabled, is_field }, action)
}

struct Layer {
    screen: Screen,
    cursor: usize,
    /// On whichever clock draws it.
    opened_at: Option<f64>,
}

pub struct Menus {
    /// Never empty.
    stack: Vec<Layer>,
    /// A `join` on the command line has no menu to go back to if it fails.
    failure_is_fatal: bool,
}

impl Menus {
    fn of(screens: impl IntoIterator<Item = Screen>) -> Self {
        let mut menus = Self { stack: Vec::new(), failure_is_fatal: false };
        screens.into_iter().for_each(|screen| menus.open(screen));
        menus
    }

    pub fn title() -> Self {
        Self::of([Screen::Title])
    }

    pub fn joining(app: &mut App, address: &Address) -> Self {
        Self { failure_is_fatal: true, ..Self::of([Screen::Title, Screen::Connecting(Connecting::new(app, address))]) }
    }

    pub(super) fn notice(title: &'static str, error: &Error) -> Self {
        Self::of([Screen::Title, Screen::notice(title, error)])
    }

    pub(super) fn ending(app: &mut App) -> Result<Self> {
        app.play(Cue::Bell, 1.0);
        Ok(Self::of([Screen::Title, Screen::Ending(screens::standings(app)?)]))
    }

    pub(super) fn pause(solo: bool) -> Self {
        Self::of([Screen::Pause { solo }])
    }

    pub(super) fn results(results: Results) -> Self {
        Self::of([Screen::Results(results)])
    }

    pub(super) fn pauses(&self) -> bool {
        matches!(self.stack[0].screen, Screen::Pause { .. })
    }

    pub(super) fn shows_results(&self) -> bool {
        matches!(self.top().screen, Screen::Results(_))
    }

    pub(super) fn is_typing(&self) -> bool {
        matches!(&self.top().screen, Screen::Net(form) if form.field_at(self.top().cursor).is_some())
    }

    fn top(&self) -> &Layer {
        &self.stack[self.stack.len() - 1]
    }

    fn top_mut(&mut self) -> &mut Layer {
        self.stack.last_mut().expect("the stack is never empty")
    }

    fn open(&mut self, screen: Screen) {
        self.stack.push(Layer { screen, cursor: 0, opened_at: None });
    }

    /// The program is ending. A `join` whose `--seconds` ran out before an answer has failed.
    pub(super) fn give_up(&self, app: &App) -> Result<()> {
        match &self.top().screen {
            Screen::Connecting(connecting) if self.failure_is_fatal && !app.asked_to_quit => {
                Err(Error::from(Parting::NoAnswer).context(connecting.failure()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn update_alone(&mut self, app: &mut App) -> Result<Option<Scene>> {
        Ok(match self.update(app)? {
            Some(Choice::Exit(Exit::To(scene))) => Some(scene),
            _ => None,
        })
    }

    pub(super) fn update(&mut self, app: &mut App) -> Result<Option<Choice>> {
        for event in app.controls.events.clone() {
            let (typing, Layer { screen, cursor, .. }) = (self.is_typing(), self.top_mut());
            match screen {
                Screen::Rebind(setting) => {
                    if options::rebind(app, *setting, &event) {
                        self.stack.pop();
                    }
                    continue;
                }
                Screen::Net(form) => form.edit(*cursor, &event),
                _ => {}
            }
            match Nav::of(&event, typing).map(|nav| self.navigate(app, nav)) {
                Some(Ok(Some(choice))) => return Ok(Some(choice)),
                Some(Err(error)) => self.open(Screen::notice("That did not work", &error)),
                _ => {}
            }
        }

        let Screen::Connecting(connecting) = &mut self.top_mut().screen else { return Ok(None) };
        match connecting.poll(app) {
            Ok(client) => return Ok(client.and_then(|client| start(Mode::Client(client)))),
            Err(error) if self.failure_is_fatal => return Err(error),
            Err(error) => {
                self.stack.pop();
                self.open(Screen::notice("Could not join", &error));
            }
        }
        Ok(None)
    }

    fn navigate(&mut self, app: &mut App, nav: Nav) -> Result<Option<Choice>> {
        let (_, items) = self.top().screen.page(app, self.top().cursor);
        let cursor = &mut self.top_mut().cursor;
        let action = items.get(*cursor).map_or(Action::None, |item| item.1.clone());
        app.play(if nav == Nav::Accept { Cue::Choose } else { Cue::Move }, 1.0);
        let step = match nav {
            Nav::Up | Nav::Down => {
                let stride = if nav == Nav::Up { items.len() - 1 } else { 1 };
                let onward = (1..=items.len()).map(|steps| (*cursor + steps * stride) % items.len());
                *cursor = onward.into_iter().find(|&row| !items[row].0.disabled).unwrap_or(*cursor);
                return Ok(None);
            }
            Nav::Back => return Ok(self.back()),
            Nav::Accept => return self.act(app, action),
            Nav::Left => -1,
            Nav::Right => 1,
        };
        match (action, &mut self.top_mut().screen) {
            (Action::Setting(setting), _) => setting.adjust(app, step),
            (Action::HostLevel, Screen::Net(form)) => form.change_level(step),
            (Action::Replay(_), Screen::Replays { race, .. }) => *race = !*race,
            _ => {}
        }
        Ok(None)
    }

    /// The title screen and the results have nothing behind them, so Esc can never quit or skip.
    fn back(&mut self) -> Option<Choice> {
        self.failure_is_fatal = false;
        if self.stack.len() > 1 {
            self.stack.pop();
            return None;
        }
        self.pauses().then_some(Choice::Close)
    }

    fn act(&mut self, app: &mut App, action: Action) -> Result<Option<Choice>> {
        match (action, &mut self.top_mut().screen) {
            (Action::Back, _) => return Ok(self.back()),
            (Action::Open(screen), _) => self.open(screen(app)?),
            (Action::Choose(choice), _) => return Ok(Some(choice())),
            (Action::Resume, _) => {
                return Ok(app.suspended.take().map(|game| Choice::Exit(Exit::To(Scene::Game(game)))));
            }
            (Action::Play(level), _) => return Ok(start(Solo::start(app, Source::BuiltIn(level), |_| Ok(None))?)),
            (Action::Demo, _) => return Ok(start(Viewer::demo(0)?)),
            (Action::Replay(path), Screen::Replays { race: true, .. }) => {
                return Ok(start(Solo::race(app, Run::best_in(&Replay::open(&path)?, None)?)?));
            }
            (Action::Replay(path), _) => return Ok(start(Viewer::open(&path)?)),
            (Action::Setting(setting), _) if setting.is_keys() => self.open(Screen::Rebind(setting)),
            (Action::Setting(setting), _) => setting.adjust(app, 1),
            (Action::Host | Action::HostLevel | Action::Field, Screen::Net(form @ Form { level: Some(_), .. })) => {
                form.save(app)?;
                return Ok(start(Host::start(app, Source::BuiltIn(form.level.unwrap_or(0)))?));
            }
            (Action::Connect | Action::Field, Screen::Net(form)) => {
                let address = form.address()?;
                form.save(app)?;
                self.open(Screen::Connecting(Connecting::new(app, &address)));
            }
            _ => {}
        }
        Ok(None)
    }

    /// `menu_hz` is for the overlay.
    pub(super) fn draw_alone(&mut self, app: &mut App, seconds: f64, menu_hz: Option<u64>) {
        title::draw_tower(&mut app.canvas, seconds, matches!(self.top().screen, Screen::Ending(_)));
        if self.stack.len() == 1 {
            title::draw_logo(&mut app.canvas, seconds);
        }
        self.draw_page(app, seconds, BESIDE_TOWER);
        if let Some(menu_hz) = menu_hz {
            overlay::draw_menu_rate(&mut app.canvas, menu_hz);
        }
    }

    /// It animates on `Default`, which a pause does not stop.
    pub(super) fn draw_over_game(&mut self, app: &mut App, world: &World) {
        page::dim(&mut app.canvas);
        self.draw_page(app, view::seconds(world.clocks.get(ClockId::DEFAULT).time), WIDTH / 2);
    }

    fn draw_page(&mut self, app: &mut App, seconds: f64, middle: i32) {
        let Layer { screen, cursor, opened_at } = self.top_mut();
        let opened_at = opened_at.insert(opened_at.unwrap_or(seconds).min(seconds));
        let (page, items) = screen.page(app, *cursor);
        let page = Page { rows: items.into_iter().map(|item| item.0).collect(), cursor: *cursor, ..page };
        page.draw(&mut app.canvas, seconds - *opened_at, middle);
    }
}

fn start(mode: impl Into<Mode>) -> Option<Choice> {
    Some(Choice::Exit(Exit::To(Scene::Game(Game::new(mode.into())))))
}
