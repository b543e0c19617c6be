//! Page 6: the time factor, the tree of scaled clocks and the perfect timer.

use std::time::Duration;

use super::history::{Trail, time_axis};
use super::page::{Page, next_choice};
use super::source::source_line;
use crate::game::modes::{ModeContext, Outcome};
use crate::game::view::lesson::{Axis, Dial, Graph, Knob, Mark, Series, Sheet, StageExtra, Style};
use crate::game::view::palette::{CYAN, Color, GOLD, MIST, PINK, VIOLET};
use crate::timing::clocks::{ClockTree, FRAME, ROOT};
use crate::timing::{PerfectTimer, TimeFactor};

const TEXT: &str = "Effects that are only shown follow real time, through a time factor: the last frame's real \
    length, at any speed you like. The world uses nested clocks, so slowing a parent gives slow motion to all that \
    is under it, like this half-speed child. The perfect timer counts frames, so a stall adds nothing to a player's \
    time, though the wall clock runs on.";

const EFFECT_SPEEDS: &[&str] = &["1", "0.75", "0.1"];
const PARENT_SCALES: &[&str] = &["1", "0.5", "0.25", "0"];
const STALL: Duration = Duration::from_secs(1);

/// These are the name, the colour and the graph's style of each of the page's clocks.
const CLOCKS: [(&str, Color, Style); 5] = [
    ("wall", MIST, Style::Line(5)),
    ("perfect", GOLD, Style::Line(3)),
    ("effects", PINK, Style::Line(1)),
    ("parent", CYAN, Style::Line(2)),
    ("child", VIOLET, Style::Line(2)),
];

/// `Clocks` is the lesson that shows the different kinds of time in a game.
pub struct Clocks {
    opened_at: Duration,
    frames: u64,
    time_factor: TimeFactor,
    effect_speed: &'static str,
    /// The sum of the time factor over all frames, in sixtieths of a second.
    factor_sum: f64,
    tree: ClockTree,
    parent: usize,
    child: usize,
    parent_scale: &'static str,
    /// Each sample holds the seconds that each clock of `CLOCKS` showed in one frame.
    samples: Trail<[f64; CLOCKS.len()]>,
}

impl Clocks {
    pub fn new(now: Duration) -> Self {
        let mut tree = ClockTree::new();
        let parent = tree.add(ROOT, FRAME);
        let child = tree.add(parent, FRAME / 2);
        Self {
            opened_at: now,
            frames: 0,
            time_factor: TimeFactor::new(),
            effect_speed: EFFECT_SPEEDS[0],
            factor_sum: 0.0,
            tree,
            parent,
            child,
            parent_scale: PARENT_SCALES[1],
            samples: Trail::default(),
        }
    }

    fn factor(&self) -> f64 {
        self.time_factor.factor(60.0 * number(self.effect_speed))
    }
}

fn number(choice: &str) -> f64 {
    choice.parse().expect("the choices of this page are numbers")
}

impl Page for Clocks {
    fn turn(&mut self, knob: usize, _: &ModeContext) -> Option<Outcome> {
        match knob {
            0 => self.effect_speed = next_choice(EFFECT_SPEEDS, self.effect_speed),
            1 => self.parent_scale = next_choice(PARENT_SCALES, self.parent_scale),
            _ => return Some(Outcome::Stall(STALL)),
        }
        None
    }

    fn measure(&mut self, context: &ModeContext) {
        self.frames += 1;
        self.time_factor.update(context.now);
        self.factor_sum += self.factor();
        self.tree.set_scale(self.parent, (number(self.parent_scale) * FRAME as f64) as i64);
        self.tree.advance();

        let frame_speed = context.settings.frame_speed;
        let wall = (context.now - self.opened_at).as_secs_f64();
        let perfect = PerfectTimer::new(frame_speed, self.frames).hundredths() as f64 / 100.0;
        let [parent, child] =
            [self.parent, self.child].map(|clock| self.tree.time(clock) as f64 / FRAME as f64 / frame_speed.as_f64());
        self.samples.push(context.now, [wall, perfect, self.factor_sum / 60.0, parent, child]);
    }

    fn sheet(&self, _: &ModeContext) -> Sheet {
        let newest = self.samples.newest().copied().unwrap_or_default();
        let oldest = self.samples.samples().next().map_or(newest, |(_, sample)| *sample);
        let line = |(nth, (name, color, style)): (usize, _)| {
            Series::new(name, color, style, self.samples.points(|sample| sample[nth] - oldest[nth]))
        };
        let dials = CLOCKS.into_iter().zip(newest).map(|((name, color, _), seconds)| Dial { name, color, seconds });
        let [wall, perfect, ..] = newest;
        let speed = |clock| self.tree.delta_time(clock) as f64 / FRAME as f64;
        Sheet {
            question: "Whose time is it?",
            text: TEXT,
            stage: StageExtra::Dials(dials.collect()),
            knobs: vec![
                Knob { label: "Effects' speed", choices: EFFECT_SPEEDS, unit: "", value: self.effect_speed.into() },
                Knob { label: "Parent's speed", choices: PARENT_SCALES, unit: "", value: self.parent_scale.into() },
                Knob { label: "Stall the game for a second", choices: &[], unit: "", value: String::new() },
            ],
            graphs: vec![Graph {
                x: time_axis(),
                y: Axis::new("seconds gained", &[0.0, 2.0, 4.0, 6.0, 8.0]),
                series: CLOCKS.into_iter().enumerate().map(line).collect(),
            }],
            readings: vec![("wall clock", format!("{wall:.2} s")), ("perfect timer", format!("{perfect:.2} s"))],
            verdict: if wall - perfect > 0.25 {
                format!("Stalls have taken {:.1} s, and the perfect timer has not counted them.", wall - perfect)
            } else {
                "While no frame is lost, the perfect timer agrees with the wall clock.".into()
            },
            code: vec![
                source_line!("timing/factor.rs", "let factor = self.frame_seconds")
                    .marked(Mark::Running, format!("{:.1} in this frame", self.factor())),
                source_line!("timing/factor.rs", "self.cap.map_or(")
                    .marked(Mark::Plain, "at most 2, so a stall causes no jump"),
                source_line!("timing/clocks.rs", "let clock = &mut self.clocks[index]").plain(),
                source_line!("timing/clocks.rs", "clock.delta_time = ").marked(Mark::Running, ""),
                source_line!("timing/clocks.rs", "clock.time = clock.time")
                    .marked(Mark::Running, format!("parent ×{}, so child ×{}", speed(self.parent), speed(self.child))),
                source_line!("timing/perfect.rs", "let hundredths = u128::from(self.frames)")
                    .marked(Mark::Running, self.frames.to_string()),
            ],
        }
    }
}
