//! The checker, the validators and the solutions.

use crate::export::package::Package;
use crate::export::portable::{Portable, TESTLIB};
use crate::export::xml::{Element, element};
use crate::export::{checker, invalid, validator};
use crate::names::InnerPath;
use crate::problem::{CheckerSpec, Solution, Verdict};
use anyhow::Result;
use std::collections::BTreeSet;

/// A 64-bit compiler, which the validator's 128-bit integers need.
const CPP: &str = "cpp.gcc14-64-msys2-g++23";

/// A source file of the package, and its compiler.
struct Asset {
    path: String,
    compiler: String,
}

impl Asset {
    fn element(&self) -> Element {
        element("source")
            .set("path", &self.path)
            .set("type", &self.compiler)
    }
}

struct Collector<'p, 'a> {
    package: &'p mut Package<'a>,
    resources: BTreeSet<String>,
}

/// The `files` and `assets` elements.
pub(super) fn add(package: &mut Package<'_>) -> Result<[Element; 2]> {
    let (problem, mut collector) = (
        package.problem,
        Collector {
            package,
            resources: BTreeSet::new(),
        },
    );
    let checker = match &problem.checker {
        CheckerSpec::BuiltIn(comparison) => collector.written(
            "files/check.cpp",
            checker::built_in(*comparison, checker::Convention::Testlib),
        ),
        CheckerSpec::Program(crate::problem::ProgramSpec { source: path, .. }) => {
            collector.program(path, "files", Some("check"))?
        }
    };
    let source = validator::source(problem, validator::Convention::Testlib);
    let mut validators =
        Vec::from_iter(source.map(|source| collector.written("files/validator.cpp", source)));
    for path in problem.validators.iter().map(|validator| &validator.source) {
        validators.push(collector.program(path, "files", Some("validator"))?);
        if problem
            .folder
            .text(path)?
            .split(|c: char| !c.is_alphanumeric())
            .any(|word| word == "42")
        {
            collector.package.warn(format!(
                "Polygon takes only exit code 0 for valid, and {path} may exit with 42"
            ));
        }
    }
    let mut solutions = Vec::new();
    for (index, solution) in problem.solutions.iter().enumerate() {
        let source = collector
            .program(&solution.program.source, "solutions", None)?
            .element();
        solutions.push(
            element("solution")
                .set("tag", if index == 0 { "main" } else { tag(solution) })
                .with([source]),
        );
        if tag(solution) == "do-not-run" {
            collector.package.warn(format!(
                "no tag has the verdicts of {}, so it is do-not-run",
                solution.program.source
            ));
        } else if problem.is_scored() && solution.score.is_some() {
            collector
                .package
                .warn("this format has no place for the exact scores that solutions must get");
        }
    }
    let Collector { package, resources } = collector;
    if !resources.contains(&format!("files/{TESTLIB}")) {
        package.warn(format!(
            "{TESTLIB} is not packed; put it in files/ unless the judge has its own"
        ));
    }
    let mut testset = Some(validator_tests(package)?);
    let validator = |asset: &Asset| {
        element("validator")
            .with([asset.element()])
            .with(testset.take())
    };
    let executables = [&checker]
        .into_iter()
        .chain(&validators)
        .map(|asset| element("executable").with([asset.element()]));
    let files = element("files").with([
        element("resources").with(
            resources
                .iter()
                .map(|path| element("file").set("path", path)),
        ),
        element("executables").with(executables),
    ]);
    let assets = element("assets").with([
        element("checker")
            .set("type", "testlib")
            .with([checker.element()]),
        element("validators").with(validators.iter().map(validator)),
        element("solutions").with(solutions),
    ]);
    Ok([files, assets])
}

impl Collector<'_, '_> {
    fn written(&mut self, path: &str, source: String) -> Asset {
        self.package.add(path, source);
        Asset {
            path: path.into(),
            compiler: CPP.into(),
        }
    }

    fn program(&mut self, path: &InnerPath, folder: &str, stem: Option<&str>) -> Result<Asset> {
        let package = &mut *self.package;
        let program = if stem.is_some() {
            Portable::beside_testlib(package, path)?
        } else {
            Portable::new(package, path)?
        };
        let file = package.vacant(folder, stem.unwrap_or(&program.stem), &program.ending);
        package.add(&file, program.text);
        if !program.modules.is_empty() {
            package.warn(format!(
                "Polygon takes programs of one file; the modules of {path} are packed as resources"
            ));
        }
        for (name, bytes) in program
            .modules
            .into_iter()
            .chain(program.testlib.map(|bytes| (TESTLIB.into(), bytes)))
        {
            package.add(format!("files/{name}"), bytes);
            self.resources.insert(format!("files/{name}"));
        }
        let compiler = match &*program.language.name {
            "c" => "c.gcc",
            "cpp" => CPP,
            "java" => "java21",
            "python" => "python.3",
            "rust" => "rust",
            other => {
                package.warn(format!(
                    "Polygon's name for the language {other} is not known; set it in problem.xml"
                ));
                other
            }
        };
        Ok(Asset {
            path: file,
            compiler: compiler.into(),
        })
    }
}

fn tag(solution: &Solution) -> &'static str {
    use Verdict::{Accepted, CompileError, MemoryLimit, TimeLimit, WrongAnswer};
    match Vec::from_iter(BTreeSet::from_iter(solution.expect.iter().copied()))[..] {
        [Accepted] => "accepted",
        [WrongAnswer] => "wrong-answer",
        [TimeLimit] => "time-limit-exceeded",
        [MemoryLimit] => "memory-limit-exceeded",
        [Accepted, TimeLimit] => "time-limit-exceeded-or-accepted",
        [TimeLimit, MemoryLimit] => "time-limit-exceeded-or-memory-limit-exceeded",
        [Accepted, ..] | [.., CompileError] => "do-not-run",
        _ => "rejected",
    }
}

/// The inputs that the first validator must refuse.
fn validator_tests(package: &mut Package<'_>) -> Result<Element> {
    let mut tests = Vec::new();
    for (name, input) in invalid::inputs(package.jury)? {
        if package
            .problem
            .format
            .as_ref()
            .is_some_and(|format| format.validate(&input).is_ok())
        {
            package.warn(format!(
                "the invalid input {name} is left out, since only the second validator refuses it"
            ));
            continue;
        }
        tests.push(element("test").set("verdict", "invalid"));
        package.add(
            format!("files/tests/validator-tests/{:02}", tests.len()),
            input,
        );
    }
    Ok(element("testset").with([
        element("test-count").text(tests.len()),
        element("input-path-pattern").text("files/tests/validator-tests/%02d"),
        element("tests").with(tests),
    ]))
}
