//! A problem as Hydro exports it, or only its `testdata/`. It is only read.

mod cases;
mod programs;
mod subtasks;

use crate::import::{Reading, Result, Source, stem};
use casewright_run::program::{resolve, split};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use std::collections::BTreeMap;

const ABOUT: &str = "problem.yaml";
const ATTACHMENTS: &str = "additional_file";
/// In MB.
const OUTPUT_LIMIT: f64 = 32.0;
/// The entries of Hydro's table of languages that ours stand for, with their usual time factors.
const LANGUAGES: [(&str, &str, f64); 7] = [
    ("c", "c", 1.0),
    ("cpp", "cc.cc20o2", 1.0),
    ("rust", "rs", 1.0),
    ("java", "java", 2.0),
    ("kotlin", "kt.jvm", 2.0),
    ("python", "py.py3", 1.0),
    ("pypy", "py.pypy3", 1.0),
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct About {
    pid: Option<String>,
    title: Option<String>,
}

/// `config.yaml`
#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    /// Where it lies. Its paths start in the same folder.
    #[serde(skip)]
    file: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    time: Value,
    memory: Value,
    time_limit_rate: Option<BTreeMap<String, f64>>,
    memory_limit_rate: Option<BTreeMap<String, f64>>,
    filename: Option<String>,
    checker_type: Option<String>,
    checker: Option<programs::Named>,
    interactor: Option<programs::Named>,
    validator: Option<programs::Named>,
    multi_pass: Option<u32>,
    user_extra_files: Option<Vec<String>>,
    judge_extra_files: Option<Vec<String>>,
    redirect: Option<String>,
    langs: Option<Vec<String>>,
    cases: Option<Vec<cases::Case>>,
    subtasks: Option<Vec<cases::Subtask>>,
}

impl Config {
    fn folder(&self) -> &str {
        split(&self.file).0
    }

    fn path(&self, name: &str) -> String {
        resolve(self.folder(), name).unwrap_or_else(|| name.into())
    }
}

/// Kattis has a `problem.yaml` too, and other tools have a `config.yaml`.
pub(super) fn is_package(source: &Source) -> bool {
    const KEYS: [&str; 6] = [
        "time",
        "memory",
        "cases",
        "subtasks",
        "checker_type",
        "type",
    ];
    if source.has(ABOUT) {
        let has_folder = |name| !source.files_below(name).is_empty();
        return has_folder("testdata") && !has_folder("data");
    }
    let keys = source.yaml::<BTreeMap<String, IgnoredAny>>("config.yaml");
    let has_keys = keys.is_ok_and(|keys| KEYS.iter().any(|key| keys.contains_key(*key)));
    has_keys || source.has("testdata/config.yaml")
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<&'static str> {
    let source = reading.source;
    let config = read_config(reading)?;
    let kind = config.kind.as_deref().unwrap_or("default");
    if !["default", "interactive"].contains(&kind) {
        let what = format!("Hydro's type {kind}");
        return Err(reading.refusal(&config.file, what, "make it default or interactive"));
    }
    if let Some(other) = config.redirect.as_ref().filter(|it| !it.is_empty()) {
        let what = format!("the tests of the problem {other}");
        return Err(reading.refusal(&config.file, what, "import that one"));
    }
    languages(reading, &config)?;
    let checking = programs::read(reading, &config, kind == "interactive")?;
    subtasks::read(reading, &config, checking)?;

    let about: About = source.yaml(ABOUT)?;
    if let Some(pid) = about.pid.filter(|pid| !pid.is_empty()) {
        reading.problem.name = pid;
    }
    let mut languages = statements(reading)?;
    if languages.is_empty() {
        languages.push("en".into());
    }
    let titles = languages
        .into_iter()
        .zip(about.title.iter().cycle().cloned());
    reading.problem.title.extend(titles);
    Ok("hydro")
}

fn read_config(reading: &Reading<'_>) -> Result<Config> {
    let source = reading.source;
    let is_bare = source.files_below("testdata").is_empty();
    let folder = if is_bare { "" } else { "testdata/" };
    let files = ["yaml", "yml", "ini"].map(|ending| format!("{folder}config.{ending}"));
    let file = files.iter().find(|it| source.has(it)).unwrap_or(&files[0]);
    if file.ends_with(".ini") {
        let remedy = "save the problem's settings in Hydro, which writes a config.yaml";
        return Err(reading.refusal(file, "these settings", remedy));
    }
    Ok(Config {
        file: file.clone(),
        ..source.yaml(file)?
    })
}

fn languages(reading: &mut Reading<'_>, config: &Config) -> Result<()> {
    reading.compile_with(
        "c",
        &[("-O2 -std=gnu17", "-std=c99"), (" -DONLINE_JUDGE", "")],
    );
    reading.set_usual_dialect("cpp", "-std=c++20");
    reading.compile_with("rust", &[("--edition 2024", "--edition 2015")]);
    reading.problem.limits.output = Some(OUTPUT_LIMIT);
    for (ours, theirs, usual) in LANGUAGES {
        let rate = |rates: &Option<BTreeMap<String, f64>>| {
            let rate = rates.as_ref()?.get(theirs).copied();
            rate.filter(|rate| *rate != 0.0)
        };
        if rate(&config.memory_limit_rate).is_some_and(|rate| rate != 1.0) {
            let what = format!("a memory limit for {theirs} alone");
            return Err(reading.refusal(&config.file, what, "remove `memory_limit_rate`"));
        }
        let factor = rate(&config.time_limit_rate).unwrap_or(usual);
        if factor != 1.0 {
            reading.problem.limits.time_factors.insert(ours, factor);
        }
    }
    if config.langs.as_ref().is_some_and(|langs| !langs.is_empty()) {
        reading.lose("the list of the languages that Hydro takes for this problem");
    }
    Ok(())
}

/// Returns their languages. They show their own examples.
fn statements(reading: &mut Reading<'_>) -> Result<Vec<String>> {
    let mut languages = Vec::new();
    for file in reading.source.files_in("") {
        let language = match stem(&file).strip_prefix("problem") {
            Some("") => "en",
            Some(rest) if rest.starts_with(['_', '.']) => &rest[1..],
            _ => continue,
        };
        if file.ends_with(".pdf") {
            reading.keep_statement(&file)?;
        } else if file.ends_with(".md")
            && let Some(text) = reading.statement_text(&file)?
        {
            // Hydro takes HTML for Markdown, and has a way of its own to show a PDF.
            if text.trim_start().starts_with(['<', '@']) {
                reading.keep_statement(&file)?;
            } else {
                let markdown = Reading::without_placeholders(&text.replace("(file://", "("));
                reading.add_statement(language, markdown, ATTACHMENTS)?;
            }
            languages.push(language.into());
        }
    }
    Ok(languages)
}
