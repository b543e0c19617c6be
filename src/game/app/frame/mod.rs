//! The steps of a frame of the game loop: [`input`], [`update`] and [`draw`]. All are methods of [`Game`].

mod cpu_meter;
mod draw;
mod game;
mod input;
mod instruments;
mod level_watch;
mod party;
mod set_reader;
mod stopwatch;
mod trouble;
mod update;

pub use cpu_meter::CpuMeter;
pub use game::Game;
pub use level_watch::LevelWatch;
