//! Pairs inputs with answers by their names, and tells programs apart by theirs.

use crate::import::{
    Checker, Group, ImportError, NO_VERDICT, Reading, Result, Solution, Source, WRONG, stem,
};
use crate::layout::checker::{self, Convention};
use casewright_problem::Verdict;
use casewright_run::program::split;
use itertools::Itertools;
use std::collections::BTreeMap;

const INPUT_WORDS: [&str; 4] = ["in", "input", "inputs", "inp"];
const ANSWER_WORDS: [&str; 9] = [
    "out", "output", "outputs", "ans", "answer", "answers", "sol", "ok", "a",
];
const SAMPLE_WORDS: [&str; 5] = ["sample", "samples", "example", "examples", "dummy"];
const CHECKER_WORDS: [&str; 3] = ["check", "checker", "chk"];
const REFERENCE_WORDS: [&str; 9] = [
    "sol",
    "solution",
    "main",
    "std",
    "ac",
    "accepted",
    "correct",
    "reference",
    "model",
];

/// The folder that holds everything, where a zip has one.
pub(in crate::layout) fn root(source: &Source) -> String {
    let mut root = String::new();
    while let [only] = &source.entries_in(&root)[..] {
        if source.has(only) {
            break;
        }
        root.clone_from(only);
    }
    root
}

/// Runs of letters, and runs of anything else.
fn pieces(path: &str) -> Vec<String> {
    let letters: Vec<_> = path.chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic());
    runs.map(String::from_iter).collect()
}

fn is_among(piece: &str, words: &[&str]) -> bool {
    words.contains(&&*piece.to_lowercase())
}

fn has_word(path: &str, words: &[&str]) -> bool {
    pieces(path).iter().any(|piece| is_among(piece, words))
}

/// Which half of a test a file is, and what its name shares with the other half.
struct Half {
    key: String,
    is_input: bool,
}

/// The last word that marks a half decides, and every such word is left out of the key.
fn half(path: &str) -> Option<Half> {
    let mut pieces = pieces(path);
    // Only as an ending does `a` mark an answer.
    let is_mark = |(index, piece): (usize, &String)| match &**piece {
        "a" | "A" => index + 1 == pieces.len() && path[..path.len() - 1].ends_with('.'),
        _ => is_among(piece, &INPUT_WORDS) || is_among(piece, &ANSWER_WORDS),
    };
    let marks: Vec<_> = pieces.iter().enumerate().positions(is_mark).collect();
    let is_input = is_among(&pieces[*marks.last()?], &INPUT_WORDS);
    marks.into_iter().for_each(|index| pieces[index].clear());
    let key = pieces.concat();
    let key = key.strip_suffix(".txt").unwrap_or(&key);
    let key = key.trim_end_matches('.').into();
    Some(Half { key, is_input })
}

/// Each input with its key, and with its answer, or an empty path if it has none.
fn pairs<'f>(source: &Source, files: &'f [String]) -> Result<Vec<(String, &'f str, &'f str)>> {
    let mut inputs = Vec::new();
    let mut answers = BTreeMap::<String, Vec<&str>>::new();
    for file in files {
        match half(file) {
            Some(half) if half.is_input => inputs.push((half.key, file)),
            Some(half) => answers.entry(half.key).or_default().push(file),
            None => {}
        }
    }
    // An input may have no mark at all, as `01` beside `01.a`.
    for file in files.iter().filter(|file| half(file).is_none()) {
        let bare = file.strip_suffix(".txt").or(file.strip_suffix(".dat"));
        let key = bare.unwrap_or(file);
        if answers.contains_key(key) {
            inputs.push((key.into(), file));
        }
    }
    inputs.sort_by(|a, b| natord::compare(&a.0, &b.0));
    for ((key, input), (next_key, next)) in inputs.iter().tuple_windows() {
        if key == next_key && answers.contains_key(key) {
            let reason = format!("it and {next} have the same answer; remove one");
            return Err(source.malformed(input, reason));
        }
    }
    let pair = |(key, input): (String, &'f String)| match answers.get(&key).map(Vec::as_slice) {
        Some([one, other, ..]) => {
            let reason = format!("both {one} and {other} may be its answer; remove one");
            Err(source.malformed(input, reason))
        }
        Some(&[answer]) => Ok((key, input.as_str(), answer)),
        _ => Ok((key, input.as_str(), "")),
    };
    inputs.into_iter().map(pair).collect()
}

pub(in crate::layout) fn read(reading: &mut Reading<'_>) -> Result<&'static str> {
    reading.problem.tidies_inputs = true;
    let source = reading.source;
    let is_code = |file: &String| reading.language_of(file).is_some() || Reading::is_header(file);
    let (code, data): (Vec<_>, Vec<_>) = source.files_below("").into_iter().partition(is_code);
    let pairs = pairs(source, &data)?;
    if pairs.is_empty() {
        return Err(ImportError::Unrecognised(source.show("")));
    }
    let mut groups = vec![Group::new(Group::SAMPLES, Vec::new())];
    for (key, input, answer) in pairs {
        let (folder, name) = split(&key);
        let group = match folder.trim_matches('/') {
            _ if has_word(&key, &SAMPLE_WORDS) => Group::SAMPLES,
            "" => "tests",
            folder => folder,
        };
        let test = reading.stored_test(name, input, answer)?;
        match groups.iter_mut().find(|known| known.name == group) {
            Some(known) => known.tests.push(test),
            None => groups.push(Group::new(group, vec![test])),
        }
    }
    reading.problem.groups = groups;
    programs(reading, &code)?;
    refuse_unused_checker(reading)?;
    statement(reading, &data)?;
    Ok("plain")
}

fn programs(reading: &mut Reading<'_>, code: &[String]) -> Result<()> {
    code.iter().try_for_each(|file| reading.copy(file))?;
    let mut others = Vec::new();
    let mut has_checker = false;
    for file in code.iter().filter(|file| !Reading::is_header(file)) {
        let is_validator = has_word(stem(file), &["val", "validate", "validator", "verifier"]);
        let Some(program) = reading.program(file)? else {
            if is_validator {
                reading.leave_unchecked(file);
            }
            continue;
        };
        let problem = &mut reading.problem;
        if has_word(stem(file), &CHECKER_WORDS) && !has_checker {
            checker::adopt(reading, program, Convention::Testlib)?;
            has_checker = true;
        } else if is_validator {
            problem.validators.push(program);
        } else if has_word(stem(file), &["interactor"]) {
            problem.interactor = Some(program);
        } else if has_word(stem(file), &["spj"]) {
            reading.leave_unused(file, "each judge calls a special judge in its own way");
        } else if has_word(file, &["gen", "generator", "generators"]) {
            reading.generator_name(program);
        } else if has_word(file, &["wa", "wrong", "tle"]) {
            problem.solutions.push(Solution::new(program, &WRONG));
        } else {
            others.push(file);
        }
    }
    for file in &others {
        if others.len() == 1 || is_among(stem(file), &REFERENCE_WORDS) {
            reading.add_solution(file, &[Verdict::Accepted])?;
        } else {
            reading.leave_unused(file, NO_VERDICT);
        }
    }
    Ok(())
}

/// Without its checker, a problem would reject right answers.
fn refuse_unused_checker(reading: &Reading<'_>) -> Result<()> {
    if reading.problem.has_own_checker() || reading.problem.checker != Checker::Tokens {
        return Ok(());
    }
    let is_checker = |file: &&String| {
        let name = stem(file);
        let is_named = is_among(name, &CHECKER_WORDS) || is_among(name, &["interactor"]);
        (is_named || has_word(name, &["spj"])) && half(file).is_none() && !Reading::is_header(file)
    };
    match reading.source.files_below("").iter().find(is_checker) {
        Some(file) => {
            let remedy = "give a testlib source in a known language the name checker or interactor";
            Err(reading.refusal(file, "this checker or interactor", remedy))
        }
        None => Ok(()),
    }
}

fn statement(reading: &mut Reading<'_>, files: &[String]) -> Result<()> {
    let is_statement = |file: &&String| is_among(stem(file), &["statement", "problem", "task"]);
    for file in files.iter().filter(is_statement) {
        if !file.ends_with(".md") {
            reading.keep_statement(file)?;
        } else if let Some(text) = reading.statement_text(file)? {
            reading.add_markdown_statement("en", &text, split(file).0)?;
        }
    }
    Ok(())
}
