//! Keeps each of a package's validators at work, as a program or as a format. One that cannot be is
//! recorded under `unchecked`, as is the lack of any, so that no later find passes for a checked one.

use super::checktestdata;
use super::compiling::Obstacle;
use super::format::{MAX_HELD, refused_test};
use super::outline::{LanguageRow, Outline, ProgramOutline};
use super::study::Study;
use anyhow::Result;
use casewright_infer::Validation;
use casewright_problem::jury::Jury;
use casewright_problem::{FORMAT, Origin, Problem, Protocol, Role};
use casewright_run::{Error, process};
use casewright_validators::format::Item;
use casewright_validators::{InputFormat, cpp};
use std::fs;

const C_HEADERS: &str = "assert.h ctype.h limits.h math.h stdint.h stdio.h stdlib.h string.h";
/// Not `bits/stdc++.h`, whose many names would clash with those of an old source.
const CPP_HEADERS: &str = "algorithm cmath functional limits numeric string vector";

/// What a source that does not compile is tried with, in turn: the name of the new language, the
/// language that it is like, and the standard that it has in place of the judge's.
const SECOND_TRIES: [(&str, &str, &str); 4] = [
    ("c-headers", "c", ""),
    ("cpp-headers", "cpp", ""),
    ("cpp17-headers", "cpp", "-std=gnu++17"),
    ("cpp11-headers", "cpp", "-std=gnu++11"),
];

impl Study<'_> {
    /// Returns whether a Checktestdata script has become the format.
    pub(super) fn settle_validators(&mut self) -> Result<bool> {
        let mut has_format = false;
        let validators = std::mem::take(&mut self.outline.validators);
        let is_alone = validators.len() == 1;
        let mut kept = Vec::new();
        for validator in validators {
            let source = validator.source.clone();
            let obstacle = match self.translation(&validator)? {
                Some(format) => match self.refusal_of(&format)? {
                    None if is_alone && self.adopt_format(&source, &format)? => {
                        has_format = true;
                        None
                    }
                    // The format is left to inference, which also learns from the statement and the other validators.
                    None => {
                        kept.push(self.as_program(&source, &format)?);
                        None
                    }
                    refusal => refusal,
                },
                None => self.working(validator)?.map(|it| kept.push(it)).err(),
            };
            if let Some(reason) = obstacle {
                self.outline.unchecked.insert(source, reason);
            }
        }
        self.outline.validators = kept;
        if !has_format {
            self.outline.forget_needless_validation();
        }
        for (source, reason) in &self.outline.unchecked {
            let loss = format!("{source} cannot check inputs, so every find will say so: {reason}");
            self.outline.losses.push(loss);
        }
        let Outline {
            validators,
            unchecked,
            ..
        } = &mut *self.outline;
        if !has_format && validators.is_empty() && unchecked.is_empty() {
            unchecked.insert("the validator".into(), "the package has none".into());
        }
        Ok(has_format)
    }

    fn translation(&self, validator: &ProgramOutline) -> Result<Option<InputFormat>> {
        if !validator.source.ends_with(checktestdata::ENDING) {
            return Ok(None);
        }
        let script = fs::read(self.folder.path().join(&validator.source))?;
        Ok(checktestdata::translate(&String::from_utf8_lossy(&script)))
    }

    /// Judges that never run a script let it fall behind the tests, and it would then stop every command.
    fn refusal_of(&mut self, format: &InputFormat) -> Result<Option<String>> {
        let refused = refused_test(&self.load()?, format)?;
        Ok(refused.map(|(test, why)| format!("it refuses the package's own test {test}: {why}")))
    }

    /// Returns false if the statement gives every bound and allows no more. It may well allow less, since scripts
    /// often lack a sum over the cases.
    fn adopt_format(&mut self, source: &str, format: &InputFormat) -> Result<bool> {
        let mut text = format.source().to_owned();
        if let Some(mut stated) = self.stated()? {
            if stated.is_stated_within(format) {
                return Ok(false);
            }
            let has_rules = format
                .items()
                .iter()
                .any(|it| matches!(it, Item::Require(_)));
            stated.count_on(if has_rules {
                Validation::Rules
            } else {
                Validation::Ranges
            });
            text += &stated.unchecked_lines();
        }
        let note = format!("{FORMAT} is translated from {source}, and accepts the same inputs");
        self.notes.push(note);
        for group in &mut self.outline.groups {
            group.validator_args.clear();
        }
        self.folder.write(FORMAT, &text)?;
        Ok(true)
    }

    fn as_program(&mut self, source: &str, format: &InputFormat) -> Result<ProgramOutline> {
        let path = format!("translated/{source}.cpp");
        let program = cpp::validator(&self.outline.name, format, &[], cpp::Convention::Kattis);
        self.folder.write(&path, &program)?;
        let note = format!("{path} is translated from {source}, and accepts the same inputs");
        self.notes.push(note);
        Ok(ProgramOutline::at(&path).speaking(Protocol::Kattis))
    }

    /// The validator in a language in which it compiles, or why it cannot be used.
    fn working(&mut self, validator: ProgramOutline) -> Result<Result<ProgramOutline, String>> {
        let problem = self.with_only(&validator)?;
        let spec = &problem.validators[0];
        let obstacle = match self.obstacle(&problem, Role::Validator, spec)? {
            None => return Ok(self.misbehaviour(&problem)?.map_or(Ok(validator), Err)),
            Some(missing @ Obstacle::MissingTool(_)) => return Ok(Err(missing.to_string())),
            Some(obstacle) => obstacle,
        };
        let language = (problem.languages).choose(spec.language.as_deref(), &spec.main)?;
        // A language that the package has asked for is named after the one that it is like.
        let family = &problem.languages.of(&spec.main).unwrap_or(language).name;
        for (name, like, standard) in SECOND_TRIES.into_iter().filter(|it| it.1 == family) {
            let more = if like == "cpp" { CPP_HEADERS } else { "" };
            let headers = C_HEADERS.split(' ').chain(more.split_whitespace());
            let flags: String = headers.map(|it| format!(" -include {it}")).collect();
            let compile = format!("{} {standard}{flags}", language.compile);
            let row = LanguageRow::like(like).compiled_by(compile);
            let was_used = self.outline.languages.insert(name.into(), row).is_some();
            let retried = ProgramOutline {
                language: Some(name.into()),
                ..validator.clone()
            };
            let problem = self.with_only(&retried)?;
            if self
                .obstacle(&problem, Role::Validator, &problem.validators[0])?
                .is_none()
            {
                let source = &retried.source;
                let note = format!("{source} compiles only as [languages.{name}] says");
                self.notes.push(note);
                return Ok(Ok(retried));
            } else if !was_used {
                self.outline.languages.remove(name);
            }
        }
        Ok(Err(obstacle.to_string()))
    }

    fn with_only(&mut self, validator: &ProgramOutline) -> Result<Problem> {
        self.outline.validators = vec![validator.clone()];
        self.load()
    }

    /// Tries the validator on the first stored test, where a missing module or the like shows.
    fn misbehaviour(&self, problem: &Problem) -> Result<Option<String>> {
        if !self.may_run {
            return Ok(None);
        }
        let Some(Origin::File(file)) = problem.tests.first().map(|test| &test.origin) else {
            return Ok(None);
        };
        let Ok(input) = problem.folder.read(file, MAX_HELD) else {
            return Ok(None);
        };
        let verdict = Jury::new(problem, self.env).admit(input, Some(problem.group_of(0)));
        process::check_interrupt()?;
        let test = &problem.tests[0].name;
        let is_script = problem.validators[0].main.ends_with(checktestdata::ENDING);
        Ok(match verdict {
            Err(Error::Fault(fault)) => {
                let said = fault.to_string();
                let last = said.lines().last().unwrap_or_default().trim();
                Some(format!("it fails on the test {test} ({last})"))
            }
            Ok(Err(_)) if is_script => Some(format!("it refuses the package's own test {test}")),
            Err(Error::Tool(error)) => return Err(error),
            Ok(_) => None,
        })
    }
}
