//! The Problem Package Format: its legacy and 2025-09 versions, and the dialect that DOMjudge imports.

mod data;
mod metadata;
mod submissions;
mod validators;

use super::escape;
use super::losses::Part;
use super::markup::{self, Headings};
use super::package::Package;
use crate::statement::{Samples, Statement};
use anyhow::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Legacy,
    Of2025,
    Domjudge,
}

pub(super) fn fill(package: &mut Package<'_>, dialect: Dialect) -> Result<()> {
    if dialect != Dialect::Domjudge {
        let letters = package
            .problem
            .name()
            .chars()
            .filter(char::is_ascii_alphanumeric);
        package.root = letters.collect::<String>().to_lowercase() + "/";
    }
    // DOMjudge shows a statement as it is, while the others append the samples.
    let samples = if dialect == Dialect::Domjudge {
        Samples::From(package.jury, package.suite)
    } else {
        Samples::Omitted
    };
    let statements = markup::statements(package, samples)?;
    add_statements(package, dialect, &statements)?;
    data::add(package, dialect)?;
    validators::add(package, dialect)?;
    submissions::add(package, dialect)?;
    metadata::add(package, dialect, &statements);
    package.has_no_place_for(match dialect {
        Dialect::Of2025 => &[Part::TimeFactors],
        Dialect::Legacy | Dialect::Domjudge => &[Part::TimeFactors, Part::InvalidInputs],
    });
    Ok(())
}

/// 2025-09 allows Markdown too, but BAPCtools takes only TeX.
fn add_statements(
    package: &mut Package<'_>,
    dialect: Dialect,
    statements: &[Statement],
) -> Result<()> {
    if dialect == Dialect::Domjudge {
        package.add("problem.html", markup::html(statements));
        if statements
            .iter()
            .any(|statement| markup::pictures(&statement.markdown).next().is_some())
        {
            package.warn("DOMjudge takes a statement of one file, so its pictures are left out");
        }
        return Ok(());
    }
    for statement @ Statement {
        language,
        title,
        markdown,
    } in statements
    {
        let name = format!("\\problemname{{{}}}", escape::tex(title));
        let (folder, head) = match dialect {
            Dialect::Of2025 => ("statement", name),
            _ => (
                "problem_statement",
                format!("%% plainproblemname: {}\n{name}", escape::one_line(title)),
            ),
        };
        let body = markup::tex(markdown, Headings::Sections);
        package.add(
            format!("{folder}/problem.{language}.tex"),
            format!("{head}\n\n{body}"),
        );
        markup::add_pictures(package, statement, folder)?;
    }
    Ok(())
}
