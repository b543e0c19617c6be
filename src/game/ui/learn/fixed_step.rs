//! Page 2: a fixed step, beside a step of the elapsed time.

use std::time::Duration;

use super::page::{Page, SettingKnob, millis, step_stage};
use super::source::source_line;
use crate::game::modes::{ModeContext, Outcome};
use crate::game::view::lesson::{Axis, Graph, Mark, Series, Sheet, StageExtra, Style};
use crate::game::view::palette::{GREEN, ORANGE};
use crate::game::world::sim::{DESIGN_FPS, Event, EventKind, Input, JUMP_SPEED, PIXEL, RISING_GRAVITY, World};

const TEXT: &str = "A frame moves the world by one step, and draws it. Your hopper's step is always the same \
    size, so its jump is the same on every machine, but the twin steps by the time that has elapsed, and longer \
    steps follow the curve less well. The price of a fixed step is that the frame rate sets the game's speed, so the \
    loop must hold it at 40.";

const FRAME_RATE: SettingKnob =
    SettingKnob { key: "frame_speed", label: "Frames a second", choices: &["10", "20", "40", "120"], unit: "" };

/// The twin has the hopper's own jump, converted to pixels and seconds.
const TWIN_SPEED: f64 = JUMP_SPEED as f64 / PIXEL as f64 * DESIGN_FPS as f64;
const GRAVITY: f64 = RISING_GRAVITY as f64 / PIXEL as f64 * (DESIGN_FPS * DESIGN_FPS) as f64;

/// A `Twin` jumps the wrong way, by the time that has elapsed. Its height is in pixels, and its speed is upward.
#[derive(Default)]
struct Twin {
    height: f64,
    speed: f64,
}

impl Twin {
    fn step(&mut self, elapsed_seconds: f64) {
        self.speed -= GRAVITY * elapsed_seconds;
        self.height += self.speed * elapsed_seconds;
        if self.height <= 0.0 {
            *self = Self::default();
        }
    }
}

/// A `Jump` is one that the hopper and its twin are making together.
struct Jump {
    frame_rate: String,
    from_y: i32,
    /// The greatest heights so far, in pixels, of the hopper and of the twin.
    heights: [f64; 2],
}

/// `FixedStep` is the lesson that shows why the world moves in steps of one size.
#[derive(Default)]
pub struct FixedStep {
    twin: Twin,
    hopper_x: i32,
    last_frame_at: Option<Duration>,
    elapsed: Duration,
    jump: Option<Jump>,
    /// This is false until a jump has begun at the present frame rate. The page then makes one by itself.
    has_jumped: bool,
    /// The heights of the last jump of the hopper and of the twin, at each of the frame rates to choose from.
    heights: [Option<[f64; 2]>; FRAME_RATE.choices.len()],
}

impl Page for FixedStep {
    fn turn(&mut self, knob: usize, context: &ModeContext) -> Option<Outcome> {
        self.has_jumped &= knob != 0;
        (knob == 0).then(|| FRAME_RATE.turn(context.settings))
    }

    fn step(
        &mut self,
        stage: &mut World,
        input: Input,
        context: &ModeContext,
        events: &mut Vec<Event>,
    ) -> Vec<Outcome> {
        self.elapsed = context.now - self.last_frame_at.replace(context.now).unwrap_or(context.now);
        let frame_rate = context.settings.text_of(FRAME_RATE.key);
        let before = stage.players[0];
        // Every jump is held to its top, so that all of them can be compared, and none begins before the twin is down.
        let is_rising = before.is_some_and(|hopper| hopper.velocity.y < 0);
        let is_ready = before.is_some_and(|hopper| hopper.on_ground()) && self.twin.height == 0.0;
        let is_settled = self.elapsed.abs_diff(context.settings.frame_speed.period()) < Duration::from_millis(4);
        let wants_jump = input.has(Input::JUMP) || (!self.has_jumped && is_settled);
        let jump_key = Input::JUMP.when(is_rising || (is_ready && wants_jump));
        let outcomes = step_stage(stage, input.without(Input::JUMP) | jump_key, events);

        let Some((before, hopper)) = before.zip(stage.players[0]) else { return outcomes };
        self.hopper_x = hopper.pos.x / PIXEL;
        if events.iter().any(|event| event.kind == EventKind::Jump) {
            self.twin.speed = TWIN_SPEED;
            self.has_jumped = true;
            self.jump = Some(Jump { frame_rate: frame_rate.clone(), from_y: before.pos.y, heights: [0.0; 2] });
        }
        self.twin.step(self.elapsed.as_secs_f64());

        let Some(jump) = &mut self.jump else { return outcomes };
        let hopper_height = f64::from(jump.from_y - hopper.pos.y) / f64::from(PIXEL);
        jump.heights = [jump.heights[0].max(hopper_height), jump.heights[1].max(self.twin.height)];
        if jump.frame_rate != frame_rate {
            (self.jump, self.has_jumped) = (None, false);
        } else if hopper.velocity.y >= 0 && self.twin.speed <= 0.0 {
            if let Some(index) = FRAME_RATE.choices.iter().position(|&choice| choice == frame_rate) {
                self.heights[index] = Some(jump.heights);
            }
            self.jump = None;
        }
        outcomes
    }

    fn sheet(&self, context: &ModeContext) -> Sheet {
        let measured = || (0..).zip(self.heights).filter_map(|(index, heights)| Some((f64::from(index), heights?)));
        let bars = |who: usize, shift: f64| measured().map(move |(x, heights)| (x + shift, heights[who]));
        let spread = |who: usize| {
            let heights = || measured().map(|(_, heights)| heights[who]);
            heights().fold(0.0, f64::max) - heights().fold(f64::MAX, f64::min)
        };
        let rates = (0..).zip(FRAME_RATE.choices).map(|(index, &rate)| (f64::from(index), rate.to_owned()));
        let ticks = [(-0.5, String::new())].into_iter().chain(rates).chain([(3.5, String::new())]).collect();
        let elapsed = format!("{:.1} ms", millis(self.elapsed));
        let speed = context.settings.frame_speed.as_f64() / f64::from(DESIGN_FPS);
        Sheet {
            question: "Why is every step the same size?",
            text: TEXT,
            stage: StageExtra::Twin { beside: self.hopper_x, height: self.twin.height.round() as i32 },
            knobs: vec![FRAME_RATE.shown(context.settings)],
            graphs: vec![Graph {
                x: Axis { label: "frames a second", ticks },
                y: Axis::new("jump height, pixels", &[0.0, 25.0, 50.0, 75.0]),
                series: vec![
                    Series::new("fixed step", GREEN, Style::NumberedBars, bars(0, -0.16)),
                    Series::new("elapsed time", ORANGE, Style::NumberedBars, bars(1, 0.16)),
                ],
            }],
            readings: vec![("game speed", format!("{:.0}%", speed * 100.0)), ("the last frame took", elapsed.clone())],
            verdict: if measured().count() < 2 {
                "Change the frame rate, and compare the jumps.".into()
            } else {
                format!("Your jumps differ by {:.1} pixels, and the twin's by {:.1}.", spread(0), spread(1))
            },
            code: vec![
                source_line!("game/world/sim/world.rs", "pub fn step(").marked(Mark::Running, "takes no time argument"),
                source_line!("game/ui/learn/fixed_step.rs", "fn step(&mut self, elapsed_seconds")
                    .marked(Mark::Alert, format!("the wrong way: {elapsed} comes in")),
                source_line!("game/ui/learn/fixed_step.rs", "self.speed -= GRAVITY").plain(),
                source_line!("game/ui/learn/fixed_step.rs", "self.height += self.speed").plain(),
            ],
        }
    }
}
