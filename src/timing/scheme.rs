//! The scheme itself: three timers, and the decision to wait, draw or skip.

use std::mem;
use std::time::Duration;

use super::{Rate, Timer};

const SEC_SPEED: Rate = Rate::hz(1);
const MNU_SPEED: Rate = Rate::hz(100);

/// A `Frame` is the decision for one frame of the game loop: how long to wait for it, and whether to draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Frame {
    /// The time to wait for before reading input, or `None` if the frame is already due.
    pub wait_until: Option<Duration>,
    /// This says whether to draw after the update. The update itself is never skipped.
    pub draw_frame: bool,
    /// The statistics of the second that has just ended. Only one frame in each second has them.
    pub tally: Option<Stats>,
}

/// `Stats` counts the frames that the game loop ran in one second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of frames that were updated in that second, whether they were drawn or not.
    pub actual_fps: u64,
    /// The number of frames that were drawn in that second.
    pub drawn_fps: u64,
    /// The number of frames that were updated in that second, but were not drawn because they were late.
    pub frames_skipped_last_second: u64,
}

/// `Timing` holds the timers and counters that pace a game loop and a menu loop. A program owns one, and all its loops
/// share it.
///
/// `Timing` reads no clock and never sleeps. Every call is told the time, as a [`Duration`] since any
/// fixed moment on a monotonic clock, and answers with what to do. [`Pacer`](super::Pacer) is this
/// on the real clock. Here is a game loop on a pretend one, with a draw that is too slow:
///
/// ```
/// use std::time::Duration;
/// use tickhopper::timing::{Rate, Timing};
///
/// let mut now = Duration::ZERO;
/// let mut timing = Timing::new(now, Rate::hz(40));
/// timing.start_game(0);
/// while now < Duration::from_secs(3) {
///     let frame = timing.proc_frame_delay(now);
///     if let Some(deadline) = frame.wait_until {
///         now = deadline; // sleep
///     }
///     now += Duration::from_millis(1); // read input, update
///     if frame.draw_frame {
///         now += Duration::from_millis(30); // draw
///     }
/// }
/// // The game keeps its speed, and every other picture is left out.
/// assert_eq!(timing.stats().actual_fps, 40);
/// assert_eq!(timing.stats().frames_skipped_last_second, 20);
/// ```
#[derive(Clone, Debug)]
pub struct Timing {
    /// This limits how a late loop catches up. At least one frame in this many is drawn, and if the loop falls further
    /// behind than this many frames, it drops them instead of running them. The limit starts at 10, and 0 means no
    /// limit.
    pub max_catch_up_frames: u32,
    /// Set this if showing a picture waits for the display. That wait can end just after the next
    /// tick with no work left undone, so a late frame is then skipped only if the frame after it is
    /// due as well.
    pub vsync: bool,
    /// The timer whose count is the frame that the game should have reached.
    fps_timer: Timer,
    /// The timer that ticks once a second, when the statistics are due.
    sec_timer: Timer,
    /// The timer that paces the menus at 100 Hz.
    mnu_timer: Timer,
    /// The game's nominal number of frames a second. `fps_timer` runs at this speed, except while a netplay client runs
    /// faster or slower to keep up with its server.
    frame_speed: Rate,
    frame_num: u64,
    speed_testing: bool,
    /// When this is set, the frame timer is brought level with the loop's own frame count before the next frame, so
    /// that the loop is neither early nor late.
    clean_count: bool,
    /// When this is set, a loop that has fallen behind gives up the frames that it has missed, before its next frame.
    forgiving: bool,
    /// This is true when the next frame or menu tick is the first of its loop.
    starting: bool,
    /// This is true when the loop has called `is_frame_due`, and so starts the next frame only after that frame's tick.
    asked_if_due: bool,
    skips_in_a_row: u32,
    /// The number of times that the game loop or the menu loop has gone round since the statistics were last reported.
    passes: u64,
    /// The number of draws that have been skipped since the statistics were last reported.
    frames_skipped: u64,
    stats: Stats,
}

impl Timing {
    /// Creates and starts the timers for a game of `frame_speed` frames a second.
    pub fn new(now: Duration, frame_speed: Rate) -> Self {
        Self {
            max_catch_up_frames: 10,
            vsync: false,
            fps_timer: Timer::new(now, frame_speed),
            sec_timer: Timer::new(now, SEC_SPEED),
            mnu_timer: Timer::new(now, MNU_SPEED),
            frame_speed,
            frame_num: 0,
            speed_testing: false,
            clean_count: true,
            forgiving: false,
            starting: true,
            asked_if_due: false,
            skips_in_a_row: 0,
            passes: 0,
            frames_skipped: 0,
            stats: Stats::default(),
        }
    }

    /// Begins the next frame, and returns how long to wait for it and whether to draw it.
    pub fn proc_frame_delay(&mut self, now: Duration) -> Frame {
        let is_first = self.starting;
        self.prepare_timers(now);
        self.frame_num += 1;
        let tally = if is_first { None } else { self.tally_game(now) };

        let count = self.fps_timer.count(now);
        let mut frame = Frame { wait_until: None, draw_frame: true, tally };
        if self.speed_testing {
            // The timer follows the game, instead of the game following the timer.
            self.fps_timer.set_count(now, self.frame_num);
        } else if self.frame_num <= count {
            // The game is late. It does not wait, and as a rule it skips the draw.
            frame.draw_frame = self.draws_late_frame(now, count - self.frame_num);
        } else {
            // The game is early. It waits until the timer's count reaches `frame_num`.
            frame.wait_until = Some(self.fps_timer.time_of_count(self.frame_num));
        }

        self.asked_if_due = false;
        if frame.draw_frame {
            self.skips_in_a_row = 0;
        } else {
            self.skips_in_a_row = self.skips_in_a_row.saturating_add(1);
            self.frames_skipped += 1;
        }
        frame
    }

    /// Returns whether to draw a frame even though it is late. `backlog` is the number of frames after it that are due
    /// too, and a backlog that is too long is dropped here.
    fn draws_late_frame(&mut self, now: Duration, backlog: u64) -> bool {
        if backlog == 0 && (self.vsync || self.asked_if_due) {
            return true;
        }
        let limit = self.max_catch_up_frames;
        if limit == 0 {
            return false;
        }
        // The backlog that is too long is a length of time. Counted in a chasing client's shorter
        // frames, every slow draw would be one, and the client would never skip or catch up.
        let longest = self.fps_timer.speed().ticks_in(self.frame_speed.time_for(limit.into()));
        let longest = longest.max(limit.into());
        if backlog > longest && self.asked_if_due {
            // A loop that is called back may meet such a backlog at every call. Dropping it whole
            // would leave one update a call, so it is only cut down.
            self.fps_timer.set_count(now, self.frame_num + longest);
        } else if backlog > longest {
            self.fps_timer.set_count(now, self.frame_num);
            return true;
        }
        self.skips_in_a_row >= limit - 1
    }

    /// Applies the timer restarts and resets that were asked for since the last frame. They wait until this call
    /// because the methods that ask for them are not told the time.
    fn prepare_timers(&mut self, now: Duration) {
        self.fps_timer = self.prepared_fps_timer(now);
        if self.starting {
            self.start_tallies(now);
        }
        self.clean_count = false;
        self.forgiving = false;
    }

    /// Returns a copy of the timer that paces the game's frames, with any pending restart or reset applied to it.
    fn prepared_fps_timer(&self, now: Duration) -> Timer {
        // A game's timer starts with `sec_timer`, so that no frame hovers between two seconds.
        let mut timer = if self.starting { Timer::new(now, self.fps_timer.speed()) } else { self.fps_timer };
        if self.starting || self.clean_count || (self.forgiving && timer.count(now) > self.frame_num) {
            timer.set_count(now, self.frame_num);
        }
        timer
    }

    fn start_tallies(&mut self, now: Duration) {
        self.starting = false;
        self.sec_timer = Timer::new(now, SEC_SPEED);
        self.passes = 0;
        self.frames_skipped = 0;
    }

    /// Counts one iteration of the game loop or the menu loop. When a second has ended, it returns the number of
    /// iterations in that second.
    fn count_pass(&mut self, now: Duration) -> Option<u64> {
        self.passes += 1;
        if self.sec_timer.count(now) == 0 {
            return None;
        }
        self.sec_timer.set_count(now, 0);
        Some(mem::take(&mut self.passes))
    }

    fn tally_game(&mut self, now: Duration) -> Option<Stats> {
        let actual_fps = self.count_pass(now)?;
        let skipped = mem::take(&mut self.frames_skipped);
        self.stats = Stats { actual_fps, drawn_fps: actual_fps - skipped, frames_skipped_last_second: skipped };
        Some(self.stats)
    }

    /// Returns whether the next frame is due, without starting that frame. This is for a loop that is called back and
    /// must not wait.
    ///
    /// Such a loop always hears of a frame after its tick. So the frame that was asked about is
    /// skipped only if the frame after it is due as well, and a backlog that is too long is cut down
    /// to `max_catch_up_frames` rather than dropped.
    pub fn is_frame_due(&mut self, now: Duration) -> bool {
        self.prepare_timers(now);
        self.asked_if_due = true;
        self.time_to_next_frame(now).is_zero()
    }

    /// Returns the time until the next frame is due. That is zero if it is due already, or while speed testing is on.
    ///
    /// To poll, use [`is_frame_due`](Self::is_frame_due). This call changes nothing, so it does not
    /// start the time of a game that has just been started, or whose lateness was just forgiven.
    pub fn time_to_next_frame(&self, now: Duration) -> Duration {
        if self.speed_testing {
            return Duration::ZERO;
        }
        self.prepared_fps_timer(now).time_of_count(self.frame_num + 1).saturating_sub(now)
    }

    /// Returns how far `now` is from this frame's tick (0) to the next one's (1). For smooth motion, draw each thing
    /// this far from where it was before the last update to where it is.
    pub fn blend(&self, now: Duration) -> f64 {
        let part_left = self.time_to_next_frame(now).div_duration_f64(self.fps_timer.speed().period());
        (1.0 - part_left).max(0.0)
    }

    /// Gives up the frames that fell due during a load or any other long stop, so that the next frame comes at the next
    /// tick. A game that is on time is not changed.
    pub fn forgive_lateness(&mut self) {
        self.forgiving = true;
    }

    /// Restarts the timers for a game loop whose next frame is `frame_num + 1`. Call it on entering the game loop.
    pub fn start_game(&mut self, frame_num: u64) {
        self.starting = true;
        self.stats = Stats::default();
        self.set_frame_num(frame_num);
    }

    /// Makes the loop go on from another `frame_num`, with no burst of frames and no freeze, and keeps the statistics
    /// right. A netplay client calls this when it has joined.
    pub fn set_frame_num(&mut self, frame_num: u64) {
        self.frame_num = frame_num;
        self.clean_count = true;
    }

    /// Restarts the count of how many times a second the menu loop runs. Call it on entering a menu loop.
    pub fn start_menu(&mut self) {
        self.starting = true;
    }

    /// Returns whether the menus' 100 Hz timer has ticked since this last returned true. Several missed ticks count as
    /// one. A menu blocks until this is true, so a lost or early wake-up does no harm.
    pub fn take_menu_tick(&mut self, now: Duration) -> bool {
        let ticked = self.mnu_timer.count(now) > 0;
        self.mnu_timer.set_count(now, 0);
        ticked
    }

    /// Counts one iteration of a menu loop. Once a second it returns the number of iterations in that second.
    pub fn tally_menu(&mut self, now: Duration) -> Option<u64> {
        if self.starting {
            // The second starts halfway between two menu ticks, where their jitter cannot cross it.
            self.start_tallies(now.saturating_sub(MNU_SPEED.period() / 2));
            return None;
        }
        self.count_pass(now)
    }

    /// Sets the number of frames that the game loop runs in a second.
    pub fn set_speed(&mut self, now: Duration, frame_speed: Rate) {
        self.chase(now, frame_speed, frame_speed);
    }

    /// Makes a netplay client's loop run at the speed `fps_chase`, to keep up with a server that runs at `frame_speed`.
    /// The function [`fps_chase`](super::fps_chase) works that speed out.
    pub fn chase(&mut self, now: Duration, frame_speed: Rate, fps_chase: Rate) {
        self.frame_speed = frame_speed;
        self.fps_timer.set_speed(now, fps_chase);
    }

    /// Turns speed testing on or off. While it is on, every frame is drawn and none waits.
    pub fn set_speed_testing(&mut self, on: bool) {
        self.clean_count |= self.speed_testing != on;
        self.speed_testing = on;
    }

    /// Returns whether speed testing is on, in which the loop runs as fast as it can.
    pub fn speed_testing(&self) -> bool {
        self.speed_testing
    }

    /// Returns the number of the frame in progress.
    pub fn frame_num(&self) -> u64 {
        self.frame_num
    }

    /// Returns the statistics of the game loop's last whole second.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Returns the timer whose count is the frame that the game should have reached.
    pub fn fps_timer(&self) -> &Timer {
        &self.fps_timer
    }

    /// Returns the menus' 100 Hz timer. The times of its ticks never change, so a copy of it can tell another thread
    /// when to send the wake-up event.
    pub fn mnu_timer(&self) -> &Timer {
        &self.mnu_timer
    }
}
