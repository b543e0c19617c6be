//! The server's side of the handshake: who may come in. It keeps nothing for a stranger.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use super::wire::{Handshake, Refusal, SessionKey, Token, VERSION};

/// A cookie is good in the period in which it was made, and in the next.
const COOKIE_PERIOD: Duration = Duration::from_secs(10);
/// The most joins in two such periods.
const MAX_RECENT_JOINS: usize = 64;
/// The host is told of another version this often at most, so that junk cannot fill the log.
const OTHER_VERSION_INTERVAL: Duration = Duration::from_secs(60);

pub struct Admission {
    password: String,
    secret: [u8; 32],
    /// Cookies that have been used, and when, so that a replayed `Join` lets no one in.
    recent_joins: VecDeque<(Duration, Token)>,
    /// Who has just been turned away for their version, for the host to take.
    pub other_version: Option<SocketAddr>,
    quiet_until: Duration,
}

pub enum Decision {
    Ignore,
    Answer(Handshake),
    Admit { key: SessionKey, name: String },
}

impl Admission {
    pub fn new(password: &str) -> Self {
        Self {
            password: password.into(),
            secret: rand::random(),
            recent_joins: VecDeque::new(),
            other_version: None,
            quiet_until: Duration::ZERO,
        }
    }

    pub fn decide(&mut self, now: Duration, from: SocketAddr, handshake: Handshake, has_room: bool) -> Decision {
        let refuse = |nonce, reason| Decision::Answer(Handshake::Refused { nonce, reason });
        match handshake {
            Handshake::Hello { version: VERSION, nonce, probe, .. } => {
                Decision::Answer(Handshake::Challenge { nonce, probe, cookie: self.cookie(now, from, &nonce) })
            }
            Handshake::Hello { nonce, .. } => {
                if now >= self.quiet_until {
                    self.quiet_until = now + OTHER_VERSION_INTERVAL;
                    self.other_version = Some(from);
                }
                refuse(nonce, Refusal::OtherVersion)
            }
            Handshake::Join { nonce, cookie, name, proof } => {
                self.recent_joins.retain(|&(at, _)| now < at + 2 * COOKIE_PERIOD);
                let is_ours =
                    [now, now.saturating_sub(COOKIE_PERIOD)].iter().any(|&at| self.cookie(at, from, &nonce) == cookie);
                let key = SessionKey::new(&self.password, &nonce, &cookie);
                if !is_ours || self.recent_joins.iter().any(|used| used.1 == cookie) {
                    Decision::Ignore
                } else if key.proof(&name) != proof {
                    refuse(nonce, Refusal::WrongPassword)
                } else if !has_room {
                    refuse(nonce, Refusal::Full)
                } else if self.recent_joins.len() == MAX_RECENT_JOINS {
                    refuse(nonce, Refusal::Busy)
                } else {
                    self.recent_joins.push_back((now, cookie));
                    Decision::Admit { key, name }
                }
            }
            Handshake::Refused { .. } | Handshake::Challenge { .. } => Decision::Ignore,
        }
    }

    /// Only the time since this server started goes in, so nobody's wall clock matters.
    fn cookie(&self, at: Duration, address: SocketAddr, nonce: &Token) -> Token {
        let mut cookie = Token::default();
        let period = format!("{} {address}", at.as_secs() / COOKIE_PERIOD.as_secs());
        let mut hasher = blake3::Hasher::new_keyed(&self.secret);
        hasher.update(nonce).update(period.as_bytes()).finalize_xof().fill(&mut cookie);
        cookie
    }
}
