//! Searches for valid inputs that tell more about the declared solutions than the suite does.

use super::Rejection;
use crate::candidates::{Candidate, Candidates, Schedule};
use crate::context::Context;
use crate::deadline::Deadline;
use crate::effort::Effort;
use crate::engine::Engine;
use crate::failure::{Failure, Trial};
use crate::faults::{Deferred, keep_input};
use crate::objectives::{Survivor, rejections, remove_at};
use crate::solver::Solver;
use crate::space::group_at;
use anyhow::Result;
use casewright_problem::Verdict;
use casewright_problem::judge::Entrant;
use casewright_run::files::shell_word;
use rayon::prelude::*;
use serde::Serialize;
use std::time::Duration;

/// The share of the time that goes to small inputs. The rest goes to this many worst cases.
const SMALL_SHARE: f64 = 0.7;
const WORST_CASES: usize = 16;
/// The runs that one find is shrunk for, and the longest that this takes.
const SHRINKING: usize = 1000;
const SHRINKING_TIME: Duration = Duration::from_secs(10);
/// A command spells out an input of up to this many bytes.
const SPELLED_BYTES: usize = 200;

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
}

/// A solution that the search looks for a failure of.
struct Suspect {
    survivor: Survivor,
    /// How it does too well, if it is declared wrong.
    overrated: Option<String>,
}

impl Hole {
    /// Searches for `time`. `wrong` says how the wrong solutions do on the suite.
    pub fn search(context: &Context<'_>, wrong: &[Rejection], time: Duration) -> Result<Vec<Self>> {
        let mut suspects = suspects(context, wrong)?;
        if suspects.is_empty() || !context.has_answers() || context.widest().structure.is_none() {
            return Ok(Vec::new());
        }
        let (seed, widest) = (&context.suite.lock.seed, context.widest());
        let nothing: Candidates<'_> = Box::new(|_| Ok(None));
        let worst = Schedule::AT_ONCE.patterns(widest, widest.worst_cases(WORST_CASES), nothing);
        let searches = [
            (
                Engine::usual(context, seed)?.with_tight_inputs(),
                SMALL_SHARE,
            ),
            (
                Engine::new(context, seed, worst).limited_to(WORST_CASES),
                1.0 - SMALL_SHARE,
            ),
        ];
        let mut holes = Vec::new();
        for (mut engine, share) in searches {
            let mut effort = Effort::until(Deadline::after(time.mul_f64(share)));
            while !suspects.is_empty() {
                context.jury.env.progress.begin("Searching for holes", 0);
                let survivors = Vec::from_iter(suspects.iter().map(|it| it.survivor.clone()));
                let failures = rejections(&mut engine, &survivors, &mut effort)?;
                if failures.is_empty() {
                    break;
                }
                let found = failures.par_iter();
                let found =
                    found.map(|(index, it)| Self::of_failure(context, &suspects[*index], it));
                holes.extend(found.collect::<Result<Vec<_>>>()?.into_iter().flatten());
                remove_at(
                    &mut suspects,
                    &Vec::from_iter(failures.iter().map(|it| it.0)),
                );
            }
        }
        for deferred in context.faults.take() {
            holes.extend(Self::of_fault(context, deferred)?);
        }
        holes.sort_by_key(Self::rank);
        Ok(holes)
    }

    /// The least is the most worth a look.
    pub fn rank(&self) -> impl Ord + use<> {
        (!self.confirmed, self.kind, self.bytes)
    }

    /// `None` if the failure does not repeat, or the suite shows one too.
    fn of_failure(
        context: &Context<'_>,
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
                    what += &format!(". The answer is that of {}", reference.name());
                }
                (kind, what)
            }
        };
        Self::new(context, kind, what, label, &failure.candidate).map(Some)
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
        })
    }
}

/// The accepted solutions other than the one that answers, and the wrong ones that do too well.
fn suspects(context: &Context<'_>, wrong: &[Rejection]) -> Result<Vec<Suspect>> {
    let jury = context.jury;
    let answering = context.reference_solver().map(|it| it.name());
    let suspect = |entrant: &Entrant<'_>| {
        let rejection = wrong.iter().find(|it| it.source == entrant.name());
        let overrated = rejection.and_then(|it| it.overrated.clone());
        let is_accepted = entrant.declared.is_some_and(|it| it.must_be_accepted())
            && rejection.is_none()
            && answering.as_deref() != Some(entrant.label());
        let source = entrant.source()?;
        if !(is_accepted || overrated.is_some()) || !entrant.can_run(jury) {
            return None;
        }
        let survivor = Survivor {
            // One that does not compile has no part in this.
            solver: Solver::compile(jury, source).ok()?,
            subtask: rejection.and_then(|it| it.weak_group),
            description: entrant.name().into(),
            mutant: None,
        };
        Some(Suspect {
            survivor,
            overrated,
        })
    };
    let entrants = Entrant::declared(jury)?;
    Ok(entrants
        .par_iter()
        .with_max_len(1)
        .filter_map(suspect)
        .collect())
}

fn fails_suite(context: &Context<'_>, solver: &Solver) -> Result<bool> {
    for test in context.tests() {
        if !matches!(solver.try_on(context, context.test(test)?)?, Trial::Passed) {
            return Ok(true);
        }
    }
    Ok(false)
}
