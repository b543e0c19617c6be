//! What the editor holds, and what it does in each pass of the loop.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::buffer::History;
use super::file::{Folders, LevelFile, News};
use super::preview::Jobs;
use super::search::Proof;
use crate::game::input::Field;
use crate::game::platform::Runner;
use crate::game::view::editor::map::Chart;
use crate::game::view::editor::widgets::Picture;
use crate::game::view::{HEIGHT, Point, WIDTH};
use crate::game::world::level::{Area, Clip, Document, Object, Section, Source};
use crate::game::world::replay::Take;
use crate::game::world::sim::{Cell, DESIGN_FPS, Level, Theme, Vec2};

/// The rows of the screen that show the map. The bars are above and below.
pub const MAP_TOP: i32 = 19;
pub const MAP_BOTTOM: i32 = HEIGHT - 64;
pub const MAP_MIDDLE: Point = (WIDTH / 2, (MAP_TOP + MAP_BOTTOM) / 2);
/// The time slider's length.
pub const LONGEST_TIME: f64 = 30.0;

/// What the editor asks of the loop.
pub enum Wish {
    Say(String),
    Warn(String),
    /// A test play.
    Play(Arc<Level>),
    Leave,
    /// It has been asked to leave, and the answer is no.
    Stay,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Paint,
    Fill,
    Select,
    Pick,
}

#[derive(Clone, Default)]
pub enum Selection {
    #[default]
    Nothing,
    Object(Object),
    Area(Area),
}

/// The panel that is open while no object is selected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sheet {
    Level,
    /// Holds the place of the clock that shows, among the level's own.
    Clocks(usize),
}

/// A value that a panel shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Slot {
    Heading(&'static str),
    /// A key of a named clock or object.
    Setting(Section, String, &'static str),
    ClockName(String),
    Width,
    Height,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Unsaved,
    /// The file and the editor have both changed.
    Conflict,
}

/// A point of an object that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Path,
    Orbit,
    Reach,
    Size,
    Width,
    Height,
    Radius,
}

/// What a mouse button is doing while it is held.
#[derive(Clone)]
pub enum Drag {
    /// Holds the last cell, and the symbol. Air erases.
    Stroke(Cell, char),
    /// Holds the first cell, and the symbol.
    Fill(Cell, char),
    Marquee(Cell),
    /// Each holds the cell that it was grabbed by.
    Area(Area, Cell),
    Object(Object, Cell),
    /// Holds the last cell too.
    Handle(Handle, Cell),
    Pan,
    Slider,
}

pub struct Editor {
    pub(super) history: History,
    pub(super) file: LevelFile,
    pub(super) jobs: Jobs,
    pub(super) proof: Proof,

    pub(super) chart: Chart,
    pub(super) tool: Tool,
    pub(super) brush: Picture,
    pub(super) selection: Selection,
    pub(super) clip: Option<Clip>,
    pub(super) sheet: Option<Sheet>,
    pub(super) resizes_at_top_left: bool,

    pub(super) pointer: Point,
    pub(super) drag: Option<Drag>,
    pub(super) typing: Option<(Slot, Field)>,
    pub(super) question: Option<Question>,
    /// It is to leave once a save is done.
    pub(super) is_leaving: bool,

    /// The time slider, in seconds.
    pub(super) time: f64,
    pub(super) time_runs: bool,
    /// What the screen calls the keys that step the time.
    pub(super) step_keys: String,
    pub(super) now: Duration,
    /// The hopper's way in the last test play.
    pub(super) trail: Vec<Vec2>,
    /// Strokes that the compiled level does not have yet.
    pub(super) wet_paint: Vec<(Cell, char)>,
    pub(super) wishes: Vec<Wish>,
}

impl Editor {
    /// On a file, which need not exist yet, on a copy of a built-in level, or with no `source` on a new level
    /// by `author`. It waits for the disk.
    pub fn open(
        source: Option<&Source>,
        folders: Folders,
        author: &str,
        new_runner: impl Fn() -> Runner,
    ) -> Result<Self> {
        let (file, unsaved) = LevelFile::open(source, folders, author, new_runner())?;
        let mut history = History::new(file.saved.clone());
        let mut wishes = Vec::new();
        let question = unsaved.as_ref().filter(|unsaved| unsaved.file_is_newer).map(|_| Question::Conflict);
        if let Some(unsaved) = unsaved {
            history.document = unsaved.document;
            history.settle();
            wishes.push(Wish::Warn("Unsaved work from last time is back. Ctrl+Z takes it away".into()));
        }
        let jobs = Jobs::new(history.document.clone(), &new_runner);
        Ok(Self {
            chart: first_view(&history.document, &jobs.preview.compiled.level),
            history,
            file,
            jobs,
            proof: Proof::new(new_runner()),
            tool: Tool::Paint,
            brush: Picture::Tile('#'),
            selection: Selection::Nothing,
            clip: None,
            sheet: None,
            resizes_at_top_left: false,
            pointer: MAP_MIDDLE,
            drag: None,
            typing: None,
            question,
            is_leaving: false,
            time: 0.0,
            time_runs: false,
            step_keys: String::new(),
            now: Duration::ZERO,
            trail: Vec::new(),
            wet_paint: Vec::new(),
            wishes,
        })
    }

    pub(super) fn document(&self) -> &Document {
        &self.history.document
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        *self.document() != self.file.saved
    }

    pub fn theme(&self) -> Theme {
        self.jobs.preview.compiled.level.theme
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.wishes.push(Wish::Say(text.into()));
    }

    /// It says why not.
    pub(super) fn can_add_lines(&mut self) -> bool {
        let Some(mistake) = self.document().unknown_section() else { return true };
        self.say(format!("Mend line {} in a text editor first: {}", mistake.line, mistake.message));
        false
    }

    /// Leaves, or asks about unsaved work.
    pub fn ask_to_leave(&mut self) {
        self.finish_gesture();
        if !self.has_unsaved_work() {
            self.wishes.push(Wish::Leave);
        } else if self.question.is_none() && !self.is_leaving {
            self.question = Some(Question::Unsaved);
        }
    }

    /// Call once in each pass of the loop, after its events.
    pub fn update(&mut self, now: Duration) -> Vec<Wish> {
        let passed = now.saturating_sub(std::mem::replace(&mut self.now, now)).as_secs_f64();
        if self.time_runs {
            self.time = (self.time + passed.min(0.1)) % LONGEST_TIME;
        }
        let had_unsaved_work = self.has_unsaved_work();
        for news in self.file.update(now, &self.history.document) {
            self.take_in(news, had_unsaved_work);
        }
        self.jobs.update(&self.history.document, (self.time * f64::from(DESIGN_FPS)) as u64);
        if self.jobs.shows(&self.history.document) {
            self.wet_paint.clear();
        }
        self.proof.update();
        std::mem::take(&mut self.wishes)
    }

    fn take_in(&mut self, news: News, had_unsaved_work: bool) {
        let was_leaving = std::mem::take(&mut self.is_leaving);
        match news {
            News::Saved(path, _) => {
                log::info!("saved the level as {}", path.display());
                self.say(format!("Saved as {}", path.display()));
                self.wishes.extend(was_leaving.then_some(Wish::Leave));
                return;
            }
            News::Changed(_) if had_unsaved_work && self.has_unsaved_work() => {
                self.finish_gesture();
                self.question = Some(Question::Conflict);
            }
            News::Changed(_) => {
                self.take_the_files_version();
                self.say("The file has changed, and was read again");
            }
            News::Trouble(text) => self.wishes.push(Wish::Warn(text)),
        }
        self.wishes.extend(was_leaving.then_some(Wish::Stay));
    }

    /// As a step that can be undone.
    pub(super) fn take_the_files_version(&mut self) {
        self.finish_gesture();
        self.history.document = self.file.saved.clone();
        self.history.settle();
        self.selection = Selection::Nothing;
    }

    /// For a time in which the editor gets no passes.
    pub fn keep_unsaved_work(&mut self) {
        self.file.keep(&self.history.document);
    }

    /// After a test play.
    pub fn show_trail(&mut self, take: Option<Take>) {
        self.trail = take.map(|take| take.trail()).unwrap_or_default();
    }

    /// Keeps any unsaved work for the next time, and waits for the disk. Gives what has gone wrong.
    pub fn close(self) -> Vec<String> {
        self.file.close(&self.history.document)
    }
}

/// At full size: the whole map if that fits, and else around the start.
fn first_view(document: &Document, level: &Level) -> Chart {
    let whole = Chart::fitting(document.size(), (WIDTH, MAP_BOTTOM - MAP_TOP), MAP_MIDDLE);
    if whole.is_full_size() || level.spawns.is_empty() {
        return whole;
    }
    let within = |start: i32, length: i32, half: i32| {
        if length <= 2 * half { length / 2 } else { start.clamp(half, length - half) }
    };
    let (start, (width, height)) = (level.spawn_cell(0), document.size());
    Chart::on((within(start.0, width, WIDTH / 32), within(start.1, height, (MAP_BOTTOM - MAP_TOP) / 32)), MAP_MIDDLE)
}
