//! Formulas as a statement writes them, before their names are known to be variables.

use crate::tokens::MAX_DIGITS;
use casewright_validators::Int;
use casewright_validators::format::{Long, Operator};
use itertools::Itertools;
use std::collections::BTreeMap;

/// The largest number that a format allows.
const LARGEST: u128 = 10_u128.pow(36);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Number(Int),
    Name(Name),
    Text(String),
    Binary(Operator, Box<[Self; 2]>),
    Gcd(Box<[Self; 2]>),
    /// `|x|`, which is a length or an absolute value.
    Bars(Box<Self>),
    Length(Box<Self>),
    Floor(Box<Self>),
    /// Over all the elements of a list, or all the rounds of a block.
    Sum(Box<Self>),
    /// How often a letter occurs in a word or a grid.
    Occurrences(Name, u8),
    Tuple(Vec<Self>),
    /// What equals it is one of its members.
    Set(Vec<Self>),
    Dots,
    Unknown,
}

/// `N` or `A_{i,j}`. An empty base stands for the only word of the input, or without words for its only list.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Name {
    pub(super) base: String,
    pub(super) subscripts: Vec<Term>,
}

/// `1 <= l < r <= N`. There is one relation between each two terms.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Chain {
    pub(super) terms: Vec<Term>,
    pub(super) relations: Vec<Operator>,
}

/// A sum of multiples of numbered variables, and a constant.
#[derive(Default)]
pub(super) struct Linear {
    pub(super) multiples: BTreeMap<usize, Int>,
    pub(super) constant: Int,
}

impl Name {
    pub(super) fn plain(base: &str) -> Self {
        Self {
            base: base.into(),
            subscripts: Vec::new(),
        }
    }

    /// The element of its list that has this subscript.
    pub(super) fn at(&self, subscript: Term) -> Term {
        Term::Name(Self {
            base: self.base.clone(),
            subscripts: vec![subscript],
        })
    }

    /// `x_1` or `S_X`, if the subscripts are that simple.
    pub(super) fn spelling(&self) -> Option<String> {
        let mut text = self.base.clone();
        for subscript in &self.subscripts {
            text += &match subscript {
                Term::Number(number @ 0..) => format!("_{number}"),
                _ => format!("_{}", subscript.letter()?),
            };
        }
        Some(text)
    }

    /// `A_i` for `A_1`, and `A_{i,j}` for `A_{i,1}`.
    pub(super) fn generic(&self) -> Self {
        let mut generic = self.clone();
        let letters = ["i", "j", "k"].into_iter();
        for (subscript, letter) in generic.subscripts.iter_mut().zip(letters) {
            *subscript = Term::Name(Self::plain(letter));
        }
        generic
    }
}

impl Term {
    /// The usual subscript, `i`.
    pub(super) fn index() -> Self {
        Self::Name(Name::plain("i"))
    }

    pub(super) fn join(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    pub(super) fn name(&self) -> Option<&Name> {
        match self {
            Self::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The text of a name that has no subscript.
    pub(super) fn letter(&self) -> Option<&str> {
        let name = self.name()?;
        name.subscripts.is_empty().then_some(&name.base)
    }

    /// Whether it is like `(A_1, …, A_N)`.
    pub(super) fn is_sequence(&self) -> bool {
        matches!(self, Self::Tuple(inside) if inside.contains(&Self::Dots))
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Binary(_, parts) | Self::Gcd(parts) => &parts[..],
            Self::Bars(inner) | Self::Length(inner) | Self::Floor(inner) | Self::Sum(inner) => {
                std::slice::from_ref(inner)
            }
            Self::Tuple(parts) | Self::Set(parts) => parts,
            _ => &[],
        }
    }

    /// Its names, apart from those in subscripts.
    pub(super) fn names(&self) -> Vec<&Name> {
        match self {
            Self::Name(name) | Self::Occurrences(name, _) => vec![name],
            _ => self.parts().iter().flat_map(Self::names).collect(),
        }
    }

    /// The bases of the names in its subscripts.
    pub(super) fn indices(&self) -> Vec<&str> {
        let subscripts = self.names().into_iter().flat_map(|it| &it.subscripts);
        subscripts
            .flat_map(Self::names)
            .map(|it| &it.base[..])
            .collect()
    }

    /// Whether its value may lie between two integers.
    pub(super) fn is_fraction(&self) -> bool {
        match self {
            _ if self.value().is_some() => false,
            Self::Floor(_) => false,
            Self::Binary(Operator::Divide, _) => true,
            _ => self.parts().iter().any(Self::is_fraction),
        }
    }

    /// Whether rounding each division down, as a format does, rounds the whole down and no further.
    pub(super) fn is_quotient(&self) -> bool {
        match self {
            Self::Binary(Operator::Divide, parts) => !parts.iter().any(Self::is_fraction),
            Self::Binary(Operator::Min | Operator::Max, parts) => {
                parts.iter().all(Self::is_quotient)
            }
            _ => !self.is_fraction(),
        }
    }

    /// It with each name that `replacement` knows replaced.
    pub(super) fn substituted(&self, replacement: &dyn Fn(&Name) -> Option<Self>) -> Self {
        let inner = |term: &Self| term.substituted(replacement);
        match self {
            Self::Name(name) => replacement(name).unwrap_or_else(|| self.clone()),
            Self::Binary(operator, parts) => inner(&parts[0]).join(*operator, inner(&parts[1])),
            Self::Gcd(parts) => Self::Gcd(Box::new(parts.each_ref().map(inner))),
            Self::Bars(term) => Self::Bars(inner(term).into()),
            Self::Length(term) => Self::Length(inner(term).into()),
            Self::Floor(term) => Self::Floor(inner(term).into()),
            Self::Sum(term) => Self::Sum(inner(term).into()),
            Self::Tuple(parts) => Self::Tuple(parts.iter().map(inner).collect()),
            _ => self.clone(),
        }
    }

    /// Its value, if that is a fixed integer that a format can hold.
    pub(super) fn value(&self) -> Option<Int> {
        let value = match self {
            Self::Number(value) => *value,
            // `1.5 * 10^5` is whole, though its first factor is not.
            Self::Binary(Operator::Multiply, parts)
                if let Self::Binary(Operator::Divide, fraction) = &parts[0] =>
            {
                let [above, below] = *fraction.clone();
                above
                    .join(Operator::Multiply, parts[1].clone())
                    .join(Operator::Divide, below)
                    .value()?
            }
            Self::Binary(operator, parts) => {
                let left = parts[0].value()?;
                let right = parts[1].value()?;
                match operator {
                    Operator::Add => left + right,
                    Operator::Subtract => left - right,
                    Operator::Multiply => left.checked_mul(right)?,
                    Operator::Divide if left.checked_rem(right)? == 0 => left / right,
                    Operator::Power => left.checked_pow(right.try_into().ok()?)?,
                    _ => return None,
                }
            }
            _ => return None,
        };
        (value.unsigned_abs() <= LARGEST).then_some(value)
    }

    /// Its value, if that is a power of ten too large for formulas, perhaps with a factor or a small offset.
    pub(super) fn long(&self) -> Option<Long> {
        let Self::Binary(operator, parts) = self else {
            return None;
        };
        let power = |factor, term: &Self| match term {
            Self::Binary(Operator::Power, parts) if parts[0] == Self::Number(10) => {
                let exponent = usize::try_from(parts[1].value()?).ok()?;
                let is_long = (MAX_DIGITS + 1..Long::MAX_DIGITS).contains(&exponent);
                is_long.then(|| Long::times_power_of_ten(factor, exponent))
            }
            _ => None,
        };
        match (operator, &parts[0]) {
            (Operator::Multiply, &Self::Number(factor)) => power(factor, &parts[1]),
            (Operator::Subtract, Self::Number(0)) => power(-1, &parts[1]),
            (Operator::Subtract, left) => Some(left.long()?.plus(-parts[1].value()?)),
            _ => power(1, self),
        }
    }

    /// `number` says which variable a name is.
    pub(super) fn linear(&self, number: &dyn Fn(&Name) -> Option<usize>) -> Option<Linear> {
        let mut linear = Linear::default();
        self.add_to(&mut linear, 1, number)?;
        linear.multiples.retain(|_, times| *times != 0);
        Some(linear)
    }

    fn add_to(
        &self,
        sum: &mut Linear,
        times: Int,
        number: &dyn Fn(&Name) -> Option<usize>,
    ) -> Option<()> {
        match self {
            _ if let Some(value) = self.value() => {
                sum.constant = sum.constant.checked_add(value.checked_mul(times)?)?;
            }
            Self::Name(name) => {
                let multiple = sum.multiples.entry(number(name)?).or_default();
                *multiple = multiple.checked_add(times)?;
            }
            Self::Binary(operator @ (Operator::Add | Operator::Subtract), parts) => {
                let right = if *operator == Operator::Add {
                    times
                } else {
                    -times
                };
                parts[0].add_to(sum, times, number)?;
                parts[1].add_to(sum, right, number)?;
            }
            Self::Binary(Operator::Multiply, parts) => {
                parts[1].add_to(sum, times.checked_mul(parts[0].value()?)?, number)?;
            }
            _ => return None,
        }
        Some(())
    }

    /// It with every name made [generic](Name::generic).
    pub(super) fn generic(&self) -> Self {
        self.substituted(&|name| Some(Self::Name(name.generic())))
    }
}

impl Linear {
    /// The variable, if it is one variable and the constant.
    pub(super) fn shifted(&self) -> Option<usize> {
        match self.multiples.iter().exactly_one() {
            Ok((&variable, 1)) => Some(variable),
            _ => None,
        }
    }
}

impl Chain {
    pub(super) fn pair(left: &Term, relation: Operator, right: &Term) -> Self {
        Self {
            terms: vec![left.clone(), right.clone()],
            relations: vec![relation],
        }
    }

    /// `1 <= subject <= N`, if the values are `1, 2, …, N`.
    pub(super) fn within(subject: &Term, values: &[Term]) -> Option<Self> {
        let [first, listed @ .., Term::Dots, last] = values else {
            return None;
        };
        let mut steps = listed.iter().zip(first.value()? + 1..);
        steps
            .all(|(term, value)| term.value() == Some(value))
            .then(|| Self {
                terms: vec![first.clone(), subject.clone(), last.clone()],
                relations: vec![Operator::LessOrEqual; 2],
            })
    }

    /// The comparison at this position, on its own.
    pub(super) fn link(&self, at: usize) -> Self {
        Self::pair(&self.terms[at], self.relations[at], &self.terms[at + 1])
    }
}

/// What a list speaks of: `A_i` for `A_1, …, A_N`, also where that stands in brackets.
pub(super) fn members(list: &[Term]) -> Vec<Term> {
    match list {
        [Term::Tuple(inside)] if inside.contains(&Term::Dots) => members(inside),
        [_, _, ..] if list.contains(&Term::Dots) => {
            let written = list.iter().filter(|term| **term != Term::Dots);
            written.map(Term::generic).dedup().collect()
        }
        _ => list.to_vec(),
    }
}
