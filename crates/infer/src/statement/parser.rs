//! Reads the longest formula that starts at a token. What follows it is left to the phrases.

use super::lexer::{FUNCTIONS, Kind, Token};
use super::term::{Chain, Name, Term, members};
use casewright_validators::format::Operator::{self, *};
use itertools::Itertools;

const RELATIONS: &[(&str, Operator)] = &[
    ("<", Less),
    ("<=", LessOrEqual),
    (">", Greater),
    (">=", GreaterOrEqual),
    ("=", Equal),
    ("!=", NotEqual),
];
/// The most chains that the lists in one comparison may stand for.
const MAX_CHAINS: usize = 64;
const MAX_DEPTH: usize = 20;

#[derive(Clone, Debug)]
pub(super) enum Formula {
    /// `N`, or `A_1, …, A_N`.
    List(Vec<Term>),
    /// `1 <= N, M <= 9` is two chains.
    Chains(Vec<Chain>),
}

pub(super) struct Parser<'a> {
    pub(super) rest: &'a [Token],
    depth: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(rest: &'a [Token]) -> Self {
        Self { rest, depth: 0 }
    }

    /// Runs `parse`, and takes back what it has read if it fails.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.rest;
        let parsed = parse(self);
        if parsed.is_none() {
            self.rest = before;
        }
        parsed
    }

    fn is_at(&self, sign: &'static str) -> bool {
        self.rest
            .first()
            .is_some_and(|it| it.kind == Kind::Sign(sign))
    }

    fn eat(&mut self, sign: &'static str) -> Option<()> {
        self.is_at(sign).then(|| self.rest = &self.rest[1..])
    }

    /// A sign, and what `parse` reads after it.
    fn after<T>(
        &mut self,
        sign: &'static str,
        parse: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.attempt(|parser| parser.eat(sign).and_then(|()| parse(parser)))
    }

    fn operator(&mut self, signs: &[(&'static str, Operator)]) -> Option<Operator> {
        let &(sign, operator) = signs.iter().find(|(sign, _)| self.is_at(sign))?;
        self.eat(sign).map(|()| operator)
    }

    pub(super) fn formula(&mut self) -> Option<Formula> {
        let mut groups = vec![self.attempt(|parser| parser.group(&[]))?];
        let mut relations = Vec::new();
        while let Some((relation, group)) = self.attempt(|parser| {
            // In `A_1 < A_2 … < A_N` the dots repeat the relation before them.
            let repeated = relations.last().copied().filter(|_| parser.is_at("…"));
            Some((
                repeated.or_else(|| parser.operator(RELATIONS))?,
                parser.group(&groups)?,
            ))
        }) {
            relations.push(relation);
            groups.push(group);
        }
        if relations.is_empty() {
            return groups.pop().map(Formula::List);
        }
        // Two sequences differ if they do anywhere, so those are not compared member by member.
        let is_sequence = |group: &Vec<Term>| matches!(&group[..], [only] if only.is_sequence());
        let are_whole = relations == [NotEqual] && groups.iter().any(is_sequence);
        let choices = groups.iter().map(|group| match are_whole {
            true => group.clone(),
            false => members(group),
        });
        let chain = |terms| Chain {
            terms,
            relations: relations.clone(),
        };
        let chains = choices
            .multi_cartesian_product()
            .take(MAX_CHAINS)
            .map(chain);
        Some(Formula::Chains(chains.collect()))
    }

    /// Passes over `(1 <= i <= N)` after `A_i`, so that it does not part a name from what is said of it.
    pub(super) fn skip_range_of_index(&mut self, list: &[Term]) {
        let is_index = |letter| list.iter().any(|it| it.indices().contains(&letter));
        self.after("(", |parser| {
            let Formula::Chains(chains) = parser.formula()? else {
                return None;
            };
            let is_range = |chain: &Chain| match &chain.terms[..] {
                [Term::Number(1), index, _] => matches!(index.letter(), Some("i") if is_index("i")),
                _ => false,
            };
            parser.eat(")").filter(|()| chains.iter().all(is_range))
        });
    }

    /// The terms between two relations. It stops at a comma that parts two chains, as in `1 <= x <= N, 1 <= y`.
    fn group(&mut self, earlier: &[Vec<Term>]) -> Option<Vec<Term>> {
        let mut terms = vec![self.sum()?];
        while let Some(next) = self.after(",", |parser| {
            let next = parser.sum()?;
            let is_compared = RELATIONS.iter().any(|(sign, _)| parser.is_at(sign));
            let starts_chain = next.names().is_empty()
                || terms.contains(&next)
                || earlier.iter().any(|group| group.contains(&next))
                || earlier.len() >= 2 && parser.is_at("!=");
            let ends_chain = !earlier.is_empty() && terms[0].names().is_empty();
            (!(is_compared && starts_chain || ends_chain)).then_some(next)
        }) {
            terms.push(next);
        }
        Some(terms)
    }

    /// The terms up to a closing sign.
    fn list(&mut self, closing: &'static str) -> Option<Vec<Term>> {
        let mut terms = vec![self.sum()?];
        while self.eat(closing).is_none() {
            // The comma is often left out beside dots, and between two subscripts.
            let is_optional =
                closing == "}" || self.is_at("…") || terms.last() == Some(&Term::Dots);
            self.eat(",").or(is_optional.then_some(()))?;
            terms.push(self.sum()?);
        }
        Some(terms)
    }

    fn single(&mut self, closing: &'static str) -> Option<Box<Term>> {
        let term = self.sum()?;
        self.eat(closing).map(|()| term.into())
    }

    fn sum(&mut self) -> Option<Term> {
        let first = match self.after("-", Self::product) {
            Some(negated) => Term::Number(0).join(Subtract, negated),
            None => self.product()?,
        };
        let mut sum = first.clone();
        let mut has_dots = false;
        let signs = [("+", Add), ("-", Subtract)];
        while let Some((operator, right)) =
            self.attempt(|it| Some((it.operator(&signs)?, it.product()?)))
        {
            has_dots |= right == Term::Dots;
            sum = sum.join(operator, right);
        }
        Some(if has_dots {
            Term::Sum(first.generic().into())
        } else {
            sum
        })
    }

    fn product(&mut self) -> Option<Term> {
        let mut product = self.power()?;
        let signs = [("*", Multiply), ("/", Divide), ("%", Remainder)];
        while let Some((operator, right)) = self.attempt(|parser| {
            let operator = parser
                .operator(&signs)
                .or(parser.is_at_factor().then_some(Multiply))?;
            Some((operator, parser.power()?))
        }) {
            product = product.join(operator, right);
        }
        Some(product)
    }

    /// Whether a factor follows with no sign, as in `2N` and `N(N-1)`.
    fn is_at_factor(&self) -> bool {
        self.rest.first().is_some_and(|token| match token.kind {
            Kind::Name(_) | Kind::Sign("(") => token.is_glued,
            Kind::Unknown => true,
            _ => false,
        })
    }

    fn power(&mut self) -> Option<Term> {
        let base = self.atom()?;
        Some(match self.after("^", Self::script) {
            Some(exponent) => base.join(Power, exponent),
            None => base,
        })
    }

    /// One token, or a term in braces.
    fn script(&mut self) -> Option<Term> {
        match &self.rest.first()?.kind {
            Kind::Name(name) => {
                self.rest = &self.rest[1..];
                Some(Term::Name(Name::plain(name)))
            }
            _ => self.bare_atom(),
        }
    }

    pub(super) fn atom(&mut self) -> Option<Term> {
        let mut term = self.attempt(Self::bare_atom)?;
        if let Term::Name(name) = &mut term {
            while let Some(subscripts) = self.subscripts() {
                name.subscripts.extend(subscripts);
            }
        }
        Some(term)
    }

    fn subscripts(&mut self) -> Option<Vec<Term>> {
        if self.rest.first()?.is_glued && self.is_at("[") {
            return self.after("[", |parser| parser.nested(|it| it.list("]")));
        }
        self.after("_", |parser| {
            let braced = parser.after("{", |parser| parser.nested(|it| it.list("}")));
            match braced.as_deref() {
                Some([only]) if only.letter() == Some("ij") => {
                    Some(["i", "j"].map(|it| Term::Name(Name::plain(it))).into())
                }
                Some(_) => braced,
                None => Some(vec![parser.script()?]),
            }
        })
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth == MAX_DEPTH {
            return None;
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn bare_atom(&mut self) -> Option<Term> {
        let (token, rest) = self.rest.split_first()?;
        self.rest = rest;
        match &token.kind {
            Kind::Word(_) => None,
            Kind::Number(value) => Some(Term::Number(*value)),
            Kind::Decimal(digits, scale) => {
                Some(Term::Number(*digits).join(Divide, Term::Number(*scale)))
            }
            Kind::Literal(text) => Some(Term::Text(text.clone())),
            Kind::Unknown => Some(Term::Unknown),
            Kind::Name(name) if FUNCTIONS.contains(&&name[..]) => self.nested(|it| it.call(name)),
            Kind::Name(name) => Some(Term::Name(Name::plain(name))),
            Kind::Sign(sign) => self.nested(|it| it.opened_by(sign)),
        }
    }

    fn opened_by(&mut self, sign: &str) -> Option<Term> {
        let one_or = |mut terms: Vec<Term>, several: fn(Vec<Term>) -> Term| match terms.len() {
            1 => terms.remove(0),
            _ => several(terms),
        };
        Some(match sign {
            "…" => Term::Dots,
            "(" => one_or(self.list(")")?, Term::Tuple),
            "{" => one_or(self.list("}")?, Term::Set),
            "\\{" => Term::Set(self.list("\\}")?),
            "|" => Term::Bars(self.single("|")?),
            "⌊" => Term::Floor(self.single("⌋")?),
            "⌈" => match *self.single("⌉")? {
                Term::Binary(Divide, parts) => {
                    let [above, below] = *parts;
                    let raised = above
                        .join(Add, below.clone())
                        .join(Subtract, Term::Number(1));
                    Term::Floor(raised.join(Divide, below).into())
                }
                _ => Term::Unknown,
            },
            "frac" => self.script()?.join(Divide, self.script()?),
            "∑" => {
                self.after("_", Self::skip_script);
                self.after("^", Self::skip_script);
                Term::Sum(self.product()?.into())
            }
            _ => return None,
        })
    }

    fn skip_script(&mut self) -> Option<()> {
        let length = match self.is_at("{") {
            true => self.rest.iter().position(|it| it.kind == Kind::Sign("}"))? + 1,
            false => 1,
        };
        self.rest = self.rest.get(length..)?;
        Some(())
    }

    fn call(&mut self, function: &str) -> Option<Term> {
        let arguments = match self.bare_atom()? {
            Term::Tuple(arguments) | Term::Set(arguments) => arguments,
            argument => vec![argument],
        };
        Some(match (function, &arguments[..]) {
            ("min", [_, _, ..]) => arguments.into_iter().reduce(|a, b| a.join(Min, b))?,
            ("max", [_, _, ..]) => arguments.into_iter().reduce(|a, b| a.join(Max, b))?,
            ("gcd", [a, b]) => Term::Gcd(Box::new([a.clone(), b.clone()])),
            ("len", [word]) => Term::Length(word.clone().into()),
            ("abs", [value]) => Term::Bars(value.clone().into()),
            ("sum", [list]) => Term::Sum(list.clone().into()),
            _ => Term::Unknown,
        })
    }
}

/// The chains of a text that is nothing but one comparison.
pub(super) fn comparison(text: &str) -> Option<Vec<Chain>> {
    let tokens = super::lexer::tokens(&format!("${text}$"));
    let mut parser = Parser::new(&tokens);
    match parser.formula()? {
        Formula::Chains(chains) if parser.rest.is_empty() => Some(chains),
        _ => None,
    }
}
