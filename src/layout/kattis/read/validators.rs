//! The input validators, and the output validator: a checker or an interactor.

use super::metadata::Metadata;
use crate::import::{Checker, ProgramOutline, Protocol, Reading, Result};
use crate::layout::checker::{self, Convention};
use crate::layout::wrapper;

/// Those of the default output validator.
const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

pub(super) fn read(reading: &mut Reading<'_>, metadata: &Metadata) -> Result<()> {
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
    if reading.problem.validators.is_empty() {
        reading.problem.invalid.clear();
        reading
            .problem
            .groups
            .iter_mut()
            .for_each(|group| group.validator_args.clear());
    }
    let is_interactive = metadata.is("interactive");
    let path = output_validator(reading, metadata);
    let Some(path) = path else {
        if is_interactive || metadata.is("custom") {
            let reason = "it asks for an output validator, and the package has none";
            return Err(reading.source.malformed("problem.yaml", reason));
        }
        default_checker(reading);
        return Ok(());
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

/// The built-in checker that is nearest to the judge's own under the groups' flags.
fn default_checker(reading: &mut Reading<'_>) {
    let groups = reading.problem.groups.iter_mut();
    let flags: Vec<_> = groups
        .map(|group| std::mem::take(&mut group.checker_args))
        .collect();
    let checkers: Vec<_> = flags.iter().map(|flags| checker_of(flags)).collect();
    let uses = |checker: &&Checker| checkers.iter().filter(|other| other == checker).count();
    let commonest = checkers
        .iter()
        .max_by_key(uses)
        .cloned()
        .unwrap_or_default();
    if checkers.iter().any(|checker| *checker != commonest) {
        reading.lose("groups compare answers in different ways; all take the commonest");
    }
    let is_known = |word: &&String| FLAGS.contains(&word.as_str()) || word.parse::<f64>().is_ok();
    for word in flags.iter().flatten().filter(|word| !is_known(word)) {
        reading.lose(format!(
            "the flag {word:?}, which the default output validator does not have"
        ));
    }
    let has = |flag: &str| flags.iter().flatten().any(|word| word == flag);
    if has("space_change_sensitive") && !has("case_sensitive") {
        reading.lose("a comparison that minds spaces but not case; it minds both");
    }
    reading.problem.checker = commonest;
}

fn checker_of(flags: &[String]) -> Checker {
    let has = |flag: &str| flags.iter().any(|word| word == flag);
    let value = |flag: &str| {
        let pair = flags
            .windows(2)
            .rfind(|pair| pair[0] == flag || pair[0] == "float_tolerance")?;
        pair[1].parse::<f64>().ok()
    };
    match (
        value("float_absolute_tolerance"),
        value("float_relative_tolerance"),
    ) {
        (None, None) if has("space_change_sensitive") => Checker::Named("exact"),
        (None, None) if has("case_sensitive") => Checker::Tokens,
        (None, None) => Checker::Named("case-blind"),
        (absolute, relative) => Checker::Floats {
            absolute: absolute.unwrap_or(0.0),
            relative: relative.unwrap_or(0.0),
        },
    }
}
