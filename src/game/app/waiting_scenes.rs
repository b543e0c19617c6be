//! Deciding which scene runs next, when a loop has ended.

use anyhow::{Error, Result};

use super::config_follower::LeadAdvice;
use super::messages::Topic;
use super::{App, Game, Scene, Title, start};
use crate::game::audio::Cue;
use crate::game::modes::{TestPlay, Transition};
use crate::game::net::DisconnectReason;
use crate::game::ui::editor::Editor;
use crate::game::ui::menu::Menus;
use crate::game::world::level::Source;
use crate::game::world::replay;

/// `WaitingScenes` holds the scenes that are not running, but that the player can come back to.
#[derive(Default)]
pub struct WaitingScenes {
    /// A single-player or local multiplayer game that the player left unfinished, if any. The title screen offers to
    /// resume it.
    pub suspended: Option<Box<Game>>,
    /// The screen to go back to when the running game ends, if any: the editor after its level has been tried out, or a
    /// finished game after its replay has been watched.
    behind: Option<Scene>,
    /// The menus from which the editor was opened, to which it leads back.
    before_editor: Option<Box<Title>>,
}

impl WaitingScenes {
    /// Gets `scene` (the title screen, the editor or a game) ready just before it runs, whether it is new or is being
    /// resumed.
    pub fn enter(&self, app: &mut App, scene: &mut Scene) {
        // What the last menu was reading in the background is of no use to a game or the editor.
        if !matches!(scene, Scene::Title(_)) {
            app.store.file_list.close();
            app.session.opening = None;
        }
        match scene {
            Scene::Title(title) => title.enter(app, self.suspended.as_deref()),
            Scene::Editor(_) | Scene::MenuLesson(_) => app.config.lead_advice = LeadAdvice::NameTheCommand,
            Scene::Game(game) => game.enter(app),
        }
    }

    /// Returns what the program runs next (the title screen, the editor or a game) now that `ended` has ended with
    /// `transition`, or `None` if the program must quit.
    pub fn scene_after(&mut self, app: &mut App, ended: Scene, transition: Transition) -> Result<Option<Scene>> {
        app.config.end_trials();
        match ended {
            Scene::Title(title) => self.after_title(app, title, transition),
            Scene::Editor(editor) => Ok(self.after_editor(app, editor, transition)),
            Scene::MenuLesson(_) => match transition {
                Transition::Start(start) => start::from_menu(app, start).map(Some),
                Transition::Leave => Ok(Some(Scene::title(Menus::title()))),
                _ => Ok(None),
            },
            Scene::Game(game) => self.after_game(app, game, transition),
        }
    }

    fn after_title(&mut self, app: &mut App, mut title: Box<Title>, transition: Transition) -> Result<Option<Scene>> {
        let next = match transition {
            Transition::Start(start) => start::from_menu(app, start).map(Some),
            Transition::ReplayOpened if title.must_open => Ok(Some(Scene::Game(start::opened_replay(app)?))),
            Transition::ReplayOpened => start::opened_replay(app).map(Scene::Game).map(Some),
            Transition::Connected => Ok(title.connected.take().map(|client| Scene::Game(Game::new(app, client, None)))),
            Transition::Resume => Ok(self.suspended.take().map(Scene::Game)),
            _ => Ok(None),
        };
        let next = match next {
            Ok(next) => next,
            Err(error) => {
                title.menus.show_error("That did not work", &error);
                return Ok(Some(Scene::Title(title)));
            }
        };
        if matches!(next, Some(Scene::Editor(_))) {
            self.before_editor = Some(title);
        }
        // Watching a replay leaves a suspended game as it is, and so do the lessons. Any other
        // game takes its place.
        if matches!(&next, Some(Scene::Game(game)) if !game.mode.info().is_replay() && !game.mode.info().is_lesson()) {
            self.suspended = None;
        }
        Ok(next)
    }

    fn after_editor(&mut self, app: &mut App, mut editor: Box<Editor>, transition: Transition) -> Option<Scene> {
        if let Transition::TestPlay(level) = transition {
            editor.back_up_unsaved_work();
            self.behind = Some(Scene::Editor(editor));
            return Some(Scene::Game(Game::new(app, TestPlay::new(level, app.session.world_frames), None)));
        }
        app.messages.warn_of_each(editor.close());
        // A level that is dropped on the editor opens in it. A replay or a set is left for the title screen to open.
        if let Some(path) = app.session.dropped_file.take_if(|path| !path.is_dir() && !replay::is_replay_file(path)) {
            match start::editor(app, Some(&Source::File(path))) {
                Ok(editor) => return Some(Scene::Editor(editor)),
                Err(error) => app.messages.warn(Topic::Other, format!("{error:#}")),
            }
        }
        let quits = matches!(transition, Transition::Quit) || app.session.asked_to_close;
        (!quits).then(|| self.before_editor.take().map_or_else(|| Scene::title(Menus::title()), Scene::Title))
    }

    fn after_game(&mut self, app: &mut App, mut game: Box<Game>, transition: Transition) -> Result<Option<Scene>> {
        game.leave(app);
        let info = game.mode.info();
        let next = match (transition, self.behind.take()) {
            // Whatever has ended a test play, the editor comes back, so that it can see to its unsaved work.
            (_, Some(Scene::Editor(mut editor))) => {
                editor.show_trail(info.takes().last().cloned());
                Scene::Editor(editor)
            }
            (Transition::Leave, Some(behind)) => behind,
            (Transition::Leave, None) => {
                if info.owns_world() && !game.mode.world().is_finished() {
                    self.suspended = Some(game);
                }
                Scene::title(Menus::title())
            }
            (Transition::Start(start), _) => {
                if info.owns_world() && !game.mode.world().is_finished() {
                    self.suspended = Some(game);
                }
                start::from_menu(app, start)?
            }
            (Transition::ReplayOpened, _) => match start::opened_replay(app) {
                Ok(viewer) => {
                    self.behind = Some(Scene::Game(game));
                    Scene::Game(viewer)
                }
                Err(error) => {
                    app.messages.warn(Topic::Other, format!("{error:#}"));
                    Scene::Game(game)
                }
            },
            (Transition::TowerClimbed, _) => {
                app.sounds.play(Cue::BELL);
                Scene::title(Menus::ending())
            }
            (Transition::SetFinished(folder), _) => Scene::title(Menus::set_total(folder)),
            (Transition::Disconnected(reason), _) => return after_disconnection(app, reason),
            _ => return Ok(None),
        };
        Ok(Some(next))
    }
}

/// Returns the title screen with the reason why a netgame ended. With no person there to read it, the program quits
/// instead, and fails unless the host simply ended the game.
fn after_disconnection(app: &mut App, reason: DisconnectReason) -> Result<Option<Scene>> {
    let is_unattended = !app.has_window() || app.bots.is_some();
    if is_unattended && reason != DisconnectReason::HostLeft {
        return Err(reason.into());
    }
    log::warn!("{reason}");
    let mut menus = Menus::title();
    menus.show_error("Netgame over", &Error::from(reason));
    Ok(if is_unattended { None } else { Some(Scene::title(menus)) })
}
