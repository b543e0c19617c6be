//! A fixed-rate game loop: the timing scheme of Michael Weiss's Purple Martians, under its names.
//!
//! Nothing here reads a clock or sleeps. Every call is told the time, as a [`Duration`] since any
//! fixed moment on a monotonic clock, and answers with what to do. The module uses only `std`, so
//! the folder can be copied into another game. `examples/bare_loop.rs` puts it under an SDL window.
//!
//! | item | job |
//! |---|---|
//! | [`Timing`] | the three timers, and the decision to wait, draw or skip |
//! | [`Timer`], [`Rate`] | a count that goes up at an exact speed |
//! | [`fps_chase`] | the speed at which a netplay client follows its server |
//! | [`TimeFactor`] | motion that follows real time, for what is only shown |
//! | [`PerfectTimer`], [`Deviation`] | a run timer that counts frames, and how far a real clock strays from it |
//!
//! Here is the whole game loop, on a pretend clock and with a draw that is too slow:
//!
//! ```
//! use std::time::Duration;
//! use tickhopper::timing::{Rate, Timing};
//!
//! let mut now = Duration::ZERO;
//! let mut timing = Timing::new(now, Rate::hz(40));
//! timing.start_game(0);
//! while now < Duration::from_secs(3) {
//!     let frame = timing.proc_frame_delay(now);
//!     if let Some(deadline) = frame.wait_until {
//!         now = deadline; // sleep
//!     }
//!     now += Duration::from_millis(1); // read input, update
//!     if frame.draw_frame {
//!         now += Duration::from_millis(30); // draw
//!     }
//! }
//! // The game keeps its speed, and every other picture is left out.
//! assert_eq!(timing.stats().actual_fps, 40);
//! assert_eq!(timing.stats().frames_skipped_last_second, 20);
//! ```

mod chase;
mod factor;
mod perfect;
mod rate;
mod timer;

use std::mem;
use std::time::Duration;

pub use chase::fps_chase;
pub use factor::TimeFactor;
pub use perfect::{Deviation, PerfectTimer};
pub use rate::{ParseRateError, Rate};
pub use timer::Timer;

const SEC_SPEED: Rate = Rate::hz(1);
const MNU_SPEED: Rate = Rate::hz(100);

/// What [`Timing::proc_frame_delay`] has decided for one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Frame {
    /// Wait until this time before reading input. `None` when there is no time to spare.
    pub wait_until: Option<Duration>,
    /// Whether to draw after the update. The update itself is never skipped.
    pub draw_frame: bool,
    /// The second that has just ended, once a second.
    pub tally: Option<Stats>,
}

/// One second of the game loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Frames updated, whether drawn or not.
    pub actual_fps: u64,
    /// Frames drawn.
    pub drawn_fps: u64,
    /// Frames updated but not drawn.
    pub frames_skipped_last_second: u64,
}

/// The three timers and their counters. A program owns one, and all its loops share it.
#[derive(Clone, Debug)]
pub struct Timing {
    /// Of this many frames at least one is drawn, and a backlog longer than this is dropped.
    /// It starts at 10; 0 is no limit.
    pub max_catch_up_frames: u32,
    /// Its count is the frame that the game should have reached.
    fps_timer: Timer,
    /// Tells when to tally.
    sec_timer: Timer,
    /// Paces the menus.
    mnu_timer: Timer,
    /// `fps_timer`'s speed, unless a client is chasing.
    frame_speed: Rate,
    frame_num: u64,
    speed_testing: bool,
    /// The next frame is on time, however long the work before it took.
    clean_count: bool,
    /// The next frame or menu tick is the first of its loop.
    starting: bool,
    skips_in_a_row: u32,
    /// Since the last tally: frames or menu ticks, and skipped frames.
    passes: u64,
    frames_skipped: u64,
    stats: Stats,
}

impl Timing {
    /// Creates and starts the three timers.
    pub fn new(now: Duration, frame_speed: Rate) -> Self {
        Self {
            max_catch_up_frames: 10,
            fps_timer: Timer::new(now, frame_speed),
            sec_timer: Timer::new(now, SEC_SPEED),
            mnu_timer: Timer::new(now, MNU_SPEED),
            frame_speed,
            frame_num: 0,
            speed_testing: false,
            clean_count: true,
            starting: true,
            skips_in_a_row: 0,
            passes: 0,
            frames_skipped: 0,
            stats: Stats::default(),
        }
    }

    /// Begins the next frame: says how long to wait, and whether to draw.
    pub fn proc_frame_delay(&mut self, now: Duration) -> Frame {
        self.frame_num += 1;
        if self.starting {
            // In phase with `sec_timer`, so that no frame falls now in one second, now in the next.
            self.fps_timer = Timer::new(now, self.fps_timer.speed());
        }
        if mem::take(&mut self.clean_count) {
            self.fps_timer.set_count(now, self.frame_num - 1);
        }

        let tally = self.tally(now).map(|actual_fps| {
            let skipped = mem::take(&mut self.frames_skipped);
            self.stats = Stats { actual_fps, drawn_fps: actual_fps - skipped, frames_skipped_last_second: skipped };
            self.stats
        });

        let count = self.fps_timer.count(now);
        let (wait_until, draw_frame) = if self.speed_testing {
            self.fps_timer.set_count(now, self.frame_num);
            (None, true)
        } else if self.frame_num <= count {
            (None, self.catch_up(now, count - self.frame_num))
        } else {
            (Some(self.fps_timer.next_tick(now)), true)
        };

        self.skips_in_a_row = if draw_frame { 0 } else { self.skips_in_a_row.saturating_add(1) };
        self.frames_skipped += u64::from(!draw_frame);
        Frame { wait_until, draw_frame, tally }
    }

    /// Applies `max_catch_up_frames` to a late frame, and says whether to draw it all the same.
    fn catch_up(&mut self, now: Duration, backlog: u64) -> bool {
        let limit = self.max_catch_up_frames;
        if limit == 0 {
            return false;
        }
        // The backlog that is too long is a length of time. Counted in a chasing client's shorter
        // frames, every slow draw would be one, and the client would never skip or catch up.
        let longest = self.fps_timer.speed().ticks_in(self.frame_speed.time_for(limit.into()));
        if backlog > longest.max(limit.into()) {
            self.fps_timer.set_count(now, self.frame_num);
            return true;
        }
        self.skips_in_a_row >= limit - 1
    }

    /// Counts one pass of a loop, and gives the passes of a second that has ended.
    fn tally(&mut self, now: Duration) -> Option<u64> {
        if mem::take(&mut self.starting) {
            self.sec_timer = Timer::new(now, SEC_SPEED);
            (self.passes, self.frames_skipped) = (0, 0);
            return None;
        }
        self.passes += 1;
        (self.sec_timer.count(now) > 0).then(|| {
            self.sec_timer.set_count(now, 0);
            mem::take(&mut self.passes)
        })
    }

    /// Call on entering the game loop. The next frame is `frame_num + 1`, and begins a new second.
    pub fn start_game(&mut self, frame_num: u64) {
        self.starting = true;
        self.stats = Stats::default();
        self.set_frame_num(frame_num);
    }

    /// Moves `frame_num` and `fps_timer`'s count together and leaves the tallies true. Call it
    /// after a load or a join: the next frame comes with no burst and no freeze.
    pub fn set_frame_num(&mut self, frame_num: u64) {
        self.frame_num = frame_num;
        self.clean_count = true;
    }

    /// Call on entering a menu loop.
    pub fn start_menu(&mut self) {
        self.starting = true;
    }

    /// Whether `mnu_timer` has ticked since the last `true`. Ticks that were missed count as one.
    /// A menu blocks until this holds, so a lost or early wake-up does no harm.
    pub fn take_menu_tick(&mut self, now: Duration) -> bool {
        let ticked = self.mnu_timer.count(now) > 0;
        self.mnu_timer.set_count(now, 0);
        ticked
    }

    /// Counts one pass of a menu loop. Once a second it gives the passes of that second.
    pub fn tally_menu(&mut self, now: Duration) -> Option<u64> {
        // The second starts halfway between two menu ticks, where their jitter cannot cross it.
        let lead = if self.starting { MNU_SPEED.period() / 2 } else { Duration::ZERO };
        self.tally(now.saturating_sub(lead))
    }

    /// Sets the game's speed.
    pub fn set_speed(&mut self, now: Duration, frame_speed: Rate) {
        self.chase(now, frame_speed, frame_speed);
    }

    /// On a netplay client: runs a game whose speed is `frame_speed` at [`fps_chase`].
    pub fn chase(&mut self, now: Duration, frame_speed: Rate, fps_chase: Rate) {
        self.frame_speed = frame_speed;
        self.fps_timer.set_speed(now, fps_chase);
    }

    /// While speed testing is on, every frame is drawn and none waits.
    pub fn set_speed_testing(&mut self, on: bool) {
        self.clean_count |= self.speed_testing != on;
        self.speed_testing = on;
    }

    /// Whether speed testing is on.
    pub fn speed_testing(&self) -> bool {
        self.speed_testing
    }

    /// The frame in progress.
    pub fn frame_num(&self) -> u64 {
        self.frame_num
    }

    /// The last whole second of the game loop.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The timer whose count is the frame that the game should have reached.
    pub fn fps_timer(&self) -> &Timer {
        &self.fps_timer
    }

    /// The menus' 100 Hz timer. Its phase never changes, so a copy can tell another thread when
    /// to send the wake-up event.
    pub fn mnu_timer(&self) -> &Timer {
        &self.mnu_timer
    }
}

#[cfg(test)]
mod tests;
