//! Reading a frame's input: turning its events into cheats, menu choices and the players' buttons.

use super::Game;
use crate::game::app::App;
use crate::game::app::messages::Topic;
use crate::game::input::cheat::Cheat;
use crate::game::input::{SeatChange, Seats};
use crate::game::modes::{Command, Transition};
use crate::game::platform::DeviceEvent;
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;
use crate::game::ui::Request;
use crate::game::ui::menu::Menus;
use crate::game::world::replay::Replay;
use crate::game::world::sim::{Input, Inputs};

/// A `FrameInput` holds what the players on this machine want in one frame.
pub struct FrameInput {
    /// The buttons that each player on this machine holds in this frame. A request to pause or restart is carried in
    /// the first player's input.
    pub inputs: Inputs,
    /// The command, such as a restart, that the player chose from a menu in this frame for the running game to carry
    /// out, if any.
    pub command: Option<Command>,
}

impl Game {
    /// Handles this frame's cheat codes, hotkeys and menu input, and returns the input that is left for the game
    /// itself: the players' buttons, and any command chosen from a menu.
    pub fn read_input(&mut self, app: &mut App) -> FrameInput {
        self.apply_cheats(app);
        self.assign_pads(app);
        let request = self.update_menu(app);
        // Saving or watching the run leaves the results open. Any other choice closes the menu.
        let stays_open = matches!(
            request,
            None | Some(Request::Command(Command::SaveRun) | Request::Transition(Transition::ReplayOpened))
        );
        if !stays_open && let Some(menus) = self.menus.take() {
            self.menus = menus.after_command();
            app.controls.consume_menu_presses();
        }

        let mut inputs = self.held_buttons(app);
        let is_bound = app.settings().binds(Key::F2, false) || self.menus.as_ref().is_some_and(Menus::takes_any_key);
        let (mut command, mut transition) = (None, if is_bound { None } else { app.asked_for_lesson() });
        let info = self.mode.info();
        match request {
            Some(Request::Command(Command::Restart)) if info.owns_world() => inputs[0] |= Input::RESTART,
            // In a netgame no one player may restart the world, so a restart takes only them back.
            Some(Request::Command(Command::Restart | Command::BackToCheckpoint)) => inputs[0] |= Input::RESPAWN,
            Some(Request::Command(Command::SaveRun)) => {
                let (takes, player) = (info.takes().to_vec(), app.settings().player_name.clone());
                app.store.export(move || Replay::of_takes(&takes, &player));
            }
            Some(Request::Command(chosen)) if chosen != Command::Resume => command = Some(chosen),
            Some(Request::Transition(chosen)) => transition = Some(chosen),
            _ => {}
        }
        if app.session.dropped_file.is_some() && info.is_netgame() && !info.is_lesson() {
            app.session.dropped_file = None;
            app.messages.say(Topic::Other, "Leave the netgame to open a file");
        } else if app.session.dropped_file.is_some() {
            transition = Some(Transition::Leave);
        }
        if info.owns_world() {
            inputs[0] |= Input::PAUSE.when(transition.is_some() || self.is_paused_by_menu());
            inputs = inputs.map(|input| input | app.settings().assists());
        }
        self.transition = transition.or(self.transition.take());
        FrameInput { inputs, command }
    }

    /// Returns the inputs that the world is expected to get in the next frame. It looks at the keys as they are at this
    /// moment, so that a picture between two frames can already show a key press that the world has yet to get.
    pub(super) fn expected_inputs(&mut self, app: &mut App) -> Inputs {
        let mut inputs = self.mode.world().held_inputs();
        if app.bots.is_some() {
            return inputs;
        }
        while let Some(event) = app.platform.poll_event() {
            app.controls.add_early(event);
        }
        let assists = app.settings().assists().when(self.mode.info().owns_world());
        for (slot, held) in self.mode.roster().local_slots().zip(self.held_buttons(app)) {
            inputs[slot] = inputs[slot].without(Input::BUTTONS) | (held & Input::BUTTONS) | assists;
        }
        inputs
    }

    fn is_paused_by_menu(&self) -> bool {
        self.menus.as_ref().is_some_and(Menus::is_pause_menu)
    }

    /// Returns whether keys type into a menu, where a name such as "Piston" must not count as a cheat.
    pub(super) fn is_typing(&self) -> bool {
        self.menus.as_ref().is_some_and(Menus::is_typing)
    }

    fn apply_cheats(&mut self, app: &mut App) {
        let is_typing = self.is_typing();
        let typed = app.controls.events.iter().filter_map(|event| match *event {
            DeviceEvent::KeyDown { letter: Some(letter), repeat: false, .. } if !is_typing => self.typed.push(letter),
            _ => None,
        });
        for cheat in app.session.cheats.drain(..).chain(typed) {
            let text = match cheat {
                Cheat::SpeedTesting(true) if self.mode.info().is_netgame() => {
                    log::warn!("ston is refused in a netgame: the server sets the pace");
                    app.messages.say(Topic::Keys, "A netgame cannot be sped up: the host sets the pace");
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
        // A hidden window draws nothing, so a speed test there would only use up a processor core.
        app.pacer.set_speed_testing(self.wants_speed_test && app.display.is_visible);
    }

    /// Gives gamepads that have been plugged in to the players who lack one, and notes that the game must pause if a
    /// player's gamepad has been unplugged.
    fn assign_pads(&mut self, app: &mut App) {
        let roster = self.mode.roster();
        if roster.local_players == 1 {
            self.must_pause = app.controls.events.iter().any(|event| matches!(event, DeviceEvent::PadUnplugged(_)));
            return;
        }
        let seats = self.seats.get_or_insert_with(|| Seats::auto_assigned(roster.local_players, &app.controls));
        let news = seats.update(&app.controls);
        match (news.last(), seats.without_pad()) {
            (Some(_), Some(slot)) => {
                let (name, button) = (&roster.names[slot], app.controls.labels.button(Pad::A));
                let text = format!("{name}'s pad is unplugged. Plug it in, or press {button} on a spare one");
                app.messages.warn(Topic::Pads, text);
            }
            (Some(&SeatChange::Taken(slot)), None) => {
                app.messages.say(Topic::Pads, format!("{} has a pad", roster.names[slot]))
            }
            _ => {}
        }
        // A gamepad that is unplugged between two levels pauses the next one.
        self.must_pause |= news.iter().any(|news| matches!(news, SeatChange::Lost(_)));
        self.must_pause &= seats.without_pad().is_some() && !self.is_paused_by_menu();
    }

    /// Gives this frame's input events to the menu that is open over the game, or opens the pause menu, and returns
    /// what the player has chosen, if anything. The restart key counts as a choice too.
    fn update_menu(&mut self, app: &mut App) -> Option<Request> {
        // In a couch game a gamepad's Back button does not restart the level: it takes its own player to their
        // checkpoint.
        let restart_key =
            app.controls.pressed(Key::BACKSPACE) || (self.seats.is_none() && app.controls.pad_pressed(Pad::Back));
        match &mut self.menus {
            Some(menus) if restart_key && menus.shows_results() => Some(Command::Restart.into()),
            Some(menus) => app.update_menus(menus, None, Some(self.mode.info())),
            None => {
                self.handle_hotkeys(app);
                if !restart_key && self.wants_menu(app) {
                    self.menus = Some(Menus::pause());
                }
                restart_key.then_some(Command::Restart.into())
            }
        }
    }

    /// Acts on this frame's presses of the keys that work everywhere, such as F11 for full screen. Alt+Enter is ignored
    /// if a player has bound Enter to an action.
    fn handle_hotkeys(&self, app: &mut App) {
        for event in app.controls.events.clone() {
            let is_bound = |key| !self.mode.info().is_replay() && app.settings().binds(key, self.seats.is_some());
            // A lesson sets the load itself, and what it says depends on that.
            let is_refused =
                self.mode.info().is_lesson() && matches!(event, DeviceEvent::KeyDown { key: Key::F5 | Key::F6, .. });
            if !is_refused && !matches!(event, DeviceEvent::AltEnter(key) if is_bound(key)) {
                app.handle_hotkey(&event);
            }
        }
    }

    /// Returns whether the pause menu must open: because the player has asked for it, or because they cannot play while
    /// the window is out of focus or their gamepad is unplugged.
    fn wants_menu(&self, app: &App) -> bool {
        let info = self.mode.info();
        let asked = app.controls.pressed(Key::ESCAPE) || app.controls.pad_pressed(Pad::Start);
        if info.owns_world() {
            let is_away = |event: &DeviceEvent| matches!(event, DeviceEvent::FocusLost | DeviceEvent::Blocked);
            let cannot_play = self.must_pause || app.controls.events.iter().any(is_away);
            (asked || (cannot_play && app.bots.is_none())) && !self.mode.world().is_finished()
        } else {
            asked && !info.is_replay() && !info.is_lesson()
        }
    }

    fn held_buttons(&mut self, app: &mut App) -> Inputs {
        let mut inputs = Inputs::default();
        match (&self.menus, &mut app.bots, &self.seats) {
            (Some(_), _, _) => {}
            (None, Some(bots), _) => {
                for ((input, bot), slot) in inputs.iter_mut().zip(bots).zip(self.mode.roster().local_slots()) {
                    *input = bot.input(self.mode.world(), slot);
                }
            }
            (None, None, Some(seats)) => inputs = seats.inputs(&app.controls, app.config.settings()),
            (None, None, None) => {
                let settings = app.config.settings();
                inputs[0] = app.controls.input(&settings.solo_keys(), &settings.pad_buttons(), |_| true);
                // A lesson has no checkpoint, and uses the spare keys and buttons as its knobs.
                inputs[0] = inputs[0].without(Input::RESPAWN.when(self.mode.info().is_lesson()));
            }
        }
        inputs
    }
}
