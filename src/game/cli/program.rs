//! The start and the end of the program.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use super::args::{Cli, Command};
use super::logging::Log;
use super::{launch, tools};
use crate::game::files::text;
use crate::game::platform;

/// Runs the whole Tickhopper program: reads the command line, and runs the game or the tool that it names. Call it
/// once, from the main thread.
pub fn run() -> ExitCode {
    platform::find_console();
    let Cli { command, options } = Cli::read();
    let runs_a_loop = !matches!(command, Some(Command::Tool(_)));
    let log = Log::start(if options.headless { "info" } else { "warn" }, runs_a_loop);

    let result = match command {
        None => launch::run(None, &options),
        Some(Command::Game(game)) => launch::run(Some(game), &options),
        Some(Command::Tool(tool)) => tools::run(tool, &options),
    };

    let Err(error) = result else {
        log.finish("");
        return ExitCode::SUCCESS;
    };
    log.finish(&format!("error: {error:#}\n"));
    // Someone who has started the game from its icon has no terminal to read the error in.
    if std::env::args_os().len() == 1 && !io::stderr().is_terminal() {
        platform::show_error("Tickhopper", &text::capitalized(&format!("{error:#}")));
    }
    ExitCode::FAILURE
}
