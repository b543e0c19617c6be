//! What is in a packet. A handshake goes in the clear; after it each packet carries a tag that
//! only the two ends can make, so no one else can speak for either.
//!
//! ```text
//! client                     server
//!   Hello            ->
//!                    <-  Challenge     a cookie: proves the client's address, and costs no memory
//!   Join             ->                proves the password without sending it, and says which player this is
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

/// A client can join a server only if both have the same pair of version numbers: that of the network protocol, and
/// that of the simulation's behaviour (its physics and game logic).
pub const VERSION: (u32, u32) = (4, Rules::NEWEST.number());
/// A client of an earlier protocol knows no refusal after [`Refusal::Busy`].
pub const FIRST_TO_HEAR_OF_UPDATES: u32 = 4;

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

/// A token is an unpredictable value that is exchanged while a client joins a server. The client picks one (a nonce) to
/// recognise the server's answers, and the server picks one (a cookie) to check the client's address.
pub type Token = [u8; 16];

/// These are the messages with which a client joins a server. `Hello` and `Refused` must never change their encoding,
/// so that any two versions can tell each other that they differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Handshake {
    /// A client that wants to join sends the server this message first, and `probe` numbers its tries. The padding
    /// makes it longer than any answer, so that a forged sender's address cannot be used to amplify traffic.
    Hello { version: (u32, u32), nonce: Token, probe: u16, padding: [u8; 32] },
    /// The server turns a client away with this message.
    Refused { nonce: Token, reason: Refusal },
    /// The server answers a client's `Hello` with this message. The client must send the cookie back to prove its
    /// address. `server_id` is random, and stays the same for as long as the server runs.
    Challenge { nonce: Token, probe: u16, cookie: Token, server_id: Token },
    /// A client asks to join with this message. `proof` shows that it knows the password, without revealing it.
    /// `masked_ticket` is the player's [`seat_ticket`], hidden from anyone who does not know the password.
    Join { nonce: Token, cookie: Token, name: String, masked_ticket: Token, proof: [u8; TAG_BYTES] },
}

/// Returns the ticket by which a server knows a player who comes back. It is made from the secret that the player's game
/// keeps, and differs for each server, so that no host learns anything that is of use in another's game.
pub fn seat_ticket(player_secret: &Token, server_id: &Token) -> Token {
    let hash = blake3::derive_key("tickhopper seat ticket 1", &[*player_secret, *server_id].concat());
    std::array::from_fn(|index| hash[index])
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    /// The host is the older side. Before protocol 4 it meant either side, and every such host is older now.
    OtherVersion,
    Full,
    WrongPassword,
    Busy,
    HostIsNewer,
    NotNearby,
    TooManyTries,
    Removed,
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

/// This is the packet that a client sends to the server in every frame, with its player's inputs and an acknowledgement
/// of what it has received. The server tells which player it is from by its signature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// This number goes up with each packet of inputs that a client sends, so that the server can drop an old or
    /// duplicated one.
    pub serial: u64,
    /// This is the client's current frame number, or `None` while it is still joining.
    pub frame_num: Option<u64>,
    /// The server numbers the full copies of the game state that it sends to a client. This is the number of the last
    /// one that the client has loaded.
    pub epoch: u32,
    /// The client has acknowledged receiving all the players' inputs from the server up to and including this frame.
    pub received: u64,
    /// This tells the server how far the client's download of the game state has got: the number that identifies the
    /// transfer, and the index of the first piece that the client lacks.
    pub download: (u32, u32),
    /// This is the version number of the newest list of players and scores that the client has acknowledged receiving.
    pub party: u32,
    pub ping_ms: u16,
    /// This is the client's vote to restart the level, as the number of the round (one go at a level) that it was cast
    /// in, or `None` if the client is not voting.
    pub vote: Option<u32>,
    /// A client sets this to ask the server for a fresh copy of the game state, when a checksum shows that its own is
    /// out of sync.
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
    /// The same player has joined again, while this client was silent.
    Replaced,
}

/// This is the "server data" packet that the server sends to each client in every frame, with its frame number and
/// every player's inputs. The name comes from Purple Martians, a game whose timing this one follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sdat {
    /// This is the number of the frame that the server has just stepped.
    pub frame: u64,
    /// These are the low 32 bits of the checksum of the server's game state at this packet's frame. The client compares
    /// them with its own to detect that it is out of sync.
    pub checksum: u32,
    pub frame_speed: (u32, u32),
    /// This is the frame rate that the server really reaches, as (frames, seconds), if it cannot keep up with its set
    /// rate. It is `None` if the server keeps up.
    pub slow_speed: Option<(u32, u32)>,
    /// This is the newest frame number that the server has received from this client, sent back to measure the round
    /// trip. It is `None` while the client is still joining.
    pub echo: Option<u64>,
    /// This counts the frames so far that the server had to step before this client's input for them had arrived.
    pub late_inputs: u64,
    /// The server numbers the full copies of the game state that it sends to a client. This is the number of the one
    /// that this packet's inputs continue from.
    pub epoch: u32,
    /// The first entry of `inputs` in this packet from the server is for the frame with this number.
    pub first: u64,
    /// These are every player's inputs for consecutive frames that the client has not acknowledged yet.
    pub inputs: Vec<InputBytes>,
}

/// This is one packet's piece of the level and game state that the server is sending to a client. `epoch` numbers such
/// transfers to that client, and `index` says which of this transfer's `count` pieces it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    pub epoch: u32,
    pub index: u32,
    pub count: u32,
    pub bytes: Vec<u8>,
}

/// This trait marks the signed messages that a client and a server exchange once the client has joined. A message's
/// direction goes into its signature, so that a packet cannot be reflected back to its sender.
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

    /// Returns the signature that a client's request to join a server as the player `name` must carry, to show that the
    /// client knows the server's password.
    pub fn proof(&self, name: &str, masked_ticket: &Token) -> [u8; TAG_BYTES] {
        self.tag(0, &[masked_ticket, name.as_bytes()].concat())
    }

    /// Hides a ticket from those who lack this key, or reveals one that was hidden with it.
    pub fn mask(&self, ticket: &Token) -> Token {
        let mask = blake3::derive_key("tickhopper ticket mask 1", &self.0);
        std::array::from_fn(|index| ticket[index] ^ mask[index])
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
