//! Starting a thread for work that must not disturb the game loop.

use std::thread;

/// Runs `work` on a new thread that, on Linux, never takes the core from the thread that wakes it. Otherwise, on a busy
/// machine, a frame that hands it a job would be interrupted, and would then wait milliseconds for its next turn.
pub fn spawn_in_background(work: impl FnOnce() + Send + 'static) {
    thread::spawn(|| {
        #[cfg(target_os = "linux")]
        if !may_have_seccomp_filter() {
            // SAFETY: the call only reads its parameter, and thread 0 is the calling thread. A refusal does no harm.
            unsafe { libc::sched_setscheduler(0, libc::SCHED_BATCH, &std::mem::zeroed()) };
        }
        work();
    });
}

/// A filter may kill the process for a scheduling call.
#[cfg(target_os = "linux")]
pub fn may_have_seccomp_filter() -> bool {
    !std::fs::read_to_string("/proc/thread-self/status").is_ok_and(|status| status.contains("\nSeccomp:\t0\n"))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn background_thread_has_the_batch_policy_and_its_parent_keeps_its_own() {
        // SAFETY: the call takes no pointer.
        let policy = || unsafe { libc::sched_getscheduler(0) };
        let (before, (sender, answer)) = (policy(), std::sync::mpsc::channel());
        spawn_in_background(move || sender.send(policy()).unwrap());
        let expected = if may_have_seccomp_filter() { before } else { libc::SCHED_BATCH };
        assert_eq!((answer.recv(), policy()), (Ok(expected), before));
    }
}
