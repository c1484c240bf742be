//! Carries statements: as Markdown where that can be made, and always as they came.

use super::error::{ImportError, Result};
use super::outline::Group;
use super::reading::{Reading, some_of};
use super::tex;
use casewright_problem::names::Name;
use regex_lite::Regex;

const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "svg", "pdf", "gif", "webp"];
/// Where statements stay as they came.
const ORIGINALS: &str = "original";

impl Reading<'_> {
    /// The text of a statement, if the package has it. One that cannot be decoded is a loss, not the end of the import.
    pub(crate) fn statement_text(&mut self, file: &str) -> Result<Option<String>> {
        if !self.source.has(file) {
            return Ok(None);
        }
        self.keep_original(file)?;
        match self.source.text(file) {
            Ok(text) => Ok(Some(text)),
            Err(ImportError::NotUtf8(error)) => {
                self.lose(format!("{error}; it is kept in {ORIGINALS}/"));
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    fn keep_original(&mut self, file: &str) -> Result<()> {
        let content = self.source.take(file)?;
        self.put(&format!("{ORIGINALS}/{}", file.replace("/.", "/")), content);
        Ok(())
    }

    /// For a statement in a form that cannot become Markdown.
    pub(crate) fn keep_statement(&mut self, file: &str) -> Result<()> {
        self.lose(format!(
            "the statement {file} is not Markdown or TeX; it is kept in {ORIGINALS}/"
        ));
        self.keep_original(file)
    }

    /// Converts a statement whose pictures lie in `folder`.
    pub(crate) fn add_tex_statement(
        &mut self,
        language: &str,
        text: &str,
        folder: &str,
    ) -> Result<()> {
        let source = self.source;
        let find_picture = |name: &str| {
            let name = name.trim_start_matches("./");
            let longer = PICTURES.map(|ending| format!("{name}.{ending}"));
            let mut names = [name.to_owned()].into_iter().chain(longer);
            names.find(|name| source.has(&format!("{folder}/{name}")))
        };
        let mut converted = tex::to_markdown(text, &find_picture);
        let groups = &self.problem.groups;
        let has_samples = groups.iter().any(|group| group.name == Group::SAMPLES);
        if converted.names_sample_files && !has_samples {
            converted.unknown.insert("\\exmpfile".into());
        }
        if let Some(title) = converted.title {
            self.problem.title.entry(language.into()).or_insert(title);
        }
        if !converted.unknown.is_empty() {
            let commands = some_of(&Vec::from_iter(converted.unknown));
            self.lose(format!(
                "statement.{language}.md lacks the effect of this TeX: {commands}"
            ));
        }
        let before = Self::without_placeholders(&converted.before_samples);
        let after = Self::without_placeholders(&converted.after_samples);
        let markdown = format!("{before}\n\n{{{{samples}}}}\n\n{after}");
        self.add_statement(language, markdown.trim().to_owned() + "\n", folder)
    }

    /// Keeps a name in double braces, as a formula may have it, from being read as a placeholder.
    pub(crate) fn without_placeholders(markdown: &str) -> String {
        let placeholder =
            Regex::new(r"\{(\{\s*[^\s\d{}\\][^\s{}]*\s*\}\})").expect("the pattern is valid");
        placeholder.replace_all(markdown, "{ $1").into_owned()
    }

    /// For a statement that leaves its samples to the judge.
    pub(crate) fn add_markdown_statement(
        &mut self,
        language: &str,
        text: &str,
        folder: &str,
    ) -> Result<()> {
        let markdown = Self::without_placeholders(text.trim_end());
        self.add_statement(language, markdown + "\n\n{{samples}}\n", folder)
    }

    /// Adds Markdown, and the pictures of `folder` that it shows.
    pub(crate) fn add_statement(
        &mut self,
        language: &str,
        markdown: String,
        folder: &str,
    ) -> Result<()> {
        for file in self.source.files_below(folder) {
            let name = file[folder.len()..].trim_start_matches('/');
            let is_picture = PICTURES.iter().any(|it| name.to_lowercase().ends_with(it));
            if is_picture && markdown.replace("%20", " ").contains(name) {
                self.put(name, self.source.take(&file)?);
            }
        }
        self.put_text(&format!("statement.{}.md", Name::like(language)), markdown);
        Ok(())
    }
}
