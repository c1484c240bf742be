//! `compare`

use super::console::{BAD, GOOD, STRONG, paint};
use super::search_options::{seconds, seed_or_fresh};
use super::search_report::{self, input_section, section, text};
use super::{App, Finding};
use anyhow::{Result, anyhow, ensure};
use casewright_infer::{Sample, infer};
use casewright_problem::guard::{Guard, Output};
use casewright_problem::jury::Jury;
use casewright_problem::{Problem, Verdict};
use casewright_run::files::{self, shell_word};
use casewright_run::program::Source;
use casewright_search::{Comparison, Find, Inputs, Solver, compare};
use casewright_validators::InputFormat;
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
pub(super) struct Compare {
    /// The solution to test
    #[arg(value_name = "A")]
    first: PathBuf,
    /// The one whose output counts as the answer, such as a brute force
    #[arg(value_name = "B")]
    second: PathBuf,
    /// Infer the format from these inputs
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
    /// How long to search; shrinking may take as long again
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    /// End the search after this many inputs, even if it has time left
    #[arg(long = "inputs", value_name = "N")]
    most_inputs: Option<usize>,
    /// Any text [default: a new one each time]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Write the input to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Compare {
    pub(super) fn run(mut self, app: &App) -> Result<Finding> {
        let seed = seed_or_fresh(self.seed.take());
        // Each program of the jury may lie in a folder of its own.
        let run_time = self.time.mul_f64(RUN_SHARE).max(LEAST_RUN);
        let (mut problem, mut checking) = (Problem::loose(run_time)?, Problem::loose(run_time)?);
        checking.adopt_checker(&self.checker)?;
        let recipe = self.generator.as_ref();
        let recipe = recipe.map(|it| problem.adopt_generator(it)).transpose()?;
        if let Some(out) = &self.out {
            let sources = [&self.first, &self.second];
            let guard = Guard::of([&problem, &checking])
                .and(sources)
                .and(&self.like);
            guard.and(&self.format).check(out, Output::Input)?;
        }
        let sources = [
            Source::from_path(&self.first)?,
            Source::from_path(&self.second)?,
        ];
        let samples = self.samples()?;
        problem.format = self.format(app, &samples)?;

        let (jury, checking) = (
            Jury::new(&problem, &app.env),
            Jury::new(&checking, &app.env),
        );
        let compile = |index: usize| Solver::compile(&jury, &sources[index]);
        let (first, second) = rayon::join(|| compile(0), || compile(1));
        let inputs = Inputs {
            most: self.most_inputs,
            samples: self.canonical(&jury, samples)?,
            recipe: recipe.as_ref(),
        };
        let solvers = [first?, second?];
        let comparison = compare(&jury, &solvers, &checking, inputs, &seed, self.time)?;

        let find = comparison.report.find.as_ref();
        if self.json {
            (app.console).json(&as_json(&comparison, &seed, problem.format.as_ref()))?;
        } else {
            self.show(app, &comparison, &seed)?;
        }
        if let Some((find, out)) = find.zip(self.out.as_ref()) {
            files::write_atomically(out, &find.failure.candidate.input)?;
        }
        Ok(Finding::fine_if(find.is_none()))
    }

    fn samples(&self) -> Result<Vec<Vec<u8>>> {
        let read = |path: &PathBuf| files::read(path, files::MAX_DATA).map(files::without_mark);
        self.like.iter().map(read).collect()
    }

    /// A format that is inferred is shown at once, since all that follows rests on it.
    fn format(&self, app: &App, samples: &[Vec<u8>]) -> Result<Option<InputFormat>> {
        if let Some(path) = &self.format {
            let format = InputFormat::parse(&files::read_text(path)?);
            return Ok(Some(format.map_err(|it| it.in_file(path.display()))?));
        } else if samples.is_empty() {
            return Ok(None);
        }
        let sample = |(path, bytes): (&PathBuf, &Vec<u8>)| {
            Sample::from_bytes(path.display().to_string(), bytes.clone())
        };
        let inference = infer(&Vec::from_iter(self.like.iter().zip(samples).map(sample)))?;
        // A difference on an invalid input would mean nothing.
        ensure!(
            inference.is_structured(),
            "no counts explain the samples, so inputs like them cannot be drawn; pass more \
             samples, --format or --generator"
        );
        let format = inference.format();
        if !self.json {
            let (title, advice) = (paint(STRONG, "Assumed format"), self.how_to_correct());
            app.console
                .say(format_args!("{title}\n{format}{advice}\n"))?;
        }
        Ok(Some(InputFormat::parse(&format)?))
    }

    fn how_to_correct(&self) -> String {
        let quote = |path: &PathBuf| shell_word(&path.to_string_lossy());
        let files = match &self.like[..] {
            few @ ([_] | [_, _] | [_, _, _]) => Vec::from_iter(few.iter().map(quote)).join(" "),
            _ => "FILE...".into(),
        };
        format!(
            "To correct it: casewright infer {files} > input.format, edit that, \
             and pass --format input.format"
        )
    }

    fn canonical(&self, jury: &Jury<'_>, samples: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        let admit = |(path, sample): (&PathBuf, _)| match jury.admit(sample, None)? {
            Ok(admitted) => Ok(admitted.bytes),
            Err(invalid) => Err(anyhow!(invalid.in_file(path.display()))),
        };
        self.like.iter().zip(samples).map(admit).collect()
    }

    fn show(&self, app: &App, comparison: &Comparison, seed: &str) -> Result<()> {
        let mut parts = vec![search_report::effort(&comparison.report, seed)];
        match &comparison.report.find {
            Some(find) => parts.extend(self.describe(find)),
            None => parts.push(paint(GOOD, "No difference found")),
        }
        if let Some(format) = &comparison.inferred {
            let title = "Shrunk under this format, which is inferred from the generator's inputs";
            parts.push(section(title, format.as_bytes()));
        }
        Ok(app.console.say(parts.join("\n"))?)
    }

    fn describe(&self, find: &Find) -> Vec<String> {
        let (failure, outcome) = (&find.failure, &find.failure.outcome);
        let finding = match outcome.verdict {
            Verdict::WrongAnswer | Verdict::Partial => "They differ".into(),
            verdict => format!("{verdict} in {}", failure.program),
        };
        let mut parts = vec![format!("{}: {}", paint(BAD, finding), outcome.reason)];
        if find.flaky {
            parts.push("That happens in some runs only, so the input is not shrunk".into());
        }
        let answer = failure.candidate.answer.as_deref().unwrap_or_default();
        parts.extend([
            input_section(find),
            section(&self.first.to_string_lossy(), &failure.output),
            section(&self.second.to_string_lossy(), answer),
        ]);
        parts
    }
}

fn as_json(comparison: &Comparison, seed: &str, format: Option<&InputFormat>) -> Value {
    let find = comparison.report.find.as_ref().map(|find| {
        let (failure, candidate) = (&find.failure, &find.failure.candidate);
        let answer = candidate.answer.as_deref().unwrap_or_default();
        json!({
            "verdict": failure.outcome.verdict,
            "program": failure.program,
            "reason": failure.outcome.reason,
            "flaky": find.flaky,
            "original_size": find.original_size,
            "input": text(&candidate.input),
            "outputs": [text(&failure.output), text(answer)],
        })
    });
    let mut whole = search_report::json(&comparison.report, seed, find.is_some(), find.as_ref());
    let inferred = comparison.inferred.as_deref();
    whole["format"] = json!(format.map(InputFormat::source).or(inferred));
    whole
}
