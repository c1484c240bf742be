//! Inputs that a package's validators must refuse.

use anyhow::{Result, ensure};
use casewright_generators::{Cases, Explorer};
use casewright_problem::jury::Jury;
use casewright_problem::names::Name;
use std::collections::HashSet;
use std::path::Path;

/// Those that the manifest lists, then one for each rule of the format. No two are the same.
pub fn inputs(jury: &Jury<'_>) -> Result<Vec<(Name, Vec<u8>)>> {
    let (problem, mut found) = (jury.problem, Vec::new());
    for file in problem.invalid.iter() {
        let input = jury.problem.read(file)?;
        let refused = jury.validate_strictly(&input)?.is_err();
        ensure!(
            refused,
            super::ExportError::NotInvalid(problem.folder.show(file))
        );
        found.push((
            Name::like(
                &Path::new(&**file)
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy(),
            ),
            input,
        ));
    }
    let explorers = problem
        .format
        .iter()
        .map(|it| Explorer::new(it, Cases::stated(it)));
    let derived = explorers.flat_map(|explorer| explorer.violations());
    found.extend(
        derived.filter_map(|violation| Some((Name::like(&violation.name), violation.input?))),
    );
    let mut seen = HashSet::new();
    found.retain(|(_, input)| seen.insert(input.clone()));
    Ok(found)
}
