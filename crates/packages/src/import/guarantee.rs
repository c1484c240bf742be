//! Makes a `guarantee` of what a statement promises of the answer.

use super::study::Study;
use anyhow::Result;
use casewright_infer::{AnswerPromise, Statement};
use casewright_problem::DEFAULT_SEED;
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_run::{files, process};
use regex_lite::Regex;

/// How a program prints that there is no answer.
const NO_ANSWER: &str = r#"(?:print\w*!?\(|puts\(|<<)\s*["']?(-1|(?i:impossible))\b"#;

impl Study<'_> {
    /// Takes the promises that the guarantee then enforces out of the statement.
    pub(super) fn keep_promises(&mut self, statement: &mut Statement) -> Result<()> {
        for promise in statement.answer_promises() {
            let Some(condition) = self.condition_for(promise)? else {
                continue;
            };
            let before = self.outline.guarantee.clone();
            self.outline.guarantee = Some(match &before {
                Some(before) if before.contains(&condition) => {
                    statement.leave_out(promise);
                    continue;
                }
                Some(before) => format!("{before} and {condition}"),
                None => condition.clone(),
            });
            if self.is_kept_by_every_test(promise).unwrap_or(false) {
                statement.leave_out(promise);
                let note = format!("`{condition}` is a guarantee, as the statement promises");
                self.notes.push(note);
            } else {
                self.outline.guarantee = before;
            }
            process::check_interrupt()?;
        }
        Ok(())
    }

    /// That an answer exists can be told only from a reference that says when there is none.
    fn condition_for(&self, promise: AnswerPromise) -> Result<Option<String>> {
        let Some(reference) = self.outline.reference.as_ref().filter(|_| self.may_run) else {
            return Ok(None);
        };
        if let AnswerPromise::AtMost(most) = promise {
            return Ok(Some(format!("answer <= {most}")));
        }
        let source = files::read_text(&self.folder.path().join(&reference.source));
        let source = source.unwrap_or_default();
        Ok(Regex::new(NO_ANSWER)?
            .captures(&source)
            .map(|said| match &said[1] {
                "-1" => "answer != -1".into(),
                word => format!("answer != \"{word}\""),
            }))
    }

    /// A guarantee sees only the first token, so a bound is kept only where that is the whole answer.
    fn is_kept_by_every_test(&mut self, promise: AnswerPromise) -> Result<bool> {
        let problem = self.load()?;
        let suite = Suite::prepare(&Jury::new(&problem, self.env), DEFAULT_SEED)?;
        if promise == AnswerPromise::Exists {
            return Ok(true);
        }
        for test in 0..suite.len() {
            let answer = suite.answer(test)?;
            if answer.trim_ascii().iter().any(u8::is_ascii_whitespace) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
