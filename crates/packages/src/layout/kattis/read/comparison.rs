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
    list_unknown_flags(reading);
    if let Some(checker) = shared_built_in(reading)? {
        reading.problem.checker = checker;
        for group in &mut reading.problem.groups {
            group.checker_args.clear();
        }
        return Ok(());
    }
    reading.put_text(PROGRAM, include_str!("default_validator.cpp").into());
    let program = ProgramOutline::at(PROGRAM).speaking(Protocol::Kattis);
    reading.problem.checker = Checker::Program(program);
    Ok(())
}

fn list_unknown_flags(reading: &mut Reading<'_>) {
    let is_known = |word: &String| FLAGS.contains(&word.as_str()) || word.parse::<f64>().is_ok();
    let groups = reading.problem.groups.iter();
    let words: Vec<_> = groups.flat_map(|it| it.checker_args.clone()).collect();
    for word in words.iter().filter(|word| !is_known(word)) {
        reading.lose(format!(
            "the flag {word:?}, which the default output validator does not have"
        ));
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
    // `floats` minds the case of words, and takes `inf` or `nan` for a fault.
    let misreads = matches!(first, Some(Checker::Floats { .. })) && has_words(reading)?;
    Ok(first.filter(|_| serves_all && !misreads))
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
        (false, true, true) => Some(Checker::Named("exact")),
        (false, true, false) => Some(Checker::Tokens),
        (false, false, false) => Some(Checker::Named("case-blind")),
        (true, _, false) => Some(Checker::Floats {
            absolute: absolute.unwrap_or(0.0),
            relative: relative.unwrap_or(0.0),
        }),
        (_, _, true) => None,
    }
}

/// Whether a stored answer has a letter that no decimal number has.
fn has_words(reading: &Reading<'_>) -> Result<bool> {
    let is_of_word = |byte: &u8| byte.is_ascii_alphabetic() && !b"eE".contains(byte);
    for test in reading.problem.groups.iter().flat_map(|it| &it.tests) {
        if let Input::Stored {
            answer: Some(answer),
            ..
        } = &test.input
            && reading
                .source
                .read(answer, &test.name)?
                .iter()
                .any(is_of_word)
        {
            return Ok(true);
        }
    }
    Ok(false)
}
