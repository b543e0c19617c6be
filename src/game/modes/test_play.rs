//! A test play from the editor. It sets no record, and ends where it began: with Tab.

use std::sync::Arc;

use anyhow::Result;

use super::attempt::Attempt;
use super::contract::{Alone, End, Given, Mode, Outcome, Role};
use crate::game::input::Labels;
use crate::game::platform::DeviceEvent;
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;
use crate::game::view::overlays::hud;
use crate::game::view::{Canvas, Cast, palette};
use crate::game::world::replay::Take;
use crate::game::world::sim::{Event, Input, Level, World};

pub struct Trial {
    attempt: Attempt,
    /// The player has given Tab an action, so the way back is the pause menu.
    tab_is_bound: bool,
}

impl Trial {
    /// The world's count of frames goes on from `frame`.
    pub fn new(level: Arc<Level>, frame: u64) -> Self {
        Self { attempt: Attempt::new(level, None, None, frame), tab_is_bound: false }
    }
}

impl Mode for Trial {
    fn role(&self) -> Role {
        Role { plays: true, shares_world: false }
    }

    fn opening(&self) -> Vec<Outcome> {
        vec![Outcome::Began(self.attempt.world.clone()), Outcome::Loaded]
    }

    fn update(&mut self, given: Given, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let goes_back =
            |event: &DeviceEvent| matches!(event, DeviceEvent::KeyDown { key: Key::TAB, repeat: false, .. });
        self.tab_is_bound = given.settings.binds(Key::TAB, false);
        if (!self.tab_is_bound && given.device_events.iter().any(goes_back)) || self.attempt.is_over() {
            return Ok(vec![Outcome::Ended(End::Left)]);
        }
        if given.inputs[0].has(Input::RESTART) {
            self.attempt = Self::new(self.attempt.level().clone(), self.attempt.world.frame).attempt;
        }
        let mut outcomes = Vec::new();
        self.attempt.step(given.inputs[0], &given, events, &mut outcomes);
        outcomes.retain(|outcome| !matches!(outcome, Outcome::Did(_)));
        Ok(outcomes)
    }

    fn confirmed(&self) -> &World {
        &self.attempt.world
    }

    fn cast(&self) -> Cast<'_> {
        Cast::SOLO
    }

    fn alone(&self) -> Option<Alone<'_>> {
        Some(Alone::Trial)
    }

    fn takes(&self) -> Vec<Take> {
        vec![self.attempt.take.clone()]
    }

    fn draw(&self, canvas: &mut Canvas, labels: &Labels) {
        self.attempt.draw(canvas, None);
        let way_back = labels.either(if self.tab_is_bound { "Esc" } else { "Tab" }, Pad::Start);
        hud::status_line(canvas, palette::GOLD, &format!("{way_back}: back to the editor"));
    }
}
