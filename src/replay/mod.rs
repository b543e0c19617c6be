//! Replays: the level, every frame's inputs, and checksums along the way.

mod format;
mod record;
#[cfg(any(test, feature = "lab"))]
pub mod slack;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use crate::sim::{DESIGN_FPS, Event, Inputs, World};
use crate::timing::{PerfectTimer, Rate};
use crate::{level, text};
use format::Block;

pub use record::{Recorder, of_run};

/// More than a week of eight busy players.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// A replay that is whole and unaltered. Whether it reproduces shows when it is played.
pub struct Replay {
    bytes: Vec<u8>,
    frames: u64,
}

/// The world after one step of a replay, or with no `inputs`, at the start of a level.
pub struct Moment<'a> {
    pub world: &'a World,
    pub frame_speed: Rate,
    pub inputs: Option<&'a Inputs>,
    pub events: &'a [Event],
}

/// What `verify` prints.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub frames: u64,
    pub levels_finished: u64,
    /// The finished levels' times added up, or with none finished, the timer at the end.
    pub hundredths: u64,
    pub checksum: u64,
}

impl Replay {
    pub fn open(path: &Path) -> Result<Self> {
        Self::from_bytes(text::read_limited(path, MAX_FILE_BYTES)?).with_context(|| path.display().to_string())
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        let mut frames = 0;
        format::read(&bytes, |block| {
            frames += block.frames();
            Ok(())
        })?;
        Ok(Self { bytes, frames })
    }

    /// Steps through the whole replay, and fails at the first checksum that differs.
    pub fn play(&self, mut visit: impl FnMut(Moment) -> Result<()>) -> Result<()> {
        let mut current = None;
        let mut frame_speed = Rate::hz(DESIGN_FPS);
        let mut events = Vec::new();
        format::read(&self.bytes, |block| match block {
            Block::Speed(ticks, seconds) => {
                frame_speed =
                    format::frame_speed(ticks, seconds).context("the replay's frame_speed is out of range")?;
                Ok(())
            }
            Block::Start { level, frame, snapshot } => {
                let level = level::parse(level)
                    .map_err(|mistakes| anyhow!("the replay's level has a mistake at {}", mistakes[0]))?;
                let fresh = World::new(Arc::new(level), frame);
                let world = World::restore(fresh.level().clone(), snapshot.unwrap_or(&fresh.snapshot()));
                let world = current.insert(world.context("the replay starts from an impossible world")?);
                visit(Moment { world, frame_speed, inputs: None, events: &[] })
            }
            Block::Frames { runs, checksum } => {
                let world = current.as_mut().context("the replay has no level")?;
                for (count, inputs) in &runs {
                    for _ in 0..*count {
                        events.clear();
                        world.step(inputs, &mut events);
                        visit(Moment { world, frame_speed, inputs: Some(inputs), events: &events })?;
                    }
                }
                ensure!(
                    world.checksum().to_le_bytes() == checksum,
                    "the replay does not reproduce: its checksum differs at frame {}",
                    world.frame
                );
                Ok(())
            }
        })?;
        current.map(drop).context("the replay is empty: no level was played")
    }

    pub fn verify(&self) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        let mut was_finished = false;
        self.play(|Moment { world, frame_speed, inputs, .. }| {
            let time = PerfectTimer::new(frame_speed, world.timer_frames).hundredths();
            outcome.frames += u64::from(inputs.is_some());
            if outcome.levels_finished == 0 {
                outcome.hundredths = time;
            } else if world.is_finished() && !was_finished {
                outcome.hundredths = outcome.hundredths.saturating_add(time);
            }
            outcome.levels_finished += u64::from(world.is_finished() && !was_finished);
            was_finished = world.is_finished();
            if outcome.frames == self.frames {
                outcome.checksum = world.checksum();
            }
            Ok(())
        })?;
        Ok(outcome)
    }
}
