//! The game, and so the library, under a seccomp filter that kills a process for any scheduling call.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W, sock_filter};
use tempfile::TempDir;

use crate::common::tickhopper;

/// Gives a command the part of systemd's `SystemCallFilter=~@resources` that concerns scheduling.
fn filtered(command: &mut Command) -> &mut Command {
    let op = |code: u32, jf, k| sock_filter { code: code as u16, jt: 0, jf, k };
    let mut filter = vec![op(BPF_LD | BPF_W | BPF_ABS, 0, 0)];
    for call in [
        libc::SYS_sched_setattr,
        libc::SYS_sched_setscheduler,
        libc::SYS_sched_setparam,
        libc::SYS_sched_setaffinity,
        libc::SYS_setpriority,
    ] {
        filter.extend([op(BPF_JMP | BPF_JEQ, 1, call as u32), op(BPF_RET, 0, libc::SECCOMP_RET_KILL_PROCESS)]);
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
    let nice = filtered(Command::new("nice").arg("true").current_dir(&home)).status().unwrap();
    assert_eq!(nice.signal(), Some(libc::SIGSYS));
    for options in ["--headless --set wait=sleep", "--headless", ""] {
        let mut game = tickhopper(&home, &format!("play --bot 1 --seconds 1 --trace run.csv {options}"));
        game.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
        let output = filtered(&mut game).output().unwrap();
        assert!(output.status.success(), "{options}: {output:?}");
    }
}
