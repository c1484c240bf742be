//! A checker or interactor in a folder with `build` and `run` scripts. The program keeps its
//! language and its protocol, and `run` speaks the judge's.
//!
//! `run` has three parts: it takes the judge's arguments, calls the program and sets `$share`, and
//! tells the judge. A comment in it lets `import` take the scripts off again.

use super::checker::{self, Convention};
use crate::export::{Package, Portable};
use crate::import::{self, Reading};
use anyhow::Result;
use casewright_problem::{CheckerSpec, ProgramSpec, Protocol};
use casewright_run::files::shell_word;
use casewright_run::program::split;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The argument that tells a Kattis `run` what a perfect test scores.
pub(super) const WORTH: &str = "test_worth=";
/// The start of the comment. A [`Note`] follows, as JSON.
const NOTE: &str = "# casewright wraps: ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Judge {
    /// Reads points from `score.txt`.
    Kattis,
    /// Reads a share from `score_multiplier.txt`.
    Kattis2025,
    /// Reads points from `score.txt`, and wants them after a failure too.
    Domjudge,
    Cms,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Checker,
    Interactor,
    Validator,
}

#[derive(Serialize, Deserialize)]
struct Note {
    role: Role,
    /// The program's folder inside that of the scripts, with a slash before it; or nothing.
    folder: String,
    main: String,
    protocol: Protocol,
    args: Vec<String>,
}

/// One program of the folder.
pub(super) struct Wrapped<'a> {
    program: Portable<'a>,
    note: Note,
}

impl<'a> Wrapped<'a> {
    pub(super) fn new(package: &Package<'a>, spec: &ProgramSpec, role: Role) -> Result<Self> {
        let program = Portable::new(package, spec)?;
        let mut wrapped = Self::of(program, spec.protocol, role);
        wrapped.note.args.clone_from(&spec.args);
        Ok(wrapped)
    }

    fn of(program: Portable<'a>, protocol: Protocol, role: Role) -> Self {
        // A program that is made of scripts has a `build` and a `run` of its own.
        let is_scripts = program.ending.is_empty();
        let note = Note {
            role,
            folder: if is_scripts { "/program" } else { "" }.into(),
            main: program.main_file(),
            protocol,
            args: Vec::new(),
        };
        Self { program, note }
    }

    pub(super) fn comment(&self) -> Result<String> {
        Ok(format!("{NOTE}{}\n", serde_json::to_string(&self.note)?))
    }

    /// Shell code that runs it with the arguments of a protocol, its own, and those of `run`.
    pub(super) fn call(&self, arguments: &str) -> Result<String> {
        let mut words = vec![self.program.run_command()?, arguments.into()];
        for word in &self.note.args {
            words.push(shell_word(&word.replace("{input}", "/dev/stdin")));
        }
        let command = words.iter().filter(|word| !word.is_empty()).join(" ");
        Ok(format!("here=$top{}\n{command} \"$@\"", self.note.folder))
    }

    /// Shell code that runs it and sets `$share`, or exits with 1 if it fails.
    fn judge(&self) -> Result<String> {
        let is_checker = self.note.role == Role::Checker;
        let (arguments, checker_streams, reading) = match self.note.protocol {
            Protocol::Testlib => (
                r#""$input" "$output" "$answer""#,
                r#"</dev/null >"$said""#,
                include_str!("testlib.sh"),
            ),
            Protocol::Kattis => (
                r#""$input" "$answer" "$feedback/""#,
                r#"<"$output" >/dev/null"#,
                include_str!("kattis.sh"),
            ),
            Protocol::Cms => (
                r#""$input" "$answer" "$output""#,
                r#"</dev/null >"$feedback/share""#,
                include_str!("cms.sh"),
            ),
        };
        let streams = if is_checker { checker_streams } else { "" };
        let call = self.call(arguments)?;
        let mut script = format!("{call} {streams} 2>>\"$said\"\nstatus=$?\n");
        let crash = &self.program.language.crash;
        if !crash.is_empty() {
            script += "# A crash may have the exit code of a verdict.\n";
            let crash = shell_word(crash);
            script += &format!("if grep -qF -e {crash} \"$said\"; then exit 1; fi\n");
        }
        Ok(script + reading)
    }
}

/// Adds the programs, a script that compiles them, and `run`.
pub(super) fn add(
    package: &mut Package<'_>,
    folder: &str,
    programs: &[Wrapped<'_>],
    run: String,
) -> Result<()> {
    let mut build = String::from("#!/bin/sh\nset -e\ntop=$(cd \"$(dirname \"$0\")\" && pwd)\n");
    for Wrapped { program, note } in programs {
        package.add_folder(&format!("{folder}{}", note.folder), program.files());
        build += &format!("here=$top{}\n", note.folder);
        // DOMjudge puts all the files in one folder, so each is put back where it belongs.
        let is_moved = |name: &String| name.contains('/') || !note.folder.is_empty();
        for name in program.files().into_keys().filter(is_moved) {
            let path = shell_word(&name);
            let flat = shell_word(split(&name).1);
            build += &format!(
                "[ -f \"$here\"/{path} ] || install -D \"$top\"/{flat} \"$here\"/{path}\n"
            );
        }
        build += &format!("cd \"$here\"\n{}\n", program.compile_command()?);
    }
    package.add_script(format!("{folder}/build"), build);
    package.add_script(format!("{folder}/run"), run);
    Ok(())
}

/// The interactor and the checker, each in a folder of its own if there are both.
fn judging_programs<'a>(package: &Package<'a>) -> Result<Vec<Wrapped<'a>>> {
    let mut programs = Vec::new();
    if let Some(spec) = &package.task.interactor {
        programs.push(Wrapped::new(package, spec, Role::Interactor)?);
    }
    match &package.problem.checker {
        CheckerSpec::Program(spec) => programs.push(Wrapped::new(package, spec, Role::Checker)?),
        CheckerSpec::BuiltIn(built_in) if package.compares_interactors_output() => {
            let source = checker::built_in(*built_in, Convention::Kattis);
            let program = Portable::written(package, source)?;
            programs.push(Wrapped::of(program, Protocol::Kattis, Role::Checker));
        }
        CheckerSpec::BuiltIn(_) => {}
    }
    if let [interactor, checker] = &mut programs[..] {
        interactor.note.folder = "/interactor".into();
        checker.note.folder = "/checker".into();
        if !interactor.program.ending.is_empty() {
            interactor.program.main_stem = "interact";
            interactor.note.main = interactor.program.main_file();
        }
    }
    Ok(programs)
}

/// Adds the problem's checker program or interactor, or both.
pub(super) fn add_judging(package: &mut Package<'_>, folder: &str, judge: Judge) -> Result<()> {
    let programs = judging_programs(package)?;
    let mut run = String::from("#!/bin/sh\n");
    for program in &programs {
        run += &program.comment()?;
    }
    run += include_str!("start.sh");
    run += match judge {
        Judge::Cms => include_str!("from_cms.sh"),
        _ => include_str!("from_kattis.sh"),
    };
    if judge != Judge::Cms && package.task.interactor.is_none() {
        run += "cat >\"$output\" || exit 1\n";
    }
    for (position, program) in programs.iter().enumerate() {
        let script = program.judge()? + include_str!("share.sh");
        if position == 0 {
            run += &format!("\n{script}");
            continue;
        }
        // A built-in checker looks only at an output that the interactor has left.
        let is_wanted = match package.problem.checker {
            CheckerSpec::BuiltIn(_) => r#"[ -s "$output" ]"#,
            CheckerSpec::Program(_) => r#": >>"$output""#,
        };
        run += &format!(
            "\nif [ \"$share\" != 0 ] && [ ! -f nextpass.in ] && {is_wanted}; then\nfirst=$share\n{script}\
             share=$(calculate \"($first < $share ? $first : $share)\")\nfi\n"
        );
    }
    let to_kattis = |score: &str| include_str!("to_kattis.sh").replace("WRITE_SCORE", score);
    let points = r#"awk "BEGIN { printf \"%.9f\\n\", $share * $worth }" >score.txt"#;
    run += "\n";
    run += &match judge {
        Judge::Kattis => to_kattis(r#"calculate "$share * $worth" >score.txt"#),
        Judge::Kattis2025 => to_kattis(r#"echo "$share" >score_multiplier.txt"#),
        Judge::Domjudge => include_str!("to_domjudge.sh").to_owned() + &to_kattis(points),
        Judge::Cms => include_str!("to_cms.sh").into(),
    };
    add(package, folder, &programs, run)
}

/// Whether casewright wrote the scripts at `folder`.
pub(super) fn is_at(source: &import::Source, folder: &str) -> import::Result<bool> {
    let run = format!("{folder}/run");
    Ok(source.has(&run) && source.lossy_text(&run)?.contains(NOTE))
}

/// The programs inside the scripts at `folder`, if casewright wrote those.
pub(super) fn unwrap(
    reading: &mut Reading<'_>,
    folder: &str,
) -> import::Result<Vec<(Role, import::ProgramOutline)>> {
    let source = reading.source;
    let run = format!("{folder}/run");
    if !source.has(&run) {
        return Ok(Vec::new());
    }
    let mut programs = Vec::new();
    let text = source.lossy_text(&run)?;
    for json in text.lines().filter_map(|line| line.strip_prefix(NOTE)) {
        let note: Note = serde_json::from_str(json).map_err(|it| source.malformed(&run, it))?;
        let own = format!("{folder}{}", note.folder);
        let found = if own == folder {
            reading.program(&own)?
        } else {
            reading.jury_program(&own)?
        };
        let Some(mut program) = found else {
            return Ok(Vec::new());
        };
        program.main = (program.source == own).then_some(note.main);
        program.args = note.args;
        programs.push((note.role, program.speaking(note.protocol)));
    }
    if !programs.is_empty() {
        for path in [format!("{folder}/build"), run] {
            source.pass_over(&path);
            reading.problem.files.remove(&path);
        }
    }
    Ok(programs)
}

/// Takes the checker and the interactor out of the scripts at `folder`, if casewright wrote those.
pub(super) fn unwrap_judging(reading: &mut Reading<'_>, folder: &str) -> import::Result<bool> {
    let programs = unwrap(reading, folder)?;
    if programs.is_empty() {
        return Ok(false);
    }
    for (role, program) in programs {
        match role {
            Role::Interactor => reading.problem.interactor = Some(program),
            _ => checker::adopt(reading, program, Convention::Kattis)?,
        }
    }
    let is_for_script = |word: &&String| word.ends_with("_sensitive") || word.starts_with(WORTH);
    for group in &mut reading.problem.groups {
        let skipped = group.checker_args.iter().take_while(is_for_script).count();
        group.checker_args.drain(..skipped);
    }
    Ok(true)
}
