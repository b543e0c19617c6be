//! `--trace` and `--record`. If one fails the game goes on, and the run ends with the error.

use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result};

use super::config::Settings;
use super::trace::{self, TraceRow};
use crate::game::files::cannot_write;
use crate::game::files::output::{FileKind, Output};
use crate::game::files::spool::{Ending, Spool};
use crate::game::world::replay::{self, Recorder};
use crate::game::world::sim::{Inputs, World};
use crate::timing::Rate;

const ROWS_PER_FLUSH: u64 = 32;
/// A disk or pipe that is this far behind has failed.
const MAX_WAITING_BYTES: usize = 256 << 20;

/// One output's way from the command line to its last byte.
#[derive(Default)]
enum Stream<W> {
    /// The output was not asked for, or has failed.
    #[default]
    Off,
    /// No game has begun yet.
    Claimed(Output),
    Writing(W),
    /// The output's thread is writing what is left.
    Closing(Ending),
}

#[derive(Default)]
pub struct Outputs {
    trace_path: PathBuf,
    trace: Stream<Spool>,
    /// Added to a trace's times, so that the traces of one machine's games can be laid side by side.
    time_at_zero: Duration,
    recording_path: PathBuf,
    recording: Stream<Recorder<Spool>>,
    troubles: Vec<String>,
    failure: Option<Error>,
}

impl Outputs {
    pub fn claim(trace: Option<&Path>, recording: Option<&Path>) -> Result<Self> {
        Ok(Self {
            trace_path: trace.map(Path::to_owned).unwrap_or_default(),
            trace: Stream::claim(trace, trace::FILE_KIND)?,
            recording_path: recording.map(Path::to_owned).unwrap_or_default(),
            recording: Stream::claim(recording, replay::FILE_KIND)?,
            ..Self::default()
        })
    }

    /// `time_at_zero` is what the machine's shared clock read when the loop's clock was zero.
    pub fn timed_from(self, time_at_zero: Duration) -> Self {
        Self { time_at_zero, ..self }
    }

    /// What the player should be told.
    pub fn take_troubles(&mut self) -> Vec<String> {
        mem::take(&mut self.troubles)
    }

    pub fn trace(&mut self, mut row: TraceRow) {
        row.woke_at += self.time_at_zero;
        let begin = |mut spool: Spool| writeln!(spool, "{}", trace::header()).map(|()| spool);
        let written = self.trace.write(begin, |spool| {
            row.write(spool)?;
            if row.frame_num.is_multiple_of(ROWS_PER_FLUSH) { spool.flush() } else { Ok(()) }
        });
        self.keep_failure(written.with_context(|| cannot_write(&self.trace_path)));
    }

    /// The world after a step with `inputs`, or with none, a world that later steps start from.
    pub fn record(&mut self, settings: &Settings, frame_speed: Rate, inputs: Option<&Inputs>, world: &World) {
        let mut written = self.recording.write(
            |spool| Recorder::new(spool, &settings.player_name),
            |recorder| {
                recorder.set_frame_speed(frame_speed)?;
                match inputs {
                    Some(inputs) => recorder.step(inputs, world),
                    None => recorder.start(world),
                }
            },
        );
        if matches!(&self.recording, Stream::Writing(recorder) if recorder.is_full()) {
            let name = self.recording_path.display();
            self.troubles.push(format!("{name} has reached a replay's greatest size, and ends here"));
            written = self.recording.close(Recorder::finish);
        }
        self.keep_failure(written.with_context(|| cannot_write(&self.recording_path)));
    }

    fn keep_failure(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.troubles.push(format!("{error:#}"));
            self.failure = Some(error);
        }
    }

    /// Waits until both files are whole.
    pub fn finish(self) -> Result<()> {
        let recorded = self.recording.finish(&self.recording_path, Recorder::finish);
        let traced = self.trace.finish(&self.trace_path, Ok);
        recorded.and(traced).and(self.failure.map_or(Ok(()), Err))
    }
}

impl<W> Stream<W> {
    fn claim(path: Option<&Path>, kind: FileKind) -> Result<Self> {
        path.map_or(Ok(Self::Off), |path| Output::claim(path, kind).map(Self::Claimed))
    }

    /// `begin` makes the writer the first time. After an error the stream is off.
    fn write(
        &mut self,
        begin: impl FnOnce(Spool) -> io::Result<W>,
        write: impl FnOnce(&mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut writer = match mem::take(self) {
            Self::Claimed(output) => begin(Spool::new(output, MAX_WAITING_BYTES))?,
            Self::Writing(writer) => writer,
            idle => {
                *self = idle;
                return Ok(());
            }
        };
        write(&mut writer)?;
        *self = Self::Writing(writer);
        Ok(())
    }

    /// `end` writes the writer's last bytes.
    fn close(&mut self, end: impl FnOnce(W) -> io::Result<Spool>) -> io::Result<()> {
        *self = match mem::take(self) {
            Self::Writing(writer) => Self::Closing(end(writer)?.close()),
            other => other,
        };
        Ok(())
    }

    fn finish(mut self, path: &Path, end: impl FnOnce(W) -> io::Result<Spool>) -> Result<()> {
        self.close(end).with_context(|| cannot_write(path))?;
        match self {
            Self::Claimed(_) => log::warn!("nothing was played, so {} was not written", path.display()),
            Self::Closing(ending) => ending.recv()?.with_context(|| cannot_write(path))?,
            Self::Off | Self::Writing(_) => {}
        }
        Ok(())
    }
}
