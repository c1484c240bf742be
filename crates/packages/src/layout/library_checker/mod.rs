//! A problem of Library Checker. Its tests are not stored, so they become recipes. It is only read.

mod statement;

use crate::import::{Checker, Group, Reading, Result, WRONG, stem};
use casewright_problem::Verdict::{Accepted, MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Value;

const INFO: &str = "info.toml";

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: f64,
    checker: Option<String>,
    verifier: Option<String>,
    tests: Vec<Tests>,
    #[serde(default)]
    solutions: Vec<Entry>,
    #[serde(default)]
    params: BTreeMap<String, Value>,
}

/// A generator, or a series of files.
#[derive(Deserialize)]
struct Tests {
    name: String,
    number: u16,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    name: String,
    expect: String,
    wrong: bool,
    allow_wa: bool,
    allow_re: bool,
    allow_tle: bool,
    function: bool,
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<&'static str> {
    let source = reading.source;
    let info: Info =
        toml::from_str(&source.text(INFO)?).map_err(|error| source.malformed(INFO, error))?;
    let problem = &mut reading.problem;
    if let Some(title) = &info.title {
        problem.title.insert("en".into(), title.clone());
    }
    problem.limits.time = Some(info.timelimit);
    // No problem states these, and the largest answers pass 300 MB.
    problem.limits.memory = Some(1024.0);
    problem.limits.output = Some(1024.0);
    problem.limits.jury_time = Some(60.0);
    // Its programs are C++17, and some use names that later standards have taken.
    reading.compile_with("cpp", &[("gnu++20", "c++17"), (" -DONLINE_JUDGE", "")]);

    headers(reading, &info)?;
    let path = info.checker.as_deref().unwrap_or("checker.cpp");
    let Some(checker) = reading.program(path)? else {
        return Err(reading.refusal(path, "the checker", "add its source"));
    };
    reading.problem.checker = Checker::Program(checker);
    let verifier = info.verifier.as_deref().unwrap_or("verifier.cpp");
    match reading.program(verifier)? {
        Some(validator) => reading.problem.validators.push(validator),
        None => reading.leave_unchecked(verifier),
    }
    reading.problem.reference = reading.program("sol/correct.cpp")?;
    for entry in &info.solutions {
        solution(reading, entry)?;
    }
    tests(reading, &info.tests)?;
    statement::read(reading, &info.params)?;
    Ok("library-checker")
}

/// `params.h`, the problem's own headers, and the `common/` folder of the repository.
fn headers(reading: &mut Reading<'_>, info: &Info) -> Result<()> {
    let define = |(name, value): (&String, &Value)| match value {
        Value::Integer(number) => format!("#define {name} (long long){number}\n"),
        Value::Float(number) => format!("#define {name} {number:?}\n"),
        other => format!("#define {name} {other}\n"),
    };
    reading.put_text("params.h", info.params.iter().map(define).collect());
    for folder in ["gen", "sol", "lib"] {
        reading.copy_where(folder, |file| !file.ends_with(".in"))?;
    }
    reading.copy_where("", Reading::is_header)?;
    let common = reading.source.nearest_folder("common", 2)?;
    if common.is_empty() {
        let reason = "its programs need the repository's common/ folder, \
                      which is not in this folder or the two above it";
        return Err(reading.source.malformed(INFO, reason));
    }
    for (name, content) in common {
        reading.put(&format!("common/{name}"), content);
    }
    reading.problem.include.push("common".into());
    Ok(())
}

fn solution(reading: &mut Reading<'_>, entry: &Entry) -> Result<()> {
    let path = format!("sol/{}", entry.name);
    if entry.function {
        reading.leave_unused(&path, "a grader is needed that the others do without");
        return Ok(());
    }
    let mut verdicts = match &*entry.expect {
        "WA" => vec![WrongAnswer],
        "TLE" => vec![TimeLimit],
        "RE" => vec![RuntimeError, MemoryLimit],
        _ if entry.wrong => WRONG.to_vec(),
        _ => vec![Accepted],
    };
    verdicts.extend(entry.allow_wa.then_some(WrongAnswer));
    verdicts.extend(entry.allow_tle.then_some(TimeLimit));
    if entry.allow_re {
        verdicts.extend([RuntimeError, MemoryLimit]);
    }
    reading.add_solution(&path, &verdicts)
}

/// A generator gets the number of the test, from 0, as its only argument.
fn tests(reading: &mut Reading<'_>, all: &[Tests]) -> Result<()> {
    let mut samples = Group::new(Group::SAMPLES, Vec::new());
    let mut others = Group::new("tests", Vec::new());
    for Tests { name, number } in all {
        let generator = if name.ends_with(".in") {
            None
        } else {
            reading.program(&format!("gen/{name}"))?
        };
        for index in 0..*number {
            let test = format!("{}_{index:02}", stem(name));
            let input = format!("gen/{test}.in");
            let test = match &generator {
                Some(generator) => reading.generated_test(&test, generator, &[index.to_string()]),
                None if reading.source.has(&input) => {
                    reading.stored_test(&test, &input, &format!("gen/{test}.out"))?
                }
                None => {
                    let what = format!("the test {test}");
                    return Err(reading.refusal(INFO, what, "add its file or its generator"));
                }
            };
            match &**name {
                "example.in" => samples.tests.push(test),
                _ => others.tests.push(test),
            }
        }
    }
    reading.problem.groups = vec![samples, others];
    Ok(())
}
