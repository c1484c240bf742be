//! `solve` and `check`

use super::console::{BAD, GOOD, paint};
use super::operand::Operand;
use super::validate::layout_notes;
use super::{App, Finding};
use crate::jury::Jury;
use crate::problem::{self, Checker, Verdict};
use crate::progress::Progress;
use anyhow::{Context, Result, ensure};
use casewright_validators::Comparison;
use serde_json::json;
use std::path::PathBuf;

/// Validate inputs, and print the reference solution's output for each
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  casewright gen brick-breaker random T=3 | casewright solve brick-breaker"
)]
pub(super) struct Solve {
    /// A folder or a bundled name
    problem: PathBuf,
    /// [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

/// Run the checker on an output
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ./mine < test.in | casewright check castle-defense test.in -")]
pub(super) struct Check {
    /// A folder or a bundled name
    problem: PathBuf,
    /// The test's input
    input: PathBuf,
    /// The output to check; `-` is standard input
    output: PathBuf,
    /// The right answer [default: the reference solution's]
    answer: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The canonical form of an input; `None` after saying why it is invalid.
fn admit(app: &App, jury: &Jury<'_>, operand: &Operand<'_>) -> Result<Option<Vec<u8>>> {
    let name = operand.name();
    let admitted = jury
        .admit(operand.bytes()?, None)?
        .map_err(|invalid| app.console.error(invalid.in_file(&name)))
        .ok();
    let notes = admitted
        .iter()
        .flat_map(|admitted| layout_notes(&admitted.notes, admitted.repaired));
    notes.for_each(|note| app.console.note(&format!("{name}: {note}")));
    Ok(admitted.map(|admitted| admitted.bytes))
}

impl Solve {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problem = problem::find(&self.problem)?;
        let jury = Jury::new(&problem, &app.env);
        let mut finding = Finding::Fine;
        for operand in Operand::all(&self.files) {
            match admit(app, &jury, &operand)? {
                Some(input) => app
                    .console
                    .data(&jury.solve(&input).with_context(|| operand.name())?)?,
                None => finding = Finding::Wrong,
            }
        }
        Ok(finding)
    }
}

impl Check {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problem = problem::find(&self.problem)?;
        let jury = Jury::new(&problem, &app.env);
        let (input, output, answer) = (
            Operand::new(&self.input),
            Operand::new(&self.output),
            self.answer.as_deref().map(Operand::new),
        );
        ensure!(
            [&input, &output]
                .into_iter()
                .chain(&answer)
                .filter(|file| file.is_stdin())
                .count()
                < 2,
            "only one file can be standard input"
        );
        let Some(input) = admit(app, &jury, &input)? else {
            return Ok(Finding::Wrong);
        };
        let exact = matches!(problem.checker, Checker::BuiltIn(Comparison::Exact));
        // PowerShell and Notepad put a byte-order mark on what they save.
        let saved = |operand: &Operand<'_>| {
            operand
                .bytes()
                .map(|bytes| match encoding_rs::Encoding::for_bom(&bytes) {
                    Some(_) if !exact => crate::files::decode(&bytes).into_bytes(),
                    _ => bytes,
                })
        };
        let built_in = matches!(problem.checker, Checker::BuiltIn(_));
        let reason = if built_in
            && answer
                .as_ref()
                .is_some_and(|answer| answer.is_identical_to(&output))
        {
            None
        } else {
            let (output, answer) = rayon::join(
                || saved(&output),
                || answer.as_ref().map_or_else(|| jury.solve(&input), saved),
            );
            jury.check(&input, &output?, &answer?)?.err()
        };
        let verdict = if reason.is_some() {
            Verdict::WrongAnswer
        } else {
            Verdict::Accepted
        };
        match &reason {
            _ if self.json => app
                .console
                .json(&json!({ "verdict": verdict, "reason": reason }))?,
            Some(reason) => app
                .console
                .say(format_args!("{}: {reason}", paint(BAD, verdict)))?,
            None => app.console.say(paint(GOOD, verdict))?,
        }
        Ok(Finding::fine_if(reason.is_none()))
    }
}
