//! Work that a frame must not wait for, such as anything on a disk.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// How often [`Worker::poll`] runs its job.
const POLL_PERIOD: Duration = Duration::from_millis(200);

pub type Job = Box<dyn FnOnce() + Send>;
/// Has jobs run somewhere, in the order in which it is given them.
pub type Runner = Box<dyn FnMut(Job)>;

/// The thread ends when the runner is dropped.
pub fn run_on_a_thread() -> Runner {
    let (sender, jobs) = mpsc::channel::<Job>();
    thread::spawn(move || jobs.into_iter().for_each(|job| job()));
    Box::new(move |job| drop(sender.send(job)))
}

/// For tests on virtual time, where work takes none.
#[cfg(test)]
pub fn run_at_once() -> Runner {
    Box::new(|job| job())
}

/// A value that only jobs touch, one after another and away from the loop. Each job gives an answer.
pub struct Worker<State, Answer> {
    /// Only jobs lock it.
    state: Arc<Mutex<State>>,
    runner: Runner,
    /// One for each job whose answer has not been taken, the oldest first.
    awaited: VecDeque<Receiver<Answer>>,
    next_poll_at: Duration,
}

impl<State: Send + 'static, Answer: Send + 'static> Worker<State, Answer> {
    pub fn new(runner: Runner, state: State) -> Self {
        Self { state: Arc::new(Mutex::new(state)), runner, awaited: VecDeque::new(), next_poll_at: Duration::ZERO }
    }

    pub fn start(&mut self, job: impl FnOnce(&mut State) -> Answer + Send + 'static) {
        let state = self.state.clone();
        let (sender, receiver) = mpsc::channel();
        self.awaited.push_back(receiver);
        (self.runner)(Box::new(move || {
            let answer = job(&mut state.lock().unwrap_or_else(PoisonError::into_inner));
            sender.send(answer).ok();
        }));
    }

    /// Call in each pass of a loop. It starts `job` five times a second, unless the worker is busy.
    pub fn poll(&mut self, now: Duration, job: impl FnOnce(&mut State) -> Answer + Send + 'static) {
        if now >= self.next_poll_at && self.is_idle() {
            self.next_poll_at = now + POLL_PERIOD;
            self.start(job);
        }
    }

    /// Whether every answer has been taken.
    pub fn is_idle(&self) -> bool {
        self.awaited.is_empty()
    }

    /// The answers that have come, in order. It never waits.
    pub fn answers(&mut self) -> Vec<Answer> {
        let mut answers = Vec::new();
        while let Some(oldest) = self.awaited.front() {
            match oldest.try_recv() {
                Ok(answer) => answers.push(answer),
                Err(TryRecvError::Empty) => break,
                // The job has panicked, and has said so itself.
                Err(TryRecvError::Disconnected) => {}
            }
            self.awaited.pop_front();
        }
        answers
    }

    /// Waits for every job, and gives the answers. This is for the end of the program.
    pub fn finish(&mut self) -> Vec<Answer> {
        self.awaited.drain(..).filter_map(|receiver| receiver.recv().ok()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn job_that_is_stuck_holds_up_only_later_jobs_and_finish() {
        let mut worker = Worker::new(run_on_a_thread(), 1);
        let (release, stuck) = mpsc::channel();
        worker.start(move |number| {
            *number += stuck.recv().unwrap_or(0);
            *number
        });
        worker.start(|number| 10 * *number);
        worker.poll(Duration::from_secs(9), |_| 0);
        assert_eq!(worker.answers(), []);
        release.send(2).unwrap();
        assert_eq!(worker.finish(), [3, 30]);
    }

    #[test]
    fn poll_runs_its_job_five_times_a_second() {
        let mut worker = Worker::new(run_at_once(), ());
        let polled_at = |millis| {
            worker.poll(Duration::from_millis(millis), move |()| millis);
            worker.answers()
        };
        assert_eq!((0..1000).flat_map(polled_at).collect::<Vec<_>>(), [0, 200, 400, 600, 800]);
    }
}
