//! Every writer knows subtasks that go by their least share or add up, and a score that is their
//! sum. This refuses a problem whose rules could give any other score, or that runs its programs in
//! a way that no writer knows.

use super::package::Package;
use anyhow::Result;
use casewright_problem::{
    Branch, Group, OnReject, Problem, Rules, Scoring, TestPoints, VerdictRule, is_default,
};

impl Package<'_> {
    pub(crate) fn refuse_own_scoring(&self) -> Result<()> {
        let problem = self.problem;
        if !problem.further_checkers.is_empty() {
            return Err(self.refusal("several checkers", "join them into one"));
        }
        if problem.groups.iter().any(|it| !it.solution_args.is_empty()) {
            return Err(self.refusal("`solution_args`", "move them into the input"));
        }
        let mut groups = problem.groups.iter();
        if let Some(group) = groups.find(|group| group.each_test.threshold.is_some()) {
            let what = format!("the threshold of {}", group.name);
            return Err(self.refusal(what, "let the checker apply it"));
        }
        let groups = (0..problem.groups.len()).map(Branch::Group);
        let mut all = groups.chain((0..problem.totals.len()).map(Branch::Total));
        let Some(branch) = all.find(|&branch| !is_plain(problem, branch)) else {
            return Ok(());
        };
        let name = match branch {
            Branch::Group(index) => &problem.groups[index].name,
            Branch::Total(index) => &problem.totals[index].name,
        };
        let what = format!("the way in which {name} is scored");
        Err(self.refusal(what, "simplify it, or add --scoring pass-fail"))
    }
}

fn is_plain(problem: &Problem, branch: Branch) -> bool {
    let (rules, combines_plainly) = match branch {
        Branch::Group(index) => (&problem.groups[index].rules, is_subtask(problem, index)),
        Branch::Total(index) => {
            let total = &problem.totals[index];
            let counts_all = total.rules.on_reject == OnReject::Continue;
            (&total.rules, total.scoring == Scoring::Sum && counts_all)
        }
    };
    // Without points, the verdict is all that there is to keep.
    let keeps_verdict = problem.is_scored() || is_default(rules);
    let keeps_points = !rules.forfeit || earns_only_if_accepted(problem, branch);
    combines_plainly && keeps_verdict && keeps_points && rules.decimals.is_none()
}

fn is_subtask(problem: &Problem, index: usize) -> bool {
    let group = &problem.groups[index];
    let TestPoints {
        accepted,
        rejected,
        from_checker,
        ..
    } = group.each_test;
    let is_bounded = group.points.is_none_or(|points| points.0.is_finite());
    let is_needed = problem.groups.iter().any(|it| it.depends.contains(&index));
    let combines_plainly = match group.scoring {
        Scoring::Min => !(from_checker && is_needed),
        Scoring::Sum => !from_checker && group.rules.on_reject == OnReject::Continue,
        _ => false,
    };
    combines_plainly && is_bounded && accepted.is_none() && rejected == 0.0
}

/// Whether a forfeit would take nothing from it.
fn earns_only_if_accepted(problem: &Problem, branch: Branch) -> bool {
    let is_lenient = |rules: &Rules| rules.verdict == VerdictRule::Accepted;
    match branch {
        _ if problem.points_of(branch).0 == 0.0 => true,
        Branch::Group(index) => {
            let Group { scoring, rules, .. } = &problem.groups[index];
            is_lenient(rules) || rules.accept_if_any || *scoring == Scoring::Min
        }
        Branch::Total(index) => {
            let total = &problem.totals[index];
            let mut parts = total.parts.iter();
            let passes_on = parts.all(|&part| earns_only_if_accepted(problem, part));
            is_lenient(&total.rules) || (total.rules.accept_if_any && passes_on)
        }
    }
}
