//! Reads `task.yaml`, the checker and the statements.

mod scores;
mod script;
mod solutions;
mod subtasks;

use super::{ADAPTER, OUTPUT_LIMIT, WRAPPED, adapter};
use crate::import::{
    Checker, ImportError, ProgramOutline, Protocol, Reading, Result, file_name, stem,
};
use crate::layout::checker::{self, Convention};
use crate::layout::wrapper;
use casewright_problem::CommunicationSpec;
use casewright_run::program::split;
use serde::Deserialize;
use serde_json::Value;

const WHITE_DIFF: &str = "white_diff.c";
/// In seconds. The tools that build a task give its generators and validators all the time that they need.
const JURY_TIME: f64 = 60.0;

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
    output_only_testcases: Value,
    num_processes: Option<u32>,
    user_io: Option<String>,
    n_input: Option<usize>,
    total_value: Option<f64>,
    score_mode: Option<String>,
    score_precision: u8,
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
    refuse_other_types(reading, &task)?;
    let language = task.primary_language.clone().unwrap_or_else(|| "en".into());
    let problem = &mut reading.problem;
    if let Some(name) = &task.name {
        problem.name.clone_from(name);
    }
    if let Some(title) = &task.title {
        problem.title.insert(language.clone(), title.clone());
    }
    problem.output_only = task.output_only;
    let named = |given: &Option<String>, usual: &str| {
        let name = given.clone().or((!has_original).then(|| usual.into()));
        name.filter(|name| !name.is_empty() && !task.output_only)
    };
    problem.named_files.input = named(&task.infile, "input.txt");
    problem.named_files.output = named(&task.outfile, "output.txt");
    read_limits(reading, &task)?;
    if !is_wrapped && !read_manager(reading, &task, has_original)? {
        read_checker(reading)?;
    }
    let mut changes = vec![("-DONLINE_JUDGE", "-DEVAL")];
    // Under CMS each contestant chooses a standard, but task-maker builds a task with C++17.
    if has_original || source.has(script::CASES) || source.has(script::GEN) {
        changes.push(("-std=gnu++20", "-std=gnu++17"));
    }
    for language in ["c", "cpp"] {
        reading.compile_with(language, &changes);
    }
    if reading.problem.interactor.is_some() {
        reading.problem.named_files = Default::default();
    }
    let is_of_task_maker = has_original || source.has(script::CASES);
    subtasks::read(reading, &task, is_of_task_maker)?;
    let is_by_subtask = has_original || task.score_mode.as_deref() == Some("max_subtask");
    scores::round(reading, task.score_precision, is_by_subtask);
    statements(reading, &language)?;
    solutions::read(reading)?;
    Ok("cms")
}

fn refuse_other_types(reading: &Reading<'_>, task: &Task) -> Result<()> {
    let is_listed = |tests: &Value| !tests.is_null() && *tests != "";
    let kind = if find(reading, &["managers"], &["generator"]).is_some() {
        "a task of Terry, which has no tests but draws a new input for each attempt,"
    } else if find(reading, &["check", "cor"], &["controller"]).is_some() {
        "a task whose controller starts the processes of a solution"
    } else if is_listed(&task.output_only_testcases) {
        "a task in which only some tests are output-only"
    } else {
        return Ok(());
    };
    Err(ImportError::TaskType(kind))
}

/// CMS takes a limit that is not stated for none at all, which a problem cannot have.
fn read_limits(reading: &mut Reading<'_>, task: &Task) -> Result<()> {
    if task.memory_limit.is_none() && !task.output_only {
        let what = "a task with no memory limit at all";
        return Err(reading.refusal("task.yaml", what, "add `memory_limit`"));
    }
    let limits = &mut reading.problem.limits;
    limits.time = task.time_limit;
    limits.needs_stated_time = !task.output_only;
    limits.memory = task.memory_limit;
    limits.output = Some(OUTPUT_LIMIT);
    limits.jury_time = Some(JURY_TIME);
    Ok(())
}

/// Returns whether the task has one, which makes it a communication task.
fn read_manager(reading: &mut Reading<'_>, task: &Task, has_original: bool) -> Result<bool> {
    if task.output_only {
        return Ok(false);
    }
    let Some(manager) = judging_program(reading, &["manager"])? else {
        return Ok(false);
    };
    let fifos = match task.user_io.as_deref() {
        Some("fifo_io") => true,
        Some("std_io") => false,
        _ => !has_original && find(reading, &["sol"], &["stub"]).is_some(),
    };
    let processes = task.num_processes.unwrap_or(1);
    let time = f64::from(processes) * (task.time_limit.unwrap_or(0.0) + 1.0);
    let problem = &mut reading.problem;
    problem.limits.jury_time = Some(time.max(JURY_TIME));
    problem.interactor = Some(manager);
    problem.communication = Some(CommunicationSpec { processes, fifos });
    Ok(true)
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
    if let Some(program) = judging_program(reading, &["checker", "correttore"])? {
        return checker::adopt(reading, program, Convention::Cms);
    }
    compare_as_cms(reading);
    Ok(())
}

/// The checker or the manager, if the task has one of these names.
fn judging_program(reading: &mut Reading<'_>, stems: &[&str]) -> Result<Option<ProgramOutline>> {
    let Some(path) = find(reading, &["check", "cor"], stems) else {
        return Ok(None);
    };
    let source = reading.source;
    let folder = split(&path).0;
    let built = format!("{folder}/{}", stem(&path));
    source.pass_over(&built);
    reading.copy_where(folder, |file| file != built)?;
    let Some(program) = reading.jury_program(&path)? else {
        let reason = "nothing can be judged without this program; \
                      put its source beside it, in a language that casewright knows";
        return Err(source.malformed(&path, reason));
    };
    Ok(Some(program.speaking(Protocol::Cms)))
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
