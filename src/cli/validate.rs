//! `validate`

use super::console::{BAD, GOOD, paint};
use super::operand::Operand;
use super::{App, Finding};
use crate::jury::{Invalid, Jury};
use crate::problem::{self, Group};
use crate::progress::Progress;
use anyhow::{Context, Result};
use casewright_validators::{Note, ReadOptions};
use serde_json::json;
use std::io::{Read, Seek};
use std::path::PathBuf;

/// Check inputs against the format and the limits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  casewright validate castle-defense hack.txt
  casewright validate castle-defense --canonical < pasted.txt > clean.in")]
pub(super) struct Validate {
    /// A folder or a bundled name
    problem: PathBuf,
    /// [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Refuse any layout but the canonical one
    #[arg(long)]
    strict: bool,
    /// Print the canonical form of each valid input instead of its verdict
    #[arg(long)]
    canonical: bool,
    /// Print JSON
    #[arg(long, conflicts_with = "canonical")]
    json: bool,
}

#[derive(Default)]
struct Valid<'a> {
    notes: Vec<String>,
    canonical: Vec<u8>,
    subtasks: Vec<&'a str>,
}

/// What to tell the user about the layout of an input that passed.
pub(super) fn layout_notes(notes: &[Note], repaired: bool) -> Vec<String> {
    let unnamed = (repaired && notes.is_empty())
        .then(|| "its line ends, blanks or encoding are not canonical".into());
    notes
        .iter()
        .map(ToString::to_string)
        .chain(unnamed)
        .collect()
}

impl Validate {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let (problem, console) = (problem::find(&self.problem)?, &app.console);
        let jury = Jury::new(&problem, &app.env);
        let (mut reports, mut finding) = (Vec::new(), Finding::Fine);
        for operand in Operand::all(&self.files) {
            let name = operand.name();
            let verdict = match self.examine(&jury, &operand) {
                Ok(Ok(valid)) => {
                    valid
                        .notes
                        .iter()
                        .filter(|_| !self.json)
                        .for_each(|note| console.note(&format!("{name}: {note}")));
                    console.data(&valid.canonical)?;
                    reports
                        .push(json!({ "file": name, "valid": true, "notes": valid.notes, "subtasks": valid.subtasks }));
                    let fits = match valid.subtasks.as_slice() {
                        [] if problem.is_scored() => ", but fits no subtask".into(),
                        [] => String::new(),
                        subtasks => format!(", fits {}", subtasks.join(", ")),
                    };
                    paint(GOOD, "valid") + &fits
                }
                Ok(Err(invalid)) => {
                    console.error(invalid.in_file(&name));
                    let place = if let Invalid::Format(fault) = &invalid {
                        Some(&fault.diagnostic)
                    } else {
                        None
                    };
                    reports.push(json!({
                        "file": name, "valid": false, "message": invalid.message(), "line": place.map(|place| place.line),
                        "column": place.map(|place| place.column), "case": place.and_then(|place| place.case),
                    }));
                    finding = finding.max(Finding::Wrong);
                    paint(BAD, "invalid")
                }
                Err(error) => {
                    console.error(format_args!("{error:#}"));
                    reports.push(
                        json!({ "file": name, "valid": null, "message": format!("{error:#}") }),
                    );
                    finding = Finding::Incomplete;
                    paint(BAD, "not checked")
                }
            };
            if !self.json && !self.canonical {
                console.say(format_args!("{name}: {verdict}"))?;
            }
        }
        if self.json {
            console.json(&json!({ "files": reports }))?;
        }
        Ok(finding)
    }

    fn examine<'a>(
        &self,
        jury: &Jury<'a>,
        operand: &Operand<'_>,
    ) -> Result<Result<Valid<'a>, Invalid>> {
        let problem = jury.problem;
        let subtasks = problem
            .groups
            .iter()
            .filter(|group| group.points.is_some() || !group.constraints.is_empty());
        let fitting = |fits: &mut dyn FnMut(&'a Group) -> Result<bool>| {
            subtasks
                .clone()
                .filter_map(|group| {
                    fits(group)
                        .map(|fits| fits.then_some(&*group.name))
                        .transpose()
                })
                .collect::<Result<_>>()
        };
        let (Some(format), None) = (&problem.format, &problem.manifest.validator) else {
            return self.examine_in_memory(jury, operand.bytes()?)?.map_or_else(
                |invalid| Ok(Err(invalid)),
                |mut valid| {
                    valid.subtasks = fitting(&mut |group| {
                        Ok(jury.admit(valid.canonical.clone(), Some(group))?.is_ok())
                    })?;
                    valid.canonical.retain(|_| self.canonical);
                    Ok(Ok(valid))
                },
            );
        };
        // With no program to feed, the file is streamed.
        let mut file = operand.open()?;
        let options = ReadOptions {
            strict: self.strict,
            canonical: self.canonical,
            record: false,
        };
        let reading = match format
            .read(&mut file, options)
            .with_context(|| format!("cannot read {}", operand.name()))?
        {
            Ok(reading) => reading,
            Err(fault) => return Ok(Err(Invalid::Format(fault))),
        };
        let subtasks = fitting(&mut |group| match group
            .format
            .as_ref()
            .filter(|_| !group.constraints.is_empty())
        {
            Some(format) => Ok(file
                .rewind()
                .and_then(|()| format.read(file.by_ref(), ReadOptions::default()))?
                .is_ok()),
            None => Ok(true),
        })?;
        Ok(Ok(Valid {
            notes: layout_notes(&reading.notes, false),
            canonical: reading.canonical,
            subtasks,
        }))
    }

    fn examine_in_memory<'a>(
        &self,
        jury: &Jury<'_>,
        input: Vec<u8>,
    ) -> Result<Result<Valid<'a>, Invalid>> {
        if self.strict {
            let verdict = jury.validate_strictly(&input)?;
            return Ok(verdict.map(|()| Valid {
                canonical: input,
                ..Valid::default()
            }));
        }
        Ok(jury.admit(input, None)?.map(|admitted| Valid {
            notes: layout_notes(&admitted.notes, admitted.repaired),
            canonical: admitted.bytes,
            subtasks: Vec::new(),
        }))
    }
}
