//! The program that runs: two loops that share one [`App`].
//!
//! [`App::run`] below is both loops. A pass of the menu loop is [`Title::pass`], and a frame of the
//! game loop is [`Game::frame`], each on one page.

mod config_follower;
mod display;
mod edit;
mod frame;
mod hotkeys;
mod messages;
mod shared;
pub mod start;
mod title;

use anyhow::{Error, Result};

use crate::game::audio::Cue;
use crate::game::modes::End;
use crate::game::net::Parting;
use crate::game::ui::editor::Editor;
use crate::game::ui::menu::Menus;
use crate::game::world::level::Source;
use crate::game::world::replay;
use edit::Exit;
use title::Departure;

pub use crate::game::storage::outputs::Outputs;
pub use frame::Game;
pub use shared::{App, Setup};
pub use title::Title;

/// Which loop runs next.
pub enum Scene {
    Title(Title),
    Editor(Box<Editor>),
    Game(Box<Game>),
    Quit,
}

impl App {
    /// Runs loop after loop until one quits or fails, and then finishes the files.
    pub fn run(mut self, first: Scene) -> Result<()> {
        let app = &mut self;
        // A solo or couch game that was left for the title screen.
        let mut suspended = None;
        let mut scene = Ok(first);
        loop {
            scene = match scene {
                // The menu loop: 100 passes a second.
                Ok(Scene::Title(mut title)) => {
                    title.enter(app, suspended.as_deref());
                    let departure = loop {
                        if let Some(departure) = title.pass(app).transpose() {
                            break departure;
                        }
                    };
                    app.leave_menu_loop();
                    departure.map(|departure| scene_after_title(departure, &mut suspended))
                }
                // The same loop, with the editor in the title screen's place.
                Ok(Scene::Editor(mut editor)) => {
                    app.enter_menu_loop();
                    let exit = loop {
                        if let Some(exit) = edit::pass(&mut editor, app) {
                            break exit;
                        }
                    };
                    app.leave_menu_loop();
                    Ok(scene_after_editor(app, editor, exit))
                }
                // The game loop: 40 frames a second.
                Ok(Scene::Game(mut game)) => {
                    game.enter(app);
                    let end = loop {
                        if let Some(end) = game.frame(app).transpose() {
                            break end;
                        }
                    };
                    game.leave(app);
                    end.and_then(|end| scene_after_game(app, game, end, &mut suspended))
                }
                Ok(Scene::Quit) => return self.finish(),
                Err(error) => {
                    // The first failure is the one to give.
                    self.finish().ok();
                    return Err(error);
                }
            }
        }
    }
}

fn scene_after_title(departure: Departure, suspended: &mut Option<Box<Game>>) -> Scene {
    match departure {
        Departure::Quit => Scene::Quit,
        Departure::Resume => suspended.take().map_or(Scene::Quit, Scene::Game),
        Departure::Edit(editor) => Scene::Editor(editor),
        Departure::Begin(game) => {
            // Watching a replay leaves a suspended game as it is. Any other game takes its place.
            if game.mode.role().plays {
                *suspended = None;
            }
            Scene::Game(game)
        }
    }
}

fn scene_after_editor(app: &mut App, mut editor: Box<Editor>, exit: Exit) -> Scene {
    let next = match exit {
        Exit::Trial(level) => {
            editor.keep_unsaved_work();
            return Scene::Game(start::trial(app, editor, level));
        }
        Exit::Title => Scene::Title(Title::new(Menus::title())),
        Exit::Quit => Scene::Quit,
    };
    app.messages.warn_of_each(editor.close());
    // A level that is dropped on the editor opens in it.
    match app
        .session
        .dropped
        .take_if(|path| !replay::is_one(path))
        .map(|path| start::editor(app, Some(&Source::File(path))))
    {
        Some(Ok(editor)) => Scene::Editor(editor),
        Some(Err(error)) => {
            app.messages.warn_of_each(vec![format!("{error:#}")]);
            next
        }
        None => next,
    }
}

fn scene_after_game(app: &mut App, mut game: Box<Game>, end: End, suspended: &mut Option<Box<Game>>) -> Result<Scene> {
    match game.behind.take() {
        // Whatever has ended the test play, the editor sees to its unsaved work.
        Some(Scene::Editor(mut editor)) => {
            editor.show_trail(game.mode.takes().pop());
            return Ok(Scene::Editor(editor));
        }
        Some(behind) if end == End::Left => return Ok(behind),
        _ => {}
    }
    let menus = match end {
        End::Quit => return Ok(Scene::Quit),
        End::Watching => return Ok(Scene::Game(start::watch_own_run(app, game))),
        End::Left => {
            if game.mode.role().owns_world() && !game.mode.shown().is_finished() {
                *suspended = Some(game);
            }
            Menus::title()
        }
        End::TowerClimbed => {
            app.sounds.play(Cue::BELL, 1.0);
            Menus::ending()
        }
        End::Parted(parting) => {
            // With no one at the keys there is no menu to go back to.
            let is_unattended = !app.has_window() || app.bots.is_some();
            if is_unattended && parting != Parting::HostLeft {
                return Err(parting.into());
            }
            log::warn!("{parting}");
            if is_unattended {
                return Ok(Scene::Quit);
            }
            let mut menus = Menus::title();
            menus.show_error("Netgame over", &Error::from(parting));
            menus
        }
    };
    Ok(Scene::Title(Title::new(menus)))
}

#[cfg(test)]
#[path = "../tests/mod.rs"]
mod tests;
