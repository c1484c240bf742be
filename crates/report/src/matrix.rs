//! Every declared solution against every test.

use super::evidence::Evidence;
use super::picture::Marks;
use super::wording::{self, excerpt, listed};
use anyhow::Result;
use casewright_problem::judge::{Entrant, Extent, Judge, Judgement};
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::task::Outcome;
use casewright_problem::{Problem, Verdict};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The height of a cell in a row's drawing, where its width is 1.
const CELL_HEIGHT: f64 = 20.0;

#[derive(Default, Serialize)]
pub(super) struct Matrix {
    rows: Vec<Value>,
    /// The solutions that this machine cannot run, by the reason.
    absent: BTreeMap<String, Vec<String>>,
    /// For the page's script, by row and test.
    #[serde(skip)]
    pub(super) runs: Vec<Value>,
    /// A warning for each solution that does not get what it is declared to.
    #[serde(skip)]
    surprises: Vec<String>,
}

impl Matrix {
    pub(super) fn of(jury: &Jury<'_>, suite: &Suite) -> Result<Self> {
        let mut matrix = Self::default();
        let mut able = Vec::new();
        for entrant in Entrant::declared(jury)? {
            if let Some(lack) = entrant.missing_tool(jury) {
                let sources = matrix.absent.entry(lack.to_string()).or_default();
                sources.push(entrant.name().into());
            } else {
                able.push(entrant);
            }
        }
        let sources = jury.problem.solutions.iter().map(|it| &*it.program.source);
        let folder = shared_folder(&sources.collect_vec());
        let judge = Judge::new(jury, suite, Extent::UntilTimeOut);
        for (entrant, judgement) in able.iter().zip(judge.judge_all(&able)?) {
            let evidence = Evidence::of(&judge, entrant, &judgement)?;
            matrix.add(jury.problem, &judgement, evidence, folder);
        }
        Ok(matrix)
    }

    /// `folder` is the one that all solutions share, which the row's name leaves out.
    fn add(
        &mut self,
        problem: &Problem,
        judgement: &Judgement<'_>,
        evidence: Evidence,
        folder: &str,
    ) {
        let declared = judgement.declared;
        let source = declared.map_or(&*judgement.label, |solution| &solution.program.source);
        let surprise = judgement.surprises.first();
        let expected = surprise.and_then(|it| judgement.expectation(problem, it));
        if let Some(expected) = &expected {
            let mut got = judgement.verdict.to_string();
            if let Some(score) = &judgement.score {
                got += &format!(" with {} points", score.points);
            }
            let warning = format!("{source} gets {got}, but should get {expected}");
            self.surprises.push(warning);
        }
        let name = |test: usize| problem.tests[test].name.to_string();
        let first_failure = judgement.first_failure().map(|(index, outcome)| {
            let reason = wording::reason(&outcome.reason);
            json!({ "index": index, "test": name(index), "reason": reason, "evidence": evidence })
        });
        let slowest = judgement.slowest_in(0..problem.tests.len());
        let slowest = slowest.map(|(index, outcome)| {
            let (time, limit) = wording::time(outcome, judgement.time_limit);
            json!({ "index": index, "test": name(index), "time": time, "limit": limit })
        });
        self.rows.push(json!({
            "source": source,
            "name": source.strip_prefix(folder).unwrap_or(source),
            "verdict": judgement.verdict,
            "expected": expected,
            "score": judgement.score,
            "is_reference": declared.is_some_and(|it| it.is_reference),
            "first_failure": first_failure,
            "slowest": slowest,
            "memory": judgement.memory(),
            "failures": judgement.failures().count(),
            "verdict_counts": verdict_counts(judgement),
            "has_partial": judgement.failures().any(|(_, it)| it.verdict == Verdict::Partial),
            "compile_error": judgement.compile_error.as_ref().map(|said| excerpt(said.as_bytes(), 12, 160)),
            "cells": cells(judgement),
        }));
        self.runs.push(runs(judgement));
    }

    pub(super) fn as_expected(&self) -> usize {
        self.rows.len() - self.surprises.len()
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let absent = self.absent.iter();
        let absent = absent.map(|(reason, names)| format!("{} not run: {reason}", listed(names)));
        absent.chain(self.surprises.clone()).collect()
    }
}

/// For each test the time, followed for a failure by its verdict and reason.
fn runs(judgement: &Judgement<'_>) -> Value {
    let run = |outcome: &Outcome| {
        let (time, _) = wording::time(outcome, judgement.time_limit);
        match outcome.verdict {
            Verdict::Accepted => json!([time]),
            verdict => json!([time, verdict, wording::reason(&outcome.reason)]),
        }
    };
    Value::from_iter(judgement.outcomes.iter().map(|it| it.as_ref().map(run)))
}

/// How often it has each verdict that is a failure.
fn verdict_counts(judgement: &Judgement<'_>) -> Vec<(usize, Verdict)> {
    let verdicts = judgement.failures().map(|(_, outcome)| outcome.verdict);
    verdicts.sorted().dedup_with_count().collect()
}

/// With its final `/`; empty if there is none.
fn shared_folder<'a>(paths: &[&'a str]) -> &'a str {
    let first = paths.first().copied().unwrap_or_default();
    let mut folders = first.rmatch_indices('/').map(|(end, _)| &first[..=end]);
    let is_shared = |folder: &&str| paths.iter().all(|path| path.starts_with(folder));
    folders.find(is_shared).unwrap_or_default()
}

/// A stroke for each test, and inside each accepted one a bar for its share of the time limit.
fn cells(judgement: &Judgement<'_>) -> Marks {
    let mut marks = Marks::default();
    for (test, outcome) in judgement.outcomes.iter().enumerate() {
        let stroke = format!("M{test}.5 0v{CELL_HEIGHT}");
        let Some(outcome) = outcome else {
            marks.add("unrun", &stroke);
            continue;
        };
        marks.add(&outcome.verdict.to_string(), &stroke);
        let share = outcome.seconds / judgement.time_limit.as_secs_f64();
        let height = (CELL_HEIGHT * share.min(1.0)).round();
        if outcome.verdict == Verdict::Accepted && height > 0.0 {
            marks.add("time", &format!("M{test}.5 {CELL_HEIGHT}v-{height}"));
        }
    }
    marks
}
