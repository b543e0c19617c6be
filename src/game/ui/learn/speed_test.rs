//! Page 4: the cheats `ston` and `stoff`.

use std::time::Duration;

use super::history::{Trail, lately, time_axis};
use super::page::{Page, cpu_text};
use super::source::source_line;
use crate::game::input::cheat::Cheat;
use crate::game::modes::{ModeContext, Outcome};
use crate::game::view::lesson::{Axis, Graph, Knob, Series, Sheet, Style};
use crate::game::view::palette::CYAN;

const TEXT: &str = "The regulator is the part of the loop that holds it to the timer: it waits when early, and \
    skips draws when late. Type ston (speed test on) in any game to turn the regulator off, so that nothing waits, \
    nothing is skipped, and the frame rate shows what this machine can do. Type stoff to turn it back on.";

/// The graph gets a new point after this long.
const SAMPLE_LENGTH: Duration = Duration::from_millis(200);

/// `SpeedTest` is the lesson that shows what the cheat `ston` turns off.
#[derive(Default)]
pub struct SpeedTest {
    /// The time and the frame number at which the frame rate was last sampled.
    sampled_at: Option<(Duration, u64)>,
    frame_rates: Trail<f64>,
}

impl Page for SpeedTest {
    fn turn(&mut self, knob: usize, context: &ModeContext) -> Option<Outcome> {
        (knob == 0).then_some(Outcome::Cheat(Cheat::SpeedTesting(!context.speed_testing)))
    }

    fn measure(&mut self, context: &ModeContext) {
        let ModeContext { now, frame_num, .. } = *context;
        let (then, frame_then) = *self.sampled_at.get_or_insert((now, frame_num));
        if now - then >= SAMPLE_LENGTH {
            self.frame_rates.push(now, (frame_num - frame_then) as f64 / (now - then).as_secs_f64());
            self.sampled_at = Some((now, frame_num));
        }
    }

    fn sheet(&self, context: &ModeContext) -> Sheet {
        let (is_on, rate) = (context.speed_testing, self.frame_rates.newest().copied().unwrap_or(0.0));
        let is_waiting = lately(context.measured.recorder, |frame| frame.start_error.is_some());
        let is_skipping = lately(context.measured.recorder, |frame| !frame.is_drawn);
        Sheet {
            question: "What does ston turn off?",
            text: TEXT,
            knobs: vec![Knob {
                label: "Speed test",
                choices: &["stoff", "ston"],
                unit: "",
                value: if is_on { "ston" } else { "stoff" }.into(),
            }],
            graphs: vec![Graph {
                x: time_axis(),
                y: Axis::powers_of_ten("frames a second", &["1", "10", "100", "1000", "10 000"]),
                series: vec![Series::new("", CYAN, Style::Line(2), self.frame_rates.points(|rate| rate.log10()))],
            }],
            readings: vec![("CPU", cpu_text(context.measured.cpu_percent)), ("frames a second", format!("{rate:.0}"))],
            verdict: if is_on {
                format!(
                    "The regulator is off. The game runs at {:.1} times its speed.",
                    rate / context.settings.frame_speed.as_f64()
                )
            } else {
                "The regulator is on. The loop sleeps through its spare time.".into()
            },
            code: vec![
                source_line!("timing/scheme.rs", "if self.speed_testing {").plain(),
                source_line!("timing/scheme.rs", "self.fps_timer.set_count(now.game")
                    .running_if(is_on, "ston: the timer follows the game"),
                source_line!("timing/scheme.rs", "} else if backlog < 0").plain(),
                source_line!("timing/scheme.rs", "frame.wait_until = Some(")
                    .running_if(!is_on && is_waiting, "early: wait"),
                source_line!("timing/scheme.rs", "} else {").plain(),
                source_line!("timing/scheme.rs", "frame.draw_frame = has_caught_up")
                    .running_if(!is_on && is_skipping, "late: skip"),
            ],
            ..Sheet::default()
        }
    }
}
