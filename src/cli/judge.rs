//! `judge`

use super::judge_table::Table;
use super::{App, Finding};
use crate::judge::{self, Entrant, Extent, Judgement, Margin, Selection};
use crate::jury::Jury;
use crate::problem::{self, DEFAULT_SEED, Problem};
use crate::program::Build;
use crate::progress::Progress;
use crate::suite::Suite;
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use std::path::PathBuf;

/// Run solutions on the suite
#[derive(clap::Args)]
#[command(after_help = "Examples:
  casewright judge castle-defense mine.cpp Main.java
  casewright judge castle-defense
  casewright judge guess mine.py --test samples/sample --dialogue")]
pub(super) struct Judge {
    /// A folder or a bundled name
    problem: PathBuf,
    /// Or a folder of outputs, in an output-only task [default: the problem's own solutions, against their expected verdicts]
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
    /// Run this group alone
    #[arg(long, value_name = "NAME", conflicts_with = "test")]
    group: Option<String>,
    /// The language of the sources, such as pypy [default: by their endings]
    #[arg(long, value_name = "NAME", requires = "sources")]
    language: Option<String>,
    /// Show what the solution and the jury said, on the first test that fails or else the first
    #[arg(long)]
    dialogue: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Judge {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problem = problem::find(&self.problem)?;
        let (jury, selection) = (Jury::new(&problem, &app.env), self.selection(&problem)?);
        let mut entrants = self.entrants(app, &jury)?;
        let wanted = entrants.len();
        entrants.retain(|entrant| entrant.declared.is_none() || entrant.can_run(&jury));
        let suite = Suite::prepare(&jury, DEFAULT_SEED)?;
        let extent = if self.all {
            Extent::All
        } else {
            Extent::UntilFailure
        };
        let judge = judge::Judge {
            build: if self.sanitize {
                Build::Sanitized
            } else {
                Build::Fast
            },
            selection,
            ..judge::Judge::new(&jury, &suite, extent)
        };

        let (table, mut described) = (Table::new(&app.console, &judge, &entrants), Vec::new());
        let judgements = judge.judge_all(&entrants, |entrant, judgement| {
            let dialogue = self.dialogue(&judge, entrant, judgement)?;
            if self.json {
                described.push(describe(&judge, judgement, dialogue));
                return Ok(());
            }
            table.row(entrant, judgement)?;
            dialogue.map_or(Ok(()), |(test, text)| table.dialogue(test, &text))
        })?;
        let (slowest, too_slow) = Margin::around_limit(&judgements);
        if self.json {
            app.console.json(&json!({
                "problem": problem.name,
                "solutions": described,
                "slowest_accepted": slowest,
                "fastest_too_slow": too_slow,
            }))?;
        } else if self.sources.is_empty() {
            table.summary([slowest, too_slow], &judgements, wanted)?;
        }
        if entrants.len() < wanted {
            return Ok(Finding::Incomplete);
        }
        Ok(Finding::fine_if(
            judgements.iter().all(Judgement::is_as_expected),
        ))
    }

    fn selection(&self, problem: &Problem) -> Result<Selection> {
        match (&self.test, &self.group) {
            (Some(test), _) => problem.test_index(test).map(Selection::Test),
            (_, Some(group)) => problem.group_index(group).map(Selection::Group),
            (None, None) => Ok(Selection::Suite),
        }
    }

    fn entrants<'a>(&self, app: &App, jury: &Jury<'a>) -> Result<Vec<Entrant<'a>>> {
        let problem = jury.problem;
        if self.sources.is_empty() {
            ensure!(
                !problem.solutions.is_empty(),
                "{} declares no solutions; name the source to judge",
                problem.name
            );
            return Entrant::declared(jury);
        }
        let named = |path: &PathBuf| Entrant::named(problem, path, self.language.as_deref());
        let entrants = self.sources.iter().map(named).collect::<Result<Vec<_>>>()?;
        for source in entrants.iter().filter_map(Entrant::source) {
            if self.sanitize && !source.language(&problem.languages)?.has_sanitizer() {
                let label = &source.label;
                let note = format!("{label} is in a language with no sanitizer, and runs as usual");
                app.console.note(&note);
            }
        }
        Ok(entrants)
    }

    /// The test that is shown, and what was said on it in a further run.
    fn dialogue<'a>(
        &self,
        judge: &judge::Judge<'a>,
        entrant: &Entrant<'a>,
        judgement: &Judgement<'_>,
    ) -> Result<Option<(usize, String)>> {
        let failed = judgement.first_failure().map(|(test, _)| test);
        let test = failed.or(judgement.outcomes.iter().position(Option::is_some));
        let replay = |test| Ok((test, judge.replay(entrant, test)?.dialogue.text()));
        test.filter(|_| self.dialogue).map(replay).transpose()
    }
}

fn describe(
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
