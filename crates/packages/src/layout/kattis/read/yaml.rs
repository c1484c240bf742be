//! Values that the versions of the format write in several ways.

use serde_json::Value;

/// A scalar as text.
pub(super) fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// A list, or words with spaces between them.
pub(super) fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().filter_map(text).collect(),
        _ => {
            let text = text(value).unwrap_or_default();
            text.split_whitespace().map(String::from).collect()
        }
    }
}

pub(super) fn number(value: &Value) -> Option<f64> {
    let number: f64 = text(value)?.trim().parse().ok()?;
    number.is_finite().then_some(number)
}

/// People or sources: a name, a table with `name` or `authors`, or a list of those.
pub(super) fn names(value: &Value) -> Option<String> {
    match value {
        Value::Array(items) => {
            let names: Vec<_> = items.iter().filter_map(names).collect();
            (!names.is_empty()).then(|| names.join(", "))
        }
        Value::Object(table) => names(table.get("name").or(table.get("authors"))?),
        _ => text(value).filter(|name| !name.is_empty()),
    }
}

/// What is wrong with a value that has a word outside `known`. Passing over it would change scores.
pub(super) fn unknown_word(key: &str, value: &Value, known: &[&str]) -> Option<String> {
    let mut words = words(value).into_iter();
    let word = words.find(|word| !known.contains(&word.as_str()))?;
    let known = known.join(", ");
    Some(format!("`{key}` has {word:?}, which is none of: {known}"))
}
