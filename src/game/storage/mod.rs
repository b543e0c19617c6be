//! What the game keeps on disk: the settings, the player's progress and records, and the files that `--trace` and
//! `--record` ask for.

pub mod config;
mod ini;
pub mod outputs;
pub mod saves;
pub mod trace;
