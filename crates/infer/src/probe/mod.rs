//! Asks a validator program what the format really is.

mod bounds;
mod habits;
mod words;
mod work;

pub use work::Work;

use super::guess::{Claims, Domain, Limit};
use super::measure::{Id, Node, Role};
use super::names::Names;
use super::{Inference, Rule, Sample, tree};
use casewright_validators::{InputFormat, Int};

/// How far above their least values sizes go in an input that tests something else.
const SMALL: Int = 6;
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
    /// Moves each constant bound to where a validator has it, adds the rules that it insists on, and drops those
    /// that it does not. `accepts` says whether it accepts an input; `None` ends the probing. `samples` are those that the format
    /// was inferred from, and still meet it.
    pub fn probe(
        &mut self,
        samples: &[Sample<'_>],
        accepts: &mut dyn FnMut(&[u8]) -> Option<bool>,
    ) {
        let mut probe_all = || {
            self.probe_claims(accepts)?;
            let accepts_any = self.probe_rules(samples, &self.small_domains(), accepts)?
                || self.probe_vocabulary(accepts);
            for id in 0..self.domains.len() {
                self.probe_habits(id, accepts)?;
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
        let mut best = (
            self.accepted_draws(&self.small_domains(), accepts)?,
            Claims::Evident,
        );
        for claims in [Claims::Order, Claims::Distinctness, Claims::All] {
            if best.0 == DRAWS {
                break;
            }
            self.claim(claims);
            if let Some(accepted) = self.accepted_draws(&self.small_domains(), accepts)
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
        self.names = Names::new(self.evidence(), &self.domains);
    }

    fn accepted_draws(&self, domains: &[Domain], accepts: Validator<'_>) -> Option<u64> {
        let mut accepted = 0;
        for input in self.draws(domains, DRAWS) {
            accepted += u64::from(accepts(&input)?);
        }
        Some(accepted)
    }

    fn is_size(&self, id: Id) -> bool {
        let is_tally = self.survey.variables[id].role == Role::Tally;
        is_tally || self.evidence().is_size(id) || self.evidence().is_word(id)
    }

    /// Whether it is a single value that others stay under, as vertices do under their number.
    fn is_ceiling(&self, id: Id) -> bool {
        let is_under = |domain: &Domain| domain.high.reads(id);
        self.survey.variables[id].role == Role::Single && self.domains.iter().any(is_under)
    }

    /// Whether it is a single value that a size stays above, as edges do above their vertices.
    fn is_floor(&self, id: Id) -> bool {
        let is_above = |size: Id| self.is_size(size) && self.domains[size].low.reads(id);
        self.survey.variables[id].role == Role::Single && (0..self.domains.len()).any(is_above)
    }

    pub(super) fn small_domains(&self) -> Vec<Domain> {
        self.shrunk(self.domains.clone(), SMALL)
    }

    /// `domains` with sizes within `spread` of their least, and no value past those known to be valid.
    pub(super) fn shrunk(&self, mut domains: Vec<Domain>, spread: Int) -> Vec<Domain> {
        for (id, domain) in domains.iter_mut().enumerate() {
            for limit in [&mut domain.low, &mut domain.high] {
                limit.constant = limit.constant.map(|_| limit.seen);
            }
            if !(self.is_size(id) || self.is_ceiling(id) || self.is_floor(id)) {
                continue;
            }
            if let [(floor, plus)] = domain.low.relative[..]
                && domain.high.relative.is_empty()
            {
                domain.high.relative.push((floor, plus + spread));
            } else if domain.low.relative.is_empty() {
                // From 1 up, so that the value under test does occur.
                let low = domain.low.seen.max(1).min(domain.high.seen);
                domain.low.constant = Some(low);
                domain.high.constant = Some((low + spread).min(domain.high.seen));
            }
        }
        domains
    }

    pub(super) fn format_of(&self, domains: &[Domain], rules: &[Rule]) -> Option<InputFormat> {
        let tree = tree::build(self.evidence(), domains, &self.names, rules);
        tree.is_sound.then_some(tree.format)
    }

    /// The inputs that the first `count` seeds give.
    fn draws(&self, domains: &[Domain], count: u64) -> impl Iterator<Item = Vec<u8>> + use<> {
        let format = self.format_of(domains, &self.rules);
        let work = self.work();
        (0..count).filter_map(move |seed| work.draw(format.as_ref()?, seed))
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
