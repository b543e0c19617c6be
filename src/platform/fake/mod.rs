//! Pretend machines on virtual time, for the tests. Each runs the loops that ship on a thread of
//! its own, but only one runs at a time: the one whose sleep ends first. Work takes no time.

mod network;

use std::collections::{BTreeSet, VecDeque};
use std::net::IpAddr;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use anyhow::Result;

use super::{Dialled, Event, Platform, Screen, WindowMode};
use crate::audio::Sound;
use crate::key::Key;
use crate::net::Socket;
use crate::timing::{Rate, Timer};
use network::Network;

#[derive(Default)]
struct Shared {
    now: Duration,
    /// Each sleeping machine's time to wake, and its number.
    sleepers: BTreeSet<(Duration, usize)>,
    running: usize,
    threads: Vec<Thread>,
    network: Network,
}

/// True time, and the network between the machines.
#[derive(Clone, Default)]
pub struct Universe(Arc<Mutex<Shared>>);

pub type Program<'a> = Box<dyn FnOnce(Fake) + Send + 'a>;

impl Universe {
    /// Runs each program on a machine of its own, until all have ended.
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
                shared.sleepers.extend((id > 0).then_some((Duration::ZERO, id)));
            }
        });
    }

    pub fn now(&self) -> Duration {
        self.lock().now
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets the next machine run. With no time to `wake_at`, this one has ended.
    fn hand_over(&self, id: usize, wake_at: Option<Duration>) {
        let mut shared = self.lock();
        let now = shared.now;
        shared.sleepers.extend(wake_at.map(|time| (time.max(now), id)));
        let Some((time, next)) = shared.sleepers.pop_first() else { return };
        (shared.now, shared.running) = (time, next);
        if next != id {
            let thread = shared.threads[next].clone();
            drop(shared);
            thread.unpark();
            wake_at.inspect(|_| self.wait_for_turn(id));
        }
    }

    fn wait_for_turn(&self, id: usize) {
        while self.lock().running != id {
            thread::park();
        }
    }
}

/// What a machine's window and speaker have been given.
#[derive(Default)]
pub struct Seen {
    pub pictures: Vec<Duration>,
    pub last_pixels: Vec<u32>,
    pub sounds: Vec<Sound>,
    pub mode: WindowMode,
    pub sending_menu_ticks: bool,
}

/// Its public times are true times.
pub struct Fake {
    pub universe: Universe,
    /// In order of time.
    pub script: VecDeque<(Duration, Event)>,
    /// When the process is stopped, and for how long.
    pub stall: Option<(Duration, Duration)>,
    /// What its clock reads at the start, and the millionths by which it runs fast.
    pub origin: Duration,
    pub fast_ppm: i64,
    pub has_screen: bool,
    pub refresh_rate: Rate,
    pub loses_menu_ticks: bool,
    pub seen: Arc<Mutex<Seen>>,
    id: usize,
    mnu_timer: Option<Timer>,
}

impl Fake {
    /// The only machine there is, on the calling thread.
    pub fn alone() -> Self {
        Self::new(Universe::default(), 0)
    }

    fn new(universe: Universe, id: usize) -> Self {
        Self {
            universe,
            script: VecDeque::new(),
            stall: None,
            origin: Duration::ZERO,
            fast_ppm: 0,
            has_screen: false,
            refresh_rate: Rate::hz(60),
            loses_menu_ticks: false,
            seen: Arc::default(),
            id,
            mnu_timer: None,
        }
    }

    pub fn at(&mut self, millis: u64, event: Event) -> &mut Self {
        let time = Duration::from_millis(millis);
        self.script.insert(self.script.partition_point(|earlier| earlier.0 <= time), (time, event));
        self
    }

    pub fn hold(&mut self, key: Key, from_millis: u64, to_millis: u64) -> &mut Self {
        let letter = (Key::A..=Key::Z).contains(&key).then(|| char::from(b'a' + (key.0 - Key::A.0) as u8));
        self.at(from_millis, Event::KeyDown { key, letter, repeat: false }).at(to_millis, Event::KeyUp(key))
    }

    /// Presses the keys named, 50 ms apart.
    pub fn tap(&mut self, millis: u64, keys: &str) -> &mut Self {
        for (at, name) in (millis..).step_by(50).zip(keys.split(' ')) {
            self.hold(name.parse().unwrap(), at, at);
        }
        self
    }

    fn true_time(&self, reading: Duration) -> Duration {
        let nanos =
            (reading.saturating_sub(self.origin).as_nanos() * 1_000_000).div_ceil((1_000_000 + self.fast_ppm) as u128);
        Duration::from_nanos(nanos as u64)
    }

    fn sleep_true(&mut self, until: Duration) {
        let stall = self.stall.take_if(|stall| stall.0 <= until);
        self.universe.hand_over(self.id, Some(stall.map_or(until, |(at, length)| until.max(at + length))));
    }
}

impl Drop for Fake {
    fn drop(&mut self) {
        self.universe.hand_over(self.id, None);
    }
}

impl Platform for Fake {
    fn now(&self) -> Duration {
        self.origin
            + Duration::from_nanos(
                (self.universe.now().as_nanos() * (1_000_000 + self.fast_ppm) as u128 / 1_000_000) as u64,
            )
    }

    fn sleep_until(&mut self, deadline: Duration) {
        self.sleep_true(self.true_time(deadline));
    }

    fn poll_event(&mut self) -> Option<Event> {
        self.script.front().filter(|next| next.0 <= self.universe.now())?;
        self.script.pop_front().map(|(_, event)| event)
    }

    fn wait_event(&mut self, deadline: Duration) -> Option<Event> {
        let tick = self
            .mnu_timer
            .filter(|_| !self.loses_menu_ticks)
            .map(|timer| timer.next_tick(self.now()))
            .filter(|&tick| tick <= deadline);
        let wake_at = self.true_time(tick.unwrap_or(deadline));
        self.sleep_true(self.script.front().map_or(wake_at, |next| next.0.min(wake_at)));
        self.poll_event().or(tick.map(|_| Event::MenuTick))
    }

    fn send_menu_ticks(&mut self, mnu_timer: Option<Timer>) {
        self.mnu_timer = mnu_timer;
        self.seen.lock().unwrap().sending_menu_ticks = mnu_timer.is_some();
    }

    fn screen(&mut self) -> Option<&mut dyn Screen> {
        if self.has_screen { Some(self) } else { None }
    }

    fn listen(&mut self, _: Option<IpAddr>, port: u16) -> Result<(Box<dyn Socket>, u16)> {
        Ok((self.universe.open_socket(port), port))
    }

    fn dial(&mut self, _: &str, port: u16) -> Receiver<Result<Dialled>> {
        let (sender, receiver) = mpsc::channel();
        sender.send(Ok((self.universe.open_socket(0), vec![network::address(port)]))).ok();
        receiver
    }
}

impl Screen for Fake {
    fn present(&mut self, pixels: &[u32]) {
        if self.seen.lock().unwrap().mode.vsync {
            self.sleep_true(Timer::new(Duration::ZERO, self.refresh_rate).next_tick(self.universe.now()));
        }
        let mut seen = self.seen.lock().unwrap();
        seen.pictures.push(self.universe.now());
        pixels.clone_into(&mut seen.last_pixels);
    }

    fn set_mode(&mut self, mode: WindowMode) {
        self.seen.lock().unwrap().mode = mode;
    }

    fn refresh_rate(&self) -> Rate {
        self.refresh_rate
    }

    fn play(&mut self, sound: Sound) {
        self.seen.lock().unwrap().sounds.push(sound);
    }
}
