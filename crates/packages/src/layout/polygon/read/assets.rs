//! The checker, the interactor, the validators and the solutions.

use super::{Element, all, attribute, first, numbered, text};
use crate::import::{PYPY, PYTHON_2, ProgramOutline, Reading, Result, Solution, WRONG};
use crate::layout::checker::{self, Convention};
use casewright_problem::Verdict::{self, Accepted, MemoryLimit, TimeLimit, WrongAnswer};

/// What Polygon sets statements with.
const TEMPLATES: [&str; 4] = ["olymp.sty", "problem.tex", "statements.ftl", "tutorial.tex"];

fn verdicts(tag: &str) -> &'static [Verdict] {
    match tag {
        "accepted" => &[Accepted],
        "wrong-answer" | "presentation-error" => &[WrongAnswer],
        "time-limit-exceeded" => &[TimeLimit],
        "memory-limit-exceeded" => &[MemoryLimit],
        "time-limit-exceeded-or-accepted" => &[Accepted, TimeLimit],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[TimeLimit, MemoryLimit],
        "rejected" | "failed" => &WRONG,
        _ => &[],
    }
}

/// An attribute of the `source` element of `asset`.
pub(super) fn of_source<'a>(asset: Element<'a>, name: &str) -> Option<&'a str> {
    first(asset, "source")?.attribute(name)
}

/// The program that the `source` element of `asset` names.
pub(super) fn program(
    reading: &mut Reading<'_>,
    asset: Element<'_>,
) -> Result<Option<ProgramOutline>> {
    for built in [all(asset, "binary"), all(asset, "copy")].concat() {
        reading.source.pass_over(attribute(built, "path"));
    }
    let Some(path) = of_source(asset, "path") else {
        return Ok(None);
    };
    let mut program = reading.program(path)?;
    if let Some(program) = &mut program {
        let compiler = of_source(asset, "type").unwrap_or_default();
        program.language = language(reading, compiler).or(program.language.take());
    }
    Ok(program)
}

/// The language for one of Polygon's compilers, where the ending of a file would give another.
fn language(reading: &mut Reading<'_>, compiler: &str) -> Option<String> {
    let standard = compiler.rsplit_once("++").map_or("", |(_, year)| year);
    let name = match (compiler, standard) {
        ("python.2" | "python.pypy2", _) => return Some(PYTHON_2.into()),
        ("rust.2021", _) => {
            reading.compile_with("rust", &[("--edition 2024", "--edition 2021")]);
            return None;
        }
        // The two oldest compilers name no standard, and testlib needs at least this one.
        ("cpp.g++" | "cpp.ms", _) | (_, "11") => "cpp11",
        (_, "14") => "cpp14",
        ("cpp.ms2017", _) | (_, "17") => "cpp17",
        (_, "23") => "cpp23",
        _ => return None,
    };
    let flag = name.replace("cpp", "-std=gnu++");
    reading.add_dialect(name, "cpp", ("-std=gnu++20", &flag));
    Some(name.into())
}

/// A checker or interactor, without which verdicts would be wrong.
fn needed(
    reading: &mut Reading<'_>,
    problem: Element<'_>,
    role: &str,
) -> Result<Option<ProgramOutline>> {
    let Some(asset) = first(problem, &format!("assets/{role}")) else {
        return Ok(None);
    };
    let found = program(reading, asset)?;
    if found.is_none() {
        let reason = format!("the {role} is missing, or in no language that casewright knows");
        return Err(reading.source.malformed(super::XML, reason));
    }
    Ok(found)
}

pub(super) fn read(reading: &mut Reading<'_>, problem: Element<'_>) -> Result<()> {
    resources(reading, problem)?;
    reading.problem.interactor = needed(reading, problem, "interactor")?;
    if let Some(checker) = needed(reading, problem, "checker")? {
        let convention = match reading.problem.interactor {
            Some(_) => Convention::AfterInteractor,
            None => Convention::Testlib,
        };
        checker::adopt(reading, checker, convention)?;
    }
    if let Some(checker) = reading.problem.checker_program()
        && lacks_testlib(reading, checker)?
    {
        let path = &checker.source;
        reading.lose(format!(
            "files/testlib.h, which the package lacks; add it before {path} runs"
        ));
    }
    for asset in all(problem, "assets/validators/validator") {
        let Some(validator) = program(reading, asset)? else {
            reading.leave_unchecked(of_source(asset, "path").unwrap_or("the validator"));
            continue;
        };
        if lacks_testlib(reading, &validator)? {
            reading.leave_unused(&validator.source, "files/testlib.h is missing");
            reading.leave_unchecked(&validator.source);
        } else {
            reading.problem.validators.push(validator);
            invalid_inputs(reading, asset)?;
        }
    }
    for asset in all(problem, "assets/solutions/solution") {
        let Some(mut program) = program(reading, asset)? else {
            continue;
        };
        if of_source(asset, "type").is_some_and(|name| name.starts_with("python.pypy3")) {
            program.language = Some(PYPY.into());
        }
        let path = program.source.clone();
        reading.source.pass_over(&format!("{path}.desc"));
        match attribute(asset, "tag") {
            "main" => reading.problem.reference = Some(program),
            tag => reading.declare(&path, Solution::new(program, verdicts(tag))),
        }
    }
    Ok(())
}

/// The path of a checker or interactor whose source has one of these words.
pub(super) fn judge_with(reading: &Reading<'_>, words: &[&str]) -> Result<Option<String>> {
    let checker = reading.problem.checker_program();
    for program in checker.into_iter().chain(&reading.problem.interactor) {
        let text = reading.source.lossy_text(&program.source)?;
        if words.iter().any(|word| text.contains(word)) {
            return Ok(Some(program.source.clone()));
        }
    }
    Ok(None)
}

pub(super) fn checker_asks_for_group(reading: &Reading<'_>) -> Result<bool> {
    let Some(checker) = reading.problem.checker_program() else {
        return Ok(false);
    };
    let text = reading.source.lossy_text(&checker.source)?;
    Ok(text.contains("checker.group()"))
}

/// Whether a program includes `testlib.h` where the package has none.
fn lacks_testlib(reading: &Reading<'_>, program: &ProgramOutline) -> Result<bool> {
    if reading.source.has("files/testlib.h") {
        return Ok(false);
    }
    let is_include = |line: &str| line.starts_with("#include") && line.contains("testlib.h");
    let text = reading.source.lossy_text(&program.source)?;
    Ok(text.lines().any(is_include))
}

/// Headers, and sources that are compiled with each solution.
fn resources(reading: &mut Reading<'_>, problem: Element<'_>) -> Result<()> {
    for resource in all(problem, "files/resources/file") {
        let path = attribute(resource, "path");
        if TEMPLATES.iter().any(|template| path.ends_with(template)) {
            reading.source.pass_over(path);
            continue;
        }
        if !reading.source.has(path) {
            reading.lose_missing(path);
            continue;
        }
        reading.copy(path)?;
        let is_solution = |asset| attribute(asset, "name") == "solution";
        let is_grader = all(resource, "assets/asset").into_iter().any(is_solution);
        if is_grader && reading.language_of(path).is_some() {
            reading.problem.graders.push(path.into());
        } else if let Some((folder, _)) = path.rsplit_once('/')
            && Reading::is_header(path)
            && !reading.problem.include.iter().any(|known| known == folder)
        {
            reading.problem.include.push(folder.into());
        }
    }
    // Generators stay at hand even where every test is stored.
    for executable in all(problem, "files/executables/executable/source") {
        let path = attribute(executable, "path");
        if reading.source.has(path) {
            reading.copy(path)?;
        }
    }
    Ok(())
}

fn invalid_inputs(reading: &mut Reading<'_>, validator: Element<'_>) -> Result<()> {
    let pattern = text(validator, "testset/input-path-pattern").unwrap_or_default();
    for (test, number) in all(validator, "testset/tests/test").into_iter().zip(1..) {
        let file = numbered(pattern, number);
        let is_general = attribute(test, "group").is_empty();
        if attribute(test, "verdict") == "invalid" && is_general && reading.source.has(&file) {
            let path = format!("invalid/{:02}.in", reading.problem.invalid.len() + 1);
            reading.put(&path, reading.source.take(&file)?);
            reading.problem.invalid.push(path);
        }
    }
    Ok(())
}
