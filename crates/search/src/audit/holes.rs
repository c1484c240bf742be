//! Searches for valid inputs that tell more about the declared solutions than the suite does.

use super::Rejection;
use super::suspects::{Suspect, against_reference, suspects};
use crate::candidates::{Candidate, Candidates, Schedule, large};
use crate::context::Context;
use crate::deadline::Deadline;
use crate::effort::Effort;
use crate::engine::Engine;
use crate::failure::{Failure, Trial};
use crate::faults::{Deferred, keep_input};
use crate::objectives::rejections;
use crate::solver::Solver;
use crate::space::group_at;
use anyhow::Result;
use casewright_problem::Verdict;
use casewright_run::files::shell_word;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use std::time::Duration;

/// Inputs of this many bytes make most sums overflow, and a native program still takes only milliseconds.
const MEDIUM_BYTES: usize = 256 << 10;
const WORST_CASES: usize = 16;
/// The runs that one find is shrunk for, and the longest that this takes.
const SHRINKING: usize = 1000;
const SHRINKING_TIME: Duration = Duration::from_secs(10);
/// A command spells out an input of up to this many bytes.
const SPELLED_BYTES: usize = 200;

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum HoleKind {
    /// An accepted solution gives a wrong answer or crashes.
    AcceptedFails,
    /// The reference crashes, or the checker breaks down.
    JuryFails,
    /// A solution that is declared wrong does too well on the suite.
    WrongPasses,
    /// An accepted solution is over the time or memory limit.
    AcceptedOverLimit,
}

/// A valid input that shows something which the suite does not.
#[derive(Debug, Serialize)]
pub struct Hole {
    pub kind: HoleKind,
    pub what: String,
    /// Whether the problem's own format or validators vouch for the input, and not just a guess.
    pub confirmed: bool,
    /// The length of the input.
    pub bytes: usize,
    /// The input, if it is short.
    pub input: Option<String>,
    /// Shows the hole again.
    pub command: String,
    /// The label of the program that it speaks against.
    #[serde(skip)]
    culprit: String,
}

/// One search, on inputs of one size.
struct Stage<'a> {
    engine: Engine<'a>,
    /// Of the whole time.
    share: f64,
    /// Whether slower languages are left out, if there is a choice, so that many more inputs are tried.
    prefers_native: bool,
}

impl<'a> Stage<'a> {
    fn all(context: &'a Context<'a>) -> Result<[Self; 3]> {
        let (seed, widest) = (&context.suite.lock.seed, context.widest());
        let nothing: Candidates<'_> = Box::new(|_| Ok(None));
        let worst = Schedule::AT_ONCE.patterns(widest, widest.worst_cases(WORST_CASES), nothing);
        Ok([
            Self {
                engine: Engine::usual(context, seed)?.with_tight_inputs(),
                share: 0.5,
                prefers_native: false,
            },
            Self {
                engine: Engine::new(context, seed, large(context, MEDIUM_BYTES)?),
                share: 0.25,
                prefers_native: true,
            },
            Self {
                engine: Engine::new(context, seed, worst).limited_to(WORST_CASES),
                share: 0.25,
                prefers_native: false,
            },
        ])
    }
}

impl Hole {
    /// Searches for `time`. `wrong` says how the wrong solutions do on the suite.
    pub fn search(context: &Context<'_>, wrong: &[Rejection], time: Duration) -> Result<Vec<Self>> {
        let suspects = suspects(context, wrong)?;
        let has_inputs = context.widest().structure.is_some() || !context.stock.is_empty();
        if suspects.is_empty() || !context.has_answers() || !has_inputs {
            return Ok(Vec::new());
        }
        let mut holes = Vec::new();
        let mut open = Vec::from_iter(0..suspects.len());
        for mut stage in Stage::all(context)? {
            let mut effort = Effort::until(Deadline::after(time.mul_f64(stage.share)));
            let is_choosy = stage.prefers_native && open.iter().any(|&it| suspects[it].is_native);
            let takes_part = |&index: &usize| !is_choosy || suspects[index].is_native;
            while let tried @ [_, ..] = &open.iter().copied().filter(takes_part).collect_vec()[..] {
                context.jury.env.progress.begin("Searching for holes", 0);
                let survivors =
                    Vec::from_iter(tried.iter().map(|&it| suspects[it].survivor.clone()));
                let failures = rejections(&mut stage.engine, &survivors, &mut effort)?;
                if failures.is_empty() {
                    break;
                }
                let hole = |(place, failure): &(usize, Failure)| {
                    Self::of_failure(context, &suspects, &suspects[tried[*place]], failure)
                };
                let found = failures.par_iter().map(hole).collect::<Result<Vec<_>>>()?;
                holes.extend(found.into_iter().flatten());
                open.retain(|&index| failures.iter().all(|(place, _)| tried[*place] != index));
            }
        }
        for deferred in context.faults.take() {
            holes.extend(Self::of_fault(context, deferred)?);
        }
        holes.sort_by_key(Self::rank);
        let distinct = holes
            .into_iter()
            .unique_by(|it| (it.kind, it.culprit.clone()));
        Ok(distinct.collect())
    }

    /// The least is the most worth a look.
    pub fn rank(&self) -> impl Ord + use<> {
        (!self.confirmed, self.kind, self.bytes)
    }

    /// `None` if the failure does not repeat, or the suite shows one too.
    fn of_failure(
        context: &Context<'_>,
        suspects: &[Suspect],
        suspect: &Suspect,
        failure: &Failure,
    ) -> Result<Option<Self>> {
        let solver = &suspect.survivor.solver;
        let experiment = |candidate| solver.try_on(context, candidate);
        let mut failure = failure.clone();
        if !failure.is_timeout() {
            let space = context.space_of(failure.candidate.group);
            let effort = Effort::until(Deadline::after(SHRINKING_TIME)).of(SHRINKING);
            failure = failure.shrunk(space, &experiment, effort)?;
        }
        if !failure.repeats(&experiment)? {
            return Ok(None);
        }
        let (label, outcome) = (&failure.program, &failure.outcome);
        let gets = format!("gets {}: {}", outcome.verdict, outcome.reason);
        let (kind, what) = match &suspect.overrated {
            Some(how) => (
                HoleKind::WrongPasses,
                format!("{label} {how}, but here it {gets}"),
            ),
            None if fails_suite(context, solver)? => return Ok(None),
            None => {
                let kind = match outcome.verdict {
                    Verdict::TimeLimit | Verdict::MemoryLimit => HoleKind::AcceptedOverLimit,
                    _ => HoleKind::AcceptedFails,
                };
                let mut what = format!("{label} passes every test, but here it {gets}");
                if let Some(reference) = context.reference_solver()
                    && outcome.verdict == Verdict::WrongAnswer
                {
                    if let Some(count) = against_reference(context, suspects, &failure)? {
                        return Self::of_outvoted(context, &reference, count, &failure).map(Some);
                    }
                    what += &format!(". The answer is that of {}", reference.name());
                }
                (kind, what)
            }
        };
        Self::new(context, kind, what, label, &failure.candidate).map(Some)
    }

    /// `failure` is that of one of the `count` solutions that agree with each other.
    fn of_outvoted(
        context: &Context<'_>,
        reference: &Solver,
        count: usize,
        failure: &Failure,
    ) -> Result<Self> {
        let Failure {
            program,
            outcome,
            candidate,
            ..
        } = failure;
        let culprit = reference.name();
        let what = format!(
            "{culprit} passes every test, but here {count} other accepted solutions agree on \
             another answer. Against it, {program} gets WA: {}",
            outcome.reason
        );
        let hole = Self::new(context, HoleKind::AcceptedFails, what, program, candidate)?;
        Ok(Self { culprit, ..hole })
    }

    /// `None` unless ordinary runs meet the fault too.
    fn of_fault(context: &Context<'_>, deferred: Deferred) -> Result<Option<Self>> {
        let jury = context.jury;
        let Some(solver) = deferred.judged.or_else(|| context.reference_solver()) else {
            return Ok(None);
        };
        let test = Candidate {
            answer: None,
            ..deferred.test.settled()
        };
        if jury
            .admit_unsolved(test.input.clone(), group_at(jury.problem, test.group))?
            .is_err()
        {
            return Ok(None);
        }
        solver.try_on(context, test.clone())?;
        let Some(again) = context.faults.take().pop() else {
            return Ok(None);
        };
        let label = &solver.program.label;
        let what = match again.judged {
            Some(_) => format!("In judging {label}, {}", again.fault),
            None => format!("Here {}", again.fault),
        };
        Self::new(context, HoleKind::JuryFails, what, label, &test).map(Some)
    }

    fn new(
        context: &Context<'_>,
        kind: HoleKind,
        what: String,
        solution: &str,
        test: &Candidate,
    ) -> Result<Self> {
        let problem = context.jury.problem;
        let mut command = format!(
            "casewright stress {} {}",
            problem.handle,
            shell_word(solution)
        );
        if let Some(group) = group_at(problem, test.group)
            && test.group != context.widest().group
        {
            command += &format!(" --group {}", group.name);
        }
        let text = str::from_utf8(&test.input).ok();
        let text = text.filter(|it| it.len() <= SPELLED_BYTES);
        // These would mean something else to the shell or to `printf`.
        let is_plain = |text: &&str| !text.contains(['\'', '\\', '%']);
        command = match text.filter(is_plain) {
            Some(text) => format!(
                "printf -- '{}' | {command} --input -",
                text.replace('\n', "\\n")
            ),
            None => format!(
                "{command} --input {}",
                keep_input(context.jury, &test.input)?
            ),
        };
        Ok(Self {
            kind,
            what,
            confirmed: problem.confirms_inputs(),
            bytes: test.input.len(),
            input: text.map(String::from),
            command,
            culprit: solution.into(),
        })
    }
}

fn fails_suite(context: &Context<'_>, solver: &Solver) -> Result<bool> {
    for test in context.tests() {
        if !matches!(solver.try_on(context, context.test(test)?)?, Trial::Passed) {
            return Ok(true);
        }
    }
    Ok(false)
}
