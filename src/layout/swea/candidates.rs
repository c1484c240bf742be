//! Every case of the suite, with what it has to offer.

use crate::digest::Digest;
use crate::export::Package;
use crate::suite::{Bound, Survey};
use anyhow::Result;
use casewright_generators::cases;
use casewright_validators::tree::{Expr, Field, Formula, Item, Slot, Variable};
use casewright_validators::{Format, Int, Record, Value};
use rayon::prelude::*;
use std::ops::Range;

pub(super) struct Case {
    pub(super) text: Vec<u8>,
    pub(super) test: usize,
    pub(super) group: usize,
    /// Known where each case is answered on one line.
    pub(super) answer: Option<Digest>,
    /// Indices into [`Candidates::bounds`].
    pub(super) bounds: Vec<usize>,
    /// What it uses of each of [`Candidates::totals`].
    pub(super) uses: Vec<Int>,
    /// The wrong solutions that are known to fail on it.
    pub(super) rejects: Vec<usize>,
}

pub(super) struct Candidates<'a> {
    pub(super) format: &'a Format,
    /// In the order of the suite.
    pub(super) cases: Vec<Case>,
    /// The cases of each test.
    pub(super) tests: Vec<Range<usize>>,
    /// Those that the suite reaches, except the fewest cases, which one file cannot have as well as the most.
    pub(super) bounds: Vec<Bound>,
    /// The limits on sums over a file.
    pub(super) totals: Vec<Int>,
}

/// The lines of an output, if there is one for each of `count` cases.
pub(super) fn line_for_each(output: &[u8], count: usize) -> Option<Vec<&[u8]>> {
    Some(
        output
            .split_inclusive(|&byte| byte == b'\n')
            .collect::<Vec<_>>(),
    )
    .filter(|lines| lines.len() == count)
}

fn without_label(line: &[u8]) -> &[u8] {
    let space = line
        .iter()
        .position(|&byte| byte == b' ')
        .filter(|_| line.starts_with(b"#"));
    &line[space.map_or(0, |space| space + 1)..]
}

/// Negative values count as 0, since a total limits the running sum.
fn sum(record: &Record, variable: &Variable) -> Int {
    let word = variable.kind.alphabet().is_some();
    let of_list = |list: &Vec<Int>| match word {
        true => list.len() as Int,
        false => list
            .iter()
            .map(|&value| value.max(0))
            .fold(0, Int::saturating_add),
    };
    let of_entry = |(slot, value): &(Slot, Value)| match value {
        Value::Rounds(rounds) => rounds
            .iter()
            .map(|round| sum(round, variable))
            .fold(0, Int::saturating_add),
        _ if *slot != variable.slot => 0,
        Value::Number(number) => (*number).max(0),
        Value::List(list) => of_list(list),
        Value::Rows(rows) => rows.iter().map(of_list).fold(0, Int::saturating_add),
    };
    record.0.iter().map(of_entry).fold(0, Int::saturating_add)
}

/// The format, but open to a file of one case.
fn for_one_case(format: &Format) -> Format {
    let mut format = format.clone();
    if let Some(Item::Line(fields)) = format.body.first_mut()
        && let [Field::Single(count)] = &mut fields[..]
    {
        count.low = Formula::literal(1);
    }
    format
}

impl<'a> Candidates<'a> {
    pub(super) fn gather(
        package: &Package<'_>,
        format: &'a Format,
        count: &Variable,
    ) -> Result<Self> {
        let (problem, suite, single) = (package.problem, package.suite, for_one_case(format));
        let mut bounds = Survey::of(problem, suite)?.bounds;
        bounds.retain(|bound| {
            bound.tests > 0 && !(bound.variable == count.name && bound.end == "min")
        });
        let limit = |variable: &Variable| match variable.total.as_ref()?.expr {
            Expr::Literal(limit) if variable.slot != count.slot => Some(limit),
            _ => None,
        };
        let summed: Vec<_> = format
            .variables()
            .into_iter()
            .filter(|variable| limit(variable).is_some())
            .collect();
        let study = |test: usize| -> Result<Vec<Case>> {
            let (texts, answer) = (
                cases::split(format, &suite.input(test)?),
                suite.answer(test)?,
            );
            let lines = line_for_each(&answer, texts.len());
            let group = problem
                .groups
                .iter()
                .position(|group| group.name == problem.tests[test].name.group);
            let describe = |(position, text): (usize, Vec<u8>)| {
                let alone = cases::join(format, &[&text]);
                let (coverage, record) = (
                    single.validate(&alone).ok(),
                    single.record(&alone).unwrap_or_default(),
                );
                let is_reached = |&index: &usize| {
                    coverage
                        .iter()
                        .any(|coverage| bounds[index].is_reached_by(coverage))
                };
                Case {
                    answer: lines
                        .as_ref()
                        .map(|lines| Digest::of(without_label(lines[position]))),
                    bounds: (0..bounds.len()).filter(is_reached).collect(),
                    uses: summed
                        .iter()
                        .map(|variable| sum(&record, variable))
                        .collect(),
                    rejects: Vec::new(),
                    group: group.unwrap_or(0),
                    test,
                    text,
                }
            };
            Ok(texts.into_iter().enumerate().map(describe).collect())
        };
        let (mut cases, mut tests) = (Vec::new(), Vec::new());
        for own in (0..suite.len())
            .into_par_iter()
            .map(study)
            .collect::<Result<Vec<_>>>()?
        {
            tests.push(cases.len()..cases.len() + own.len());
            cases.extend(own);
        }
        Ok(Self {
            format,
            cases,
            tests,
            bounds,
            totals: summed.into_iter().filter_map(limit).collect(),
        })
    }

    pub(super) fn join(&self, chosen: impl IntoIterator<Item = usize>) -> Vec<u8> {
        cases::join(
            self.format,
            &chosen
                .into_iter()
                .map(|case| &self.cases[case].text)
                .collect::<Vec<_>>(),
        )
    }
}
