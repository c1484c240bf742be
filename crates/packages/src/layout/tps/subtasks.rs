//! `subtasks.json`: the points of each subtask, and the validators of its tests.

use super::tests::Plan;
use super::{Kind, jury_program};
use crate::import::{Group, Protocol, Reading, Result};
use itertools::Itertools;
use serde::Deserialize;
use std::collections::BTreeMap;

const SUBTASKS: &str = "subtasks.json";

#[derive(Deserialize)]
struct Subtasks {
    subtasks: BTreeMap<String, Subtask>,
    #[serde(default)]
    global_validators: Vec<String>,
    /// In these commands, `{subtask}` stands for the name of each subtask.
    #[serde(default)]
    subtask_sensitive_validators: Vec<String>,
}

#[derive(Deserialize)]
struct Subtask {
    index: u32,
    score: f64,
    #[serde(default)]
    validators: Vec<String>,
}

pub(super) fn read(reading: &mut Reading<'_>, kind: Kind) -> Result<()> {
    let source = reading.source;
    let file: Subtasks = source.json(SUBTASKS)?;
    let plan = Plan::read(source, kind)?;
    let is_listed = |name: &&String| file.subtasks.contains_key(*name);
    if let Some(name) = plan.subtasks.keys().find(|name| !is_listed(name)) {
        let reason = format!("it lacks the subtask {name}, which has tests");
        return Err(source.malformed(SUBTASKS, reason));
    }
    for command in &file.global_validators {
        add_validator(reading, command, None)?;
    }
    for (name, subtask) in file.subtasks.iter().sorted_by_key(|(_, it)| it.index) {
        let tests = plan.subtasks.get(name).into_iter().flatten();
        let tests = tests.map(|test| plan.test(reading, test)).try_collect()?;
        let mut group = Group::new(name, tests);
        if name != Group::SAMPLES || subtask.score != 0.0 {
            group.points = Some(subtask.score);
        }
        let sensitive = file.subtask_sensitive_validators.iter();
        let sensitive = sensitive.map(|command| command.replace("{subtask}", name));
        for command in sensitive.chain(subtask.validators.clone()).unique() {
            if !group.tests.is_empty() && !file.global_validators.contains(&command) {
                add_validator(reading, &command, Some(name))?;
            }
        }
        reading.problem.groups.push(group);
    }
    Ok(())
}

/// Without a subtask, it checks every test.
fn add_validator(reading: &mut Reading<'_>, command: &str, subtask: Option<&String>) -> Result<()> {
    // TPS hands the command to a shell, and takes a first word with no ending for any program.
    let is_plain = !command.contains(['$', '`', '|', '&', ';', '<', '>']);
    let words = shlex::split(command).unwrap_or_default();
    let (file, arguments) = match words.split_first() {
        Some((file, arguments)) if is_plain && file.contains('.') => (file, arguments),
        _ => {
            let unchecked = &mut reading.problem.unchecked;
            unchecked.insert(command.into(), "it needs a shell".into());
            return Ok(());
        }
    };
    let path = format!("validator/{file}");
    let Some(program) = jury_program(reading, &path)? else {
        reading.leave_unchecked(&path);
        return Ok(());
    };
    let mut program = program.speaking(Protocol::Cms);
    program.args = arguments.to_vec();
    let validators = &mut reading.problem.validators;
    let mut known = validators.iter_mut().filter(|it| !it.groups.is_empty());
    match known.find(|it| it.source == program.source && it.args == program.args) {
        Some(known) => known.groups.extend(subtask.cloned()),
        None => {
            program.groups.extend(subtask.cloned());
            validators.push(program);
        }
    }
    Ok(())
}
