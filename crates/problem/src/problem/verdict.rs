//! Verdicts and points, and what a problem expects of its own solutions.

use super::ProgramSpec;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;

/// People write a third of 100 points as 33.33.
const POINTS_TOLERANCE: f64 = 0.0051;
const MAX_POINTS: f64 = u32::MAX as f64;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
    /// Partly correct: a share of more than 0 and less than 1.
    #[serde(rename = "PC")]
    Partial,
}

impl Verdict {
    /// Every way in which a run can fall short.
    pub(crate) const FAILURES: [Self; 6] = [
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
        Self::Partial,
    ];

    /// Whether the run was stopped for its time or its memory, which says nothing against its answer.
    pub fn is_over_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    /// Judges that have no verdict for a partial score call it WA, so that covers it here too.
    pub fn is_among(self, expected: &[Self]) -> bool {
        expected.contains(&self) || (self == Self::Partial && expected.contains(&Self::WrongAnswer))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "PC"][*self as usize])
    }
}

/// A number of points, from 0 up. It may have a fraction, and is `inf` where there is no bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Points(pub f64);

impl TryFrom<f64> for Points {
    type Error = anyhow::Error;

    fn try_from(value: f64) -> anyhow::Result<Self> {
        if !(0.0..=MAX_POINTS).contains(&value) && value != f64::INFINITY {
            anyhow::bail!("points are a number from 0 to {MAX_POINTS}, and {value} is not");
        }
        Ok(Self(value))
    }
}

impl Points {
    /// Without the noise that adding fractions leaves.
    fn rounded(self) -> f64 {
        (self.0 * 1e6).round() / 1e6
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        Self(parts.fold(0.0, |sum, part| sum + part.0))
    }
}

/// Whole points stay integers, which is what readers of the JSON expect.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.rounded() {
            whole if whole.fract() == 0.0 && whole.abs() < 1e18 => out.serialize_i64(whole as i64),
            points => out.serialize_f64(points),
        }
    }
}

/// To three places at most.
impl fmt::Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = ((self.0 * 1e3).round() / 1e3).to_string();
        write!(out, "{text:>width$}", width = out.width().unwrap_or(0))
    }
}

/// The points that a solution may get, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointsRange {
    pub low: Points,
    pub high: Points,
}

impl PointsRange {
    pub fn contains(self, points: Points) -> bool {
        points.0 >= self.low.0 - POINTS_TOLERANCE && !self.is_exceeded_by(points)
    }

    pub fn is_exceeded_by(self, points: Points) -> bool {
        points.0 > self.high.0 + POINTS_TOLERANCE
    }
}

impl fmt::Display for PointsRange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low == self.high {
            write!(out, "{}", self.low)
        } else {
            write!(out, "{} to {}", self.low, self.high)
        }
    }
}

/// What a solution must get in one group.
#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Verdicts(Vec<Verdict>),
    Points(PointsRange),
}

impl fmt::Display for Expected {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => write!(out, "{points} points"),
            Self::Verdicts(verdicts) => out.write_str(&verdicts.iter().join(" or ")),
        }
    }
}

/// One of the problem's own solutions.
#[derive(Clone, Debug)]
pub struct Solution {
    pub program: ProgramSpec,
    pub is_reference: bool,
    /// The verdicts that will do.
    pub expect: Vec<Verdict>,
    pub score: Option<PointsRange>,
    /// By index into the problem's groups.
    pub groups: Vec<(usize, Expected)>,
}

impl Solution {
    /// The reference, or one for which no other verdict will do.
    pub fn must_be_accepted(&self) -> bool {
        self.is_reference || self.expect == [Verdict::Accepted]
    }

    pub fn is_right(&self) -> bool {
        self.expect.contains(&Verdict::Accepted)
    }
}
