//! The start and the end of the program.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use super::args::{Cli, Command};
use super::launch::Launch;
use super::logging::Log;
use super::{launch, tools};
use crate::game::files::text;
use crate::game::platform;

/// The whole program: reads the command line, and runs the game or a tool. Call it once, from the
/// main thread.
pub fn run() -> ExitCode {
    platform::find_console();
    let Cli { command, options } = Cli::read();
    let runs_a_loop = !matches!(command, Some(Command::Tool(_)));
    let log = Log::start(if options.headless { "info" } else { "warn" }, runs_a_loop);

    let launch = match command {
        None => launch::prepare(None, &options).map(Some),
        Some(Command::Game(game)) => launch::prepare(Some(game), &options).map(Some),
        Some(Command::Tool(tool)) => tools::run(tool, &options).map(|()| None),
    };
    let result = match launch {
        Ok(Some(Launch { app, scene, lab_server })) => {
            let played = app.run(scene);
            played.and(lab_server.map_or(Ok(()), |server| server.stop()))
        }
        done => done.map(drop),
    };

    let Err(error) = result else {
        log.finish("");
        return ExitCode::SUCCESS;
    };
    log.finish(&format!("error: {error:#}\n"));
    // Whoever has started the game by its icon sees no log.
    if std::env::args_os().len() == 1 && !io::stderr().is_terminal() {
        platform::show_error("Tickhopper", &text::capitalized(&format!("{error:#}")));
    }
    ExitCode::FAILURE
}
