//! What to run, and what it is allowed.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::files::shell_word;

/// A program and its permissions. Paths are `OsString`s because a `PathBuf` serialises only if it is UTF-8.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    /// The program's absolute path, then the arguments that every run starts with.
    pub command: Vec<OsString>,
    /// Variables to add to a minimal environment, or to replace in it.
    pub environment: Vec<(String, OsString)>,
    /// Files and folders it may read and execute, beyond itself and the system's.
    pub readable: Vec<OsString>,
    /// Whether it may start processes. Threads are always allowed.
    pub may_fork: bool,
    /// Whether it maps far more memory than it uses, as the JVM and AddressSanitizer do.
    pub reserves_address_space: bool,
    /// Whether the permissions above are enforced. Limits apply either way.
    pub contained: bool,
    /// How it makes its runs, if it is a server that starts a process for each.
    pub serving: Option<Serving>,
}

/// How the forks by which a server makes its runs are told from forks within those runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Serving {
    /// The server marks its own, and the containment ends a run that makes any other.
    MarkedForks,
    /// The server cannot mark its own, so it keeps its runs from forking by itself.
    AnyForks,
}

/// What differs from one run of a program to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invocation {
    /// They follow the fixed ones.
    pub arguments: Vec<OsString>,
    pub variables: Vec<(String, String)>,
    /// A file of the working folder that is its standard input, in place of any bytes.
    pub input_file: Option<String>,
    /// Whether its standard output is thrown away, or in a dialogue only passed on. On Linux that
    /// also frees it from the limit.
    pub drops_output: bool,
}

/// What this system lacks in order to contain programs.
#[derive(Debug, thiserror::Error)]
#[error("containment needs {0}, which this system does not offer")]
pub struct NoContainment(pub(super) &'static str);

/// Where a program finds others. Windows has no standard folders, so there it is the user's own.
pub(crate) fn search_path() -> OsString {
    match cfg!(windows) {
        true => std::env::var_os("PATH").unwrap_or_default(),
        false => "/usr/local/bin:/usr/bin:/bin".into(),
    }
}

impl Launch {
    /// Logs the command of one run.
    pub(super) fn trace(&self, invocation: &Invocation) {
        let command_line = || {
            let words = self.command.iter().chain(&invocation.arguments);
            let quoted = words.map(|word| shell_word(&word.to_string_lossy()));
            quoted.collect::<Vec<_>>().join(" ")
        };
        tracing::debug!("run: {}", command_line());
    }

    pub(super) fn program(&self) -> Result<&Path> {
        let program = self.command.first().map(Path::new);
        let program = program.context("the command to run is empty")?;
        ensure!(
            program.is_absolute(),
            "the program {} needs an absolute path",
            program.display()
        );
        Ok(program)
    }

    /// Every variable the program sees. The user's own may hold secrets, so they are left out.
    pub(super) fn variables(&self, scratch: &Path) -> BTreeMap<String, OsString> {
        let mut variables = BTreeMap::from([
            ("PATH".into(), search_path()),
            ("LANG".into(), "C.UTF-8".into()),
            ("HOME".into(), scratch.into()),
            ("TMPDIR".into(), scratch.into()),
            // The leak checker traces its own process, which containment forbids.
            ("LSAN_OPTIONS".into(), "detect_leaks=0".into()),
        ]);
        if cfg!(windows) {
            // Its libraries fail to load without this.
            let root = std::env::var_os("SystemRoot").unwrap_or_default();
            variables.insert("SystemRoot".into(), root);
            variables.insert("TEMP".into(), scratch.into());
        }
        variables.extend(self.environment.iter().cloned());
        variables
    }
}
