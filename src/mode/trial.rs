//! A test play from the editor. It sets no record, and ends where it began: with Tab.

use std::sync::Arc;

use anyhow::Result;

use super::attempt::Attempt;
use super::contract::{Alone, End, Given, Mode, Outcome, Role};
use crate::key::Key;
use crate::platform::DeviceEvent;
use crate::replay::Take;
use crate::sim::{Event, Input, Level, World};
use crate::view::{Canvas, Cast, hud, palette};

pub struct Trial(Attempt);

impl Trial {
    /// The world's count of frames goes on from `frame`.
    pub fn new(level: Arc<Level>, frame: u64) -> Self {
        Self(Attempt::new(level, None, None, frame))
    }
}

impl Mode for Trial {
    fn role(&self) -> Role {
        Role { plays: true, shares_world: false }
    }

    fn opening(&self) -> Vec<Outcome> {
        vec![Outcome::Began(self.0.world.clone()), Outcome::Loaded]
    }

    fn update(&mut self, given: Given, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let goes_back =
            |event: &DeviceEvent| matches!(event, DeviceEvent::KeyDown { key: Key::TAB, repeat: false, .. });
        if given.device_events.iter().any(goes_back) || self.0.is_over() {
            return Ok(vec![Outcome::Ended(End::Left)]);
        }
        if given.inputs[0].has(Input::RESTART) {
            *self = Self::new(self.0.level().clone(), self.0.world.frame);
        }
        let mut outcomes = Vec::new();
        self.0.step(given.inputs[0], &given, events, &mut outcomes);
        outcomes.retain(|outcome| !matches!(outcome, Outcome::Did(_)));
        Ok(outcomes)
    }

    fn confirmed(&self) -> &World {
        &self.0.world
    }

    fn cast(&self) -> Cast<'_> {
        Cast::SOLO
    }

    fn alone(&self) -> Option<Alone<'_>> {
        Some(Alone::Trial)
    }

    fn takes(&self) -> Vec<Take> {
        vec![self.0.take.clone()]
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas, None);
        hud::status_line(canvas, palette::GOLD, "Tab: back to the editor");
    }
}
