//! Runs a program by way of a server, which spares a search most of the cost of starting it.
//!
//! Only a short run that ends cleanly is taken from a server. Anything else is run again in the
//! ordinary way, so every crash, time-out and message comes from there.

use super::compile::build_time_key;
use super::run::{Call, Finished, Process, read_results};
use super::runtime::Runtime;
use super::{Environment, Program};
use crate::digest::key;
use crate::process::{self, Ending, Invocation, Launch, Limits, Server};
use anyhow::Result;
use parking_lot::{Mutex, MutexGuard};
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

/// The servers of one build.
#[derive(Default)]
pub(super) struct Servers {
    /// Set once the server is built, or has turned out not to build.
    launch: OnceLock<Option<Launch>>,
    ordinary_runs: AtomicUsize,
    /// How many of those make it pay to build the server.
    patience: OnceLock<usize>,
    is_building: AtomicBool,
    idle: Mutex<Vec<(Invocation, Server)>>,
}

/// How one program has done on its servers.
#[derive(Default)]
pub(super) struct Warmth {
    served: AtomicUsize,
    failed: AtomicUsize,
    is_distrusted: AtomicBool,
}

impl Servers {
    /// For a build that has its server in it.
    pub(super) fn of(launch: Launch) -> Self {
        Self {
            launch: Some(launch).into(),
            ..Self::default()
        }
    }

    pub(super) fn idle(&self) -> MutexGuard<'_, Vec<(Invocation, Server)>> {
        self.idle.lock()
    }

    fn take(&self, invocation: &Invocation) -> Option<Server> {
        let mut idle = self.idle();
        let fitting = (0..idle.len()).filter(|&index| idle[index].0 == *invocation);
        let index = fitting.max_by_key(|&index| idle[index].1.is_near())?;
        Some(idle.remove(index).1)
    }

    fn put_back(&self, invocation: Invocation, server: Server) {
        let mut idle = self.idle();
        idle.push((invocation, server));
        if idle.len() > MAX_IDLE.max(2 * rayon::current_num_threads()) {
            idle.remove(0);
        }
    }
}

impl Program {
    /// Whether a server has made any of its runs.
    pub fn is_warm(&self) -> bool {
        self.warmth.served.load(Relaxed) > 0
    }

    /// Whether a run on this input may be a warm one.
    pub fn may_run_warm(&self, input: &[u8]) -> bool {
        self.is_warm() && input.len() <= MAX_BYTES && !self.warmth.is_distrusted.load(Relaxed)
    }

    /// Makes all its later runs ordinary ones, since a warm one has differed.
    pub fn distrust_server(&self) {
        if self.is_warm() && !self.warmth.is_distrusted.swap(true, Relaxed) {
            tracing::debug!("a warm run of {} differed from an ordinary one", self.label);
        }
    }

    /// `None` if the run has to be an ordinary one.
    pub(super) fn run_warm(
        &self,
        process: &Process,
        call: Call<'_>,
        limits: &Limits,
    ) -> Result<Option<Finished>> {
        let Warmth {
            served,
            failed,
            is_distrusted,
        } = &self.warmth;
        let size = call.stdin.len() + call.files.iter().map(|it| it.1.len()).sum::<usize>();
        let is_worth_it = size <= MAX_BYTES
            && !is_distrusted.load(Relaxed)
            && failed.load(Relaxed) < TOLERANCE.max(served.load(Relaxed) / TOLERANCE);
        let env = call.warm.filter(|_| is_worth_it);
        let Some(launch) = env.and_then(|env| self.server_launch(process, env)) else {
            return Ok(None);
        };
        let (servers, invocation) = (&process.servers, call.invocation(0));
        let limits = Limits {
            cpu: limits.cpu.min(MAX_TIME),
            ..process.allowed(limits)
        };
        let start = || Server::start(launch, &invocation, &limits);
        let mut server = servers.take(&invocation).map_or_else(start, Ok)?;
        process.lay_out(server.runner(), call)?;
        let run = server.run(self.variant, call.stdin, &limits)?;
        let is_failure = run.as_ref().is_none_or(|run| run.ending == Ending::OverCpu);
        [served, failed][usize::from(is_failure)].fetch_add(1, Relaxed);
        let Some(run) = run else {
            return Ok(None);
        };
        let results = read_results(server.runner().scratch(), call.results)?;
        server.clear()?;
        servers.put_back(invocation, server);
        // 42 is how programs written for Kattis say yes.
        let is_clean = matches!(run.ending, Ending::Exited(0 | 42));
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
        let built = env.compile_origin(process.origin.clone(), Runtime::Server);
        if let (Err(error), false) = (&built, process::interrupted()) {
            tracing::debug!("no server for {}: {error:#}", self.label);
        }
        env.cache.remember(known, &built.is_ok());
        let launch = built
            .ok()
            .and_then(|it| it.process()?.servers.launch.get()?.clone());
        servers.launch.get_or_init(|| launch).as_ref()
    }
}
