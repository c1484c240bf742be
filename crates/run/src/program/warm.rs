//! Warm runs, which are made by a server: a copy of the program that stays alive and is quick to run again.
//!
//! A search has to find whatever `judge` finds, so a warm run counts only while it can be taken for an ordinary one:
//!
//! - Only a short run that ends cleanly is taken from a server. Every crash and time-out is run again ordinarily.
//! - A server that meets something which it cannot treat as an ordinary run does says so, and loses its place.
//! - [Some](super::spot_checks) clean runs are repeated ordinarily, and any difference costs the server its place too.

use super::compiler::build_time_key;
use super::run::{Call, Finished, Process, read_results};
use super::runtime::Runtime;
use super::spot_checks::SpotChecks;
use super::{Environment, Program};
use crate::digest::key;
use crate::process::{self, Ending, Invocation, Launch, Limits, Run, Served, Server};
use anyhow::Result;
use parking_lot::Mutex;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// Beyond either of these, starting is a small part of a run.
const MAX_BYTES: usize = 128 << 10;
const MAX_TIME: Duration = Duration::from_millis(100);
/// A server is given up once it has failed so many runs, and one in so many.
const TOLERANCE: usize = 8;
/// A validator has other arguments in each group, and a server for each.
const MAX_IDLE: usize = 16;
/// How programs that are written for Kattis's jury say yes.
const KATTIS_SUCCESS: Ending = Ending::Exited(42);

/// The servers of one build.
#[derive(Default)]
pub(super) struct Servers {
    /// Set once the server is built, or has turned out not to build.
    launch: OnceLock<Option<Launch>>,
    ordinary_runs: AtomicUsize,
    /// How many of those make it pay to build the server.
    patience: OnceLock<usize>,
    is_building: AtomicBool,
    pub(super) idle: Mutex<Vec<(Invocation, Server)>>,
    spot_checks: SpotChecks,
}

/// How one program has done on its servers.
#[derive(Default)]
pub(super) struct Warmth {
    served: AtomicUsize,
    failed: AtomicUsize,
    is_distrusted: AtomicBool,
}

impl Warmth {
    fn is_worth_keeping(&self) -> bool {
        let tolerated = TOLERANCE.max(self.served.load(Relaxed) / TOLERANCE);
        !self.is_distrusted.load(Relaxed) && self.failed.load(Relaxed) < tolerated
    }
}

impl Servers {
    /// For a build that has its server in it.
    pub(super) fn of(launch: Launch) -> Self {
        Self {
            launch: Some(launch).into(),
            ..Self::default()
        }
    }

    fn take(&self, invocation: &Invocation) -> Option<Server> {
        let mut idle = self.idle.lock();
        let fitting = (0..idle.len()).filter(|&index| idle[index].0 == *invocation);
        let index = fitting.max_by_key(|&index| idle[index].1.is_near())?;
        Some(idle.remove(index).1)
    }

    fn put_back(&self, invocation: Invocation, server: Server) {
        let mut idle = self.idle.lock();
        idle.push((invocation, server));
        if idle.len() > MAX_IDLE.max(2 * rayon::current_num_threads()) {
            idle.remove(0);
        }
    }
}

impl Process {
    /// Counts a warm run, and says whether to repeat it as an ordinary one.
    pub(super) fn is_check_due(&self, run: &Run) -> bool {
        let spacing = self.origin.server.map_or(1, |it| it.runs_for_each_check());
        // No verdict rests on a traced run.
        !self.is_traced && self.servers.spot_checks.is_due(run, spacing)
    }
}

impl Finished {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.run.ending == other.run.ending
            && self.run.stdout == other.run.stdout
            && self.results == other.results
    }
}

impl Program {
    /// Whether a server has made any of its runs.
    pub fn is_warm(&self) -> bool {
        self.warmth.served.load(Relaxed) > 0
    }

    /// Makes all its later runs ordinary ones, since a warm one has differed.
    pub fn distrust_server(&self) {
        if self.is_warm() && !self.warmth.is_distrusted.swap(true, Relaxed) {
            tracing::debug!("a warm run of {} differed from an ordinary one", self.label);
        }
    }

    /// A clean run on a server, if there is one to be had.
    pub(super) fn serve(
        &self,
        process: &Process,
        call: Call<'_>,
        limits: &Limits,
    ) -> Result<Option<Finished>> {
        if call.size() > MAX_BYTES || !self.warmth.is_worth_keeping() {
            return Ok(None);
        }
        let Some(launch) = call.warm.and_then(|env| self.server_launch(process, env)) else {
            return Ok(None);
        };
        let invocation = call.invocation(0);
        let mut limits = process.allowed(limits);
        limits.cpu = limits.cpu.min(MAX_TIME);
        let mut server = match process.servers.take(&invocation) {
            Some(server) => server,
            None => Server::start(launch, &invocation, &limits)?,
        };
        process.lay_out(&server.runner, call)?;
        let mut run = match server.run(self.variant, call.stdin, &limits)? {
            Served::Run(run) => run,
            Served::Lost => {
                self.warmth.failed.fetch_add(1, Relaxed);
                return Ok(None);
            }
            Served::Unfaithful => {
                self.warmth.served.fetch_add(1, Relaxed);
                self.distrust_server();
                return Ok(None);
            }
        };
        match run.ending {
            Ending::OverCpu => self.warmth.failed.fetch_add(1, Relaxed),
            _ => self.warmth.served.fetch_add(1, Relaxed),
        };
        let results = read_results(&server.runner.scratch, call.results)?;
        server.clear()?;
        process.servers.put_back(invocation, server);
        process.read_stderr(&mut run);
        let is_clean = run.ending == Ending::Exited(0)
            || (run.ending == KATTIS_SUCCESS && process.launch.may_fork);
        Ok(is_clean.then_some(Finished { run, results }))
    }

    /// Builds the server once that pays. Meanwhile the other threads go on without it.
    fn server_launch<'p>(&self, process: &'p Process, env: &Environment) -> Option<&'p Launch> {
        let servers = &process.servers;
        if let Some(launch) = servers.launch.get() {
            return launch.as_ref();
        }
        let known = key!("has a server", self.identity);
        let kind = process.origin.server?;
        let patience = *servers
            .patience
            .get_or_init(|| match env.cache.fact(known) {
                Some(true) => 0,
                _ => kind.runs_worth_a_build(env.cache.fact(build_time_key(&process.folder))),
            });
        let pays = servers.ordinary_runs.fetch_add(1, Relaxed) >= patience;
        if !pays || servers.is_building.swap(true, Relaxed) {
            return None;
        }
        let launch = match env.compile_origin(process.origin.clone(), Runtime::Server) {
            Ok(built) => {
                env.cache.remember(known, &true);
                built.process()?.servers.launch.get()?.clone()
            }
            Err(_) if process::interrupted() => None,
            Err(error) => {
                tracing::debug!("{error:#}");
                env.progress.note(&format!(
                    "{} cannot be built as a server, so the search is slower; --verbose says why",
                    self.label
                ));
                None
            }
        };
        servers.launch.get_or_init(|| launch).as_ref()
    }
}
