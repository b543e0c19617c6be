//! Hosting: a server, and the levels that its players go through together.

use anyhow::Result;

use super::tour::Tour;
use super::{Mode, simulated_link};
use crate::app::{App, Topic};
use crate::level::Source;
use crate::net::Server;
use crate::sim::{DESIGN_FPS, Event, Input};

/// Frames from a level's end to the next one's start.
const INTERMISSION: u32 = 4 * DESIGN_FPS;

pub struct Host {
    pub server: Server,
    pub port: u16,
    tour: Tour,
    finished_for: u32,
}

impl Host {
    /// With no window and no bot it is a dedicated server, which has no player of its own.
    pub fn start(app: &mut App, source: Source) -> Result<Self> {
        let (tour, settings) = (Tour::new(Some(source.clone())), app.config.settings());
        let level = source.load()?;
        let (socket, port) = app.platform.listen(settings.bind, settings.port)?;
        let plays = app.platform.screen().is_some() || app.bot.is_some();
        let server = Server::new(socket, level, &settings.password, plays.then_some(&settings.player_name));
        log::info!("hosting on UDP port {port}");
        app.messages.say(Topic::Other, format!("Hosting on UDP port {port}"));
        app.outputs.record(settings.frame_speed, None, server.world());
        Ok(Self { server, port, tour, finished_for: 0 })
    }

    pub fn players(&self) -> usize {
        self.server.names().iter().filter(|name| !name.is_empty()).count()
    }

    pub(super) fn update(&mut self, app: &mut App, input: Input, events: &mut Vec<Event>) -> Result<()> {
        let (world, frame_speed) = (self.server.world(), app.settings().frame_speed);
        self.finished_for = if world.is_finished() { self.finished_for + 1 } else { 0 };
        let next = if self.finished_for == INTERMISSION {
            Some(self.tour.next(world.level())?)
        } else {
            self.tour.edited(app)
        };
        if let Some(level) = next {
            self.server.change_level(level);
            app.outputs.record(frame_speed, None, self.server.world());
        }

        self.server.socket().set_conditions(simulated_link(app.settings()));
        let inputs = self.server.frame(app.now(), frame_speed, input, events);
        app.outputs.record(frame_speed, Some(&inputs), self.server.world());
        Ok(())
    }
}

impl From<Host> for Mode {
    fn from(host: Host) -> Self {
        Self::Host(host.into())
    }
}
