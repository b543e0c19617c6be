//! Running a page of the lessons as a mode of the game loop.

use anyhow::Result;

use super::page::{Experiment, room};
use super::{PAGES, Reader, lateness, page_named};
use crate::game::input::Labels;
use crate::game::modes::{Bookmark, Mode, ModeContext, ModeInfo, Outcome, Start, Transition};
use crate::game::net::Client;
use crate::game::storage::config::Settings;
use crate::game::view::lesson::{Findings, Sheet};
use crate::game::view::{Canvas, Roster};
use crate::game::world::sim::{Event, Input, World};

/// What the pages say is true under these settings, so each page begins with them.
const PLAIN_SETTINGS: [(&str, &str); 7] = [
    ("frame_speed", "40"),
    ("max_catch_up_frames", "10"),
    ("load_update_ms", "0"),
    ("load_draw_ms", "0"),
    ("wait", "precise"),
    ("smooth", "false"),
    ("vsync", "false"),
];

/// `Lesson` is the mode that shows one page of the lessons.
pub struct Lesson {
    page: usize,
    reader: Reader,
    experiment: Box<dyn Experiment>,
    room: World,
    /// The names of the keys for left, right and jump, and then those of the gamepad's buttons.
    moves: [[String; 3]; 2],
    choice: String,
    pub findings: Findings,
}

impl Lesson {
    /// The world's frame counter starts at `frame`.
    pub fn new(
        bookmark: Bookmark,
        experiment: Box<dyn Experiment>,
        settings: &Settings,
        labels: &Labels,
        frame: u64,
    ) -> Self {
        let keys = std::array::from_fn(|action| labels.key(settings.solo_keys()[action][0]));
        let buttons = std::array::from_fn(|action| labels.button(settings.pad_buttons()[action][0]).into());
        Self {
            page: bookmark.page,
            reader: Reader::new(bookmark),
            experiment,
            room: World::new(room(), frame),
            moves: [keys, buttons],
            choice: String::new(),
            findings: Findings::default(),
        }
    }
}

impl Mode for Lesson {
    fn opening(&self) -> Vec<Outcome> {
        let settings = PLAIN_SETTINGS.map(|(key, value)| Outcome::TrySetting(key, value));
        let first_frame = self.experiment.client().map(|client| Outcome::Jumped(client.first_frame_num()));
        settings.into_iter().chain(first_frame).chain([Outcome::Began(self.confirmed_world().clone())]).collect()
    }

    fn step(&mut self, context: ModeContext, events: &mut Vec<Event>) -> Result<Vec<Outcome>> {
        let page = &PAGES[self.page];
        if let Some(transition) = self.reader.handle(context.device_events) {
            return Ok(vec![Outcome::Ended(transition)]);
        }
        if context.speed_testing && page.name != lateness::STON.name {
            // The cheat would make this page untrue, so it leads to its own.
            let page = page_named(lateness::STON.name).unwrap_or_default();
            let bookmark = Bookmark { page, choice: Some(1), ..self.reader.bookmark };
            return Ok(vec![Outcome::Ended(Transition::Start(Start::Lesson(bookmark)))]);
        }
        let mut outcomes = Vec::new();
        for choice in self.reader.presses.drain(..).map(|index| page.words.choices[index]) {
            outcomes.extend(page.setting.map(|key| Outcome::TrySetting(key, choice)));
            outcomes.extend(self.experiment.press(choice));
        }
        self.choice = match page.setting {
            Some(key) => context.settings.text_of(key),
            None => self.experiment.choice(&context).unwrap_or(self.reader.choice()).into(),
        };

        // Bullet time is left out, because its gamepad buttons turn the knob and the pages here.
        let input =
            context.inputs[0] & (Input::LEFT | Input::RIGHT | Input::JUMP).when(self.findings.figure.has_room());
        match self.experiment.play(input, &context, events) {
            Some(Ok(stepped)) => outcomes.extend(stepped),
            Some(Err(_)) => return Ok(vec![Outcome::Ended(Transition::Start(Start::Lesson(Bookmark::at(self.page))))]),
            None => {
                self.room.step(&input.alone(), events);
                outcomes.push(Outcome::Stepped(input.alone(), self.room.clone()));
            }
        }
        self.findings = self.experiment.show(&self.choice, &context);
        Ok(outcomes)
    }

    fn world(&self) -> &World {
        self.experiment.client().map_or(&self.room, Client::shown)
    }

    fn confirmed_world(&self) -> &World {
        self.experiment.client().map_or(&self.room, Client::confirmed)
    }

    fn roster(&self) -> Roster<'_> {
        let Some(client) = self.experiment.client() else { return Roster::SOLO };
        Roster { local: client.slot(), names: &client.party().names, corrections: client.corrections(), ..Roster::SOLO }
    }

    fn info(&self) -> ModeInfo<'_> {
        ModeInfo::Lesson(self.experiment.client().map(Client::stats))
    }

    fn draw(&self, canvas: &mut Canvas, labels: &Labels) {
        let [left, right, jump] = &self.moves[usize::from(labels.is_on_pad)];
        // The reader may have turned the page already, in the last frame of this one.
        let reader = Reader::new(Bookmark { page: self.page, ..self.reader.bookmark });
        let (place, moves) = (reader.place(), format!("{left} {right}: run     {jump}: jump"));
        Sheet { place, moves, choice: &self.choice, findings: &self.findings, buttons: reader.buttons(labels) }
            .draw(canvas);
    }
}
