//! What sets some of the files apart from the rest.

use super::guess::{Kind, round};
use super::measure::{Extent, Id, Role};
use super::{Inference, Rule, Sample};

impl Inference {
    /// The `constraints` of a subtask whose tests are the samples at these positions, such as `N <= 1000`.
    /// Only upper bounds that are far below those of the format are given, since the rest may be chance.
    pub fn constraints(&self, samples: &[usize]) -> Vec<String> {
        let evidence = self.evidence();
        let mut constraints = Vec::new();
        for (id, domain) in self.domains.iter().enumerate() {
            let (name, measure) = (&self.names[id], evidence.measure(id));
            let seen = self.seen_in(id, samples);
            let role = self.survey.variables[id].role;
            // A position in a list follows the list's size by itself.
            let is_free =
                domain.high.relative.is_empty() || role == Role::Single && evidence.is_size(id);
            if seen.is_empty() || seen.max < 0 || name.is_empty() || role == Role::Tally || !is_free
            {
                continue;
            }
            let high = round::up_a_little(seen.max);
            let subject = match domain.kind {
                Kind::Integer => name.clone(),
                Kind::Word { .. } if role == Role::Single => format!("len({name})"),
                _ => continue,
            };
            if high < measure.all.max
                && high.saturating_mul(2) <= measure.all.max
                && !self.is_edge_end(id)
            {
                let relation = if seen.min == high && samples.len() > 2 {
                    "=="
                } else {
                    "<="
                };
                constraints.push(format!("{subject} {relation} {}", round::spell(high)));
            }
        }
        constraints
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
        let evident = self.constraints(members).into_iter().map(Rule::constraint);
        let mut rules: Vec<_> = self.rules.iter().cloned().chain(evident).collect();
        let ranges = (0..self.domains.len()).flat_map(|id| self.proposed_ranges(id, members));
        let proposals: Vec<_> = ranges.chain(self.proposed_constraints()).collect();
        for domains in [&self.small_domains(), &self.domains] {
            let files = members.iter().filter_map(|&it| samples.get(it)).collect();
            self.add_rules(&mut rules, &proposals, files, domains, accepts);
        }
        let added = rules[self.rules.len()..].iter();
        added.map(Rule::to_string).collect()
    }

    fn seen_in(&self, id: Id, samples: &[usize]) -> Extent {
        let (by_file, mut seen) = (&self.evidence().measure(id).by_file, Extent::default());
        let extents = samples.iter().filter_map(|sample| by_file.get(sample));
        extents.for_each(|extent| seen.merge(*extent));
        seen
    }

    /// The loosest first, since that wins a tie.
    fn proposed_ranges(&self, id: Id, samples: &[usize]) -> Vec<Rule> {
        let (name, seen) = (&self.names[id], self.seen_in(id, samples));
        let subject = match self.domains[id].kind {
            _ if seen.is_empty() || name.is_empty() || self.is_edge_end(id) => return Vec::new(),
            Kind::Integer => name.clone(),
            Kind::Word { .. } => format!("len({name})"),
            _ => return Vec::new(),
        };
        let bound = |relation, value| format!("{subject} {relation} {}", round::spell(value));
        let lows = [0, 1, seen.min].into_iter().filter(|&low| low <= seen.min);
        let highs = [round::up_a_little(seen.max), seen.max].into_iter();
        let fixed = (seen.min == seen.max).then(|| bound("==", seen.min));
        let ends = (highs.map(|it| bound("<=", it))).chain(lows.map(|it| bound(">=", it)));
        let total = Rule::limit_on(format!("{name}.total"));
        let conditions = ends.chain(fixed).map(Rule::constraint);
        conditions.chain([total]).collect()
    }
}
