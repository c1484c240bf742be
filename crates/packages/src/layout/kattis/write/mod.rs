//! Writes a package in any of the three dialects.

mod data;
mod metadata;
mod scoring;
mod submissions;
mod validators;

use super::Dialect;
use crate::export::markup::{self, Tex};
use crate::export::{Package, Part, escape};
use anyhow::Result;
use casewright_problem::statement::{Samples, Statement};

pub(in crate::layout) fn write(package: &mut Package<'_>, dialect: Dialect) -> Result<()> {
    if dialect != Dialect::Domjudge {
        let is_other = |c: char| !c.is_ascii_alphanumeric();
        package.root = package.problem.name().replace(is_other, "").to_lowercase() + "/";
    }
    // DOMjudge shows a statement as it is, while the others append the samples.
    let samples = match dialect {
        Dialect::Domjudge => Samples::From(package.jury, package.suite),
        _ => Samples::Omitted,
    };
    let statements = markup::statements(package, samples)?;
    add_statements(package, dialect, &statements)?;
    data::add(package, dialect)?;
    validators::add(package, dialect)?;
    submissions::add(package, dialect)?;
    submissions::add_graders(package)?;
    match dialect {
        Dialect::Domjudge => package.add_flat_attachments("attachments")?,
        _ => package.add_attachments("attachments")?,
    };
    metadata::add(package, dialect, &statements)?;
    if dialect != Dialect::Of2025 {
        package.has_no_place_for(&[Part::InvalidInputs]);
    }
    Ok(())
}

/// 2025-09 allows Markdown too, but BAPCtools takes only TeX.
fn add_statements(
    package: &mut Package<'_>,
    dialect: Dialect,
    statements: &[Statement],
) -> Result<()> {
    if dialect == Dialect::Domjudge {
        let page = markup::html(statements, &package.problem.folder)?;
        package.add("problem.html", page);
        return Ok(());
    }
    for statement in statements {
        let mut folder = "statement";
        let mut head = format!("\\problemname{{{}}}", escape::tex(&statement.title));
        if dialect == Dialect::Legacy {
            folder = "problem_statement";
            let title = escape::one_line(&statement.title);
            head = format!("%% plainproblemname: {title}\n{head}");
        }
        let body = Tex::Latex.write(package, statement, &statement.blocks, &[folder])?;
        let path = format!("{folder}/problem.{}.tex", statement.language);
        package.add(path, format!("{head}\n\n{body}"));
    }
    Ok(())
}
