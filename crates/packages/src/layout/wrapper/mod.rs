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
    pub(super) fn new(
        package: &mut Package<'a>,
        spec: &ProgramSpec,
        role: Role,
        folder: &str,
    ) -> Result<Self> {
        let program = Portable::new(package, spec)?;
        let mut wrapped = Self::of(program, spec.protocol, role, folder);
        wrapped.note.args.clone_from(&spec.args);
        Ok(wrapped)
    }

    fn of(mut program: Portable<'a>, protocol: Protocol, role: Role, folder: &str) -> Self {
        // A program that is made of scripts has a `build` and a `run` of its own.
        let is_scripts = program.ending.is_empty();
        if role == Role::Interactor && !folder.is_empty() && !is_scripts {
            program.main_stem = "interact";
        }
        let folder = match folder {
            "" if is_scripts => "/program",
            _ => folder,
        };
        let note = Note {
            role,
            folder: folder.into(),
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
        let own = self
            .note
            .args
            .iter()
            .map(|word| word.replace("{input}", "/dev/stdin"));
        words.extend(own.map(|word| shell_word(&word)));
        words.retain(|word| !word.is_empty());
        Ok(format!(
            "here=$top{}\n{} \"$@\"",
            self.note.folder,
            words.join(" ")
        ))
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
        let mut script = format!(
            "{} {streams} 2>>\"$said\"\nstatus=$?\n",
            self.call(arguments)?
        );
        let crash = &self.program.language.crash;
        if !crash.is_empty() {
            script += "# A crash may have the exit code of a verdict.\n";
            script += &format!(
                "if grep -qF -e {} \"$said\"; then exit 1; fi\n",
                shell_word(crash)
            );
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
        for name in program
            .files()
            .keys()
            .filter(|name| name.contains('/') || !note.folder.is_empty())
        {
            let (path, flat) = (shell_word(name), shell_word(split(name).1));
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
fn judging_programs<'a>(package: &mut Package<'a>) -> Result<Vec<Wrapped<'a>>> {
    let (problem, mut programs) = (package.problem, Vec::new());
    let interactor = package.task.interactor();
    let has_checker =
        matches!(problem.checker, CheckerSpec::Program(_)) || package.compares_interactors_output();
    let folder = |own| {
        if has_checker && interactor.is_some() {
            own
        } else {
            ""
        }
    };
    if let Some(spec) = interactor {
        programs.push(Wrapped::new(
            package,
            spec,
            Role::Interactor,
            folder("/interactor"),
        )?);
    }
    match &problem.checker {
        CheckerSpec::Program(spec) => programs.push(Wrapped::new(
            package,
            spec,
            Role::Checker,
            folder("/checker"),
        )?),
        CheckerSpec::BuiltIn(built_in) if has_checker => {
            let program =
                Portable::written(package, checker::built_in(*built_in, Convention::Kattis))?;
            programs.push(Wrapped::of(
                program,
                Protocol::Kattis,
                Role::Checker,
                folder("/checker"),
            ));
        }
        CheckerSpec::BuiltIn(_) => {}
    }
    Ok(programs)
}

/// Adds the problem's checker program or interactor, or both.
pub(super) fn add_judging(package: &mut Package<'_>, folder: &str, judge: Judge) -> Result<()> {
    let (problem, programs) = (package.problem, judging_programs(package)?);
    let is_interactive = package.task.interactor().is_some();
    let mut run = String::from("#!/bin/sh\n");
    for program in &programs {
        run += &program.comment()?;
    }
    run += include_str!("start.sh");
    run += match judge {
        Judge::Cms => include_str!("from_cms.sh"),
        _ => include_str!("from_kattis.sh"),
    };
    if judge != Judge::Cms && !is_interactive {
        run += "cat >\"$output\" || exit 1\n";
    }
    for (position, program) in programs.iter().enumerate() {
        let script = program.judge()? + include_str!("share.sh");
        if position == 0 {
            run += &format!("\n{script}");
            continue;
        }
        // A built-in checker looks only at an output that the interactor has left.
        let is_built_in = matches!(problem.checker, CheckerSpec::BuiltIn(_));
        let is_wanted = if is_built_in {
            r#"[ -s "$output" ]"#
        } else {
            r#": >>"$output""#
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
    let (source, run) = (reading.source, format!("{folder}/run"));
    if !source.has(&run) {
        return Ok(Vec::new());
    }
    let mut programs = Vec::new();
    for json in source
        .lossy_text(&run)?
        .lines()
        .filter_map(|line| line.strip_prefix(NOTE))
    {
        let note: Note =
            serde_json::from_str(json).map_err(|error| source.malformed(&run, error))?;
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
    for script in ["build", "run"]
        .into_iter()
        .filter(|_| !programs.is_empty())
    {
        let path = format!("{folder}/{script}");
        source.pass_over(&path);
        reading.problem.files.remove(&path);
    }
    Ok(programs)
}

/// Takes the checker and the interactor out of the scripts at `folder`, if casewright wrote those.
pub(super) fn unwrap_judging(reading: &mut Reading<'_>, folder: &str) -> import::Result<bool> {
    let programs = unwrap(reading, folder)?;
    for (role, program) in programs.iter().cloned() {
        match role {
            Role::Interactor => reading.problem.interactor = Some(program),
            _ => checker::adopt(reading, program, Convention::Kattis)?,
        }
    }
    for group in reading
        .problem
        .groups
        .iter_mut()
        .filter(|_| !programs.is_empty())
    {
        let is_for_script =
            |word: &&String| word.ends_with("_sensitive") || word.starts_with(WORTH);
        let skipped = group.checker_args.iter().take_while(is_for_script).count();
        group.checker_args.drain(..skipped);
    }
    Ok(!programs.is_empty())
}
