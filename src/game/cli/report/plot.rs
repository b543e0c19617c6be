//! The panels and data series of the report's plot.

use super::chart::{Chart, Panel, Scale, Series, Style};
use super::frames::{self, Frame};

// These colours are from Okabe and Ito's palette, which colour-blind readers can tell apart.
const BLUE: &str = "#0072b2";
const SKY: &str = "#56b4e9";
const GREEN: &str = "#009e73";
const RED: &str = "#d55e00";
const BLACK: &str = "#000000";

/// In the chart of a frame-timing log, a frame that lasts longer than this many normal frames counts as a stall, and
/// leaves a gap in the plotted line.
const STALL_FRAMES: f64 = 8.0;

pub fn svg(frames: &[Frame]) -> String {
    let mut panels = vec![costs(frames), interval_error(frames), deviation(frames)];
    if frames.iter().any(|frame| frame.client.is_some()) {
        panels.push(server_sync(frames));
    }
    let rate = frames::frame_rate(frames).map_or(String::new(), |rate| format!(" at {rate:.2} fps"));
    let skipped = frames.iter().filter(|frame| frame.draw_ms.is_none()).count();
    let title = format!("{} frames{rate}, {skipped} skipped", frames.len());
    Chart { title, seconds: seconds(frames), panels }.svg()
}

fn seconds(frames: &[Frame]) -> f64 {
    frames.last().map_or(0.0, |frame| frame.at_s).max(0.001)
}

/// Builds one data series for the chart of a frame-timing log, from the frames for which `value` returns a number. Its
/// line is broken wherever frames are missing or the game stalled.
fn series(
    frames: &[Frame],
    label: &'static str,
    colour: &'static str,
    style: Style,
    value: impl Fn(&Frame) -> Option<f64>,
) -> Series {
    let mut series = Series::new(label, colour, style, seconds(frames));
    for frame in frames {
        if frame.interval_s.is_none_or(|interval| interval * frame.frame_speed > STALL_FRAMES) {
            series.break_line();
        }
        if let Some(value) = value(frame) {
            series.add(frame.at_s, value);
        }
    }
    series
}

fn costs(frames: &[Frame]) -> Panel {
    let budget_ms = |frame: &Frame| 1e3 / frame.frame_speed;
    // On a linear scale, one long stall would flatten all the rest.
    let is_stall = |frame: &Frame| frame.update_ms + frame.draw_ms.unwrap_or(0.0) > STALL_FRAMES * budget_ms(frame);
    Panel {
        title: "Frame cost",
        unit: "ms",
        scale: if frames.iter().any(is_stall) { Scale::Log } else { Scale::Linear },
        series: vec![
            series(frames, "update + draw", BLUE, Style::Line, |frame| Some(frame.update_ms + frame.draw_ms?)),
            series(frames, "update", GREEN, Style::Line, |frame| Some(frame.update_ms)),
            series(frames, "budget", BLACK, Style::Dashed, |frame| Some(budget_ms(frame))),
            series(frames, "skipped frame", RED, Style::Marks, |frame| frame.draw_ms.is_none().then_some(0.0)),
        ],
    }
}

fn interval_error(frames: &[Frame]) -> Panel {
    let error = series(frames, "|interval − period|", BLUE, Style::Dots, |frame| frame.interval_error_ms);
    Panel { title: "Interval error", unit: "ms", scale: Scale::Log, series: vec![error] }
}

fn deviation(frames: &[Frame]) -> Panel {
    Panel {
        title: "Real timer minus perfect timer",
        unit: "hundredths of a second",
        scale: Scale::Whole,
        series: vec![
            series(frames, "as shown", SKY, Style::Dots, |frame| Some(frame.deviation?.shown)),
            series(frames, "before rounding", BLUE, Style::Line, |frame| Some(frame.deviation?.unrounded)),
        ],
    }
}

fn server_sync(frames: &[Frame]) -> Panel {
    let mut all = vec![
        series(frames, "server_sync", BLUE, Style::Line, |frame| Some(frame.client?.server_sync)),
        series(frames, "server_lead_frames", BLACK, Style::Dashed, |frame| Some(frame.client?.server_lead_frames)),
    ];
    if let Some(index) = frames::first_locked(frames) {
        let mut lock = Series::new("lock", GREEN, Style::Marks, seconds(frames));
        lock.add(frames[index].at_s, 0.0);
        all.push(lock);
    }
    Panel { title: "Distance behind the server", unit: "frames", scale: Scale::Whole, series: all }
}
