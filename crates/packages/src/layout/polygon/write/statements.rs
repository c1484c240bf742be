//! Each statement whole, and cut into Polygon's sections.

use super::xml::{Element, element};
use crate::export::markup::{self, Headings};
use crate::export::{Package, escape};
use crate::layout::polygon::LANGUAGES;
use anyhow::Result;
use casewright_problem::statement::{Samples, Statement};
use serde_json::{Value, json};

/// The names of Polygon's sections.
const SECTIONS: [&str; 5] = ["legend", "input", "output", "interaction", "notes"];

/// The `names` and `statements` elements.
pub(super) fn add(package: &mut Package<'_>) -> Result<[Element; 2]> {
    let (mut names, mut entries) = (Vec::new(), Vec::new());
    for statement in markup::statements(package, Samples::Omitted)? {
        let known = LANGUAGES
            .iter()
            .find(|(code, _)| *code == statement.language);
        let language = known.map_or(&*statement.language, |(_, name)| name);
        if known.is_none() {
            package.warn(format!(
                "Polygon spells out the names of languages; rename `{language}` in the package"
            ));
        }
        let path = add_one(package, &statement, language)?;
        names.push(
            element("name")
                .set("language", language)
                .set("value", &statement.title),
        );
        let entry = element("statement")
            .set("charset", "UTF-8")
            .set("language", language)
            .set("path", path);
        entries.push(entry.set("type", "application/x-tex"));
    }
    Ok([
        element("names").with(names),
        element("statements").with(entries),
    ])
}

/// The text of each of the [`SECTIONS`], as TeX. Other sections are legend before the input, and
/// notes after it.
fn split(markdown: &str) -> [String; 5] {
    let (mut parts, mut other) = ([const { String::new() }; 5], 0);
    for (heading, text) in markup::sections(markdown) {
        let body = text.split_once('\n').map_or("", |(_, body)| body);
        let (part, text) = match &*heading {
            "input" | "입력" => (1, body),
            "output" | "출력" => (2, body),
            "interaction" | "인터랙션" => (3, body),
            _ => (other, text),
        };
        other = if part == 0 { 0 } else { 4 };
        parts[part] += text;
    }
    parts.map(|part| markup::tex(&part, Headings::Bold))
}

/// Returns the path of the whole statement.
fn add_one(package: &mut Package<'_>, statement: &Statement, language: &str) -> Result<String> {
    let folders = [
        format!("statements/{language}"),
        format!("statement-sections/{language}"),
    ];
    let [whole, sections] = &folders;
    let (title, parts) = (escape::tex(&statement.title), split(&statement.markdown));
    let task = &package.problem.task;
    let mut properties = json!({
        "name": statement.title,
        "language": language,
        "timeLimit": super::milliseconds(package),
        "memoryLimit": package.problem.limits("").memory,
        "inputFile": task.input_file.as_deref().unwrap_or("stdin"),
        "outputFile": task.output_file.as_deref().unwrap_or("stdout"),
        "authorName": package.problem.credits.author.as_deref().unwrap_or_default(),
        "sampleTests": add_examples(package, &folders)?,
        "scoring": null,
        "tutorial": "",
    });
    package.add(format!("{sections}/name.tex"), format!("{title}\n"));
    for (name, text) in SECTIONS.into_iter().zip(&parts) {
        if name != "interaction" || !text.trim().is_empty() {
            package.add(format!("{sections}/{name}.tex"), text.clone());
            properties[name] = text.trim_end().into();
        }
    }
    for folder in &folders {
        markup::add_pictures(package, statement, folder)?;
    }
    package.add(
        format!("{whole}/problem-properties.json"),
        format!("{properties:#}\n"),
    );
    let path = format!("{whole}/problem.tex");
    package.add(&path, document(package, &title, &parts));
    Ok(path)
}

/// Returns them as `problem-properties.json` has them.
fn add_examples(package: &mut Package<'_>, folders: &[String]) -> Result<Vec<Value>> {
    let mut examples = Vec::new();
    for (test, number) in package.samples().into_iter().zip(1..) {
        let (input, output) = match package.dialogue(test)? {
            Some(dialogue) => (dialogue.side('<').into(), dialogue.side('>').into()),
            None => (package.suite.input(test)?, package.suite.answer(test)?),
        };
        let file = format!("example.{number:02}");
        for folder in folders {
            package.add(format!("{folder}/{file}"), input.clone());
            package.add(format!("{folder}/{file}.a"), output.clone());
        }
        examples.push(json!({
            "input": String::from_utf8_lossy(&input),
            "output": String::from_utf8_lossy(&output),
            "outputFile": format!("{file}.a"),
            "inputFile": file,
        }));
    }
    Ok(examples)
}

/// The statement in the commands of Polygon's `olymp.sty`.
fn document(package: &Package<'_>, title: &str, parts: &[String; 5]) -> String {
    let (limits, task) = (&package.problem.stated_limits, &package.problem.task);
    let seconds = if limits.time == 1.0 {
        "second"
    } else {
        "seconds"
    };
    let heading = [
        title.into(),
        escape::tex(task.input_file.as_deref().unwrap_or("standard input")),
        escape::tex(task.output_file.as_deref().unwrap_or("standard output")),
        format!("{} {seconds}", limits.time),
        format!("{} megabytes", limits.memory),
    ];
    let [legend, input, output, interaction, notes] = parts;
    let mut tex = format!("\\begin{{problem}}{{{}}}\n\n", heading.join("}{"));
    tex += &format!("{legend}\n\\InputFile\n{input}\n\\OutputFile\n{output}\n");
    if !interaction.trim().is_empty() {
        tex += &format!("\\Interaction\n{interaction}\n");
    }
    let example = |number| format!("\\exmpfile{{example.{number:02}}}{{example.{number:02}.a}}%\n");
    let examples: String = (1..=package.samples().len()).map(example).collect();
    if !examples.is_empty() {
        tex += &format!("\\Examples\n\n\\begin{{example}}\n{examples}\\end{{example}}\n\n");
    }
    if !notes.trim().is_empty() {
        tex += &format!("\\Note\n{notes}\n");
    }
    tex + "\\end{problem}\n"
}
