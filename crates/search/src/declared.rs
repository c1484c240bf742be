//! The problem's own solutions that are declared to fall short, and where a suite overrates them.

use anyhow::Result;
use casewright_problem::judge::{Entrant, Extent, Judge, Judgement};
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::{Expected, Points, Problem, Solution, Verdict};
use itertools::Itertools;

/// A way in which a solution does better than it is declared to.
pub(super) struct Overrating {
    /// Continues the solution's name.
    pub(super) what: String,
    /// The indices of the groups in which a further test would help; `None` stands for any.
    pub(super) groups: Vec<Option<usize>>,
}

/// Judges those of them that this machine can run.
pub(super) fn judge_wrong<'a>(
    jury: &'a Jury<'a>,
    suite: &'a Suite,
    extent: Extent,
) -> Result<Vec<(Entrant<'a>, Judgement<'a>)>> {
    let is_wrong = |solution| falls_short(jury.problem, solution);
    let mut entrants = Entrant::declared(jury)?;
    entrants.retain(|it| it.declared.is_some_and(is_wrong) && it.can_run(jury));
    let judgements = Judge::new(jury, suite, extent).judge_all(&entrants)?;
    Ok(entrants.into_iter().zip(judgements).collect())
}

pub(super) fn falls_short(problem: &Problem, solution: &Solution) -> bool {
    let total = problem.total_points();
    let loses_points = solution.score.is_some_and(|it| it.is_exceeded_by(total));
    let is_tested = !solution.is_reference && !solution.expect.contains(&Verdict::CompileError);
    is_tested && (!solution.is_right() || loses_points)
}

/// The most specific one: in named groups, else in the score, else in the verdict.
pub(super) fn overrating(problem: &Problem, judgement: &Judgement<'_>) -> Option<Overrating> {
    let solution = judgement.declared?;
    let earned = |group: usize| {
        let mut subtasks = judgement.score.iter().flat_map(|score| &score.subtasks);
        let own = subtasks.find(|it| it.name == problem.groups[group].name);
        own.map_or(Points(0.0), |it| it.points)
    };
    let is_overrated = |(index, expected): &&(usize, Expected)| match expected {
        Expected::Points(range) => range.is_exceeded_by(earned(*index)),
        Expected::Verdicts(verdicts) => {
            let verdict = judgement.verdict_on(problem.groups[*index].tests.clone());
            verdict == Verdict::Accepted && !verdicts.contains(&verdict)
        }
    };
    let names = |groups: &[usize]| groups.iter().map(|&it| &problem.groups[it].name).join(", ");

    let overrated = solution.groups.iter().filter(is_overrated);
    let mut groups = overrated.map(|(index, _)| *index).collect_vec();
    let what = if !groups.is_empty() {
        format!("does better than declared in {}", names(&groups))
    } else if let (Some(declared), Some(score)) = (solution.score, &judgement.score)
        && declared.is_exceeded_by(score.points)
    {
        let is_earned = |&it: &usize| problem.groups[it].is_worth_points() && earned(it).0 > 0.0;
        groups.extend((0..problem.groups.len()).filter(is_earned));
        let (points, place) = (score.points, names(&groups));
        format!("earns {points} points, in {place}, but is declared to earn {declared}")
    } else {
        return (judgement.verdict == Verdict::Accepted).then(|| Overrating {
            what: match judgement.first_failure() {
                Some(_) => "is accepted".into(),
                None => "passes every test".into(),
            },
            groups: vec![None],
        });
    };
    let groups = groups.into_iter().map(Some).collect();
    Some(Overrating { what, groups })
}
