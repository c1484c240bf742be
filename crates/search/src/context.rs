//! What all the parts of a search share: which inputs are valid, and what their answers are.

use super::answers::Answers;
use super::candidates::{Candidate, SMALL, Stock, quoted_words};
use super::faults::{Faults, with_input};
use super::guarantee;
use super::independence;
use super::solver::Solver;
use super::space::{
    ONLY_SUMMED, Space, Structure, counts_in, group_at, groups_to_search, takes_tests,
};
use super::timeouts::Timeouts;
use anyhow::{Result, ensure};
use casewright_generators::Cases;
use casewright_problem::jury::{Case, Jury, JuryFault, JuryResult};
use casewright_problem::suite::Suite;
use casewright_problem::task::Reference;
use casewright_problem::{MANIFEST, Recipe, Role};
use casewright_run::Error;
use casewright_run::program::Source;
use casewright_validators::InputFormat;
use std::sync::{Arc, Once};

/// How a search departs from the problem as it stands.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Gives the answers, in the reference's place.
    pub against: Option<&'a Source>,
    /// The index of the one group to keep to.
    pub group: Option<usize>,
    /// Whether to go on from the corpus that the last search has left.
    pub resumes: bool,
    /// Whether a fault of the reference or the checker becomes a question, and does not end the search.
    pub defers_faults: bool,
    /// Whether its finds join the suite, so that it has to keep to groups which can take them.
    pub adds_tests: bool,
    /// Each search ends after drawing this many inputs, even if it has time left.
    pub most_inputs: Option<usize>,
}

pub struct Context<'a> {
    pub(super) jury: &'a Jury<'a>,
    pub(super) suite: &'a Suite,
    /// Never empty. The widest is last.
    pub(super) spaces: Vec<Space<'a>>,
    pub(super) timeouts: Timeouts,
    pub(super) faults: Faults,
    pub(super) options: Options<'a>,
    /// A generator to draw from, where there are no tests whose recipes could serve.
    pub(super) recipe: Option<&'a Recipe>,
    /// The words of an input that the solutions speak of.
    pub(super) quoted: Vec<Vec<u8>>,
    pub(super) stock: Arc<Stock>,
    answers: Answers,
    /// The indices of the suite's tests that lie within the search.
    tests: Vec<usize>,
}

impl<'a> Context<'a> {
    pub fn new(jury: &'a Jury<'a>, suite: &'a Suite, options: Options<'a>) -> Result<Self> {
        let problem = jury.problem;
        let mut groups = match options.group {
            Some(group) => vec![Some(group)],
            None => groups_to_search(problem),
        };
        if options.adds_tests {
            groups.retain(|&group| group_at(problem, group).is_none_or(takes_tests));
        }
        ensure!(!groups.is_empty(), ONLY_SUMMED);
        let spaces = |guess_holds: bool| {
            let structure = |format| match Cases::guessed(format) {
                Some(cases) if guess_holds => Structure::new(format, Some(cases)),
                _ => Structure::as_stated(format),
            };
            let space = |&group: &Option<usize>| Space {
                jury,
                group,
                structure: problem.format_of(group_at(problem, group)).map(structure),
                most_inputs: options.most_inputs,
                defers_faults: options.defers_faults,
                breakdown: Once::new(),
            };
            groups.iter().map(space).collect()
        };
        let is_within = |&test: &usize| {
            let group = Some(problem.group_index_of(test));
            (options.group).is_none_or(|subtask| counts_in(problem, group, subtask))
        };
        let mut context = Self {
            spaces: spaces(false),
            options,
            answers: Answers::of(jury, suite, options.against)?,
            tests: (0..suite.len()).filter(is_within).collect(),
            ..Self::bare(jury, suite, None, None)
        };
        let sources = problem
            .solutions
            .iter()
            .filter_map(|it| problem.source_of(&it.program).ok());
        context.note_words_of(&Vec::from_iter(sources.chain(options.against.cloned())));
        context.stock = Arc::new(Stock::of(&context)?);
        if context.sees_cases()? {
            context.spaces = spaces(true);
        }
        Ok(context)
    }

    /// For programs that belong to no problem: there are no groups and no answers.
    pub(super) fn bare(
        jury: &'a Jury<'a>,
        suite: &'a Suite,
        format: Option<&'a InputFormat>,
        most_inputs: Option<usize>,
    ) -> Self {
        let space = Space {
            jury,
            group: None,
            structure: format.map(Structure::as_stated),
            most_inputs,
            defers_faults: false,
            breakdown: Once::new(),
        };
        Self {
            jury,
            suite,
            spaces: vec![space],
            timeouts: Timeouts::default(),
            faults: Faults::default(),
            options: Options::default(),
            recipe: None,
            quoted: Vec::new(),
            stock: Arc::new(Stock::EMPTY),
            answers: Answers::Missing,
            tests: Vec::new(),
        }
    }

    pub(super) fn note_words_of(&mut self, sources: &[Source]) {
        if let Some(format) = &self.jury.problem.format {
            let texts: Vec<_> = sources.iter().map(Source::text).collect();
            self.quoted = quoted_words(format, &texts);
        }
    }

    fn sees_cases(&self) -> Result<bool> {
        let space = self.widest();
        let Some(structure) = space.structure.as_ref().filter(|_| self.has_answers()) else {
            return Ok(false);
        };
        independence::is_seen(structure.format, |input| {
            Ok(self.solve_new(space, input)?.and_then(|it| it.answer))
        })
    }

    pub(super) fn widest(&self) -> &Space<'a> {
        &self.spaces[self.spaces.len() - 1]
    }

    /// The space of a group, or else the widest.
    pub(super) fn space_of(&self, group: Option<usize>) -> &Space<'a> {
        let own = self.spaces.iter().find(|space| space.group == group);
        own.unwrap_or(self.widest())
    }

    pub(super) fn tests(&self) -> impl Iterator<Item = usize> {
        self.tests.iter().copied()
    }

    /// Those of its tests that cost little to run.
    pub(super) fn small_tests(&self) -> impl Iterator<Item = usize> {
        self.tests().filter(|&test| self.is_small(test))
    }

    pub(super) fn is_small(&self, test: usize) -> bool {
        self.suite.input_size(test) <= SMALL as u64
    }

    /// With the suite's answer, unless the search takes its answers from elsewhere.
    pub(super) fn test(&self, test: usize) -> Result<Candidate> {
        let answer = (!self.replaces_answers()).then(|| self.suite.answer(test));
        Ok(Candidate {
            input: self.suite.input(test)?,
            group: Some(self.jury.problem.group_index_of(test)),
            is_settled: answer.is_some(),
            answer: answer.transpose()?,
            ..Candidate::default()
        })
    }

    pub(super) fn has_answers(&self) -> bool {
        !matches!(self.answers, Answers::Missing)
    }

    pub(super) fn ensure_answers(&self) -> Result<()> {
        ensure!(
            self.has_answers(),
            "{} has no `reference` or accepted solution to answer new inputs; \
             name one in {MANIFEST}, or give `stress` one with --against",
            self.jury.problem.name
        );
        Ok(())
    }

    /// Whether answers come from a solution that the problem does not take its own from.
    pub(super) fn replaces_answers(&self) -> bool {
        matches!(self.answers, Answers::Against(_))
    }

    /// Whether a new test has to bring its answer, since the problem could not make it again.
    pub(super) fn stores_answers(&self) -> bool {
        matches!(self.answers, Answers::Against(_) | Answers::Accepted(_))
    }

    fn reference(&self) -> Option<Reference<'a>> {
        self.answers.solution(self.jury)
    }

    /// The solution that gives the answers.
    pub(super) fn reference_solver(&self) -> Option<Solver> {
        let reference = self.reference()?;
        Some(Solver {
            program: reference.program,
            limits: reference.limits,
            mutant: None,
        })
    }

    /// A valid candidate with its answer; `None` if that takes too much time or memory, or ends in
    /// a deferred fault. The answer may come from a warm run, unless the candidate is settled.
    pub(super) fn solve(&self, candidate: Candidate) -> Result<Option<Candidate>> {
        if candidate.answer.is_some() {
            return Ok(Some(candidate));
        }
        self.ensure_answers()?;
        let warm = self.jury.warm();
        let jury = if candidate.is_settled {
            self.jury
        } else {
            &warm
        };
        let Some(mut reference) = self.answers.solution(jury) else {
            return Ok(Some(candidate.answered(Vec::new())));
        };
        let (label, input) = (reference.program.label.clone(), &candidate.input);
        let answer = (self.timeouts).watch(&label, reference.limits, input, |limits| {
            reference.limits = limits;
            self.answer(&reference, &candidate)
        });
        let answer = self.unless_faulty(answer, &candidate)?;
        Ok(answer.map(|answer| candidate.answered(answer)))
    }

    /// [`Self::solve`] for an input that keeps to the format; `None` also if a validator refuses it.
    pub(super) fn solve_new(&self, space: &Space<'_>, input: Vec<u8>) -> Result<Option<Candidate>> {
        match space.admits(&input)? {
            true => self.solve(space.candidate(input)),
            false => Ok(None),
        }
    }

    /// Whether a server has had a say on any input.
    pub(super) fn has_run_warm(&self) -> bool {
        self.jury.has_run_warm() || self.reference().is_some_and(|it| it.program.is_warm())
    }

    /// Validated and answered by ordinary runs, as anything has to be that is reported or saved.
    pub(super) fn settle(&self, candidate: Candidate) -> Result<Option<Candidate>> {
        let is_in_doubt = self.has_run_warm() || self.jury.problem.guarantee.is_some();
        if candidate.answer.is_some() && (candidate.is_settled || !is_in_doubt) {
            return Ok(Some(candidate.settled()));
        }
        self.settle_within(candidate, 1.0)
    }

    /// Validates and solves it anew by ordinary runs, in a share of the time limit.
    pub(super) fn settle_within(&self, test: Candidate, share: f64) -> Result<Option<Candidate>> {
        let group = group_at(self.jury.problem, test.group);
        if self.jury.has_run_warm() && self.jury.run_validators(&test.input, group)?.is_err() {
            return Ok(None);
        }
        let answer = match self.reference() {
            Some(mut reference) => {
                reference.limits = reference.limits.slower(share);
                self.unless_faulty(self.answer(&reference, &test), &test)?
            }
            None => Some(Vec::new()),
        };
        if answer.is_some() && guarantee::is_met(self.jury, &test.input, group)? != Some(true) {
            return Ok(None);
        }
        Ok(answer.map(|answer| test.answered(answer).settled()))
    }

    /// By an ordinary run, with no fault deferred. `None` if that takes too much time or memory.
    pub(super) fn answer_anew(&self, test: &Candidate) -> JuryResult<Option<Vec<u8>>> {
        match self.reference() {
            Some(reference) => self.answer(&reference, test),
            None => Ok(Some(Vec::new())),
        }
    }

    fn answer(&self, reference: &Reference<'_>, test: &Candidate) -> JuryResult<Option<Vec<u8>>> {
        match reference.solve(&test.input, group_at(self.jury.problem, test.group)) {
            Err(Error::Fault(fault)) if fault.is_slow_reference() => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// Returns an error in answering `test`, unless it can wait.
    fn unless_faulty<T>(
        &self,
        answer: JuryResult<Option<T>>,
        test: &Candidate,
    ) -> Result<Option<T>> {
        let can_wait = |it: &JuryFault| self.options.defers_faults && it.role == Role::Reference;
        match answer {
            Err(Error::Fault(fault)) if can_wait(&fault) => {
                self.faults.defer(test, fault, None);
                Ok(None)
            }
            answer => answer.map_err(|error| with_input(self.jury, &test.input, error)),
        }
    }

    /// The share of a test that the reference earns. A checker may give nobody all of it.
    pub(super) fn best_share(&self, case: Case<'_>) -> Result<f64> {
        match self.reference().map(|reference| reference.pass(case)) {
            Some(Ok(attempt)) => Ok(attempt.outcome.share),
            Some(Err(Error::Fault(fault))) if fault.is_slow_reference() => Ok(1.0),
            Some(Err(error)) => Err(error.into()),
            None => Ok(1.0),
        }
    }
}
