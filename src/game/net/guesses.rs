//! Limits on wrong passwords, which slow a guesser down and still let everyone else in.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;

use super::wire::Token;

/// A wrong password counts for this long.
const MEMORY: Duration = Duration::from_secs(60);
const MAX_PER_ADDRESS: usize = 10;
/// From this many in all, someone is guessing from several addresses, and a whole network gets only `MAX_PER_NETWORK`.
const MANY: usize = 100;
const MAX_PER_NETWORK: usize = 3;
/// From this many in all, only the addresses that have given the right password may try.
const MAX_IN_ALL: usize = 1000;
const MAX_TRUSTED: usize = 64;

/// Where a password comes from.
#[derive(Clone, Copy, PartialEq)]
pub struct Origin {
    /// An IPv4 address, or the /64 within which an IPv6 machine may take any address.
    address: u128,
    /// The /16 or /32 that a provider hands out. On the host's own network each address stands for itself.
    network: u128,
}

impl Origin {
    pub fn new(ip: IpAddr, is_nearby: bool) -> Self {
        let (address, network) = match ip {
            IpAddr::V4(ip) => (ip.to_ipv6_mapped().to_bits(), ip.to_ipv6_mapped().to_bits() >> 16 << 16),
            IpAddr::V6(ip) => (ip.to_bits() >> 64 << 64, ip.to_bits() >> 96 << 96),
        };
        Self { address, network: if is_nearby { address } else { network } }
    }
}

#[derive(Default)]
pub struct Guesses {
    /// The recent wrong passwords, each with the request's fingerprint, so that a resent one counts once.
    wrong: VecDeque<(Duration, Origin, Token)>,
    trusted: VecDeque<Origin>,
}

impl Guesses {
    /// Returns whether a password from `origin` may be checked at all.
    pub fn allows(&mut self, now: Duration, origin: Origin) -> bool {
        while self.wrong.front().is_some_and(|&(at, ..)| now >= at + MEMORY) {
            self.wrong.pop_front();
        }
        let count = |part: fn(Origin) -> u128| self.wrong.iter().filter(|wrong| part(wrong.1) == part(origin)).count();
        count(|origin| origin.address) < MAX_PER_ADDRESS
            && (self.wrong.len() < MANY
                || self.trusted.contains(&origin)
                || (self.wrong.len() < MAX_IN_ALL && count(|origin| origin.network) < MAX_PER_NETWORK))
    }

    pub fn note_wrong(&mut self, now: Duration, origin: Origin, fingerprint: Token) {
        if !self.wrong.iter().any(|wrong| wrong.2 == fingerprint) {
            self.wrong.push_back((now, origin, fingerprint));
        }
    }

    pub fn note_right(&mut self, origin: Origin) {
        self.trusted.retain(|&trusted| trusted != origin);
        self.trusted.push_front(origin);
        self.trusted.truncate(MAX_TRUSTED);
    }
}
