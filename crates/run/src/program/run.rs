//! Runs a compiled program, alone or against an interactor.

use super::Environment;
use super::compile::{Compiled, Origin};
use super::quick_start::QuickStart;
use super::runtime::Runtime;
use super::warm::{Servers, Warmth};
use crate::bundle::Linked;
use crate::cache::Files;
use crate::digest::{Digest, key};
use crate::files::shell_word;
use crate::process::machine::blame;
use crate::process::{self, Ending, Interaction, Invocation, Launch, Limits, Party, Run, Runner};
use crate::process::{Communication, Wiring};
use anyhow::{Context, Result};
use parking_lot::Mutex;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

/// Room for a runtime that is told the memory limit, and lets garbage fill a heap of that size.
const RUNTIME_MEMORY: u64 = 64 << 20;
/// The copy of [`Call::stdin_file`]. A program may open its input again only if that is in its working folder.
const STDIN_FILE: &str = ".stdin";

/// Something that can be run, from any number of threads at once.
pub struct Program {
    pub label: String,
    pub language: String,
    /// Covers everything that its behaviour depends on.
    pub identity: Digest,
    pub(super) body: Body,
    /// Which of the mutants in its build it is; 0 for the original.
    pub(super) variant: u32,
    pub(super) warmth: Warmth,
}

#[derive(Clone)]
pub(super) enum Body {
    Linked(Linked),
    Process(Arc<Process>),
}

pub(super) struct Process {
    pub(super) launch: Launch,
    pub(super) idle: Mutex<Vec<Runner>>,
    /// Where the cache keeps its files.
    pub(super) folder: PathBuf,
    pub(super) origin: Origin,
    pub(super) servers: Servers,
    pub(super) quick_start: QuickStart,
    pub(super) is_traced: bool,
    /// Written into its working folder for every run.
    pub(super) data: Files,
}

/// What a program is given.
#[derive(Clone, Copy, Default)]
pub struct Call<'a> {
    pub arguments: &'a [String],
    pub variables: &'a [(String, String)],
    /// Written into its working folder. A name that ends in `/` makes a folder.
    pub files: &'a [(&'a str, &'a [u8])],
    pub stdin: &'a [u8],
    /// In place of `stdin`, a file that is never held in memory. Not for a warm run.
    pub stdin_file: Option<&'a Path>,
    /// Keeps none of its standard output, however long. Not for a warm run.
    pub drops_output: bool,
    /// The files and folders to read back afterwards, if it has made them.
    pub results: &'a [&'a str],
    /// Allows a [warm](super::warm) run, for which this may have to build a server.
    pub warm: Option<&'a Environment>,
    /// Says that nobody reads its time, which allows a [quick start](super::quick_start).
    pub untimed: Option<&'a Environment>,
}

impl Call<'_> {
    /// The bytes that it hands over.
    pub(super) fn size(self) -> usize {
        let files = self.files.iter().map(|(_, bytes)| bytes.len());
        self.stdin.len() + files.sum::<usize>()
    }

    pub(super) fn invocation(self, variant: u32) -> Invocation {
        let chosen = (variant > 0).then(|| ("CASEWRIGHT_VARIANT".into(), variant.to_string()));
        Invocation {
            arguments: self.arguments.iter().map(Into::into).collect(),
            variables: self.variables.iter().cloned().chain(chosen).collect(),
            input_file: self.stdin_file.map(|_| STDIN_FILE.into()),
            drops_output: self.drops_output,
        }
    }
}

/// A run, with the files that it left.
pub struct Finished {
    pub run: Run,
    pub results: Files,
}

impl Program {
    pub(super) fn new(label: &str, language: &str, identity: Digest, body: Body) -> Self {
        Self {
            label: label.into(),
            language: language.into(),
            identity,
            body,
            variant: 0,
            warmth: Warmth::default(),
        }
    }

    pub fn is_linked(&self) -> bool {
        matches!(self.body, Body::Linked(_))
    }

    /// Lets it start processes, as the jury's own programs may.
    pub fn trusted(mut self) -> Self {
        if let Some(process) = self.own_process() {
            process.launch.may_fork = true;
        }
        self
    }

    /// Puts a file into its working folder for every run from now on.
    pub fn set_data(&mut self, name: &str, bytes: Vec<u8>) {
        if let Some(process) = self.own_process() {
            process.data.insert(name.into(), bytes);
        }
    }

    /// One of the mutants in a program that was built with a server and switches between them.
    pub fn variant(&self, variant: u32) -> Self {
        let identity = key!(self.identity, variant.to_string());
        let copy = Self::new(&self.label, &self.language, identity, self.body.clone());
        Self { variant, ..copy }
    }

    /// The shell command that opens it in a debugger, with this file as its standard input.
    pub fn debugger(&self, input: Option<&Path>) -> Result<String> {
        let process = self
            .process()
            .filter(|it| !it.origin.language.debugger.is_empty());
        let process = process.with_context(|| {
            format!("the language `{}` has no `debugger`; add one under [languages], or leave out --debug", self.language)
        })?;
        let quoted = |path: &Path| shell_word(&path.to_string_lossy());
        // GDB gives the arguments to a shell in its turn.
        let redirect = |file| {
            format!(
                "-ex {}",
                shell_word(&format!("set args < {}", quoted(file)))
            )
        };
        let words = process
            .origin
            .language
            .debugger
            .split(' ')
            .filter_map(|word| match word {
                "{input}" => input.map(redirect),
                _ => Some(word.replace("{build}", &quoted(&process.folder))),
            });
        Ok(Vec::from_iter(words).join(" "))
    }

    /// A build that leaves a [`Trace`](super::Trace); `None` if its language has none.
    pub fn traced(&self, env: &Environment) -> Option<Compiled> {
        let origin = &self.process()?.origin;
        let build = || env.compile_origin(origin.clone(), Runtime::Tracing);
        origin.can_trace().then(build)
    }

    /// Whether an untimed run of it may take another time than an ordinary one.
    pub fn can_start_quickly(&self) -> bool {
        self.process().is_some_and(Process::is_jvm)
    }

    pub fn is_traced(&self) -> bool {
        self.process().is_some_and(|process| process.is_traced)
    }

    fn own_process(&mut self) -> Option<&mut Process> {
        match &mut self.body {
            Body::Process(process) => Arc::get_mut(process),
            Body::Linked(_) => None,
        }
    }

    pub(super) fn process(&self) -> Option<&Process> {
        match &self.body {
            Body::Process(process) => Some(process),
            Body::Linked(_) => None,
        }
    }

    /// Python and Java end a crash with exit code 1, which a checker also uses for a wrong answer.
    pub fn crashed(&self, run: &Run) -> bool {
        let sign = self.process().map_or("", |it| &it.origin.language.crash);
        says(run, sign)
    }

    /// Whether it crashed in a way that no input excuses, as on a misspelt name.
    pub fn shows_bug(&self, run: &Run) -> bool {
        let language = self.process().map(|it| &it.origin.language);
        let bugs = language.map_or(&[][..], |it| &it.bugs);
        let stderr = String::from_utf8_lossy(&run.stderr);
        // Indented lines quote the source, and `None` is what a pattern gives for a wrong line.
        let mut reports = stderr
            .lines()
            .filter(|line| !line.starts_with([' ', '\t']) && !line.contains("NoneType"));
        self.crashed(run) && reports.any(|line| bugs.iter().any(|bug| line.contains(bug)))
    }

    pub fn run(&self, call: Call<'_>, limits: &Limits) -> Result<Run> {
        Ok(self.run_with_results(call, limits)?.run)
    }

    pub fn run_with_results(&self, call: Call<'_>, limits: &Limits) -> Result<Finished> {
        process::check_interrupt()?;
        match &self.body {
            Body::Linked(linked) => {
                let label = &self.label;
                tracing::debug!("run: the linked {label} {}", call.arguments.join(" "));
                let (run, results) = (call_linked(*linked, call), Files::new());
                Ok(Finished { run, results })
            }
            Body::Process(process) if let Some(quick) = process.start_quickly(call, limits)? => {
                Ok(quick)
            }
            Body::Process(process) => match self.serve(process, call, limits)? {
                Some(warm) if !process.is_check_due(&warm.run) => Ok(warm),
                warm => {
                    let ordinary = process.run(call, self.variant, limits)?;
                    if warm.is_some_and(|warm| !warm.is_like(&ordinary)) {
                        self.distrust_server();
                    }
                    Ok(ordinary)
                }
            },
        }
    }

    /// Ends the helper processes that wait for its next run, unless other variants share them.
    pub fn rest(&self) {
        if let Some(process) = self.process().filter(|_| self.variant == 0) {
            process.idle.lock().clear();
            process.servers.idle.lock().clear();
        }
    }
}

impl Process {
    /// In a new process of its own, as a judge runs it.
    pub(super) fn run(&self, call: Call<'_>, variant: u32, limits: &Limits) -> Result<Finished> {
        let mut runner = self.prepare(call)?;
        let mut run = runner.run(&call.invocation(variant), call.stdin, &self.allowed(limits))?;
        let results = self.conclude(runner, call, &mut run)?;
        Ok(Finished { run, results })
    }

    pub(super) fn allowed(&self, limits: &Limits) -> Limits {
        let mut allowed = *limits;
        if self.origin.language.run.contains("{memory}") {
            allowed.memory += RUNTIME_MEMORY;
        }
        // A runtime is told the stack limit, and needs more than that to start.
        if self.origin.language.run.contains("{stack}") {
            allowed.stack = None;
        }
        allowed
    }

    /// A runner whose working folder holds the files of `call`.
    fn prepare(&self, call: Call<'_>) -> Result<Runner> {
        let waiting = self.idle.lock().pop();
        let runner = waiting.map_or_else(|| Runner::start(&self.launch), Ok)?;
        self.lay_out(&runner, call)?;
        Ok(runner)
    }

    pub(super) fn lay_out(&self, runner: &Runner, call: Call<'_>) -> Result<()> {
        if let Some(file) = call.stdin_file {
            fs::copy(file, runner.scratch.join(STDIN_FILE)).map_err(blame)?;
        }
        let data = self.data.iter().map(|(name, bytes)| (&**name, &**bytes));
        for (name, bytes) in data.chain(call.files.iter().copied()) {
            let (folder, file) = super::split(name);
            if !folder.is_empty() {
                fs::create_dir_all(runner.scratch.join(folder)).map_err(blame)?;
            }
            if !file.is_empty() {
                fs::write(runner.scratch.join(name), bytes).map_err(blame)?;
            }
        }
        Ok(())
    }

    /// Reads the results, and keeps the runner for the next run.
    fn conclude(&self, runner: Runner, call: Call<'_>, run: &mut Run) -> Result<Files> {
        let results = read_results(&runner.scratch, call.results)?;
        if !call.results.is_empty() && !self.launch.may_fork {
            runner.scratch.try_writing()?;
        }
        runner.scratch.clear()?;
        self.idle.lock().push(runner);
        self.read_stderr(run);
        Ok(results)
    }

    /// Tidies what a run has said, and looks in it for the crash of a thread.
    pub(super) fn read_stderr(&self, run: &mut Run) {
        if !run.stderr.is_empty() {
            // A traceback should name the user's files, not their copies in the cache.
            let copies = self.folder.join("").display().to_string();
            let text = String::from_utf8_lossy(&run.stderr);
            run.stderr = text.replace(&copies, "").into();
        }
        if run.ending == Ending::Exited(0) && says(run, &self.origin.language.thread_crash) {
            run.mark_thread_crash();
        }
    }
}

fn says(run: &Run, sign: &str) -> bool {
    !sign.is_empty() && String::from_utf8_lossy(&run.stderr).contains(sign)
}

pub(super) fn read_results(folder: &Path, names: &[&str]) -> Result<Files> {
    let mut results = Files::new();
    let entries = names
        .iter()
        .flat_map(|name| walkdir::WalkDir::new(folder.join(name)).follow_root_links(false));
    for entry in entries.flatten().filter(|it| it.file_type().is_file()) {
        let name = entry.path().strip_prefix(folder)?.to_string_lossy();
        // A program may leave a file that nobody can read, which is as good as none.
        if let Ok(bytes) = fs::read(entry.path()) {
            results.insert(name.replace('\\', "/"), bytes);
        }
    }
    Ok(results)
}

/// One side of an interaction.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub program: &'a Program,
    pub call: Call<'a>,
    pub limits: &'a Limits,
    /// Whether an ending leaves the verdict open.
    pub is_success: &'a dyn Fn(Ending) -> bool,
}

/// An interaction, with the files that the interactor left.
pub struct Interacted {
    pub interaction: Interaction,
    pub results: Files,
}

impl<'a> Player<'a> {
    fn process(self) -> Result<&'a Process> {
        let process = self.program.process();
        process.context("a linked program has no standard streams to interact through")
    }

    fn party(self, process: &Process, runner: &'a mut Runner) -> Party<'a> {
        Party {
            runner,
            invocation: self.call.invocation(self.program.variant),
            limits: process.allowed(self.limits),
            is_success: self.is_success,
        }
    }
}

/// Joins the standard streams of two programs. With `record`, the dialogue is kept.
pub fn interact(interactor: Player<'_>, solution: Player<'_>, record: bool) -> Result<Interacted> {
    let jury = interactor.process()?;
    let team = solution.process()?;
    let mut jury_runner = jury.prepare(interactor.call)?;
    let mut team_runner = team.prepare(solution.call)?;
    let jury_party = interactor.party(jury, &mut jury_runner);
    let team_party = solution.party(team, &mut team_runner);
    let mut interaction = process::interact(jury_party, team_party, record)?;
    team.conclude(team_runner, solution.call, &mut interaction.solution)?;
    let results = jury.conclude(jury_runner, interactor.call, &mut interaction.interactor)?;
    Ok(Interacted {
        interaction,
        results,
    })
}

/// Joins a manager to each of the processes of a solution by two named pipes.
pub fn communicate(
    manager: Player<'_>,
    processes: &[Player<'_>],
    wiring: Wiring,
) -> Result<Communication> {
    let jury = manager.process()?;
    let mut jury_runner = jury.prepare(manager.call)?;
    let mut runners = Vec::new();
    for player in processes {
        runners.push(player.process()?.prepare(player.call)?);
    }
    let mut parties = Vec::new();
    for (player, runner) in processes.iter().zip(&mut runners) {
        parties.push(player.party(player.process()?, runner));
    }
    let jury_party = manager.party(jury, &mut jury_runner);
    let mut ended = process::communicate(jury_party, manager.call.stdin, parties, wiring)?;
    jury.conclude(jury_runner, manager.call, &mut ended.manager)?;
    for ((player, runner), run) in processes.iter().zip(runners).zip(&mut ended.processes) {
        player.process()?.conclude(runner, player.call, run)?;
    }
    Ok(ended)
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
    Run {
        ending: Ending::Exited(code),
        cpu: start.elapsed(),
        peak_memory: 0,
        stdout: stdout.into(),
        stderr: stderr.into(),
    }
}

/// What a program wrote to standard error, safe to print, on lines of its own after a message. Both ends are kept,
/// since a sanitizer gives the cause first and Python gives it last.
pub fn quote_stderr(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let line = |line: &str| {
        let start: String = line.chars().take(200).collect();
        format!("\n  | {}", start.replace(char::is_control, " "))
    };
    let mut lines: Vec<_> = text.trim().lines().collect();
    if lines.len() > 13 {
        lines.splice(8..lines.len() - 4, ["…"]);
    }
    lines.into_iter().map(line).collect()
}
