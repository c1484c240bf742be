//! Inputs that exist already, among new ones.

use super::{Candidate, Candidates, Draw, SMALL};
use crate::search::context::Context;
use crate::suite::Suite;
use anyhow::Result;

type Load<'a> = Box<dyn Fn(usize) -> Result<Candidate> + Sync + 'a>;

/// Gives the first `leading` known inputs at once, then one in every `spacing` draws, and draws
/// all others from `rest`.
pub(in crate::search) struct Known<'a, C> {
    load: Load<'a>,
    count: usize,
    leading: usize,
    spacing: usize,
    rest: C,
}

impl<'a, C> Known<'a, C> {
    pub(in crate::search) fn first(inputs: Vec<Candidate>, rest: C) -> Self {
        Self {
            count: inputs.len(),
            leading: inputs.len(),
            spacing: 1,
            load: Box::new(move |index| Ok(inputs[index].clone())),
            rest,
        }
    }

    /// The suite from its smallest test up. Large tests are spread out, so that a wrong answer
    /// turns up before mere slowness.
    pub(in crate::search) fn smallest_first(
        context: &'a Context<'a>,
        suite: &'a Suite,
        rest: C,
    ) -> Self {
        let mut tests: Vec<_> = context.tests().collect();
        tests.sort_by_cached_key(|&test| suite.input_size(test));
        Self {
            count: tests.len(),
            leading: tests.partition_point(|&test| suite.input_size(test) <= SMALL as u64),
            spacing: 100,
            load: Box::new(move |index| suite_test(context, suite, tests[index])),
            rest,
        }
    }

    /// The suite from its largest test down, in turns with new inputs.
    pub(in crate::search) fn largest_first(
        context: &'a Context<'a>,
        suite: &'a Suite,
        rest: C,
    ) -> Self {
        let mut tests: Vec<_> = context.tests().collect();
        tests.sort_by_cached_key(|&test| std::cmp::Reverse(suite.input_size(test)));
        Self {
            count: tests.len(),
            leading: 1,
            spacing: 2,
            load: Box::new(move |index| suite_test(context, suite, tests[index])),
            rest,
        }
    }
}

impl<C: Candidates> Candidates for Known<'_, C> {
    fn draw(&self, draw: &mut Draw<'_>) -> Result<Option<Candidate>> {
        let index = match draw.number.checked_sub(self.leading) {
            None => Some(draw.number),
            Some(later) => (later % self.spacing == self.spacing - 1)
                .then_some(self.leading + later / self.spacing),
        };
        match index.filter(|&index| index < self.count) {
            Some(index) => (self.load)(index).map(Some),
            None => self.rest.draw(draw),
        }
    }
}

/// With the suite's answer, unless the search takes its answers from elsewhere.
pub(in crate::search) fn suite_test(
    context: &Context<'_>,
    suite: &Suite,
    test: usize,
) -> Result<Candidate> {
    let answer = (!context.replaces_answers()).then(|| suite.answer(test));
    Ok(Candidate {
        input: suite.input(test)?,
        group: Some(context.jury.problem.group_index_of(test)),
        answer: answer.transpose()?,
    })
}
