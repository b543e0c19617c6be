//! Where a frame's inputs come from: the player, a replay, clients, or a server.

mod host;
mod solo;
mod tour;
mod viewer;

use std::time::Duration;

use anyhow::Result;

use super::game::Exit;
use super::{App, Menus, Scene};
use crate::config::Settings;
use crate::net::{Client, Conditions, LinkStats, Parting};
use crate::sim::{Event, Input, World};
use crate::timing::Rate;
use crate::view::Cast;

pub use host::Host;
pub use solo::{Results, Solo};
pub use viewer::Viewer;

pub enum Mode {
    Solo(Box<Solo>),
    Viewer(Box<Viewer>),
    Host(Box<Host>),
    Client(Box<Client>),
}

impl Mode {
    /// The network and the world's step. `input` is the local player's.
    pub(super) fn update(&mut self, app: &mut App, input: Input, events: &mut Vec<Event>) -> Result<Option<Exit>> {
        match self {
            Self::Solo(solo) => solo.update(app, input, events).map(|()| None),
            Self::Viewer(viewer) => viewer.update(app, events),
            Self::Host(host) => host.update(app, input, events).map(|()| None),
            Self::Client(client) => update_client(client, app, input, events),
        }
    }

    /// From a solo game's results.
    pub(super) fn next_level(&mut self, app: &mut App) -> Result<Option<Exit>> {
        match self {
            Self::Solo(solo) if solo.is_last() => return Ok(Some(Exit::To(Scene::Menu(Menus::ending(app)?)))),
            Self::Solo(solo) => solo.next_level(app)?,
            _ => {}
        }
        Ok(None)
    }

    /// The world on screen, which on a client is a prediction.
    pub fn shown(&self) -> &World {
        match self {
            Self::Client(client) => client.shown(),
            _ => self.confirmed(),
        }
    }

    pub fn confirmed(&self) -> &World {
        match self {
            Self::Solo(solo) => solo.world(),
            Self::Viewer(viewer) => viewer.timeline.world(),
            Self::Host(host) => host.server.world(),
            Self::Client(client) => client.confirmed(),
        }
    }

    pub fn cast(&self) -> Cast<'_> {
        match self {
            Self::Solo(solo) => Cast { ghost: solo.ghost(), ..Cast::SOLO },
            Self::Viewer(viewer) => Cast { local: viewer.local(), ..Cast::SOLO },
            Self::Host(host) => Cast { names: host.server.names(), ..Cast::SOLO },
            Self::Client(client) => {
                Cast { local: client.slot(), names: client.names(), ghost: None, corrections: client.corrections() }
            }
        }
    }

    pub fn frame_speed(&self, settings: &Settings) -> Rate {
        match self {
            Self::Solo(_) | Self::Host(_) => settings.frame_speed,
            Self::Viewer(viewer) => viewer.timeline.frame_speed(),
            Self::Client(client) => client.frame_speed(),
        }
    }

    /// In a netgame `frame_num` is the server's.
    pub fn first_frame_num(&self, settings: &Settings) -> u64 {
        match self {
            Self::Solo(_) | Self::Viewer(_) => 0,
            Self::Host(host) => host.server.world().frame,
            Self::Client(client) => client.first_frame_num(settings.server_lead_frames),
        }
    }

    pub fn link(&self) -> Option<LinkStats> {
        if let Self::Client(client) = self { Some(client.stats()) } else { None }
    }

    pub fn is_netgame(&self) -> bool {
        matches!(self, Self::Host(_) | Self::Client(_))
    }
}

fn update_client(client: &mut Client, app: &mut App, input: Input, events: &mut Vec<Event>) -> Result<Option<Exit>> {
    client.socket().set_conditions(simulated_link(app.settings()));
    let (now, lead, frame_speed, was_silent) =
        (app.now(), app.settings().server_lead_frames, client.frame_speed(), client.stats().silent);
    let outputs = &mut app.outputs;
    let result = client.frame(now, app.timing.frame_num(), lead, input, events, &mut |inputs, world| {
        outputs.record(frame_speed, inputs, world)
    });
    if client.stats().silent && !was_silent {
        log::warn!("no word from the host for a second");
    }
    let Err(parting) = result else { return Ok(None) };
    // Without a window there is no menu to go back to.
    let headless = app.platform.screen().is_none() || app.bot.is_some();
    if headless && parting != Parting::HostLeft {
        return Err(parting.into());
    }
    log::warn!("{parting}");
    Ok(Some(Exit::To(if headless { Scene::Quit } else { Scene::Menu(Menus::notice("Netgame over", &parting.into())) })))
}

pub fn simulated_link(settings: &Settings) -> Conditions {
    let [latency, jitter] =
        [settings.sim_latency_ms, settings.sim_jitter_ms].map(|millis| Duration::from_millis(millis.into()));
    Conditions { latency, jitter, loss_percent: settings.sim_loss_percent }
}
