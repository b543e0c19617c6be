//! Asking the operating system to wake a sleeping thread on time. Only Linux has ways to do so that need no privileges.

/// Runs `sleeps` with the calling thread set to be woken promptly, and then leaves the thread as it found it.
#[cfg(target_os = "linux")]
pub(super) fn with_prompt_wake_ups(sleeps: impl FnOnce()) {
    /// A thread with a shorter time slice than the running one takes the core from it on waking. A much shorter slice
    /// than this would run out during the frame's work, and let other threads interrupt that.
    const SHORT_SLICE_NANOS: u64 = 250_000;

    // Where a call is refused, the sleeps end later and their margins grow to match.
    let (slack, slice) = (linux::replace_timer_slack(1), linux::replace_time_slice(SHORT_SLICE_NANOS));
    sleeps();
    if let Some(slice) = slice {
        linux::replace_time_slice(slice);
    }
    if let Some(slack) = slack {
        linux::replace_timer_slack(slack);
    }
}

/// Runs `sleeps`, on a system that has no way to wake an ordinary thread more promptly.
#[cfg(not(target_os = "linux"))]
pub(super) fn with_prompt_wake_ups(sleeps: impl FnOnce()) {
    sleeps();
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::{c_int, c_long, c_ulong};

    // These are declared here, and not taken from the `libc` crate, so that `timing` needs no crate at all.
    unsafe extern "C" {
        fn prctl(option: c_int, ...) -> c_int;
        fn syscall(number: c_long, ...) -> c_long;
    }
    const PR_SET_TIMERSLACK: c_int = 29;
    const PR_GET_TIMERSLACK: c_int = 30;
    const SCHED_OTHER: u32 = 0;
    /// The number of the system call `sched_setattr` on this kind of processor, if it is known. The number of
    /// `sched_getattr` is one higher.
    const SCHED_SETATTR: Option<c_long> = if cfg!(all(target_arch = "x86_64", target_pointer_width = "64")) {
        Some(314)
    } else if cfg!(any(target_arch = "aarch64", target_arch = "riscv64")) {
        Some(274)
    } else {
        None
    };
    const ZERO: c_ulong = 0;

    /// `SchedAttr` is the kernel's `struct sched_attr`, which holds how a thread is scheduled.
    #[derive(Default)]
    #[repr(C)]
    struct SchedAttr {
        size: u32,
        policy: u32,
        flags: u64,
        nice: i32,
        priority: u32,
        /// Under the ordinary scheduling policy, this is the thread's time slice in nanoseconds.
        runtime: u64,
        deadline: u64,
        period: u64,
    }

    /// Sets the nanoseconds by which the kernel may let the calling thread's sleeps run on, so as to wake several
    /// threads at once. It returns the old value, which is usually 50 µs, or `None` if the kernel refuses.
    pub fn replace_timer_slack(nanos: c_ulong) -> Option<c_ulong> {
        // SAFETY: both options take integers only, and touch nothing but this thread's slack.
        unsafe {
            let old = c_ulong::try_from(prctl(PR_GET_TIMERSLACK, ZERO, ZERO, ZERO, ZERO)).ok()?;
            prctl(PR_SET_TIMERSLACK, nanos, ZERO, ZERO, ZERO);
            Some(old)
        }
    }

    /// Sets the calling thread's time slice in nanoseconds, keeps its nice value, and returns the old slice. It changes
    /// nothing and returns `None` before Linux 6.12, and for a thread that is not under the ordinary policy.
    pub fn replace_time_slice(nanos: u64) -> Option<u64> {
        let (set, mut attr) = (SCHED_SETATTR?, SchedAttr::default());
        // SAFETY: the kernel writes no more than the size that it is given, and thread 0 is the calling thread.
        let status = unsafe { syscall(set + 1, ZERO, &raw mut attr, size_of::<SchedAttr>() as c_ulong, ZERO) };
        if status != 0 || attr.policy != SCHED_OTHER || attr.runtime == 0 {
            return None;
        }
        let old = std::mem::replace(&mut attr.runtime, nanos);
        // SAFETY: the kernel has just filled the struct in, with its size, and now only reads it.
        (unsafe { syscall(set, ZERO, &raw const attr, ZERO) } == 0).then_some(old)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::*;

    #[test]
    fn timer_slack_is_1_ns_during_the_sleep_and_as_before_after_it() {
        let thread_id = fs::read_link("/proc/thread-self").unwrap().file_name().unwrap().to_owned();
        let slack = || fs::read_to_string(format!("/proc/{}/timerslack_ns", thread_id.display())).unwrap();
        let before = slack();
        let mut during = String::new();
        with_prompt_wake_ups(|| during = slack());
        assert_eq!((during.as_str(), slack()), ("1\n", before));
    }

    #[test]
    fn time_slice_is_short_during_the_sleep_and_the_slice_and_nice_value_are_as_before_after_it() {
        let thread_id = fs::read_link("/proc/thread-self").unwrap().file_name().unwrap().to_owned();
        assert!(Command::new("renice").args(["19", "-p"]).arg(thread_id).output().unwrap().status.success());
        let stat = || fs::read_to_string("/proc/thread-self/stat").unwrap();
        let nice = || stat().rsplit(") ").next().unwrap().split(' ').nth(16).unwrap().to_owned();

        // A kernel before 6.12 has no slice to set, and then none of the three calls finds one.
        let has_slices = linux::replace_time_slice(2_000_000).is_some();
        let mut during = None;
        with_prompt_wake_ups(|| during = linux::replace_time_slice(100_000));
        let after = linux::replace_time_slice(2_000_000);
        assert_eq!([during, after], if has_slices { [Some(250_000), Some(2_000_000)] } else { [None; 2] });
        assert_eq!(nice(), "19");
    }
}
