//! Hosting: a server, and the levels that its players go through together.

use anyhow::Result;

use super::contract::{Given, Mode, Outcome, Role};
use super::tour::Tour;
use super::trouble;
use crate::config::Settings;
use crate::level::Source;
use crate::net::{Server, Trouble};
use crate::platform::Socket;
use crate::sim::{DESIGN_FPS, Event, World};
use crate::view::{Canvas, Cast};

/// Frames from a level's end to the next one's start.
const INTERMISSION: u32 = 4 * DESIGN_FPS;

pub struct Host {
    server: Server,
    port: u16,
    tour: Tour,
    finished_for: u32,
}

impl Host {
    /// `socket` listens on `port`. Unless the host `plays`, it is a dedicated server.
    pub fn new(source: &Source, socket: Box<dyn Socket>, port: u16, settings: &Settings, plays: bool) -> Result<Self> {
        let server = Server::new(socket, source.load()?, &settings.password, plays.then_some(&settings.player_name));
        log::info!("hosting on UDP port {port}");
        Ok(Self { server, port, tour: Tour::from(source), finished_for: 0 })
    }

    fn trouble(&self) -> Option<Trouble> {
        self.server.slow_speed().map(Trouble::SlowHere)
    }
}

impl Mode for Host {
    fn role(&self) -> Role {
        Role { plays: true, shares_world: true }
    }

    fn opening(&self) -> Vec<Outcome> {
        vec![Outcome::Message(format!("Hosting on UDP port {}", self.port)), Outcome::Began(self.confirmed().clone())]
    }

    fn update(&mut self, given: Given, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        let world = self.server.world();
        self.finished_for = if world.is_finished() { self.finished_for + 1 } else { 0 };
        let mut next_level = given.edited_level;
        if next_level.is_none() && self.finished_for == INTERMISSION {
            next_level = Some(self.tour.next(world.level())?);
        }
        if let Some(level) = next_level {
            self.server.change_level(level);
            outcomes.push(Outcome::Began(self.server.world().clone()));
        }

        self.server.socket().set_conditions(given.settings.simulated_link());
        let trouble_before = self.trouble();
        let inputs = self.server.frame(given.now, given.settings.frame_speed, given.input, events);
        trouble::log_if_new(trouble_before, self.trouble());
        outcomes.push(Outcome::Stepped(inputs, self.server.world().clone()));
        Ok(outcomes)
    }

    fn confirmed(&self) -> &World {
        self.server.world()
    }

    fn cast(&self) -> Cast<'_> {
        Cast { names: self.server.names(), ..Cast::SOLO }
    }

    fn first_frame_num(&self, _: &Settings) -> u64 {
        self.server.world().frame
    }

    fn stats(&self, _: &Settings) -> String {
        format!(" players={}", self.server.names().iter().filter(|name| !name.is_empty()).count())
    }

    fn draw(&self, canvas: &mut Canvas) {
        trouble::draw(canvas, self.trouble());
    }
}
