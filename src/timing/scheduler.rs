//! Asking Linux's scheduler how busy it is, and to wake a sleeping thread on time. Neither needs privileges.

use std::ffi::{c_int, c_long, c_ulong};
use std::fs;
use std::sync::LazyLock;

// These are declared here, and not taken from the `libc` crate, so that `timing` needs no crate at all.
unsafe extern "C" {
    fn prctl(option: c_int, ...) -> c_int;
    fn syscall(number: c_long, ...) -> c_long;
    safe fn sysconf(name: c_int) -> c_long;
}
const PR_GET_SECCOMP: c_int = 21;
const SC_NPROCESSORS_ONLN: c_int = 84;
const SCHED_OTHER: u32 = 0;
/// The number of the system call `sched_setattr`, where it is known. That of `sched_getattr` is one higher.
const SCHED_SETATTR: Option<c_long> = if cfg!(all(target_arch = "x86_64", target_pointer_width = "64")) {
    Some(314)
} else if cfg!(any(target_arch = "aarch64", target_arch = "riscv64")) {
    Some(274)
} else {
    None
};
const ZERO: c_ulong = 0;
/// A thread with a shorter time slice than the running one takes the core from it on waking. This is the least
/// that Linux allows.
const SHORT_SLICE_NANOS: u64 = 100_000;

/// The kernel's `struct sched_attr`.
#[derive(Default)]
#[repr(C)]
struct SchedAttr {
    size: u32,
    policy: u32,
    flags: u64,
    nice: i32,
    priority: u32,
    /// Under the ordinary policy, the thread's time slice in nanoseconds. Setting 0 gives it the system's own.
    runtime: u64,
    deadline: u64,
    period: u64,
}

/// Returns whether the machine has more threads to run than cores. `/proc/loadavg` counts those of the whole machine,
/// even in a container, so the cores are those of the whole machine too.
pub(super) fn are_all_cores_busy() -> bool {
    static CORES: LazyLock<c_long> = LazyLock::new(|| sysconf(SC_NPROCESSORS_ONLN));
    let runnable = || fs::read_to_string("/proc/loadavg").ok()?.split([' ', '/']).nth(3)?.parse::<c_long>().ok();
    runnable().is_some_and(|threads| threads > *CORES)
}

/// Runs `sleeps` with a short time slice if the calling thread can have one, and tells it whether it has. The thread is
/// left as it was found.
pub(super) fn with_short_slice(sleeps: impl FnOnce(bool)) {
    let found = if may_be_filtered() { None } else { read_attributes() };
    // Before Linux 6.12 a thread has no slice.
    let Some(mut attributes) = found.filter(|it| it.policy == SCHED_OTHER && it.runtime > 0) else {
        return sleeps(false);
    };
    let old_slice = attributes.runtime;
    let is_short = set_slice(&mut attributes, SHORT_SLICE_NANOS);
    sleeps(is_short);
    // Writing the system's own length back would mark it as the thread's choice, and stop it following the system.
    if is_short && set_slice(&mut attributes, 0) && read_attributes().is_some_and(|it| it.runtime != old_slice) {
        set_slice(&mut attributes, old_slice);
    }
}

/// Returns whether a seccomp filter may be in force, which may kill the process for a scheduling call.
fn may_be_filtered() -> bool {
    static BEGAN_UNFILTERED: LazyLock<bool> = LazyLock::new(|| {
        fs::read_to_string("/proc/thread-self/status").is_ok_and(|status| status.contains("\nSeccomp:\t0\n"))
    });
    // A program may add a filter later. Reading the file again would cost more than the rest of the wait.
    // SAFETY: the option takes no pointer.
    !*BEGAN_UNFILTERED || unsafe { prctl(PR_GET_SECCOMP, ZERO, ZERO, ZERO, ZERO) } != 0
}

fn read_attributes() -> Option<SchedAttr> {
    let (get, mut attributes) = (SCHED_SETATTR? + 1, SchedAttr::default());
    // SAFETY: the kernel writes no more than the size that it is given, and thread 0 is the calling thread.
    let status = unsafe { syscall(get, ZERO, &raw mut attributes, size_of::<SchedAttr>() as c_ulong, ZERO) };
    (status == 0).then_some(attributes)
}

fn set_slice(attributes: &mut SchedAttr, nanos: u64) -> bool {
    attributes.runtime = nanos;
    // SAFETY: the kernel has filled the struct in, with its size, and now only reads it.
    SCHED_SETATTR.is_some_and(|set| unsafe { syscall(set, ZERO, &raw const *attributes, ZERO) } == 0)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn slice_is_short_during_the_sleep_and_the_slice_and_nice_value_are_as_before_after_it() {
        let thread_id = fs::read_link("/proc/thread-self").unwrap().file_name().unwrap().to_owned();
        assert!(Command::new("renice").args(["19", "-p"]).arg(thread_id).output().unwrap().status.success());
        let slice_and_nice = || read_attributes().map(|it| (it.runtime, it.nice));
        for own_slice in [0, 2_000_000] {
            read_attributes().map(|mut it| set_slice(&mut it, own_slice));
            let before = slice_and_nice();
            with_short_slice(|is_short| {
                assert_eq!(is_short, !may_be_filtered() && before.is_some_and(|(slice, _)| slice > 0));
                assert_eq!(slice_and_nice(), if is_short { Some((SHORT_SLICE_NANOS, 19)) } else { before });
            });
            assert_eq!(slice_and_nice(), before);
        }
    }
}
