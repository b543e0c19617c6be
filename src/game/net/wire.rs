//! What is in a packet. A handshake goes in the clear; after it each packet carries a tag that
//! only the two ends can make, so no one else can speak for either.
//!
//! ```text
//! client                     server
//!   Hello            ->
//!                    <-  Challenge     a cookie: proves the client's address, and costs no memory
//!   Join             ->                proves the password without sending it
//!                    <-  Chunk ...     the level and a snapshot
//!                    <-  Party         who is there and how they stand, when that changes
//!   Report           <>  Sdat          every frame
//! ```

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::game::platform::MAX_PACKET_BYTES;
use crate::game::world::party::Party;
use crate::game::world::sim::{Input, InputByte, InputBytes, Rules};

/// The version of the protocol, and that of the rules.
pub const VERSION: (u32, u32) = (2, Rules::NEWEST.number());

/// After this long with no packet, either side gives the other up.
pub const TIME_OUT: Duration = Duration::from_secs(10);
/// Bounds what a flood can cost one frame.
pub const MAX_PACKETS_PER_FRAME: usize = 1024;
/// The most frames of input in one packet.
pub const MAX_FRAMES_PER_PACKET: usize = 128;
/// The most frames of input that either side keeps waiting.
pub const MAX_BACKLOG: u64 = 2048;
/// A goodbye gets no answer, so it goes several times.
pub const GOODBYES: usize = 5;
/// All that a client may say: it moves its own player, and neither pauses nor restarts the rest.
pub const CLIENT_INPUTS: Input = Input(Input::BUTTONS.0 | Input::RESPAWN.0);

const HANDSHAKE_MAGIC: &[u8; 4] = b"TkHp";
const TAG_BYTES: usize = 8;

pub type Token = [u8; 16];

/// `Hello` and `Refused` must keep their encoding for ever, so that versions can tell each other
/// that they differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Handshake {
    /// `probe` numbers the tries. The padding makes it longer than any answer, so that a forged
    /// sender's address gains an attacker nothing.
    Hello {
        version: (u32, u32),
        nonce: Token,
        probe: u16,
        padding: [u8; 32],
    },
    Refused {
        nonce: Token,
        reason: Refusal,
    },
    Challenge {
        nonce: Token,
        probe: u16,
        cookie: Token,
    },
    Join {
        nonce: Token,
        cookie: Token,
        name: String,
        proof: [u8; TAG_BYTES],
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    OtherVersion,
    Full,
    WrongPassword,
    Busy,
}

impl Handshake {
    pub fn encode(&self) -> Vec<u8> {
        encode(self, HANDSHAKE_MAGIC.to_vec())
    }

    pub fn decode(packet: &[u8]) -> Option<Self> {
        decode(packet.strip_prefix(HANDSHAKE_MAGIC)?)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToServer {
    Report(Report),
    Bye,
}

/// A client's inputs, and how far it has come. It names no slot: the key decides whose it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Counts up, so that an old or replayed one can be dropped.
    pub serial: u64,
    /// The client's `frame_num`, once it is playing.
    pub frame_num: Option<u64>,
    /// The snapshot that the client has loaded, and the newest frame whose inputs it has.
    pub epoch: u32,
    pub received: u64,
    /// The snapshot that the client is loading, and the first chunk that it lacks.
    pub download: (u32, u32),
    /// The serial of the newest `Party` that the client has.
    pub party: u32,
    pub ping_ms: u16,
    /// The round that the player wants restarted.
    pub vote: Option<u32>,
    /// The client's checksum differed.
    pub wants_snapshot: bool,
    /// The client's own inputs for the frames from `first` on: all that the server has not confirmed.
    pub first: u64,
    pub inputs: Vec<InputByte>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    Sdat(Sdat),
    Chunk(Chunk),
    Party { serial: u32, party: Box<Party> },
    Bye(Farewell),
}

/// Why a server is done with a client.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Farewell {
    HostLeft,
    TimedOut,
    Removed,
}

/// Server data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sdat {
    /// The server's `frame_num`, and the low half of its world's checksum there.
    pub frame: u64,
    pub checksum: u32,
    pub frame_speed: (u32, u32),
    /// The server's real speed, while it does not reach `frame_speed`.
    pub slow_speed: Option<(u32, u32)>,
    /// The newest `frame_num` seen from this client.
    pub echo: Option<u64>,
    /// Frames so far for which this client's input had not come.
    pub late_inputs: u64,
    /// The snapshot that the inputs follow from.
    pub epoch: u32,
    /// Every player's inputs for the frames from `first` on.
    pub first: u64,
    pub inputs: Vec<InputBytes>,
}

/// A piece of a snapshot. Each snapshot sent to a client has a higher epoch than the last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    pub epoch: u32,
    pub index: u32,
    pub count: u32,
    pub bytes: Vec<u8>,
}

/// A message after the handshake. Its direction is part of its tag.
pub trait Message: Serialize + DeserializeOwned {
    const DIRECTION: u8;
}

impl Message for ToServer {
    const DIRECTION: u8 = 1;
}

impl Message for ToClient {
    const DIRECTION: u8 = 2;
}

/// One connection's key. It signs, and does not encrypt.
#[derive(Clone, Copy)]
pub struct SessionKey([u8; 32]);

impl SessionKey {
    pub fn new(password: &str, nonce: &Token, cookie: &Token) -> Self {
        Self(blake3::derive_key("tickhopper session key 1", &[nonce, cookie, password.as_bytes()].concat()))
    }

    /// What a `Join` with this name must carry.
    pub fn proof(&self, name: &str) -> [u8; TAG_BYTES] {
        self.tag(0, name.as_bytes())
    }

    pub fn seal<M: Message>(&self, message: &M) -> Vec<u8> {
        self.sign(M::DIRECTION, encode(message, Vec::new()))
    }

    pub fn sign(&self, direction: u8, mut payload: Vec<u8>) -> Vec<u8> {
        let tag = self.tag(direction, &payload);
        payload.extend(tag);
        payload
    }

    pub fn open<M: Message>(&self, packet: &[u8]) -> Option<M> {
        if packet.len() > MAX_PACKET_BYTES {
            return None;
        }
        let (payload, tag) = packet.split_last_chunk()?;
        let is_genuine = u64::from_le_bytes(*tag) == u64::from_le_bytes(self.tag(M::DIRECTION, payload));
        if is_genuine { decode(payload) } else { None }
    }

    fn tag(&self, direction: u8, payload: &[u8]) -> [u8; TAG_BYTES] {
        let mut tag = [0; TAG_BYTES];
        blake3::Hasher::new_keyed(&self.0).update(&[direction]).update(payload).finalize_xof().fill(&mut tag);
        tag
    }
}

pub fn encode(message: &impl Serialize, start: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(message, start).expect("a message is plain data")
}

fn decode<M: DeserializeOwned>(payload: &[u8]) -> Option<M> {
    if payload.len() <= MAX_PACKET_BYTES { postcard::from_bytes(payload).ok() } else { None }
}
