//! The accepted solutions vote on each new test. One objection keeps it out of the suite.

use crate::candidates::Candidate;
use crate::context::Context;
use crate::deadline::Deadline;
use crate::dispute::Dispute;
use crate::effort::Effort;
use crate::faults::Deferred;
use crate::solver::Solver;
use crate::space::group_at;
use anyhow::Result;
use casewright_problem::judge::Entrant;
use casewright_problem::jury::{Jury, JuryFault};
use casewright_problem::task::{self, Outcome};
use casewright_problem::{Expected, Solution, Verdict};
use casewright_run::Error;
use casewright_run::program::Build;
use rayon::prelude::*;

/// The runs that one doubt is shrunk for.
const SHRINKING: usize = 1000;

/// The sanitizers are first tried on this many of the problem's own tests.
const TRIAL_TESTS: usize = 5;

/// How AddressSanitizer, UndefinedBehaviorSanitizer and the C++ library report a fault of a program.
/// A sanitizer that cannot start on this machine says none of them.
const SANITIZER_REPORTS: [&str; 3] = [
    "ERROR: AddressSanitizer: ",
    ": runtime error: ",
    "Assertion '",
];

/// Why an input cannot become a test.
pub(super) struct Doubt {
    cause: Cause,
    /// The solution whose output the jury has broken down on.
    judged: Option<Solver>,
    pub(super) test: Candidate,
    pub(super) reason: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    /// The solution that gives the answers fails to give one.
    NoAnswer,
    /// The voter at this index gets this verdict.
    Objection(usize, Verdict),
    /// The checker or the interactor breaks down.
    Breakdown,
}

impl From<Deferred> for Doubt {
    fn from(deferred: Deferred) -> Self {
        match deferred.judged {
            Some(solver) => Self::of_breakdown(deferred.test, solver, &deferred.fault),
            None => Self::of_no_answer(deferred.test, &deferred.fault),
        }
    }
}

impl Doubt {
    fn of_no_answer(test: Candidate, fault: &JuryFault) -> Self {
        Self {
            cause: Cause::NoAnswer,
            judged: None,
            test,
            reason: format!("The input is valid as far as the problem says, but {fault}"),
        }
    }

    fn of_breakdown(test: Candidate, judged: Solver, fault: &JuryFault) -> Self {
        Self {
            cause: Cause::Breakdown,
            reason: format!("In judging {}, {fault}", judged.name()),
            judged: Some(judged),
            test,
        }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.cause == other.cause
    }

    /// Whether an accepted solution gives another answer, or crashes.
    pub(super) fn is_dissent(&self) -> bool {
        matches!(self.cause, Cause::Objection(_, verdict) if !verdict.is_over_limit())
    }

    pub(super) fn is_about_limits(&self) -> bool {
        matches!(self.cause, Cause::Objection(_, verdict) if verdict.is_over_limit())
    }
}

struct Voter<'a> {
    declared: &'a Solution,
    solver: Solver,
    /// Whether it is built with sanitizers. Only their reports count then.
    is_sanitized: bool,
}

impl<'a> Voter<'a> {
    /// `None` if this machine cannot build it so, which a warning says unless its language has no sanitizers.
    fn compile(jury: &Jury<'a>, declared: &'a Solution, build: Build) -> Result<Option<Self>> {
        let entrant = Entrant::own(jury.problem, declared)?;
        let Some(source) = entrant.source() else {
            return Ok(None);
        };
        let is_sanitized = build == Build::Sanitized;
        if is_sanitized && !source.language(&jury.problem.languages)?.has_sanitizer() {
            return Ok(None);
        }
        if !entrant.can_run(jury) {
            return Ok(None);
        }
        let mut solver = match task::compile(jury, source, build) {
            Ok(program) => Solver::new(jury, program),
            Err(Error::Tool(error)) => return Err(error),
            Err(Error::Fault(_)) => {
                let label = &source.label;
                jury.env.progress.warn(&match is_sanitized {
                    true => format!("{label} does not compile with sanitizers, so none are used"),
                    false => format!("{label} does not compile, so it has no vote on new tests"),
                });
                return Ok(None);
            }
        };
        if is_sanitized {
            solver.limits = solver.limits.under_sanitizers();
        }
        Ok(Some(Self {
            declared,
            solver,
            is_sanitized,
        }))
    }

    /// Its objection in words, if it has one.
    fn objection(&self, outcome: &Outcome, allowed: &[Verdict]) -> Option<String> {
        let label = &self.solver.program.label;
        let verdict = outcome.verdict;
        let reason = &outcome.reason;
        if self.is_sanitized {
            return is_sanitizer_report(outcome)
                .then(|| format!("The reference {label} trips a sanitizer: {reason}"));
        }
        // A solution that is declared with a score is accepted with a part of the points too.
        let is_scored = verdict == Verdict::Partial && self.declared.score.is_some();
        if verdict.is_among(allowed) || is_scored {
            return None;
        }
        Some(if verdict.is_over_limit() {
            format!(
                "The input is valid and no accepted solution disputes its answer, but {label} \
                 is over a limit, and gets {verdict}: {reason}"
            )
        } else {
            format!("{label} is declared to be accepted, but gets {verdict}: {reason}")
        })
    }
}

/// The sanitizers' own frames fill the stack sooner, so an overflow under them shows nothing.
pub(crate) fn is_sanitizer_report(outcome: &Outcome) -> bool {
    let says = |words: &str| outcome.reason.contains(words);
    outcome.verdict == Verdict::RuntimeError
        && SANITIZER_REPORTS.into_iter().any(says)
        && !says("AddressSanitizer: stack-overflow")
}

/// The verdicts that a solution may get on a new test of a group; `None` if it has no vote there.
fn allowed_verdicts(solution: &Solution, group: Option<usize>) -> Option<&[Verdict]> {
    let declared = solution.groups.iter().find(|it| Some(it.0) == group);
    let verdicts: &[Verdict] = match declared {
        Some((_, Expected::Verdicts(verdicts))) => verdicts,
        _ => &solution.expect,
    };
    let is_trusted =
        verdicts.contains(&Verdict::Accepted) && !verdicts.contains(&Verdict::WrongAnswer);
    is_trusted.then_some(verdicts)
}

fn has_a_vote(solution: &Solution) -> bool {
    let declared = solution.groups.iter().map(|(group, _)| Some(*group));
    let mut groups = declared.chain([None]);
    groups.any(|group| allowed_verdicts(solution, group).is_some())
}

/// The accepted solutions, and the reference once more under sanitizers.
pub(super) struct Voters<'a> {
    context: &'a Context<'a>,
    voters: Vec<Voter<'a>>,
}

impl<'a> Voters<'a> {
    pub(super) fn of(context: &'a Context<'a>) -> Result<Self> {
        let jury = context.jury;
        let accepted = jury.problem.solutions.iter().filter(|it| has_a_vote(it));
        let mut builds: Vec<_> = accepted.map(|it| (it, Build::Fast)).collect();
        builds.extend(jury.problem.reference().map(|it| (it, Build::Sanitized)));
        jury.env.progress.begin("Compiling accepted solutions", 0);
        let voters = builds.into_par_iter().with_max_len(1);
        let voters = voters
            .filter_map(|(solution, build)| Voter::compile(jury, solution, build).transpose())
            .collect::<Result<_>>()?;
        let mut voters = Self { context, voters };
        voters.dismiss_noisy_sanitizers()?;
        Ok(voters)
    }

    /// A reference that trips them on the problem's own tests, as by a hash that overflows, would
    /// put every input in doubt. That is the program's fault, and says nothing of any input.
    fn dismiss_noisy_sanitizers(&mut self) -> Result<()> {
        let Some(index) = self.voters.iter().position(|it| it.is_sanitized) else {
            return Ok(());
        };
        let (context, problem) = (self.context, self.context.jury.problem);
        let is_own = |&test: &usize| problem.added_test(&problem.tests[test].name).is_none();
        for test in context.small_tests().filter(is_own).take(TRIAL_TESTS) {
            if let Some(doubt) = self.ask(index, &context.test(test)?)? {
                context.jury.env.progress.warn(&format!(
                    "new tests are not run under sanitizers, since the test {} already trips them. {}",
                    problem.tests[test].name, doubt.reason
                ));
                self.voters.remove(index);
                break;
            }
        }
        Ok(())
    }

    /// Among those that have to pass every test.
    pub(super) fn dispute(&self) -> Result<Option<Dispute>> {
        let is_plain = |it: &&Voter<'_>| !it.is_sanitized && it.declared.must_be_accepted();
        let accepted = self.voters.iter().filter(is_plain).map(|it| &it.solver);
        Dispute::among(self.context, &Vec::from_iter(accepted))
    }

    /// All that speaks against a settled test.
    pub(super) fn vote(&self, test: &Candidate) -> Result<Vec<Doubt>> {
        let indices = (0..self.voters.len()).into_par_iter().with_max_len(1);
        let doubts = indices.filter_map(|index| self.ask(index, test).transpose());
        let mut doubts = doubts.collect::<Result<Vec<_>>>()?;
        // A solution is slow only on an input that is otherwise sure.
        if !doubts.iter().all(Doubt::is_about_limits) {
            doubts.retain(|doubt| !doubt.is_about_limits());
        }
        Ok(doubts)
    }

    fn ask(&self, index: usize, test: &Candidate) -> Result<Option<Doubt>> {
        let jury = self.context.jury;
        let voter = &self.voters[index];
        let Some(allowed) = allowed_verdicts(voter.declared, test.group) else {
            return Ok(None);
        };
        let Solver {
            program, limits, ..
        } = &voter.solver;
        let doubt = |cause, reason| Doubt {
            cause,
            judged: None,
            test: test.clone(),
            reason,
        };
        match task::attempt(jury, program, test.case(jury), limits) {
            Ok(attempt) => {
                let cause = Cause::Objection(index, attempt.outcome.verdict);
                let reason = voter.objection(&attempt.outcome, allowed);
                Ok(reason.map(|reason| doubt(cause, reason)))
            }
            Err(Error::Tool(error)) => Err(error),
            // The ordinary build of the reference meets the same fault.
            Err(Error::Fault(_)) if voter.is_sanitized => Ok(None),
            Err(Error::Fault(fault)) => {
                let judged = voter.solver.clone();
                Ok(Some(Doubt::of_breakdown(test.clone(), judged, &fault)))
            }
        }
    }

    /// The same doubt on the smallest input found. One about limits is left as it is, since a
    /// smaller input would only come closer to passing.
    pub(super) fn shrink(&self, doubt: Doubt, deadline: Deadline) -> Result<Doubt> {
        if doubt.is_about_limits() {
            return Ok(doubt);
        }
        let jury = self.context.jury;
        let raises_it = |test: Candidate| {
            let again = self.raise_again(&doubt, test)?;
            let Some(again) = again.filter(|it| it.is_like(&doubt)) else {
                return Ok(None);
            };
            // So far only a warm run has validated it.
            let group = group_at(jury.problem, again.test.group);
            let is_valid = jury.run_validators(&again.test.input, group)?.is_ok();
            Ok(is_valid.then_some(again))
        };
        let space = self.context.space_of(doubt.test.group);
        let effort = Effort::until(deadline).of(SHRINKING);
        let smaller = space.shrink(&doubt.test.input, effort, raises_it)?;
        Ok(smaller.unwrap_or(doubt))
    }

    /// Answers a new input, and asks only the program that had this cause for doubt.
    fn raise_again(&self, doubt: &Doubt, test: Candidate) -> Result<Option<Doubt>> {
        let answer = match self.context.answer_anew(&test) {
            Ok(answer) => answer,
            Err(error) => return Ok(Some(Doubt::of_no_answer(test, &error.into_fault()?))),
        };
        let Some(test) = answer.map(|answer| test.answered(answer)) else {
            return Ok(None);
        };
        match (doubt.cause, &doubt.judged) {
            (Cause::Objection(index, _), _) => self.ask(index, &test),
            (_, Some(judged)) => {
                let jury = self.context.jury;
                match task::attempt(jury, &judged.program, test.case(jury), &judged.limits) {
                    Ok(_) => Ok(None),
                    Err(error) => {
                        let fault = error.into_fault()?;
                        Ok(Some(Doubt::of_breakdown(test, judged.clone(), &fault)))
                    }
                }
            }
            (_, None) => Ok(None),
        }
    }
}
