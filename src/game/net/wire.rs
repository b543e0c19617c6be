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

/// A client and a server must have the same version, which is a pair: that of the protocol, and that of the game's
/// rules.
pub const VERSION: (u32, u32) = (2, Rules::NEWEST.number());

/// A client or a server ends the connection after this long with no packet from the other side.
pub const TIME_OUT: Duration = Duration::from_secs(10);
/// At most this many packets are read in one frame, so that a flood of them cannot stall the game.
pub const MAX_PACKETS_PER_FRAME: usize = 1024;
/// One packet carries the inputs of at most this many frames.
pub const MAX_FRAMES_PER_PACKET: usize = 128;
/// A client or a server buffers the inputs of at most this many frames.
pub const MAX_BACKLOG: u64 = 2048;
/// A packet that announces a disconnection gets no answer, so it is sent this many times in case some are lost.
pub const GOODBYES: usize = 5;
/// A client may send only these inputs: it can move and respawn its own player, but cannot pause or restart the game.
pub const CLIENT_INPUTS: Input = Input(Input::BUTTONS.0 | Input::RESPAWN.0);

const HANDSHAKE_MAGIC: &[u8; 4] = b"TkHp";
const TAG_BYTES: usize = 8;

/// A token is an unpredictable value in the handshake: a client's nonce, or a server's cookie.
pub type Token = [u8; 16];

/// These are the messages with which a client joins a server. `Hello` and `Refused` must never change their encoding,
/// so that any two versions can tell each other that they differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Handshake {
    /// A client opens the handshake with this message, and `probe` numbers its tries. The padding makes it longer than
    /// any answer, so that a forged sender's address cannot be used to amplify traffic.
    Hello { version: (u32, u32), nonce: Token, probe: u16, padding: [u8; 32] },
    /// The server turns a client away with this message.
    Refused { nonce: Token, reason: Refusal },
    /// The server answers a client's `Hello` with this message. The client must send the cookie back to prove its
    /// address.
    Challenge { nonce: Token, probe: u16, cookie: Token },
    /// A client asks to join with this message. `proof` shows that it knows the password, without revealing it.
    Join { nonce: Token, cookie: Token, name: String, proof: [u8; TAG_BYTES] },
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

/// A client sends a report to the server in every frame, with its inputs and what it has received so far. It does not
/// name its player, because the key that signs it shows whose it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// This number goes up with each packet of inputs that a client sends, so that the server can drop an old or
    /// duplicated one.
    pub serial: u64,
    /// This is the client's current frame number, or `None` while it is still joining.
    pub frame_num: Option<u64>,
    /// This is the sequence number of the last snapshot of the world that the client has loaded.
    pub epoch: u32,
    /// The client has every player's inputs up to and including this frame.
    pub received: u64,
    /// This pair is the sequence number of the game snapshot that the client is downloading from the server, and the
    /// index of the first piece of it that the client lacks.
    pub download: (u32, u32),
    /// This is the serial number of the newest list of players and scores (`Party`) that the client has.
    pub party: u32,
    pub ping_ms: u16,
    /// If the client's player votes to restart the level, this is the number of the round (one go at a level) that the
    /// vote is for.
    pub vote: Option<u32>,
    /// This is set when the client's checksum differed from the server's, to ask for a fresh snapshot of the world.
    pub wants_snapshot: bool,
    /// The first entry of `inputs` in this packet from a client is for the frame with this number.
    pub first: u64,
    /// These are the client's own inputs for consecutive frames that the server has not confirmed yet.
    pub inputs: Vec<InputByte>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    Sdat(Sdat),
    Chunk(Chunk),
    Party { serial: u32, party: Box<Party> },
    Bye(ByeReason),
}

/// This enum is the reason that a server gives a client for disconnecting it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ByeReason {
    HostLeft,
    TimedOut,
    Removed,
}

/// An `sdat` (server data) is the packet that the server sends to each client in every frame, with its frame number and
/// every player's inputs. The name comes from Purple Martians, whose timing this game follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sdat {
    /// This is the number of the frame that the server has just stepped.
    pub frame: u64,
    /// These are the low 32 bits of the checksum of the server's world at the packet's frame.
    pub checksum: u32,
    pub frame_speed: (u32, u32),
    /// This is the frame rate that the server really reaches, as a fraction, while it cannot keep up with its set rate.
    pub slow_speed: Option<(u32, u32)>,
    /// This is the newest frame number that the server has received from this client, sent back to measure the round
    /// trip.
    pub echo: Option<u64>,
    /// This counts the frames so far that the server had to step before this client's input for them had arrived.
    pub late_inputs: u64,
    /// The server numbers the snapshots of the game that it sends to a client. This is the number of the one that this
    /// packet's inputs continue from.
    pub epoch: u32,
    /// This is the number of the frame that the first of the packet's `inputs` is for.
    pub first: u64,
    /// These are every player's inputs for consecutive frames that the client has not acknowledged yet.
    pub inputs: Vec<InputBytes>,
}

/// A chunk is one packet's piece of a snapshot of the world. `epoch` numbers the snapshots sent to one client, and
/// `index` numbers the `count` pieces of this one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    pub epoch: u32,
    pub index: u32,
    pub count: u32,
    pub bytes: Vec<u8>,
}

/// This trait marks the messages that are sent after the handshake. A message's direction goes into its signature, so
/// that a packet cannot be reflected back to its sender.
pub trait Message: Serialize + DeserializeOwned {
    const DIRECTION: u8;
}

impl Message for ToServer {
    const DIRECTION: u8 = 1;
}

impl Message for ToClient {
    const DIRECTION: u8 = 2;
}

/// A session key is the secret that the two ends of one connection share. It signs packets, and does not encrypt them.
#[derive(Clone, Copy)]
pub struct SessionKey([u8; 32]);

impl SessionKey {
    pub fn new(password: &str, nonce: &Token, cookie: &Token) -> Self {
        Self(blake3::derive_key("tickhopper session key 1", &[nonce, cookie, password.as_bytes()].concat()))
    }

    /// Returns the signature that a request to join under `name` must carry, to show that the client knows the
    /// password.
    pub fn proof(&self, name: &str) -> [u8; TAG_BYTES] {
        self.tag(0, name.as_bytes())
    }

    /// Encodes a message and signs it, and returns the packet to send.
    pub fn seal<M: Message>(&self, message: &M) -> Vec<u8> {
        self.sign(M::DIRECTION, encode(message, Vec::new()))
    }

    pub fn sign(&self, direction: u8, mut payload: Vec<u8>) -> Vec<u8> {
        let tag = self.tag(direction, &payload);
        payload.extend(tag);
        payload
    }

    /// Checks a packet's signature and decodes its message. Returns `None` if it is forged, damaged or too long.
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
