//! A test play, in which the editor's user tries their level out.

use std::sync::Arc;

use anyhow::Result;

use super::attempt::Attempt;
use super::{Mode, ModeContext, ModeInfo, Outcome, Transition};
use crate::game::input::Labels;
use crate::game::platform::DeviceEvent;
use crate::game::platform::key::Key;
use crate::game::platform::pad::Pad;
use crate::game::view::overlays::hud;
use crate::game::view::{Canvas, Roster, palette};
use crate::game::world::sim::{Event, Input, Level, World};

/// `TestPlay` is the mode in which the editor's user tries their level out. It sets no record, and Tab or the level's
/// exit leads back to the editor.
pub struct TestPlay {
    attempt: Attempt,
    /// This is true if the player has bound Tab to a game action. Tab then does not return from trying out a level to
    /// the editor, as it otherwise would.
    tab_is_bound: bool,
}

impl TestPlay {
    /// Begins a game in which the editor's user tries `level` out. The world's frame counter starts at `frame`.
    pub fn new(level: Arc<Level>, frame: u64) -> Self {
        Self { attempt: Attempt::new(level, None, None, frame), tab_is_bound: false }
    }
}

impl Mode for TestPlay {
    fn opening(&self) -> Vec<Outcome> {
        vec![Outcome::Began(self.attempt.world.clone()), Outcome::Loaded]
    }

    fn step(&mut self, context: ModeContext, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let goes_back =
            |event: &DeviceEvent| matches!(event, DeviceEvent::KeyDown { key: Key::TAB, repeat: false, .. });
        self.tab_is_bound = context.settings.binds(Key::TAB, false);
        if (!self.tab_is_bound && context.device_events.iter().any(goes_back)) || self.attempt.is_over() {
            return Ok(vec![Outcome::Ended(Transition::Leave)]);
        }
        if context.inputs[0].has(Input::RESTART) {
            self.attempt = Self::new(self.attempt.level().clone(), self.attempt.world.frame).attempt;
        }
        let mut outcomes = Vec::new();
        self.attempt.step(context.inputs[0], &context, events, &mut outcomes);
        outcomes.retain(|outcome| !matches!(outcome, Outcome::Achieved(_)));
        Ok(outcomes)
    }

    fn world(&self) -> &World {
        &self.attempt.world
    }

    fn roster(&self) -> Roster<'_> {
        Roster::SOLO
    }

    fn info(&self) -> ModeInfo<'_> {
        ModeInfo::TestPlay(&self.attempt.take)
    }

    fn draw(&self, canvas: &mut Canvas, labels: &Labels) {
        self.attempt.draw(canvas, None);
        let way_back = labels.either(if self.tab_is_bound { "Esc" } else { "Tab" }, Pad::Start);
        hud::status_line(canvas, palette::GOLD, &format!("{way_back}: back to the editor"));
    }
}
