//! Host and Join: their form, an address, and a connection that is being made.

use std::fmt;
use std::net::{Ipv6Addr, SocketAddr};
use std::str::FromStr;
use std::sync::mpsc::Receiver;

use anyhow::{Context, Error, Result, ensure};

use super::screens::{back, panel};
use super::{Action, Item, item, options};
use crate::app::App;
use crate::app::mode::simulated_link;
use crate::key::Key;
use crate::net::wire::MAX_NAME_CHARS;
use crate::net::{Client, Joining, Progress};
use crate::platform::{Dialled, Event};
use crate::view::glyph;
use crate::view::page::Page;
use crate::{level, store, text};

/// `HOST[:PORT]`, where the host is a name, or an IPv4 or IPv6 address.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    host: String,
    /// With none, the `port` setting.
    port: Option<u16>,
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let is_bare_ipv6 =
            text.ends_with(']') || text.split('%').next().is_some_and(|ip| ip.parse::<Ipv6Addr>().is_ok());
        let (host, port) = match text.rsplit_once(':').filter(|_| !is_bare_ipv6) {
            Some((host, port)) => {
                (host, Some(port.parse().ok().filter(|&port| port > 0).context("a port is a number from 1 to 65535")?))
            }
            None => (text, None),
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

/// Each field's label, and the most characters in it. Host has its level where Join has the first.
const FIELDS: [(&str, usize); 3] = [("Address", 255), ("Name", MAX_NAME_CHARS), ("Password", 64)];

pub struct Form {
    /// The built-in level to host. `None` on the Join screen.
    pub level: Option<usize>,
    level_names: Vec<String>,
    fields: [String; 3],
}

impl Form {
    pub fn join(app: &App) -> Self {
        let fields = [&app.store.progress.last_address, &app.settings().player_name, &app.settings().password]
            .map(String::clone);
        Self { level: None, level_names: Vec::new(), fields }
    }

    pub fn host(app: &App) -> Result<Self> {
        Ok(Self {
            level: Some(0),
            level_names: level::built_in()?.iter().map(|level| level.name.clone()).collect(),
            ..Self::join(app)
        })
    }

    pub fn field_at(&self, row: usize) -> Option<usize> {
        (usize::from(self.level.is_some())..FIELDS.len()).contains(&row).then_some(row)
    }

    pub fn edit(&mut self, row: usize, event: &Event) {
        let Some(field) = self.field_at(row) else { return };
        let text = &mut self.fields[field];
        match event {
            Event::Text(typed) => {
                let room = FIELDS[field].1.saturating_sub(text.chars().count());
                text.extend(
                    typed.chars().filter(|&c| c == ' ' || !text::plain(&c.to_string(), 1).is_empty()).take(room),
                );
            }
            Event::KeyDown { key: Key::BACKSPACE, .. } => drop(text.pop()),
            _ => {}
        }
    }

    pub fn change_level(&mut self, step: i32) {
        self.level = self.level.map(|level| (level as i32 + step).rem_euclid(self.level_names.len() as i32) as usize);
    }

    pub fn address(&self) -> Result<Address> {
        self.fields[0].parse()
    }

    /// Remembers the address and the name, and for this run the password.
    pub fn save(&self, app: &mut App) -> Result<()> {
        let ([address, name, password], old) = (&self.fields, Self::join(app).fields);
        if *address != old[0] {
            app.store.save_progress(&store::Progress { last_address: address.trim().into(), ..Default::default() });
        }
        if *name != old[1] {
            options::save(app, "player_name", name);
        }
        // The field hides it, so it does not go into a file.
        app.config.set("password", password)
    }

    pub(super) fn page(&self, app: &App) -> (Page, Vec<Item>) {
        let field = |index: usize, shown: &str| item(FIELDS[index].0, shown, Action::Field);
        let (name, password) = (field(1, &self.fields[1]), field(2, &"*".repeat(self.fields[2].chars().count())));
        let port = app.settings().port;
        let (title, hint, rows) = match self.level {
            Some(level) => {
                let level = item(
                    "Level",
                    format!("{} {} {}", glyph::LEFT, self.level_names[level], glyph::RIGHT),
                    Action::HostLevel,
                );
                let hint = format!("Up to seven others can join, at this machine's address and UDP port {port}.");
                ("Host", hint, vec![level, name, password, item("Start", "", Action::Host), back()])
            }
            None => {
                let hint = format!("The host's name or IP address. Add :port if it is not {port}. Enter connects.");
                (
                    "Join",
                    hint,
                    vec![field(0, &self.fields[0]), name, password, item("Connect", "", Action::Connect), back()],
                )
            }
        };
        (Page { hint: Some(hint), ..panel(title, 340, "") }, rows)
    }
}

/// Dropping it cancels.
pub struct Connecting {
    address: Address,
    looked_up: Receiver<Result<Dialled>>,
    joining: Option<Box<Joining>>,
}

impl Connecting {
    pub fn new(app: &mut App, address: &Address) -> Self {
        let port = address.port.unwrap_or(app.settings().port);
        Self {
            looked_up: app.platform.dial(&address.host, port),
            address: Address { port: Some(port), ..address.clone() },
            joining: None,
        }
    }

    pub fn failure(&self) -> String {
        format!("cannot join {}", self.address)
    }

    /// Never blocks.
    pub fn poll(&mut self, app: &mut App) -> Result<Option<Box<Client>>> {
        let settings = app.config.settings();
        if let Ok(dialled) = self.looked_up.try_recv() {
            let (mut socket, addresses) = dialled.with_context(|| self.failure())?;
            socket.set_conditions(simulated_link(settings));
            self.joining =
                Some(Joining::new(app.now(), socket, addresses, &settings.player_name, &settings.password).into());
        }
        match self
            .joining
            .take()
            .map(|joining| joining.poll(app.now(), settings.server_lead_frames))
            .transpose()
            .with_context(|| self.failure())?
        {
            Some(Progress::Joined(client)) => {
                log::info!("joined {}", self.address);
                app.outputs.record(client.frame_speed(), None, client.confirmed());
                return Ok(Some(client));
            }
            Some(Progress::Waiting(joining)) => self.joining = Some(joining),
            None => {}
        }
        Ok(None)
    }

    pub(super) fn page(&self, app: &App) -> (Page, Vec<Item>) {
        let dots = ".".repeat((app.now().as_millis() / 300 % 4) as usize);
        (panel("Joining", 300, format!("Calling {}{dots}", self.address)), vec![item("Cancel", "", Action::Back)])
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
