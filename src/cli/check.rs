//! `solve` and `check`

use super::console::{paint, verdict_style};
use super::operand::Operand;
use super::validate::{layout_notes, show_notes};
use super::{App, Finding, json_flag};
use anyhow::{Context, Result, ensure};
use casewright_problem::jury::{self, Case, Jury};
use casewright_problem::task::{Reference, needs};
use casewright_problem::{CheckerSpec, Verdict};
use casewright_run::files;
use casewright_validators::Checker as Comparison;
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
#[command(arg = json_flag())]
pub(super) struct Check {
    /// A folder or a bundled name
    problem: PathBuf,
    /// The test's input
    input: PathBuf,
    /// The output to check; `-` is standard input
    output: PathBuf,
    /// The right answer [default: the reference solution's]
    answer: Option<PathBuf>,
}

/// The canonical form of an input; `None` after saying why it is invalid.
pub(super) fn admit(app: &App, jury: &Jury<'_>, operand: &Operand<'_>) -> Result<Option<Vec<u8>>> {
    let name = operand.name();
    let validity = jury.admit(operand.bytes()?, None)?;
    match validity {
        Ok(admitted) => {
            let notes = layout_notes(&admitted.notes, admitted.repaired);
            show_notes(app, &name, &notes);
            Ok(Some(admitted.bytes))
        }
        Err(invalid) => {
            app.error(invalid.in_file(&name));
            Ok(None)
        }
    }
}

impl Solve {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problem = app.problem(&self.problem)?;
        let jury = Jury::new(&problem, &app.env);
        let mut finding = Finding::Fine;
        for operand in Operand::all(&self.files) {
            let Some(input) = admit(app, &jury, &operand)? else {
                finding = Finding::Wrong;
                continue;
            };
            let reference = Reference::of(&jury)?;
            let output = if needs::has_single_output(&problem) {
                reference.solve(&input, None)
            } else {
                let dialogue = reference.dialogue(Case::unanswered(&input, None));
                dialogue.map(|dialogue| dialogue.text().into_bytes())
            };
            app.data(&output.with_context(|| operand.name())?)?;
        }
        Ok(finding)
    }
}

impl Check {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problem = app.problem(&self.problem)?;
        ensure!(
            needs::has_single_output(&problem),
            "a solution of {} has a dialogue rather than one output; `casewright judge` runs it",
            problem.name
        );
        let jury = Jury::new(&problem, &app.env);
        let (input, output) = (Operand(&self.input), Operand(&self.output));
        let answer = self.answer.as_deref().map(Operand);
        let operands = [&input, &output].into_iter().chain(&answer);
        ensure!(
            operands.filter(|file| file.is_stdin()).count() < 2,
            "only one file can be standard input"
        );
        let Some(input) = admit(app, &jury, &input)? else {
            return Ok(Finding::Wrong);
        };
        let check = check(&jury, &input, &output, answer.as_ref())?;
        let (verdict, reason) = (check.verdict(), &check.reason);
        let shown = paint(verdict_style(verdict), verdict);
        match verdict {
            Verdict::Accepted => app.say(shown)?,
            Verdict::Partial => app.say(format_args!("{shown} {}: {reason}", check.share))?,
            _ => app.say(format_args!("{shown}: {reason}"))?,
        }
        let reason = (verdict != Verdict::Accepted).then_some(reason);
        app.json(&json!({ "verdict": verdict, "reason": reason, "share": check.share }))?;
        Ok(Finding::fine_if(verdict == Verdict::Accepted))
    }
}

fn check(
    jury: &Jury<'_>,
    input: &[u8],
    output: &Operand<'_>,
    answer: Option<&Operand<'_>>,
) -> Result<jury::Check> {
    let checker = &jury.problem.checker;
    let is_identical = || answer.is_some_and(|answer| answer.is_identical_to(output));
    if matches!(checker, CheckerSpec::BuiltIn(_)) && is_identical() {
        return Ok(jury::Check::accepted());
    }
    // PowerShell and Notepad put a byte-order mark on what they save.
    let saved = |operand: &Operand<'_>| match checker {
        CheckerSpec::BuiltIn(Comparison::Exact) => operand.bytes(),
        _ => operand.bytes().map(files::without_mark),
    };
    let solve = || Ok(Reference::of(jury)?.solve(input, None)?);
    let (output, answer) = rayon::join(|| saved(output), || answer.map_or_else(solve, saved));
    let output = output?;
    Ok(jury.check(Case::new(input, &answer?, None), &output)?)
}
