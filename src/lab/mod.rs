//! Tools for work on the game. They need its insides, so they live here behind the `lab` feature,
//! and none of it is a stable interface. `scripts/lab` runs them.

mod bench;
mod picture;
mod solve;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;

use crate::level::{self, Source};
use crate::sim::Input;
use crate::{files, fuzz, output, replay};

#[derive(Parser)]
enum Command {
    /// Draws a whole level into a PNG file
    Map { level: String, png: PathBuf },
    /// Finds a way through a level in which every jump has slack
    Solve {
        /// With none, solves every built-in level into assets/replays
        level: Option<String>,
        /// Where to write the replay
        #[arg(long, requires = "level")]
        record: Option<PathBuf>,
        /// States kept at each step; more is slower and surer
        #[arg(long, default_value_t = 400)]
        beam: usize,
        /// Shows whether the level needs bullet time
        #[arg(long, requires = "level")]
        no_bullet_time: bool,
    },
    /// Times the world's step and clone, drawing, and a replay's seek
    Bench,
    /// Writes a valid input for each fuzz target, in a folder of its name
    FuzzSamples { dir: PathBuf },
}

pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Map { level, png } => picture::write_map(Source::find(&level)?.load()?, &png),
        Command::Solve { level: Some(level), record, beam, no_bullet_time } => {
            solve(&level, record, beam, !no_bullet_time)
        }
        Command::Solve { level: None, beam, .. } => level::built_in_stems().into_iter().try_for_each(|stem| {
            solve(
                stem,
                Some(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/replays/{stem}.replay"))),
                beam,
                true,
            )
        }),
        Command::Bench => bench::run(),
        Command::FuzzSamples { dir } => fuzz::TARGETS
            .iter()
            .try_for_each(|target| files::write_atomically(&dir.join(target.name).join("sample"), &(target.sample)())),
    }
}

fn solve(name: &str, record: Option<PathBuf>, beam: usize, bullet_time: bool) -> Result<()> {
    let level = Source::find(name)?.load()?;
    let solution = solve::solve(&level, beam, bullet_time).context(name.to_owned())?;
    let slowed = solution.inputs.iter().filter(|input| input.has(Input::BULLET_TIME)).count();
    println!("{name}: solved in {} frames, {slowed} of them in bullet time", solution.inputs.len());
    println!("  cogs that the search never touched (column, row): {:?}", solution.unseen_cogs);
    record.map_or(Ok(()), |path| {
        output::write_whole(&path, replay::FILE_KIND, &replay::of_run(&level, &solution.inputs)?)
    })
}
