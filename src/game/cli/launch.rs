//! Turning a command line into an [`App`] and its first scene. A mistake in the level, the settings or the name of an
//! output file is reported before any window opens.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

use super::args::{GameCommand, Options};
use crate::game::app::{App, Game, Opening, Scene, Setup, Title, start};
use crate::game::files::output;
use crate::game::modes::{Bookmark, Start, Viewer};
use crate::game::net::Address;
use crate::game::platform::{Headless, Platform, QuitFlag, WindowSpec, run_on_desktop};
use crate::game::storage::config::{self, ConfigFile};
use crate::game::storage::outputs::Outputs;
use crate::game::ui::menu::Menus;
use crate::game::view::overlays::timing_overlay::Detail;
use crate::game::world::level::{Source, set};
use crate::game::world::replay::Replay;
use crate::game::{loops, view};

/// Runs the game that the command line asks for, or the title screen if it names none, until the player quits.
pub fn run(command: Option<GameCommand>, options: &Options) -> Result<()> {
    ensure_outputs_are_apart(command.as_ref(), options)?;
    let play = |start: &(dyn Fn(&mut App) -> Result<Box<Game>> + Sync)| {
        open_and_run(options, |app| start(app).map(Scene::Game))
    };
    let open_replay = |begin: &(dyn Fn(&dyn Platform) -> Opening + Sync)| {
        open_and_run(options, |app| {
            let opening = begin(&*app.platform);
            Ok(Scene::Title(Title::opening(app, opening)))
        })
    };
    match command {
        None if options.bot.is_some() => play(&|app| start::solo(app, &Source::BuiltIn(0), None)),
        None => open_and_run(options, |_| Ok(Scene::title(Menus::title()))),
        Some(GameCommand::Play { level, players, ghost }) => {
            let source = find_valid_level(&level, options)?;
            match players {
                Some(players @ 2..) => play(&|app| start::couch(app, &source, players.into())),
                _ => match ghost {
                    Some(ghost) if !options.headless => {
                        open_replay(&|platform| Opening::to_race_on(platform, source.clone(), ghost.clone()))
                    }
                    _ => play(&|app| start::solo(app, &source, ghost.as_deref())),
                },
            }
        }
        Some(GameCommand::Edit { level }) => {
            let source = level.map(|level| options.data_folder().find_level(&level)).transpose()?;
            open_and_run(options, |app| start::editor(app, source.as_ref()).map(Scene::Editor))
        }
        Some(GameCommand::Learn { page }) => {
            open_and_run(options, |app| start::from_menu(app, Start::Lesson(Bookmark::at(page))))
        }
        Some(GameCommand::Tower) => play(&|app| Ok(start::tower_run(app))),
        Some(GameCommand::Host { level }) => {
            let source = find_valid_level(&level, options)?;
            play(&|app| Ok(start::host(app, &source)?.0))
        }
        Some(GameCommand::Join { address }) => {
            open_and_run(options, |app| Ok(Scene::Title(Title::joining(app, address))))
        }
        Some(GameCommand::Netlab) => {
            let (server, address) = NetlabServer::start(options)?;
            let played = open_and_run(options, |app| {
                app.display.overlay = Detail::Full;
                Ok(Scene::Title(Title::joining(app, address)))
            });
            played.and(server.stop())
        }
        Some(GameCommand::Replay { file }) if !options.headless => {
            // A file that is no replay, or is damaged, is refused before the window opens.
            Replay::open_even_if_cut(&file)?;
            open_replay(&|platform| Opening::to_watch(platform, file.clone()))
        }
        Some(GameCommand::Replay { file }) => {
            let viewer = Viewer::open(&file)?;
            open_and_run(options, |app| Ok(Scene::Game(Game::new(app, viewer, None))))
        }
    }
}

/// Finds the level that a command line names, and fails if that level has a mistake. A folder stands for the first
/// level of that set.
fn find_valid_level(level: &str, options: &Options) -> Result<Source> {
    let source = options.data_folder().find_level(level)?;
    if let Some(folder) = source.path().filter(|path| path.is_dir()) {
        let first = set::first_level(folder, |_| false)?;
        if let Some(warning) = first.warning() {
            log::warn!("{warning}");
        }
        return Ok(Source::InSet(first.file));
    }
    source.load()?;
    Ok(source)
}

/// Fails if the output file of `--record` (a replay) or `--trace` (a log of frame timings) is one that the game also
/// reads or saves, such as the level or the settings, or if both options name the same file.
fn ensure_outputs_are_apart(command: Option<&GameCommand>, options: &Options) -> Result<()> {
    if options.record.is_none() && options.trace.is_none() {
        return Ok(());
    }
    let mut inputs: Vec<PathBuf> = ConfigFile::find(options.config.as_deref()).places().map(Path::to_owned).collect();
    let (level, replay) = match command {
        Some(GameCommand::Play { level, ghost, .. }) => (Some(level), ghost.as_ref()),
        Some(GameCommand::Host { level }) => (Some(level), None),
        Some(GameCommand::Edit { level }) => (level.as_ref(), None),
        Some(GameCommand::Replay { file }) => (None, Some(file)),
        _ => (None, None),
    };
    inputs.extend(replay.cloned());
    if let Some(Ok(Source::File(path))) = level.map(|level| options.data_folder().find_level(level)) {
        inputs.extend(set::files(&path).unwrap_or(vec![path]));
    }
    for path in options.record.iter().chain(&options.trace) {
        for input in &inputs {
            output::ensure_different_file(path, input)?;
        }
        options.data_folder().ensure_not_own_file(path)?;
        inputs.push(path.clone());
    }
    Ok(())
}

/// Reads the settings, opens and locks any output files, and opens the window unless `--headless` is given. It then
/// runs the loops, beginning with the scene that `first_scene` returns.
fn open_and_run(options: &Options, first_scene: impl FnOnce(&mut App) -> Result<Scene> + Send) -> Result<()> {
    let Options { seconds, bot, .. } = *options;
    let setup = Setup { cheats: options.cheat.clone(), seconds, bot, ..base_setup(options, &options.set)? };
    // Opening a pipe waits for its reader. The Ctrl-C handler is set only afterwards, so that Ctrl-C can end that wait.
    let outputs = Outputs::claim(options.trace.as_deref(), options.record.as_deref())?;
    let quit = QuitFlag::on_signal()?;
    let renderer = setup.config.settings().renderer;
    let run: Box<dyn FnOnce(Box<dyn Platform>) -> Result<()> + Send> = Box::new(|platform| {
        let mut app = App::new(platform, Setup { outputs, ..setup });
        let scene = first_scene(&mut app)?;
        loops::run(app, scene)
    });
    if options.headless {
        return run(Box::new(Headless::new(quit)));
    }
    let spec = WindowSpec {
        title: "Tickhopper",
        icon: view::icon(),
        picture_size: (view::WIDTH as u32, view::HEIGHT as u32),
        renderer,
        placement: options.data_folder().peek_at_placement(),
    };
    run_on_desktop(&spec, quit, run)
}

/// Loads the game's start-up configuration from the settings file and data folder that the command line names, with
/// `overrides` applied to the settings. The command line's other options are ignored.
fn base_setup(options: &Options, overrides: &[(String, String)]) -> Result<Setup> {
    Setup::new(ConfigFile::find(options.config.as_deref()), overrides, options.data_dir.clone())
}

/// A `NetlabServer` is the local server that the network-testing command `netlab` plays against: a game with no window,
/// on its own thread. It uses the client's settings file, but does not simulate a bad network or a slow computer.
struct NetlabServer {
    quit: QuitFlag,
    thread: JoinHandle<Result<()>>,
}

impl NetlabServer {
    fn start(options: &Options) -> Result<(Self, Address)> {
        let fixed = [
            "bind=127.0.0.1",
            "port=0",
            "player_name=Bot",
            "sim_latency_ms=0",
            "sim_jitter_ms=0",
            "sim_loss_percent=0",
            "load_update_ms=0",
            "load_draw_ms=0",
        ];
        let fixed = fixed.into_iter().map(config::parse_override).collect::<Result<_>>()?;
        let setup = base_setup(options, &[options.set.clone(), fixed].concat())?;
        // The client shows the config file's warnings, so the server must not repeat them.
        let setup = Setup { bot: Some(1), config_warnings: Vec::new(), ..setup };

        let quit = QuitFlag::default();
        let platform = Headless::new(quit.clone());
        let (port_sender, port) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut app = App::new(Box::new(platform), setup);
            let (game, port) = start::host(&mut app, &Source::BuiltIn(0))?;
            port_sender.send(port)?;
            loops::run(app, Scene::Game(game))
        });
        let server = Self { quit, thread };
        match port.recv() {
            Ok(port) => Ok((server, SocketAddr::from((Ipv4Addr::LOCALHOST, port)).into())),
            Err(_) => Err(server.stop().err().unwrap_or_else(|| anyhow!("the server did not start"))),
        }
    }

    fn stop(self) -> Result<()> {
        self.quit.raise();
        self.thread.join().map_err(|_| anyhow!("the server's thread failed"))?
    }
}
