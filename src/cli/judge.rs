//! `judge`

use super::console::{BAD, FAINT, counted, paint, verdict_style};
use super::{App, Finding};
use crate::judge::{self, Entrant, Extent, Judgement, Margin, Outcome};
use crate::jury::Jury;
use crate::problem::{self, DEFAULT_SEED, Problem, Verdict};
use crate::program::Build;
use crate::progress::Progress;
use crate::suite::Suite;
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;

/// The most marks in a verdict strip; past that, each stands for several tests.
const STRIP: usize = 50;

/// Run solutions on the suite
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  casewright judge castle-defense mine.cpp Main.java\n  casewright judge castle-defense"
)]
pub(super) struct Judge {
    /// A folder or a bundled name
    problem: PathBuf,
    /// [default: the problem's own solutions, against their expected verdicts]
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Go on after the first failure in a subtask
    #[arg(long)]
    all: bool,
    /// Compile C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long)]
    sanitize: bool,
    /// Run this test alone
    #[arg(
        long,
        value_name = "GROUP/TEST",
        requires = "sources",
        conflicts_with = "all"
    )]
    test: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Judge {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problem = problem::find(&self.problem)?;
        let jury = Jury::new(&problem, &app.env);
        let outside = |path: &PathBuf| {
            Ok(Entrant {
                source: problem.source(path)?,
                declared: None,
            })
        };
        let entrants = if self.sources.is_empty() {
            Entrant::declared(&jury)?
        } else {
            self.sources.iter().map(outside).collect::<Result<_>>()?
        };
        for entrant in &entrants {
            if !problem.languages.of(&entrant.source.main)?.has_sanitizer()
                && self.sanitize
                && !self.sources.is_empty()
            {
                app.console.note(&format!(
                    "{} is in a language with no sanitizer, and runs as usual",
                    entrant.source.label
                ));
            }
        }
        let only = self
            .test
            .as_deref()
            .map(|name| problem.test(name))
            .transpose()?;
        let extent = match problem
            .tests
            .iter()
            .position(|test| only.is_some_and(|only| only.name == test.name))
        {
            Some(test) => Extent::Only(test),
            None if self.all => Extent::All,
            None => Extent::UntilFailure,
        };
        let suite = Suite::prepare(&jury, DEFAULT_SEED)?;
        let judge = judge::Judge {
            jury: &jury,
            suite: &suite,
            build: if self.sanitize {
                Build::Sanitized
            } else {
                Build::Fast
            },
            extent,
        };
        let width = entrants
            .iter()
            .map(|entrant| {
                short_name(&entrant.source.label, entrant.declared)
                    .chars()
                    .count()
            })
            .max()
            .unwrap_or(0);
        let judgements = judge.judge_all(&entrants, |judgement| {
            if self.json {
                Ok(())
            } else {
                show(app, &judge, judgement, width)
            }
        })?;
        let (slowest, too_slow) = Margin::around_limit(&judgements);
        let missed = judgements
            .iter()
            .filter(|judgement| !judgement.is_as_expected())
            .count();
        if self.json {
            let solutions: Vec<_> = judgements
                .iter()
                .map(|judgement| describe(&judge, judgement))
                .collect();
            app.console.json(&json!({
                "problem": problem.name(), "solutions": solutions, "slowest_accepted": slowest, "fastest_too_slow": too_slow,
            }))?;
        } else if self.sources.is_empty() {
            summarise(app, &problem, [slowest, too_slow], missed, judgements.len())?;
        }
        Ok(Finding::fine_if(missed == 0))
    }
}

fn short_name<'a>(label: &'a str, declared: Option<&'a problem::Solution>) -> &'a str {
    declared.map_or(label, |solution| &solution.source)
}

/// `.` for accepted, the verdict's first letter for a failure, and `-` for not run.
fn strip(outcomes: &[Option<Outcome>]) -> String {
    let mark = |tests: &[Option<Outcome>]| {
        let verdicts = || tests.iter().flatten().map(|outcome| outcome.verdict);
        match verdicts()
            .find(|&verdict| verdict != Verdict::Accepted)
            .or(verdicts().next())
        {
            None => paint(FAINT, '-'),
            Some(Verdict::Accepted) => ".".into(),
            Some(verdict) => paint(verdict_style(verdict), &verdict.to_string()[..1]),
        }
    };
    outcomes
        .chunks(outcomes.len().div_ceil(STRIP).max(1))
        .map(mark)
        .collect()
}

fn show(
    app: &App,
    judge: &judge::Judge<'_>,
    judgement: &Judgement<'_>,
    width: usize,
) -> Result<()> {
    let (console, problem, verdict) = (&app.console, judge.jury.problem, judgement.verdict);
    let score = judgement
        .score
        .as_ref()
        .map(|score| format!("  {:>3}/{}", score.points, score.of))
        .unwrap_or_default();
    console.say(format_args!(
        "{:width$}  {}{score}  {:5.2} s {:4} MB  {}",
        short_name(&judgement.label, judgement.declared),
        paint(verdict_style(verdict), format_args!("{verdict:3}")),
        judgement.seconds(),
        judgement.memory().div_ceil(1 << 20),
        strip(&judgement.outcomes)
    ))?;
    let as_expected = judgement.is_as_expected();
    if let Some(solution) = judgement.declared.filter(|_| !as_expected) {
        let verdicts: Vec<_> = solution.expect.iter().map(Verdict::to_string).collect();
        let points = solution
            .score
            .map(|points| format!(" with {points} points"))
            .unwrap_or_default();
        let passes = if verdict == Verdict::Accepted {
            ", but it passes every test"
        } else {
            ""
        };
        console.say(format_args!(
            "  {} {}{points}{passes}",
            paint(BAD, "expected"),
            verdicts.join(" or ")
        ))?;
        if verdict == Verdict::Accepted {
            let source = crate::files::shell_word(&judgement.label);
            console.say(format_args!(
                "  reproduce: casewright judge {} {source}",
                problem.handle
            ))?;
            console.say(format_args!(
                "  find a test: casewright stress {} {source} --save",
                problem.handle
            ))?;
        }
    }
    if let Some(said) = judgement.compile_error.as_ref().filter(|_| !as_expected) {
        said.lines()
            .take(30)
            .try_for_each(|line| console.say(format_args!("  | {line}")))?;
    }
    if let Some((test, outcome)) = judgement.failures().next() {
        let line = format!("  {}: {}", problem.tests[test].name, outcome.reason);
        if as_expected {
            console.say(paint(FAINT, line.lines().next().unwrap_or_default()))?;
        } else {
            console.say(format_args!(
                "{line}\n  reproduce: {}",
                judge.command(&judgement.label, test)
            ))?;
        }
    }
    Ok(())
}

fn summarise(
    app: &App,
    problem: &Problem,
    margins: [Option<Margin>; 2],
    missed: usize,
    count: usize,
) -> Result<()> {
    app.console.say(format_args!(
        "\nTime limit: {} s",
        problem.manifest.limits.time.0
    ))?;
    for (title, margin) in ["slowest accepted", "fastest too slow"]
        .into_iter()
        .zip(margins)
    {
        let Some(Margin {
            source,
            seconds,
            share,
            stopped,
        }) = margin
        else {
            continue;
        };
        let over = if stopped { "over " } else { "" };
        app.console.say(format_args!(
            "  {title}: {over}{seconds:.2} s, {over}{:.0}% of its limit ({source})",
            100.0 * share
        ))?;
    }
    Ok(app.console.say(match missed {
        0 => format!("{}, all as expected", counted(count, "solution")),
        _ => paint(
            BAD,
            format_args!("{missed} of {} not as expected", counted(count, "solution")),
        ),
    })?)
}

fn describe(judge: &judge::Judge<'_>, judgement: &Judgement<'_>) -> serde_json::Value {
    let tests = &judge.jury.problem.tests;
    let ran = tests.iter().zip(&judgement.outcomes).filter_map(|(test, outcome)| {
        outcome.as_ref().map(|outcome| json!({ "test": test.name, "verdict": outcome.verdict, "seconds": outcome.seconds, "memory": outcome.memory }))
    });
    let failure = judgement.failures().next().map(|(test, outcome)| {
        json!({ "test": tests[test].name, "reason": outcome.reason, "reproduce": judge.command(&judgement.label, test) })
    });
    json!({
        "source": judgement.label, "verdict": judgement.verdict, "expected": judgement.declared.map(|solution| &solution.expect),
        "as_expected": judgement.is_as_expected(), "score": judgement.score.as_ref().map(|score| score.points),
        "subtasks": judgement.score.as_ref().map(|score| &score.passed), "seconds": judgement.seconds(), "memory": judgement.memory(),
        "failure": failure, "compile_error": judgement.compile_error, "tests": ran.collect::<Vec<_>>(),
    })
}
