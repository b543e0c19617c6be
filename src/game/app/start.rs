//! Opening each kind of game, and the editor, for the menu and the command line alike. These functions may wait for the
//! disk, since no loop is running while they do.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

use anyhow::{Context, Result};

use super::frame::{Game, LevelWatch};
use super::opening::{Opened, Opening};
use super::{App, MenuLesson, Scene};
use crate::game::input::Seats;
use crate::game::modes::{Couch, Host, HostKind, Solo, Start, TowerRun, Viewer};
use crate::game::storage::saves::{LEVELS, UNSAVED};
use crate::game::ui::editor::{Editor, Folders};
use crate::game::ui::learn::{Lesson, PAGES};
use crate::game::world::level::Source;
use crate::game::world::replay::{Replay, Run};

/// Opens the game, the editor or the lesson that the player has chosen.
pub fn from_menu(app: &mut App, start: Start) -> Result<Scene> {
    let frame = app.session.world_frames;
    Ok(Scene::Game(match start {
        Start::Edit(source) => return editor(app, source.as_ref()).map(Scene::Editor),
        Start::AddToSet(folder) => {
            let file = app.store.new_level_in(&folder)?;
            return editor(app, Some(&Source::File(file))).map(Scene::Editor);
        }
        Start::Lesson(bookmark) => {
            let Some(begin) = PAGES.get(bookmark.page).and_then(|page| page.begin) else {
                return Ok(Scene::MenuLesson(MenuLesson::new(bookmark).into()));
            };
            let lesson =
                Lesson::new(bookmark, begin(app.now(), app.settings())?, app.settings(), &app.controls.labels, frame);
            Game::new(app, lesson, None)
        }
        Start::Play(source) => solo(app, &source, None)?,
        Start::PlaySet(folder) => {
            let first = app.store.where_to_continue(&folder)?;
            app.messages.warn_of_each(Vec::from_iter(first.warning()));
            solo(app, &Source::InSet(first.file), None)?
        }
        Start::Practice(level, checkpoint) => Game::new(app, Solo::practice(level, checkpoint, frame), None),
        Start::TowerRun => tower_run(app),
        Start::Couch(source, devices) => {
            let watch = LevelWatch::on(&source, &*app.platform);
            let couch = Couch::new(&source, devices.len(), false, frame)?;
            let mut game = Game::new(app, couch.with_countdown(app.settings()), watch);
            game.seats = Some(Seats::new(devices, &app.controls));
            game
        }
        Start::Host => serve(app, &Source::BuiltIn(0), HostKind::WaitingRoom)?.0,
        Start::Demo => Game::new(app, Viewer::demo(0)?, None),
        Start::WatchTheSearch(level) => Game::new(app, Viewer::new(&Replay::built_in(level)?)?, None),
        Start::RaceTheSearch(level) => Game::new(app, Solo::race(&Replay::built_in(level)?, frame)?, None),
    }))
}

/// Begins the game whose replay has been opened in the background, or fails with the reason why it did not open.
pub fn opened_replay(app: &mut App) -> Result<Box<Game>> {
    let opened = app.session.opening.take().and_then(Opening::into_result).context("no replay has been opened")?;
    Ok(match opened? {
        Opened::Viewer(viewer) => Game::new(app, *viewer, None),
        Opened::Race(solo) => Game::new(app, *solo, None),
        Opened::Ghost(source, rival) => {
            let watch = LevelWatch::on(&source, &*app.platform);
            // The level's file may have been edited while the replay opened, and then the ghost no longer fits it.
            let level = source.load()?;
            let rival = (rival.level.id == level.id).then_some(rival);
            Game::new(app, Solo::new(&source, level, rival, app.session.world_frames), watch)
        }
    })
}

/// Opens the editor on a level file, which need not exist yet, on a copy of a built-in level, or with no `source` on a
/// new level.
pub fn editor(app: &mut App, source: Option<&Source>) -> Result<Box<Editor>> {
    let folders = Folders { levels: app.store.path(LEVELS).ok(), unsaved: app.store.path(UNSAVED).ok() };
    Ok(Box::new(Editor::open(source, folders, &app.settings().player_name, || app.platform.new_runner())?))
}

pub fn tower_run(app: &mut App) -> Box<Game> {
    Game::new(app, TowerRun::new(app.session.world_frames), None)
}

/// Opens a single-player game on the level from `source`. `ghost` names a replay file for the player to race against,
/// in place of their own fastest playthrough.
pub fn solo(app: &mut App, source: &Source, ghost: Option<&Path>) -> Result<Box<Game>> {
    let watch = LevelWatch::on(source, &*app.platform);
    let level = source.load()?;
    let rival = match ghost {
        Some(path) => {
            Some(Run::best_in(&Replay::open(path)?, Some(&level)).with_context(|| path.display().to_string())?)
        }
        None => None,
    };
    Ok(Game::new(app, Solo::new(source, level, rival, app.session.world_frames), watch))
}

/// Opens a local multiplayer game that the command line has asked for. Its first frame gives each player a gamepad or a
/// set of keys.
pub fn couch(app: &mut App, source: &Source, players: usize) -> Result<Box<Game>> {
    let watch = LevelWatch::on(source, &*app.platform);
    let couch = Couch::new(source, players, app.bots.is_some(), app.session.world_frames)?;
    Ok(Game::new(app, couch.with_countdown(app.settings()), watch))
}

/// Starts hosting a netgame at once, as the `host` command does, and returns the game with the UDP port on which it
/// listens. If the program is headless and `--bot` is not given, no one plays on this machine.
pub fn host(app: &mut App, source: &Source) -> Result<(Box<Game>, u16)> {
    let kind = match (app.bots.is_some(), app.has_window()) {
        (true, _) => HostKind::ByBot,
        (false, true) => HostKind::AtOnce,
        (false, false) => HostKind::Dedicated,
    };
    serve(app, source, kind)
}

fn serve(app: &mut App, source: &Source, kind: HostKind) -> Result<(Box<Game>, u16)> {
    let watch = LevelWatch::on(source, &*app.platform);
    let settings = app.config.settings();
    let (socket, port) = app.platform.listen(settings.bind, settings.port)?;
    let addresses = reachable(settings.bind, app.platform.own_addresses());
    let addresses = addresses.into_iter().map(|ip| SocketAddr::new(ip, port).into()).collect();
    let host = Host::new(source, (socket, port), addresses, settings, kind)?;
    Ok((Game::new(app, host, watch), port))
}

/// Returns those of the machine's `own` addresses on which a server that is bound to `bind` listens. If there are none,
/// it returns the loopback address.
fn reachable(bind: Option<IpAddr>, mut own: Vec<IpAddr>) -> Vec<IpAddr> {
    match bind {
        Some(bind) if bind.is_unspecified() => own.retain(|address| address.is_ipv4() == bind.is_ipv4()),
        Some(bind) => return vec![bind],
        None => {}
    }
    if own.is_empty() { vec![Ipv4Addr::LOCALHOST.into()] } else { own }
}
