//! The checker, the interactor, the validators, the graders and the solutions.

use super::xml::{Element, element};
use crate::export::{Package, Portable, TESTLIB, invalid, validator};
use crate::layout::checker::{self, Convention};

use anyhow::Result;
use casewright_problem::{CheckerSpec, Group, ProgramSpec, Protocol, Solution, Verdict};
use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};

/// A 64-bit compiler, which the validator's 128-bit integers need.
const CPP: &str = "cpp.gcc14-64-msys2-g++23";

/// A source file of the package, and its compiler.
struct Asset {
    path: String,
    compiler: String,
    uses_testlib: bool,
}

impl Asset {
    /// An element of this name that holds its source.
    fn element(&self, name: &'static str) -> Element {
        let source = element("source")
            .set("path", &self.path)
            .set("type", &self.compiler);
        element(name).with([source])
    }
}

struct Collector<'p, 'a> {
    package: &'p mut Package<'a>,
    /// By path.
    resources: BTreeMap<String, Element>,
}

/// The `files` and `assets` elements.
pub(super) fn add(package: &mut Package<'_>) -> Result<[Element; 2]> {
    let interactor = package.task.interactor();
    let mut collector = Collector {
        package,
        resources: BTreeMap::new(),
    };
    let checker = collector.checker()?;
    let interactor = interactor
        .map(|spec| collector.jury_program(spec, "interactor"))
        .transpose()?;
    let validators = collector.validators()?;
    collector.graders()?;
    let solutions = collector.solutions()?;
    let Collector { package, resources } = collector;

    let programs: Vec<_> = [&checker]
        .into_iter()
        .chain(&interactor)
        .chain(&validators)
        .collect();
    if programs.iter().any(|asset| asset.uses_testlib) && !package.has(&format!("files/{TESTLIB}"))
    {
        package.warn(format!(
            "{TESTLIB} is not packed; put it in files/ unless the judge has its own"
        ));
    }
    let files = element("files").with([
        element("resources").with(resources.into_values()),
        element("executables").with(programs.iter().map(|asset| asset.element("executable"))),
    ]);
    let mut testset = Some(validator_tests(package)?);
    let validators = validators
        .iter()
        .map(|asset| asset.element("validator").with(testset.take()));
    let assets = element("assets")
        .with([checker
            .element("checker")
            .set_some("type", checker.uses_testlib.then_some("testlib"))])
        .with(interactor.map(|asset| asset.element("interactor")))
        .with([
            element("validators").with(validators),
            element("solutions").with(solutions),
        ]);
    Ok([files, assets])
}

fn includes_testlib(program: &Portable<'_>) -> bool {
    let is_include = |line: &str| line.trim_start().starts_with('#') && line.contains(TESTLIB);
    program.is_c_or_cpp() && program.text().lines().any(is_include)
}

impl<'a> Collector<'_, 'a> {
    fn checker(&mut self) -> Result<Asset> {
        let problem = self.package.problem;
        // Polygon itself tells a checker the group.
        let is_usual = |group: &Group| group.checker_args == ["--group", &*group.name];
        let mut groups = problem.groups.iter();
        if !groups.all(|group| group.checker_args.is_empty() || is_usual(group)) {
            self.package.refuse_checker_args()?;
        }
        let source = match &problem.checker {
            CheckerSpec::Program(spec) => return self.jury_program(spec, "check"),
            CheckerSpec::BuiltIn(built_in) if self.package.task.interactor().is_some() => {
                checker::built_in(*built_in, Convention::AfterInteractor)
            }
            CheckerSpec::BuiltIn(built_in) => checker::built_in(*built_in, Convention::Testlib),
        };
        Ok(self.written("files/check.cpp", source))
    }

    fn validators(&mut self) -> Result<Vec<Asset>> {
        let problem = self.package.problem;
        let source = validator::source(problem, validator::Convention::Testlib);
        let mut assets =
            Vec::from_iter(source.map(|source| self.written("files/validator.cpp", source)));
        let has_arguments = problem.groups.iter().any(|group| {
            let arguments = group.validator_args.as_deref();
            arguments.is_some_and(|words| words != ["--group", &*group.name])
        });
        for spec in &problem.validators {
            let path = &spec.source;
            if spec.protocol != Protocol::Testlib || !spec.args.is_empty() || has_arguments {
                self.package.warn(format!("{path} is left out: Polygon calls a validator as testlib does, with only --group"));
                continue;
            }
            assets.push(self.jury_program(spec, "validator")?);
            let text = String::from_utf8_lossy(&problem.read(&spec.main)?).into_owned();
            if text
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| word == "42")
            {
                self.package.warn(format!(
                    "Polygon takes only exit code 0 for valid, and {path} may exit with 42"
                ));
            }
        }
        Ok(assets)
    }

    fn graders(&mut self) -> Result<()> {
        let (graders, headers) = self.package.graders()?;
        let mut files = Vec::from_iter(
            headers
                .into_iter()
                .map(|(name, text)| (name, text, "cpp.*".to_owned())),
        );
        for grader in graders {
            let family = self
                .compiler(&grader)
                .replace(|c: char| !c.is_ascii_lowercase(), " ");
            let family = family.split(' ').next().unwrap_or_default();
            let types = if grader.is_java() {
                "java*".into()
            } else {
                format!("{family}.*")
            };
            let name = if grader.is_java() {
                grader.main_file()
            } else {
                grader.stem + &grader.ending
            };
            files.push((name, grader.bytes, types));
        }
        for (name, text, types) in files {
            let path = format!("files/{name}");
            self.package.add(&path, text);
            let resource = element("file")
                .set("for-types", types)
                .set("path", &path)
                .with([
                    element("stages").with([element("stage").set("name", "compile")]),
                    element("assets").with([element("asset").set("name", "solution")]),
                ]);
            self.resources.insert(path, resource);
        }
        Ok(())
    }

    fn solutions(&mut self) -> Result<Vec<Element>> {
        let mut elements = Vec::new();
        for solution in self.package.solutions() {
            let program = Portable::solution(self.package, &solution.program)?;
            let stem = program.stem.clone();
            let asset = self.place(program, "solutions", &stem);
            elements.push(asset.element("solution").set("tag", tag(solution)));
            if tag(solution) == "do-not-run" {
                let source = &solution.program.source;
                self.package.warn(format!(
                    "no tag has the verdicts of {source}, so it is do-not-run"
                ));
            } else if self.package.problem.is_scored() && solution.score.is_some() {
                self.package
                    .warn("this format has no place for the exact scores that solutions must get");
            }
        }
        if self.package.problem.reference().is_none() {
            self.package
                .warn("no solution is tagged main, since the answers are stored");
        }
        Ok(elements)
    }

    fn written(&mut self, path: &str, source: String) -> Asset {
        self.package.add(path, source);
        Asset {
            path: path.into(),
            compiler: CPP.into(),
            uses_testlib: true,
        }
    }

    fn jury_program(&mut self, spec: &ProgramSpec, stem: &str) -> Result<Asset> {
        let path = &spec.source;
        if spec.protocol != Protocol::Testlib || !spec.args.is_empty() {
            let what = format!("{path}, which has arguments or a protocol other than testlib's");
            return Err(self.package.refusal(what, "use kattis, domjudge or cms"));
        }
        let mut program = Portable::beside_testlib(self.package, spec)?;
        match stem {
            _ if includes_testlib(&program) => {}
            "check" if program.is_c_or_cpp() => program.append(checker::KATTIS_ADAPTER),
            "check" | "interactor" => self.package.warn(format!(
                "{path} is not built on {TESTLIB}, which converters to other judges rely on; export for those directly"
            )),
            _ => {}
        }
        Ok(self.place(program, "files", stem))
    }

    fn place(&mut self, mut program: Portable<'a>, folder: &str, stem: &str) -> Asset {
        let main_file = program.main_file();
        let class = main_file.strip_suffix(".java");
        let path = match class {
            Some(class) => self.name_class(&mut program, folder, class),
            None => self.package.vacant(folder, stem, &program.ending),
        };
        let asset = Asset {
            compiler: self.compiler(&program),
            uses_testlib: includes_testlib(&program),
            path,
        };
        self.package.add(&asset.path, program.bytes);
        if !program.modules.is_empty() {
            let path = &asset.path;
            self.package.warn(format!(
                "Polygon takes programs of one file; the modules of {path} are packed as resources"
            ));
        }
        let testlib = program.testlib.map(|bytes| (TESTLIB.into(), bytes));
        for (name, bytes) in program.modules.into_iter().chain(testlib) {
            let path = format!("files/{name}");
            self.package.add(&path, bytes);
            self.resources
                .insert(path.clone(), element("file").set("path", path));
        }
        asset
    }

    /// A Java file has the name of its class, so a class is numbered where the name is taken.
    fn name_class(&self, program: &mut Portable<'_>, folder: &str, class: &str) -> String {
        let (mut name, mut number) = (class.to_owned(), 1);
        while self.package.has(&format!("{folder}/{name}.java"))
            || (number > 1 && program.text().contains(&name))
        {
            number += 1;
            name = format!("{class}{number}");
        }
        // String literals match first, and are put back as they are.
        let pattern = format!(
            r#"'(?:\\.|[^'\\])'|"(?:\\.|[^"\\\n])*"|\b{}\b"#,
            regex_lite::escape(class)
        );
        if name != class
            && let Ok(words) = Regex::new(&pattern)
        {
            let rename = |found: &regex_lite::Captures<'_>| {
                if &found[0] == class {
                    name.clone()
                } else {
                    found[0].to_owned()
                }
            };
            let renamed = words.replace_all(&program.text(), rename).into_owned();
            program.bytes = renamed.into_bytes();
        }
        format!("{folder}/{name}.java")
    }

    fn compiler(&mut self, program: &Portable<'_>) -> String {
        let name = match &*program.language.name {
            "c" => "c.gcc",
            "cpp" => CPP,
            "java" => "java21",
            "python" => "python.3",
            "pypy" => "python.pypy3",
            "rust" => "rust",
            other => {
                self.package.warn(format!(
                    "Polygon's name for the language {other} is not known; set it in problem.xml"
                ));
                other
            }
        };
        name.into()
    }
}

fn tag(solution: &Solution) -> &'static str {
    use Verdict::{Accepted, CompileError, MemoryLimit, TimeLimit, WrongAnswer};
    let verdicts = Vec::from_iter(BTreeSet::from_iter(solution.expect.iter().copied()));
    match verdicts[..] {
        _ if solution.is_reference => "main",
        [Accepted] => "accepted",
        [WrongAnswer] => "wrong-answer",
        [TimeLimit] => "time-limit-exceeded",
        [MemoryLimit] => "memory-limit-exceeded",
        [Accepted, TimeLimit] => "time-limit-exceeded-or-accepted",
        [TimeLimit, MemoryLimit] => "time-limit-exceeded-or-memory-limit-exceeded",
        _ if solution.is_right() || verdicts.contains(&CompileError) => "do-not-run",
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
