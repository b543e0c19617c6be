//! Tests of clients and servers that misbehave. Honest games are tested through the real loops, in `src/game/tests`.

use super::wire::{ByeReason, Chunk, Handshake, Report, Sdat, SessionKey, ToClient, ToServer};
use crate::game::cli::fuzz::Wiretap;
use crate::game::platform::MAX_PACKET_BYTES;
use crate::game::world::party::{Arrival, Ballot, Party, Phase, Score};
use crate::game::world::sim::Input;

const SERVER: usize = 0;
const CLIENT: usize = 1;

fn last_report(tap: &Wiretap) -> Report {
    let Some(ToServer::Report(report)) = tap.key.open(tap.sent_to(SERVER).last().unwrap()) else { panic!("no report") };
    report
}

fn last_sdat(tap: &Wiretap) -> Sdat {
    let Some(ToClient::Sdat(sdat)) = tap.key.open(tap.sent_to(CLIENT).last().unwrap()) else { panic!("no sdat") };
    sdat
}

#[test]
fn client_moves_only_its_own_player_and_cannot_pause_or_restart() {
    let mut tap = Wiretap::new();
    let (first, host) = (tap.server.world().frame + 1, tap.server.world().players[0].unwrap().pos);
    let report = Report { serial: 999, first, inputs: vec![Input(0xee).into(); 20], ..last_report(&tap) };
    tap.inject(SERVER, tap.key.seal(&ToServer::Report(report)));
    for _ in 0..20 {
        tap.frame();
    }
    let world = tap.server.world();
    assert_eq!((world.timer_frames, world.players[0].unwrap().pos), (world.frame, host));
    assert!(world.players[1].unwrap().pos.x > host.x);
}

#[test]
fn packet_under_another_key_or_sent_back_or_too_long_is_dropped() {
    let mut tap = Wiretap::new();
    let stranger = SessionKey::new("", &[1; 16], &[2; 16]);
    tap.inject(SERVER, stranger.seal(&ToServer::Bye));
    tap.inject(CLIENT, stranger.seal(&ToClient::Bye(ByeReason::HostLeft)));
    tap.inject(SERVER, tap.key.sign(2, vec![1]));
    tap.inject(SERVER, tap.key.sign(1, vec![1; 5000]));
    tap.frame();
    assert!(tap.client.is_some() && tap.server.party.names[1] == "Guest");
}

#[test]
fn replaying_a_whole_session_lets_no_one_in() {
    let mut tap = Wiretap::new();
    let session = tap.sent_to(SERVER);
    tap.client = None;
    for wait in [1, 1000] {
        for _ in 0..wait {
            tap.frame();
        }
        for packet in &session {
            tap.inject(SERVER, packet.clone());
        }
        tap.frame();
        assert_eq!(tap.server.party.names[1], "");
    }
}

#[test]
fn no_answer_to_a_stranger_is_longer_than_their_packet() {
    let tap = Wiretap::new();
    let (hello, challenge) = (&tap.sent_to(SERVER)[0], &tap.sent_to(CLIENT)[0]);
    assert!(matches!(Handshake::decode(challenge), Some(Handshake::Challenge { .. })));
    assert!(challenge.len() <= hello.len());
}

#[test]
fn far_off_frames_and_absurd_speeds_disturb_nothing() {
    let mut tap = Wiretap::new();
    for frame in [1 << 40, u64::MAX] {
        let (last, inputs) = (last_report(&tap), vec![Input::RIGHT.into(); 100]);
        let report = Report { serial: last.serial + 1, first: frame, received: 0, inputs, ..last };
        tap.inject(SERVER, tap.key.seal(&ToServer::Report(report)));
        tap.inject(CLIENT, tap.key.seal(&ToClient::Sdat(Sdat { frame, ..last_sdat(&tap) })));
        let too_fast = Sdat { frame: 99, frame_speed: (u32::MAX, 1), ..last_sdat(&tap) };
        tap.inject(CLIENT, tap.key.seal(&ToClient::Sdat(too_fast)));
        for _ in 0..5 {
            tap.frame();
        }
    }
    let stats = tap.client.unwrap().stats();
    assert_eq!((stats.server_sync, stats.mismatches, tap.server.world().players[1].unwrap().velocity.x), (1, 0, 0));
}

#[test]
fn huge_snapshot_is_not_begun_and_a_bad_one_ends_the_game() {
    let mut tap = Wiretap::new();
    for (count, goes_on) in [(u32::MAX, true), (1, false)] {
        tap.inject(CLIENT, tap.key.seal(&ToClient::Chunk(Chunk { epoch: 9, index: 0, count, bytes: vec![7; 100] })));
        tap.frame();
        assert_eq!(tap.client.is_some(), goes_on);
    }
}

#[test]
fn client_that_keeps_asking_for_snapshots_gets_one_a_second() {
    let mut tap = Wiretap::new();
    for serial in 1000..1400 {
        let report = Report { serial, epoch: last_sdat(&tap).epoch, wants_snapshot: true, ..last_report(&tap) };
        tap.inject(SERVER, tap.key.seal(&ToServer::Report(report)));
        tap.frame();
    }
    assert_eq!(last_sdat(&tap).epoch, 1 + 10);
}

#[test]
fn name_from_the_wire_is_plain_and_short() {
    let mut tap = Wiretap::new();
    let names = std::array::from_fn(|_| format!("\x1b\n\u{202e}{}", "x".repeat(100)));
    let party = Party { names, ..Party::default() }.into();
    tap.inject(CLIENT, tap.key.seal(&ToClient::Party { serial: 99, party }));
    tap.frame();
    assert_eq!(tap.client.unwrap().party().names[0], "x".repeat(16));
}

#[test]
fn largest_party_fits_a_packet() {
    let arrival = Some(Arrival { place: 8, frames: u64::MAX });
    let party = Party {
        names: std::array::from_fn(|_| "\u{20000}".repeat(16)),
        pings_ms: [Some(u16::MAX); 8],
        scores: [Score { arrival, cogs: u32::MAX, mishaps: u32::MAX, earlier_points: u32::MAX }; 8],
        phase: Phase::Ending,
        round: u32::MAX,
        starts_after: u64::MAX,
        moves_on_in: Some(15),
        ballot: Some(Ballot::default()),
    };
    let packet = Wiretap::new().key.seal(&ToClient::Party { serial: u32::MAX, party: party.into() });
    assert!(packet.len() <= MAX_PACKET_BYTES);
}
