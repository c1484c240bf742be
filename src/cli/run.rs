//! `run`

use super::check::admit;
use super::console::{paint, printable, verdict_style};
use super::judge_table::case_title;
use super::operand::Operand;
use super::search::{section, text};
use super::{App, Finding, json_flag, subject};
use anyhow::{Context, Result};
use casewright_problem::judge::FailingCase;
use casewright_problem::jury::{Case, Jury};
use casewright_problem::suite::Suite;
use casewright_problem::task::{self, Attempt, Reference, needs};
use casewright_problem::{DEFAULT_SEED, Group, Verdict};
use casewright_run::digest::Digest;
use casewright_run::program::{Build, Program};
use itertools::Itertools;
use serde_json::json;
use std::path::{Path, PathBuf};

/// So many lines that differ are shown, each with this many letters.
const DIFFERING_LINES: usize = 5;
const LINE_WIDTH: usize = 100;

/// Run one solution on one input, and show all that happened
#[derive(clap::Args)]
#[command(after_help = "Examples:
  casewright run castle-defense mine.cpp --test samples/1
  casewright run castle-defense mine.cpp hack.in --debug")]
#[command(arg = json_flag())]
pub(super) struct Run {
    /// A folder, a bundled name, or another tool's package
    problem: PathBuf,
    /// The solution to run
    source: PathBuf,
    /// An input; `-` is standard input
    #[arg(required_unless_present = "test")]
    file: Option<PathBuf>,
    /// A test of the suite, in place of FILE
    #[arg(long, value_name = "GROUP/TEST", conflicts_with = "file")]
    test: Option<String>,
    /// Build with symbols and without optimisation, and print the debugger's command
    #[arg(long)]
    debug: bool,
    /// Compile C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long, conflicts_with = "debug")]
    sanitize: bool,
    /// The language of the source, such as pypy [default: by its ending]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
}

/// A valid input with its answer.
struct Solved<'a> {
    input: Vec<u8>,
    answer: Vec<u8>,
    group: Option<&'a Group>,
}

impl Run {
    pub(super) fn run(mut self, app: &App) -> Result<Finding> {
        self.problem = subject::narrowed(&self.problem, std::slice::from_ref(&self.source));
        let problem = app.problem(&self.problem)?;
        let jury = Jury::new(&problem, &app.env);
        let mut source = problem.source(&self.source)?;
        source.language = self.language.clone().or(source.language);
        let language = source.language(&problem.languages)?;
        let mut limits = problem.limits(&language.name);
        let build = match (self.debug, self.sanitize) {
            (true, _) => Build::Debug,
            (_, true) if language.has_sanitizer() => Build::Sanitized,
            _ => Build::Fast,
        };
        if build != Build::Fast {
            limits = limits.under_sanitizers();
        }
        let Some(solved) = self.solved(app, &jury)? else {
            return Ok(Finding::Wrong);
        };
        let program = match task::compile(&jury, &source, build) {
            Ok(program) => program,
            Err(error) => return show_compile_error(app, &error.into_fault()?.said),
        };
        let debugger = self.debug.then(|| debugger(&jury, &program, &solved.input));
        let debugger = debugger.transpose()?;

        let case = Case::new(&solved.input, &solved.answer, solved.group);
        let has_dialogue = !needs::has_single_output(&problem);
        let case = if has_dialogue { case.recorded() } else { case };
        let attempt = task::attempt(&jury, &program, case, &limits)?;
        let verdict = attempt.outcome.verdict;
        let failing = FailingCase::find(&jury, &program, &solved.input, solved.group, verdict)?;
        let dialogue = has_dialogue.then(|| attempt.dialogue.text());
        show(
            app,
            &solved,
            &attempt,
            dialogue.as_deref(),
            failing.as_ref(),
        )?;
        if let Some(command) = &debugger {
            app.say(section("To debug it", command.as_bytes()))?;
        }
        if app.is_json {
            let mut json = json!(attempt.outcome);
            json["input"] = json!(text(&solved.input));
            json["answer"] = json!(text(&solved.answer));
            json["output"] = json!(text(&attempt.output));
            json["stderr"] = json!(text(&attempt.stderr));
            json["dialogue"] = json!(dialogue);
            json["case"] = json!(failing.map(|it| it.number));
            json["debugger"] = json!(debugger);
            app.annotate(&mut json, &self.problem);
            app.json(&json)?;
        }
        Ok(Finding::fine_if(verdict == Verdict::Accepted))
    }

    /// `None` after saying why the file is invalid.
    fn solved<'a>(&self, app: &App, jury: &Jury<'a>) -> Result<Option<Solved<'a>>> {
        if let Some(name) = &self.test {
            let test = jury.problem.test_index(name)?;
            let suite = Suite::for_judging(jury, DEFAULT_SEED)?;
            return Ok(Some(Solved {
                input: suite.input(test)?,
                answer: suite.answer(test)?,
                group: Some(jury.problem.group_of(test)),
            }));
        }
        let file = Operand(self.file.as_deref().unwrap_or(Path::new("-")));
        let Some(input) = admit(app, jury, &file)? else {
            return Ok(None);
        };
        let answer = Reference::of(jury)?.solve(&input, None);
        Ok(Some(Solved {
            answer: answer.with_context(|| file.name())?,
            input,
            group: None,
        }))
    }
}

/// The input stays in the cache, since a test may exist only as a recipe.
fn debugger(jury: &Jury<'_>, program: &Program, input: &[u8]) -> Result<String> {
    let (cache, digest) = (&jury.env.cache, Digest::of(input));
    cache.put_blob(digest, input)?;
    let file = cache.blob_path(digest);
    let reads_it = needs::has_single_output(jury.problem) && jury.problem.task.input_file.is_none();
    program.debugger(reads_it.then_some(&file))
}

fn show_compile_error(app: &App, said: &str) -> Result<Finding> {
    let verdict = Verdict::CompileError;
    app.say(paint(verdict_style(verdict), verdict))?;
    app.say(section("Compiler", said.as_bytes()))?;
    app.json(&json!({ "verdict": verdict, "reason": said }))?;
    Ok(Finding::Wrong)
}

fn show(
    app: &App,
    solved: &Solved<'_>,
    attempt: &Attempt,
    dialogue: Option<&str>,
    failing: Option<&FailingCase>,
) -> Result<()> {
    let outcome = &attempt.outcome;
    let verdict = paint(verdict_style(outcome.verdict), outcome.verdict);
    let megabytes = outcome.memory.div_ceil(1 << 20);
    let mut heading = format!("{verdict} in {:.2} s and {megabytes} MB", outcome.seconds);
    // The further lines quote the standard error, which follows in full.
    heading.extend(outcome.reason.lines().next().map(|it| format!(": {it}")));
    app.say(heading)?;
    app.say(section("Input", &solved.input))?;
    if let Some(case) = failing {
        app.say(section(&case_title(case), &case.input))?;
    }
    match dialogue {
        Some(text) => app.say(section("Dialogue (< jury, > solution)", text.as_bytes()))?,
        None => {
            app.say(section("Answer", &solved.answer))?;
            app.say(section("Output", &attempt.output))?;
            let difference = difference(&text(&solved.answer), &text(&attempt.output));
            if outcome.verdict == Verdict::WrongAnswer && !difference.is_empty() {
                app.say(section(
                    "Difference (- answer, + output)",
                    difference.as_bytes(),
                ))?;
            }
        }
    }
    if !attempt.stderr.is_empty() {
        app.say(section("Standard error", &attempt.stderr))?;
    }
    Ok(())
}

/// The first lines whose tokens differ. Lines are paired by their numbers, as answers are by their cases.
fn difference(answer: &str, output: &str) -> String {
    let pairs = answer
        .lines()
        .zip_longest(output.lines())
        .map(|pair| pair.or("", ""));
    let differs = |(_, (wanted, found)): &(usize, (&str, &str))| {
        !wanted.split_whitespace().eq(found.split_whitespace())
    };
    let shown = |(number, (wanted, found)): (usize, (&str, &str))| {
        let tokens = wanted.split_whitespace().zip(found.split_whitespace());
        let same = tokens.take_while(|(wanted, found)| wanted == found).count();
        let [wanted, found] = [wanted, found].map(|line| around_token(line, same));
        format!("line {number}\n- {wanted}\n+ {found}")
    };
    let differing = (1..).zip(pairs).filter(differs);
    differing.take(DIFFERING_LINES).map(shown).join("\n")
}

/// A long line is shown from just before the token at `position`.
fn around_token(line: &str, position: usize) -> String {
    let skipped = position.saturating_sub(3);
    let mut tokens = line.split_whitespace().skip(skipped).take(LINE_WIDTH);
    let rest: String = tokens.join(" ").chars().take(LINE_WIDTH).collect();
    let start = if skipped > 0 { "… " } else { "" };
    printable(&format!("{start}{rest}"))
}
