//! What sets some of the files apart from the rest.

use super::guess::{Kind, round};
use super::measure::{Extent, Id, Role};
use super::probe::Validator;
use super::rules::{Demand, Rule};
use super::{Inference, Sample};
use casewright_validators::format::Operator::{Equal, GreaterOrEqual, LessOrEqual};
use casewright_validators::{Int, Syntax};

/// Most constraints show in inputs with sizes of about this, which are quick to draw.
const MEDIUM: Int = 300;

/// A value that is this many times below its bound in every test has a limit of its own.
const FAR: Int = 10;

/// An upper bound that a subtask's tests keep far below the others'.
struct Ceiling {
    id: Id,
    high: Int,
    is_fixed: bool,
}

impl Ceiling {
    fn rule(&self) -> Rule {
        let relation = if self.is_fixed { Equal } else { LessOrEqual };
        Rule::new(self.id, Demand::Bound(relation, self.high))
    }
}

impl Inference {
    /// The `constraints` of a subtask whose tests are the samples at these positions, such as `N <= 1000`.
    /// Only upper bounds that are far below those of the format are given, since the rest may be chance.
    pub fn constraints(&self, samples: &[usize]) -> Vec<String> {
        let ceilings = self.ceilings(samples).into_iter();
        ceilings
            .filter_map(|it| self.constraint(&it.rule()))
            .collect()
    }

    /// A rule as `problem.toml` has it.
    fn constraint(&self, rule: &Rule) -> Option<String> {
        let value = self.names.value(rule.on);
        let condition = match rule.demand {
            Demand::Total(limit) => {
                return Some(format!("{value}.total <= {}", Syntax::Number(limit)));
            }
            Demand::Bound(relation, bound) if self.evidence().is_word(rule.on) => {
                value.length().is(relation, bound)
            }
            Demand::Bound(relation, bound) => value.is(relation, bound),
            _ => rule.condition()?,
        };
        Some(condition.to_string())
    }

    fn ceilings(&self, samples: &[usize]) -> Vec<Ceiling> {
        let evidence = self.evidence();
        let mut ceilings = Vec::new();
        for (id, domain) in self.domains.iter().enumerate() {
            let name = &self.names[id];
            let measure = evidence.measure(id);
            let seen = self.seen_in(id, samples);
            let role = self.survey.variables[id].role;
            // A position in a list follows the list's size by itself, unless it stays far below.
            let is_far_below = |&(bound, _): &(Id, Int)| {
                let is_single = self.survey.variables[bound].role == Role::Single;
                is_single && seen.max.saturating_mul(FAR) <= self.seen_in(bound, samples).max
            };
            let is_free = domain.high.relative.iter().all(is_far_below)
                || role == Role::Single && evidence.is_size(id);
            if seen.is_empty() || seen.max < 0 || name.is_empty() || role == Role::Tally || !is_free
            {
                continue;
            }
            let high = round::up_a_little(seen.max);
            match domain.kind {
                Kind::Integer => {}
                Kind::Word { .. } if role == Role::Single => {}
                _ => continue,
            }
            if high < measure.all.max
                && high.saturating_mul(2) <= measure.all.max
                && !self.is_edge_end(id)
            {
                let is_fixed = seen.min == high && samples.len() > 2;
                ceilings.push(Ceiling { id, high, is_fixed });
            }
        }
        // A rule may have made a graph of some rows, whose columns take no such bound.
        ceilings.retain(|ceiling| {
            let rules = [&self.rules[..], &[ceiling.rule()]].concat();
            self.format_of(&self.domains, &rules).is_some()
        });
        ceilings
    }

    /// Those [constraints](Self::constraints), and the further ones that the subtask's own validator
    /// insists on, such as `K == 1`. `members` are positions in `samples`. `accepts` is as for
    /// [`probe`](Self::probe).
    pub fn probe_constraints(
        &self,
        samples: &[Sample<'_>],
        members: &[usize],
        accepts: &mut dyn FnMut(&[u8]) -> Option<bool>,
    ) -> Vec<String> {
        let ceilings = self.ceilings(members);
        let mut rules = self.rules.clone();
        rules.extend(ceilings.iter().map(Ceiling::rule));
        let ranges = (0..self.domains.len()).flat_map(|id| self.proposed_ranges(id, members));
        let proposals: Vec<_> = ranges.chain(self.proposed_constraints()).collect();
        let files = || members.iter().filter_map(|&it| samples.get(it)).collect();
        for domains in [
            self.small_domains(),
            self.shrunk(self.domains.clone(), MEDIUM),
        ] {
            self.add_rules(&mut rules, &proposals, files(), &domains, accepts);
        }
        for (position, mut ceiling) in (self.rules.len()..).zip(ceilings) {
            rules.remove(position);
            self.raise(&mut ceiling, &rules, accepts);
            rules.insert(position, ceiling.rule());
        }
        self.add_rules(&mut rules, &proposals, files(), &self.domains, accepts);
        let added = rules[self.rules.len()..].iter();
        added.filter_map(|rule| self.constraint(rule)).collect()
    }

    /// Moves a bound that the tests fall short of to where the validator has it. A validator that
    /// takes the greatest value too knows nothing of the subtask.
    fn raise(&self, ceiling: &mut Ceiling, others: &[Rule], accepts: Validator<'_>) {
        if ceiling.is_fixed || self.survey.variables[ceiling.id].role != Role::Single {
            return;
        }
        let mut takes = |&value: &Int| {
            let fixed = Rule::new(ceiling.id, Demand::Bound(Equal, value));
            let format = self.format_of(&self.domains, &[others, &[fixed]].concat());
            let input = format.and_then(|format| self.work.draw(&format, 0));
            input.is_some_and(|input| accepts(&input) == Some(true))
        };
        let greatest = self.evidence().measure(ceiling.id).all.max;
        let above = round::ladder().filter(|&step| step > ceiling.high);
        let steps: Vec<_> = above.take_while(|&step| step < greatest).collect();
        if steps.first().is_some_and(&mut takes) && !takes(&greatest) {
            ceiling.high = steps[steps[1..].partition_point(takes)];
        }
    }

    fn seen_in(&self, id: Id, samples: &[usize]) -> Extent {
        let by_file = &self.evidence().measure(id).by_file;
        let mut seen = Extent::default();
        let extents = samples.iter().filter_map(|sample| by_file.get(sample));
        extents.for_each(|extent| seen.merge(*extent));
        seen
    }

    /// The loosest first, since that wins a tie.
    fn proposed_ranges(&self, id: Id, samples: &[usize]) -> Vec<Rule> {
        let seen = self.seen_in(id, samples);
        let has_range = matches!(self.domains[id].kind, Kind::Integer | Kind::Word { .. });
        if !has_range || seen.is_empty() || self.names[id].is_empty() || self.is_edge_end(id) {
            return Vec::new();
        }
        let highs = [round::up_a_little(seen.max), seen.max];
        let mut demands = Vec::from(highs.map(|high| Demand::Bound(LessOrEqual, high)));
        let lows = [0, 1, seen.min].into_iter().filter(|&low| low <= seen.min);
        demands.extend(lows.map(|low| Demand::Bound(GreaterOrEqual, low)));
        if seen.min == seen.max {
            demands.push(Demand::Bound(Equal, seen.min));
        }
        demands.push(Demand::Total(1));
        demands.into_iter().map(|it| Rule::new(id, it)).collect()
    }
}
