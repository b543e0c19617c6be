//! The game, and so the library, under seccomp filters: a sandbox, and a file system with no locks.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W, SECCOMP_RET_KILL_PROCESS as KILL, c_long, sock_filter};
use tempfile::TempDir;

use crate::common::{home_with, tickhopper};

/// These are the calls of systemd's `SystemCallFilter=~@resources` that concern scheduling.
const SCHEDULING: [c_long; 5] = [
    libc::SYS_sched_setattr,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setaffinity,
    libc::SYS_setpriority,
];

/// Makes each of these system calls have this result in a command.
fn filtered<'a>(command: &'a mut Command, calls: &[c_long], result: u32) -> &'a mut Command {
    let op = |code: u32, jf, k| sock_filter { code: code as u16, jt: 0, jf, k };
    let mut filter = vec![op(BPF_LD | BPF_W | BPF_ABS, 0, 0)];
    for &call in calls {
        filter.extend([op(BPF_JMP | BPF_JEQ, 1, call as u32), op(BPF_RET, 0, result)]);
    }
    filter.push(op(BPF_RET, 0, libc::SECCOMP_RET_ALLOW));
    // SAFETY: the child makes only system calls, and the filter outlives them.
    unsafe {
        command.pre_exec(move || {
            let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
            libc::prctl(libc::PR_SET_DUMPABLE, 0_u64);
            libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_u64, 0_u64, 0_u64, 0_u64);
            libc::prctl(libc::PR_SET_SECCOMP, u64::from(libc::SECCOMP_MODE_FILTER), &program);
            Ok(())
        })
    }
}

#[test]
fn game_runs_under_a_filter_that_kills_other_programs() {
    let home = TempDir::new().unwrap();
    let nice = filtered(Command::new("nice").arg("true").current_dir(&home), &SCHEDULING, KILL).status().unwrap();
    assert_eq!(nice.signal(), Some(libc::SIGSYS));
    for options in ["--headless --set wait=sleep", "--headless", ""] {
        let mut game = tickhopper(&home, &format!("play --bot 1 --seconds 1 --trace run.csv {options}"));
        game.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
        let output = filtered(&mut game, &SCHEDULING, KILL).output().unwrap();
        assert!(output.status.success(), "{options}: {output:?}");
    }
}

#[test]
fn record_is_saved_on_a_file_system_with_no_locks() {
    let home = home_with(&[("drop.txt", b"[map]\n#P#\n#E#\n###\n")]);
    let mut game = tickhopper(&home, "play drop.txt --headless --bot 1 --seconds 2");
    let output =
        filtered(&mut game, &[libc::SYS_flock], libc::SECCOMP_RET_ERRNO | libc::ENOLCK as u32).output().unwrap();
    assert_eq!(home.path().join("data/records").read_dir().map(Iterator::count).ok(), Some(1), "{output:?}");
}
