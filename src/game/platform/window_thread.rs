//! Runs the window on a thread of its own.
//!
//! Windows blocks a window's thread for as long as the user drags or resizes the window, or holds down a button in its
//! title bar. With a separate thread only the picture freezes: the game loop goes on, and a host keeps serving.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};

use super::{DeviceEvent, Platform, QuitFlag, SampleSource, Window, WindowMode, clock};
use crate::timing::{Rate, Timer};

/// How long the game loop waits for the thread that owns the window to start a job, such as showing a frame, before it
/// goes on without the result.
const START_TIMEOUT: Duration = Duration::from_millis(5);
/// How long the thread that owns the window may leave a job unstarted before the game is told that the window is
/// unresponsive, as it is while being dragged on Windows.
const BLOCKED_AFTER: Duration = Duration::from_millis(250);
/// The longest time that the window's thread sleeps before it checks for work from the game loop, in case a wake-up is
/// lost.
const MAX_WAIT: Duration = Duration::from_millis(20);

type Job = Box<dyn FnOnce(&mut dyn Platform) + Send>;
/// A function that another thread calls to make a platform's [`wait_event`](Platform::wait_event) return early.
pub type Waker = Box<dyn Fn() + Send>;

/// A job, such as showing a frame, that the game loop sent to the thread that owns the window, and then gave up waiting
/// for.
struct LateJob {
    started: Receiver<()>,
    /// The time at which to tell the game that its window is unresponsive, if the window's thread has still not started
    /// this job. It is `None` once the game has been told.
    blocked_at: Option<Duration>,
}

/// A wrapper that runs the game's window and input devices on a separate thread, and forwards calls to it, so that
/// dragging the window on Windows does not stop the game.
pub struct WindowThread {
    quit: QuitFlag,
    /// The channel that carries jobs, such as showing a frame, from the game loop to the thread that owns the window.
    /// Setting it to `None` makes that thread end.
    jobs: Option<Sender<Job>>,
    wake: Waker,
    /// The channel that carries input events from the window's thread to the game. A `None` means that the thread woke
    /// with no event, as it does at a tick of the timer that paces the menus.
    events: Receiver<Option<DeviceEvent>>,
    late_job: Option<LateJob>,
    mode: WindowMode,
    refresh_rate: Rate,
    thread: Option<JoinHandle<()>>,
}

impl WindowThread {
    /// Starts a thread to own the game's window, calls `open` on that thread to create the window and its input
    /// devices, and waits for the result.
    pub fn open<P: Platform>(
        open: impl FnOnce() -> Result<(P, Waker)> + Send + 'static,
        quit: QuitFlag,
    ) -> Result<Self> {
        let ((jobs, job_queue), (event_queue, events)) = (mpsc::channel(), mpsc::channel());
        let (answer, opened) = mpsc::channel();
        let thread = thread::spawn(move || match open() {
            Ok((mut platform, wake)) => {
                answer.send(Ok(wake)).ok();
                serve(&mut platform, &job_queue, &event_queue);
            }
            Err(error) => drop(answer.send(Err(error))),
        });
        let wake = opened.recv().context("the window's thread has failed")??;
        let (mode, refresh_rate) = (WindowMode::default(), Rate::hz(60));
        Ok(Self { quit, jobs: Some(jobs), wake, events, late_job: None, mode, refresh_rate, thread: Some(thread) })
    }

    fn start(&self, job: impl FnOnce(&mut dyn Platform) + Send + 'static) {
        match &self.jobs {
            Some(jobs) if jobs.send(Box::new(job)).is_ok() => (self.wake)(),
            // The window's thread has panicked, and the panic has already been printed.
            _ => self.quit.raise(),
        }
    }

    /// Returns whether the window's thread has still not started a job that the game loop gave up waiting for.
    fn is_behind(&mut self) -> bool {
        if self.late_job.as_ref().is_some_and(|job| job.started.try_recv() != Err(TryRecvError::Empty)) {
            self.late_job = None;
        }
        self.late_job.is_some()
    }

    /// Runs a job on the window's thread and waits for it, so that the game loop is timed as it would be on one thread.
    /// If the window's thread does not start the job promptly, this method returns and the job runs later.
    fn run_on_window(&mut self, job: impl FnOnce(&mut dyn Window) + Send + 'static) {
        let ((start, started), (finish, finished)) = (mpsc::channel(), mpsc::channel());
        self.start(move |platform| {
            start.send(()).ok();
            if let Some(window) = platform.window() {
                job(window);
                finish.send(window.refresh_rate()).ok();
            }
        });
        if started.recv_timeout(START_TIMEOUT).is_ok() {
            self.refresh_rate = finished.recv().unwrap_or(self.refresh_rate);
        } else {
            self.late_job = Some(LateJob { started, blocked_at: Some(clock::now() + BLOCKED_AFTER) });
        }
    }

    /// Returns an event that tells the game that its window is unresponsive, once, when the window's thread has left a
    /// job unstarted for too long. Returns `None` otherwise.
    fn take_blocked(&mut self) -> Option<DeviceEvent> {
        if !self.is_behind() {
            return None;
        }
        self.late_job.as_mut()?.blocked_at.take_if(|at| clock::now() >= *at).map(|_| DeviceEvent::Blocked)
    }
}

/// Runs the window's thread until the `jobs` channel closes. It repeatedly runs a job from the game loop, if one is
/// waiting, and then forwards an input event to the game loop.
fn serve(platform: &mut dyn Platform, jobs: &Receiver<Job>, events: &Sender<Option<DeviceEvent>>) {
    loop {
        let event = match jobs.try_recv() {
            Ok(job) => {
                job(platform);
                platform.poll_event()
            }
            Err(TryRecvError::Empty) => platform.wait_event(MAX_WAIT),
            Err(TryRecvError::Disconnected) => return,
        };
        events.send(event).ok();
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
}

impl Window for WindowThread {
    fn present(&mut self, pixels: &[u32]) {
        if !self.is_behind() {
            let pixels = pixels.to_vec();
            self.run_on_window(move |window| window.present(&pixels));
        }
    }

    fn set_mode(&mut self, mode: WindowMode) {
        if mode != self.mode && !self.is_behind() {
            self.mode = mode;
            self.run_on_window(move |window| window.set_mode(mode));
        }
    }

    fn refresh_rate(&self) -> Rate {
        self.refresh_rate
    }
}

impl Drop for WindowThread {
    fn drop(&mut self) {
        self.jobs = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A fake window that the user is dragging: waiting for its events blocks until the test releases it. It presents a
    /// picture by sending the first pixel to the test.
    struct DraggedWindow {
        let_go: Receiver<()>,
        held: Sender<()>,
        shown: Sender<u32>,
    }

    impl Platform for DraggedWindow {
        fn poll_event(&mut self) -> Option<DeviceEvent> {
            None
        }

        fn wait_event(&mut self, _: Duration) -> Option<DeviceEvent> {
            self.held.send(()).ok();
            self.let_go.recv().ok().map(|()| DeviceEvent::FocusGained)
        }

        fn send_menu_ticks(&mut self, _: Option<Timer>) {}

        fn window(&mut self) -> Option<&mut dyn Window> {
            Some(self)
        }
    }

    impl Window for DraggedWindow {
        fn present(&mut self, pixels: &[u32]) {
            self.shown.send(pixels[0]).unwrap();
        }

        fn set_mode(&mut self, _: WindowMode) {}

        fn refresh_rate(&self) -> Rate {
            Rate::hz(60)
        }
    }

    #[test]
    fn loop_goes_on_and_hears_of_it_while_the_window_is_held_and_no_pictures_pile_up() {
        let ((release, let_go), (held, is_held), (shown, seen)) = (mpsc::channel(), mpsc::channel(), mpsc::channel());
        let open = || Ok((DraggedWindow { let_go, held, shown }, Box::new(|| {}) as Waker));
        let mut window = WindowThread::open(open, QuitFlag::default()).unwrap();
        is_held.recv().unwrap();

        for pixel in 1..100 {
            window.present(&[pixel]);
        }
        let next_event = |window: &mut WindowThread| loop {
            if let Some(event) = window.poll_event().or_else(|| window.wait_event(MAX_WAIT)) {
                break event;
            }
        };
        assert_eq!(next_event(&mut window), DeviceEvent::Blocked);
        assert_eq!((window.poll_event(), seen.try_recv().ok()), (None, None));

        release.send(()).unwrap();
        drop(release);
        assert_eq!((next_event(&mut window), seen.recv()), (DeviceEvent::FocusGained, Ok(1)));
        window.present(&[100]);
        assert_eq!(seen.recv(), Ok(100));
    }

    #[test]
    fn window_that_does_not_open_gives_its_error() {
        let open = || Err::<(DraggedWindow, Waker), _>(anyhow::anyhow!("no display"));
        assert_eq!(WindowThread::open(open, QuitFlag::default()).err().unwrap().to_string(), "no display");
    }
}
