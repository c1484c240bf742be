//! Adds the tests that a suite lacks: the classic ways to lose, the bounds that it misses, and
//! whatever rejects the wrong solutions and mutants that it lets through.

mod balance;
mod bounds;
mod budget;
mod cover;
mod mutation;
mod reject;
mod repair;
mod unasked;
mod warnings;
mod worst;

pub use budget::Budget;

use super::candidates::Candidate;
use super::context::Context;
use super::deadline::Deadline;
use super::declared::{judge_wrong, overrating};
use super::engine::Engine;
use super::feedback::Tracer;
use super::objectives::Survivor;
use super::save::{Question, Saver};
use super::solver::Solver;
use super::stored;
use anyhow::Result;
use budget::Allowance;
use casewright_problem::judge::{Entrant, Extent, Judge};
use casewright_problem::jury::Jury;
use casewright_problem::names::TestName;
use casewright_problem::suite::Suite;
use casewright_problem::{DEFAULT_SEED, Solution};
use casewright_run::process;
use mutation::Mutants;
use serde::Serialize;
use std::time::Duration;
use warnings::LeftOut;

/// The longest that one find is shrunk.
const SHRINKING: Duration = Duration::from_millis(1500);

#[derive(Debug, Default, Serialize)]
pub struct Hardened {
    pub added: Vec<Added>,
    /// Mutants that compile and were tested, and how many of them the suite rejects now.
    pub mutants: usize,
    pub mutants_rejected: usize,
    /// Whether time ran out before every mutant was tested.
    pub mutants_left: bool,
    /// Solutions that do not do as declared, bounds that are missed, and empty groups.
    pub open: Vec<String>,
    /// All that are open, whichever run has asked them.
    pub questions: Vec<Question>,
}

#[derive(Debug, Serialize)]
pub struct Added {
    pub test: TestName,
    pub about: String,
}

struct Hardener<'a> {
    context: &'a Context<'a>,
    seed: &'a str,
    engine: Engine<'a>,
    /// Of the reference.
    tracer: Option<&'a Tracer>,
    /// One for each space.
    allowances: Vec<Allowance>,
    worst_cases: worst::Due,
    left_out: LeftOut,
    saver: Saver<'a>,
    deadline: Deadline,
    survivors: Vec<Survivor>,
    /// The tests that this run has added.
    kept: Vec<Candidate>,
    mutants: Mutants<'a>,
    result: Hardened,
}

/// Saves each test as soon as it is chosen, so that an interrupted run keeps what it had found.
pub fn harden<'a>(
    context: &'a Context<'a>,
    saver: Saver<'a>,
    seed: &'a str,
    time: Duration,
    budget: Budget,
) -> Result<Hardened> {
    context.ensure_answers()?;
    let mut engine = Engine::usual(context, seed)?;
    let reference = context.reference_solver();
    if let Some(reference) = &reference {
        engine.guide_by(reference, stored::load(context, seed));
    }
    let tracer = reference.as_ref().map(Tracer::new);
    let allowance = |space| Allowance::of(budget, context, space);
    let mut hardener = Hardener {
        context,
        seed,
        engine,
        tracer: tracer.as_ref(),
        allowances: context.spaces.iter().map(allowance).collect(),
        worst_cases: worst::Due::of(context),
        left_out: LeftOut::default(),
        saver,
        deadline: Deadline::after(time),
        survivors: Vec::new(),
        kept: Vec::new(),
        mutants: Mutants::of(context)?,
        result: Hardened::default(),
    };
    match hardener.run(time / 8) {
        Err(error) if !process::interrupted() => return Err(error),
        _ => hardener.engine.warn()?,
    }
    hardener.left_out.warn(context.jury);
    stored::save(context, hardener.engine.leads());
    let surviving = hardener.survivors.iter().flat_map(|it| &it.mutant).count();
    Ok(Hardened {
        mutants: hardener.mutants.tested,
        mutants_rejected: hardener.mutants.tested - surviving,
        mutants_left: hardener.mutants.are_left(),
        questions: hardener.saver.questions()?,
        ..hardener.result
    })
}

impl Hardener<'_> {
    /// Each phase may take a share of the time then left, and ends sooner if its work is done. The
    /// rest of the time goes to rejecting wrong solutions and mutants.
    fn run(&mut self, turn: Duration) -> Result<()> {
        let deadline = self.deadline;
        let declared = self.overrated_solutions()?;
        let overrated: Vec<_> = declared.iter().map(|it| it.description.clone()).collect();
        self.add_worst_cases(deadline.share(0.4))?;
        // Building the traced reference should not count against the first subtask's turn.
        if let (Some(tracer), false) = (self.tracer, deadline.has_passed()) {
            tracer.traced(self.context.jury);
        }
        self.add_small_cases(deadline.share(1.0 / 3.0))?;
        self.add_extreme_cases(deadline.share(1.0 / 3.0))?;
        self.add_worst_cases(deadline.share(0.5))?;
        self.add_other_answers(deadline.share(0.5))?;
        self.meet_bounds(deadline.share(0.25))?;
        self.add_survivors(declared)?;
        self.reject_all(turn)?;
        self.list_empty_groups();
        self.judge_again(&overrated)
    }

    /// Testing mutants and searching against the survivors take turns, so that a short run does some of each.
    fn reject_all(&mut self, turn: Duration) -> Result<()> {
        let deadline = self.deadline;
        while !deadline.has_passed() {
            // A mutant that is made at the very end could not be searched for.
            let is_late = deadline.left() <= turn / 2;
            if !is_late {
                let survivors = self.mutants.test(deadline.within(turn))?;
                self.add_survivors(survivors)?;
            }
            if is_late || !self.mutants.are_left() {
                return self.reject_survivors(deadline);
            }
            self.reject_survivors(deadline.within(turn))?;
        }
        Ok(())
    }

    fn list_empty_groups(&mut self) {
        for group in &self.context.jury.problem.groups {
            let mut added = self.result.added.iter();
            if group.tests.is_empty() && !added.any(|it| it.test.group == group.name) {
                let gap = format!("no test was found for the group {}", group.name);
                self.result.open.push(gap);
            }
        }
    }

    /// One survivor for each group in which a declared solution does too well.
    fn overrated_solutions(&self) -> Result<Vec<Survivor>> {
        let (jury, mut survivors) = (self.context.jury, Vec::new());
        let judged = judge_wrong(jury, self.context.suite, Extent::UntilFailure)?;
        for (entrant, judgement) in judged {
            let overrating = overrating(jury.problem, &judgement);
            let Some((overrating, source)) = overrating.zip(entrant.source()) else {
                continue;
            };
            let solver = Solver::compile(jury, source)?;
            survivors.extend(overrating.groups.into_iter().map(|subtask| Survivor {
                solver: solver.clone(),
                subtask,
                description: entrant.name().into(),
                mutant: None,
            }));
        }
        Ok(survivors)
    }

    /// Only the suite as it is now can say whether a score has come down far enough, or too far.
    /// The solutions that are simply accepted have voted on each new test.
    fn judge_again(&mut self, overrated: &[String]) -> Result<()> {
        let has_grown = !self.result.added.is_empty();
        let was_overrated = |entrant: &Entrant<'_>| overrated.contains(&entrant.name().into());
        let may_differ = |it: &Solution| {
            has_grown && (!it.must_be_accepted() || it.score.is_some() || !it.groups.is_empty())
        };
        let problem = self.context.jury.problem.reload()?;
        let jury = Jury::new(&problem, self.context.jury.env);
        let mut entrants = Entrant::declared(&jury)?;
        entrants.retain(|it| was_overrated(it) || it.declared.is_some_and(may_differ));
        entrants.retain(|it| it.missing_tool(&jury).is_none());
        if entrants.is_empty() {
            return Ok(());
        }
        let suite = Suite::so_far(&jury, DEFAULT_SEED)?;
        let judgements = Judge::new(&jury, &suite, Extent::UntilFailure).judge_all(&entrants)?;
        for (entrant, judgement) in entrants.iter().zip(judgements) {
            let name = entrant.name();
            if was_overrated(entrant)
                && let Some(overrating) = overrating(&problem, &judgement)
            {
                let gap = format!("{name} still {}", overrating.what);
                self.result.open.push(gap);
                continue;
            }
            let surprises = judgement.surprises.iter();
            for expected in surprises.filter_map(|it| judgement.expectation(&problem, it)) {
                let gap = format!("{name} does not do as declared: expected {expected}");
                self.result.open.push(gap);
            }
        }
        Ok(())
    }

    /// `test.group` must be the group that it is to join. Returns whether the suite has it now.
    fn keep(&mut self, test: Candidate, stem: &str, about: String) -> Result<bool> {
        // A reference may fail in an ordinary run where it has passed on its server.
        let Some(test) = self.context.settle(test)? else {
            return Ok(false);
        };
        if !self.saver.has(&test) {
            let Some(name) = self.saver.write(&test, stem, &about)? else {
                return Ok(false);
            };
            let progress = &self.context.jury.env.progress;
            progress.note(&format!("added {name}"));
            self.result.added.push(Added { test: name, about });
        }
        self.kept.push(test);
        Ok(true)
    }
}
