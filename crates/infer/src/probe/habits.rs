//! Drops what every file shows and the validator does not demand. These are the holes in the tests,
//! such as that no graph has fewer edges than vertices, and a format that kept them would hide them.

use super::{End, Validator};
use crate::Inference;
use crate::guess::{Domain, Kind};
use crate::measure::{Id, Role};
use crate::rules::{Demand, Habit, Rule};
use crate::statement::Origin;
use casewright_validators::Int;
use casewright_validators::format::Operator::{Greater, Less};
use casewright_validators::format::Property::Directed;

/// How many inputs are drawn without a claim, in search of some that break it.
const BREAKING_DRAWS: u64 = 40;
/// The validator is asked about at most this many of those, and has to accept each.
const ACCEPTANCES: usize = 8;
/// Sizes vary this much, so that any one may pass any other.
const SPREAD: Int = 100;

impl Inference {
    /// The same for the rules that the files alone have suggested.
    pub(super) fn probe_patterns(&mut self, accepts: Validator<'_>) -> Option<()> {
        for position in (0..self.rules.len()).rev() {
            let mut others = self.rules.clone();
            let rule = others.remove(position);
            let is_habit = rule.origin == Origin::Tests && rule.demand != Demand::IfAny;
            if is_habit && self.accepts_beyond(&self.domains, &others, accepts)? {
                self.rules = others;
            }
        }
        Some(())
    }

    /// The same for what was guessed of each table.
    pub(super) fn probe_tables(&mut self, accepts: Validator<'_>) -> Option<()> {
        let mut habits = Vec::new();
        for table in self.survey.tables() {
            let guessed = match self.survey.graph(table) {
                Some(graph) => {
                    // Without `directed`, the other properties would mean something stricter.
                    let properties = graph.properties.iter().filter(|it| **it != Directed);
                    let order = graph.ascends.then_some(Habit::RisingEnds);
                    properties.copied().map(Habit::Of).chain(order).collect()
                }
                None if self.survey.has_distinct_rows(table, &self.domains) => {
                    vec![Habit::DistinctRows]
                }
                None => Vec::new(),
            };
            let first = table.columns[0];
            habits.extend(
                guessed
                    .into_iter()
                    .map(|it| Rule::new(first, Demand::Lacks(it))),
            );
        }
        for lack in habits {
            let rules = [&self.rules[..], &[lack]].concat();
            if self.accepts_beyond(&self.domains, &rules, accepts)? {
                self.rules = rules;
            }
        }
        Some(())
    }

    pub(super) fn probe_habits(&mut self, id: Id, accepts: Validator<'_>) -> Option<()> {
        let said = self.said.get(id).cloned().unwrap_or_default();
        self.loosen(id, None, accepts, |domain| domain.source = None)?;
        if !said.has_pattern {
            self.loosen(id, None, accepts, Domain::drop_pattern)?;
        }
        if !said.has_letters {
            self.loosen(id, None, accepts, fill_alphabet)?;
        }
        let Domain { low, high, .. } = self.domains[id].clone();
        if self.domains[id].kind != Kind::Integer || !self.has_range(id) {
            return Some(());
        }
        if !said.is_sorted {
            self.loosen(id, None, accepts, |domain| domain.order = None)?;
        }
        if !said.is_distinct {
            self.loosen(id, None, accepts, |domain| domain.distinct = false)?;
        }
        self.loosen(id, None, accepts, |domain| domain.first = None)?;
        for (end, limit) in [(End::Low, low), (End::High, high)] {
            if self.is_stated(id, end) {
                continue;
            }
            for mut bound in limit.relative {
                // Without its reader an index is not written, and the rules would count from 0.
                if self.survey.role(bound.0) == Role::Index {
                    continue;
                }
                // `x < N` may be a habit where `x <= N` is a rule.
                if bound.1 == if end == End::High { -1 } else { 1 } {
                    let reach = |domain: &mut Domain| {
                        let bounds = end.of(domain).relative.iter_mut();
                        bounds.filter(|it| it.0 == bound.0).for_each(|it| it.1 = 0);
                    };
                    self.loosen(id, self.breach(id, end, bound), accepts, reach)?;
                    if end
                        .of(&mut self.domains[id])
                        .relative
                        .contains(&(bound.0, 0))
                    {
                        bound.1 = 0;
                    }
                }
                let release = |domain: &mut Domain| end.of(domain).release(bound.0);
                self.loosen(id, self.breach(id, end, bound), accepts, release)?;
            }
        }
        Some(())
    }

    /// The rule that a single value passes one of its bounds, which chance may seldom bring about.
    fn breach(&self, id: Id, end: End, (other, plus): (Id, Int)) -> Option<Rule> {
        let relation = if end == End::High { Greater } else { Less };
        let bound = self.names.value(other) + plus;
        let passes = Demand::Require(self.names.value(id).is(relation, bound));
        (self.survey.role(id) == Role::Single).then(|| Rule::new(id, passes))
    }

    /// Makes a `change` to a variable's domain if the validator accepts what only that allows.
    /// Inputs are drawn under `breach`.
    fn loosen(
        &mut self,
        id: Id,
        breach: Option<Rule>,
        accepts: Validator<'_>,
        change: impl FnOnce(&mut Domain),
    ) -> Option<()> {
        let mut looser = self.domains.clone();
        change(&mut looser[id]);
        if looser[id] == self.domains[id] {
            return Some(());
        }
        let rules = [&self.rules[..], breach.as_slice()].concat();
        if self.accepts_beyond(&looser, &rules, accepts)? {
            self.domains = looser;
        }
        Some(())
    }

    /// Whether the validator accepts inputs that meet these domains and rules, but not the format as it stands.
    fn accepts_beyond(
        &self,
        domains: &[Domain],
        rules: &[Rule],
        accepts: Validator<'_>,
    ) -> Option<bool> {
        let strict = self.format_of(&self.domains, &self.rules);
        let loose = self.format_of(&self.shrunk(domains.into(), SPREAD), rules);
        let (Some(strict), Some(loose)) = (strict, loose) else {
            return Some(false);
        };
        let drawn = (0..BREAKING_DRAWS).map_while(|seed| self.work.draw(&loose, seed));
        let mut accepted = 0;
        let breaking = drawn.filter(|it| !self.work.meets(&strict, it));
        for input in breaking.take(ACCEPTANCES) {
            if !accepts(&input)? {
                return Some(false);
            }
            accepted += 1;
        }
        Some(accepted >= ACCEPTANCES / 2)
    }
}

/// Adds the letters that no file happens to have, to each set that the files have most of.
fn fill_alphabet(domain: &mut Domain) {
    let Kind::Word(alphabet) = &mut domain.kind else {
        return;
    };
    for set in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
        let (seen, unseen): (Vec<_>, Vec<_>) = set.partition(|it| alphabet.contains(it));
        if seen.len() > unseen.len() && !unseen.is_empty() {
            alphabet.extend(unseen);
            alphabet.sort_unstable();
        }
    }
}
