//! The first release's checkers.

use crate::checker::Checker;

/// The [`Checker`]s of the first release.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "`Checker` describes each")]
pub enum Comparison {
    Tokens,
    Exact,
    CaseBlind,
    Cases,
    Floats { absolute: f64, relative: f64 },
}

impl From<Comparison> for Checker {
    fn from(comparison: Comparison) -> Self {
        match comparison {
            Comparison::Tokens => Self::Tokens,
            Comparison::Exact => Self::Exact,
            Comparison::CaseBlind => Self::CaseBlind,
            Comparison::Cases => Self::Cases,
            Comparison::Floats { absolute, relative } => Self::Floats { absolute, relative },
        }
    }
}

impl Comparison {
    /// See [`Checker::check`].
    pub fn compare(self, output: &[u8], answer: &[u8]) -> Result<(), String> {
        let verdict = Checker::from(self).check(output, answer);
        verdict.map_err(|mismatch| mismatch.to_string())
    }
}
