//! The table of languages: the built-in rows, then the user's changes, then the problem's.

use crate::{files, toml_file};
use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// How to compile and run one language. A key that is left out keeps its built-in value.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { extensions = ["rb"], run = "ruby {build}/{source}" }"#
)]
pub(crate) struct LanguageEdit {
    /// The endings of its source files, without the dot.
    extensions: Option<Vec<String>>,
    /// The command that compiles {source} in a scratch folder. What it leaves there becomes {build}.
    compile: Option<String>,
    /// Replaces {flags} for programs that run often; dropped if linking fails with it.
    fast_flags: Option<String>,
    /// Replaces {flags} under --sanitize.
    sanitize_flags: Option<String>,
    /// The command that runs it. It may use {build}, {source}, {class}, and {memory} and {stack} in MB.
    run: Option<String>,
    /// A command that prints the folders of the toolchain, one a line, if its programs are only launchers.
    home: Option<String>,
    /// Whether programs reserve far more address space than they use.
    virtual_machine: Option<bool>,
    /// What the runtime prints when a program crashes.
    crash: Option<String>,
    /// What to install if the compiler is missing.
    install: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Language {
    pub(crate) name: String,
    extensions: Vec<String>,
    pub(crate) compile: String,
    pub(super) fast_flags: String,
    pub(super) sanitize_flags: String,
    pub(crate) run: String,
    pub(super) home: String,
    pub(super) virtual_machine: bool,
    pub(crate) crash: String,
    pub(super) install: String,
}

impl Language {
    pub(crate) fn has_sanitizer(&self) -> bool {
        !self.sanitize_flags.is_empty()
    }

    fn apply(&mut self, edit: LanguageEdit) {
        macro_rules! take {
            ($($field:ident),+) => { $(if let Some(value) = edit.$field { self.$field = value; })+ };
        }
        take!(
            extensions,
            compile,
            fast_flags,
            sanitize_flags,
            run,
            home,
            virtual_machine,
            crash,
            install
        );
    }
}

/// Later rows win where two claim an extension.
#[derive(Clone, Debug)]
pub(crate) struct Languages(Vec<Language>);

impl Languages {
    pub(crate) fn load(problem_edits: &BTreeMap<String, LanguageEdit>) -> Result<Self> {
        let mut languages = Self(Vec::new());
        languages.extend(toml_file::parse(include_str!("languages.toml"))?)?;
        let chosen = std::env::var_os("CASEWRIGHT_LANGUAGES").map(PathBuf::from);
        let usual = || {
            Some(dirs::config_dir()?.join("casewright/languages.toml")).filter(|path| path.exists())
        };
        if let Some(path) = chosen.or_else(usual) {
            let text = files::decode(&files::read(&path, files::MAX_TEXT)?);
            languages.extend(
                toml_file::parse(&text).map_err(|mistake| mistake.in_file(path.display()))?,
            )?;
        }
        languages.extend(problem_edits.clone())?;
        Ok(languages)
    }

    fn extend(&mut self, edits: BTreeMap<String, LanguageEdit>) -> Result<()> {
        for (name, edit) in edits {
            let known = self
                .0
                .iter()
                .position(|language| language.name == name)
                .map(|index| self.0.remove(index));
            let mut language = known.unwrap_or_else(|| Language {
                name: name.clone(),
                ..Language::default()
            });
            language.apply(edit);
            ensure!(
                !language.extensions.is_empty() && !language.run.trim().is_empty(),
                "the language `{name}` needs `extensions` and `run`"
            );
            self.0.push(language);
        }
        Ok(())
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|language| language.name.as_str())
    }

    pub(crate) fn of(&self, file: &str) -> Result<&Language> {
        let ending = Path::new(file).extension().unwrap_or_default();
        let claims = |language: &&Language| {
            language
                .extensions
                .iter()
                .any(|known| ending.eq_ignore_ascii_case(known))
        };
        self.0.iter().rev().find(claims).with_context(|| {
            let known: Vec<_> = self
                .0
                .iter()
                .flat_map(|language| &language.extensions)
                .map(|known| format!(".{known}"))
                .collect();
            format!(
                "{file} is in no known language ({}); add one under [languages] in problem.toml",
                known.join(" ")
            )
        })
    }
}
