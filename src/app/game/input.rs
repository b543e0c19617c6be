//! A frame's input: cheats, the menu over the game, and the player's buttons.

use super::Game;
use crate::app::messages::Topic;
use crate::app::shared::App;
use crate::cheat::Cheat;
use crate::key::Key;
use crate::menu::{Choice, Menus};
use crate::platform::{DeviceEvent, Pad};
use crate::sim::Input;

/// What the local player wants in one frame.
#[derive(Clone, Copy, Default)]
pub struct Wish {
    pub input: Input,
    pub next_level: bool,
    pub leave: bool,
}

impl Game {
    pub(super) fn read_input(&mut self, app: &mut App) -> Wish {
        self.apply_cheats(app);
        let choice = self.menu_choice(app);
        if choice.is_some() && self.menus.take().is_some() {
            app.controls.spend_accept();
        }

        // In a netgame no one player may stop or restart the world.
        let owns_world = self.mode.role().owns_world();
        let mut wish = Wish { input: self.buttons(app), ..Wish::default() };
        match choice {
            Some(Choice::Restart) => wish.input |= if owns_world { Input::RESTART } else { Input::RESPAWN },
            Some(Choice::NextLevel) => wish.next_level = true,
            Some(Choice::Leave) => wish.leave = true,
            _ => {}
        }
        if owns_world && (wish.leave || self.menus.as_ref().is_some_and(Menus::pauses)) {
            wish.input |= Input::PAUSE;
        }
        wish
    }

    fn apply_cheats(&mut self, app: &mut App) {
        let typed = app.controls.events.iter().filter_map(|event| match *event {
            DeviceEvent::KeyDown { letter: Some(letter), repeat: false, .. } => self.typed.push(letter),
            _ => None,
        });
        for cheat in app.session.cheats.drain(..).chain(typed) {
            let text = match cheat {
                Cheat::SpeedTesting(true) if self.mode.role().shares_world => {
                    app.messages.warn(Topic::Keys, "ston is refused in a netgame: the server sets the pace".into());
                    continue;
                }
                Cheat::SpeedTesting(on) => {
                    self.wants_speed_test = on;
                    if on { "Speed test on. Type stoff to end it" } else { "Speed test off" }
                }
                Cheat::TimerPanel(on) => {
                    self.instruments.shows_timers = on;
                    if on { "Timer panel on. Type ptoff to close it" } else { "Timer panel off" }
                }
            };
            app.messages.say(Topic::Keys, text);
        }
        // A hidden window has nothing to test, and must not spin.
        app.pacer.timing.set_speed_testing(self.wants_speed_test && app.display.is_visible);
    }

    /// Works the menu that is open, or opens one. The restart key counts as a choice too.
    fn menu_choice(&mut self, app: &mut App) -> Option<Choice> {
        let restart_key = app.controls.pressed(Key::BACKSPACE) || app.controls.pad_pressed(Pad::Restart);
        match &mut self.menus {
            Some(menus) if restart_key && menus.shows_results() => Some(Choice::Restart),
            Some(menus) => app.work_menus(menus, None),
            None if restart_key => Some(Choice::Restart),
            None => {
                if self.wants_menu(app) {
                    self.menus = Some(Menus::pause(self.mode.role().owns_world()));
                }
                None
            }
        }
    }

    fn wants_menu(&self, app: &App) -> bool {
        let role = self.mode.role();
        let asked = app.controls.pressed(Key::ESCAPE) || app.controls.pad_pressed(Pad::Start);
        if role.owns_world() {
            let has_looked_away = app.bot.is_none() && app.controls.events.contains(&DeviceEvent::FocusLost);
            (asked || has_looked_away) && !self.mode.shown().is_finished()
        } else {
            asked && role.plays
        }
    }

    fn buttons(&mut self, app: &mut App) -> Input {
        if self.menus.is_some() {
            return Input::NONE;
        }
        match &mut app.bot {
            Some(bot) => bot.input(self.mode.shown(), self.mode.cast().local),
            None => app.controls.buttons(app.config.settings()),
        }
    }
}
