//! Moving through the screens, and drawing the top one.

use std::time::Duration;

use anyhow::{Error, Result};

use super::contract::{Choice, Facts, Request};
use super::item::{Action, Binding, Destination, stepped};
use super::keys::Answer;
use super::layer::Layer;
use super::mouse::Mouse;
use super::rebind::Change;
use super::screens::Screen;
use super::{keys, options, rebind};
use crate::game::audio::Cue;
use crate::game::input::Nav;
use crate::game::modes::Results;
use crate::game::net::Address;
use crate::game::platform::key::Key;
use crate::game::platform::{DeviceEvent, MouseButton};
use crate::game::view;
use crate::game::view::menu::target::Target;
use crate::game::view::menu::{page, title};
use crate::game::view::{Canvas, WIDTH};
use crate::game::world::limits::MAX_COUCH_PLAYERS;
use crate::game::world::party::Phase;
use crate::game::world::sim::{ClockId, World};

/// The middle of the part of the title picture that the tower leaves free.
const BESIDE_TOWER: i32 = 215;
/// A player who has pressed nothing for this long has stopped running and jumping.
const LULL: Duration = Duration::from_millis(800);
/// One turn of the wheel counts for no more.
const MAX_NOTCHES: u32 = 20;

pub struct Menus {
    /// Never empty.
    stack: Vec<Layer>,
    /// Until then only Enter and Down count, and any other press puts this off.
    deaf_until: Duration,
    mouse: Mouse,
}

impl Menus {
    fn of(screen: Screen) -> Self {
        let mut menus = Self { stack: Vec::new(), deaf_until: Duration::ZERO, mouse: Mouse::default() };
        menus.open(screen);
        menus
    }

    pub fn title() -> Self {
        Self::of(Screen::Title)
    }

    /// The ending, with the title screen behind it.
    pub fn ending() -> Self {
        let mut menus = Self::title();
        menus.open(Screen::Ending);
        menus
    }

    pub fn pause() -> Self {
        Self::of(Screen::Pause)
    }

    /// A party's waiting room, results or ending.
    pub fn interval() -> Self {
        Self::of(Screen::Interval)
    }

    /// For menus that open while someone may still be playing, whose jumps must choose nothing.
    pub fn after_a_lull(self, now: Duration) -> Self {
        Self { deaf_until: now + LULL, ..self }
    }

    /// What is left after a choice over a game. An interval stays until the party's phase changes.
    pub fn after_choice(mut self) -> Option<Self> {
        self.stack.truncate(1);
        matches!(self.top().screen, Screen::Interval).then_some(self)
    }

    pub fn results(results: Results) -> Self {
        Self::of(Screen::Results(results))
    }

    pub fn show_joining(&mut self, address: Address) {
        self.open(Screen::Joining(address));
    }

    /// The error takes the place of the Joining screen.
    pub fn show_error(&mut self, title: &'static str, error: &Error) {
        if self.shows_joining() {
            self.stack.pop();
        }
        self.open(Screen::notice(title, error));
    }

    pub fn pauses(&self) -> bool {
        matches!(self.stack[0].screen, Screen::Pause)
    }

    pub fn shows_results(&self) -> bool {
        matches!(self.top().screen, Screen::Results(_))
    }

    pub fn shows_joining(&self) -> bool {
        matches!(self.top().screen, Screen::Joining(_))
    }

    pub fn is_typing(&self) -> bool {
        matches!(&self.top().screen, Screen::Net(form) if form.has_field_at(self.top().cursor))
    }

    /// The next key is to be bound or refused, and must do nothing else.
    pub fn takes_any_key(&self) -> bool {
        matches!(self.top().screen, Screen::Rebind(_))
    }

    fn top(&self) -> &Layer {
        self.stack.last().expect("the stack is never empty")
    }

    fn top_mut(&mut self) -> &mut Layer {
        self.stack.last_mut().expect("the stack is never empty")
    }

    fn open(&mut self, screen: Screen) {
        self.stack.push(Layer::new(screen));
    }

    /// Carry out the requests before the next event, so that it meets the facts as they then are.
    pub fn handle(&mut self, event: &DeviceEvent, facts: Facts) -> Vec<Request> {
        let requests = match *event {
            DeviceEvent::Pointer(..) | DeviceEvent::Mouse(..) | DeviceEvent::Wheel(_) => {
                self.handle_mouse(event, facts)
            }
            _ => self.handle_press(event, facts),
        };
        requests.unwrap_or_else(|error| {
            self.show_error("That did not work", &error);
            Vec::new()
        })
    }

    fn handle_mouse(&mut self, event: &DeviceEvent, facts: Facts) -> Result<Vec<Request>> {
        let cursor = self.top().cursor;
        let screens_open = self.stack.len();
        let top = self.stack.last_mut().expect("the stack is never empty");
        match *event {
            DeviceEvent::Pointer(x, y) => top.hover_over(self.mouse.move_to((x, y), &top.targets)),
            DeviceEvent::Wheel(notches) => {
                self.mouse.forget_arrow();
                (0..notches.unsigned_abs().min(MAX_NOTCHES)).for_each(|_| top.scroll(-notches.signum(), facts));
            }
            DeviceEvent::Mouse(MouseButton::Right, true) => return self.navigate(Nav::Back, facts),
            DeviceEvent::Mouse(MouseButton::Left, true) => {
                if let Some(target) = self.mouse.click(&top.targets, screens_open, facts.now) {
                    return self.click(target, facts);
                }
            }
            _ => {}
        }
        Ok(Vec::from_iter((self.top().cursor != cursor).then_some(Request::Play(Cue::Move))))
    }

    fn click(&mut self, target: Target, facts: Facts) -> Result<Vec<Request>> {
        self.top_mut().point_at(target);
        match target {
            Target::Back => return self.navigate(Nav::Back, facts),
            Target::Arrow(_, ..0) => return self.navigate(Nav::Left, facts),
            Target::Arrow(..) => return self.navigate(Nav::Right, facts),
            Target::More(direction) => self.top_mut().scroll(direction, facts),
            // A click on a field only puts the caret there.
            Target::Row(_) if self.is_typing() => {}
            Target::Row(_) | Target::Cell(..) => return self.navigate(Nav::Accept, facts),
        }
        Ok(Vec::new())
    }

    fn handle_press(&mut self, event: &DeviceEvent, facts: Facts) -> Result<Vec<Request>> {
        self.mouse.forget_arrow();
        let nav = Nav::of(event, self.is_typing());
        if facts.now < self.deaf_until
            && nav.is_some()
            && !matches!(event, DeviceEvent::KeyDown { key: Key::ENTER | Key::DOWN, .. })
        {
            self.deaf_until = facts.now + LULL;
            return Ok(Vec::new());
        }
        let Layer { screen, cursor, .. } = self.top_mut();
        match screen {
            &mut Screen::Rebind(binding) => return Ok(self.answer_prompt(binding, event, facts)),
            Screen::Net(form) => form.field_at(*cursor).into_iter().for_each(|field| field.edit(event)),
            Screen::Couch(lobby) => {
                if let Some(requests) = lobby.handle(event, facts.settings, *cursor) {
                    return Ok(requests);
                }
            }
            _ => {}
        }
        nav.map_or(Ok(Vec::new()), |nav| self.navigate(nav, facts))
    }

    fn answer_prompt(&mut self, binding: Binding, event: &DeviceEvent, facts: Facts) -> Vec<Request> {
        match keys::answer(facts, binding, event) {
            Some(Answer::Cancelled) => return self.back(),
            Some(Answer::Changed(change)) => return self.back_with(change),
            Some(Answer::Refused(why)) => self.top_mut().news = why,
            None => {}
        }
        Vec::new()
    }

    /// The screen behind says what has changed.
    fn back_with(&mut self, change: Change) -> Vec<Request> {
        self.back();
        self.top_mut().news = change.news;
        change.requests
    }

    fn navigate(&mut self, nav: Nav, facts: Facts) -> Result<Vec<Request>> {
        let mut requests = vec![Request::Play(if nav == Nav::Accept { Cue::Choose } else { Cue::Move })];
        let action = self.top().action(facts);
        match nav {
            Nav::Left | Nav::Right if matches!(self.top().screen, Screen::Tower) => self.top_mut().step(nav, facts),
            Nav::Up | Nav::Down => self.top_mut().step(nav, facts),
            Nav::Left => requests.extend(self.adjust(action, -1, facts)),
            Nav::Right => requests.extend(self.adjust(action, 1, facts)),
            Nav::Back => requests.extend(self.back()),
            Nav::Accept => {
                self.top_mut().news.clear();
                requests.extend(self.accept(action, facts)?);
            }
        }
        Ok(requests)
    }

    /// `direction` is 1 or -1.
    fn adjust(&mut self, action: Action, direction: i32, facts: Facts) -> Vec<Request> {
        match (action, &mut self.top_mut().screen) {
            (Action::Option(index), _) => return vec![options::ROWS[index].adjust(facts.settings, direction)],
            (Action::Either(left, right), _) => return vec![Request::Choose(if direction < 0 { left } else { right })],
            (Action::CouchLevel, Screen::Couch(lobby)) => lobby.change_level(direction),
            (Action::KeySet, Screen::CouchKeys(set)) => *set = stepped(*set, direction, MAX_COUCH_PLAYERS),
            (Action::Rebind(Binding::Key { nth, .. } | Binding::Button { nth, .. }), Screen::Keys { column }) => {
                *column = nth.saturating_add_signed(direction as isize)
            }
            (Action::Replay(_), Screen::Replays(verb)) => verb.step(direction),
            _ => {}
        }
        Vec::new()
    }

    /// The title screen, the waiting room and the results have nothing behind them, so Esc can never quit or skip.
    fn back(&mut self) -> Vec<Request> {
        if self.stack.len() > 1 {
            self.stack.pop();
        } else if self.pauses() {
            return vec![Request::Choose(Choice::Close)];
        }
        Vec::new()
    }

    fn accept(&mut self, action: Action, facts: Facts) -> Result<Vec<Request>> {
        let mut requests = Vec::new();
        match (action, &mut self.top_mut().screen) {
            (Action::Back, _) => return Ok(self.back()),
            (Action::Open(destination), _) => {
                requests.extend(match destination {
                    Destination::Replays => Some(Request::ListReplays),
                    Destination::LevelFiles | Destination::Editor | Destination::Host | Destination::ChangeLevel => {
                        Some(Request::ListLevels)
                    }
                    _ => None,
                });
                self.open(Screen::at(destination, facts));
                if matches!(destination, Destination::Levels) {
                    self.top_mut().cursor = facts.store.progress().next_floor();
                }
            }
            (Action::KeepLevel, _) => requests.push(Request::KeepLevel),
            (Action::Choose(choice), _) => requests.push(Request::Choose(choice)),
            (Action::Replay(index), Screen::Replays(verb)) => {
                requests.extend(
                    facts.store.replay_files().and_then(|files| files.get(index)).map(|file| verb.request(file)),
                );
            }
            (action @ (Action::Option(_) | Action::Either(..) | Action::CouchLevel | Action::KeySet), _) => {
                return Ok(self.adjust(action, 1, facts));
            }
            (Action::Rebind(binding), _) => self.open(Screen::Rebind(binding)),
            (Action::Unbind(binding), _) => {
                requests.extend(rebind::unbind(facts, binding).into_iter().flat_map(|change| self.back_with(change)))
            }
            (Action::ResetKeys, _) => {
                let on_a_couch = self.stack.iter().any(|layer| matches!(layer.screen, Screen::CouchKeys(_)));
                return Ok(self.back_with(rebind::reset(facts.settings, on_a_couch)));
            }
            (Action::Submit | Action::Field, Screen::Net(form)) => return form.submit(facts),
            (Action::JoinRecent(address), Screen::Net(form)) => {
                form.set_address(&address);
                let requests = form.submit(facts);
                // The list is about to change its order.
                self.top_mut().cursor = 0;
                return requests;
            }
            _ => {}
        }
        Ok(requests)
    }

    /// The whole picture. It animates with `seconds`.
    pub fn draw_alone(&mut self, canvas: &mut Canvas, facts: Facts, seconds: f64) {
        title::draw_tower(canvas, seconds, matches!(self.top().screen, Screen::Ending));
        if self.stack.len() == 1 {
            title::draw_logo(canvas, seconds);
        }
        self.top_mut().draw(canvas, facts, seconds, BESIDE_TOWER);
    }

    /// A menu over a game animates on `Default`, which a pause does not stop.
    pub fn draw_over_game(&mut self, canvas: &mut Canvas, facts: Facts, world: &World) {
        let seconds = view::seconds(world.clocks.get(ClockId::DEFAULT).time);
        if facts.gathering.is_some_and(|gathering| gathering.party.phase == Phase::Ending) {
            title::draw_tower(canvas, seconds, true);
            self.top_mut().draw(canvas, facts, seconds, BESIDE_TOWER);
        } else {
            page::dim(canvas);
            self.top_mut().draw(canvas, facts, seconds, WIDTH / 2);
        }
    }
}
