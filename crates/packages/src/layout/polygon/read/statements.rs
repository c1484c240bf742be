//! Titles, and statements from their sections.

use super::{Element, all};
use crate::import::{Reading, Result, file_name};
use crate::layout::polygon::LANGUAGES;

/// Each section's file, with its heading.
const SECTIONS: [(&str, &str); 6] = [
    ("legend", ""),
    ("input", "Input"),
    ("output", "Output"),
    ("interaction", "Interaction"),
    ("scoring", "Scoring"),
    ("notes", "Notes"),
];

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
        reading.add_tex_statement(code(file_name(folder)), &tex, folder)?;
        // The whole statement and the examples repeat the sections and the tests.
        let whole = source.files_below(&format!("statements/{}", file_name(folder)));
        for file in whole.iter().chain(&source.files_below(folder)) {
            source.pass_over(file);
        }
    }
    if folders.is_empty() {
        for statement in all(problem, "statements/statement") {
            if let Some(path) = statement.attribute("path").filter(|path| source.has(path)) {
                reading.keep_statement(path)?;
            }
        }
    }
    Ok(())
}
