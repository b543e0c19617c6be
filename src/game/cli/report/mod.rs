//! `tickhopper report`, which summarises a trace (a CSV file with the timings of every frame) as text and as a plot.
//!
//! `read` parses the rows, `infer` estimates any columns that are missing, and `frames` measures each row against the
//! one before. `summary` and `plot` present the result.

mod chart;
mod frames;
mod infer;
mod number;
mod plot;
mod read;
mod summary;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::game::files::output::{self, FileKind};

const PLOT: FileKind = FileKind { name: "a plot of a trace", begins_with: chart::SVG_PREFIX.as_bytes() };

/// Reads the CSV log of frame timings in the file `trace`, and returns a text report on it. If `plot` is given, an SVG
/// chart of the timings is written there too.
pub fn run(trace: &Path, plot: Option<&Path>) -> Result<String> {
    let name = trace.display();
    ensure!(!trace.is_dir(), "{name} is a folder, not a file");
    let file = File::open(trace).with_context(|| format!("cannot read {name}"))?;
    let (text, svg) = summarize(file).with_context(|| name.to_string())?;
    if let Some(plot) = plot {
        output::ensure_different_file(plot, trace)?;
        output::write_whole(plot, PLOT, svg.as_bytes())?;
    }
    Ok(text)
}

/// Reads a CSV log of the game's frame timings, and returns a text report on them and an SVG chart of them.
pub fn summarize(input: impl Read) -> Result<(String, String)> {
    let mut trace = read::read(input)?;
    let guesses = infer::complete(&mut trace);
    let frames = frames::measure(&trace, &guesses);
    Ok((summary::text(&frames, &trace.notes), plot::svg(&frames)))
}

#[cfg(test)]
mod tests;
