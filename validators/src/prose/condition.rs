//! Puts a condition in words, around the formulas that are best left as mathematics.
//!
//! In Korean every clause here ends in a noun, so that `이고`, `이거나`, `이면` and `이다` fit after it.

use super::Prose;
use super::math::Scope;
use super::phrase::{Phrase, agent, topic};
use crate::format::{Expr, Fold, Function, Operator, Slot, Word};
use crate::value::word_bytes;

/// What the lines of a `choose` are called.
pub(super) struct Noun {
    pub(super) one: &'static str,
    pub(super) many: &'static str,
    pub(super) korean: &'static str,
}

/// The counters of folds that lie directly inside each other.
struct Counters<'e> {
    names: Vec<String>,
    /// Such as `1 ≤ i ≤ N and 1 ≤ j ≤ i`.
    ranges: String,
    body: &'e Expr,
    scope: Scope,
}

impl Prose<'_> {
    /// A condition of the format as a whole sentence.
    pub(super) fn rule(&self, condition: &Expr) -> Phrase {
        let mut phrase = self.clause(&self.renumbered(condition), &Scope::default());
        if phrase.has_words {
            phrase.text += self.language.pick("", "이다");
        }
        phrase
    }

    /// The lines of a `choose` are queries, unless its name is another word that setters use.
    pub(super) fn noun(&self, choose: Slot) -> Noun {
        let (one, many, korean) = match self.format.names[choose].as_str() {
            "event" => ("event", "events", "이벤트"),
            "command" | "cmd" => ("command", "commands", "명령"),
            "operation" | "op" => ("operation", "operations", "연산"),
            _ => ("query", "queries", "쿼리"),
        };
        Noun { one, many, korean }
    }

    /// The tags of some forms, as they stand next to their noun.
    pub(super) fn types(&self, tags: &[&str]) -> String {
        let are_numbers = tags.concat().bytes().all(|byte| byte.is_ascii_digit());
        let tags: Vec<_> = tags.iter().map(|tag| self.code(tag)).collect();
        let tags = self.list(&tags, "or");
        let counter = if are_numbers { "번" } else { "" };
        say!(self, "of type {tags}", "{tags}{counter}")
    }

    fn clause(&self, expr: &Expr, scope: &Scope) -> Phrase {
        match expr {
            Expr::Not(inner) => match &**inner {
                Expr::SameWord(words) => self.same_word(words, false, scope),
                Expr::Call(Function::IsPrime, parts) => self.prime(&parts[0], false, scope),
                _ => self.clause(&negated(inner), scope),
            },
            Expr::SameWord(words) => self.same_word(words, true, scope),
            Expr::Call(Function::IsPrime, parts) => self.prime(&parts[0], true, scope),
            Expr::Fold { fold, .. } => self.quantified(*fold, expr, scope),
            Expr::Binary(Operator::And, ..) if let Some((first, links)) = chain(expr) => {
                Phrase::formula(self.inline(&self.chain(first, &links, scope).text))
            }
            Expr::Binary(Operator::Or, left, right) if is_denial(left) && !is_denial(right) => {
                let subordinate = scope.subordinate();
                let premise = self.part(&negated(left), Operator::Or, &subordinate);
                let result = self.clause(right, scope).text;
                Phrase::words(say!(
                    self,
                    "if {premise}, then {result}",
                    "{premise}이면 {result}"
                ))
            }
            Expr::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let [left, right] = [left, right].map(|part| self.part(part, *operator, scope));
                Phrase::words(match operator {
                    Operator::And => say!(self, "{left} and {right}", "{left}이고 {right}"),
                    _ => say!(self, "{left} or {right}", "{left}이거나 {right}"),
                })
            }
            Expr::Binary(operator, left, right) => self.comparison(*operator, left, right, scope),
            _ => self.comparison(Operator::Equal, expr, &Expr::Literal(1), scope),
        }
    }

    /// An operand of `and` or `or`, in brackets where the words alone would not show how far it goes.
    fn part(&self, expr: &Expr, within: Operator, scope: &Scope) -> String {
        let is_open = match expr {
            Expr::Not(inner) if !matches!(**inner, Expr::SameWord(_) | Expr::Call(..)) => {
                return self.part(&negated(inner), within, scope);
            }
            Expr::Binary(Operator::Or, left, right) if is_denial(left) && !is_denial(right) => true,
            Expr::Binary(operator @ (Operator::And | Operator::Or), ..) => *operator != within,
            Expr::Binary(_, left, _) => matches!(**left, Expr::Fold { .. }),
            _ => matches!(expr, Expr::Fold { .. }),
        };
        let phrase = self.clause(expr, scope);
        if is_open && phrase.has_words {
            format!("({})", phrase.text)
        } else {
            phrase.text
        }
    }

    fn counters<'e>(&self, fold: Fold, mut body: &'e Expr, scope: &Scope) -> Counters<'e> {
        let mut scope = scope.clone();
        let mut names = Vec::new();
        let mut ranges = Vec::new();
        while let Expr::Fold {
            fold: inner,
            counter,
            parts,
        } = body
            && *inner == fold
        {
            let [first, last] = [&parts[0], &parts[1]].map(|end| self.integer(end, &scope));
            let name;
            (name, scope) = self.enter(counter, &parts[0], &scope);
            ranges.push(self.inline(&self.between(&first, &name, &last)));
            names.push(name);
            body = &parts[2];
        }
        let ranges = self.list(&ranges, "and");
        Counters {
            names,
            ranges,
            body,
            scope,
        }
    }

    pub(super) fn between(&self, low: &str, subject: &str, high: &str) -> String {
        let at_most = self.relation(Operator::LessOrEqual);
        format!("{low} {at_most} {subject} {at_most} {high}")
    }

    fn quantified(&self, fold: Fold, expr: &Expr, scope: &Scope) -> Phrase {
        let Counters {
            ranges,
            body,
            scope,
            ..
        } = self.counters(fold, expr, scope);
        let heading = match fold {
            Fold::All => say!(self, "for all {ranges}", "모든 {ranges}에 대해"),
            _ => say!(self, "for some {ranges}", "어떤 {ranges}에 대해"),
        };
        let text = self.clause(body, &scope).text;
        // Several quantifiers show their order only where they come first.
        let is_nested = body.contains(&|part| is_count(part) || is_quantifier(part));
        Phrase::words(if is_nested {
            say!(self, "{heading}, {text}", "{heading}, {text}")
        } else {
            say!(self, "{text} {heading}", "{heading} {text}")
        })
    }

    fn comparison(&self, operator: Operator, left: &Expr, right: &Expr, scope: &Scope) -> Phrase {
        let words = match operator {
            _ if is_count(left) => self.count(operator, left, right, scope),
            Operator::Equal => self.equality(left, right, true, scope),
            Operator::NotEqual => self.equality(left, right, false, scope),
            _ => None,
        };
        let formula = || self.inline(&self.chain(left, &[(operator, right)], scope).text);
        words.map_or_else(|| Phrase::formula(formula()), Phrase::words)
    }

    /// An equation that a statement says in words: on a tag, a letter or a remainder.
    fn equality(&self, left: &Expr, right: &Expr, holds: bool, scope: &Scope) -> Option<String> {
        let &Expr::Literal(value) = right else {
            return None;
        };
        let not = if holds { "" } else { "not " };
        if let (Expr::Number(slot), Some(tag)) = (left, self.tag_of(left, right)) {
            let Noun { one, korean, .. } = self.noun(*slot);
            let types = self.types(&[tag]);
            let other = if holds { "" } else { " 이외의" };
            return Some(say!(
                self,
                "the {one} is {not}{types}",
                "{types}{other} {korean}"
            ));
        }
        if let (true, Ok(letter @ b' '..=b'~')) = (self.is_letter(left), u8::try_from(value)) {
            let subject = self.subject(&self.integer(left, scope), scope);
            let letter = self.code(&char::from(letter).to_string());
            let other = if holds { "" } else { " 이외의 문자" };
            return Some(say!(
                self,
                "{subject} is {not}{letter}",
                "{subject} {letter}{other}"
            ));
        }
        let Expr::Binary(Operator::Remainder, number, divisor) = left else {
            return None;
        };
        let subject = self.subject(&self.integer(number, scope), scope);
        let is_parity = **divisor == Expr::Literal(2)
            && (value == 0 || value == 1 && self.is_natural(number, scope));
        let divisor = self.inline(&self.integer(divisor, scope));
        match (is_parity, (value == 0) == holds) {
            (true, true) => Some(say!(self, "{subject} is even", "{subject} 짝수")),
            (true, false) => Some(say!(self, "{subject} is odd", "{subject} 홀수")),
            _ if value != 0 => None,
            _ => {
                let other = if holds { "" } else { "가 아닌 수" };
                Some(say!(
                    self,
                    "{subject} is {not}a multiple of {divisor}",
                    "{subject} {divisor}의 배수{other}"
                ))
            }
        }
    }

    /// A `count` that is compared with `limit`.
    fn count(
        &self,
        operator: Operator,
        count: &Expr,
        limit: &Expr,
        scope: &Scope,
    ) -> Option<String> {
        let Counters {
            names,
            ranges,
            body,
            scope: inner,
        } = self.counters(Fold::Sum, count, scope);
        let limit = self.inline(&self.integer(limit, scope));
        let amount = match operator {
            Operator::Equal => say!(self, "exactly {limit}", "정확히 {limit}개"),
            Operator::LessOrEqual => say!(self, "at most {limit}", "{limit}개 이하"),
            Operator::GreaterOrEqual => say!(self, "at least {limit}", "{limit}개 이상"),
            Operator::Less => say!(self, "fewer than {limit}", "{limit}개 미만"),
            Operator::Greater => say!(self, "more than {limit}", "{limit}개 초과"),
            _ => return None,
        };
        let (things, indices) = match &names[..] {
            [only] => ("indices", self.inline(only)),
            [_, _] => ("pairs", self.inline(&format!("({})", names.join(", ")))),
            _ => ("tuples", self.inline(&format!("({})", names.join(", ")))),
        };
        let topic = topic(&indices);
        let body = self.clause(body, &inner.subordinate()).text;
        Some(say!(
            self,
            "{body} for {amount} of the {things} {indices} with {ranges}",
            "{ranges} 중에서 {body}인 {topic} {amount}"
        ))
    }

    fn same_word(&self, words: &[Word; 2], holds: bool, scope: &Scope) -> Phrase {
        let ([word, Word::Literal(letters)] | [Word::Literal(letters), word]) = words else {
            let [left, right] = words.each_ref().map(|word| self.word(word, scope));
            let sign = self.relation(if holds {
                Operator::Equal
            } else {
                Operator::NotEqual
            });
            return Phrase::formula(self.inline(&format!("{left} {sign} {right}")));
        };
        let subject = self.subject(&self.word(word, scope), scope);
        let text = self.code(&String::from_utf8_lossy(&word_bytes(letters)));
        Phrase::words(if holds {
            say!(self, "{subject} is {text}", "{subject} {text}")
        } else {
            say!(
                self,
                "{subject} is not {text}",
                "{subject} {text} 이외의 문자열"
            )
        })
    }

    fn prime(&self, number: &Expr, holds: bool, scope: &Scope) -> Phrase {
        let subject = self.subject(&self.integer(number, scope), scope);
        Phrase::words(if holds {
            say!(self, "{subject} is a prime number", "{subject} 소수(素數)")
        } else {
            say!(
                self,
                "{subject} is not a prime number",
                "{subject} 소수(素數)가 아닌 수"
            )
        })
    }

    /// A formula as the subject of a clause.
    pub(super) fn subject(&self, math: &str, scope: &Scope) -> String {
        let formula = self.inline(math);
        let marked = if scope.is_subordinate {
            agent(&formula)
        } else {
            topic(&formula)
        };
        self.language.pick(formula, marked)
    }
}

/// The first operand and the links of comparisons that go one way, such as `a < b <= c`.
fn chain(expr: &Expr) -> Option<(&Expr, Vec<(Operator, &Expr)>)> {
    use Operator::{And, Greater, GreaterOrEqual, Less, LessOrEqual};
    match expr {
        Expr::Binary(operator @ (Less | LessOrEqual | Greater | GreaterOrEqual), left, right) => {
            Some((left, vec![(*operator, right)]))
        }
        Expr::Binary(And, left, right) => {
            let (first, mut links) = chain(left)?;
            let (middle, more) = chain(right)?;
            let rises = |operator| matches!(operator, Less | LessOrEqual);
            let &(operator, end) = links.last()?;
            if end != middle || rises(operator) != rises(more[0].0) {
                return None;
            }
            links.extend(more);
            Some((first, links))
        }
        _ => None,
    }
}

/// The opposite of a condition, with `not` left only before a call or a comparison of words.
fn negated(expr: &Expr) -> Expr {
    use Operator::{And, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual, Or};
    match expr {
        Expr::Not(inner) => (**inner).clone(),
        Expr::Literal(value) => Expr::Literal((*value == 0).into()),
        Expr::Binary(operator @ (And | Or), left, right) => {
            let dual = if *operator == And { Or } else { And };
            Expr::Binary(dual, Box::new(negated(left)), Box::new(negated(right)))
        }
        Expr::Binary(operator, left, right) => {
            let opposite = match operator {
                Less => GreaterOrEqual,
                LessOrEqual => Greater,
                Greater => LessOrEqual,
                GreaterOrEqual => Less,
                Equal => NotEqual,
                _ => Equal,
            };
            Expr::Binary(opposite, left.clone(), right.clone())
        }
        Expr::Fold {
            fold,
            counter,
            parts,
        } => Expr::Fold {
            fold: if *fold == Fold::All {
                Fold::Any
            } else {
                Fold::All
            },
            counter: counter.clone(),
            parts: Box::new([parts[0].clone(), parts[1].clone(), negated(&parts[2])]),
        },
        _ => Expr::Not(Box::new(expr.clone())),
    }
}

fn is_denial(expr: &Expr) -> bool {
    matches!(expr, Expr::Not(_) | Expr::Binary(Operator::NotEqual, ..))
}

fn is_quantifier(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Fold {
            fold: Fold::All | Fold::Any,
            ..
        }
    )
}

/// Whether it is a sum of conditions.
fn is_count(expr: &Expr) -> bool {
    let Expr::Fold {
        fold: Fold::Sum,
        parts,
        ..
    } = expr
    else {
        return false;
    };
    match &parts[2] {
        Expr::Binary(Operator::And | Operator::Or, ..) | Expr::Not(_) | Expr::SameWord(_) => true,
        Expr::Binary(operator, ..) => operator.mirrored().is_some(),
        Expr::Call(function, _) => function.is_condition(),
        body => is_quantifier(body) || is_count(body),
    }
}
