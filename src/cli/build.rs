//! `build`

use super::console::{FAINT, GOOD, counted, paint};
use super::contest::{Conclusion, Table};
use super::{App, Finding};
use crate::find;
use anyhow::{Context, Result, ensure};
use casewright_problem::contest::Contest;
use casewright_problem::guard::{Guard, Output};
use casewright_problem::jury::Jury;
use casewright_problem::lock::Lock;
use casewright_problem::names::Name;
use casewright_problem::statement::{self, Samples};
use casewright_problem::suite::{self, Built, Reproduction};
use casewright_problem::task::needs;
use casewright_problem::{DEFAULT_SEED, FORMAT, Origin, Problem};
use casewright_run::progress::Progress;
use serde_json::json;
use std::path::{Path, PathBuf};

/// Generate, validate, solve and lock the suites of problems
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  casewright build\n  casewright build castle-defense --seed finals --out finals"
)]
pub(super) struct Build {
    /// Problems or contests [default: the one here, else those under ./problems, else the bundled ones]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Any text; another seed gives another suite of the same design, and leaves the problem's lock alone
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Where each suite's folder goes
    #[arg(long, value_name = "DIR", default_value = "suites")]
    out: PathBuf,
    /// Reproduce the suite of this lock, or say what differs
    #[arg(long, value_name = "LOCK", conflicts_with = "seed")]
    from: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The problems that a command is about, given that it has a lock in hand.
pub(super) fn problems_of_lock(
    app: &App,
    arguments: &[PathBuf],
    lock: Option<&Lock>,
) -> Result<Vec<Problem>> {
    let Some(lock) = lock else {
        return find::problems(arguments);
    };
    ensure!(
        arguments.len() < 2,
        "a lock belongs to one problem, but {} were named",
        arguments.len()
    );
    let problem = match arguments.first() {
        Some(argument) => find::problem(argument)?,
        None => find::problem(Path::new(&*lock.problem)).with_context(|| {
            format!(
                "the lock is of {}, whose folder you may have to name",
                lock.problem
            )
        })?,
    };
    if *problem.name() != lock.problem {
        app.console.warn(&format!(
            "the lock is of {}, not of {}",
            lock.problem,
            problem.name()
        ));
    }
    Ok(vec![problem])
}

impl Build {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        if let Some(contest) = Contest::among(&self.problems)? {
            ensure!(
                self.from.is_none(),
                "a lock belongs to one problem, not to a contest"
            );
            let problems = find::sound_problems(&contest);
            let guard = Guard::of(problems.iter().map(|(_, problem)| problem));
            let work = |_: &_, problem| self.run_on(app, &problem, &guard, None);
            return Table::of(app, &contest, self.json, work)?.show(app);
        }
        let wanted = self.from.as_deref().map(Lock::read).transpose()?;
        let problems = problems_of_lock(app, &self.problems, wanted.as_ref())?;
        for (index, problem) in problems.iter().enumerate() {
            let twin = problems[..index]
                .iter()
                .find(|other| other.name() == problem.name() && other.handle != problem.handle);
            ensure!(
                twin.is_none(),
                "two problems are called {}, and their suites would share a folder",
                problem.name()
            );
        }
        let guard = Guard::of(&problems);
        let mut reports = Vec::new();
        let mut finding = Finding::Fine;
        for problem in &problems {
            let conclusion = self.run_on(app, problem, &guard, wanted.as_ref())?;
            finding = finding.max(conclusion.finding);
            reports.push(conclusion.json);
        }
        if self.json {
            app.console.json(&json!({ "problems": reports }))?;
        }
        Ok(finding)
    }

    fn run_on(
        &self,
        app: &App,
        problem: &Problem,
        guard: &Guard<'_>,
        wanted: Option<&Lock>,
    ) -> Result<Conclusion> {
        guard.check(&self.out.join(&*problem.name), Output::Suite)?;
        for warning in problem.format_warnings() {
            app.console.warn(&warning.to_string());
        }
        for warning in problem.recipe_warnings(problem.recipes()) {
            app.console.warn(&warning);
        }
        statement::statements(problem, Samples::Omitted)?;
        let jury = Jury::new(problem, &app.env);
        let seed = self.seed.as_deref().unwrap_or(DEFAULT_SEED);
        let outcome = match wanted {
            Some(lock) => suite::reproduce(&jury, lock, &self.out)?,
            None => Reproduction::Same(suite::build(&jury, seed, &self.out)?),
        };
        let differences = match outcome {
            Reproduction::Same(built) => return self.conclude(app, problem, &built),
            Reproduction::Different(differences) => differences,
        };
        differences.iter().for_each(|it| app.console.error(it));
        let name = problem.name();
        let summary = format!("{name} does not reproduce that lock; nothing was written");
        app.console.error(&summary);
        Ok(Conclusion {
            finding: Finding::Wrong,
            summary,
            json: json!({ "name": name, "differences": differences }),
        })
    }

    fn conclude(
        &self,
        app: &App,
        problem: &Problem,
        Built { lock, folder }: &Built,
    ) -> Result<Conclusion> {
        let console = &app.console;
        warn_of_duplicates(app, lock);
        warn_of_constant_answers(app, problem, lock);
        if problem.stated_limits.time >= 100.0 {
            console.warn(&format!(
                "the time limit is {} seconds; were milliseconds meant?",
                problem.stated_limits.time
            ));
        }
        if problem.format.is_none() {
            console.note(&format!(
                "{} has no {FORMAT}, so it does without built-in generators, shrinking, bounds, derived invalid inputs and pictures",
                problem.name()
            ));
        }
        let change = if self.from.is_none() && self.seed.is_none() {
            suite::record(problem, lock)?
        } else {
            None
        };
        if let Some(change) = &change {
            console.note(&change.to_string());
        }
        if let Some(tests) = change.as_ref().and_then(|change| change.changed_answers()) {
            console.warn(&format!(
                "THE ANSWER HAS CHANGED for the same input: {tests}; either the old or the new one is wrong"
            ));
        }
        let groups = lock
            .tests
            .chunk_by(|a, b| a.name.group == b.name.group)
            .map(|tests| (&tests[0].name.group, tests.len()));
        let groups: Vec<_> = groups.collect();
        let summary = format!(
            "{} in {}",
            counted(lock.tests.len(), "test"),
            folder.display()
        );
        if !self.json {
            console.say(format_args!("{}: {summary}", paint(GOOD, problem.name())))?;
            let sizes: Vec<_> = groups
                .iter()
                .map(|(group, count)| format!("{group} {count}"))
                .collect();
            console.say(paint(FAINT, format_args!("  {}", sizes.join(", "))))?;
        }
        let groups: Vec<_> = groups
            .iter()
            .map(|(name, tests)| json!({ "name": name, "tests": tests }))
            .collect();
        let json = json!({
            "name": problem.name(), "folder": folder.display().to_string(), "seed": lock.seed,
            "tests": lock.tests.len(), "groups": groups, "lock_changed": change.is_some(),
        });
        Ok(Conclusion::fine(summary, json))
    }
}

/// A solution that prints a constant would earn such a subtask.
fn warn_of_constant_answers(app: &App, problem: &Problem, lock: &Lock) {
    if !needs::has_single_output(problem) {
        return;
    }
    for group in &problem.groups {
        let needed: Vec<_> = group
            .depends
            .iter()
            .map(|&it| &problem.groups[it])
            .collect();
        let counts = |name: &Name| *name == group.name || needed.iter().any(|it| it.name == *name);
        let tests = lock.tests.iter().filter(|entry| counts(&entry.name.group));
        let answers: Vec<_> = tests.map(|entry| entry.answer).collect();
        let is_worth_points = group.points.is_some_and(|points| points.0 > 0.0);
        if is_worth_points && answers.len() > 1 && answers.iter().all(|it| *it == answers[0]) {
            app.console.warn(&format!(
                "all {} tests of the subtask `{}` have the same answer, so printing it earns the points",
                answers.len(),
                group.name
            ));
        }
    }
}

fn warn_of_duplicates(app: &App, lock: &Lock) {
    let sets = suite::duplicates(lock);
    for same in sets.iter().take(10) {
        let names: Vec<_> = same
            .iter()
            .take(4)
            .map(|entry| entry.name.to_string())
            .collect();
        let more = if same.len() > 4 {
            format!(" and {} more", same.len() - 4)
        } else {
            String::new()
        };
        let repeated = matches!(&same[1].origin, Origin::Recipe(recipe) if recipe.repetition > 0);
        let cause = if repeated {
            "; the generator ignores its seed, or has too few inputs to choose from"
        } else {
            ""
        };
        app.console.warn(&format!(
            "duplicate tests: {}{more} have the same input{cause}",
            names.join(", ")
        ));
    }
    if sets.len() > 10 {
        app.console.warn(&format!(
            "{} more inputs occur twice; `casewright audit` lists them",
            sets.len() - 10
        ));
    }
}
