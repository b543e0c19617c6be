//! Page 3: late frames, and the draws that they skip.

use super::history::{frame_axis, lately, recent_frames};
use super::page::{Page, SettingKnob, millis};
use super::source::source_line;
use crate::game::modes::{ModeContext, Outcome};
use crate::game::view::lesson::{Axis, Graph, Mark, Series, Sheet, Style};
use crate::game::view::palette::{GREEN, ORANGE, PAPER, RED};
use crate::timing::Sample;

const TEXT: &str = "A timer ticks every 25 ms. A frame that is early waits for its tick and is drawn, but one \
    whose tick has passed is late: it still updates the world, and skips its draw to catch up. Slow the draw, and \
    then the update: once that alone takes longer than a tick, skipping cannot help, and every tenth frame is drawn \
    so that the picture never freezes.";

const KNOBS: [SettingKnob; 2] = [
    SettingKnob { key: "load_draw_ms", label: "A draw takes", choices: &["0", "15", "30", "60"], unit: "ms" },
    SettingKnob { key: "load_update_ms", label: "An update takes", choices: &["0", "10", "20", "40"], unit: "ms" },
];

/// `LateFrames` is the lesson that shows when the game loop skips a draw.
pub struct LateFrames;

impl Page for LateFrames {
    fn turn(&mut self, knob: usize, context: &ModeContext) -> Option<Outcome> {
        Some(KNOBS.get(knob)?.turn(context.settings))
    }

    fn sheet(&self, context: &ModeContext) -> Sheet {
        let (stats, frame_speed) = (context.measured.stats, context.settings.frame_speed);
        let bars = |height: fn(&Sample) -> f64| {
            recent_frames(context.measured.recorder).map(move |(x, frame)| (x, height(frame)))
        };
        let skips =
            recent_frames(context.measured.recorder).filter(|(_, frame)| !frame.is_drawn).map(|(x, _)| (x, 96.0));
        let tick = millis(frame_speed.period());
        let is_waiting = lately(context.measured.recorder, |frame| frame.start_error.is_some());
        let is_skipping = lately(context.measured.recorder, |frame| !frame.is_drawn);
        let update_is_too_slow = recent_frames(context.measured.recorder)
            .next()
            .is_some_and(|(_, frame)| frame.update > frame_speed.period());
        let counted = |count: u64| if stats.actual_fps == 0 { "-".into() } else { count.to_string() };
        let draws = source_line!("game/loops.rs", "if frame.draw_frame");
        Sheet {
            question: "When is a draw skipped?",
            text: TEXT,
            knobs: KNOBS.iter().map(|knob| knob.shown(context.settings)).collect(),
            graphs: vec![Graph {
                x: frame_axis(),
                y: Axis::new("ms of work in a frame", &[0.0, 25.0, 50.0, 75.0, 100.0]),
                series: vec![
                    Series::new("draw", ORANGE, Style::Bars(3), bars(|frame| millis(frame.update + frame.draw))),
                    Series::new("update", GREEN, Style::Bars(3), bars(|frame| millis(frame.update))),
                    Series::new("one tick", PAPER, Style::Line(1), [(f64::MIN, tick), (0.0, tick)]),
                    Series::new("draw skipped", RED, Style::Dots, skips),
                ],
            }],
            readings: vec![
                ("Stats timer, last second: updated", counted(stats.actual_fps)),
                ("drawn", counted(stats.drawn_fps)),
                ("skipped", counted(stats.frames_skipped_last_second)),
            ],
            verdict: if update_is_too_slow {
                "The update alone is too slow, so the world slows. 1 frame in 10 is drawn."
            } else if is_skipping {
                "Fewer pictures, but the world keeps its full speed."
            } else {
                "No frame is late: each waits for its tick, and is drawn."
            }
            .into(),
            code: vec![
                source_line!("game/loops.rs", "let frame = app.pacer.next_frame")
                    .running_if(is_waiting, "early, so it waits"),
                source_line!("game/loops.rs", "game.update(").marked(Mark::Running, "never skipped"),
                if is_skipping { draws.marked(Mark::Alert, "late, so the draw is skipped") } else { draws.plain() },
                source_line!("game/loops.rs", "game.draw(app)")
                    .marked(Mark::Running, format!("{} a second", counted(stats.drawn_fps))),
            ],
            ..Sheet::default()
        }
    }
}
