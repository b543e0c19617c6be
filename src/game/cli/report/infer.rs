//! Estimates for the columns that a trace lacks, made from the columns that it has.

use super::read::{Trace, TraceRow};
use crate::game::world::limits;

/// `Guesses` holds estimates of two settings, for a log of frame timings that did not record them: the frame rate, and
/// how many frames a network client aimed to stay behind its server.
pub struct Guesses {
    pub frame_speed: f64,
    pub server_lead_frames: f64,
}

/// Prepares a log of frame timings for a report: repairs its timestamps if they were rounded, and returns estimates for
/// its missing columns. Each repair or estimate that is needed adds a note to `trace`, for the report to print.
pub fn complete(trace: &mut Trace) -> Guesses {
    if !trace.exact_times {
        rebuild_times(&mut trace.rows);
        trace.notes.push(
            "precision was lost: time_ns has been rounded, as a spreadsheet does. Times here are estimated from \
             update, draw and wait. For interval error and timer deviation, use the original file"
                .to_owned(),
        );
    }
    let rows = &trace.rows;
    let guesses = Guesses {
        frame_speed: speed_of_timer(rows).unwrap_or_else(|| speed_of_loop(rows)),
        server_lead_frames: settled_sync(rows),
    };
    if rows.iter().any(|row| row.frame_speed.is_none()) {
        trace.notes.push(format!("frame_speed is missing or unreadable; taken to be {:.2}", guesses.frame_speed));
    }
    if rows.iter().any(|row| row.server_sync.is_some() && row.server_lead_frames.is_none()) {
        trace.notes.push(format!("server_lead_frames is missing; taken to be {}", guesses.server_lead_frames));
    }
    guesses
}

/// Recomputes the timestamp of each row of a frame-timing log, by adding up the durations of the updates, draws and
/// waits before it. This repairs timestamps that a spreadsheet has rounded.
fn rebuild_times(rows: &mut [TraceRow]) {
    let mut now_us = 0.0;
    for row in rows {
        now_us += row.wait_us;
        row.time_ns = now_us * 1e3;
        now_us += row.update_us + row.draw_us;
    }
}

/// Estimates the frame rate at which a log of frame timings was recorded, by comparing the game timer's highest reading
/// in frames with the same reading in hundredths of a second. Returns `None` if that reading is under half a second.
fn speed_of_timer(rows: &[TraceRow]) -> Option<f64> {
    let longest = rows.iter().max_by(|a, b| a.timer_frames.total_cmp(&b.timer_frames))?;
    if longest.timer_hundredths < 50.0 {
        return None;
    }
    // The reading is rounded down, so a range of speeds fits. A whole or an NTSC one is likeliest.
    let [slowest, fastest] = [1.0, 0.0].map(|extra| longest.timer_frames * 100.0 / (longest.timer_hundredths + extra));
    let likely = [fastest.floor(), (fastest * 1.001).round() / 1.001];
    Some(likely.into_iter().find(|&speed| slowest < speed && speed <= fastest).unwrap_or(fastest).max(1.0))
}

/// Estimates the frame rate setting with which a log of frame timings was recorded, as its mean measured rate, rounded.
fn speed_of_loop(rows: &[TraceRow]) -> f64 {
    let intervals = || rows.windows(2).filter_map(|pair| pair[1].interval_ns(&pair[0]));
    let (slowest, fastest) = limits::frame_speeds().into_inner();
    (intervals().count() as f64 * 1e9 / intervals().sum::<f64>().max(1.0)).round().clamp(slowest, fastest)
}

/// Estimates how many frames a network client aimed to stay behind its server, as the median of its actual lag over the
/// second half of a frame-timing log, by when the client has settled.
fn settled_sync(rows: &[TraceRow]) -> f64 {
    let mut syncs: Vec<f64> = rows.iter().filter_map(|row| row.server_sync).collect();
    let half = syncs.len() / 2;
    let late = &mut syncs[half..];
    late.sort_unstable_by(f64::total_cmp);
    late.get(late.len() / 2).map_or(0.0, |sync| sync.clamp(0.0, limits::MAX_LEAD_FRAMES.into()))
}

/// Returns whether the frame in `row` looks like part of a speed test, in which the loop runs uncapped: it came early
/// and without a wait, and both it and the frame `before` were drawn. A loop that is catching up does not wait either,
/// but it never draws two frames in a row.
pub fn is_speed_testing(before: &TraceRow, row: &TraceRow, period_ns: f64) -> bool {
    let early = row.interval_ns(before).is_some_and(|interval| interval < period_ns / 2.0);
    before.draw_frame && row.draw_frame && early && row.wait_us < 50.0
}
