//! Gives single programs the commands with which their own judge compiles and calls them.

use super::error::Result;
use super::outline::{Checker, ProgramOutline};
use super::reading::Reading;
use casewright_problem::Protocol;
use itertools::Itertools;
use regex_lite::Regex;
use toml::Value;

const CONVENTIONS: &str = "conventions.sh";

/// The options in a script that choose the standard of C or C++, or define a macro.
pub(crate) fn dialect_in(script: &str) -> String {
    let option = Regex::new(r#"(?:^|[\s"'=])-?(-std=[\w+]+|-D\w+(?:=\w+)?)"#);
    let option = option.expect("the pattern is valid");
    let code = script.lines().filter_map(|line| line.split('#').next());
    let found = code.flat_map(|line| option.captures_iter(line));
    found.map(|it| it[1].to_owned()).unique().join(" ")
}

impl Reading<'_> {
    /// The usual command for C or C++, with `dialect` in place of its standard and macros.
    fn command_for(&self, language: &str, dialect: &str) -> Value {
        let usual = self.languages.named(language).map(|it| &*it.compile);
        let words = usual.unwrap_or_default().split(' ');
        let mut words = words.filter(|it| !it.starts_with("-std=") && *it != "-DONLINE_JUDGE");
        let compiler = words.next().into_iter();
        let mut command = compiler.chain(dialect.split_whitespace()).chain(words);
        command.join(" ").into()
    }

    /// For every program in C or in C++ that has no dialect of its own.
    pub(crate) fn set_usual_dialect(&mut self, language: &str, dialect: &str) {
        let row = format!("compile = {}\n", self.command_for(language, dialect));
        self.problem.languages.insert(language.into(), row);
    }

    pub(crate) fn set_dialect(&mut self, program: &mut ProgramOutline, base: &str, dialect: &str) {
        let row = format!("compile = {}\n", self.command_for(base, dialect));
        self.add_variant(program, base, &row);
    }

    /// Puts `program` in a language that differs from `base` by `rows`.
    fn add_variant(&mut self, program: &mut ProgramOutline, base: &str, rows: &str) {
        // An ending that no file has keeps the variant from taking over the files of its base.
        let rows = format!("like = \"{base}\"\nextensions = [\"variant\"]\n{rows}");
        let languages = &mut self.problem.languages;
        let known = languages.iter().find(|(_, known)| **known == rows);
        let name = match known {
            Some((name, _)) => name.clone(),
            None => format!("{base}-{}", languages.len()),
        };
        languages.insert(name.clone(), rows);
        program.language = Some(name);
    }

    /// Takes for the checker a program that follows one of the conventions in `conventions.sh`.
    /// `dialect` is its own, if it has one.
    pub(crate) fn adopt_foreign_checker(
        &mut self,
        mut program: ProgramOutline,
        convention: &str,
        dialect: Option<&str>,
    ) -> Result<()> {
        let languages = self.languages;
        let file = program.main.as_ref().unwrap_or(&program.source);
        let Ok(base) = languages.choose(program.language.as_deref(), file) else {
            let remedy = "write it in a language that casewright knows";
            return Err(self.refusal(&program.source, "this checker", remedy));
        };
        let run = Value::from(format!("bash {CONVENTIONS} {convention} {}", base.run));
        let mut rows = format!("run = {run}\n");
        if let Some(dialect) = dialect {
            rows += &format!("compile = {}\n", self.command_for(&base.name, dialect));
        }
        self.add_variant(&mut program, &base.name, &rows);
        self.put_text(CONVENTIONS, include_str!("conventions.sh").into());
        program.data.push(CONVENTIONS.into());
        self.problem.checker = Checker::Program(program.speaking(Protocol::Cms));
        Ok(())
    }
}
