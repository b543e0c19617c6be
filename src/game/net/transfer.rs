//! Sends a level and a snapshot of its world to a client, in chunks that are repeated until they have all arrived.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::wire::{Chunk, encode};
use crate::game::world::level;
use crate::game::world::sim::{Input, InputByte, InputBytes, Inputs, Level, MAX_PLAYERS, World};

const CHUNK_BYTES: usize = 1024;
/// A client accepts a download of the level and its state from the server in at most this many packets, which is room
/// for the largest level, uncompressed.
const MAX_CHUNKS: u32 = 1536;
const CHUNKS_PER_FRAME: usize = 4;
/// When sending a client the game state in packet-sized pieces, the server cycles through at most this many pieces,
/// starting at the first that the client lacks.
const WINDOW: u32 = 48;

#[derive(Serialize, Deserialize)]
struct Package<'a> {
    slot: u8,
    held: InputBytes,
    deflated_level: &'a [u8],
    snapshot: &'a [u8],
}

/// A snapshot is what the server sends to get a client started: the level, its current state, and which player is the
/// client's.
pub struct Snapshot {
    pub slot: usize,
    /// These are the buttons that each player was holding in the last step before the server copied its game state for
    /// a client.
    pub held: Inputs,
    pub world: World,
}

pub fn deflate(level: &Level) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(level.source.as_bytes(), 3)
}

pub struct Upload {
    bytes: Vec<u8>,
    pub first_missing: u32,
    next: u32,
}

impl Upload {
    pub fn new(slot: usize, held: Inputs, deflated_level: &[u8], world: &World) -> Self {
        let held = held.map(InputByte::from);
        let package = Package { slot: slot as u8, held, deflated_level, snapshot: &world.snapshot() };
        Self { bytes: encode(&package, Vec::new()), first_missing: 0, next: 0 }
    }

    /// Returns the packet-sized pieces of the game state that the server should send a client in this frame. Each is
    /// marked with `epoch`, a number that tells this transfer from earlier ones.
    pub fn chunks(&mut self, epoch: u32) -> Vec<Chunk> {
        let count = self.bytes.len().div_ceil(CHUNK_BYTES) as u32;
        let window = self.first_missing..self.first_missing.saturating_add(WINDOW).min(count);
        let send = |_| {
            let index = if window.contains(&self.next) { self.next } else { window.start };
            self.next = index + 1;
            let bytes = self.bytes.chunks(CHUNK_BYTES).nth(index as usize).unwrap_or_default().to_vec();
            Chunk { epoch, index, count, bytes }
        };
        window.clone().take(CHUNKS_PER_FRAME).map(send).collect()
    }
}

#[derive(Default)]
pub struct Download {
    pub epoch: u32,
    chunks: Vec<Option<Vec<u8>>>,
}

impl Download {
    pub fn add(&mut self, chunk: Chunk) {
        if chunk.epoch > self.epoch && chunk.count <= MAX_CHUNKS {
            *self = Self { epoch: chunk.epoch, chunks: vec![None; chunk.count as usize] };
        }
        if chunk.epoch == self.epoch
            && let Some(place) = self.chunks.get_mut(chunk.index as usize)
        {
            *place = Some(chunk.bytes);
        }
    }

    pub fn first_missing(&self) -> u32 {
        self.chunks.iter().take_while(|chunk| chunk.is_some()).count() as u32
    }

    pub fn is_complete(&self) -> bool {
        !self.chunks.is_empty() && self.chunks.iter().all(Option::is_some)
    }

    /// Decodes the level and game state that a client has finished downloading from the server, and empties the
    /// download buffer. Returns `None` if they are not valid: the level must pass the same checks as a level file.
    pub fn unpack(&mut self) -> Option<Snapshot> {
        let bytes: Vec<u8> = self.chunks.drain(..).flatten().flatten().collect();
        let Package { slot, held, deflated_level, snapshot } = postcard::from_bytes(&bytes).ok()?;
        let source = miniz_oxide::inflate::decompress_to_vec_with_limit(deflated_level, level::MAX_FILE_BYTES).ok()?;
        let level = level::parse(str::from_utf8(&source).ok()?).ok()?;
        let world = World::restore(Arc::new(level), snapshot)?;
        (usize::from(slot) < MAX_PLAYERS).then_some(Snapshot { slot: slot.into(), held: held.map(Input::from), world })
    }
}
