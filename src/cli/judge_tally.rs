//! What `judge` keeps of its judgements, for its summary and its JSON.

use super::Finding;
use super::console::{BAD, counted, paint};
use casewright_problem::class::Unjudged;
use casewright_problem::class::marks::Marks;
use casewright_problem::judge::{self, Entrant, Judgement, Margins, Member};
use casewright_problem::shard::{Shard, Split};
use serde_json::{Value, json};

#[derive(Default)]
pub(super) struct Tally {
    /// Where those that were judged stand in the roster.
    pub(super) positions: Vec<usize>,
    /// For each test, whether a solution whose tests are dealt out got as far. Otherwise empty.
    pub(super) was_needed: Vec<bool>,
    pub(super) has_remembered_times: bool,
    pub(super) surprises: usize,
    /// How many of `unjudged` handed nothing in, which is their result and no failure of the command.
    absent: usize,
    pub(super) margins: Margins,
    /// Only for `--json`, since each holds all its tests.
    pub(super) described: Vec<Value>,
    pub(super) unjudged: Vec<Value>,
    pub(super) marks: Marks,
}

impl Tally {
    pub(super) fn leave_out(&mut self, source: &str, member: &Member<'_>, why: &Unjudged) {
        let is_absent = matches!(why, Unjudged::Absent);
        self.absent += usize::from(is_absent);
        self.unjudged.push(json!({
            "source": source, "student": member.student(), "reason": why.to_string(), "absent": is_absent,
        }));
    }

    /// What a receipt says was dealt out, given the shard of the tests.
    pub(super) fn share(&self, shard: Shard) -> (Split, Vec<usize>) {
        if shard == Shard::WHOLE {
            return (Split::Rows, self.positions.clone());
        }
        let tests = 0..self.was_needed.len();
        let (mut ran, needless): (Vec<_>, _) = tests.partition(|&test| self.was_needed[test]);
        ran.retain(|&test| shard.has(test));
        (Split::Tests { needless }, ran)
    }

    pub(super) fn finding(&self) -> Finding {
        match self.unjudged.len() == self.absent {
            true => Finding::fine_if(self.surprises + self.absent == 0),
            false => Finding::Incomplete,
        }
    }

    pub(super) fn summary(&self, is_class: bool) -> String {
        let judged = self.positions.len();
        let solutions = counted(judged, if is_class { "submission" } else { "solution" });
        let mut summary = match self.surprises {
            failed if is_class => format!("{} of {solutions} accepted", judged - failed),
            0 => format!("{solutions}, all as expected"),
            missed => paint(BAD, format_args!("{missed} of {solutions} not as expected")),
        };
        if self.absent > 0 {
            summary += &format!("; {} not handed in", self.absent);
        }
        let others = self.unjudged.len() - self.absent;
        if others > 0 {
            summary += &format!("; {others} more could not be run");
        }
        summary
    }
}

pub(super) fn describe(
    judge: &judge::Judge<'_>,
    entrant: &Entrant<'_>,
    judgement: &Judgement<'_>,
    dialogue: Option<(usize, String)>,
) -> Value {
    let (tests, score) = (&judge.jury.problem.tests, judgement.score.as_ref());
    let outcomes = tests.iter().zip(&judgement.outcomes).enumerate();
    let ran = outcomes.filter_map(|(index, (test, outcome))| {
        let outcome = outcome.as_ref().filter(|_| judge.shard.has(index))?;
        Some(json!({
            "test": test.name,
            "verdict": outcome.verdict,
            "share": outcome.share,
            "seconds": outcome.seconds,
            "memory": outcome.memory,
            "remembered": outcome.is_remembered,
        }))
    });
    let failure = judgement.first_failure().map(|(test, outcome)| {
        let command = judge.command(entrant, test);
        let file = judge.jury.problem.package_file(test);
        json!({ "test": tests[test].name, "file": file, "reason": outcome.reason, "reproduce": command })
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
