//! The input validators, and the output validator: a checker or an interactor.

use super::comparison;
use super::data::Folder;
use super::metadata::Metadata;
use crate::import::{ProgramOutline, Protocol, Reading, Result};
use crate::layout::checker::{self, Convention};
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
    if data.has_arguments_for_single_tests() {
        // Without those they could refuse a valid test, and stop every command.
        for validator in std::mem::take(&mut reading.problem.validators) {
            reading.leave_unused(&validator.source, "single tests give it arguments");
        }
    }
    reading.problem.forget_needless_validation();
    Ok(())
}

pub(super) fn read_output_validator(reading: &mut Reading<'_>, metadata: &Metadata) -> Result<()> {
    let is_interactive = metadata.is("interactive");
    let path = output_validator(reading, metadata);
    let Some(path) = path else {
        if is_interactive || metadata.is("custom") {
            let reason = "it asks for an output validator, and the package has none";
            return Err(reading.source.malformed("problem.yaml", reason));
        }
        return comparison::read(reading);
    };
    if wrapper::unwrap_judging(reading, &path)? {
        return Ok(());
    }
    let Some(program) = program(reading, &path)? else {
        let reason = "nothing can be judged without this program, and it is in no one language \
                      that casewright knows; add its language to languages.toml";
        return Err(reading.source.malformed(&path, reason));
    };
    if !is_interactive {
        return checker::adopt(reading, program, Convention::Kattis);
    }
    reading.problem.interactor = Some(program);
    Ok(())
}

fn output_validator(reading: &mut Reading<'_>, metadata: &Metadata) -> Option<String> {
    if metadata.is_legacy()
        && !["custom", "interactive", "multi-pass"]
            .iter()
            .any(|word| metadata.is(word))
    {
        return None;
    }
    let source = reading.source;
    let mut found = source.entries_in("output_validators");
    found.retain(|path| !Reading::is_header(path));
    match &source.entries_in("output_validator")[..] {
        [] => {}
        [only] if !source.has(only) => found.insert(0, only.clone()),
        _ => found.insert(0, "output_validator".into()),
    }
    for other in found.iter().skip(1) {
        reading.lose(format!("{other}: a problem has one checker"));
    }
    found.into_iter().next()
}

fn program(reading: &mut Reading<'_>, path: &str) -> Result<Option<ProgramOutline>> {
    let program = reading.jury_program(path)?;
    Ok(program.map(|program| program.speaking(Protocol::Kattis)))
}
