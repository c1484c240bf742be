//! Asks a validator program what the format really is.

mod bounds;
mod habits;
mod told;
mod work;

pub use work::Work;

use super::guess::{Domain, Kind, Limit};
use super::measure::{Claims, Id, Node, Role};
use super::rules::Demand;
use super::{InferError, Inference, Rule, Sample, Statement, Validation, tree};
use casewright_validators::{InputFormat, Int};
use itertools::Itertools;
use told::Told;

/// How far above their least values sizes go in an input that tests something else.
pub(super) const SMALL: Int = 6;
/// How many small inputs show whether a set of claims is enough.
const DRAWS: u64 = 12;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Low,
    High,
}

impl End {
    /// Whether `bound`, at this end, lets `value` through.
    pub(crate) fn holds(self, bound: Int, value: Int) -> bool {
        if self == Self::Low {
            bound <= value
        } else {
            value <= bound
        }
    }

    fn of(self, domain: &mut Domain) -> &mut Limit {
        match self {
            Self::Low => &mut domain.low,
            Self::High => &mut domain.high,
        }
    }
}

/// Runs a validator on an input. A refusal has the validator's message, and `None` ends the probing.
pub type Ask<'a> = &'a mut dyn FnMut(&[u8]) -> Option<Result<(), String>>;

/// The same, for the questions to which the message adds nothing.
pub(super) type Validator<'a> = &'a mut dyn FnMut(&[u8]) -> Option<bool>;

impl Inference {
    /// Moves each constant bound to where a validator has it, adds the rules that it insists on, and drops those
    /// that it does not. `samples` are those that the format was inferred from, and still meet it.
    ///
    /// A `statement` is [followed](Self::follow) first, so that only what it leaves open is asked. What it states is
    /// never widened, and narrowed only by the validator's own words: a refusal alone may have any cause.
    pub fn probe(
        &mut self,
        samples: &[Sample<'_>],
        statement: Option<&Statement>,
        ask: Ask<'_>,
    ) -> Result<(), InferError> {
        let told = self.hear(samples, &Vec::from_iter(0..samples.len()), ask);
        let accepts = &mut |input: &[u8]| Some(ask(input)?.is_ok());
        if let Some(told) = &told {
            self.heed_names(told, samples);
            self.probe_claims(accepts);
        }
        if let Some(statement) = statement {
            self.follow(statement, samples)?;
        }
        self.is_probed = true;
        self.validation = Validation::Ranges;
        if let Some(told) = told {
            self.probe_what_is_open(&told, samples, accepts);
        }
        Ok(())
    }

    /// `None` if the validator can be asked no more.
    fn probe_what_is_open(
        &mut self,
        told: &[Told],
        samples: &[Sample<'_>],
        accepts: Validator<'_>,
    ) -> Option<()> {
        self.heed_bounds(told, samples);
        // A refusal of a small input within the ranges that the tests show has some other rule for its cause.
        let mut has_refused = false;
        let noting = &mut |input: &[u8]| accepts(input).inspect(|it| has_refused |= !it);
        let accepts_any = self.probe_small_rules(samples, noting);
        if has_refused {
            self.validation = Validation::Rules;
        }
        let accepts_any = accepts_any?;
        for (id, told) in told.iter().enumerate() {
            self.probe_habits(id, accepts)?;
            for end in [End::Low, End::High] {
                if !self.is_stated(id, end) {
                    self.probe_end(id, end, told.constant(end), accepts)?;
                }
            }
            // One that the validator does not insist on is gone by now.
            if self.has_unstated_order(id) {
                self.validation = Validation::Rules;
            }
        }
        // Limits on sums and products show only in large inputs.
        if accepts_any {
            self.probe_rules(samples, &self.domains.clone(), accepts)?;
        }
        Some(())
    }

    /// Returns whether the validator accepts any small input.
    fn probe_small_rules(
        &mut self,
        samples: &[Sample<'_>],
        accepts: Validator<'_>,
    ) -> Option<bool> {
        let mut accepts_any = self.probe_rules(samples, &self.small_domains(), accepts)?;
        accepts_any |= self.probe_vocabulary(accepts);
        self.probe_patterns(accepts)?;
        self.probe_tables(accepts)?;
        Some(accepts_any)
    }

    /// Whether a statement has bounded every variable, and what it allows, small or large, also meets `other`.
    pub fn is_stated_within(&self, other: &InputFormat) -> bool {
        let mut ranged = (0..self.domains.len()).filter(|&id| self.has_range(id));
        if !self.has_stated_layout || !ranged.all(|id| self.origins(id).1) {
            return false;
        }
        let small = self.draws(&self.small_domains(), DRAWS).collect_vec();
        let has_any = !small.is_empty();
        let mut inputs = small.into_iter().chain(self.draws(&self.domains, 2));
        has_any && inputs.all(|input| self.work.meets(other, &input))
    }

    /// Limits words to those that occur, if the validator refuses most inputs and that alone makes it accept them all.
    /// Returns whether it did.
    fn probe_vocabulary(&mut self, accepts: Validator<'_>) -> bool {
        let mut listed = self.domains.clone();
        for (id, domain) in listed.iter_mut().enumerate() {
            if let Some(kind) = self
                .survey
                .vocabulary(id)
                .filter(|_| domain.source.is_none())
            {
                domain.kind = kind;
            }
        }
        let mut accepted =
            |domains: &[Domain]| self.accepted_draws(&self.shrunk(domains.into(), SMALL), accepts);
        let helps = listed != self.domains
            && accepted(&self.domains).is_some_and(|count| 2 * count < DRAWS)
            && accepted(&listed) == Some(DRAWS);
        if helps {
            self.domains = listed;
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
        // Rules refer to variables by name.
        if self.rules.is_empty() {
            self.rename();
        }
    }

    fn accepted_draws(&self, domains: &[Domain], accepts: Validator<'_>) -> Option<u64> {
        let answers = self.draws(domains, DRAWS).map(|input| accepts(&input));
        answers.map(|answer| answer.map(u64::from)).sum()
    }

    /// Moves each rounded bound back to the extreme of the samples. What a statement says stays.
    pub fn keep_guesses_within_samples(&mut self) {
        for id in 0..self.domains.len() {
            for end in [End::Low, End::High] {
                let is_stated = self.is_stated(id, end);
                let limit = end.of(&mut self.domains[id]);
                if limit.is_guess() && !is_stated {
                    limit.constant = Some(limit.seen);
                }
            }
            if !self.said.get(id).is_some_and(|said| said.has_total)
                && let Some(total) = &mut self.domains[id].total
            {
                *total = self.survey.measure(id).total;
            }
        }
    }

    fn is_stated(&self, id: Id, end: End) -> bool {
        self.said
            .get(id)
            .is_some_and(|said| said.ends[end as usize].is_some())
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
        let Domain { kind, source, .. } = &self.domains[id];
        let is_bounded = matches!(kind, Kind::Integer | Kind::Word(_)) && source.is_none();
        let taken = tree::queries::taken_and_added(&self.survey, &self.rules);
        let is_taken = taken.iter().any(|pair| pair.0 == id);
        is_declared && is_bounded && !is_taken && !self.is_in_graph(id)
    }

    /// Whether a variable takes its range from a graph: an end of an edge, or a part of the line of a vertex.
    fn is_in_graph(&self, id: Id) -> bool {
        let is_listed = |on| {
            self.rules
                .iter()
                .any(|it| it.on == on && matches!(it.demand, Demand::Adjacency(_)))
        };
        let is_part = |node: &Node| match node {
            Node::Table(table) => {
                table.columns.iter().take(2).contains(&id) && self.survey.graph(table).is_some()
            }
            Node::Line(line) => {
                line.leading == [id] && line.array.as_ref().is_some_and(|it| is_listed(it.element))
            }
            _ => false,
        };
        is_listed(id) || self.survey.all_nodes().into_iter().any(is_part)
    }
}
