//! The SW Expert Academy style: a single input, which has room for only some of the suite's cases.

mod candidates;
mod choice;
mod trial;

use super::Writer;
use crate::export::{ExportError, Package, Part};
use anyhow::{Context, Result};
use candidates::Candidates;
use casewright_generators::Cases;
use casewright_problem::Verdict;
use rayon::prelude::*;
use std::collections::HashSet;
use trial::{Contestant, Evidence};

/// A choice of cases, and how the solutions do on it.
struct Selection {
    cases: Vec<usize>,
    input: Vec<u8>,
    answer: Vec<u8>,
    /// By contestant.
    verdicts: Vec<Verdict>,
}

pub(super) const WRITER: Writer = Writer {
    name: "swea",
    about: "One input.txt and output.txt, of the cases that reject the most",
    task_types: &[],
    write,
};

fn write(package: &mut Package<'_>) -> Result<()> {
    let problem = package.problem;
    let format = problem.format_for("the swea format")?;
    let structure = Cases::stated(format).or_else(|| Cases::guessed(format));
    let structure = structure.with_context(|| {
        format!(
            "the swea format needs a count of cases followed by the cases, and {} has one case a file",
            problem.name()
        )
    })?;
    let mut candidates = Candidates::gather(package, format, structure)?;
    let contestants = Contestant::all(package)?;
    let first_failures = find_rejections(package, &mut candidates, &contestants)?;
    let selection = settle(package, &candidates, &contestants, first_failures)?;
    for (Contestant { declared, .. }, verdict) in contestants.iter().zip(&selection.verdicts) {
        if declared.expect == [Verdict::Accepted] && *verdict != Verdict::Accepted {
            let source = &declared.program.source;
            let what = format!("these tests as one file, on which {source} gets {verdict}");
            return Err(package.refusal(what, "mend that solution, or raise the limits"));
        }
    }
    report_losses(package, &candidates, &contestants, &selection);
    package.add("input.txt", selection.input);
    package.add("output.txt", selection.answer);
    package.has_no_place_for(&Part::ALL_BUT_TESTS);
    super::plain::add_checker(package)
}

/// Marks each case with the wrong solutions that it rejects. Returns the first test that each contestant fails.
fn find_rejections(
    package: &Package<'_>,
    candidates: &mut Candidates<'_>,
    all: &[Contestant<'_>],
) -> Result<Vec<Option<usize>>> {
    let progress = &package.jury.env.progress;
    progress.begin("Weighing cases", all.len());
    let examine = |contestant: &Contestant<'_>| match contestant.declared.is_right() {
        true => Ok(Evidence::default()),
        false => contestant.examine(package, candidates),
    };
    let evidence = all
        .par_iter()
        .with_max_len(1)
        .map(examine)
        .inspect(|_| progress.step())
        .collect::<Result<Vec<_>>>()?;
    for (contestant, found) in evidence.iter().enumerate() {
        found
            .cases
            .iter()
            .for_each(|&case| candidates.cases[case].rejects.push(contestant));
    }
    Ok(evidence.into_iter().map(|found| found.first_test).collect())
}

/// Chooses again while a wrong solution passes that could be stopped, or a right one is too slow and cases can go.
fn settle(
    package: &Package<'_>,
    candidates: &Candidates<'_>,
    contestants: &[Contestant<'_>],
    mut first_failures: Vec<Option<usize>>,
) -> Result<Selection> {
    let (mut pinned, mut wanted) = (Vec::new(), candidates.structure.capacity().1);
    for (index, contestant) in contestants.iter().enumerate() {
        let unplaced = !candidates
            .cases
            .iter()
            .any(|case| case.rejects.contains(&index));
        if let Some(test) = first_failures[index].take_if(|_| unplaced) {
            pinned.push(contestant.narrow(candidates, candidates.tests[test].clone())?);
        }
    }
    loop {
        pinned.sort_by_key(|run| run.len());
        let selection = try_out(
            package,
            contestants,
            candidates,
            choice::choose(candidates, &pinned, wanted),
        )?;
        let (pins, mut too_slow) = (pinned.len(), false);
        for ((contestant, &verdict), failure) in contestants
            .iter()
            .zip(&selection.verdicts)
            .zip(&mut first_failures)
        {
            too_slow |=
                verdict == Verdict::TimeLimit && contestant.declared.expect == [Verdict::Accepted];
            if let Some(test) = failure.take_if(|_| verdict == Verdict::Accepted) {
                pinned.push(contestant.narrow(candidates, candidates.tests[test].clone())?);
            }
        }
        if too_slow && wanted > 0 && selection.cases.len() <= wanted.max(1) {
            wanted = selection.cases.len() * 2 / 3;
        } else if pinned.len() == pins {
            return Ok(selection);
        }
    }
}

fn try_out(
    package: &Package<'_>,
    contestants: &[Contestant<'_>],
    candidates: &Candidates<'_>,
    cases: Vec<usize>,
) -> Result<Selection> {
    let (jury, input) = (package.jury, candidates.join(cases.iter().copied()));
    jury.validate_strictly(&input)?
        .map_err(|invalid| ExportError::InvalidTogether(invalid.message()))?;
    let answer = casewright_problem::task::Reference::of(jury)?.solve(&input, None)?;
    jury.env
        .progress
        .begin("Trying the file", contestants.len());
    let verdicts = contestants
        .par_iter()
        .with_max_len(1)
        .map(|contestant| contestant.verdict(&input, &answer));
    let verdicts = verdicts
        .inspect(|_| jury.env.progress.step())
        .collect::<Result<_>>()?;
    Ok(Selection {
        cases,
        input,
        answer,
        verdicts,
    })
}

fn report_losses(
    package: &mut Package<'_>,
    candidates: &Candidates<'_>,
    contestants: &[Contestant<'_>],
    selection: &Selection,
) {
    let (mut wrong, mut rejected) = (0, 0);
    for (Contestant { declared, .. }, &verdict) in contestants.iter().zip(&selection.verdicts) {
        wrong += usize::from(!declared.is_right());
        rejected += usize::from(!declared.is_right() && verdict != Verdict::Accepted);
        if declared.is_right() != (verdict == Verdict::Accepted)
            && !declared.expect.contains(&verdict)
        {
            package.warn(format!(
                "{} gets {verdict} on input.txt, against its declared verdict",
                declared.program.source
            ));
        }
    }
    let coverage = candidates.format.validate(&selection.input).ok();
    let missed = candidates.bounds.iter().filter(|bound| {
        !coverage
            .iter()
            .any(|coverage| bound.is_reached_by(coverage))
    });
    let missed: Vec<_> = missed.map(|bound| bound.name()).collect();
    if !missed.is_empty() {
        package.warn(format!(
            "input.txt misses bounds that the suite reaches: {}",
            missed.join(", ")
        ));
    }
    let kept: HashSet<_> = selection.cases.iter().copied().collect();
    let groups: HashSet<_> = kept
        .iter()
        .map(|&case| candidates.cases[case].group)
        .collect();
    for (_, group) in package
        .problem
        .groups
        .iter()
        .enumerate()
        .filter(|(index, _)| !groups.contains(index))
    {
        package.warn(format!("input.txt has no case of the group {}", group.name));
    }
    if kept.len() < candidates.cases.len() {
        package.warn(format!(
            "input.txt keeps {} of the suite's {} cases, and rejects {rejected} of {wrong} wrong solutions",
            kept.len(),
            candidates.cases.len()
        ));
    }
}
