//! The commands that print something and end: `verify`, `check`, `config` and `report`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::cli::{Options, Tool};
use crate::config::{Config, ConfigFile};
use crate::level::Source;
use crate::replay::Replay;
use crate::report;
use crate::sim::World;

pub fn run(tool: Tool, options: &Options) -> Result<()> {
    match tool {
        Tool::Verify { files } => each(&files, "replays did not verify", |file| verify(file)),
        Tool::Check { levels } => each(&levels, "levels did not pass", |level| check(level)),
        Tool::Config => print_config(options),
        Tool::Report { file, plot } => print(report::run(&file, plot.as_deref())?.trim_end()),
    }
}

/// A recording that was cut off has its whole blocks reported, and fails all the same.
fn verify(file: &Path) -> Result<()> {
    let replay = Replay::open_even_if_cut(file)?;
    let summary = replay.verify().with_context(|| file.display().to_string())?;
    let mark = if replay.cut_short.is_some() { " cut_short=true" } else { "" };
    print(format_args!("{}: {summary}{mark}", file.display()))?;
    if let Some(cut_short) = replay.cut_short {
        bail!("{}: {cut_short}; the {} frames that are whole do reproduce", file.display(), summary.frames);
    }
    Ok(())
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
    let mut config_file = ConfigFile::find(options.config.as_deref());
    let (config, warnings) = Config::load(&mut config_file, &options.set)?;
    warnings.iter().for_each(|warning| log::warn!("{warning}"));
    let file = config_file.path().map_or("built-in defaults".into(), |path| path.display().to_string());
    print(format!("# {file}\n{}", config.settings()).trim_end())
}

/// Goes on after one fails, and fails at the end.
fn each<T>(items: &[T], failed: &str, work: impl Fn(&T) -> Result<()>) -> Result<()> {
    let mut failures = 0;
    for error in items.iter().filter_map(|item| work(item).err()) {
        // `eprintln!` would panic if no one is listening.
        writeln!(io::stderr(), "{error:#}").ok();
        failures += 1;
    }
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
