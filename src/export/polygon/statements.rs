//! Each statement whole, and cut into Polygon's sections.

use crate::export::escape;
use crate::export::markup::{self, Headings};
use crate::export::package::Package;
use crate::export::xml::{Element, element};
use crate::statement::{Samples, Statement};
use anyhow::Result;

const LANGUAGES: [(&str, &str); 10] = [
    ("de", "german"),
    ("en", "english"),
    ("es", "spanish"),
    ("fr", "french"),
    ("ja", "japanese"),
    ("ko", "korean"),
    ("pt", "portuguese"),
    ("ru", "russian"),
    ("uk", "ukrainian"),
    ("zh", "chinese"),
];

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

/// The legend, input, output and notes, as TeX. Other sections are legend before the input, and notes after it.
fn split(markdown: &str) -> [String; 4] {
    let (mut parts, mut other) = ([const { String::new() }; 4], 0);
    for (heading, text) in markup::sections(markdown) {
        let body = text.split_once('\n').map_or("", |(_, body)| body);
        let (part, text) = match &*heading {
            "input" | "입력" => (1, body),
            "output" | "출력" => (2, body),
            _ => (other, text),
        };
        other = if part == 0 { 0 } else { 3 };
        parts[part] += text;
    }
    parts.map(|part| markup::tex(&part, Headings::Bold))
}

fn add_one(package: &mut Package<'_>, statement: &Statement, language: &str) -> Result<String> {
    let (whole, sections) = (
        format!("statements/{language}"),
        format!("statement-sections/{language}"),
    );
    let (title, parts) = (escape::tex(&statement.title), split(&statement.markdown));
    package.add(format!("{sections}/name.tex"), format!("{title}\n"));
    for (name, text) in ["legend", "input", "output", "notes"]
        .into_iter()
        .zip(&parts)
    {
        package.add(format!("{sections}/{name}.tex"), text.clone());
    }
    let samples: Vec<_> = (0..package.suite.len())
        .filter(|&test| package.is_sample(test))
        .collect();
    let mut examples = String::new();
    for (test, number) in samples.into_iter().zip(1..) {
        let file = format!("example.{number:02}");
        for folder in [&whole, &sections] {
            package.add_test(
                test,
                format!("{folder}/{file}"),
                format!("{folder}/{file}.a"),
            );
        }
        examples += &format!("\\exmpfile{{{file}}}{{{file}.a}}%\n");
    }
    [&whole, &sections]
        .into_iter()
        .try_for_each(|folder| markup::add_pictures(package, statement, folder))?;
    let ([legend, input, output, notes], limits) = (parts, &package.problem.stated_limits);
    let (time, memory) = (limits.time, limits.memory);
    let seconds = if time == 1.0 { "second" } else { "seconds" };
    let mut tex = format!(
        "\\begin{{problem}}{{{title}}}{{standard input}}{{standard output}}\
         {{{time} {seconds}}}{{{memory} megabytes}}\n\n\
         {legend}\n\\InputFile\n{input}\n\\OutputFile\n{output}\n"
    );
    tex.extend(
        (!examples.is_empty())
            .then(|| format!("\\Examples\n\n\\begin{{example}}\n{examples}\\end{{example}}\n\n")),
    );
    tex.extend((!notes.trim().is_empty()).then(|| format!("\\Note\n{notes}\n")));
    let path = format!("{whole}/problem.tex");
    package.add(&path, tex + "\\end{problem}\n");
    Ok(path)
}
