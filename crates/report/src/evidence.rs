//! What a solution did on the test that first rejects it.

use super::wording::excerpt;
use anyhow::Result;
use casewright_problem::Verdict;
use casewright_problem::judge::{Entrant, Judge, Judgement};
use casewright_problem::task::needs;
use itertools::Itertools;
use serde::Serialize;

/// So much of a text is shown, of which this many lines come before the first difference.
const LINES: usize = 12;
const COLUMNS: usize = 200;
const LINES_BEFORE: usize = 3;
/// A case of a few KB is shown whole.
const CASE_LINES: usize = 400;

#[derive(Default, Serialize)]
pub(super) struct Evidence {
    case: Option<Case>,
    outputs: Option<Outputs>,
    /// Its last lines.
    dialogue: Option<String>,
}

#[derive(Serialize)]
struct Case {
    number: usize,
    of: usize,
    input: String,
    fails_alone: bool,
}

#[derive(Serialize)]
struct Outputs {
    /// The number of the first line that is shown.
    from_line: usize,
    answer: String,
    output: String,
}

impl Evidence {
    /// It takes further runs, so there is none for a run that a limit has stopped.
    pub(super) fn of<'a>(
        judge: &Judge<'a>,
        entrant: &Entrant<'a>,
        judgement: &Judgement<'_>,
    ) -> Result<Self> {
        let mut evidence = Self::default();
        let Some((test, outcome)) = judgement.first_failure() else {
            return Ok(evidence);
        };
        let (Verdict::WrongAnswer | Verdict::Partial | Verdict::RuntimeError) = outcome.verdict
        else {
            return Ok(evidence);
        };
        evidence.case = judge.failing_case(entrant, judgement)?.map(|it| Case {
            number: it.number,
            of: it.of,
            input: excerpt(&it.input, CASE_LINES, COLUMNS),
            fails_alone: it.fails_alone,
        });
        let again = judge.replay(entrant, test)?;
        // Another run of a flaky solution would not explain this verdict.
        if again.outcome.verdict != outcome.verdict {
            return Ok(evidence);
        }
        if !needs::has_single_output(judge.jury.problem) {
            evidence.dialogue = Some(last_lines(&again.dialogue.text()));
        } else if outcome.verdict != Verdict::RuntimeError {
            evidence.outputs = Some(Outputs::around_difference(
                &judge.suite.answer(test)?,
                &again.output,
            ));
        }
        Ok(evidence)
    }
}

impl Outputs {
    fn around_difference(answer: &[u8], output: &[u8]) -> Self {
        let [answer, output] = [answer, output].map(String::from_utf8_lossy);
        let is_same = |(a, b): &(&str, &str)| a.split_whitespace().eq(b.split_whitespace());
        let same = answer
            .lines()
            .zip(output.lines())
            .take_while(is_same)
            .count();
        let skipped = same.saturating_sub(LINES_BEFORE);
        let shown = |text: &str| {
            let rest = text.lines().skip(skipped).take(LINES + 1).join("\n");
            excerpt(rest.as_bytes(), LINES, COLUMNS)
        };
        Self {
            from_line: skipped + 1,
            answer: shown(&answer),
            output: shown(&output),
        }
    }
}

fn last_lines(text: &str) -> String {
    let skipped = text.lines().count().saturating_sub(LINES);
    let end = excerpt(
        text.lines().skip(skipped).join("\n").as_bytes(),
        LINES,
        COLUMNS,
    );
    if skipped > 0 {
        format!("…\n{end}")
    } else {
        end
    }
}
