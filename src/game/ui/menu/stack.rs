//! Moving through the screens.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Error, Result};

use super::context::MenuContext;
use super::couch::Lobby;
use super::item::{Action, Binding, Destination, stepped};
use super::keys::PromptResult;
use super::layer::Layer;
use super::level_files::FileAction;
use super::list::{List, Purpose};
use super::mouse::Mouse;
use super::rebind::Rebinding;
use super::screens::Screen;
use super::{keys, level_choice, options, rebind};
use crate::game::audio::Cue;
use crate::game::input::Nav;
use crate::game::input::cheat::CheatBuffer;
use crate::game::modes::{Command, ModeInfo, Results, Role};
use crate::game::net::Address;
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;
use crate::game::platform::{DeviceEvent, MouseButton};
use crate::game::storage::saves::{Chore, FileList, ListKind};
use crate::game::ui::Request;
use crate::game::view::menu::target::Target;
use crate::game::world::limits::MAX_COUCH_PLAYERS;
use crate::game::world::party::Phase;
use crate::game::world::sim::Level;

/// A menu that opens during play ignores most presses until there has been none for this long, so that a late jump
/// chooses nothing by accident.
const LULL: Duration = Duration::from_millis(800);
/// One event of the mouse wheel scrolls by at most this many notches.
const MAX_NOTCHES: u32 = 20;
/// The progress of a replay that is being opened shows only after this long, so that a short one causes no flash.
const PROGRESS_DELAY: Duration = Duration::from_millis(150);

/// `Menus` is a stack of open menu screens. The top one gets the input and is drawn, and Back closes it.
pub struct Menus {
    /// The open menu screens, from bottom to top, so the last one is the one that shows. There is always at least one.
    pub(super) stack: Vec<Layer>,
    /// Until this time the menu ignores every press but Enter and Down, so that a player who is still jumping chooses
    /// nothing by accident. Each ignored press puts the time off.
    ignores_presses_until: Duration,
    mouse: Mouse,
    /// The letters that have been typed, and where the cursor was before the first that may be part of a cheat.
    typed: (CheatBuffer, usize),
}

impl Menus {
    fn of(screen: Screen) -> Self {
        let mut menus = Self {
            stack: Vec::new(),
            ignores_presses_until: Duration::ZERO,
            mouse: Mouse::default(),
            typed: Default::default(),
        };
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

    /// Returns menus that show the total of the set in `folder`, with the list of its levels behind it.
    pub fn set_total(folder: PathBuf) -> Self {
        let mut menus = Self::title();
        menus.show_set(folder.clone());
        menus.open(Screen::SetTotal(folder));
        menus
    }

    pub fn pause() -> Self {
        Self::of(Screen::Pause)
    }

    /// Returns the menus that show between the levels of a multiplayer game: while it waits for players, with a level's
    /// results, or after the last level.
    pub fn intermission() -> Self {
        Self::of(Screen::Intermission { picked: None })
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
        matches!(self.top().screen, Screen::Intermission { .. }).then_some(self)
    }

    pub fn results(results: Results) -> Self {
        Self::of(Screen::Results(results))
    }

    pub fn show_joining(&mut self, address: Address) {
        self.open(Screen::Joining(address));
    }

    /// Opens the screen that shows the progress of a replay which begins to open `now`. It replaces a screen that is
    /// waiting for another replay or for a host.
    pub fn show_opening(&mut self, now: Duration) {
        if self.shows_opening() || self.shows_joining() {
            self.stack.pop();
        }
        self.open(Screen::Opening { since: now, percent: 0 });
    }

    /// Opens the list of the levels of the set in `folder`, straight over the title screen.
    pub fn show_set(&mut self, folder: PathBuf) {
        self.stack.truncate(1);
        self.open(Screen::List(List::of_set(Purpose::PlayLevel, folder)));
    }

    pub fn shows_opening(&self) -> bool {
        matches!(self.top().screen, Screen::Opening { .. })
    }

    /// Returns whether a replay has been opening for so short a time that its progress is not drawn yet.
    pub fn has_just_begun_opening(&self, now: Duration) -> bool {
        matches!(self.top().screen, Screen::Opening { since, .. } if now < since + PROGRESS_DELAY)
    }

    pub fn set_progress(&mut self, done_percent: u8) {
        if let Screen::Opening { percent, .. } = &mut self.top_mut().screen {
            *percent = done_percent;
        }
    }

    pub fn close_opening(&mut self) {
        self.stack.pop_if(|layer| matches!(layer.screen, Screen::Opening { .. }));
    }

    /// Returns the kind of list that the menus need, if any, with the text that has been typed to search it. A list
    /// stays open under the screens that it leads to.
    pub fn open_list(&self, game: Option<ModeInfo>) -> Option<(ListKind, &str)> {
        if let Screen::SetTotal(folder) = &self.top().screen {
            return Some((ListKind::OneSet(folder.clone()), ""));
        }
        match self.list_layer() {
            Some((_, list)) => Some((list.kind(), list.typed())),
            None if self.lobby().is_some() => Some((ListKind::PlayableLevels, "")),
            None => hosts_waiting_level(game).map(|_| (ListKind::PlayableLevels, "")),
        }
    }

    /// Returns the indexes of the entries in `files`, the open list, whose details the menus need.
    pub fn indexes_shown(&self, files: &FileList, game: Option<ModeInfo>) -> Vec<usize> {
        match (self.list_layer(), hosts_waiting_level(game)) {
            _ if matches!(self.top().screen, Screen::SetTotal(_)) => (0..files.entries().len()).collect(),
            (Some((layer, _)), _) => layer.indexes_shown(files),
            (None, Some(level)) => {
                level_choice::within_reach(files, level_choice::index_of(level, self.stack[0].screen.picked_level()))
            }
            (None, None) => {
                self.lobby().map(|lobby| level_choice::within_reach(files, lobby.level)).unwrap_or_default()
            }
        }
    }

    fn lobby(&self) -> Option<&Lobby> {
        self.stack.iter().find_map(|layer| if let Screen::Couch(lobby) = &layer.screen { Some(lobby) } else { None })
    }

    /// Returns the topmost screen that is a list of files, if any.
    fn list_layer(&self) -> Option<(&Layer, &List)> {
        self.stack.iter().rev().find_map(|layer| match &layer.screen {
            Screen::List(list) => Some((layer, list)),
            _ => None,
        })
    }

    /// Opens a menu screen that shows an error. It replaces the screen that waits for a host or a replay, if that
    /// is open.
    pub fn show_error(&mut self, title: &'static str, error: &Error) {
        if self.shows_joining() || self.shows_opening() {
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

    pub fn shows_ending(&self) -> bool {
        matches!(self.top().screen, Screen::Ending)
    }

    pub fn shows_joining(&self) -> bool {
        matches!(self.top().screen, Screen::Joining(_))
    }

    /// Returns whether the open menu's cursor is in a text field, or the menu is a list to search, so that key presses
    /// type text.
    pub fn is_typing(&self) -> bool {
        match &self.top().screen {
            Screen::Net(form) => form.has_field_at(self.top().cursor),
            Screen::Rename(form) => self.top().cursor < form.fields.len(),
            screen => matches!(screen, Screen::List(_)),
        }
    }

    /// Returns whether the menus are asking for a key to bind, in which case the next key press must do nothing else.
    pub fn takes_any_key(&self) -> bool {
        matches!(self.top().screen, Screen::Rebind(_))
    }

    pub(super) fn top(&self) -> &Layer {
        self.stack.last().expect("the stack is never empty")
    }

    pub(super) fn top_mut(&mut self) -> &mut Layer {
        self.stack.last_mut().expect("the stack is never empty")
    }

    fn open(&mut self, screen: Screen) {
        self.stack.push(Layer::new(screen));
    }

    /// Keeps the cursor on its item, and closes a form whose name has been accepted. Call it whenever what the menus
    /// show may have changed.
    pub fn refresh(&mut self, context: MenuContext) {
        self.stack.pop_if(|layer| matches!(&layer.screen, Screen::Rename(form) if form.is_done(context.store)));
        self.top_mut().follow_item(context);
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
        let requests = requests.unwrap_or_else(|error| {
            self.show_error("That did not work", &error);
            Vec::new()
        });
        if let (Some(&Request::Command(Command::ChangeLevel(index))), Screen::Intermission { picked }) =
            (requests.last(), &mut self.stack[0].screen)
        {
            *picked = Some(index);
        }
        requests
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
            Target::Row(_) if matches!(self.top().action(context), Action::Field) => {}
            Target::Row(_) | Target::Cell(..) => return self.navigate(Nav::Accept, context),
        }
        Ok(Vec::new())
    }

    fn handle_press(&mut self, event: &DeviceEvent, context: MenuContext) -> Result<Vec<Request>> {
        self.mouse.forget_arrow();
        if context.game.is_some() && !self.is_typing() && !self.takes_any_key() && self.is_part_of_a_cheat(event) {
            return Ok(Vec::new());
        }
        let mut nav = Nav::of(event, self.is_typing());
        if context.now < self.ignores_presses_until
            && nav.is_some()
            && !matches!(event, DeviceEvent::KeyDown { key: Key::ENTER | Key::DOWN, .. })
        {
            self.ignores_presses_until = context.now + LULL;
            return Ok(Vec::new());
        }
        let Layer { screen, cursor, anchor, feedback, .. } = self.top_mut();
        match screen {
            &mut Screen::Rebind(binding) => return Ok(self.answer_prompt(binding, event, context)),
            Screen::Net(form) => {
                if let Some(field) = form.field_at(*cursor) {
                    *feedback = field.edit(event).unwrap_or_default();
                }
            }
            Screen::Rename(form) => {
                if let Some(field) = form.fields.get_mut(*cursor) {
                    *feedback = field.edit(event).unwrap_or_default();
                }
            }
            Screen::List(list) => {
                if list.edit(event) {
                    (*cursor, *anchor) = (0, None);
                } else if list.typed().is_empty() && matches!(event, DeviceEvent::KeyDown { key: Key::SPACE, .. }) {
                    nav = Nav::of(event, false);
                } else if let Some(direction) = page_turn(event) {
                    self.top_mut().turn_page(direction, context);
                    return Ok(vec![Request::PlaySound(Cue::Move)]);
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

    /// Returns whether a key goes on with a cheat's code. The code's first letter may have moved the cursor, as S does,
    /// and then the cursor goes back.
    fn is_part_of_a_cheat(&mut self, event: &DeviceEvent) -> bool {
        let DeviceEvent::KeyDown { letter, repeat: false, .. } = *event else { return false };
        self.typed.0.push(letter.unwrap_or(' '));
        let is_part = self.typed.0.letters_matched() > 1;
        if is_part {
            self.top_mut().cursor = self.typed.1;
        }
        self.typed.1 = self.top().cursor;
        is_part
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
        let cursor = self.top().cursor;
        match (action, &mut self.top_mut().screen) {
            (Action::Option(index), _) => return vec![options::ROWS[index].adjust(context.settings, direction)],
            (Action::HostLevel(index), _) => {
                if let Some(next) = level_choice::neighbour(&context.store.file_list, index, direction) {
                    return vec![Command::ChangeLevel(next).into()];
                }
            }
            (Action::CouchLevel, Screen::Couch(lobby)) => {
                if let Some(next) = level_choice::neighbour(&context.store.file_list, lobby.level, direction) {
                    lobby.pick(&context.store.file_list, next);
                }
            }
            (_, Screen::List(list)) => list.step_action(cursor, direction, &context.store.file_list),
            (Action::KeySet, Screen::CouchKeys(set)) => *set = stepped(*set, direction, MAX_COUCH_PLAYERS),
            (Action::Rebind(Binding::Key { nth, .. } | Binding::Button { nth, .. }), Screen::Keys { column }) => {
                *column = nth.saturating_add_signed(direction as isize)
            }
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
        // The next Enter edits again, so that a double click cannot delete two levels.
        if let Screen::List(List { purpose: Purpose::EditLevel(file_action), .. }) = &mut self.top_mut().screen {
            *file_action = FileAction::Edit;
        }
        match (action, &mut self.top_mut().screen) {
            (Action::Back, _) => return Ok(self.back()),
            (Action::Open(destination), _) => {
                self.open(Screen::at(destination, context));
                if matches!(self.top().screen, Screen::Tower) {
                    self.top_mut().cursor = context.store.progress().next_floor();
                }
            }
            (Action::Send(request @ Request::Chore(Chore::Move(..))), _) => {
                requests.push(request);
                self.back();
            }
            (Action::Send(request @ Request::Chore(Chore::Shift(_, step))), Screen::List(list)) => {
                // The cursor goes with the level, and the next Enter takes it farther.
                list.purpose = Purpose::EditLevel(if step < 0 { FileAction::Up } else { FileAction::Down });
                self.top_mut().cursor = self.top().cursor.saturating_add_signed(step);
                requests.push(request);
            }
            (Action::Send(request), _) => requests.push(request),
            (Action::HostLevel(_), _) => self.open(Screen::at(Destination::ChangeLevel, context)),
            (Action::CouchLevel, _) => self.open(Screen::at(Destination::CouchLevel, context)),
            (Action::PickForCouch(index), _) => {
                self.back();
                if let Screen::Couch(lobby) = &mut self.top_mut().screen {
                    lobby.pick(&context.store.file_list, index);
                }
            }
            (Action::Submit | Action::Field, Screen::Rename(form)) => requests.push(form.submit(context.store)),
            (action @ (Action::Option(_) | Action::KeySet), _) => {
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
}

/// Returns -1 for a key or button that turns to the previous page of a list, and 1 for one that turns to the next.
fn page_turn(event: &DeviceEvent) -> Option<i32> {
    match event {
        DeviceEvent::KeyDown { key: Key::PAGE_UP, .. } | DeviceEvent::Pad(_, Pad::LeftShoulder, true) => Some(-1),
        DeviceEvent::KeyDown { key: Key::PAGE_DOWN, .. } | DeviceEvent::Pad(_, Pad::RightShoulder, true) => Some(1),
        _ => None,
    }
}

/// Returns the level of the waiting room that this machine is hosting, or `None` if it is hosting none.
fn hosts_waiting_level(game: Option<ModeInfo<'_>>) -> Option<&Level> {
    let info = game?.multiplayer()?;
    (matches!(info.role, Role::Host { .. }) && info.party.phase == Phase::WaitingRoom).then_some(info.level)
}
