//! `--trace` and `--record`. If one fails the game goes on, and the run ends with the error.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result};

use crate::net::LinkStats;
use crate::replay::Recorder;
use crate::sim::{Input, Inputs, PIXEL, World};
use crate::spool::Spool;
use crate::timing::{PerfectTimer, Rate};
use crate::view::overlay::FrameCost;

const TRACE_HEADER: &str = "time_ns,frame_num,draw_frame,update_us,draw_us,wait_us,input,world_frame,checksum,\
    player_x,player_y,timer_frames,timer_hundredths,server_sync,frame_speed,server_lead_frames,fps_chase,speed_testing";
const ROWS_PER_FLUSH: u64 = 32;

/// One frame, as the trace has it.
pub struct TraceRow<'a> {
    pub woke_at: Duration,
    pub frame_num: u64,
    pub cost: FrameCost,
    pub input: Input,
    pub confirmed: &'a World,
    pub shown: &'a World,
    pub local: usize,
    pub frame_speed: Rate,
    /// With `server_lead_frames`.
    pub link: Option<(LinkStats, u32)>,
    pub speed_testing: bool,
}

impl TraceRow<'_> {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let FrameCost { wait, update, draw, drawn } = self.cost;
        write!(out, "{},{},{},", self.woke_at.as_nanos(), self.frame_num, u8::from(drawn))?;
        write!(
            out,
            "{},{},{},{},",
            update.as_micros(),
            draw.as_micros(),
            wait.as_micros(),
            (self.input & Input::BUTTONS).0
        )?;
        write!(out, "{},{:016x},", self.confirmed.frame, self.confirmed.checksum())?;
        match self.shown.players[self.local] {
            Some(player) => write!(out, "{},{},", player.pos.x.div_euclid(PIXEL), player.pos.y.div_euclid(PIXEL))?,
            None => write!(out, ",,")?,
        }
        let timer = PerfectTimer::new(self.frame_speed, self.shown.timer_frames);
        write!(out, "{},{},", timer.frames(), timer.hundredths())?;
        let decimal = |rate: Rate| (rate.as_f64() * 1e6).round() / 1e6;
        match self.link {
            Some((link, lead)) => {
                write!(out, "{},{},{lead},{},", link.server_sync, decimal(self.frame_speed), decimal(link.fps_chase))?
            }
            None => write!(out, ",{},,,", decimal(self.frame_speed))?,
        }
        writeln!(out, "{}", u8::from(self.speed_testing))
    }
}

/// Each file is begun with the first game, so a run that never starts destroys no older one.
#[derive(Default)]
pub struct Outputs {
    trace: Option<(PathBuf, Option<Spool>)>,
    recording: Option<(PathBuf, Option<Recorder<Spool>>)>,
    /// What the player should be told, for the caller to take.
    pub troubles: Vec<String>,
    failure: Option<Error>,
}

impl Outputs {
    pub fn new(trace: Option<PathBuf>, record: Option<PathBuf>) -> Result<Self> {
        for path in trace.iter().chain(&record) {
            let is_new = !path.exists();
            File::options().append(true).create(true).open(path).with_context(|| cannot_write(path))?;
            if is_new {
                fs::remove_file(path).with_context(|| cannot_write(path))?;
            }
        }
        Ok(Self {
            trace: trace.map(|path| (path, None)),
            recording: record.map(|path| (path, None)),
            ..Self::default()
        })
    }

    pub fn trace(&mut self, row: &TraceRow) {
        let Some((path, spool)) = &mut self.trace else { return };
        let mut write = || {
            let spool = match spool {
                Some(spool) => spool,
                None => {
                    let spool = spool.insert(Spool::create(path)?);
                    writeln!(spool, "{TRACE_HEADER}")?;
                    spool
                }
            };
            row.write(spool)?;
            if row.frame_num.is_multiple_of(ROWS_PER_FLUSH) { spool.flush() } else { Ok(()) }
        };
        if let Err(error) = write().with_context(|| cannot_write(path)) {
            self.trace = None;
            self.fail(error);
        }
    }

    /// The world after a step with `inputs`, or with none, a world that later steps start from.
    pub fn record(&mut self, frame_speed: Rate, inputs: Option<&Inputs>, world: &World) {
        let Some((path, recorder)) = &mut self.recording else { return };
        let mut write = || {
            let recorder = match recorder {
                Some(recorder) => recorder,
                None => recorder.insert(Recorder::new(Spool::create(path)?)?),
            };
            recorder.set_frame_speed(frame_speed)?;
            match inputs {
                Some(inputs) => recorder.step(inputs, world)?,
                None => recorder.start(world)?,
            }
            io::Result::Ok(recorder.is_full())
        };
        match write().with_context(|| cannot_write(path)) {
            Ok(false) => {}
            Ok(true) => {
                self.troubles.push(format!("{} has reached a replay's greatest size, and ends here", path.display()));
                self.finish_recording().unwrap_or_else(|error| self.fail(error));
            }
            Err(error) => {
                self.recording = None;
                self.fail(error);
            }
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.finish_recording().and(finish(self.trace, Spool::finish)).and(self.failure.map_or(Ok(()), Err))
    }

    fn finish_recording(&mut self) -> Result<()> {
        finish(self.recording.take(), |recorder| recorder.finish()?.finish())
    }

    fn fail(&mut self, error: Error) {
        self.troubles.push(format!("{error:#}"));
        self.failure = Some(error);
    }
}

fn finish<T>(output: Option<(PathBuf, Option<T>)>, close: impl FnOnce(T) -> io::Result<()>) -> Result<()> {
    match output {
        Some((path, Some(file))) => close(file).with_context(|| cannot_write(&path))?,
        Some((path, None)) => log::warn!("nothing was played, so {} was not written", path.display()),
        None => {}
    }
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
