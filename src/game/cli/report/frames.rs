//! The measurements of each frame, which come from comparing its row of the trace with the rows before it.

use super::infer::{self, Guesses};
use super::read::{Trace, TraceRow};

const NS_PER_HUNDREDTH: f64 = 1e7;

/// A `Frame` holds the measurements of one game frame, such as its drawing time, for the report on a recorded log of
/// frame timings (a trace).
pub struct Frame {
    /// This is when the game frame ran, in seconds since the first frame in the log of frame timings.
    pub at_s: f64,
    /// This is the time since the previous game frame, in seconds. It is `None` for the first frame in the log of frame
    /// timings, and after a gap in that log.
    pub interval_s: Option<f64>,
    /// This is the error in this game frame's pacing: the absolute difference, in milliseconds, between the actual and
    /// the intended time since the previous frame. It is `None` if it cannot be measured.
    pub interval_error_ms: Option<f64>,
    pub frame_speed: f64,
    pub speed_testing: bool,
    pub update_ms: f64,
    /// This is the time spent drawing the frame, in milliseconds, or `None` if its drawing was skipped.
    pub draw_ms: Option<f64>,
    pub wait_ms: f64,
    /// This is how far real elapsed time differs from the game's timer, which counts frames, as of this frame. It is
    /// `None` while that timer is stopped, or if the recorded timestamps were rounded too coarsely.
    pub deviation: Option<TimerDeviation>,
    pub client: Option<ClientSync>,
}

/// A `TimerDeviation` measures the drift of the game's timer, which counts frames: it is the real time elapsed minus
/// that timer's reading, in hundredths of a second.
#[derive(Clone, Copy)]
pub struct TimerDeviation {
    /// This is the real time elapsed minus the game's frame-counting timer, in hundredths of a second, after each has
    /// been rounded down to hundredths as on screen.
    pub shown: f64,
    pub unrounded: f64,
}

/// A `ClientSync` holds how many frames a network client was behind its server, and how many it aims to be behind.
#[derive(Clone, Copy)]
pub struct ClientSync {
    pub server_sync: f64,
    pub server_lead_frames: f64,
}

impl ClientSync {
    pub fn is_near_lead(self) -> bool {
        (self.server_sync - self.server_lead_frames).abs() <= 1.0
    }
}

pub fn measure(trace: &Trace, guesses: &Guesses) -> Vec<Frame> {
    let mut frames: Vec<Frame> = Vec::with_capacity(trace.rows.len());
    let mut real_timer = RealTimer::default();
    let mut row_before = None;
    let mut at_ns = 0.0;
    for row in &trace.rows {
        let before = row_before.replace(row).zip(frames.last());
        let frame_speed = row.frame_speed.unwrap_or(guesses.frame_speed);
        let interval_ns = before.and_then(|(before, _)| row.interval_ns(before));
        at_ns += before.map_or(0.0, |(before, _)| (row.time_ns - before.time_ns).max(0.0));

        let looks_like_testing =
            || before.is_some_and(|(before, _)| infer::is_speed_testing(before, row, 1e9 / frame_speed));
        let speed_testing = row.speed_testing.unwrap_or_else(looks_like_testing);
        let paced = before.filter(|(_, before)| trace.exact_times && !speed_testing && !before.speed_testing);
        let error_ns = paced.zip(interval_ns).map(|((row, frame), interval)| interval - 1e9 / next_speed(row, frame));

        frames.push(Frame {
            at_s: at_ns / 1e9,
            interval_s: interval_ns.map(|interval| interval / 1e9),
            interval_error_ms: error_ns.map(|error| error.abs() / 1e6),
            frame_speed,
            speed_testing,
            update_ms: row.update_us / 1e3,
            draw_ms: row.draw_frame.then_some(row.draw_us / 1e3),
            wait_ms: row.wait_us / 1e3,
            deviation: if trace.exact_times { real_timer.read(row, interval_ns, frame_speed) } else { None },
            client: row.server_sync.map(|server_sync| ClientSync {
                server_sync,
                server_lead_frames: row.server_lead_frames.unwrap_or(guesses.server_lead_frames),
            }),
        });
    }
    frames
}

/// Returns the frame rate that the game loop aimed for after the frame that `row` of a frame-timing log records. It is
/// the configured rate, except on a network client, which varies it to keep in step with the server.
fn next_speed(row: &TraceRow, frame: &Frame) -> f64 {
    let speed = frame.frame_speed;
    let by_formula = |client: ClientSync| (speed + client.server_sync - client.server_lead_frames).max(speed / 4.0);
    row.fps_chase.or(frame.client.map(by_formula)).unwrap_or(speed)
}

/// A `RealTimer` works out, from a log of frame timings, what the game's timer would show if it measured real time
/// instead of counting frames. It adds up the real duration of the frames in which that timer advanced.
#[derive(Default)]
struct RealTimer {
    real_ns: f64,
    perfect_ns: f64,
    timer_frames: f64,
    frame_speed: f64,
}

impl RealTimer {
    /// Takes in the next `row` of a frame-timing log, and returns how far real elapsed time then is from the game's
    /// timer, which counts frames. Returns `None` if that timer was stopped or restarted in the row.
    fn read(&mut self, row: &TraceRow, interval_ns: Option<f64>, frame_speed: f64) -> Option<TimerDeviation> {
        let growth = row.timer_frames - self.timer_frames;
        let restarted = growth < 0.0 || frame_speed != self.frame_speed;
        self.timer_frames = row.timer_frames;
        self.frame_speed = frame_speed;
        if restarted {
            // The time before this row is not in the trace, so the two timers start level. The
            // clamp keeps a rounded `frame_speed` from putting them a hundredth apart.
            let shown_ns = row.timer_hundredths * NS_PER_HUNDREDTH;
            let exact_ns = (row.timer_frames * 1e9 / frame_speed).round();
            let start_ns = exact_ns.clamp(shown_ns, shown_ns + (NS_PER_HUNDREDTH - 1.0));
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
        Some(TimerDeviation {
            shown: (self.real_ns / NS_PER_HUNDREDTH).floor() - row.timer_hundredths,
            unrounded: (self.real_ns - self.perfect_ns) / NS_PER_HUNDREDTH,
        })
    }
}

/// Returns the mean frame rate of these recorded frames, in frames a second, leaving out gaps in the recording. Returns
/// `None` if the frames span no time.
pub fn frame_rate(frames: &[Frame]) -> Option<f64> {
    let intervals = || frames.iter().filter_map(|frame| frame.interval_s);
    let seconds: f64 = intervals().sum();
    (seconds >= 1e-9).then(|| intervals().count() as f64 / seconds)
}

/// Returns the index of the recorded frame at which a network client got in step with its server, or `None` if it never
/// did. In step means that its lag stays within one frame of the intended lag for a whole second.
pub fn first_locked(frames: &[Frame]) -> Option<usize> {
    let mut since = None;
    for (index, frame) in frames.iter().enumerate() {
        let start = if frame.interval_s.is_some() { since.unwrap_or(index) } else { index };
        since = frame.client.is_some_and(ClientSync::is_near_lead).then_some(start);
        if since.is_some() && frame.at_s - frames[start].at_s >= 1.0 {
            return since;
        }
    }
    None
}
