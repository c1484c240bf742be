//! A program and its descendants as a process group, under resource limits.

#![allow(
    unsafe_code,
    reason = "the standard library has no calls for limits or usage"
)]

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process,
    kill_process_group, setrlimit, waitid,
};

use super::child::Reading;
use crate::process::{Ending, Limits};

pub(super) struct Tree {
    leader: Pid,
    is_reaped: bool,
}

impl Tree {
    pub(super) fn spawn(command: &mut Command, limits: &Limits) -> io::Result<Self> {
        let stack = limits.stack.unwrap_or(limits.memory) & !0xffff;
        let wanted = [
            (Resource::Cpu, limits.cpu.as_secs() + 1),
            (Resource::Fsize, limits.output),
            (Resource::Stack, stack),
            (Resource::Core, 0),
        ];
        let apply = move || {
            for (resource, value) in wanted {
                let maximum = getrlimit(resource).maximum;
                let current = Some(value.min(maximum.unwrap_or(u64::MAX)));
                // macOS refuses some stack sizes, and the program is better run with the usual one.
                let _ = setrlimit(resource, Rlimit { current, maximum });
            }
            Ok(())
        };
        // SAFETY: `apply` makes system calls alone, and neither allocates nor locks.
        unsafe { command.process_group(0).pre_exec(apply) };
        Ok(Self {
            leader: Pid::from_child(&command.spawn()?),
            is_reaped: false,
        })
    }

    /// Leaves it unreaped, so that no other process can take the group's number.
    pub(super) fn has_exited(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(self.leader), options)?.is_some())
    }

    /// Processor time is known only at the end, and bounded until then by its resource limit.
    pub(super) fn read(&self) -> Reading {
        Reading {
            cpu: Duration::ZERO,
            memory: resident_bytes(self.leader).unwrap_or(0),
        }
    }

    pub(super) fn finish(&mut self) -> io::Result<(Ending, Reading)> {
        // Either fails only where nothing is left to end. The leader may have left its group.
        let _ = kill_process_group(self.leader, Signal::KILL);
        let _ = kill_process(self.leader, Signal::KILL);
        self.is_reaped = true;
        // SAFETY: `rusage` is made of integers, for which zero is valid.
        let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
        // SAFETY: both pointers are to live values of the types that the call writes.
        while unsafe { libc::wait4(self.leader.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, 1000 * it.tv_usec as u32);
        // Linux charges a child with its parent's peak, so only macOS's figure is of use.
        let memory = cfg_select! {
            target_os = "macos" => usage.ru_maxrss as u64,
            _ => 0,
        };
        let ending = match ExitStatus::from_raw(status).into() {
            Ending::Signalled(libc::SIGXCPU) => Ending::OverCpu,
            Ending::Signalled(libc::SIGXFSZ) => Ending::OverOutput,
            ending => ending,
        };
        let cpu = time(usage.ru_utime) + time(usage.ru_stime);
        Ok((ending, Reading { cpu, memory }))
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        if !self.is_reaped {
            let _ = self.finish();
        }
    }
}

/// macOS enforces no limit on memory, so it has to be watched.
#[cfg(target_os = "macos")]
fn resident_bytes(process: Pid) -> Option<u64> {
    // SAFETY: the structure is made of integers, for which zero is valid.
    let mut usage = unsafe { std::mem::zeroed::<libc::rusage_info_v0>() };
    let buffer = (&raw mut usage).cast();
    // SAFETY: the buffer is the structure that this flavour writes.
    let code = unsafe { libc::proc_pid_rusage(process.as_raw_pid(), libc::RUSAGE_INFO_V0, buffer) };
    (code == 0).then_some(usage.ri_resident_size)
}

#[cfg(not(target_os = "macos"))]
fn resident_bytes(process: Pid) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.as_raw_pid())).ok()?;
    let peak = status.lines().find_map(|it| it.strip_prefix("VmHWM:"))?;
    Some(peak.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
