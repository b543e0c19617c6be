//! The Host and Join screens, which are one form.

use anyhow::Result;

use super::contract::{Choice, Facts, Request, Start};
use super::item::{Action, Layout, back, item, panel};
use crate::game::input::Field;
use crate::game::view::menu::page::Page;
use crate::game::world::limits::{MAX_ADDRESS_CHARS, MAX_NAME_CHARS, MAX_PASSWORD_CHARS};

pub struct Form {
    /// `None` on the Host screen.
    address: Option<Field>,
    name: Field,
    password: Field,
}

impl Form {
    pub fn host(facts: Facts) -> Self {
        Self {
            address: None,
            name: Field::new("Name", MAX_NAME_CHARS, &facts.settings.player_name),
            password: Field::new("Password", MAX_PASSWORD_CHARS, &facts.settings.password).secret(),
        }
    }

    pub fn join(facts: Facts) -> Self {
        let newest = facts.store.progress().addresses.last().map_or("", String::as_str);
        Self { address: Some(Field::new("Address", MAX_ADDRESS_CHARS, newest)), ..Self::host(facts) }
    }

    /// They are the first rows.
    fn fields(&self) -> impl Iterator<Item = &Field> {
        self.address.iter().chain([&self.name, &self.password])
    }

    pub fn has_field_at(&self, row: usize) -> bool {
        row < self.fields().count()
    }

    pub fn field_at(&mut self, row: usize) -> Option<&mut Field> {
        self.address.iter_mut().chain([&mut self.name, &mut self.password]).nth(row)
    }

    pub fn set_address(&mut self, text: &str) {
        self.address.iter_mut().for_each(|field| field.set_text(text));
    }

    /// Remembers the address and the name, and for this run the password, and then hosts or joins.
    pub fn submit(&self, facts: Facts) -> Result<Vec<Request>> {
        let mut requests = Vec::new();
        let choice = match &self.address {
            Some(address) => {
                requests.push(Request::SaveAddress(address.text().trim().into()));
                Choice::Join(address.text().parse()?)
            }
            None => Choice::Start(Start::Host),
        };
        if self.name.text() != facts.settings.player_name {
            requests.push(Request::SaveSetting("player_name", self.name.text().into()));
        }
        // The field hides it, so it does not go into a file.
        requests.push(Request::SetSetting("password", self.password.text().into()));
        requests.push(Request::Choose(choice));
        Ok(requests)
    }

    pub fn layout(&self, facts: Facts) -> Layout {
        let mut rows: Vec<_> = self.fields().map(|field| (field.row(), Action::Field)).collect();
        let (title, hint) = if self.address.is_some() {
            rows.push(item("Connect", "", Action::Submit));
            let recent = facts.store.progress().addresses.iter().rev();
            rows.extend(recent.map(|address| item(address, "again", Action::JoinRecent(address.clone()))));
            let port = facts.settings.port;
            (
                "Join",
                format!(
                    "The host's name or IP address. Add :port if it is not {port}. Ctrl-V pastes, and Enter connects."
                ),
            )
        } else {
            rows.push(item("Open the waiting room", "", Action::Submit));
            ("Host", "Up to seven others can join. With no password, anyone who can reach this machine may.".into())
        };
        rows.push(back());
        (Page { hint: Some(hint), ..panel(title, 340, "") }, rows)
    }
}
