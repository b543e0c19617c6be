//! What each command does.

use std::fmt::Display;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};

use crate::app::{App, Extras, Game, Host, Menus, Mode, Scene, Solo, Viewer};
use crate::cli::{Command, Options};
use crate::config::{self, Config};
use crate::level::Source;
use crate::platform::{Desktop, Headless, Platform, QuitFlag};
use crate::replay::{Replay, Run};
use crate::sim::World;
use crate::{report, view};

pub fn run(command: Option<Command>, options: &Options) -> Result<()> {
    refuse_to_overwrite_inputs(command.as_ref(), options)?;
    let play = |app: &mut App, source, ghost: Option<&Path>| {
        let rival = |level: &_| {
            ghost
                .map(|path| Run::best_in(&Replay::open(path)?, Some(level)).with_context(|| path.display().to_string()))
                .transpose()
        };
        Solo::start(app, source, rival).map(game)
    };
    match command {
        None if options.bot.is_some() => launch(options, |app| play(app, Source::BuiltIn(0), None)),
        None => launch(options, |_| Ok(Scene::Menu(Menus::title()))),
        Some(Command::Play { level, ghost }) => {
            let source = readable(&level)?;
            launch(options, |app| play(app, source, ghost.as_deref()))
        }
        Some(Command::Host { level }) => {
            let source = readable(&level)?;
            launch(options, |app| Host::start(app, source).map(game))
        }
        Some(Command::Join { address }) => launch(options, |app| Ok(Scene::Menu(Menus::joining(app, &address)))),
        Some(Command::Netlab) => netlab(options),
        Some(Command::Replay { file }) => {
            let viewer = Viewer::open(&file)?;
            launch(options, |_| Ok(game(viewer)))
        }
        Some(Command::Verify { files }) => each(&files, "replays did not verify", |file| verify(file)),
        Some(Command::Check { levels }) => each(&levels, "levels did not pass", |level| check(level)),
        Some(Command::Config) => print_config(options),
        Some(Command::Report { file, plot }) => print(report::run(&file, plot.as_deref())?.trim_end()),
    }
}

fn refuse_to_overwrite_inputs(command: Option<&Command>, options: &Options) -> Result<()> {
    let (Extras { record, trace, .. }, config) = (options.extras(), options.config.clone());
    let (mut files, mut outputs) = (vec![config.or(Some(config::LOCAL_PATH.into()))], vec![record, trace]);
    match command {
        Some(Command::Play { level, ghost }) => files.extend([Some(level.into()), ghost.clone()]),
        Some(Command::Host { level }) => files.push(Some(level.into())),
        Some(Command::Replay { file }) => files.push(Some(file.clone())),
        Some(Command::Report { file, plot }) => (files, outputs) = (vec![Some(file.clone())], vec![plot.clone()]),
        _ => {}
    }
    let real = |path: &Path| path.canonicalize().unwrap_or(path.into());
    for output in outputs.into_iter().flatten().filter(|path| path.is_file() || !path.exists()) {
        let clashes = files.iter().flatten().any(|file| real(file) == real(&output));
        ensure!(!clashes, "cannot write {}: this run uses that file for something else", output.display());
        files.push(Some(output));
    }
    Ok(())
}

/// Opens the window, or does without, and runs from the scene that `first` gives.
fn launch(options: &Options, first: impl FnOnce(&mut App) -> Result<Scene>) -> Result<()> {
    let config = Config::load(options.config.as_deref(), &options.set)?;
    let quit = QuitFlag::on_signal()?;
    let platform: Box<dyn Platform> = match options.headless {
        true => Box::new(Headless::new(quit)),
        false => {
            view::preload();
            Box::new(Desktop::open(config.settings().renderer, quit)?)
        }
    };
    let mut app = App::new(platform, config, options.extras())?;
    let scene = first(&mut app)?;
    app.run(scene)
}

fn game(mode: impl Into<Mode>) -> Scene {
    Scene::Game(Game::new(mode.into()))
}

/// A level's mistakes are told before a window opens.
fn readable(level: &str) -> Result<Source> {
    let source = Source::find(level)?;
    source.load().map(|_| source)
}

/// The server is a whole headless game on a thread of its own. It follows the same config file,
/// but the bad link and the load are the client's alone.
fn netlab(options: &Options) -> Result<()> {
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
    let mut config = Config::load(options.config.as_deref(), &[options.set.clone(), fixed].concat())?;
    config.take_warnings();

    let (stop, (port_sender, port)) = (QuitFlag::default(), mpsc::channel());
    let extras = Extras { bot: Some(1), data_dir: options.extras().data_dir, ..Extras::default() };
    let platform = Headless::new(stop.clone());
    let server = thread::spawn(move || {
        let mut app = App::new(Box::new(platform), config, extras)?;
        let host = Host::start(&mut app, Source::BuiltIn(0))?;
        port_sender.send(host.port)?;
        app.run(game(host))
    });
    // If the server did not start, its own error is the one to give.
    let played = port.recv().map_or(Ok(()), |port| {
        launch(options, |app| {
            app.show_overlay = true;
            Ok(Scene::Menu(Menus::joining(app, &SocketAddr::from((Ipv4Addr::LOCALHOST, port)).into())))
        })
    });
    stop.raise();
    played.and(server.join().map_err(|_| anyhow!("the server's thread failed"))?)
}

fn verify(file: &Path) -> Result<()> {
    let outcome = Replay::open(file)?.verify().with_context(|| file.display().to_string())?;
    print(format_args!(
        "{}: frames={} time={}.{:02} finished={} checksum={:016x} levels_finished={}",
        file.display(),
        outcome.frames,
        outcome.hundredths / 100,
        outcome.hundredths % 100,
        outcome.levels_finished > 0,
        outcome.checksum,
        outcome.levels_finished,
    ))
}

fn check(argument: &str) -> Result<()> {
    let level = Source::find(argument)?.load()?;
    for (column, row) in World::spawns_under_fire(&level).into_iter().map(|spawn| level.spawns[spawn].tile()) {
        log::warn!(
            "{argument}: a player who waits at the start or checkpoint in column {}, row {row} of the map is hit",
            column + 1
        );
    }
    let (name, things) = (&level.name, level.things.len());
    print(format_args!(
        "{argument}: ok: {name:?}, {}x{} tiles, {} cogs, {things} moving things, id {:016x}",
        level.width, level.height, level.cogs, level.id
    ))
}

fn print_config(options: &Options) -> Result<()> {
    let mut config = Config::load(options.config.as_deref(), &options.set)?;
    config.take_warnings().iter().for_each(|warning| log::warn!("{warning}"));
    let file = config.path().map_or("built-in defaults".into(), |path| path.display().to_string());
    print(format!("# {file}\n{}", config.settings()).trim_end())
}

/// Goes on after one fails, and fails at the end.
fn each<T>(items: &[T], failed: &str, work: impl Fn(&T) -> Result<()>) -> Result<()> {
    let failures = items.iter().filter_map(|item| work(item).err()).inspect(|error| eprintln!("{error:#}")).count();
    ensure!(failures == 0, "{failures} of {} {failed}", items.len());
    Ok(())
}

/// A reader that has had enough, as `head` has, is no failure.
fn print(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write to standard output")
        }
        _ => Ok(()),
    }
}
