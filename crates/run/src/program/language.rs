//! The table of languages: the built-in rows, then the user's changes, then the problem's.

use crate::files;
use crate::toml_file;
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
pub struct LanguageEdit {
    /// The language whose values a new one starts from.
    like: Option<String>,
    /// The endings of its source files, without the dot.
    extensions: Option<Vec<String>>,
    /// The command that compiles {source} in a scratch folder. What it leaves there becomes {build}.
    compile: Option<String>,
    /// A command that prints, as a Make rule, the files that {source} includes, missing ones too.
    dependencies: Option<String>,
    /// Folders of libraries, which may lie anywhere. A relative path starts at this file's folder.
    include: Option<Vec<PathBuf>>,
    /// Replaces {flags} for programs that run often; dropped if linking fails with it.
    fast_flags: Option<String>,
    /// Replaces {flags} under --sanitize.
    sanitize_flags: Option<String>,
    /// Replaces {flags} under --debug.
    debug_flags: Option<String>,
    /// The shell command that --debug prints. It may use {build}, and {input} for GDB's option that sets the standard input.
    debugger: Option<String>,
    /// Joins {flags} in a search, to link the C source {file} into the program.
    link_flags: Option<String>,
    /// Joins {flags} where a search wants sanitizer coverage: trace-pc and trace-cmp.
    trace_flags: Option<String>,
    /// Joins {flags} in a build of many mutants, where compiling takes longer than running.
    mutant_flags: Option<String>,
    /// Joins {flags} for a validator, checker or interactor of one file that includes testlib.h.
    testlib_flags: Option<String>,
    /// Joins {flags} to precompile <bits/stdc++.h> or testlib.h into the file `program`, as GCC does. Empty switches that off.
    header_flags: Option<String>,
    /// The command that runs it. It may use {build}, {source}, {class}, and {memory} and {stack} in MB.
    run: Option<String>,
    /// Replaces {flags} in `run` for validators, checkers and interactors.
    jury_flags: Option<String>,
    /// A command that prints the folders of the toolchain, one a line, if its programs are only launchers.
    home: Option<String>,
    /// Whether programs reserve far more address space than they use.
    virtual_machine: Option<bool>,
    /// What the runtime prints when a program crashes.
    crash: Option<String>,
    /// What it prints when a thread crashes, after which the program may still exit with 0.
    thread_crash: Option<String>,
    /// Names in a crash report that show a mistake in a validator, rather than in its input.
    bugs: Option<Vec<String>>,
    /// What to install if the compiler is missing.
    install: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    extensions: Vec<String>,
    pub compile: String,
    pub dependencies: String,
    pub(super) include: Vec<PathBuf>,
    pub(super) fast_flags: String,
    pub(super) sanitize_flags: String,
    pub(super) debug_flags: String,
    pub(super) debugger: String,
    pub(super) link_flags: String,
    pub(super) trace_flags: String,
    pub(super) mutant_flags: String,
    pub(super) testlib_flags: String,
    pub(super) header_flags: String,
    pub run: String,
    pub jury_flags: String,
    pub(super) home: String,
    pub(super) virtual_machine: bool,
    pub crash: String,
    pub(super) thread_crash: String,
    pub(super) bugs: Vec<String>,
    pub(super) install: String,
}

impl Language {
    pub fn has_sanitizer(&self) -> bool {
        !self.sanitize_flags.is_empty()
    }

    /// Whether it compiles to machine code, which is what lets C be linked in.
    pub fn is_native(&self) -> bool {
        !self.link_flags.is_empty()
    }

    pub fn claims(&self, file: &str) -> bool {
        let ending = Path::new(file).extension().unwrap_or_default();
        let mut known = self.extensions.iter();
        known.any(|known| ending.eq_ignore_ascii_case(known))
    }

    fn apply(&mut self, edit: LanguageEdit, folder: &Path) {
        macro_rules! take {
            ($($field:ident),+) => { $(if let Some(value) = edit.$field { self.$field = value; })+ };
        }
        take!(
            extensions,
            compile,
            dependencies,
            fast_flags,
            sanitize_flags,
            debug_flags,
            debugger,
            link_flags,
            trace_flags,
            mutant_flags,
            testlib_flags,
            header_flags,
            run,
            jury_flags
        );
        take!(home, virtual_machine, crash, thread_crash, bugs, install);
        let include = edit.include.unwrap_or_default();
        self.include
            .extend(include.iter().map(|path| folder.join(path)));
    }
}

/// Later rows win where two claim an extension.
#[derive(Clone, Debug)]
pub struct Languages(Vec<Language>);

type Edits = BTreeMap<String, LanguageEdit>;

impl Languages {
    /// The built-in languages, with the user's changes.
    pub fn load() -> Result<Self> {
        let mut languages = Self(Vec::new());
        let built_in = toml_file::parse(include_str!("languages.toml"))?;
        languages.extend(built_in, Path::new("."))?;
        // Apple's systems have no static C library.
        if cfg!(target_os = "macos") {
            let rows = languages.0.iter_mut();
            rows.for_each(|language| language.fast_flags.clear());
        }
        let chosen = std::env::var_os("CASEWRIGHT_LANGUAGES").map(PathBuf::from);
        let usual = dirs::config_dir().map(|folder| folder.join("casewright/languages.toml"));
        if let Some(path) = chosen.or(usual.filter(|path| path.exists())) {
            let edits = toml_file::parse(&files::read_text(&path)?)
                .map_err(|mistake| mistake.in_file(path.display()))?;
            languages.extend(edits, path.parent().unwrap_or(Path::new(".")))?;
        }
        Ok(languages)
    }

    /// Applies the edits of a file that lies in `folder`.
    pub fn extend(&mut self, edits: Edits, folder: &Path) -> Result<()> {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort_by_key(|(_, edit)| edit.like.is_some());
        for (name, edit) in edits {
            let base = match &edit.like {
                Some(other) => Some(self.named(other)?.clone()),
                None => self.named(&name).ok().cloned(),
            };
            self.0.retain(|language| language.name != name);
            let mut language = Language {
                name: name.clone(),
                ..base.unwrap_or_default()
            };
            language.apply(edit, folder);
            ensure!(
                !language.extensions.is_empty() && !language.run.trim().is_empty(),
                "the language `{name}` needs `extensions` and `run`"
            );
            self.0.push(language);
        }
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|language| language.name.as_str())
    }

    pub fn named(&self, name: &str) -> Result<&Language> {
        let found = self.0.iter().find(|language| language.name == name);
        found.with_context(|| {
            let advice = casewright_validators::did_you_mean(name, self.names());
            format!("there is no language `{name}`{advice}")
        })
    }

    /// The language that claims a file's ending.
    pub fn of(&self, file: &str) -> Result<&Language> {
        let found = self.0.iter().rev().find(|language| language.claims(file));
        found.with_context(|| {
            let endings = self.0.iter().flat_map(|language| &language.extensions);
            let endings: Vec<_> = endings.map(|ending| format!(".{ending}")).collect();
            format!(
                "{file} is in no known language ({}); add one under [languages] in problem.toml",
                endings.join(" ")
            )
        })
    }

    /// The language that is `chosen` by name, or else that of the file.
    pub fn choose(&self, chosen: Option<&str>, file: &str) -> Result<&Language> {
        chosen.map_or_else(|| self.of(file), |name| self.named(name))
    }
}
