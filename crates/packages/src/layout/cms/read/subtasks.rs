//! The tests, their subtasks and the validator.

use super::script::{Line, Script, Subtask};
use super::{Task, find, scores};
use crate::import::{Group, ProgramOutline, Reading, Result, Scoring, Test, stem};
use crate::layout::cms::test_files;
use casewright_run::program::split;
use itertools::Itertools;
use std::collections::BTreeSet;

pub(super) fn read(reading: &mut Reading<'_>, task: &Task, is_of_task_maker: bool) -> Result<()> {
    reading.copy_folder("gen")?;
    let script = Script::read(reading.source)?;
    script.ignored.iter().for_each(|loss| reading.lose(loss));
    let mut tests = tests(reading, &script)?;
    let listed: usize = script.subtasks.iter().map(|it| it.lines.len()).sum();
    let has_parameters = task.score_type.is_some() && !task.score_type_parameters.is_null();
    // CMS heeds its own keys only if all three are there, and otherwise goes by `gen/GEN`.
    let heeds_keys = has_parameters && (task.n_input.is_some() || listed == 0);
    let count = match task.n_input {
        Some(count) if heeds_keys || listed == 0 => count,
        _ if listed > 0 => listed,
        _ => tests.len(),
    };
    if tests.len() < count {
        let missing = test_files(tests.len()).0;
        let what = "this test, which `n_input` counts and the task lacks";
        return Err(reading.refusal(&missing, what, "build the task first"));
    }
    tests.truncate(count);
    let mut groups = if heeds_keys {
        scores::groups(reading, task, tests)?
    } else if script.subtasks.iter().any(|it| it.points.is_some()) {
        let scoring = match task.score_type.as_deref() {
            None if is_of_task_maker && script.subtasks.len() == 1 => Scoring::Sum,
            Some("Sum" | "sum") => Scoring::Sum,
            _ => Scoring::Min,
        };
        from_script(reading, &script.subtasks, &tests, scoring)?
    } else {
        vec![scores::sum(task.total_value.unwrap_or(100.0), tests)]
    };
    validator(reading, &script, &mut groups)?;
    let is_samples = |subtask: &Subtask| subtask.name.as_deref() == Some(Group::SAMPLES);
    // A first subtask that earns nothing holds the examples. Those in `att/` may be written
    // otherwise than the tests, as text for a task whose graders read bytes.
    let free = groups.first().filter(|first| first.points == Some(0.0));
    let attached = attached_samples(reading, free.is_none())?;
    if !script.subtasks.iter().any(is_samples) {
        let tests = free.map_or(attached, |first| first.tests.clone());
        let mut samples = Group::new(Group::SAMPLES, tests);
        if let Some(like) = free.or(groups.last()) {
            samples.validator_args.clone_from(&like.validator_args);
        }
        let thresholds = groups.iter().filter_map(|it| it.each_test.threshold);
        samples.each_test.threshold = thresholds.reduce(f64::max);
        groups.insert(0, samples);
    }
    reading.problem.groups = groups;
    Ok(())
}

/// Each test by its number: stored if the task was built, and otherwise as the script makes it.
fn tests(reading: &mut Reading<'_>, script: &Script) -> Result<Vec<Test>> {
    let mut lines = script.subtasks.iter().flat_map(|subtask| &subtask.lines);
    let data = data_of_generators(reading, script)?;
    let mut tests = Vec::new();
    loop {
        let name = tests.len().to_string();
        let (input, answer) = test_files(tests.len());
        tests.push(match lines.next() {
            _ if reading.source.has(&input) => reading.stored_test(&name, &input, &answer)?,
            Some(Line::Copy(file)) => reading.stored_test(&name, file, &answer)?,
            Some(Line::Run(path, arguments)) => {
                let usual = || find(reading, &["gen"], &["generator", "generatore"]);
                let generator = match path.clone().or_else(usual) {
                    Some(path) => reading.jury_program(&path)?,
                    None => None,
                };
                let Some(mut generator) = generator else {
                    let what = "this test, which is missing and has no generator that can be run";
                    return Err(reading.refusal(&input, what, "build the task first"));
                };
                generator.data.extend_from_slice(&data);
                reading.generated_test(&name, &generator, arguments)
            }
            None => return Ok(tests),
        });
    }
}

/// Generators once ran in the task's folder. They read the files that their arguments name, and
/// take examples from the statement.
fn data_of_generators(reading: &mut Reading<'_>, script: &Script) -> Result<Vec<String>> {
    let source = reading.source;
    let mut files = constraint_files(reading);
    for line in script.subtasks.iter().flat_map(|subtask| &subtask.lines) {
        if let Line::Run(_, arguments) = line {
            files.extend(arguments.iter().filter(|it| source.has(it)).cloned());
        }
    }
    for file in source.files_in("gen") {
        if reading.language_of(&file).is_some() && source.lossy_text(&file)?.contains("testo") {
            let statements = source.files_in("testo").into_iter();
            files.extend(statements.filter(|it| it.ends_with(".tex") || it.ends_with(".txt")));
        }
    }
    files.iter().try_for_each(|file| reading.copy(file))?;
    Ok(files.into_iter().unique().collect())
}

/// task-maker puts these beside its generators and validators.
fn constraint_files(reading: &Reading<'_>) -> Vec<String> {
    let mut files = Vec::from(["gen/limiti.yaml", "gen/constraints.yaml"].map(String::from));
    files.retain(|file| reading.source.has(file));
    files
}

fn from_script(
    reading: &mut Reading<'_>,
    subtasks: &[Subtask],
    mut tests: &[Test],
    scoring: Scoring,
) -> Result<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    for (subtask, number) in subtasks.iter().zip(1..) {
        let own = tests.split_off(..subtask.lines.len()).unwrap_or_default();
        let name = subtask.name.clone().unwrap_or(format!("subtask{number}"));
        let mut group = Group::new(&name, own.to_vec());
        group.points = subtask.points;
        if scoring == Scoring::Sum && subtask.points.is_some() {
            // task-maker would add the tests that it depends on to the sum.
            if !subtask.depends.is_empty() {
                let what = format!("the dependencies of {name}, whose tests add up");
                return Err(reading.refusal("gen", what, "list those tests in the subtask"));
            }
            group.scoring = scoring;
        }
        groups.push(group);
    }
    let own_tests: Vec<_> = groups.iter().map(|group| group.tests.clone()).collect();
    for index in 0..groups.len() {
        for other in needed_by(reading, subtasks, &groups, index)? {
            if other < index {
                let name = groups[other].name.clone();
                groups[index].depends.push(name);
            } else if other > index {
                // A group may depend only on earlier ones, so it repeats the tests of a later one.
                groups[index].tests.extend_from_slice(&own_tests[other]);
            }
        }
    }
    Ok(groups)
}

/// A subtask, and all those that it depends on, directly or not.
fn needed_by(
    reading: &Reading<'_>,
    subtasks: &[Subtask],
    groups: &[Group],
    index: usize,
) -> Result<BTreeSet<usize>> {
    let mut needed = BTreeSet::from([index]);
    let mut pending = vec![index];
    while let Some(next) = pending.pop() {
        for name in &subtasks[next].depends {
            let is_meant = |group: &Group| name == "*" || group.name == *name;
            if !groups.iter().any(is_meant) {
                let what = format!("the dependency on `{name}`");
                return Err(reading.refusal("gen", what, "give a subtask that name"));
            }
            let meant = groups.iter().positions(is_meant);
            pending.extend(meant.filter(|&other| needed.insert(other)));
        }
    }
    Ok(needed)
}

/// It is called with the path of the input and the number of the subtask.
fn validator(reading: &mut Reading<'_>, script: &Script, groups: &mut [Group]) -> Result<()> {
    let usual = || Some(vec![find(reading, &["gen"], &["validator", "valida"])?]);
    let Some(call) = script.validator.clone().or_else(usual) else {
        return Ok(());
    };
    let Some(mut program) = reading.jury_program(&call[0])? else {
        reading.leave_unchecked(&call[0]);
        return Ok(());
    };
    let mut words: Vec<_> = call[1..].iter().map(String::as_str).collect();
    if words.is_empty() {
        words = vec!["$INPUT", "$ST_NUM"];
    }
    if words[0] == "$INPUT" {
        words.remove(0);
        program.args = vec!["{input}".into()];
    }
    let first = usize::from(script.validator.is_none());
    for (group, number) in groups.iter_mut().zip(first..) {
        let fill = |word: &&str| {
            word.replace("$ST_NUM", &number.to_string())
                .replace("$ST_NAME", &group.name)
        };
        group.validator_args = words.iter().map(fill).collect();
    }
    program.data.extend(constraint_files(reading));
    match pass_variables(reading, script, &mut program, groups)? {
        Ok(()) => reading.problem.validators.push(program),
        Err(reason) => {
            _ = reading
                .problem
                .unchecked
                .insert(program.source, reason.into())
        }
    }
    Ok(())
}

/// Gives a validator the variables of task-maker if it may read them, or says why that cannot be done.
fn pass_variables(
    reading: &mut Reading<'_>,
    script: &Script,
    validator: &mut ProgramOutline,
    groups: &mut [Group],
) -> Result<Result<(), &'static str>> {
    let source = reading.source;
    let mut files = source.files_below(split(&validator.source).0);
    files.retain(|file| reading.language_of(file).is_some() || Reading::is_header(file));
    let texts: Vec<_> = files.iter().map(|it| source.lossy_text(it)).try_collect()?;
    if source.has(&validator.source)
        && source
            .lossy_text(&validator.source)?
            .contains("TM_TESTCASE")
    {
        return Ok(Err("it reads TM_TESTCASE, and a new input has no number"));
    }
    if !texts.iter().any(|text| text.contains("TM_SUBTASK")) {
        return Ok(Ok(()));
    }
    let variables = ("variables.sh", include_str!("variables.sh"));
    if !reading.run_under(variables, &[], validator, None) {
        return Ok(Err("it is a script that reads TM_SUBTASK"));
    }
    for (number, group) in groups.iter_mut().enumerate() {
        let name = script.subtasks.get(number).and_then(|it| it.name.as_ref());
        let words = &mut group.validator_args;
        words.push(format!("TM_SUBTASK={number}"));
        words.extend(name.map(|name| format!("TM_SUBTASK_NAME={name}")));
    }
    Ok(Ok(()))
}

/// The pairs in `att/`, which contestants download, if they are `wanted`. All other files there are attachments.
fn attached_samples(reading: &mut Reading<'_>, wanted: bool) -> Result<Vec<Test>> {
    let is_input = |file: &String| wanted && file.contains("input") && file.ends_with(".txt");
    let files = reading.source.files_in("att").into_iter();
    let (inputs, others): (Vec<_>, Vec<_>) = files.partition(is_input);
    for file in others {
        if !inputs.contains(&file.replace("output", "input")) {
            reading.attach(&file)?;
        }
    }
    let test = |it: &String| reading.stored_test(stem(it), it, &it.replace("input", "output"));
    inputs.iter().map(test).collect()
}
