//! The panels and data series of the report's plot.

use super::chart::{Chart, Panel, Scale, Series, Style};
use super::frames::Frame;
use super::summary::Summary;

// These colours are from Okabe and Ito's palette, which colour-blind readers can tell apart.
const BLUE: &str = "#0072b2";
const SKY: &str = "#56b4e9";
const GREEN: &str = "#009e73";
const RED: &str = "#d55e00";
const BLACK: &str = "#000000";

/// A frame that lasts longer than this many periods is a stall, and leaves a gap in the plotted lines.
const STALL_PERIODS: f64 = 8.0;

/// The series of the frames so far, in the order in which [`Plot::add`] lists their values.
pub struct Plot {
    series: [Series; 9],
    seconds: f64,
    has_stall: bool,
}

impl Plot {
    pub fn new() -> Self {
        let series = [
            Series::new("update + draw", BLUE, Style::Line),
            Series::new("update", GREEN, Style::Line),
            Series::new("budget", BLACK, Style::Dashed),
            Series::new("skipped frame", RED, Style::Marks),
            Series::new("|interval − period|", BLUE, Style::Dots),
            Series::new("as shown", SKY, Style::Dots),
            Series::new("before rounding", BLUE, Style::Line),
            Series::new("server_sync", BLUE, Style::Line),
            Series::new("server_lead_frames", BLACK, Style::Dashed),
        ];
        Self { series, seconds: 0.001, has_stall: false }
    }

    pub fn add(&mut self, frame: &Frame) {
        let Frame { row, deviation, client, .. } = frame;
        let is_stall = |micros: f64| frame.period_us.is_some_and(|period| micros > STALL_PERIODS * period);
        self.has_stall |= is_stall(row.update_us + row.draw_us);
        self.seconds = self.seconds.max(frame.at_s);
        let values = [
            row.draw_frame.then_some((row.update_us + row.draw_us) / 1e3),
            Some(row.update_us / 1e3),
            frame.period_us.map(|us| us / 1e3),
            (!row.draw_frame).then_some(0.0),
            frame.interval_error_us.map(|us| us / 1e3),
            deviation.map(|deviation| deviation.shown),
            deviation.map(|deviation| deviation.unrounded),
            client.map(|client| client.server_sync),
            client.map(|client| client.server_lead_frames),
        ];
        for (series, value) in self.series.iter_mut().zip(values) {
            if frame.interval_us.is_none_or(is_stall) {
                series.break_line();
            }
            if let Some(value) = value {
                series.add(frame.at_s, value);
            }
        }
    }

    pub fn svg(self, summary: &Summary) -> String {
        let [work, update, budget, skips, error, shown, unrounded, sync, lead] = self.series;
        let mut lock = Series::new("lock", GREEN, Style::Marks);
        if let Some(at_s) = summary.client.locked_at_s {
            lock.add(at_s, 0.0);
        }
        // On a linear scale, one long stall would flatten all the rest.
        let cost_scale = if self.has_stall { Scale::Log } else { Scale::Linear };
        let panel = |title, unit, scale, series| Panel { title, unit, scale, series };
        let panels = vec![
            panel("Frame cost", "ms", cost_scale, vec![work, update, budget, skips]),
            panel("Interval error", "ms", Scale::Log, vec![error]),
            panel("Real timer minus perfect timer", "hundredths of a second", Scale::Whole, vec![shown, unrounded]),
            panel("Distance behind the server", "frames", Scale::Whole, vec![sync, lead, lock]),
        ];
        let rate = summary.frame_rate().map_or(String::new(), |rate| format!(" at {rate:.2} fps"));
        let title = format!("{} frames{rate}, {} skipped", summary.updates, summary.skipped);
        Chart { title, seconds: self.seconds, panels }.svg()
    }
}
