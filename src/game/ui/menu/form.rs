//! The Host and Join screens. They are one form, except that the Host screen has no field for an address.

use anyhow::Result;

use super::context::MenuContext;
use super::item::{Action, Layout, back, item, panel};
use crate::game::input::Field;
use crate::game::modes::Start;
use crate::game::ui::Request;
use crate::game::view::menu::page::Page;
use crate::game::world::limits::{MAX_ADDRESS_CHARS, MAX_NAME_CHARS, MAX_PASSWORD_CHARS};

/// A `Form` holds the text fields of the menu screen for hosting a network game, or of the one for joining it.
pub struct Form {
    /// The text field for the host's address in the form for joining a network game. It is `None` in the form for
    /// hosting.
    address: Option<Field>,
    name: Field,
    password: Field,
}

impl Form {
    pub fn host(context: MenuContext) -> Self {
        Self {
            address: None,
            name: Field::new("Name", MAX_NAME_CHARS, &context.settings.player_name),
            password: Field::new("Password", MAX_PASSWORD_CHARS, &context.settings.password).secret(),
        }
    }

    pub fn join(context: MenuContext) -> Self {
        let newest = context.store.progress().addresses.last().map_or("", String::as_str);
        Self { address: Some(Field::new("Address", MAX_ADDRESS_CHARS, newest)), ..Self::host(context) }
    }

    /// Returns the form's text fields, which are the first rows of its screen.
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
        if let Some(field) = &mut self.address {
            field.set_text(text);
        }
    }

    /// Returns the requests that save the typed address and player name, set the password until the program ends, and
    /// then host or join a network game. It fails if the address cannot be parsed.
    pub fn submit(&self, context: MenuContext) -> Result<Vec<Request>> {
        let mut requests = Vec::new();
        let last_request = match &self.address {
            Some(address) => {
                requests.push(Request::SaveAddress(address.text().trim().into()));
                Request::Join(address.text().parse()?)
            }
            None => Start::Host.into(),
        };
        if self.name.text() != context.settings.player_name {
            requests.push(Request::SaveSetting("player_name", self.name.text().into()));
        }
        // The password is hidden on screen, so it must not be written to the config file either.
        requests.push(Request::SetSetting("password", self.password.text().into()));
        requests.push(last_request);
        Ok(requests)
    }

    pub fn layout(&self, context: MenuContext) -> Layout {
        let mut rows: Vec<_> = self.fields().map(|field| (field.row(), Action::Field)).collect();
        let (title, hint) = if self.address.is_some() {
            rows.push(item("Connect", "", Action::Submit));
            let recent = context.store.progress().addresses.iter().rev();
            rows.extend(recent.map(|address| item(address, "again", Action::JoinRecent(address.clone()))));
            let port = context.settings.port;
            let keys = "Ctrl-V pastes, and Enter connects.";
            ("Join", format!("The host's name or IP address. Add :port if it is not {port}. {keys}"))
        } else {
            rows.push(item("Open the waiting room", "", Action::Submit));
            ("Host", "Up to seven others can join. With no password, anyone who can reach this machine may.".into())
        };
        rows.push(back());
        (Page { hint: Some(hint), ..panel(title, 340, "") }, rows)
    }
}
