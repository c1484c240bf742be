//! The problem's own solutions, with what each must get.

use super::{Checked, Loader};
use crate::problem::manifest::{
    ExpectedEntry, PointsEntry, ProgramEntry, SolutionEntry, VerdictsEntry,
};
use crate::problem::{Expected, PointsRange, Problem, ProgramSpec, Protocol, Solution, Verdict};
use anyhow::{Result, bail};

impl Loader<'_> {
    pub(super) fn solutions(&self, problem: &Problem) -> Checked<Vec<Solution>> {
        let mut solutions = Vec::new();
        if let Some(at) = &self.manifest.reference {
            solutions.push(Solution {
                program: self.program(at, &at.get_ref().0)?,
                is_reference: true,
                expect: vec![Verdict::Accepted],
                score: None,
                groups: Vec::new(),
            });
        }
        for entry in &self.manifest.solutions {
            let solution = self.solution(problem, entry)?;
            let is_same = |first: &&mut Solution| {
                let language = &solution.program.language;
                let same_language = language.is_none() || *language == first.program.language;
                first.is_reference
                    && first.program.source == solution.program.source
                    && same_language
            };
            let Some(reference) = solutions.first_mut().filter(is_same) else {
                solutions.push(solution);
                continue;
            };
            if !solution.is_right() && !solution.expect.contains(&Verdict::Partial) {
                let message = "this is the reference solution, which has to be accepted";
                return Err(self.mistake(&entry.source, message));
            }
            if solution.expect.contains(&Verdict::Partial) {
                reference.expect.push(Verdict::Partial);
            }
            (reference.score, reference.groups) = (solution.score, solution.groups);
        }
        Ok(solutions)
    }

    fn solution(&self, problem: &Problem, entry: &SolutionEntry) -> Checked<Solution> {
        let mistake = |error| self.mistake(&entry.source, error);
        let score = expected_score(problem, entry).map_err(mistake)?;
        let groups = expected_in_groups(problem, entry).map_err(mistake)?;
        let expect = match &entry.expect {
            Some(listed) => verdicts(listed).map_err(mistake)?,
            None if score.is_none() && groups.is_empty() => {
                return Err(self.mistake(&entry.source, "the key `expect` is missing"));
            }
            None => implied_verdicts(problem, score, &groups),
        };
        Ok(Solution {
            program: self.solution_program(problem, entry)?,
            is_reference: false,
            expect,
            score,
            groups,
        })
    }

    fn solution_program(&self, problem: &Problem, entry: &SolutionEntry) -> Checked<ProgramSpec> {
        let source = entry.source.get_ref().clone();
        let may_be_outputs = problem.task.output_only && self.folder.has_folder(&source);
        if may_be_outputs && self.sources_in(&source).is_empty() {
            return Ok(ProgramSpec::file(source));
        }
        let program = ProgramEntry {
            source,
            main: entry.main.clone(),
            protocol: Protocol::default(),
            args: Vec::new(),
            groups: Vec::new(),
            data: entry.data.clone(),
            language: entry.language.clone(),
        };
        self.program(&entry.source, &program)
    }
}

fn expected_score(problem: &Problem, entry: &SolutionEntry) -> Result<Option<PointsRange>> {
    let score = entry.score.map(range).transpose()?;
    if score.is_some() && !problem.is_scored() {
        bail!("this solution has a `score`, but no group has `points`");
    }
    Ok(score)
}

fn expected_in_groups(problem: &Problem, entry: &SolutionEntry) -> Result<Vec<(usize, Expected)>> {
    let mut groups = Vec::new();
    for (name, expected) in &entry.groups {
        let index = problem.group_index(name)?;
        let has_points = problem.groups[index].points.is_some();
        let expected = match expected {
            ExpectedEntry::Verdicts(it) => Expected::Verdicts(verdicts(it)?),
            ExpectedEntry::Points(it) if has_points => Expected::Points(range(*it)?),
            _ => bail!("the group `{name}` has no `points`; expect a verdict"),
        };
        groups.push((index, expected));
    }
    groups.sort_by_key(|(index, _)| *index);
    Ok(groups)
}

fn verdicts(entry: &VerdictsEntry) -> Result<Vec<Verdict>> {
    match entry {
        VerdictsEntry::One(verdict) => Ok(vec![*verdict]),
        VerdictsEntry::Any(verdicts) if !verdicts.is_empty() => Ok(verdicts.clone()),
        VerdictsEntry::Any(_) => bail!("`expect` lists no verdict"),
    }
}

fn range(entry: PointsEntry) -> Result<PointsRange> {
    let [low, high] = match entry {
        PointsEntry::Exactly(points) => [points; 2],
        PointsEntry::Between(ends) => ends,
    };
    if low > high {
        bail!("the least points, {low}, are more than the most, {high}");
    }
    Ok(PointsRange { low, high })
}

/// Without `expect`, any verdict will do that the expected points allow.
fn implied_verdicts(
    problem: &Problem,
    score: Option<PointsRange>,
    groups: &[(usize, Expected)],
) -> Vec<Verdict> {
    let allows_all = |(index, expected): &(usize, Expected)| match expected {
        Expected::Verdicts(verdicts) => verdicts.contains(&Verdict::Accepted),
        Expected::Points(range) => {
            range.contains(problem.groups[*index].points.unwrap_or_default())
        }
    };
    let may_pass = score.is_none_or(|range| range.contains(problem.total_points()))
        && groups.iter().all(allows_all);
    let accepted = may_pass.then_some(Verdict::Accepted);
    accepted.into_iter().chain(Verdict::FAILURES).collect()
}
