//! What each row means, given the rows before it.

use super::infer::{self, Guesses};
use super::read::{ReadRow, Trace};

const NS_PER_HUNDREDTH: f64 = 1e7;

pub struct Measured {
    /// Since the first row.
    pub at_s: f64,
    /// Since the frame before; `None` after a gap.
    pub interval_s: Option<f64>,
    /// How far the interval is from the period, either way.
    pub interval_error_ms: Option<f64>,
    pub frame_speed: f64,
    pub speed_testing: bool,
    pub update_ms: f64,
    /// `None` if the frame was skipped.
    pub draw_ms: Option<f64>,
    pub wait_ms: f64,
    /// `None` while the timer stands still.
    pub deviation: Option<TimerGap>,
    pub client: Option<Chase>,
}

/// The real timer minus the perfect one, in hundredths.
#[derive(Clone, Copy)]
pub struct TimerGap {
    /// With each timer rounded down first, as on screen.
    pub shown: f64,
    pub unrounded: f64,
}

#[derive(Clone, Copy)]
pub struct Chase {
    pub server_sync: f64,
    pub server_lead_frames: f64,
}

impl Chase {
    pub fn is_near_lead(self) -> bool {
        (self.server_sync - self.server_lead_frames).abs() <= 1.0
    }
}

pub fn measure(trace: &Trace, guesses: &Guesses) -> Vec<Measured> {
    let mut frames: Vec<Measured> = Vec::with_capacity(trace.rows.len());
    let mut real_timer = RealTimer::default();
    let mut row_before = None;
    let mut at_ns = 0.0;
    for row in &trace.rows {
        let before = row_before.replace(row).zip(frames.last());
        let frame_speed = row.frame_speed.unwrap_or(guesses.frame_speed);
        let interval_ns = before.and_then(|(before, _)| row.interval_ns(before));
        at_ns += before.map_or(0.0, |(before, _)| (row.time_ns - before.time_ns).max(0.0));

        let looks_like_testing =
            || before.is_some_and(|(before, _)| infer::speed_testing(before, row, 1e9 / frame_speed));
        let speed_testing = row.speed_testing.unwrap_or_else(looks_like_testing);
        let paced = before.filter(|(_, before)| trace.exact_times && !speed_testing && !before.speed_testing);
        let error_ns = paced.zip(interval_ns).map(|((row, frame), interval)| interval - 1e9 / next_speed(row, frame));

        frames.push(Measured {
            at_s: at_ns / 1e9,
            interval_s: interval_ns.map(|interval| interval / 1e9),
            interval_error_ms: error_ns.map(|error| error.abs() / 1e6),
            frame_speed,
            speed_testing,
            update_ms: row.update_us / 1e3,
            draw_ms: row.draw_frame.then_some(row.draw_us / 1e3),
            wait_ms: row.wait_us / 1e3,
            deviation: if trace.exact_times { real_timer.read(row, interval_ns, frame_speed) } else { None },
            client: row.server_sync.map(|server_sync| Chase {
                server_sync,
                server_lead_frames: row.server_lead_frames.unwrap_or(guesses.server_lead_frames),
            }),
        });
    }
    frames
}

/// The speed that `fps_timer` had when this frame ended, and so the one that paces the next.
fn next_speed(row: &ReadRow, frame: &Measured) -> f64 {
    let speed = frame.frame_speed;
    let by_formula = |client: Chase| (speed + client.server_sync - client.server_lead_frames).max(speed / 4.0);
    row.fps_chase.or(frame.client.map(by_formula)).unwrap_or(speed)
}

/// A run timer that reads the clock: the sum of the intervals in which `timer_frames` grew.
#[derive(Default)]
struct RealTimer {
    real_ns: f64,
    perfect_ns: f64,
    timer_frames: f64,
    frame_speed: f64,
}

impl RealTimer {
    /// Takes the next row, and gives the deviation if the timer ran in it.
    fn read(&mut self, row: &ReadRow, interval_ns: Option<f64>, frame_speed: f64) -> Option<TimerGap> {
        let growth = row.timer_frames - self.timer_frames;
        let restarted = growth < 0.0 || frame_speed != self.frame_speed;
        self.timer_frames = row.timer_frames;
        self.frame_speed = frame_speed;
        if restarted {
            // The time before this row is not in the trace, so the two timers start level. The
            // clamp keeps a rounded `frame_speed` from putting them a hundredth apart.
            let shown_ns = row.timer_hundredths * NS_PER_HUNDREDTH;
            let start_ns =
                (row.timer_frames * 1e9 / frame_speed).round().clamp(shown_ns, shown_ns + (NS_PER_HUNDREDTH - 1.0));
            self.real_ns = start_ns;
            self.perfect_ns = start_ns;
            return None;
        }
        if growth == 0.0 {
            return None;
        }
        let perfect_step_ns = growth * 1e9 / frame_speed;
        self.perfect_ns += perfect_step_ns;
        self.real_ns += interval_ns.unwrap_or(perfect_step_ns);
        Some(TimerGap {
            shown: (self.real_ns / NS_PER_HUNDREDTH).floor() - row.timer_hundredths,
            unrounded: (self.real_ns - self.perfect_ns) / NS_PER_HUNDREDTH,
        })
    }
}

/// Frames a second, over all intervals; `None` if they take no time.
pub fn frame_rate(frames: &[Measured]) -> Option<f64> {
    let intervals = || frames.iter().filter_map(|frame| frame.interval_s);
    let seconds: f64 = intervals().sum();
    (seconds >= 1e-9).then(|| intervals().count() as f64 / seconds)
}

/// The index of the first frame from which `server_sync` stays within 1 of the lead for a second.
pub fn lock(frames: &[Measured]) -> Option<usize> {
    let mut since = None;
    for (index, frame) in frames.iter().enumerate() {
        let start = if frame.interval_s.is_some() { since.unwrap_or(index) } else { index };
        since = frame.client.is_some_and(Chase::is_near_lead).then_some(start);
        if since.is_some() && frame.at_s - frames[start].at_s >= 1.0 {
            return since;
        }
    }
    None
}
