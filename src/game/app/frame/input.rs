//! A frame's input: cheats, the menu over the game, and the players' buttons.

use super::Game;
use crate::game::app::messages::Topic;
use crate::game::app::shared::App;
use crate::game::input::cheat::Cheat;
use crate::game::input::{SeatNews, Seats};
use crate::game::modes::{End, Order};
use crate::game::platform::DeviceEvent;
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;
use crate::game::ui::menu::{Choice, Menus};
use crate::game::world::replay::Replay;
use crate::game::world::sim::{Input, Inputs};

/// What the players on this machine want in one frame.
#[derive(Default)]
pub struct Wish {
    /// From the first player on. The first one's holds a pause or a restart.
    pub inputs: Inputs,
    pub order: Option<Order>,
    pub end: Option<End>,
}

impl Game {
    pub(super) fn read_input(&mut self, app: &mut App) -> Wish {
        self.apply_cheats(app);
        self.follow_pads(app);
        let choice = self.menu_choice(app);
        // The results stay open for those two.
        if !matches!(choice, None | Some(Choice::Watch | Choice::Save))
            && let Some(menus) = self.menus.take()
        {
            self.menus = menus.after_choice();
            app.controls.spend_accept();
        }

        // In a netgame no one player may stop or restart the world.
        let owns_world = self.mode.role().owns_world();
        let mut wish = Wish { inputs: self.buttons(app), ..Wish::default() };
        match choice {
            Some(Choice::Restart) => wish.inputs[0] |= if owns_world { Input::RESTART } else { Input::RESPAWN },
            Some(Choice::ToCheckpoint) => wish.inputs[0] |= Input::RESPAWN,
            Some(Choice::Order(order)) => wish.order = Some(order),
            Some(Choice::Leave) => wish.end = Some(End::Left),
            Some(Choice::Watch) => wish.end = Some(End::Watching),
            Some(Choice::Save) => {
                let (takes, player) = (self.mode.takes(), app.settings().player_name.clone());
                app.store.export(move || Replay::of_takes(&takes, &player));
            }
            _ => {}
        }
        if app.session.dropped.is_some() && self.mode.role().shares_world {
            app.session.dropped = None;
            app.messages.say(Topic::Other, "Leave the netgame to open a file");
        } else if app.session.dropped.is_some() {
            wish.end = Some(End::Left);
        }
        if owns_world {
            wish.inputs[0] |= Input::PAUSE.when(wish.end.is_some() || self.menus.as_ref().is_some_and(Menus::pauses));
            wish.inputs.iter_mut().for_each(|input| *input |= app.settings().assists());
        }
        self.last_input = wish.inputs[0];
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

    /// Hands out the pads that have come, and notes that a pause is owed for one that has gone.
    fn follow_pads(&mut self, app: &mut App) {
        let cast = self.mode.cast();
        if cast.players_here == 1 {
            self.owes_pause = app.controls.events.iter().any(|event| matches!(event, DeviceEvent::PadUnplugged(_)));
            return;
        }
        let seats = self.seats.get_or_insert_with(|| Seats::dealt(cast.players_here, &app.controls));
        let news = seats.update(&app.controls);
        match (news.last(), seats.without_pad()) {
            (Some(_), Some(slot)) => {
                let (name, button) = (&cast.names[slot], app.controls.labels.button(Pad::A));
                let text = format!("{name}'s pad is unplugged. Plug it in, or press {button} on a spare one");
                app.messages.warn(Topic::Pads, text);
            }
            (Some(&SeatNews::Taken(slot)), None) => {
                app.messages.say(Topic::Pads, format!("{} has a pad", cast.names[slot]))
            }
            _ => {}
        }
        // A pad that is lost between levels pauses the next one.
        self.owes_pause |= news.iter().any(|news| matches!(news, SeatNews::Lost(_)));
        self.owes_pause &= seats.without_pad().is_some() && !self.menus.as_ref().is_some_and(Menus::pauses);
    }

    /// Works the menu that is open, or opens one. The restart key counts as a choice too.
    fn menu_choice(&mut self, app: &mut App) -> Option<Choice> {
        // On a couch a pad's Back is its own player's.
        let restart_key =
            app.controls.pressed(Key::BACKSPACE) || (self.seats.is_none() && app.controls.pad_pressed(Pad::Back));
        match &mut self.menus {
            Some(menus) if restart_key && menus.shows_results() => Some(Choice::Restart),
            Some(menus) => app.work_menus(menus, None, Some(&*self.mode)),
            None => {
                self.handle_hotkeys(app);
                if !restart_key && self.wants_menu(app) {
                    self.menus = Some(Menus::pause());
                }
                restart_key.then_some(Choice::Restart)
            }
        }
    }

    /// Alt+Enter yields to a player whose key Enter is.
    fn handle_hotkeys(&self, app: &mut App) {
        for event in app.controls.events.clone() {
            let is_bound = |key| self.mode.role().plays && app.settings().binds(key, self.seats.is_some());
            if !matches!(event, DeviceEvent::AltEnter(key) if is_bound(key)) {
                app.handle_hotkey(&event);
            }
        }
    }

    fn wants_menu(&self, app: &App) -> bool {
        let role = self.mode.role();
        let asked = app.controls.pressed(Key::ESCAPE) || app.controls.pad_pressed(Pad::Start);
        if role.owns_world() {
            let is_away = |event: &DeviceEvent| matches!(event, DeviceEvent::FocusLost | DeviceEvent::Blocked);
            let cannot_play = self.owes_pause || app.controls.events.iter().any(is_away);
            (asked || (cannot_play && app.bots.is_none())) && !self.mode.shown().is_finished()
        } else {
            asked && role.plays
        }
    }

    fn buttons(&mut self, app: &mut App) -> Inputs {
        let mut inputs = Inputs::default();
        match (&self.menus, &mut app.bots, &self.seats) {
            (Some(_), _, _) => {}
            (None, Some(bots), _) => {
                for ((input, bot), slot) in inputs.iter_mut().zip(bots).zip(self.mode.cast().slots_here()) {
                    *input = bot.input(self.mode.shown(), slot);
                }
            }
            (None, None, Some(seats)) => inputs = seats.inputs(&app.controls, app.config.settings()),
            (None, None, None) => {
                let settings = app.config.settings();
                inputs[0] = app.controls.input(settings.solo_keys(), settings.pad_buttons(), |_| true);
            }
        }
        inputs
    }
}
