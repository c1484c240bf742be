//! Times the declared solutions, and proposes a limit between the accepted and the too slow.

use super::{Entrant, Extent, Judge, Judgement};
use crate::jury::Jury;
use crate::problem::{DEFAULT_SEED, Expected, Problem, Solution, Verdict};
use crate::suite::Suite;
use anyhow::Result;
use casewright_run::program::{Environment, Languages};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A limit should be this many times the slowest accepted solution's time, as Kattis asks.
const ROOM_BELOW: f64 = 2.0;
/// The fastest too slow solution should take this many times the limit, as Kattis asks.
const ROOM_ABOVE: f64 = 1.5;
/// Limits that people write. Larger ones are whole seconds.
const USUAL_LIMITS: [f64; 9] = [0.1, 0.2, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 2.5];
/// Accepted solutions may run this long, or five times the present limit.
const PATIENCE: f64 = 20.0;

/// One solution's time on the test that matters for the limit.
#[derive(Clone, Debug, Serialize)]
pub struct Timed {
    pub source: String,
    language: String,
    pub test: String,
    pub seconds: f64,
    /// Whether it was stopped, and would have taken longer.
    pub stopped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Separation {
    /// There is the wanted room on both sides.
    Wide,
    Narrow,
    /// A too slow solution is no slower than an accepted one.
    None,
}

#[derive(Debug, Serialize)]
pub struct Proposal {
    /// `None` for all languages together.
    pub language: Option<String>,
    pub slowest_accepted: Timed,
    pub fastest_too_slow: Option<Timed>,
    pub limit: Option<f64>,
    pub separation: Separation,
}

#[derive(Default)]
pub struct Timing {
    accepted: Vec<Timed>,
    too_slow: Vec<Timed>,
    /// The accepted solutions that fail, each with how.
    pub failures: Vec<String>,
    /// How many solutions this machine cannot run.
    pub left_out: usize,
}

impl Timing {
    /// The problem's own limits are set aside, since they are what is in question.
    pub fn measure(mut problem: Problem, env: &Environment) -> Result<Self> {
        let mut timing = Self::default();
        problem.stated_limits.time_factors.clear();
        problem.stated_limits.time = PATIENCE.max(5.0 * problem.stated_limits.time);
        let jury = Jury::new(&problem, env);
        let suite = Suite::prepare(&jury, DEFAULT_SEED)?;
        for judgement in timing.judge(&jury, &suite, Solution::must_be_accepted)? {
            timing.add_accepted(&problem, &judgement);
        }
        drop(jury);

        let times = timing.accepted.iter().map(|it| it.seconds);
        let slowest = times.fold(0.0, f64::max);
        problem.stated_limits.time = 2.0 * choose_limit(slowest, None).0.unwrap_or(1.0);
        let jury = Jury::new(&problem, env);
        for judgement in timing.judge(&jury, &suite, is_too_slow)? {
            timing.too_slow.extend(too_slow(&problem, &judgement));
        }
        Ok(timing)
    }

    fn judge<'a>(
        &mut self,
        jury: &'a Jury<'a>,
        suite: &'a Suite,
        is_wanted: fn(&Solution) -> bool,
    ) -> Result<Vec<Judgement<'a>>> {
        let mut entrants = Entrant::declared(jury)?;
        entrants.retain(|it| it.source().is_some() && it.declared.is_some_and(is_wanted));
        let wanted = entrants.len();
        entrants.retain(|entrant| entrant.can_run(jury));
        self.left_out += wanted - entrants.len();
        Judge::new(jury, suite, Extent::UntilTimeOut).judge_all(&entrants)
    }

    fn add_accepted(&mut self, problem: &Problem, judgement: &Judgement<'_>) {
        if matches!(judgement.verdict, Verdict::Accepted | Verdict::Partial) {
            let tests = 0..problem.tests.len();
            return (self.accepted).extend(slowest(problem, judgement, tests));
        }
        let (source, verdict) = (&judgement.label, judgement.verdict);
        let mut failure = format!("{source} should be accepted, but gets {verdict}");
        if let Some((test, outcome)) = judgement.first_failure() {
            failure += &format!(" on {}: {}", problem.tests[test].name, outcome.reason);
        }
        self.failures.push(failure);
    }

    /// Those of `languages` in which no accepted solution was timed.
    pub fn untimed<'a>(&self, languages: &'a Languages) -> Vec<&'a str> {
        let is_timed = |name: &str| self.accepted.iter().any(|it| it.language == name);
        languages.names().filter(|name| !is_timed(name)).collect()
    }

    /// One limit for everybody. `None` if no solution is accepted.
    pub fn overall(&self) -> Option<Proposal> {
        self.propose(None, |_| true)
    }

    /// The quickest language first. It also answers for the languages that have no accepted
    /// solution, since they will get its limit.
    pub fn by_language(&self) -> Vec<Proposal> {
        let languages: BTreeSet<_> = self.accepted.iter().map(|it| &*it.language).collect();
        let own = |language| self.propose(Some(language), |other| other == language);
        let mut proposals: Vec<_> = languages.iter().filter_map(|it| own(*it)).collect();
        let seconds = |proposal: &Proposal| proposal.slowest_accepted.seconds;
        proposals.sort_by(|a, b| seconds(a).total_cmp(&seconds(b)));
        if let Some(first) = proposals.first_mut() {
            let quickest = first.slowest_accepted.language.clone();
            let counts = |other: &str| other == quickest || !languages.contains(other);
            if let Some(wider) = self.propose(Some(&quickest), counts) {
                *first = wider;
            }
        }
        proposals
    }

    /// The `time` and `time_factors` to write. One limit for all is preferred, where it does as well.
    pub fn limits(&self) -> Option<(f64, BTreeMap<String, f64>)> {
        let (overall, proposals) = (self.overall()?, self.by_language());
        let are_wide = proposals.iter().all(|it| it.separation == Separation::Wide);
        match overall.separation {
            Separation::Wide => return Some((overall.limit?, BTreeMap::new())),
            Separation::Narrow if !are_wide => return Some((overall.limit?, BTreeMap::new())),
            _ => {}
        }
        let time = proposals.first()?.limit?;
        let mut factors = BTreeMap::new();
        for proposal in proposals {
            let factor = (100.0 * proposal.limit? / time).round() / 100.0;
            if factor != 1.0 {
                factors.insert(proposal.language?, factor);
            }
        }
        Some((time, factors))
    }

    fn propose(&self, language: Option<&str>, counts: impl Fn(&str) -> bool) -> Option<Proposal> {
        let by_time = |a: &&Timed, b: &&Timed| a.seconds.total_cmp(&b.seconds);
        let counts = |it: &&Timed| counts(&it.language);
        let accepted = self.accepted.iter().filter(counts).max_by(by_time)?;
        let too_slow = self.too_slow.iter().filter(counts).min_by(by_time);
        let (limit, separation) = choose_limit(accepted.seconds, too_slow.map(|it| it.seconds));
        Some(Proposal {
            language: language.map(String::from),
            slowest_accepted: accepted.clone(),
            fastest_too_slow: too_slow.cloned(),
            limit,
            separation,
        })
    }
}

fn is_too_slow(solution: &Solution) -> bool {
    !solution.is_right() && solution.expect.contains(&Verdict::TimeLimit)
}

fn slowest(problem: &Problem, judgement: &Judgement<'_>, tests: Range<usize>) -> Option<Timed> {
    let (test, outcome) = judgement.slowest_in(tests)?;
    let limit = judgement.time_limit.as_secs_f64();
    Some(Timed {
        source: judgement.label.clone(),
        language: judgement.language.clone(),
        test: problem.tests[test].name.to_string(),
        seconds: outcome.seconds.min(limit),
        stopped: outcome.seconds >= limit,
    })
}

/// The time that a limit has to stay below: the least, over the groups in which it must time out,
/// of its slowest test there. `None` if it is rejected under any limit.
fn too_slow(problem: &Problem, judgement: &Judgement<'_>) -> Option<Timed> {
    let solution = judgement.declared?;
    let time_out = Expected::Verdicts(vec![Verdict::TimeLimit]);
    let groups = solution.groups.iter().filter(|(_, it)| *it == time_out);
    let parts = groups.map(|(it, _)| problem.groups[*it].tests.clone());
    let limit = judgement.time_limit.as_secs_f64();
    let depends_on_limit = |tests: &Range<usize>| {
        let mut failures = judgement.failures().filter(|(it, _)| tests.contains(it));
        // A time-out with little processor time is a wait, which no limit ends.
        failures.all(|(_, it)| it.seconds >= limit)
    };
    let whole = std::iter::once(0..problem.tests.len());
    let parts = parts.chain(whole).filter(depends_on_limit);
    let times = parts.filter_map(|tests| slowest(problem, judgement, tests));
    times.min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

/// The least usual limit with the wanted room, though not under a second without need. Where there
/// is no such room, the limit that is the same factor away from both.
fn choose_limit(accepted: f64, too_slow: Option<f64>) -> (Option<f64>, Separation) {
    let (least, too_slow) = (ROOM_BELOW * accepted, too_slow.unwrap_or(f64::INFINITY));
    let most = too_slow / ROOM_ABOVE;
    let usual = USUAL_LIMITS.into_iter().chain([least.ceil().max(3.0)]);
    let fitting: Vec<_> = usual.filter(|it| (least..=most).contains(it)).collect();
    if let Some(&limit) = fitting.iter().find(|it| **it >= 1.0).or(fitting.last()) {
        return (Some(limit), Separation::Wide);
    }
    let middle = match least <= most {
        true => (least * most).sqrt(),
        false => (accepted * too_slow).sqrt(),
    };
    match (100.0 * middle).round() / 100.0 {
        limit if limit <= accepted || limit >= too_slow => (None, Separation::None),
        limit if (least..=most).contains(&limit) => (Some(limit), Separation::Wide),
        limit => (Some(limit), Separation::Narrow),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_leaves_room_on_both_sides_where_there_is_any() {
        for (accepted, too_slow, limit, separation) in [
            (0.01, None, Some(1.0), Separation::Wide),
            (0.9, Some(9.0), Some(2.0), Separation::Wide),
            (3.2, None, Some(7.0), Separation::Wide),
            (0.05, Some(0.8), Some(0.5), Separation::Wide),
            (0.4, Some(1.35), Some(0.85), Separation::Wide),
            (1.0, Some(1.44), Some(1.2), Separation::Narrow),
            (1.0, Some(0.9), None, Separation::None),
            (0.001, Some(0.002), None, Separation::None),
        ] {
            assert_eq!(choose_limit(accepted, too_slow), (limit, separation));
        }
    }

    fn timing(accepted: &[(&str, f64)], too_slow: &[(&str, f64)]) -> Timing {
        let timed = |&(language, seconds): &(&str, f64)| Timed {
            source: String::new(),
            language: language.into(),
            test: String::new(),
            seconds,
            stopped: false,
        };
        Timing {
            accepted: accepted.iter().map(timed).collect(),
            too_slow: too_slow.iter().map(timed).collect(),
            ..Timing::default()
        }
    }

    #[test]
    fn languages_get_factors_only_where_one_limit_will_not_do() {
        let accepted = [("cpp", 0.1), ("python", 2.0)];
        let one_limit = timing(&accepted, &[("cpp", 9.0)]).limits();
        assert_eq!(one_limit, Some((4.0, BTreeMap::new())));
        let factors = timing(&accepted, &[("cpp", 1.8)]).limits();
        assert_eq!(factors, Some((1.0, [("python".into(), 4.0)].into())));
        assert_eq!(timing(&accepted, &[("python", 1.5)]).limits(), None);
        assert_eq!(timing(&accepted, &[("c", 0.05)]).limits(), None);
    }
}
