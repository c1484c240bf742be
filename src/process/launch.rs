//! What to run, and what it is allowed.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

/// A program and its permissions.
#[derive(Clone, Debug, Default)]
#[cfg_attr(
    not(target_os = "linux"),
    allow(dead_code, reason = "only containment reads the permissions")
)]
pub(crate) struct Launch {
    /// The program's absolute path, then the arguments that every run starts with.
    pub(crate) command: Vec<OsString>,
    /// Variables to add to a minimal environment, or to replace in it.
    pub(crate) environment: Vec<(String, OsString)>,
    /// Files and folders it may read and execute, beyond itself and the system's.
    pub(crate) readable: Vec<PathBuf>,
    /// Whether it may start processes. Threads are always allowed.
    pub(crate) may_fork: bool,
    /// Whether it maps far more memory than it uses, as the JVM and AddressSanitizer do.
    pub(crate) reserves_address_space: bool,
    /// Whether the permissions above are enforced. Limits apply either way.
    pub(crate) contained: bool,
}

impl Launch {
    pub(super) fn program(&self) -> Result<&Path> {
        let program = Path::new(
            self.command
                .first()
                .ok_or_else(|| anyhow!("the command to run is empty"))?,
        );
        ensure!(
            program.is_absolute(),
            "the program {} needs an absolute path",
            program.display()
        );
        Ok(program)
    }

    /// Every variable the program sees. The user's own may hold secrets, so they are left out.
    pub(super) fn variables(&self, scratch: &Path) -> BTreeMap<String, OsString> {
        let mut variables = BTreeMap::new();
        let mut set = |name: &str, value: OsString| variables.insert(name.to_owned(), value);
        if cfg!(windows) {
            // Windows has no standard search path, and its libraries fail to load without `SystemRoot`.
            for name in ["PATH", "SystemRoot"] {
                set(name, std::env::var_os(name).unwrap_or_default());
            }
            set("TEMP", scratch.into());
        } else {
            set("PATH", "/usr/local/bin:/usr/bin:/bin".into());
        }
        set("LANG", "C.UTF-8".into());
        set("HOME", scratch.into());
        set("TMPDIR", scratch.into());
        // The leak checker traces its own process, which containment forbids.
        set("LSAN_OPTIONS", "detect_leaks=0".into());
        variables.extend(self.environment.iter().cloned());
        variables
    }
}
