//! Beginning each kind of game, for the menu and the command line alike. These may wait for a disk,
//! as no frame is running yet.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::Scene;
use super::frame::{Game, LevelWatch};
use super::messages::Topic;
use super::shared::App;
use super::title::Departure;
use crate::game::input::Seats;
use crate::game::modes::{Couch, Host, Opening, Solo, TowerRun, Trial, Viewer};
use crate::game::storage::saves::{LEVELS, UNSAVED};
use crate::game::ui::editor::{Editor, Folders};
use crate::game::ui::menu::Start;
use crate::game::world::level::Source;
use crate::game::world::replay::{Replay, Run};
use crate::game::world::sim::Level;

pub fn from_menu(app: &mut App, start: Start) -> Result<Departure> {
    let game = match start {
        Start::Edit(source) => return editor(app, source.as_ref()).map(Departure::Edit),
        Start::PlayFile(path) => solo(app, &Source::File(path), None),
        Start::Play(level) => solo(app, &Source::BuiltIn(level), None),
        Start::Practice(level, checkpoint) => {
            let solo = Solo::practice(level, checkpoint, app.session.solo_frames);
            Ok(Game::new(app, solo, None))
        }
        Start::TowerRun => Ok(tower_run(app)),
        Start::Couch(level, devices) => {
            let couch = Couch::new(&Source::BuiltIn(level), devices.len(), false, app.session.solo_frames)?;
            let couch = couch.with_countdown(app.settings());
            let mut game = Game::new(app, couch, None);
            game.seats = Some(Seats::new(devices, &app.controls));
            Ok(game)
        }
        Start::Host => serve(app, &Source::BuiltIn(0), Opening::WaitingRoom).map(|(game, _)| game),
        Start::Demo => Ok(Game::new(app, Viewer::demo(0)?, None)),
        Start::Watch(path) => Ok(Game::new(app, Viewer::open(&path)?, None)),
        Start::WatchTheSearch(level) => Ok(Game::new(app, Viewer::new(&Replay::built_in(level)?)?, None)),
        Start::Race(path) => race(app, &Replay::open(&path)?),
        Start::RaceTheSearch(level) => race(app, &Replay::built_in(level)?),
    };
    game.map(Departure::Begin)
}

/// On a file, which need not exist yet, on a copy of a built-in level, or with no `source` on a new level.
pub fn editor(app: &mut App, source: Option<&Source>) -> Result<Box<Editor>> {
    let folders = Folders { levels: app.store.path(LEVELS).ok(), unsaved: app.store.path(UNSAVED).ok() };
    Ok(Box::new(Editor::open(source, folders, &app.settings().player_name, || app.platform.new_runner())?))
}

/// A test play, with the editor behind it.
pub fn trial(app: &mut App, editor: Box<Editor>, level: Arc<Level>) -> Box<Game> {
    let trial = Trial::new(level, app.session.solo_frames);
    let mut game = Game::new(app, trial, None);
    game.behind = Some(Scene::Editor(editor));
    game
}

fn race(app: &mut App, replay: &Replay) -> Result<Box<Game>> {
    let solo = Solo::race(replay, app.session.solo_frames)?;
    Ok(Game::new(app, solo, None))
}

pub fn tower_run(app: &mut App) -> Box<Game> {
    let tower_run = TowerRun::new(app.session.solo_frames);
    Game::new(app, tower_run, None)
}

/// The replay of a game's run, with the game behind it. If that cannot be shown, the game itself.
pub fn watch_own_run(app: &mut App, game: Box<Game>) -> Box<Game> {
    match Replay::of_takes(&game.mode.takes(), "").and_then(|replay| Viewer::new(&replay)) {
        Ok(viewer) => {
            let mut watching = Game::new(app, viewer, None);
            watching.behind = Some(Scene::Game(game));
            watching
        }
        Err(error) => {
            app.messages.warn(Topic::Other, format!("{error:#}"));
            game
        }
    }
}

/// `ghost` is a replay to race in the record's place.
pub fn solo(app: &mut App, source: &Source, ghost: Option<&Path>) -> Result<Box<Game>> {
    let watch = LevelWatch::on(source, &*app.platform);
    let level = source.load()?;
    let rival = match ghost {
        Some(path) => {
            Some(Run::best_in(&Replay::open(path)?, Some(&level)).with_context(|| path.display().to_string())?)
        }
        None => None,
    };
    let solo = Solo::new(source, level, rival, app.session.solo_frames);
    Ok(Game::new(app, solo, watch))
}

/// It starts at once, and its first frame deals out the pads and keys.
pub fn couch(app: &mut App, source: &Source, players: usize) -> Result<Box<Game>> {
    let watch = LevelWatch::on(source, &*app.platform);
    let couch = Couch::new(source, players, app.bots.is_some(), app.session.solo_frames)?;
    Ok(Game::new(app, couch, watch))
}

/// It starts at once. With no window and no bot it is a dedicated server. Gives the port too.
pub fn host(app: &mut App, source: &Source) -> Result<(Box<Game>, u16)> {
    let opening = match (app.bots.is_some(), app.has_window()) {
        (true, _) => Opening::ByBot,
        (false, true) => Opening::AtOnce,
        (false, false) => Opening::Dedicated,
    };
    serve(app, source, opening)
}

fn serve(app: &mut App, source: &Source, opening: Opening) -> Result<(Box<Game>, u16)> {
    let watch = LevelWatch::on(source, &*app.platform);
    let settings = app.config.settings();
    let (socket, port) = app.platform.listen(settings.bind, settings.port)?;
    let addresses = reachable(settings.bind, app.platform.own_addresses());
    let addresses = addresses.into_iter().map(|ip| SocketAddr::new(ip, port).into()).collect();
    let host = Host::new(source, (socket, port), addresses, settings, opening)?;
    Ok((Game::new(app, host, watch), port))
}

/// Those of the machine's addresses that a host listens on, or else the one that only this machine can use.
fn reachable(bind: Option<IpAddr>, mut own: Vec<IpAddr>) -> Vec<IpAddr> {
    match bind {
        Some(bind) if bind.is_unspecified() => own.retain(|address| address.is_ipv4() == bind.is_ipv4()),
        Some(bind) => return vec![bind],
        None => {}
    }
    if own.is_empty() { vec![Ipv4Addr::LOCALHOST.into()] } else { own }
}
