//! [`Timing`] joined to a clock, so that its user never handles the time.

use std::time::Duration;

use super::{Frame, Picture, Rate, RealClock, TimeSource, Timing, Wait};

/// If a menu's wake-up event is lost, the menu wakes by itself this long after the tick.
const MENU_GRACE: Duration = Duration::from_millis(3);

/// A `Pacer` runs a game loop at a fixed rate on the real clock. The [module's page](super) shows the usual loop.
///
/// A pacer's methods are those of [`Timing`] that need the time. The others are on its `timing` field:
///
/// ```
/// use tickhopper::timing::{Pacer, Rate};
///
/// # let load_level = || {};
/// let mut pacer = Pacer::new(Rate::hz(60));
/// pacer.timing.vsync = true;
/// load_level();
/// pacer.timing.forgive_lateness();
/// assert!(pacer.next_frame().draw_frame);
/// assert_eq!(pacer.timing.frame_num(), 1);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pacer<C = RealClock> {
    /// The timers, counters and settings that decide when a frame is due and whether it is drawn.
    pub timing: Timing,
    /// The way in which [`next_frame`](Self::next_frame) waits for a frame to be due. It can be changed at any time.
    pub wait: Wait,
    /// The clock from which the pacer reads the time, and on which it waits.
    pub clock: C,
}

impl Pacer {
    /// Creates a pacer for a loop of `frame_speed` frames a second, with the precise wait. Its time starts when it is
    /// first asked about a frame, so any loading before that makes no frame late.
    pub fn new(frame_speed: Rate) -> Self {
        Self::with_clock(RealClock::new(), frame_speed)
    }
}

impl<C: TimeSource> Pacer<C> {
    /// Creates a pacer for a loop of `frame_speed` frames a second, which reads the time from a clock of your own.
    pub fn with_clock(clock: C, frame_speed: Rate) -> Self {
        Self { timing: Timing::new(clock.now(), frame_speed), wait: Wait::default(), clock }
    }

    /// Waits until the next frame is due, and says whether to draw it. This is
    /// [`Timing::proc_frame_delay`] and the wait that it asks for.
    #[doc(alias = "proc_frame_delay")]
    pub fn next_frame(&mut self) -> Frame {
        let frame = self.timing.proc_frame_delay(self.clock.now());
        if let Some(deadline) = frame.wait_until {
            self.clock.wait_until(deadline, self.wait);
        }
        frame
    }

    /// Starts the next frame if it is due, and otherwise returns `None`. It never waits, so this is the call for a loop
    /// that someone else owns, such as winit's, tokio's or a browser's:
    ///
    /// ```
    /// # use tickhopper::timing::{Pacer, Rate};
    /// # let (update, draw, call_again_in) = (|| {}, || {}, |_| {});
    /// # let mut pacer = Pacer::new(Rate::hz(40));
    /// if let Some(frame) = pacer.try_next_frame() {
    ///     update();
    ///     if frame.draw_frame {
    ///         draw();
    ///     }
    /// }
    /// call_again_in(pacer.time_to_next_frame());
    /// ```
    ///
    /// Such a loop always comes a little after a frame's tick, so a draw is skipped only if the frame after it is due
    /// as well. While the pacer is paused it returns only the frames that [`step`](Self::step) has asked for.
    pub fn try_next_frame(&mut self) -> Option<Frame> {
        self.timing.try_next_frame(self.clock.now())
    }

    /// Returns how many updates to run before drawing the next picture, and how to blend that picture. This is the one
    /// call of an interpolated game, which draws at the display's rate. It never waits, since presenting with vsync
    /// does:
    ///
    /// ```
    /// # use tickhopper::timing::{Pacer, Rate};
    /// # let draw_and_present = |_: f64| {};
    /// let mut pacer = Pacer::new(Rate::hz(60));
    /// let (mut previous_x, mut x) = (0.0, 0.0);
    /// for _ in 0..100 {
    ///     let picture = pacer.next_picture();
    ///     for _ in 0..picture.updates {
    ///         previous_x = x;
    ///         x += 2.0;
    ///     }
    ///     draw_and_present(previous_x + (x - previous_x) * picture.blend);
    /// }
    /// ```
    ///
    /// Call it once for each picture, straight after the last present. It learns the display's rate from the times of
    /// its calls, and takes the jitter out of them.
    pub fn next_picture(&mut self) -> Picture {
        self.timing.next_picture(self.clock.now())
    }

    /// Stops the game's time where it is, even in the middle of a frame. No update falls due until
    /// [`resume`](Self::resume) or [`step`](Self::step) is called. A loop on [`next_frame`](Self::next_frame) goes on at
    /// its usual rate, so that it can read input, with frames whose [`is_paused`](Frame::is_paused) is set.
    pub fn pause(&mut self) {
        self.timing.pause(self.clock.now());
    }

    /// Lets the game's time go on from where [`pause`](Self::pause) stopped it. If it is not paused, nothing changes.
    pub fn resume(&mut self) {
        self.timing.resume(self.clock.now());
    }

    /// Returns whether the game's time is stopped, by [`pause`](Self::pause) or [`step`](Self::step).
    pub fn is_paused(&self) -> bool {
        self.timing.is_paused()
    }

    /// Pauses the game if it is running, and makes exactly one more update fall due at once.
    pub fn step(&mut self) {
        self.timing.step(self.clock.now());
    }

    /// Makes the game's time pass `scale` times as fast: 0.25 is slow motion, and 1 is normal. Updates keep their size
    /// and come more or less often, and the frame in progress goes on from where it is. The scale is kept between
    /// 0.001 and 1000, and NaN counts as 1.
    pub fn set_time_scale(&mut self, scale: f64) {
        self.timing.set_time_scale(self.clock.now(), scale);
    }

    /// Returns whether the next frame is due, without starting it. Prefer [`try_next_frame`](Self::try_next_frame),
    /// because asking has a side effect: the [`next_frame`](Self::next_frame) that follows is judged as
    /// `try_next_frame` would judge it, except that a long backlog is only ever cut down, and never dropped.
    pub fn is_frame_due(&mut self) -> bool {
        self.timing.is_frame_due(self.clock.now())
    }

    /// Returns the time until the next frame is due, which is how long a loop on
    /// [`try_next_frame`](Self::try_next_frame) may sleep.
    pub fn time_to_next_frame(&self) -> Duration {
        self.timing.time_to_next_frame(self.clock.now())
    }

    /// Returns how far the present time is from this frame (0) to the next (1), for drawing between the two. See
    /// [`Timing::blend`].
    pub fn blend(&self) -> f64 {
        self.timing.blend(self.clock.now())
    }

    /// Sets the number of frames that the loop runs in a second. The next frame is due one new period after the last,
    /// or at once if that time has passed. No more than that one frame falls due by the change.
    pub fn set_speed(&mut self, frame_speed: Rate) {
        self.timing.set_speed(self.clock.now(), frame_speed);
    }

    /// Makes a netplay client's loop run at the speed `fps_chase`, to keep up with a server that runs at `frame_speed`.
    /// The function [`fps_chase`](super::fps_chase) works that speed out.
    pub fn chase(&mut self, frame_speed: Rate, fps_chase: Rate) {
        self.timing.chase(self.clock.now(), frame_speed, fps_chase);
    }

    /// Blocks until the menus' 100 Hz timer has ticked. `wait_for_event` must sleep until an event comes, or for the
    /// time that it is given. The timer's count decides and an event only wakes the loop, so a lost event costs 3 ms
    /// and never a hang.
    pub fn wait_for_menu_tick(&mut self, mut wait_for_event: impl FnMut(Duration)) {
        loop {
            let now = self.clock.now();
            if self.timing.take_menu_tick(now) {
                return;
            }
            wait_for_event(self.timing.mnu_timer().next_tick(now).saturating_sub(now) + MENU_GRACE);
        }
    }

    /// Counts one iteration of a menu loop. Once a second it returns the number of iterations in that second.
    pub fn tally_menu(&mut self) -> Option<u64> {
        self.timing.tally_menu(self.clock.now())
    }
}
