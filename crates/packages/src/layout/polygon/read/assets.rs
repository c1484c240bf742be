//! The checker, the interactor, the validators and the solutions.

use super::{Element, all, first, numbered, text};
use crate::export::Shares;
use crate::import::{
    Checker, NO_VERDICT, PYPY, PYTHON_2, ProgramOutline, Reading, Result, Solution, WRONG,
};
use crate::layout::checker::{self, Convention};
use casewright_problem::Protocol;
use casewright_problem::Verdict::{self, Accepted, MemoryLimit, TimeLimit, WrongAnswer};

/// What Polygon sets statements with.
const TEMPLATES: [&str; 4] = ["olymp.sty", "problem.tex", "statements.ftl", "tutorial.tex"];

fn verdicts(tag: &str) -> &'static [Verdict] {
    match tag {
        "main" | "accepted" => &[Accepted],
        "wrong-answer" | "presentation-error" => &[WrongAnswer],
        "time-limit-exceeded" => &[TimeLimit],
        "memory-limit-exceeded" => &[MemoryLimit],
        "time-limit-exceeded-or-accepted" => &[Accepted, TimeLimit],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[TimeLimit, MemoryLimit],
        "rejected" | "failed" => &WRONG,
        _ => &[],
    }
}

/// The program that the `source` element of `asset` names.
pub(super) fn program(
    reading: &mut Reading<'_>,
    asset: Element<'_>,
) -> Result<Option<ProgramOutline>> {
    for built in [all(asset, "binary"), all(asset, "copy")].concat() {
        reading
            .source
            .pass_over(built.attribute("path").unwrap_or_default());
    }
    let Some((source, path)) =
        first(asset, "source").and_then(|source| Some((source, source.attribute("path")?)))
    else {
        return Ok(None);
    };
    if ["python.2", "python.pypy2"].contains(&source.attribute("type").unwrap_or_default()) {
        reading.copy(path)?;
        reading.leave_unused(path, PYTHON_2);
        return Ok(None);
    }
    reading.program(path)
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
        let is_interactive = reading.problem.interactor.is_some();
        let convention = if is_interactive {
            Convention::AfterInteractor
        } else {
            Convention::Testlib
        };
        checker::adopt(reading, checker, convention)?;
    }
    if let Checker::Program(checker) = &reading.problem.checker
        && let Some(path) = lacking_testlib(reading, Some(checker))?
    {
        reading.lose(format!(
            "files/testlib.h, which the package lacks; add it before {path} runs"
        ));
    }
    for asset in all(problem, "assets/validators/validator") {
        let validator = program(reading, asset)?;
        if let Some(path) = lacking_testlib(reading, validator.as_ref())? {
            reading.leave_unused(&path, "files/testlib.h is missing");
        } else if let Some(validator) = validator {
            reading.problem.validators.push(validator);
            invalid_inputs(reading, asset)?;
        }
    }
    for asset in all(problem, "assets/solutions/solution") {
        let Some(mut program) = program(reading, asset)? else {
            continue;
        };
        let compiler = first(asset, "source").and_then(|source| source.attribute("type"));
        if compiler.is_some_and(|name| name.starts_with("python.pypy3")) {
            program.language = Some(PYPY.into());
        }
        reading
            .source
            .pass_over(&format!("{}.desc", program.source));
        match asset.attribute("tag").unwrap_or_default() {
            "main" => reading.problem.reference = Some(program),
            tag if verdicts(tag).is_empty() => {
                reading.leave_unused(&program.source, NO_VERDICT);
            }
            tag => reading
                .problem
                .solutions
                .push(Solution::new(program, verdicts(tag))),
        }
    }
    Ok(())
}

fn checker_program<'a>(reading: &'a Reading<'_>) -> Option<&'a ProgramOutline> {
    match &reading.problem.checker {
        Checker::Program(program) => Some(program),
        _ => None,
    }
}

/// On Polygon, `quitp` gives points or a percentage, where a problem's checker gives a share.
pub(super) fn refuse_shares(reading: &Reading<'_>) -> Result<()> {
    for program in checker_program(reading)
        .into_iter()
        .chain(&reading.problem.interactor)
    {
        let path = &program.source;
        if Shares::in_file(path, &reading.source.bytes(path)?, Protocol::Testlib) != Shares::Never {
            let remedy = "remove the points from problem.xml, and after the import restore them \
                          and let the program give a share from 0 to 1";
            return Err(reading.refusal(path, "the points that this program gives a test", remedy));
        }
    }
    Ok(())
}

pub(super) fn checker_asks_for_group(reading: &Reading<'_>) -> Result<bool> {
    let Some(checker) = checker_program(reading) else {
        return Ok(false);
    };
    let text = reading.source.lossy_text(&checker.source)?;
    Ok(text.contains("checker.group()"))
}

/// The path of a program that includes `testlib.h` where the package has none.
fn lacking_testlib(
    reading: &Reading<'_>,
    program: Option<&ProgramOutline>,
) -> Result<Option<String>> {
    let source = reading.source;
    let Some(program) = program.filter(|_| !source.has("files/testlib.h")) else {
        return Ok(None);
    };
    let text = source.lossy_text(&program.source)?;
    let is_included = text
        .lines()
        .any(|line| line.starts_with("#include") && line.contains("testlib.h"));
    Ok(is_included.then(|| program.source.clone()))
}

/// Headers, and sources that are compiled with each solution.
fn resources(reading: &mut Reading<'_>, problem: Element<'_>) -> Result<()> {
    for resource in all(problem, "files/resources/file") {
        let path = resource.attribute("path").unwrap_or_default();
        if TEMPLATES.iter().any(|template| path.ends_with(template)) {
            reading.source.pass_over(path);
            continue;
        }
        if !reading.source.has(path) {
            reading.lose(format!(
                "{path}: the package names it, but has no such file"
            ));
            continue;
        }
        reading.copy(path)?;
        let assets = all(resource, "assets/asset");
        if assets
            .iter()
            .any(|asset| asset.attribute("name") == Some("solution"))
            && reading.language_of(path).is_some()
        {
            reading.problem.graders.push(path.into());
        } else if let Some((folder, _)) = path.rsplit_once('/').filter(|_| Reading::is_header(path))
        {
            let include = &mut reading.problem.include;
            include.extend((!include.iter().any(|known| known == folder)).then(|| folder.into()));
        }
    }
    // Generators stay at hand even where every test is stored.
    for executable in all(problem, "files/executables/executable/source") {
        let path = executable
            .attribute("path")
            .filter(|path| reading.source.has(path));
        path.into_iter().try_for_each(|path| reading.copy(path))?;
    }
    Ok(())
}

fn invalid_inputs(reading: &mut Reading<'_>, validator: Element<'_>) -> Result<()> {
    let pattern = text(validator, "testset/input-path-pattern").unwrap_or_default();
    for (test, number) in all(validator, "testset/tests/test").into_iter().zip(1..) {
        let file = numbered(pattern, number);
        let is_general = test.attribute("group").is_none_or(str::is_empty);
        if test.attribute("verdict") == Some("invalid") && is_general && reading.source.has(&file) {
            let path = format!("invalid/{:02}.in", reading.problem.invalid.len() + 1);
            reading.put(&path, reading.source.take(&file)?);
            reading.problem.invalid.push(path);
        }
    }
    Ok(())
}
