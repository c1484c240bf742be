//! What `judge` keeps of its judgements, for its summary and its JSON.

use super::console::{BAD, counted, paint, printable};
use super::gradebook::Gradebook;
use super::{App, Finding};
use casewright_problem::judge::{self, Judgement, Margins};
use casewright_run::progress::Progress;
use serde_json::{Value, json};

#[derive(Default)]
pub(super) struct Tally {
    /// Where those that were judged stand in the roster.
    pub(super) positions: Vec<usize>,
    pub(super) surprises: usize,
    pub(super) margins: Margins,
    /// Only for `--json`, since each holds all its tests.
    pub(super) described: Vec<Value>,
    pub(super) unjudged: Vec<Value>,
    pub(super) gradebook: Gradebook,
}

impl Tally {
    pub(super) fn leave_out(&mut self, app: &App, source: &str, reason: String) {
        let warning = format!("{} is left out: {reason}", printable(source));
        app.console.warn(&warning);
        (self.unjudged).push(json!({ "source": source, "reason": reason }));
    }

    pub(super) fn finding(&self) -> Finding {
        match self.unjudged.is_empty() {
            true => Finding::fine_if(self.surprises == 0),
            false => Finding::Incomplete,
        }
    }

    pub(super) fn summary(&self, is_class: bool) -> String {
        let judged = self.positions.len();
        let solutions = counted(judged, if is_class { "source" } else { "solution" });
        let verdict = match self.surprises {
            failed if is_class => format!("{} of {solutions} accepted", judged - failed),
            0 => format!("{solutions}, all as expected"),
            missed => paint(BAD, format_args!("{missed} of {solutions} not as expected")),
        };
        match self.unjudged.len() {
            0 => verdict,
            count => format!("{verdict}; {count} more could not be run"),
        }
    }
}

pub(super) fn describe(
    judge: &judge::Judge<'_>,
    judgement: &Judgement<'_>,
    dialogue: Option<(usize, String)>,
) -> Value {
    let (tests, score) = (&judge.jury.problem.tests, judgement.score.as_ref());
    let outcomes = tests.iter().zip(&judgement.outcomes);
    let ran = outcomes.filter_map(|(test, outcome)| {
        let outcome = outcome.as_ref()?;
        Some(json!({
            "test": test.name,
            "verdict": outcome.verdict,
            "share": outcome.share,
            "seconds": outcome.seconds,
            "memory": outcome.memory,
        }))
    });
    let failure = judgement.first_failure().map(|(test, outcome)| {
        let command = judge.command(&judgement.label, test);
        json!({ "test": tests[test].name, "reason": outcome.reason, "reproduce": command })
    });
    json!({
        "source": judgement.label,
        "verdict": judgement.verdict,
        "expected": judgement.declared.map(|solution| &solution.expect),
        "as_expected": judgement.is_as_expected(),
        "score": score.map(|score| score.points),
        "subtasks": score.map(|score| &score.passed),
        "subtask_scores": score.map(|score| &score.subtasks),
        "seconds": judgement.seconds(),
        "memory": judgement.memory(),
        "failure": failure,
        "compile_error": judgement.compile_error,
        "dialogue": dialogue.map(|(test, text)| json!({ "test": tests[test].name, "text": text })),
        "tests": ran.collect::<Vec<_>>(),
    })
}
