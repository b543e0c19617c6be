//! Writing a replay as a game goes on.

use std::io::{self, Write};
use std::mem;
use std::sync::Arc;

use super::MAX_FILE_BYTES;
use super::format::{BLOCK_FRAMES, Block, Writer};
use crate::sim::{DESIGN_FPS, Input, InputByte, InputBytes, Inputs, Level, Rules, World};
use crate::timing::Rate;

/// Leaves room under the file limit for one more level and the end mark.
const FULL_AT: u64 = MAX_FILE_BYTES - (8 << 20);

pub struct Recorder<W> {
    writer: Writer<W>,
    rules: Rules,
    frame_speed: Rate,
    runs: Vec<(u8, InputBytes)>,
    /// The frames in `runs`, and the checksum after the last of them.
    frames: u64,
    checksum: u64,
}

impl<W: Write> Recorder<W> {
    /// Every world that it is shown must run under `rules`.
    pub fn new(out: W, rules: Rules) -> io::Result<Self> {
        Ok(Self {
            writer: Writer::new(out, rules)?,
            rules,
            frame_speed: Rate::hz(DESIGN_FPS),
            runs: Vec::new(),
            frames: 0,
            checksum: 0,
        })
    }

    /// Whether to finish now, while the file is one that the game will still open.
    pub fn is_full(&self) -> bool {
        self.writer.written > FULL_AT
    }

    /// The steps that follow start from `world`.
    pub fn start(&mut self, world: &World) -> io::Result<()> {
        if world.rules() != self.rules {
            return Err(io::Error::other("one replay cannot hold games under two versions of the rules"));
        }
        self.flush()?;
        let snapshot = world.snapshot();
        self.writer.write(&Block::Start {
            level: &world.level().source,
            frame: world.frame,
            snapshot: (!world.is_at_start()).then_some(&snapshot),
        })
    }

    pub fn set_frame_speed(&mut self, frame_speed: Rate) -> io::Result<()> {
        if mem::replace(&mut self.frame_speed, frame_speed) == frame_speed {
            return Ok(());
        }
        self.flush()?;
        let (ticks, seconds) = frame_speed.fraction();
        self.writer.write(&Block::Speed(ticks, seconds))
    }

    /// One step, with the world that it led to.
    pub fn step(&mut self, inputs: &Inputs, world: &World) -> io::Result<()> {
        let inputs = inputs.map(InputByte::from);
        match self.runs.last_mut() {
            Some((count, last)) if *last == inputs => *count += 1,
            _ => self.runs.push((1, inputs)),
        }
        self.frames += 1;
        self.checksum = world.checksum();
        if self.frames == BLOCK_FRAMES { self.flush() } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.flush()?;
        self.writer.finish()
    }

    fn flush(&mut self) -> io::Result<()> {
        if mem::take(&mut self.frames) == 0 {
            return Ok(());
        }
        self.writer.write(&Block::Frames { runs: mem::take(&mut self.runs), checksum: self.checksum.to_le_bytes() })
    }
}

/// The replay of one player's run from the start of a level.
pub fn of_run(level: &Arc<Level>, run: &[Input]) -> io::Result<Vec<u8>> {
    let mut world = World::new(level.clone(), 0);
    let mut recorder = Recorder::new(Vec::new(), level.rules)?;
    recorder.start(&world)?;
    for input in run {
        world.step(&input.alone(), &mut Vec::new());
        recorder.step(&input.alone(), &world)?;
    }
    recorder.finish()
}
