//! The checker of a package that has none of its own: a built-in one where that compares as the
//! flags say, and otherwise a program that takes the flags.

use crate::import::{Checker, Input, ProgramOutline, Protocol, Reading, Result};

const PROGRAM: &str = "default_validator.cpp";
const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

pub(super) fn read(reading: &mut Reading<'_>) -> Result<()> {
    refuse_unknown_flags(reading)?;
    if let Some(checker) = shared_built_in(reading)? {
        reading.problem.checker = checker;
        for group in &mut reading.problem.groups {
            group.checker_args.clear();
        }
        return Ok(());
    }
    reading.put_text(PROGRAM, include_str!("default_validator.cpp").into());
    let mut program = ProgramOutline::at(PROGRAM).speaking(Protocol::Kattis);
    // Flags that all groups share belong to the program, which more judges can take.
    let groups = &mut reading.problem.groups;
    if groups.is_sorted_by(|a, b| a.checker_args == b.checker_args) {
        for group in groups {
            program.args = std::mem::take(&mut group.checker_args);
        }
    }
    reading.problem.checker = Checker::Program(program);
    Ok(())
}

fn refuse_unknown_flags(reading: &Reading<'_>) -> Result<()> {
    let is_known = |word: &str| FLAGS.contains(&word) || word.parse::<f64>().is_ok();
    let mut words = reading
        .problem
        .groups
        .iter()
        .flat_map(|it| &it.checker_args);
    match words.find(|word| !is_known(word)) {
        Some(word) => {
            let what = format!("the flag {word:?}, which the default output validator lacks");
            Err(reading.refusal("", what, "correct it or remove it"))
        }
        None => Ok(()),
    }
}

/// The one built-in checker that serves every group.
fn shared_built_in(reading: &Reading<'_>) -> Result<Option<Checker>> {
    let groups = reading.problem.groups.iter();
    let mut checkers = groups
        .filter(|group| !group.tests.is_empty())
        .map(|group| built_in(&group.checker_args));
    let first = checkers.next().unwrap_or_else(|| built_in(&[]));
    let serves_all = checkers.all(|checker| checker == first);
    // `floats` is stricter on integers and words, and takes `inf` or `nan` for a fault.
    let is_floats = matches!(first, Some(Checker::Floats { .. }));
    if !serves_all || (is_floats && !are_all_answers_reals(reading)?) {
        return Ok(None);
    }
    Ok(first)
}

fn built_in(flags: &[String]) -> Option<Checker> {
    let has = |flag: &str| flags.iter().any(|word| word == flag);
    let value = |flag: &str| {
        let pair = flags
            .windows(2)
            .rfind(|pair| pair[0] == flag || pair[0] == "float_tolerance")?;
        pair[1].parse::<f64>().ok()
    };
    let absolute = value("float_absolute_tolerance");
    let relative = value("float_relative_tolerance");
    let is_tolerant = absolute.or(relative).is_some();
    let (minds_case, minds_spaces) = (has("case_sensitive"), has("space_change_sensitive"));
    match (is_tolerant, minds_case, minds_spaces) {
        (false, true, false) => Some(Checker::Tokens),
        (false, false, false) => Some(Checker::Named("case-blind")),
        (true, _, false) => Some(Checker::Floats {
            absolute: absolute.unwrap_or(0.0),
            relative: relative.unwrap_or(0.0),
        }),
        // `exact` would forgive a missing final newline.
        (_, _, true) => None,
    }
}

/// Whether every answer is stored, and holds only numbers with a decimal point.
fn are_all_answers_reals(reading: &Reading<'_>) -> Result<bool> {
    let is_of_number = |byte: &u8| b"0123456789+-.eE".contains(byte);
    let is_real = |token: &[u8]| token.contains(&b'.') && token.iter().all(is_of_number);
    for test in reading.problem.groups.iter().flat_map(|it| &it.tests) {
        let Input::Stored {
            answer: Some(answer),
            ..
        } = &test.input
        else {
            return Ok(false);
        };
        let answer = reading.source.read(answer, &test.name)?;
        let mut tokens = answer.split(u8::is_ascii_whitespace);
        if !tokens.all(|token| token.is_empty() || is_real(token)) {
            return Ok(false);
        }
    }
    Ok(true)
}
