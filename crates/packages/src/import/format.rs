//! Infers `input.format` and the constraints of subtasks from an imported problem's tests.

use super::study::Study;
use anyhow::{Result, anyhow, bail, ensure};
use casewright_infer::{Inference, Sample, Statement, infer};
use casewright_problem::jury::{Jury, tidy_input};
use casewright_problem::{DEFAULT_SEED, FORMAT, Group, Origin, Problem};
use casewright_run::files;
use casewright_run::process;
use casewright_validators::ReadOptions;
use rayon::prelude::*;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// How long the validators may be asked about made-up inputs.
const PROBING_TIME: Duration = Duration::from_secs(60);
const SUBTASK_PROBING_TIME: Duration = Duration::from_secs(8);

impl Study<'_> {
    pub(super) fn infer_format(&mut self) -> Result<()> {
        let problem = self.load()?;
        let jury = Jury::new(&problem, self.env);
        let generated = TempDir::with_prefix_in(".inputs-", self.folder.path())?;
        let inputs = self.inputs(&jury, generated.path())?;
        let mut samples = Vec::new();
        for (test, path) in problem.tests.iter().zip(&inputs) {
            let size = fs::metadata(path)?.len();
            let open = move || File::open(path);
            samples.push(Sample::new(test.name.to_string(), size, open));
        }
        let statement = self.statement();
        let mut inference = match &statement {
            Some(statement) => statement.infer(&samples)?,
            None => infer(&samples)?,
        };
        ensure!(inference.is_structured(), "no counts explain the tests");
        let may_ask = self.may_run && !problem.validators.is_empty();
        let is_probed = may_ask && probe(&mut inference, &samples, &jury, &inputs)?;

        self.folder.write(FORMAT, &inference.format())?;
        for (outline, group) in self.outline.groups.iter_mut().zip(&problem.groups) {
            if !group.points.is_some_and(|points| points.0 > 0.0) {
                continue;
            }
            let groups = problem.needed_by(group).chain([group]);
            let tests: Vec<_> = groups.flat_map(|it| it.tests.clone()).collect();
            outline.constraints = if is_probed {
                let mut accepts = asking(&jury, Some(group), SUBTASK_PROBING_TIME);
                inference.probe_constraints(&samples, &tests, &mut accepts)
            } else {
                inference.constraints(&tests)
            };
        }
        process::check_interrupt()?;
        accepts_every_test(&self.load()?, &inputs)?;
        if let Some(statement) = &statement {
            self.follow(statement, inference, &samples, &inputs)?;
        }
        let more = if is_probed { " and the validator" } else { "" };
        let note = format!("{FORMAT} is inferred from the tests{more}; check its guesses");
        self.notes.push(note);
        Ok(())
    }

    fn statement(&self) -> Option<Statement> {
        let text = |language| {
            files::read_text(&self.folder.path().join(format!("statement.{language}.md"))).ok()
        };
        let text = ["en", "ko"].into_iter().find_map(text)?;
        Some(Statement::read(&text.replace("{{samples}}", "")))
    }

    /// Adds what the statement says, unless a test or a subtask's constraint does not go with that.
    fn follow(
        &mut self,
        statement: &Statement,
        mut inference: Inference,
        samples: &[Sample<'_>],
        inputs: &[PathBuf],
    ) -> Result<()> {
        let without = inference.format();
        if inference.follow(statement, samples).is_err() {
            return Ok(());
        }
        self.folder.write(FORMAT, &inference.format())?;
        if self
            .load()
            .and_then(|problem| accepts_every_test(&problem, inputs))
            .is_err()
        {
            self.folder.write(FORMAT, &without)?;
        }
        Ok(process::check_interrupt()?)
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

/// Returns whether the validators could be asked.
fn probe(
    inference: &mut Inference,
    samples: &[Sample<'_>],
    jury: &Jury<'_>,
    inputs: &[PathBuf],
) -> Result<bool> {
    let Some(last) = inputs.last() else {
        return Ok(false);
    };
    let real = files::read(last, files::MAX_DATA)?;
    if asking(jury, None, PROBING_TIME)(&real) != Some(true) {
        return Ok(false);
    }
    jury.env.progress.begin("Probing the validator", 1);
    inference.probe(samples, &mut asking(jury, None, PROBING_TIME));
    process::check_interrupt()?;
    Ok(true)
}

/// Says whether the validators accept an input, until `time` has passed.
fn asking(
    jury: &Jury<'_>,
    group: Option<&Group>,
    time: Duration,
) -> impl FnMut(&[u8]) -> Option<bool> {
    let start = Instant::now();
    let jury = jury.warm();
    move |input| {
        let goes_on = start.elapsed() < time && !process::interrupted();
        // A validator that crashes on a made-up input has not accepted it.
        let ask = || jury.run_validators(input, group);
        goes_on.then(|| ask().is_ok_and(|validity| validity.is_ok()))
    }
}

/// A format puts inputs into a layout of its own, which must not change what programs read.
fn accepts_every_test(problem: &Problem, inputs: &[PathBuf]) -> Result<()> {
    inputs.par_iter().enumerate().try_for_each(|(index, path)| {
        process::check_interrupt()?;
        let name = &problem.tests[index].name;
        let Some(format) = problem.format_of(Some(problem.group_of(index))) else {
            return Ok(());
        };
        let input = files::read(path, files::MAX_DATA)?;
        let read = |canonical| {
            let options = ReadOptions {
                canonical,
                ..ReadOptions::default()
            };
            let reading = format.read_bytes(&input, options);
            reading.map_err(|_| anyhow!("the one that was inferred refuses {name}"))
        };
        if read(false)?.notes.is_empty() {
            return Ok(());
        }
        // Only a validator can demand the blanks at the end of a line.
        let is_exact = !problem.validators.is_empty() && !input.contains(&b'\r');
        ensure!(
            !is_exact && read(true)?.canonical == tidy_input(&input),
            "the one that was inferred would change the spacing of {name}"
        );
        Ok(())
    })
}
