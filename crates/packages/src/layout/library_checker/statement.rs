//! `task.md`, which holds an English and a Japanese statement with `@{...}` placeholders.

use crate::import::{Reading, Result};
use regex_lite::{Captures, Regex};
use std::collections::BTreeMap;
use toml::Value;

/// Each keyword in English and Japanese.
const HEADINGS: [(&str, [&str; 2]); 5] = [
    ("statement", ["Problem Statement", "問題文"]),
    ("constraints", ["Constraints", "制約"]),
    ("input", ["Input", "入力"]),
    ("output", ["Output", "出力"]),
    ("sample", ["Samples", "サンプル"]),
];

pub(super) fn read(reading: &mut Reading<'_>, params: &BTreeMap<String, Value>) -> Result<()> {
    let Some(text) = reading.statement_text("task.md")? else {
        return Ok(());
    };
    let placeholder = Regex::new(r"@\{(\w+)\.(\w+)\}").expect("the pattern is valid");
    for (index, language) in ["en", "ja"].into_iter().enumerate() {
        if index > 0 && !text.contains("@{lang.ja}") {
            continue;
        }
        let mut samples = Some("{{samples}}");
        let fill = |found: &Captures<'_>| -> String {
            let heading = HEADINGS.iter().find(|(keyword, _)| *keyword == &found[2]);
            match (&found[1], heading, params.get(&found[2])) {
                ("keyword", Some((_, words)), _) => words[index].into(),
                ("param", _, Some(Value::String(text))) => text.clone(),
                ("param", _, Some(value)) => value.to_string(),
                ("example", ..) => samples.take().unwrap_or_default().into(),
                _ => found[0].into(),
            }
        };
        let own = Reading::without_placeholders(&in_language(&text, language));
        let markdown = placeholder.replace_all(&own, fill).into_owned();
        reading.add_statement(language, markdown, "")?;
    }
    Ok(())
}

/// Leaves out what stands between the mark of another language and the next mark.
fn in_language(text: &str, language: &str) -> String {
    let mut parts = text.split("@{lang.");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for (mark, part) in parts.filter_map(|part| part.split_once('}')) {
        if mark == language || mark == "end" {
            kept += part.strip_prefix('\n').unwrap_or(part);
        }
    }
    kept
}
