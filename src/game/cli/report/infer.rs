//! Working out what a trace does not say, from what it does.

use super::read::{ReadRow, Trace};
use crate::game::world::limits;

/// For the rows that lack these columns.
pub struct Guesses {
    pub frame_speed: f64,
    pub server_lead_frames: f64,
}

/// Mends rounded times and makes the guesses, with a note for each that the report will rest on.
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

/// From the end of one wait to the end of the next there is an update, a draw and that wait.
fn rebuild_times(rows: &mut [ReadRow]) {
    let mut now_us = 0.0;
    for row in rows {
        now_us += row.wait_us;
        row.time_ns = now_us * 1e3;
        now_us += row.update_us + row.draw_us;
    }
}

/// The speed that explains the perfect timer's longest reading, if that is long enough to tell.
fn speed_of_timer(rows: &[ReadRow]) -> Option<f64> {
    let longest = rows.iter().max_by(|a, b| a.timer_frames.total_cmp(&b.timer_frames))?;
    if longest.timer_hundredths < 50.0 {
        return None;
    }
    // The reading is rounded down, so a range of speeds fits. A whole or an NTSC one is likeliest.
    let [slowest, fastest] = [1.0, 0.0].map(|extra| longest.timer_frames * 100.0 / (longest.timer_hundredths + extra));
    let likely = [fastest.floor(), (fastest * 1.001).round() / 1.001];
    Some(likely.into_iter().find(|&speed| slowest < speed && speed <= fastest).unwrap_or(fastest).max(1.0))
}

/// The whole number nearest to the rate that the loop reached.
fn speed_of_loop(rows: &[ReadRow]) -> f64 {
    let intervals = || rows.windows(2).filter_map(|pair| pair[1].interval_ns(&pair[0]));
    let (slowest, fastest) = limits::frame_speeds().into_inner();
    (intervals().count() as f64 * 1e9 / intervals().sum::<f64>().max(1.0)).round().clamp(slowest, fastest)
}

/// The median of `server_sync` in the second half, by when a client has settled on its lead.
fn settled_sync(rows: &[ReadRow]) -> f64 {
    let mut syncs: Vec<f64> = rows.iter().filter_map(|row| row.server_sync).collect();
    let half = syncs.len() / 2;
    let late = &mut syncs[half..];
    late.sort_by(f64::total_cmp);
    late.get(late.len() / 2).map_or(0.0, |sync| sync.clamp(0.0, limits::MAX_LEAD_FRAMES.into()))
}

/// Whether a frame looks like speed testing: the second of two that were drawn, early and with no
/// wait. A loop that is catching up does not wait either, but neither does it draw twice running.
pub fn speed_testing(before: &ReadRow, row: &ReadRow, period_ns: f64) -> bool {
    let early = row.interval_ns(before).is_some_and(|interval| interval < period_ns / 2.0);
    before.draw_frame && row.draw_frame && early && row.wait_us < 50.0
}
