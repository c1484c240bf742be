//! `compare`

use super::console::{BAD, DOUBTFUL, GOOD, STRONG, paint, printable};
use super::knowledge::Knowledge;
use super::samples::{self, Input};
use super::search::{self, Search, input_section, section, seed_or_fresh, text};
use super::{App, Finding, json_flag};
use anyhow::{Result, anyhow, ensure};
use casewright_problem::guard::{Guard, Output};
use casewright_problem::jury::Jury;
use casewright_problem::{Problem, Verdict};
use casewright_run::files::{self, shell_word};
use casewright_run::program::Source;
use casewright_search::{Comparison, Find, Inputs, Question, compare};
use casewright_validators::InputFormat;
use itertools::Itertools;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::time::Duration;

/// One run may take this share of the search, and at least so long.
const RUN_SHARE: f64 = 0.2;
const LEAST_RUN: Duration = Duration::from_secs(2);

/// Find a small input on which two programs differ, with no problem folder
#[derive(clap::Args)]
#[command(
    group(clap::ArgGroup::new("inputs").required(true)),
    after_help = "Examples:
  casewright compare fast.cpp brute.py --like sample.in
  casewright compare fast.cpp brute.py --format input.format --checker floats
  casewright compare fast.cpp brute.py --generator gen.py --out hack.in"
)]
#[command(arg = json_flag())]
#[command(mut_arg("statement", |it| it.conflicts_with_all(["format", "generator"])))]
#[command(mut_arg("conditions", |it| it.conflicts_with("generator")))]
pub(super) struct Compare {
    /// The solution to test
    #[arg(value_name = "A")]
    first: PathBuf,
    /// The one whose output counts as the answer, such as a brute force
    #[arg(value_name = "B")]
    second: PathBuf,
    /// Infer the format from these inputs: files, folders of .in files, or problem files of CPH
    #[arg(long, value_name = "FILE", num_args = 1.., group = "inputs")]
    like: Vec<PathBuf>,
    /// Draw inputs from this input.format
    #[arg(long, value_name = "FILE", group = "inputs")]
    format: Option<PathBuf>,
    /// Take inputs from this source, which gets a seed as its argument
    #[arg(long, value_name = "PROGRAM", group = "inputs")]
    generator: Option<PathBuf>,
    /// tokens, lines, exact, case-blind, cases, floats, or the source of a testlib checker
    #[arg(long, default_value = "tokens")]
    checker: PathBuf,
    /// Pass over inputs that resemble this earlier find; may be repeated
    #[arg(long, value_name = "FILE")]
    unlike: Vec<PathBuf>,
    #[command(flatten)]
    knowledge: Knowledge,
    #[command(flatten)]
    search: Search,
}

impl Compare {
    pub(super) fn run(mut self, app: &App) -> Result<Finding> {
        let seed = seed_or_fresh(self.search.seed.take());
        // Each program of the jury may lie in a folder of its own.
        let run_time = self.search.time.mul_f64(RUN_SHARE).max(LEAST_RUN);
        let (mut problem, mut checking) = (Problem::loose(run_time)?, Problem::loose(run_time)?);
        checking.adopt_checker(&self.checker)?;
        let recipe = self.generator.as_ref();
        let recipe = recipe.map(|it| problem.adopt_generator(it)).transpose()?;
        let samples = samples::gather(&self.like)?;
        if let Some(out) = &self.search.out {
            let guard = Guard::of([&problem, &checking]).and([&self.first, &self.second]);
            let named = self.like.iter().filter(|path| path.is_file());
            let guard = guard.and(named).and(samples.iter().filter_map(Input::path));
            let guard = guard.and(&self.format).and(&self.knowledge.statement);
            guard.check(out, Output::Input)?;
        }
        let first = Source::from_path(&self.first)?;
        let second = Source::from_path(&self.second)?;
        let mut unread = Vec::new();
        problem.format = self.format(app, &samples, &mut unread)?;

        let jury = Jury::new(&problem, &app.env);
        let checking = Jury::new(&checking, &app.env);
        let unlike = samples::gather(&self.unlike)?;
        let inputs = Inputs {
            most: self.search.most_inputs,
            samples: canonical(&jury, &samples)?,
            recipe: recipe.as_ref(),
            lacks_rules: !unread.is_empty(),
            unlike: unlike.iter().map(Input::bytes).try_collect()?,
        };
        let sources = [first, second];
        let comparison = compare(&jury, &sources, &checking, inputs, &seed, self.search.time)?;

        let find = comparison.report.find.as_ref();
        if app.is_json {
            let mut json = search::json(&comparison.report, &seed, find.is_some(), details);
            let given = problem.format.as_ref().map(InputFormat::source);
            json["format"] = json!(given.or(comparison.inferred.as_deref()));
            json["unread"] = json!(unread);
            json["questions"] = json!(comparison.questions);
            app.json(&json)?;
        }
        self.show(app, &comparison, &seed)?;
        if find.is_some() && !unread.is_empty() {
            let title = "Check that the input keeps to these sentences, which were not used";
            app.say(section(title, unread.join("\n").as_bytes()))?;
        }
        if let Some((find, out)) = find.zip(self.search.out.as_ref()) {
            files::write_atomically(out, &find.failure.candidate.input)?;
        }
        Ok(Finding::fine_if(find.is_none()))
    }

    /// A format that is inferred is shown at once, since all that follows rests on it.
    /// `unread` gets the sentences of the statement that it does not follow.
    fn format(
        &self,
        app: &App,
        samples: &[Input],
        unread: &mut Vec<String>,
    ) -> Result<Option<InputFormat>> {
        if let Some(path) = &self.format {
            let format = InputFormat::parse(&files::read_text(path)?);
            let mut format = format.map_err(|it| it.in_file(path.display()))?;
            for condition in &self.knowledge.conditions {
                format = format
                    .constrained(condition)
                    .map_err(|it| it.in_file("--where"))?;
            }
            unread.extend(format.unchecked_rules());
            return Ok(Some(format));
        } else if samples.is_empty() {
            return Ok(None);
        }
        let inference = self.knowledge.infer(samples)?;
        unread.extend(inference.unread().iter().map(|it| it.text.clone()));
        // A difference on an invalid input would mean nothing.
        ensure!(
            inference.is_structured(),
            "no counts explain the samples, so inputs like them cannot be drawn; pass more \
             samples, --format or --generator"
        );
        let format = inference.format();
        let quote = |path: &PathBuf| shell_word(&path.to_string_lossy());
        let files = match self.like.len() {
            ..=3 => self.like.iter().map(quote).join(" "),
            _ => "FILE...".into(),
        };
        app.say(format_args!(
            "{}\n{format}To correct it: casewright infer {files}{} > input.format, edit that, \
             and pass --format input.format\n",
            paint(STRONG, "Assumed format"),
            self.knowledge.options()
        ))?;
        Ok(Some(InputFormat::parse(&format)?))
    }

    fn show(&self, app: &App, comparison: &Comparison, seed: &str) -> Result<()> {
        app.say(search::effort(&comparison.report, seed))?;
        match &comparison.report.find {
            Some(find) => self.show_find(app, find)?,
            None if comparison.questions.is_empty() => {
                app.say(paint(GOOD, "No difference found"))?
            }
            None => app.say(paint(DOUBTFUL, "No difference found, apart from questions"))?,
        }
        for question in &comparison.questions {
            show_question(app, question, comparison.report.find.is_none())?;
        }
        if let Some(format) = &comparison.inferred {
            let title = "Shrunk under this format, which is inferred from the generator's inputs";
            app.say(section(title, format.as_bytes()))?;
        }
        Ok(())
    }

    fn show_find(&self, app: &App, find: &Find) -> Result<()> {
        let (failure, outcome) = (&find.failure, &find.failure.outcome);
        let finding = match outcome.verdict {
            Verdict::WrongAnswer | Verdict::Partial => "They differ".into(),
            verdict => format!("{verdict} in {}", failure.program),
        };
        app.say(format_args!("{}: {}", paint(BAD, finding), outcome.reason))?;
        if find.flaky {
            app.say("That happens in some runs only, so the input is not shrunk")?;
        }
        let answer = failure.candidate.answer.as_deref().unwrap_or_default();
        app.say(input_section(find))?;
        app.say(section(&self.first.to_string_lossy(), &failure.output))?;
        app.say(section(&self.second.to_string_lossy(), answer))
    }
}

/// Beside a find, the input of a question would only distract.
fn show_question(app: &App, question: &Question, with_input: bool) -> Result<()> {
    let title = format!("Question {}", printable(&question.file));
    app.say(section(&title, question.reason.as_bytes()))?;
    if with_input {
        let title = format!("Input ({} bytes)", question.input.len());
        app.say(section(&title, &question.input))?;
    }
    Ok(())
}

fn canonical(jury: &Jury<'_>, samples: &[Input]) -> Result<Vec<Vec<u8>>> {
    let admit = |sample: &Input| match jury.admit(sample.bytes()?, None)? {
        Ok(admitted) => Ok(admitted.bytes),
        Err(invalid) => Err(anyhow!(invalid.in_file(&sample.name))),
    };
    samples.iter().map(admit).collect()
}

fn details(find: &Find) -> Value {
    let failure = &find.failure;
    let answer = failure.candidate.answer.as_deref().unwrap_or_default();
    json!({ "program": failure.program, "outputs": [text(&failure.output), text(answer)] })
}
