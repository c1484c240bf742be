//! `stress`

use super::console::{BAD, GOOD, paint, verdict_style};
use super::operand::Operand;
use super::search::{self, Search, input_section, section, seed_or_fresh, show_questions, text};
use super::{App, Finding, json_flag, subject};
use crate::find;
use anyhow::{Result, ensure};
use casewright_problem::guard::{Guard, Output};
use casewright_problem::jury::Jury;
use casewright_problem::names::TestName;
use casewright_problem::suite::{Suite, TestFault};
use casewright_problem::{DEFAULT_SEED, FORMAT, Problem, Verdict};
use casewright_run::Error;
use casewright_run::files;
use casewright_search::{
    Context, Failure, Find, FolderLock, Options, Question, Saver, Solver, slowest, stress,
    try_input,
};
use serde_json::{Value, json};
use std::path::PathBuf;

/// Search for an input on which a solution fails, and shrink it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  casewright stress castle-defense mine.cpp --out hack.in
  casewright stress my-problem fast.cpp --against brute.py
  casewright stress brick-breaker mine.py --slowest --time 60")]
#[command(arg = json_flag())]
pub(super) struct Stress {
    /// A folder, a bundled name, or another tool's package or a folder of them that holds SOURCE
    problem: PathBuf,
    /// The solution to test
    source: PathBuf,
    /// Take answers from this solution, such as a brute force [default: the reference]
    #[arg(long, value_name = "SOURCE")]
    against: Option<PathBuf>,
    /// Keep to the inputs of this subtask
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    #[command(flatten)]
    search: Search,
    /// Climb toward the input that costs the most time or memory
    #[arg(long)]
    slowest: bool,
    /// Try only this input; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "slowest")]
    input: Option<PathBuf>,
    /// Add the input to the problem's tests
    #[arg(long)]
    save: bool,
}

impl Stress {
    pub(super) fn run(mut self, app: &App) -> Result<Finding> {
        let resumes = self.search.seed.is_none();
        let seed = seed_or_fresh(self.search.seed.take());
        self.problem = subject::narrowed(&self.problem, std::slice::from_ref(&self.source));
        let refusal = "--save would change another tool's package; write the input elsewhere with \
                       --out FILE, or make a problem of your own with `casewright import`";
        ensure!(
            !self.save || find::packages(&self.problem).is_empty(),
            refusal
        );
        let mut problem = app.problem(&self.problem)?;
        // Plain pairs are known for a package only now.
        ensure!(!self.save || problem.folder.package().is_none(), refusal);
        let lock = self.save.then(|| FolderLock::take_to_add(&mut problem));
        let lock = lock.transpose()?;
        let jury = Jury::new(&problem, &app.env);
        if let Some(out) = &self.search.out {
            let guard = Guard::of([&problem]).and([&self.source]);
            guard
                .and(&self.against)
                .and(&self.input)
                .check(out, Output::Input)?;
        }
        if problem.format.is_none() {
            app.note(format!(
                "without an {FORMAT}, inputs come from the generators alone and are not shrunk"
            ));
        }
        let source = problem.source(&self.source)?;
        let against = self.against.as_ref().map(|path| problem.source(path));
        let against = against.transpose()?;
        let group = self.group.as_ref().map(|name| problem.group_index(name));
        let options = Options {
            against: against.as_ref(),
            group: group.transpose()?,
            resumes,
            adds_tests: self.save,
            most_inputs: self.search.most_inputs,
            ..Options::default()
        };
        let (solver, suite) = rayon::join(|| Solver::compile(&jury, &source), || self.suite(&jury));
        let solver = solver?;
        let suite = suite?;
        let context = Context::new(&jury, &suite, options)?;
        let search = if self.slowest { slowest } else { stress };
        let report = match self.input.as_deref().map(Operand) {
            Some(file) => try_input(&context, &solver, file.bytes()?, &file.name())?,
            None => search(&context, &solver, &seed, self.search.time)?,
        };

        let failure = report.find.as_ref().map(|find| &find.failure);
        let failed = failure.is_some_and(|it| it.outcome.verdict != Verdict::Accepted);
        let nothing = || paint(GOOD, "No failing input found");
        if self.input.is_none() {
            app.say(search::effort(&report, &seed))?;
        }
        app.say(report.find.as_ref().map_or_else(nothing, describe))?;
        if failure.is_some() {
            search::say_unchecked(app, &problem, "The input is")?;
        }
        if let Some((failure, out)) = failure.zip(self.search.out.as_ref()) {
            files::write_atomically(out, &failure.candidate.input)?;
        }
        let mut saved = None;
        let mut questions = Vec::new();
        if let Some((failure, lock)) = failure.zip(lock.as_ref()) {
            let mut saver = Saver::new(&context, lock)?;
            saved = self.save(&mut saver, failure)?;
            match &saved {
                Some(name) => app.note(format!("the input is the test {name}")),
                None => questions = saver.questions()?,
            }
            show_questions(app, &questions)?;
        }
        if app.is_json {
            let details = |find: &Find| as_json(find, &problem, saved.as_ref(), &questions);
            let mut json = search::json(&report, &seed, failed, details);
            app.annotate(&mut json, &self.problem);
            app.json(&json)?;
        }
        Ok(Finding::fine_if(!failed && questions.is_empty()))
    }

    /// A brute-force reference can answer small inputs, even if the suite is too much for it.
    fn suite(&self, jury: &Jury<'_>) -> Result<Suite> {
        Suite::prepare(jury, DEFAULT_SEED).or_else(|error| match &error {
            Error::Fault(TestFault { test, fault, .. })
                if fault.is_slow_reference() && !self.save =>
            {
                let warning = format!("the suite is left out: on the test {test}, {fault}");
                jury.env.progress.warn(&warning);
                Ok(Suite::empty(jury, DEFAULT_SEED))
            }
            _ => Err(error.into()),
        })
    }

    fn save(&self, saver: &mut Saver<'_>, failure: &Failure) -> Result<Option<TestName>> {
        let file = self.source.file_name().unwrap_or_default();
        let file = file.to_string_lossy();
        let about = match failure.outcome.verdict {
            Verdict::Accepted => format!("The costliest input found for {file}"),
            verdict => format!("Rejects {file}: {verdict}"),
        };
        let stem = file.split('.').next().unwrap_or_default();
        saver.save(&failure.candidate, stem, &about)
    }
}

fn describe(find: &Find) -> String {
    let candidate = &find.failure.candidate;
    let outcome = &find.failure.outcome;
    let verdict = paint(verdict_style(outcome.verdict), outcome.verdict);
    let reason = &outcome.reason;
    let megabytes = outcome.memory.div_ceil(1 << 20);
    let cost = format!("{:.2} s, {megabytes} MB", outcome.seconds);
    let mut parts = vec![match outcome.verdict {
        Verdict::Accepted => format!("{verdict} on the costliest input found: {cost}"),
        _ if outcome.verdict.is_over_limit() => format!("{verdict}: {reason} ({cost})"),
        _ => format!("{verdict}: {reason}"),
    }];
    if find.flaky {
        parts.push(format!(
            "The solution is {}: it does not always fail on this input, which is therefore not shrunk",
            paint(BAD, "flaky")
        ));
    }
    if let Some(recipe) = &candidate.recipe {
        parts.push(format!("The input's recipe is `{recipe}`"));
    }
    parts.push(input_section(find));
    if let Some(dialogue) = &find.dialogue {
        let title = "Dialogue (< jury, > solution)";
        parts.push(section(title, dialogue.as_bytes()));
    } else if outcome.verdict != Verdict::Accepted {
        let answer = candidate.answer.as_ref();
        parts.extend(answer.map(|answer| section("Expected output", answer)));
        parts.push(section("Actual output", &find.failure.output));
    }
    parts.join("\n")
}

fn as_json(
    find: &Find,
    problem: &Problem,
    saved: Option<&TestName>,
    questions: &[Question],
) -> Value {
    let (failure, outcome) = (&find.failure, &find.failure.outcome);
    json!({
        "share": outcome.share,
        "seconds": outcome.seconds,
        "memory": outcome.memory,
        "recipe": failure.candidate.recipe.as_ref().map(ToString::to_string),
        "expected": text(failure.candidate.answer.as_deref().unwrap_or_default()),
        "actual": text(&failure.output),
        "dialogue": find.dialogue,
        "saved": saved,
        "unchecked": problem.unchecked,
        "questions": questions,
    })
}
