//! Running a page of the lessons as a mode of the game loop.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::chasing::Chasing;
use super::clocks::Clocks;
use super::fixed_step::FixedStep;
use super::keys::{self, Press};
use super::late_frames::LateFrames;
use super::page::Page;
use super::speed_test::SpeedTest;
use super::waiting::Waiting;
use crate::game::input::Labels;
use crate::game::modes::{Mode, ModeContext, ModeInfo, Outcome};
use crate::game::net::Client;
use crate::game::storage::config::Settings;
use crate::game::view::lesson::Sheet;
use crate::game::view::{Canvas, Roster};
use crate::game::world::level;
use crate::game::world::sim::{Event, Input, Level, World};

/// Returns the level with the hopper's room. It has a moving platform, unless that would get in the way.
fn stage_level(has_platform: bool) -> Arc<Level> {
    let text = include_str!("../../../../assets/lessons/stage.txt");
    let text = if has_platform { text } else { text.split("[objects]").next().unwrap_or(text) };
    Arc::new(level::parse(text).expect("the lessons' own level has no mistake"))
}

/// `Lesson` is the mode that shows one page of the lessons, with the hopper under the reader's keys.
pub struct Lesson {
    number: usize,
    page: Box<dyn Page>,
    stage: World,
    /// The knobs that have been pressed and not yet turned. One is turned in each frame, so that it sees the last turn.
    turns: VecDeque<usize>,
    /// The names of the keys for left, right and jump, and then those of the gamepad's buttons.
    moves: [[String; 3]; 2],
    pub sheet: Sheet,
}

impl Lesson {
    /// Opens page `number`, which must be from 2 to 7. The world's frame counter starts at `frame`.
    pub fn new(number: usize, now: Duration, settings: &Settings, labels: &Labels, frame: u64) -> Result<Self> {
        let level = stage_level(number != 2);
        let page: Box<dyn Page> = match number {
            2 => Box::new(FixedStep::default()),
            3 => Box::new(LateFrames),
            4 => Box::new(SpeedTest::default()),
            5 => Box::new(Waiting::default()),
            6 => Box::new(Clocks::new(now)),
            _ => Box::new(Chasing::new(now, level.clone(), settings)?),
        };
        let keys = std::array::from_fn(|action| labels.key(settings.solo_keys()[action][0]));
        let buttons = std::array::from_fn(|action| labels.button(settings.pad_buttons()[action][0]).into());
        let stage = World::new(level, frame);
        Ok(Self { number, page, stage, turns: VecDeque::new(), moves: [keys, buttons], sheet: Sheet::default() })
    }
}

impl Mode for Lesson {
    fn opening(&self) -> Vec<Outcome> {
        let settings = self.page.settings().into_iter().map(|(key, value)| Outcome::TrySetting(key, value));
        let first_frame = self.page.client().map(|client| Outcome::Jumped(client.first_frame_num()));
        settings.chain(first_frame).chain([Outcome::Began(self.confirmed_world().clone())]).collect()
    }

    fn step(&mut self, context: ModeContext, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for press in context.device_events.iter().filter_map(|event| Press::of(event, self.number)) {
            match press {
                Press::Turn(knob) => self.turns.push_back(knob),
                Press::Go(transition) => outcomes.push(Outcome::Ended(transition)),
            }
        }
        if let Some(knob) = self.turns.pop_front() {
            outcomes.extend(self.page.turn(knob, &context));
        }
        // Bullet time is left out, because its gamepad buttons turn the knobs and the pages here.
        let input = context.inputs[0] & (Input::LEFT | Input::RIGHT | Input::JUMP);
        outcomes.extend(self.page.step(&mut self.stage, input, &context, events));
        self.page.measure(&context);
        self.sheet = self.page.sheet(&context);
        Ok(outcomes)
    }

    fn world(&self) -> &World {
        self.page.client().map_or(&self.stage, Client::shown)
    }

    fn confirmed_world(&self) -> &World {
        self.page.client().map_or(&self.stage, Client::confirmed)
    }

    fn roster(&self) -> Roster<'_> {
        let Some(client) = self.page.client() else { return Roster::SOLO };
        Roster { local: client.slot(), names: &client.party().names, corrections: client.corrections(), ..Roster::SOLO }
    }

    fn info(&self) -> ModeInfo<'_> {
        ModeInfo::Lesson(self.page.client().map(Client::stats))
    }

    fn draw(&self, canvas: &mut Canvas, labels: &Labels) {
        let [left, right, jump] = &self.moves[usize::from(labels.is_on_pad)];
        keys::draw_sheet(canvas, &self.sheet, self.number, labels, &format!("{left} {right}: run       {jump}: jump"));
    }
}
