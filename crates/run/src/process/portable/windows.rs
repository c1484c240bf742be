//! A program and its descendants as a job object, which ends them all when it is closed.

#![allow(
    unsafe_code,
    reason = "the standard library has no calls for jobs or usage"
)]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation,
    QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};

use super::child::Reading;
use crate::process::{Ending, Limits};

/// A job's limit counts memory that is promised and never touched, so it is only a backstop.
const SPARE_MEMORY: u64 = 2 << 30;

pub(super) struct Tree {
    job: OwnedHandle,
    leader: Child,
}

fn succeeded(code: i32) -> io::Result<()> {
    match code {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

fn new_job(limits: &Limits) -> io::Result<OwnedHandle> {
    // SAFETY: null asks for the default attributes and no name.
    let job = unsafe { CreateJobObjectW(null(), null()) };
    succeeded((!job.is_null()).into())?;
    // SAFETY: the handle is open, and nothing else owns it.
    let job = unsafe { OwnedHandle::from_raw_handle(job) };
    let mut rules = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
        JobMemoryLimit: usize::try_from(2 * limits.memory + SPARE_MEMORY).unwrap_or(usize::MAX),
        ..Default::default()
    };
    // Without the second, a crash would wait for someone to close a dialog.
    rules.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        | JOB_OBJECT_LIMIT_JOB_MEMORY;
    let class = JobObjectExtendedLimitInformation;
    let size = size_of_val(&rules) as u32;
    // SAFETY: the pointer and the size are those of the structure that this class reads.
    succeeded(unsafe {
        SetInformationJobObject(job.as_raw_handle(), class, (&raw const rules).cast(), size)
    })?;
    Ok(job)
}

impl Tree {
    pub(super) fn spawn(command: &mut Command, limits: &Limits) -> io::Result<Self> {
        let (job, mut leader) = (new_job(limits)?, command.spawn()?);
        // SAFETY: both handles are open.
        let joined = succeeded(unsafe {
            AssignProcessToJobObject(job.as_raw_handle(), leader.as_raw_handle())
        });
        // A program that has ended already can join no job, and needs none.
        if let Err(error) = joined
            && leader.try_wait()?.is_none()
        {
            leader.kill()?;
            return Err(error);
        }
        Ok(Self { job, leader })
    }

    pub(super) fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.leader.try_wait()?.is_some())
    }

    /// A call that fails leaves its zeros.
    pub(super) fn read(&self) -> Reading {
        let (job, leader) = (self.job.as_raw_handle(), self.leader.as_raw_handle());
        let mut whole = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        let class = JobObjectBasicAccountingInformation;
        let size = size_of_val(&whole) as u32;
        let memory_size = size_of_val(&memory) as u32;
        // SAFETY: the handles are open, and each pointer is to the structure that its call writes.
        unsafe {
            QueryInformationJobObject(job, class, (&raw mut whole).cast(), size, null_mut());
            K32GetProcessMemoryInfo(leader, &mut memory, memory_size);
        }
        let ticks = (whole.TotalUserTime + whole.TotalKernelTime).unsigned_abs();
        Reading {
            cpu: Duration::from_nanos(100 * ticks),
            memory: memory.PeakWorkingSetSize as u64,
        }
    }

    pub(super) fn finish(&mut self) -> io::Result<(Ending, Reading)> {
        // SAFETY: the handle is open.
        succeeded(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        Ok((self.leader.wait()?.into(), self.read()))
    }
}
