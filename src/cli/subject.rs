//! What a command's PROBLEM stands for, where that may be another tool's package or a folder of them.

use super::App;
use super::console::printable;
use crate::find;
use anyhow::{Result, bail, ensure};
use casewright_packages::direct::{self, Opened};
use casewright_packages::import::Depth;
use casewright_problem::Problem;
use casewright_problem::contest::Contest;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// How a command treats packages.
pub(super) struct Packages {
    /// `None` if it takes none.
    pub(super) depth: Option<Depth>,
    /// Whether programs run uncontained by `trust` alone, which does not cover other people's.
    pub(super) rests_on_trust: bool,
    /// By the argument, since a command may ask for a problem twice.
    pub(super) opened: RefCell<HashMap<PathBuf, Opened>>,
}

/// Parses `--time-factor`.
pub(super) fn time_factor(text: &str) -> Result<f64> {
    match text.parse() {
        // A workflow sets a variable to nothing when it has no value for it.
        _ if text.is_empty() => Ok(1.0),
        Ok(factor @ 0.01..=100.0) => Ok(factor),
        _ => bail!("expected a number from 0.01 to 100, here or in CASEWRIGHT_TIME_FACTOR"),
    }
}

/// The problem of a folder of packages that holds all of `sources`. Any other argument stays as it is.
pub(super) fn narrowed(argument: &Path, sources: &[PathBuf]) -> PathBuf {
    let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path));
    let holds = |package: &Path, source: &Path| match (real(package), real(source)) {
        _ if source.starts_with(package) => true,
        (Ok(package), Ok(source)) => source.starts_with(package),
        _ => false,
    };
    let holds_all = |package: &PathBuf| sources.iter().all(|it| holds(package, it));
    if sources.is_empty() {
        return argument.into();
    }
    let holder = find::packages(argument).into_iter().find(holds_all);
    holder.unwrap_or_else(|| argument.into())
}

impl App {
    /// The contest that an argument names, or the one that a folder of packages makes.
    pub(super) fn contest(&self, argument: &Path) -> Result<Option<Contest>> {
        let packages = find::packages(argument);
        match packages.len() {
            0 | 1 => Contest::find(argument),
            _ => Ok(Some(Contest::of_packages(argument, packages))),
        }
    }

    /// The problem that an argument names, under this machine's time factor.
    pub(super) fn problem(&self, argument: &Path) -> Result<Problem> {
        let problem = match self.packages.depth {
            Some(depth) => self.problem_or_package(argument, depth)?,
            None => find::problem(argument)?,
        };
        Ok(problem.with_time_factor(self.time_factor))
    }

    fn problem_or_package(&self, argument: &Path, depth: Depth) -> Result<Problem> {
        let open = |path: &Path| self.open_package(argument, path, depth);
        let found = match &find::packages(argument)[..] {
            [] => None,
            [only] => open(only)?,
            several => bail!(
                "{} holds {} problems; name one of them, such as {}",
                argument.display(),
                several.len(),
                several[0].display()
            ),
        };
        // Plain pairs have no file to mark them, so they are the last thing that a folder is taken for.
        found.map_or_else(|| find::problem_or_else(argument, || open(argument)), Ok)
    }

    fn open_package(&self, argument: &Path, path: &Path, depth: Depth) -> Result<Option<Problem>> {
        let mut opened = self.packages.opened.borrow_mut();
        if !opened.contains_key(argument) {
            ensure!(
                !self.packages.rests_on_trust || !path.exists(),
                "{} has no problem.toml, and a package's programs run uncontained only with --uncontained",
                path.display()
            );
            let Some(package) = direct::open(path, depth, self.time_factor, &self.env)? else {
                return Ok(None);
            };
            self.introduce(path, &package);
            opened.insert(argument.into(), package);
        }
        opened[argument].problem().map(Some)
    }

    fn introduce(&self, path: &Path, package: &Opened) {
        let path = path.display();
        for note in &package.notes {
            self.note(printable(&format!("{path}: {note}")));
        }
        let format = package
            .folder
            .on_disk()
            .map(|it| it.join(casewright_problem::FORMAT));
        if let Some(format) = format.filter(|it| it.is_file()) {
            self.note(format!("{path}: its format is {}", format.display()));
        }
        for loss in &package.losses {
            tracing::debug!("{path}: not carried: {}", printable(loss));
        }
    }

    /// The problems of a contest with their labels, but for the broken ones, or else the one problem.
    pub(super) fn problems(
        &self,
        argument: &Path,
        contest: Option<&Contest>,
    ) -> Result<Vec<(String, Problem)>> {
        Ok(match contest {
            Some(contest) => find::sound_problems_by(contest, |path| self.problem(path)),
            None => vec![(String::new(), self.problem(argument)?)],
        })
    }

    /// Adds to a command's JSON the time factor, and what is known of the package that `argument` names.
    pub(super) fn annotate(&self, json: &mut Value, argument: &Path) {
        json["time_factor"] = json!(self.time_factor);
        if let Some(opened) = self.packages.opened.borrow().get(argument) {
            json["package"] = json!({
                "layout": opened.layout, "notes": opened.notes, "not_carried": opened.losses,
            });
        }
    }
}
