//! Fake machines on virtual time, for the tests. Each machine runs the game's real loops on its own thread, but only
//! one runs at a time: the one whose sleep ends first. Time passes only while all machines sleep.

mod clock;
mod network;
mod screen;
mod seen;
mod universe;

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::key::Key;
use super::pad::Pad;
use super::{DeviceEvent, Job, PadId, Platform, ResolvedHost, Runner, Socket, Window, WindowMode, run_at_once};
use crate::timing::{Rate, TimeSource, Timer, Wait};
use clock::FakeClock;
pub use screen::{Driver, Screen};
pub use seen::Seen;
pub use universe::Universe;

/// The code that one simulated computer runs in a test. It is given that computer's fake clock, input and network.
pub type Program<'a> = Box<dyn FnOnce(Fake) + Send + 'a>;

impl Universe {
    /// Runs each of a test's programs on its own simulated computer, all sharing virtual time and a network, and
    /// returns when all of them have ended.
    pub fn run(programs: Vec<Program>) {
        let universe = Self::default();
        thread::scope(|scope| {
            let mut shared = universe.lock();
            for (id, program) in programs.into_iter().enumerate() {
                let fake = Fake::new(universe.clone(), id);
                let start = move || {
                    fake.universe.wait_for_turn(id);
                    program(fake);
                };
                shared.threads.push(scope.spawn(start).thread().clone());
                if id > 0 {
                    shared.sleepers.insert((Duration::ZERO, id));
                }
            }
        });
    }
}

/// A fake machine for tests, with scripted input and a virtual clock. Its script and its stalls are timed by the shared
/// virtual clock, from which the machine's own clock may be offset or drift.
pub struct Fake {
    pub universe: Universe,
    /// The input events that the fake machine will deliver, each with its time, in order of time.
    pub script: VecDeque<(Duration, DeviceEvent)>,
    /// The periods during which the fake machine's process is frozen, each as a start time and a length, in order of
    /// time.
    pub stalls: Vec<(Duration, Duration)>,
    /// The time that the fake machine's own clock shows when the test starts.
    pub origin: Duration,
    /// How much faster than true time the fake machine's clock runs, in parts per million. A negative number makes it
    /// run slow.
    pub fast_ppm: i64,
    pub has_window: bool,
    /// The displays that the window is on, each with the time at which the window moves to it, in order of time.
    pub screens: Vec<(Duration, Screen)>,
    /// Each sleep and each present that blocks ends late by a seeded, random time of up to this much.
    pub jitter: Duration,
    pub loses_menu_ticks: bool,
    /// A queue that, if present, simulates a stalled disk: background jobs wait in it until the test runs them.
    pub held_jobs: Option<Arc<Mutex<Vec<Job>>>>,
    pub seen: Arc<Mutex<Seen>>,
    id: usize,
    mnu_timer: Option<Timer>,
    /// The times at which the last present began and ended.
    last_present: (Duration, Duration),
}

impl Fake {
    /// Creates a fake machine for a test that needs only one. The machine runs on the calling thread.
    pub fn alone() -> Self {
        Self::new(Universe::default(), 0)
    }

    fn new(universe: Universe, id: usize) -> Self {
        Self {
            universe,
            script: VecDeque::new(),
            stalls: Vec::new(),
            origin: Duration::ZERO,
            fast_ppm: 0,
            has_window: false,
            screens: vec![(Duration::ZERO, Screen::default())],
            jitter: Duration::ZERO,
            loses_menu_ticks: false,
            held_jobs: None,
            seen: Arc::default(),
            id,
            mnu_timer: None,
            last_present: Default::default(),
        }
    }

    /// Schedules an input event for `millis` milliseconds after the start of the test.
    pub fn at(&mut self, millis: u64, event: DeviceEvent) -> &mut Self {
        let time = Duration::from_millis(millis);
        self.script.insert(self.script.partition_point(|earlier| earlier.0 <= time), (time, event));
        self
    }

    /// Schedules a key to be pressed at `from_millis` and released at `to_millis`.
    pub fn hold(&mut self, key: Key, from_millis: u64, to_millis: u64) -> &mut Self {
        let letter = (Key::A..=Key::Z).contains(&key).then(|| char::from(b'a' + (key.0 - Key::A.0) as u8));
        self.at(from_millis, DeviceEvent::KeyDown { key, letter, repeat: false, ctrl: false, shift: false })
            .at(to_millis, DeviceEvent::KeyUp(key))
    }

    /// Schedules a press and release of each key that is named in the space-separated list `keys`. The first is at
    /// `millis`, and the rest follow 50 ms apart.
    pub fn tap(&mut self, millis: u64, keys: &str) -> &mut Self {
        for (at, name) in (millis..).step_by(50).zip(keys.split(' ')) {
            self.hold(name.parse().unwrap(), at, at);
        }
        self
    }

    /// Schedules a button of gamepad `id` to be pressed at `millis` and released 10 ms later.
    pub fn tap_pad(&mut self, millis: u64, id: i32, pad: Pad) -> &mut Self {
        self.at(millis, DeviceEvent::Pad(PadId(id), pad, true)).at(millis + 10, DeviceEvent::Pad(PadId(id), pad, false))
    }

    pub fn sleep_until(&mut self, deadline: Duration) {
        self.own_clock().wait_until(deadline, Wait::Precise);
    }

    fn screen(&self) -> Screen {
        self.screens.iter().rfind(|screen| screen.0 <= self.universe.now()).unwrap().1
    }

    fn own_clock(&self) -> FakeClock {
        let Self { origin, fast_ppm, jitter, id, .. } = *self;
        let (universe, stalls, seen) = (self.universe.clone(), self.stalls.clone(), self.seen.clone());
        FakeClock { universe, stalls, origin, fast_ppm, jitter, id, seen }
    }
}

impl Drop for Fake {
    fn drop(&mut self) {
        self.universe.hand_over(self.id, None);
    }
}

impl Platform for Fake {
    fn clock(&self) -> Box<dyn TimeSource> {
        Box::new(self.own_clock())
    }

    fn cpu_time(&self) -> Option<Duration> {
        Some(self.seen.lock().unwrap().spun)
    }

    fn poll_event(&mut self) -> Option<DeviceEvent> {
        // The window's thread collects no events while it is in a present.
        let (now, (began, ended)) = (self.universe.now(), self.last_present);
        let is_due = self.script.front()?.0 <= if now < ended { now.min(began) } else { now };
        if is_due { self.script.pop_front().map(|(_, event)| event) } else { None }
    }

    fn wait_event(&mut self, at_most: Duration) -> Option<DeviceEvent> {
        let clock = self.own_clock();
        let mut deadline = clock.now() + at_most;
        if let Some(timer) = self.mnu_timer
            && !self.loses_menu_ticks
        {
            deadline = deadline.min(timer.next_tick(clock.now()));
        }
        let wake_at = clock.true_time(deadline);
        clock.sleep_true(self.script.front().map_or(wake_at, |next| next.0.max(self.last_present.1).min(wake_at)));
        self.poll_event()
    }

    fn send_menu_ticks(&mut self, mnu_timer: Option<Timer>) {
        self.mnu_timer = mnu_timer;
        self.seen.lock().unwrap().sending_menu_ticks = mnu_timer.is_some();
    }

    fn window(&mut self) -> Option<&mut dyn Window> {
        if self.has_window { Some(self) } else { None }
    }

    fn new_runner(&self) -> Runner {
        let Some(held_jobs) = self.held_jobs.clone() else { return run_at_once() };
        Box::new(move |job| held_jobs.lock().unwrap().push(job))
    }

    fn listen(&mut self, _: Option<IpAddr>, port: u16) -> Result<(Box<dyn Socket>, u16)> {
        Ok((self.universe.open_socket(port), port))
    }

    fn own_addresses(&self) -> Vec<IpAddr> {
        vec![[192, 0, 2, 7].into()]
    }

    fn resolve_host(&mut self, _: &str, port: u16) -> Receiver<Result<ResolvedHost>> {
        let (sender, receiver) = mpsc::channel();
        sender.send(Ok((self.universe.open_socket(0), vec![network::address(port)]))).ok();
        receiver
    }
}

/// The fake window behaves as one with a thread of its own does.
impl Window for Fake {
    fn present(&mut self, pixels: &[u32]) {
        let (now, clock, screen) = (self.universe.now(), self.own_clock(), self.screen());
        if now < self.last_present.1 {
            return;
        }
        let mut seen = self.seen.lock().unwrap();
        let (ended, refresh) = screen.present(now, seen.mode.vsync, &seen.refreshes);
        self.last_present = (now, clock.with_jitter(now, ended));
        seen.pictures.push(self.last_present.1);
        seen.refreshes.push(refresh);
        pixels.clone_into(&mut seen.last_pixels);
    }

    fn wait_for_present(&mut self, deadline: Duration) -> Option<Duration> {
        let (clock, (began, ended)) = (self.own_clock(), self.last_present);
        let wake_at = ended.min(clock.true_time(deadline));
        if wake_at > self.universe.now() {
            clock.sleep_true(wake_at);
        }
        (self.universe.now() >= ended).then(|| ended - began)
    }

    fn set_mode(&mut self, mode: WindowMode) {
        self.seen.lock().unwrap().mode = mode;
    }

    fn refresh_rate(&self) -> Rate {
        self.screen().reported_rate()
    }

    fn has_gpu(&self) -> bool {
        self.screen().has_gpu
    }
}
