//! What a suite's own files show: the bounds that it reaches and the spread of its answers.

use super::Suite;
use crate::problem::Problem;
use crate::task::needs;
use anyhow::{Result, anyhow};
use casewright_run::digest::Digest;
use casewright_validators::format::{Item, Variable};
use casewright_validators::{Coverage, InputFormat, Reach};
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::HashMap;

/// One end of one variable's range.
#[derive(Clone, Debug, Serialize)]
pub struct Bound {
    pub variable: String,
    /// The same, told apart from other variables of that name.
    pub unique_name: String,
    /// `min`, `max` or `total`.
    pub end: &'static str,
    /// The bound as the format has it.
    pub value: String,
    /// How many tests reach it.
    pub tests: usize,
    /// The closest that any test comes.
    pub closest: Option<String>,
    pub waiver: Option<String>,
    #[serde(skip)]
    pub slot: usize,
}

impl Bound {
    pub fn name(&self) -> String {
        format!("{}.{}", self.unique_name, self.end)
    }

    pub fn is_missed(&self) -> bool {
        self.tests == 0 && self.waiver.is_none()
    }

    /// Whether the variable had no other value.
    pub fn is_filled_by(&self, coverage: &Coverage) -> bool {
        let Reach { least, most, .. } = coverage.reach(self.slot);
        least == most && self.is_reached_by(coverage)
    }

    pub fn is_reached_by(&self, coverage: &Coverage) -> bool {
        let reach = coverage.reach(self.slot);
        match self.end {
            "min" => reach.low,
            "max" => reach.high,
            _ => reach.total,
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Survey {
    pub bounds: Vec<Bound>,
    /// The start of each different answer and how often it occurs, the most frequent first. Each
    /// case of a file counts for itself where its answer is one line.
    pub answers: Vec<(String, usize)>,
}

impl Survey {
    pub fn of(problem: &Problem, suite: &Suite) -> Result<Self> {
        let tests = (0..suite.len()).into_par_iter();
        let studied = tests.map(|test| study(problem, suite, test));
        let (coverages, tallies): (Vec<_>, Vec<_>) = studied.collect::<Result<_>>()?;
        let coverages: Vec<_> = coverages.into_iter().flatten().collect();
        let bounds = match &problem.format {
            Some(format) => bounds(problem, format, &coverages),
            None => Vec::new(),
        };
        Ok(Self {
            bounds,
            answers: commonest_first(tallies),
        })
    }

    pub fn answer_count(&self) -> usize {
        self.answers.iter().map(|(_, count)| count).sum()
    }

    /// An answer so common that printing it alone would pass most tests, and its share in percent.
    pub fn dominant_answer(&self) -> Option<(&str, usize)> {
        let (answer, count) = self.answers.first()?;
        let share = 100 * count / self.answer_count();
        // With only yes and no, one of them has to pass a half.
        let threshold = if self.answers.len() == 2 { 80 } else { 50 };
        (self.answer_count() >= 5 && share > threshold).then_some((answer, share))
    }
}

type Tally = HashMap<(String, Digest), usize>;

/// The bounds that one test reaches, if there is a format, and its answers.
fn study(problem: &Problem, suite: &Suite, test: usize) -> Result<(Option<Coverage>, Tally)> {
    let (mut coverage, mut cases) = (None, None);
    if let Some(format) = &problem.format {
        let validity = format.validate(&suite.input(test)?);
        let reached = coverage.insert(validity.map_err(|fault| anyhow!(fault.diagnostic))?);
        let count = format.apparent_cases().map(|(count, _)| count.slot);
        cases = count.and_then(|slot| reached.reach(slot).most.try_into().ok());
    }
    let answer = suite.answer(test)?;
    // An interactor may judge from the input alone, and then there is no answer to count.
    if !needs::has_single_output(problem) && answer.trim_ascii().is_empty() {
        return Ok((coverage, Tally::new()));
    }
    Ok((coverage, tally(&answer, cases)))
}

fn commonest_first(tallies: Vec<Tally>) -> Vec<(String, usize)> {
    let mut counts = Tally::new();
    for (answer, count) in tallies.into_iter().flatten() {
        *counts.entry(answer).or_default() += count;
    }
    let starts = counts.into_iter().map(|((start, _), count)| (start, count));
    let mut answers: Vec<_> = starts.collect();
    answers.sort_by_cached_key(|(start, count)| (Reverse(*count), start.len(), start.clone()));
    answers
}

fn tally(answer: &[u8], cases: Option<usize>) -> Tally {
    let text = String::from_utf8_lossy(answer);
    if cases == Some(text.lines().count()) {
        text.lines().map(without_label).counts_by(start_and_digest)
    } else {
        Tally::from([(start_and_digest(text.trim()), 1)])
    }
}

/// `5` for `#1 5`.
fn without_label(line: &str) -> &str {
    let labelled = line.strip_prefix('#').and_then(|it| it.split_once(' '));
    labelled.map_or(line, |(_, rest)| rest)
}

fn start_and_digest(answer: &str) -> (String, Digest) {
    let mut start: String = answer.chars().take(24).collect();
    start.extend(answer.chars().nth(24).map(|_| '…'));
    let start = start.replace(char::is_control, " ");
    (start, Digest::of(answer.as_bytes()))
}

/// The variables whose bounds a suite should reach. The width of a row of letters belongs to
/// another variable, the ends of an edge are only labels, and a listed word has its length.
fn bounded_variables(item: &Item) -> impl Iterator<Item = &Variable> {
    let borrowed = match item {
        Item::Grid(grid) => usize::from(grid.cell.kind.is_word()),
        Item::Table(table) if table.graph => 2,
        _ => 0,
    };
    let own = item.variables().into_iter().skip(borrowed);
    own.filter(|variable| !variable.kind.is_listed())
}

fn bounds(problem: &Problem, format: &InputFormat, coverages: &[Coverage]) -> Vec<Bound> {
    let mut overall = Coverage::new(format);
    coverages.iter().for_each(|it| overall.merge(it));
    let mut found = Vec::new();
    for variable in format.items().into_iter().flat_map(bounded_variables) {
        let reach = overall.reach(variable.slot);
        let seen = |value| (reach.least <= reach.most).then(|| variable.show(value));
        // A single letter, or a word of one length, has no ends to reach.
        let fixed = variable.low.expr == variable.high.expr
            && (variable.low.fixed().is_none() || variable.kind.is_word());
        let ends = [
            ("min", Some(&variable.low), seen(reach.least)),
            ("max", Some(&variable.high), seen(reach.most)),
            ("total", variable.total.as_ref(), None),
        ];
        for (end, formula, closest) in ends.into_iter().skip(if fixed { 2 } else { 0 }) {
            let Some(formula) = formula else { continue };
            let mut bound = Bound {
                variable: variable.name.clone(),
                unique_name: format.unique_name(variable),
                end,
                value: variable.bound_text(formula),
                tests: 0,
                closest,
                waiver: None,
                slot: variable.slot,
            };
            let shared = problem.waivers.get(&format!("{}.{end}", variable.name));
            bound.waiver = problem.waivers.get(&bound.name()).or(shared).cloned();
            let reaching = coverages.iter().filter(|it| bound.is_reached_by(it));
            bound.tests = reaching.count();
            found.push(bound);
        }
    }
    found
}
