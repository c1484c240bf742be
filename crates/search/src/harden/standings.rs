//! Judges the declared solutions on the suite as it stands, and withdraws the tests that spoil it.

use super::Hardener;
use crate::candidates::Candidate;
use crate::declared::{Overrating, falls_short, overrating};
use crate::solver::Solver;
use anyhow::Result;
use casewright_problem::judge::{Entrant, Extent, Judge, Judgement};
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::task::needs;
use casewright_problem::{DEFAULT_SEED, Problem, Solution};
use casewright_run::process;
use casewright_run::program::Source;

/// How one declared solution does.
pub(super) struct Standing {
    pub(super) name: String,
    pub(super) source: Source,
    pub(super) overrating: Option<Overrating>,
    /// What was expected of it, where it does otherwise.
    surprises: Vec<String>,
}

impl Standing {
    fn of(problem: &Problem, name: &str, source: &Source, judgement: &Judgement<'_>) -> Self {
        let is_wrong = judgement
            .declared
            .is_some_and(|it| falls_short(problem, it));
        let expectation = |surprise| judgement.expectation(problem, surprise);
        Self {
            name: name.into(),
            source: source.clone(),
            overrating: is_wrong.then(|| overrating(problem, judgement)).flatten(),
            surprises: judgement.surprises.iter().filter_map(expectation).collect(),
        }
    }
}

/// Those that are simply accepted vote on each test instead.
fn needs_judging(solution: &Solution) -> bool {
    !solution.must_be_accepted() || solution.score.is_some() || !solution.groups.is_empty()
}

impl Hardener<'_> {
    /// The accepted solutions or the limits may have changed since an earlier run's vote.
    pub(super) fn vote_on_earlier_tests(&mut self) -> Result<()> {
        let context = self.context;
        let problem = context.jury.problem;
        let progress = &context.jury.env.progress;
        progress.begin("Checking earlier tests", problem.additions.tests.len());
        for (index, test) in problem.tests.iter().enumerate() {
            if problem.added_test(&test.name).is_some() {
                let candidate = context.test(index)?;
                if !self.saver.is_sure(&candidate)? {
                    self.withdraw(&test.name, &candidate.input, "it has raised a question")?;
                }
                progress.step();
            }
        }
        Ok(())
    }

    /// A solution on whose output the checker breaks down raises a question, and is left out.
    pub(super) fn standings(&mut self, extent: Extent) -> Result<Vec<Standing>> {
        let problem = self.context.jury.problem.reload()?;
        let jury = Jury::new(&problem, self.context.jury.env);
        let mut entrants = Entrant::declared(&jury)?;
        entrants.retain(|it| it.declared.is_some_and(needs_judging));
        entrants.retain(|it| it.missing_tool(&jury).is_none());
        if entrants.is_empty() {
            return Ok(Vec::new());
        }
        let suite = Suite::so_far(&jury, DEFAULT_SEED)?;
        let judge = Judge::new(&jury, &suite, extent);
        let mut standings = Vec::new();
        let judgements = judge.judge_each(&entrants, |each| Vec::from_iter(each));
        for (entrant, judgement) in entrants.iter().zip(judgements) {
            let Some(source) = entrant.source() else {
                continue;
            };
            let error = match judgement {
                Ok(judgement) => {
                    standings.push(Standing::of(&problem, entrant.name(), source, &judgement));
                    continue;
                }
                Err(error) => error,
            };
            process::check_interrupt()?;
            let solver = Solver::compile(self.context.jury, source)?;
            let broken = self.breakdowns(&solver, &problem, &suite)?;
            if broken.is_empty() {
                return Err(error);
            }
            let mut has_shrunk = false;
            for index in broken {
                let name = &problem.tests[index].name;
                if problem.added_test(name).is_some() {
                    self.withdraw(name, &suite.input(index)?, "the checker breaks down on it")?;
                    has_shrunk = true;
                }
            }
            if has_shrunk {
                return self.standings(extent);
            }
        }
        Ok(standings)
    }

    /// The indices of the tests on which the jury cannot judge a solution. Each raises a question.
    fn breakdowns(&self, solver: &Solver, problem: &Problem, suite: &Suite) -> Result<Vec<usize>> {
        let context = self.context;
        let mut broken = Vec::new();
        for index in 0..suite.len() {
            let group = &problem.group_of(index).name;
            let test = Candidate {
                input: suite.input(index)?,
                group: context.jury.problem.group_index(group).ok(),
                answer: Some(suite.answer(index)?),
                ..Candidate::default()
            };
            let attempt = solver.attempt_or_defer(context, context.jury, &test, &solver.limits)?;
            if attempt.is_none() {
                broken.push(index);
            }
        }
        Ok(broken)
    }

    /// Only the suite as it is now can say whether a score has come down far enough, or too far.
    pub(super) fn list_gaps(&mut self) -> Result<()> {
        let problem = self.context.jury.problem;
        // A program of the jury's may break down on a wrong output after the first failure, too.
        let extent = match problem.checker.program().is_some() || !needs::has_single_output(problem)
        {
            true => Extent::UntilTimeOut,
            false => Extent::UntilFailure,
        };
        for Standing {
            name,
            overrating,
            surprises,
            ..
        } in self.standings(extent)?
        {
            let unexpected = |it| format!("{name} does not do as declared: expected {it}");
            match overrating {
                Some(it) => self.result.open.push(format!("{name} still {}", it.what)),
                None => self.result.open.extend(surprises.iter().map(unexpected)),
            }
        }
        let problem = problem.reload()?;
        for group in problem.groups.iter().filter(|it| it.tests.is_empty()) {
            let gap = format!("no test was found for the group {}", group.name);
            self.result.open.push(gap);
        }
        Ok(())
    }
}
