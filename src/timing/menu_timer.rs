//! `mnu_timer`'s events, from SDL's timer thread.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, ptr};

use sdl2::event::{Event, EventSender};
use sdl2::sys::{SDL_HasEvent, SDL_RegisterEvents, SDL_bool};
use sdl2::{EventPump, EventSubsystem, Sdl, TimerSubsystem};

use super::{Pacer, RealClock, TimeSource, Timer};

/// `Shared` is the state that a [`MenuTimer`] shares with SDL's timer thread.
#[derive(Default)]
struct Shared {
    /// The timer whose ticks are sent as events, with the time of its next tick. This is `None` while no menu is
    /// running.
    ticks: Option<(Timer, Duration)>,
    /// This is true while an SDL timer exists that keeps calling [`send_tick`] to wake the menu loop.
    is_called: bool,
}

/// A `MenuTimer` wakes a menu loop 100 times a second with an SDL event, so that the loop can sleep in SDL's event
/// wait. At most one such event is queued, and none after [`stop`](Self::stop).
///
/// ```no_run
/// use tickhopper::timing::{MenuTimer, Pacer, Rate};
///
/// # let (handle, draw) = (|_| {}, || {});
/// let sdl = sdl2::init()?;
/// let mut events = sdl.event_pump()?;
/// let mut pacer = Pacer::new(Rate::hz(40));
/// let mut menu_timer = MenuTimer::new(&sdl)?;
///
/// pacer.timing.start_menu();
/// menu_timer.start(pacer.timing.mnu_timer());
/// for _ in 0..100 {
///     for event in menu_timer.wait(&mut pacer, &mut events) {
///         handle(event);
///     }
///     draw();
/// }
/// menu_timer.stop();
/// # Ok::<(), String>(())
/// ```
pub struct MenuTimer {
    shared: Arc<Mutex<Shared>>,
    event_type: u32,
    timers: TimerSubsystem,
    events: EventSubsystem,
}

impl MenuTimer {
    /// Creates a menu timer, which sends no event until it is started. It fails with SDL's message if SDL cannot
    /// provide timers or events.
    pub fn new(sdl: &Sdl) -> Result<Self, String> {
        let timers = sdl.timer()?;
        let events = sdl.event()?;
        // SDL has only 32,767 types of event to give out, and takes none back, so all menu timers share one.
        // SAFETY: the call only adds to a counter, and this is the thread that SDL was started on.
        static EVENT_TYPE: LazyLock<u32> = LazyLock::new(|| unsafe { SDL_RegisterEvents(1) });
        let event_type = *EVENT_TYPE;
        if event_type == u32::MAX {
            return Err("SDL has no type of event left for a menu timer".into());
        }
        Ok(Self { shared: Arc::default(), event_type, timers, events })
    }

    /// Starts to send an SDL event at each tick of `mnu_timer`, which must be the menu timer of a [`Pacer`] that runs
    /// on the real clock.
    pub fn start(&mut self, mnu_timer: &Timer) {
        let mut shared = lock(&self.shared);
        shared.ticks = Some((*mnu_timer, mnu_timer.next_tick(RealClock::new().now())));
        if !shared.is_called {
            shared.is_called = true;
            let (shared, sender, event_type) = (self.shared.clone(), self.events.event_sender(), self.event_type);
            let callback = move || send_tick(&mut lock(&shared), &sender, event_type);
            // Removing a live SDL timer races with its callback, so the callback ends the timer itself.
            mem::forget(self.timers.add_timer(1, Box::new(callback)));
        }
    }

    /// Stops the timer's events, and takes any that is waiting out of SDL's queue. Call it on leaving the menu loop.
    pub fn stop(&mut self) {
        lock(&self.shared).ticks = None;
        self.events.flush_events(self.event_type, self.event_type);
    }

    /// Sleeps until the pacer's `mnu_timer` has ticked, and returns all the other events that have come. A loop that
    /// reads SDL's queue itself calls [`Pacer::wait_for_menu_tick`] instead, and ignores this timer's events, which are
    /// user events of a type of their own.
    pub fn wait(&self, pacer: &mut Pacer, pump: &mut EventPump) -> Vec<Event> {
        let mut events = Vec::new();
        pacer.wait_for_menu_tick(|at_most| events.extend(pump.wait_event_timeout(whole_millis(at_most))));
        events.extend(pump.poll_iter());
        events.retain(|event| !matches!(event, Event::User { type_, .. } if *type_ == self.event_type));
        events
    }
}

impl Drop for MenuTimer {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Queues the menu's wake-up event if its tick has come. SDL calls this on its timer thread, and it returns the
/// milliseconds until the next call, where 0 ends the timer.
fn send_tick(shared: &mut Shared, sender: &EventSender, event_type: u32) -> u32 {
    let Some((mnu_timer, due)) = &mut shared.ticks else {
        shared.is_called = false;
        return 0;
    };
    let now = RealClock::new().now();
    if now >= *due {
        *due = mnu_timer.next_tick(now);
        // SAFETY: any thread may ask, and the queue is alive while there are ticks to send.
        if unsafe { SDL_HasEvent(event_type) } == SDL_bool::SDL_FALSE {
            let no_data = ptr::null_mut();
            let tick =
                Event::User { timestamp: 0, window_id: 0, type_: event_type, code: 0, data1: no_data, data2: no_data };
            // A full queue wakes the menu just as well.
            sender.push_event(tick).ok();
        }
    }
    // SDL counts the interval from now, in whole milliseconds, so a fixed 10 would run slow.
    whole_millis(due.saturating_sub(now))
}

/// Converts a time to milliseconds, rounding up so that no time above zero becomes 0.
fn whole_millis(time: Duration) -> u32 {
    time.as_nanos().div_ceil(1_000_000).try_into().unwrap_or(u32::MAX)
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
