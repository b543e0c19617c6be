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

/// How every replay begins.
pub const MAGIC: &[u8; 8] = b"TICKHOP\x1a";
pub const FILE_KIND: FileKind = FileKind { name: "a replay", begins_with: MAGIC };
pub const MAX_FILE_BYTES: u64 = 256 << 20;
const HEADER_BYTES: usize = 16;
const FORMAT_VERSION: u32 = 2;
/// The most frames in a block, and so between two checksums.
pub const BLOCK_FRAMES: u64 = 200;

/// The order of these is part of the format: add to the end only.
#[derive(Serialize, Deserialize)]
pub enum Block<'a> {
    /// `frame_speed` from here on, as a fraction.
    Speed(u32, u32),
    /// A level from its start, or from a snapshot where a client joined in the middle.
    Start { level: &'a str, frame: u64, snapshot: Option<&'a [u8]> },
    /// Inputs with the number of frames that they were held, and the checksum after the last.
    Frames { runs: Vec<(u8, InputBytes)>, checksum: [u8; 8] },
    /// The assists from here on, as the bits of an input. They are the same for every player.
    Assists(u16),
    /// Who made the recording.
    Player(&'a str),
    /// The levels from here on are read as under this version of the rules, and not the header's.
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

    /// An empty block marks the end.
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

/// The file stops before its end mark, after this many bytes.
#[derive(Clone, Copy, Debug)]
pub struct CutShort(usize);

impl fmt::Display for CutShort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the replay is cut short: it stops after {} bytes", self.0)
    }
}

impl std::error::Error for CutShort {}

/// The newest rules of the game that made a replay. Its levels are read as that game read them.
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

/// Little-endian.
fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// Hands each whole block after the header to `visit`, in order. If the file is [`CutShort`], that
/// error comes after the last of them.
pub fn read_blocks<'a>(bytes: &'a [u8], mut visit: impl FnMut(Block<'a>) -> Result<()>) -> Result<()> {
    let mut rest = bytes;
    let mut take = |count: usize| rest.split_off(..count).ok_or(CutShort(bytes.len()));
    take(HEADER_BYTES)?;

    let mut hash = 0;
    for index in 1_u64.. {
        let altered = || format!("the replay is altered or damaged: block {index} fails its check");
        // The length stands twice, so that a damaged one is not taken for a file cut short.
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

/// A replay's blocks under good hashes, so that a fuzzer gets past them.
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
