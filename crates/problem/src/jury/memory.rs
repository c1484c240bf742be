//! Remembers the two halves of an outcome apart: what a solution printed, and what the checker said of an output.
//!
//! A new checker then runs no solution again, solutions that print the same are checked once, and the run that made
//! an answer is also the reference's run on that test.

use super::{Case, Check, Jury, JuryResult};
use crate::problem::ProgramSpec;
use casewright_run::digest::{Digest, key};
use casewright_run::process::{Ending, Limits, Run};
use casewright_run::program::Program;
use serde::{Deserialize, Serialize};
use std::time::{Duration, SystemTime};

/// A solution that is meant to be too slow may run this many times the limit, to show by how much.
pub(crate) const OVERTIME: f64 = 2.0;
/// A run that takes more than this share of its time or its memory is near that limit.
const FAR_FROM_LIMIT: f64 = 0.6;
/// A shorter run is made again about as fast as it is looked up.
const TRIVIAL: Duration = Duration::from_millis(5);
/// In bytes. A longer output is not worth its room.
const MAX_OUTPUT: usize = 32 << 20;

/// Whether results may be taken from earlier runs. Fresh ones are not kept, but can make those forgotten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Fresh,
    Remembered,
}

/// What a case needs for its runs to be remembered.
#[derive(Clone, Copy)]
pub(crate) struct Memory {
    pub(crate) input: Digest,
    pub(crate) freshness: Freshness,
}

/// Whether the next such run is sure to stay within the limits too.
pub(crate) fn is_far_from(limits: &Limits, seconds: f64, memory: u64) -> bool {
    let shares = [
        seconds / limits.cpu.as_secs_f64(),
        memory as f64 / limits.memory as f64,
    ];
    shares.iter().all(|share| *share < FAR_FROM_LIMIT)
}

/// Whether the next such run is sure to be too slow too.
pub(crate) fn is_far_past(limits: &Limits, seconds: f64) -> bool {
    seconds >= OVERTIME * limits.cpu.as_secs_f64()
}

#[derive(Serialize, Deserialize)]
struct KeptRun {
    ending: Ending,
    cpu: Duration,
    peak_memory: u64,
    output: Digest,
    /// [`Jury::sitting`], when it ran.
    sitting: SystemTime,
}

/// The place of one run of a solution in the cache.
pub(crate) struct RunSlot<'a> {
    jury: &'a Jury<'a>,
    key: Digest,
    freshness: Freshness,
    /// The problem's own, without overtime.
    limits: Limits,
}

impl RunSlot<'_> {
    /// The run, and whether an earlier command made it.
    pub(crate) fn recall(&self) -> Option<(Run, bool)> {
        if self.freshness == Freshness::Fresh {
            return None;
        }
        let cache = &self.jury.env.cache;
        let kept: KeptRun = cache.fact(self.key)?;
        let run = Run {
            ending: kept.ending,
            cpu: kept.cpu,
            peak_memory: kept.peak_memory,
            stdout: cache.blob(kept.output)?,
            stderr: Vec::new(),
        };
        Some((run, kept.sitting != self.jury.sitting))
    }

    /// A fresh run is not kept, since a class would fill the cache with its outputs.
    pub(crate) fn remember(&self, run: &Run) {
        let (cache, seconds) = (&self.jury.env.cache, run.cpu.as_secs_f64());
        let is_clear = match run.ending {
            Ending::Exited(0) => is_far_from(&self.limits, seconds, run.peak_memory),
            Ending::OverCpu => is_far_past(&self.limits, seconds),
            _ => false,
        };
        let is_worth_it = run.cpu > TRIVIAL && run.stdout.len() <= MAX_OUTPUT;
        if self.freshness == Freshness::Fresh || !is_clear || !is_worth_it {
            return cache.forget(self.key);
        }
        let kept = KeptRun {
            ending: run.ending,
            cpu: run.cpu,
            peak_memory: run.peak_memory,
            output: Digest::of(&run.stdout),
            sitting: self.jury.sitting,
        };
        if cache.put_blob(kept.output, &run.stdout).is_ok() {
            cache.remember(self.key, &kept);
        }
    }
}

impl Jury<'_> {
    /// `None` where a run may depend on more than its key covers, or leaves more than its standard output.
    fn memory_of(&self, case: Case<'_>) -> Option<Memory> {
        let task = &self.problem.task;
        let is_fit = self.env.is_contained() && !task.has_dialogue() && task.output_file.is_none();
        case.memory.filter(|_| is_fit)
    }

    pub(crate) fn slot_of_run(
        &self,
        program: &Program,
        case: Case<'_>,
        limits: &Limits,
    ) -> Option<RunSlot<'_>> {
        let memory = self.memory_of(case).filter(|_| !program.is_linked())?;
        let problem = self.problem;
        let runs_on = problem.stated_limits.runs_past_output;
        let terms = (
            limits,
            runs_on,
            &problem.task.input_file,
            case.solution_args(),
        );
        let terms = format!("{terms:?}");
        Some(RunSlot {
            jury: self,
            key: key!("run", self.env.salt, program.identity, memory.input, terms),
            freshness: memory.freshness,
            limits: problem.limits(&program.language),
        })
    }

    /// What `checker` has said of this output before, or what `ask` says now.
    pub(super) fn recall_check(
        &self,
        checker: (&ProgramSpec, &Program),
        case: Case<'_>,
        output: &[u8],
        ask: impl FnOnce() -> JuryResult<Check>,
    ) -> JuryResult<Check> {
        let Some(memory) = self.memory_of(case) else {
            return ask();
        };
        let (spec, program) = checker;
        let group = case.group.or(self.problem.groups.last());
        let of_group = group.map(|it| (&it.checker_args, it.each_test, it.points_of_test()));
        let terms = format!("{:?}", (spec, &program.label, of_group));
        let answer = case.answer.unwrap_or_default();
        let (cache, salt) = (&self.env.cache, self.env.salt);
        let key = key!(
            "check",
            salt,
            program.identity,
            terms,
            memory.input,
            answer,
            output
        );
        if memory.freshness == Freshness::Remembered
            && let Some(check) = cache.fact(key)
        {
            return Ok(check);
        }
        let check = ask()?;
        match memory.freshness {
            Freshness::Remembered if check.next_pass.is_none() => cache.remember(key, &check),
            _ => cache.forget(key),
        }
        Ok(check)
    }
}
