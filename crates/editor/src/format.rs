//! Help with the text of a format.

use crate::document::is_in_word;
use crate::{Completion, example};
use casewright_generators::Generator;
use casewright_validators::{Diagnostic, InputFormat, KEYWORDS, MAX_BLOCKS};
use itertools::Itertools;

#[derive(Clone, Copy)]
pub(crate) enum Severity {
    Error = 1,
    Warning = 2,
}

pub(crate) fn diagnostics(text: &str) -> Vec<(Severity, Diagnostic)> {
    match InputFormat::parse(text) {
        Ok(format) => {
            let warnings = format.warnings().iter().cloned();
            warnings.map(|it| (Severity::Warning, it)).collect()
        }
        Err(mistake) => vec![(Severity::Error, mistake)],
    }
}

/// The keywords, and the names that the lines above `line` declare. The line itself is unfinished.
pub(crate) fn completions(text: &str, line: usize) -> Vec<Completion> {
    let keywords = KEYWORDS.iter().map(|keyword| Completion {
        word: keyword.word.into(),
        detail: keyword.meaning.into(),
    });
    let name = |word: String| Completion {
        word,
        detail: "A name in this format".into(),
    };
    let names = declared_above(text, line).into_iter().unique().map(name);
    names.chain(keywords).collect()
}

fn declared_above(text: &str, line: usize) -> Vec<String> {
    let above = text.lines().take(line).join("\n");
    // A block that has only just been opened still lacks a statement.
    let closed =
        |open: usize| InputFormat::parse(&format!("{above}\nline \"x\"{}", "}".repeat(open))).ok();
    let Some(format) = (0..=MAX_BLOCKS).find_map(closed) else {
        return Vec::new();
    };
    let constants = format.constants.iter().map(|it| it.name.clone());
    let variables = format.variables().into_iter().map(|it| it.name.clone());
    constants.chain(variables).collect()
}

/// In Markdown: what the word under the cursor means or lets a recipe set, and then an example.
pub(crate) fn hover(text: &str, (before, after): (&str, &str)) -> Option<String> {
    let start = before.rsplit(|it| !is_in_word(it)).next()?;
    let word = format!("{start}{}", after.split(|it| !is_in_word(it)).next()?);
    let format = InputFormat::parse(text).ok();
    let mut parameters = format.as_ref().map_or(Vec::new(), Generator::parameters);
    parameters.retain(|(key, _)| key.split('.').next() == Some(&word));

    let mut parts = Vec::new();
    if !parameters.is_empty() {
        let lines = parameters
            .iter()
            .map(|(key, values)| format!("- `{key}`: `{values}`"));
        parts.push(format!("A recipe can set:\n\n{}", lines.format("\n")));
    } else if let Some(keyword) = KEYWORDS.iter().find(|it| it.word == word) {
        parts.push(format!("`{word}`: {}", keyword.meaning));
    }
    parts.extend(format.as_ref().map(example::of_format));
    (!parts.is_empty()).then(|| parts.join("\n\n"))
}
