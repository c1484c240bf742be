//! Reads a package of any of the three dialects.

mod comparison;
mod constants;
mod data;
mod generators;
mod include;
mod metadata;
mod scoring;
mod submissions;
mod validators;
mod yaml;

use super::Dialect;
use crate::import::{Reading, Result, Source, file_name};
use metadata::Metadata;

const STATEMENT_FOLDERS: [&str; 2] = ["statement", "problem_statement"];

pub(in crate::layout) fn read(reading: &mut Reading<'_>) -> Result<&'static str> {
    let metadata: Metadata = reading.source.yaml("problem.yaml")?;
    let dialect = dialect(reading, &metadata);
    metadata.carry(reading)?;
    if let Some(file) = reading.source.files_below("static_validator").first() {
        let what = "a validator of the submitted source";
        return Err(reading.refusal(file, what, "remove it"));
    }
    compile_as_problemtools(reading);
    reading.obeys_shebangs = false;
    let constants = constants::Constants::of(&metadata);
    constants.fill_programs(reading)?;
    statements(reading, &constants)?;
    let data = data::read(reading, &metadata, &constants, dialect)?;
    if !data.secret().has_tests() {
        let note = "data/secret has no tests, so only the samples are judged";
        reading.problem.notes.push(note.into());
    }
    let judge = scoring::read(reading, &data, &metadata, dialect)?;
    validators::read_input_validators(reading)?;
    validators::read_output_validator(reading, &metadata, dialect)?;
    submissions::read(reading, &metadata, dialect, judge)?;
    if !metadata.checker_gives_scores(reading) {
        reading.fold_repeated_groups();
    }
    Ok(match dialect {
        Dialect::Legacy => "kattis",
        Dialect::Of2025 => "kattis-2025",
        Dialect::Domjudge => "domjudge",
    })
}

fn compile_as_problemtools(reading: &mut Reading<'_>) {
    let no_macro = (" -DONLINE_JUDGE", "");
    let no_property = (" -DONLINE_JUDGE=true", "");
    let small_stack = ("-Xss{stack}m", "-Xss64m");
    reading.compile_with("c", &[no_macro]);
    reading.compile_with("cpp", &[no_macro, ("gnu++20", "gnu++2b")]);
    reading.compile_with("rust", &[("--edition 2024", "--edition 2021")]);
    reading.compile_with("java", &[no_property, small_stack]);
    reading.compile_with("kotlin", &[no_property, small_stack]);
}

/// Kattis demands a folder for the statement, which DOMjudge does without.
fn has_kattis_statement(source: &Source) -> bool {
    let mut folders = STATEMENT_FOLDERS.iter();
    folders.any(|folder| !source.entries_in(folder).is_empty())
}

fn dialect(reading: &Reading<'_>, metadata: &Metadata) -> Dialect {
    let source = reading.source;
    if !metadata.is_legacy() {
        Dialect::Of2025
    } else if source.has(metadata::INI) || !has_kattis_statement(source) {
        Dialect::Domjudge
    } else {
        Dialect::Legacy
    }
}

fn statements(reading: &mut Reading<'_>, constants: &constants::Constants) -> Result<()> {
    for folder in STATEMENT_FOLDERS.into_iter().chain([""]) {
        for file in reading.source.files_in(folder) {
            let parts: Vec<_> = file_name(&file).split('.').collect();
            let (language, ending) = match parts[..] {
                ["problem", ending] => ("en", ending),
                ["problem", language, ending] => (language, ending),
                _ => continue,
            };
            if ["pdf", "html", "txt"].contains(&ending) {
                reading.keep_statement(&file)?;
            }
            if !["tex", "md"].contains(&ending) {
                continue;
            }
            let Some(text) = reading.statement_text(&file)? else {
                continue;
            };
            let text = constants.fill(&text);
            if ending == "tex" {
                reading.add_tex_statement(language, &text, folder)?;
            } else {
                let text = text
                    .replace("{{nextsample}}", "")
                    .replace("{{remainingsamples}}", "");
                reading.add_markdown_statement(language, &text, folder)?;
            }
        }
    }
    Ok(())
}
