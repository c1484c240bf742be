//! Programs in any language: gathering their sources, compiling them once, and running them many times.

mod environment;
mod folder;
mod java;
mod language;
mod source;
mod toolchain;

pub(crate) use environment::{Build, Compiled, Environment};
pub(crate) use folder::Folder;
pub(crate) use java::java_names;
pub(crate) use language::{Language, LanguageEdit, Languages};
pub(crate) use source::{Source, resolve};

use crate::bundled::Linked;
use crate::digest::Digest;
use crate::process::{self, Ending, Interrupted, Launch, Limits, Run, Runner};
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

/// Something that can be run, from any number of threads at once.
pub(crate) struct Program {
    pub(crate) label: String,
    pub(crate) language: String,
    /// Covers everything that its behaviour depends on.
    pub(crate) identity: Digest,
    crash: String,
    engine: Engine,
}

enum Engine {
    Linked(Linked),
    Process {
        launch: Launch,
        idle: Mutex<Vec<Runner>>,
        /// Where the cache keeps its files.
        folder: PathBuf,
        /// Bytes that it may use beyond the memory limit.
        allowance: u64,
    },
}

/// What a program is given.
#[derive(Clone, Copy, Default)]
pub(crate) struct Call<'a> {
    pub(crate) arguments: &'a [String],
    /// Written into its working folder.
    pub(crate) files: &'a [(&'a str, &'a [u8])],
    pub(crate) stdin: &'a [u8],
}

impl Program {
    pub(crate) fn is_linked(&self) -> bool {
        matches!(self.engine, Engine::Linked(_))
    }

    /// Lets it start processes, as the jury's own programs may.
    pub(crate) fn trusted(mut self) -> Self {
        if let Engine::Process { launch, .. } = &mut self.engine {
            launch.may_fork = true;
        }
        self
    }

    /// Python and Java end a crash with exit code 1, which a checker also uses for a wrong answer.
    pub(crate) fn crashed(&self, run: &Run) -> bool {
        !self.crash.is_empty()
            && String::from_utf8_lossy(&run.stderr)
                .lines()
                .any(|line| line.starts_with(&self.crash))
    }

    pub(crate) fn run(&self, call: Call<'_>, limits: &Limits) -> Result<Run> {
        if process::interrupted() {
            return Err(Interrupted.into());
        }
        let (launch, idle, folder, allowance) = match &self.engine {
            Engine::Linked(linked) => return Ok(call_linked(*linked, call)),
            Engine::Process {
                launch,
                idle,
                folder,
                allowance,
            } => (launch, idle, folder, allowance),
        };
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut runner = waiting.map_or_else(|| Runner::start(launch), Ok)?;
        for (name, bytes) in call.files {
            std::fs::write(runner.scratch().join(name), bytes)?;
        }
        let arguments: Vec<OsString> = call.arguments.iter().map(Into::into).collect();
        let run = runner.run(
            &arguments,
            call.stdin,
            &Limits {
                memory: limits.memory + allowance,
                ..*limits
            },
        )?;
        runner.clear()?;
        idle().push(runner);
        Ok(Run {
            stderr: without_folder(&run.stderr, folder),
            ..run
        })
    }

    /// Ends the helper processes that wait for its next run.
    pub(crate) fn rest(&self) {
        if let Engine::Process { idle, .. } = &self.engine {
            idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
        }
    }
}

/// A traceback should name the user's files, not their copies in the cache.
fn without_folder(stderr: &[u8], folder: &Path) -> Vec<u8> {
    String::from_utf8_lossy(stderr)
        .replace(&*folder.join("").to_string_lossy(), "")
        .into()
}

fn call_linked(linked: Linked, call: Call<'_>) -> Run {
    let start = Instant::now();
    // An edited format can hand a bundled solver more than it was written for.
    let outcome = std::panic::catch_unwind(|| match linked {
        Linked::Solve(solve) => Ok(solve(&String::from_utf8_lossy(call.stdin))),
        Linked::Generate(generate) => generate(call.arguments),
    });
    let (code, stdout, stderr) = match outcome {
        Ok(Ok(output)) => (0, output, String::new()),
        Ok(Err(reason)) => (1, String::new(), reason),
        Err(_) => (101, String::new(), "it panicked".into()),
    };
    let time = start.elapsed();
    Run {
        ending: Ending::Exited(code),
        cpu: time,
        peak_memory: 0,
        stdout: stdout.into(),
        stderr: stderr.into(),
    }
}

/// What a program wrote to standard error, safe to print, on lines of its own after a message. Both ends are kept,
/// since a sanitizer gives the cause first and Python gives it last.
pub(crate) fn quote_stderr(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let line = |line: &str| {
        format!(
            "\n  | {}",
            line.chars()
                .take(200)
                .map(|c| if c.is_control() { ' ' } else { c })
                .collect::<String>()
        )
    };
    let mut lines: Vec<_> = text.trim().lines().collect();
    if lines.len() > 13 {
        lines.splice(8..lines.len() - 4, ["…"]);
    }
    lines.into_iter().map(line).collect()
}
