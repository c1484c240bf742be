//! Makes a `require` of a comparison that is no bound. Subscripts become the counters of folds.

use super::Binder;
use super::bounds::HIGH;
use crate::guess::Kind;
use crate::measure::{Id, Role};
use crate::rules::{Demand, Rule};
use crate::statement::term::{Chain, Name, Term};
use casewright_validators::format::Operator::{self, *};
use casewright_validators::format::{Fold, Function, Order};
use casewright_validators::{Int, Syntax};
use itertools::Itertools;

/// Inputs under a rule on all pairs of a longer list take too long to draw.
const MAX_PAIRED: Int = 3000;
/// The names of counters: those that read best, and those for where these are taken.
const COUNTERS: [[&str; 3]; 2] = [["i", "j", "k"], ["at", "to", "on"]];

/// One letter of the subscripts.
struct Counter {
    letter: String,
    /// What it is more than the letter.
    shift: Int,
    ends: [Syntax; 2],
    /// The least and the greatest number that is added to the letter.
    offsets: [Int; 2],
    list: Id,
}

struct Translator<'a> {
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
    fn translator(&self, within: Option<Id>, names: [&'static str; 3]) -> Translator<'_> {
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

    /// Demands that one of the comparisons holds.
    pub(super) fn require(&mut self, choices: &[Chain]) -> bool {
        if let Some(columns) = distinct_columns(choices) {
            return self.state_distinct_rows(&columns);
        }
        if let [only] = choices
            && self.attempt(|binder| binder.state_otherwise(only))
        {
            return true;
        }
        if let [only] = choices {
            self.attempt(|binder| binder.bound_summands(only));
        }
        self.require_that(&|translator| {
            let each: Option<Vec<_>> = choices.iter().map(|it| translator.chain(it)).collect();
            each?.into_iter().reduce(|a, b| a | b)
        })
    }

    /// `N + M <= 100` is also the high end of N and of M, unless they have one of their own.
    fn bound_summands(&mut self, chain: &Chain) -> Option<()> {
        let ([sum, limit], [LessOrEqual]) = (&chain.terms[..], &chain.relations[..]) else {
            return None;
        };
        limit.value()?;
        let sum = sum
            .linear(&|name| self.whole(name))
            .filter(|it| it.constant >= 0)?;
        for (id, times) in sum.multiples {
            (times > 0 && self.inference.domains[id].low.constant? >= 0).then_some(())?;
            if self.inference.said[id].ends[HIGH].is_none() {
                self.add_bound(id, HIGH, limit)?;
            }
        }
        Some(())
    }

    pub(super) fn require_where(&mut self, guards: &[Chain], chain: &Chain) -> bool {
        self.require_that(&|translator| {
            let mut condition = translator.chain(chain)?;
            for guard in guards {
                let opposite = match guard.relations[..] {
                    [Equal] => NotEqual,
                    [NotEqual] => Equal,
                    _ => return None,
                };
                condition =
                    translator.compare(&guard.terms[0], opposite, &guard.terms[1])? | condition;
            }
            Some(condition)
        })
    }

    fn require_that(&mut self, condition: &dyn Fn(&mut Translator<'_>) -> Option<Syntax>) -> bool {
        COUNTERS.into_iter().any(|names| {
            self.attempt(|binder| {
                let mut translator = binder.translator(None, names);
                let body = condition(&mut translator)?;
                let on = translator.last?;
                let condition = translator.for_all(body)?;
                binder.add_require(on, condition);
                Some(())
            })
        })
    }

    pub(super) fn add_require(&mut self, on: Id, condition: Syntax) {
        self.inference.said[on]
            .conditions
            .push(condition.to_string());
        self.add_rule(on, Demand::Require(condition));
    }

    pub(super) fn add_rule(&mut self, on: Id, demand: Demand) {
        let rules = &mut self.inference.rules;
        if !rules
            .iter()
            .any(|rule| rule.on == on && rule.demand == demand)
        {
            rules.push(Rule::new(on, demand));
        }
    }

    /// The comparisons that a format has a word of its own for: a total, an order and a choice of values.
    fn state_otherwise(&mut self, chain: &Chain) -> Option<()> {
        match (&chain.terms[..], &chain.relations[..]) {
            ([Term::Sum(summed), limit], [LessOrEqual]) => {
                let id = self.resolve(summed.names().into_iter().exactly_one().ok()?)?;
                let is_length =
                    matches!(**summed, Term::Bars(_) | Term::Length(_)) && self.is_word(id);
                let is_in_cases =
                    self.role(id) != Role::Single && self.inference.survey.variables[id].depth > 0;
                let is_plain = summed.name().is_some()
                    && !is_in_cases
                    && self.inference.domains[id].low.seen >= 0;
                (is_length || is_plain).then_some(())?;
                self.inference.domains[id].total = Some(limit.value()?);
                self.inference.said[id].has_total = true;
                if self.inference.said[id].ends[HIGH].is_none() {
                    self.add_bound(id, HIGH, limit)?;
                }
                Some(())
            }
            (
                [Term::Set(values), Term::Name(name)] | [Term::Name(name), Term::Set(values)],
                [Equal],
            ) => self.state_values(name, values),
            ([Term::Name(left), Term::Name(right)], [relation @ (Less | LessOrEqual)])
                if left.base == right.base =>
            {
                let next = left.subscripts.last()?.clone().join(Add, Term::Number(1));
                (right.subscripts.last()? == &next
                    && self.state_order(left, Order::Ascending, *relation == Less))
                .then_some(())
            }
            // "A sequence A of length N" only repeats the layout.
            ([Term::Length(list), _] | [_, Term::Length(list)], [Equal]) => {
                let id = self.resolve(list.name()?)?;
                (self.role(id) == Role::Element && !self.is_word(id)).then_some(())
            }
            _ => None,
        }
    }

    /// Whether a list is short enough for a rule on all its pairs.
    pub(super) fn is_short(&self, list: Id) -> bool {
        let Some(count) = self.places[list].sizes.first() else {
            return self
                .greatest(list)
                .is_some_and(|length| length <= MAX_PAIRED);
        };
        count
            .value(|id| self.greatest(id))
            .is_some_and(|count| count as Int <= MAX_PAIRED)
    }

    fn greatest(&self, id: Id) -> Option<Int> {
        let high = &self.inference.domains[id].high;
        let relative = high
            .relative
            .iter()
            .filter_map(|&(other, plus)| Some(self.greatest(other)? + plus));
        relative.chain(high.constant).min()
    }

    /// The index that a format gives the first element.
    pub(super) fn first_index(&self, id: Id) -> Int {
        let is_read = |index| {
            self.inference
                .survey
                .is_read(index, &self.inference.domains)
        };
        self.places[id].index.is_some_and(is_read).into()
    }
}

/// The columns of `(x_i, y_i) != (x_j, y_j)`, or of `x_i != x_j or y_i != y_j`.
fn distinct_columns(choices: &[Chain]) -> Option<Vec<Name>> {
    let mut columns = Vec::new();
    for chain in choices {
        let ([left, right], [NotEqual]) = (&chain.terms[..], &chain.relations[..]) else {
            return None;
        };
        let is_plain = |term: &Term| {
            let by_letter = |name: &&Name| name.subscripts.last().and_then(Term::letter).is_some();
            matches!(term, Term::Name(_) | Term::Tuple(_)) && term.names().iter().all(by_letter)
        };
        let are_rows = is_plain(left) && is_plain(right) && left.generic() == right.generic();
        (are_rows && left != right).then_some(())?;
        columns.extend(left.names().into_iter().cloned());
    }
    Some(columns)
}

impl Translator<'_> {
    fn for_all(self, mut body: Syntax) -> Option<Syntax> {
        if let [first, second, ..] = &self.counters[..]
            && first.list != second.list
            && !(self.binder.is_short(first.list) && self.binder.is_short(second.list))
        {
            return None;
        }
        for (counter, name) in self.counters.into_iter().zip(self.names).rev() {
            let [first, last] = counter.ends;
            body = body.fold(
                Fold::All,
                name,
                [first - counter.offsets[0], last - counter.offsets[1]],
            );
        }
        Some(body)
    }

    fn chain(&mut self, chain: &Chain) -> Option<Syntax> {
        let links = chain.terms.iter().tuple_windows().zip(&chain.relations);
        let links: Option<Vec<_>> = links
            .map(|((left, right), &relation)| self.compare(left, relation, right))
            .collect();
        links?.into_iter().reduce(|a, b| a & b)
    }

    fn compare(&mut self, left: &Term, relation: Operator, right: &Term) -> Option<Syntax> {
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
            Term::Sum(list) => {
                let id = self.read(list.name()?)?;
                Syntax::Sum(self.binder.inference.names[id].clone())
            }
            Term::Occurrences(name, letter) => self.occurrences(name, *letter)?,
            _ => return None,
        })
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
        if let ([rows], []) = (&self.binder.places[id].sizes[..], &name.subscripts[..]) {
            let row = names.value(id).at(Syntax::name("row"));
            return Some(sum(
                sum(is_it(&row), "column", row.length()),
                "row",
                names.count(*rows),
            ));
        }
        let word = self.name(name)?;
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
        let generic = Term::Name(Name::plain("i"));
        let own = subscripts.len().saturating_sub(place.sizes.len());
        for (position, &size) in place.sizes.iter().enumerate() {
            let subscript = subscripts
                .get(own + position)
                .filter(|_| label.suffix.is_empty())
                .unwrap_or(&generic);
            let count = binder.inference.names.count(size);
            value = value.at(self.index(subscript, id, binder.first_index(id), count)?);
        }
        if let Some(subscript) = letter {
            self.has_letter = true;
            value = value.at(self.index(subscript, id, 0, value.length())?);
        }
        Some(value)
    }

    /// A bare index, or a product such as `HW`.
    fn unknown(&mut self, name: &Name) -> Option<Syntax> {
        if let Some(at) = self.counters.iter().position(|it| it.letter == name.base) {
            return Some(Syntax::name(self.names[at]) - self.counters[at].shift);
        }
        let (first, rest) = name
            .base
            .split_at_checked(1)
            .filter(|(_, rest)| !rest.is_empty())?;
        let mut other = name.clone();
        other.base = rest.into();
        Some(self.name(&Name::plain(first))? * self.name(&other)?)
    }

    /// The index in the format, whose elements start at `start`, for a subscript in the statement.
    fn index(&mut self, subscript: &Term, list: Id, start: Int, count: Syntax) -> Option<Syntax> {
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
