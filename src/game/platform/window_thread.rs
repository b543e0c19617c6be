//! Running the window and the game on separate threads, so that a window which blocks cannot stop the game.
//!
//! Windows blocks a window's thread for as long as the user drags or resizes the window. A GPU's driver blocks it until
//! the display refreshes, or for a whole second while the window is covered. With two threads only the picture waits:
//! the game loop goes on, and a host keeps serving. The window keeps the main thread, as macOS requires. The
//! gamepads get a third thread, so that they do not wait for the window either.

use std::collections::VecDeque;
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use super::{DeviceEvent, Platform, QuitFlag, SampleSource, Window, WindowMode, clock};
use crate::timing::{Rate, Timer};

/// How long the window's thread may leave a picture unstarted before the game is told that the window is unresponsive,
/// as it is while being dragged on Windows.
const BLOCKED_AFTER: Duration = Duration::from_millis(250);
/// The longest time that the window's thread sleeps before it checks for work from the game loop, in case a wake-up is
/// lost.
const MAX_WAIT: Duration = Duration::from_millis(20);

type Job = Box<dyn FnOnce(&mut dyn Platform) + Send>;
/// A function that another thread calls to make a platform's [`wait_event`](Platform::wait_event) return early.
pub type Waker = Box<dyn Fn() + Send>;
/// A function that reads the gamepads, adds their events to the queue, and returns the time until its next call.
pub type PadReader = Box<dyn FnMut(&mut VecDeque<DeviceEvent>) -> Duration + Send>;

/// Runs `game` on a new thread, and serves its calls to the window, the input devices and the sound of `platform` on
/// this one. It calls `read_pads` on a third thread, and returns the result of `game`.
pub fn run_beside_window<T: Send>(
    platform: &mut dyn Platform,
    wake: Waker,
    read_pads: Option<PadReader>,
    quit: QuitFlag,
    game: impl FnOnce(WindowThread) -> T + Send,
) -> T {
    // The window is missing only if the display has been lost already.
    let window = platform.window().map(|window| (window.refresh_rate(), window.has_gpu()));
    let (refresh_rate, has_gpu) = window.unwrap_or((Rate::hz(60), false));
    let ((jobs, job_queue), (event_queue, events)) = (mpsc::channel(), mpsc::channel());
    let (mode, last_present) = (WindowMode::default(), Duration::ZERO);
    let proxy = WindowThread { quit, jobs, wake, events, pending: None, last_present, mode, refresh_rate, has_gpu };
    thread::scope(|scope| {
        let game = scope.spawn(|| game(proxy));
        let (keep_reading, stop) = mpsc::channel();
        if let Some(read_pads) = read_pads {
            let event_queue = event_queue.clone();
            scope.spawn(|| serve_pads(read_pads, event_queue, stop));
        }
        serve(platform, job_queue, event_queue);
        drop(keep_reading);
        game.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

/// Runs the window's thread until the `jobs` channel closes. It runs each job from the game loop, and forwards input
/// events to the game loop in between.
fn serve(platform: &mut dyn Platform, jobs: Receiver<Job>, events: Sender<Option<DeviceEvent>>) {
    loop {
        match jobs.try_recv() {
            Ok(job) => job(platform),
            Err(TryRecvError::Empty) => drop(events.send(platform.wait_event(MAX_WAIT))),
            Err(TryRecvError::Disconnected) => return,
        }
        while let Some(event) = platform.poll_event() {
            events.send(Some(event)).ok();
        }
    }
}

/// Runs the gamepads' thread until the `stop` channel closes, and forwards their events to the game loop.
fn serve_pads(mut read_pads: PadReader, events: Sender<Option<DeviceEvent>>, stop: Receiver<()>) {
    let (mut new_events, mut wait) = (VecDeque::new(), Duration::ZERO);
    while stop.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        wait = read_pads(&mut new_events);
        for event in new_events.drain(..) {
            events.send(Some(event)).ok();
        }
    }
}

/// A `PendingPicture` is one that has been sent to the window's thread, and has not yet been presented.
struct PendingPicture {
    is_started: Arc<AtomicBool>,
    /// This delivers the length of the present, and the refresh rate that the display reported after it.
    result: Receiver<(Duration, Rate)>,
    /// The time at which to tell the game that its window is unresponsive, if the window's thread has still not started
    /// on this picture. It is `None` once the game has been told.
    blocked_at: Option<Duration>,
}

/// A `WindowThread` is the game's side of a window that runs on another thread. It forwards each call to that thread.
pub struct WindowThread {
    quit: QuitFlag,
    /// The channel that carries jobs, such as showing a picture, to the window's thread. Dropping it ends that thread's
    /// service.
    jobs: Sender<Job>,
    wake: Waker,
    /// The channel that carries input events from the window's thread to the game. A `None` means that the thread woke
    /// with no event, as it does at a tick of the timer that paces the menus.
    events: Receiver<Option<DeviceEvent>>,
    pending: Option<PendingPicture>,
    last_present: Duration,
    mode: WindowMode,
    refresh_rate: Rate,
    has_gpu: bool,
}

impl WindowThread {
    fn start(&self, job: impl FnOnce(&mut dyn Platform) + Send + 'static) {
        match self.jobs.send(Box::new(job)) {
            Ok(()) => (self.wake)(),
            // The window's thread has panicked, and the panic has already been printed.
            Err(_) => self.quit.raise(),
        }
    }

    fn start_on_window(&self, job: impl FnOnce(&mut dyn Window) + Send + 'static) {
        self.start(|platform| {
            if let Some(window) = platform.window() {
                job(window);
            }
        });
    }

    /// Returns an event that tells the game that its window is unresponsive, once, when the window's thread has left a
    /// picture unstarted for too long. Returns `None` otherwise.
    fn take_blocked(&mut self) -> Option<DeviceEvent> {
        let pending = self.pending.as_mut()?;
        if pending.is_started.load(Ordering::Relaxed) || clock::now() < pending.blocked_at? {
            return None;
        }
        pending.blocked_at = None;
        Some(DeviceEvent::Blocked)
    }
}

impl Platform for WindowThread {
    fn poll_event(&mut self) -> Option<DeviceEvent> {
        self.quit.take().or_else(|| self.events.try_iter().flatten().next()).or_else(|| self.take_blocked())
    }

    fn wait_event(&mut self, at_most: Duration) -> Option<DeviceEvent> {
        match self.events.recv_timeout(at_most) {
            Ok(event) => event,
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(at_most);
                Some(DeviceEvent::Quit)
            }
        }
    }

    fn send_menu_ticks(&mut self, mnu_timer: Option<Timer>) {
        self.start(move |platform| platform.send_menu_ticks(mnu_timer));
    }

    fn window(&mut self) -> Option<&mut dyn Window> {
        Some(self)
    }

    fn start_sound(&mut self, sample_rate: u32, source: SampleSource) {
        self.start(move |platform| platform.start_sound(sample_rate, source));
    }

    fn set_clipboard(&mut self, text: String) {
        self.start(move |platform| platform.set_clipboard(text));
    }
}

impl Window for WindowThread {
    fn present(&mut self, pixels: &[u32]) {
        if self.wait_for_present(Duration::ZERO).is_none() {
            return;
        }
        let (pixels, is_started, (answer, result)) = (pixels.to_vec(), Arc::default(), mpsc::channel());
        let blocked_at = Some(clock::now() + BLOCKED_AFTER);
        self.pending = Some(PendingPicture { is_started: Arc::clone(&is_started), result, blocked_at });
        self.start_on_window(move |window| {
            is_started.store(true, Ordering::Relaxed);
            window.present(&pixels);
            let took = window.wait_for_present(Duration::MAX).unwrap_or_default();
            answer.send((took, window.refresh_rate())).ok();
        });
    }

    fn wait_for_present(&mut self, deadline: Duration) -> Option<Duration> {
        if let Some(pending) = &self.pending {
            let result = pending.result.recv_timeout(deadline.saturating_sub(clock::now()));
            // The window's thread has dropped the picture, because it has panicked or has lost its display.
            if matches!(result, Err(RecvTimeoutError::Disconnected)) {
                self.quit.raise();
            }
            (self.last_present, self.refresh_rate) = result.ok()?;
            self.pending = None;
        }
        Some(self.last_present)
    }

    fn set_mode(&mut self, mode: WindowMode) {
        if mode != self.mode {
            self.mode = mode;
            self.start_on_window(move |window| window.set_mode(mode));
        }
    }

    fn refresh_rate(&self) -> Rate {
        self.refresh_rate
    }

    fn has_gpu(&self) -> bool {
        self.has_gpu
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::platform::PadId;
    use crate::game::platform::pad::Pad;

    /// A `StuckWindow` blocks its thread until the test releases it: in its wait for events if it is being dragged, and
    /// otherwise in a present. It presents a picture by sending the first pixel to the test.
    struct StuckWindow {
        is_dragged: bool,
        stuck: Sender<()>,
        released: Receiver<()>,
        shown: Sender<u32>,
    }

    impl StuckWindow {
        fn block(&self) {
            self.stuck.send(()).ok();
            self.released.recv().ok();
        }
    }

    impl Platform for StuckWindow {
        fn poll_event(&mut self) -> Option<DeviceEvent> {
            None
        }

        fn wait_event(&mut self, _: Duration) -> Option<DeviceEvent> {
            if self.is_dragged {
                self.block();
            }
            thread::sleep(Duration::from_millis(1));
            None
        }

        fn send_menu_ticks(&mut self, _: Option<Timer>) {}

        fn window(&mut self) -> Option<&mut dyn Window> {
            Some(self)
        }
    }

    impl Window for StuckWindow {
        fn present(&mut self, pixels: &[u32]) {
            self.block();
            self.shown.send(pixels[0]).unwrap();
        }

        fn wait_for_present(&mut self, _: Duration) -> Option<Duration> {
            Some(Duration::ZERO)
        }

        fn set_mode(&mut self, _: WindowMode) {}

        fn refresh_rate(&self) -> Rate {
            Rate::hz(60)
        }

        fn has_gpu(&self) -> bool {
            true
        }
    }

    /// Presents the pictures 1 to 99 to a window that is stuck, and picture 100 once it is free. It returns the event
    /// that the game got meanwhile, and the pictures that were shown.
    fn present_to_stuck_window(is_dragged: bool) -> (Option<DeviceEvent>, Vec<u32>) {
        let ((stuck, is_stuck), (release, released), (shown, seen)) =
            (mpsc::channel(), mpsc::channel(), mpsc::channel());
        let mut window = StuckWindow { is_dragged, stuck, released, shown };
        let event = run_beside_window(&mut window, Box::new(|| {}), None, QuitFlag::default(), move |mut window| {
            if !is_dragged {
                window.present(&[1]);
            }
            is_stuck.recv().unwrap();
            for pixel in 1..100 {
                window.present(&[pixel]);
            }
            assert_eq!(window.wait_for_present(clock::now() + BLOCKED_AFTER), None);
            let event = window.poll_event();
            assert_eq!(window.poll_event(), None);

            drop::<Sender<()>>(release);
            window.wait_for_present(Duration::MAX).unwrap();
            window.present(&[100]);
            event
        });
        (event, seen.try_iter().collect())
    }

    #[test]
    fn game_goes_on_and_hears_of_it_while_the_window_is_dragged_and_no_pictures_pile_up() {
        assert_eq!(present_to_stuck_window(true), (Some(DeviceEvent::Blocked), vec![1, 100]));
    }

    #[test]
    fn pad_reaches_the_game_during_a_drag_and_during_a_slow_present() {
        const PRESS: DeviceEvent = DeviceEvent::Pad(PadId(0), Pad::A, true);
        for is_dragged in [true, false] {
            let ((stuck, is_stuck), (release, released)) = (mpsc::channel(), mpsc::channel());
            let (shown, _seen) = mpsc::channel();
            let mut window = StuckWindow { is_dragged, stuck, released, shown };
            let read_pads: PadReader = Box::new(move |events| {
                events.extend(is_stuck.try_recv().map(|()| PRESS));
                Duration::from_millis(1)
            });
            let game = move |mut window: WindowThread| {
                window.present(&[1]);
                let event = (0..1000).find_map(|_| window.wait_event(Duration::from_millis(50)));
                drop::<Sender<()>>(release);
                event
            };
            let event = run_beside_window(&mut window, Box::new(|| {}), Some(read_pads), QuitFlag::default(), game);
            assert_eq!(event, Some(PRESS));
        }
    }

    #[test]
    fn game_goes_on_undisturbed_during_a_slow_present_and_no_pictures_pile_up() {
        assert_eq!(present_to_stuck_window(false), (None, vec![1, 100]));
    }
}
