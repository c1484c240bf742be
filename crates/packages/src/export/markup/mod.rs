//! Statements in the markup that judges want: one HTML page, or [`tex`].

mod tex;

pub(crate) use tex::Tex;

use super::package::Package;
use anyhow::{Result, bail};
use casewright_problem::statement::html::{Html, Page, escaped};
use casewright_problem::statement::{self, Samples, Statement};
use casewright_run::program::Folder;

const STYLE: &str = "img { max-width: 100% } table { border-collapse: collapse } \
                     th, td { border: 1px solid #999; padding: 0.2em 0.6em }";

/// At least one, since judges refuse a package that has none.
pub(crate) fn statements(
    package: &mut Package<'_>,
    samples: Samples<'_>,
) -> Result<Vec<Statement>> {
    let mut found = statement::statements(package.problem, samples)?;
    if found.is_empty() {
        package
            .warn("there is no statement.en.md, so the package's statement holds only the title");
        found.push(Statement {
            language: "en".into(),
            title: package.problem.title("en").into(),
            file: "statement.en.md".into(),
            blocks: Vec::new(),
        });
    }
    Ok(found)
}

/// One page with every language, and with the pictures of `folder` embedded.
pub(crate) fn html(statements: &[Statement], folder: &Folder) -> Result<String> {
    let title = escaped(statements.first().map_or("", |first| &first.title));
    let mut page = format!(
        "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n"
    );
    for statement in statements {
        let Html { markup, mistakes } = Html::of(statement, folder, Page::Judge);
        if !mistakes.is_empty() {
            bail!("{}", mistakes.join("\n"));
        }
        let language = escaped(&statement.language);
        let title = escaped(&statement.title);
        page += &format!("<article lang=\"{language}\">\n<h1>{title}</h1>\n{markup}</article>\n");
    }
    Ok(page)
}
