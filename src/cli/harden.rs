//! `harden`

use super::console::{DOUBTFUL, GOOD, counted, paint, printable};
use super::contest::{Conclusion, Deal, on_problem_or_contest};
use super::search::{say_unchecked, seconds, seed_or_fresh, show_questions};
use super::{App, Finding, json_flag};
use crate::find;
use anyhow::{Context, Result, bail, ensure};
use casewright_problem::guard::{Guard, Output};
use casewright_problem::jury::Jury;
use casewright_problem::{MANIFEST, Problem};
use casewright_run::files::shell_word;
use casewright_run::process;
use casewright_run::program::Folder;
use casewright_search::{Budget, FolderLock, Hardened, PackageFiles, Settings, harden};
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

const USUAL_TIME: Duration = Duration::from_secs(60);
/// Without `--effort`, there is one unit of it for each so many seconds of `--time`.
const SECONDS_PER_UNIT: u64 = 3;

const NEEDS_OUT: &str = "another tool's package is never changed; name a folder for the new tests \
                         with --out DIR, or make a problem of your own with `casewright import`";

/// Add worst cases, and tests that reach missed bounds or reject wrong solutions and mutants
#[derive(clap::Args)]
#[command(after_help = "Examples:
  casewright harden my-problem
  casewright harden my-problem --effort 50 --seed 1
  casewright harden kattis-package --out new-tests")]
#[command(arg = json_flag())]
pub(super) struct Harden {
    /// A problem's folder, a contest, or another tool's package or a folder of them
    problem: PathBuf,
    /// How much work to do; with one seed, the result is always the same [default: a third of --time]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    effort: Option<u32>,
    /// Cut the work short after this long [default: 60, or none with --effort]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// End each search after this many inputs, even if it has effort left
    #[arg(long, value_name = "N")]
    inputs: Option<usize>,
    /// The most tests that no wrong solution calls for, over all runs [default: 40, and 24 for each further subtask]
    #[arg(long, value_name = "N")]
    max_tests: Option<usize>,
    /// The most that their inputs may take together
    #[arg(long, value_name = "MB", default_value_t = 256)]
    max_size: u16,
    /// Any text [default: a new one each time]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Write a package's new tests to this new folder, named as its own are
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Remove all that `harden` has added
    #[arg(long, conflicts_with_all = ["effort", "time", "inputs", "max_tests", "max_size", "seed", "out"])]
    undo: bool,
}

impl Harden {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let is_foreign = |path: &PathBuf| !path.join(MANIFEST).is_file();
        match &self.out {
            Some(out) => check_out(out)?,
            None => ensure!(
                !find::packages(&self.problem).iter().any(is_foreign),
                NEEDS_OUT
            ),
        }
        let seed = seed_or_fresh(self.seed.clone());
        let settings = self.settings(&seed);
        on_problem_or_contest(app, &self.problem, Deal::Whole, |problem| {
            match (&self.out, problem.folder.package()) {
                (None, None) if self.undo => undo(app, problem),
                (None, None) => harden_problem(app, problem, settings),
                (None, Some(_)) => bail!(NEEDS_OUT),
                (Some(_), None) => {
                    bail!("--out is for another tool's package; a problem keeps its tests")
                }
                (Some(out), Some(package)) => {
                    // Each package of a folder gets the place that it has there.
                    let below = package.path.strip_prefix(&self.problem);
                    let out = out.join(below.unwrap_or(Path::new(&*problem.name)));
                    harden_package(
                        app,
                        problem,
                        settings,
                        &out.components().collect::<PathBuf>(),
                    )
                }
            }
        })
    }

    fn settings<'a>(&self, seed: &'a str) -> Settings<'a> {
        let time = self.time.or(self.effort.is_none().then_some(USUAL_TIME));
        let by_time = time
            .unwrap_or_default()
            .as_secs()
            .div_ceil(SECONDS_PER_UNIT);
        Settings {
            seed,
            effort: self.effort.map_or(by_time.clamp(1, 100_000), u64::from) as usize,
            time,
            most_inputs: self.inputs,
            budget: Budget {
                tests: self.max_tests,
                bytes: usize::from(self.max_size) << 20,
            },
        }
    }
}

/// Tests of two runs would get the same numbers, so the folder has to be new.
fn check_out(out: &Path) -> Result<()> {
    let is_empty = |mut entries: fs::ReadDir| entries.next().is_none();
    let is_vacant = !out.exists() || out.read_dir().is_ok_and(is_empty);
    ensure!(is_vacant, "{} already exists", out.display());
    Ok(())
}

fn undo(app: &App, mut problem: Problem) -> Result<Conclusion> {
    let undone = FolderLock::take(&mut problem)?.undo(&problem)?;
    let tests = counted(undone.tests.len(), "test");
    let removed = format!("{tests} and {}", counted(undone.questions, "question"));
    app.say(paint(GOOD, format_args!("Removed {removed}")))?;
    let json = json!({ "removed": undone });
    Ok(Conclusion::fine(format!("removed {removed}"), json))
}

fn harden_problem(app: &App, mut problem: Problem, settings: Settings<'_>) -> Result<Conclusion> {
    let lock = FolderLock::take_to_add(&mut problem)?;
    let hardened = harden(&mut problem, &app.env, &lock, settings)?;
    conclude(app, &problem, &hardened, settings)
}

/// Hardens a private copy, and writes what that has gained to `out`.
fn harden_package(
    app: &App,
    mut problem: Problem,
    settings: Settings<'_>,
    out: &Path,
) -> Result<Conclusion> {
    Guard::of([&problem]).check(out, Output::Suite)?;
    PackageFiles::ensure_possible(&problem)?;
    let _copy = move_to_private_copy(app, &mut problem)?;
    let lock = FolderLock::take_to_add(&mut problem)?;
    let mut hardened = harden(&mut problem, &app.env, &lock, settings)?;
    process::check_interrupt()?;
    let written = PackageFiles::write(&Jury::new(&problem.reload()?, &app.env), out)?;
    for question in &mut hardened.questions {
        question.move_to(out)?;
    }
    for homeless in written.iter().filter(|it| it.files.is_empty()) {
        hardened.added.retain(|it| it.test != homeless.test);
        app.note(format!(
            "{} is left out: the package has no place for it",
            homeless.test
        ));
    }
    let mut conclusion = conclude(app, &problem, &hardened, settings)?;
    if !hardened.added.is_empty() {
        app.say(format_args!(
            "The tests are in {}. Copy them into the package, and list them wherever it lists its own",
            out.display()
        ))?;
    }
    conclusion.json["written"] = json!(written);
    Ok(conclusion)
}

/// Other commands share the package's copy in the cache. Files are only ever replaced whole, so
/// links to its files will do.
fn move_to_private_copy(app: &App, problem: &mut Problem) -> Result<TempDir> {
    let private = app.env.cache.draft_package()?;
    let files = problem.folder.list();
    if let Folder::Imported(shared, _) = &mut problem.folder {
        for file in files {
            let (from, to) = (shared.join(&file), private.path().join(&file));
            let link = || {
                fs::create_dir_all(to.parent().unwrap_or(private.path()))?;
                fs::hard_link(&from, &to).or_else(|_| fs::copy(&from, &to).map(drop))
            };
            link().with_context(|| format!("cannot write {}", to.display()))?;
        }
        *shared = private.path().into();
    }
    Ok(private)
}

fn conclude(
    app: &App,
    problem: &Problem,
    hardened: &Hardened,
    settings: Settings<'_>,
) -> Result<Conclusion> {
    show(app, hardened, settings)?;
    say_unchecked(app, problem, "The inputs that were found are")?;
    let mut json = json!(hardened);
    json["seed"] = json!(settings.seed);
    json["effort"] = json!(settings.effort);
    json["confirmed"] = json!(problem.confirms_inputs());
    json["unchecked"] = json!(problem.unchecked);
    // What it had added by then is worth showing, but is no verdict.
    process::check_interrupt()?;
    let mut parts = vec![format!("added {}", counted(hardened.added.len(), "test"))];
    if !hardened.questions.is_empty() {
        parts.push(counted(hardened.questions.len(), "question"));
    }
    if !hardened.open.is_empty() {
        parts.push(counted(hardened.open.len(), "gap"));
    }
    let is_done = hardened.open.is_empty() && hardened.questions.is_empty();
    Ok(Conclusion::new(
        Finding::fine_if(is_done),
        parts.join("; "),
        json,
    ))
}

fn show(app: &App, hardened: &Hardened, settings: Settings<'_>) -> Result<()> {
    if !hardened.dropped.is_empty() {
        let dropped = format!(
            "Dropped {}",
            counted(hardened.dropped.len(), "earlier test")
        );
        app.say(paint(DOUBTFUL, dropped))?;
    }
    for dropped in &hardened.dropped {
        app.say(format_args!(
            "  {}: {}",
            dropped.test,
            printable(&dropped.reason)
        ))?;
    }
    let added = paint(
        GOOD,
        format!("Added {}", counted(hardened.added.len(), "test")),
    );
    let (seed, effort) = (shell_word(settings.seed), settings.effort);
    app.say(format_args!("{added} with seed {seed} and effort {effort}"))?;
    for added in &hardened.added {
        app.say(format_args!(
            "  {}: {}",
            added.test,
            printable(&added.about)
        ))?;
    }
    let (tested, rejected) = (hardened.mutants, hardened.mutants_rejected);
    app.say(format_args!(
        "Mutants: {tested} tested, {rejected} rejected, {} with no difference found",
        tested - rejected
    ))?;
    if hardened.mutants_left {
        app.say("More mutants are left to test; give it more --effort")?;
    }
    if !hardened.cut_short.is_empty() {
        app.say(format_args!(
            "Time ran out for {}, so this seed may give other tests in another run",
            hardened.cut_short.join(", ")
        ))?;
    }
    let mut gaps = hardened.open.iter();
    gaps.try_for_each(|gap| app.say(paint(DOUBTFUL, gap)))?;
    show_questions(app, &hardened.questions)
}
