//! A fixed list of inputs, among new ones.

use super::{Candidate, Candidates, Draw, FULL_BYTES, SMALL};
use crate::context::Context;
use anyhow::Result;
use casewright_generators::Pattern;
use casewright_problem::suite::Suite;

type Load<'a> = Box<dyn Fn(usize, &Draw<'_>) -> Result<Option<Candidate>> + Sync + 'a>;

/// When a list's inputs come: the `leading` ones at once, and after a `pause` one in every
/// `spacing` draws.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    leading: usize,
    pause: usize,
    spacing: usize,
}

impl Schedule {
    pub(crate) const AT_ONCE: Self = Self::after(0, 1);
    /// Large inputs are spread out, so that a wrong answer turns up before mere slowness.
    pub(crate) const SPREAD: Self = Self::after(500, 40);

    const fn after(pause: usize, spacing: usize) -> Self {
        Self {
            leading: 0,
            pause,
            spacing,
        }
    }
}

/// Draws from `rest` whenever it is not the turn of its own list.
pub(crate) struct Known<'a, C> {
    load: Load<'a>,
    count: usize,
    schedule: Schedule,
    rest: C,
}

impl<'a, C> Known<'a, C> {
    pub(crate) fn first(inputs: Vec<Candidate>, rest: C) -> Self {
        Self {
            count: inputs.len(),
            schedule: Schedule::AT_ONCE,
            load: Box::new(move |index, _| Ok(Some(inputs[index].clone()))),
            rest,
        }
    }

    /// The suite from its smallest test up, with the large tests spread out.
    pub(crate) fn smallest_first(context: &'a Context<'a>, suite: &'a Suite, rest: C) -> Self {
        let mut tests: Vec<_> = context.tests().collect();
        tests.sort_by_cached_key(|&test| suite.input_size(test));
        let schedule = Schedule {
            leading: tests.partition_point(|&test| suite.input_size(test) <= SMALL as u64),
            ..Schedule::after(0, 100)
        };
        Self::tests(context, suite, tests, schedule, rest)
    }

    /// The suite from its largest test down, in turns with new inputs.
    pub(crate) fn largest_first(context: &'a Context<'a>, suite: &'a Suite, rest: C) -> Self {
        let mut tests: Vec<_> = context.tests().collect();
        tests.sort_by_cached_key(|&test| std::cmp::Reverse(suite.input_size(test)));
        let schedule = Schedule {
            leading: 1,
            ..Schedule::after(0, 2)
        };
        Self::tests(context, suite, tests, schedule, rest)
    }

    fn tests(
        context: &'a Context<'a>,
        suite: &'a Suite,
        tests: Vec<usize>,
        schedule: Schedule,
        rest: C,
    ) -> Self {
        Self {
            count: tests.len(),
            schedule,
            load: Box::new(move |index, _| suite_test(context, suite, tests[index]).map(Some)),
            rest,
        }
    }

    /// Patterns of the widest space, at full size.
    pub(crate) fn patterns(
        context: &'a Context<'a>,
        patterns: Vec<Pattern>,
        schedule: Schedule,
        rest: C,
    ) -> Self {
        let count = patterns.len();
        let load = move |index: usize, draw: &Draw<'_>| {
            let make =
                || (context.widest()).at_full_size(&patterns[index], FULL_BYTES, draw.deadline);
            Ok((!draw.keep_small).then(make).flatten())
        };
        Self {
            count,
            schedule,
            load: Box::new(load),
            rest,
        }
    }

    /// How many of its own inputs are among the first `draws`.
    fn given_in(&self, draws: usize) -> usize {
        let Schedule {
            leading,
            pause,
            spacing,
        } = self.schedule;
        let later = draws.saturating_sub(leading + pause) / spacing;
        self.count.min(draws.min(leading) + later)
    }

    /// Its own inputs that have not had their turn after so many draws.
    pub(crate) fn left_after(self, draws: usize) -> Known<'a, Nothing> {
        let (given, load) = (self.given_in(draws), self.load);
        Known {
            count: self.count - given,
            schedule: Schedule::AT_ONCE,
            load: Box::new(move |index, draw| load(given + index, draw)),
            rest: Nothing,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.count
    }
}

impl<C: Candidates> Candidates for Known<'_, C> {
    fn draw(&self, draw: &mut Draw<'_>) -> Result<Option<Candidate>> {
        let given = self.given_in(draw.number);
        if self.given_in(draw.number + 1) > given {
            return (self.load)(given, draw);
        }
        draw.number -= given;
        self.rest.draw(draw)
    }
}

/// What follows a list that stands alone.
pub(crate) struct Nothing;

impl Candidates for Nothing {
    fn draw(&self, _: &mut Draw<'_>) -> Result<Option<Candidate>> {
        Ok(None)
    }
}

/// With the suite's answer, unless the search takes its answers from elsewhere.
pub(crate) fn suite_test(context: &Context<'_>, suite: &Suite, test: usize) -> Result<Candidate> {
    let answer = (!context.replaces_answers()).then(|| suite.answer(test));
    Ok(Candidate {
        input: suite.input(test)?,
        group: Some(context.jury.problem.group_index_of(test)),
        is_settled: answer.is_some(),
        answer: answer.transpose()?,
        ..Candidate::default()
    })
}
