//! Each statement whole, and cut into Polygon's sections.

use super::xml::{Element, element};
use crate::export::markup::{self, Tex};
use crate::export::{Package, escape};
use crate::layout::polygon::LANGUAGES;
use anyhow::Result;
use casewright_problem::statement::document::{Block, plain_text};
use casewright_problem::statement::{Samples, Statement};
use serde_json::{Value, json};

/// The names of Polygon's sections.
const SECTIONS: [&str; 5] = ["legend", "input", "output", "interaction", "notes"];
const LEGEND: usize = 0;
const NOTES: usize = 4;

/// The `names` and `statements` elements.
pub(super) fn add(package: &mut Package<'_>) -> Result<[Element; 2]> {
    let mut names = element("names");
    let mut entries = element("statements");
    for statement in markup::statements(package, Samples::Omitted)? {
        let known = LANGUAGES.iter().find(|it| it.0 == statement.language);
        let language = known.map_or(&*statement.language, |(_, name)| name);
        if known.is_none() {
            package.warn(format!(
                "Polygon spells out the names of languages; rename `{language}` in the package"
            ));
        }
        let path = add_one(package, &statement, language)?;
        let name = element("name").set("language", language);
        names = names.with([name.set("value", &statement.title)]);
        let entry = element("statement")
            .set("charset", "UTF-8")
            .set("language", language)
            .set("path", path);
        entries = entries.with([entry.set("type", "application/x-tex")]);
    }
    Ok([names, entries])
}

/// The blocks of each of the [`SECTIONS`]. Other sections are legend before the input, and notes after it.
fn split(blocks: &[Block]) -> [Vec<&Block>; 5] {
    let mut parts = [const { Vec::new() }; 5];
    let mut part = LEGEND;
    for block in blocks {
        if let Block::Heading { level: 2, words } = block {
            let own = match plain_text(words).trim().to_lowercase().as_str() {
                "input" | "입력" => Some(1),
                "output" | "출력" => Some(2),
                "interaction" | "인터랙션" => Some(3),
                _ => None,
            };
            // Polygon prints the headings of its own sections.
            if let Some(own) = own {
                part = own;
                continue;
            }
            if part != LEGEND {
                part = NOTES;
            }
        }
        parts[part].push(block);
    }
    parts
}

/// Returns the path of the whole statement.
fn add_one(package: &mut Package<'_>, statement: &Statement, language: &str) -> Result<String> {
    let whole = format!("statements/{language}");
    let sections = format!("statement-sections/{language}");
    let folders = [&*whole, &*sections];
    let title = escape::tex(&statement.title);
    let mut parts = [const { String::new() }; 5];
    for (part, blocks) in parts.iter_mut().zip(split(&statement.blocks)) {
        *part = Tex::Polygon.write(package, statement, blocks, &folders)?;
    }
    let [input_file, output_file] = package.task.judged_files();
    let mut properties = json!({
        "name": statement.title,
        "language": language,
        "timeLimit": super::milliseconds(package),
        "memoryLimit": package.problem.limits("").memory,
        "inputFile": input_file.unwrap_or("stdin"),
        "outputFile": output_file.unwrap_or("stdout"),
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
    let properties = format!("{properties:#}\n");
    package.add(format!("{whole}/problem-properties.json"), properties);
    let path = format!("{whole}/problem.tex");
    package.add(&path, document(package, &title, &parts));
    Ok(path)
}

/// Returns them as `problem-properties.json` has them.
fn add_examples(package: &mut Package<'_>, folders: &[&str]) -> Result<Vec<Value>> {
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
    let limits = &package.problem.stated_limits;
    let [input_file, output_file] = package.task.judged_files();
    let plural = if limits.time == 1.0 { "" } else { "s" };
    let heading = [
        title.into(),
        escape::tex(input_file.unwrap_or("standard input")),
        escape::tex(output_file.unwrap_or("standard output")),
        format!("{} second{plural}", limits.time),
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
