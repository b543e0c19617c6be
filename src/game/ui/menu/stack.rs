//! Moving through the screens, and drawing the top one.

use std::time::Duration;

use anyhow::{Error, Result};

use super::context::MenuContext;
use super::item::{Action, Binding, Destination, stepped};
use super::keys::PromptResult;
use super::layer::Layer;
use super::mouse::Mouse;
use super::rebind::Rebinding;
use super::screens::Screen;
use super::{keys, options, rebind};
use crate::game::audio::Cue;
use crate::game::input::Nav;
use crate::game::modes::{Command, ModeInfo, Results};
use crate::game::net::Address;
use crate::game::platform::key::Key;
use crate::game::platform::{DeviceEvent, MouseButton};
use crate::game::ui::Request;
use crate::game::view::menu::target::Target;
use crate::game::view::menu::{page, title};
use crate::game::view::{self, Canvas, WIDTH};
use crate::game::world::limits::MAX_COUCH_PLAYERS;
use crate::game::world::party::Phase;
use crate::game::world::sim::{ClockId, World};

/// Menus are centred on this x coordinate over the title screen's picture of a tower, in the free space beside it.
const BESIDE_TOWER: i32 = 215;
/// A menu that opens during play ignores most presses until there has been none for this long, so that a late jump
/// chooses nothing by accident.
const LULL: Duration = Duration::from_millis(800);
/// One event of the mouse wheel scrolls by at most this many notches.
const MAX_NOTCHES: u32 = 20;

/// `Menus` is a stack of open menu screens. The top one gets the input and is drawn, and Back closes it.
pub struct Menus {
    /// The open menu screens, from bottom to top, so the last one is the one that shows. There is always at least one.
    stack: Vec<Layer>,
    /// Until this time the menu ignores every press but Enter and Down, so that a player who is still jumping chooses
    /// nothing by accident. Each ignored press puts the time off.
    ignores_presses_until: Duration,
    mouse: Mouse,
}

impl Menus {
    fn of(screen: Screen) -> Self {
        let mut menus = Self { stack: Vec::new(), ignores_presses_until: Duration::ZERO, mouse: Mouse::default() };
        menus.open(screen);
        menus
    }

    pub fn title() -> Self {
        Self::of(Screen::Title)
    }

    /// Returns menus that show the closing screen for a player who has finished the last main level, with the title
    /// screen behind it.
    pub fn ending() -> Self {
        let mut menus = Self::title();
        menus.open(Screen::Ending);
        menus
    }

    pub fn pause() -> Self {
        Self::of(Screen::Pause)
    }

    /// Returns the menus that show between the levels of a multiplayer game: while it waits for players, with a level's
    /// results, or after the last level.
    pub fn intermission() -> Self {
        Self::of(Screen::Intermission)
    }

    /// Makes the menus ignore presses until the player has been still for a moment. This is for menus that open while
    /// someone may still be playing, whose jumps must not choose anything.
    pub fn after_a_lull(self, now: Duration) -> Self {
        Self { ignores_presses_until: now + LULL, ..self }
    }

    /// Closes the menus after the player has chosen a command for the running game, by returning `None`. Only the
    /// screen between the levels of a multiplayer game stays open, and is returned.
    pub fn after_command(mut self) -> Option<Self> {
        self.stack.truncate(1);
        matches!(self.top().screen, Screen::Intermission).then_some(self)
    }

    pub fn results(results: Results) -> Self {
        Self::of(Screen::Results(results))
    }

    pub fn show_joining(&mut self, address: Address) {
        self.open(Screen::Joining(address));
    }

    /// Opens a menu screen that shows an error. It replaces the screen that says a host is being connected to, if that
    /// is open.
    pub fn show_error(&mut self, title: &'static str, error: &Error) {
        if self.shows_joining() {
            self.stack.pop();
        }
        self.open(Screen::notice(title, error));
    }

    pub fn is_pause_menu(&self) -> bool {
        matches!(self.stack[0].screen, Screen::Pause)
    }

    pub fn shows_results(&self) -> bool {
        matches!(self.top().screen, Screen::Results(_))
    }

    pub fn shows_joining(&self) -> bool {
        matches!(self.top().screen, Screen::Joining(_))
    }

    /// Returns whether the open menu's cursor is in a text field, so that key presses type text.
    pub fn is_typing(&self) -> bool {
        matches!(&self.top().screen, Screen::Net(form) if form.has_field_at(self.top().cursor))
    }

    /// Returns whether the menus are asking for a key to bind, in which case the next key press must do nothing else.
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

    /// Handles one key, button or mouse event, and returns what the menus ask for. Carry those requests out before
    /// handling the next event, so that it sees their effect.
    pub fn handle(&mut self, event: &DeviceEvent, context: MenuContext) -> Vec<Request> {
        let requests = match *event {
            DeviceEvent::Pointer(..) | DeviceEvent::Mouse(..) | DeviceEvent::Wheel(_) => {
                self.handle_mouse(event, context)
            }
            _ => self.handle_press(event, context),
        };
        requests.unwrap_or_else(|error| {
            self.show_error("That did not work", &error);
            Vec::new()
        })
    }

    fn handle_mouse(&mut self, event: &DeviceEvent, context: MenuContext) -> Result<Vec<Request>> {
        let cursor = self.top().cursor;
        let screens_open = self.stack.len();
        let top = self.stack.last_mut().expect("the stack is never empty");
        match *event {
            DeviceEvent::Pointer(x, y) => top.hover_over(self.mouse.move_to((x, y), &top.targets)),
            DeviceEvent::Wheel(notches) => {
                self.mouse.forget_arrow();
                for _ in 0..notches.unsigned_abs().min(MAX_NOTCHES) {
                    top.scroll(-notches.signum(), context);
                }
            }
            DeviceEvent::Mouse(MouseButton::Right, true) => return self.navigate(Nav::Back, context),
            DeviceEvent::Mouse(MouseButton::Left, true) => {
                if let Some(target) = self.mouse.click(&top.targets, screens_open, context.now) {
                    return self.click(target, context);
                }
            }
            _ => {}
        }
        Ok(if self.top().cursor == cursor { Vec::new() } else { vec![Request::PlaySound(Cue::Move)] })
    }

    fn click(&mut self, target: Target, context: MenuContext) -> Result<Vec<Request>> {
        self.top_mut().point_at(target);
        match target {
            Target::Back => return self.navigate(Nav::Back, context),
            Target::Arrow(_, ..0) => return self.navigate(Nav::Left, context),
            Target::Arrow(..) => return self.navigate(Nav::Right, context),
            Target::More(direction) => self.top_mut().scroll(direction, context),
            // A click on a field only puts the caret there.
            Target::Row(_) if self.is_typing() => {}
            Target::Row(_) | Target::Cell(..) => return self.navigate(Nav::Accept, context),
        }
        Ok(Vec::new())
    }

    fn handle_press(&mut self, event: &DeviceEvent, context: MenuContext) -> Result<Vec<Request>> {
        self.mouse.forget_arrow();
        let nav = Nav::of(event, self.is_typing());
        if context.now < self.ignores_presses_until
            && nav.is_some()
            && !matches!(event, DeviceEvent::KeyDown { key: Key::ENTER | Key::DOWN, .. })
        {
            self.ignores_presses_until = context.now + LULL;
            return Ok(Vec::new());
        }
        let Layer { screen, cursor, .. } = self.top_mut();
        match screen {
            &mut Screen::Rebind(binding) => return Ok(self.answer_prompt(binding, event, context)),
            Screen::Net(form) => {
                if let Some(field) = form.field_at(*cursor) {
                    field.edit(event);
                }
            }
            Screen::Couch(lobby) => {
                if let Some(requests) = lobby.handle(event, context.settings, *cursor) {
                    return Ok(requests);
                }
            }
            _ => {}
        }
        let Some(nav) = nav else { return Ok(Vec::new()) };
        self.navigate(nav, context)
    }

    fn answer_prompt(&mut self, binding: Binding, event: &DeviceEvent, context: MenuContext) -> Vec<Request> {
        match keys::answer(context, binding, event) {
            Some(PromptResult::Cancelled) => return self.back(),
            Some(PromptResult::Changed(change)) => return self.back_with(change),
            Some(PromptResult::Refused(why)) => self.top_mut().feedback = why,
            None => {}
        }
        Vec::new()
    }

    /// Closes the top menu screen after the player has rebound a key or button, says what changed on the screen behind
    /// it, and returns the requests that save the change.
    fn back_with(&mut self, change: Rebinding) -> Vec<Request> {
        self.back();
        self.top_mut().feedback = change.feedback;
        change.requests
    }

    fn navigate(&mut self, nav: Nav, context: MenuContext) -> Result<Vec<Request>> {
        let mut requests = vec![Request::PlaySound(if nav == Nav::Accept { Cue::Choose } else { Cue::Move })];
        let action = self.top().action(context);
        match nav {
            Nav::Left | Nav::Right if matches!(self.top().screen, Screen::Tower) => self.top_mut().step(nav, context),
            Nav::Up | Nav::Down => self.top_mut().step(nav, context),
            Nav::Left => requests.extend(self.adjust(action, -1, context)),
            Nav::Right => requests.extend(self.adjust(action, 1, context)),
            Nav::Back => requests.extend(self.back()),
            Nav::Accept => {
                self.top_mut().feedback.clear();
                requests.extend(self.accept(action, context)?);
            }
        }
        Ok(requests)
    }

    /// Handles a press of Left (a `direction` of -1) or Right (1) on a menu row that has this action, and returns what
    /// the program must do as a result, such as save a setting.
    fn adjust(&mut self, action: Action, direction: i32, context: MenuContext) -> Vec<Request> {
        match (action, &mut self.top_mut().screen) {
            (Action::Option(index), _) => return vec![options::ROWS[index].adjust(context.settings, direction)],
            (Action::Either(left, right), _) => {
                return vec![Request::Command(if direction < 0 { left } else { right })];
            }
            (Action::CouchLevel, Screen::Couch(lobby)) => lobby.change_level(direction),
            (Action::KeySet, Screen::CouchKeys(set)) => *set = stepped(*set, direction, MAX_COUCH_PLAYERS),
            (Action::Rebind(Binding::Key { nth, .. } | Binding::Button { nth, .. }), Screen::Keys { column }) => {
                *column = nth.saturating_add_signed(direction as isize)
            }
            (Action::Replay(_), Screen::Replays(replay_action)) => replay_action.step(direction),
            _ => {}
        }
        Vec::new()
    }

    /// Closes the top menu screen. The title screen, a multiplayer waiting room and a level's results have nothing
    /// behind them and stay open, so that Esc can never quit the game or skip a result.
    fn back(&mut self) -> Vec<Request> {
        if self.stack.len() > 1 {
            self.stack.pop();
        } else if self.is_pause_menu() {
            return vec![Command::Resume.into()];
        }
        Vec::new()
    }

    fn accept(&mut self, action: Action, context: MenuContext) -> Result<Vec<Request>> {
        let mut requests = Vec::new();
        match (action, &mut self.top_mut().screen) {
            (Action::Back, _) => return Ok(self.back()),
            (Action::Open(destination), _) => {
                match destination {
                    Destination::Replays => requests.push(Request::ListReplays),
                    Destination::LevelFiles | Destination::Editor | Destination::Host | Destination::ChangeLevel => {
                        requests.push(Request::ListLevels)
                    }
                    _ => {}
                }
                self.open(Screen::at(destination, context));
                if matches!(destination, Destination::Levels) {
                    self.top_mut().cursor = context.store.progress().next_floor();
                }
            }
            (Action::Send(request), _) => requests.push(request),
            (Action::Replay(index), Screen::Replays(replay_action)) => {
                if let Some(file) = context.store.replay_files().and_then(|files| files.get(index)) {
                    requests.push(replay_action.request(file));
                }
            }
            (action @ (Action::Option(_) | Action::Either(..) | Action::CouchLevel | Action::KeySet), _) => {
                return Ok(self.adjust(action, 1, context));
            }
            (Action::Rebind(binding), _) => self.open(Screen::Rebind(binding)),
            (Action::Unbind(binding), _) => {
                if let Some(change) = rebind::unbind(context, binding) {
                    return Ok(self.back_with(change));
                }
            }
            (Action::ResetKeys, _) => {
                let on_a_couch = self.stack.iter().any(|layer| matches!(layer.screen, Screen::CouchKeys(_)));
                return Ok(self.back_with(rebind::reset(context.settings, on_a_couch)));
            }
            (Action::Submit | Action::Field, Screen::Net(form)) => return form.submit(context),
            (Action::JoinRecent(address), Screen::Net(form)) => {
                form.set_address(&address);
                let requests = form.submit(context);
                // The list of recent addresses is about to change its order, so the cursor must not stay in it.
                self.top_mut().cursor = 0;
                return requests;
            }
            _ => {}
        }
        Ok(requests)
    }

    /// Draws the topmost menu screen over the title screen's picture, for when no game is running. `seconds` is the
    /// time that drives their animation.
    pub fn draw_alone(&mut self, canvas: &mut Canvas, context: MenuContext, seconds: f64) {
        title::draw_tower(canvas, seconds, matches!(self.top().screen, Screen::Ending));
        if self.stack.len() == 1 {
            title::draw_logo(canvas, seconds);
        }
        self.top_mut().draw(canvas, context, seconds, BESIDE_TOWER);
    }

    /// Draws the topmost menu screen over a running game. `world` supplies the time for its animation, which goes on
    /// even while the game is paused.
    pub fn draw_over_game(&mut self, canvas: &mut Canvas, context: MenuContext, world: &World) {
        let seconds = view::seconds(world.clocks.get(ClockId::DEFAULT).time);
        if context.game.and_then(ModeInfo::multiplayer).is_some_and(|info| info.party.phase == Phase::Ending) {
            title::draw_tower(canvas, seconds, true);
            self.top_mut().draw(canvas, context, seconds, BESIDE_TOWER);
        } else {
            page::dim(canvas);
            self.top_mut().draw(canvas, context, seconds, WIDTH / 2);
        }
    }
}
