//! The trace: a CSV row for each frame, which `tickhopper report` explains.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use super::Sample;

/// A trace is flushed this often, so a program that is killed loses no more of it.
const FLUSH_INTERVAL: Duration = Duration::from_millis(500);

/// Writes a CSV row for each frame or picture of a loop.
///
/// ```no_run
/// use tickhopper::timing::{Pacer, Rate, Trace};
///
/// let mut pacer = Pacer::new(Rate::hz(40));
/// let mut trace = Trace::create("run.csv")?;
/// for _ in 0..400 {
///     let frame = pacer.next_frame();
///     // Update and draw.
///     trace.write(pacer.end_frame())?;
/// }
/// # std::io::Result::Ok(())
/// ```
#[derive(Debug)]
pub struct Trace<W = BufWriter<File>> {
    out: W,
    flushed_at: Duration,
}

impl Trace {
    /// Starts a trace in the file at `path`, which it replaces.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::new(BufWriter::new(File::create(path)?), &[])
    }
}

impl<W: Write> Trace<W> {
    /// Starts a trace in `out`, with some columns of your own among the library's. Their names need no quotes.
    pub fn new(mut out: W, own_columns: &[&str]) -> io::Result<Self> {
        write!(out, "time_ns,frame_num,draw_frame,update_us,draw_us,wait_us,")?;
        for name in own_columns {
            write!(out, "{name},")?;
        }
        writeln!(out, "updates,dropped_frames,period_ns")?;
        Ok(Self { out, flushed_at: Duration::ZERO })
    }

    /// Writes a row, in a trace with no columns of your own.
    pub fn write(&mut self, sample: Sample) -> io::Result<()> {
        self.write_with(sample, |_| Ok(()))
    }

    /// Writes a row. `own_cells` writes the cells of your own columns, each with a comma after it.
    pub fn write_with(&mut self, sample: Sample, own_cells: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
        let Sample { began, frame_num, updates, dropped_frames, .. } = sample;
        let [update, draw, wait] = [sample.update, sample.draw, sample.wait].map(|time| time.as_micros());
        write!(self.out, "{},{frame_num},{},{update},{draw},{wait},", began.as_nanos(), u8::from(sample.is_drawn))?;
        own_cells(&mut self.out)?;
        writeln!(self.out, "{updates},{dropped_frames},{}", sample.period.unwrap_or_default().as_nanos())?;
        if began.saturating_sub(self.flushed_at) >= FLUSH_INTERVAL {
            self.flushed_at = began;
            self.out.flush()?;
        }
        Ok(())
    }

    /// Ends the trace, and gives back its writer.
    pub fn into_inner(self) -> W {
        self.out
    }
}
