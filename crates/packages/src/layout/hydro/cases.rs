//! Which tests a problem has: those that `config.yaml` lists, or else those that Hydro finds by name.

use super::Config;
use crate::import::{Reading, Result, file_name};
use itertools::Itertools;
use regex_lite::{Captures, Regex};
use serde::Deserialize;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Subtask {
    pub id: Option<u64>,
    #[serde(rename = "type")]
    pub rule: Option<Rule>,
    pub score: Option<f64>,
    pub time: Value,
    pub memory: Value,
    /// The subtasks that must be accepted for this one to count.
    #[serde(rename = "if")]
    pub requires: Option<Vec<u64>>,
    pub cases: Vec<Case>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Rule {
    Min,
    Max,
    Sum,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Case {
    id: Option<u64>,
    pub input: Option<String>,
    pub output: Option<String>,
    pub score: Option<f64>,
    pub time: Value,
    pub memory: Value,
}

/// In the order in which Hydro hands out points. Each has an `id`.
pub(super) fn subtasks(reading: &Reading<'_>, config: &Config) -> Result<Vec<Subtask>> {
    let mut subtasks = config.subtasks.clone().unwrap_or_default();
    if let Some(cases) = config.cases.clone().filter(|cases| !cases.is_empty()) {
        subtasks = vec![Subtask {
            rule: Some(Rule::Sum),
            cases,
            ..Subtask::default()
        }];
    }
    if subtasks.is_empty() {
        subtasks = by_name(&reading.source.files_in(config.folder()));
    }
    if subtasks.iter().any(|subtask| subtask.cases.is_empty()) {
        let remedy = "list its `cases`, or remove it";
        return Err(reading.refusal(&config.file, "a subtask without tests", remedy));
    }
    sort_by_id(&mut subtasks, |subtask| subtask.id);
    for (subtask, place) in subtasks.iter_mut().zip(1..) {
        subtask.id.get_or_insert(place);
        sort_by_id(&mut subtask.cases, |case| case.id);
    }
    Ok(subtasks)
}

fn sort_by_id<T>(items: &mut [T], id: fn(&T) -> Option<u64>) {
    if items.iter().all(|item| id(item).is_some()) {
        items.sort_by_key(id);
    }
}

/// What the name of an input says.
struct Naming {
    /// The names that its answer may have, the likeliest first.
    answers: Vec<String>,
    id: Option<u64>,
    /// `None` for a test that has points of its own.
    subtask: Option<u64>,
}

/// A pattern of names, and how to read one.
type Pattern = (&'static str, fn(&Captures<'_>) -> Naming);

/// The first under which the answer exists decides.
const PATTERNS: [Pattern; 4] = [
    (
        r"^([\w.-]*?(?:(\d*)[-_])?(\d+))\.(?:in|IN|txt|TXT|in\.txt|IN\.TXT)$",
        |name| {
            let endings = "out OUT out.txt OUT.TXT ans ANS ans.txt ANS.TXT".split(' ');
            let mut answers = also_renamed(endings.map(|it| format!("{}.{it}", &name[1])));
            if name[1].contains("input") {
                answers.push(name[1].replace("input", "output") + ".txt");
            }
            Naming {
                answers,
                id: number(name, 3),
                subtask: number(name, 2),
            }
        },
    ),
    (r"^(\D*)\.(in|IN)(\d+)$", |name| {
        let endings = match &name[2] {
            "in" => ["ou", "out"],
            _ => ["OU", "OUT"],
        };
        Naming {
            answers: also_renamed(endings.map(|it| format!("{}.{it}{}", &name[1], &name[3]))),
            id: None,
            subtask: None,
        }
    }),
    (r"^(\D*(\d+)[-_](\d+))\.(?:in|IN)$", |name| Naming {
        answers: usual_answers(&name[1]),
        id: number(name, 3),
        subtask: number(name, 2),
    }),
    (r"^((\d+)[-_].*)\.(?:in|IN)$", |name| Naming {
        answers: usual_answers(&name[1]),
        id: number(name, 2),
        subtask: None,
    }),
];

fn number(name: &Captures<'_>, group: usize) -> Option<u64> {
    name.get(group)?.as_str().parse().ok()
}

fn usual_answers(stem: &str) -> Vec<String> {
    let endings = ["out", "ans", "OUT", "ANS"];
    endings.map(|ending| format!("{stem}.{ending}")).into()
}

fn also_renamed(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let renamed = |name: &str| name.replace("input", "output").replace("INPUT", "OUTPUT");
    let both = |name: String| [name.clone(), renamed(&name)];
    names.into_iter().flat_map(both).collect()
}

fn by_name(paths: &[String]) -> Vec<Subtask> {
    let files: BTreeSet<_> = paths.iter().map(|path| file_name(path)).collect();
    let patterns = PATTERNS.map(|(text, read)| (Regex::new(text).expect("it is valid"), read));
    let mut subtasks = BTreeMap::<u64, Subtask>::new();
    for &file in &files {
        let is_answer = |name: &&String| *name != file && files.contains(name.as_str());
        let found = patterns.iter().find_map(|(pattern, read)| {
            let naming = read(&pattern.captures(file)?);
            let answer = naming.answers.iter().find(is_answer)?.clone();
            Some((naming, answer))
        });
        let Some((naming, answer)) = found else {
            continue;
        };
        let id = naming.subtask.unwrap_or(1);
        let subtask = subtasks.entry(id).or_insert_with(|| Subtask {
            id: Some(id),
            rule: Some(naming.subtask.map_or(Rule::Sum, |_| Rule::Min)),
            ..Subtask::default()
        });
        subtask.cases.push(Case {
            id: naming.id,
            input: Some(file.into()),
            output: Some(answer),
            ..Case::default()
        });
    }
    let name = |case: &Case| case.input.clone().unwrap_or_default();
    let sort = |it: &mut Subtask| it.cases.sort_by(|a, b| natord::compare(&name(a), &name(b)));
    subtasks.into_values().update(sort).collect()
}
