//! Adds the tests that a suite lacks: the classic ways to lose, the bounds that it misses, and
//! whatever rejects the wrong solutions and mutants that it lets through.

mod balance;
mod bounds;
mod budget;
mod cover;
mod fit;
mod reject;
mod repair;
mod unasked;
mod warnings;
mod worst;

pub use budget::Budget;

use super::candidates::{Candidate, Corpus, Mix, Recipes};
use super::context::Context;
use super::deadline::Deadline;
use super::declared::{judge_wrong, overrating};
use super::engine::Engine;
use super::feedback::Tracer;
use super::mutants::{self, Original, Status};
use super::save::Saver;
use super::solver::Solver;
use super::stored;
use anyhow::Result;
use budget::Allowance;
use casewright_problem::judge::{Entrant, Extent};
use casewright_problem::jury::Jury;
use casewright_problem::names::TestName;
use casewright_problem::suite::Suite;
use casewright_problem::{DEFAULT_SEED, Problem, Recipe};
use casewright_run::process;
use casewright_run::program::Source;
use reject::Survivor;
use serde::Serialize;
use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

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
    /// Declared solutions that still do too well, bounds that are missed, and empty groups.
    pub open: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Added {
    pub test: TestName,
    pub about: String,
}

struct Hardener<'a> {
    context: &'a Context<'a>,
    suite: &'a Suite,
    seed: &'a str,
    engine: Engine<'a>,
    /// Of the reference.
    tracer: Option<&'a Tracer>,
    /// One for each space.
    allowances: Vec<Allowance>,
    /// The large cases that were left out since the reference took too long.
    too_slow: Vec<Recipe>,
    /// The worst cases that a validator program refused, each with the group of its space.
    refused: Vec<(Option<usize>, Recipe)>,
    candidates: &'a Mix<'a>,
    saver: Saver<'a>,
    deadline: Deadline,
    survivors: Vec<Survivor>,
    /// The declared solutions that did too well at the start.
    overrated: Vec<String>,
    /// The tests that this run has added.
    kept: Vec<Candidate>,
    /// Accepted solutions whose mutants have not been made yet.
    sources: VecDeque<Source>,
    /// The one whose mutants are being tested, and how many of them have been.
    current: Option<(Original<'a>, usize)>,
    result: Hardened,
}

/// Saves each test as soon as it is chosen, so that an interrupted run keeps what it had found.
pub fn harden<'a>(
    context: &'a Context<'a>,
    suite: &'a Suite,
    saver: Saver<'a>,
    seed: &'a str,
    time: Duration,
    budget: Budget,
) -> Result<Hardened> {
    context.ensure_answers()?;
    let candidates = Mix::usual(context, Recipes::of_suite(context, suite))?;
    let mut engine = Engine::new(context, seed, Corpus::of_suite(context, suite)?);
    let reference = context.reference_solver();
    if let Some(reference) = &reference {
        engine.guide_by(reference, stored::load(context, seed));
    }
    let tracer = reference.as_ref().map(Tracer::new);
    let allowance = |space| Allowance::of(budget, context, suite, space);
    let mut hardener = Hardener {
        context,
        suite,
        seed,
        engine,
        tracer: tracer.as_ref(),
        allowances: context.spaces.iter().map(allowance).collect(),
        too_slow: Vec::new(),
        refused: Vec::new(),
        candidates: &candidates,
        saver,
        deadline: Deadline::after(time),
        survivors: Vec::new(),
        overrated: Vec::new(),
        kept: Vec::new(),
        sources: mutants::accepted_sources(context.jury)?.into(),
        current: None,
        result: Hardened::default(),
    };
    match hardener.run(time) {
        Err(error) if !process::interrupted() => return Err(error),
        _ => hardener.engine.warn()?,
    }
    hardener.warn();
    stored::save(context, hardener.engine.leads());
    let surviving = hardener.survivors.iter().filter(|it| it.is_mutant).count();
    Ok(Hardened {
        mutants_rejected: hardener.result.mutants - surviving,
        mutants_left: hardener.has_mutants_left(),
        ..hardener.result
    })
}

impl Hardener<'_> {
    /// Compiling mutants and searching take turns, so that a short run does some of each.
    fn run(&mut self, time: Duration) -> Result<()> {
        let (deadline, turn) = (self.deadline, time / 8);
        let declared = self.overrated_solutions()?;
        let mut worst_cases = worst::Due::of(self.context);
        self.add_worst_cases(&mut worst_cases, deadline.within(time * 2 / 5))?;
        // Its build should not count against the first subtask's turn.
        if let Some(tracer) = self.tracer.filter(|_| !deadline.has_passed()) {
            tracer.traced(self.context.jury);
        }
        self.add_small_cases(deadline.share(3))?;
        self.add_extreme_cases(deadline.share(3))?;
        self.add_worst_cases(&mut worst_cases, deadline.share(2))?;
        self.add_other_answers(deadline.share(2))?;
        self.meet_bounds(deadline.share(4))?;
        self.add_survivors(declared)?;
        while !deadline.has_passed() {
            // A mutant that is made at the very end could not be searched for.
            let is_late = deadline.is_within(turn / 2);
            if !is_late {
                self.test_mutants(deadline.within(turn))?;
            }
            if is_late || !self.has_mutants_left() {
                self.reject_survivors(deadline)?;
                break;
            }
            self.reject_survivors(deadline.within(turn))?;
        }
        self.list_empty_groups();
        self.judge_again()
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
    fn overrated_solutions(&mut self) -> Result<Vec<Survivor>> {
        let (jury, mut survivors) = (self.context.jury, Vec::new());
        for (entrant, judgement) in judge_wrong(jury, self.suite, Extent::UntilFailure, |_| true)? {
            let overrating = overrating(jury.problem, &judgement);
            let Some((overrating, source)) = overrating.zip(entrant.source()) else {
                continue;
            };
            let solver = Solver::compile(jury, source)?;
            survivors.extend(overrating.groups.into_iter().map(|subtask| Survivor {
                solver: solver.clone(),
                subtask,
                stem: stem_of(entrant.name()),
                description: entrant.name().into(),
                is_mutant: false,
            }));
            self.overrated.push(entrant.name().into());
        }
        Ok(survivors)
    }

    /// Only the suite as it is now can say whether a score has come down far enough.
    fn judge_again(&mut self) -> Result<()> {
        if self.overrated.is_empty() {
            return Ok(());
        }
        let problem = Problem::load(self.context.jury.problem.folder.clone())?;
        let jury = Jury::new(&problem, self.context.jury.env);
        let suite = Suite::so_far(&jury, DEFAULT_SEED)?;
        let was_overrated = |entrant: &Entrant<'_>| self.overrated.contains(&entrant.name().into());
        let judged = judge_wrong(&jury, &suite, Extent::UntilFailure, was_overrated)?;
        for (entrant, judgement) in judged {
            let gap = overrating(&problem, &judgement);
            let gap = gap.map(|it| format!("{} still {}", entrant.name(), it.what));
            self.result.open.extend(gap);
        }
        Ok(())
    }

    fn has_mutants_left(&self) -> bool {
        let current = self.current.as_ref();
        !self.sources.is_empty() || current.is_some_and(|(it, done)| *done < it.mutants.len())
    }

    /// Runs further mutants on the suite until `turn` ends.
    fn test_mutants(&mut self, turn: Deadline) -> Result<()> {
        while !turn.has_passed() && self.has_mutants_left() {
            let unfinished = |(it, done): &&mut (Original<'_>, usize)| *done < it.mutants.len();
            let Some((original, done)) = self.current.as_mut().filter(unfinished) else {
                self.start_next_source()?;
                continue;
            };
            let mutants = &original.mutants[*done..];
            let statuses = original.test(*done, Some(turn))?;
            let mut survivors = Vec::new();
            *done += statuses.len();
            for (mutant, status) in mutants.iter().zip(statuses) {
                self.result.mutants += usize::from(!matches!(status, Status::DoesNotCompile));
                if let Status::Survived(solver) = status {
                    survivors.push(Survivor {
                        solver,
                        subtask: None,
                        stem: format!("{}-line-{}", stem_of(&mutant.file), mutant.line),
                        description: mutant.to_string(),
                        is_mutant: true,
                    });
                }
            }
            self.add_survivors(survivors)?;
        }
        Ok(())
    }

    fn start_next_source(&mut self) -> Result<()> {
        let jury = self.context.jury;
        let Some(source) = self.sources.pop_front() else {
            return Ok(());
        };
        match Original::new(self.context, self.suite, source) {
            Ok(original) => self.current = Some((original, 0)),
            Err(error) if process::interrupted() => return Err(error),
            // One missing compiler is no reason to lose the other solutions' mutants.
            Err(error) => {
                let warning = format!("{error:#}; its mutants are left out");
                jury.env.progress.warn(&warning);
            }
        }
        Ok(())
    }

    /// `test.group` must be the group that it is to join.
    fn keep(&mut self, test: Candidate, stem: &str, about: String) -> Result<()> {
        // A reference may fail in an ordinary run where it has passed on its server.
        let Some(test) = self.context.settle(test)? else {
            return Ok(());
        };
        if let Some(name) = self.saver.add(&test, stem, &about)? {
            let progress = &self.context.jury.env.progress;
            progress.note(&format!("added {name}"));
            self.result.added.push(Added { test: name, about });
        }
        self.kept.push(test);
        Ok(())
    }
}

fn stem_of(file: &str) -> String {
    let stem = Path::new(file).file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
