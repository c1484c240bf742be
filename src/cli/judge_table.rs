//! The table that `judge` prints, one row for each solution.

use super::console::{BAD, DOUBTFUL, FAINT, paint, printable, verdict_style};
use super::judge::Sitting;
use anyhow::Result;
use casewright_problem::Verdict;
use casewright_problem::class::Unjudged;
use casewright_problem::judge::{Entrant, FailingCase, Judgement, Margins, Surprise};
use casewright_problem::shard::Shard;
use casewright_problem::task::Outcome;
use casewright_run::files::shell_word;
use itertools::Itertools;

/// The most marks in a verdict strip; past that, each stands for several tests.
const STRIP: usize = 50;
const COMPILER_LINES: usize = 30;
const CASE_LINES: usize = 17;
const CASE_WIDTH: usize = 100;
/// In bytes. Finding the failing case takes a dozen more runs, which `run` makes for a file of any size.
const MAX_BISECTED: u64 = 256 << 10;

impl<'a> Sitting<'a> {
    pub(super) fn show_row(&self, entrant: &Entrant<'a>, judgement: &Judgement<'_>) -> Result<()> {
        let (verdict, score) = (judgement.verdict, judgement.score.as_ref());
        let points = score.map(|score| format!("  {:3}/{}", score.points, score.of));
        self.app.say(format_args!(
            "{}  {}{}  {:5.2} s{}{:4} MB  {}",
            self.names.pad(entrant.name()),
            paint(verdict_style(verdict), format_args!("{verdict:3}")),
            points.unwrap_or_default(),
            judgement.seconds(),
            if judgement.is_time_remembered() {
                '*'
            } else {
                ' '
            },
            judgement.memory().div_ceil(1 << 20),
            strip(&judgement.outcomes, self.judge.shard),
        ))?;
        if let Some(score) = score.filter(|score| score.subtasks.len() > 1) {
            let subtasks = score.subtasks.iter();
            let mut parts = subtasks.map(|it| format!("{} {}/{}", it.name, it.points, it.of));
            self.app.say(format_args!("  {}", parts.join(", ")))?;
        }
        for surprise in &judgement.surprises {
            self.show_surprise(judgement, surprise)?;
        }
        self.show_failure(entrant, judgement)
    }

    /// The row of a student who has no verdict.
    pub(super) fn show_unjudged(&self, name: &str, why: &Unjudged) -> Result<()> {
        let style = match why {
            Unjudged::Absent => FAINT,
            _ => DOUBTFUL,
        };
        let remark = paint(style, printable(&format!("not judged: {why}")));
        self.app.say(format!("{}  {remark}", self.names.pad(name)))
    }

    fn show_surprise(&self, judgement: &Judgement<'_>, surprise: &Surprise) -> Result<()> {
        let problem = self.judge.jury.problem;
        let Some(expected) = judgement.expectation(problem, surprise) else {
            return Ok(());
        };
        let line = format!("  {} {expected}", paint(BAD, "expected"));
        let passes = judgement.verdict == Verdict::Accepted && judgement.first_failure().is_none();
        if *surprise != Surprise::Overall || !passes {
            return self.app.say(line);
        }
        let operands = format!("{} {}", problem.handle, shell_word(&judgement.label));
        let save = match problem.folder.package() {
            Some(_) => "",
            None => " --save",
        };
        self.app.say(format_args!(
            "{line}, but it passes every test\n  reproduce: casewright judge {operands}\n  \
             find a test: casewright stress {operands}{save}"
        ))
    }

    /// In full if it was not expected, and otherwise in one faint line.
    fn show_failure(&self, entrant: &Entrant<'a>, judgement: &Judgement<'_>) -> Result<()> {
        let app = self.app;
        let as_expected = judgement.is_as_expected();
        if let Some(said) = &judgement.compile_error
            && !as_expected
        {
            for line in said.lines().take(COMPILER_LINES) {
                app.say(format_args!("  | {}", printable(line)))?;
            }
        }
        let Some((test, outcome)) = judgement.first_failure() else {
            return Ok(());
        };
        let problem = self.judge.jury.problem;
        let name = problem.package_file(test).map(|file| printable(&file));
        let name = name.unwrap_or_else(|| problem.tests[test].name.to_string());
        let line = format!("  {name}: {}", outcome.reason);
        if as_expected {
            return app.say(paint(FAINT, line.lines().next().unwrap_or_default()));
        }
        let command = printable(&self.judge.command(entrant, test));
        app.say(line)?;
        if !self.roster.has_class()
            && !app.is_json
            && self.judge.suite.input_size(test) <= MAX_BISECTED
        {
            self.show_case(entrant, judgement)?;
        }
        app.say(format_args!("  reproduce: {command}"))
    }

    fn show_case(&self, entrant: &Entrant<'a>, judgement: &Judgement<'_>) -> Result<()> {
        let Some(case) = self.judge.failing_case(entrant, judgement)? else {
            return Ok(());
        };
        self.app.say(format_args!("  {}:", case_title(&case)))?;
        let text = String::from_utf8_lossy(&case.input);
        let cut = |line: &str| printable(&line.chars().take(CASE_WIDTH).collect::<String>());
        let more = text.lines().nth(CASE_LINES).map(|_| "…".into());
        let mut lines = text.lines().take(CASE_LINES).map(cut).chain(more);
        lines.try_for_each(|line| self.app.say(format_args!("  | {line}")))
    }

    pub(super) fn show_dialogue(&self, test: usize, text: &str) -> Result<()> {
        let name = &self.judge.jury.problem.tests[test].name;
        let heading = format!("  dialogue on {name}, where < is the jury and > the solution:");
        self.app.say(paint(FAINT, heading))?;
        for line in text.lines() {
            self.app.say(format_args!("  {}", printable(line)))?;
        }
        Ok(())
    }

    pub(super) fn show_margins(&self, margins: &Margins) -> Result<()> {
        let limit = self.judge.jury.problem.stated_limits.time;
        let factor = match self.judge.jury.problem.time_factor() {
            1.0 => String::new(),
            factor => format!(", multiplied by {factor} on this machine"),
        };
        self.app
            .say(format_args!("\nTime limit: {limit} s{factor}"))?;
        for (title, margin) in [
            ("slowest accepted", &margins.slowest_accepted),
            ("fastest too slow", &margins.fastest_too_slow),
        ] {
            let Some(margin) = margin else { continue };
            let over = if margin.stopped { "over " } else { "" };
            let (seconds, percent, source) = (margin.seconds, 100.0 * margin.share, &margin.source);
            self.app.say(format_args!(
                "  {title}: {over}{seconds:.2} s, {over}{percent:.0}% of its limit ({source})"
            ))?;
        }
        Ok(())
    }
}

pub(super) fn case_title(case: &FailingCase) -> String {
    let remark = match case.fails_alone {
        true => "",
        false => ", which it passes when no case comes before",
    };
    format!("Case {} of {}{remark}", case.number, case.of)
}

/// `.` for accepted, the verdict's first letter for a failure, and `-` for not run.
fn strip(outcomes: &[Option<Outcome>], shard: Shard) -> String {
    let own = |test: usize| Some(outcomes[test].as_ref().filter(|_| shard.has(test))?.verdict);
    let verdicts = (0..outcomes.len()).map(own).collect_vec();
    let mark = |tests: &[Option<Verdict>]| {
        let verdicts = || tests.iter().flatten().copied();
        let failure = verdicts().find(|&verdict| verdict != Verdict::Accepted);
        match failure.or(verdicts().next()) {
            None => paint(FAINT, '-'),
            Some(Verdict::Accepted) => ".".into(),
            Some(verdict) => paint(verdict_style(verdict), &verdict.to_string()[..1]),
        }
    };
    let tests_in_mark = outcomes.len().div_ceil(STRIP).max(1);
    verdicts.chunks(tests_in_mark).map(mark).collect()
}
