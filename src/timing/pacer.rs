//! The one type that a loop needs. It owns a clock, and joins the scheme, game time, the display and the recorder.

use std::mem;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use super::display::Display;
use super::game_time::{GameTime, Moment};
use super::picture::{self, Conditions};
use super::real_clock::HasSystemClock;
use super::scheme::Reset;
use super::{Frame, Picture, Rate, RealClock, Recorder, Sample, TimeSource, Timing, Wait};

/// If a menu's wake-up event is lost, the menu wakes by itself this long after the tick.
const MENU_GRACE: Duration = Duration::from_millis(3);

/// Runs a game loop at a fixed rate. The [module's page](super) shows the usual loop.
///
/// A pacer also has all the settings and methods of the [`Timing`] in it:
///
/// ```
/// use tickhopper::timing::{Pacer, Rate};
///
/// # let load_level = || {};
/// let mut pacer = Pacer::new(Rate::hz(60));
/// pacer.vsync = true;
/// load_level();
/// pacer.forgive_lateness();
/// assert!(pacer.next_frame().draw_frame);
/// assert_eq!(pacer.frame_num(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct Pacer<C = RealClock> {
    /// The scheme's timers and counters.
    pub timing: Timing,
    /// The way to wait for a frame or a picture.
    pub wait: Wait,
    /// The clock that the pacer reads and waits on.
    pub clock: C,
    /// The cap on pictures a second of [`next_picture`](Self::next_picture) and
    /// [`next_smooth_picture`](Self::next_smooth_picture). Without one, only the present holds them back.
    pub max_picture_rate: Option<Rate>,
    /// The most updates that [`next_picture`](Self::next_picture) hands out at once. The rest wait for later pictures.
    pub max_updates_per_picture: Option<u32>,
    /// The measurements of the recent frames.
    pub recorder: Recorder,
    game_time: GameTime,
    display: Display,
    last_pass: LastPass,
    /// The game's time before the last change of rate, and the updates since.
    elapsed: (Duration, u64),
}

/// What the pacer handed out last, and the time that it belongs to.
#[derive(Clone, Copy, Debug)]
enum LastPass {
    None,
    Frame {
        began: Duration,
        /// A frame that is to be drawn gets one picture, even if the next frame is due.
        owes_picture: bool,
        /// The loop had done the frame's own work before the next tick, and so is not late for that tick.
        had_spare_time: bool,
    },
    Picture(Picture, Duration),
}

impl Pacer {
    /// Creates a pacer for `frame_speed` updates a second. Its time starts with its first frame, so loading before that
    /// makes no frame late.
    pub fn new(frame_speed: Rate) -> Self
    where
        for<'any> RealClock: HasSystemClock,
    {
        Self::with_clock(RealClock::new(), frame_speed)
    }
}

impl<C: TimeSource> Pacer<C> {
    /// Creates a pacer that reads the time from a clock of your own.
    pub fn with_clock(clock: C, frame_speed: Rate) -> Self {
        Self {
            timing: Timing::new(clock.now(), frame_speed),
            wait: Wait::default(),
            clock,
            max_picture_rate: None,
            max_updates_per_picture: None,
            recorder: Recorder::default(),
            game_time: GameTime::new(),
            display: Display::default(),
            last_pass: LastPass::None,
            elapsed: (Duration::ZERO, 0),
        }
    }

    // A loop with one picture for each update.

    /// Waits until the next frame is due, and says whether to draw it. This is [`Timing::proc_frame_delay`] and the wait
    /// that it asks for.
    #[doc(alias = "proc_frame_delay")]
    pub fn next_frame(&mut self) -> Frame {
        let now = self.begin_pass();
        let frame = self.decide_frame(now, matches!(self.last_pass, LastPass::Frame { had_spare_time: true, .. }));
        if let Some(deadline) = frame.wait_until {
            self.clock.wait_until(deadline, self.wait);
        }
        self.start_frame(frame)
    }

    /// Starts the next frame if it is due. It never waits, so this is the call for a loop that someone else owns, such
    /// as winit's, tokio's or a browser's.
    ///
    /// Such a loop always comes a little after a tick, so a draw is skipped only if the frame after it is due as well.
    /// While the game's time stands still, the only frames are those of [`step`](Self::step).
    pub fn try_next_frame(&mut self) -> Option<Frame> {
        let now = self.begin_pass();
        self.timing.apply_reset(now);
        if !self.time_left(now).is_zero() {
            return None;
        }
        let frame = self.decide_frame(now, true);
        Some(self.start_frame(frame))
    }

    /// Returns how long a loop may sleep before it calls [`try_next_frame`](Self::try_next_frame) again.
    pub fn time_to_next_frame(&self) -> Duration {
        if self.timing.pending_reset() == Reset::Nothing { self.time_left(self.now()) } else { Duration::ZERO }
    }

    fn time_left(&self, now: Moment) -> Duration {
        if self.game_time.has_steps_due() {
            Duration::ZERO
        } else if self.game_time.stands_still() {
            self.step_length()
        } else if self.timing.speed_testing() || self.timing.frames_due(now.game) > 0 {
            Duration::ZERO
        } else {
            self.game_time.real_time_of(self.next_tick()).saturating_sub(now.real)
        }
    }

    /// Returns the game time at which the next frame falls due.
    fn next_tick(&self) -> Duration {
        self.timing.fps_timer().time_of_count(self.timing.frame_num().wrapping_add(1))
    }

    fn decide_frame(&mut self, now: Moment, was_idle: bool) -> Frame {
        self.timing.apply_reset(now);
        let steps = self.game_time.take_steps(1);
        if steps > 0 || self.game_time.stands_still() {
            let tally = self.timing.tally(now.real);
            self.timing.run_extra_frames(steps);
            self.timing.count_for_tally(steps, true);
            let usual_start = match self.last_pass {
                LastPass::Frame { began, .. } => began.saturating_add(self.step_length()),
                _ => now.real,
            };
            let wait_until = (steps == 0 && usual_start > now.real).then_some(usual_start);
            return Frame { wait_until, draw_frame: true, tally, dropped_frames: 0, is_paused: steps == 0 };
        }
        let frame = self.timing.proc_frame_delay_at(now, was_idle);
        Frame { wait_until: frame.wait_until.map(|tick| self.game_time.real_time_of(tick).max(now.real)), ..frame }
    }

    fn start_frame(&mut self, frame: Frame) -> Frame {
        let now = self.clock.now();
        let began = frame.wait_until.unwrap_or(now);
        self.last_pass = LastPass::Frame { began, owes_picture: frame.draw_frame, had_spare_time: false };
        let period = match self.timing.fps_timer().speed().period() {
            _ if self.game_time.stands_still() => frame.is_paused.then(|| self.step_length()),
            _ if self.timing.speed_testing() => None,
            period => Duration::try_from_secs_f64(period.as_secs_f64() / self.time_scale()).ok(),
        };
        self.start_sample(Sample {
            began: now,
            updates: (!frame.is_paused).into(),
            dropped_frames: frame.dropped_frames,
            is_drawn: frame.draw_frame,
            period,
            start_error: frame.wait_until.map(|deadline| now.abs_diff(deadline)),
            ..Sample::default()
        });
        frame
    }

    // Pictures at the display's rate.

    /// Says how many updates to run before the next picture, and how to blend it. This is the one call of an
    /// interpolated game. Call it straight after the last present: it learns the display's rate from the times of its
    /// calls, and takes the jitter out of them. It waits only for [`max_picture_rate`](Self::max_picture_rate).
    pub fn next_picture(&mut self) -> Picture {
        let called_at = self.begin_pass().real;
        let cap = self.max_picture_rate.filter(|_| !self.timing.speed_testing() || self.game_time.stands_still());
        let turn = self.display.next_turn(called_at, cap);
        let refresh = self.wait_for_turn(turn);

        let (began, refresh_period) = (self.clock.now(), self.display.period());
        let (last, last_took) = match self.last_pass {
            LastPass::Picture(picture, began) => (Some(picture), called_at.saturating_sub(began)),
            _ => (None, Duration::ZERO),
        };
        let max_updates = self.max_updates_per_picture.unwrap_or(u32::MAX).max(1);
        let (now, stands_still) = (self.game_time.at(refresh), self.game_time.stands_still());
        let steps = self.game_time.take_steps(max_updates);
        let conditions = Conditions { now, stands_still, steps, max_updates, refresh_period, last_took };
        let picture = picture::next(&mut self.timing, last, conditions);

        self.last_pass = LastPass::Picture(picture, began);
        self.start_sample(Sample {
            began,
            updates: picture.updates,
            dropped_frames: picture.dropped_frames,
            is_drawn: true,
            period: refresh_period.filter(|_| !self.timing.speed_testing()),
            start_error: (turn > called_at).then(|| began.abs_diff(turn)),
            ..Sample::default()
        });
        picture
    }

    /// Gives a loop on [`next_frame`](Self::next_frame) a picture for each refresh. In place of the frame's one draw,
    /// call it until it returns `None`. It waits for each picture's turn, and returns how many frames past this frame's
    /// tick the picture should show the world.
    ///
    /// `wait_for_display` waits until the last picture has been presented, or until the time that it is given, and says
    /// whether it has been. Where a present blocks by itself, it is `|_| true`.
    pub fn next_smooth_picture(&mut self, wait_for_display: impl FnOnce(Duration) -> bool) -> Option<f64> {
        let (called_at, time_left) = (self.clock.now(), self.time_to_next_frame());
        let LastPass::Frame { owes_picture, had_spare_time, .. } = &mut self.last_pass else { return None };
        let is_owed = mem::take(owes_picture);
        if self.game_time.stands_still() || self.timing.speed_testing() {
            return is_owed.then_some(0.0);
        }
        *had_spare_time |= !time_left.is_zero();
        let next_frame_at = called_at.saturating_add(time_left);

        self.recorder.note_work(called_at);
        let is_free = (is_owed || !time_left.is_zero()) && wait_for_display(next_frame_at);
        let turn = self.display.next_turn(self.clock.now(), self.max_picture_rate);
        let refresh = (is_free && turn <= next_frame_at).then(|| self.wait_for_turn(turn));
        self.recorder.note_wait(self.clock.now());

        // A picture reaches the screen about a refresh after it is begun.
        let lead = self.max_picture_rate.map_or(Duration::ZERO, Rate::period);
        let shown_at = self.game_time.at(refresh?.saturating_add(lead)).game;
        let seconds_past_next_tick = shown_at.as_secs_f64() - self.next_tick().as_secs_f64();
        let is_resetting = self.timing.pending_reset() != Reset::Nothing;
        let frames_ahead = 1.0 + seconds_past_next_tick * self.timing.fps_timer().speed().as_f64();
        Some(if is_resetting { 0.0 } else { frames_ahead.max(0.0) })
    }

    /// Waits until a picture's turn, and returns the time to draw it for.
    fn wait_for_turn(&mut self, turn: Duration) -> Duration {
        if turn > self.clock.now() {
            self.clock.wait_until(turn, self.wait);
        }
        self.display.take_turn(turn)
    }

    // The game's time.

    /// Stops the game's time, even in the middle of a frame. A loop on [`next_frame`](Self::next_frame) goes on at its
    /// usual rate, so that it can read input, with frames whose [`is_paused`](Frame::is_paused) is set.
    pub fn pause(&mut self) {
        self.game_time.set_paused(self.clock.now(), true);
    }

    /// Lets the game's time go on from where it stopped.
    pub fn resume(&mut self) {
        self.game_time.set_paused(self.clock.now(), false);
    }

    /// Returns whether [`pause`](Self::pause) or [`step`](Self::step) has stopped the game's time.
    pub fn is_paused(&self) -> bool {
        self.game_time.is_paused()
    }

    /// Pauses, and makes exactly one extra update fall due at once.
    pub fn step(&mut self) {
        self.game_time.step(self.clock.now());
    }

    /// Makes the game's time pass `scale` times as fast, up to 1000: 0.25 is slow motion, and 1 is normal. Updates keep
    /// their size, and come more or less often. Below 0.001 time stands still, as in a pause. NaN counts as 1.
    pub fn set_time_scale(&mut self, scale: f64) {
        self.game_time.set_scale(self.clock.now(), scale);
    }

    /// Returns the scale in force, which a pause leaves as it is.
    pub fn time_scale(&self) -> f64 {
        self.game_time.scale()
    }

    /// Returns the game time that one update stands for. No scale or chase changes it.
    pub fn step_length(&self) -> Duration {
        self.timing.frame_speed().period()
    }

    /// Returns the sum of the steps of all updates so far, with those that have just been handed out.
    pub fn elapsed(&self) -> Duration {
        self.elapsed.0.saturating_add(self.timing.frame_speed().time_for(self.elapsed.1))
    }

    /// Sets the number of updates a second, and so the length of a step. No burst of updates follows, and no picture
    /// goes backward.
    pub fn set_speed(&mut self, frame_speed: Rate) {
        self.chase(frame_speed, frame_speed);
    }

    /// Runs a netplay client at the speed [`fps_chase`](super::fps_chase), after a server that runs at `frame_speed`.
    pub fn chase(&mut self, frame_speed: Rate, fps_chase: Rate) {
        if frame_speed != self.timing.frame_speed() {
            self.elapsed = (self.elapsed(), 0);
        }
        let now = self.now().game;
        if matches!(self.last_pass, LastPass::Picture(..)) && fps_chase != self.timing.fps_timer().speed() {
            // An interpolated game is seen between its ticks, and must go on from where it is.
            self.timing.set_phase(now, fps_chase, self.timing.fps_timer().phase(now));
        }
        self.timing.set_speed(now, frame_speed, fps_chase);
    }

    fn now(&self) -> Moment {
        self.game_time.at(self.clock.now())
    }

    // Measuring.

    /// Tells the recorder that the frame's updates are done, so that what follows counts as drawing.
    pub fn end_update(&mut self) {
        self.recorder.end_update(self.clock.now());
    }

    /// Tells the recorder that the frame or picture is done, and returns its measurements, for a [`Trace`](super::Trace).
    pub fn end_frame(&mut self) -> Sample {
        self.recorder.end(self.clock.now())
    }

    fn begin_pass(&mut self) -> Moment {
        let now = self.now();
        if self.timing.pending_reset() == Reset::Timers {
            self.recorder.restart(now.real);
        }
        now
    }

    fn start_sample(&mut self, sample: Sample) {
        self.elapsed.1 = self.elapsed.1.saturating_add(sample.updates.into());
        self.recorder.begin(Sample { frame_num: self.timing.frame_num(), ..sample });
    }

    // The menu loop.

    /// Blocks until the menus' 100 Hz timer has ticked. `wait_for_event` must sleep until an event comes, or for the
    /// time that it is given. The timer's count decides and an event only wakes the loop, so a lost event costs 3 ms.
    pub fn wait_for_menu_tick(&mut self, mut wait_for_event: impl FnMut(Duration)) {
        loop {
            let now = self.clock.now();
            if self.timing.take_menu_tick(now) {
                return;
            }
            wait_for_event(self.timing.mnu_timer().next_tick(now).saturating_sub(now) + MENU_GRACE);
        }
    }

    /// Counts a pass of a menu loop. Once a second it returns the passes of that second.
    pub fn tally_menu(&mut self) -> Option<u64> {
        self.timing.tally_menu(self.clock.now())
    }
}

impl<C> Deref for Pacer<C> {
    type Target = Timing;

    fn deref(&self) -> &Timing {
        &self.timing
    }
}

impl<C> DerefMut for Pacer<C> {
    fn deref_mut(&mut self) -> &mut Timing {
        &mut self.timing
    }
}
