//! The input validators, and the output validator: a checker or an interactor.

use super::comparison;
use super::data::Folder;
use super::metadata::Metadata;
use crate::export::Shares;
use crate::import::{Checker, ProgramOutline, Protocol, Reading, Result, Source, file_name};
use crate::layout::checker::{self, Convention};
use crate::layout::kattis::Dialect;
use crate::layout::wrapper;

pub(super) fn read_input_validators(reading: &mut Reading<'_>, data: &Folder) -> Result<()> {
    for folder in ["input_validators", "input_format_validators"] {
        reading.copy_folder(folder)?;
        for path in reading.source.entries_in(folder) {
            if !Reading::is_header(&path) {
                let validator = match wrapper::unwrap(reading, &path)?.pop() {
                    Some((_, validator)) => Some(validator),
                    None => program(reading, &path)?,
                };
                reading.problem.validators.extend(validator);
            }
        }
    }
    if data.any(&|folder| folder.has_test_arguments) {
        // Without those they could refuse a valid test, and stop every command.
        for validator in std::mem::take(&mut reading.problem.validators) {
            reading.leave_unused(&validator.source, "single tests give it arguments");
        }
    }
    reading.problem.forget_needless_validation();
    Ok(())
}

pub(super) fn read_output_validator(
    reading: &mut Reading<'_>,
    metadata: &Metadata,
    dialect: Dialect,
) -> Result<()> {
    let is_interactive = metadata.is("interactive");
    let mut paths = output_validators(reading.source);
    // Only the legacy format has to ask for its validator.
    let is_asked_for = is_interactive || metadata.is("custom") || metadata.is("multi-pass");
    if dialect == Dialect::Legacy && !is_asked_for {
        paths.clear();
    }
    if let Some(second) = paths.get(1)
        && (is_interactive || metadata.is("multi-pass"))
    {
        return Err(reading.refusal(second, "a second output validator", "join them into one"));
    }
    let Some((first, further)) = paths.split_first() else {
        if is_interactive || metadata.is("custom") {
            let reason = "it asks for an output validator, and the package has none";
            return Err(reading.source.malformed("problem.yaml", reason));
        }
        return comparison::read(reading, dialect);
    };
    if further.is_empty() && wrapper::unwrap_judging(reading, first)? {
        return Ok(());
    }
    let program = judging_program(reading, first)?;
    if is_interactive {
        reading.problem.interactor = Some(program);
    } else if further.is_empty() {
        checker::adopt(reading, program, Convention::Kattis)?;
    } else {
        reading.problem.checker = Checker::Program(program);
    }
    for path in further {
        let program = judging_program(reading, path)?;
        reading.problem.further_checkers.push(program);
    }
    Ok(())
}

fn judging_program(reading: &mut Reading<'_>, path: &str) -> Result<ProgramOutline> {
    program(reading, path)?.ok_or_else(|| {
        let reason = "nothing can be judged without this program, and it is in no one language \
                      that casewright knows; add its language to languages.toml";
        reading.source.malformed(path, reason)
    })
}

/// Whether the output validator says what an accepted test earns. The scripts of an export are taken
/// off, and their program gives shares of a test's `accept_score` instead.
pub(super) fn gives_scores(
    reading: &Reading<'_>,
    metadata: &Metadata,
    dialect: Dialect,
) -> Result<bool> {
    let source = reading.source;
    let paths = output_validators(source);
    if let [only] = &paths[..]
        && wrapper::is_at(source, only)?
    {
        return Ok(false);
    }
    if metadata.is("score") || dialect == Dialect::Legacy {
        return Ok(metadata.is("score"));
    }
    for path in paths {
        for file in source.files_below(&path).into_iter().chain([path]) {
            if source.has(&file)
                && Shares::in_file(&file, &source.bytes(&file)?, Protocol::Kattis) != Shares::Never
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

pub(super) fn output_validators(source: &Source) -> Vec<String> {
    let mut found = source.entries_in("output_validators");
    found.retain(|path| !Reading::is_header(path));
    match &source.entries_in("output_validator")[..] {
        [] => {}
        [only] if !["build", "run"].contains(&file_name(only)) => found.insert(0, only.clone()),
        _ => found.insert(0, "output_validator".into()),
    }
    found
}

fn program(reading: &mut Reading<'_>, path: &str) -> Result<Option<ProgramOutline>> {
    let program = reading.jury_program(path)?;
    Ok(program.map(|program| program.speaking(Protocol::Kattis)))
}
