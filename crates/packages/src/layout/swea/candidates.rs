//! Every case of the suite, with what it has to offer.

use crate::export::Package;
use anyhow::Result;
use casewright_generators::Cases;
use casewright_problem::suite::{Bound, Survey};
use casewright_run::digest::Digest;
use casewright_validators::format::{Field, Formula, Item, Slot, Variable};
use casewright_validators::{InputFormat, Int, Record, Value};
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
    pub(super) format: &'a InputFormat,
    pub(super) structure: Cases<'a>,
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
fn for_one_case(format: &InputFormat) -> InputFormat {
    let mut format = format.clone();
    let count = format.body.iter_mut().find_map(|item| match item {
        Item::Line(fields) => match &mut fields[..] {
            [Field::Single(count)] => Some(count),
            _ => None,
        },
        Item::Repeat(repeat) => Some(&mut repeat.span.until.as_mut()?.count),
        _ => None,
    });
    if let Some(count) = count {
        count.low = Formula::literal(1);
    }
    format
}

/// The variables that have a total, with that limit. The count of cases is not among them.
fn totals<'a>(format: &'a InputFormat, count: &Variable) -> Vec<(&'a Variable, Int)> {
    let variables = format.variables().into_iter();
    variables
        .filter(|variable| variable.slot != count.slot)
        .filter_map(|variable| Some((variable, variable.total.as_ref()?.fixed()?)))
        .collect()
}

impl<'a> Candidates<'a> {
    pub(super) fn gather(
        package: &Package<'_>,
        format: &'a InputFormat,
        structure: Cases<'a>,
    ) -> Result<Self> {
        let (problem, suite, count) = (package.problem, package.suite, structure.count());
        let mut bounds = Survey::of(problem, suite)?.bounds;
        bounds.retain(|bound| {
            bound.tests > 0 && !(bound.variable == count.name && bound.end == "min")
        });
        let (single, totals) = (for_one_case(format), totals(format, count));
        let reached_by = |input: &[u8]| match single.validate(input) {
            Ok(coverage) => (0..bounds.len())
                .filter(|&index| bounds[index].is_reached_by(&coverage))
                .collect(),
            Err(_) => Vec::new(),
        };
        let study = |test: usize| -> Result<Vec<Case>> {
            let texts = structure.split(&suite.input(test)?);
            let answer = suite.answer(test)?;
            let lines = line_for_each(&answer, texts.len());
            let group = problem.group_index_of(test);
            let describe = |(position, text): (usize, Vec<u8>)| {
                let alone = structure.join(&[&text]);
                let record = single.record(&alone).unwrap_or_default();
                let line = lines.as_ref().map(|lines| lines[position]);
                let uses = totals.iter().map(|(variable, _)| sum(&record, variable));
                Case {
                    answer: line.map(|line| Digest::of(without_label(line))),
                    bounds: reached_by(&alone),
                    uses: uses.collect(),
                    rejects: Vec::new(),
                    group,
                    test,
                    text,
                }
            };
            Ok(texts.into_iter().enumerate().map(describe).collect())
        };
        let studied = (0..suite.len()).into_par_iter().map(study);
        let (mut cases, mut tests) = (Vec::new(), Vec::new());
        for own in studied.collect::<Result<Vec<_>>>()? {
            tests.push(cases.len()..cases.len() + own.len());
            cases.extend(own);
        }
        Ok(Self {
            format,
            structure,
            cases,
            tests,
            bounds,
            totals: totals.into_iter().map(|(_, limit)| limit).collect(),
        })
    }

    pub(super) fn join(&self, chosen: impl IntoIterator<Item = usize>) -> Vec<u8> {
        let texts = chosen.into_iter().map(|case| &self.cases[case].text);
        self.structure.join(&texts.collect::<Vec<_>>())
    }
}
