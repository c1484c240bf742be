//! Statements, with their limits and samples filled in from the format and the suite so that they cannot drift.

use crate::jury::Jury;
use crate::problem::{Points, Problem};
use crate::suite::Suite;
use anyhow::Result;
use casewright_validators::tree::{Graph, Item, Order, Require};
use casewright_validators::{Diagnostic, Format, did_you_mean};
use std::collections::BTreeMap;

pub(crate) struct Statement {
    /// A code such as `en`.
    pub(crate) language: String,
    pub(crate) title: String,
    /// Without the title.
    pub(crate) markdown: String,
}

/// What becomes of `{{samples}}`.
#[derive(Clone, Copy)]
pub(crate) enum Samples<'a> {
    From(&'a Jury<'a>, &'a Suite),
    /// For judges that show the samples themselves. A heading just above the placeholder goes with it.
    Omitted,
}

/// Every `statement.LANGUAGE.md` of the problem, English first.
pub(crate) fn statements(problem: &Problem, samples: Samples<'_>) -> Result<Vec<Statement>> {
    let mut found = Vec::new();
    for file in problem.folder.list() {
        let Some(language) = file
            .strip_prefix("statement.")
            .and_then(|rest| rest.strip_suffix(".md"))
        else {
            continue;
        };
        let text = problem.folder.text(&file)?.replace("\r\n", "\n");
        let markdown = fill(&text, &placeholders(problem, language, samples)?)
            .map_err(|mistake| mistake.in_file(problem.folder.show(&file)))?;
        found.push(Statement {
            language: language.into(),
            title: problem.title(language).into(),
            markdown,
        });
    }
    found.sort_by_key(|statement| statement.language != "en");
    Ok(found)
}

/// Only a name between the braces makes a placeholder, so `\frac{{a+b}}{2}` and `{{1, 2}}` stay as they are.
fn fill(text: &str, values: &BTreeMap<String, String>) -> Result<String, Diagnostic> {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("{{") {
        filled += before;
        let is_name = |name: &str| {
            name.starts_with(char::is_alphabetic)
                && name
                    .chars()
                    .all(|c| c.is_alphanumeric() || "._-".contains(c))
        };
        let Some((name, after)) = after
            .split_once("}}")
            .map(|(name, after)| (name.trim(), after))
            .filter(|(name, _)| is_name(name))
        else {
            (filled, rest) = (filled + "{{", after);
            continue;
        };
        let value = values.get(name).ok_or_else(|| {
            let advice = did_you_mean(name, values.keys().map(String::as_str));
            Diagnostic::at(
                text,
                text.len() - rest.len() + before.len(),
                format!("there is no placeholder `{name}`{advice}"),
            )
        })?;
        let last_line = filled.trim_end().rfind('\n').map_or(0, |end| end + 1);
        // The heading stays if notes on the samples follow.
        let notes = after.trim_start().starts_with(|c| c != '#');
        if name == "samples" && value.is_empty() && filled[last_line..].starts_with('#') && !notes {
            filled.truncate(last_line);
        }
        (filled, rest) = (filled + value, after);
    }
    Ok(filled + rest)
}

fn placeholders(
    problem: &Problem,
    language: &str,
    samples: Samples<'_>,
) -> Result<BTreeMap<String, String>> {
    let korean = language == "ko";
    let limits = &problem.stated_limits;
    let seconds = match limits.time {
        time if korean => format!("{time}초"),
        1.0 => "1 second".into(),
        time => format!("{time} seconds"),
    };
    let mut values = BTreeMap::from([
        ("time_limit".into(), seconds),
        ("memory_limit".into(), format!("{} MB", limits.memory)),
        (
            "samples".into(),
            if let Samples::From(jury, suite) = samples {
                sample_blocks(jury, suite, korean)?
            } else {
                String::new()
            },
        ),
        ("subtasks".into(), subtask_list(problem, korean)),
    ]);
    let Some(format) = &problem.format else {
        return Ok(values);
    };
    values.insert("limits".into(), limit_list(format, korean));
    for variable in format.variables() {
        let ends = [
            ("min", Some(&variable.low)),
            ("max", Some(&variable.high)),
            ("total", variable.total.as_ref()),
        ];
        for (end, formula) in ends
            .into_iter()
            .filter_map(|(end, formula)| Some((end, formula?)))
        {
            values
                .entry(format!("{}.{end}", variable.name))
                .or_insert_with(|| escape(&variable.bound_text(formula)));
        }
    }
    Ok(values)
}

/// Keeps the signs of a formula from being read as Markdown.
fn escape(text: &str) -> String {
    text.chars()
        .flat_map(|c| ["\\`*_[]<>$".contains(c).then_some('\\'), Some(c)])
        .flatten()
        .collect()
}

/// Bounds, and every other guarantee that can be put in few words. A rule with a fold is left to the prose.
fn limit_list(format: &Format, korean: bool) -> String {
    let mut lines: Vec<String> = Vec::new();
    let mut add = |wanted: bool, english: String, translated: String| {
        let line = format!("- {}", escape(if korean { &translated } else { &english }));
        lines.extend((wanted && !lines.contains(&line)).then_some(line));
    };
    for item in format.items() {
        for variable in item.variables() {
            let (name, alphabet, decimals) = (
                &variable.name,
                variable.alphabet_text(),
                variable.kind.decimals(),
            );
            let (word, order) = (!alphabet.is_empty(), variable.order);
            let total = variable
                .total
                .as_ref()
                .map(|total| variable.bound_text(total))
                .unwrap_or_default();
            let size = if word {
                format!("|{name}|")
            } else {
                name.clone()
            };
            add(true, variable.limits(), variable.limits());
            add(
                word,
                format!("{name} consists of {alphabet}"),
                format!("{name}의 문자: {alphabet}"),
            );
            add(
                decimals > 0,
                format!("{name} has at most {decimals} decimals"),
                format!("{name}: 소수점 아래 최대 {decimals}자리"),
            );
            add(
                variable.distinct,
                format!("the values of {name} are distinct"),
                format!("{name}의 값은 서로 다르다"),
            );
            add(
                order == Some(Order::Ascending),
                format!("{name} is in ascending order"),
                format!("{name}: 오름차순"),
            );
            add(
                order == Some(Order::Descending),
                format!("{name} is in descending order"),
                format!("{name}: 내림차순"),
            );
            add(
                !total.is_empty(),
                format!("the sum of {size} in one input ≤ {total}"),
                format!("한 입력에서 {size}의 합 ≤ {total}"),
            );
        }
        match item {
            Item::Table(table) => {
                let (name, graph) = (&format.names[table.slot], table.graph.unwrap_or_default());
                let tree = graph == Graph::TREE;
                add(
                    table.distinct,
                    format!("the rows of {name} are distinct"),
                    format!("{name}의 행은 서로 다르다"),
                );
                add(
                    tree,
                    "the edges form a tree".into(),
                    "간선은 트리를 이룬다".into(),
                );
                add(
                    graph.simple && !tree,
                    "there are no loops or repeated edges".into(),
                    "루프와 중복 간선은 없다".into(),
                );
                add(
                    graph.connected && !tree,
                    "the graph is connected".into(),
                    "그래프는 연결되어 있다".into(),
                );
                add(
                    graph.acyclic && !tree,
                    "the graph has no cycle".into(),
                    "그래프에 사이클은 없다".into(),
                );
            }
            Item::Require(Require { condition, .. }) => add(
                !condition.text.contains(':'),
                signs(&condition.text),
                signs(&condition.text),
            ),
            _ => {}
        }
    }
    lines.join("\n")
}

/// A condition in the signs of mathematics.
fn signs(condition: &str) -> String {
    condition
        .replace("<=", "≤")
        .replace(">=", "≥")
        .replace("==", "=")
        .replace("!=", "≠")
}

fn subtask_list(problem: &Problem, korean: bool) -> String {
    let subtasks = problem
        .groups
        .iter()
        .filter_map(|group| Some((group, group.points?)))
        .zip(1..);
    let line = |((group, points), number): ((&crate::problem::Group, Points), usize)| {
        let constraints = signs(&group.constraints.join(", "));
        let none = if korean {
            "추가 제한 없음"
        } else {
            "no further limits"
        };
        let constraints = if constraints.is_empty() {
            none.into()
        } else {
            escape(&constraints)
        };
        format!(
            "{number}. ({points}{}) {constraints}",
            if korean { "점" } else { " points" }
        )
    };
    subtasks.map(line).collect::<Vec<_>>().join("\n")
}

fn sample_blocks(jury: &Jury<'_>, suite: &Suite, korean: bool) -> Result<String> {
    let samples = (0..suite.len()).filter(|&test| jury.problem.group_of(test).is_sample());
    let [input, output, dialogue, legend] = if korean {
        [
            "예제 입력",
            "예제 출력",
            "예제 대화",
            "`<`는 읽는 줄, `>`는 출력하는 줄",
        ]
    } else {
        [
            "Sample input",
            "Sample output",
            "Sample dialogue",
            "your program reads the lines after `<` and writes those after `>`",
        ]
    };
    let mut blocks = Vec::new();
    for (test, number) in samples.zip(1..) {
        if let Some(text) = suite.dialogue(jury, test)? {
            blocks.push(format!(
                "**{dialogue} {number}** ({legend})\n\n{}",
                fenced(&text)
            ));
            continue;
        }
        for (label, bytes) in [(input, suite.input(test)?), (output, suite.answer(test)?)] {
            let text = fenced(&String::from_utf8_lossy(&bytes));
            blocks.push(format!("**{label} {number}**\n\n{text}"));
        }
    }
    Ok(blocks.join("\n\n"))
}

/// A block of code, with a fence that is longer than any run of backquotes in it.
fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{}\n{fence}", text.trim_end_matches('\n'))
}
