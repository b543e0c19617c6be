//! The scheme of Purple Martians, under its own names: three timers, and the decision to wait, draw or skip.

use std::mem;
use std::time::Duration;

use super::game_time::Moment;
use super::{Frame, Rate, Stats, Timer};

const SEC_SPEED: Rate = Rate::hz(1);
const MNU_SPEED: Rate = Rate::hz(100);

/// What must start afresh before the next frame. Each includes the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reset {
    Nothing,
    /// `fps_timer`'s count goes back to `frame_num` if it is ahead.
    Lateness,
    /// The count becomes `frame_num`.
    Count,
    /// The timers and the tally start from the present moment.
    Timers,
}

/// The timers and counters that a program's game loop and menu loop share.
///
/// `Timing` reads no clock and never sleeps: it is told the time, and answers with what to do. A
/// [`Pacer`](super::Pacer) joins it to a clock. Here it runs on a pretend one, with a draw that is too slow:
///
/// ```
/// use std::time::Duration;
/// use tickhopper::timing::{Rate, Timing};
///
/// let mut now = Duration::ZERO;
/// let mut timing = Timing::new(now, Rate::hz(40));
/// while now < Duration::from_secs(3) {
///     let frame = timing.proc_frame_delay(now);
///     now = frame.wait_until.unwrap_or(now); // sleep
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
    /// A late loop catches up on this many frames at most, and draws at least one frame in this many. 0 is no limit.
    /// Until it is changed, it is a quarter of a second at any rate.
    pub max_catch_up_frames: u32,
    /// Set this if showing a picture waits for the display. That wait can end just after the next tick with no work
    /// left undone, so a late frame is then skipped only if the frame after it is due as well.
    pub vsync: bool,
    fps_timer: Timer,
    sec_timer: Timer,
    mnu_timer: Timer,
    /// The game's own rate. `fps_timer` has another while a netplay client chases its server.
    frame_speed: Rate,
    frame_num: u64,
    speed_testing: bool,
    /// The methods that ask for a reset are not told the time, so it waits here for the next frame.
    reset: Reset,
    skips_in_a_row: u32,
    /// The longest backlog that was over the limit since the loop was last on time.
    worst_backlog: u64,
    this_second: Stats,
    last_second: Stats,
}

impl Timing {
    /// Creates the timers for a game of `frame_speed` frames a second. `now` is the time since any fixed moment.
    pub fn new(now: Duration, frame_speed: Rate) -> Self {
        Self {
            max_catch_up_frames: frames_in_a_quarter_second(frame_speed),
            vsync: false,
            fps_timer: Timer::new(now, frame_speed),
            sec_timer: Timer::new(now, SEC_SPEED),
            mnu_timer: Timer::new(now, MNU_SPEED),
            frame_speed,
            frame_num: 0,
            speed_testing: false,
            reset: Reset::Timers,
            skips_in_a_row: 0,
            worst_backlog: 0,
            this_second: Stats::default(),
            last_second: Stats::default(),
        }
    }

    /// Begins the next frame, and says until when to wait for it and whether to draw it.
    pub fn proc_frame_delay(&mut self, now: Duration) -> Frame {
        self.proc_frame_delay_at(Moment { real: now, game: now, scale: 1.0 }, false)
    }

    /// A loop that `was_idle` at the tick is not late for it, though it comes a little after.
    pub(super) fn proc_frame_delay_at(&mut self, now: Moment, was_idle: bool) -> Frame {
        self.apply_reset(now);
        self.frame_num = self.frame_num.wrapping_add(1);
        let tally = self.tally(now.real);

        let mut frame = Frame { wait_until: None, draw_frame: true, tally, dropped_frames: 0, is_paused: false };
        let backlog = self.frames_due(now.game);
        if self.speed_testing {
            // The timer follows the game, instead of the game following the timer.
            self.fps_timer.set_count(now.game, self.frame_num);
        } else if backlog < 0 || (backlog == 0 && was_idle) {
            // `frame_num` > the count: the game is early. It waits until the count reaches `frame_num`, and draws.
            frame.wait_until = Some(self.fps_timer.time_of_count(self.frame_num));
            self.worst_backlog = 0;
        } else {
            // `frame_num` <= the count: the game is late. It does not wait, and as a rule it does not draw.
            let backlog = backlog.cast_unsigned();
            frame.dropped_frames = self.drop_long_backlog(now, backlog);
            let has_caught_up = frame.dropped_frames == backlog && (backlog > 0 || self.vsync);
            let limit = self.max_catch_up_frames;
            frame.draw_frame = has_caught_up || (limit > 0 && self.skips_in_a_row >= limit - 1);
        }

        self.count_for_tally(1, frame.draw_frame);
        frame
    }

    /// Returns `fps_timer`'s count minus `frame_num`.
    pub(super) fn frames_due(&self, game_time: Duration) -> i64 {
        self.fps_timer.count(game_time).wrapping_sub(self.frame_num).cast_signed()
    }

    /// Gives up frames if the backlog is over the limit, and returns how many.
    fn drop_long_backlog(&mut self, now: Moment, backlog: u64) -> u64 {
        let max_backlog = self.max_backlog(now.scale);
        if backlog <= max_backlog {
            return 0;
        }
        // After a stop the whole backlog is dropped, so that the game does not rush. A machine that is always too slow
        // meets such a backlog again and again. Dropping it whole would leave one update for each picture.
        let is_a_stop = backlog / 2 > self.worst_backlog;
        self.worst_backlog = self.worst_backlog.max(backlog);
        let dropped = if is_a_stop { backlog } else { backlog - max_backlog };
        self.drop_frames(dropped);
        dropped
    }

    /// The limit is a length of real time, in which a game that runs fast has more frames.
    pub(super) fn max_backlog(&self, scale: f64) -> u64 {
        let speed_up = scale * self.fps_timer.speed().as_f64() / self.frame_speed.as_f64();
        match self.max_catch_up_frames {
            0 => u64::MAX,
            limit => (f64::from(limit) * speed_up.max(1.0)) as u64,
        }
    }

    /// Returns the last second's statistics if `sec_timer` has ticked.
    pub(super) fn tally(&mut self, real_time: Duration) -> Option<Stats> {
        if !self.sec_timer.take_ticks(real_time) {
            return None;
        }
        self.last_second = mem::take(&mut self.this_second);
        Some(self.last_second)
    }

    pub(super) fn count_for_tally(&mut self, updates: u32, is_drawn: bool) {
        self.this_second.actual_fps += u64::from(updates);
        if is_drawn {
            self.this_second.drawn_fps += 1;
            self.skips_in_a_row = 0;
        } else {
            self.this_second.frames_skipped_last_second += 1;
            self.skips_in_a_row = self.skips_in_a_row.saturating_add(1);
        }
    }

    // Starting afresh.

    /// Restarts the timers for a game whose next frame is `frame_num + 1`. Call it on entering the game loop.
    pub fn start_game(&mut self, frame_num: u64) {
        (self.frame_num, self.reset, self.last_second) = (frame_num, Reset::Timers, Stats::default());
    }

    /// Goes on from another frame number, with no burst of frames and no freeze, as a client does when it has joined.
    pub fn set_frame_num(&mut self, frame_num: u64) {
        self.frame_num = frame_num;
        self.reset = self.reset.max(Reset::Count);
    }

    /// Gives up the frames that fell due during a load, so that the next frame comes at the next tick.
    pub fn forgive_lateness(&mut self) {
        self.reset = self.reset.max(Reset::Lateness);
    }

    /// Turns the speed test on or off. While it is on, every frame is drawn and none waits.
    pub fn set_speed_testing(&mut self, on: bool) {
        if mem::replace(&mut self.speed_testing, on) != on {
            self.reset = self.reset.max(Reset::Count);
        }
    }

    pub(super) fn pending_reset(&self) -> Reset {
        self.reset
    }

    pub(super) fn apply_reset(&mut self, now: Moment) {
        let reset = mem::replace(&mut self.reset, Reset::Nothing);
        if reset == Reset::Timers {
            // The two start together, so that no frame hovers between two seconds.
            self.fps_timer = Timer::new(now.game, self.fps_timer.speed());
            (self.sec_timer, self.this_second) = (Timer::new(now.real, SEC_SPEED), Stats::default());
        }
        if reset >= Reset::Count || (reset == Reset::Lateness && self.frames_due(now.game) > 0) {
            self.fps_timer.set_count(now.game, self.frame_num);
        }
    }

    // The speed, and the moves that an interpolated game and a single step make.

    /// Runs `fps_timer` at `fps_chase`, in a game whose own rate is `frame_speed`. The next tick falls one new period
    /// after the last, and no more than that one frame falls due by the change.
    pub(super) fn set_speed(&mut self, game_time: Duration, frame_speed: Rate, fps_chase: Rate) {
        if self.max_catch_up_frames == frames_in_a_quarter_second(self.frame_speed) {
            self.max_catch_up_frames = frames_in_a_quarter_second(frame_speed);
        }
        self.frame_speed = frame_speed;
        let count_before = self.fps_timer.count(game_time);
        self.fps_timer.set_speed(game_time, fps_chase);
        if self.fps_timer.count(game_time).wrapping_sub(count_before) > 1 {
            self.fps_timer.set_count(game_time, count_before.wrapping_add(1));
        }
    }

    /// Runs `fps_timer` at `speed`, from this fraction of the way between two ticks.
    pub(super) fn set_phase(&mut self, game_time: Duration, speed: Rate, phase: f64) {
        self.fps_timer.set_speed_and_phase(game_time, speed, phase);
    }

    /// Moves on by frames that were due.
    pub(super) fn run_frames(&mut self, frames: u32) {
        self.frame_num = self.frame_num.wrapping_add(frames.into());
    }

    /// Moves on by frames that were not due, and takes the count along.
    pub(super) fn run_extra_frames(&mut self, frames: u32) {
        self.run_frames(frames);
        self.fps_timer.add_count(frames.into());
    }

    pub(super) fn drop_frames(&mut self, frames: u64) {
        self.fps_timer.add_count(frames.wrapping_neg());
    }

    // The menu loop.

    /// Restarts the tally. Call it on entering a menu loop.
    pub fn start_menu(&mut self) {
        self.reset = Reset::Timers;
    }

    /// Returns whether `mnu_timer` has ticked since this last returned true.
    pub(super) fn take_menu_tick(&mut self, real_time: Duration) -> bool {
        self.mnu_timer.take_ticks(real_time)
    }

    /// Counts a pass of a menu loop. Once a second it returns the passes of that second.
    pub(super) fn tally_menu(&mut self, real_time: Duration) -> Option<u64> {
        if self.reset == Reset::Timers {
            // The second starts halfway between two menu ticks, where their jitter cannot cross it.
            self.sec_timer = Timer::new(real_time.saturating_sub(MNU_SPEED.period() / 2), SEC_SPEED);
            (self.reset, self.this_second) = (Reset::Count, Stats::default());
            return None;
        }
        self.this_second.drawn_fps += 1;
        self.sec_timer.take_ticks(real_time).then(|| mem::take(&mut self.this_second).drawn_fps)
    }

    // Readings.

    /// Returns the number of the frame in progress. It wraps round after `u64::MAX`.
    pub fn frame_num(&self) -> u64 {
        self.frame_num
    }

    /// Returns the game's own number of updates a second, before any time scale or chase.
    pub fn frame_speed(&self) -> Rate {
        self.frame_speed
    }

    /// Returns whether the speed test is on.
    pub fn speed_testing(&self) -> bool {
        self.speed_testing
    }

    /// Returns the statistics of the game loop's last whole second.
    pub fn stats(&self) -> Stats {
        self.last_second
    }

    /// Returns the timer whose count is the frame that the game should have reached. It runs on the game's time.
    pub fn fps_timer(&self) -> &Timer {
        &self.fps_timer
    }

    /// Returns the menus' 100 Hz timer. Its ticks never move, so a copy can tell another thread when to send an event.
    pub fn mnu_timer(&self) -> &Timer {
        &self.mnu_timer
    }
}

pub(super) fn frames_in_a_quarter_second(rate: Rate) -> u32 {
    (rate.as_f64() / 4.0).ceil() as u32
}
