//! The measurements of each frame, which come from comparing its row of the trace with the rows before it.

use super::read::Row;

const NS_PER_HUNDREDTH: f64 = 1e7;

/// The measurements of one row of a trace: a frame, or a picture of an interpolated game.
pub struct Frame {
    pub row: Row,
    /// The seconds since the first row.
    pub at_s: f64,
    /// The time since the row before. It is `None` for the first row, and after a gap.
    pub interval_us: Option<f64>,
    /// How far that is from `period_us`, either way.
    pub interval_error_us: Option<f64>,
    /// The interval that the loop aimed for, if it had an aim and the trace tells it.
    pub period_us: Option<f64>,
    pub updates: f64,
    /// This is `None` while the perfect timer is stopped, or if the times have been rounded.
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

/// A `Meter` turns rows into frames.
#[derive(Default)]
pub struct Meter {
    exact_times: bool,
    before: Option<Row>,
    at_ns: f64,
    real_timer: RealTimer,
}

impl Meter {
    pub fn new(exact_times: bool) -> Self {
        Self { exact_times, ..Self::default() }
    }

    pub fn measure(&mut self, row: Row) -> Frame {
        let before = self.before.replace(row);
        let since_ns = before.map_or(0.0, |before| match self.exact_times {
            true => row.time_ns - before.time_ns,
            false => (before.update_us + before.draw_us + row.wait_us) * 1e3,
        });
        self.at_ns += since_ns.max(0.0);

        // With no column of updates, the game's own trace has one in each row, and another program's has any number.
        let growth = before.map_or(1.0, |before| row.frame_num - before.frame_num);
        let updates = row.updates.unwrap_or(if row.timer.is_none() && growth >= 0.0 { growth } else { 1.0 });
        let interval_ns = (before.is_some() && growth == updates && since_ns >= 0.0).then_some(since_ns);

        let speed = before.unwrap_or(row).fps_chase.or(before.unwrap_or(row).frame_speed);
        let period_ns = row.period_ns.or(speed.map(|speed| 1e9 / speed)).filter(|&ns| ns > 0.0 && !row.speed_testing);
        let was_paced = before.is_some_and(|before| !before.speed_testing && before.period_ns != Some(0.0));
        let error_ns = interval_ns.zip(period_ns).map(|(interval, period)| (interval - period).abs());
        let client = row.server_sync.zip(row.server_lead_frames);
        Frame {
            row,
            at_s: self.at_ns / 1e9,
            interval_us: interval_ns.map(|ns| ns / 1e3),
            interval_error_us: error_ns.filter(|_| self.exact_times && was_paced).map(|ns| ns / 1e3),
            period_us: period_ns.map(|ns| ns / 1e3),
            updates,
            deviation: if self.exact_times { self.real_timer.read(&row, interval_ns) } else { None },
            client: client.map(|(server_sync, server_lead_frames)| ClientSync { server_sync, server_lead_frames }),
        }
    }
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
    fn read(&mut self, row: &Row, interval_ns: Option<f64>) -> Option<TimerDeviation> {
        let ((timer_frames, timer_hundredths), frame_speed) = row.timer.zip(row.frame_speed)?;
        let growth = timer_frames - self.timer_frames;
        let restarted = growth < 0.0 || frame_speed != self.frame_speed;
        self.timer_frames = timer_frames;
        self.frame_speed = frame_speed;
        if restarted {
            // The time before this row is not in the trace, so the two timers start level. The
            // clamp keeps a rounded `frame_speed` from putting them a hundredth apart.
            let shown_ns = timer_hundredths * NS_PER_HUNDREDTH;
            let exact_ns = (timer_frames * 1e9 / frame_speed).round();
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
            shown: (self.real_ns / NS_PER_HUNDREDTH).floor() - timer_hundredths,
            unrounded: (self.real_ns - self.perfect_ns) / NS_PER_HUNDREDTH,
        })
    }
}
