//! A solution stays inside its limits, and cannot reach files, processes or listeners outside.
//!
//! Most fixtures print the right answer only if what they tried was refused. They are aimed only at things that the
//! test itself creates.

#![cfg(target_os = "linux")]

use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::net::UnixDatagram;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::common::Sandbox;
use rustix::process::{Pid, Signal, kill_process};

const JUDGE: [&str; 4] = ["judge", "echo", "solution.cpp", "--json"];

/// The problem `echo`: one second, 64 MB, and one test whose answer is 7.
struct Echo(Sandbox);

impl Echo {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        sandbox.echo_problem();
        Self(sandbox)
    }

    /// Makes a fixture the solution, with a value for each macro that it leaves open.
    fn submit(&self, fixture: &str, macros: &[(&str, &str)]) -> &Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures/containment")
            .join(fixture);
        let mut lines: Vec<_> = macros
            .iter()
            .map(|(name, value)| format!("#define {name} {value}"))
            .collect();
        lines.push(fs::read_to_string(path).unwrap());
        self.0.write("solution.cpp", lines.join("\n"));
        self
    }

    fn verdict(&self) -> String {
        verdict_of(self.0.command().args(JUDGE))
    }

    fn uncontained_verdict(&self) -> String {
        verdict_of(self.0.command().args(JUDGE).arg("--uncontained"))
    }

    /// Builds the suite and returns the quoted path of one of its files, all of which hold the answer.
    fn answer_file(&self) -> String {
        let built = self.0.run(&["build", "echo"]);
        assert_eq!(built.code, 0, "{}", built.stderr);
        let files = walkdir::WalkDir::new(self.0.path().join("suites/echo/tests"))
            .into_iter()
            .map(Result::unwrap);
        let mut answers =
            files.filter(|file| fs::read(file.path()).is_ok_and(|bytes| bytes == b"7\n"));
        quoted(
            answers
                .next()
                .expect("the suite should hold the answer")
                .path(),
        )
    }
}

fn verdict_of(judge: &mut Command) -> String {
    let output = judge.output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|error| panic!("{error}: {}", String::from_utf8_lossy(&output.stderr)));
    report["solutions"][0]["verdict"]
        .as_str()
        .unwrap()
        .to_owned()
}

fn quoted(path: &Path) -> String {
    format!("{path:?}")
}

/// A child that does not outlive a failed test.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Whether a process that took this name is alive. A dead one keeps its `comm` until it is collected, but no `exe`.
fn is_running(name: &str) -> bool {
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .map(|entry| entry.path())
        .any(|process| {
            fs::read_to_string(process.join("comm")).is_ok_and(|found| found.trim_end() == name)
                && fs::read_link(process.join("exe")).is_ok()
        })
}

/// Gives up well before the `linger.cpp` fixture would end by itself.
fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        condition()
    })
}

/// Starts judging a solution that sleeps, and returns the judge and the solution's process name once it runs.
fn judge_lingering(echo: &Echo, tag: char) -> (Owned, String) {
    let name = format!("linger{tag}{}", std::process::id());
    echo.submit("linger.cpp", &[("NAME", &format!("{name:?}"))]);
    let judge = Owned(
        echo.0
            .command()
            .args(JUDGE)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    assert!(
        eventually(|| is_running(&name)),
        "the solution never started"
    );
    (judge, name)
}

#[test]
fn a_solution_cannot_read_the_answer() {
    let echo = Echo::new();
    echo.submit("read_file.cpp", &[("PATH", &echo.answer_file())]);
    assert_eq!(echo.verdict(), "AC");
}

#[test]
fn the_users_files_can_be_read_only_when_uncontained() {
    let echo = Echo::new();
    echo.submit(
        "read_file.cpp",
        &[("PATH", &quoted(&echo.0.write("notes.txt", "private")))],
    );
    assert_eq!(echo.uncontained_verdict(), "WA");
    assert_eq!(echo.verdict(), "AC");
}

#[test]
fn the_compiler_cannot_include_the_answer() {
    let echo = Echo::new();
    echo.submit("include_file.cpp", &[("PATH", &echo.answer_file())]);
    assert_eq!(echo.verdict(), "CE");
}

#[test]
fn a_solution_cannot_change_files_outside_its_folder() {
    let echo = Echo::new();
    let notes = echo.0.write("notes.txt", "private");
    let before = fs::metadata(&notes).unwrap();

    assert_eq!(
        echo.submit("change_file.cpp", &[("PATH", &quoted(&notes))])
            .verdict(),
        "AC"
    );

    let after = fs::metadata(&notes).unwrap();
    assert_eq!(fs::read_to_string(&notes).unwrap(), "private");
    assert_eq!(after.permissions(), before.permissions());
    assert_eq!(after.modified().unwrap(), before.modified().unwrap());
    assert!(!echo.0.path().join("notes.txt.new").exists());
}

#[test]
fn a_solution_can_write_in_its_own_folder() {
    assert_eq!(Echo::new().submit("use_scratch.cpp", &[]).verdict(), "AC");
}

#[test]
fn a_solution_cannot_see_the_users_environment() {
    let echo = Echo::new();
    echo.submit("read_environment.cpp", &[]);
    assert_eq!(
        verdict_of(
            echo.0
                .command()
                .args(JUDGE)
                .env("CONTAINMENT_SECRET", "private")
        ),
        "AC"
    );
}

#[test]
fn a_solution_cannot_reach_a_loopback_listener() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port().to_string();

    assert_eq!(
        Echo::new()
            .submit("connect.cpp", &[("PORT", &port)])
            .verdict(),
        "AC"
    );
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_solution_cannot_reach_a_unix_socket() {
    let echo = Echo::new();
    let path = echo.0.path().join("socket");
    let listener = UnixDatagram::bind(&path).unwrap();
    listener.set_nonblocking(true).unwrap();

    assert_eq!(
        echo.submit("connect_unix.cpp", &[("PATH", &quoted(&path))])
            .verdict(),
        "AC"
    );
    assert_eq!(
        listener.recv(&mut [0]).unwrap_err().kind(),
        ErrorKind::WouldBlock
    );
}

#[test]
fn a_solution_cannot_inspect_or_signal_another_process() {
    let mut victim = Owned(Command::new("cat").stdin(Stdio::piped()).spawn().unwrap());
    let id = victim.0.id().to_string();

    assert_eq!(
        Echo::new()
            .submit("reach_process.cpp", &[("VICTIM", &id)])
            .verdict(),
        "AC"
    );
    assert_eq!(victim.0.try_wait().unwrap(), None);
}

#[test]
fn a_solution_can_signal_itself() {
    assert_eq!(Echo::new().submit("abort.cpp", &[]).verdict(), "AC");
}

#[test]
fn a_solution_can_start_threads_but_not_processes() {
    assert_eq!(Echo::new().submit("fork.cpp", &[]).verdict(), "AC");
}

#[test]
fn threads_are_bounded() {
    assert_eq!(Echo::new().submit("many_threads.cpp", &[]).verdict(), "RE");
}

#[test]
fn an_endless_loop_is_stopped() {
    assert_eq!(Echo::new().submit("spin.cpp", &[]).verdict(), "TLE");
}

#[test]
fn output_and_files_are_bounded() {
    let echo = Echo::new();
    for stream in ["stdout", r#"std::fopen("file", "w")"#] {
        let verdict = echo
            .submit("flood.cpp", &[("STREAM", stream), ("MEGABYTES", "4096")])
            .verdict();
        assert_eq!(verdict, "OLE", "writing to {stream}");
    }
}

#[test]
fn much_standard_error_is_harmless() {
    assert_eq!(
        Echo::new()
            .submit("flood.cpp", &[("STREAM", "stderr"), ("MEGABYTES", "32")])
            .verdict(),
        "AC"
    );
}

#[test]
fn the_heap_is_bounded_however_much_is_asked_for() {
    let echo = Echo::new();
    for (megabytes, verdict) in [("48", "AC"), ("65", "MLE"), ("10000000", "MLE")] {
        assert_eq!(
            echo.submit("allocate.cpp", &[("MEGABYTES", megabytes)])
                .verdict(),
            verdict,
            "{megabytes} MB"
        );
    }
}

#[test]
fn static_arrays_count_as_memory() {
    assert_eq!(Echo::new().submit("static_array.cpp", &[]).verdict(), "MLE");
}

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    let echo = Echo::new();
    for (megabytes, verdict) in [("40", "AC"), ("100", "MLE")] {
        assert_eq!(
            echo.submit("recurse.cpp", &[("MEGABYTES", megabytes)])
                .verdict(),
            verdict,
            "{megabytes} MB"
        );
    }
}

#[test]
fn nothing_is_left_running_after_a_time_out() {
    let echo = Echo::new();
    let (mut judge, name) = judge_lingering(&echo, 't');
    assert!(eventually(|| !is_running(&name)));
    judge.0.wait().unwrap();
    assert!(!is_running(&name));
}

#[test]
fn nothing_is_left_running_after_ctrl_c() {
    let echo = Echo::new();
    let (mut judge, name) = judge_lingering(&echo, 'i');
    kill_process(Pid::from_child(&judge.0), Signal::INT).unwrap();
    assert!(!judge.0.wait().unwrap().success());
    assert!(!is_running(&name));
}

#[test]
fn nothing_is_left_running_after_the_tool_is_killed() {
    let echo = Echo::new();
    let (mut judge, name) = judge_lingering(&echo, 'k');
    judge.0.kill().unwrap();
    assert!(eventually(|| !is_running(&name)));
}
