//! Who is let in, from addresses that no test machine has.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use super::admission::{Admission, Decision, Room};
use super::seats::Seats;
use super::wire::{Handshake, Refusal, SessionKey, VERSION};
use crate::game::view;
use crate::game::world::party::Party;

/// Goes through a whole handshake with a host on 203.0.113.0/24, and returns why it was refused, if it was.
fn join(admission: &mut Admission, seconds: u64, ip: &str, password: &str) -> Option<Refusal> {
    let (now, from, nonce) = (Duration::from_secs(seconds), SocketAddr::new(ip.parse().unwrap(), 9), rand::random());
    let is_on_own_subnet = |ip: IpAddr| ip.to_string().starts_with("203.0.113.");
    let mut send = |handshake| admission.decide(now, from, handshake, is_on_own_subnet, |_| Room::Free);
    let hello = Handshake::Hello { version: VERSION, nonce, probe: 0, padding: [0; 32] };
    let Decision::Answer(Handshake::Challenge { cookie, .. }) = send(hello) else { panic!("no challenge") };
    let proof = SessionKey::new(password, &nonce, &cookie).proof("", &[0; 16]);
    let request = Handshake::Join { nonce, cookie, name: String::new(), masked_ticket: [0; 16], proof };
    // A client repeats its request until it has an answer.
    let answers = [send(request.clone()), send(request)];
    if let Decision::Answer(Handshake::Refused { reason, .. }) = answers[0] { Some(reason) } else { None }
}

#[test]
fn with_no_password_only_the_nearby_get_in_and_the_host_is_told_once() {
    let mut open = Admission::new("");
    for ip in
        "127.0.0.1 ::1 10.1.2.3 172.16.0.9 192.168.1.2 169.254.3.4 100.127.0.1 fd00::1 fe80::1 203.0.113.9".split(' ')
    {
        assert_eq!(join(&mut open, 0, ip, ""), None, "{ip}");
    }
    for (nth, ip) in (0..).zip(["198.51.100.1", "2001:db8::1", "100.128.0.1", "172.32.0.1", "::ffff:198.51.100.1"]) {
        assert_eq!(join(&mut open, 100 * nth, ip, ""), Some(Refusal::NotNearby), "{ip}");
        assert_eq!(join(&mut Admission::new("key"), 0, ip, "key"), None, "{ip}");
    }
    assert_eq!(open.notices, ["198.51.100.1 is outside your network. To let it join, host with a password"]);
}

#[test]
fn one_network_of_64_bits_gets_ten_guesses_a_minute_and_the_host_hears_once_a_minute() {
    let mut host = Admission::new("key");
    let answers: Vec<_> = (0..50).map(|nth| join(&mut host, nth, &format!("2001:db8::{nth}"), "guess")).collect();
    assert_eq!(answers, [[Some(Refusal::WrongPassword); 10].as_slice(), &[Some(Refusal::TooManyTries); 40]].concat());
    assert_eq!(join(&mut host, 50, "2001:db8::1", "key"), Some(Refusal::TooManyTries), "a right guess tells nothing");
    assert_eq!((join(&mut host, 50, "2001:db8:0:1::1", "key"), host.notices.len()), (None, 1));
    assert_eq!((join(&mut host, 70, "2001:db8::1", "slip"), host.notices.len()), (Some(Refusal::WrongPassword), 2));
    assert_eq!(join(&mut host, 70, "2001:db8::1", "key"), None);
}

#[test]
fn guesser_with_many_addresses_is_limited_in_all_and_locks_no_friend_out() {
    let mut host = Admission::new("key");
    let answered = |host: &mut Admission, ip: fn(u32) -> String| {
        (0..3000).filter(|&nth| join(host, 0, &ip(nth), "guess") == Some(Refusal::WrongPassword)).count()
    };
    assert_eq!(answered(&mut host, |nth| format!("2001:db8:{nth}::1")), 100);
    for password in ["slip", "slip again", "key"] {
        assert_eq!(join(&mut host, 0, "198.51.100.1", password), (password != "key").then_some(Refusal::WrongPassword));
    }
    assert_eq!(answered(&mut host, |nth| format!("3fff:{nth}::1")), 898);
    assert_eq!(join(&mut host, 0, "198.51.100.1", "key"), None);
}

#[test]
fn each_side_hears_which_must_update_in_words_that_it_knows() {
    for (version, refusal, notice) in [
        ((3, VERSION.1), Refusal::OtherVersion, "older version of Tickhopper, and must update"),
        ((VERSION.0, 1), Refusal::HostIsNewer, "older version of Tickhopper, and must update"),
        ((VERSION.0 + 1, 1), Refusal::OtherVersion, "newer version of Tickhopper, so you must update"),
    ] {
        let (mut host, hello) =
            (Admission::new(""), Handshake::Hello { version, nonce: [0; 16], probe: 0, padding: [0; 32] });
        let answer = host.decide(Duration::ZERO, ([10, 0, 0, 1], 9).into(), hello, |_| false, |_| Room::Free);
        assert!(matches!(answer, Decision::Answer(Handshake::Refused { reason, .. }) if reason == refusal));
        assert!(host.notices[0].ends_with(notice));
    }
}

#[test]
fn names_that_are_drawn_alike_get_numbers_and_a_blank_one_gets_a_name() {
    let (mut seats, mut party) = (Seats::new(view::look_of), Party::default());
    for (slot, name) in
        ["Ada", "Ada\u{FE0F}", "A\u{34F}da", "\u{410}da", "\u{FE0F}", "塔", "鐘", "Ad a"].into_iter().enumerate()
    {
        seats.give(slot, [slot as u8; 16], name, &mut party);
    }
    assert_eq!(party.names, ["Ada", "Ada\u{FE0F} 2", "A\u{34F}da 3", "\u{410}da 4", "Hopper", "塔", "鐘 2", "Ad a"]);
}
