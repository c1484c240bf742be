//! Which system calls a contained program can make, enforced by two seccomp filters.
//!
//! The long one lists what is allowed, so calls that later kernels add are refused too. It is slow to load, so the
//! supervisor loads it once and programs inherit it. The short one, loaded for each run, takes away what only the
//! supervisor needs.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::process::Serving;

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Open files.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    SYS_fstat, SYS_fstatfs, SYS_getdents64, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_sendto, SYS_recvfrom,
    // Paths. Landlock rules on those that change anything.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_umask, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_msync, SYS_membarrier,
    // Threads and processes.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_pidfd_open,
    // Further restrictions on itself.
    SYS_seccomp, SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
    // Signals. The short filter narrows whom they reach.
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending,
    SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete,
    // Facts about itself and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_getpriority, SYS_getcpu, SYS_getrandom,
    SYS_uname, SYS_sysinfo, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max,
];

/// Older forms of the calls above.
#[rustfmt::skip]
const ALLOWED_OLDER: &[c_long] = cfg_select! {
    target_arch = "x86_64" => &[
        SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
        SYS_renameat, SYS_link, SYS_getdents, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create,
        SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_alarm, SYS_pause, SYS_time, SYS_getpgrp,
        SYS_getrlimit, SYS_setrlimit,
    ],
    // `renameat`, which the libc crate does not name for every C library.
    _ => &[38],
};

/// What the supervisor needs to give a program its own group, and to empty folders that it locked.
const SUPERVISOR_ONLY: &[c_long] = &[
    SYS_setpgid,
    SYS_fchmodat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// The calls that open a path, each with the position of its flags.
const OPENERS: &[(c_long, u8)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

/// The calls other than `clone` that start a process.
const FORKS: &[c_long] = cfg_select! {
    target_arch = "x86_64" => &[SYS_fork, SYS_vfork],
    _ => &[],
};

/// The operations of `prctl` that are allowed.
const PROCESS_CONTROLS: &[c_int] = &[
    PR_SET_NAME,
    PR_GET_NAME,
    PR_SET_NO_NEW_PRIVS,
    PR_SET_PDEATHSIG,
    // PR_SVE_SET_VL and PR_SVE_GET_VL, by which the JVM learns the length of AArch64's vectors.
    50,
    51,
];

const NAMESPACES: c_int = CLONE_NEWNS
    | CLONE_NEWCGROUP
    | CLONE_NEWUTS
    | CLONE_NEWIPC
    | CLONE_NEWUSER
    | CLONE_NEWPID
    | CLONE_NEWNET;

/// What `runtime/server.c` passes to `clone` in an argument that the kernel ignores.
const SERVER_MARK: c_int = 0x5e12_7e12;

/// A call matches if any of its rules does, or if it has none.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// Limits the calling process, and all that it starts, to the calls that ordinary programs need.
pub(super) fn restrict_supervisor() -> Result<()> {
    let mut allowed = unconditional(&[ALLOWED, ALLOWED_OLDER, SUPERVISOR_ONLY].concat());
    for &(call, flags) in OPENERS {
        // Before Linux 6.2, Landlock lets a file be truncated by opening it for reading.
        let modes = [(O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR), (O_TRUNC, 0)];
        let rules = modes.map(|(mask, value)| rule([masked(flags, mask, value)]));
        allowed.insert(call, rules.into_iter().collect::<Result<_>>()?);
    }
    let is_plain = masked(0, NAMESPACES | CLONE_PARENT, 0);
    allowed.insert(SYS_clone, vec![rule([is_plain])?]);
    allowed.insert(SYS_prlimit64, one_of(0, &[0])?);
    // Rust's standard library starts processes over a connected pair. A datagram pair could send to any address.
    let is_local = || (0, SeccompCmpOp::Eq, AF_UNIX);
    let is_of_kind = |kind| masked(1, !(SOCK_CLOEXEC | SOCK_NONBLOCK), kind);
    let pairs = [SOCK_STREAM, SOCK_SEQPACKET].map(|kind| rule([is_local(), is_of_kind(kind)]));
    allowed.insert(SYS_socketpair, pairs.into_iter().collect::<Result<_>>()?);
    // Other commands lock files, change their attributes or aim signals at other processes.
    let commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    allowed.insert(SYS_fcntl, one_of(1, &commands)?);
    let controls = [
        TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX,
    ];
    allowed.insert(SYS_ioctl, one_of(1, &controls.map(|it| it as c_int))?);
    allowed.insert(SYS_prctl, one_of(0, PROCESS_CONTROLS)?);
    // On ENOSYS, libraries fall back to an older call: from `clone3`, whose flags a filter cannot see, to `clone`.
    load(allowed, SeccompAction::Allow, failing_with(ENOSYS))
}

/// Keeps the calling process, about to become a program, in its process group and away from other processes.
pub(super) fn restrict_program(may_fork: bool) -> Result<()> {
    let own_id = rustix::process::getpid().as_raw_pid();
    let mut refused =
        unconditional(&[SUPERVISOR_ONLY, if may_fork { &[] } else { FORKS }].concat());
    if !may_fork {
        refused.insert(SYS_clone, vec![rule([masked(0, CLONE_THREAD, 0)])?]);
    }
    for call in [SYS_kill, SYS_tkill, SYS_tgkill] {
        refused.insert(call, vec![rule([(0, SeccompCmpOp::Ne, own_id)])?]);
    }
    refused.insert(SYS_prctl, one_of(0, &[PR_SET_PDEATHSIG])?);
    load(refused, failing_with(EPERM), SeccompAction::Allow)
}

/// Ends, with SIGSYS, a server's run that makes a call which would have another effect in an ordinary run.
///
/// Its runs have numbers of their own, so they could not signal themselves, and they inherit its right to fork.
pub(super) fn restrict_server(serving: Serving) -> Result<()> {
    let mut fatal = unconditional(&[SYS_kill, SYS_tkill, SYS_tgkill]);
    if serving == Serving::MarkedForks {
        fatal.extend(unconditional(FORKS));
        let is_process = masked(0, CLONE_THREAD, 0);
        let is_unmarked = (2, SeccompCmpOp::Ne, SERVER_MARK);
        fatal.insert(SYS_clone, vec![rule([is_process, is_unmarked])?]);
    }
    load(fatal, SeccompAction::KillProcess, SeccompAction::Allow)
}

fn load(rules: Rules, on_match: SeccompAction, otherwise: SeccompAction) -> Result<()> {
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, otherwise, on_match, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

fn unconditional(calls: &[c_long]) -> Rules {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn one_of(argument: u8, values: &[c_int]) -> Result<Vec<SeccompRule>> {
    values
        .iter()
        .map(|&value| rule([(argument, SeccompCmpOp::Eq, value)]))
        .collect()
}

fn failing_with(error: c_int) -> SeccompAction {
    SeccompAction::Errno(error.unsigned_abs())
}

fn masked(argument: u8, mask: c_int, value: c_int) -> (u8, SeccompCmpOp, c_int) {
    (argument, SeccompCmpOp::MaskedEq(bits(mask)), value)
}

/// A rule that matches when every comparison holds. Like the kernel, it reads only an argument's low 32 bits.
fn rule<const N: usize>(comparisons: [(u8, SeccompCmpOp, c_int); N]) -> Result<SeccompRule> {
    let conditions = comparisons.into_iter().map(|(argument, test, value)| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, bits(value))
    });
    Ok(SeccompRule::new(conditions.collect::<Result<_, _>>()?)?)
}

fn bits(value: c_int) -> u64 {
    value.cast_unsigned().into()
}
