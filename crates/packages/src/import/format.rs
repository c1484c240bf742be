//! Infers `input.format` and the constraints of subtasks from an imported problem's tests.

use super::study::{Depth, Study};
use anyhow::{Result, bail, ensure};
use casewright_infer::{Inference, SMALL, Sample, Statement, Validation, Work, infer};
use casewright_problem::jury::Jury;
use casewright_problem::names::TestName;
use casewright_problem::{DEFAULT_SEED, FORMAT, Group, Origin, Problem, Test};
use casewright_run::process::{self, Ending};
use casewright_run::{Error, files};
use casewright_validators::{InputFormat, Layout, ReadError, ReadOptions};
use itertools::Itertools;
use rayon::prelude::*;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// The [`Work`] of probing the format, and that of probing all the subtasks. A unit takes about 5 ns.
const FORMAT_WORK: u64 = 600 << 20;
const SUBTASK_WORK: u64 = 400 << 20;
/// In seconds, and as work. A validator that takes valid inputs for granted may never end on a made-up one.
const PATIENCE: f64 = 4.0;
const TIME_OUT_WORK: u64 = FORMAT_WORK;
/// Inferring and checking the format of this many bytes of tests takes about half as long as all that work.
const LARGE_SUITE: u64 = 100 << 20;
/// No larger test is taken into memory.
pub(super) const MAX_HELD: u64 = 16 << 20;

impl Study<'_> {
    pub(super) fn infer_format(&mut self) -> Result<()> {
        if self.depth == Depth::Judging {
            return Ok(());
        }
        let mut problem = self.load()?;
        let generated = TempDir::with_prefix_in(".inputs-", self.folder.path())?;
        let patient = Jury::new(&problem, self.env);
        let inputs = self.inputs(&patient, generated.path())?;
        let is_probed = self.may_run && can_be_asked(&patient, &inputs);
        problem.stated_limits.jury_time = Some(PATIENCE);
        let jury = Jury::new(&problem, self.env);
        let samples = samples_of(&problem, &inputs)?;
        let suite_size = samples.iter().map(Sample::size).sum();
        let mut statement = self.statement();
        let mut inference = match &statement {
            Some(statement) => statement.infer(&samples)?,
            None => infer(&samples)?,
        };
        ensure!(inference.is_structured(), "no counts explain the tests");
        if let Some(statement) = &mut statement {
            self.keep_promises(statement)?;
        }
        if !problem.validators.is_empty() {
            inference.count_on(Validation::Ranges);
        }
        inference.work().allow(allowance(FORMAT_WORK, suite_size));
        if is_probed {
            self.env.progress.begin("Probing the validator", 1);
            let work = inference.work();
            let mut ask = asking(&jury, None, &work);
            inference.probe(&samples, statement.as_ref(), &mut ask)?;
        } else if let Some(statement) = &statement {
            inference.follow(statement, &samples)?;
        }
        process::check_interrupt()?;
        if !is_probed && self.depth == Depth::Adding {
            inference.keep_guesses_within_samples();
        }

        self.folder.write(FORMAT, &inference.format())?;
        let groups = self.outline.groups.iter_mut().zip(&problem.groups);
        let subtasks: Vec<_> = groups
            .filter(|(_, group)| group.is_worth_points())
            .collect();
        let work = inference.work();
        let share =
            (allowance(SUBTASK_WORK, suite_size) + work.left()) / subtasks.len().max(1) as u64;
        for (outline, group) in subtasks {
            let groups = problem.needed_by(group).chain([group]);
            let tests: Vec<_> = groups.flat_map(|it| it.tests.clone()).collect();
            outline.constraints = if is_probed {
                work.allow(share);
                let mut accepts = asking(&jury, Some(group), &work);
                inference.probe_constraints(&samples, &tests, &mut accepts)
            } else {
                inference.constraints(&tests)
            };
        }
        process::check_interrupt()?;
        accepts_every_test(&self.load()?, &inputs)?;
        let more = if is_probed { " and the validator" } else { "" };
        let note = format!("{FORMAT} is inferred from the tests{more}; check its guesses");
        self.notes.push(note);
        self.outline.has_guessed_bounds = !is_probed;
        Ok(())
    }

    /// What the statement says, as far as the small tests meet it. `None` if there is none to read, or no need to.
    pub(super) fn stated(&mut self) -> Result<Option<Inference>> {
        let may_infer = self.depth != Depth::Judging && self.may_run;
        let Some(mut statement) = self.statement().filter(|_| may_infer) else {
            return Ok(None);
        };
        self.keep_promises(&mut statement)?;
        let problem = self.load()?;
        let generated = TempDir::with_prefix_in(".inputs-", self.folder.path())?;
        let inputs = self.inputs(&Jury::new(&problem, self.env), generated.path())?;
        let mut samples = samples_of(&problem, &inputs)?;
        samples.retain(|it| it.size() <= SMALL);
        let Ok(mut inference) = statement.infer(&samples) else {
            return Ok(None);
        };
        let is_followed = inference.follow(&statement, &samples).is_ok();
        Ok(is_followed.then_some(inference))
    }

    fn statement(&self) -> Option<Statement> {
        let text = |language| {
            files::read_text(&self.folder.path().join(format!("statement.{language}.md"))).ok()
        };
        let text = ["en", "ko"].into_iter().find_map(text)?;
        Some(Statement::read(&text.replace("{{samples}}", "")))
    }

    pub(super) fn forget_format(&mut self) -> Result<()> {
        for group in &mut self.outline.groups {
            group.constraints.clear();
        }
        Ok(self.folder.remove(FORMAT)?)
    }

    /// The file of each test's input. Generated ones are put in `scratch`.
    fn inputs(&self, jury: &Jury<'_>, scratch: &Path) -> Result<Vec<PathBuf>> {
        let tests = &jury.problem.tests;
        let progress = &self.env.progress;
        let folder = self.folder.path();
        let may_run = self.may_run;
        progress.begin("Gathering inputs", tests.len());
        let gather = |index: usize| match &tests[index].origin {
            Origin::File(file) => Ok(folder.join(&**file)),
            Origin::Recipe(_) if !may_run => bail!("some tests have to be generated first"),
            Origin::Recipe(recipe) => {
                let path = scratch.join(index.to_string());
                let input = jury.generate(recipe, DEFAULT_SEED, None)?;
                fs::write(&path, input)?;
                Ok(path)
            }
        };
        let inputs = (0..tests.len()).into_par_iter().map(gather);
        inputs.inspect(|_| progress.step()).collect()
    }
}

fn samples_of<'a>(problem: &Problem, inputs: &'a [PathBuf]) -> io::Result<Vec<Sample<'a>>> {
    let sample = |(test, path): (&Test, &'a PathBuf)| {
        let size = fs::metadata(path)?.len();
        Ok(Sample::new(test.name.to_string(), size, move || {
            File::open(path)
        }))
    };
    problem.tests.iter().zip(inputs).map(sample).collect()
}

/// What is left of some `work` once tests of this size have had their part, which is at most half.
fn allowance(work: u64, suite_size: u64) -> u64 {
    work - work / 2 * suite_size.min(LARGE_SUITE) / LARGE_SUITE
}

/// Whether there are validators, and they accept a real test.
fn can_be_asked(jury: &Jury<'_>, inputs: &[PathBuf]) -> bool {
    let accepts = |input: Vec<u8>| matches!(jury.run_validators(&input, None), Ok(Ok(())));
    let real = || {
        inputs
            .iter()
            .rev()
            .find_map(|path| files::read(path, MAX_HELD).ok())
    };
    !jury.problem.validators.is_empty() && real().is_none_or(accepts)
}

/// Says whether the validators accept an input, or why not, until the `work` is spent.
fn asking(
    jury: &Jury<'_>,
    group: Option<&Group>,
    work: &Work,
) -> impl FnMut(&[u8]) -> Option<Result<(), String>> {
    let jury = jury.warm();
    let problem = jury.problem;
    // Without a group, an input is refused only once the arguments of each have been tried.
    let told = problem
        .groups
        .iter()
        .filter(|it| it.validator_args.is_some());
    let refusals = group.map_or(told.count().max(1), |_| 1) as u64;
    move |input| {
        if work.left() == 0 || process::interrupted() {
            return None;
        }
        // A validator that crashes on a made-up input has not accepted it.
        let reply = match jury.run_validators(input, group) {
            Ok(validity) => validity.map_err(|invalid| invalid.message()),
            Err(Error::Fault(fault)) if fault.ending.is_some_and(Ending::is_over_time) => {
                work.spend(TIME_OUT_WORK);
                Err(String::new())
            }
            Err(_) => Err(String::new()),
        };
        let runs = if reply.is_ok() { 1 } else { refusals };
        for validator in &problem.validators {
            let language = problem.languages.of(&validator.main);
            let (start, byte) = cost(language.map_or("", |it| &it.name));
            work.spend(runs * (start + byte * input.len() as u64));
        }
        Some(reply)
    }
}

/// The usual work of a validator in a language: to start, and for each byte.
fn cost(language: &str) -> (u64, u64) {
    match language {
        "c" | "cpp" | "rust" => (1 << 15, 3),
        "python" | "java" => (1 << 18, 12),
        // These have no server.
        _ => (1 << 21, 24),
    }
}

/// A stored test that a format refuses, with the reason.
pub(super) fn refused_test(
    problem: &Problem,
    format: &InputFormat,
) -> Result<Option<(TestName, String)>> {
    let check = |test: &Test| {
        let (Origin::File(file), Some(folder)) = (&test.origin, problem.folder.on_disk()) else {
            return Ok(None);
        };
        process::check_interrupt()?;
        match format.read(File::open(folder.join(&**file))?, ReadOptions::default()) {
            Ok(reading) if reading.notes.iter().all(|it| is_line_end(it.layout)) => Ok(None),
            Ok(reading) => Ok(Some((test.name.clone(), reading.notes.iter().join(", ")))),
            Err(ReadError::Fault(fault)) => Ok(Some((test.name.clone(), fault.diagnostic.message))),
            Err(ReadError::Io(error)) => Err(error.into()),
        }
    };
    let refusals = problem.tests.par_iter().map(check);
    refusals.find_map_first(Result::transpose).transpose()
}

/// Whether it is a matter of how lines end, which is put right in every problem.
fn is_line_end(layout: Layout) -> bool {
    matches!(
        layout,
        Layout::Crlf | Layout::NoFinalNewline | Layout::ByteOrderMark
    )
}

/// A format puts inputs into a layout of its own, which must not change what programs read.
fn accepts_every_test(problem: &Problem, inputs: &[PathBuf]) -> Result<()> {
    inputs.par_iter().enumerate().try_for_each(|(index, path)| {
        process::check_interrupt()?;
        let name = &problem.tests[index].name;
        let Some(format) = problem.format_of(Some(problem.group_of(index))) else {
            return Ok(());
        };
        let notes = match format.read(File::open(path)?, ReadOptions::default()) {
            Ok(reading) => reading.notes,
            Err(ReadError::Fault(_)) => bail!("the one that was inferred refuses {name}"),
            Err(ReadError::Io(error)) => return Err(error.into()),
        };
        // Only a validator can demand the blanks at the end of a line.
        let has_crlf = notes.iter().any(|it| it.layout == Layout::Crlf);
        let is_exact = !problem.validators.is_empty() && !has_crlf;
        for note in notes {
            let is_tidied = match note.layout {
                Layout::TrailingSpace => true,
                Layout::BlankLine => is_blank_from(path, note.line)?,
                other => is_line_end(other),
            };
            ensure!(
                is_tidied && !is_exact,
                "the one that was inferred would change the spacing of {name}"
            );
        }
        Ok(())
    })
}

/// Whether a file holds only white space from the start of this line on.
fn is_blank_from(path: &Path, line: usize) -> io::Result<bool> {
    let mut file = BufReader::new(File::open(path)?);
    for _ in 1..line {
        file.skip_until(b'\n')?;
    }
    file.bytes()
        .process_results(|mut rest| rest.all(|byte| byte.is_ascii_whitespace()))
}
