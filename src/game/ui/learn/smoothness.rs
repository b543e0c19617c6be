//! The pages on judder, and on the library's cure for it. The last two run a small game on a `Pacer` of their own.

use std::time::Duration;

use super::history::Track;
use super::page::{Experiment, Page, begin, number};
use crate::game::modes::{ModeContext, Outcome};
use crate::game::view::lesson::{Figure, Findings, Note, Strip, Words};
use crate::game::world::sim::DESIGN_FPS;
use crate::timing::{Pacer, Picture, Rate, TimeSource, Wait};

pub const JUDDER: Page = Page {
    name: "judder",
    words: Words {
        question: "Why can steady frames look uneven?",
        text: "A display changes its picture only at its own beat, called a refresh. If some frames stay on it longer than \
            others, smooth motion looks shaky, which is judder.",
        knob: "A display with",
        choices: &["40", "60", "80", "100"],
        unit: "refreshes a second",
        first_choice: 1,
        file: "docs/smooth.md",
        code: &["at each refresh {", "    show(the newest frame)", "}"],
    },
    setting: None,
    begin: begin::<Judder>(),
};

#[derive(Default)]
struct Judder;

impl Experiment for Judder {
    fn show(&mut self, choice: &str, _: &ModeContext) -> Findings {
        const FRAMES: u32 = 8;
        let rate = number(choice) as u32;
        let shown: Vec<_> = (0..FRAMES * rate / DESIGN_FPS).map(|refresh| refresh * DESIGN_FPS / rate).collect();
        let stays = || shown.chunk_by(|a, b| a == b).map(|run| run.len() as f64 * 1000.0 / f64::from(rate));
        let (shortest, longest) = (stays().fold(f64::MAX, f64::min), stays().fold(0.0, f64::max));
        let verdict = match shortest == longest {
            true => format!("Every frame stays for {longest:.0} ms, so there is no judder."),
            false => format!("Frames stay for {longest:.0} and {shortest:.0} ms in turn: judder."),
        };
        let strips = vec![
            Strip { name: "the game's frames, over a fifth of a second", frames: (0..FRAMES).collect() },
            Strip { name: "the frame that each refresh shows", frames: shown },
        ];
        Findings { figure: Figure::Strips(strips), verdict, ..Findings::default() }
    }
}

pub const BLEND: Page = Page {
    name: "blend",
    words: Words {
        question: "How can motion be smooth anyway?",
        text: "Draw a picture for every refresh, with each thing part of the way between its last two places. That is \
            interpolation, and here it smooths a game of only a few updates a second.",
        knob: "Updates a second",
        choices: &["2", "4", "10"],
        unit: "",
        first_choice: 0,
        file: "examples/interpolated.rs",
        code: &[
            "loop {",
            "    picture = pacer.next_picture()",
            "    repeat picture.updates times { old_x = x; x = x + step }",
            "    draw(old_x + (x - old_x) × picture.blend)",
            "}",
        ],
    },
    setting: None,
    begin: begin::<Blend>(),
};

/// This clock shows whatever time it was last given.
struct Given(Duration);

impl TimeSource for Given {
    fn now(&self) -> Duration {
        self.0
    }

    fn wait_until(&mut self, _: Duration, _: Wait) {}
}

/// An interpolated game in which a hopper runs to the right.
struct SmallGame {
    pacer: Pacer<Given>,
    old_x: f64,
    updated: Track,
    blended: Track,
}

impl Default for SmallGame {
    fn default() -> Self {
        let pacer = Pacer::with_clock(Given(Duration::ZERO), Rate::hz(2));
        Self { pacer, old_x: 0.0, updated: Track::default(), blended: Track::default() }
    }
}

impl SmallGame {
    const PIXELS_A_SECOND: f64 = 120.0;

    fn next_picture(&mut self, now: Duration) -> Picture {
        self.pacer.clock.0 = now;
        let picture = self.pacer.next_picture();
        for _ in 0..picture.updates {
            self.old_x = self.updated.x;
            self.updated.advance(Self::PIXELS_A_SECOND * self.pacer.step_length().as_secs_f64());
        }
        self.blended.advance(self.old_x + (self.updated.x - self.old_x) * picture.blend - self.blended.x);
        picture
    }

    fn figure(&self) -> Figure {
        Figure::Lanes(vec![self.updated.lane("at the last update", 1), self.blended.lane("interpolated", 0)])
    }
}

#[derive(Default)]
struct Blend(SmallGame);

impl Experiment for Blend {
    fn show(&mut self, choice: &str, context: &ModeContext) -> Findings {
        self.0.pacer.set_speed(Rate::hz(number(choice) as u32));
        let picture = self.0.next_picture(context.now);
        Findings {
            figure: self.0.figure(),
            readings: Vec::new(),
            verdict: format!(
                "Green glides. The price is that it is one update, or {:.0} ms, behind the game's time.",
                1000.0 / number(choice)
            ),
            notes: vec![Note::running(3, format!("blend is {:.2}", picture.blend))],
        }
    }
}

pub const PAUSE: Page = Page {
    name: "pause",
    words: Words {
        question: "How does a game pause?",
        text: "The loop goes on, or it could not read the key that ends the pause. Only the game's own time slows or stops, \
            so updates come less often or not at all.",
        knob: "The game's time",
        choices: &["runs", "slows", "stops", "one step"],
        code: &["pacer.resume()", "pacer.set_time_scale(0.25)", "pacer.pause()", "pacer.step()"],
        ..BLEND.words
    },
    setting: None,
    begin: begin::<Pause>(),
};

#[derive(Default)]
struct Pause(SmallGame);

impl Experiment for Pause {
    fn press(&mut self, choice: &str) -> Option<Outcome> {
        let pacer = &mut self.0.pacer;
        pacer.set_time_scale(if choice == "slows" { 0.25 } else { 1.0 });
        match choice {
            "stops" => pacer.pause(),
            "one step" => pacer.step(),
            _ => pacer.resume(),
        }
        None
    }

    fn show(&mut self, choice: &str, context: &ModeContext) -> Findings {
        self.0.pacer.set_speed(Rate::hz(4));
        let _picture = self.0.next_picture(context.now);
        let (line, verdict) = match choice {
            "runs" => (0, "This small game has four updates a second."),
            "slows" => (1, "Slow motion: the same steps, a quarter as often."),
            "stops" => (2, "No updates, but the pictures keep coming."),
            _ => (3, "Each press runs exactly one update, which helps to find a bug."),
        };
        Findings {
            figure: self.0.figure(),
            readings: vec![
                ("updates", self.0.pacer.frame_num().to_string()),
                ("pictures", context.measured.pictures.to_string()),
            ],
            verdict: verdict.into(),
            notes: vec![Note::running(line, "")],
        }
    }
}
