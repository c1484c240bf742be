//! One build that holds many mutants, of which a number picks one when it runs.
//!
//! A mutant that has no site, or that the compiler complains of, is left out and built alone.

use super::sites::site_of;
use super::switches::{Branch, Switched, Syntax};
use super::{Mutant, edits};
use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::task;
use casewright_run::program::{Build, PYTHON_VARIANT, Program, Runtime, Source};
use regex_lite::Regex;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// A compiler names only so many mistakes at a time.
const MAX_BUILDS: usize = 5;
/// A site is copied for each of its mutants, and a build has to stay quick.
const MAX_SITE: usize = 6000;

pub(super) struct Schema {
    /// As the original.
    pub(super) program: Program,
    /// By the index of a mutant.
    variants: HashMap<usize, u32>,
}

impl Schema {
    /// `None` if the language has no schemata, or this one does not compile.
    pub(super) fn build(
        jury: &Jury<'_>,
        source: &Source,
        language: &str,
        mutants: &[Mutant],
    ) -> Result<Option<Self>> {
        if language == "python" {
            return Self::of_python(jury, source, mutants);
        }
        let Some(syntax) = Syntax::of(language) else {
            return Ok(None);
        };
        let mut branches = branches(source, language, mutants);
        for _ in 0..MAX_BUILDS {
            let (schema, files) = write(source, syntax, &branches);
            let said = match task::compile_with(jury, &schema, Build::Schema, Runtime::Server) {
                Ok(program) => {
                    let variants = branches.iter().map(|it| (it.index, it.variant)).collect();
                    return Ok(Some(Self { program, variants }));
                }
                Err(error) => error.into_fault()?.said,
            };
            let blamed = blamed(&said, &files)?;
            if blamed.is_empty() {
                tracing::debug!("the schema of {} does not compile: {said}", source.label);
                break;
            }
            branches.retain(|it| !blamed.contains(&it.variant));
        }
        Ok(None)
    }

    /// An interpreter needs no switches, so each mutant of the main file is a whole text.
    fn of_python(jury: &Jury<'_>, source: &Source, mutants: &[Mutant]) -> Result<Option<Self>> {
        let original = source.text_of(&source.main);
        let mut variants = HashMap::new();
        let mut texts = Vec::new();
        for (variant, (index, mutant)) in (1..).zip(mutants.iter().enumerate()) {
            if mutant.path == source.main {
                variants.insert(index, variant);
                texts.push((variant, mutant.edit.applied_to(&original)));
            }
        }
        let named = Regex::new(&format!(r"{PYTHON_VARIANT}(\d+)"))?;
        for _ in 0..MAX_BUILDS {
            let Some(schema) = source.with_python_variants(&texts) else {
                break;
            };
            let said = match task::compile_with(jury, &schema, Build::Schema, Runtime::Server) {
                Ok(program) => return Ok(Some(Self { program, variants })),
                Err(error) => error.into_fault()?.said,
            };
            let Some(found) = named.captures(&said) else {
                break;
            };
            let blamed: u32 = found[1].parse()?;
            texts.retain(|(variant, _)| *variant != blamed);
            variants.retain(|_, variant| *variant != blamed);
        }
        Ok(None)
    }

    /// The mutant at this index of those that it was built from, if it holds that.
    pub(super) fn mutant(&self, index: usize) -> Option<Program> {
        Some(self.program.variant(*self.variants.get(&index)?))
    }
}

/// The mutants of one site get neighbouring numbers, so that one comparison passes them all by.
fn branches<'m>(source: &Source, language: &str, mutants: &'m [Mutant]) -> Vec<Branch<'m>> {
    let (mut trees, mut sites) = (HashMap::new(), Vec::new());
    for (index, mutant) in mutants.iter().enumerate() {
        let text = &source.text_of(&mutant.path);
        let parse = || edits::parse(text, language);
        if let Some(tree) = trees.entry(&mutant.path).or_insert_with(parse)
            && let Some(site) = site_of(tree.root_node(), text, &mutant.edit.range)
            && site.range.len() <= MAX_SITE
        {
            sites.push((index, site));
        }
    }
    sites.sort_by_key(|(index, site)| (&mutants[*index].path, site.range.start, site.range.end));
    let branch = |(variant, (index, site)): (u32, (usize, _))| Branch {
        variant,
        index,
        mutant: &mutants[index],
        site,
    };
    (1..).zip(sites).map(branch).collect()
}

/// The source with its switches, and where in each file they are.
fn write(source: &Source, syntax: Syntax, all: &[Branch<'_>]) -> (Source, Vec<(String, Switched)>) {
    let (mut schema, mut files) = (source.clone(), Vec::new());
    for path in source.files.keys() {
        let branches = all.iter().filter(|it| it.mutant.path == *path);
        let is_unit = *path == source.main || source.units.contains(path);
        let switched = Switched::new(&source.text_of(path), syntax, is_unit, branches.collect());
        let bytes = Source::bytes_of(&switched.text);
        schema.files.insert(path.clone(), bytes);
        files.push((path.clone(), switched));
    }
    (schema, files)
}

/// The variants whose lines a compiler's errors name.
fn blamed(said: &str, files: &[(String, Switched)]) -> Result<BTreeSet<u32>> {
    let place = Regex::new(r"([^\s:/]+):(\d+):\d+")?;
    let is_error = |line: &&str| !line.contains(": warning:") && !line.contains(": note:");
    let errors = said.lines().filter(is_error);
    let mut variants = BTreeSet::new();
    for found in errors.filter_map(|line| place.captures(line)) {
        let is_named = |path: &str| path.to_lowercase().ends_with(&found[1].to_lowercase());
        for (_, file) in files.iter().filter(|(path, _)| is_named(path)) {
            let lines = file.text.split_inclusive('\n').take(found[2].parse()?);
            let (start, end) = lines.fold((0, 0), |(_, end), line| (end, end + line.len()));
            let touches = |range: &Range<usize>| range.start < end && start <= range.end;
            let touching = file.places.iter().filter(|(range, _)| touches(range));
            let innermost = touching.min_by_key(|(range, _)| range.len());
            variants.extend(innermost.into_iter().flat_map(|(_, held)| held));
        }
    }
    Ok(variants)
}
