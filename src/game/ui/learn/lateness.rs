//! The pages that measure the real game loop: late frames, the speed test, and ways to wait.

use std::time::Duration;

use super::history::{Trail, frame_axis, recent_frames, time_axis};
use super::page::{Experiment, Page, begin, cpu_text, millis};
use crate::game::input::cheat::Cheat;
use crate::game::modes::{ModeContext, Outcome};
use crate::game::view::lesson::{Axis, Figure, Findings, Graph, Note, Series, Style, Words};
use crate::game::view::palette::{CYAN, GREEN, ORANGE, PAPER, RED};
use crate::timing::Sample;

const GAME_LOOP: &[&str] = &[
    "loop {",
    "    if early { wait_for_tick() }",
    "    update(world, read_keys())",
    "    if early { draw(world) }",
    "}",
];
const TICK_MS: f64 = 25.0;

pub const LATE: Page = Page {
    name: "late",
    words: Words {
        question: "What if drawing is too slow?",
        text: "Ticks are 25 ms apart, and a frame is early if its tick is still to come. A late frame still updates the \
            world, but it skips its draw to catch up.",
        knob: "A draw is slowed to",
        choices: &["0", "15", "30", "60"],
        unit: "ms",
        first_choice: 0,
        file: "src/game/loops.rs",
        code: GAME_LOOP,
    },
    setting: Some("load_draw_ms"),
    begin: begin::<Load>(),
};

pub const SLOW: Page = Page {
    name: "slow",
    words: Words {
        question: "What if updating is too slow?",
        text: "An update is never skipped, so one that takes over 25 ms slows the whole game down. The loop then still draws \
            one frame in ten, so that the picture does not freeze.",
        knob: "An update is slowed to",
        choices: &["0", "15", "30", "50"],
        ..LATE.words
    },
    setting: Some("load_update_ms"),
    begin: begin::<Load>(),
};

#[derive(Default)]
struct Load;

impl Experiment for Load {
    fn show(&mut self, _: &str, context: &ModeContext) -> Findings {
        let (frames, stats) = (|| recent_frames(context.measured.recorder), context.measured.stats);
        let bars = |time: fn(&Sample) -> Duration| frames().map(move |(x, frame)| (x, millis(time(frame))));
        let series = vec![
            Series::new("draw", ORANGE, Style::Bars(3), bars(|frame| frame.update + frame.draw)),
            Series::new("update", GREEN, Style::Bars(3), bars(|frame| frame.update)),
            Series::new("25 ms", PAPER, Style::Line(1), [(f64::MIN, TICK_MS), (0.0, TICK_MS)]),
            Series::new(
                "skipped",
                RED,
                Style::Dots,
                frames().filter(|(_, frame)| !frame.is_drawn).map(|(x, _)| (x, 72.0)),
            ),
        ];
        let is_skipping = frames().take(12).any(|(_, frame)| !frame.is_drawn);
        let is_too_slow = f64::from(context.settings.load_update_ms) > TICK_MS;
        let counted = |count: u64| if stats.actual_fps == 0 { "-".into() } else { count.to_string() };
        let draw = if is_skipping {
            Note::alert(3, "some frames are late, and skip this")
        } else {
            Note::running(3, "every frame")
        };
        Findings {
            figure: Figure::Room(Graph {
                x: frame_axis(),
                y: Axis::new("ms of work in a frame", &[0.0, 25.0, 50.0, 75.0]),
                series,
            }),
            readings: vec![("last second: updates", counted(stats.actual_fps)), ("pictures", counted(stats.drawn_fps))],
            verdict: match (is_too_slow, is_skipping) {
                (true, _) => "Skipping draws cannot make up for this, so the game runs slow.",
                (false, true) => "There are fewer pictures, but the game keeps its speed.",
                (false, false) => "Every frame is early: it waits for its tick, and is drawn.",
            }
            .into(),
            notes: vec![
                if is_too_slow { Note::alert(1, "never early") } else { Note::running(1, "") },
                Note::running(2, "every frame"),
                draw,
            ],
        }
    }
}

pub const STON: Page = Page {
    name: "ston",
    words: Words {
        question: "What does ston turn off?",
        text: "Type ston, for \"speed test on\", in any game on your own machine: the loop stops waiting and stops skipping. \
            Type stoff to turn both back on.",
        knob: "Type, or choose",
        choices: &["stoff", "ston"],
        unit: "",
        ..LATE.words
    },
    setting: None,
    begin: begin::<SpeedTest>(),
};

#[derive(Default)]
struct SpeedTest {
    /// The time and the frame number at which the frame rate was last sampled.
    sampled_at: Option<(Duration, u64)>,
    frame_rates: Trail<f64>,
}

impl Experiment for SpeedTest {
    fn press(&mut self, choice: &str) -> Option<Outcome> {
        Cheat::from_code(choice).ok().map(Outcome::Cheat)
    }

    fn choice(&self, context: &ModeContext) -> Option<&'static str> {
        Some(if context.speed_testing { "ston" } else { "stoff" })
    }

    fn show(&mut self, choice: &str, context: &ModeContext) -> Findings {
        let ModeContext { now, frame_num, .. } = *context;
        let (then, frame_then) = *self.sampled_at.get_or_insert((now, frame_num));
        if now - then >= Duration::from_millis(200) {
            self.frame_rates.push(now, (frame_num - frame_then) as f64 / (now - then).as_secs_f64());
            self.sampled_at = Some((now, frame_num));
        }
        let series = vec![Series::new("", CYAN, Style::Line(2), self.frame_rates.points(|rate| rate.log10()))];
        let y = Axis::powers_of_ten("frames a second", &["1", "10", "100", "1000", "10 000"]);
        let (verdict, notes) = match choice {
            "ston" => (
                "Nothing holds the loop back, so the game runs as fast as this computer can.",
                vec![Note::alert(1, "off: it never waits"), Note::alert(3, "off: it always draws")],
            ),
            _ => (
                "The timer holds the loop to 40 frames a second.",
                vec![Note::running(1, "on"), Note::running(3, "on")],
            ),
        };
        Findings {
            figure: Figure::Room(Graph { x: time_axis(), y, series }),
            readings: vec![(
                "frames a second",
                self.frame_rates.newest().map_or("-".into(), |rate| format!("{rate:.0}")),
            )],
            verdict: verdict.into(),
            notes,
        }
    }
}

pub const WAIT: Page = Page {
    name: "wait",
    words: Words {
        question: "How should a loop wait?",
        text: "Sleeping rests the processor, but ends a little late. Spinning, which is reading the clock over and over, \
            ends on time but never rests.",
        knob: "Way to wait",
        choices: &["sleep", "spin", "precise"],
        unit: "",
        first_choice: 2,
        file: "src/timing/wait.rs",
        code: &["fn wait_for_tick() {", "    sleep_until(tick - a_little)", "    while now() < tick {}", "}"],
    },
    setting: Some("wait"),
    begin: begin::<Waiting>(),
};

#[derive(Default)]
struct Waiting;

impl Experiment for Waiting {
    fn show(&mut self, choice: &str, context: &ModeContext) -> Findings {
        let errors =
            recent_frames(context.measured.recorder).filter_map(|(x, frame)| Some((x, millis(frame.start_error?))));
        let series =
            vec![Series::new("", CYAN, Style::Bars(3), errors.map(|(x, late)| (x, (late * 10_000.0).log10())))];
        let y =
            Axis::powers_of_ten("ms after its tick that a frame began", &["0.0001", "0.001", "0.01", "0.1", "1", ""]);
        let (verdict, notes) = match choice {
            "sleep" => (
                "Sleeping alone is cheap, but each frame begins a little late.",
                vec![Note::alert(1, "sleeps all the way")],
            ),
            "spin" => (
                "Spinning alone is on time, but keeps a processor core busy.",
                vec![Note::alert(2, "spins all the way")],
            ),
            _ => (
                "The precise wait does both, and is cheap and on time.",
                vec![Note::running(1, "sleeps nearly all the way"), Note::running(2, "spins for the rest")],
            ),
        };
        Findings {
            figure: Figure::Room(Graph { x: frame_axis(), y, series }),
            readings: vec![("use of one core", cpu_text(context.measured.cpu_percent))],
            verdict: verdict.into(),
            notes,
        }
    }
}
