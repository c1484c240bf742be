//! Mutation testing: does the suite notice when an accepted solution is changed a little?

mod edits;
mod original;
mod schema;
mod score;
mod sites;
mod switches;

pub(super) use original::{Original, Status};
pub use score::MutationScore;

use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::{Problem, Solution};
use casewright_run::program::Source;
use serde::Serialize;
use std::fmt;

/// The languages that can be mutated, those whose mutants cost least first.
const LANGUAGES: [&str; 5] = ["c", "cpp", "python", "rust", "java"];

#[derive(Clone, Debug, Serialize)]
pub struct Mutant {
    pub file: String,
    pub line: usize,
    /// The line, with the change as `«old → new»`.
    pub(crate) diff: String,
    /// The key of the file among those of the source.
    #[serde(skip)]
    path: String,
    #[serde(skip)]
    edit: edits::Edit,
}

impl fmt::Display for Mutant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.file.rsplit(['/', '\\']).next().unwrap_or_default();
        write!(out, "{name}:{}: {}", self.line, self.diff)
    }
}

/// The problem's accepted solutions that can be mutated, the cheapest first.
pub fn accepted_sources(jury: &Jury<'_>) -> Result<Vec<Source>> {
    let problem = jury.problem;
    let rank = |solution: &Solution| {
        let language = problem.languages.of(&solution.program.main).ok()?;
        LANGUAGES.iter().position(|name| language.name == *name)
    };
    let is_accepted = |it: &&Solution| it.must_be_accepted();
    let mut accepted: Vec<_> = problem.solutions.iter().filter(is_accepted).collect();
    accepted.retain(|solution| rank(solution).is_some());
    accepted.sort_by_key(|solution| rank(solution));
    let source = |solution: &Solution| problem.source_of(&solution.program);
    accepted.into_iter().map(source).collect()
}

/// Those of the main file, and of the files that it includes from its own folder.
fn mutants_of(problem: &Problem, source: &Source, language: &str) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    for path in source.files.keys() {
        let is_library = problem.folder.has(&source.main) && !problem.folder.has(path);
        if !is_library && !path.ends_with("testlib.h") {
            let text = source.text_of(path);
            let edits = edits::edits(&text, language).into_iter();
            mutants.extend(edits.map(|edit| describe(source, path, &text, edit)));
        }
    }
    mutants
}

fn describe(source: &Source, path: &str, text: &str, edit: edits::Edit) -> Mutant {
    let (before, after) = (&text[..edit.range.start], &text[edit.range.end..]);
    let start = before.rsplit('\n').next().unwrap_or_default().trim_start();
    let cut = start.floor_char_boundary(start.len().saturating_sub(60));
    let rest = after.lines().next().unwrap_or_default().trim_end();
    let end = &rest[..rest.floor_char_boundary(50)];
    let ellipsis = |shortened: bool| if shortened { "…" } else { "" };
    let (opening, closing) = (ellipsis(cut > 0), ellipsis(end.len() < rest.len()));
    let change = format!("«{} → {}»", &text[edit.range.clone()], edit.replacement);
    let diff = format!("{opening}{}{change}{end}{closing}", &start[cut..]);
    let folder = source.label.strip_suffix(&source.main).unwrap_or_default();
    Mutant {
        file: match path == source.main {
            true => source.label.clone(),
            false => format!("{folder}{path}"),
        },
        path: path.into(),
        line: before.matches('\n').count() + 1,
        diff,
        edit,
    }
}
