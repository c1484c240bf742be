//! Carries programs: finds what each is written in, and which file it starts from.

use super::error::Result;
use super::outline::{Input, LanguageRow, ProgramOutline, Solution, Test};
use super::python;
use super::reading::{NO_VERDICT, Reading, Taken, stem, vacant_name};
use casewright_problem::{Recipe, Verdict, keep_likeliest_mains};
use itertools::Itertools;
use regex_lite::Regex;

pub(crate) const PYPY: &str = "pypy";
pub(crate) const PYTHON_2: &str = "python2";
const HEADERS: [&str; 4] = [".h", ".hh", ".hpp", ".hxx"];
/// Endings that other judges have, each with its language.
const SPECIAL_ENDINGS: [(&str, &str); 2] = [(".py3", "python"), (".C", "cpp")];
/// The languages in which a reference is best had, since it runs on every test.
const QUICKEST_FIRST: [&str; 5] = ["cpp", "c", "rust", "java", "python"];
/// Only for the jury's programs, since a solution may start no process.
const RUN_SHELL: &str = "bash {build}/{source}";
/// For a folder with a `build` script, a shell script called `run`, or both. A contained build may not
/// change modes, so `chmod` does nothing, and a `run` that is not executable is given to the shell.
const BUILD_SCRIPTS: &str = r#"bash --norc -c 'chmod() { :; }; export -f chmod; cd "$(dirname "$0")" && if [ -f build ]; then bash build; fi' {source}"#;
const RUN_SCRIPTS: &str = r#"bash --norc -c 'run="$(dirname "$0")/run"; if [ -x "$run" ]; then exec "$run" "$@"; fi; exec bash "$run" "$@"' {build}/{source}"#;

impl Reading<'_> {
    pub(crate) fn language_of(&self, file: &str) -> Option<&str> {
        let language = self.languages.of(file).ok()?;
        Some(&language.name)
    }

    pub(crate) fn is_header(file: &str) -> bool {
        HEADERS.iter().any(|ending| file.ends_with(ending))
    }

    /// Copies the file or folder at `path`. It is a loss, and `None`, if casewright cannot run it.
    pub(crate) fn program(&mut self, path: &str) -> Result<Option<ProgramOutline>> {
        let is_file = self.source.has(path);
        let files = if is_file {
            vec![path.to_owned()]
        } else {
            self.source.files_below(path)
        };
        if files.is_empty() {
            self.lose_missing(path);
            return Ok(None);
        }
        files.iter().try_for_each(|file| self.copy(file))?;
        if is_file && !self.problem.files.contains_key(path) {
            // Copying has listed the reason.
            return Ok(None);
        }
        let special = SPECIAL_ENDINGS.iter().find(|(it, _)| path.ends_with(it));
        if is_file && let Some(&(_, language)) = special {
            return Ok(Some(ProgramOutline {
                language: Some(language.into()),
                ..ProgramOutline::at(path)
            }));
        }
        let mut sources = files.clone();
        sources.retain(|it| self.language_of(it).is_some() && self.problem.files.contains_key(it));
        let is_uniform = sources.iter().map(|it| self.language_of(it)).all_equal();
        let is_alone = |only| files.iter().all(|it| it == only || Self::is_header(it));
        let obstacle = match &sources[..] {
            [] => "the language is unknown",
            [only] if is_alone(only) => return self.in_its_version(only, only).map(Some),
            _ if !is_uniform => "several languages are mixed",
            _ => {
                let read = |file: &str| self.source.bytes(file).unwrap_or_default();
                keep_likeliest_mains(&mut sources, read);
                if let [main] = &sources[..] {
                    return self.in_its_version(path, main).map(Some);
                }
                "no one file starts the program"
            }
        };
        self.leave_unused(path, obstacle);
        Ok(None)
    }

    /// Only the text of its main file tells Python 2 from Python 3.
    fn in_its_version(&self, path: &str, main: &str) -> Result<ProgramOutline> {
        let is_python = self.language_of(main) == Some("python");
        let is_old =
            is_python && python::is_version_2(&self.source.lossy_text(main)?, self.obeys_shebangs);
        Ok(ProgramOutline {
            language: is_old.then(|| PYTHON_2.into()),
            ..ProgramOutline::at(path)
        })
    }

    /// As [`Self::program`], for a checker, interactor, validator or generator. These may be scripts.
    pub(crate) fn jury_program(&mut self, path: &str) -> Result<Option<ProgramOutline>> {
        let is_shell = path.ends_with(".sh") || path.ends_with(".bash");
        if is_shell && self.source.has(path) && self.language_of(path).is_none() {
            self.copy(path)?;
            let row = LanguageRow::of_endings(&["sh", "bash"]).run_by(RUN_SHELL);
            self.problem.languages.insert("shell".into(), row);
            return Ok(Some(ProgramOutline::at(path)));
        }
        // Where there is no `run` yet, `build` makes it.
        let has_run = self.source.has(&format!("{path}/run"));
        let main = if has_run { "run" } else { "build" };
        let script = format!("{path}/{main}");
        if self.source.has(&script) && is_shell_script(&self.source.lossy_text(&script)?) {
            self.copy_folder(path)?;
            let row = LanguageRow::of_endings(&["run"]);
            let row = row.compiled_by(BUILD_SCRIPTS).run_by(RUN_SCRIPTS);
            self.problem.languages.insert("scripts".into(), row);
            return Ok(Some(ProgramOutline {
                main: Some(main.into()),
                language: Some("scripts".into()),
                // The scripts may build and run sources of any language.
                data: vec![path.into()],
                ..ProgramOutline::at(path)
            }));
        }
        self.program(path)
    }

    /// A test that `generator` prints when it gets exactly `arguments`.
    pub(crate) fn generated_test(
        &mut self,
        name: &str,
        generator: &ProgramOutline,
        mut arguments: &[String],
    ) -> Test {
        let mut program = generator.clone();
        // A recipe would expand braces, so such arguments belong to a generator of their own.
        if arguments.iter().any(|word| word.contains('{')) {
            program.args = std::mem::take(&mut arguments).to_vec();
        }
        let recipe = Recipe::new(&self.generator_name(program), arguments);
        Test::new(name, Input::Generated(recipe.to_string()))
    }

    /// Declares a generator, unless that is done, and gives the name that recipes call it by.
    pub(crate) fn generator_name(&mut self, program: ProgramOutline) -> String {
        let generators = &mut self.problem.generators;
        if let Some((name, _)) = generators.iter().find(|(_, known)| **known == program) {
            return name.clone();
        }
        let mut taken: Taken = generators.keys().map(|it| (it.to_lowercase(), 1)).collect();
        taken.extend([("random".into(), 1), ("boundary".into(), 1)]);
        let name = vacant_name(stem(&program.source), &mut taken);
        generators.insert(name.clone(), program);
        name
    }

    /// For judges whose Python is PyPy, and whose verdicts therefore assume its speed.
    pub(crate) fn run_python_under_pypy(&mut self) {
        let is_python = |file: &str| self.languages.of(file).is_ok_and(|it| it.name == "python");
        if self.problem.graders.iter().any(|file| is_python(file)) {
            return;
        }
        for program in self.problem.solution_programs() {
            let inside = self.source.files_below(&program.source);
            let mut files = inside.iter().chain([&program.source]);
            let is_python_3 = match program.language.as_deref() {
                Some(language) => language == "python",
                None => files.any(|file| is_python(file)),
            };
            if is_python_3 {
                program.language = Some(PYPY.into());
            }
        }
    }

    /// A grader runs as part of the solution, which may start no process, so every run would crash.
    pub(crate) fn refuse_forking_graders(&self) -> Result<()> {
        let start = r"\b(v?fork|popen|posix_spawnp?|subprocess\.\w+|ProcessBuilder)\(";
        let start = Regex::new(start).expect("the pattern is a constant");
        let graders = self.problem.graders.iter();
        for grader in graders.filter(|grader| self.source.has(grader)) {
            if start.is_match(&self.source.lossy_text(grader)?) {
                let what = "a grader that starts processes";
                return Err(self.refusal(grader, what, "make it a task of several passes"));
            }
        }
        Ok(())
    }

    /// Lists the solution at `path`, unless nothing is expected of it.
    pub(crate) fn declare(&mut self, path: &str, solution: Solution) {
        if solution.expect.0.is_empty() {
            self.leave_unused(path, NO_VERDICT);
        } else {
            self.problem.solutions.push(solution);
        }
    }

    /// Declares the program at `path` as a solution, if it can be run.
    pub(crate) fn add_solution(&mut self, path: &str, expect: &[Verdict]) -> Result<()> {
        if let Some(program) = self.program(path)? {
            self.problem.solutions.push(Solution::new(program, expect));
        }
        Ok(())
    }

    /// Lets right solutions, the reference too, earn a part of a test's worth.
    pub(super) fn allow_partial_scores(&mut self) {
        let problem = &mut self.problem;
        let reference = problem.reference.clone();
        let reference = reference.map(|program| Solution::new(program, &[Verdict::Accepted]));
        problem.solutions.splice(..0, reference);
        for solution in &mut problem.solutions {
            if solution.expect.is_right() && solution.score.is_none() {
                solution.expect.0.push(Verdict::Partial);
            }
        }
    }

    /// Takes the right solution in the quickest language, where the package names none.
    pub(super) fn choose_reference(&mut self) {
        if self.problem.reference.is_some() || self.problem.output_only {
            return;
        }
        let groups = self.problem.groups.iter();
        let full: f64 = groups.filter_map(|group| group.points).sum();
        let solutions = &self.problem.solutions;
        let is_right =
            |it: &Solution| it.expect.is_right() && it.score.is_none_or(|score| score.allows(full));
        let rank = |index: &usize| {
            let program = &solutions[*index].program;
            let language = match program.language.as_deref() {
                Some(PYTHON_2) => None,
                _ => self.language_of(&program.source),
            };
            let place = QUICKEST_FIRST.iter().position(|&it| Some(it) == language);
            place.unwrap_or(QUICKEST_FIRST.len())
        };
        if let Some(index) = solutions.iter().positions(is_right).min_by_key(rank) {
            self.problem.reference = Some(self.problem.solutions.remove(index).program);
            self.problem.has_chosen_reference = true;
        }
    }
}

fn is_shell_script(text: &str) -> bool {
    let first = text.lines().next().unwrap_or_default();
    first.starts_with("#!") && first.trim_end().ends_with("sh")
}
