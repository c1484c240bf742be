//! Asks a validator program what the format really is.

mod bounds;
mod habits;
mod work;

pub use work::Work;

use super::guess::{Domain, Kind, Limit};
use super::measure::{Claims, Id, Node, Role};
use super::{Inference, Rule, Sample, tree};
use casewright_validators::{InputFormat, Int};

/// How far above their least values sizes go in an input that tests something else.
pub(super) const SMALL: Int = 6;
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
    /// that it does not. `accepts` says whether it accepts an input; `None` ends the probing, and is returned. `samples` are those that the format
    /// was inferred from, and still meet it.
    pub fn probe(&mut self, samples: &[Sample<'_>], accepts: Validator<'_>) -> Option<()> {
        self.is_probed = true;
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
    }

    /// Limits words to those that occur, if that alone makes the validator accept every input.
    /// Returns whether it did.
    fn probe_vocabulary(&mut self, accepts: Validator<'_>) -> bool {
        let before = self.domains.clone();
        for id in 0..self.domains.len() {
            if let Some(listed) = self.survey.vocabulary(id) {
                self.domains[id].kind = listed;
            }
        }
        let helps = self.domains != before
            && self.accepted_draws(&self.small_domains(), accepts) == Some(DRAWS);
        if !helps {
            self.domains = before;
        }
        helps
    }

    fn probe_claims(&mut self, accepts: Validator<'_>) -> Option<()> {
        let mut most = self.accepted_draws(&self.small_domains(), accepts)?;
        let mut best = Claims::Evident;
        for claims in [Claims::Order, Claims::Distinctness, Claims::All] {
            if most == DRAWS {
                break;
            }
            self.claim(claims);
            if let Some(accepted) = self.accepted_draws(&self.small_domains(), accepts)
                && accepted > most + DRAWS / 6
            {
                most = accepted;
                best = claims;
            }
        }
        self.claim(best);
        Some(())
    }

    fn claim(&mut self, claims: Claims) {
        self.survey.claims = claims;
        self.domains = self.survey.domains();
        self.rename();
    }

    fn accepted_draws(&self, domains: &[Domain], accepts: Validator<'_>) -> Option<u64> {
        let answers = self.draws(domains, DRAWS).map(|input| accepts(&input));
        answers.map(|answer| answer.map(u64::from)).sum()
    }

    fn is_size(&self, id: Id) -> bool {
        let is_tally = self.survey.role(id) == Role::Tally;
        is_tally || self.survey.is_size(id) || self.survey.is_word(id)
    }

    /// Whether it is a single value that others stay under, as vertices do under their number.
    fn is_ceiling(&self, id: Id) -> bool {
        let is_under = |domain: &Domain| domain.high.reads(id);
        self.survey.role(id) == Role::Single && self.domains.iter().any(is_under)
    }

    /// Whether it is a single value that a size stays above, as edges do above their vertices.
    fn is_floor(&self, id: Id) -> bool {
        let is_above = |size: Id| self.is_size(size) && self.domains[size].low.reads(id);
        self.survey.role(id) == Role::Single && (0..self.domains.len()).any(is_above)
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
        let tree = tree::build(self, domains, rules);
        tree.is_sound.then_some(tree.format)
    }

    /// The inputs that the first `count` seeds give.
    fn draws(&self, domains: &[Domain], count: u64) -> impl Iterator<Item = Vec<u8>> + use<> {
        let format = self.format_of(domains, &self.rules);
        let work = self.work();
        (0..count).filter_map(move |seed| work.draw(format.as_ref()?, seed))
    }

    /// Whether the format gives a variable a range of its own, of integers or of lengths.
    pub(super) fn has_range(&self, id: Id) -> bool {
        // A tally has a name only where it stands before an `until`.
        let is_declared = !self.names[id].is_empty() && self.survey.role(id) != Role::Index;
        let is_bounded = matches!(self.domains[id].kind, Kind::Integer | Kind::Word(_));
        is_declared && is_bounded && !self.is_edge_end(id)
    }

    /// Whether a variable is an end of an edge, which takes its range from the graph.
    fn is_edge_end(&self, id: Id) -> bool {
        let mut nodes: Vec<_> = self.survey.nodes.iter().collect();
        while let Some(node) = nodes.pop() {
            match node {
                Node::Table(table) if table.columns.iter().take(2).any(|&end| end == id) => {
                    return self.survey.graph(table).is_some();
                }
                Node::Block(block) => nodes.extend(&block.body),
                _ => {}
            }
        }
        false
    }
}
