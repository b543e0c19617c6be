//! Writes the files that `--trace` and `--record` ask for. If writing fails the game goes on, and the program reports
//! the error when it exits.

use std::io;
use std::mem;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};

use super::config::Settings;
use super::trace::{self, GameCells};
use crate::game::files::cannot_write;
use crate::game::files::output::{FileKind, Output};
use crate::game::files::spool::{Spool, WriteResult};
use crate::game::world::replay::{self, Recorder};
use crate::game::world::sim::{Inputs, World};
use crate::timing::{Rate, Sample, Trace};

/// The largest backlog of unwritten bytes for the frame-timing log or the replay file that is written during play. A
/// disk or pipe that falls further behind is treated as having failed.
const MAX_WAITING_BYTES: usize = 256 << 20;

/// The state of a file that is written during play (the frame-timing log or a replay), from being opened to being
/// closed. `W` is its writer.
#[derive(Default)]
enum Stream<W> {
    /// This optional output file (a frame-timing log or a replay) is not being written: it was not asked for, or
    /// writing it has failed.
    #[default]
    Off,
    /// This output file (a frame-timing log or a replay) is open and locked, but nothing has been written because no
    /// game has begun yet.
    Claimed(Output),
    Writing(W),
    /// This output file (a frame-timing log or a replay) is complete, and a background thread is writing its last
    /// bytes.
    Closing(WriteResult),
}

/// The optional files that are written during play: the CSV log of each frame's timing (`--trace`) and the replay
/// (`--record`).
#[derive(Default)]
pub struct Outputs {
    trace_path: PathBuf,
    trace: Stream<Trace<Spool>>,
    recording_path: PathBuf,
    recording: Stream<Recorder<Spool>>,
    /// This is set once the player has been told that the recording is too large for the viewer.
    is_too_large_to_show: bool,
    warnings: Vec<String>,
    failure: Option<Error>,
}

impl Outputs {
    /// Opens and locks the files to be written during play, for whichever a path is given: `trace` for the CSV log of
    /// frame timings, and `recording` for the replay.
    pub fn claim(trace: Option<&Path>, recording: Option<&Path>) -> Result<Self> {
        Ok(Self {
            trace_path: trace.map(Path::to_owned).unwrap_or_default(),
            trace: Stream::claim(trace, trace::FILE_KIND)?,
            recording_path: recording.map(Path::to_owned).unwrap_or_default(),
            recording: Stream::claim(recording, replay::FILE_KIND)?,
            ..Self::default()
        })
    }

    /// Removes and returns the messages for the player about problems with writing the frame-timing log or the replay
    /// file.
    pub fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    /// Adds one frame's measurements to the CSV log of frame timings, if the `--trace` option asked for one.
    pub fn trace(&mut self, sample: Sample, cells: GameCells) {
        let begin = |spool| Trace::new(spool, &trace::COLUMNS);
        let written = self.trace.write(begin, |trace| trace.write_with(sample, |out| cells.write(out)));
        self.keep_failure(written.with_context(|| cannot_write(&self.trace_path)));
    }

    /// Adds to the replay file, if one is being recorded. With `inputs`, it records the step that those inputs made,
    /// which resulted in `world`. Without, it records `world` as the starting point for later steps.
    pub fn record(&mut self, settings: &Settings, frame_speed: Rate, inputs: Option<&Inputs>, world: &World) {
        let begin = |spool| Recorder::new(spool, &settings.player_name);
        let mut written = self.recording.write(begin, |recorder| {
            recorder.set_frame_speed(frame_speed)?;
            match inputs {
                Some(inputs) => recorder.step(inputs, world),
                None => recorder.start(world),
            }
        });
        if !self.is_too_large_to_show
            && matches!(&self.recording, Stream::Writing(recorder) if !recorder.size.can_be_viewed())
        {
            self.is_too_large_to_show = true;
            self.warnings.push(format!(
                "{} has grown too large for `tickhopper replay` to show; it goes on, and `tickhopper verify` can check it",
                self.recording_path.display()
            ));
        }
        if matches!(&self.recording, Stream::Writing(recorder) if recorder.is_full()) {
            let name = self.recording_path.display();
            self.warnings.push(format!("{name} has reached a replay's greatest size, and ends here"));
            written = self.recording.close(Recorder::finish);
        }
        self.keep_failure(written.with_context(|| cannot_write(&self.recording_path)));
    }

    /// Makes the replay, if one is being recorded, go on from `world`. Call it when a game begins or resumes, since
    /// another may have been recorded meanwhile.
    pub fn resume_recording(&mut self, settings: &Settings, frame_speed: Rate, world: &World) {
        if matches!(&self.recording, Stream::Writing(recorder) if !recorder.ends_with(world)) {
            self.record(settings, frame_speed, None, world);
        }
    }

    fn keep_failure(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.warnings.push(format!("{error:#}"));
            self.failure = Some(error);
        }
    }

    /// Waits until the frame-timing log and the replay file are completely written. Returns an error if writing either
    /// failed.
    pub fn finish(self) -> Result<()> {
        let recorded = self.recording.finish(&self.recording_path, Recorder::finish);
        let traced = self.trace.finish(&self.trace_path, |trace| Ok(trace.into_inner()));
        recorded.and(traced)?;
        if let Some(error) = self.failure { Err(error) } else { Ok(()) }
    }
}

impl<W> Stream<W> {
    fn claim(path: Option<&Path>, kind: FileKind) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::Off) };
        Output::claim(path, kind).map(Self::Claimed)
    }

    /// Calls `write` with the output file's writer, which `begin` creates on the first call. After an error the output
    /// is turned off, and later calls do nothing.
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

    /// Starts closing the output file without waiting for the disk. `end` is called to write the writer's last bytes.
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
            Self::Closing(outcome) => outcome.recv()?.with_context(|| cannot_write(path))?,
            Self::Off | Self::Writing(_) => {}
        }
        Ok(())
    }
}
