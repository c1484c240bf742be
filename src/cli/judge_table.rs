//! The table that `judge` prints, one row for each solution.

use super::console::{BAD, Column, Console, DOUBTFUL, FAINT, paint, printable, verdict_style};
use anyhow::Result;
use casewright_problem::Verdict;
use casewright_problem::class::Unjudged;
use casewright_problem::judge::{Entrant, Judge, Judgement, Margins, Score, Surprise};
use casewright_problem::task::Outcome;
use casewright_run::files::shell_word;

/// The most marks in a verdict strip; past that, each stands for several tests.
const STRIP: usize = 50;
const COMPILER_LINES: usize = 30;

pub(super) struct Table<'a> {
    console: &'a Console,
    judge: &'a Judge<'a>,
    names: Column,
}

impl<'a> Table<'a> {
    pub(super) fn new(console: &'a Console, judge: &'a Judge<'a>, names: &[String]) -> Self {
        Self {
            console,
            judge,
            names: Column::fitting(names),
        }
    }

    pub(super) fn row(&self, entrant: &Entrant<'_>, judgement: &Judgement<'_>) -> Result<()> {
        let (verdict, score) = (judgement.verdict, judgement.score.as_ref());
        let points = score.map(|score| format!("  {:3}/{}", score.points, score.of));
        self.console.say(format_args!(
            "{}  {}{}  {:5.2} s {:4} MB  {}",
            self.names.pad(entrant.name()),
            paint(verdict_style(verdict), format_args!("{verdict:3}")),
            points.unwrap_or_default(),
            judgement.seconds(),
            judgement.memory().div_ceil(1 << 20),
            strip(&judgement.outcomes),
        ))?;
        if let Some(score) = score.filter(|score| score.subtasks.len() > 1) {
            self.console.say(format_args!("  {}", subtasks(score)))?;
        }
        for surprise in &judgement.surprises {
            self.surprise(judgement, surprise)?;
        }
        self.failure(entrant, judgement)
    }

    /// The row of a student who has no verdict.
    pub(super) fn unjudged(&self, name: &str, why: &Unjudged) -> Result<()> {
        let style = if matches!(why, Unjudged::Absent) {
            FAINT
        } else {
            DOUBTFUL
        };
        let remark = paint(
            style,
            format_args!("not judged: {}", printable(&why.to_string())),
        );
        Ok(self
            .console
            .say(format_args!("{}  {remark}", self.names.pad(name)))?)
    }

    fn surprise(&self, judgement: &Judgement<'_>, surprise: &Surprise) -> Result<()> {
        let (problem, console) = (self.judge.jury.problem, self.console);
        let Some(expected) = judgement.expectation(problem, surprise) else {
            return Ok(());
        };
        let passes = *surprise == Surprise::Overall && judgement.verdict == Verdict::Accepted;
        let but = if passes {
            ", but it passes every test"
        } else {
            ""
        };
        console.say(format_args!("  {} {expected}{but}", paint(BAD, "expected")))?;
        if passes {
            let operands = format!("{} {}", problem.handle, shell_word(&judgement.label));
            console.say(format_args!("  reproduce: casewright judge {operands}"))?;
            console.say(format_args!(
                "  find a test: casewright stress {operands} --save"
            ))?;
        }
        Ok(())
    }

    /// In full if it was not expected, and otherwise in one faint line.
    fn failure(&self, entrant: &Entrant<'_>, judgement: &Judgement<'_>) -> Result<()> {
        let console = self.console;
        let as_expected = judgement.is_as_expected();
        if let Some(said) = &judgement.compile_error
            && !as_expected
        {
            for line in said.lines().take(COMPILER_LINES) {
                console.say(format_args!("  | {}", printable(line)))?;
            }
        }
        let Some((test, outcome)) = judgement.first_failure() else {
            return Ok(());
        };
        let line = format!(
            "  {}: {}",
            self.judge.jury.problem.tests[test].name, outcome.reason
        );
        if as_expected {
            return Ok(console.say(paint(FAINT, line.lines().next().unwrap_or_default()))?);
        }
        let command = printable(&self.judge.command(entrant, test));
        Ok(console.say(format_args!("{line}\n  reproduce: {command}"))?)
    }

    pub(super) fn dialogue(&self, test: usize, text: &str) -> Result<()> {
        let name = &self.judge.jury.problem.tests[test].name;
        let heading = format!("  dialogue on {name}, where < is the jury and > the solution:");
        self.console.say(paint(FAINT, heading))?;
        for line in text.lines() {
            self.console.say(format_args!("  {}", printable(line)))?;
        }
        Ok(())
    }

    pub(super) fn margins(&self, margins: &Margins) -> Result<()> {
        let (console, limit) = (self.console, self.judge.jury.problem.stated_limits.time);
        console.say(format_args!("\nTime limit: {limit} s"))?;
        for (title, margin) in [
            ("slowest accepted", &margins.slowest_accepted),
            ("fastest too slow", &margins.fastest_too_slow),
        ] {
            let Some(margin) = margin else { continue };
            let over = if margin.stopped { "over " } else { "" };
            let (seconds, percent, source) = (margin.seconds, 100.0 * margin.share, &margin.source);
            console.say(format_args!(
                "  {title}: {over}{seconds:.2} s, {over}{percent:.0}% of its limit ({source})"
            ))?;
        }
        Ok(())
    }
}

fn subtasks(score: &Score) -> String {
    let subtasks = score.subtasks.iter();
    let parts = subtasks.map(|it| format!("{} {}/{}", it.name, it.points, it.of));
    parts.collect::<Vec<_>>().join(", ")
}

/// `.` for accepted, the verdict's first letter for a failure, and `-` for not run.
fn strip(outcomes: &[Option<Outcome>]) -> String {
    let mark = |tests: &[Option<Outcome>]| {
        let verdicts = || tests.iter().flatten().map(|outcome| outcome.verdict);
        let failure = verdicts().find(|&verdict| verdict != Verdict::Accepted);
        match failure.or(verdicts().next()) {
            None => paint(FAINT, '-'),
            Some(Verdict::Accepted) => ".".into(),
            Some(verdict) => paint(verdict_style(verdict), &verdict.to_string()[..1]),
        }
    };
    let tests_in_mark = outcomes.len().div_ceil(STRIP).max(1);
    outcomes.chunks(tests_in_mark).map(mark).collect()
}
