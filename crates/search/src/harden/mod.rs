//! Adds the tests that a suite lacks: the classic ways to lose, the bounds that it misses, and
//! whatever rejects the wrong solutions and mutants that it lets through.
//!
//! The work is a list of [`phases`]. Each is bounded by a count of runs and never by the clock, so
//! one seed gives one result. A time limit only cuts phases short, and the result then says so.

mod balance;
mod bounds;
mod budget;
mod cover;
mod mutation;
mod phases;
mod random;
mod ranking;
mod reject;
mod repair;
mod stale;
mod standings;
mod tight;
mod unasked;
mod warnings;
mod worst;

pub use budget::Budget;

use super::candidates::{Candidate, Candidates, Corpus};
use super::context::{Context, Options};
use super::deadline::Deadline;
use super::dispute::Dispute;
use super::engine::Engine;
use super::feedback::Tracer;
use super::objectives::Survivor;
use super::save::{FolderLock, Question, Saver};
use anyhow::{Result, bail};
use budget::Allowances;
use casewright_problem::jury::Jury;
use casewright_problem::names::TestName;
use casewright_problem::suite::Suite;
use casewright_problem::{DEFAULT_SEED, FORMAT, Problem, TestKind};
use casewright_run::process;
use casewright_run::program::Environment;
use casewright_validators::InputFormat;
use serde::Serialize;
use std::collections::{HashMap, VecDeque};
use std::time::Duration;
use warnings::LeftOut;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub seed: &'a str,
    /// How many units of work each phase gets.
    pub effort: usize,
    pub time: Option<Duration>,
    /// Each search ends after drawing this many inputs, whatever its effort.
    pub most_inputs: Option<usize>,
    pub budget: Budget,
}

#[derive(Debug, Default, Serialize)]
pub struct Hardened {
    pub added: Vec<Added>,
    /// Tests of earlier runs that are gone now.
    pub dropped: Vec<Dropped>,
    /// Mutants that compile and were tested, and how many of them the suite rejects now.
    pub mutants: usize,
    pub mutants_rejected: usize,
    /// Whether the effort or the time ran out before every mutant was tested.
    pub mutants_left: bool,
    /// The phases in which the clock had a say, so that the seed may not give this result again.
    pub cut_short: Vec<&'static str>,
    /// Solutions that do not do as declared, bounds that are missed, and empty groups.
    pub open: Vec<String>,
    /// All that are open, whichever run has asked them.
    pub questions: Vec<Question>,
}

#[derive(Debug, Serialize)]
pub struct Added {
    pub test: TestName,
    pub kind: TestKind,
    pub about: String,
}

#[derive(Debug, Serialize)]
pub struct Dropped {
    pub test: TestName,
    pub reason: String,
}

struct Hardener<'a> {
    context: &'a Context<'a>,
    /// Each phase has one of its own, so that it draws new inputs.
    seed: String,
    /// Runs the reference for its feedback.
    tracer: Option<&'a Tracer>,
    allowances: Allowances,
    worst_cases: worst::Due,
    /// Solved inputs for further random cases, by the index of a space.
    reserves: HashMap<usize, VecDeque<Candidate>>,
    left_out: LeftOut,
    saver: Saver<'a>,
    /// The declared solutions and the mutants that no test rejects yet.
    survivors: Vec<Survivor>,
    /// The tests that this run has added.
    kept: Vec<Candidate>,
    result: Hardened,
}

/// Saves each test as soon as it is chosen, so that an interrupted run keeps what it had found.
pub fn harden(
    problem: &mut Problem,
    env: &Environment,
    lock: &FolderLock,
    settings: Settings<'_>,
) -> Result<Hardened> {
    ensure_rules_are_checked(problem)?;
    let dropped = stale::drop_stale_tests(problem, env, lock)?;
    let jury = Jury::new(problem, env);
    let suite = Suite::so_far(&jury, DEFAULT_SEED)?;
    let options = Options {
        defers_faults: true,
        adds_tests: true,
        most_inputs: settings.most_inputs,
        ..Options::default()
    };
    let context = &Context::new(&jury, &suite, options)?;
    context.ensure_answers()?;
    let tracer = context.reference_solver().as_ref().map(Tracer::new);
    let mut hardener = Hardener {
        context,
        seed: String::new(),
        tracer: tracer.as_ref(),
        allowances: Allowances::of(settings.budget, context),
        worst_cases: worst::Due::default(),
        reserves: HashMap::new(),
        left_out: LeftOut::default(),
        saver: Saver::new(context, lock)?,
        survivors: Vec::new(),
        kept: Vec::new(),
        result: Hardened {
            dropped,
            ..Hardened::default()
        },
    };
    let deadline = settings.time.map_or_else(Deadline::never, Deadline::after);
    let outcome = hardener.run(settings, deadline);
    // The questions are written whatever has gone wrong, since they may well explain it.
    let hardened = hardener.finish(deadline);
    match outcome {
        Err(error) if !process::interrupted() => Err(error),
        _ => hardened,
    }
}

/// Solutions that count on a rule may agree on an input that breaks it, so no vote could stand in for the check.
fn ensure_rules_are_checked(problem: &Problem) -> Result<()> {
    let rules = problem.unchecked_rules();
    if rules.is_empty() {
        return Ok(());
    }
    let place = match problem.folder.package() {
        Some(_) => format!("import the package, and open its {FORMAT}"),
        None => format!("open {}", problem.folder.show(FORMAT)),
    };
    bail!(
        "no test is added, since nothing checks that a new one keeps to the statement:\n  {}\n\
         {place}; state each rule there, in a `guarantee` or in a validator, or see that it always holds, \
         and then delete its line `{} …`",
        rules.join("\n  "),
        InputFormat::UNCHECKED_RULE
    )
}

impl<'a> Hardener<'a> {
    fn finish(self, deadline: Deadline) -> Result<Hardened> {
        let mut result = self.result;
        if !result.dropped.is_empty() {
            self.saver.record_lock()?;
        }
        result.questions = self.saver.ask_for_harden(deadline)?;
        let surviving = self.survivors.iter().flat_map(|it| &it.mutant).count();
        result.mutants_rejected = result.mutants - surviving;
        self.left_out.warn(self.context.jury);
        self.context.timeouts.warn(self.context.jury)?;
        Ok(result)
    }

    /// A new engine that keeps to the space at `index`, and ends after so many draws.
    fn engine_in(&self, index: usize, source: Candidates<'a>, draws: usize) -> Engine<'a> {
        let engine = Engine::new(self.context, &self.seed, source);
        engine.within(&self.context.spaces[index]).limited_to(draws)
    }

    /// The small tests of the suite, with those that have been added.
    fn corpus(&self) -> Result<Corpus> {
        let mut corpus = Corpus::of_suite(self.context)?;
        self.add_kept_tests(&mut corpus);
        Ok(corpus)
    }

    fn add_kept_tests(&self, corpus: &mut Corpus) {
        if let Some(structure) = &self.context.widest().structure {
            for test in self.kept.iter().filter(|test| test.is_small()) {
                corpus.add_cases(structure, &test.input);
            }
        }
    }

    /// A new engine for the usual mix.
    fn usual_engine(&self) -> Result<Engine<'a>> {
        let mut engine = Engine::usual(self.context, &self.seed)?;
        self.add_kept_tests(&mut engine.corpus);
        if let Some(reference) = self.context.reference_solver() {
            engine.guide_by(&reference, Vec::new());
        }
        Ok(engine)
    }

    /// `test.group` must be the group that it is to join. Returns whether the suite has it now.
    fn keep(&mut self, test: Candidate, kind: TestKind, stem: &str, about: String) -> Result<bool> {
        // A reference may fail in an ordinary run where it has passed on its server.
        let Some(test) = self.context.settle(test)? else {
            return Ok(false);
        };
        if self.saver.has(&test) {
            return Ok(true);
        }
        let Some(name) = self.saver.add_for_harden(&test, kind, stem, &about)? else {
            return Ok(false);
        };
        let progress = &self.context.jury.env.progress;
        progress.note(&format!("added {name}"));
        self.result.added.push(Added {
            test: name,
            kind,
            about,
        });
        self.kept.push(test);
        Ok(true)
    }

    /// Takes back all that this run has added, since a test that has passed the vote may have done so by luck.
    fn give_up(&mut self, dispute: &Dispute) -> Result<()> {
        for added in std::mem::take(&mut self.result.added) {
            self.saver.withdraw(&added.test)?;
        }
        self.result.open.push(format!(
            "no test is added, since {dispute}; state it in the format or in a validator, \
             or mend those solutions"
        ));
        Ok(())
    }

    /// Takes a test of this run or an earlier one out of the suite.
    fn withdraw(&mut self, test: &TestName, input: &[u8], reason: &str) -> Result<()> {
        self.saver.withdraw(test)?;
        self.kept.retain(|it| it.input != input);
        match self.result.added.iter().position(|it| it.test == *test) {
            Some(index) => drop(self.result.added.remove(index)),
            None => self.result.dropped.push(Dropped {
                test: test.clone(),
                reason: reason.into(),
            }),
        }
        Ok(())
    }
}
