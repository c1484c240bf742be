//! The problem's own solutions that are declared to fall short, and where a suite overrates them.

use super::space::is_subtask;
use anyhow::Result;
use casewright_problem::judge::{Entrant, Extent, Judge, Judgement};
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::{Expected, Points, Problem, Solution, Verdict};

/// A way in which a solution does better than it is declared to.
pub(super) struct Overrating {
    /// Continues the solution's name.
    pub(super) what: String,
    /// The indices of the groups in which a further test would help; `None` stands for any.
    pub(super) groups: Vec<Option<usize>>,
}

/// Judges those of them that are `wanted`, and that this machine can run.
pub(super) fn judge_wrong<'a>(
    jury: &'a Jury<'a>,
    suite: &'a Suite,
    extent: Extent,
    wanted: impl Fn(&Entrant<'_>) -> bool,
) -> Result<Vec<(Entrant<'a>, Judgement<'a>)>> {
    let mut entrants = Entrant::declared(jury)?;
    entrants.retain(|entrant| {
        let falls_short = entrant
            .declared
            .is_some_and(|it| falls_short(jury.problem, it));
        falls_short && wanted(entrant) && entrant.can_run(jury)
    });
    let judgements = Judge::new(jury, suite, extent).judge_all(&entrants)?;
    Ok(entrants.into_iter().zip(judgements).collect())
}

fn falls_short(problem: &Problem, solution: &Solution) -> bool {
    let total = problem.total_points();
    let loses_points = solution.score.is_some_and(|it| it.is_exceeded_by(total));
    let is_tested = !solution.is_reference && !solution.expect.contains(&Verdict::CompileError);
    is_tested && (!solution.is_right() || loses_points)
}

/// The most specific one: in named groups, else in the score, else in the verdict.
pub(super) fn overrating(problem: &Problem, judgement: &Judgement<'_>) -> Option<Overrating> {
    let solution = judgement.declared?;
    let passes_all = || {
        (judgement.verdict == Verdict::Accepted).then(|| Overrating {
            what: "passes every test".into(),
            groups: vec![None],
        })
    };
    in_groups(problem, solution, judgement)
        .or_else(|| in_score(problem, solution, judgement))
        .or_else(passes_all)
}

fn in_groups(
    problem: &Problem,
    solution: &Solution,
    judgement: &Judgement<'_>,
) -> Option<Overrating> {
    let is_overrated = |(index, expected): &&(usize, Expected)| match expected {
        Expected::Points(range) => range.is_exceeded_by(earned(problem, judgement, *index)),
        Expected::Verdicts(verdicts) => {
            let verdict = judgement.verdict_on(problem.groups[*index].tests.clone());
            verdict == Verdict::Accepted && !verdicts.contains(&verdict)
        }
    };
    let overrated = solution.groups.iter().filter(is_overrated);
    let groups: Vec<_> = overrated.map(|(index, _)| *index).collect();
    (!groups.is_empty()).then(|| Overrating {
        what: format!("does better than declared in {}", names(problem, &groups)),
        groups: groups.into_iter().map(Some).collect(),
    })
}

fn in_score(
    problem: &Problem,
    solution: &Solution,
    judgement: &Judgement<'_>,
) -> Option<Overrating> {
    let (declared, points) = (solution.score?, judgement.score.as_ref()?.points);
    let is_earned = |&index: &usize| {
        is_subtask(&problem.groups[index]) && earned(problem, judgement, index).0 > 0.0
    };
    let groups: Vec<_> = (0..problem.groups.len()).filter(is_earned).collect();
    declared.is_exceeded_by(points).then(|| Overrating {
        what: format!(
            "earns {points} points, in {}, but is declared to earn {declared}",
            names(problem, &groups)
        ),
        groups: groups.into_iter().map(Some).collect(),
    })
}

fn earned(problem: &Problem, judgement: &Judgement<'_>, group: usize) -> Points {
    let mut subtasks = judgement.score.iter().flat_map(|score| &score.subtasks);
    let own = subtasks.find(|it| it.name == problem.groups[group].name);
    own.map_or(Points(0.0), |it| it.points)
}

fn names(problem: &Problem, groups: &[usize]) -> String {
    let names: Vec<_> = groups.iter().map(|&it| &*problem.groups[it].name).collect();
    names.join(", ")
}
