//! Limits in the words of a statement.

use crate::tree::{Expr, Kind, Variable};

impl Variable {
    /// The bounds as a statement writes them, such as `1 ≤ N ≤ 4` or `1 ≤ |s| ≤ 10`.
    pub fn limits(&self) -> String {
        let (low, high) = (self.bound_text(&self.low), self.bound_text(&self.high));
        let subject = match self.kind {
            Kind::Number { .. } => self.name.clone(),
            Kind::Word(_) => format!("|{}|", self.name),
        };
        if low == high {
            format!("{subject} = {low}")
        } else {
            format!("{low} ≤ {subject} ≤ {high}")
        }
    }

    /// A bound of this variable for a reader who does not know the format's constants.
    pub fn bound_text(&self, bound: &crate::tree::Formula) -> String {
        match bound.expr {
            Expr::Literal(value)
                if bound.text.contains(|c: char| c.is_alphabetic() || c == '_') =>
            {
                self.show(value)
            }
            _ => bound.text.clone(),
        }
    }

    /// A value or bound of this variable, without needless decimals.
    pub fn show(&self, value: crate::Int) -> String {
        let text = crate::decimal(value, self.kind.decimals());
        if text.contains('.') {
            text.trim_end_matches('0').trim_end_matches('.').into()
        } else {
            text
        }
    }

    /// The alphabet of a word with its runs shortened, such as `a-z0-9`; empty for a number.
    pub fn alphabet_text(&self) -> String {
        let runs = self
            .kind
            .alphabet()
            .unwrap_or_default()
            .chunk_by(|a, b| a + 1 == *b);
        let spell = |run: &[u8]| match *run {
            [first, _, _, .., last] => format!("{}-{}", first as char, last as char),
            _ => run.iter().copied().map(char::from).collect(),
        };
        runs.map(spell).collect()
    }
}
