//! The fuzz targets. Each covers one parser of untrusted bytes, and everything that the game then does with the result.
//! None may panic, hang or use unbounded memory. `scripts/fuzz` runs them under libFuzzer, and the test below runs them
//! on seeded random bytes and mutated samples.

mod document;

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::report;
use crate::game::files::text;
use crate::game::net::wire::{Chunk, Handshake, Message, SessionKey, ToClient, ToServer};
use crate::game::net::{Client, JoinState, Joining, Server};
use crate::game::platform::{LinkConditions, Socket};
use crate::game::storage::config;
use crate::game::storage::saves::{self, Progress};
use crate::game::view::overlays::{hud, timing_overlay};
use crate::game::view::{Canvas, DrawOptions, Forecast, Roster, WorldView};
use crate::game::world::replay::{Label, Replay, Run, Timeline};
use crate::game::world::sim::{Bot, Input, Level, MAX_PLAYERS, World};
use crate::game::world::{level, replay};
use crate::timing::{PerfectTimer, Rate, TimeFactor};

/// Embeds the named file of `tests/samples` in the program as bytes, to serve as a valid input for a fuzzer.
macro_rules! sample {
    ($name:literal) => {
        include_bytes!(concat!("../../../../tests/samples/", $name))
    };
}

const LEVEL: &str = include_str!("../../../../tests/samples/level-v2.txt");

/// A `Target` is one fuzz target: a parser of untrusted bytes, together with a valid input for it.
pub struct Target {
    /// This is the name by which `scripts/fuzz` selects the fuzz target.
    pub name: &'static str,
    /// This function passes arbitrary bytes to the parser that is being fuzzed, and uses whatever was parsed.
    pub feed: fn(&[u8]),
    /// This function returns a valid input, which the fuzzer mutates to make others.
    pub sample: fn() -> Vec<u8>,
}

/// `TARGETS` lists every fuzz target, one for each kind of file or packet that the game reads.
pub const TARGETS: [Target; 9] = [
    Target { name: "config", feed: feed_config, sample: || include_bytes!("../../../../assets/default.ini").into() },
    Target { name: "level", feed: feed_level, sample: || LEVEL.into() },
    Target { name: "document", feed: document::feed, sample: || document::sample(LEVEL) },
    Target { name: "progress", feed: feed_progress, sample: || sample!("progress-v3.txt").into() },
    Target { name: "window", feed: feed_window, sample: || sample!("window-v1.txt").into() },
    Target { name: "replay", feed: feed_replay, sample: || sample!("replay-v2.replay").into() },
    Target { name: "trace", feed: feed_trace, sample: || sample!("trace.csv")[..2000].into() },
    Target { name: "snapshot", feed: feed_snapshot, sample: || play(World::new(sample_level(), 0), 90).snapshot() },
    Target { name: "packets", feed: feed_packets, sample: sample_packets },
];

fn sample_level() -> Arc<Level> {
    Arc::new(level::parse(LEVEL).expect("the sample is valid"))
}

fn feed_config(bytes: &[u8]) {
    if let Ok((settings, _)) = config::parse("fuzz.ini", bytes) {
        let again = config::parse("printed.ini", settings.to_string().as_bytes()).expect("what is printed reads back");
        assert_eq!(again.0, settings);
    }
}

fn feed_level(bytes: &[u8]) {
    if let Ok(level) = level::parse(&text::decode(bytes)) {
        let world = play(World::new(Arc::new(level), 0), 40);
        let restored = World::restore(world.level().clone(), &world.snapshot());
        assert!(restored.is_some(), "a world that play led to is sound");
    }
}

fn feed_progress(bytes: &[u8]) {
    if let Ok(progress) = Progress::parse(bytes.into()) {
        let again = Progress::parse(progress.to_string().into()).expect("what is saved reads back");
        assert_eq!((again.total_cogs(), again.next_floor()), (progress.total_cogs(), progress.next_floor()));
    }
}

fn feed_window(bytes: &[u8]) {
    if let Ok(placement) = saves::parse_placement(bytes.into()) {
        assert_eq!(saves::parse_placement(saves::placement_text(placement).into()).ok(), Some(placement));
    }
}

fn feed_snapshot(bytes: &[u8]) {
    if let Some(world) = World::restore(sample_level(), bytes) {
        play(world, 10);
    }
}

/// Fuzzes the replay reader. Almost any mutation breaks a replay's hashes and is rejected at once, so the bytes are
/// also tried with their hashes recomputed.
fn feed_replay(bytes: &[u8]) {
    for replay in [bytes.into(), replay::resealed(bytes)].map(Replay::from_bytes).into_iter().flatten() {
        drop((replay.verify(), Run::best_in(&replay, None), Label::of(&replay).map(|label| label.file_stem())));
        if let Ok(mut timeline) = Timeline::new(&replay) {
            for position in [usize::MAX, 1, 0] {
                timeline.seek(position, &mut Vec::new());
            }
        }
    }
}

fn feed_trace(bytes: &[u8]) {
    drop(report::summarize(bytes));
}

/// Checks that a fuzzed `world` can be played and drawn without a panic: lets eight bots play in it for `frames` steps,
/// draws it before and after, and returns the resulting world.
fn play(mut world: World, frames: usize) -> World {
    let mut bots: [Bot; MAX_PLAYERS] = std::array::from_fn(|seed| Bot::new(seed as u64));
    draw(&world, &Roster::SOLO);
    for _ in 0..frames {
        world.step(&std::array::from_fn(|slot| bots[slot].input(&world, slot) | Input::PRESENT), &mut Vec::new());
    }
    draw(&world, &Roster::SOLO);
    world
}

fn draw(world: &World, roster: &Roster) {
    let (mut canvas, mut view) = (Canvas::new(), WorldView::default());
    view.update(world, roster, &[]);
    let options = DrawOptions {
        has_words: false,
        screen_shake: true,
        bullet_time_tint: true,
        free_corner: (0, 0),
        key_names: &[Default::default()],
    };
    let forecast = Forecast::new(world, 0.5, [world.held_inputs()]);
    view.draw(&mut canvas, world, roster, &forecast, &TimeFactor::new(), options);
    hud::draw(&mut canvas, world, roster, PerfectTimer::new(Rate::hz(40), world.timer_frames));
    timing_overlay::draw_clocks(&mut canvas, world);
}

type Queue = Arc<Mutex<VecDeque<Vec<u8>>>>;

/// A `Pipe` is an in-memory socket that never loses or delays a packet, and keeps a copy of every packet that it sends.
struct Pipe {
    inbox: Queue,
    outboxes: [Queue; 2],
}

fn push(queue: &Queue, packet: Vec<u8>) {
    queue.lock().expect("no thread shares it").push_back(packet);
}

impl Socket for Pipe {
    fn send(&mut self, _: SocketAddr, packet: Vec<u8>) {
        for outbox in &self.outboxes {
            push(outbox, packet.clone());
        }
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        Some(((Ipv4Addr::LOCALHOST, 1).into(), self.inbox.lock().ok()?.pop_front()?))
    }

    fn set_conditions(&mut self, _: LinkConditions) {}
}

/// A `Wiretap` is a server and a client that play together over an in-memory link. It knows their session key, so a
/// test can forge any packet to either of them.
pub(crate) struct Wiretap {
    pub server: Server,
    pub client: Option<Box<Client>>,
    pub key: SessionKey,
    pub now: Duration,
    /// These queues hold the packets that are waiting to be received in a test's in-memory network: index 0 for the
    /// server, and 1 for the client.
    inboxes: [Queue; 2],
    copies: [Queue; 2],
    frame_num: u64,
}

impl Wiretap {
    pub fn new() -> Self {
        let (inboxes, copies): ([Queue; 2], [Queue; 2]) = Default::default();
        let pipe = |end: usize| {
            let outboxes = [inboxes[1 - end].clone(), copies[1 - end].clone()];
            Box::new(Pipe { inbox: inboxes[end].clone(), outboxes })
        };
        let server = Server::new(pipe(0), sample_level(), "", Some("Host"), crate::game::view::look_of);
        let mut joining =
            Joining::new(Duration::ZERO, pipe(1), vec![(Ipv4Addr::LOCALHOST, 1).into()], "Guest", "", [1; 16]);
        let key = SessionKey::new("", &[0; 16], &[0; 16]);
        let mut tap = Self { server, client: None, key, now: Duration::ZERO, inboxes, copies, frame_num: 0 };
        let client = loop {
            match joining.poll(tap.now, 1).expect("the link is perfect") {
                JoinState::Joined(client) => break client,
                JoinState::Waiting(waiting) => joining = *waiting,
            }
            tap.frame();
        };
        for packet in tap.sent_to(0) {
            if let Some(Handshake::Join { nonce, cookie, .. }) = Handshake::decode(&packet) {
                tap.key = SessionKey::new("", &nonce, &cookie);
            }
        }
        tap.frame_num = client.first_frame_num();
        tap.client = Some(client);
        tap.run_frames(12);
        tap
    }

    /// Runs one frame of this test's server and then of its client. A client that fails is dropped, as in the game.
    pub fn frame(&mut self) {
        self.now += Rate::hz(40).period();
        self.frame_num += 1;
        self.server.frame(self.now, Rate::hz(40), Input::NONE, &mut Vec::new());
        let Some(client) = &mut self.client else { return };
        match client.frame(self.now, self.frame_num, 1, Input::NONE, &mut Vec::new(), &mut |_, _| {}) {
            Ok(jumped_to) => self.frame_num = jumped_to.unwrap_or(self.frame_num),
            Err(_) => self.client = None,
        }
    }

    fn run_frames(&mut self, count: usize) {
        for _ in 0..count {
            self.frame();
        }
    }

    /// Delivers a packet that a test has forged: to the server if `end` is 0, or to the client if it is 1.
    pub fn inject(&self, end: usize, packet: Vec<u8>) {
        push(&self.inboxes[end], packet);
    }

    /// Returns a copy of every packet that the other side has sent to the server (`end` 0) or to the client (`end` 1).
    pub fn sent_to(&self, end: usize) -> Vec<Vec<u8>> {
        self.copies[end].lock().expect("no thread shares it").iter().cloned().collect()
    }
}

/// Fuzzes a connected server and client. `bytes` is a series of packets, each preceded by one byte that chooses its
/// receiver and how it is signed, and by two bytes of length.
fn feed_packets(mut bytes: &[u8]) {
    let mut tap = Wiretap::new();
    for _ in 0..16 {
        let Some((&[route, low, high], rest)) = bytes.split_first_chunk() else { break };
        let (packet, rest) = rest.split_at(usize::from(u16::from_le_bytes([low, high])).min(rest.len()));
        match route % 5 {
            0 => tap.inject(0, tap.key.sign(ToServer::DIRECTION, packet.into())),
            1 => tap.inject(1, tap.key.sign(ToClient::DIRECTION, packet.into())),
            2 => {
                let chunk = Chunk { epoch: route.into(), index: 0, count: 1, bytes: packet.into() };
                tap.inject(1, tap.key.seal(&ToClient::Chunk(chunk)));
            }
            end => tap.inject(usize::from(end - 3), packet.into()),
        }
        tap.run_frames(2);
        bytes = rest;
    }
    assert_eq!(tap.server.world().timer_frames, tap.server.world().frame, "no client pauses or restarts the others");
    if let Some(client) = &tap.client {
        let (local, names, corrections) = (client.slot(), &client.party().names, client.corrections());
        draw(client.shown(), &Roster { local, names, corrections, ..Roster::SOLO });
        hud::draw_party(&mut Canvas::new(), client.party(), client.shown(), client.frame_speed());
    }
}

/// Returns real packets of every kind, as a valid input for the packet fuzzer. They come from a game that has run a
/// little longer than the fuzzed one, so that they are not dropped as old.
fn sample_packets() -> Vec<u8> {
    let mut tap = Wiretap::new();
    tap.run_frames(12);
    let mut packets = Vec::new();
    for end in [0, 1] {
        let (sent, mut kinds) = (tap.sent_to(end), Vec::new());
        for packet in sent.iter().rev() {
            let is_signed = Handshake::decode(packet).is_none();
            let (route, payload) = if is_signed { (end, &packet[..packet.len() - 8]) } else { (3 + end, &packet[..]) };
            if !kinds.contains(&payload[0]) {
                kinds.push(payload[0]);
                packets.push((route, payload.to_vec()));
            }
            if packets.iter().all(|packet| packet.0 != 2)
                && let Some(ToClient::Chunk(chunk)) = tap.key.open(packet)
            {
                packets.push((2, chunk.bytes));
            }
        }
    }
    let mut bytes = Vec::new();
    for (route, packet) in packets {
        bytes.extend([&[route as u8][..], &(packet.len() as u16).to_le_bytes(), &packet].concat());
    }
    bytes
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::TestRunner;

    use super::*;
    use crate::game::testing::seeded;

    #[test]
    fn no_reader_panics_on_junk_or_on_a_mutated_sample() {
        let huge_varint = b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01";
        let extremes = prop::sample::select(vec![&b"0"[..], b"-1", b"99999999999999999999", huge_varint, b"\n", b"\""]);
        let insert = prop_oneof![vec(any::<u8>(), 0..3), extremes.prop_map(Vec::from)];
        for Target { name, feed, sample } in TARGETS {
            let sample = sample();
            let mutated = vec((any::<Index>(), 0..3_usize, insert.clone()), 1..4).prop_map(|edits| {
                edits.into_iter().fold(sample.clone(), |mut bytes, (at, cut, insert)| {
                    let at = at.index(bytes.len());
                    bytes.splice(at..(at + cut).min(bytes.len()), insert);
                    bytes
                })
            });
            let survives = |bytes: Vec<u8>| {
                feed(&bytes);
                Ok(())
            };
            let outcome =
                TestRunner::new(seeded(600)).run(&prop_oneof![5 => mutated, 1 => vec(any::<u8>(), 0..300)], survives);
            assert!(outcome.is_ok(), "{name}: {outcome:?}");
        }
    }
}
