//! The server's side of the handshake, which decides who may join. It stores nothing for a client until it is admitted.

use std::collections::VecDeque;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use super::guesses::{Guesses, Origin};
use super::wire::{FIRST_TO_HEAR_OF_UPDATES, Handshake, Refusal, SessionKey, Token, VERSION};

/// A server gives a joining client a cookie (a token to send back as proof of its address). The cookie is valid during
/// the period of this length in which it was made, and during the next.
const COOKIE_PERIOD: Duration = Duration::from_secs(10);
/// The server admits at most this many new clients in any 20 seconds, and refuses any more with the answer that it is
/// busy.
const MAX_RECENT_JOINS: usize = 64;
/// The host hears of each kind of refusal at most this often, so that junk packets cannot fill the log.
const NOTICE_INTERVAL: Duration = Duration::from_secs(60);

/// This struct answers the handshakes of clients that want to join a server, and checks their version, address and password.
pub struct Admission {
    password: String,
    secret: [u8; 32],
    server_id: Token,
    /// This lists when each recent client joined the server and the one-time token that it joined with, so that a copy
    /// of its request cannot be used to join again.
    recent_joins: VecDeque<(Duration, Token)>,
    guesses: Guesses,
    /// What the host has yet to be told of those who were refused.
    pub notices: Vec<String>,
    /// For each kind of [`Notice`], the time before which there is no other.
    quiet_until: [Duration; 3],
}

#[derive(Clone, Copy, PartialEq)]
enum Notice {
    OtherVersion,
    WrongPassword,
    /// This one is given only once.
    NotNearby,
}

/// This enum says what the server should do about a packet from a client that wants to join: ignore it, answer it, or
/// let the client in.
pub enum Decision {
    Ignore,
    Answer(Handshake),
    Admit { key: SessionKey, name: String, ticket: Token },
}

/// `Room` says whether a server has a seat for a player who asks to join.
pub enum Room {
    Free,
    Full,
    /// The host has removed this player.
    Barred,
    /// The player's own seat was in use a moment ago. Their next request will find out whether it still is.
    NotYetKnown,
}

impl Admission {
    pub fn new(password: &str) -> Self {
        Self {
            password: password.into(),
            secret: rand::random(),
            server_id: rand::random(),
            recent_joins: VecDeque::new(),
            guesses: Guesses::default(),
            notices: Vec::new(),
            quiet_until: Default::default(),
        }
    }

    /// Decides what to do about a handshake. `is_on_own_subnet` is asked only about a proven address, and `room_for` is
    /// given the ticket of a player who knows the password.
    pub fn decide(
        &mut self,
        now: Duration,
        from: SocketAddr,
        handshake: Handshake,
        is_on_own_subnet: impl FnOnce(IpAddr) -> bool,
        room_for: impl FnOnce(&Token) -> Room,
    ) -> Decision {
        let refuse = |nonce, reason| Decision::Answer(Handshake::Refused { nonce, reason });
        match handshake {
            Handshake::Hello { version: VERSION, nonce, probe, .. } => {
                let (cookie, server_id) = (self.cookie(now, from, &nonce), self.server_id);
                Decision::Answer(Handshake::Challenge { nonce, probe, cookie, server_id })
            }
            Handshake::Hello { version, nonce, .. } => {
                let who = if version < VERSION {
                    "an older version of Tickhopper, and must"
                } else {
                    "a newer version of Tickhopper, so you must"
                };
                self.tell_host(now, Notice::OtherVersion, format!("{} cannot join: it runs {who} update", from.ip()));
                let can_hear = version < VERSION && version.0 >= FIRST_TO_HEAR_OF_UPDATES;
                refuse(nonce, if can_hear { Refusal::HostIsNewer } else { Refusal::OtherVersion })
            }
            Handshake::Join { nonce, cookie, name, masked_ticket, proof } => {
                self.recent_joins.retain(|&(at, _)| now < at + 2 * COOKIE_PERIOD);
                let is_ours =
                    [now, now.saturating_sub(COOKIE_PERIOD)].iter().any(|&at| self.cookie(at, from, &nonce) == cookie);
                let key = SessionKey::new(&self.password, &nonce, &cookie);
                if !is_ours || self.recent_joins.iter().any(|used| used.1 == cookie) {
                    return Decision::Ignore;
                }
                let is_nearby = is_private(from.ip()) || is_on_own_subnet(from.ip());
                let wrong_guess = (key.proof(&name, &masked_ticket) != proof).then(|| {
                    let hash = blake3::hash(&[&cookie[..], &masked_ticket, &proof, name.as_bytes()].concat());
                    std::array::from_fn(|index| hash.as_bytes()[index])
                });
                if let Err(reason) = self.check_password(now, from.ip(), is_nearby, wrong_guess) {
                    return refuse(nonce, reason);
                }
                let ticket = key.mask(&masked_ticket);
                match room_for(&ticket) {
                    Room::NotYetKnown => Decision::Ignore,
                    Room::Barred => refuse(nonce, Refusal::Removed),
                    Room::Full => refuse(nonce, Refusal::Full),
                    Room::Free if self.recent_joins.len() == MAX_RECENT_JOINS => refuse(nonce, Refusal::Busy),
                    Room::Free => {
                        self.recent_joins.push_back((now, cookie));
                        Decision::Admit { key, name, ticket }
                    }
                }
            }
            Handshake::Refused { .. } | Handshake::Challenge { .. } => Decision::Ignore,
        }
    }

    /// `wrong_guess` is the fingerprint of a request whose password is wrong.
    fn check_password(
        &mut self,
        now: Duration,
        ip: IpAddr,
        is_nearby: bool,
        wrong_guess: Option<Token>,
    ) -> Result<(), Refusal> {
        if self.password.is_empty() && !is_nearby {
            self.tell_host(
                now,
                Notice::NotNearby,
                format!("{ip} is outside your network. To let it join, host with a password"),
            );
            return Err(Refusal::NotNearby);
        }
        let origin = Origin::new(ip, is_nearby);
        if !self.password.is_empty() && !self.guesses.allows(now, origin) {
            return Err(Refusal::TooManyTries);
        }
        let Some(fingerprint) = wrong_guess else {
            self.guesses.note_right(origin);
            return Ok(());
        };
        if !self.password.is_empty() {
            self.guesses.note_wrong(now, origin, fingerprint);
        }
        self.tell_host(now, Notice::WrongPassword, format!("{ip} tried to join with a wrong password"));
        Err(Refusal::WrongPassword)
    }

    fn tell_host(&mut self, now: Duration, kind: Notice, text: String) {
        let quiet_until = &mut self.quiet_until[kind as usize];
        if now >= *quiet_until {
            *quiet_until = if kind == Notice::NotNearby { Duration::MAX } else { now + NOTICE_INTERVAL };
            self.notices.push(text);
        }
    }

    /// Returns the token (cookie) that the server sends to a joining client, which sends it back to prove that it can
    /// receive packets at `address`. `nonce` is the client's random value, and `at` is the server's current or a recent
    /// time.
    fn cookie(&self, at: Duration, address: SocketAddr, nonce: &Token) -> Token {
        let mut cookie = Token::default();
        let period = format!("{} {address}", at.as_secs() / COOKIE_PERIOD.as_secs());
        let mut hasher = blake3::Hasher::new_keyed(&self.secret);
        hasher.update(nonce).update(period.as_bytes()).finalize_xof().fill(&mut cookie);
        cookie
    }
}

/// Returns whether an address is one that the internet does not carry, such as those of a LAN or a VPN.
fn is_private(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(ip) => {
            let is_shared = matches!(ip.octets(), [100, 64..128, ..]);
            ip.is_loopback() || ip.is_private() || ip.is_link_local() || is_shared
        }
        IpAddr::V6(ip) => ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local(),
    }
}
