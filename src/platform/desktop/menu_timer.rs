//! `mnu_timer`'s events, from SDL's timer thread.

use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use anyhow::{Error, Result};
use sdl2::event::Event;
use sdl2::{EventSubsystem, Sdl, TimerSubsystem};

use crate::platform::clock;
use crate::timing::Timer;

#[derive(Default)]
struct Gate {
    /// A menu is running.
    open: AtomicBool,
    /// An event is in SDL's queue. There is never a second.
    queued: AtomicBool,
}

pub struct MenuTimer {
    /// First, so that SDL's timer thread has ended before the event queue goes.
    timers: TimerSubsystem,
    events: EventSubsystem,
    gate: Arc<Gate>,
    started: bool,
    pub event_type: u32,
}

impl MenuTimer {
    pub fn new(sdl: &Sdl) -> Result<Self> {
        let (timers, events) = (sdl.timer().map_err(Error::msg)?, sdl.event().map_err(Error::msg)?);
        // SAFETY: events of this type carry no pointers.
        let event_type = unsafe { events.register_event() }.map_err(Error::msg)?;
        Ok(Self { timers, events, gate: Arc::default(), started: false, event_type })
    }

    /// Opens or shuts the gate. The SDL timer itself is made once and never removed, because
    /// removing it races with its callback.
    pub fn follow(&mut self, mnu_timer: Option<Timer>) {
        self.gate.open.store(mnu_timer.is_some(), SeqCst);
        let Some(timer) = mnu_timer.filter(|_| !self.started) else { return };
        self.started = true;

        let (gate, sender, type_) = (self.gate.clone(), self.events.event_sender(), self.event_type);
        let mut due = timer.next_tick(clock::now());
        let callback = move || {
            let now = clock::now();
            if now >= due {
                due = timer.next_tick(now);
                if gate.open.load(SeqCst) && !gate.queued.swap(true, SeqCst) {
                    let tick = Event::User {
                        timestamp: 0,
                        window_id: 0,
                        type_,
                        code: 0,
                        data1: ptr::null_mut(),
                        data2: ptr::null_mut(),
                    };
                    sender.push_event(tick).unwrap_or_else(|_| gate.queued.store(false, SeqCst));
                }
            }
            // SDL counts the interval from now, in whole milliseconds, so a fixed 10 would run
            // slow. The time left is never 0, which would cancel the timer.
            (due - now).as_nanos().div_ceil(1_000_000) as u32
        };
        std::mem::forget(self.timers.add_timer(1, Box::new(callback)));
    }

    /// Call when the event has been taken from the queue. Says whether a menu still wants it.
    pub fn taken(&self) -> bool {
        self.gate.queued.store(false, SeqCst);
        self.gate.open.load(SeqCst)
    }
}
