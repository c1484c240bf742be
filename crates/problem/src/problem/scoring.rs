//! How the results of tests make those of groups, and how totals join groups into a tree.
//!
//! A group's *parts* are its tests. A total's are groups and earlier totals. What no total includes
//! is added up. The comments on the settings become the descriptions of the JSON Schema.

use super::{Group, Points, Problem, Protocol, Verdict};
use crate::names::Name;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the points of the parts make those of the whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// The least.
    #[default]
    Min,
    /// The sum. A group divides its points among its tests.
    Sum,
    /// The mean.
    Mean,
    /// The most.
    Max,
    /// The points of the whole, times the share that each part earns.
    Product,
    /// What the problem's `scorer` says.
    Program,
}

/// Which parts count, and what verdict they make.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = r#"a table such as { on_reject = "break" }"#
)]
pub struct Rules {
    /// Whether the parts after a rejected one count.
    #[serde(skip_serializing_if = "is_default")]
    pub on_reject: OnReject,
    /// The verdict of the whole if a part is rejected.
    #[serde(skip_serializing_if = "is_default")]
    pub verdict: VerdictRule,
    /// Whether one accepted part makes the whole accepted.
    #[serde(skip_serializing_if = "is_default")]
    pub accept_if_any: bool,
    /// Whether the whole earns nothing if it is rejected.
    #[serde(skip_serializing_if = "is_default")]
    pub forfeit: bool,
    /// The number of decimals to which its points are rounded.
    pub decimals: Option<u8>,
    /// Further arguments of the scorer.
    #[serde(skip_serializing_if = "is_default")]
    pub scorer_args: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum OnReject {
    /// They count.
    #[default]
    Continue,
    /// They are left out.
    Break,
    /// They are left out if it earns nothing.
    BreakAtZero,
}

impl OnReject {
    /// Whether the parts after this one are left out.
    pub(crate) fn breaks_at(self, part: &Grade) -> bool {
        match self {
            Self::Continue => false,
            Self::Break => !part.is_accepted(),
            Self::BreakAtZero => !part.is_accepted() && part.points <= 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum VerdictRule {
    /// That of the first rejected part.
    #[default]
    First,
    /// The first of RE, MLE, TLE, OLE and WA that a part has.
    Worst,
    /// It is accepted all the same.
    Accepted,
}

/// What each test of a group earns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a table such as { accepted = 2, rejected = -1 }"
)]
pub struct TestPoints {
    /// The points of an accepted test, where they do not follow from those of the group.
    pub accepted: Option<Points>,
    /// The points of a rejected test.
    #[serde(skip_serializing_if = "is_default")]
    pub rejected: f64,
    /// Whether the points in a Kattis checker's score.txt, or of testlib's quitp, count as they are, however many or few.
    #[serde(skip_serializing_if = "is_default")]
    pub from_checker: bool,
    /// Whether testlib's quitp gives a percentage of what the test is worth, rather than a share.
    #[serde(skip_serializing_if = "is_default")]
    pub percent: bool,
    /// A test is accepted if its CMS checker prints more than 0 and at most this, and otherwise rejected.
    pub threshold: Option<f64>,
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A group or a total, by its index in the problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    Group(usize),
    Total(usize),
}

/// Joins the results of groups and of earlier totals.
#[derive(Debug)]
pub struct Total {
    pub name: Name,
    pub parts: Vec<Branch>,
    /// The most that it can earn.
    pub points: Points,
    pub scoring: Scoring,
    pub rules: Rules,
}

/// The result of a test, a group or a total.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grade {
    /// Never PC, since what earns a part of its points is accepted.
    pub verdict: Verdict,
    pub points: f64,
    /// The most that it can earn.
    pub of: f64,
}

impl Grade {
    pub(crate) fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Whether it has all its points, but for the noise that adding fractions leaves.
    pub(crate) fn is_full(&self) -> bool {
        self.points >= self.of * (1.0 - 1e-9)
    }

    fn share(&self) -> f64 {
        if self.of > 0.0 {
            self.points / self.of
        } else {
            f64::from(self.is_accepted())
        }
    }
}

impl Scoring {
    /// The points of a whole that can earn `of`. `None` if only the scorer knows.
    pub(crate) fn combine(self, parts: &[Grade], of: f64) -> Option<f64> {
        let points = parts.iter().map(|part| part.points);
        Some(match self {
            Self::Min => points.reduce(f64::min).unwrap_or(0.0),
            Self::Max => points.reduce(f64::max).unwrap_or(0.0),
            Self::Sum => points.fold(0.0, |sum, part| sum + part),
            Self::Mean => points.sum::<f64>() / parts.len().max(1) as f64,
            Self::Product => of * parts.iter().map(Grade::share).product::<f64>(),
            Self::Program => return None,
        })
    }

    /// The most that a total can earn, if its parts can earn these.
    pub(super) fn most(self, parts: &[Points]) -> Points {
        let full = |&Points(points): &Points| Grade {
            verdict: Verdict::Accepted,
            points,
            of: points,
        };
        let parts: Vec<_> = parts.iter().map(full).collect();
        let scoring = match self {
            Self::Product => Self::Max,
            other => other,
        };
        Points(scoring.combine(&parts, 0.0).unwrap_or(f64::INFINITY))
    }
}

impl Rules {
    pub(crate) fn verdict_of(&self, parts: &[Grade]) -> Verdict {
        const WORST_FIRST: [Verdict; 4] = [
            Verdict::RuntimeError,
            Verdict::MemoryLimit,
            Verdict::TimeLimit,
            Verdict::OutputLimit,
        ];
        if self.accept_if_any && parts.iter().any(Grade::is_accepted) {
            return Verdict::Accepted;
        }
        let rejected = parts.iter().filter(|part| !part.is_accepted());
        let first = rejected.map(|part| part.verdict).next();
        let is_found = |verdict: &Verdict| parts.iter().any(|part| part.verdict == *verdict);
        let failure = match self.verdict {
            VerdictRule::First => first,
            VerdictRule::Worst => WORST_FIRST.into_iter().find(is_found).or(first),
            VerdictRule::Accepted => None,
        };
        failure.unwrap_or(Verdict::Accepted)
    }

    /// What is left of a whole's points after forfeit and rounding.
    pub(crate) fn settle(&self, grade: Grade) -> Grade {
        let round = |points: f64| match self.decimals.map(usize::from) {
            // Printing rounds the exact value, with ties to even, as Python does for CMS.
            Some(decimals) => format!("{points:.decimals$}").parse().unwrap_or(points),
            None => points,
        };
        let is_forfeit = self.forfeit && !grade.is_accepted();
        Grade {
            points: if is_forfeit { 0.0 } else { round(grade.points) },
            of: round(grade.of),
            ..grade
        }
    }
}

impl Group {
    /// The points of a test that earns its whole share.
    pub fn points_of_test(&self) -> Option<f64> {
        let derived = self.points.map(|points| match self.scoring {
            Scoring::Sum => points.0 / self.tests.len() as f64,
            _ => points.0,
        });
        self.each_test.accepted.map(|points| points.0).or(derived)
    }

    /// Whether one rejected test settles its verdict and its points, whatever the later ones get.
    fn is_settled_by_rejection(&self) -> bool {
        let earns_nothing = matches!(self.scoring, Scoring::Min | Scoring::Product)
            && self.each_test.rejected == 0.0
            && !self.each_test.from_checker;
        let keeps_verdict = self.rules.verdict != VerdictRule::Worst && !self.rules.accept_if_any;
        self.rules.on_reject == OnReject::Break || (earns_nothing && keeps_verdict)
    }
}

impl Problem {
    pub fn is_scored(&self) -> bool {
        self.groups.iter().any(|group| group.points.is_some())
    }

    /// The most that a solution can earn.
    pub fn total_points(&self) -> Points {
        let top = self.top_branches().into_iter();
        top.map(|branch| self.points_of(branch)).sum()
    }

    pub fn points_of(&self, branch: Branch) -> Points {
        match branch {
            Branch::Group(index) => self.groups[index].points.unwrap_or_default(),
            Branch::Total(index) => self.totals[index].points,
        }
    }

    /// The groups and totals that no total includes, in the order of their first groups.
    pub fn top_branches(&self) -> Vec<Branch> {
        let groups = (0..self.groups.len()).map(Branch::Group);
        let all = groups.chain((0..self.totals.len()).map(Branch::Total));
        let is_top = |branch: &Branch| !self.totals.iter().any(|it| it.parts.contains(branch));
        let mut top: Vec<_> = all.filter(is_top).collect();
        top.sort_by_key(|&branch| self.first_group(branch));
        top
    }

    fn first_group(&self, branch: Branch) -> usize {
        match branch {
            Branch::Group(index) => index,
            Branch::Total(index) => self.first_group(self.totals[index].parts[0]),
        }
    }

    /// Whether the tests of a group that follow a rejected one can change no result.
    pub(crate) fn ends_at_rejection(&self, index: usize) -> bool {
        let counts_them = |it: &&Group| it.scoring == Scoring::Min && it.depends.contains(&index);
        let dependents = self.groups.iter().filter(counts_them);
        let mut groups = dependents.chain([&self.groups[index]]);
        groups.all(Group::is_settled_by_rejection)
    }

    /// Whether each subtask earns what its worst test does, so that results on parts of the suite can be joined.
    pub fn goes_by_worst_test(&self) -> bool {
        let is_plain = |it: &Group| it.scoring == Scoring::Min && it.each_test.rejected == 0.0;
        !self.has_verdict_rules() && self.groups.iter().all(is_plain)
    }

    /// Whether a solution's verdict may be another than that of its first failed test.
    pub fn has_verdict_rules(&self) -> bool {
        let has_own = |group: &Group| {
            !is_default(&group.rules)
                || group.each_test.from_checker
                || group.scoring == Scoring::Program
        };
        !self.totals.is_empty() || self.groups.iter().any(has_own)
    }

    /// Under rules, PC may stand for any failed test. This says so, for judges that lack the rules.
    pub fn spell_out_partial_verdicts(&mut self) {
        if !self.has_verdict_rules() {
            return;
        }
        for solution in &mut self.solutions {
            if solution.expect == [Verdict::Partial] {
                solution.expect = Verdict::FAILURES.into();
            }
        }
    }

    /// Whether a testlib program gives points, where it would usually give a share.
    pub fn has_quitp_points(&self) -> bool {
        let mut judges = self
            .checker
            .program()
            .into_iter()
            .chain(&self.task.interactor);
        judges.any(|judge| judge.protocol == Protocol::Testlib)
            && self.groups.iter().any(|group| group.each_test.from_checker)
    }

    /// Makes it a problem in which a solution has to pass every test.
    pub fn forget_scoring(&mut self) {
        self.totals.clear();
        let has_quitp_points = self.has_quitp_points();
        for group in &mut self.groups {
            group.points = None;
            group.depends.clear();
            group.scoring = Scoring::default();
            group.rules = Rules::default();
            group.each_test = TestPoints {
                threshold: group.each_test.threshold,
                percent: group.each_test.percent,
                from_checker: has_quitp_points,
                ..TestPoints::default()
            };
        }
    }
}
