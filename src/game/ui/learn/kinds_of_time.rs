//! The pages on the time factor, the tree of clocks and the perfect timer.

use std::time::Duration;

use super::history::Track;
use super::page::{Experiment, Page, begin, number};
use crate::game::modes::{ModeContext, Outcome};
use crate::game::view::lesson::{Figure, Findings, Note, Words};
use crate::timing::clocks::{ClockTree, FRAME, ROOT};
use crate::timing::{PerfectTimer, TimeFactor};

/// A hopper at normal speed moves this many pixels in a frame of 25 ms.
const STRIDE: f64 = 3.0;

pub const FACTOR: Page = Page {
    name: "factor",
    words: Words {
        question: "What about sparks and other decoration?",
        text: "What is only shown should keep its real speed, however often it is drawn. So multiply its movement by a time \
            factor: how long the last frame took, compared with a usual one.",
        knob: "Frames a second",
        choices: &["25", "40", "80"],
        unit: "",
        first_choice: 1,
        file: "src/timing/factor.rs",
        code: &["factor = last frame's length / 25 ms", "x = x + 3 × factor"],
    },
    setting: Some("frame_speed"),
    begin: begin::<Factor>(),
};

#[derive(Default)]
struct Factor {
    time: TimeFactor,
    tracks: [Track; 2],
}

impl Experiment for Factor {
    fn press(&mut self, _: &str) -> Option<Outcome> {
        self.tracks = Default::default();
        None
    }

    fn show(&mut self, choice: &str, context: &ModeContext) -> Findings {
        self.time.update(context.now);
        let ([plain, scaled], factor) = (&mut self.tracks, self.time.factor(40.0));
        plain.advance(STRIDE);
        scaled.advance(STRIDE * factor);
        Findings {
            figure: Figure::Lanes(vec![plain.lane("3 pixels a frame", 1), scaled.lane("3 pixels × the factor", 0)]),
            readings: Vec::new(),
            verdict: format!(
                "Orange moves {:.0} pixels a second. Green moves 120 at each of these rates.",
                STRIDE * number(choice)
            ),
            notes: vec![Note::running(0, format!("{:.0} ms / 25 ms = {factor:.1}", 25.0 * factor))],
        }
    }
}

pub const CLOCKS: Page = Page {
    name: "clocks",
    words: Words {
        question: "How does only part of a world slow down?",
        text: "Each thing moves by the time of a clock, and a clock can be driven by another, its parent. Slow the parent, \
            and all that it drives slows with it.",
        knob: "The tower's speed",
        choices: &["1", "0.5", "0.25", "0"],
        unit: "",
        first_choice: 0,
        file: "src/timing/clocks.rs",
        code: &["a clock's step = its parent's step × its own speed"],
    },
    setting: None,
    begin: begin::<Clocks>(),
};

struct Clocks {
    tree: ClockTree,
    /// The player's clock, the tower's and the slow room's, each with a hopper that moves by it.
    hoppers: [(usize, Track); 3],
}

impl Default for Clocks {
    fn default() -> Self {
        let mut tree = ClockTree::new();
        let tower = tree.add(ROOT, FRAME);
        let hoppers = [ROOT, tower, tree.add(tower, FRAME / 2)].map(|clock| (clock, Track::default()));
        Self { tree, hoppers }
    }
}

impl Experiment for Clocks {
    fn show(&mut self, choice: &str, _: &ModeContext) -> Findings {
        self.tree.set_scale(self.hoppers[1].0, (number(choice) * FRAME as f64) as i64);
        self.tree.advance();
        let [_, tower, room] = self.hoppers.each_mut().map(|(clock, track)| {
            let speed = self.tree.delta_time(*clock) as f64 / FRAME as f64;
            track.advance(STRIDE * speed);
            speed
        });
        let names = ["you", "the tower", "a half-speed room in it"];
        Findings {
            figure: Figure::Lanes((0..3).map(|nth| self.hoppers[nth].1.lane(names[nth], nth)).collect()),
            readings: Vec::new(),
            verdict: format!("The tower runs at {tower} and its room at {room}, while you stay at 1."),
            notes: vec![Note::running(0, format!("the room: {tower} × 0.5 = {room}"))],
        }
    }
}

pub const TIMER: Page = Page {
    name: "timer",
    words: Words {
        question: "How is a run timed fairly?",
        text: "A stopwatch runs on while the computer freezes, though the player cannot move. A perfect timer counts frames \
            instead, so the same play always gets the same time.",
        knob: "The computer",
        choices: &["runs well", "freezes for a second"],
        unit: "",
        first_choice: 0,
        file: "src/timing/perfect.rs",
        code: &["seconds = frames / 40"],
    },
    setting: None,
    begin: begin::<Timers>(),
};

#[derive(Default)]
struct Timers {
    began_at: Option<Duration>,
    frames: u64,
    tracks: [Track; 2],
}

impl Experiment for Timers {
    fn press(&mut self, choice: &str) -> Option<Outcome> {
        if choice == "runs well" {
            *self = Self::default();
            return None;
        }
        Some(Outcome::Stall(Duration::from_secs(1)))
    }

    fn show(&mut self, _: &str, context: &ModeContext) -> Findings {
        let frames = self.frames;
        self.frames += 1;
        let real = (context.now - *self.began_at.get_or_insert(context.now)).as_secs_f64();
        let perfect = PerfectTimer::new(context.settings.frame_speed, frames).hundredths() as f64 / 100.0;
        for (track, seconds) in self.tracks.iter_mut().zip([real, perfect]) {
            track.advance(40.0 * seconds - track.x);
        }
        Findings {
            figure: Figure::Lanes(vec![
                self.tracks[0].lane("a stopwatch", 1),
                self.tracks[1].lane("the perfect timer", 0),
            ]),
            readings: vec![("stopwatch", format!("{real:.2} s")), ("perfect timer", format!("{perfect:.2} s"))],
            verdict: match real - perfect {
                lost @ 0.3.. => {
                    format!("The stopwatch has charged the player {lost:.1} s in which no frame was played.")
                }
                _ => "While no frame is lost, the two agree.".into(),
            },
            notes: vec![Note::running(0, format!("{frames} / 40 = {perfect:.2}"))],
        }
    }
}
