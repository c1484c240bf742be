//! Every case of the suite, with what it has to offer.

use crate::export::Package;
use anyhow::Result;
use casewright_generators::Cases;
use casewright_problem::suite::{Bound, Survey};
use casewright_run::digest::Digest;
use casewright_validators::format::{Field, Formula, Item, Variable};
use casewright_validators::{InputFormat, Int, Record, Value};
use itertools::Itertools;
use rayon::prelude::*;
use std::ops::Range;

/// What makes a case worth having, as long as no chosen one has it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Feature {
    /// The wrong solution with this index is known to fail on it.
    Rejects(usize),
    /// An index into [`Candidates::bounds`].
    Bound(usize),
    Group(usize),
    /// Known where each case is answered on one line.
    Answer(Digest),
    Test(usize),
}

pub(super) struct Case {
    pub(super) text: Vec<u8>,
    pub(super) features: Vec<Feature>,
    /// What it uses of each of [`Candidates::totals`].
    pub(super) uses: Vec<Int>,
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
    let lines: Vec<_> = output.split_inclusive(|&byte| byte == b'\n').collect();
    (lines.len() == count).then_some(lines)
}

fn without_label(line: &[u8]) -> &[u8] {
    match line.iter().position(|&byte| byte == b' ') {
        Some(space) if line.starts_with(b"#") => &line[space + 1..],
        _ => line,
    }
}

/// Negative values count as 0, since a total limits the running sum.
fn add_up(values: impl Iterator<Item = Int>) -> Int {
    values.map(|it| it.max(0)).fold(0, Int::saturating_add)
}

/// What a case uses of a variable's total. A word counts by its length.
fn sum(record: &Record, variable: &Variable) -> Int {
    let of_list = |list: &Vec<Int>| match variable.kind.alphabet() {
        Some(_) => list.len() as Int,
        None => add_up(list.iter().copied()),
    };
    add_up(record.0.iter().map(|(slot, value)| match value {
        Value::Rounds(rounds) => add_up(rounds.iter().map(|round| sum(round, variable))),
        _ if *slot != variable.slot => 0,
        Value::Number(number) => *number,
        Value::List(list) => of_list(list),
        Value::Rows(rows) => add_up(rows.iter().map(of_list)),
    }))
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
        let Package { problem, suite, .. } = package;
        let count = structure.count();
        let mut bounds = Survey::of(problem, suite)?.bounds;
        bounds.retain(|it| it.tests > 0 && !(it.variable == count.name && it.end == "min"));
        let single = for_one_case(format);
        let totals = totals(format, count);
        let study = |test: usize| -> Result<Vec<Case>> {
            let texts = structure.split(&suite.input(test)?);
            let answer = suite.answer(test)?;
            let lines = line_for_each(&answer, texts.len());
            let group = problem.group_index_of(test);
            let describe = |(position, text): (usize, Vec<u8>)| {
                let alone = structure.join(&[&text]);
                let record = single.record(&alone).unwrap_or_default();
                let uses = totals.iter().map(|(it, _)| sum(&record, it)).collect();
                let mut features = vec![Feature::Group(group), Feature::Test(test)];
                if let Some(lines) = &lines {
                    features.push(Feature::Answer(Digest::of(without_label(lines[position]))));
                }
                if let Ok(coverage) = single.validate(&alone) {
                    let reached = bounds.iter().positions(|it| it.is_reached_by(&coverage));
                    features.extend(reached.map(Feature::Bound));
                }
                Case {
                    text,
                    features,
                    uses,
                }
            };
            Ok(texts.into_iter().enumerate().map(describe).collect())
        };
        let studied = (0..suite.len()).into_par_iter().map(study);
        let mut cases = Vec::new();
        let mut tests = Vec::new();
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
