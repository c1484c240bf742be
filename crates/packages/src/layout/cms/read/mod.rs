//! Reads `task.yaml`, the checker and the statements.

mod script;
mod solutions;
mod subtasks;

use super::{ADAPTER, WRAPPED, adapter};
use crate::import::{
    Checker, ImportError, ProgramOutline, Protocol, Reading, Result, file_name, stem,
};
use crate::layout::checker::{self, Convention};
use crate::layout::wrapper;
use casewright_run::program::split;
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

pub(in crate::layout) fn read(reading: &mut Reading<'_>) -> Result<&'static str> {
    let source = reading.source;
    // task-maker writes the one from the other, and only then do the streams stand for files.
    let has_original = source.has("task.yaml.orig");
    let ending = if has_original { "yaml.orig" } else { "yaml" };
    let task: Task = source.yaml(&format!("task.{ending}"))?;
    source.pass_over("task.yaml");
    let is_wrapped = wrapper::unwrap_judging(reading, WRAPPED)? || unwrap_manager(reading)?;
    if !is_wrapped && find(reading, &["check", "cor"], &["manager", "controller"]).is_some() {
        let kind = "a communication task, whose manager talks through named pipes,";
        return Err(ImportError::TaskType(kind));
    }
    let language = task.primary_language.clone().unwrap_or_else(|| "en".into());
    let problem = &mut reading.problem;
    if let Some(name) = &task.name {
        problem.name.clone_from(name);
    }
    if let Some(title) = &task.title {
        problem.title.insert(language.clone(), title.clone());
    }
    problem.limits.time = task.time_limit;
    problem.limits.memory = task.memory_limit;
    problem.output_only = task.output_only;
    let named = |given: &Option<String>, usual: &str| {
        let name = given.clone().or((!has_original).then(|| usual.into()));
        name.filter(|name| !name.is_empty() && !task.output_only)
    };
    problem.named_files.input = named(&task.infile, "input.txt");
    problem.named_files.output = named(&task.outfile, "output.txt");
    if !is_wrapped {
        read_checker(reading)?;
    }
    for language in ["c", "cpp"] {
        reading.compile_with(language, &[("-DONLINE_JUDGE", "-DEVAL")]);
    }
    let is_of_task_maker = has_original || source.has(script::CASES);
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
    let files = folders.iter().flat_map(|it| reading.source.files_in(it));
    let named = files.filter(|file| stems.contains(&stem(file)) && !Reading::is_header(file));
    named.min_by_key(|file| {
        let is_built = !file_name(file).contains('.');
        (reading.language_of(file).is_none(), is_built)
    })
}

/// For a task without a checker.
pub(in crate::layout) fn compare_as_cms(reading: &mut Reading<'_>) {
    reading.put_text(WHITE_DIFF, include_str!("white_diff.c").into());
    reading.problem.checker = Checker::Program(ProgramOutline::at(WHITE_DIFF));
}

fn read_checker(reading: &mut Reading<'_>) -> Result<()> {
    let Some(path) = find(reading, &["check", "cor"], &["checker", "correttore"]) else {
        compare_as_cms(reading);
        return Ok(());
    };
    let source = reading.source;
    let folder = split(&path).0;
    let built = format!("{folder}/{}", stem(&path));
    source.pass_over(&built);
    reading.copy_where(folder, |file| file != built)?;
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
