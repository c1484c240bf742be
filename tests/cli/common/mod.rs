//! Runs the binary as a user would, in a folder and with settings of its own.

#![allow(dead_code, reason = "each test file uses a part")]

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::UNIX_EPOCH;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_casewright");

/// Tests share a cache, so that a program which many of them use is compiled once. Each build of the binary gets a new one.
static SHARED_CACHE: LazyLock<PathBuf> = LazyLock::new(|| {
    let built = fs::metadata(BINARY).unwrap().modified().unwrap();
    let stamp = built.duration_since(UNIX_EPOCH).unwrap().as_nanos();
    let caches = Path::new(env!("CARGO_TARGET_TMPDIR")).join("caches");
    let current = caches.join(stamp.to_string());
    for entry in fs::read_dir(&caches).into_iter().flatten().flatten() {
        if entry.path() != current {
            // Another process of tests may be removing it too.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    current
});

pub(crate) struct Sandbox {
    work: TempDir,
    home: TempDir,
    has_own_cache: bool,
}

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// A path in the checkout.
pub(crate) fn repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Outcome {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that `text` is somewhere in the output, on either stream.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub(crate) fn never_says(self, text: &str) -> Self {
        assert!(
            !self.stdout.contains(text) && !self.stderr.contains(text),
            "{text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// The command that it offers for seeing a failure again.
    #[track_caller]
    pub(crate) fn reproduction(&self) -> String {
        let mut lines = self.stdout.lines().chain(self.stderr.lines());
        lines
            .find_map(|line| line.trim().strip_prefix("reproduce: "))
            .expect("no command is offered")
            .into()
    }

    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}{}", self.stdout, self.stderr))
    }
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self {
            work: TempDir::new().unwrap(),
            home: TempDir::new().unwrap(),
            has_own_cache: false,
        }
    }

    /// For a test that looks into the cache, changes it, or needs it to be empty.
    pub(crate) fn with_own_cache(mut self) -> Self {
        self.has_own_cache = true;
        self
    }

    pub(crate) fn path(&self) -> &Path {
        self.work.path()
    }

    /// A folder outside the working one, which holds the user's settings.
    pub(crate) fn home(&self) -> &Path {
        self.home.path()
    }

    pub(crate) fn cache(&self) -> &Path {
        match self.has_own_cache {
            true => self.home(),
            false => &SHARED_CACHE,
        }
    }

    pub(crate) fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    #[track_caller]
    pub(crate) fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path().join(relative)).unwrap()
    }

    /// Replaces text that has to be there.
    #[track_caller]
    pub(crate) fn edit(&self, relative: &str, old: &str, new: &str) {
        let text = self.read(relative);
        assert!(text.contains(old), "no {old:?} in {relative}");
        self.write(relative, text.replacen(old, new, 1));
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(BINARY);
        command
            .current_dir(self.path())
            .env("CASEWRIGHT_CACHE", self.cache())
            // Most tests share a cache, and must not see each other's runs.
            .env("CASEWRIGHT_FRESH", "1")
            .env("XDG_CONFIG_HOME", self.home())
            .env("CASEWRIGHT_TIME_FACTOR", "");
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Outcome {
        self.feed(arguments, "")
    }

    pub(crate) fn feed(&self, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
        let mut command = self.command();
        let mut child = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command that fails early closes the pipe, which is for the test to notice by its exit code.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
        child.wait_with_output().unwrap().into()
    }

    /// Runs a line as it would be typed, with `casewright` on the PATH.
    pub(crate) fn shell(&self, line: &str) -> Outcome {
        let binaries = Path::new(BINARY).parent().unwrap();
        let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell
            .envs(
                self.command()
                    .get_envs()
                    .filter_map(|(name, value)| Some((name, value?))),
            )
            .env("PATH", path);
        shell
            .current_dir(self.path())
            .args(["-c", line])
            .output()
            .unwrap()
            .into()
    }

    /// The text of every file under a folder, by its path from there.
    pub(crate) fn files(&self, relative: &str) -> BTreeMap<String, String> {
        let root = self.path().join(relative);
        let paths = walkdir::WalkDir::new(&root)
            .into_iter()
            .map(|entry| entry.unwrap().into_path());
        let name = |path: &Path| path.strip_prefix(&root).unwrap().display().to_string();
        paths
            .filter(|path| path.is_file())
            .map(|path| (name(&path), fs::read_to_string(&path).unwrap()))
            .collect()
    }

    /// Holds the problem `twice`, whose programs are shell scripts and so need no compiler.
    pub(crate) fn with_twice() -> Self {
        let sandbox = Self::new();
        for (name, text) in sandbox.files(&repository("tests/fixtures/twice")) {
            sandbox.write(&format!("twice/{name}"), text);
        }
        sandbox
    }

    /// `twice` with its sample alone, so that a solution runs once and has to print 6.
    pub(crate) fn with_one_test() -> Self {
        let sandbox = Self::with_twice();
        let manifest = sandbox.read("twice/problem.toml");
        let (kept, _) = manifest.rsplit_once("[[groups]]").unwrap();
        sandbox.write("twice/problem.toml", kept);
        sandbox
    }

    /// Adds a top-level key to the manifest of `twice`.
    pub(crate) fn declare(&self, line: &str) {
        self.edit(
            "twice/problem.toml",
            "\n[limits]",
            &format!("{line}\n\n[limits]"),
        );
    }

    pub(crate) fn with_twice_built() -> Self {
        let sandbox = Self::with_twice();
        sandbox.run(&["build", "twice"]).exits(0);
        sandbox
    }

    /// Creates the problem `echo`, whose one test has the input and answer 7.
    pub(crate) fn echo_problem(&self) {
        let manifest = r#"version = 1
name = "echo"
reference = "echo.c"
limits = { time = 1, memory = 64 }
groups = [{ name = "tests", tests = [{ generate = "random N=7" }] }]
"#;
        self.write("echo/problem.toml", manifest);
        self.write("echo/input.format", "line N in 1..1000\n");
        self.write(
            "echo/echo.c",
            "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }\n",
        );
    }
}

/// A long run, which ends with the test whatever becomes of that.
pub(crate) struct Running(pub(crate) std::process::Child);

impl Running {
    pub(crate) fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut command = sandbox.command();
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(command.args(arguments).spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
