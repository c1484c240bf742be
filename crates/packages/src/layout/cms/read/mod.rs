//! Reads `task.yaml`, the checker and the statements.

mod script;
mod solutions;
mod subtasks;

use super::{ADAPTER, WRAPPED, adapter};
use crate::import::{
    Checker, ImportError, NamedFiles, ProgramOutline, Protocol, Reading, Result, file_name, stem,
};
use crate::layout::checker::{self, Convention};
use crate::layout::wrapper;
use serde::Deserialize;
use serde_json::Value;

const WHITE_DIFF: &str = "white_diff.c";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Task {
    #[serde(alias = "nome_breve")]
    name: Option<String>,
    #[serde(alias = "nome")]
    title: Option<String>,
    primary_language: Option<String>,
    #[serde(alias = "timeout")]
    time_limit: Option<f64>,
    #[serde(alias = "memlimit")]
    memory_limit: Option<f64>,
    infile: Option<String>,
    outfile: Option<String>,
    output_only: bool,
    total_value: Option<f64>,
    score_type: Option<String>,
    score_type_parameters: Value,
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<&'static str> {
    let source = reading.source;
    // task-maker writes the one from the other, and only then do the streams stand for files.
    let has_original = source.has("task.yaml.orig");
    let task: Task = source.yaml(if has_original {
        "task.yaml.orig"
    } else {
        "task.yaml"
    })?;
    source.pass_over("task.yaml");
    let is_wrapped = wrapper::unwrap_judging(reading, WRAPPED)? || unwrap_manager(reading)?;
    if !is_wrapped && find(reading, &["check", "cor"], &["manager", "controller"]).is_some() {
        return Err(ImportError::TaskType(
            "a communication task, whose manager talks through named pipes,",
        ));
    }
    let language = task.primary_language.clone().unwrap_or_else(|| "en".into());
    let problem = &mut reading.problem;
    task.name
        .iter()
        .for_each(|name| problem.name.clone_from(name));
    problem
        .title
        .extend(task.title.clone().map(|title| (language.clone(), title)));
    (problem.limits.time, problem.limits.memory) = (task.time_limit, task.memory_limit);
    problem.output_only = task.output_only;
    let named = |given: &Option<String>, usual: &str| {
        let name = given.clone().or((!has_original).then(|| usual.into()));
        name.filter(|name| !name.is_empty() && !task.output_only)
    };
    problem.named_files = NamedFiles::of(
        named(&task.infile, "input.txt"),
        named(&task.outfile, "output.txt"),
    );
    if !is_wrapped {
        read_checker(reading)?;
    }
    for language in ["c", "cpp"] {
        reading.compile_with(language, &[("-DONLINE_JUDGE", "-DEVAL")]);
    }
    let is_of_task_maker = has_original || source.has("gen/cases.gen");
    subtasks::read(reading, &task, is_of_task_maker)?;
    statements(reading, &language)?;
    solutions::read(reading)?;
    Ok("cms")
}

/// Takes the interactor out of a manager, if casewright made that.
fn unwrap_manager(reading: &mut Reading<'_>) -> Result<bool> {
    let source = reading.source;
    let Some(path) = find(reading, &["check"], &["interactor"]) else {
        return Ok(false);
    };
    for protocol in [Protocol::Testlib, Protocol::Kattis] {
        if source.has(ADAPTER) && source.text(ADAPTER)? == adapter(protocol) {
            source.pass_over("check/manager");
            reading.problem.interactor = reading.program(&path)?.map(|it| it.speaking(protocol));
        }
    }
    Ok(reading.problem.interactor.is_some())
}

/// A file of one of these names, with any ending. A source comes before what was built from it.
fn find(reading: &Reading<'_>, folders: &[&str], stems: &[&str]) -> Option<String> {
    let files = folders
        .iter()
        .flat_map(|folder| reading.source.files_in(folder));
    let named = files.filter(|file| stems.contains(&stem(file)) && !Reading::is_header(file));
    named.min_by_key(|file| {
        (
            reading.language_of(file).is_none(),
            !file_name(file).contains('.'),
        )
    })
}

fn read_checker(reading: &mut Reading<'_>) -> Result<()> {
    let Some(path) = find(reading, &["check", "cor"], &["checker", "correttore"]) else {
        reading.put_text(WHITE_DIFF, include_str!("white_diff.c").into());
        reading.problem.checker = Checker::Program(ProgramOutline::at(WHITE_DIFF));
        return Ok(());
    };
    let (source, folder) = (reading.source, path.split('/').next().unwrap_or_default());
    let built = format!("{folder}/{}", stem(&path));
    source.pass_over(&built);
    for file in source
        .files_below(folder)
        .iter()
        .filter(|file| **file != built)
    {
        reading.copy(file)?;
    }
    let Some(program) = reading.jury_program(&path)? else {
        let reason = "nothing can be judged without this checker; \
                      put its source beside it, in a language that casewright knows";
        return Err(source.malformed(&path, reason));
    };
    checker::adopt(reading, program.speaking(Protocol::Cms), Convention::Cms)
}

fn statements(reading: &mut Reading<'_>, primary: &str) -> Result<()> {
    for folder in ["statement", "testo"] {
        let files = reading.source.files_in(folder);
        for file in &files {
            let language = match stem(file) {
                "statement" | "testo" => primary,
                "english" => "en",
                "italian" | "italiano" => "it",
                _ => continue,
            };
            let has_tex = files.contains(&format!("{folder}/{}.tex", stem(file)));
            if file.ends_with(".tex") {
                if let Some(text) = reading.statement_text(file)? {
                    reading.add_tex_statement(language, &text, folder)?;
                }
            } else if has_tex {
                reading.source.pass_over(file);
            } else {
                reading.keep_statement(file)?;
            }
        }
    }
    Ok(())
}
