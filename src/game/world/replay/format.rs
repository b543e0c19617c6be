//! The bytes of a replay file. `docs/replays.md` describes them.
//!
//! A file is written front to back and never revisited, so a server can record for days. Each
//! block's hash is seeded with the one before, so a change anywhere shows.

use std::fmt;
use std::io::{self, Write};

use anyhow::{Context, Error, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::game::files::NewerVersion;
use crate::game::files::output::FileKind;
use crate::game::world::sim::{InputBytes, Rules};

/// Every replay file begins with these bytes.
pub const MAGIC: &[u8; 8] = b"TICKHOP\x1a";
pub const FILE_KIND: FileKind = FileKind { name: "a replay", begins_with: MAGIC };
/// A larger replay file than this is refused. The size is enough for more than a week of eight busy players.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
const HEADER_BYTES: usize = 16;
const FORMAT_VERSION: u32 = 2;
/// One block (record) of a replay file holds the inputs of at most this many frames, so a checksum of the game's state
/// is stored at least this often.
pub const BLOCK_FRAMES: u64 = 200;

/// A block is one record of a replay file. The order of the variants is part of the file format, so add new ones only
/// at the end.
#[derive(Serialize, Deserialize)]
pub enum Block<'a> {
    /// This record of a replay file sets the frame rate from here on, as a number of frames per number of seconds.
    Speed(u32, u32),
    /// This record of a replay file starts a level, given as text. It includes a snapshot of the game's state if play
    /// began in the middle, as when a client joins.
    Start { level: &'a str, frame: u64, snapshot: Option<&'a [u8]> },
    /// This record of a replay file holds run-length encoded inputs (a count of frames, and the inputs held for them),
    /// and the checksum of the game's state after the last frame.
    Frames { runs: Vec<(u8, InputBytes)>, checksum: [u8; 8] },
    /// This record of a replay file sets which assists (options that make the game easier) are on for every player from
    /// here on, as the bits of an `Input`.
    Assists(u16),
    /// This record of a replay file names the player who made the recording.
    Player(&'a str),
    /// This record of a replay file says that later levels are parsed under this version of the game's rules, instead
    /// of the version in the file's header.
    Reading(u32),
}

impl Block<'_> {
    pub fn frames(&self) -> u64 {
        match self {
            Self::Frames { runs, .. } => runs.iter().map(|&(count, _)| u64::from(count)).sum(),
            _ => 0,
        }
    }
}

pub struct Writer<W> {
    out: W,
    hash: u64,
    pub written: u64,
}

impl<W: Write> Writer<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        let header = [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &Rules::NEWEST.number().to_le_bytes()].concat();
        out.write_all(&header)?;
        Ok(Self { out, hash: 0, written: header.len() as u64 })
    }

    pub fn write(&mut self, block: &Block) -> io::Result<()> {
        self.write_payload(&postcard::to_stdvec(block).map_err(io::Error::other)?)
    }

    /// Writes the empty record that marks the end of a replay file, and returns the underlying writer.
    pub fn finish(mut self) -> io::Result<W> {
        self.write_payload(&[])?;
        Ok(self.out)
    }

    fn write_payload(&mut self, payload: &[u8]) -> io::Result<()> {
        self.hash = xxh3_64_with_seed(payload, self.hash);
        let length = payload.len() as u32;
        let block = [&length.to_le_bytes()[..], &(!length).to_le_bytes(), payload, &self.hash.to_le_bytes()].concat();
        self.written += block.len() as u64;
        self.out.write_all(&block)?;
        self.out.flush()
    }
}

/// This error means that a replay file stops before its end mark. The number is the file's length in bytes.
#[derive(Clone, Copy, Debug)]
pub struct CutShort(usize);

impl fmt::Display for CutShort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the replay is cut short: it stops after {} bytes", self.0)
    }
}

impl std::error::Error for CutShort {}

/// Checks a replay file's header, and returns the version of the game's rules that was the newest when it was recorded.
/// That version decides how the replay's levels are parsed.
pub fn read_header(bytes: &[u8]) -> Result<Rules> {
    ensure!(bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]), "this is not a Tickhopper replay");
    let header = bytes.get(..HEADER_BYTES).ok_or(CutShort(bytes.len()))?;
    let version = |what: &'static str, offset: usize, newest: u32| match number(&header[offset..][..4]) as u32 {
        0 => bail!("the replay is altered: its {what} is 0"),
        found if found > newest => {
            Err(Error::new(NewerVersion { what, found, newest }).context("the replay is too new, or altered"))
        }
        found => Ok(found),
    };
    version("format version", MAGIC.len(), FORMAT_VERSION)?;
    let rules = version("rules version", MAGIC.len() + 4, Rules::NEWEST.number())?;
    Rules::from_number(rules).context("the replay's rules version is unknown")
}

/// Decodes up to eight bytes as a little-endian number.
fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// Calls `visit` with each complete block (record) of a replay file, in order, after checking its hash. If the file was
/// cut off, it returns the error [`CutShort`] after visiting the last complete block.
pub fn read_blocks<'a>(bytes: &'a [u8], mut visit: impl FnMut(Block<'a>) -> Result<()>) -> Result<()> {
    let mut rest = bytes;
    let mut take = |count: usize| rest.split_off(..count).ok_or(CutShort(bytes.len()));
    take(HEADER_BYTES)?;

    let mut hash = 0;
    for index in 1_u64.. {
        let altered = || format!("the replay is altered or damaged: block {index} fails its check");
        // The length is stored twice, so that a damaged one is not mistaken for a file that was cut off.
        let length = number(take(4)?);
        ensure!(length ^ number(take(4)?) == u64::from(u32::MAX), altered());
        let payload = take(length as usize)?;
        hash = xxh3_64_with_seed(payload, hash);
        ensure!(number(take(8)?) == hash, altered());
        if payload.is_empty() {
            break;
        }
        match postcard::from_bytes::<Block>(payload) {
            Ok(block) if block.frames() <= BLOCK_FRAMES => visit(block)?,
            _ => bail!(altered()),
        }
    }
    ensure!(rest.is_empty(), "the replay is altered: there are {} bytes after its end", rest.len());
    Ok(())
}

/// Returns a copy of a replay with a valid header and valid hashes, so that a fuzzer's changes get past those checks.
#[cfg(any(test, feature = "lab"))]
pub fn resealed(bytes: &[u8]) -> Vec<u8> {
    let reseal = || {
        let (mut writer, mut rest) = (Writer::new(Vec::new())?, bytes.get(HEADER_BYTES..).unwrap_or_default());
        while let Some((length, tail)) = rest.split_first_chunk()
            && let Some((block, tail)) = tail.split_at_checked(u32::from_le_bytes(*length) as usize + 12)
            && block.len() > 12
        {
            writer.write_payload(&block[4..block.len() - 8])?;
            rest = tail;
        }
        writer.finish()
    };
    reseal().unwrap_or_default()
}
