//! The first pages: what a loop is, why it waits, and why its steps are all alike.

use super::history::Track;
use super::page::{Experiment, Page, begin, number};
use crate::game::modes::{ModeContext, Outcome};
use crate::game::view::lesson::{Axis, Figure, Findings, Graph, Note, Series, Style, Words};
use crate::game::view::palette::{GREEN, ORANGE, PAPER};
use crate::game::world::sim::{DESIGN_FPS, Input};

pub const LOOP: Page = Page {
    name: "loop",
    words: Words {
        question: "What is a game loop?",
        text: "A game repeats three jobs: it reads the keys, updates its world, and draws a picture of it. One time round \
            is a frame.",
        knob: "Run",
        choices: &["one line", "slowly", "at full speed"],
        unit: "",
        first_choice: 0,
        file: "src/game/loops.rs",
        code: &["loop {", "    keys = read_keys()", "    update(world, keys)", "    draw(world)", "}"],
    },
    setting: None,
    begin: begin::<FiveLines>(),
};

/// A tiny game whose loop the reader can step through.
#[derive(Default)]
struct FiveLines {
    /// The line that has just run.
    line: usize,
    /// The direction that the reader last pressed, and the one that the loop has read.
    wants_left: bool,
    read_left: bool,
    world: Track,
    picture: Track,
    frames: u64,
    waited: u32,
}

impl FiveLines {
    const STRIDE: f64 = 12.0;

    fn run_line(&mut self) {
        self.line = (self.line + 1) % 5;
        match self.line {
            1 => self.read_left = self.wants_left,
            2 => self.world.advance(if self.read_left { -Self::STRIDE } else { Self::STRIDE }),
            3 => self.picture = self.world.clone(),
            4 => self.frames += 1,
            _ => {}
        }
    }
}

impl Experiment for FiveLines {
    fn press(&mut self, choice: &str) -> Option<Outcome> {
        if choice == "one line" {
            self.run_line();
        }
        None
    }

    fn show(&mut self, choice: &str, context: &ModeContext) -> Findings {
        let keys = context.inputs[0];
        self.wants_left = keys.has(Input::LEFT) || (self.wants_left && !keys.has(Input::RIGHT));
        self.waited += 1;
        match choice {
            "slowly" if self.waited.is_multiple_of(DESIGN_FPS / 2) => self.run_line(),
            "at full speed" => (0..5).for_each(|_| self.run_line()),
            _ => {}
        }
        let happened = [
            "A frame begins. Choose \"one line\" again and again, and watch the two hoppers.",
            "It has read the keys, and nothing has moved. The left and right keys steer.",
            "The world has changed, but the player cannot see that yet.",
            "Now the picture shows the new world.",
            "The frame is over, and the loop goes back to the top.",
        ];
        let is_running = choice == "at full speed";
        Findings {
            figure: Figure::Lanes(vec![
                self.world.lane("the world, in memory", 1),
                self.picture.lane("the picture, on screen", 0),
            ]),
            readings: vec![
                ("keys", if self.read_left { "left" } else { "right" }.into()),
                ("frames", self.frames.to_string()),
            ],
            verdict: if is_running {
                "At 40 frames a second, the pictures run together into motion."
            } else {
                happened[self.line]
            }
            .into(),
            notes: (0..5).filter(|&line| is_running || line == self.line).map(|line| Note::running(line, "")).collect(),
        }
    }
}

pub const TICK: Page = Page {
    name: "tick",
    words: Words {
        question: "Why must a loop wait?",
        text: "Left alone, a loop runs as fast as the computer can, and so does the game. So each frame first waits for \
            a timer, which ticks 40 times a second on any computer.",
        knob: "A pretend computer that can run",
        choices: &["40", "80", "200"],
        unit: "frames a second",
        first_choice: 1,
        file: "src/game/loops.rs",
        code: &["loop {", "    wait_for_tick()", "    update(world, read_keys())", "    draw(world)", "}"],
    },
    setting: None,
    begin: begin::<Race>(),
};

#[derive(Default)]
struct Race([Track; 2]);

impl Experiment for Race {
    fn press(&mut self, _: &str) -> Option<Outcome> {
        *self = Self::default();
        None
    }

    fn show(&mut self, choice: &str, _: &ModeContext) -> Findings {
        let (Self([free, timed]), frames_per_tick) = (self, number(choice) / f64::from(DESIGN_FPS));
        (0..frames_per_tick as u32).for_each(|_| free.advance(3.0));
        timed.advance(3.0);
        let waited = format!("waits {:.1} ms of every 25", 25.0 - 25.0 / frames_per_tick);
        Findings {
            figure: Figure::Lanes(vec![free.lane("no wait", 1), timed.lane("waits for the tick", 0)]),
            readings: Vec::new(),
            verdict: match frames_per_tick > 1.0 {
                true => format!("With no wait, the game is {frames_per_tick} times as fast as it should be."),
                false => "This computer has no time to spare, so here the two agree.".into(),
            },
            notes: vec![Note::running(1, waited)],
        }
    }
}

pub const STEP: Page = Page {
    name: "step",
    words: Words {
        question: "Why is every update the same size?",
        text: "A game could instead move things by however much time has passed, but then a slow computer takes longer \
            steps, and gets another jump. Steps of one size give everyone the same game.",
        knob: "A pretend computer that runs",
        choices: &["10", "20", "40", "120"],
        unit: "frames a second",
        first_choice: 0,
        file: "src/game/ui/learn/basics.rs",
        code: &["fn update(step) {", "    speed = speed - gravity × step", "    height = height + speed × step", "}"],
    },
    setting: None,
    begin: begin::<Jumps>(),
};

#[derive(Default)]
struct Jumps;

/// Returns the time in milliseconds and the height in pixels after each update of a jump, in steps of `step` seconds.
fn jump(step: f64) -> Vec<(f64, f64)> {
    const GRAVITY: f64 = 900.0;
    let (mut speed, mut height, mut points) = (320.0, 0.0, vec![(0.0, 0.0)]);
    while height >= 0.0 {
        speed -= GRAVITY * step;
        height += speed * step;
        points.push((1000.0 * step * points.len() as f64, height));
    }
    points
}

impl Experiment for Jumps {
    fn show(&mut self, choice: &str, _: &ModeContext) -> Findings {
        const LEDGE: f64 = 50.0;
        let [fixed, elapsed] = [f64::from(DESIGN_FPS), number(choice)].map(|rate| jump(1.0 / rate));
        let [fixed_top, top] = [&fixed, &elapsed].map(|points| points.iter().map(|point| point.1).fold(0.0, f64::max));
        let series = vec![
            Series::new("a ledge", PAPER, Style::Line(1), [(200.0, LEDGE), (500.0, LEDGE)]),
            Series::new("steps of 25 ms", GREEN, Style::Line(3), fixed),
            Series::new("steps of the time passed", ORANGE, Style::Line(1), elapsed.clone()),
            Series::new("", ORANGE, Style::Dots, elapsed),
        ];
        let x = Axis::new("ms since the jump", &[0.0, 200.0, 400.0, 600.0, 800.0]);
        Findings {
            figure: Figure::Graph(Graph { x, y: Axis::new("height in pixels", &[0.0, 20.0, 40.0, 60.0]), series }),
            readings: vec![("green", format!("{fixed_top:.1}")), ("orange", format!("{top:.1}"))],
            verdict: match top {
                _ if top == fixed_top => "Here both take steps of 25 ms, so the jumps are the same.",
                ..LEDGE => "Longer steps: on this computer the orange jump misses the ledge.",
                _ => "Shorter steps: on this computer the orange jump goes higher.",
            }
            .into(),
            notes: vec![Note::running(0, format!("green: 25 ms, orange: {:.1} ms", 1000.0 / number(choice)))],
        }
    }
}
