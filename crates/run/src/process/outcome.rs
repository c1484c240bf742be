//! The limits of a run, and how the run ended.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// How C++, Python, Java, Rust and AddressSanitizer begin the line that reports a failed allocation.
const ALLOCATION_FAILURES: [&str; 6] = [
    "terminate called after throwing an instance of 'std::bad_alloc'",
    "MemoryError",
    "java.lang.OutOfMemoryError",
    "memory allocation of ",
    "SUMMARY: AddressSanitizer: out-of-memory",
    "SUMMARY: AddressSanitizer: allocation-size-too-big",
];

/// What one run may use.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// Processor time, over all threads and processes.
    pub cpu: Duration,
    pub wall: Duration,
    /// Resident bytes, the stack included.
    pub memory: u64,
    /// Bytes of standard output, and of each file written.
    pub output: u64,
    /// Bytes of stack, if it may not grow to the memory limit.
    pub stack: Option<u64>,
}

impl Limits {
    /// The checks cost time, and their shadow memory and quarantine cost room.
    pub fn under_sanitizers(self) -> Self {
        Self {
            memory: 3 * self.memory + (512 << 20),
            stack: None,
            ..self.slower(5.0)
        }
    }

    /// The same, with `factor` times as long to run.
    pub fn slower(self, factor: f64) -> Self {
        Self {
            cpu: self.cpu.mul_f64(factor),
            wall: self.wall.mul_f64(factor),
            ..self
        }
    }
}

/// How a run ended. A passed limit outranks whatever the program exited with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// It exited with 0, as Python and Java do, after one of its threads had crashed.
    ThreadCrashed,
    OverCpu,
    OverWall,
    OverMemory,
    OverOutput,
}

impl Ending {
    /// Whether the run was stopped for its time, on either clock.
    pub fn is_over_time(self) -> bool {
        matches!(self, Self::OverCpu | Self::OverWall)
    }
}

/// A finished run.
#[derive(Debug)]
pub struct Run {
    pub ending: Ending,
    pub cpu: Duration,
    /// Resident bytes, or 0 where the system does not say.
    pub peak_memory: u64,
    /// At most [`Limits::output`] bytes.
    pub stdout: Vec<u8>,
    /// The beginning and the end, about 16 KB in all.
    pub stderr: Vec<u8>,
}

/// What came of asking a server for a run.
#[cfg_attr(
    not(target_os = "linux"),
    allow(dead_code, reason = "only Linux has servers")
)]
pub(crate) enum Served {
    Run(Run),
    /// The program did something that an ordinary run forbids or treats otherwise.
    Unfaithful,
    /// The server has ended, hangs, or has grown too large.
    Lost,
}

/// What a run has used so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Usage {
    pub(super) cpu: Duration,
    /// Without the time spent waiting for a processor.
    pub(super) wall: Duration,
    pub(super) peak_memory: u64,
    /// The bytes of all the pages that it has faulted in. Unlike its peak, this owes nothing to its parent.
    pub(super) touched_memory: u64,
    pub(super) wrote_too_much: bool,
}

impl Usage {
    /// The limit that was passed. Time comes last, since filling memory or output takes time too.
    pub(super) fn breach(&self, limits: &Limits) -> Option<Ending> {
        if self.peak_memory > limits.memory {
            Some(Ending::OverMemory)
        } else if self.wrote_too_much {
            Some(Ending::OverOutput)
        } else if self.cpu > limits.cpu {
            Some(Ending::OverCpu)
        } else if self.wall > limits.wall {
            Some(Ending::OverWall)
        } else {
            None
        }
    }
}

impl Run {
    /// Weighs the way the program itself ended against what it used.
    pub(super) fn conclude(
        exit: Ending,
        usage: Usage,
        limits: &Limits,
        stdout: Vec<u8>,
        stderr: Vec<u8>,
    ) -> Self {
        let mut ending = usage.breach(limits).unwrap_or(exit);
        if exit != Ending::Exited(0) && reports_allocation_failure(&stderr) {
            ending = Ending::OverMemory;
        }
        Self {
            ending,
            cpu: usage.cpu,
            peak_memory: usage.peak_memory,
            stdout,
            stderr,
        }
    }

    /// Whether it has reported any of these. A virtual machine that cannot start says so on standard output.
    pub(super) fn says_any(&self, signs: &[&str]) -> bool {
        let start_of_output = match self.ending {
            Ending::Exited(0) => &[][..],
            _ => &self.stdout[..self.stdout.len().min(1000)],
        };
        let texts = [&self.stderr, start_of_output].map(String::from_utf8_lossy);
        signs
            .iter()
            .any(|sign| texts.iter().any(|text| text.contains(sign)))
    }

    /// Whether it has ended as a program does that is refused memory within its limit.
    pub(super) fn may_lack_memory(&self, limits: &Limits) -> bool {
        match self.ending {
            Ending::Signalled(_) => true,
            Ending::OverMemory => self.peak_memory <= limits.memory,
            Ending::Exited(1..) => self.says_any(&[
                "Cannot allocate memory",
                "out of memory",
                "memory exhausted",
                "failed to map segment",
            ]),
            _ => false,
        }
    }

    /// Corrects a clean exit that hid the crash of a thread.
    pub(crate) fn mark_thread_crash(&mut self) {
        self.ending = if reports_allocation_failure(&self.stderr) {
            Ending::OverMemory
        } else {
            Ending::ThreadCrashed
        };
    }
}

/// A refused allocation leaves no trace in the memory used, so the runtime's last words are the only evidence.
fn reports_allocation_failure(stderr: &[u8]) -> bool {
    // Only the start of a line counts, because a compiler's errors may quote the same words from the source.
    String::from_utf8_lossy(stderr).lines().any(|line| {
        let after_java_thread = line
            .strip_prefix("Exception in thread \"")
            .and_then(|rest| rest.split_once("\" "));
        let message = after_java_thread.map_or(line, |(_, message)| message);
        ALLOCATION_FAILURES
            .iter()
            .any(|start| message.starts_with(start))
    })
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Self::Signalled(signal);
        }
        Self::Exited(status.code().unwrap_or(-1))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(formatter, "exited with code {code}"),
            Self::Signalled(signal) => match signal_name(signal) {
                Some(name) => write!(formatter, "was killed by {name}"),
                None => write!(formatter, "was killed by signal {signal}"),
            },
            Self::ThreadCrashed => formatter.write_str("crashed in a thread"),
            Self::OverCpu => formatter.write_str("went over the CPU time limit"),
            Self::OverWall => formatter.write_str("went over the wall time limit"),
            Self::OverMemory => formatter.write_str("went over the memory limit"),
            Self::OverOutput => formatter.write_str("went over the output limit"),
        }
    }
}

fn signal_name(signal: i32) -> Option<&'static str> {
    const SIGBUS: i32 = if cfg!(target_os = "linux") { 7 } else { 10 };
    Some(match signal {
        1 => "SIGHUP",
        2 => "SIGINT",
        3 => "SIGQUIT",
        4 => "SIGILL",
        5 => "SIGTRAP",
        6 => "SIGABRT",
        SIGBUS => "SIGBUS",
        8 => "SIGFPE",
        9 => "SIGKILL",
        11 => "SIGSEGV",
        13 => "SIGPIPE",
        14 => "SIGALRM",
        15 => "SIGTERM",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);
    const LIMITS: Limits = Limits {
        cpu: SECOND,
        wall: SECOND,
        memory: 100,
        output: 100,
        stack: None,
    };

    fn ending(code: i32, stderr: &str) -> Ending {
        let exit = Ending::Exited(code);
        Run::conclude(exit, Usage::default(), &LIMITS, Vec::new(), stderr.into()).ending
    }

    #[test]
    fn a_passed_limit_outranks_a_clean_exit() {
        for (cpu, wall, peak_memory, wrote_too_much, expected) in [
            (1, 1, 100, false, Ending::Exited(0)),
            (1, 1, 101, false, Ending::OverMemory),
            (1, 1, 100, true, Ending::OverOutput),
            (2, 2, 100, false, Ending::OverCpu),
            (1, 2, 100, false, Ending::OverWall),
        ] {
            let usage = Usage {
                cpu: cpu * SECOND,
                wall: wall * SECOND,
                peak_memory,
                wrote_too_much,
                ..Usage::default()
            };
            let run = Run::conclude(Ending::Exited(0), usage, &LIMITS, Vec::new(), Vec::new());
            assert_eq!(run.ending, expected);
        }
    }

    #[test]
    fn dying_of_a_refused_allocation_is_over_memory() {
        let report = "Traceback (most recent call last):\nMemoryError\n";
        assert_eq!(ending(1, report), Ending::OverMemory);
        assert_eq!(ending(0, report), Ending::Exited(0));
    }

    #[test]
    fn a_compiler_error_that_names_an_allocation_failure_is_not_one() {
        for error in [
            "    3 |   throw std::bad_alloc()",
            "a.cpp:3:9: error: 'class std::bad_alloc' has no member",
        ] {
            assert_eq!(ending(1, error), Ending::Exited(1));
        }
    }
}
