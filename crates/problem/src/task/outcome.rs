//! How a solution did on one test.

use crate::jury::{Check, NextPass};
use crate::problem::Verdict;
use casewright_run::process::{Dialogue, Ending, Run};
use casewright_run::program::{Trace, quote_stderr};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub verdict: Verdict,
    /// How much of the test's points it earns, from 0 to 1.
    pub share: f64,
    /// The points that the checker wrote, in a group where they count as they are.
    #[serde(skip)]
    pub(crate) points: Option<f64>,
    /// CPU time.
    pub seconds: f64,
    /// Peak bytes.
    pub memory: u64,
    /// Empty if it was accepted.
    pub reason: String,
    /// Whether it comes from an earlier run.
    #[serde(skip)]
    pub is_remembered: bool,
}

/// An outcome, with what led to it.
#[derive(Debug)]
pub struct Attempt {
    pub outcome: Outcome,
    /// What the checker was shown.
    pub output: Vec<u8>,
    /// The start and the end of what the solution wrote there.
    pub stderr: Vec<u8>,
    /// Empty unless the case was recorded.
    pub dialogue: Dialogue,
    /// Of a traced program that ran with no interactor.
    pub trace: Option<Trace>,
    pub(super) next_pass: Option<NextPass>,
}

impl Outcome {
    /// Of a test that another shard runs.
    pub(crate) fn presumed() -> Self {
        Attempt::checked(Check::accepted(), None).outcome
    }

    /// Takes away whatever it had earned.
    pub fn fail(&mut self, verdict: Verdict, reason: String) {
        (self.verdict, self.share, self.reason) = (verdict, 0.0, reason);
        self.points = None;
    }

    /// Whether it is neither right nor partly right.
    pub fn is_rejected(&self) -> bool {
        !matches!(self.verdict, Verdict::Accepted | Verdict::Partial)
    }
}

impl Attempt {
    /// What the jury found, for a solution that ran as `run` says, if it ran at all.
    pub(super) fn checked(check: Check, run: Option<&Run>) -> Self {
        Self {
            outcome: Outcome {
                verdict: check.verdict(),
                share: check.share,
                points: check.points,
                seconds: run.map_or(0.0, |run| run.cpu.as_secs_f64()),
                memory: run.map_or(0, |run| run.peak_memory),
                reason: check.reason,
                is_remembered: false,
            },
            output: Vec::new(),
            stderr: run.map_or(Vec::new(), |run| run.stderr.clone()),
            dialogue: Dialogue::default(),
            trace: None,
            next_pass: check.next_pass,
        }
    }

    pub(super) fn failed(verdict: Verdict, reason: String, run: &Run) -> Self {
        let mut attempt = Self::checked(Check::default(), Some(run));
        attempt.outcome.fail(verdict, reason);
        attempt
    }

    /// `None` if the solution ended cleanly.
    pub(super) fn of_bad_ending(run: &Run) -> Option<Self> {
        let ending = run.ending;
        let verdict = match ending {
            Ending::Exited(0) => return None,
            Ending::Exited(_) | Ending::Signalled(_) | Ending::ThreadCrashed => {
                let reason = format!("it {ending}{}", quote_stderr(&run.stderr));
                return Some(Self::failed(Verdict::RuntimeError, reason, run));
            }
            Ending::OverCpu | Ending::OverWall => Verdict::TimeLimit,
            Ending::OverMemory => Verdict::MemoryLimit,
            Ending::OverOutput => Verdict::OutputLimit,
        };
        Some(Self::failed(verdict, format!("it {ending}"), run))
    }
}
