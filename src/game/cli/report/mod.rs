//! `tickhopper report`, which summarises a trace (a CSV file with the timings of every frame) as text and as a plot.
//!
//! `read` parses the rows, and `frames` measures each against the one before. `summary` and `plot` take in one frame at
//! a time, so that a trace of any length fits in memory.

mod chart;
mod frames;
mod histogram;
mod number;
mod plot;
mod read;
mod summary;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::game::files::output::{self, FileKind};
use frames::Meter;
use plot::Plot;
use summary::Summary;

const PLOT: FileKind = FileKind { name: "a plot of a trace", begins_with: chart::SVG_PREFIX.as_bytes() };
const ROWS_TO_JUDGE_ROUNDING: usize = 1000;
const LOST_PRECISION: &str = "precision was lost: time_ns has been rounded, as a spreadsheet does. Times here are \
    estimated from update, draw and wait. For interval error and timer deviation, use the original file";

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

/// Reads a trace, and returns a text report on it and an SVG chart of it.
pub fn summarize(input: impl Read) -> Result<(String, String)> {
    let mut rows = read::Rows::new(input)?;
    let first_rows = rows.by_ref().take(ROWS_TO_JUDGE_ROUNDING).collect::<Result<Vec<_>>>()?;
    ensure!(!first_rows.is_empty(), "the trace has a header but no frames");
    let exact_times = read::has_exact_times(&first_rows);

    let (mut meter, mut summary, mut plot) = (Meter::new(exact_times), Summary::default(), Plot::new());
    for row in first_rows.into_iter().map(Ok).chain(rows.by_ref()) {
        let frame = meter.measure(row?);
        summary.add(&frame);
        plot.add(&frame);
    }
    let notes: Vec<_> = rows.note.into_iter().chain((!exact_times).then(|| LOST_PRECISION.into())).collect();
    Ok((summary.text(&notes), plot.svg(&summary)))
}

#[cfg(test)]
mod tests;
