//! The Host and Join screens, which are one form.

use anyhow::Result;

use super::contract::{Choice, Facts, Request, Start};
use super::item::{Action, Layout, back, between_arrows, item, panel};
use crate::key::Key;
use crate::limits::{MAX_ADDRESS_CHARS, MAX_NAME_CHARS, MAX_PASSWORD_CHARS};
use crate::platform::DeviceEvent;
use crate::view::page::Page;
use crate::{level, text};

/// Each field's label, and the most characters in it. Host has its level where Join has the first.
const FIELDS: [(&str, usize); 3] =
    [("Address", MAX_ADDRESS_CHARS), ("Name", MAX_NAME_CHARS), ("Password", MAX_PASSWORD_CHARS)];

pub struct Form {
    /// The built-in level to host. `None` on the Join screen.
    level: Option<usize>,
    level_names: Vec<String>,
    fields: [String; 3],
}

impl Form {
    pub fn join(facts: Facts) -> Self {
        let fields = [&facts.store.progress().last_address, &facts.settings.player_name, &facts.settings.password]
            .map(String::clone);
        Self { level: None, level_names: Vec::new(), fields }
    }

    pub fn host(facts: Facts) -> Result<Self> {
        Ok(Self {
            level: Some(0),
            level_names: level::built_in()?.iter().map(|level| level.name.clone()).collect(),
            ..Self::join(facts)
        })
    }

    pub fn field_at(&self, row: usize) -> Option<usize> {
        (usize::from(self.level.is_some())..FIELDS.len()).contains(&row).then_some(row)
    }

    pub fn edit(&mut self, row: usize, event: &DeviceEvent) {
        let Some(field) = self.field_at(row) else { return };
        let text = &mut self.fields[field];
        match event {
            DeviceEvent::Text(typed) => {
                let room = FIELDS[field].1.saturating_sub(text.chars().count());
                text.extend(
                    typed.chars().filter(|&c| c == ' ' || !text::plain(&c.to_string(), 1).is_empty()).take(room),
                );
            }
            DeviceEvent::KeyDown { key: Key::BACKSPACE, .. } => drop(text.pop()),
            _ => {}
        }
    }

    pub fn change_level(&mut self, step: i32) {
        self.level = self.level.map(|level| (level as i32 + step).rem_euclid(self.level_names.len() as i32) as usize);
    }

    /// Remembers the address and the name, and for this run the password, and then hosts or joins.
    pub fn submit(&self, facts: Facts) -> Result<Vec<Request>> {
        let [address, name, password] = &self.fields;
        let [old_address, old_name, _] = Self::join(facts).fields;
        let choice = match self.level {
            Some(level) => Choice::Start(Start::Host(level)),
            None => Choice::Join(address.parse()?),
        };
        let mut requests = Vec::new();
        if *address != old_address {
            requests.push(Request::SaveAddress(address.trim().into()));
        }
        if *name != old_name {
            requests.push(Request::SaveSetting("player_name", name.clone()));
        }
        // The field hides it, so it does not go into a file.
        requests.push(Request::SetSetting("password", password.clone()));
        requests.push(Request::Choose(choice));
        Ok(requests)
    }

    pub fn layout(&self, facts: Facts) -> Layout {
        let field = |index: usize, shown: &str| item(FIELDS[index].0, shown, Action::Field);
        let (name, password) = (field(1, &self.fields[1]), field(2, &"*".repeat(self.fields[2].chars().count())));
        let port = facts.settings.port;
        let (title, hint, rows) = match self.level {
            Some(level) => {
                let level = item("Level", between_arrows(&self.level_names[level]), Action::HostLevel);
                let hint = format!("Up to seven others can join, at this machine's address and UDP port {port}.");
                ("Host", hint, vec![level, name, password, item("Start", "", Action::Submit), back()])
            }
            None => {
                let hint = format!("The host's name or IP address. Add :port if it is not {port}. Enter connects.");
                (
                    "Join",
                    hint,
                    vec![field(0, &self.fields[0]), name, password, item("Connect", "", Action::Submit), back()],
                )
            }
        };
        (Page { hint: Some(hint), ..panel(title, 340, "") }, rows)
    }
}
