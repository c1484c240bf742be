//! Asks a validator program where the bounds really are.

use super::guess::{Claims, Domain, Kind, Limit, round};
use super::measure::{Fields, Id, Node, Role};
use super::structure::{Ending, Length};
use super::{Inference, Rule, Sample, write};
use crate::kit::Rng;
use crate::{Generator, Version};
use casewright_validators::{InputFormat, Int};

/// How far above their least values sizes go in an input that tests something else.
const SMALL: Int = 6;
/// No size is tried above this, and no other value above its cube.
const LARGEST_SIZE: Int = 1_000_000;
const MAX_BYTES: usize = 32 << 20;
/// How many small inputs show whether a set of claims is enough.
const DRAWS: u64 = 12;

#[derive(Clone, Copy, PartialEq)]
enum End {
    Low,
    High,
}

impl End {
    fn of(self, domain: &mut Domain) -> &mut Limit {
        match self {
            Self::Low => &mut domain.low,
            Self::High => &mut domain.high,
        }
    }
}

pub(super) type Validator<'a> = &'a mut dyn FnMut(&[u8]) -> Option<bool>;

impl Inference {
    /// Moves each constant bound to where a validator has it, and claims more of what always held if the validator
    /// insists. `accepts` says whether it accepts an input; `None` ends the probing. `samples` are those that the format
    /// was inferred from, and still meet it.
    pub fn probe(
        &mut self,
        samples: &[Sample<'_>],
        accepts: &mut dyn FnMut(&[u8]) -> Option<bool>,
    ) {
        let mut probe_all = || {
            self.probe_claims(accepts)?;
            let accepts_any = self.probe_rules(samples, &self.small_domains(), accepts)?;
            for id in 0..self.domains.len() {
                self.probe_end(id, End::Low, accepts)?;
                self.probe_end(id, End::High, accepts)?;
            }
            // Limits on sums and products show only in large inputs.
            if accepts_any {
                self.probe_rules(samples, &self.domains.clone(), accepts)?;
            }
            Some(())
        };
        probe_all();
    }

    fn probe_claims(&mut self, accepts: Validator<'_>) -> Option<()> {
        let mut best = (self.accepted_draws(accepts)?, Claims::Evident);
        for claims in [Claims::Order, Claims::Distinctness, Claims::All] {
            if best.0 == DRAWS {
                break;
            }
            self.claim(claims);
            if let Some(accepted) = self.accepted_draws(accepts)
                && accepted > best.0 + DRAWS / 6
            {
                best = (accepted, claims);
            }
        }
        self.claim(best.1);
        Some(())
    }

    fn claim(&mut self, claims: Claims) {
        self.claims = claims;
        self.domains = self.evidence().domains();
    }

    fn accepted_draws(&self, accepts: Validator<'_>) -> Option<u64> {
        let domains = self.small_domains();
        let mut accepted = 0;
        for seed in 0..DRAWS {
            if let Some(input) = self.draw(&domains, seed) {
                accepted += u64::from(accepts(&input)?);
            }
        }
        Some(accepted)
    }

    fn probe_end(&mut self, id: Id, end: End, accepts: Validator<'_>) -> Option<()> {
        let domain = &self.domains[id];
        let limit = if end == End::Low {
            &domain.low
        } else {
            &domain.high
        };
        let is_in_format = match self.survey.variables[id].role {
            Role::Index | Role::Difference(..) => false,
            Role::Tally => self.is_unwritten_count(id),
            _ => true,
        };
        let is_probed = matches!(domain.kind, Kind::Integer | Kind::Word { .. })
            && is_in_format
            && !self.is_edge_end(id)
            && !domain.distinct
            && !domain.prime
            && limit.relative.is_empty();
        let seen = limit.seen;
        // Unless what the files hold passes here too, some other rule is in the way.
        if !is_probed || !self.is_allowed(id, seen, accepts)? {
            return Some(());
        }
        let steps = self.steps_beyond(id, end, seen);
        let mut is_allowed = |value| self.is_allowed(id, value, accepts);
        let next = if end == End::Low { seen - 1 } else { seen + 1 };
        let bound = if steps.is_empty() || !is_allowed(next)? {
            seen
        } else {
            let passed = partition_point(steps.len(), |step| is_allowed(steps[step]))?;
            // A validator that passes every step does not bound this end, or not within reach.
            if passed == steps.len() && steps[passed - 1].abs() > 1 {
                return Some(());
            }
            let allowed = passed.checked_sub(1).map_or(next, |last| steps[last]);
            let (direction, refused) = (next - seen, steps.get(passed).copied().unwrap_or(allowed));
            // Most bounds are on a step, and the others lie before the next one.
            let between = (allowed.abs_diff(refused) as usize).saturating_sub(1);
            let mut is_within = |ahead| is_allowed(allowed + direction * (ahead as Int + 1));
            let ahead = if between > 0 && is_within(0)? {
                partition_point(between, is_within)?
            } else {
                0
            };
            allowed + direction * ahead as Int
        };
        let domain = &mut self.domains[id];
        *end.of(domain) = Limit::exactly(bound);
        domain.total = domain.total.map(|total| total.max(bound));
        Some(())
    }

    /// The bounds that a setter might have written beyond `seen`, the nearest first.
    fn steps_beyond(&self, id: Id, end: End, seen: Int) -> Vec<Int> {
        let is_size = self.is_size(id);
        let largest = if is_size {
            LARGEST_SIZE
        } else {
            LARGEST_SIZE.pow(3)
        };
        let mut sizes: Vec<_> = round::ladder()
            .chain(round::special())
            .filter(|&step| step <= largest)
            .collect();
        sizes.extend(sizes.clone().into_iter().map(|step| -step));
        let least = if self.evidence().is_word(id) {
            1
        } else if is_size {
            0
        } else {
            -largest
        };
        sizes.retain(|&step| {
            step >= least
                && if end == End::Low {
                    step < seen
                } else {
                    step > seen
                }
        });
        sizes.sort_by_key(|step| step.abs_diff(seen));
        sizes.dedup();
        sizes
    }

    fn is_size(&self, id: Id) -> bool {
        let is_tally = self.survey.variables[id].role == Role::Tally;
        is_tally || self.evidence().is_size(id) || self.evidence().is_word(id)
    }

    /// Whether the validator accepts an otherwise small input in which a variable has this value.
    fn is_allowed(&self, id: Id, value: Int, accepts: Validator<'_>) -> Option<bool> {
        let mut domains = self.small_domains();
        let pinned = &mut domains[id];
        (pinned.low.constant, pinned.high.constant) = (Some(value), Some(value));
        (pinned.total, pinned.first) = (None, None);
        for seed in 0..2 {
            if let Some(input) = self.draw(&domains, seed)
                && accepts(&input)?
            {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Small sizes, and no value past those known to be valid.
    fn small_domains(&self) -> Vec<Domain> {
        let mut domains = self.domains.clone();
        for (id, domain) in domains.iter_mut().enumerate() {
            for limit in [&mut domain.low, &mut domain.high] {
                limit.constant = limit.constant.map(|_| limit.seen);
            }
            if self.is_size(id) && domain.low.relative.is_empty() {
                // From 1 up, so that the value under test does occur.
                let low = domain.low.seen.max(1).min(domain.high.seen);
                domain.low.constant = Some(low);
                domain.high.constant = Some((low + SMALL).min(domain.high.seen));
            }
        }
        domains
    }

    pub(super) fn format_of(&self, domains: &[Domain], rules: &[Rule]) -> Option<InputFormat> {
        InputFormat::parse(&write::statements(self.evidence(), domains, rules)).ok()
    }

    fn draw(&self, domains: &[Domain], seed: u64) -> Option<Vec<u8>> {
        draw(&self.format_of(domains, &self.rules)?, seed)
    }

    /// Whether a variable is an end of an edge, which takes its range from the graph.
    pub(super) fn is_edge_end(&self, id: Id) -> bool {
        self.any_node(|node| match node {
            Node::Table(table) if table.columns.iter().take(2).any(|&end| end == id) => {
                self.evidence().graph(table).is_some()
            }
            _ => false,
        })
    }

    /// Whether a tally stands before an `until`. Others repeat a count that the file states.
    fn is_unwritten_count(&self, id: Id) -> bool {
        let ends_its_line = |fields: &Fields| {
            let mut array = fields.array.iter();
            array.any(|array| array.tally == id && array.length == Length::RestOfLine)
        };
        self.any_node(|node| match node {
            Node::Block(block) => block.tally == id && !matches!(block.ending, Ending::Counted(_)),
            Node::Line(fields) => ends_its_line(fields),
            Node::Choose(forms) => forms.iter().any(|(_, fields)| ends_its_line(fields)),
            _ => false,
        })
    }

    fn any_node(&self, test: impl Fn(&Node) -> bool) -> bool {
        let mut nodes: Vec<_> = self.survey.nodes.iter().collect();
        while let Some(node) = nodes.pop() {
            if test(node) {
                return true;
            }
            if let Node::Block(block) = node {
                nodes.extend(&block.body);
            }
        }
        false
    }
}

pub(super) fn draw(format: &InputFormat, seed: u64) -> Option<Vec<u8>> {
    let generator = Generator::new(format, Version::Two, "random", &[]).ok()?;
    generator
        .limited_to(MAX_BYTES)
        .generate(&mut Rng::new(seed), &|| false)
        .ok()
}

/// The first of `0..length` for which `holds` is false, given that it is true up to there.
fn partition_point(length: usize, mut holds: impl FnMut(usize) -> Option<bool>) -> Option<usize> {
    let (mut low, mut high) = (0, length);
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle)? {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Some(low)
}
