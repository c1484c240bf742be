//! Makes the ends of ranges from chains such as `1 <= l < r <= N`.

use super::Binder;
use crate::guess::{Kind, Limit};
use crate::measure::{Id, Role};
use crate::statement::phrases::Values;
use crate::statement::term::{Chain, Name, Term};
use crate::structure::Count;
use casewright_validators::Int;
use casewright_validators::format::Operator::*;
use itertools::Itertools;

pub(super) const LOW: usize = 0;
pub(super) const HIGH: usize = 1;

impl Binder<'_> {
    /// Returns the links of the chain that are no bounds. Stating a bound twice changes nothing.
    pub(in crate::statement) fn state_bounds(&mut self, chain: &Chain) -> Vec<Chain> {
        if let Some(link) = inequality_in(chain) {
            let halves = [link, link + 1].map(|left_out| without(chain, left_out, link));
            let open = halves.iter().flat_map(|half| self.state_bounds(half));
            return open.chain([chain.link(link)]).collect();
        }
        let mut chain = chain.clone();
        let has = |relations: [_; 2]| relations.iter().any(|it| chain.relations.contains(it));
        if has([Greater, GreaterOrEqual]) && !has([Less, LessOrEqual]) {
            chain.terms.reverse();
            chain.relations.reverse();
            for relation in &mut chain.relations {
                *relation = match *relation {
                    Greater => Less,
                    GreaterOrEqual => LessOrEqual,
                    other => other,
                };
            }
        }
        let mut open: Vec<_> = (0..chain.relations.len()).collect();
        if chain
            .relations
            .iter()
            .all(|it| matches!(it, Less | LessOrEqual | Equal))
        {
            for (at, end) in (0..chain.terms.len()).cartesian_product([LOW, HIGH]) {
                let link = self.bound_term(&chain, at, end);
                open.retain(|&other| Some(other) != link);
            }
        }
        open.into_iter().map(|link| chain.link(link)).collect()
    }

    /// Bounds a term by the nearest on one side that is read before it. Returns the link that this says all of.
    fn bound_term(&mut self, chain: &Chain, at: usize, end: usize) -> Option<usize> {
        let (id, is_absolute) = self.subject(&chain.terms[at])?;
        let is_real = matches!(self.inference.domains[id].kind, Kind::Real(_));
        let links: Vec<_> = match end {
            LOW => (0..at).rev().collect(),
            _ => (at..chain.relations.len()).collect(),
        };
        let mut gap = 0;
        for &link in &links {
            let relation = chain.relations[link];
            gap += Int::from(relation == Less);
            let other = &by_own_index(&chain.terms[link + end], &chain.terms[at]);
            let step = if is_real {
                0
            } else if end == LOW {
                gap
            } else {
                -gap
            };
            // A product such as `0.5 * N` would be rounded down too early.
            if other.is_fraction()
                && (!other.is_quotient() || end == LOW || gap > 0 || is_real || relation == Equal)
            {
                continue;
            }
            let bound = other.clone().join(Add, Term::Number(step));
            let is_stated = self.attempt(|binder| {
                if is_absolute {
                    (end == HIGH && relation != Equal).then_some(())?;
                    binder.add_bound(id, LOW, &Term::Number(0).join(Subtract, bound.clone()))?;
                } else if relation == Equal && link == links[0] {
                    binder.add_bound(id, 1 - end, &bound)?;
                }
                binder.add_bound(id, end, &bound)
            });
            if is_stated {
                return (link == links[0] && !(is_real && gap > 0)).then_some(link);
            }
        }
        None
    }

    /// The variable whose range a term speaks of, and whether it does of its absolute value.
    fn subject(&self, term: &Term) -> Option<(Id, bool)> {
        let (Term::Bars(inner) | Term::Length(inner)) = term else {
            return self
                .whole(term.name()?)
                .filter(|&id| !self.is_word(id))
                .map(|id| (id, false));
        };
        let id = self.whole(inner.name()?)?;
        match self.inference.domains[id].kind {
            Kind::Word(_) => Some((id, false)),
            Kind::Integer | Kind::Real(_) if matches!(term, Term::Bars(_)) => Some((id, true)),
            _ => None,
        }
    }

    /// The variable, if the name stands for all its values and not for one element.
    pub(super) fn whole(&self, name: &Name) -> Option<Id> {
        let id = self.resolve(name)?;
        let is_index = |term: &Term| {
            term.letter().is_some_and(|it| {
                it.len() == 1
                    && it >= "a"
                    && (it == "i" || it == "j" || self.candidates(&Name::plain(it)).is_empty())
            })
        };
        let is_single = self.role(id) == Role::Single || !self.labels[id].suffix.is_empty();
        (is_single || name.subscripts.iter().all(is_index)).then_some(id)
    }

    /// A variable that the range of `id` can read.
    fn earlier(&self, name: &Name, id: Id) -> Option<Id> {
        if self.candidates(name).is_empty() && *name == Name::plain("i") {
            // The first subscript of a value in a block numbers the round.
            let place = &self.places[id];
            return if self.labels[id].rank > place.sizes.len() {
                place.round
            } else {
                place.index
            };
        }
        let other = self
            .whole(name)
            .filter(|&other| other < id && !self.is_word(other))?;
        let is_in_row = self.places[id].columns.contains(&other)
            && name.subscripts.iter().all(|it| it.letter() != Some("j"));
        (self.role(other) == Role::Single || is_in_row).then_some(other)
    }

    pub(super) fn add_bound(&mut self, id: Id, end: usize, bound: &Term) -> Option<()> {
        let linear = bound.linear(&|name| self.earlier(name, id));
        let mut new = Limit::exactly(0);
        new.constant = None;
        match linear {
            Some(linear) if linear.multiples.is_empty() => new.constant = Some(linear.constant),
            Some(linear) if let Some(other) = linear.shifted() => {
                let shift = if self.role(other) == Role::Index {
                    self.first_subscript(id) - 1
                } else {
                    0
                };
                new.relative.push((other, linear.constant + shift));
            }
            _ => new.formulas.push(self.formula_within(bound, id)?),
        }
        self.merge(id, end, new);
        Some(())
    }

    /// The first stated bound takes the place of what was guessed.
    pub(super) fn merge(&mut self, id: Id, end: usize, new: Limit) {
        let is_first = self.inference.said[id].ends[end]
            .replace(self.origin)
            .is_none();
        let domain = &mut self.inference.domains[id];
        let limit = if end == LOW {
            &mut domain.low
        } else {
            &mut domain.high
        };
        if is_first {
            limit.constant = None;
            limit.relative.clear();
        }
        let constants = limit.constant.into_iter().chain(new.constant);
        limit.constant = if end == LOW {
            constants.max()
        } else {
            constants.min()
        };
        limit.relative = limit
            .relative
            .iter()
            .chain(&new.relative)
            .copied()
            .unique()
            .collect();
        for formula in new.formulas {
            if !limit.formulas.contains(&formula) {
                limit.formulas.push(formula);
            }
        }
    }

    /// `chain` is `low <= x <= high`. A variable's own bounds, which a later sentence may give, still narrow it.
    pub(super) fn state_of_every(&mut self, values: Values, chain: &Chain) -> bool {
        let is_meant = |&id: &Id| match values {
            Values::Reals => matches!(self.inference.domains[id].kind, Kind::Real(_)),
            Values::Coordinates => {
                ["x", "y", "z"].contains(&&*self.labels[id].base.to_lowercase())
                    && !self.is_word(id)
            }
        };
        let ids = (0..self.labels.len()).filter(is_meant).collect_vec();
        let [low, _, high] = &chain.terms[..] else {
            return false;
        };
        !ids.is_empty()
            && self.attempt(|binder| {
                ids.iter().try_for_each(|&id| {
                    binder.add_bound(id, LOW, low)?;
                    binder.add_bound(id, HIGH, high)
                })
            })
    }

    /// The lengths that a picture of the input shows.
    pub(super) fn state_lengths(&mut self) {
        for id in 0..self.labels.len() {
            if let Some(length) = self.labels[id].length.clone() {
                self.attempt(|binder| {
                    binder.make_word(id, None)?;
                    binder.add_bound(id, LOW, &length)?;
                    binder.add_bound(id, HIGH, &length)
                });
            }
        }
    }

    /// The samples say whether it counts from 1 or from 0.
    pub(super) fn state_permutation(&mut self, name: &Name) -> bool {
        [1, 0].into_iter().any(|least| {
            self.attempt(|binder| {
                let id = binder.resolve(name)?;
                let count = *binder.places[id].sizes.iter().exactly_one().ok()?;
                let mut high = Limit::exactly(0);
                high.constant = None;
                match count {
                    Count::Linear { times: 1, of, plus } => {
                        high.relative.push((of, Int::from(plus) + least - 1))
                    }
                    _ => high
                        .formulas
                        .push(binder.inference.names.count(count) + (least - 1)),
                }
                binder.inference.said[id].ends[HIGH] = None;
                binder.merge(id, LOW, Limit::exactly(least));
                binder.merge(id, HIGH, high);
                binder.make_distinct(id)
            })
        })
    }
}

/// The link between `a` and `b` in `1 <= a != b <= N`, whose ends hold for both.
fn inequality_in(chain: &Chain) -> Option<usize> {
    let link = chain.relations.iter().position(|it| *it == NotEqual)?;
    (0 < link && link + 1 < chain.relations.len()).then_some(link)
}

fn without(chain: &Chain, term: usize, link: usize) -> Chain {
    let mut shorter = chain.clone();
    shorter.terms.remove(term);
    shorter.relations.remove(link);
    shorter
}

/// `bound` with `i` for the only subscript of `subject`, so that `p_v < v` is read as `p_i < i`.
fn by_own_index(bound: &Term, subject: &Term) -> Term {
    let own = subject
        .name()
        .and_then(|name| name.subscripts.iter().exactly_one().ok()?.name());
    bound.substituted(&|name| {
        (Some(name) == own && name.base.starts_with(char::is_lowercase)).then(Term::index)
    })
}
