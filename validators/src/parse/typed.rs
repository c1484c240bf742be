//! The types of formulas: numbers with their decimals, conditions and words.

use super::answer::Answer;
use super::error::{ParseError, Parsed};
use super::lexer::MAX_DECIMALS;
use super::names::Names;
use crate::diagnostic::did_you_mean;
use crate::format::{Expr, Operator, Slot, Word};
use crate::value::{Int, word_bytes};

#[derive(Clone)]
pub(super) enum Term {
    /// A number times ten to this power.
    Number(Expr, u32),
    Condition(Expr),
    Word(Word),
    /// The tag that the `choose` in this slot took.
    Tag(Slot),
    Answer(Answer),
}

/// A part of a formula, and where it begins.
#[derive(Clone)]
pub(super) struct Typed {
    pub(super) term: Term,
    pub(super) offset: usize,
}

impl Term {
    pub(super) fn at(self, offset: usize) -> Typed {
        Typed { term: self, offset }
    }
}

impl Typed {
    pub(super) fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.offset, message)
    }

    pub(super) fn into_condition(self) -> Parsed<Expr> {
        match self.term {
            Term::Condition(expr) => Ok(expr),
            Term::Number(..) | Term::Answer(_) => {
                Err(self.error("expected a condition, found a number"))
            }
            Term::Word(_) | Term::Tag(_) => Err(self.error("expected a condition, found a word")),
        }
    }

    pub(super) fn into_number(self) -> Parsed<(Expr, u32)> {
        let message = match self.term {
            Term::Number(expr, decimals) => return Ok((expr, decimals)),
            Term::Answer(answer) => return Ok(answer.number()),
            Term::Condition(_) => "expected a number, found a condition",
            Term::Word(Word::Literal(_)) => {
                "expected a number; in a formula, a letter goes in single quotes: 'A'"
            }
            Term::Word(_) => {
                "expected a number, found a word; write `len(s)`, `s[i]` or `s == \"yes\"`"
            }
            Term::Tag(_) => {
                "expected a number, found a tag; compare it with text, as in `query != \"2\"`"
            }
        };
        Err(self.error(message))
    }

    /// The number times 10^`decimals`.
    pub(super) fn scaled(self, decimals: u32) -> Parsed<Expr> {
        let offset = self.offset;
        let (expr, own) = self.into_number()?;
        let message = match decimals.checked_sub(own) {
            Some(more) => return Ok(shift(expr, more)),
            None if decimals == 0 => "expected a whole number; a real needs `decimals`".into(),
            None => format!("this has more than {decimals} decimals"),
        };
        Err(ParseError::new(offset, message))
    }

    fn is_word(&self) -> bool {
        matches!(self.term, Term::Word(_) | Term::Tag(_))
    }
}

fn shift(expr: Expr, decimals: u32) -> Expr {
    Expr::binary(
        Operator::Multiply,
        expr,
        Expr::Literal(Int::pow(10, decimals)),
    )
}

/// Joins two operands, lining up their decimals.
pub(super) fn combine(
    names: &Names<'_>,
    operator: Operator,
    left: Typed,
    right: Typed,
) -> Parsed<Typed> {
    use Operator::{
        Add, And, Divide, Equal, Max, Min, Multiply, NotEqual, Or, Power, Remainder, Subtract,
    };
    let offset = left.offset;
    if let Some(holds) = compare_answer(operator, &left, &right) {
        return Ok(Term::Condition(Expr::Literal(holds.into())).at(offset));
    }
    if let (Term::Answer(answer), Term::Word(word)) | (Term::Word(word), Term::Answer(answer)) =
        (&left.term, &right.term)
        && matches!(operator, Equal | NotEqual)
    {
        return Ok(Term::Condition(same_word(operator, answer.word(), word.clone())).at(offset));
    }
    let (decimals, left, right) = match operator {
        Equal | NotEqual if left.is_word() && right.is_word() => {
            return Ok(Term::Condition(compare_words(names, operator, left, right)?).at(offset));
        }
        And | Or => (None, left.into_condition()?, right.into_condition()?),
        Divide | Remainder | Power => (Some(0), left.scaled(0)?, right.scaled(0)?),
        Multiply => {
            let ((left, a), (right, b)) = (left.into_number()?, right.into_number()?);
            if a + b > 2 * MAX_DECIMALS {
                return Err(ParseError::new(
                    offset,
                    "this product has too many decimals",
                ));
            }
            (Some(a + b), left, right)
        }
        _ => {
            let ((left, a), (right, b)) = (left.into_number()?, right.into_number()?);
            let common = a.max(b);
            let decimals = matches!(operator, Add | Subtract | Min | Max).then_some(common);
            (decimals, shift(left, common - a), shift(right, common - b))
        }
    };
    if let (&Expr::Literal(a), &Expr::Literal(b)) = (&left, &right)
        && let Err(reason) = operator.apply(a, b)
    {
        return Err(ParseError::new(
            offset,
            format!("this has no value: {reason}"),
        ));
    }
    let expr = Expr::binary(operator, left, right);
    Ok(match decimals {
        Some(decimals) => Term::Number(expr, decimals).at(offset),
        None => Term::Condition(expr).at(offset),
    })
}

/// The outcome of comparing a number with an `answer` that has no value as one.
fn compare_answer(operator: Operator, left: &Typed, right: &Typed) -> Option<bool> {
    let mirrored = operator.mirrored()?;
    match (&left.term, &right.term) {
        (Term::Answer(answer), Term::Number(..)) => answer.against_any_number(operator),
        (Term::Number(..), Term::Answer(answer)) => answer.against_any_number(mirrored),
        _ => None,
    }
}

fn compare_words(names: &Names<'_>, operator: Operator, left: Typed, right: Typed) -> Parsed<Expr> {
    if let Some(expr) = compare_with_option(names, operator, &left, &right)? {
        return Ok(expr);
    }
    if let Some(expr) = compare_with_option(names, operator, &right, &left)? {
        return Ok(expr);
    }
    let error = left.error("the tag of a `choose` compares only with text in quotes");
    let (Term::Word(left), Term::Word(right)) = (left.term, right.term) else {
        return Err(error);
    };
    Ok(same_word(operator, left, right))
}

fn same_word(operator: Operator, left: Word, right: Word) -> Expr {
    let same = Expr::SameWord(Box::new([left, right]));
    match operator {
        Operator::Equal => same,
        _ => Expr::Not(Box::new(same)),
    }
}

/// Refuses text that `subject` can never be. For a tag, gives the comparison of the arm's index.
fn compare_with_option(
    names: &Names<'_>,
    operator: Operator,
    subject: &Typed,
    text: &Typed,
) -> Parsed<Option<Expr>> {
    let slot = match &subject.term {
        Term::Tag(slot) => Some(*slot),
        Term::Word(word) => word.slot(),
        _ => None,
    };
    let options = slot.and_then(|slot| names.options.get(&slot));
    let (Some(options), Term::Word(Word::Literal(letters))) = (options, &text.term) else {
        return Ok(None);
    };
    let word = String::from_utf8_lossy(&word_bytes(letters)).into_owned();
    let Some(index) = options.iter().position(|option| *option == word) else {
        let advice = did_you_mean(&word, options.iter().map(String::as_str));
        return Err(text.error(format!("`{word}` is not one of the choices{advice}")));
    };
    let Term::Tag(slot) = subject.term else {
        return Ok(None);
    };
    Ok(Some(Expr::binary(
        operator,
        Expr::Number(slot),
        Expr::Literal(index as Int),
    )))
}
