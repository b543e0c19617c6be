//! The editor's turn on the menu loop.

use std::sync::Arc;

use super::messages::Topic;
use super::shared::App;
use crate::game::ui::editor::{Editor, Wish};
use crate::game::view::overlays::hud::MessageSpot;
use crate::game::world::sim::Level;

/// How the editor's loop ends.
pub enum Exit {
    /// For a test play of this level.
    Trial(Arc<Level>),
    Title,
    Quit,
}

/// One pass: the wait for `mnu_timer`'s event, input, update, and a draw.
pub fn pass(editor: &mut Editor, app: &mut App) -> Option<Exit> {
    app.begin_menu_pass();
    // A signal cannot be asked. The editor keeps unsaved work for the next time.
    if app.must_quit() {
        return Some(Exit::Quit);
    }
    if app.session.asked_to_close || app.session.dropped.is_some() {
        editor.ask_to_leave();
    }
    // Here the pointer is the tool, and never hides.
    app.display.keep_pointer(app.now());
    editor.name_keys(&app.controls.labels);
    for event in &app.controls.events.clone() {
        app.handle_hotkey(event);
        editor.handle(event);
    }

    let mut exit = None;
    for wish in editor.update(app.now()) {
        match wish {
            Wish::Say(text) => app.messages.say(Topic::Keys, text),
            Wish::Warn(text) => app.messages.warn(Topic::Other, text),
            Wish::Play(level) => exit = Some(Exit::Trial(level)),
            Wish::Leave if app.session.asked_to_close => exit = Some(Exit::Quit),
            Wish::Leave => exit = Some(Exit::Title),
            Wish::Stay => {
                app.session.asked_to_close = false;
                app.session.dropped = None;
            }
        }
    }

    app.set_window_and_music(editor.theme(), false, editor.is_typing());
    if exit.is_none() && app.can_draw() {
        editor.draw(&mut app.display.canvas);
        app.present(MessageSpot::ABOVE_PALETTE);
    }
    exit
}
