//! The scheme itself: three timers, and the decision to wait, draw or skip.

use std::mem;
use std::sync::OnceLock;
use std::time::Duration;

use super::pause::NORMAL_SCALE;
use super::refresh::RefreshClock;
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
    /// This says whether to draw after the update. Lateness never skips the update itself.
    pub draw_frame: bool,
    /// The statistics of the second that has just ended. Only one frame in each second has them.
    pub tally: Option<Stats>,
    /// The number of frames that fell due but will never be run, because the loop had fallen too far behind, as it
    /// does when the process is stopped. It is 0 in an ordinary frame.
    pub dropped_frames: u64,
    /// This is true while the game is paused by [`Pacer::pause`](super::Pacer::pause). Read input and draw as usual,
    /// but leave out the update. It is never true in a program that does not pause.
    pub is_paused: bool,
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
    /// This limits how a late loop catches up. At least one frame in this many is drawn, and the loop never catches up
    /// on more than this many frames: it drops the others. The limit starts at 10, and 0 means no limit.
    pub max_catch_up_frames: u32,
    /// Set this if showing a picture waits for the display. That wait can end just after the next
    /// tick with no work left undone, so a late frame is then skipped only if the frame after it is
    /// due as well.
    pub vsync: bool,
    /// The timer whose count is the frame that the game should have reached.
    pub(super) fps_timer: Timer,
    /// The timer that ticks once a second, when the statistics are due.
    sec_timer: Timer,
    /// The timer that paces the menus at 100 Hz.
    mnu_timer: Timer,
    /// The game's nominal number of frames a second. `fps_timer` runs at this speed, except while a netplay client runs
    /// faster or slower to keep up with its server.
    frame_speed: Rate,
    /// The number of frames a second before the time scale is applied, which differs from `frame_speed` on a netplay
    /// client that is keeping up with its server.
    pub(super) unscaled_speed: Rate,
    /// How fast the game's time passes, in parts of which `NORMAL_SCALE` is normal speed.
    pub(super) time_scale: u32,
    /// The time at which the game was paused, and at which `fps_timer` stands still. It is `None` while the game runs.
    pub(super) paused_at: Option<Duration>,
    /// The number of single steps that have been asked for during a pause, and have not yet been run.
    pub(super) steps_due: u32,
    pub(super) frame_num: u64,
    speed_testing: bool,
    /// When this is set, the frame timer is brought level with the loop's own frame count before the next frame, so
    /// that the loop is neither early nor late.
    clean_count: bool,
    /// When this is set, a loop that has fallen behind gives up the frames that it has missed, before its next frame.
    forgiving: bool,
    /// This is true when the next frame or menu tick is the first of its loop.
    pub(super) starting: bool,
    /// This is true when the loop has called `is_frame_due`, and so starts the next frame only after that frame's tick.
    asked_if_due: bool,
    /// The time at which a restart or reset that is waiting takes effect. The first call that is told the time fixes
    /// it, so that asking again and again cannot put the next frame off for ever.
    pub(super) reset_at: OnceLock<Duration>,
    /// The longest backlog of frames that was too long to catch up on, since the loop was last on time. It tells a
    /// machine that is always too slow from one that has stopped once.
    pub(super) worst_backlog: u64,
    /// The filter that takes the jitter out of the times at which an interpolated game asks for its pictures.
    pub(super) refresh_clock: RefreshClock,
    /// The blend of an interpolated game's last picture, which is shown again for as long as the game is paused.
    pub(super) last_blend: f64,
    /// The time at which an interpolated game last asked for a picture, or `None` in any other kind of loop.
    pub(super) last_picture_at: Option<Duration>,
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
            unscaled_speed: frame_speed,
            time_scale: NORMAL_SCALE,
            paused_at: None,
            steps_due: 0,
            frame_num: 0,
            speed_testing: false,
            clean_count: true,
            forgiving: false,
            starting: true,
            asked_if_due: false,
            reset_at: OnceLock::new(),
            worst_backlog: 0,
            refresh_clock: RefreshClock::default(),
            last_blend: 0.0,
            last_picture_at: None,
            skips_in_a_row: 0,
            passes: 0,
            frames_skipped: 0,
            stats: Stats::default(),
        }
    }

    /// Begins the next frame, and returns how long to wait for it and whether to draw it.
    pub fn proc_frame_delay(&mut self, now: Duration) -> Frame {
        self.begin_frame(now, self.vsync || self.asked_if_due)
    }

    /// Begins the next frame if it is due, and otherwise returns `None`. This is for a loop that must not wait. See
    /// [`Pacer::try_next_frame`](super::Pacer::try_next_frame).
    pub fn try_next_frame(&mut self, now: Duration) -> Option<Frame> {
        self.prepare_timers(now);
        if self.time_to_next_frame(now).is_zero() {
            return Some(self.begin_frame(now, true));
        }
        self.worst_backlog = 0;
        None
    }

    /// Decides whether the next frame waits, and whether it is drawn. With `tolerates_lateness`, a frame that is late
    /// by less than a whole frame is still drawn.
    fn begin_frame(&mut self, now: Duration, tolerates_lateness: bool) -> Frame {
        let is_first = self.starting;
        self.last_picture_at = None;
        self.prepare_timers(now);
        let mut frame = Frame { wait_until: None, draw_frame: true, tally: None, dropped_frames: 0, is_paused: false };
        if self.is_paused() && !self.take_step() {
            return Frame { wait_until: Some(self.fps_timer.next_tick(now)), is_paused: true, ..frame };
        }
        self.frame_num = self.frame_num.wrapping_add(1);
        if !is_first {
            frame.tally = self.tally_game(now);
        }

        // This is the timer's count minus `frame_num`, and so the number of frames after this one that are due too.
        let backlog = self.fps_timer.count(now).wrapping_sub(self.frame_num).cast_signed();
        if self.speed_testing || self.is_paused() {
            // The timer follows the game, instead of the game following the timer.
            self.fps_timer.set_count(self.game_time(now), self.frame_num);
        } else if backlog >= 0 {
            // The game is late. It does not wait, and as a rule it skips the draw.
            let backlog = backlog.cast_unsigned();
            frame.dropped_frames = self.drop_frames(now, backlog, self.max_backlog());
            let has_caught_up = frame.dropped_frames == backlog && (backlog > 0 || tolerates_lateness);
            let limit = self.max_catch_up_frames;
            frame.draw_frame = has_caught_up || (limit > 0 && self.skips_in_a_row >= limit - 1);
        } else {
            // The game is early. It waits until the timer's count reaches `frame_num`.
            frame.wait_until = Some(self.fps_timer.time_of_count(self.frame_num).max(now));
            self.worst_backlog = 0;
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

    /// Returns the greatest number of overdue frames that the loop will catch up on.
    pub(super) fn max_backlog(&self) -> u64 {
        let limit = u64::from(self.max_catch_up_frames);
        if limit == 0 {
            return u64::MAX;
        }
        // The limit is a length of time. Counted in a chasing client's shorter frames, every slow draw would pass it,
        // and the client would never skip or catch up.
        self.fps_timer.speed().ticks_in(self.frame_speed.time_for(limit)).max(limit)
    }

    /// Gives up overdue frames if there are more than `max_backlog` of them, and returns how many it gave up.
    pub(super) fn drop_frames(&mut self, now: Duration, backlog: u64, max_backlog: u64) -> u64 {
        if backlog <= max_backlog {
            return 0;
        }
        // After a stop the whole backlog is dropped, so that the game does not rush. A machine that is always too slow
        // meets such a backlog again and again. Dropping it whole would leave one update for each picture, so there
        // it is only cut down.
        let is_a_stop = backlog / 2 > self.worst_backlog && !self.asked_if_due;
        self.worst_backlog = self.worst_backlog.max(backlog);
        let dropped = if is_a_stop { backlog } else { backlog - max_backlog };
        self.fps_timer.set_count(now, self.fps_timer.count(now).wrapping_sub(dropped));
        dropped
    }

    /// Applies the timer restarts and resets that were asked for since the last frame. They wait until this call
    /// because the methods that ask for them are not told the time.
    pub(super) fn prepare_timers(&mut self, now: Duration) {
        self.fps_timer = self.prepared_fps_timer(now);
        if self.starting {
            self.start_tallies(now);
        }
        self.clean_count = false;
        self.forgiving = false;
        self.reset_at.take();
    }

    /// Returns a copy of the timer that paces the game's frames, with any pending restart or reset applied to it.
    fn prepared_fps_timer(&self, now: Duration) -> Timer {
        if !(self.starting || self.clean_count || self.forgiving) {
            return self.fps_timer;
        }
        let now = self.game_time(*self.reset_at.get_or_init(|| now));
        // A game's timer starts with `sec_timer`, so that no frame hovers between two seconds.
        let mut timer = if self.starting { Timer::new(now, self.fps_timer.speed()) } else { self.fps_timer };
        if self.starting || self.clean_count || timer.count(now).wrapping_sub(self.frame_num).cast_signed() > 0 {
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

    /// Returns whether the next frame is due, without starting that frame. Prefer
    /// [`try_next_frame`](Self::try_next_frame), because asking has a side effect: the frame that was asked about is
    /// skipped only if the frame after it is due as well, and a backlog that is too long is cut down to
    /// `max_catch_up_frames` and never dropped.
    pub fn is_frame_due(&mut self, now: Duration) -> bool {
        self.prepare_timers(now);
        self.asked_if_due = true;
        self.time_to_next_frame(now).is_zero()
    }

    /// Returns the time until the next frame is due. That is zero if it is due already, or while speed testing is on.
    /// During a pause it is the length of one frame, unless a single step is due.
    pub fn time_to_next_frame(&self, now: Duration) -> Duration {
        if self.is_paused() {
            return if self.steps_due > 0 { Duration::ZERO } else { self.fps_timer.speed().period() };
        }
        self.time_left_in_frame(now)
    }

    fn time_left_in_frame(&self, now: Duration) -> Duration {
        if self.speed_testing {
            return Duration::ZERO;
        }
        self.prepared_fps_timer(now).time_of_count(self.frame_num.wrapping_add(1)).saturating_sub(self.game_time(now))
    }

    /// Returns how far `now` is from this frame's tick (0) to the next one's (1). For smooth motion, draw each thing
    /// this far from where it was before the last update to where it is.
    pub fn blend(&self, now: Duration) -> f64 {
        let part_left = self.time_left_in_frame(now).div_duration_f64(self.fps_timer.speed().period());
        (1.0 - part_left).max(0.0)
    }

    /// Gives up the frames that fell due during a load or any other long stop, so that the next frame comes at the next
    /// tick. A game that is on time is not changed.
    pub fn forgive_lateness(&mut self) {
        self.forgiving = true;
        self.reset_at.take();
    }

    /// Restarts the timers for a game loop whose next frame is `frame_num + 1`. Call it on entering the game loop.
    pub fn start_game(&mut self, frame_num: u64) {
        self.starting = true;
        self.stats = Stats::default();
        self.set_frame_num(frame_num);
    }

    /// Makes the loop go on from another `frame_num`, with no burst of frames and no freeze, and keeps the statistics
    /// right. A netplay client calls this when it has joined. After `u64::MAX`, the frame number wraps round to 0.
    pub fn set_frame_num(&mut self, frame_num: u64) {
        self.frame_num = frame_num;
        self.clean_count = true;
        self.reset_at.take();
    }

    /// Restarts the count of how many times a second the menu loop runs. Call it on entering a menu loop.
    pub fn start_menu(&mut self) {
        self.starting = true;
        self.reset_at.take();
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

    /// Sets the number of frames that the game loop runs in a second. The next frame is due one new period after the
    /// last, or at once if that time has passed. No more than that one frame falls due by the change.
    pub fn set_speed(&mut self, now: Duration, frame_speed: Rate) {
        self.chase(now, frame_speed, frame_speed);
    }

    /// Makes a netplay client's loop run at the speed `fps_chase`, to keep up with a server that runs at `frame_speed`.
    /// The function [`fps_chase`](super::fps_chase) works that speed out.
    pub fn chase(&mut self, now: Duration, frame_speed: Rate, fps_chase: Rate) {
        self.frame_speed = frame_speed;
        self.unscaled_speed = fps_chase;
        let (now, speed) = (self.game_time(now), self.scaled_speed());
        let count_before = self.fps_timer.count(now);
        self.fps_timer.set_speed(now, speed);
        // At a much higher speed many ticks would fit in the time since the last one, and they would run in a burst.
        if self.fps_timer.count(now).wrapping_sub(count_before) > 1 {
            self.fps_timer.set_count(now, count_before.wrapping_add(1));
        }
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
