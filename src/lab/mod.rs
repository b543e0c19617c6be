//! Tools for work on the game. They need its insides, so they live here behind the `lab` feature,
//! and none of it is a stable interface.

mod picture;
mod solve;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use crate::level::Source;
use crate::sim::{Input, World};
use crate::{files, replay};

#[derive(Parser)]
enum Command {
    /// Draws a whole level into a PNG file
    Map { level: String, png: PathBuf },
    /// Finds a way through a level in which every jump has slack
    Solve {
        level: String,
        /// Where to write the replay
        #[arg(long)]
        record: Option<PathBuf>,
        /// States kept at each step; more is slower and surer
        #[arg(long, default_value_t = 400)]
        beam: usize,
        /// Shows whether the level needs bullet time
        #[arg(long)]
        no_bullet_time: bool,
    },
}

pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Map { level, png } => picture::write_map(Source::find(&level)?.load()?, &png),
        Command::Solve { level, record, beam, no_bullet_time } => {
            let level = Source::find(&level)?.load()?;
            for spawn in World::spawns_under_fire(&level) {
                println!("under fire: the start or checkpoint in column {}", level.spawns[spawn].tile().0 + 1);
            }
            let solution = solve::solve(&level, beam, !no_bullet_time)?;
            let slowed = solution.inputs.iter().filter(|input| input.has(Input::BULLET_TIME)).count();
            println!("solved in {} frames, {slowed} of them in bullet time", solution.inputs.len());
            println!("cogs that the search never touched (column, row): {:?}", solution.unseen_cogs);
            record.map_or(Ok(()), |path| files::write_atomically(&path, &replay::of_run(&level, &solution.inputs)?))
        }
    }
}
