//! `answer` in a formula: a token that serves as a word or as a number.

use super::lexer::{Lexeme, MAX_DECIMALS, lex};
use crate::format::{Expr, Operator, Word};
use crate::value::{Int, word_codes};

#[derive(Clone)]
pub(super) struct Answer(pub(super) String);

impl Answer {
    pub(super) fn word(&self) -> Word {
        Word::Literal(word_codes(self.0.as_bytes()))
    }

    /// The sign, and the rest.
    fn split(&self) -> (Int, &str) {
        self.0
            .strip_prefix('-')
            .map_or((1, &self.0), |rest| (-1, rest))
    }

    /// Its value and decimals, if a formula can hold it. Further decimals are dropped.
    fn exact(&self) -> Option<(Int, u32)> {
        let (sign, mut text) = self.split();
        if let Some((whole, fraction)) = text.split_once('.')
            && fraction.bytes().all(|byte| byte.is_ascii_digit())
        {
            let fraction = &fraction[..fraction.len().min(MAX_DECIMALS as usize)];
            let kept = fraction.trim_end_matches('0').len();
            text = text[..whole.len() + 1 + kept].trim_end_matches('.');
        }
        let text = text.replace("e+", "e").replace("E+", "e");
        let (Lexeme::Number(value, decimals), length) = lex(&text).ok()? else {
            return None;
        };
        (length == text.len() && !text.contains(['\'', '_'])).then_some((sign * value, decimals))
    }

    /// For arithmetic. Anything but a number that a formula can hold has no value.
    pub(super) fn number(&self) -> (Expr, u32) {
        let zero = || Box::new(Expr::Literal(0));
        match self.exact() {
            Some((value, decimals)) => (Expr::Literal(value), decimals),
            None => (Expr::Binary(Operator::Divide, zero(), zero()), 0),
        }
    }

    /// What `answer OPERATOR number` comes to for every number, if the answer is a word or too
    /// large for a formula.
    pub(super) fn against_any_number(&self, operator: Operator) -> Option<bool> {
        if self.exact().is_some() {
            return None;
        }
        let (sign, digits) = self.split();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Some(operator == Operator::NotEqual);
        }
        Some(operator.apply(sign, 0) == Ok(1))
    }
}
