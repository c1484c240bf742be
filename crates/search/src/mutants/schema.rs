//! One build that holds many mutants, of which a number picks one when it runs.
//!
//! A mutant that has no site, or that the compiler complains of, is left out and built alone.

use super::sites::{Site, site_of};
use super::switches::{self, Branch, Switched, Syntax};
use super::{Mutant, edits};
use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::task;
use casewright_run::program::{Build, Program, Runtime, Source};
use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A compiler names only so many mistakes at a time.
const MAX_BUILDS: usize = 5;
/// A site is copied for each of its mutants, and a build has to stay quick.
const MAX_SITE: usize = 6000;

pub(super) struct Schema {
    /// As the original.
    pub(super) program: Program,
    variants: Variants,
}

/// For each variant, the index of its mutant and the site of that.
type Variants = BTreeMap<u32, (usize, Site)>;

impl Schema {
    /// `None` if the language has no schemata, or this one does not compile.
    pub(super) fn build(
        jury: &Jury<'_>,
        source: &Source,
        language: &str,
        mutants: &[Mutant],
    ) -> Result<Option<Self>> {
        let Some(syntax) = Syntax::of(language) else {
            return Ok(None);
        };
        let mut variants = variants(source, language, mutants);
        for _ in 0..MAX_BUILDS {
            let (schema, files) = write(source, syntax, mutants, &variants);
            let said = match task::compile_with(jury, &schema, Build::Schema, Runtime::Server) {
                Ok(program) => return Ok(Some(Self { program, variants })),
                Err(error) => error.into_fault()?.said,
            };
            let blamed = blamed(&said, &files)?;
            if blamed.is_empty() {
                tracing::debug!("the schema of {} does not compile: {said}", source.label);
                break;
            }
            variants.retain(|variant, _| !blamed.contains(variant));
        }
        Ok(None)
    }

    /// The mutant at this index of those that it was built from, if it holds that.
    pub(super) fn mutant(&self, index: usize) -> Option<Program> {
        let held = self.variants.iter().find(|(_, (it, _))| *it == index);
        held.map(|(&variant, _)| self.program.variant(variant))
    }
}

/// The mutants of one site get neighbouring numbers, so that one comparison passes them all by.
fn variants(source: &Source, language: &str, mutants: &[Mutant]) -> Variants {
    let (mut trees, mut sites) = (HashMap::new(), Vec::new());
    for (index, mutant) in mutants.iter().enumerate() {
        let text = &source.text_of(&mutant.path);
        let tree = trees
            .entry(&mutant.path)
            .or_insert_with(|| edits::parse(text, language));
        let site = tree
            .as_ref()
            .and_then(|it| site_of(it.root_node(), text, &mutant.edit.range));
        sites.extend(
            site.filter(|it| it.range.len() <= MAX_SITE)
                .map(|it| (index, it)),
        );
    }
    sites.sort_by_key(|(index, site)| (&mutants[*index].path, site.range.start, site.range.end));
    (1..).zip(sites).collect()
}

/// The source with its switches, and where in each file they are.
fn write(
    source: &Source,
    syntax: Syntax,
    mutants: &[Mutant],
    variants: &Variants,
) -> (Source, Vec<(String, Switched)>) {
    let (mut schema, mut files) = (source.clone(), Vec::new());
    for path in source.files.keys() {
        let here = variants
            .iter()
            .filter(|(_, (index, _))| mutants[*index].path == *path);
        let branches = here.map(|(&variant, (index, site))| Branch {
            variant,
            edit: &mutants[*index].edit,
            site,
        });
        let is_unit = *path == source.main || source.units.contains(path);
        let [before, after] = if is_unit {
            syntax.declaration()
        } else {
            ["", ""]
        };
        let switched = switches::write(before, &source.text_of(path), syntax, branches.collect());
        (schema.files).insert(
            path.clone(),
            Source::bytes_of(&format!("{}{after}", switched.text)),
        );
        files.push((path.clone(), switched));
    }
    (schema, files)
}

/// The variants whose lines a compiler's errors name.
fn blamed(said: &str, files: &[(String, Switched)]) -> Result<BTreeSet<u32>> {
    let place = Regex::new(r"([^\s:/]+):(\d+):\d+")?;
    let errors = said
        .lines()
        .filter(|it| !it.contains(": warning:") && !it.contains(": note:"));
    let mut variants = BTreeSet::new();
    for found in errors.filter_map(|line| place.captures(line)) {
        let is_named = |path: &str| path.to_lowercase().ends_with(&found[1].to_lowercase());
        for (_, Switched { text, places }) in files.iter().filter(|(path, _)| is_named(path)) {
            let lines = text.split_inclusive('\n').take(found[2].parse()?);
            let (start, end) = lines.fold((0, 0), |(_, end), line| (end, end + line.len()));
            let touching = places
                .iter()
                .filter(|(it, _)| it.start < end && start <= it.end);
            let innermost = touching.min_by_key(|(range, _)| range.len());
            variants.extend(innermost.into_iter().flat_map(|(_, held)| held));
        }
    }
    Ok(variants)
}
