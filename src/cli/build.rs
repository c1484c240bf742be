//! `build`

use super::console::{FAINT, GOOD, counted, paint};
use super::contest::{Conclusion, Table, on_each};
use super::{App, Finding, json_flag};
use crate::find;
use anyhow::{Context, Result, bail, ensure};
use casewright_problem::contest::Contest;
use casewright_problem::guard::{Guard, Output};
use casewright_problem::jury::Jury;
use casewright_problem::lock::Lock;
use casewright_problem::names::{Name, listed};
use casewright_problem::statement::{self, Samples};
use casewright_problem::suite::{self, Built, Reproduction};
use casewright_problem::task::needs;
use casewright_problem::{DEFAULT_SEED, FORMAT, Origin, Problem};
use itertools::Itertools;
use serde_json::json;
use std::path::{Path, PathBuf};

/// Generate, validate, solve and lock the suites of problems
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  casewright build\n  casewright build castle-defense --seed finals --out finals"
)]
#[command(arg = json_flag())]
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
}

/// The problems that a command is about, given that it has a lock in hand.
pub(super) fn problems_of_lock(
    app: &App,
    arguments: &[PathBuf],
    lock: Option<&Lock>,
) -> Result<Vec<Problem>> {
    let Some(lock) = lock else {
        let problems = find::problems(arguments)?.into_iter();
        return Ok(problems
            .map(|it| it.with_time_factor(app.time_factor))
            .collect());
    };
    let name = &lock.problem;
    let count = arguments.len();
    let problem = match arguments {
        [] => app
            .problem(Path::new(&**name))
            .with_context(|| format!("the lock is of {name}, whose folder you may have to name"))?,
        [argument] => app.problem(argument)?,
        _ => bail!("a lock belongs to one problem, but {count} were named"),
    };
    if problem.name != *name {
        app.warn(format!("the lock is of {name}, not of {}", problem.name));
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
            let guard = find::guard(&problems);
            let work = |_: &_, problem| self.run_on(app, &problem, &guard, None);
            return Table::of(app, &contest, work)?.report(app);
        }
        let wanted = self.from.as_deref().map(Lock::read).transpose()?;
        let problems = problems_of_lock(app, &self.problems, wanted.as_ref())?;
        for (index, problem) in problems.iter().enumerate() {
            let name = problem.name();
            let is_twin = |other: &Problem| other.name() == name && other.handle != problem.handle;
            if problems[..index].iter().any(is_twin) {
                bail!("two problems are called {name}, and their suites would share a folder");
            }
        }
        let guard = Guard::of(&problems);
        let work = |problem: &_| self.run_on(app, problem, &guard, wanted.as_ref());
        on_each(app, &problems, work)
    }

    fn run_on(
        &self,
        app: &App,
        problem: &Problem,
        guard: &Guard<'_>,
        wanted: Option<&Lock>,
    ) -> Result<Conclusion> {
        guard.check(&self.out.join(&*problem.name), Output::Suite)?;
        app.warn_of_each(problem.format_warnings());
        app.warn_of_each(problem.recipe_warnings(problem.recipes()));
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
        differences.iter().for_each(|it| app.error(it));
        let name = problem.name();
        let summary = format!("{name} does not reproduce that lock; nothing was written");
        app.error(&summary);
        let json = json!({ "name": name, "differences": differences });
        Ok(Conclusion::new(Finding::Wrong, summary, json))
    }

    fn conclude(&self, app: &App, problem: &Problem, built: &Built) -> Result<Conclusion> {
        let lock = &built.lock;
        let name = problem.name();
        warn_of_duplicates(app, lock);
        warn_of_constant_answers(app, problem, lock);
        let time = problem.stated_limits.time;
        if time >= 100.0 {
            let warning = format!("the time limit is {time} seconds; were milliseconds meant?");
            app.warn(warning);
        }
        if problem.format.is_none() {
            app.note(format!(
                "{name} has no {FORMAT}, so it does without built-in generators, shrinking, bounds, derived invalid inputs and pictures"
            ));
        }
        let mut change = None;
        if self.from.is_none() && self.seed.is_none() {
            change = suite::record(problem, lock)?;
        }
        if let Some(change) = &change {
            app.note(change);
            if let Some(tests) = change.changed_answers() {
                app.warn(format!(
                    "THE ANSWER HAS CHANGED for the same input: {tests}; either the old or the new one is wrong"
                ));
            }
        }
        let folder = built.folder.display().to_string();
        let summary = format!("{} in {folder}", counted(lock.tests.len(), "test"));
        app.say(format_args!("{}: {summary}", paint(GOOD, name)))?;
        let mut sizes = Vec::new();
        let mut groups = Vec::new();
        let group_of_each = lock.tests.iter().map(|entry| &entry.name.group);
        for (count, group) in group_of_each.dedup_with_count() {
            sizes.push(format!("{group} {count}"));
            groups.push(json!({ "name": group, "tests": count }));
        }
        app.say(paint(FAINT, format_args!("  {}", sizes.join(", "))))?;
        let json = json!({
            "name": name, "folder": folder, "seed": lock.seed,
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
        let needed = || problem.needed_by(group).map(|it| &it.name);
        let counts = |name: &Name| *name == group.name || needed().contains(name);
        let tests = lock.tests.iter().filter(|entry| counts(&entry.name.group));
        let answers: Vec<_> = tests.map(|entry| entry.answer).collect();
        if group.is_worth_points() && answers.len() > 1 && answers.iter().all_equal() {
            app.warn(format!(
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
        let names = listed(same.iter().map(|entry| &entry.name), 4);
        let mut warning = format!("duplicate tests: {names} have the same input");
        if matches!(&same[1].origin, Origin::Recipe(recipe) if recipe.repetition > 0) {
            warning += "; the generator ignores its seed, or has too few inputs to choose from";
        }
        app.warn(warning);
    }
    if sets.len() > 10 {
        let warning = "more inputs occur twice; `casewright audit` lists them";
        app.warn(format!("{} {warning}", sets.len() - 10));
    }
}
