//! A task of the Task Preparation System, which the IOI uses. It is only read, and is judged as CMS
//! judges it after `tps export`.

mod solutions;
mod subtasks;
mod tests;

use super::cms;
use crate::import::{
    Checker, ImportError, ProgramOutline, Protocol, Reading, Result, dialect_in, stem,
};
use casewright_problem::CommunicationSpec;
use casewright_run::program::split;
use serde::Deserialize;
use serde_json::Value;

const PROBLEM: &str = "problem.json";
const RUNNER: &str = "scripts/templates/run.judge.communication.sh";
const COMPILER: &str = "scripts/internal/compile_solution.sh";
/// What that script has as TPS ships it.
const USUAL_DIALECT: &str = "-std=gnu++14 -DEVAL";

#[derive(Deserialize)]
struct Task {
    #[serde(alias = "short_name")]
    name: String,
    title: Option<String>,
    #[serde(rename = "type")]
    kind: Kind,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    has_grader: Option<bool>,
    has_checker: Option<bool>,
    has_manager: Option<bool>,
    grader_name: Option<String>,
    num_processes: Option<u32>,
    user_io: Option<String>,
    score_type: Option<String>,
    #[serde(flatten)]
    others: serde_json::Map<String, Value>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum Kind {
    Batch,
    OutputOnly,
    Communication,
    TwoSteps,
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<&'static str> {
    let task: Task = reading.source.json(PROBLEM)?;
    refuse_settings(reading, &task)?;
    let problem = &mut reading.problem;
    problem.name.clone_from(&task.name);
    let title = task.title.clone().map(|title| ("en".into(), title));
    problem.title.extend(title);
    problem.limits.time = task.time_limit;
    problem.limits.memory = task.memory_limit;
    problem.output_only = task.kind == Kind::OutputOnly;
    let dialect = dialect_of_solutions(reading)?;
    reading.set_usual_dialect("cpp", &dialect);

    if task.has_grader.unwrap_or(task.kind != Kind::OutputOnly) {
        graders(reading, task.grader_name.as_deref().unwrap_or("grader"))?;
    }
    let has_manager = task.kind == Kind::Communication;
    if has_manager {
        manager(reading, &task)?;
    }
    if task.has_checker.unwrap_or(!has_manager) {
        let checker = needed(reading, "checker", "checker")?;
        reading.problem.checker = Checker::Program(checker);
    } else if !has_manager {
        cms::compare_as_cms(reading);
    }
    subtasks::read(reading, task.kind)?;
    solutions::read(reading)?;
    // A verdict that is declared for a subtask is about all its tests.
    if reading
        .problem
        .solutions
        .iter()
        .all(|it| it.groups.is_empty())
    {
        reading.fold_repeated_groups();
    }
    statement(reading)?;
    for folder in ["scripts", "sandbox", "logs"] {
        let files = reading.source.files_below(folder);
        files.iter().for_each(|it| reading.source.pass_over(it));
    }
    Ok("tps")
}

fn refuse_settings(reading: &Reading<'_>, task: &Task) -> Result<()> {
    if task.kind == Kind::TwoSteps {
        return Err(ImportError::TaskType("a TPS task of the type TwoSteps"));
    }
    if task
        .has_manager
        .is_some_and(|has| has != (task.kind == Kind::Communication))
    {
        let remedy = "have a manager in a Communication task, and in no other";
        return Err(reading.refusal(PROBLEM, "`has_manager`", remedy));
    }
    if let Some(other) = task.score_type.as_ref().filter(|it| *it != "GroupMin") {
        let what = format!("the score type {other}");
        return Err(reading.refusal(PROBLEM, what, "make it GroupMin"));
    }
    for (key, value) in &task.others {
        let names_files = key.ends_with("type_params") && value.to_string().contains("_io_");
        if names_files || key == "task_type_parameters" {
            let remedy = "say the same with `type`, `has_grader` and `has_checker`";
            return Err(reading.refusal(PROBLEM, format!("`{key}`"), remedy));
        }
    }
    Ok(())
}

/// Each task has a copy of the scripts, in which juries set the standard of their contest.
fn dialect_of_solutions(reading: &Reading<'_>) -> Result<String> {
    if !reading.source.has(COMPILER) {
        return Ok(USUAL_DIALECT.into());
    }
    Ok(dialect_in(&reading.source.lossy_text(COMPILER)?))
}

/// A program of the jury's, with what lies beside it. The Makefile there says how C++ is compiled.
fn jury_program(reading: &mut Reading<'_>, path: &str) -> Result<Option<ProgramOutline>> {
    let source = reading.source;
    let folder = split(path).0;
    for file in source.files_in(folder) {
        if Reading::is_header(&file) || reading.language_of(&file).is_some() {
            reading.copy(&file)?;
        }
    }
    let Some(mut program) = reading.jury_program(path)? else {
        return Ok(None);
    };
    let makefile = format!("{folder}/Makefile");
    if source.has(&makefile) && reading.language_of(path) == Some("cpp") {
        let dialect = dialect_in(&source.lossy_text(&makefile)?);
        let usual = dialect_of_solutions(reading)?;
        let differs_by_eval = usual.replace("-DEVAL", "").trim() == dialect;
        if !differs_by_eval || source.lossy_text(path)?.contains("EVAL") {
            reading.set_dialect(&mut program, "cpp", &dialect);
        }
    }
    Ok(Some(program))
}

/// The checker or the manager, which TPS builds from C++ and its testlib makes answer as CMS wants.
fn needed(reading: &mut Reading<'_>, folder: &str, name: &str) -> Result<ProgramOutline> {
    let mut files = reading.source.files_in(folder);
    files.retain(|file| stem(file) == name && reading.language_of(file).is_some());
    let usual = format!("{folder}/{name}.cpp");
    let path = files.iter().find(|it| **it == usual).or(files.first());
    match jury_program(reading, path.unwrap_or(&usual))? {
        Some(program) => Ok(program.speaking(Protocol::Cms)),
        None => {
            let remedy = "add its source, or say in problem.json that the task has none";
            Err(reading.refusal(&usual, format!("the {name}"), remedy))
        }
    }
}

fn manager(reading: &mut Reading<'_>, task: &Task) -> Result<()> {
    let source = reading.source;
    // Tasks from before `user_io` chose the standard streams by an edit of this script.
    let redirects = source.has(RUNNER) && source.lossy_text(RUNNER)?.contains("< \"${pipe_mgr2sol");
    let fifos = task
        .user_io
        .as_ref()
        .map_or(!redirects, |it| it != "std_io");
    let processes = task.num_processes.unwrap_or(1);
    reading.problem.interactor = Some(needed(reading, "grader", "manager")?);
    reading.problem.communication = Some(CommunicationSpec { processes, fifos });
    Ok(())
}

fn graders(reading: &mut Reading<'_>, name: &str) -> Result<()> {
    for ending in ["cpp", "java", "py"] {
        let folder = format!("grader/{ending}");
        let grader = format!("{folder}/{name}.{ending}");
        if reading.source.has(&grader) {
            reading.copy_folder(&folder)?;
            reading.problem.graders.push(grader);
        }
    }
    if reading.problem.graders.is_empty() {
        let remedy = "add it, or set `has_grader` to false in problem.json";
        return Err(reading.refusal(&format!("grader/cpp/{name}.cpp"), "the grader", remedy));
    }
    Ok(())
}

/// It shows its own examples, since the samples are in the form that the grader reads.
fn statement(reading: &mut Reading<'_>) -> Result<()> {
    for folder in ["statement", "statement/md"] {
        if let Some(text) = reading.statement_text(&format!("{folder}/index.md"))? {
            let untitled = text.strip_prefix("# ").and_then(|it| it.split_once('\n'));
            let body = untitled.map_or(&*text, |(_, body)| body.trim_start());
            return reading.add_statement("en", Reading::without_placeholders(body), folder);
        }
    }
    let mut others = reading.source.files_below("statement");
    others.retain(|file| file.ends_with(".pdf") || file.ends_with(".tex"));
    others.iter().try_for_each(|it| reading.keep_statement(it))
}
