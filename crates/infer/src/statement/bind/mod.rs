//! Binds claims to the variables of an inference. A change stays only if the samples still meet the format.

mod bounds;
mod conditions;
mod graphs;
mod hulls;
mod lengths;
mod properties;
mod queries;
mod translator;
mod words;

use super::claims::{Claim, Reading};
use super::layout::Label;
use super::term::{Chain, Name, Term};
use super::{Origin, Said};
use crate::Inference;
use crate::guess::Kind;
use crate::measure::{Id, Place, Role};
use crate::rules::Use;
use casewright_validators::format::Operator;
use casewright_validators::{Int, ReadOptions};
use itertools::Itertools;

/// So many sentences after the one that brings in a value may speak of it without a name.
const REACH: usize = 2;

pub(super) struct Binder<'a> {
    inference: &'a mut Inference,
    samples: &'a [Vec<u8>],
    origin: Origin,
    labels: Vec<Label>,
    places: Vec<Place>,
    /// Which variable a name means that several share: the tag of a form, or a suffix such as `_2`.
    family: String,
    /// The position of the sentence that is being bound.
    position: usize,
    /// What the story says that each form of a query stores or takes.
    effects: Vec<(String, Use)>,
}

/// Bounds decide how elements are counted, so they come before the rules that count them.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Kinds,
    Bounds,
    Shapes,
    Rules,
}

impl<'a> Binder<'a> {
    pub(super) fn new(
        inference: &'a mut Inference,
        samples: &'a [Vec<u8>],
        origin: Origin,
    ) -> Self {
        let count = inference.domains.len();
        inference.said.resize(count, Said::default());
        let places = inference.survey.places();
        let label = |id: Id| match inference.labels.get(id) {
            _ if origin == Origin::Option => Label::plain(&inference.names[id]),
            Some(Some(label)) => label.clone(),
            _ => Label::default(),
        };
        Self {
            labels: (0..count).map(label).collect(),
            inference,
            samples,
            origin,
            places,
            family: String::new(),
            position: 0,
            effects: Vec::new(),
        }
    }

    /// Returns for each reading whether all that it claims is now in the format.
    pub(super) fn bind(&mut self, readings: &[Reading]) -> Vec<bool> {
        let mut readings: Vec<_> = readings.iter().map(|it| self.by_tags(it)).collect();
        self.resolve_named_lengths(&mut readings);
        self.effects = queries::effects(&readings);
        let mut are_used = vec![true; readings.len()];
        for stage in [Stage::Kinds, Stage::Bounds, Stage::Shapes, Stage::Rules] {
            for (position, (reading, is_used)) in readings.iter().zip(&mut are_used).enumerate() {
                self.position = position;
                for claim in &reading.claims {
                    let families = self.families(claim, reading);
                    *is_used &= !families.is_empty();
                    for family in families {
                        self.family = family;
                        *is_used &= self.apply(claim, reading, stage);
                    }
                }
            }
            match stage {
                Stage::Kinds => self.state_lengths(),
                Stage::Bounds => self.state_hulls(&readings),
                _ => {}
            }
        }
        are_used
    }

    /// The variables that a sentence may hold a rule for. One that names only sizes may be about any.
    pub(super) fn concerned(&self, reading: &Reading) -> Vec<Id> {
        let named = reading.names.iter().flat_map(|name| self.candidates(name));
        let values = named.filter(|&id| !self.inference.survey.is_size(id));
        let with_rows = values.flat_map(|id| self.places[id].columns.iter().copied().chain([id]));
        match Vec::from_iter(with_rows) {
            none if none.is_empty() => (0..self.labels.len()).collect(),
            some => some,
        }
    }

    /// The conditions of a sentence, apart from those that only say what an index runs over.
    fn guards(&self, reading: &Reading) -> Vec<Chain> {
        let guards = reading
            .guards
            .iter()
            .filter(|it| !self.is_quantifier(it, reading));
        guards.cloned().collect()
    }

    /// True also if the claim is for another stage.
    fn apply(&mut self, claim: &Claim, reading: &Reading, stage: Stage) -> bool {
        let guards = self.guards(reading);
        match (claim, stage) {
            (Claim::Chain(chain), _) if self.is_quantifier(chain, reading) => true,
            (Claim::Chain(chain), Stage::Rules) if !guards.is_empty() => {
                self.require_where(&guards, chain)
            }
            (Claim::Chain(_), _) if !guards.is_empty() => true,
            _ if !guards.is_empty() => false,
            (Claim::Chain(chain), _) if chain.terms.iter().any(|it| it.long().is_some()) => {
                stage != Stage::Kinds || self.attempt(|binder| binder.state_long(chain))
            }
            (Claim::Chain(chain), Stage::Bounds) => {
                self.make_numbers(chain);
                self.state_bounds(chain);
                true
            }
            (Claim::Chain(chain), Stage::Rules) => {
                let links = self.state_bounds(chain);
                let failures = links
                    .iter()
                    .filter(|link| !self.require(std::slice::from_ref(link)));
                failures.count() == 0
            }
            (Claim::Every(values, chain), Stage::Bounds) => self.state_of_every(*values, chain),
            (Claim::Either(chains), Stage::Rules) => self.require(chains),
            (Claim::Exists(chain), Stage::Rules) => self.require_of_some(chain),
            (Claim::ExistsTimes(chain, times), Stage::Rules) => self.require_times(chain, *times),
            (Claim::Word(name), Stage::Kinds) => {
                self.state_letters(name, None) || name.base.is_empty()
            }
            (Claim::Letters(name, letters), Stage::Kinds) => {
                self.state_letters(name, Some(letters))
            }
            (Claim::Starts(name, letters), Stage::Kinds) => {
                self.attempt(|binder| binder.state_start(name, letters))
            }
            (Claim::StartsOtherwise(name, letter), Stage::Shapes) => {
                self.attempt(|binder| binder.bar_start(name, *letter))
            }
            (Claim::Affix(name, side, texts), Stage::Kinds) => {
                self.attempt(|binder| binder.state_affix(name, *side, texts))
            }
            (Claim::Lacks(name, letter), Stage::Rules) => {
                self.attempt(|binder| binder.bar_letter(name, *letter))
            }
            (Claim::Covering(name, last), Stage::Shapes) => {
                self.attempt(|binder| binder.state_covering(name, last))
            }
            (Claim::Distinct(terms), Stage::Rules) => self.state_distinct(terms),
            (Claim::DistinctLetters(name), Stage::Rules) => self.require_distinct_letters(name),
            (Claim::Tally(name, relation, count), Stage::Rules) => {
                self.attempt(|binder| binder.state_tally(name, *relation, count))
            }
            (Claim::DistinctPoints, Stage::Rules) => self.state_distinct_points(),
            (Claim::Sorted(name, order, is_strict), Stage::Shapes) => {
                self.state_order(name, *order, *is_strict)
            }
            (Claim::Permutation(name), Stage::Bounds) => self.state_permutation(name),
            (Claim::Is(name, property), Stage::Shapes) => self.state_property(name, *property),
            (Claim::Graph(property, limit), Stage::Shapes) => {
                self.state_graph(*property, limit.as_ref())
            }
            (Claim::Tree, Stage::Shapes) => self.state_tree(),
            (Claim::Decimals(least, most), Stage::Kinds) => {
                self.attempt(|binder| binder.state_decimals(*least, *most))
            }
            (Claim::Matrix(name), Stage::Rules) => self.state_matrix(name),
            (Claim::Polygon(property), Stage::Shapes) => self.state_polygon(*property),
            (Claim::Asked, Stage::Rules) => self.state_asked(),
            (Claim::Query(step), Stage::Rules) => self.attempt(|binder| binder.state_use(*step)),
            (Claim::Answer(_), _) => false,
            _ => true,
        }
    }

    /// Makes a change, and takes it back unless it gives `Some` and the samples meet the result.
    fn attempt(&mut self, change: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let domains = self.inference.domains.clone();
        let rules = self.inference.rules.clone();
        let said = self.inference.said.clone();
        let holds = change(self).is_some() && self.is_met();
        if !holds {
            self.inference.domains = domains;
            self.inference.rules = rules;
            self.inference.said = said;
        }
        holds
    }

    fn is_met(&self) -> bool {
        let format = self
            .inference
            .format_of(&self.inference.domains, &self.inference.rules);
        format.is_some_and(|format| {
            let read = |sample: &Vec<u8>| format.read_bytes(sample, ReadOptions::default());
            self.samples.iter().all(|sample| read(sample).is_ok())
        })
    }

    /// Whether it only says what an index runs over, as `1 <= i <= N` does.
    fn is_quantifier(&self, chain: &Chain, reading: &Reading) -> bool {
        let own: Vec<_> = chain.terms.iter().flat_map(Term::indices).collect();
        let mut letters = chain.terms.iter().filter_map(Term::letter);
        letters.any(|letter| {
            let is_unknown = self.candidates(&Name::plain(letter)).is_empty();
            let is_usual = ["i", "j"].contains(&letter);
            let is_subscript = reading.indices.iter().any(|it| it == letter);
            !own.contains(&letter)
                && (is_unknown && (is_usual || is_subscript) || is_usual && is_subscript)
        })
    }

    /// The variables that a name may mean. Of several, a sentence means the one that it brings in itself.
    fn candidates(&self, name: &Name) -> Vec<Id> {
        let mut ids = self.namesakes(name);
        let is_own = |id: &Id| self.labels[*id].told_in == Some(self.position);
        if ids.iter().any(is_own) {
            ids.retain(is_own);
        }
        ids
    }

    fn namesakes(&self, name: &Name) -> Vec<Id> {
        let ids = || 0..self.labels.len();
        if name.base.is_empty()
            && let Some(id) = self.last_unnamed()
        {
            return vec![id];
        }
        if name.base.is_empty() {
            let has_words = ids().any(|id| self.is_word(id));
            let is_meant = |&id: &Id| {
                if has_words {
                    self.is_word(id)
                } else {
                    !self.places[id].sizes.is_empty()
                }
            };
            return Vec::from_iter(ids().filter(is_meant).exactly_one().ok());
        }
        let plain = |text: String| text.replace('_', "");
        // `X_{i,2}` is the column `X_2`.
        let mut column = name.clone();
        if name.subscripts.len() > 1 {
            column.subscripts.remove(0);
        }
        for spelling in [name, &column].map(|it| it.spelling().map(plain)) {
            let is_it = |&id: &Id| Some(plain(self.labels[id].name())) == spelling;
            if ids().any(|id| is_it(&id)) {
                return ids().filter(is_it).collect();
            }
        }
        let mut found: Vec<_> = ids()
            .filter(|&id| self.labels[id].base == name.base)
            .collect();
        // `A` is the whole of `a_1, …, a_N`.
        if found.is_empty()
            && name.subscripts.is_empty()
            && name.base.starts_with(char::is_uppercase)
        {
            let is_list = |&id: &Id| !self.places[id].sizes.is_empty();
            found.extend(
                ids()
                    .filter(is_list)
                    .filter(|&id| self.labels[id].base == name.base.to_lowercase()),
            );
        }
        found
    }

    /// The one value without a name that this sentence, or one just before it, has brought in.
    fn last_unnamed(&self) -> Option<Id> {
        let told_in = |position| {
            let ids = 0..self.labels.len();
            let is_it = |label: &Label| label.base.is_empty() && label.told_in == Some(position);
            ids.filter(|&id| is_it(&self.labels[id])).collect_vec()
        };
        let recent = self.position.saturating_sub(REACH)..=self.position;
        let latest = recent.rev().map(told_in).find(|ids| !ids.is_empty())?;
        latest.into_iter().exactly_one().ok()
    }

    /// `H * W` for the unknown name `HW`.
    fn product(&self, name: &Name) -> Option<Term> {
        let (first, rest) = name.base.split_at_checked(1)?;
        let mut other = name.clone();
        other.base = rest.into();
        let is_product = !rest.is_empty() && self.candidates(name).is_empty();
        is_product
            .then(|| Term::Name(Name::plain(first)).join(Operator::Multiply, Term::Name(other)))
    }

    fn family_of(&self, id: Id) -> &String {
        self.places[id]
            .tag
            .as_ref()
            .unwrap_or(&self.labels[id].suffix)
    }

    fn resolve(&self, name: &Name) -> Option<Id> {
        match &self.candidates(name)[..] {
            [only] => Some(*only),
            several => several
                .iter()
                .copied()
                .find(|&id| *self.family_of(id) == self.family),
        }
    }

    /// A claim holds once for each of these. There is none if it is about forms that the format does not tell apart.
    fn families(&self, claim: &Claim, reading: &Reading) -> Vec<String> {
        let names: Vec<_> = match claim {
            Claim::Chain(chain) if self.is_quantifier(chain, reading) => return vec![String::new()],
            Claim::Asked | Claim::Query(_) => return reading.tags.clone(),
            Claim::Chain(chain) => chain.terms.iter().flat_map(Term::names).collect(),
            Claim::Word(name)
            | Claim::Letters(name, _)
            | Claim::Sorted(name, ..)
            | Claim::Permutation(name) => vec![name],
            _ => Vec::new(),
        };
        let candidates = names.into_iter().map(|name| self.candidates(name));
        let is_for_forms = !reading.tags.is_empty();
        let ids = candidates
            .filter(|ids| ids.len() > 1 || is_for_forms)
            .flatten();
        let mut families: Vec<_> = ids.map(|id| self.family_of(id).clone()).unique().collect();
        if is_for_forms {
            families.retain(|family| reading.tags.contains(family));
        } else if families.is_empty() {
            families.push(String::new());
        }
        families
    }

    fn role(&self, id: Id) -> Role {
        self.inference.survey.role(id)
    }

    fn is_word(&self, id: Id) -> bool {
        !matches!(
            self.inference.domains[id].kind,
            Kind::Integer | Kind::Real(_)
        )
    }

    /// The subscript of the first element.
    fn first_subscript(&self, id: Id) -> Int {
        self.labels[id].first.unwrap_or(1)
    }
}
