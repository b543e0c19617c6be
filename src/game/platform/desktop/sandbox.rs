//! Finding out whether a sandbox would kill the game for what SDL and the graphics drivers do.

/// Returns whether a seccomp filter kills a process that sets a thread's priority, as systemd's
/// `SystemCallFilter=~@resources` does. Flatpak's and Docker's do not, and only a trial in a child process can tell.
pub fn kills_for_priority() -> bool {
    #[cfg(target_os = "linux")]
    if crate::game::files::may_have_seccomp_filter() {
        // SAFETY: the child makes only system calls, which are safe after a fork, and its pointers are to its own stack.
        unsafe {
            let (child, mut status) = (libc::fork(), 0);
            if child == 0 {
                libc::prctl(libc::PR_SET_DUMPABLE, 0 as libc::c_ulong);
                libc::setpriority(libc::PRIO_PROCESS, 0, 19);
                libc::sched_setscheduler(0, libc::SCHED_BATCH, &std::mem::zeroed());
                libc::_exit(0);
            }
            return child > 0 && libc::waitpid(child, &mut status, 0) == child && libc::WIFSIGNALED(status);
        }
    }
    false
}
