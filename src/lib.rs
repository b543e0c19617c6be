//! Tickhopper: a small platformer, and a worked example of a fixed-rate game loop.
//!
//! The part to take is [`timing`]. To see it in use, read `Game::frame` in `src/app/game/mod.rs`,
//! which is a whole frame on one page, and `menu_loop` in `src/app/mod.rs`.

mod app;
mod audio;
mod cheat;
mod cli;
mod commands;
mod config;
mod files;
#[cfg(any(test, feature = "lab"))]
#[doc(hidden)]
pub mod fuzz;
mod key;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
mod level;
mod net;
mod platform;
mod replay;
mod report;
mod sim;
mod spool;
mod store;
#[cfg(test)]
mod testing;
mod text;
pub mod timing;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

/// The whole program: reads the command line, and runs the game or a tool. Call it once, from the
/// main thread.
pub fn run() -> ExitCode {
    let cli::Cli { command, options } = cli::Cli::read();
    let level = if options.headless { "info" } else { "warn" };
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(level))
        .format_target(false)
        .try_init()
        .ok();
    match commands::run(command, &options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            writeln!(io::stderr(), "error: {error:#}").ok();
            ExitCode::FAILURE
        }
    }
}
