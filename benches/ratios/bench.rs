//! A scratch folder in which shell commands are timed.

use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use tempfile::TempDir;

/// Each time is the least of this many runs.
pub(crate) const RUNS: usize = 3;

pub(crate) struct Bench(TempDir);

pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) fn quote(path: &Path) -> Result<String> {
    Ok(shlex::try_quote(&std::path::absolute(path)?.to_string_lossy())?.into_owned())
}

/// The least number of seconds that `work` takes, with `prepare` run untimed before each attempt.
pub(crate) fn least_time(
    runs: usize,
    prepare: impl Fn() -> Result<()>,
    work: impl Fn() -> Result<()>,
) -> Result<f64> {
    (0..runs).try_fold(f64::MAX, |least, _| {
        prepare()?;
        let start = Instant::now();
        work().map(|()| least.min(start.elapsed().as_secs_f64()))
    })
}

impl Bench {
    pub(crate) fn new() -> Result<Self> {
        Ok(Self(TempDir::new()?))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs a script in which `$CW` is casewright, and returns what it prints.
    pub(crate) fn run(&self, script: &str) -> Result<String> {
        let mut shell = Command::new("bash");
        shell.args(["-e", "-c", script]).current_dir(self.0.path());
        let output = shell
            .env("CW", env!("CARGO_BIN_EXE_casewright"))
            .env("CASEWRIGHT_CACHE", self.path("cache"))
            // Remembered outcomes would leave nothing to time.
            .env("CASEWRIGHT_FRESH", "1")
            .output()?;
        ensure!(
            output.status.success(),
            "`{script}` failed:\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    pub(crate) fn time(&self, prepare: &str, script: &str) -> Result<f64> {
        self.least_of(RUNS, prepare, script)
    }

    pub(crate) fn least_of(&self, runs: usize, prepare: &str, script: &str) -> Result<f64> {
        least_time(
            runs,
            || self.run(prepare).map(drop),
            || self.run(script).map(drop),
        )
    }

    pub(crate) fn compile(&self, source: &Path, flags: &str, name: &str) -> Result<()> {
        self.run(&format!(
            "g++ -O2 -w -static {flags} -o {name} {}",
            quote(source)?
        ))
        .map(drop)
    }

    /// A problem with this format, whose solution is never run.
    pub(crate) fn problem(&self, name: &str, format: &str, version: u32) -> Result<()> {
        let manifest = format!(
            "version = {version}\nname = '{name}'\nreference = 'none.c'\nlimits = {{ time = 1, memory = 64 }}\n\
             groups = [{{ name = 'all', tests = [{{ generate = 'random' }}] }}]"
        );
        std::fs::create_dir(self.path(name))?;
        [
            ("problem.toml", manifest.as_str()),
            ("input.format", format),
            ("none.c", ""),
        ]
        .into_iter()
        .try_for_each(|(file, text)| Ok(std::fs::write(self.path(name).join(file), text)?))
    }

    /// A copy of castle-defense with `count` random tests, and this reference alone.
    pub(crate) fn random_castles(&self, name: &str, count: usize, reference: &str) -> Result<()> {
        self.run(&format!("$CW new {name} --from castle-defense"))?;
        let path = self.path(name).join("problem.toml");
        let mut manifest: toml::Table = std::fs::read_to_string(&path)?.parse()?;
        let changes = format!(
            "reference = '{reference}'
             solutions = []
             groups = [
               {{ name = 'samples', tests = [{{ generate = 'random N=3' }}] }},
               {{ name = 'all', tests = [{{ generate = 'random', count = {} }}] }},
             ]",
            count - 1
        );
        manifest.extend(changes.parse::<toml::Table>()?);
        Ok(std::fs::write(path, toml::to_string(&manifest)?)?)
    }
}
