//! Playing in someone else's netgame, and the call that leads to it.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::{Context, Result};

use super::contract::{End, Gathering, Given, Mode, Order, Outcome, Part, Role};
use crate::game::net::{Address, Client, JoinState, Joining, LinkStats, Trouble};
use crate::game::platform::Dialled;
use crate::game::storage::config::Settings;
use crate::game::view::Cast;
use crate::game::world::sim::{Event, World};
use crate::timing::Rate;

/// A connection that is being made. Dropping it cancels.
pub struct Call {
    address: Address,
    looked_up: Receiver<Result<Dialled>>,
    joining: Option<Box<Joining>>,
}

impl Call {
    /// `looked_up` gives a socket once the host's name has been looked up.
    pub fn new(address: Address, looked_up: Receiver<Result<Dialled>>) -> Self {
        Self { address, looked_up, joining: None }
    }

    pub fn failure(&self) -> String {
        format!("cannot join {}", self.address)
    }

    /// Never blocks.
    pub fn poll(&mut self, now: Duration, settings: &Settings) -> Result<Option<Guest>> {
        if let Ok(dialled) = self.looked_up.try_recv() {
            let (mut socket, addresses) = dialled.with_context(|| self.failure())?;
            socket.set_conditions(settings.simulated_link());
            self.joining = Some(Joining::new(now, socket, addresses, &settings.player_name, &settings.password).into());
        }
        let Some(joining) = self.joining.take() else { return Ok(None) };
        match joining.poll(now, settings.server_lead_frames).with_context(|| self.failure())? {
            JoinState::Joined(client) => {
                log::info!("joined {}", self.address);
                Ok(Some(Guest { client }))
            }
            JoinState::Waiting(joining) => {
                self.joining = Some(joining);
                Ok(None)
            }
        }
    }
}

pub struct Guest {
    pub client: Box<Client>,
}

impl Mode for Guest {
    fn role(&self) -> Role {
        Role { plays: true, shares_world: true }
    }

    fn opening(&self) -> Vec<Outcome> {
        vec![Outcome::Began(self.confirmed().clone())]
    }

    fn update(&mut self, given: Given, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let client = &mut self.client;
        client.socket().set_conditions(given.settings.simulated_link());
        if given.order == Some(Order::Vote) {
            client.toggle_vote();
        }

        let mut outcomes = Vec::new();
        let lead = given.settings.server_lead_frames;
        let result = client.frame(given.now, given.frame_num, lead, given.inputs[0], events, &mut |inputs, world| {
            outcomes.push(match inputs {
                Some(inputs) => Outcome::Stepped(*inputs, world.clone()),
                None => Outcome::Began(world.clone()),
            });
        });
        match result {
            Ok(frame_num) if frame_num == given.frame_num => {}
            Ok(frame_num) => outcomes.push(Outcome::Jumped(frame_num)),
            Err(parting) => outcomes.push(Outcome::Ended(End::Parted(parting))),
        }
        Ok(outcomes)
    }

    fn confirmed(&self) -> &World {
        self.client.confirmed()
    }

    fn shown(&self) -> &World {
        self.client.shown()
    }

    fn cast(&self) -> Cast<'_> {
        let client = &self.client;
        Cast { local: client.slot(), names: &client.party().names, corrections: client.corrections(), ..Cast::SOLO }
    }

    fn gathering(&self, _: &Settings) -> Option<Gathering<'_>> {
        let client = &self.client;
        let part = Part::Guest { slot: client.slot() };
        Some(Gathering {
            party: client.party(),
            level: client.shown().level(),
            frame_speed: client.frame_speed(),
            part,
        })
    }

    fn frame_speed(&self, _: &Settings) -> Rate {
        self.client.frame_speed()
    }

    fn first_frame_num(&self, settings: &Settings) -> u64 {
        self.client.first_frame_num(settings.server_lead_frames)
    }

    fn link(&self) -> Option<LinkStats> {
        Some(self.client.stats())
    }

    fn stats(&self, settings: &Settings) -> String {
        let link = self.client.stats();
        format!(
            " server_sync={} fps_chase={} server_lead_frames={} \
             ping_ms={} loss_percent={} frames_predicted={} late_inputs={} jumps={}",
            link.server_sync,
            (link.fps_chase.as_f64() * 100.0).round() / 100.0,
            settings.server_lead_frames,
            link.ping.as_millis(),
            link.loss_percent,
            link.frames_predicted,
            link.late_inputs,
            link.jumps,
        )
    }

    fn trouble(&self) -> Option<Trouble> {
        self.client.stats().trouble
    }
}
