//! The report's text.

use super::frames::{ClientSync, Frame, TimerDeviation};
use super::histogram::Histogram;

const LABEL_WIDTH: usize = 21;

/// The sums and extremes of the frames so far.
#[derive(Default)]
pub struct Summary {
    rows: u64,
    pub updates: f64,
    pub skipped: u64,
    skips_in_a_row: u64,
    most_skips_in_a_row: u64,
    dropped: f64,
    speed_testing: u64,
    frame_speeds: Range,
    /// The sum of the intervals, and the updates that were run in them.
    seconds: f64,
    timed_updates: f64,
    longest_interval: Option<String>,
    longest_interval_us: f64,
    interval: Histogram,
    interval_error: Histogram,
    update: Histogram,
    draw: Histogram,
    wait: Histogram,
    deviations: Deviations,
    pub client: Client,
    /// What the row before spent on its update and its draw, which is part of this row's interval.
    work_before_us: [f64; 2],
}

impl Summary {
    pub fn add(&mut self, frame: &Frame) {
        let row = &frame.row;
        self.rows += 1;
        self.updates += frame.updates;
        self.dropped += row.dropped_frames;
        self.speed_testing += u64::from(row.speed_testing);
        self.update.add(row.update_us);
        self.wait.add(row.wait_us);
        if row.draw_frame || frame.interval_us.is_none() {
            self.skips_in_a_row = 0;
        }
        if row.draw_frame {
            self.draw.add(row.draw_us);
        } else {
            (self.skipped, self.skips_in_a_row) = (self.skipped + 1, self.skips_in_a_row + 1);
            self.most_skips_in_a_row = self.most_skips_in_a_row.max(self.skips_in_a_row);
        }
        if let Some(interval_us) = frame.interval_us {
            self.add_interval(frame, interval_us);
        }
        if let Some(error_us) = frame.interval_error_us {
            self.interval_error.add(error_us);
        }
        if let Some(frame_speed) = row.frame_speed {
            self.frame_speeds.add(frame_speed);
        }
        if let Some(deviation) = frame.deviation {
            self.deviations.add(deviation);
        }
        if let Some(sync) = frame.client {
            self.client.add(frame, sync);
        }
        self.work_before_us = [row.update_us, row.draw_us];
    }

    fn add_interval(&mut self, frame: &Frame, interval_us: f64) {
        self.interval.add(interval_us);
        self.seconds += interval_us / 1e6;
        self.timed_updates += frame.updates;
        if interval_us > self.longest_interval_us {
            let [update, draw] = self.work_before_us;
            let [whole, update, draw, wait] = [interval_us, update, draw, frame.row.wait_us].map(|us| us / 1e3);
            let began = frame.at_s - interval_us / 1e6;
            let parts = format!("update {update:.1}, draw {draw:.1}, wait {wait:.1}");
            self.longest_interval = Some(format!("{whole:.1} ms, from {:.2} s ({parts})", began.max(0.0)));
            self.longest_interval_us = interval_us;
        }
    }

    /// Returns the updates a second, leaving out gaps, or `None` if the trace spans no time.
    pub fn frame_rate(&self) -> Option<f64> {
        (self.seconds >= 1e-9).then(|| self.timed_updates / self.seconds)
    }

    pub fn text(&self, notes: &[String]) -> String {
        let notes = notes.iter().map(|note| format!("note: {note}")).collect();
        let sections = [self.counts(), self.percentiles(), self.deviations.lines(), self.client.lines(), notes];
        let paragraphs = sections.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n");
        paragraphs.collect::<Vec<_>>().join("\n")
    }

    fn counts(&self) -> Vec<String> {
        let Self { rows, skipped, seconds, .. } = *self;
        let drawn = rows - skipped;
        let target = match self.frame_speeds.0.map(|ends| ends.map(|speed| format!("{speed:.2}"))) {
            Some([slowest, fastest]) if slowest == fastest => format!(" (frame_speed {slowest})"),
            Some([slowest, fastest]) => format!(" (frame_speed {slowest} to {fastest})"),
            None => String::new(),
        };
        let drawn_rate = self.interval.total as f64 / seconds * drawn as f64 / rows as f64;
        let (rate, drawn_rate) = match self.frame_rate() {
            Some(rate) => (format!("{rate:.2} fps"), format!(", {drawn_rate:.2} fps")),
            None => ("not measured".to_owned(), String::new()),
        };
        // The first row has no interval either.
        let gaps = rows - self.interval.total - 1;
        let mut lines = vec![
            line("frames", format!("{} in {seconds:.2} s", self.updates)),
            line("frame rate", rate + &target),
            line("drawn", format!("{drawn} ({}{drawn_rate})", percent(drawn, rows))),
            line("skipped", format!("{skipped} ({})", percent(skipped, rows))),
            line("longest run of skips", self.most_skips_in_a_row.to_string()),
        ];
        lines.extend(self.longest_interval.iter().map(|text| line("longest interval", text)));
        for (label, count, remark) in [
            ("dropped", self.dropped as u64, "frames (fell due, and were never run)"),
            ("gaps", gaps, "(frame_num jumps; not counted as intervals)"),
            ("speed testing", self.speed_testing, "frames (left out of interval error)"),
        ] {
            lines.extend((count > 0).then(|| line(label, format!("{count} {remark}"))));
        }
        lines
    }

    fn percentiles(&self) -> Vec<String> {
        let row = |label, micros: &Histogram| {
            let cells = [50, 90, 99, 100].map(|percent| format!("{:8.3}", micros.percentile(percent) as f64 / 1e3));
            line(label, if micros.total == 0 { "not measured".to_owned() } else { cells.join(" ") })
        };
        vec![
            line("milliseconds", ["p50", "p90", "p99", "max"].map(|name| format!("{name:>8}")).join(" ")),
            row("interval", &self.interval),
            row("interval error", &self.interval_error),
            row("update", &self.update),
            row("draw", &self.draw),
            row("wait", &self.wait),
        ]
    }
}

fn line(label: &str, text: impl AsRef<str>) -> String {
    format!("{label:LABEL_WIDTH$}{}", text.as_ref())
}

fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// The lowest and the highest value so far.
#[derive(Default)]
struct Range(Option<[f64; 2]>);

impl Range {
    fn add(&mut self, value: f64) {
        self.0 = Some(self.0.map_or([value; 2], |[low, high]| [low.min(value), high.max(value)]));
    }
}

#[derive(Default)]
struct Deviations {
    shown: Range,
    unrounded_ms: Range,
    last: Option<TimerDeviation>,
    count: u64,
    differing: u64,
}

impl Deviations {
    fn add(&mut self, deviation: TimerDeviation) {
        self.shown.add(deviation.shown);
        self.unrounded_ms.add(deviation.unrounded * 10.0);
        self.differing += u64::from(deviation.shown != 0.0);
        (self.last, self.count) = (Some(deviation), self.count + 1);
    }

    fn lines(&self) -> Vec<String> {
        let (Some(last), Some([min, max]), Some([min_ms, max_ms])) = (self.last, self.shown.0, self.unrounded_ms.0)
        else {
            return Vec::new();
        };
        let range = format!("{min} to {max} hundredths, {} at the end (real minus perfect)", last.shown);
        vec![
            line("timer deviation", range),
            line(
                "  before rounding",
                format!("{min_ms:.3} to {max_ms:.3} ms, {:.3} at the end", last.unrounded * 10.0),
            ),
            line("  timers differ on", format!("{} of timed frames", percent(self.differing, self.count))),
        ]
    }
}

/// How a netplay client followed its server. It has locked once it has stayed near its lead for a whole second.
#[derive(Default)]
pub struct Client {
    first_at_s: Option<f64>,
    all: Spread,
    /// The time since which the client has been near its lead or locked, and its spread since.
    steady: Option<(f64, Spread)>,
    pub locked_at_s: Option<f64>,
}

impl Client {
    fn add(&mut self, frame: &Frame, sync: ClientSync) {
        self.first_at_s.get_or_insert(frame.at_s);
        self.all.add(sync);
        if self.locked_at_s.is_none() && (!sync.is_near_lead() || frame.interval_us.is_none()) {
            self.steady = None;
        }
        if self.locked_at_s.is_some() || sync.is_near_lead() {
            let (since_s, spread) = self.steady.get_or_insert_with(|| (frame.at_s, Spread::default()));
            spread.add(sync);
            self.locked_at_s = (frame.at_s - *since_s >= 1.0).then_some(*since_s);
        }
    }

    fn lines(&self) -> Vec<String> {
        let Some(first_at_s) = self.first_at_s else { return Vec::new() };
        let all = line("server_sync", self.all.text());
        match (self.locked_at_s, &self.steady) {
            (Some(locked_at_s), Some((_, spread))) => vec![
                line("time to lock", format!("{:.2} s", locked_at_s - first_at_s)),
                all,
                line("  from the lock on", spread.text()),
            ],
            _ => vec![line("time to lock", "never: server_sync was not within 1 of the lead for a whole second"), all],
        }
    }
}

#[derive(Default)]
struct Spread {
    server_sync: Histogram,
    near_lead: u64,
}

impl Spread {
    fn add(&mut self, sync: ClientSync) {
        self.server_sync.add(sync.server_sync);
        self.near_lead += u64::from(sync.is_near_lead());
    }

    fn text(&self) -> String {
        let [min, p1, p50, p99, max] = [0, 1, 50, 99, 100].map(|percent| self.server_sync.percentile(percent));
        let near = percent(self.near_lead, self.server_sync.total);
        format!("min {min}, p1 {p1}, p50 {p50}, p99 {p99}, max {max}; {near} within 1 of the lead")
    }
}
