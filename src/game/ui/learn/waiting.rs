//! Page 5: ways to wait, and smooth motion.

use std::time::Duration;

use super::history::{frame_axis, recent_frames};
use super::page::{Page, SettingKnob, cpu_text};
use super::source::source_line;
use crate::game::modes::{ModeContext, Outcome};
use crate::game::view::lesson::{Axis, Graph, Series, Sheet, Style};
use crate::game::view::palette::CYAN;
use crate::timing::Wait;

const TEXT: &str = "A sleep is cheap but overruns, and spinning on the clock is exact but takes a whole core, so \
    the precise wait sleeps nearly to the tick and spins for the rest. Even so, on a 60 Hz display 40 pictures a \
    second last alternately for one refresh and for two, and motion judders. Smoothing draws the positions in \
    between: watch the platform.";

const KNOBS: [SettingKnob; 2] = [
    SettingKnob { key: "wait", label: "Way to wait", choices: &["precise", "sleep", "spin"], unit: "" },
    SettingKnob { key: "smooth", label: "Smoothing", choices: &["on", "off"], unit: "" },
];

/// The pictures are counted over this long.
const SAMPLE_LENGTH: Duration = Duration::from_millis(490);
/// The typical error is the median of this many frames.
const TYPICAL_OF: usize = 21;

/// `Waiting` is the lesson that compares the ways to wait for a frame, and shows what smoothing does.
#[derive(Default)]
pub struct Waiting {
    /// The time at which the pictures were last counted, and how many had been drawn by then.
    counted_at: Option<(Duration, u64)>,
    pictures_a_second: f64,
}

impl Page for Waiting {
    fn settings(&self) -> Vec<(&'static str, &'static str)> {
        vec![("smooth", "true")]
    }

    fn turn(&mut self, knob: usize, context: &ModeContext) -> Option<Outcome> {
        Some(KNOBS.get(knob)?.turn(context.settings))
    }

    fn measure(&mut self, context: &ModeContext) {
        let (now, pictures) = (context.now, context.measured.pictures);
        let (then, pictures_then) = *self.counted_at.get_or_insert((now, pictures));
        if now - then >= SAMPLE_LENGTH {
            self.pictures_a_second = (pictures - pictures_then) as f64 / (now - then).as_secs_f64();
            self.counted_at = Some((now, pictures));
        }
    }

    fn sheet(&self, context: &ModeContext) -> Sheet {
        let (wait, is_smooth) = (context.settings.wait, context.settings.smooth != Some(false));
        let errors = || {
            recent_frames(context.measured.recorder)
                .filter_map(|(x, frame)| Some((x, frame.start_error?.as_secs_f64() * 1e6)))
        };
        let mut latest: Vec<_> = errors().take(TYPICAL_OF).map(|(_, micros)| micros).collect();
        latest.sort_by(f64::total_cmp);
        let typical = latest.get(latest.len() / 2).map_or("-".into(), |micros| format!("{micros:.0} µs"));
        let waiting = match wait {
            Wait::Sleep => "Sleep: cheap, but it overruns.",
            Wait::Spin => "Spin: exact, but a whole core.",
            _ => "Precise: exact and cheap.",
        };
        let showing = if is_smooth { "Pictures between frames: smooth." } else { "One picture a frame: judder." };
        Sheet {
            question: "How should a loop wait, and draw?",
            text: TEXT,
            knobs: KNOBS.iter().map(|knob| knob.shown(context.settings)).collect(),
            graphs: vec![Graph {
                x: frame_axis(),
                y: Axis::powers_of_ten(
                    "how long after its tick each frame began",
                    &["0.1 µs", "1 µs", "10 µs", "100 µs", "1 ms", ""],
                ),
                series: vec![Series::new(
                    "",
                    CYAN,
                    Style::Bars(3),
                    errors().map(|(x, micros)| (x, (micros * 10.0).log10())),
                )],
            }],
            readings: vec![
                ("CPU", cpu_text(context.measured.cpu_percent)),
                ("pictures a second", format!("{:.0}", self.pictures_a_second)),
                ("typical overrun", typical),
            ],
            verdict: format!("{waiting} {showing}"),
            code: vec![
                source_line!("timing/wait.rs", "Wait::Precise => self.sleep")
                    .running_if(wait == Wait::Precise, "sleeps almost to the tick"),
                source_line!("timing/wait.rs", "Wait::Sleep =>")
                    .running_if(wait == Wait::Sleep, "sleeps past the tick"),
                source_line!("timing/wait.rs", "Wait::Spin =>").running_if(wait == Wait::Spin, "never sleeps"),
                source_line!("timing/wait.rs", "while system.now() < deadline").plain(),
                source_line!("timing/wait.rs", "system.spin()").running_if(
                    wait != Wait::Sleep,
                    if wait == Wait::Spin { "spins for the whole wait" } else { "spins for the last microseconds" },
                ),
                source_line!("game/app/frame/draw.rs", "while let Some(frames_ahead)")
                    .running_if(is_smooth, "draws the extra pictures"),
            ],
            ..Sheet::default()
        }
    }
}
