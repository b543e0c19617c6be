//! From a command line to an [`App`] and its first scene. A mistake in the level, the settings or an
//! output's name is told before a window opens.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

use super::args::{GameCommand, Options};
use crate::game::app::{App, Game, Outputs, Scene, Setup, Title, start};
use crate::game::files::output;
use crate::game::modes::Viewer;
use crate::game::net::Address;
use crate::game::platform::{Headless, Platform, QuitFlag, WindowSpec, open_desktop};
use crate::game::storage::config;
use crate::game::storage::config::ConfigFile;
use crate::game::storage::saves::DataFolder;
use crate::game::ui::menu::Menus;
use crate::game::view;
use crate::game::view::overlays::overlay::Detail;
use crate::game::world::level::Source;

pub struct Launch {
    pub app: App,
    pub scene: Scene,
    /// For `netlab`.
    pub lab_server: Option<LabServer>,
}

pub fn prepare(command: Option<GameCommand>, options: &Options) -> Result<Launch> {
    ensure_outputs_are_apart(command.as_ref(), options)?;
    let mut lab_server = None;
    let (app, scene) = match command {
        None if options.bot.is_some() => play(options, &Source::BuiltIn(0), None)?,
        None => (open(options)?, Scene::Title(Title::new(Menus::title()))),
        Some(GameCommand::Play { level, players: Some(players @ 2..), .. }) => {
            let source = readable(&level)?;
            let mut app = open(options)?;
            let game = start::couch(&mut app, &source, players.into())?;
            (app, Scene::Game(game))
        }
        Some(GameCommand::Play { level, ghost, .. }) => play(options, &readable(&level)?, ghost.as_deref())?,
        Some(GameCommand::Edit { level }) => {
            let source = level.as_deref().map(Source::find).transpose()?;
            let mut app = open(options)?;
            let editor = start::editor(&mut app, source.as_ref())?;
            (app, Scene::Editor(editor))
        }
        Some(GameCommand::Tower) => {
            let mut app = open(options)?;
            let game = start::tower_run(&mut app);
            (app, Scene::Game(game))
        }
        Some(GameCommand::Host { level }) => {
            let source = readable(&level)?;
            let mut app = open(options)?;
            let (game, _) = start::host(&mut app, &source)?;
            (app, Scene::Game(game))
        }
        Some(GameCommand::Join { address }) => join(options, address)?,
        Some(GameCommand::Netlab) => {
            let (server, address) = LabServer::start(options)?;
            lab_server = Some(server);
            let (mut app, scene) = join(options, address)?;
            app.display.overlay = Detail::Full;
            (app, scene)
        }
        Some(GameCommand::Replay { file }) => {
            let viewer = Viewer::open(&file)?;
            let mut app = open(options)?;
            let game = Game::new(&mut app, viewer, None);
            (app, Scene::Game(game))
        }
    };
    Ok(Launch { app, scene, lab_server })
}

fn play(options: &Options, source: &Source, ghost: Option<&Path>) -> Result<(App, Scene)> {
    let mut app = open(options)?;
    let game = start::solo(&mut app, source, ghost)?;
    Ok((app, Scene::Game(game)))
}

fn join(options: &Options, address: Address) -> Result<(App, Scene)> {
    let mut app = open(options)?;
    let title = Title::joining(&mut app, address);
    Ok((app, Scene::Title(title)))
}

fn readable(level: &str) -> Result<Source> {
    let source = Source::find(level)?;
    source.load()?;
    Ok(source)
}

/// An output must not take the place of a file that this run reads or saves, even an empty one or
/// one of its own kind.
fn ensure_outputs_are_apart(command: Option<&GameCommand>, options: &Options) -> Result<()> {
    let mut inputs: Vec<PathBuf> = ConfigFile::find(options.config.as_deref()).places().map(Path::to_owned).collect();
    match command {
        Some(GameCommand::Play { level, ghost, .. }) => {
            inputs.push(level.into());
            inputs.extend(ghost.clone());
        }
        Some(GameCommand::Host { level }) => inputs.push(level.into()),
        Some(GameCommand::Edit { level }) => inputs.extend(level.iter().map(PathBuf::from)),
        Some(GameCommand::Replay { file }) => inputs.push(file.clone()),
        Some(GameCommand::Tower | GameCommand::Join { .. } | GameCommand::Netlab) | None => {}
    }
    for path in options.record.iter().chain(&options.trace) {
        inputs.iter().try_for_each(|input| output::ensure_apart(path, input))?;
        DataFolder::new(options.data_dir.clone()).ensure_apart_from(path)?;
        inputs.push(path.clone());
    }
    Ok(())
}

/// Opens the window, or does without.
fn open(options: &Options) -> Result<App> {
    let setup = Setup {
        cheats: options.cheat.clone(),
        seconds: options.seconds,
        bot: options.bot,
        ..plain_setup(options, &options.set)?
    };
    // Opening a pipe waits for its reader. Ctrl-C can end that, as long as it has no handler.
    let outputs = Outputs::claim(options.trace.as_deref(), options.record.as_deref())?;
    let quit = QuitFlag::on_signal()?;
    let platform: Box<dyn Platform> = if options.headless {
        Box::new(Headless::new(quit))
    } else {
        view::preload();
        let spec = WindowSpec {
            title: "Tickhopper",
            icon: view::icon(),
            picture_size: (view::WIDTH as u32, view::HEIGHT as u32),
            renderer: setup.config.settings().renderer,
            placement: DataFolder::new(options.data_dir.clone()).peek_at_placement(),
        };
        open_desktop(spec, quit)?
    };
    Ok(App::new(platform, Setup { outputs, ..setup }))
}

/// The config file and the data folder of the command line, and nothing else of it.
fn plain_setup(options: &Options, overrides: &[(String, String)]) -> Result<Setup> {
    Setup::new(ConfigFile::find(options.config.as_deref()), overrides, options.data_dir.clone())
}

/// `netlab`'s server: a whole headless game on a thread of its own. It follows the same config file,
/// but the bad link and the load are the client's alone.
pub struct LabServer {
    quit: QuitFlag,
    thread: JoinHandle<Result<()>>,
}

impl LabServer {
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
        let setup = plain_setup(options, &[options.set.clone(), fixed].concat())?;
        // The client gives the warnings.
        let setup = Setup { bot: Some(1), config_warnings: Vec::new(), ..setup };

        let quit = QuitFlag::default();
        let platform = Headless::new(quit.clone());
        let (port_sender, port) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut app = App::new(Box::new(platform), setup);
            let (game, port) = start::host(&mut app, &Source::BuiltIn(0))?;
            port_sender.send(port)?;
            app.run(Scene::Game(game))
        });
        let server = Self { quit, thread };
        match port.recv() {
            Ok(port) => Ok((server, SocketAddr::from((Ipv4Addr::LOCALHOST, port)).into())),
            Err(_) => Err(server.stop().err().unwrap_or_else(|| anyhow!("the server did not start"))),
        }
    }

    pub fn stop(self) -> Result<()> {
        self.quit.raise();
        self.thread.join().map_err(|_| anyhow!("the server's thread failed"))?
    }
}
