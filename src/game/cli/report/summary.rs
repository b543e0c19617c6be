//! The report's text.

use super::frames::{self, Frame};

const LABEL_WIDTH: usize = 21;

pub fn text(frames: &[Frame], notes: &[String]) -> String {
    let notes = notes.iter().map(|note| format!("note: {note}")).collect();
    let sections = [counts(frames), percentiles(frames), deviation(frames), client(frames), notes];
    let paragraphs = sections.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n");
    paragraphs.collect::<Vec<_>>().join("\n")
}

fn line(label: &str, text: impl AsRef<str>) -> String {
    format!("{label:LABEL_WIDTH$}{}", text.as_ref())
}

fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

fn counts(frames: &[Frame]) -> Vec<String> {
    let count = |test: fn(&Frame) -> bool| frames.iter().filter(|frame| test(frame)).count();
    let skipped = count(|frame| frame.draw_ms.is_none());
    let drawn = frames.len() - skipped;
    let runs = frames.chunk_by(|a, b| a.draw_ms.is_none() && b.draw_ms.is_none() && b.interval_s.is_some());
    let longest_run = runs.filter(|run| run[0].draw_ms.is_none()).map(<[_]>::len).max().unwrap_or(0);
    let seconds = frames.iter().filter_map(|frame| frame.interval_s).fold(0.0, |sum, interval| sum + interval);

    let speeds = Sorted::new(frames.iter().map(|frame| frame.frame_speed));
    let [slowest, fastest] = [0, 100].map(|percent| format!("{:.2}", speeds.percentile(percent)));
    let target = if slowest == fastest { slowest } else { format!("{slowest} to {fastest}") };
    let (rate, drawn_rate) = match frames::frame_rate(frames) {
        Some(rate) => (format!("{rate:.2} fps"), format!(", {:.2} fps", rate * drawn as f64 / frames.len() as f64)),
        None => ("not measured".to_owned(), String::new()),
    };

    let mut lines = vec![
        line("frames", format!("{} in {seconds:.2} s", frames.len())),
        line("frame rate", format!("{rate} (frame_speed {target})")),
        line("drawn", format!("{drawn} ({}{drawn_rate})", percent(drawn, frames.len()))),
        line("skipped", format!("{skipped} ({})", percent(skipped, frames.len()))),
        line("longest run of skips", longest_run.to_string()),
    ];
    // The first frame has no interval either.
    let gaps = count(|frame| frame.interval_s.is_none()).saturating_sub(1);
    if gaps > 0 {
        lines.push(line("gaps", format!("{gaps} (frame_num jumps; not counted as intervals)")));
    }
    let speed_testing = count(|frame| frame.speed_testing);
    if speed_testing > 0 {
        lines.push(line("speed testing", format!("{speed_testing} frames (left out of interval error)")));
    }
    lines
}

fn percentiles(frames: &[Frame]) -> Vec<String> {
    let row = |label, value: fn(&Frame) -> Option<f64>| {
        let values = Sorted::new(frames.iter().filter_map(value));
        let cells = [50, 90, 99, 100].map(|percent| format!("{:8.3}", values.percentile(percent)));
        line(label, if values.0.is_empty() { "not measured".to_owned() } else { cells.join(" ") })
    };
    vec![
        line("milliseconds", ["p50", "p90", "p99", "max"].map(|name| format!("{name:>8}")).join(" ")),
        row("interval error", |frame| frame.interval_error_ms),
        row("update", |frame| Some(frame.update_ms)),
        row("draw", |frame| frame.draw_ms),
        row("wait", |frame| Some(frame.wait_ms)),
    ]
}

fn deviation(frames: &[Frame]) -> Vec<String> {
    let deviations = || frames.iter().filter_map(|frame| frame.deviation);
    let Some(last) = deviations().next_back() else { return vec![line("timer deviation", "not measured")] };
    let shown = Sorted::new(deviations().map(|deviation| deviation.shown));
    let unrounded_ms = Sorted::new(deviations().map(|deviation| deviation.unrounded * 10.0));
    let differing = percent(deviations().filter(|deviation| deviation.shown != 0.0).count(), shown.0.len());
    let [min, max] = [0, 100].map(|percent| shown.percentile(percent));
    let [min_ms, max_ms] = [0, 100].map(|percent| unrounded_ms.percentile(percent));
    let range = format!("{min} to {max} hundredths, {} at the end (real minus perfect)", last.shown);
    vec![
        line("timer deviation", range),
        line("  before rounding", format!("{min_ms:.3} to {max_ms:.3} ms, {:.3} at the end", last.unrounded * 10.0)),
        line("  timers differ on", format!("{differing} of timed frames")),
    ]
}

fn client(frames: &[Frame]) -> Vec<String> {
    let Some(first) = frames.iter().find(|frame| frame.client.is_some()) else { return Vec::new() };
    let lock = frames::first_locked(frames);
    let time_to_lock = match lock {
        Some(index) => format!("{:.2} s", frames[index].at_s - first.at_s),
        None => "never: server_sync was not within 1 of the lead for a whole second".to_owned(),
    };
    let mut lines = vec![line("time to lock", time_to_lock), line("server_sync", spread(frames))];
    if let Some(index) = lock {
        lines.push(line("  from the lock on", spread(&frames[index..])));
    }
    lines
}

/// Returns a line for the frame-timing report on how many frames a network client was behind its server: the
/// percentiles of that lag, and how often it was within one frame of the intended lag.
fn spread(frames: &[Frame]) -> String {
    let clients = || frames.iter().filter_map(|frame| frame.client);
    let syncs = Sorted::new(clients().map(|client| client.server_sync));
    let [min, p1, p50, p99, max] = [0, 1, 50, 99, 100].map(|percent| syncs.percentile(percent));
    let near = percent(clients().filter(|client| client.is_near_lead()).count(), syncs.0.len());
    format!("min {min}, p1 {p1}, p50 {p50}, p99 {p99}, max {max}; {near} within 1 of the lead")
}

struct Sorted(Vec<f64>);

impl Sorted {
    fn new(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.collect();
        values.sort_unstable_by(f64::total_cmp);
        Self(values)
    }

    /// Returns the smallest value that at least `percent` per cent of the values are at or below, or 0 if there are no
    /// values.
    fn percentile(&self, percent: usize) -> f64 {
        let rank = (self.0.len() * percent).div_ceil(100);
        self.0.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
    }
}
