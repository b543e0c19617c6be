//! [`Timing`] joined to a clock, so that its user never handles the time.

use std::time::Duration;

use super::{Frame, Rate, RealClock, TimeSource, Timing, Wait};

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
    /// Creates a pacer for a loop of `frame_speed` frames a second, with the precise wait. Its time starts with the
    /// first call of [`next_frame`](Self::next_frame) or [`is_frame_due`](Self::is_frame_due).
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

    /// Returns whether the next frame is due, so that [`next_frame`](Self::next_frame) would not wait. It starts no
    /// frame. This is for a loop that is called back, by winit or a browser, and must not wait:
    ///
    /// ```
    /// # use tickhopper::timing::{Pacer, Rate};
    /// # let (update, draw, call_again_in) = (|| {}, || {}, |_| {});
    /// # let mut pacer = Pacer::new(Rate::hz(40));
    /// while pacer.is_frame_due() {
    ///     let frame = pacer.next_frame();
    ///     update();
    ///     if frame.draw_frame {
    ///         draw();
    ///         break;
    ///     }
    /// }
    /// call_again_in(pacer.time_to_next_frame());
    /// ```
    ///
    /// Of several frames that are due, the last is drawn. One call of such a loop runs at most
    /// `max_catch_up_frames` updates, so raise that if more than ten frames fall between two calls.
    pub fn is_frame_due(&mut self) -> bool {
        self.timing.is_frame_due(self.clock.now())
    }

    /// Returns the time until the next frame is due, which is how long to sleep when
    /// [`is_frame_due`](Self::is_frame_due) has returned false.
    pub fn time_to_next_frame(&self) -> Duration {
        self.timing.time_to_next_frame(self.clock.now())
    }

    /// Returns how far the present time is from this frame (0) to the next (1), for drawing between the two. See
    /// [`Timing::blend`].
    pub fn blend(&self) -> f64 {
        self.timing.blend(self.clock.now())
    }

    /// Sets the number of frames that the loop runs in a second.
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
            wait_for_event(self.timing.mnu_timer().next_tick(now) - now + MENU_GRACE);
        }
    }

    /// Counts one iteration of a menu loop. Once a second it returns the number of iterations in that second.
    pub fn tally_menu(&mut self) -> Option<u64> {
        self.timing.tally_menu(self.clock.now())
    }
}
