//! Reads a TOML file into a type, and points at its mistakes.

use casewright_validators::{Diagnostic, did_you_mean};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

pub fn parse<T: DeserializeOwned>(source: &str) -> Result<T, Diagnostic> {
    toml::from_str(source).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let reworded = || Diagnostic::at(source, offset, reword(error.message().trim_end()));
        pasted_character(source, offset).unwrap_or_else(reworded)
    })
}

/// Text from a web page or a word processor holds characters that only look like TOML's.
fn pasted_character(source: &str, offset: usize) -> Option<Diagnostic> {
    let is_plain = |c: char| c == ' ' || c == '=' || c == '_' || c.is_ascii_alphanumeric();
    let rest = source.get(offset..)?.trim_start_matches(is_plain);
    let message = match rest.chars().next()? {
        '“' | '”' | '‘' | '’' => "this is a curly quote; type a straight one",
        c if c.is_whitespace() && !c.is_ascii() => {
            "this is a no-break or wide space; type an ordinary one"
        }
        _ => return None,
    };
    Some(Diagnostic::at(source, source.len() - rest.len(), message))
}

/// Looks at `version` first, since a later one may have keys that would otherwise be taken for mistakes.
pub fn parse_versioned<T: DeserializeOwned>(source: &str, newest: u32) -> Result<T, Diagnostic> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<Spanned<u32>>,
    }
    let header: Header = parse(source)?;
    let is_unknown = |version: &Spanned<u32>| !(1..=newest).contains(version.get_ref());
    let Some(version) = header.version.filter(is_unknown) else {
        return parse(source);
    };
    let known = match newest {
        1 => "version 1".into(),
        _ => format!("versions 1 to {newest}"),
    };
    let message = format!("this casewright reads {known}, not {version}; a newer one may");
    Err(Diagnostic::at(source, version.span().start, message))
}

/// Serde lists every alternative between backquotes; the closest one is more use.
fn reword(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split(" `").next(), quoted.next()) {
        (Some("unknown field"), Some(key)) => {
            format!("unknown key `{key}`{}", did_you_mean(key, quoted))
        }
        (Some("unknown variant"), Some(value)) => {
            format!("unknown value `{value}`{}", did_you_mean(value, quoted))
        }
        (Some("missing field"), Some(key)) => format!("the key `{key}` is missing"),
        _ => in_plain_words(message).unwrap_or_else(|| message.into()),
    }
}

/// Serde names Rust's types, where the reader knows TOML's.
fn in_plain_words(message: &str) -> Option<String> {
    let mismatch = message
        .strip_prefix("invalid type: ")
        .or(message.strip_prefix("invalid value: "))?;
    let (found, expected) = mismatch.rsplit_once(", expected ")?;
    let found = match found {
        "map" => "a table".into(),
        "sequence" => "a list".into(),
        _ => format!("the {}", found.replacen("floating point `", "number `", 1)),
    };
    let expected = match expected {
        "f64" => "a number",
        "u32" | "usize" => "a whole number from 0 up",
        "a map" => "a table such as { key = value }",
        "a sequence" => "a list in square brackets",
        _ => expected,
    };
    Some(format!("expected {expected}, found {found}"))
}
