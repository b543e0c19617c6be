//! Beginning each kind of game, for the menu and the command line alike. These may wait for a disk,
//! as no frame is running yet.

use std::path::Path;

use anyhow::{Context, Result};

use super::game::{Game, LevelWatch};
use super::shared::App;
use crate::level::Source;
use crate::menu::Start;
use crate::mode::{Host, Solo, Viewer};
use crate::replay::{Replay, Run};

pub fn from_menu(app: &mut App, start: Start) -> Result<Box<Game>> {
    match start {
        Start::Play(level) => solo(app, &Source::BuiltIn(level), None),
        Start::Host(level) => host(app, &Source::BuiltIn(level)).map(|(game, _)| game),
        Start::Demo => Ok(Game::new(app, Viewer::demo(0)?, None)),
        Start::Watch(path) => Ok(Game::new(app, Viewer::open(&path)?, None)),
        Start::Race(path) => {
            let solo = Solo::race(&Replay::open(&path)?, app.session.solo_frames)?;
            Ok(Game::new(app, solo, None))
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

/// With no window and no bot it is a dedicated server. Gives the port too.
pub fn host(app: &mut App, source: &Source) -> Result<(Box<Game>, u16)> {
    let watch = LevelWatch::on(source, &*app.platform);
    let plays = app.has_window() || app.bot.is_some();
    let settings = app.config.settings();
    let (socket, port) = app.platform.listen(settings.bind, settings.port)?;
    let host = Host::new(source, socket, port, settings, plays)?;
    Ok((Game::new(app, host, watch), port))
}
