//! Turns the terms of a statement into the formulas of a format. Subscripts become the counters of folds.

use super::Binder;
use crate::guess::Kind;
use crate::measure::Id;
use crate::statement::term::{Chain, Name, Term};
use casewright_validators::format::Operator::{self, *};
use casewright_validators::format::{Fold, Function};
use casewright_validators::{Int, Syntax};
use itertools::Itertools;

/// The names of counters: those that read best, and those for where these are taken.
pub(super) const COUNTERS: [[&str; 3]; 2] = [["i", "j", "k"], ["at", "to", "on"]];

/// One letter of the subscripts.
struct Counter {
    letter: String,
    /// What it is more than the letter.
    shift: Int,
    ends: [Syntax; 2],
    /// The least and the greatest number that is added to the letter.
    offsets: [Int; 2],
    list: Id,
    /// Which of that list's subscripts it is.
    axis: usize,
}

pub(super) struct Translator<'a> {
    binder: &'a Binder<'a>,
    /// The variable whose range is being written, if it is no `require`.
    within: Option<Id>,
    names: [&'static str; 3],
    counters: Vec<Counter>,
    /// The last variable that it reads.
    last: Option<Id>,
    /// Whether it reads a letter of a word.
    has_letter: bool,
}

impl Binder<'_> {
    pub(super) fn translator(
        &self,
        within: Option<Id>,
        names: [&'static str; 3],
    ) -> Translator<'_> {
        Translator {
            binder: self,
            within,
            names,
            counters: Vec::new(),
            last: None,
            has_letter: false,
        }
    }

    pub(super) fn formula_within(&self, term: &Term, id: Id) -> Option<Syntax> {
        self.translator(Some(id), COUNTERS[0]).term(term)
    }
}

impl Translator<'_> {
    /// The whole condition, and the variable that it follows.
    pub(super) fn finish(self, fold: Fold, mut body: Syntax) -> Option<(Id, Syntax)> {
        let named = self.counters.iter().zip(self.names.map(Syntax::name));
        for ((first, one), (second, other)) in named.tuple_combinations() {
            if first.list == second.list && first.axis != second.axis {
                continue;
            }
            let are_short = self.is_short(first) && self.is_short(second);
            (are_short || fold == Fold::All && self.keeps_lists_apart(&body)).then_some(())?;
            // Two letters for one list stand for two different elements.
            if first.list == second.list && fold == Fold::All {
                body = one.is(Equal, other) | body;
            }
        }
        for (counter, name) in self.counters.into_iter().zip(self.names).rev() {
            let [first, last] = counter.ends;
            body = body.fold(
                fold,
                name,
                [first - counter.offsets[0], last - counter.offsets[1]],
            );
        }
        Some((self.last?, body))
    }

    fn is_short(&self, counter: &Counter) -> bool {
        self.binder.is_short(counter.list, counter.axis)
    }

    /// Whether it only says that two lists share no value, which is drawn without going through the pairs.
    fn keeps_lists_apart(&self, body: &Syntax) -> bool {
        let [first, second] = &self.counters[..] else {
            return false;
        };
        let is_element = |side: &Syntax| matches!(side, Syntax::Name(_, at) if at.len() == 1);
        let is_inequality =
            matches!(body, Syntax::Binary(NotEqual, a, b) if is_element(a) && is_element(b));
        let columns = &self.binder.places[first.list].columns;
        is_inequality && first.list != second.list && !columns.contains(&second.list)
    }

    pub(super) fn chain(&mut self, chain: &Chain) -> Option<Syntax> {
        let links = chain.terms.iter().tuple_windows().zip(&chain.relations);
        let links: Option<Vec<_>> = links
            .map(|((left, right), &relation)| self.compare(left, relation, right))
            .collect();
        links?.into_iter().reduce(|a, b| a & b)
    }

    pub(super) fn compare(
        &mut self,
        left: &Term,
        relation: Operator,
        right: &Term,
    ) -> Option<Syntax> {
        if let (Term::Name(_), Equal | NotEqual, Term::Set(values)) = (left, relation, right) {
            let joint = if relation == Equal { Or } else { And };
            let each: Option<Vec<_>> = values
                .iter()
                .map(|it| self.compare(left, relation, it))
                .collect();
            return each?.into_iter().reduce(|a, b| a.join(joint, b));
        }
        if let (Term::Tuple(left), Term::Tuple(right)) = (left, right) {
            let joint = if relation == NotEqual { Or } else { And };
            (left.len() == right.len() && matches!(relation, Equal | NotEqual)).then_some(())?;
            let pairs: Option<Vec<_>> = left
                .iter()
                .zip(right)
                .map(|(a, b)| self.compare(a, relation, b))
                .collect();
            return pairs?.into_iter().reduce(|a, b| a.join(joint, b));
        }
        // A format's division rounds down, which is harmless only on the greater side.
        if left.is_fraction()
            || right.is_fraction() && !(relation == LessOrEqual && right.is_quotient())
        {
            return None;
        }
        // A bare index takes its range from the other side.
        let (left, right) = match left.indices().is_empty() {
            true => self
                .term(right)
                .and_then(|right| Some((self.term(left)?, right)))?,
            false => (self.term(left)?, self.term(right)?),
        };
        // A word of one letter is compared as that letter.
        let is_letter = |side: &Syntax| matches!(side, Syntax::Letter(_));
        let left = if is_letter(&right) && !self.has_letter && self.is_one_letter() {
            left.at(0)
        } else {
            left
        };
        // A letter is held as its code, so a digit beside it is a letter too, and sums mean nothing.
        let side = |side| match side {
            _ if !self.has_letter => Some(side),
            Syntax::Number(digit @ 0..=9) => Some(Syntax::Letter(b'0' + digit as u8)),
            Syntax::Name(..) | Syntax::Letter(_) => Some(side),
            _ => None,
        };
        let left = side(left)?;
        let right = side(right)?;
        let is_turned = matches!(relation, Equal | NotEqual)
            && matches!(left, Syntax::Number(_) | Syntax::Letter(_));
        (left != right).then(|| {
            if is_turned {
                right.is(relation, left)
            } else {
                left.is(relation, right)
            }
        })
    }

    fn term(&mut self, term: &Term) -> Option<Syntax> {
        Some(match term {
            _ if let Some(value) = term.value() => value.into(),
            Term::Name(name) => self.name(name)?,
            Term::Text(text) => Syntax::Letter(
                text.bytes()
                    .exactly_one()
                    .ok()
                    .filter(|it| !b"'\\".contains(it))?,
            ),
            Term::Binary(operator, parts) => {
                self.term(&parts[0])?.join(*operator, self.term(&parts[1])?)
            }
            Term::Gcd(parts) => Syntax::Call(
                Function::Gcd,
                vec![self.term(&parts[0])?, self.term(&parts[1])?],
            ),
            Term::Floor(inner) => self.term(inner)?,
            Term::Bars(inner) | Term::Length(inner) => {
                let value = self.term(inner)?;
                let id = inner.name().and_then(|name| self.binder.resolve(name));
                match id.is_some_and(|id| self.binder.is_word(id)) {
                    true => value.length(),
                    false if matches!(term, Term::Length(_)) => return None,
                    false => value.clone().join(Max, Syntax::Number(0) - value),
                }
            }
            Term::Sum(list) if let Some(name) = list.name() => {
                let id = self.read(name)?;
                Syntax::Sum(self.binder.inference.names[id].clone())
            }
            Term::Sum(summed) => self.sum(summed)?,
            Term::Occurrences(name, letter) => self.occurrences(name, *letter)?,
            _ => return None,
        })
    }

    /// Over the one subscript of a term such as `|S_i|`.
    fn sum(&mut self, summed: &Term) -> Option<Syntax> {
        let mut inner = self.binder.translator(self.within, ["each"; 3]);
        let body = inner.term(summed)?;
        (inner.counters.len() == 1).then_some(())?;
        let (last, sum) = inner.finish(Fold::Sum, body)?;
        self.last = self.last.max(Some(last));
        Some(sum)
    }

    fn is_one_letter(&self) -> bool {
        self.last
            .is_some_and(|id| self.binder.is_word(id) && self.binder.greatest(id) == Some(1))
    }

    fn read(&mut self, name: &Name) -> Option<Id> {
        let id = self.binder.resolve(name)?;
        self.last = self.last.max(Some(id));
        Some(id)
    }

    /// In one word, or in a whole grid.
    fn occurrences(&mut self, name: &Name, letter: u8) -> Option<Syntax> {
        let id = self.read(name)?;
        let names = &self.binder.inference.names;
        let sum = |body: Syntax, counter, count: Syntax| {
            body.fold(Fold::Sum, counter, [0.into(), count - 1])
        };
        let is_it = |word: &Syntax| {
            word.at(Syntax::name("column"))
                .is(Equal, Syntax::Letter(letter))
        };
        if let ([rows], [] | [_, _]) = (&self.binder.places[id].sizes[..], &name.subscripts[..]) {
            let row = names.value(id).at(Syntax::name("row"));
            let [least, most] = names.ends(&self.binder.inference.domains[id]);
            let width = if least == most { most } else { row.length() };
            return Some(sum(
                sum(is_it(&row), "column", width),
                "row",
                names.count(*rows),
            ));
        }
        let mut whole = name.clone();
        if self.binder.labels[id].suffix.is_empty() {
            whole.subscripts.truncate(self.binder.labels[id].rank);
        }
        let word = self.name(&whole)?;
        Some(sum(is_it(&word), "column", word.length()))
    }

    fn name(&mut self, name: &Name) -> Option<Syntax> {
        let binder = self.binder;
        let Some(id) = self.read(name) else {
            return self.unknown(name);
        };
        let mut value = binder.inference.names.value(id);
        let place = &binder.places[id];
        if let Some(within) = self.within {
            let is_visible = place.sizes.is_empty()
                || place.columns.contains(&within) && binder.whole(name).is_some();
            return (id < within && is_visible).then_some(value);
        }
        let label = &binder.labels[id];
        let mut subscripts = &name.subscripts[..];
        let has_letter = matches!(binder.inference.domains[id].kind, Kind::Word(_))
            && label.suffix.is_empty()
            && subscripts.len() > label.rank.max(place.sizes.len());
        let letter = if has_letter {
            subscripts.split_off_last()
        } else {
            None
        };
        // A column that is itself called `i` cannot number its own rows.
        let is_free = |it: &Name| binder.candidates(it).is_empty();
        let generic = ["i", "the row"].map(Name::plain).into_iter().find(is_free);
        let generic = Term::Name(generic?);
        let own = subscripts.len().saturating_sub(place.sizes.len());
        for (position, &size) in place.sizes.iter().enumerate() {
            let subscript = subscripts
                .get(own + position)
                .filter(|_| label.suffix.is_empty())
                .unwrap_or(&generic);
            let count = binder.inference.names.count(size);
            value =
                value.at(self.index(subscript, (id, position), binder.first_index(id), count)?);
        }
        if let Some(subscript) = letter {
            self.has_letter = true;
            value = value.at(self.index(subscript, (id, place.sizes.len()), 0, value.length())?);
        }
        Some(value)
    }

    /// A bare index, or a product such as `HW`.
    fn unknown(&mut self, name: &Name) -> Option<Syntax> {
        if let Some(at) = self.counters.iter().position(|it| it.letter == name.base) {
            return Some(Syntax::name(self.names[at]) - self.counters[at].shift);
        }
        self.term(&self.binder.product(name)?)
    }

    /// The index in the format, whose elements start at `start`, for a subscript in the statement.
    fn index(
        &mut self,
        subscript: &Term,
        (list, axis): (Id, usize),
        start: Int,
        count: Syntax,
    ) -> Option<Syntax> {
        let shift = start - self.binder.first_subscript(list);
        let letter = match subscript.names()[..] {
            [name] if self.binder.candidates(name).is_empty() => &name.base,
            _ => return Some(self.term(subscript)? + shift),
        };
        let linear = subscript.linear(&|_| Some(0))?;
        linear.shifted()?;
        let offset = linear.constant;
        let known = self.counters.iter().position(|it| it.letter == *letter);
        let at = known.unwrap_or(self.counters.len());
        if known.is_none() {
            self.counters.push(Counter {
                letter: letter.clone(),
                shift,
                ends: [start.into(), count + (start - 1)],
                offsets: [offset; 2],
                list,
                axis,
            });
        }
        let counter = &mut self.counters[at];
        counter.offsets = [
            counter.offsets[0].min(offset),
            counter.offsets[1].max(offset),
        ];
        Some(Syntax::name(self.names.get(at)?) + (offset + shift - counter.shift))
    }
}
