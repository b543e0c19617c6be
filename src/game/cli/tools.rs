//! The commands that print something and end: `verify`, `check`, `config` and `report`.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::args::{Options, Tool};
use super::progress_line::ProgressLine;
use super::report;
use crate::game::files::output::Output;
use crate::game::files::{output, text};
use crate::game::storage::config::{Config, ConfigFile};
use crate::game::world::level::{Source, set};
use crate::game::world::model_player::{QUICK_ATTEMPTS, Stretch};
use crate::game::world::replay::{Replay, Take};
use crate::game::world::sim::{Level, World};
use crate::game::world::{level, replay, search};
use crate::game::{files, view};

/// `check --solve` searches for a way through a level for this long, unless `--seconds` says otherwise.
const SEARCH_TIME: Duration = Duration::from_secs(120);
const TIME_RAN_OUT: &str = "the time ran out, and --seconds gives it more";

pub fn run(tool: Tool, options: &Options) -> Result<()> {
    match tool {
        Tool::Verify { files } => run_on_each(&files, "replays did not verify", |file| verify(file)),
        Tool::Check { levels, solve, fairness } => {
            let levels: Vec<_> = levels.into_iter().flat_map(|level| levels_named_by(level, options)).collect();
            ensure!(options.record.is_none() || (solve && levels.len() == 1), "--record needs --solve, and one level");
            run_on_each(&levels, "levels did not pass", |(name, source)| match source {
                Ok(source) => {
                    let level = check(name, source)?;
                    let deadline = Deadline::new(options);
                    if solve {
                        find_a_way(name, World::new(level.clone(), 0), options, &deadline)?;
                    }
                    if fairness { measure_fairness(name, &level, &deadline) } else { Ok(()) }
                }
                Err(error) => bail!("{error:#}"),
            })
        }
        Tool::Config => print_config(options),
        Tool::Report { file, plot } => print(report::run(&file, plot.as_deref())?.trim_end()),
    }
}

/// Plays a replay file with no window, prints its summary, and fails if the game does not turn out as recorded. A
/// truncated file is played and summarised as far as it goes, and then also fails.
fn verify(file: &Path) -> Result<()> {
    let mut replay = Replay::open_even_if_cut(file)?;
    if io::stderr().is_terminal() {
        let line = RefCell::new(ProgressLine::new(io::stderr(), "verifying"));
        replay = replay.reporting_to(move |fraction| {
            line.borrow_mut().show(fraction);
            true
        });
    }
    let (summary, cut_short) = (replay.verify(), replay.cut_short);
    // The line of progress goes with the replay, and must be wiped before anything is printed.
    drop(replay);
    let summary = summary.with_context(|| file.display().to_string())?;
    let mark = if cut_short.is_some() { " cut_short=true" } else { "" };
    print(format_args!("{}: {summary}{mark}", file.display()))?;
    if let Some(cut_short) = cut_short {
        bail!("{}: {cut_short}; the {} frames that are whole do reproduce", file.display(), summary.frames);
    }
    Ok(())
}

/// Returns the level that a command-line argument names, or every level of the set if it names a folder. Each comes
/// with what to call it.
fn levels_named_by(argument: String, options: &Options) -> Vec<(String, Result<Source>)> {
    match options.data_folder().find_level(&argument) {
        Ok(Source::File(folder)) if folder.is_dir() => match set::some_files(&folder) {
            Ok(files) => files.into_iter().map(|file| (file.display().to_string(), Ok(Source::File(file)))).collect(),
            Err(error) => vec![(argument, Err(error))],
        },
        source => vec![(argument, source)],
    }
}

/// Checks a level for mistakes, prints its summary and warnings after `argument`, and returns it.
fn check(argument: &str, source: &Source) -> Result<Arc<Level>> {
    let level = source.load()?;
    if let Some(warning) = source.encoding_warning() {
        log::warn!("{warning}");
    }
    let lettering = view::missing_glyph_warnings(&level).into_iter().map(|(_, warning)| warning);
    for warning in level::warnings(&level).iter().map(ToString::to_string).chain(lettering) {
        log::warn!("{argument}: {warning}");
    }
    let (cogs, things) = (text::counted(level.cogs, "cog"), text::counted(level.things.len(), "moving thing"));
    let Level { name, width, height, id, .. } = &*level;
    print(format_args!("{argument}: ok: {name:?}, {width}x{height} tiles, {cogs}, {things}, id {id:016x}"))?;
    Ok(level)
}

/// A `Deadline` measures the time that `check --solve` has spent on one level, against its limit.
struct Deadline {
    began: Instant,
    limit: Duration,
}

impl Deadline {
    fn new(options: &Options) -> Self {
        Self { began: Instant::now(), limit: options.seconds.unwrap_or(SEARCH_TIME) }
    }

    fn has_passed(&self) -> bool {
        self.began.elapsed() >= self.limit
    }
}

/// Prints how often the model player gets through each stretch of `level`. Fails if a stretch has no way on.
fn measure_fairness(argument: &str, level: &Level, deadline: &Deadline) -> Result<()> {
    let mut dead_ends = 0;
    for stretch in Stretch::all_of(level) {
        let rate = stretch.measure(QUICK_ATTEMPTS, &|| !deadline.has_passed());
        ensure!(!deadline.has_passed(), "{argument}: {TIME_RAN_OUT}");
        print(format_args!("{argument}: model player: {rate}"))?;
        dead_ends += usize::from(rate.attempts == 0);
    }
    ensure!(dead_ends == 0, "{argument}: no way on was found from {}", text::counted(dead_ends, "checkpoint"));
    Ok(())
}

fn find_a_way(argument: &str, start: World, options: &Options, deadline: &Deadline) -> Result<()> {
    ensure!(level::reaches_an_exit(start.level()), "{argument}: no way found: the exit is walled off from the start");
    let claim = |path: &PathBuf| {
        output::ensure_different_file(path, Path::new(argument))?;
        options.data_folder().ensure_not_own_file(path)?;
        Output::claim(path, replay::FILE_KIND)
    };
    let recording = options.record.as_ref().map(claim).transpose()?;

    let mut lines_shown = 0;
    let result = search::find_a_way(&start, |progress| {
        let taken = deadline.began.elapsed();
        if taken.as_secs() >= lines_shown {
            lines_shown = taken.as_secs() + 1;
            let (percent, seconds) = (progress.percent, taken.as_secs());
            writeln!(io::stderr(), "{argument}: searching: {percent}% of the way after {seconds} s").ok();
        }
        !deadline.has_passed()
    });
    let way = result.map_err(|progress| {
        let ran_out = if deadline.has_passed() { format!("; {TIME_RAN_OUT}") } else { String::new() };
        anyhow!("{argument}: {progress}{ran_out}")
    })?;
    if !way.has_slack {
        log::warn!("{argument}: the only way found has a jump that leaves a player no slack");
    }
    let replay = Replay::of_takes(&[Take::new(start, way.inputs)], "The search")?;
    if let Some((mut file, path)) = recording.zip(options.record.as_ref()) {
        file.write_all(replay.bytes()).with_context(|| files::cannot_write(path))?;
    }
    print(format_args!("{argument}: solved: {}", replay.verify()?))
}

fn print_config(options: &Options) -> Result<()> {
    let mut config_file = ConfigFile::find(options.config.as_deref());
    let (config, warnings) = Config::load(&mut config_file, &options.set)?;
    for warning in warnings {
        log::warn!("{warning}");
    }
    let file = config_file.path().map_or("built-in defaults".into(), |path| path.display().to_string());
    // People paste this into bug reports.
    let (mut settings, has_password) = (config.settings().clone(), !config.settings().password.is_empty());
    settings.password.clear();
    let password = if has_password { "# password is set, and not shown" } else { "# password is not set" };
    print(format!("# {file}\n{settings}").replace("\npassword = \"\"", &format!("\n{password}")).trim_end())
}

/// Runs `work` on every item, printing each error as it comes, and fails at the end if any item failed.
fn run_on_each<T>(items: &[T], failed: &str, work: impl Fn(&T) -> Result<()>) -> Result<()> {
    let mut failures = 0;
    for error in items.iter().filter_map(|item| work(item).err()) {
        // `eprintln!` would panic if no one is listening.
        writeln!(io::stderr(), "{error:#}").ok();
        failures += 1;
    }
    ensure!(failures == 0, "{failures} of {} {failed}", items.len());
    Ok(())
}

/// Prints a line to standard output. A pipe that its reader has closed, as `head` does, is not an error.
fn print(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write to standard output")
        }
        _ => Ok(()),
    }
}
