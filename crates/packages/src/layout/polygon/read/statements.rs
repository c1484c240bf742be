//! Titles, and statements from their sections or, in old packages, from one `problem.tex`.

use super::{Element, all};
use crate::import::{Content, Group, Input, Reading, Result, file_name};
use crate::layout::polygon::LANGUAGES;
use casewright_problem::names::Name;
use casewright_problem::statement::sample_files;
use regex_lite::Regex;

/// Each section's file, with its heading.
const SECTIONS: [(&str, &str); 6] = [
    ("legend", ""),
    ("input", "Input"),
    ("output", "Output"),
    ("interaction", "Interaction"),
    ("scoring", "Scoring"),
    ("notes", "Notes"),
];

/// The frame of a whole statement, whose arguments repeat the title and the limits.
const FRAME: &str =
    r"\\begin\{problem\}([ \t]*\n?[ \t]*\{([^{}]|\{[^{}]*\})*\}){1,6}|\\end\{problem\}";
const EXAMPLES: &str = r"(?s)(\\Examples?\s*)?\\begin\{example\}.*\\end\{example\}";
const EXAMPLE: &str = r"\\exmp\{\n?([^{}]*)\}\s*\{\n?([^{}]*)\}";

/// An input and an output, as the statement shows them.
type Example = [String; 2];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is a constant")
}

fn code(language: &str) -> &str {
    let known = LANGUAGES.iter().find(|(_, name)| *name == language);
    known.map_or(language, |(code, _)| code)
}

pub(super) fn read(reading: &mut Reading<'_>, problem: Element<'_>) -> Result<()> {
    let source = reading.source;
    for name in all(problem, "names/name") {
        if let Some((language, title)) = name.attribute("language").zip(name.attribute("value")) {
            let titles = &mut reading.problem.title;
            titles.insert(code(language).into(), title.into());
        }
    }
    let folders = source.folders_in("statement-sections");
    for folder in &folders {
        let mut tex = String::new();
        for (section, heading) in SECTIONS {
            // Polygon prints the samples here, and the notes refer to them.
            if section == "notes" {
                tex += "\n\\remainingsamples\n";
            }
            let text = reading.statement_text(&format!("{folder}/{section}.tex"))?;
            match text.filter(|text| !text.trim().is_empty()) {
                Some(text) if heading.is_empty() => tex += &text,
                Some(text) => tex += &format!("\n\\section{{{heading}}}\n{text}"),
                None => {}
            }
        }
        add(reading, &tex, folder, example_files(reading, folder)?)?;
        // The whole statement and the examples repeat the sections and the tests.
        let whole = source.files_below(&format!("statements/{}", file_name(folder)));
        for file in whole.iter().chain(&source.files_below(folder)) {
            source.pass_over(file);
        }
    }
    if !folders.is_empty() {
        return Ok(());
    }
    let statements = all(problem, "statements/statement");
    let mut others: Vec<_> = statements
        .iter()
        .filter_map(|it| it.attribute("path"))
        .collect();
    for folder in source.folders_in("statements") {
        if let Some(tex) = reading.statement_text(&format!("{folder}/problem.tex"))? {
            add_whole(reading, &tex, &folder)?;
            others.retain(|path| !path.contains(&format!("/{}/", file_name(&folder))));
        }
    }
    others.retain(|path| source.has(path));
    others.iter().try_for_each(|it| reading.keep_statement(it))
}

fn add_whole(reading: &mut Reading<'_>, tex: &str, folder: &str) -> Result<()> {
    let mut tex = pattern(FRAME).replace_all(tex, "").into_owned();
    let mut examples = example_files(reading, folder)?;
    if examples.is_empty() {
        let written = pattern(EXAMPLE);
        let pairs = written.captures_iter(&tex);
        examples = pairs.map(|it| [it[1].into(), it[2].into()]).collect();
    }
    // Examples with braces of their own are left to the converter.
    if examples.len() == tex.matches("\\exmp").count() {
        tex = pattern(EXAMPLES).replace(&tex, "\\remainingsamples").into();
    }
    add(reading, &tex, folder, examples)
}

/// `example.01`, `example.01.a` and so on.
fn example_files(reading: &Reading<'_>, folder: &str) -> Result<Vec<Example>> {
    let source = reading.source;
    let inputs = (1..).map(|number| format!("{folder}/example.{number:02}"));
    let inputs = inputs.take_while(|it| source.has(it) && source.has(&format!("{it}.a")));
    let text = |file: String| source.lossy_text(&file).map(|it| it.replace("\r\n", "\n"));
    inputs
        .map(|it| Ok([text(it.clone())?, text(it + ".a")?]))
        .collect()
}

/// Examples that are not simply the sample tests, such as a dialogue, are written out.
fn add(reading: &mut Reading<'_>, tex: &str, folder: &str, examples: Vec<Example>) -> Result<()> {
    let language = code(file_name(folder));
    reading.add_tex_statement(language, tex, folder)?;
    if examples.is_empty() || are_the_samples(reading, &examples)? {
        return Ok(());
    }
    let file = format!("statement.{}.md", Name::like(language));
    let blocks = Reading::without_placeholders(&sample_files(&examples, language));
    if let Some(Content::Made(bytes)) = reading.problem.files.get_mut(&file) {
        let markdown = String::from_utf8_lossy(bytes).replace("{{samples}}", &blocks);
        *bytes = markdown.into_bytes();
    }
    Ok(())
}

fn are_the_samples(reading: &Reading<'_>, examples: &[Example]) -> Result<bool> {
    let groups = &reading.problem.groups;
    let samples = groups.iter().find(|group| group.name == Group::SAMPLES);
    let samples = samples.map_or(&[][..], |group| &group.tests);
    let mut are_same = samples.len() == examples.len() && reading.problem.interactor.is_none();
    for (test, shown) in samples.iter().zip(examples) {
        let Input::Stored {
            input,
            answer: Some(answer),
        } = &test.input
        else {
            return Ok(false);
        };
        for (content, shown) in [input, answer].into_iter().zip(shown) {
            let stored = reading.source.read(content, &test.name)?;
            let stored = String::from_utf8_lossy(&stored);
            are_same &= stored.split_whitespace().eq(shown.split_whitespace());
        }
    }
    Ok(are_same)
}
