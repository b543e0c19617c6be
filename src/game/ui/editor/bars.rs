//! The buttons around the map. One list says how they look and what a click on them does.

use super::preview::Problem;
use super::state::{Editor, LONGEST_TIME, MAP_BOTTOM, MAP_TOP, Question, Selection, Sheet, Slot, Tool};
use crate::game::input::Labels;
use crate::game::platform::key::Key;
use crate::game::view::editor::widgets::{Face, Picture};
use crate::game::view::palette::{Color, GOLD, GREEN, MIST, ORANGE, PAPER, RED, SLATE};
use crate::game::view::{HEIGHT, Point, WIDTH, glyph, text_width};
use crate::game::world::level::kinds::KINDS;
use crate::game::world::sim::Cell;

pub const TILES: [(char, &str); 12] = [
    ('#', "Wall"),
    ('=', "Ledge: solid from above only"),
    ('^', "Spikes, pointing up"),
    ('>', "Spikes, pointing right"),
    ('v', "Spikes, pointing down"),
    ('<', "Spikes, pointing left"),
    ('o', "Cog"),
    ('S', "Spring"),
    ('W', "Winder: fills the bullet-time meter"),
    ('C', "Checkpoint"),
    ('P', "The start"),
    ('E', "Exit"),
];

/// What each kind of object is, in the order of the kinds.
const OBJECTS: [&str; KINDS.len()] = [
    "Platform: drag as you place it, to give it a path",
    "Cannon: it can be stood on, and its bullets stomped",
    "Saw: deadly on every side. Drag to give it a path",
    "Moth: a player can bounce off it",
    "Hub: touches nothing, and carries other objects",
    "Piston: drag to where its head strikes",
    "Beetle: walks its floor, and can be stomped",
    "Gate: shut, until its clock runs backward. Drag down to the floor",
    "Crumbling ledge: falls soon after it is stood on. Drag for its width",
    "Bell: an exit",
    "Dial: shows the time of its clock",
    "Zone: puts whatever enters on a clock. Drag for its size",
    "Lever: sets the speed of a clock",
    "Sign",
];

const KEYS: &str =
    "Tab play from the pointer    Right button erase    Arrows or middle drag pan    Wheel zoom    Esc back";
const PROVE_HINT: &str = "Search for a way from the start to the exit";
const SLIDER: (i32, i32) = (76, WIDTH - 86);
const TIME_ROW: i32 = MAP_BOTTOM + 24;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// For what only stands between the pointer and the map.
    Nothing,
    Tool(Tool),
    Brush(Picture),
    PickAtOnce,
    Undo,
    Redo,
    Save,
    Copy,
    Cut,
    Paste,
    Delete,
    Play,
    Prove,
    Pan(Cell),
    WholeMap,
    ShowProblem(Cell),
    RunTime,
    /// In tenths of a second.
    StepTime(i32),
    Slide,
    Sheet(Sheet),
    Change(Slot),
    ResizeCorner,
    AddClock,
    RemoveClock(String),
    Back,
    Leave,
    Answer(Answer),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Save,
    /// Give up the editor's changes.
    Discard,
    GoOn,
}

impl Question {
    /// Each with its key. Esc gives the last.
    pub fn answers(self) -> &'static [(Answer, char, &'static str)] {
        match self {
            Self::Unsaved => {
                &[(Answer::Save, 's', "Save"), (Answer::Discard, 'd', "Discard"), (Answer::GoOn, 'k', "Keep editing")]
            }
            Self::Conflict => &[(Answer::Discard, 't', "Take the file's"), (Answer::GoOn, 'k', "Keep mine")],
        }
    }
}

pub struct Widget {
    pub at: Point,
    pub size: Point,
    pub face: Face,
    pub action: Action,
    /// What the status line says while the pointer is on it.
    pub hint: &'static str,
}

impl Widget {
    pub fn still(at: Point, size: Point, face: Face) -> Self {
        Self { at, size, face, action: Action::Nothing, hint: "" }
    }

    pub fn button(at: Point, label: &str, is_on: bool, action: Action, hint: &'static str) -> Self {
        Self { at, size: (text_width(label) + 8, 15), face: Face::Button(label.into(), is_on), action, hint }
    }

    pub fn holds(&self, (x, y): Point) -> bool {
        (0..self.size.0).contains(&(x - self.at.0)) && (0..self.size.1).contains(&(y - self.at.1))
    }
}

impl Editor {
    /// From the back to the front.
    pub(super) fn widgets(&self) -> Vec<Widget> {
        let mut widgets = self.top_bar();
        widgets.extend(self.bottom_bar());
        widgets.extend(self.panel());
        let hint = widgets.iter().rfind(|widget| widget.holds(self.pointer)).map_or("", |widget| widget.hint);
        widgets.push(self.status_line(hint));
        widgets.extend(self.question.into_iter().flat_map(dialog));
        widgets
    }

    /// `None` while the pointer is on the map.
    pub(super) fn pointed_action(&self) -> Option<Action> {
        let front = self.widgets().into_iter().rfind(|widget| widget.holds(self.pointer));
        let is_on_screen = (0..WIDTH).contains(&self.pointer.0) && (0..HEIGHT).contains(&self.pointer.1);
        match front.map(|widget| widget.action) {
            Some(answer @ Action::Answer(_)) => Some(answer),
            _ if self.question.is_some() || !is_on_screen => Some(Action::Nothing),
            action => action,
        }
    }

    fn top_bar(&self) -> Vec<Widget> {
        let tool = |tool, label, hint| (label, self.tool == tool, Action::Tool(tool), hint);
        let shows =
            |sheet: fn(Sheet) -> bool| self.sheet.is_some_and(sheet) && !matches!(self.selection, Selection::Object(_));
        let is_proving = self.proof.percent().is_some();
        let buttons = [
            tool(Tool::Paint, "Paint B", "Paint tiles, or place an object, from the palette below"),
            tool(Tool::Fill, "Fill F", "Drag a rectangle of tiles. The right button clears one"),
            tool(
                Tool::Select,
                "Select V",
                "Click an object or drag a rectangle. Then drag it, or Ctrl+C, Ctrl+X, Ctrl+V, Delete",
            ),
            tool(
                Tool::Pick,
                "Pick I",
                "Take what is on the map for the brush. The key takes what is under the pointer",
            ),
            (
                "Level L",
                shows(|sheet| sheet == Sheet::Level),
                Action::Sheet(Sheet::Level),
                "The name, author, theme and size",
            ),
            (
                "Clocks K",
                shows(|sheet| sheet != Sheet::Level),
                Action::Sheet(self.sheet.filter(|&sheet| sheet != Sheet::Level).unwrap_or(Sheet::Clocks(0))),
                "The level's own clocks",
            ),
            ("Map M", !self.chart.is_full_size(), Action::WholeMap, "The whole map, and back"),
            ("Play", false, Action::Play, "Play from the start. Tab plays from the pointer, and comes back"),
            (if is_proving { "Stop P" } else { "Prove P" }, is_proving, Action::Prove, PROVE_HINT),
            ("Undo", false, Action::Undo, "Ctrl+Z"),
            ("Redo", false, Action::Redo, "Ctrl+Y"),
            ("Save", self.has_unsaved_work(), Action::Save, "Ctrl+S. It is lit while there is unsaved work"),
            ("Leave", false, Action::Leave, "Esc"),
        ];
        let mut widgets = vec![Widget::still((0, 0), (WIDTH, MAP_TOP), Face::Backing(SLATE))];
        let mut x = 3;
        for (nth, (label, is_on, action, hint)) in buttons.into_iter().enumerate() {
            let button = Widget::button((x, 2), label, is_on, action, hint);
            x += button.size.0 + if [3, 6, 8].contains(&nth) { 12 } else { 2 };
            widgets.push(button);
        }
        widgets
    }

    fn bottom_bar(&self) -> Vec<Widget> {
        let mut widgets = vec![Widget::still((0, MAP_BOTTOM), (WIDTH, HEIGHT - MAP_BOTTOM), Face::Backing(SLATE))];
        let tiles = TILES.into_iter().map(|(symbol, hint)| (Picture::Tile(symbol), hint));
        let objects = KINDS.iter().zip(OBJECTS).map(|(kind, hint)| (Picture::Object(kind.name), hint));
        for (nth, (picture, hint)) in (0..).zip(tiles.chain(objects)) {
            let at = (4 + 24 * nth + if matches!(picture, Picture::Object(_)) { 10 } else { 0 }, MAP_BOTTOM + 3);
            widgets.push(Widget {
                at,
                size: (22, 20),
                face: Face::Icon(picture, picture == self.brush),
                action: Action::Brush(picture),
                hint,
            });
        }
        let run = if self.time_runs { glyph::PAUSE } else { glyph::PLAY }.to_string();
        let hint = "Where everything is at a moment, if no lever is pulled. Space runs it; {step keys} step";
        widgets.extend([
            Widget { size: (22, 13), ..Widget::button((4, TIME_ROW + 1), &run, self.time_runs, Action::RunTime, hint) },
            Widget::still((32, TIME_ROW + 1), (40, 12), Face::Text(format!("{:.1} s", self.time), PAPER)),
            Widget {
                at: (SLIDER.0, TIME_ROW),
                size: (SLIDER.1, 14),
                face: Face::Slider(self.time / LONGEST_TIME),
                action: Action::Slide,
                hint,
            },
            Widget::still((4, HEIGHT - 14), (WIDTH - 8, 12), Face::Text(KEYS.into(), MIST)),
        ]);
        widgets
    }

    /// The keys that step the time go by their place, so what is printed on them depends on the layout.
    pub fn name_keys(&mut self, labels: &Labels) {
        self.step_keys = [Key::COMMA, Key::PERIOD].map(|key| labels.key(key)).join(" and ");
    }

    /// Sets the time by the pointer's place on the slider.
    pub(super) fn slide(&mut self) {
        self.time_runs = false;
        self.time = (f64::from(self.pointer.0 - SLIDER.0) / f64::from(SLIDER.1)).clamp(0.0, 1.0) * LONGEST_TIME;
    }

    /// The mistakes and then the warnings, each with its colour.
    pub(super) fn problems(&self) -> impl Iterator<Item = (&Problem, Color)> {
        let mistakes = self.jobs.preview.compiled.mistakes.iter().map(|mistake| (mistake, RED));
        mistakes.chain(self.jobs.warnings.iter().map(|warning| (warning, ORANGE)))
    }

    /// The most pressing thing to say. A click on a problem goes to it.
    fn status_line(&self, hint: &str) -> Widget {
        let line = |text: String, color| Widget::still((4, HEIGHT - 26), (WIDTH - 8, 12), Face::Text(text, color));
        let finding = self.proof.finding.as_ref().filter(|_| !self.proof.is_stale(self.document()));
        if !hint.is_empty() && self.proof.percent().is_none() && (finding.is_none() || hint != PROVE_HINT) {
            line(hint.replace("{step keys}", &self.step_keys), PAPER)
        } else if let Some(percent) = self.proof.percent() {
            line(format!("Searching: {percent}% of the way. P stops it"), GOLD)
        } else if let Some(finding) = finding {
            line(
                finding.text.clone(),
                if finding.route.is_empty() || finding.stuck_at.is_some() { ORANGE } else { GREEN },
            )
        } else if let Some((problem, color)) = self.problems().next() {
            Widget {
                action: problem.cell.map_or(Action::Nothing, Action::ShowProblem),
                ..line(problem.text.clone(), color)
            }
        } else {
            let file = self
                .file
                .path
                .as_ref()
                .and_then(|path| path.file_name())
                .map_or("not saved yet".into(), |name| name.to_string_lossy());
            let (column, row) = self.pointed_cell();
            line(
                format!("{} ({file})    column {}, row {}", self.jobs.preview.compiled.level.name, column + 1, row + 1),
                PAPER,
            )
        }
    }
}

fn dialog(question: Question) -> Vec<Widget> {
    let text = match question {
        Question::Unsaved => "This level has changes that are not saved.",
        Question::Conflict => {
            "The file has been changed outside the editor, and you have changes of your own. Keep yours, and saving will replace the file's."
        }
    };
    let (left, top) = (WIDTH / 2 - 150, 120);
    let mut widgets = vec![
        Widget::still((left, top), (300, 78), Face::Backing(GOLD)),
        Widget::still((left + 12, top + 10), (276, 36), Face::Text(text.into(), PAPER)),
    ];
    let mut x = left + 12;
    for &(answer, key, label) in question.answers() {
        let button = Widget::button(
            (x, top + 53),
            &format!("{label} {}", key.to_ascii_uppercase()),
            false,
            Action::Answer(answer),
            "",
        );
        x += button.size.0 + 8;
        widgets.push(button);
    }
    widgets
}
