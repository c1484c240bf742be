//! Binds claims to the variables of an inference. A change stays only if the samples still meet the format.

mod bounds;
mod conditions;
mod properties;

use super::claims::{Claim, Reading};
use super::layout::Label;
use super::term::{Chain, Name, Term};
use super::{Origin, Said};
use crate::Inference;
use crate::guess::Kind;
use crate::measure::{Fields, Id, Node, Role};
use crate::structure::Count;
use casewright_validators::{Int, ReadOptions};
use itertools::Itertools;

/// Where a variable stands.
#[derive(Clone, Default)]
struct Place {
    /// The count of its list, or the two of its grid.
    sizes: Vec<Count>,
    index: Option<Id>,
    /// All the columns of its table.
    columns: Vec<Id>,
    /// The tag of its form.
    tag: Option<String>,
}

pub(super) struct Binder<'a> {
    inference: &'a mut Inference,
    samples: &'a [Vec<u8>],
    origin: Origin,
    labels: Vec<Label>,
    places: Vec<Place>,
    /// Which variable a name means that several share: the tag of a form, or a suffix such as `_2`.
    family: String,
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
        let mut places = vec![Place::default(); count];
        locate(&inference.survey.nodes, &mut places);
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
        }
    }

    /// Returns for each reading whether all that it claims is now in the format.
    pub(super) fn bind(&mut self, readings: &[Reading]) -> Vec<bool> {
        let mut are_used = vec![true; readings.len()];
        for stage in [Stage::Kinds, Stage::Bounds, Stage::Shapes, Stage::Rules] {
            for (reading, is_used) in readings.iter().zip(&mut are_used) {
                for claim in &reading.claims {
                    let families = self.families(claim, reading);
                    *is_used &= !families.is_empty();
                    for family in families {
                        self.family = family;
                        *is_used &= self.apply(claim, reading, stage);
                    }
                }
            }
            if stage == Stage::Kinds {
                self.state_lengths();
            }
        }
        are_used
    }

    /// True also if the claim is for another stage.
    fn apply(&mut self, claim: &Claim, reading: &Reading, stage: Stage) -> bool {
        let guards = reading
            .guards
            .iter()
            .filter(|it| !self.is_quantifier(it, reading));
        let guards: Vec<_> = guards.cloned().collect();
        match (claim, stage) {
            (Claim::Chain(chain), _) if self.is_quantifier(chain, reading) => true,
            (Claim::Chain(chain), Stage::Rules) if !guards.is_empty() => {
                self.require_where(&guards, chain)
            }
            (Claim::Chain(_), _) if !guards.is_empty() => true,
            _ if !guards.is_empty() => false,
            (Claim::Chain(chain), Stage::Bounds) => {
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
            (Claim::Either(chains), Stage::Rules) => self.require(chains),
            (Claim::Word(name), Stage::Kinds) => {
                self.state_letters(name, None) || name.base.is_empty()
            }
            (Claim::Letters(name, letters), Stage::Kinds) => {
                self.state_letters(name, Some(letters))
            }
            (Claim::Distinct(terms), Stage::Rules) => self.state_distinct(terms),
            (Claim::Sorted(name, order, is_strict), Stage::Shapes) => {
                self.state_order(name, *order, *is_strict)
            }
            (Claim::Permutation(name), Stage::Bounds) => self.state_permutation(name),
            (Claim::Is(name, property), Stage::Shapes) => self.state_property(name, *property),
            (Claim::Graph(property, limit), Stage::Shapes) => {
                self.state_graph(*property, limit.as_ref())
            }
            (Claim::Tree, Stage::Shapes) => self.state_tree(),
            (Claim::Polygon(property), Stage::Shapes) => self.state_polygon(*property),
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

    /// The variables that a name may mean.
    fn candidates(&self, name: &Name) -> Vec<Id> {
        let ids = || 0..self.labels.len();
        if name.base.is_empty() {
            return Vec::from_iter(ids().filter(|&id| self.is_word(id)).exactly_one().ok());
        }
        let plain = |text: String| text.replace('_', "");
        let spelling = name.spelling().map(plain);
        let exact: Vec<_> = ids()
            .filter(|&id| Some(plain(self.labels[id].name())) == spelling)
            .collect();
        if !exact.is_empty() {
            return exact;
        }
        ids()
            .filter(|&id| self.labels[id].base == name.base)
            .collect()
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

fn locate(nodes: &[Node], places: &mut [Place]) {
    for node in nodes {
        match node {
            Node::Line(fields) => locate_fields(fields, None, places),
            Node::Grid(sizes, cell) => places[*cell].sizes = sizes.into(),
            Node::Table(table) => {
                for &column in &table.columns {
                    places[column].sizes = vec![table.count];
                    places[column].index = Some(table.index);
                    places[column].columns.clone_from(&table.columns);
                }
            }
            Node::Choose(forms) => forms
                .iter()
                .for_each(|(tag, fields)| locate_fields(fields, Some(tag), places)),
            Node::Block(block) => locate(&block.body, places),
        }
    }
}

fn locate_fields(fields: &Fields, tag: Option<&String>, places: &mut [Place]) {
    for &id in fields.leading.iter().chain(&fields.trailing) {
        places[id].tag = tag.cloned();
    }
    if let Some(array) = &fields.array {
        let place = &mut places[array.element];
        place.sizes = vec![array.count.unwrap_or(Count::offset(array.tally, 0))];
        place.index = Some(array.index);
        place.tag = tag.cloned();
    }
}
