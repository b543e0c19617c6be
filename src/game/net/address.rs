//! The address of a host, as a player types it.

use std::fmt;
use std::net::{Ipv6Addr, SocketAddr};
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

/// An address says where a game is hosted, written as `HOST[:PORT]`. The host is a name, or an IPv4 or IPv6 address.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub host: String,
    /// This is the host's UDP port, or `None` to use the one in the `port` setting.
    pub port: Option<u16>,
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let is_bare_ipv6 =
            text.ends_with(']') || text.split('%').next().is_some_and(|ip| ip.parse::<Ipv6Addr>().is_ok());
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !is_bare_ipv6 => {
                (host, Some(port.parse().ok().filter(|&port| port > 0).context("a port is a number from 1 to 65535")?))
            }
            _ => (text, None),
        };
        let host = host.trim_start_matches('[').trim_end_matches(']');
        let is_plain = host.chars().all(|c| c.is_alphanumeric() || ".-_:%".contains(c));
        ensure!(!host.is_empty() && is_plain, "an address looks like tower.local, 192.168.1.5:24040 or [::1]:24040");
        Ok(Self { host: host.into(), port })
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().to_string(), port: Some(address.port()) }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.port {
            Some(port) if self.host.contains(':') => write!(f, "[{}]:{port}", self.host),
            Some(port) => write!(f, "{}:{port}", self.host),
            None => f.write_str(&self.host),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn address_is_a_name_or_either_kind_of_ip_with_or_without_a_port() {
        for (text, host, port) in [
            ("tower", "tower", None),
            (" 127.0.0.1:9 ", "127.0.0.1", Some(9)),
            ("::1", "::1", None),
            ("[::1]", "::1", None),
            ("[::1]:9", "::1", Some(9)),
        ] {
            assert_eq!(text.parse::<Address>().unwrap(), Address { host: host.into(), port });
        }
        for text in ["", ":9", "tower:", "tower:0", "tower:99999", "a b", "udp://tower"] {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }
}
