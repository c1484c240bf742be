//! Guesses from a source's text which other files it needs. Guessing too many does no harm.

use regex_lite::Regex;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

pub(super) const HEADERS: [&str; 5] = ["h", "hh", "hpp", "hxx", "h++"];
const OTHER_CODE: [&str; 16] = [
    "inc", "inl", "ipp", "tpp", "tcc", "txx", "ixx", "def", "c", "cc", "cpp", "cxx", "c++", "rs",
    "py", "java",
];

macro_rules! patterns {
    ($($name:ident = $text:literal;)+) => {$(
        static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($text).expect("the pattern is a constant"));
    )+};
}

patterns! {
    // Any directive counts, for the sake of `#define HEADER "x.h"` and `__has_include`.
    C_INCLUDE = r#"(?m)^\s*#\s*(?:include|define|if|elif)[^"<\n]*["<]([^">\n]+)[">]"#;
    RUST_PATH = r#"(?:#\[path\s*=|include!\()\s*"([^"\n]+)""#;
    RUST_MODULE = r"\bmod\s+(\w+)\s*;";
    PYTHON_IMPORT = r"(?:\bfrom\s+([\w.]+)\s+)?\bimport\b\s*(\([^)]*\)|(?:\\\r?\n|[^\n;#])*)";
    JAVA_PROSE = r#"(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*""#;
    JAVA_NAME = r"\b((?:[a-z]\w*\.)*[A-Z]\w*)";
    JAVA_TYPE = r"\b(?:class|interface|enum|record)\s+(\w+)";
}

pub(super) fn ending(file: &str) -> String {
    let ending = Path::new(file).extension().unwrap_or_default();
    ending.to_string_lossy().to_lowercase()
}

/// Only source code is followed, so that a solution cannot include an answer that lies beside it.
/// Libraries leave the ending off their headers, and Polygon leaves it off its numbered tests.
pub fn is_code(file: &str) -> bool {
    match &*ending(file) {
        "" => !file.ends_with(|last: char| last.is_ascii_digit()),
        ending => HEADERS.contains(&ending) || OTHER_CODE.contains(&ending),
    }
}

pub(super) fn is_python(file: &str) -> bool {
    ["py", "py2", "pypy"].contains(&&*ending(file))
}

/// The relative paths that `text`, the contents of `file`, may mean.
pub(super) fn wanted_by(file: &str, text: &str) -> BTreeSet<String> {
    match &*ending(file) {
        "rs" => rust(file, text),
        "java" => java(text),
        _ if is_python(file) => python(text),
        _ => captures(&C_INCLUDE, text).map(String::from).collect(),
    }
}

fn captures<'a>(regex: &'a Regex, text: &'a str) -> impl Iterator<Item = &'a str> {
    let matches = regex.captures_iter(text);
    matches.filter_map(|found| Some(found.get(1)?.as_str()))
}

fn rust(file: &str, text: &str) -> BTreeSet<String> {
    let own = Path::new(file).file_stem().unwrap_or_default().display();
    let mut files: BTreeSet<_> = captures(&RUST_PATH, text).map(String::from).collect();
    for name in captures(&RUST_MODULE, text) {
        files.extend([
            format!("{name}.rs"),
            format!("{name}/mod.rs"),
            format!("{own}/{name}.rs"),
        ]);
    }
    files
}

/// Java names no files: a class that is used and not declared may have one.
fn java(text: &str) -> BTreeSet<String> {
    let text = &JAVA_PROSE.replace_all(text, " ");
    let declared: BTreeSet<_> = captures(&JAVA_TYPE, text).collect();
    let used = captures(&JAVA_NAME, text).filter(|name| !declared.contains(name));
    used.map(|name| name.replace('.', "/") + ".java").collect()
}

/// A name after `from x import` may be a module too, and every package on the way is loaded.
fn python(text: &str) -> BTreeSet<String> {
    let mut files = BTreeSet::new();
    for statement in PYTHON_IMPORT.captures_iter(text) {
        let package = statement.get(1).map_or("", |package| package.as_str());
        let dots = package.len() - package.trim_start_matches('.').len();
        let names = statement[2].replace(['(', ')', '\\'], " ");
        let names = names
            .split(',')
            .filter_map(|name| name.split_whitespace().next());
        for name in names {
            let mut path = "../".repeat(dots.saturating_sub(1));
            let parts = package.split('.').chain(name.split('.'));
            for part in parts.filter(|part| !part.is_empty()) {
                path += part;
                files.extend([format!("{path}.py"), format!("{path}/__init__.py")]);
                path.push('/');
            }
        }
    }
    files
}
