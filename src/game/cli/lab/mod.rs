//! Tools for work on the game. They need its insides, so they live here behind the `lab` feature,
//! and none of it is a stable interface. `scripts/lab` runs them.

mod bench;
mod map;
mod prove;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, Parser};

use super::fuzz;
use crate::game::files;
use crate::game::files::output;
use crate::game::world::level::Source;
use crate::game::world::replay::{Replay, Take};
use crate::game::world::sim::{Input, Trick, World};
use crate::game::world::{level, replay};

/// A replay goes on for this long after a bell, so that it is seen to ring.
const BELL_FRAMES: usize = 200;

#[derive(Parser)]
enum Command {
    /// Draws a whole level into a PNG file
    Map {
        level: String,
        png: PathBuf,
        /// Draws this replay on it
        #[arg(long, value_name = "FILE")]
        run: Option<PathBuf>,
    },
    /// Finds a way in which every jump has slack. A built-in level's goes into assets/replays
    Solve(Searches),
    /// Finds such a way by every cog. A built-in level's goes into tests/every-cog
    Cogs(Searches),
    /// Fails if it finds a way without one of the tricks that a level `needs`
    Needs(Searches),
    /// Times the world's step and clone, drawing, and a replay's seek
    Bench,
    /// Writes a valid input for each fuzz target, in a folder of its name
    FuzzSamples { dir: PathBuf },
}

#[derive(Args)]
struct Searches {
    /// Files, or built-in levels' numbers or names [default: every built-in level]
    levels: Vec<String>,
    /// Where to write the replay instead
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Starts at this checkpoint, counted from 1 in the map's reading order
    #[arg(long, value_name = "N", default_value_t = 0)]
    from: u16,
    /// States kept at each step; more is slower and surer. Each width is tried, and the quickest way kept
    #[arg(long, value_delimiter = ',', default_value = "200,300,450")]
    beam: Vec<usize>,
}

pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Map { level, png, run } => {
            map::write_map(Source::find(&level)?.load()?, run.as_deref().map(Replay::open).transpose()?, &png)
        }
        Command::Solve(searches) => searches.each(|source, start| {
            searches.keep(source, "assets/replays", start, prove::way_through(start, &searches.beam)?)
        }),
        Command::Cogs(searches) => searches.each(|source, start| {
            let way = prove::way_by_every_cog(start, &searches.beam)?;
            searches.keep(source, "tests/every-cog", start, way)
        }),
        Command::Needs(searches) => searches.each(|_, start| {
            let level = start.level();
            let line = |&trick: &Trick| {
                let stuck = prove::end_without(trick, level, searches.from, &searches.beam)?;
                Ok(format!("without {}, {stuck}", trick.name()))
            };
            ensure!(!level.needs.is_empty(), "it has no `needs` line");
            Ok(level.needs.iter().map(line).collect::<Result<Vec<_>>>()?.join("; "))
        }),
        Command::Bench => bench::run(),
        Command::FuzzSamples { dir } => fuzz::TARGETS
            .iter()
            .try_for_each(|target| files::write_atomically(&dir.join(target.name).join("sample"), &(target.sample)())),
    }
}

impl Searches {
    /// Prints what `search` says of each level. It goes on after one fails, and fails at the end.
    fn each(&self, search: impl Fn(&Source, &World) -> Result<String>) -> Result<()> {
        let built_in = level::built_in_stems().into_iter().map(String::from).collect();
        let mut failures = 0;
        for name in if self.levels.is_empty() { &built_in } else { &self.levels } {
            let source = Source::find(name)?;
            let result = search(&source, &World::from_checkpoint(source.load()?, 0, self.from));
            failures += usize::from(result.is_err());
            println!("{name}: {}", result.unwrap_or_else(|error| format!("FAILED: {error:#}")));
        }
        ensure!(failures == 0, "{failures} failed");
        Ok(())
    }

    /// Writes a way's replay, and says what it is like. `folder` is for those of built-in levels.
    fn keep(&self, source: &Source, folder: &str, start: &World, mut inputs: Vec<Input>) -> Result<String> {
        let slowed = inputs.iter().filter(|input| input.has(Input::BULLET_TIME)).count();
        let summary = format!("a way of {} frames, {slowed} of them in bullet time", inputs.len());
        let path = match (&self.record, source) {
            (Some(path), _) => path.clone(),
            (None, &Source::BuiltIn(index)) if self.from == 0 => {
                let name = format!("{}.replay", level::built_in_stems()[index]);
                [env!("CARGO_MANIFEST_DIR"), folder, &name].iter().collect()
            }
            (None, _) => return Ok(summary),
        };
        if start.level().has_bell() {
            inputs.extend([Input::NONE; BELL_FRAMES]);
        }
        let take = Take::new(start.clone(), inputs);
        output::write_whole(&path, replay::FILE_KIND, Replay::of_takes(&[take], "The search")?.bytes())?;
        Ok(summary)
    }
}
